//! A scene's boxes and ellipses as paths, and its gradients as PDF's own.

use super::drawing::{Effect, Item, share, solid_fill, stroke_of, within};
use cardpress_core::model::color::Color;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::geometry::{Point, Rect, RectExt};
use cardpress_core::model::layout::GradientShape;
use cardpress_core::scene::gradient::{Course, Ink, color_at, premultiplied};
use cardpress_core::scene::{self, Paint, Scene, Shape, Stop};
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Transform};
use krilla::paint::{self, Fill, LinearGradient, RadialGradient, SpreadMethod, StrokeDash};
use std::f32::consts::PI;

/// How far along its tangents the handles of a quarter circle lie, in radii.
const HANDLE: f32 = 0.552_284_8;
/// PDF mixes colour and opacity apart, where CSS multiplies them first. This many steps hide that.
const STEPS_OF_A_FADE: u8 = 8;
/// PDF wants each stop past the one before, so a hard edge is this wide.
const HARD_EDGE: f32 = 1e-4;

/// A closed line round a box.
struct Ring {
    bounds: Rect,
    /// Each corner's radius across and down, clockwise from the top left.
    radii: [Point; 4],
}

impl Ring {
    /// The line that lies `inset` inside a contour.
    fn new(bounds: Rect, contour: Contour, inset: f32) -> Self {
        let bounds = bounds.grown(-inset);
        let radii = match contour {
            Contour::Square => [Point::default(); 4],
            Contour::Rounded(corners) => corners
                .clockwise()
                .map(|radius| (radius - inset).max(0.0))
                .map(|x| Point { x, y: x }),
            Contour::Ellipse => [Point { x: bounds.width / 2.0, y: bounds.height / 2.0 }; 4],
        };
        Self { bounds, radii }
    }

    /// It runs clockwise from the middle of the top, as dashes are counted from there.
    fn path(&self) -> Option<Path> {
        /// Which way the line runs as it comes to each corner, clockwise from the top left.
        const HEADINGS: [[f32; 2]; 4] = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
        let mut path = PathBuilder::new();
        let [left, right] =
            [self.bounds.x + self.radii[0].x, self.bounds.right() - self.radii[1].x];
        path.move_to(self.bounds.center().x.min(right).max(left), self.bounds.y);
        for corner in [1, 2, 3, 0] {
            let (tip, radius) = (self.bounds.corners()[corner], self.radii[corner]);
            let along = |[x, y]: [f32; 2], radii: f32| Point {
                x: tip.x + x * radius.x * radii,
                y: tip.y + y * radius.y * radii,
            };
            let (coming, going) = (HEADINGS[corner], HEADINGS[(corner + 1) % 4]);
            let (start, end) = (along(coming, -1.0), along(going, 1.0));
            path.line_to(start.x, start.y);
            if start != end {
                let (first, second) = (along(coming, HANDLE - 1.0), along(going, 1.0 - HANDLE));
                path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            }
        }
        path.close();
        path.finish()
    }

    fn length(&self) -> f32 {
        // Each corner's arc is measured by Ramanujan's formula, and takes the place of two radii.
        let change = |&Point { x, y }: &Point| {
            PI / 4.0 * (3.0 * (x + y) - ((3.0 * x + y) * (x + 3.0 * y)).sqrt()) - x - y
        };
        2.0 * (self.bounds.width + self.bounds.height) + self.radii.iter().map(change).sum::<f32>()
    }
}

pub(super) fn path(bounds: Rect, contour: Contour) -> Option<Path> {
    Ring::new(bounds, contour, 0.0).path()
}

pub(super) fn clip(bounds: Rect, contour: Contour) -> Option<Effect> {
    path(bounds, contour).map(Effect::Clip)
}

pub(super) fn filled_box(bounds: Rect, color: Color) -> Option<Item> {
    Some(Item::Fill(path(bounds, Contour::Square)?, solid_fill(color)))
}

/// A line of one colour just inside a contour.
pub(super) fn edge_line(bounds: Rect, contour: Contour, color: Color, width: f32) -> Option<Item> {
    let inset = width.min(bounds.width).min(bounds.height) / 2.0;
    Some(Item::Stroke(
        Ring::new(bounds, contour, inset).path()?,
        stroke_of(solid_fill(color), width),
    ))
}

/// A shape's fill and its stroke. `recolor` gives what each of its colours is printed as.
pub(super) fn items(scene: &Scene, shape: &Shape, recolor: fn(Color) -> Color) -> Vec<Item> {
    let (bounds, contour) = (shape.bounds, shape.contour.fitted(shape.bounds.size()));
    let fill_of = |paint: &Paint| match paint {
        Paint::Solid(color) => solid_fill(recolor(*color)),
        Paint::Gradient { shape, stops } => {
            let stops =
                scene.stops(stops).iter().map(|&stop| Stop { color: recolor(stop.color), ..stop });
            gradient(*shape, &Vec::from_iter(stops), bounds)
        }
    };
    let filled = |paint| Some(Item::Fill(path(bounds, contour)?, fill_of(paint)));
    let stroked = |scene::Stroke { paint, width, dash }: &scene::Stroke| {
        if 2.0 * width >= bounds.width.min(bounds.height) && dash.is_none() {
            return Some(Item::Fill(path(bounds, contour)?, fill_of(paint)));
        }
        let middle = Ring::new(bounds, contour, width.min(bounds.width).min(bounds.height) / 2.0);
        let dash = dash.map(|dash| {
            let period = dash.period_on(middle.length());
            let length = dash.length_in(period);
            StrokeDash { array: vec![length, period - length], offset: length / 2.0 }
        });
        let stroke = paint::Stroke { dash, ..stroke_of(fill_of(paint), *width) };
        Some(Item::Stroke(middle.path()?, stroke))
    };
    let mut items = Vec::from_iter(shape.fill.as_ref().and_then(filled));
    // To PDF, a line of no width is the thinnest that can be printed.
    let stroke = shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0).and_then(stroked);
    // The outer side of a wide line is sharper than a small corner.
    let trim = if contour == Contour::Square { None } else { clip(bounds, contour) };
    items.extend(within(trim, Vec::from_iter(stroke)));
    items
}

fn gradient(shape: GradientShape, stops: &[Stop], bounds: Rect) -> Fill {
    let course = Course::new(shape, bounds);
    let last = course.last_position(bounds);
    let (stops, spread_method, anti_alias) = (pdf_stops(stops, last), SpreadMethod::Pad, false);
    let paint = match course {
        Course::Nowhere => return solid_fill(Color::default()),
        Course::Linear { center, slope } => {
            let at = |position: f32| {
                let steps = (position - 0.5) * course.length().powi(2);
                (center.x + slope.x * steps, center.y + slope.y * steps)
            };
            let ((x1, y1), (x2, y2), transform) = (at(0.0), at(last), Transform::identity());
            LinearGradient { x1, y1, x2, y2, transform, spread_method, stops, anti_alias }.into()
        }
        Course::Radial { center, radii } => RadialGradient {
            fx: 0.0,
            fy: 0.0,
            fr: 0.0,
            cx: 0.0,
            cy: 0.0,
            cr: radii.x * last,
            transform: Transform::from_row(1.0, 0.0, 0.0, radii.y / radii.x, center.x, center.y),
            spread_method,
            stops,
            anti_alias,
        }
        .into(),
    };
    Fill { paint, ..Fill::default() }
}

/// The stops for the positions from 0 to `last`, which PDF counts from 0 to 1.
fn pdf_stops(stops: &[Stop], last: f32) -> Vec<paint::Stop> {
    let inside = stops.iter().filter(|stop| stop.position > 0.0 && stop.position <= last);
    let mut knots = vec![(0.0, color_at(stops, 0.0))];
    knots.extend(inside.map(|stop| (stop.position / last, premultiplied(stop.color))));
    knots.push((1.0, color_at(stops, last)));

    let mut all = Vec::<paint::Stop>::new();
    for (&(start, from), &(end, to)) in knots.iter().zip(&knots[1..]).filter(|(a, b)| a.0 < b.0) {
        let mixed =
            |part: f32| -> Ink { std::array::from_fn(|at| from[at] + (to[at] - from[at]) * part) };
        let is_even = from[3] == to[3] || from[3] == 0.0 || to[3] == 0.0;
        let steps = if is_even { 1 } else { STEPS_OF_A_FADE };
        for part in (0..=steps).map(|step| f32::from(step) / f32::from(steps)) {
            // Where it is clear, it has the colour that it fades from or to.
            let alpha = mixed(part)[3];
            let shown = if alpha > 0.0 { mixed(part) } else { mixed(0.5) };
            let channel = |at: usize| (shown[at] * 255.0 / shown[3].max(1e-3)).round() as u8;
            let color = rgb::Color::new(channel(0), channel(1), channel(2)).into();
            let (offset, opacity) = (start + (end - start) * part, share(alpha / 255.0));
            let stop = paint::Stop { offset: share(offset), color, opacity };
            match all.last() {
                Some(before) if *before == stop => {}
                Some(before) if offset <= before.offset.get() => {
                    all.push(paint::Stop {
                        offset: share(before.offset.get() + HARD_EDGE),
                        ..stop
                    });
                }
                _ => all.push(stop),
            }
        }
    }
    all
}

//! The edge of a shape in pixels, which says how far inside it each pixel lies.

use super::key::Key;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::geometry::{PixelRect, Point, Rect, RectExt, Scale, round};
use std::ops::Range;

/// An ellipse lies on a grid that has this many steps to a pixel, so that equal ones are cached once.
const SUBPIXELS: f32 = 8.0;

pub(super) struct Edge {
    /// The pixels of the card that the shape touches.
    pub rect: PixelRect,
    /// The shape's box in card units, from the corner of `rect`.
    pub bounds: Rect,
    pub contour: Contour,
    scale: Scale,
    pub pixels_per_unit: f32,
}

impl Edge {
    /// A box's sides lie on whole pixels, which keeps them crisp. An ellipse has no straight side,
    /// so it keeps its true place and shape.
    pub fn new(bounds: Rect, contour: Contour, scale: Scale) -> Self {
        let (rect, bounds) = if contour == Contour::Ellipse {
            let rect = PixelRect::touching(bounds, scale);
            let on_grid = |pixels: f32| round(pixels * SUBPIXELS) as f32 / SUBPIXELS;
            let bounds = Rect {
                x: on_grid(bounds.x * scale.x - rect.x as f32) / scale.x,
                y: on_grid(bounds.y * scale.y - rect.y as f32) / scale.y,
                ..bounds
            };
            (rect, bounds)
        } else {
            let rect = PixelRect::by_edges(bounds, scale);
            (rect, PixelRect::sized(rect.width, rect.height).in_units(scale))
        };
        let pixels_per_unit = scale.x.min(scale.y);
        Self { rect, bounds, contour: contour.fitted(bounds.size()), scale, pixels_per_unit }
    }

    /// A hash of its shape and size. It leaves out where on the card it lies.
    pub fn key(&self) -> Key {
        let key = Key::new(0).with_bounds(self.bounds).with_contour(self.contour);
        key.with_floats(self.scale.x, self.scale.y)
    }

    /// The middle of a pixel, in card units. Both are measured from the corner of `rect`.
    #[inline]
    pub fn point(&self, x: i32, y: i32) -> Point {
        Point { x: (x as f32 + 0.5) / self.scale.x, y: (y as f32 + 0.5) / self.scale.y }
    }

    /// The rows that lie clear of the corners, the top and the bottom. They all have the same depths.
    pub fn straight_rows(&self, deep: f32) -> Range<i32> {
        let radius = match self.contour {
            Contour::Square => 0.0,
            Contour::Rounded(corners) => corners.clockwise().into_iter().fold(0.0, f32::max),
            Contour::Ellipse => return 0..0,
        };
        let margin = (radius.max(deep / self.pixels_per_unit) * self.scale.y) as i32 + 1;
        margin..self.rect.height as i32 - margin
    }

    /// How many pixels inside the edge each pixel of a row lies, from `x` on. Any that is over
    /// `deep` is given only as `deep`, which saves working out most of them.
    pub fn depths(&self, x: i32, y: i32, deep: f32) -> impl Iterator<Item = f32> {
        let mut deep_until = x;
        (x..).map(move |x| {
            if x < deep_until {
                return deep;
            }
            let depth =
                -self.contour.distance(self.bounds, self.point(x, y)) * self.pixels_per_unit;
            let to_side = (self.rect.width as i32 - x).min(x) as f32;
            // The depth falls by a pixel for each pixel at most. Half allows for an ellipse's being rough.
            deep_until = x + ((depth.min(to_side) - deep) / 2.0) as i32;
            depth.min(deep)
        })
    }
}

/// How much of a pixel lies inside an edge, given how far inside its middle is.
#[inline]
pub(super) fn coverage(depth: f32) -> f32 {
    (depth + 0.5).clamp(0.0, 1.0)
}

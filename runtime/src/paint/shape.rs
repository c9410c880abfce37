//! Painting a box or an ellipse with its fill and its stroke, and cutting a layer to one.

use super::dashes::Dashes;
use super::edge::{Edge, coverage};
use super::gradient::Shader;
use super::layer::Layer;
use super::pixel::{Pixel, fade};
use cardpress_core::error::Error;
use cardpress_core::model::geometry::PixelRect;
use cardpress_core::scene::{Scene, Shape};

/// Paints the pixels of a shape that lie in `part`, which is measured from the corner of its edge's
/// rectangle. A shape that `will_be_cut` to its edge runs on to its rectangle, so that its edge is
/// softened only once.
pub(super) fn paint(
    scene: &Scene,
    shape: &Shape,
    edge: &Edge,
    part: PixelRect,
    will_be_cut: bool,
) -> Result<Layer, Error> {
    let shader = |paint| Shader::new(scene, paint, edge.bounds, edge.pixels_per_unit);
    let fill = shape.fill.as_ref().map(shader);
    let stroke = shape.stroke.as_ref().map(|stroke| shader(&stroke.paint));
    let dashes = shape
        .stroke
        .as_ref()
        .and_then(|stroke| Some(Dashes::new(edge, stroke.width, stroke.dash?)));
    let stroke_width =
        shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width * edge.pixels_per_unit);
    let deep = stroke_width + 1.0;
    // Most rows of a frame are all alike, so only the first of those is worked out.
    let varies = dashes.is_some() || fill.iter().chain(&stroke).any(Shader::varies_downwards);
    let alike = if varies { 0..0 } else { edge.straight_rows(deep) };
    let mut layer = Layer::clear(part)?;
    let mut first_alike: Option<&[Pixel]> = None;
    for (y, row) in layer.rows_mut() {
        if let Some(first) = first_alike.filter(|_| alike.contains(&y)) {
            row.copy_from_slice(first);
            continue;
        }
        let depths = edge.depths(part.x, y, deep);
        for ((x, pixel), depth) in (part.x..).zip(&mut *row).zip(depths) {
            let inside = if will_be_cut { 1.0 } else { coverage(depth) };
            let (point, mut ink, mut fill_share) = (edge.point(x, y), [0.0; 4], inside);
            let in_stroke = inside - coverage(depth - stroke_width);
            if let Some(stroke) = stroke.as_ref().filter(|_| in_stroke > 0.0) {
                let share =
                    in_stroke * dashes.as_ref().map_or(1.0, |dashes| dashes.coverage(point));
                ink = stroke.at(point).map(|channel| channel * share);
                fill_share -= ink[3] / 255.0;
            }
            if let Some(fill) = &fill {
                let under = fill.at(point);
                ink = std::array::from_fn(|channel| ink[channel] + under[channel] * fill_share);
            }
            *pixel = ink.map(|channel| (channel + 0.5) as u8);
        }
        first_alike = alike.contains(&y).then_some(row);
    }
    Ok(layer)
}

/// Clears all of a layer that lies outside an edge.
pub(super) fn cut(layer: &mut Layer, edge: &Edge) {
    let first = layer.rect.x - edge.rect.x;
    for (y, row) in layer.rows_mut() {
        for (pixel, depth) in row.iter_mut().zip(edge.depths(first, y - edge.rect.y, 1.0)) {
            if depth < 0.5 {
                fade(pixel, (coverage(depth) * 255.0 + 0.5) as u8);
            }
        }
    }
}

//! Laying a blurred copy of a layer's shape under it.

use super::layer::Layer;
use super::pixel::divide_by_255;
use cardpress_core::model::geometry::{Scale, floor};
use cardpress_core::scene::Shadow;

/// The mean over a window, taken this many times, is within 3% of a true Gaussian blur.
const PASSES: usize = 3;

/// The layer is large enough to hold its shadow.
pub(super) fn cast(layer: &mut Layer, shadow: Shadow, scale: Scale) {
    let shade = shade(layer, shadow, scale);
    let (color, strength) =
        (shadow.color.with_alpha(255).to_bytes(), f32::from(shadow.color.alpha) / 255.0);
    for (pixel, shade) in layer.pixels.iter_mut().zip(shade) {
        let shown = u16::from((shade * strength * f32::from(!pixel[3]) / 255.0 + 0.5) as u8);
        let under = color.map(|channel| divide_by_255(u16::from(channel) * shown));
        *pixel = std::array::from_fn(|channel| pixel[channel].saturating_add(under[channel]));
    }
}

/// How deep in the layer's shadow each of its pixels lies, from 0 to 255.
pub(super) fn shade(layer: &Layer, shadow: Shadow, scale: Scale) -> Vec<f32> {
    let (width, height) = (layer.rect.width as usize, layer.rect.height as usize);
    let mut shade: Vec<f32> = layer.pixels.iter().map(|pixel| pixel[3].into()).collect();
    // Rows are blurred as whole vectors, so each direction is done with its lines as columns.
    shade = transposed(
        &blur_columns(shade, width, shadow.blur * scale.y, shadow.offset.y * scale.y),
        width,
    );
    transposed(
        &blur_columns(shade, height, shadow.blur * scale.x, shadow.offset.x * scale.x),
        height,
    )
}

/// Blurs each column of a picture by `blur` pixels, as CSS measures it, and moves it down by
/// `shift`. Neither need be a whole number, so a shadow looks the same at every size.
fn blur_columns(mut values: Vec<f32>, width: usize, blur: f32, shift: f32) -> Vec<f32> {
    let height = values.len() / width;
    // Three windows of this length have the deviation that CSS asks for, which is half the blur.
    let window = blur.max(1.0);
    let mut sums = vec![0.0_f32; values.len() + width];
    for pass in 0..if blur > 1.0 { PASSES } else { 1 } {
        for (y, row) in values.chunks_exact(width).enumerate() {
            let (above, below) = sums[y * width..].split_at_mut(width);
            for ((sum, above), value) in below.iter_mut().zip(&*above).zip(row) {
                *sum = above + value;
            }
        }
        // The sum of a column from its top to any height, which may lie within a pixel.
        let sums_to = |end: f32| {
            let end = end.clamp(0.0, height as f32);
            let y = (floor(end) as usize).min(height - 1);
            let rows = sums[y * width..][..width].iter().zip(&sums[(y + 1) * width..]);
            rows.map(move |(above, below)| above + (below - above) * (end - y as f32))
        };
        for (y, row) in values.chunks_exact_mut(width).enumerate() {
            let middle = y as f32 + 0.5 - if pass == 0 { shift } else { 0.0 };
            let ends = sums_to(middle - window / 2.0).zip(sums_to(middle + window / 2.0));
            row.iter_mut().zip(ends).for_each(|(value, (from, to))| *value = (to - from) / window);
        }
    }
    values
}

fn transposed(values: &[f32], width: usize) -> Vec<f32> {
    /// This many rows are read together, so that each cache line is used up before it is dropped.
    const BAND: usize = 16;
    let (height, mut turned) = (values.len() / width, vec![0.0; values.len()]);
    for (first, band) in (0..).step_by(BAND).zip(values.chunks(width * BAND)) {
        for (x, column) in turned.chunks_exact_mut(height).enumerate() {
            for (value, row) in column[first..].iter_mut().zip(band.chunks_exact(width)) {
                *value = row[x];
            }
        }
    }
    turned
}

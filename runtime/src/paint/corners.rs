//! Cutting a card's corners round, once all of it is drawn.

use super::pixel::fade;
use super::target::Target;
use cardpress_core::model::geometry::{ceil, floor};

/// Makes premultiplied pixels clear outside a quarter circle of `radius` pixels in each corner.
pub(super) fn cut(target: &mut Target<'_>, radius: f32) {
    let (width, height) = (target.width as usize, target.height as usize);
    let reach = ceil(radius) as usize;
    for y in 0..reach.min(height / 2) {
        let down = (radius - (y as f32 + 0.5)).max(0.0);
        // No pixel before this one is touched by the circle.
        let half_chord = ((radius + 0.5) * (radius + 0.5) - down * down).sqrt();
        let clear = (floor(radius - half_chord).max(0) as usize).min(width / 2);
        for row in [y, height - 1 - y] {
            let start = target.offset(0, row as i32);
            let pixels = target.pixels[start..][..width * 4].as_chunks_mut::<4>().0;
            pixels[..clear].fill([0; 4]);
            pixels[width - clear..].fill([0; 4]);
            for x in clear..reach.min(width / 2) {
                let across = (radius - (x as f32 + 0.5)).max(0.0);
                let coverage = radius + 0.5 - (across * across + down * down).sqrt();
                if coverage >= 1.0 {
                    break;
                }
                let coverage = (coverage * 255.0 + 0.5) as u8;
                fade(&mut pixels[x], coverage);
                fade(&mut pixels[width - 1 - x], coverage);
            }
        }
    }
}

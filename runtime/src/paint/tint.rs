//! Colouring a grey picture with a ramp of colours.

use super::pixel::{Pixel, divide_by_255, premultiplied};
use cardpress_core::model::color::Color;

pub(super) struct Tint {
    /// The colour of each grey, with straight alpha.
    straight: [Pixel; 256],
    /// The same, premultiplied, which is all that an opaque pixel needs.
    premultiplied: [Pixel; 256],
}

impl Tint {
    /// One colour is a ramp from black, so it multiplies. No colours are no tint.
    pub fn new(stops: &[Color]) -> Option<Self> {
        let straight = match stops {
            [] => return None,
            &[only] => ramp(&[Color::BLACK.with_alpha(only.alpha), only]),
            _ => ramp(stops),
        };
        Some(Self { straight, premultiplied: straight.map(|color| premultiplied(color, color[3])) })
    }

    /// Tints premultiplied pixels.
    pub fn apply(&self, pixels: &mut [Pixel]) {
        /// The greys of this many pixels are worked out together, which the compiler vectorises.
        const RUN: usize = 64;
        let mut greys = [0; RUN];
        for run in pixels.chunks_mut(RUN) {
            for (grey, &pixel) in greys.iter_mut().zip(&*run) {
                let channel = |shift: u32| (u32::from_le_bytes(pixel) >> shift & 255) as u16;
                *grey = ((channel(0) * 54 + channel(8) * 183 + channel(16) * 19 + 128) >> 8) as u8;
            }
            for (pixel, &grey) in run.iter_mut().zip(&greys) {
                *pixel = match pixel[3] {
                    255 => self.premultiplied[usize::from(grey)],
                    0 => [0; 4],
                    alpha => self.translucent(grey.into(), alpha.into()),
                };
            }
        }
    }

    fn translucent(&self, grey: u16, alpha: u16) -> Pixel {
        let color = self.straight[usize::from(((grey * 255 + alpha / 2) / alpha).min(255))];
        premultiplied(color, divide_by_255(alpha * u16::from(color[3])))
    }
}

/// Spreads colours evenly over a table. There must be at least one.
pub(super) fn ramp<const N: usize>(stops: &[Color]) -> [Pixel; N] {
    std::array::from_fn(|index| {
        let position = index * (stops.len() - 1);
        let (stop, part) = (position / (N - 1), position % (N - 1));
        let (low, high) = (stops[stop], stops[(stop + 1).min(stops.len() - 1)]);
        let (low, high) = (low.to_bytes(), high.to_bytes());
        std::array::from_fn(|channel| {
            let sum =
                usize::from(low[channel]) * (N - 1 - part) + usize::from(high[channel]) * part;
            ((sum + N / 2) / (N - 1)) as u8
        })
    })
}

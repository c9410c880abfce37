//! Carrying a card's edge on past the cut.

use crate::export::Picture;

/// A rounded corner is at most this part of the card's shorter side.
const CORNERS_ACROSS: usize = 8;

/// Fills rounded corners with the frame beside them. What else is clear becomes white paper.
pub fn squared(mut picture: Picture) -> Picture {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let reach = width.min(height) / CORNERS_ACROSS;
    let pixels = picture.pixels.as_chunks_mut::<4>().0;
    for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
        let at = |x: usize, y: usize| {
            (if bottom { height - 1 - y } else { y }) * width
                + if right { width - 1 - x } else { x }
        };
        for (x, y) in (0..reach).flat_map(|y| (0..reach).map(move |x| (x, y))) {
            let mut inwards = (0..reach - x.max(y)).map(|step| pixels[at(x + step, y + step)]);
            if let Some(frame) = inwards.find(|pixel| pixel[3] == 255) {
                pixels[at(x, y)] = frame;
            }
        }
    }
    picture.on([255; 3])
}

/// The picture in the middle of one that is no smaller, with its edges repeated outwards.
pub fn extended(picture: &Picture, [width, height]: [u32; 2]) -> Picture {
    let (left, top) = ((width - picture.width) / 2, (height - picture.height) / 2);
    let (right, stride) = (width - picture.width - left, picture.width as usize * 4);
    let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
    for y in 0..height {
        let y = y.saturating_sub(top).min(picture.height - 1);
        let row = &picture.pixels[y as usize * stride..][..stride];
        pixels.extend(row[..4].repeat(left as usize));
        pixels.extend_from_slice(row);
        pixels.extend(row[stride - 4..].repeat(right as usize));
    }
    Picture { pixels, width, height }
}

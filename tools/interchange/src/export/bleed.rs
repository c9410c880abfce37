//! Carrying a card's edge on into its corners, and past the cut.

use super::Picture;
use super::picture::WHITE;

/// A rounded corner is at most this part of the card's shorter side.
const CORNERS_ACROSS: usize = 8;

/// With square corners. What else is clear becomes white paper.
pub fn for_paper(picture: Picture) -> Picture {
    squared(picture, WHITE)
}

/// With square corners, for a client that cuts its own shape. What else is clear takes the colour
/// of the card's edge, so that a round card has no pale fringe.
pub fn for_client(picture: Picture) -> Picture {
    let [red, green, blue, alpha] = picture.pixel(picture.width / 2, 0);
    squared(picture, if alpha < 128 { WHITE } else { [red, green, blue] })
}

/// Fills rounded corners with the frame beside them, and lays the rest on `ground`.
fn squared(mut picture: Picture, ground: [u8; 3]) -> Picture {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let reach = width.min(height) / CORNERS_ACROSS;
    let pixels = picture.pixels.as_chunks_mut::<4>().0;
    for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
        let at = |x: usize, y: usize| {
            (if bottom { height - 1 - y } else { y }) * width
                + if right { width - 1 - x } else { x }
        };
        // The outermost pixels of the two sides, and not those along the curve, which may be bevelled.
        let (across, down) = (pixels[at(reach, 0)], pixels[at(0, reach)]);
        if across[3].min(down[3]) < 128 {
            continue;
        }
        for (x, y) in (0..reach).flat_map(|y| (0..reach).map(move |x| (x, y))) {
            let own = pixels[at(x, y)].map(usize::from);
            let mix = |c: usize| {
                let frame = (usize::from(across[c]) * (x + 1) + usize::from(down[c]) * (y + 1))
                    / (x + y + 2);
                ((own[c] * own[3] + frame * (255 - own[3])) / 255) as u8
            };
            pixels[at(x, y)] = [mix(0), mix(1), mix(2), 255];
        }
    }
    picture.on(ground)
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

//! The codec of a page of frames, symbols or glyphs. It loses nothing.
//!
//! A chunk is the page's width, its height and its bytes for each pixel, as little-endian `u32`s, and
//! then a zlib stream of its rows. A row of RGBA is four planes: green, red less green, blue less
//! green, and alpha. So a grey picture has two planes of zeros, which take no room. Each byte of
//! those planes is stored less the one above it. A row of coverage is stored as it is.

use super::container::little_endian;
use zlib_rs::{InflateConfig, ReturnCode, decompress_slice};

/// Deflate cannot give more bytes than this for each of its own, so a larger page is a damaged one.
const MAX_RATIO: u64 = 1032;
const HEAD_LEN: usize = 12;

/// The size of a page.
#[derive(Clone, Copy, Debug)]
pub struct PageSize {
    pub width: u32,
    pub height: u32,
    /// The bytes of one pixel: 1 for coverage, or 4 for premultiplied RGBA.
    pub depth: u32,
}

/// Makes a chunk from a page's rows. `compress` makes a zlib stream, which the runtime never does.
pub fn encode(size: PageSize, pixels: &[u8], compress: impl FnOnce(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let stream =
        if size.depth == 4 { compress(&to_changes(pixels, size.width)) } else { compress(pixels) };
    [[size.width, size.height, size.depth].map(u32::to_le_bytes).as_flattened(), &stream].concat()
}

/// Gives a page's rows, or `None` if the chunk is damaged.
pub fn decode(chunk: &[u8]) -> Option<Vec<u8>> {
    let (head, stream) = chunk.split_at_checked(HEAD_LEN)?;
    let [width, height, depth] = [0, 4, 8].map(|at| little_endian(&head[at..at + 4]) as u32);
    let len = (u64::from(width) * u64::from(height)).checked_mul(depth.into())?;
    (matches!(depth, 1 | 4) && len <= stream.len() as u64 * MAX_RATIO).then_some(())?;
    let len = usize::try_from(len).ok()?;
    // A 32-bit program may not have that much memory, which must not end it.
    let mut rows = Vec::new();
    rows.try_reserve_exact(len).ok()?;
    rows.resize(len, 0);
    if rows.is_empty() {
        return Some(rows);
    }
    let (written, status) = decompress_slice(&mut rows, stream, InflateConfig::default());
    (status == ReturnCode::Ok && written.len() == len).then_some(())?;
    if depth == 4 {
        let mut planes = vec![0_u8; width as usize * 4];
        for row in rows.chunks_exact_mut(planes.len()) {
            for (own, change) in planes.iter_mut().zip(&*row) {
                *own = own.wrapping_add(*change);
            }
            from_planes(&planes, row);
        }
    }
    Some(rows)
}

/// Turns rows of RGBA into rows of planes, each less the row above.
fn to_changes(pixels: &[u8], width: u32) -> Vec<u8> {
    let width = width as usize;
    let (mut changes, mut above) = (vec![0; pixels.len()], vec![[0_u8; 4]; width]);
    for (out, row) in changes.chunks_exact_mut(width * 4).zip(pixels.chunks_exact(width * 4)) {
        for (x, &[red, green, blue, alpha]) in row.as_chunks().0.iter().enumerate() {
            let planes = [green, red.wrapping_sub(green), blue.wrapping_sub(green), alpha];
            for (plane, byte) in planes.into_iter().enumerate() {
                out[plane * width + x] = byte.wrapping_sub(above[x][plane]);
            }
            above[x] = planes;
        }
    }
    changes
}

fn from_planes(planes: &[u8], row: &mut [u8]) {
    let pixels = row.as_chunks_mut::<4>().0;
    let width = pixels.len();
    let [greens, reds, blues, alphas] = [0, 1, 2, 3].map(|plane| &planes[plane * width..][..width]);
    for (x, pixel) in pixels.iter_mut().enumerate() {
        let green = greens[x];
        // The compiler vectorises this, and not four stores of a byte.
        let [red, green, blue, alpha] =
            [reds[x].wrapping_add(green), green, blues[x].wrapping_add(green), alphas[x]];
        let low = u16::from(red) | u16::from(green) << 8;
        let high = u16::from(blue) | u16::from(alpha) << 8;
        *pixel = (u32::from(low) | u32::from(high) << 16).to_le_bytes();
    }
}

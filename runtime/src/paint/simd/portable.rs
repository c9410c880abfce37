//! The kernels in plain Rust, in fixed-size blocks that the compiler can vectorise.

use super::{BLIT_WIDTH, Blit, LEAST_SHINE, Prefetch, TO_RGB, Walk};
use crate::paint::photo::{BLOCK, EDGE, PhotoRow, TAP_BITS, Taps};
use crate::paint::resample::{Axis, RowPair, WEIGHT_BITS};
use crate::paint::sprite::Pixels;
use crate::paint::target::is_opaque;

const HALF: i32 = 1 << (WEIGHT_BITS - 1);
/// How much one pass takes on: enough for its loop to be vectorised, and not unrolled.
const RUN: usize = BLOCK * 4;

/// Rounds to the nearest. Exact up to 255 × 255.
#[inline]
pub fn divide_by_255(value: u16) -> u8 {
    let value = value + 128;
    ((value + (value >> 8)) >> 8) as u8
}

#[inline]
fn mix(under: u8, color: u8, coverage: u8) -> u8 {
    divide_by_255(u16::from(under) * u16::from(!coverage) + u16::from(color) * u16::from(coverage))
}

/// Paints an opaque colour over part of one pixel.
#[inline]
pub fn paint(pixel: &mut [u8; 4], color: [u8; 4], coverage: u8) {
    *pixel = std::array::from_fn(|channel| mix(pixel[channel], color[channel], coverage));
}

pub fn copy(out: &mut [u8], source: &[u8], _: Prefetch) {
    out.copy_from_slice(source);
}

pub fn blit(
    out: &mut [u8],
    stride: usize,
    masks: &[[u8; BLIT_WIDTH]],
    blits: &[Blit],
    color: [u8; 4],
) {
    let colors = [color; BLIT_WIDTH];
    for blit in blits {
        let rows = &masks[blit.first_row as usize..][..blit.rows as usize];
        for (y, mask) in rows.iter().enumerate() {
            let spread = mask.map(|coverage| (u32::from(coverage) * 0x0101_0101).to_ne_bytes());
            let bytes = &mut out[blit.at + y * stride..][..BLIT_WIDTH * 4];
            for (i, byte) in bytes.iter_mut().enumerate() {
                *byte = mix(*byte, colors.as_flattened()[i], spread.as_flattened()[i]);
            }
        }
    }
}

pub fn over(out: &mut [u8], stride: usize, source: Pixels<'_>) {
    out.chunks_mut(stride).zip(source.rows()).for_each(|(out, row)| over_row(out, row));
}

pub fn over_row(out: &mut [u8], row: &[u8]) {
    for (out, row) in out.chunks_mut(RUN * 4).zip(row.chunks(RUN * 4)) {
        if out.len() >= row.len() && is_opaque(row.as_chunks().0) {
            out[..row.len()].copy_from_slice(row);
            continue;
        }
        for ((under, over), alpha) in out.iter_mut().zip(row).zip(alphas(row).as_flattened()) {
            *under = over.saturating_add(divide_by_255(u16::from(*under) * u16::from(!alpha)));
        }
    }
}

/// Gives each byte of a run the alpha of its pixel, so that a loop can go byte by byte.
#[inline]
fn alphas(run: &[u8]) -> [[u8; 4]; RUN] {
    let mut alphas = [[0; 4]; RUN];
    for (alpha, &pixel) in alphas.iter_mut().zip(run.as_chunks::<4>().0) {
        *alpha = ((u32::from_le_bytes(pixel) >> 24) * 0x0101_0101).to_le_bytes();
    }
    alphas
}

/// Only the fetching goes pixel by pixel. Finding the places and mixing are loops over a run.
pub fn sample(out: &mut [u8], source: Pixels<'_>, Walk { start: [mut u, mut v], step }: Walk) {
    let [right, bottom] = Walk::limits(&source);
    let lower = &source.bytes[source.stride..];
    let upper = &source.bytes[..lower.len()];
    let (mut starts, mut fractions, mut corners) =
        ([0; RUN], [[[0; 4]; RUN]; 2], [[[0; 4]; RUN]; 4]);
    for out in out.chunks_mut(RUN * 4) {
        let len = (out.len() / 4).min(RUN);
        for index in 0..len {
            let (x, y) = (u.min(right).max(0) as u32, v.min(bottom).max(0) as u32);
            starts[index] = (y >> 16) * source.stride as u32 + (x >> 16) * 4;
            let spread = |along: u32| ((along >> 9 & 127) * 0x0001_0001).to_le_bytes();
            (fractions[0][index], fractions[1][index]) = (spread(x), spread(y));
            (u, v) = (u.wrapping_add(step[0]), v.wrapping_add(step[1]));
        }
        for (index, &start) in starts[..len].iter().enumerate() {
            let two = start as usize..start as usize + 8;
            let (above, below) = (upper[two.clone()].as_chunks().0, lower[two].as_chunks().0);
            (corners[0][index], corners[1][index]) = (above[0], above[1]);
            (corners[2][index], corners[3][index]) = (below[0], below[1]);
        }
        // Two channels at a time, as the low and high bytes of a 16-bit lane.
        for (index, two) in out.as_chunks_mut::<2>().0.iter_mut().enumerate().take(RUN * 2) {
            let get =
                |run: &[[u8; 4]; RUN]| u16::from_le_bytes(run.as_flattened().as_chunks().0[index]);
            let (across, down) = (get(&fractions[0]) as i16, get(&fractions[1]) as i16);
            let mix = |shift: u32| {
                let corner = |which: usize| (get(&corners[which]) >> shift & 255) as i16;
                let row = |left: i16, right: i16| (left << 7) + (right - left) * across;
                let top = row(corner(0), corner(1));
                let fall = row(corner(2), corner(3)) - top;
                // `fall * down / 128`, rounded, in two parts that each fit in 16 bits.
                let share = (fall >> 7) * down + (((fall & 127) * down + 64) >> 7);
                (top + share + 64) as u16 >> 7
            };
            *two = (mix(0) | mix(8) << 8).to_le_bytes();
        }
    }
}

pub fn shimmer(out: &mut [u8], [first, second]: [&[u8]; 2], choices: &[u8]) {
    let mut chosen = [[0; 4]; RUN];
    for (start, out) in (0..).step_by(RUN).zip(out.chunks_mut(RUN * 4)) {
        let (a, b) = (&first[start * 4..][..out.len()], &second[start * 4..][..out.len()]);
        let shades = if std::ptr::eq(a, b) {
            a
        } else {
            let bands = a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0);
            for ((shade, (&a, &b)), &choice) in chosen.iter_mut().zip(bands).zip(&choices[start..])
            {
                let (a, b) = (i32::from_ne_bytes(a), i32::from_ne_bytes(b));
                *shade = (a ^ (a ^ b) & i32::from(choice as i8) >> 7).to_ne_bytes();
            }
            chosen.as_flattened()
        };
        if is_opaque(out.as_chunks().0) {
            out.iter_mut().zip(shades).for_each(|(byte, &shade)| *byte = shine(*byte, 255, shade));
        } else {
            let alphas = alphas(out);
            for ((byte, &shade), &alpha) in out.iter_mut().zip(shades).zip(alphas.as_flattened()) {
                *byte = shine(*byte, alpha, shade);
            }
        }
    }
}

#[inline]
fn shine(value: u8, alpha: u8, shade: u8) -> u8 {
    let room = value.min(alpha.saturating_sub(value)) + alpha.min(LEAST_SHINE);
    let change = (64 - i16::from(room) * i16::from(shade as i8)) >> 7;
    ((i16::from(value) + change).clamp(0, 255) as u8).min(alpha)
}

/// Three parts of one and one part of the other, as two averages that every vector unit has.
#[inline]
fn mostly(near: u8, far: u8) -> u8 {
    let average = |a: u8, b: u8| (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
    average(near, average(near, far))
}

pub fn expand(out: &mut [u8], PhotoRow { light, near, far }: PhotoRow<'_>) {
    let (mut pairs, mut sides) = ([0; RUN + 2 * EDGE], [[0; RUN]; 2]);
    let mut colors = [[0; 2]; RUN];
    for (start, out) in (0..).step_by(RUN).zip(out.chunks_mut(RUN * 4)) {
        for (pair, (&near, &far)) in pairs.iter_mut().zip(near[start..].iter().zip(&far[start..])) {
            *pair = mostly(near, far);
        }
        let len = (out.len() / 4).next_multiple_of(2);
        for (side, others) in sides.iter_mut().zip([&pairs[..], &pairs[2 * EDGE..]]) {
            for (byte, (&own, &other)) in
                side[..len].iter_mut().zip(pairs[EDGE..].iter().zip(others))
            {
                *byte = mostly(own, other);
            }
        }
        let [even, odd] = [0, 1].map(|side| sides[side][..len].as_chunks::<2>().0);
        for (two, (&even, &odd)) in
            colors.as_chunks_mut::<2>().0.iter_mut().zip(even.iter().zip(odd))
        {
            *two = [u16::from_ne_bytes(even), u16::from_ne_bytes(odd)].map(u16::to_ne_bytes);
        }
        let sources = light[start..].iter().zip(&colors);
        for (pixel, (&light, &pair)) in out.as_chunks_mut::<4>().0.iter_mut().zip(sources) {
            let pair = u16::from_le_bytes(pair);
            let [blue, red] = [pair & 255, pair >> 8].map(|value| value as i16 - 128);
            let [r, g, b] = TO_RGB.map(|[a, b]| blue * i16::from(a) + red * i16::from(b));
            let [r, g, b] =
                [r, -g, b].map(|sum| (i16::from(light) + ((sum + 64) >> 7)).clamp(0, 255) as u16);
            *pixel = (u32::from(r | g << 8) | u32::from(b | 0xff00) << 16).to_le_bytes();
        }
    }
}

#[inline]
fn weigh([a, b]: [u8; 2], weight: u8) -> u8 {
    let sum =
        u16::from(a) * ((1 << TAP_BITS) - u16::from(weight)) + u16::from(b) * u16::from(weight);
    ((sum + (1 << (TAP_BITS - 1))) >> TAP_BITS) as u8
}

#[inline]
pub fn mix_two(out: &mut [u8], [first, second]: [&[u8]; 2], weight: u8) {
    if weight == 0 {
        return out.copy_from_slice(first);
    }
    for (byte, (&a, &b)) in out.iter_mut().zip(first.iter().zip(second)) {
        *byte = weigh([a, b], weight);
    }
}

pub fn stretch(out: &mut [u8], row: &[u8], taps: &[Taps]) {
    for (out, taps) in out.as_chunks_mut::<8>().0.iter_mut().zip(taps) {
        let row = &row[taps.start..][..17];
        // Each pair is fetched as one number, so that the mixing is done in vectors.
        let pairs: [u16; 8] = std::array::from_fn(|index| {
            let at = usize::from(taps.picks[index * 2] % 16);
            u16::from_le_bytes([row[at], row[at + 1]])
        });
        let weights = taps.weights.as_chunks::<2>().0;
        *out = std::array::from_fn(|index| {
            weigh(pairs[index].to_le_bytes(), (u16::from_le_bytes(weights[index]) >> 8) as u8)
        });
    }
}

#[inline]
pub fn swap_red_and_blue(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let word = u32::from_le_bytes(*pixel);
        *pixel = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
    }
}

pub fn mix_rows(out: &mut [u8], pairs: &[RowPair<'_>]) {
    mix_rows_from(0, out, pairs);
}

pub fn mix_rows_from(start: usize, out: &mut [u8], pairs: &[RowPair<'_>]) {
    for (index, out) in out[start..].chunks_mut(RUN).enumerate() {
        let at = start + index * RUN;
        let mut sums = [HALF; RUN];
        for ([a, b], weights) in pairs {
            let [wa, wb] = weights.map(i32::from);
            for (sum, (&a, &b)) in sums.iter_mut().zip(a[at..].iter().zip(&b[at..])) {
                *sum += i32::from(a) * wa + i32::from(b) * wb;
            }
        }
        out.iter_mut().zip(sums).for_each(|(out, sum)| *out = (sum >> WEIGHT_BITS) as u8);
    }
}

pub fn mix_columns(out: &mut [u8], row: &[u8], axis: &Axis) {
    mix_columns_from(0, out, row, axis);
}

pub fn mix_columns_from(first: usize, out: &mut [u8], row: &[u8], axis: &Axis) {
    for (x, pixel) in out.as_chunks_mut::<4>().0.iter_mut().enumerate().skip(first) {
        let (start, weights) = axis.taps(x);
        let mut sums = [HALF; 4];
        for (two, weights) in row[start * 4..].as_chunks::<8>().0.iter().zip(weights) {
            let [wa, wb] = weights.map(i32::from);
            for (c, sum) in sums.iter_mut().enumerate() {
                *sum += i32::from(two[c]) * wa + i32::from(two[c + 4]) * wb;
            }
        }
        *pixel = sums.map(|sum| (sum >> WEIGHT_BITS) as u8);
    }
}

//! The kernels in plain Rust, in fixed-size blocks that the compiler can vectorise.

use super::{LEAST_SHINE, Prefetch, STAMP_WIDTH, Stamp, TO_RGB, Walk};
use crate::raster::photo::{BLOCK, EDGE, PhotoRow, TAP_BITS, Taps};
use crate::raster::resample::{Axis, RowPair, WEIGHT_BITS};
use crate::raster::sprite::Pixels;

const HALF: i32 = 1 << (WEIGHT_BITS - 1);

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

pub fn stamp(
    out: &mut [u8],
    stride: usize,
    masks: &[[u8; STAMP_WIDTH]],
    stamps: &[Stamp],
    color: [u8; 4],
) {
    let colors = [color; STAMP_WIDTH];
    for stamp in stamps {
        let rows = &masks[stamp.first_row as usize..][..stamp.rows as usize];
        for (y, mask) in rows.iter().enumerate() {
            let spread = mask.map(|coverage| (u32::from(coverage) * 0x0101_0101).to_ne_bytes());
            let bytes = &mut out[stamp.at + y * stride..][..STAMP_WIDTH * 4];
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
    for (under, over) in out.as_chunks_mut::<4>().0.iter_mut().zip(row.as_chunks::<4>().0) {
        let clear = u16::from(!over[3]);
        *under = std::array::from_fn(|c| {
            over[c].saturating_add(divide_by_255(u16::from(under[c]) * clear))
        });
    }
}

/// The high half of a doubled product, rounded, as every vector unit has it.
#[inline]
fn scale(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

pub fn sample(out: &mut [u8], source: Pixels<'_>, Walk { start: mut at, step }: Walk) {
    let limits = Walk::limits(&source);
    for pixel in out.as_chunks_mut::<4>().0 {
        let [u, v] = [0, 1].map(|axis| at[axis].min(limits[axis]).max(0));
        let [across, down] = [u, v].map(|along| (along >> 9 & 127) as i16);
        let start = (v >> 16) as usize * source.stride + (u >> 16) as usize * 4;
        let [top, bottom] = [start, start + source.stride].map(|start| {
            let two = &source.bytes[start..start + 8];
            std::array::from_fn::<_, 4, _>(|c| {
                i16::from(two[c]) * (128 - across) + i16::from(two[c + 4]) * across
            })
        });
        *pixel = std::array::from_fn(|c| {
            ((top[c] + scale(bottom[c] - top[c], down << 8) + 64) >> 7) as u8
        });
        at = [0, 1].map(|axis| at[axis].wrapping_add(step[axis]));
    }
}

pub fn shimmer(out: &mut [u8], [first, second]: [&[u8]; 2], choices: &[u8]) {
    let bands = first.as_chunks::<4>().0.iter().zip(second.as_chunks::<4>().0);
    for ((pixel, (a, b)), &choice) in out.as_chunks_mut::<4>().0.iter_mut().zip(bands).zip(choices)
    {
        let (alpha, shade) = (pixel[3], if choice < 128 { a } else { b });
        *pixel = std::array::from_fn(|c| {
            let room = pixel[c].min(alpha.saturating_sub(pixel[c])) + alpha.min(LEAST_SHINE);
            let change = (64 - i16::from(room) * i16::from(shade[c] as i8)) >> 7;
            (i16::from(pixel[c]) + change).clamp(0, alpha.into()) as u8
        });
    }
}

/// Three parts of one and one part of the other, as two averages that every vector unit has.
#[inline]
fn mostly(near: u8, far: u8) -> u8 {
    let average = |a: u8, b: u8| (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
    average(near, average(near, far))
}

pub fn expand(out: &mut [u8], PhotoRow { light, near, far }: PhotoRow<'_>) {
    /// Long enough for each loop below to be vectorised, and not unrolled.
    const RUN: usize = BLOCK * 8;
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
    const RUN: usize = 64;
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

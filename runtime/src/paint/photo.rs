//! Art that is scaled and cached as its JPEG has it: brightness for each pixel, and colour for each
//! four. A redraw is bound by memory, and turning a byte and a half into RGBA is quicker than
//! fetching four.

use super::cache::Item;
use super::simd::{BLOCK, EDGE, Kernels, PhotoRow, Taps};
use super::sprite::{Form, Sprite};
use cardpress_core::format::art::Level;
use cardpress_core::model::geometry::PixelRect;
use std::ops::Range;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Samples lie at 1 << this places across a pixel.
const PLACE_BITS: u32 = 6;

/// Some rows of an artwork's level, as they are decoded: its light, its blue and its red.
pub(super) struct Planes {
    /// The three planes, and then room for a vector to read past the end of the last row.
    bytes: Vec<u8>,
    planes: [Plane; 3],
    /// The level's row that they start at.
    top: u32,
}

#[derive(Clone, Copy)]
struct Plane {
    start: usize,
    stride: usize,
    width: usize,
    height: usize,
}

impl Item for Planes {
    fn bytes(&self) -> usize {
        self.bytes.capacity() + size_of::<Self>()
    }
}

/// Where samples lie along one axis of a plane.
#[derive(Clone, Copy)]
struct Run {
    start: f64,
    step: f64,
    source_len: usize,
}

impl Run {
    /// The first of the two pixels that a sample mixes, and the share of the second, in 32,768ths.
    fn at(&self, sample: usize) -> (usize, i16) {
        let at = self.start + (sample as f64 + 0.5) * self.step - 0.5;
        let at = at.clamp(0.0, (self.source_len - 1) as f64);
        let fixed = (at * f64::from(1 << PLACE_BITS) + 0.5) as u32;
        ((fixed >> PLACE_BITS) as usize, ((fixed % (1 << PLACE_BITS)) << (15 - PLACE_BITS)) as i16)
    }

    fn taps(&self, samples: usize) -> Vec<Taps> {
        let group = |first: usize| {
            let starts = [first, first + 8].map(|sample| self.at(sample).0);
            let mut taps = Taps { starts, ..Taps::default() };
            for index in 0..16 {
                let (at, share) = self.at(first + index);
                let pick = (at - taps.starts[index / 8]).min(14) as u8;
                taps.picks[index * 2..][..2].copy_from_slice(&[pick, pick + 1]);
                taps.shares[index] = share;
            }
            taps
        };
        (0..samples).step_by(16).map(group).collect()
    }
}

/// Scales one plane, a row at a time.
struct Scaler<'a> {
    kernels: Kernels,
    /// The plane, and what follows it.
    bytes: &'a [u8],
    stride: usize,
    down: Run,
    across: Across,
    mixed: Vec<u8>,
}

enum Across {
    Mixed(Vec<Taps>),
    /// The samples lie on the plane's own pixels, from this one on.
    Copied(usize),
}

impl Scaler<'_> {
    /// Fills `out`, which is padded to a multiple of 16.
    fn row(&mut self, y: usize, out: &mut [u8]) {
        let (first, share) = self.down.at(y);
        let rows = [first, (first + 1).min(self.down.source_len - 1)]
            .map(|row| &self.bytes[row * self.stride..][..self.mixed.len()]);
        let row = match share {
            0 => rows[0],
            _ => {
                self.kernels.mix_two(&mut self.mixed, rows, share);
                &self.mixed
            }
        };
        match &self.across {
            Across::Mixed(taps) => self.kernels.stretch(out, row, taps),
            Across::Copied(start) => out.copy_from_slice(&row[*start..][..out.len()]),
        }
    }
}

impl Planes {
    /// Decodes some whole blocks of a level that [`Level::is_photo`]. It gives `None` if that is damaged.
    pub fn decode(level: &Level<'_>, rows: Range<u32>, options: DecoderOptions) -> Option<Self> {
        let jpeg = level.band(rows.clone())?;
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&*jpeg), options);
        decoder.decode_headers().ok()?;
        let mut decoder = decoder.raw_output();
        let [light, blue, red, _] =
            decoder.layout().filter(|_| decoder.num_components() == Some(3))?;
        let size = [level.width as usize, rows.len()];
        let halves = size.map(|side| side.div_ceil(2));
        if [light, blue, red].map(|plane| [plane.width, plane.height]) != [size, halves, halves] {
            return None;
        }
        let mut end = 0;
        let planes = [light, blue, red].map(|plane| {
            let stride = plane.byte_size / plane.height.next_multiple_of(8);
            end += plane.byte_size;
            Plane { start: end - plane.byte_size, stride, width: plane.width, height: plane.height }
        });
        let mut bytes = vec![0; end + 2 * BLOCK];
        let (first, rest) = bytes[..end].split_at_mut(light.byte_size);
        let (second, third) = rest.split_at_mut(blue.byte_size);
        decoder.decode_into_planes(&mut [first, second, third]).ok()?;
        Some(Self { bytes, planes, top: rows.start })
    }

    /// A `window` of the level, at a size of at least half of that.
    pub fn scaled(&self, kernels: Kernels, window: PixelRect, size: [u32; 2]) -> Sprite {
        let stride = (size[0] as usize).next_multiple_of(BLOCK);
        let scaler = |plane: Plane, shrink: usize| {
            let run = |start: u32, from: u32, to: u32, source_len| {
                let step = f64::from(from) / f64::from(to);
                // A JPEG's colour lies amid four pixels, and a sprite's lies on the first of them.
                let shift = if shrink == 1 { 0.0 } else { step / 4.0 };
                Run { start: f64::from(start) / shrink as f64 - shift, step, source_len }
            };
            let across = run(window.x as u32, window.width, size[0], plane.width);
            Scaler {
                kernels,
                bytes: &self.bytes[plane.start..],
                stride: plane.stride,
                down: run(window.y as u32 - self.top, window.height, size[1], plane.height),
                across: match across.step == 1.0 && across.start.fract() == 0.0 {
                    true => Across::Copied(across.start as usize),
                    false => Across::Mixed(across.taps(stride / shrink)),
                },
                mixed: vec![0; plane.stride.next_multiple_of(BLOCK) + BLOCK],
            }
        };
        let [light, blue, red] = self.planes;
        scale(scaler(light, 1), [scaler(blue, 2), scaler(red, 2)], size, stride)
    }
}

fn scale(
    mut light: Scaler<'_>,
    mut colors: [Scaler<'_>; 2],
    [width, height]: [u32; 2],
    stride: usize,
) -> Sprite {
    let (rows, color_stride) = (height as usize, stride + EDGE);
    let mut bytes = vec![0; stride * rows + color_stride * rows.div_ceil(2)];
    let (lights, pairs) = bytes.split_at_mut(stride * rows);
    lights.chunks_exact_mut(stride).enumerate().for_each(|(y, out)| light.row(y, out));
    let mut halves = [vec![0; stride / 2], vec![0; stride / 2]];
    for (y, out) in pairs.chunks_exact_mut(color_stride).enumerate() {
        colors.iter_mut().zip(&mut halves).for_each(|(scaler, half)| scaler.row(y, half));
        let (pairs, last) = (out.as_chunks_mut::<2>().0, width.div_ceil(2) as usize);
        for (pair, (&blue, &red)) in pairs.iter_mut().zip(halves[0].iter().zip(&halves[1])) {
            *pair = (u16::from(blue) | u16::from(red) << 8).to_le_bytes();
        }
        pairs[last] = pairs[last - 1];
    }
    Sprite { bytes, width, height, stride, form: Form::Photo }
}

impl Sprite {
    /// A row of a sprite whose form is [`Form::Photo`].
    #[inline]
    pub fn photo_row(&self, y: usize) -> PhotoRow<'_> {
        let (lights, pairs) = self.bytes.split_at(self.stride * self.height as usize);
        let len = self.stride + EDGE;
        let [above, below] =
            [y, (y + 1).min(self.height as usize - 1)].map(|y| &pairs[y / 2 * len..][..len]);
        PhotoRow { light: &lights[y * self.stride..][..self.stride], above, below }
    }

    /// The same pixels as RGBA.
    pub fn into_rgba(self, kernels: Kernels) -> Self {
        if self.form != Form::Photo {
            return self;
        }
        let mut whole = Self::blank(self.width, self.height, true);
        whole.rows_mut().enumerate().for_each(|(y, out)| self.copy_row(kernels, y, out));
        whole
    }
}

//! Pixels as an image in a PDF, in as few bytes as keep them looking the same.

use super::writer::record;
use crate::export::picture::unencodable;
use cardpress_compiler::Diagnostic;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{PixelRect, Rect, Scale};
use cardpress_frontend::requests::{FINE_DPI, FINE_QUALITY};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use krilla::geom::{Size, Transform};
use krilla::image::{BitsPerComponent, CustomImage, Image, ImageColorspace};
use krilla::mask::{Mask, MaskType};
use krilla::surface::Surface;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// The quality of a JPEG whose pixels can be seen. It keeps all of its colour.
const COARSE_QUALITY: u8 = 90;
/// An image is kept exactly if that costs at most this many bytes more than a JPEG would.
const WORTH_OF_EXACTNESS: usize = 6000;
/// The side of the blocks that a JPEG is compressed in.
const BLOCK: usize = 16;
/// All of a picture, in shares of its width and height.
const WHOLE: Rect = Rect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 };

/// Premultiplied RGBA, with its rows end to end.
pub(super) struct Bitmap {
    pub pixels: Vec<[u8; 4]>,
    pub width: u32,
    pub height: u32,
}

/// An image that is ready for the file.
#[derive(Clone)]
pub(super) struct StoredImage {
    color: Image,
    /// Its opacity as a grey image, if its colour is a JPEG, which has none of its own.
    mask: Option<Image>,
    /// The part of its picture that it holds, in shares. The rest is clear.
    window: Rect,
    /// About how many bytes it takes.
    pub bytes: usize,
}

impl StoredImage {
    /// A JPEG file, as it is.
    pub fn of_jpeg(jpeg: Vec<u8>) -> Result<Self, Diagnostic> {
        let bytes = jpeg.len();
        let color = Image::from_jpeg(jpeg.into(), true).map_err(unencodable)?;
        Ok(Self { color, mask: None, window: WHOLE, bytes })
    }

    /// A bitmap that has so many pixels to the inch. It gives `None` if all of it is clear.
    pub fn of_bitmap(bitmap: Bitmap, dpi: f32) -> Result<Option<Self>, Diagnostic> {
        let Some((bitmap, window)) = bitmap.trimmed() else { return Ok(None) };
        let is_opaque = bitmap.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let alpha = (!is_opaque).then(|| bitmap.alpha());
        let color = bitmap.color(is_opaque);
        let image = match alpha {
            _ if color.is_plain() && alpha.as_ref().is_none_or(Plane::is_plain) => {
                color.exact(alpha)?
            }
            Some(alpha) => {
                let (color, mask) = (color.jpeg(dpi)?, alpha.stored()?);
                Self { mask: Some(mask.color), bytes: color.bytes + mask.bytes, ..color }
            }
            None => color.jpeg(dpi)?,
        };
        Ok(Some(Self { window, ..image }))
    }

    /// A bitmap's opacity, as a grey image.
    pub fn of_alpha(bitmap: &Bitmap) -> Result<Self, Diagnostic> {
        bitmap.alpha().stored()
    }

    /// One colour, with a bitmap's opacity.
    pub fn of_color(bitmap: &Bitmap, color: Color) -> Result<Self, Diagnostic> {
        let values = color.to_bytes()[..3].repeat(bitmap.pixels.len());
        Plane { values, channels: 3, size: bitmap.size() }.exact(Some(bitmap.alpha()))
    }

    /// Stretches its picture over a box.
    pub fn draw(&self, bounds: Rect, surface: &mut Surface<'_>) {
        let (Some(unit), window) = (Size::from_wh(1.0, 1.0), self.window) else { return };
        let (x, y) = (bounds.x + window.x * bounds.width, bounds.y + window.y * bounds.height);
        let (width, height) = (window.width * bounds.width, window.height * bounds.height);
        surface.push_transform(&Transform::from_row(width, 0.0, 0.0, height, x, y));
        if let Some(mask) = &self.mask {
            let grey = record(surface, |surface| surface.draw_image(mask.clone(), unit));
            surface.push_mask(Mask::new(grey, MaskType::Luminosity));
        }
        surface.draw_image(self.color.clone(), unit);
        self.mask.iter().for_each(|_| surface.pop());
        surface.pop();
    }
}

impl Bitmap {
    fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    fn rows(&self) -> std::slice::ChunksExact<'_, [u8; 4]> {
        self.pixels.chunks_exact(self.width as usize)
    }

    /// Itself without its clear margins, and the part of it that is left, in shares.
    fn trimmed(self) -> Option<(Self, Rect)> {
        let is_inked = |pixel: &[u8; 4]| pixel[3] > 0;
        let spans = self.rows().enumerate().filter_map(|(y, row)| {
            Some([row.iter().position(is_inked)?, y, row.iter().rposition(is_inked)? + 1, y + 1])
        });
        let [left, top, right, bottom] = spans
            .reduce(|all, more| [all[0].min(more[0]), all[1], all[2].max(more[2]), more[3]])?;
        let (width, height) = ((right - left) as u32, (bottom - top) as u32);
        // A clear pixel is kept on each side, which viewers blend the edge into.
        let kept = PixelRect { x: left as i32, y: top as i32, width, height }.grown(1);
        let kept = kept.intersect(PixelRect::sized(self.width, self.height))?;
        if [kept.width, kept.height] == self.size() {
            return Some((self, WHOLE));
        }
        let rows = self.rows().skip(kept.y as usize).take(kept.height as usize);
        let rows = Vec::from_iter(rows.map(|row| &row[kept.x as usize..kept.right() as usize]));
        let [across, down] = self.size().map(|side| side as f32);
        let window = kept.in_units(Scale { x: across, y: down });
        Some((Self { pixels: rows.concat(), width: kept.width, height: kept.height }, window))
    }

    fn alpha(&self) -> Plane {
        Plane {
            values: self.pixels.iter().map(|pixel| pixel[3]).collect(),
            channels: 1,
            size: self.size(),
        }
    }

    /// Its straight colour. Where it is clear, it takes the colour of what is near, as any other
    /// would cost bytes and show as a fringe.
    fn color(&self, is_opaque: bool) -> Plane {
        /// What is near counts for this much opacity, which also calms pixels that are all but clear.
        const PULL: u32 = 2;
        let near = if is_opaque { Vec::new() } else { self.colors_near_blocks() };
        let columns = (self.width as usize).div_ceil(BLOCK);
        let mut values = vec![[0; 3]; self.pixels.len()];
        for (y, (row, out)) in self.rows().zip(values.chunks_mut(self.width as usize)).enumerate() {
            for (x, (&[red, green, blue, alpha], out)) in row.iter().zip(out).enumerate() {
                *out = match alpha {
                    u8::MAX => [red, green, blue],
                    0 => near[y / BLOCK * columns + x / BLOCK],
                    _ => {
                        let (near, weight) =
                            (near[y / BLOCK * columns + x / BLOCK], u32::from(alpha) + PULL);
                        let mix = |channel: u8, near: u8| {
                            ((u32::from(channel) * 255 + u32::from(near) * PULL + weight / 2)
                                / weight)
                                .min(255) as u8
                        };
                        [mix(red, near[0]), mix(green, near[1]), mix(blue, near[2])]
                    }
                };
            }
        }
        Plane { values: values.into_flattened(), channels: 3, size: self.size() }
    }

    /// The mean colour of each block. A clear one takes that of its neighbours, or else of them all.
    fn colors_near_blocks(&self) -> Vec<[u8; 3]> {
        let [columns, rows] = self.size().map(|side| (side as usize).div_ceil(BLOCK));
        let add = |sum: [u64; 4], own: [u64; 4]| {
            [sum[0] + own[0], sum[1] + own[1], sum[2] + own[2], sum[3] + own[3]]
        };
        let mut sums = vec![[0; 4]; columns * rows];
        for (y, row) in self.rows().enumerate() {
            for (sum, pixels) in sums[y / BLOCK * columns..].iter_mut().zip(row.chunks(BLOCK)) {
                for &[red, green, blue, alpha] in pixels.iter().filter(|pixel| pixel[3] > 0) {
                    *sum = add(*sum, [red.into(), green.into(), blue.into(), alpha.into()]);
                }
            }
        }
        let all = sums.iter().copied().fold([0; 4], add);
        let color = |index: usize| {
            let beside = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
            let round = beside(index / columns, rows)
                .flat_map(|y| beside(index % columns, columns).map(move |x| y * columns + x));
            let round = || round.map(|at| sums[at]).fold([0; 4], add);
            let inked = |sum: [u64; 4]| Some(sum).filter(|sum| sum[3] > 0);
            let sum = inked(sums[index]).or_else(|| inked(round())).unwrap_or(all);
            [0, 1, 2].map(|channel| (sum[channel] * 255 / sum[3].max(1)).min(255) as u8)
        };
        (0..sums.len()).map(color).collect()
    }
}

/// The colour or the opacity of an image, with its rows end to end.
struct Plane {
    values: Vec<u8>,
    /// It is 1 for grey, and 3 for colour.
    channels: usize,
    size: [u32; 2],
}

impl Plane {
    /// About how many bytes it deflates to. Each value that is like neither the one to its left nor
    /// the one above costs most of a byte, and the others very little.
    fn deflated_bytes(&self) -> usize {
        const ROWS_A_SAMPLE: usize = 7;
        let rows = self.values.chunks_exact(self.size[0] as usize * self.channels);
        let new_in = |(above, row): (&[u8], &[u8])| {
            let values = row.iter().zip(&row[self.channels..]).zip(&above[self.channels..]);
            values.filter(|((left, own), above)| own != left && own != above).count()
        };
        let pairs = rows.clone().zip(rows.skip(1)).step_by(ROWS_A_SAMPLE);
        pairs.map(new_in).sum::<usize>() * ROWS_A_SAMPLE * 3 / 4 + self.values.len() / 200
    }

    /// Whether it is so small or so flat that a JPEG would save little.
    fn is_plain(&self) -> bool {
        /// A JPEG of a frame takes about a byte for this many pixels.
        const PIXELS_A_BYTE: usize = 32;
        self.deflated_bytes()
            <= self.values.len() / self.channels / PIXELS_A_BYTE + WORTH_OF_EXACTNESS
    }

    /// A grey plane as an image of its own. Its errors show more than a colour's, so it gets the
    /// better quality.
    fn stored(self) -> Result<StoredImage, Diagnostic> {
        if self.is_plain() { self.exact(None) } else { self.jpeg(0.0) }
    }

    fn exact(self, alpha: Option<Self>) -> Result<StoredImage, Diagnostic> {
        let bytes = self.deflated_bytes() + alpha.as_ref().map_or(0, Self::deflated_bytes);
        let image = ExactImage { color: Arc::new(self), alpha: alpha.map(Arc::new) };
        let color = Image::from_custom(image, true).map_err(unencodable)?;
        Ok(StoredImage { color, mask: None, window: WHOLE, bytes })
    }

    fn jpeg(&self, dpi: f32) -> Result<StoredImage, Diagnostic> {
        let (quality, sampling) = match dpi >= FINE_DPI {
            true => (FINE_QUALITY, SamplingFactor::R_4_2_0),
            false => (COARSE_QUALITY, SamplingFactor::R_4_4_4),
        };
        let kind = if self.channels == 1 { ColorType::Luma } else { ColorType::Rgb };
        let [width, height] = self.size.map(|side| u16::try_from(side).map_err(unencodable));
        let mut jpeg = Vec::new();
        let mut encoder = Encoder::new(&mut jpeg, quality);
        encoder.set_sampling_factor(sampling);
        encoder.encode(&self.values, width?, height?, kind).map_err(unencodable)?;
        StoredImage::of_jpeg(jpeg)
    }
}

/// A colour and its opacity, for krilla to deflate.
#[derive(Clone)]
struct ExactImage {
    color: Arc<Plane>,
    alpha: Option<Arc<Plane>>,
}

impl Hash for ExactImage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size(), xxh3_64(self.color_channel()), self.alpha_channel().map(xxh3_64)).hash(state);
    }
}

impl CustomImage for ExactImage {
    fn color_channel(&self) -> &[u8] {
        &self.color.values
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        self.alpha.as_ref().map(|alpha| &alpha.values[..])
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.color.size.into()
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        None
    }

    fn color_space(&self) -> ImageColorspace {
        if self.color.channels == 1 { ImageColorspace::Luma } else { ImageColorspace::Rgb }
    }
}

//! A drawn card, as pixels and as the bytes of a file.

use super::files;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use jpeg_encoder::{ColorType, Encoder, PixelDensity, SamplingFactor};
use std::path::Path;

/// With full colour, small text has no halo at this.
const JPEG_QUALITY: u8 = 92;
pub(super) const WHITE: [u8; 3] = [255; 3];

/// RGBA with straight alpha, rows end to end.
#[derive(Clone)]
pub struct Picture {
    /// Four bytes a pixel.
    pub pixels: Vec<u8>,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

pub(super) fn unencodable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot encode a picture: {error}"))
}

impl Picture {
    /// One opaque colour.
    pub(super) fn filled(width: u32, height: u32, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            pixels: [red, green, blue, 255].repeat(width as usize * height as usize),
            width,
            height,
        }
    }

    pub(super) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels.as_chunks::<4>().0[y as usize * self.width as usize + x as usize]
    }

    /// A quarter turn.
    pub(super) fn turned(&self, clockwise: bool) -> Self {
        let (width, height) = (self.width as usize, self.height as usize);
        let source = self.pixels.as_chunks::<4>().0;
        let column = |x: usize| (0..height).rev().map(move |y| source[y * width + x]);
        let mut pixels = Vec::from_iter((0..width).flat_map(column));
        if !clockwise {
            pixels.reverse();
        }
        Self { pixels: pixels.into_flattened(), width: self.height, height: self.width }
    }

    /// Blends another picture, which fits, over this opaque one.
    pub(super) fn lay(&mut self, other: &Self, x: u32, y: u32) {
        let rows = self.pixels.chunks_mut(self.width as usize * 4).skip(y as usize);
        for (row, source) in rows.zip(other.pixels.chunks(other.width as usize * 4)) {
            for (under, over) in row[x as usize * 4..]
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .zip(source.as_chunks::<4>().0)
            {
                let mix = |c: usize| {
                    ((u32::from(over[c]) * u32::from(over[3])
                        + u32::from(under[c]) * u32::from(!over[3])
                        + 127)
                        / 255) as u8
                };
                *under = if over[3] == 255 { *over } else { [mix(0), mix(1), mix(2), 255] };
            }
        }
    }

    /// The picture over one colour, for a format that has no alpha.
    pub(super) fn on(&self, ground: [u8; 3]) -> Self {
        let mut whole = Self::filled(self.width, self.height, ground);
        whole.lay(self, 0, 0);
        whole
    }

    /// A PNG file, which states its `dpi` if it is given.
    pub(super) fn png(&self, dpi: Option<u16>) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::with_capacity(self.pixels.len() / 2);
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let per_metre = dpi.map(|dpi| (f64::from(dpi) / 0.0254).round() as u32);
        encoder.set_pixel_dims(per_metre.map(|n| png::PixelDimensions {
            xppu: n,
            yppu: n,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header().map_err(unencodable)?;
        writer
            .write_image_data(&self.pixels)
            .and_then(|()| writer.finish())
            .map_err(unencodable)?;
        Ok(bytes)
    }

    /// A JPEG file. Alpha is ignored, so see [`Self::on`].
    pub(super) fn jpeg(&self, dpi: Option<u16>) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, JPEG_QUALITY);
        encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
        dpi.into_iter().for_each(|dpi| encoder.set_density(PixelDensity::dpi(dpi)));
        let [width, height] =
            [self.width, self.height].map(|side| u16::try_from(side).map_err(unencodable));
        encoder.encode(&self.pixels, width?, height?, ColorType::Rgba).map_err(unencodable)?;
        Ok(bytes)
    }

    /// Writes it by rename: as JPEG on white if the path ends so, or else as PNG.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        let is_jpeg = path.extension().is_some_and(|extension| {
            ["jpg", "jpeg"].iter().any(|jpeg| extension.eq_ignore_ascii_case(jpeg))
        });
        let bytes = if is_jpeg { self.on(WHITE).jpeg(None) } else { self.png(None) }?;
        files::save(path, &bytes)
    }
}

//! A drawn card, as the bytes and the name of a file.

use super::View;
use cardpress_compiler::Diagnostic;
use cardpress_compiler::internal::publish;
use cardpress_runtime::Card;
use cardpress_runtime::internal::fold_into;
use jpeg_encoder::{ColorType, Encoder, PixelDensity, SamplingFactor};
use std::io::Write;
use std::path::Path;

/// With the id, this keeps a path well inside the 260 characters that Windows allows.
const MAX_SLUG_CHARS: usize = 48;
/// With full colour, small text has no halo at this.
const JPEG_QUALITY: u8 = 92;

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

fn unencodable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot encode a picture: {error}"))
}

impl Picture {
    /// One opaque colour.
    pub fn filled(width: u32, height: u32, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            pixels: [red, green, blue, 255].repeat(width as usize * height as usize),
            width,
            height,
        }
    }

    /// Blends another picture, which fits, over this opaque one.
    pub fn lay(&mut self, other: &Self, x: u32, y: u32) {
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
    pub fn on(&self, ground: [u8; 3]) -> Self {
        let mut whole = Self::filled(self.width, self.height, ground);
        whole.lay(self, 0, 0);
        whole
    }

    /// A PNG file, which states its `dpi` if it is given.
    pub fn png(&self, dpi: Option<u16>) -> Result<Vec<u8>, Diagnostic> {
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
    pub fn jpeg(&self, dpi: Option<u16>) -> Result<Vec<u8>, Diagnostic> {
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
        let is_jpeg = path
            .extension()
            .is_some_and(|own| ["jpg", "jpeg"].iter().any(|jpeg| own.eq_ignore_ascii_case(jpeg)));
        let bytes = if is_jpeg { self.on([255; 3]).jpeg(None) } else { self.png(None) }?;
        publish(path, |file| file.write_all(&bytes))
            .map_err(|error| Diagnostic::io("write", path, &error))
    }
}

/// The id keeps names apart, and keeps them from being `CON` or `NUL` on Windows.
pub fn file_stem(card: &Card<'_>, view: View) -> String {
    let stem = format!("{}-{}", card.id(), slug(card.whole().name()));
    match view {
        View::Side(0) => stem,
        View::Side(1) | View::Back => format!("{stem}-back"),
        View::Side(side) => format!("{stem}-side-{}", side + 1),
    }
}

/// Any text, as part of a file's name.
pub fn slug(name: &str) -> String {
    let mut folded = String::new();
    fold_into(name, &mut folded);
    // Folding parts a kana from its voicing mark, which is no letter.
    let folded: String = unicode_normalization::UnicodeNormalization::nfc(folded.chars())
        .filter(|&c| c != '\'')
        .collect();
    let words: Vec<_> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(MAX_SLUG_CHARS).collect();
    if slug.is_empty() { "card".into() } else { slug.trim_end_matches('-').into() }
}

//! Decoding PNG, JPEG and WebP as an image viewer shows them.

use super::Fault;
use super::picture::{Bitmap, Picture};
use super::profile;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;

/// Past the largest cameras, and it decodes within a gigabyte.
pub(super) const MAX_PIXELS: u64 = 120_000_000;

/// A picture as a viewer shows it, in straight sRGB.
pub(super) struct Viewed {
    pub image: RgbaImage,
    has_alpha: bool,
    /// It has been turned, or its colours have been converted.
    pub is_adjusted: bool,
}

pub(super) fn view(bytes: &[u8], format: ImageFormat) -> Result<Viewed, Fault> {
    const AGAIN: &str = "copy or export it again";
    let damaged =
        |error: ImageError| Fault::new(format!("is damaged or cut short ({error})"), AGAIN);
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Fault::new("is cut short", AGAIN));
    }
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let icc = decoder.icc_profile().ok().flatten();
    let inks = icc.as_ref().filter(|_| format == ImageFormat::Jpeg);
    let inks = inks.and_then(|icc| profile::decode_cmyk(bytes, icc));
    let is_printed = inks.is_some();
    let mut image =
        inks.map_or_else(|| DynamicImage::from_decoder(decoder), Ok).map_err(damaged)?;
    image.apply_orientation(orientation);
    let (has_alpha, mut image) = (image.has_alpha(), image.into_rgba8());
    let is_converted = match (icc, format) {
        (Some(icc), _) => is_printed || profile::to_srgb(&icc, &mut image),
        (None, ImageFormat::Png) => {
            png_gamma(bytes).is_some_and(|gamma| profile::from_gamma(gamma, &mut image))
        }
        (None, _) => false,
    };
    let is_adjusted = is_converted || orientation != Orientation::NoTransforms;
    Ok(Viewed { image, has_alpha, is_adjusted })
}

/// The `image` crate's own `gamma_value` reads a field that its decoder never fills.
fn png_gamma(bytes: &[u8]) -> Option<f64> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    Some(reader.info().gamma()?.into_value().into())
}

/// What people call the format of a picture that cannot be read.
pub(super) fn format_name(bytes: &[u8]) -> Option<String> {
    const MARKS: [(&[u8], &str); 8] = [
        (b"8BPS", "Photoshop (PSD)"),
        (b"%PDF", "PDF or Illustrator"),
        (b"%!PS", "PostScript (EPS)"),
        (b"\xc5\xd0\xd3\xc6", "PostScript (EPS)"),
        (b"gimp xcf", "GIMP (XCF)"),
        (b"\xff\x0a", "JPEG XL"),
        (b"\0\0\0\x0cJXL ", "JPEG XL"),
        (b"PK\x03\x04", "Krita, Procreate or other ZIP"),
    ];
    let is_heic =
        matches!(bytes.get(4..11), Some(b"ftyphei" | b"ftyphev" | b"ftypmif" | b"ftypmsf"));
    let marked = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark)).map(|(_, name)| *name);
    let known = || image::guess_format(bytes).ok().map(|other| format!("{other:?}").to_uppercase());
    marked.or(is_heic.then_some("HEIC")).map(String::from).or_else(known)
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture, Fault> {
    let Viewed { image, has_alpha, .. } = view(bytes, format)?;
    let (size, mut pixels) = ([image.width(), image.height()], image.into_raw());
    if has_alpha {
        for [red, green, blue, alpha] in pixels.as_chunks_mut::<4>().0 {
            for value in [red, green, blue] {
                *value = ((u16::from(*value) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
    }
    Ok(Picture::Raster { bitmap: Bitmap { size, pixels }, is_photo: format == ImageFormat::Jpeg })
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), Fault> {
    if (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(());
    }
    let limit = MAX_PIXELS / 1_000_000;
    let why = format!("is {width} by {height} pixels, where the limit is {limit} million");
    Err(Fault::new(why, "scale it down"))
}

/// Whether the end marker follows the first scan. The decoder would fill what is missing with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    // Segments are skipped by their lengths, as a thumbnail in one has an end marker of its own.
    loop {
        rest = match rest {
            [0xff, START_OF_SCAN, scan @ ..] => {
                return memchr::memmem::find(scan, &[0xff, 0xd9]).is_some();
            }
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}

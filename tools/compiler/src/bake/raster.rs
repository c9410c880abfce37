//! Decoding PNG, JPEG and WebP as an image viewer shows them.

use super::Fault;
use super::picture::{Bitmap, Picture};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;

/// Past the largest cameras, and it decodes within a gigabyte.
pub(super) const MAX_PIXELS: u64 = 120_000_000;

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture, Fault> {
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
    let orientation = decoder.orientation().ok();
    let icc = decoder.icc_profile().ok().flatten();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
    let (size, has_alpha) = ([image.width(), image.height()], image.has_alpha());
    let mut pixels = image.into_rgba8().into_raw();
    icc.iter().for_each(|icc| super::profile::to_srgb(icc, &mut pixels));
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

//! Colour profiles and gamma. Tablets save Display P3, and pictures for print are in inks. Both look
//! wrong if they are taken as sRGB. As in a viewer, a profile that cannot be used is ignored.

use image::{DynamicImage, RgbImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Converts straight RGBA to sRGB, and says whether it could.
pub(super) fn to_srgb(icc: &[u8], pixels: &mut [u8]) -> bool {
    let Ok(profile) = ColorProfile::new_from_slice(icc) else { return false };
    let transform_from = |layout| {
        profile.create_transform_8bit(
            layout,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            TransformOptions::default(),
        )
    };
    let mut converted = vec![0; 1 << 16];
    match profile.color_space {
        DataColorSpace::Rgb => transform_from(Layout::Rgba).is_ok_and(|transform| {
            pixels.chunks_mut(converted.len()).all(|run| {
                let converted = &mut converted[..run.len()];
                transform.transform(run, converted).map(|()| run.copy_from_slice(converted)).is_ok()
            })
        }),
        DataColorSpace::Gray => transform_from(Layout::Gray).is_ok_and(|transform| {
            let (greys, converted) = (Vec::from_iter(0..=u8::MAX), &mut converted[..256 * 4]);
            let result = transform.transform(&greys, converted);
            result.map(|()| map_levels(pixels, |level| converted[usize::from(level) * 4])).is_ok()
        }),
        _ => false,
    }
}

/// Converts straight RGBA whose values are light to the power of `gamma`, and says whether it had to.
pub(super) fn from_gamma(gamma: f64, pixels: &mut [u8]) -> bool {
    /// This is what programs write when they mean sRGB.
    const USUAL: f64 = 1.0 / 2.2;
    let is_unusual = (0.1..=10.0).contains(&gamma) && (gamma - USUAL).abs() > 0.01;
    if is_unusual {
        let level =
            |level: u8| ((f64::from(level) / 255.0).powf(USUAL / gamma) * 255.0).round() as u8;
        let levels = Vec::from_iter((0..=u8::MAX).map(level));
        map_levels(pixels, |level| levels[usize::from(level)]);
    }
    is_unusual
}

fn map_levels(pixels: &mut [u8], map: impl Fn(u8) -> u8) {
    for pixel in pixels.as_chunks_mut::<4>().0 {
        pixel[..3].iter_mut().for_each(|level| *level = map(*level));
    }
}

/// A JPEG whose profile is for four inks, in sRGB. It gives `None` for any other.
pub(super) fn decode_cmyk(jpeg: &[u8], icc: &[u8]) -> Option<DynamicImage> {
    let profile = ColorProfile::new_from_slice(icc)
        .ok()
        .filter(|profile| profile.color_space == DataColorSpace::Cmyk)?;
    // The library lays four inks out as it does RGBA.
    let transform = profile.create_transform_8bit(
        Layout::Rgba,
        &ColorProfile::new_srgb(),
        Layout::Rgb,
        TransformOptions::default(),
    );
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(
        ZCursor::new(jpeg),
        options.jpeg_set_out_colorspace(ColorSpace::CMYK),
    );
    let mut inks = decoder.decode().ok()?;
    // A JPEG stores how much paper each ink leaves bare.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let (width, height) = decoder.dimensions()?;
    let mut image = RgbImage::new(width as u32, height as u32);
    transform.ok()?.transform(&inks, &mut image).ok()?;
    Some(image.into())
}

//! Colour profiles. Tablets and phones save Display P3, which looks washed out if taken as sRGB.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Converts straight RGBA to sRGB. As in a viewer, a profile that cannot be used is ignored.
pub(super) fn to_srgb(icc: &[u8], pixels: &mut [u8]) {
    let profile = ColorProfile::new_from_slice(icc).ok();
    let transform =
        profile.filter(|profile| profile.color_space == DataColorSpace::Rgb).and_then(|profile| {
            let srgb = ColorProfile::new_srgb();
            profile
                .create_transform_8bit(
                    Layout::Rgba,
                    &srgb,
                    Layout::Rgba,
                    TransformOptions::default(),
                )
                .ok()
        });
    let Some(transform) = transform else { return };
    let mut converted = vec![0; 1 << 16];
    for run in pixels.chunks_mut(converted.len()) {
        let converted = &mut converted[..run.len()];
        if transform.transform(run, converted).is_ok() {
            run.copy_from_slice(converted);
        }
    }
}

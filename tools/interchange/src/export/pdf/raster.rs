//! Each card as one picture.

use super::forms::Forms;
use super::image::StoredImage;
use super::low_ink;
use super::options::Options;
use super::pictures::Images;
use super::pieces::Side;
use super::writer::record;
use crate::export::{Frame, Job, Picture, Shot, bleed, measure};
use cardpress_compiler::Diagnostic;
use cardpress_core::model::geometry::{PixelRect, Scale};
use krilla::graphic::Graphic;
use krilla::surface::Surface;
use std::collections::BTreeMap;

/// The pixels of one side.
#[derive(Clone, Copy)]
struct Pixels {
    /// The card's width and height as it is cut, and how many more it has on each side.
    size: [u32; 2],
    rim: u32,
    per_millimetre: Scale,
}

pub(super) fn draw(
    job: &Job<'_>,
    options: &Options,
    sides: &[Side],
    images: &Images,
    surface: &mut Surface<'_>,
) -> Result<Forms, Diagnostic> {
    let mut pixels = BTreeMap::new();
    for &Side { shot, size: [width, height] } in sides {
        let (size, rim) = measure::in_pixels([width, height], options.bleed, options.dpi)?;
        let per_millimetre = Scale { x: size[0] as f32 / width, y: size[1] as f32 / height };
        pixels.insert(shot, Pixels { size, rim, per_millimetre });
    }
    let frame_of = |shot| {
        let Pixels { size, rim, .. } = pixels[&shot];
        // A sketch needs no bleed of its own, as its edge is all but white.
        Ok(Frame::for_paper(job.size_of(shot)?, size, if options.low_ink { 0 } else { rim }))
    };
    let encode = |shot: Shot, picture: Picture| {
        let (card, mut picture) = (job.size_of(shot)?, bleed::for_paper(picture));
        if options.low_ink {
            let lines = measure::lines(job, shot)?;
            picture = low_ink::sketch_card(&picture, &lines, [card.width, card.height]);
        }
        let Pixels { size, rim, .. } = pixels[&shot];
        StoredImage::of_jpeg(bleed::extended(&picture, size.map(|side| side + 2 * rim)).jpeg(None)?)
    };
    let (shots, mut forms) = (Vec::from_iter(pixels.keys().copied()), Forms::new());
    job.pictures(&shots, frame_of, encode, |shot, image| {
        // The bleed is whole pixels, and the card inside it is exact.
        let Pixels { size: [width, height], rim, per_millimetre } = pixels[&shot];
        let bounds = PixelRect::sized(width, height).grown(rim).in_units(per_millimetre);
        images.count(&image)?;
        forms.insert(shot, Graphic::new(record(surface, |inner| image.draw(bounds, inner)), false));
        Ok(())
    })?;
    Ok(forms)
}

//! A card's size on paper, and where its text lies.

use super::{Job, Shot};
use cardpress_compiler::Diagnostic;
use cardpress_core::blob::Blob;
use cardpress_core::error;
use cardpress_core::format::art::levels;
use cardpress_core::model::layout::ArtFit;
use cardpress_core::scene::{ArtSource, Artwork, Leaf, Scene};
use cardpress_runtime::{CardSize, Database, Rect};
use cardpress_source::diagnostic::DiagnosticExt;
use std::ops::RangeInclusive;

pub const MM_PER_INCH: f32 = 25.4;
/// In millimetres. Shops ask for about 3, so more than this is a slip of units.
const MAX_BLEED: f32 = 20.0;
/// From a rough draft to finer than any press.
const DPI: RangeInclusive<u16> = 72..=2400;

/// In millimetres.
pub fn print_size(card: CardSize) -> Result<[f32; 2], Diagnostic> {
    card.print.ok_or_else(|| {
        Diagnostic::error("the layout does not say how large a printed card is")
            .with_hint("add a line such as `print: [63mm, 88mm]` to layout.yaml")
    })
}

/// Refuses a bleed in millimetres, or a dpi, that nobody would print at.
pub fn check_print(bleed: f32, dpi: u16) -> Result<(), Diagnostic> {
    if !(0.0..=MAX_BLEED).contains(&bleed) {
        let error = Diagnostic::error(format!("a bleed is from 0 to {MAX_BLEED} mm, not {bleed}"));
        return Err(error.with_hint("most printers ask for `--bleed 3`"));
    }
    if !DPI.contains(&dpi) {
        let message = format!("the dpi is from {} to {}, not {dpi}", DPI.start(), DPI.end());
        return Err(Diagnostic::error(message).with_hint("most printers take 300 or 600"));
    }
    Ok(())
}

/// A card's size and its bleed, from millimetres.
pub fn in_pixels(card: [f32; 2], bleed: f32, dpi: u16) -> Result<([u32; 2], u32), Diagnostic> {
    check_print(bleed, dpi)?;
    let pixels = |length: f32| (length / MM_PER_INCH * f32::from(dpi)).round() as u32;
    Ok((card.map(|side| pixels(side).clamp(1, u16::MAX.into())), pixels(bleed)))
}

/// Each line of text, as its element's name and its ink in card units.
pub fn lines(job: &Job<'_>, shot: Shot) -> Result<Vec<(String, Rect)>, Diagnostic> {
    job.with_side(job.db, shot, |side, options| {
        let (list, mut lines) = (side.layout_with(options)?, Vec::new());
        for element in list.elements() {
            let inks = element.lines().map(|line| line.ink());
            let inks = inks.filter(|ink| ink.width > 0.0 && ink.height > 0.0);
            lines.extend(inks.map(|ink| (element.name().to_owned(), ink)));
        }
        Ok(lines)
    })
}

/// The names of the elements that are windows for art, and have nothing to show.
pub fn blank_windows(job: &Job<'_>, shot: Shot) -> Result<Vec<String>, Diagnostic> {
    job.with_side(job.db, shot, |side, options| {
        let list = side.layout_with(options)?;
        let scene: &Scene = list.as_ref();
        let is_blank =
            |leaf: &Leaf| matches!(leaf, Leaf::Artwork(Artwork { source: ArtSource::Absent, .. }));
        let elements = scene.groups.iter().zip(list.elements());
        let blank = elements.filter(|(group, _)| scene.leaves(group).iter().any(is_blank));
        Ok(blank.map(|(_, element)| element.name().to_owned()).collect())
    })
}

/// How finely an element's artwork is stored.
pub struct ArtDensity {
    pub element: String,
    /// The most pixels that the blob has for each card unit.
    pub pixels_per_unit: f32,
}

/// Measures each artwork that a shot shows, as `db` stores it.
pub fn art_densities(
    job: &Job<'_>,
    db: &Database,
    shot: Shot,
) -> Result<Vec<ArtDensity>, Diagnostic> {
    job.with_side(db, shot, |side, options| {
        let list = side.layout_with(options)?;
        let scene: &Scene = list.as_ref();
        let blob: &Blob = db.as_ref();
        let mut densities = Vec::new();
        for (group, element) in scene.groups.iter().zip(list.elements()) {
            for leaf in scene.leaves(group) {
                let Leaf::Artwork(Artwork { bounds, source: ArtSource::Chunk { id, fit, crop } }) =
                    leaf
                else {
                    continue;
                };
                let largest = levels(blob.art_levels(*id)?).next();
                let largest = largest.ok_or_else(|| error::damaged("an artwork"))?;
                let across = largest.width as f32 / bounds.width;
                let down = largest.height as f32 / bounds.height;
                let pixels_per_unit = match fit {
                    ArtFit::Cover => across.min(down) / crop.zoom,
                    ArtFit::Contain => across.max(down),
                };
                densities.push(ArtDensity { element: element.name().to_owned(), pixels_per_unit });
            }
        }
        Ok(densities)
    })
}

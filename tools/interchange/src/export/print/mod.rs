//! Pictures for a print shop.

mod preflight;

pub use preflight::SAFE_MM;

use super::{Frame, Job, Shot, View, bleed, file_stem, files, measure};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::CardSize;
use cardpress_source::diagnostic::DiagnosticExt;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The file that lists each front, its back and its quantity.
pub const LIST: &str = "print-list.csv";
const PRESET_DPI: u16 = 300;
/// Shapes that differ by less than this share are the same: 63 by 88 mm is poker size.
const SAME_SHAPE: f32 = 0.01;

/// A shop's template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// The Game Crafter's poker card, of 2.5 by 3.5 inches.
    GameCrafter,
    /// MakePlayingCards' poker card, of 2.5 by 3.5 inches.
    MakePlayingCards,
    /// MakePlayingCards' card of 63 by 88 mm.
    MakePlayingCards63,
}

/// How large each picture is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Size {
    /// A shop's exact pixels.
    Preset(Preset),
    /// The layout's printed size.
    Own {
        /// In millimetres, on each side.
        bleed: f32,
        /// Pixels to the inch.
        dpi: u16,
    },
}

/// Sizes in pixels, with the card upright.
struct Plate {
    /// The size of the card in its own units.
    units: CardSize,
    whole: [u32; 2],
    cut: [u32; 2],
    card: [u32; 2],
    dpi: u16,
    /// The card is wide and the shop's template is tall.
    turned: bool,
}

impl Plate {
    fn new(job: &Job<'_>, shot: Shot, size: Size) -> Result<Self, Diagnostic> {
        let units = job.size_of(shot)?;
        let (mut whole, mut cut) = match size {
            Size::Own { bleed, dpi } => {
                let (card, rim) = measure::in_pixels(measure::print_size(units)?, bleed, dpi)?;
                let whole = card.map(|side| side + 2 * rim);
                return Ok(Self { units, whole, cut: card, card, dpi, turned: false });
            }
            Size::Preset(Preset::GameCrafter) => ([825, 1125], [750, 1050]),
            Size::Preset(Preset::MakePlayingCards) => ([822, 1122], [750, 1050]),
            Size::Preset(Preset::MakePlayingCards63) => ([816, 1110], [744, 1038]),
        };
        let shape = units.print.unwrap_or([units.width, units.height]);
        let turned = shape[0] > shape[1];
        if turned {
            whole.reverse();
            cut.reverse();
        }
        let [across, down] = [0, 1].map(|axis| cut[axis] as f32 / shape[axis]);
        let (scale, mut card) = (across.min(down), cut);
        if across.max(down) / scale > 1.0 + SAME_SHAPE {
            card = [0, 1].map(|axis| ((shape[axis] * scale).round() as u32).clamp(1, cut[axis]));
            let spare = (cut[0] - card[0]).max(cut[1] - card[1]) as f32 / 2.0;
            let spare = spare / f32::from(PRESET_DPI) * measure::MM_PER_INCH;
            let warning = Diagnostic::warning(format!(
                "the preset has another shape than the cards, so two edges are {spare:.1} mm wider"
            ));
            job.warn(warning.with_hint("leave out `--preset` for the layout's own size"));
        }
        Ok(Self { units, whole, cut, card, dpi: PRESET_DPI, turned })
    }

    fn frame(&self) -> Frame {
        let rim = (self.whole[0] - self.card[0]).min(self.whole[1] - self.card[1]) / 2;
        Frame::for_paper(self.units, self.card, rim)
    }
}

/// Writes a PNG for each side and each different back, and [`LIST`]. Gives how many pictures.
pub fn write(job: &Job<'_>, size: Size, folder: &Path) -> Result<usize, Diagnostic> {
    let (sides, reverses) = (job.sides(), job.reverses()?);
    let shots = Vec::from_iter(BTreeSet::from_iter(sides.iter().chain(&reverses).copied()));
    let plates = shots.iter().map(|&shot| Ok((shot, Plate::new(job, shot, size)?)));
    let plates: BTreeMap<_, _> = plates.collect::<Result<_, Diagnostic>>()?;
    let names = names(job, &shots);
    let save = |name: &str, bytes: &[u8]| files::save(&folder.join(name), bytes);
    let make = |shot: Shot, picture| {
        let plate = &plates[&shot];
        let mut picture = bleed::extended(&bleed::for_paper(picture), plate.whole);
        if plate.turned {
            // A front and its back turn opposite ways, so that their tops meet.
            picture = picture.turned(!matches!(shot.view, View::Back | View::Side(1)));
        }
        save(&names[&shot], &picture.png(Some(plate.dpi))?)
    };
    job.pictures(&shots, |shot| Ok(plates[&shot].frame()), make, |_, ()| Ok(()))?;
    preflight::check_windows(job, &shots)?;
    preflight::check_art(job, &plates)?;
    preflight::check_text(job, &plates)?;

    // A file's name has no comma or quote, and never starts as a formula does.
    let mut list = String::from("front,back,quantity\n");
    for side in sides.iter().filter(|side| **side != reverses[side.card]) {
        let back = if side.view == View::Side(0) { &*names[&reverses[side.card]] } else { "" };
        list += &format!("{},{back},{}\n", names[side], job.cards[side.card].count);
    }
    save(LIST, list.as_bytes()).map(|()| shots.len())
}

fn names(job: &Job<'_>, shots: &[Shot]) -> BTreeMap<Shot, String> {
    let mut backs = 0;
    let name = |&shot: &Shot| {
        let own = job.cards[shot.card];
        backs += usize::from(shot.view == View::Back);
        let stem = match (shot.view, own.art) {
            (View::Back, _) if backs == 1 => "back".into(),
            (View::Back, _) => format!("back-{backs}"),
            (view, 0) => file_stem(&own.card, view),
            (view, art) => format!("{}-art-{art}", file_stem(&own.card, view)),
        };
        (shot, format!("{stem}.png"))
    };
    shots.iter().map(name).collect()
}

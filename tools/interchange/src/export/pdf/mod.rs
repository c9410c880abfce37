//! Sheets to print at home.

mod file;
mod grid;
mod low_ink;

use super::{Job, Picture, Shot, View, bleed, measure};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use file::File;
use grid::Grid;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

/// In millimetres. More would push the backs off the paper.
const MAX_OFFSET: f32 = grid::MARGIN;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// How the sheets are laid out. Lengths are in millimetres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of each page.
    pub paper: Paper,
    /// How far each card's edge is extended past the cut.
    pub bleed: f32,
    /// Follows each page with its backs, for a printer that flips on the long edge.
    pub duplex: bool,
    /// Moves the backs right and down.
    pub offset: [f32; 2],
    /// Prints black text on a pale sketch of the card.
    pub low_ink: bool,
    /// Pixels to the inch.
    pub dpi: u16,
}

impl Default for Options {
    fn default() -> Self {
        let paper = Paper::default();
        Self { paper, bleed: 0.0, duplex: false, offset: [0.0; 2], low_ink: false, dpi: 600 }
    }
}

/// One piece of paper to cut out.
#[derive(Clone, Copy)]
struct Piece {
    front: Shot,
    back: Option<Shot>,
}

/// Writes the job's cards at true size, and gives the number of pages.
pub fn write(job: &Job<'_>, options: &Options, out: &mut dyn Write) -> Result<usize, Diagnostic> {
    if !options.offset.iter().all(|length| length.abs() <= MAX_OFFSET) {
        let error = Diagnostic::error(format!("an offset is at most {MAX_OFFSET} mm each way"));
        return Err(error.with_hint("give it in millimetres, as in `--offset 0.5,-1`"));
    }
    let card = measure::print_size(job)?;
    let (size, rim) = measure::in_pixels(card, options.bleed, options.dpi)?;
    // The bleed is whole pixels, and the card inside it is exact.
    let bleed = [0, 1].map(|axis| card[axis] * rim as f32 / size[axis] as f32);
    let grid = Grid::new(options.paper, card, bleed)?;
    let pieces = pieces(job, options.duplex)?;
    if pieces.is_empty() {
        return Err(Diagnostic::error("there is no card to print").with_hint("add a card"));
    }

    let shots = pieces.iter().flat_map(|piece| [Some(piece.front), piece.back]).flatten();
    let shots = Vec::from_iter(BTreeSet::from_iter(shots));
    let (mut file, mut images) = (File::begin(out, grid.page)?, BTreeMap::new());
    let whole = size.map(|side| side + 2 * rim);
    let encode = |shot, picture: Picture| {
        let mut picture = bleed::for_paper(picture);
        if options.low_ink {
            picture = low_ink::sketch(&picture, &measure::lines(job, shot)?, measure::units(job)?);
        }
        bleed::extended(&picture, whole).jpeg(None)
    };
    job.pictures(&shots, size, encode, |shot, jpeg| {
        images.insert(shot, file.image(&jpeg, whole)?);
        Ok(())
    })?;

    let copies = |piece: &Piece| job.cards[piece.front.card].count as usize;
    let mut rest = pieces.iter().flat_map(|piece| std::iter::repeat_n(piece, copies(piece)));
    loop {
        let sheet = Vec::from_iter(rest.by_ref().take(grid.capacity()));
        if sheet.is_empty() {
            return file.finish(&job.name, options.duplex);
        }
        let fronts = sheet.iter().enumerate();
        let fronts = fronts.map(|(at, piece)| (images[&piece.front], grid.front(at)));
        file.page(&Vec::from_iter(fronts), &grid.marks(), [0.0; 2])?;
        if options.duplex {
            let backs = sheet.iter().enumerate();
            let backs = backs.filter_map(|(at, piece)| Some((images[&piece.back?], grid.back(at))));
            file.page(&Vec::from_iter(backs), &grid.marks(), options.offset)?;
        }
    }
}

/// A side that is not behind another is a piece of its own.
fn pieces(job: &Job<'_>, duplex: bool) -> Result<Vec<Piece>, Diagnostic> {
    let reverses = if duplex { job.reverses()? } else { Vec::new() };
    let piece = |front: Shot| match (front.view, reverses.get(front.card)) {
        (View::Side(0), back) => Some(Piece { front, back: back.copied() }),
        (_, Some(&back)) if back == front => None,
        _ => Some(Piece { front, back: None }),
    };
    Ok(job.sides().into_iter().filter_map(piece).collect())
}

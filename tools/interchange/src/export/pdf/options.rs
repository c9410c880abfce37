//! The paper, and the other choices for a PDF.

use crate::export::measure;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// About what a home printer leaves blank, in millimetres. Nine poker cards fit on Letter inside it.
pub(super) const MARGIN: f32 = 6.0;
/// In millimetres. More would push the backs off the paper.
const MAX_OFFSET: f32 = MARGIN;
/// In millimetres. More than this is a slip of units.
const MAX_GAP: f32 = 50.0;
/// In millimetres. Less is a size in inches, and PDF's own limit is 5,080.
const PAPER_SIDES: RangeInclusive<f32> = 20.0..=5000.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Paper {
    #[default]
    A4,
    A3,
    Letter,
    Tabloid,
    /// Any size, in millimetres.
    Custom {
        width: f32,
        height: f32,
    },
}

impl Paper {
    const NAMED: [Self; 4] = [Self::A4, Self::A3, Self::Letter, Self::Tabloid];

    /// Its width and height in millimetres.
    pub(super) fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::A3 => [297.0, 420.0],
            Self::Letter => [215.9, 279.4],
            Self::Tabloid => [279.4, 431.8],
            Self::Custom { width, height } => [width, height],
        }
    }

    /// Whether its sides are its long edges. A sheet is always flipped from left to right.
    pub fn is_upright(self) -> bool {
        let [width, height] = self.size();
        width <= height
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom { width, height } => write!(f, "paper of {width} by {height} mm"),
            named => write!(f, "{named:?}"),
        }
    }
}

impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        let named =
            Self::NAMED.into_iter().find(|paper| paper.to_string().eq_ignore_ascii_case(&text));
        let custom = || {
            let side = |side: &str| side.trim().trim_end_matches("mm").trim().parse().ok();
            let (width, height) = text.split_once(['x', '×'])?;
            Some(Self::Custom { width: side(width)?, height: side(height)? })
        };
        named.or_else(custom).ok_or(
            "give a4, a3, letter, tabloid, or a width and a height in millimetres, as in 320x450",
        )
    }
}

/// How the sheets are laid out. Lengths are in millimetres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of each page.
    pub paper: Paper,
    /// How far each card runs past the cut.
    pub bleed: f32,
    /// The blank paper between one card's bleed and the next's.
    pub gap: f32,
    /// Follows each page with its backs.
    pub duplex: bool,
    /// Moves the backs right and down.
    pub offset: [f32; 2],
    /// Prints black text on a pale sketch of the card.
    pub low_ink: bool,
    /// The most pixels to the inch that a picture is kept at.
    pub dpi: u16,
    /// Makes each card one picture.
    pub raster: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            paper: Paper::default(),
            bleed: 0.0,
            gap: 0.0,
            duplex: false,
            offset: [0.0; 2],
            low_ink: false,
            dpi: 600,
            raster: false,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        if !self.offset.iter().all(|length| length.abs() <= MAX_OFFSET) {
            let error = Diagnostic::error(format!("an offset is at most {MAX_OFFSET} mm each way"));
            return Err(error.with_hint("give it in millimetres, as in `--offset 0.5,-1`"));
        }
        if !(0.0..=MAX_GAP).contains(&self.gap) {
            let message = format!("a gap is from 0 to {MAX_GAP} mm, not {}", self.gap);
            return Err(Diagnostic::error(message).with_hint("give it as in `--gap 2`"));
        }
        if let Some(side) =
            self.paper.size().into_iter().find(|length| !PAPER_SIDES.contains(length))
        {
            let (least, most) = PAPER_SIDES.into_inner();
            let message = format!("a side of the paper is from {least} to {most} mm, not {side}");
            let hint = "give its size in millimetres, as in `--paper 320x450`";
            return Err(Diagnostic::error(message).with_hint(hint));
        }
        measure::check_print(self.bleed, self.dpi)
    }
}

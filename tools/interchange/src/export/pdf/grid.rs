//! Where cards and crop marks lie on a page, in millimetres from its bottom left corner.

use super::Paper;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;

/// About what a home printer leaves blank. Nine poker cards fit on Letter inside it.
pub(super) const MARGIN: f32 = 6.0;
/// How far from the cards a crop mark starts and ends.
const MARK: [f32; 2] = [0.75, 5.0];

/// Maps the unit square onto a page, as in PDF.
pub(super) type Matrix = [f32; 6];

/// A centred block of cards. The page is always upright and the cards turn, so that a printer
/// always flips on the long edge.
pub(super) struct Grid {
    pub page: [f32; 2],
    /// A card with its bleed. This and the next two are across and up the page.
    cell: [f32; 2],
    bleed: [f32; 2],
    counts: [usize; 2],
    turned: bool,
}

impl Grid {
    /// Turns the cards if the page then holds more.
    pub fn new(paper: Paper, card: [f32; 2], bleed: [f32; 2]) -> Result<Self, Diagnostic> {
        let page = match paper {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [215.9, 279.4],
        };
        let room = page.map(|side: f32| side - 2.0 * MARGIN);
        let [upright, turned] = [[0, 1], [1, 0]].map(|axes: [usize; 2]| {
            let cell = axes.map(|axis| card[axis] + 2.0 * bleed[axis]);
            let counts = [0, 1].map(|axis| (room[axis] / cell[axis] + 1e-4) as usize);
            Self { page, cell, bleed: axes.map(|axis| bleed[axis]), counts, turned: axes[0] == 1 }
        });
        if upright.capacity().max(turned.capacity()) == 0 {
            let ([width, height], [across, down]) = (upright.cell, room);
            let error = Diagnostic::error(format!(
                "a card of {width:.1} by {height:.1} mm does not fit on {paper:?}, \
                 which has room for {across:.1} by {down:.1}"
            ));
            return Err(error.with_hint("use less bleed, or `export print` for a picture a card"));
        }
        Ok(if turned.capacity() > upright.capacity() { turned } else { upright })
    }

    pub fn capacity(&self) -> usize {
        self.counts[0].saturating_mul(self.counts[1])
    }

    /// Where a column or a row starts.
    fn edge(&self, axis: usize, index: usize) -> f32 {
        self.page[axis] / 2.0 + (index as f32 - self.counts[axis] as f32 / 2.0) * self.cell[axis]
    }

    /// The bottom left corner of a cell. They count in rows from the top left.
    fn corner(&self, index: usize) -> [f32; 2] {
        let [columns, rows] = self.counts;
        [self.edge(0, index % columns), self.edge(1, rows - 1 - index / columns)]
    }

    /// A turned front has its top to the right.
    pub fn front(&self, index: usize) -> Matrix {
        let ([x, y], [width, height]) = (self.corner(index), self.cell);
        if self.turned {
            [0.0, -height, width, 0.0, x, y + height]
        } else {
            [width, 0.0, 0.0, height, x, y]
        }
    }

    /// The place behind [`Self::front`], with its top at the same edge of the paper.
    pub fn back(&self, index: usize) -> Matrix {
        let ([x, y], [width, height]) = (self.corner(index), self.cell);
        let right = self.page[0] - x;
        if self.turned {
            [0.0, height, -width, 0.0, right, y]
        } else {
            [width, 0.0, 0.0, height, right - width, y]
        }
    }

    /// The ends of each crop mark. They lie in the margins, in line with each cut.
    pub fn marks(&self) -> Vec<[[f32; 2]; 2]> {
        let mut marks = Vec::new();
        for (axis, other) in [(0, 1), (1, 0)] {
            let bleed = self.bleed[axis];
            let sides =
                |index| [self.edge(axis, index) + bleed, self.edge(axis, index + 1) - bleed];
            let mut cuts = Vec::from_iter((0..self.counts[axis]).flat_map(sides));
            cuts.dedup();
            let (low, high) = (self.edge(other, 0), self.edge(other, self.counts[other]));
            for cut in cuts {
                for ends in [MARK.map(|by| low - by), MARK.map(|by| high + by)] {
                    marks.push(ends.map(|end| if axis == 0 { [cut, end] } else { [end, cut] }));
                }
            }
        }
        marks
    }
}

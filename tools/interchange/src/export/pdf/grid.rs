//! A block of cards of one size, and its crop marks. Lengths are in millimetres, and places are
//! measured from the page's top left corner.

use super::options::{MARGIN, Options, Paper};
use cardpress_compiler::Diagnostic;
use cardpress_core::model::geometry::{Point, Rect};
use cardpress_source::diagnostic::DiagnosticExt;

/// How far from the cards a crop mark starts, and how far it ends where there is room.
const MARK_START: f32 = 0.75;
pub(super) const MARK_END: f32 = 5.0;
/// Forgives the last bits of a float, where cards fill their room exactly.
const SLACK: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// A card's width and height as it lies on the page.
    card: [f32; 2],
    bleed: f32,
    gap: f32,
    pub columns: usize,
    pub rows: usize,
    /// The cards lie on their sides.
    pub is_turned: bool,
}

impl Grid {
    /// The two grids that fit some room: with the cards upright, and with them on their sides.
    pub fn both_ways(card: [f32; 2], room: [f32; 2], options: &Options) -> [Self; 2] {
        let Options { bleed, gap, .. } = *options;
        [false, true].map(|is_turned| {
            let card = if is_turned { [card[1], card[0]] } else { card };
            let fitting = |axis: usize| {
                ((room[axis] + gap) / (card[axis] + 2.0 * bleed + gap) + SLACK) as usize
            };
            Self { card, bleed, gap, columns: fitting(0), rows: fitting(1), is_turned }
        })
    }

    /// The grid that fills a page. Its cards are turned if it then holds more.
    pub fn of_page(card: [f32; 2], options: &Options) -> Result<Self, Diagnostic> {
        let fullest = |room| {
            let [upright, turned] = Self::both_ways(card, room, options);
            let grid = if turned.capacity() > upright.capacity() { turned } else { upright };
            Some(grid).filter(|grid| grid.capacity() > 0)
        };
        // A size that was typed may be a card's own, for a shop that wants one card on each page.
        let (paper, inside) = (options.paper, Self::room(options));
        let most = if matches!(paper, Paper::Custom { .. }) { paper.size() } else { inside };
        fullest(inside).or_else(|| fullest(most)).ok_or_else(|| {
            let ([width, height], [across, down]) =
                (card.map(|side| side + 2.0 * options.bleed), most);
            Diagnostic::error(format!(
                "a card of {width:.1} by {height:.1} mm does not fit on {paper}, \
                 which has room for {across:.1} by {down:.1}"
            ))
            .with_hint(
                "use a larger `--paper` or less bleed, or `export print` for a picture a card",
            )
        })
    }

    /// The width and height of a page inside its margins.
    pub fn room(options: &Options) -> [f32; 2] {
        options.paper.size().map(|side| side - 2.0 * MARGIN)
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// The same, with no more rows than so many cards need.
    pub fn for_count(self, count: usize) -> Self {
        Self { rows: self.rows.min(count.div_ceil(self.columns.max(1))), ..self }
    }

    /// From one card to the next, across or down.
    fn pitch(&self, axis: usize) -> f32 {
        self.card[axis] + 2.0 * self.bleed + self.gap
    }

    pub fn width(&self) -> f32 {
        self.columns as f32 * self.pitch(0) - self.gap
    }

    pub fn height(&self) -> f32 {
        self.rows as f32 * self.pitch(1) - self.gap
    }

    /// Where a card is cut, if the grid starts at `corner`. They count in rows from the top left.
    pub fn cut(&self, corner: Point, index: usize) -> Rect {
        let (column, row) = (index % self.columns, index / self.columns);
        Rect {
            x: corner.x + self.bleed + column as f32 * self.pitch(0),
            y: corner.y + self.bleed + row as f32 * self.pitch(1),
            width: self.card[0],
            height: self.card[1],
        }
    }

    /// The ends of each crop mark. They lie round the grid, in line with each cut, and reach so far
    /// `above` and `below` it.
    pub fn marks(&self, corner: Point, above: f32, below: f32) -> Vec<[Point; 2]> {
        let cuts = |axis: usize, start: f32, count: usize| {
            let starts =
                (0..count).map(|index| start + self.bleed + index as f32 * self.pitch(axis));
            let mut cuts =
                Vec::from_iter(starts.flat_map(|start| [start, start + self.card[axis]]));
            // Cards that touch share a cut.
            cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            cuts
        };
        let (right, bottom) = (corner.x + self.width(), corner.y + self.height());
        let mut marks = Vec::new();
        for x in cuts(0, corner.x, self.columns) {
            marks.push([MARK_START, above].map(|by| Point { x, y: corner.y - by }));
            marks.push([MARK_START, below].map(|by| Point { x, y: bottom + by }));
        }
        for y in cuts(1, corner.y, self.rows) {
            marks.push([MARK_START, MARK_END].map(|by| Point { x: corner.x - by, y }));
            marks.push([MARK_START, MARK_END].map(|by| Point { x: right + by, y }));
        }
        marks
    }
}

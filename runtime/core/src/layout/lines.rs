//! Fitting shaped words into a box, and putting each line in its place.

use super::align::Aligner;
use super::ruler::Ruler;
use super::spans::PlacedLine;
use crate::model::color::Color;
use crate::model::geometry::{Rect, RectExt};
use crate::model::layout::{Anchor, ColorRef, LineBreaks, TextStyle, VerticalAlign};
use crate::scene::{
    Colors, InlinePicture, InlineSource, Scene, TextBlock, TextLine, TextOutline, TextRule,
};
use crate::text::even::{EvenBreaker, Goal};
use crate::text::fit::{Block, Fit, Fitter, Line, break_lines};
use crate::text::setting::Setting;
use crate::text::shaped::{Piece, PieceKind};
use std::ops::Range;

/// How many ems the lines of shrunken text may open up by, to reach the bottom of the box.
const MAX_EXTRA_LEADING: f32 = 0.2;
/// How many ems above the baseline the top of a line through a word lies.
const STRIKE_RISE: f32 = 0.3;
/// How many ems thick a divider is.
const DIVIDER_WEIGHT: f32 = 0.04;

/// A text whose words are shaped, and have no place yet.
#[derive(Clone, Debug)]
pub(super) struct UnsetText {
    /// Its index among the scene's texts.
    pub content: usize,
    /// The colour of each of its looks.
    colors: Colors,
    outline: Option<TextOutline>,
    /// The colour of the line under all of it, if it has one.
    underline: Option<Color>,
    divider: Option<Color>,
}

impl UnsetText {
    /// `colors` lie among the scene's, and `color_of` gives any other as this card has it.
    pub fn new(
        content: usize,
        colors: Range<usize>,
        style: &TextStyle,
        mut color_of: impl FnMut(ColorRef) -> Color,
    ) -> Self {
        let outline = style
            .outline
            .map(|outline| TextOutline { color: color_of(outline.color), width: outline.width });
        let underline = style.underline.then(|| color_of(style.color));
        let divider = style.divider.map(color_of);
        Self { content, colors: Colors(colors), outline, underline, divider }
    }
}

/// Memory that setting one text leaves for the next.
#[derive(Clone, Debug, Default)]
pub(super) struct LineMemory {
    lines: Vec<Line>,
    even: EvenBreaker,
}

/// Sets a text into a box, and adds its lines to the scene. It has `flow_size` if a row or a column
/// has chosen its size, and otherwise finds the largest that fits.
pub(super) fn set(
    setting: Setting<'_>,
    text: &UnsetText,
    bounds: Rect,
    flow_size: Option<f32>,
    memory: &mut LineMemory,
    scene: &mut Scene,
) -> Option<TextBlock> {
    let (style, content) = (setting.style, &mut scene.texts[text.content]);
    let (Rect { width, height, .. }, cap_height) = (bounds, setting.cap_height());
    let empty_box = Fitter { words: &[], style, cap_height, width, height };
    let measured =
        flow_size.map(|size| Ruler::new(setting, &content.shaped.words).measure(size, width));
    let fit = measured.map(|block| block.fit).unwrap_or_else(|| {
        let fit = Fitter { words: &content.shaped.words, ..empty_box }.search();
        if !style.wrap || fit.size >= style.min_size {
            return fit;
        }
        // It is better to break a word than to shrink all the text for it.
        let least = Fit { size: style.min_size, squeeze: style.min_squeeze };
        setting.split_wide_words(&content.styled, &mut content.shaped, empty_box.line_width(least));
        Fitter { words: &content.shaped.words, ..empty_box }.search()
    });
    let fitter = Fitter { words: &content.shaped.words, ..empty_box };
    let block = memory.choose_lines(&fitter, fit, measured.is_some());
    let Spacing { mut baseline, extra_leading } = match measured {
        Some(own) => {
            let spare = (height - own.size.height).max(0.0);
            let baseline = bounds.y + spare * share_above(style.valign) + own.baseline;
            Spacing { baseline, extra_leading: 0.0 }
        }
        None => spacing(&fitter, block, fit, bounds),
    };

    let (first_line, first_rule) = (scene.lines.len(), scene.rules.len());
    let aligner = Aligner { setting, bounds, em: fit.size * fit.squeeze };
    for line in &memory.lines {
        baseline += if line.words.start > 0 { line.clearance() * fit.size } else { 0.0 };
        let (y, height) = (baseline - line.above * fit.size, (line.above + line.below) * fit.size);
        let mut placed =
            TextLine { words: line.words.clone(), baseline, ink: Rect { y, height, ..bounds } };
        aligner.align(&mut placed, line.width, content);
        scene.lines.push(placed);
        let fitter = Fitter { words: &content.shaped.words, ..empty_box };
        let is_last = line.words.end == fitter.words.len();
        if let Some(color) = text.divider.filter(|_| fitter.is_divider(line) && !is_last) {
            // It lies midway between the baseline above and the small letters below.
            let y = -(style.leading + cap_height * 0.75) / 2.0 * fit.size;
            let bounds = Rect { y, height: DIVIDER_WEIGHT * fit.size, ..bounds };
            scene.rules.push(TextRule { baseline, bounds, color });
        }
        baseline += fitter.pitch(line) * fit.size + extra_leading;
    }

    let has_divider = scene.rules.len() > first_rule;
    let first_picture = scene.inline_pictures.len();
    for line in &scene.lines[first_line..] {
        let placed = PlacedLine { setting, content, line, fit };
        add_pictures(&placed, &mut scene.inline_pictures);
        add_rules(&placed, text.underline, &scene.colors[text.colors.0.clone()], &mut scene.rules);
    }
    let mut ink = scene.lines[first_line..].iter().map(|line| line.ink).reduce(Rect::union)?;
    if has_divider {
        (ink.x, ink.width) = (bounds.x, bounds.width);
    }
    Some(TextBlock {
        bounds,
        ink,
        fit,
        outline: text.outline,
        keeps_ink_inside: style.anchor == Anchor::Ink,
        content: text.content,
        colors: text.colors.clone(),
        lines: first_line..scene.lines.len(),
        pictures: first_picture..scene.inline_pictures.len(),
        rules: first_rule..scene.rules.len(),
    })
}

impl LineMemory {
    /// Breaks a text into `self.lines`. Its size was found by filling each line in turn, so other
    /// breaks are taken only if they need no more room. In a row or a column, where its neighbours
    /// have made way for it already, they must also give as many lines.
    fn choose_lines(&mut self, fitter: &Fitter<'_>, fit: Fit, is_in_flow: bool) -> Block {
        /// The first lets the breaks be as even as they can, and the second saves every line it can.
        const LINE_COSTS: [f32; 2] = [0.0, 1e4];
        let (style, width) = (fitter.style, fitter.break_width(fit));
        let fill = |lines: &mut Vec<Line>| {
            lines.clear();
            lines.extend(break_lines(fitter.words, width));
            fitter.block_of(lines.iter().cloned())
        };
        let filled = fill(&mut self.lines);
        if style.breaks == LineBreaks::Greedy || self.lines.iter().all(|line| line.ends_paragraph) {
            return filled;
        }
        for line_cost in LINE_COSTS {
            let goal = Goal { width, align: style.align, line_cost };
            self.even.break_lines(fitter.words, goal, &mut self.lines);
            let block = fitter.block_of(self.lines.iter().cloned());
            let [own, room] = [block, filled].map(|block| fitter.block_in_flow(block));
            let fits = match is_in_flow {
                true => {
                    own.lines == room.lines && own.above <= room.above && own.below <= room.below
                }
                false => fitter.is_low_enough(block, fit),
            };
            if fits {
                return block;
            }
        }
        fill(&mut self.lines)
    }
}

/// Where a text's lines lie down its box.
struct Spacing {
    /// The baseline of the first line.
    baseline: f32,
    /// What is added between each two lines, in card units.
    extra_leading: f32,
}

/// How much of a box's spare height goes above its text.
fn share_above(valign: VerticalAlign) -> f32 {
    match valign {
        VerticalAlign::Top => 0.0,
        VerticalAlign::Middle => 0.5,
        VerticalAlign::Bottom => 1.0,
    }
}

fn spacing(fitter: &Fitter<'_>, block: Block, fit: Fit, bounds: Rect) -> Spacing {
    let style = fitter.style;
    let highest = bounds.y + block.above * fit.size;
    let lowest = bounds.bottom() - block.below * fit.size;
    if fit.size < style.size && block.lines > 1 {
        let gaps = (block.lines - 1) as f32;
        let extra_leading = ((lowest - highest) / gaps).min(MAX_EXTRA_LEADING * fit.size).max(0.0);
        let spare = lowest - highest - extra_leading * gaps;
        return Spacing { baseline: highest + spare * share_above(style.valign), extra_leading };
    }
    let baseline = match style.valign {
        VerticalAlign::Top => highest,
        // Centring the capitals keeps the baseline still, whatever the letters.
        VerticalAlign::Middle => {
            let capitals = fitter.cap_height - block.last_baseline;
            (bounds.y + (bounds.height + capitals * fit.size) / 2.0).min(lowest).max(highest)
        }
        VerticalAlign::Bottom => lowest,
    };
    Spacing { baseline, extra_leading: 0.0 }
}

/// Adds a line's symbols, and those of its glyphs that are pictures.
fn add_pictures(placed: &PlacedLine<'_>, out: &mut Vec<InlinePicture>) {
    let &PlacedLine { setting, content, line, fit } = placed;
    let (em_across, em_down) = (fit.size * fit.squeeze, fit.size);
    for word in content.words(line).iter().filter(|_| content.shaped.has_pictures) {
        for piece in content.pieces(word) {
            let look = &content.styled.looks[usize::from(piece.look)];
            let (source, own) = match piece.kind {
                PieceKind::Symbol => {
                    let symbol = &setting.layout.symbols[usize::from(piece.index)];
                    let (width, height) = (symbol.width, symbol.height);
                    let own = Rect { x: 0.0, y: symbol.drop - height, width, height };
                    (InlineSource::Symbol(symbol.region), own)
                }
                PieceKind::ColorGlyph => {
                    let ink = setting.font(look.font).metrics(piece.index).ink;
                    if ink.is_none() {
                        continue;
                    }
                    let (width, height) = (ink.right() - ink.left(), ink.above() + ink.below());
                    let own = Rect { x: ink.left(), y: -ink.above(), width, height };
                    (InlineSource::Glyph { font: look.font, index: piece.index }, own)
                }
                _ => continue,
            };
            let bounds = Rect {
                x: word.origin + (piece.x + own.x * look.size) * em_across,
                y: (own.y * look.size - look.rise - piece.y) * em_down,
                width: own.width * look.size * em_across,
                height: own.height * look.size * em_down,
            };
            out.push(InlinePicture { source, baseline: line.baseline, bounds });
        }
    }
}

/// Adds the lines under and through a line's words. `colors` are those of its looks.
fn add_rules(
    placed: &PlacedLine<'_>,
    underline: Option<Color>,
    colors: &[Color],
    out: &mut Vec<TextRule>,
) {
    let &PlacedLine { setting, content, line, fit } = placed;
    let mut add = |across: Rect, ems_down: f32, color| {
        let (y, height) = (ems_down * fit.size, TextStyle::UNDERLINE_WEIGHT * fit.size);
        out.push(TextRule { baseline: line.baseline, bounds: Rect { y, height, ..across }, color });
    };
    if let Some(color) = underline.filter(|_| line.ink.width > 0.0) {
        let margin = setting.style.outline_margin() * fit.size * fit.squeeze;
        let across =
            Rect { x: line.ink.x + margin, width: line.ink.width - 2.0 * margin, ..line.ink };
        add(across, TextStyle::UNDERLINE_DROP, color);
    }
    let looks = &content.styled.looks;
    let look_of = |piece: &Piece| &looks[usize::from(piece.look)];
    let color_of = |piece: &Piece| colors[usize::from(piece.look)];
    if underline.is_none() && looks.iter().any(|look| look.is_underlined) {
        placed.stretches(
            |piece| look_of(piece).is_underlined.then(|| color_of(piece)),
            |stretch| add(stretch.bounds, TextStyle::UNDERLINE_DROP, color_of(stretch.piece)),
        );
    }
    if looks.iter().any(|look| look.is_struck) {
        let rise_of = |piece: &Piece| look_of(piece).rise + STRIKE_RISE * look_of(piece).size;
        placed.stretches(
            |piece| look_of(piece).is_struck.then(|| (color_of(piece), rise_of(piece))),
            |stretch| add(stretch.bounds, -rise_of(stretch.piece), color_of(stretch.piece)),
        );
    }
}

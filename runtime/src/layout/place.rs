//! Choosing a card's elements and placing them.

use super::plan::Test;
use super::{Placed, PlacedLine, Placement, Plan, template};
use crate::Rect;
use crate::format::layout::{
    Align, Case, Content, Layout, MAX_REPEAT, Picture, Row, Text, VerticalAlign,
};
use crate::format::schema::Schema;
use crate::record::Record;
use crate::text::fit::{Fit, Fitter, lines};
use crate::text::gauge::{Gauge, Tape};
use crate::text::shape::{Gap, Shaper};

/// How much the lines of shrunken text may open up to reach the bottom of the box.
const MAX_EXTRA_LEADING: f32 = 0.2;

impl Plan {
    /// `face` gives the face with an element's number: for 0, that of the side being drawn.
    pub(crate) fn place<R: Record>(
        &self,
        schema: &Schema,
        elements: &[u32],
        face: impl Fn(u8) -> Option<R>,
        out: &mut Placement,
    ) {
        self.place_unproven(schema, elements, face, &[], out);
    }

    /// Leaves out each text that its gauge, by element and case, proves to have no problem.
    pub(super) fn place_unproven<R: Record>(
        &self,
        schema: &Schema,
        elements: &[u32],
        face: impl Fn(u8) -> Option<R>,
        gauges: &[Vec<Option<Gauge>>],
        out: &mut Placement,
    ) {
        out.elements.clear();
        out.lines.clear();
        out.shaped.pieces.clear();
        out.shaped.words.clear();
        out.unknown_symbols.clear();
        let mut answers = std::mem::take(&mut out.answers);
        answers.clear();
        answers.resize(self.conditions.len(), None);
        for element in elements.iter().map(|&element| element as usize) {
            let (number, tests) = (self.layout.elements[element].face, &self.tests[element]);
            let Some(card) = &face(number) else { continue };
            let mut passes = |test: Test| {
                test.is_none_or(|at| {
                    let holds = || self.conditions[at].holds(schema, card);
                    if number == 0 { *answers[at].get_or_insert_with(holds) } else { holds() }
                })
            };
            if !passes(tests.when) {
                continue;
            }
            let Some(case) = tests.cases.iter().position(|case| passes(case.when)) else {
                continue;
            };
            let blank = Placed { element, case, count: 1, ..Placed::default() };
            let source = blank.case(self);
            let bounds = bounds(&self.layout, source, &out.elements);
            let blank = Placed { ink: bounds, bounds, ..blank };
            let placed = match &source.content {
                Content::Fill(_) | Content::Art(_) => Some(blank),
                Content::Image(image) => {
                    choose(image, card).map(|choice| Placed { choice, ..blank })
                }
                Content::Row(row) => place_row(row, card, blank),
                Content::Text(text) => {
                    let (setting, parts) =
                        (self.setting(text), text.parts.iter().zip(&tests.cases[case].parts));
                    let gauge = gauges.get(element).and_then(|cases| cases[case].as_ref());
                    let write = |tape: &mut Tape<'_>| {
                        for (part, _) in parts.clone().filter(|(_, test)| passes(**test)) {
                            template::write(part, schema, card, tape, &mut out.scratch);
                        }
                    };
                    if gauge.is_some_and(|gauge| gauge.proves(setting, bounds, write)) {
                        continue;
                    }
                    let first_word = out.shaped.words.len();
                    let mut shaper = Shaper::new(setting, &mut out.shaped);
                    for (part, _) in parts.filter(|(_, test)| passes(**test)) {
                        template::write(part, schema, card, &mut shaper, &mut out.scratch);
                    }
                    out.unknown_symbols.extend(shaper.finish().map(|name| (element, name)));
                    self.place_text(text, first_word, blank, out)
                }
            };
            out.elements.extend(placed);
        }
        out.answers = answers;
    }

    /// Fits the words from `first` on into the box that `blank.ink` holds.
    fn place_text(
        &self,
        style: &Text,
        first: usize,
        blank: Placed,
        out: &mut Placement,
    ) -> Option<Placed> {
        let bounds = blank.ink;
        let unset = Fitter { words: &[], style, width: bounds.width, height: bounds.height };
        let words = out.shaped.words.get(first..).filter(|words| !words.is_empty())?;
        let mut fit = Fitter { words, ..unset }.search();
        if style.wrap && fit.size < style.min_size {
            // Better to break a word than to shrink all the text for it.
            let (widest, _) =
                unset.measure(Fit { size: style.min_size, squeeze: style.min_squeeze });
            self.setting(style).split_wide_words(&mut out.shaped, first, widest);
            fit = Fitter { words: &out.shaped.words[first..], ..unset }.search();
        }
        let fitter = Fitter { words: &out.shaped.words[first..], ..unset };
        let (mut baseline, extra_leading) = self.first_baseline(&fitter, fit, bounds);
        let first_line = out.lines.len();
        let em = fit.size * fit.squeeze;
        for line in lines(fitter.words, fitter.measure(fit).1) {
            baseline += if line.words.start > 0 { line.clearance() * fit.size } else { 0.0 };
            let width = (line.width * em).min(bounds.width);
            let height = (line.above + line.below) * fit.size;
            let ink = Rect { x: bounds.x, y: baseline - line.above * fit.size, width, height };
            let words = first + line.words.start..first + line.words.end;
            out.lines.push(PlacedLine { words, baseline, ink });
            baseline += fitter.pitch(&line) * fit.size + extra_leading;
        }
        for line in &mut out.lines[first_line..] {
            align(line, &mut out.shaped.words[line.words.clone()], style.align, bounds, em);
        }
        let ink = out.lines[first_line..].iter().map(|line| line.ink).reduce(Rect::union)?;
        Some(Placed { ink, fit, lines: first_line..out.lines.len(), ..blank })
    }

    /// The first baseline, and what to add between lines.
    fn first_baseline(&self, fitter: &Fitter<'_>, fit: Fit, bounds: Rect) -> (f32, f32) {
        let (block, style) = (fitter.block(fit), fitter.style);
        let highest = bounds.y + block.above * fit.size;
        let lowest = bounds.bottom() - block.below * fit.size;
        if fit.size < style.size && block.lines > 1 {
            let gaps = (block.lines - 1) as f32;
            let extra = ((lowest - highest) / gaps).min(MAX_EXTRA_LEADING * fit.size).max(0.0);
            let spare = lowest - highest - extra * gaps;
            let share = match style.valign {
                VerticalAlign::Top => 0.0,
                VerticalAlign::Middle => 0.5,
                VerticalAlign::Bottom => 1.0,
            };
            return (highest + spare * share, extra);
        }
        let baseline = match style.valign {
            VerticalAlign::Top => highest,
            // Centring the capitals keeps the baseline still, whatever the letters.
            VerticalAlign::Middle => {
                let capitals = self.setting(style).font(0).face.cap_height - block.last_baseline;
                (bounds.y + (bounds.height + capitals * fit.size) / 2.0).min(lowest).max(highest)
            }
            VerticalAlign::Bottom => lowest,
        };
        (baseline, 0.0)
    }
}

/// A case's box, cut short if it is a text that makes way for an earlier element.
fn bounds(layout: &Layout, case: &Case, earlier: &[Placed]) -> Rect {
    /// In ems.
    const GAP: f32 = 0.3;
    let bounds = Rect::from(case.bounds);
    let Content::Text(text) = &case.content else { return bounds };
    // By name, as a style may have put another element in that one's place.
    let name = |index: usize| layout.elements.get(index).map(|element| &element.name);
    let other = (text.fill_to).and_then(|index| {
        earlier.iter().rfind(|other| name(other.element) == name(index as usize))
    });
    let room = other.map_or(bounds.width, |other| other.ink.x - GAP * text.size - bounds.x);
    Rect { width: room.min(bounds.width).max(bounds.width / 16.0), ..bounds }
}

/// Sets each word's origin, so that the line's ink is flush with the side or sides that it should be.
fn align(
    line: &mut PlacedLine,
    words: &mut [crate::text::shape::Word],
    align: Align,
    bounds: Rect,
    em: f32,
) {
    let Some((last, others)) = words.split_last() else { return };
    let spare = bounds.width - line.ink.width;
    let opens = |gap: Gap| matches!(gap, Gap::Space | Gap::Wide);
    let spaces = others.iter().filter(|word| opens(word.gap)).count();
    let mut stretch = 0.0;
    match align {
        Align::Justify if spaces > 0 && last.gap != Gap::Paragraph => {
            stretch = spare / spaces as f32;
            line.ink.width = bounds.width;
        }
        Align::Left | Align::Justify => {}
        Align::Center => line.ink.x += spare / 2.0,
        Align::Right => line.ink.x += spare,
    }
    let mut origin = line.ink.x - words[0].left * em;
    for word in words {
        word.origin = origin;
        origin += if opens(word.gap) { stretch } else { 0.0 };
    }
}

/// The index among a picture's images that a card's values give. `None` if it lacks one of them.
fn choose<R: Record + ?Sized>(picture: &Picture, card: &R) -> Option<usize> {
    picture.selectors.iter().try_fold(0_usize, |index, selector| {
        let digit = card.number(selector.field as usize)?.checked_sub(selector.first)?;
        let digit = u32::try_from(digit).ok().filter(|&digit| digit < selector.count)?;
        index.checked_mul(selector.count as usize)?.checked_add(digit as usize)
    })
}

fn place_row<R: Record + ?Sized>(row: &Row, card: &R, blank: Placed) -> Option<Placed> {
    let count = card.number(row.count as usize).filter(|&count| count > 0)?.min(MAX_REPEAT) as u32;
    let ink = blank.ink.union(row.nth(blank.ink, count - 1));
    Some(Placed { ink, count, choice: choose(&row.picture, card)?, ..blank })
}

impl Row {
    /// The box of the symbol with this index, given the first one's.
    pub(crate) fn nth(&self, first: Rect, index: u32) -> Rect {
        let [dx, dy] = self.step.map(|step| step * index as f32);
        Rect { x: first.x + dx, y: first.y + dy, ..first }
    }
}

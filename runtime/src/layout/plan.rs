//! A layout made ready to use: its numbers checked, its queries read, its fonts indexed.

use super::problems::Checklist;
use crate::Error;
use crate::format::fonts::Fonts;
use crate::format::layout::{Case, Coat, Content, Finish, Layout, Picture, Text};
use crate::format::schema::Schema;
use crate::query::Condition;
use crate::record::Record;
use crate::text::font::Font;
use crate::text::shape::Setting;
use std::sync::OnceLock;

/// All that laying out a card needs besides the card.
#[derive(Debug)]
pub struct Plan {
    pub(crate) layout: Layout,
    pub(crate) fonts: Vec<Font>,
    /// Each distinct query of the layout, so that a card answers it once.
    pub(super) conditions: Vec<Condition>,
    pub(super) tests: Vec<ElementTests>,
    /// Each finish that cards have of themselves, and which cards.
    own_finishes: Vec<(usize, Test)>,
    /// Only the compiler asks for it.
    pub(super) checklist: OnceLock<Checklist>,
}

/// An index into [`Plan::conditions`], or `None` for always.
pub(super) type Test = Option<usize>;

#[derive(Debug)]
pub(super) struct ElementTests {
    pub when: Test,
    pub cases: Vec<CaseTests>,
}

#[derive(Debug)]
pub(super) struct CaseTests {
    pub when: Test,
    pub parts: Vec<Test>,
}

impl Plan {
    /// Fails if the tables hold what the compiler never writes.
    pub fn new(schema: &Schema, layout: Layout, fonts: Fonts) -> Result<Self, Error> {
        let fonts: Option<Vec<_>> = fonts.faces.into_iter().map(Font::new).collect();
        let fonts = fonts.ok_or_else(|| Error::damaged("its fonts"))?;
        if !layout.is_sound(schema.fields.len(), fonts.len()) {
            return Err(Error::damaged("its layout"));
        }
        let mut sources = Vec::new();
        let mut test = |source: &str| {
            (!source.is_empty()).then(|| {
                sources.iter().position(|known| known == source).unwrap_or_else(|| {
                    sources.push(source.to_owned());
                    sources.len() - 1
                })
            })
        };
        let mut tests = Vec::new();
        for element in &layout.elements {
            let when = test(&element.when);
            let cases = element.cases.iter().map(|case| {
                let parts = match &case.content {
                    Content::Text(text) => text.parts.iter().map(|part| test(&part.when)).collect(),
                    _ => Vec::new(),
                };
                CaseTests { when: test(&case.when), parts }
            });
            tests.push(ElementTests { when, cases: cases.collect() });
        }
        let finishes = layout.finishes.iter().enumerate();
        let own_finishes =
            finishes.filter_map(|(at, own)| Some((at, test(own.when.as_ref()?)))).collect();
        let conditions: Result<_, _> =
            sources.iter().map(|s| Condition::parse(schema, s)).collect();
        let conditions = conditions.map_err(|_| Error::damaged("its layout"))?;
        Ok(Self { layout, fonts, conditions, tests, own_finishes, checklist: OnceLock::new() })
    }

    pub(crate) fn own_finish(&self, schema: &Schema, card: &impl Record) -> Option<&Finish> {
        let holds = |test: Test| test.is_none_or(|at| self.conditions[at].holds(schema, card));
        let (at, _) = self.own_finishes.iter().find(|(_, test)| holds(*test))?;
        Some(&self.layout.finishes[*at])
    }

    pub(crate) fn setting<'a>(&'a self, style: &'a Text) -> Setting<'a> {
        Setting { fonts: &self.fonts, symbols: &self.layout.symbols, style }
    }
}

impl Layout {
    /// The height in pixels that goes with a width.
    pub fn height_for(&self, width: u32) -> u32 {
        let height = f64::from(width) * f64::from(self.size[1]) / f64::from(self.size[0]);
        (height.round() as u32).max(1)
    }

    /// Whether a box has an area, and lies within one card's length of the card.
    pub fn holds_box(&self, [x, y, width, height]: [f32; 4]) -> bool {
        let within = |start: f32, length: f32, side: f32| {
            length >= side * 1e-4 && start >= -side && start + length <= 2.0 * side
        };
        within(x, width, self.size[0]) && within(y, height, self.size[1])
    }

    /// NaN fails every test here, so the arithmetic that follows stays finite.
    fn is_sound(&self, fields: usize, faces: usize) -> bool {
        let field = |index: u32| (index as usize) < fields;
        let picture = |picture: &Picture| picture.selectors.iter().all(|s| field(s.field));
        let small = |ems: f32| (-16.0..=16.0).contains(&ems);
        let case = |case: &Case| {
            self.holds_box(case.bounds)
                && match &case.content {
                    Content::Fill(_) => true,
                    Content::Image(image) => picture(image),
                    Content::Row(row) => {
                        picture(&row.picture)
                            && field(row.count)
                            && row.step.iter().all(|step| step.abs() <= 1e6)
                    }
                    Content::Art(art) => art.field.is_none_or(field),
                    Content::Text(text) => {
                        let mut spans = text.parts.iter().flat_map(|part| &part.spans);
                        spans.all(|span| span.field.is_none_or(field))
                            && text.faces.iter().all(|&face| (face as usize) < faces)
                            && (1e-3..=1e6).contains(&text.size)
                            && (0.05..=1.0).contains(&text.min_squeeze)
                            && (0.05..=1.0).contains(&text.ruby_size)
                            && [text.leading, text.paragraph_gap, text.tracking].map(small)
                                == [true; 3]
                    }
                }
        };
        let coat = |coat: &Coat| {
            !coat.colors.is_empty()
                && (0.0..=1.0).contains(&coat.strength)
                && (1e-3..=1e7).contains(&coat.period)
                && small(coat.slope)
        };
        let listed = |list: &[u32]| {
            list.len() <= self.elements.len()
                && list.iter().all(|&element| (element as usize) < self.elements.len())
        };
        !self.styles.is_empty()
            && self.styles.iter().all(|style| listed(&style.front) && listed(&style.back))
            && self.finishes.iter().flat_map(|finish| &finish.coats).all(coat)
            && self.size.iter().all(|side| (0.1..=1e5).contains(side))
            && self.print.iter().flatten().all(|millimetres| (0.1..=1e5).contains(millimetres))
            && (1..=crate::MAX_SIDE).contains(&self.max_width)
            && self.symbols.iter().all(|symbol| symbol.width >= 0.0 && symbol.height > 0.0)
            && self.symbols.len() <= usize::from(u16::MAX)
            && self
                .symbols
                .iter()
                .all(|s| [s.width, s.height, s.drop, s.margin].map(small) == [true; 4])
            && self.elements.iter().flat_map(|element| &element.cases).all(case)
    }
}

//! What `layout.yaml` declares, with its names, styles and inheritance resolved.
//!
//! A blob leaves out each value that equals its `Default`, so a default here is part of the format
//! and never changes. Each type has an `is_sound` method, which refuses what the compiler would
//! never write. NaN fails every one of those tests, so the arithmetic of layout stays finite.

mod element;
mod finish;
mod text;

pub use element::{Art, ArtFit, Case, Content, Element, Image, MAX_REPEAT, Repeat, Selector};
pub use finish::{Coat, Effect, Finish, Foil, NO_FINISH, Pattern};
pub use text::{Align, Part, Segment, Symbol, Text, TextStyle, VerticalAlign};

use super::geometry::{MAX_SIDE, Rect, Size};
use super::ids::{ElementId, QueryId};
use std::ops::RangeInclusive;

/// How long a card's side may be, in card units and in millimetres.
const SIDES: RangeInclusive<f32> = 0.1..=1e5;

/// The look of a game's cards in one of its languages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The card's size in card units.
    pub size: Size,
    /// The printed card's size in millimetres.
    pub print: Option<Size>,
    /// The width in pixels that pictures and glyphs were baked for.
    pub max_width: u32,
    /// Each distinct `when` of the layout, so that a card answers each only once.
    pub queries: Vec<String>,
    /// Every element of every card style. A card style refers to them by index.
    pub elements: Vec<Element>,
    /// The first card style is the default.
    pub card_styles: Vec<CardStyle>,
    pub finishes: Vec<Finish>,
    /// The pictures that `{name}` draws in a text.
    pub symbols: Vec<Symbol>,
    /// A hash of all that decides how a card looks, besides its own values and art.
    pub look: u64,
}

/// One way to lay out a game's cards. Each side lists its elements from back to front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardStyle {
    pub name: String,
    pub front: Vec<ElementId>,
    pub back: Vec<ElementId>,
}

/// How many there are of each thing that a layout refers to by index.
#[derive(Clone, Copy)]
struct Counts {
    fields: usize,
    fonts: usize,
    queries: usize,
}

impl Counts {
    fn has_query(self, query: Option<QueryId>) -> bool {
        query.is_none_or(|query| query.index() < self.queries)
    }
}

impl Layout {
    pub fn element(&self, id: ElementId) -> &Element {
        &self.elements[id.index()]
    }

    /// Adds a query to [`Self::queries`], unless it is there already.
    pub fn add_query(&mut self, text: &str) -> QueryId {
        let known = self.queries.iter().position(|known| known == text);
        QueryId::new(known.unwrap_or_else(|| {
            self.queries.push(text.into());
            self.queries.len() - 1
        }))
    }

    /// Whether a box has an area, and lies within one card's length of the card.
    pub fn holds_box(&self, bounds: Rect) -> bool {
        let within = |start: f32, length: f32, side: f32| {
            length >= side * 1e-4 && start >= -side && start + length <= 2.0 * side
        };
        within(bounds.x, bounds.width, self.size.width)
            && within(bounds.y, bounds.height, self.size.height)
    }

    /// Whether it can be drawn with a schema of this many fields, and with this many fonts.
    pub fn is_sound(&self, fields: usize, fonts: usize) -> bool {
        let counts = Counts { fields, fonts, queries: self.queries.len() };
        let is_card_size = |size: Size| SIDES.contains(&size.width) && SIDES.contains(&size.height);
        let is_side = |side: &[ElementId]| {
            side.len() <= self.elements.len()
                && side.iter().all(|id| id.index() < self.elements.len())
        };
        let mut cases = self.elements.iter().flat_map(|element| &element.cases);
        is_card_size(self.size)
            && self.print.is_none_or(is_card_size)
            && (1..=MAX_SIDE).contains(&self.max_width)
            && !self.card_styles.is_empty()
            && self.card_styles.iter().all(|style| is_side(&style.front) && is_side(&style.back))
            && self.finishes.iter().all(|finish| finish.is_sound(counts))
            && self.symbols.len() <= usize::from(u16::MAX)
            && self.symbols.iter().all(Symbol::is_sound)
            && self.elements.iter().all(|element| counts.has_query(element.when))
            && cases.all(|case| self.holds_box(case.bounds) && case.is_sound(counts))
    }
}

//! What `layout.yaml` declares, with its names, styles and inheritance resolved.
//!
//! A blob leaves out each value that equals its `Default`, so a default here is part of the format
//! and never changes. Each type has an `is_sound` method, which refuses what the compiler would
//! never write. NaN fails every one of those tests, so the arithmetic of layout stays finite.

mod element;
mod finish;
mod flow;
mod paint;
mod picture;
mod text;
mod variable;

pub use element::{Case, Content, Element, Placement};
pub use finish::{Coat, Effect, Finish, Foil, NO_FINISH, Pattern};
pub use flow::{CrossAlign, Direction, Each, Flow, FlowItem, Justify};
pub use paint::{
    ColorCase, ColorRef, ColorRule, ColorValue, Dash, Decoration, Extent, Gradient, GradientShape,
    NamedColor, Paint, Radial, Shadow, Stop, Stroke,
};
pub use picture::{Art, ArtFit, Image, MAX_REPEAT, Repeat, Selector, comparable_name};
pub use text::{
    Align, Anchor, BreakRules, FontFeature, LineBreaks, Outline, Part, QuoteStyle, Segment, Symbol,
    Tag, TagFonts, Text, TextStyle, VerticalAlign,
};
pub use variable::{Variable, with_variables};

use super::geometry::{MAX_SIDE, Rect, RectExt, Size};
use super::ids::{ElementId, QueryId};
use crate::names::same_name;
use std::ops::RangeInclusive;

/// How long a card's side may be, in card units and in millimetres.
const SIDES: RangeInclusive<f32> = 0.1..=1e5;
/// An element may lie inside this many containers. Each level of rows and columns multiplies the
/// ways in which its children must be measured.
pub const MAX_DEPTH: usize = 12;
/// One side of a card draws at most this many elements inside containers, with every copy that an
/// `each` makes.
pub const MAX_CHILDREN: usize = 2000;

/// Whether a number is a length that a layout could have.
fn is_length(length: f32) -> bool {
    (0.0..=1e6).contains(&length)
}

/// The look of a game's cards in one of its languages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The width in pixels that pictures and glyphs were baked for.
    pub max_width: u32,
    /// Each distinct `when` of the layout, so that a card answers each only once.
    pub queries: Vec<LayoutQuery>,
    /// Every element of every card style. Card styles and containers refer to them by index. A
    /// container comes after its children, so none can hold itself.
    pub elements: Vec<Element>,
    /// The first card style is the default.
    pub card_styles: Vec<CardStyle>,
    pub finishes: Vec<Finish>,
    /// The pictures that `{name}` draws in a text.
    pub symbols: Vec<Symbol>,
    /// A hash of all that decides how a card looks, besides its own values and art.
    pub look: u64,
    pub color_rules: Vec<ColorRule>,
    pub named_colors: Vec<NamedColor>,
    /// The id of every card of the game, in order, even in a blob that holds only some of them. It
    /// is empty unless the layout prints their count or a card's position.
    pub card_order: Vec<u32>,
    /// The tags that a text may have, besides `<i>`, `<b>` and those of ruby.
    pub tags: Vec<Tag>,
    /// The tag of the language whose capitals, quotes and letter forms its texts have. With none,
    /// they have those of no language.
    pub language: String,
    pub break_rules: BreakRules,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayoutQuery {
    pub text: String,
    /// Inside an `each`, this is the field that the items come from.
    pub item_field: Option<usize>,
}

/// One way to lay out a game's cards. Each side lists its elements from back to front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardStyle {
    pub name: String,
    pub front: Vec<ElementId>,
    pub back: Vec<ElementId>,
    /// A card has the first style whose query it matches, or else the default. A style with no
    /// query is drawn only when a game asks for it by name.
    pub when: Option<QueryId>,
    pub canvas: Canvas,
}

/// The piece of card that a style is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Canvas {
    /// The card's size as it is cut, in card units.
    pub size: Size,
    /// The same in millimetres.
    pub print: Option<Size>,
    /// How far past each edge the card is drawn for print.
    pub bleed: f32,
    /// The radius of the card's corners on a screen.
    pub radius: f32,
}

impl Canvas {
    /// The card with its bleed.
    pub fn bleed_box(&self) -> Rect {
        self.size.to_rect().grown(self.bleed)
    }

    /// All that lies within one card's length of the card. Nothing is drawn further out.
    pub fn surroundings(&self) -> Rect {
        let Size { width, height } = self.size;
        Rect { x: -width, y: -height, width: 3.0 * width, height: 3.0 * height }
    }

    fn is_sound(&self) -> bool {
        let is_card_size = |size: Size| SIDES.contains(&size.width) && SIDES.contains(&size.height);
        let lengths = 0.0..=self.size.width.min(self.size.height) / 2.0;
        is_card_size(self.size)
            && self.print.is_none_or(is_card_size)
            && lengths.contains(&self.bleed)
            && lengths.contains(&self.radius)
    }
}

/// How many there are of each thing that a layout refers to by index.
#[derive(Clone, Copy)]
struct Counts {
    fonts: usize,
    queries: usize,
}

impl Counts {
    fn has_query(self, query: Option<QueryId>) -> bool {
        query.is_none_or(|query| query.index() < self.queries)
    }
}

impl Layout {
    #[inline]
    pub fn element(&self, id: ElementId) -> &Element {
        &self.elements[id.index()]
    }

    /// The index of the symbol with a name, however it is cased or spaced.
    pub fn find_symbol(&self, name: &str) -> Option<usize> {
        let exact = self.symbols.iter().position(|symbol| symbol.name == name);
        exact.or_else(|| self.symbols.iter().position(|symbol| same_name(&symbol.name, name)))
    }

    /// The canvas of the default card style.
    pub fn default_canvas(&self) -> Canvas {
        self.card_styles[0].canvas
    }

    /// About how many pixels wide a card of this size was baked.
    pub fn baked_width(&self, card: Size) -> u32 {
        (self.max_width as f32 * (card.width / self.default_canvas().size.width).max(1.0)) as u32
    }

    /// Adds a query to [`Self::queries`], unless it is there already.
    pub fn add_query(&mut self, query: LayoutQuery) -> QueryId {
        let known = self.queries.iter().position(|known| *known == query);
        QueryId::new(known.unwrap_or_else(|| {
            self.queries.push(query);
            self.queries.len() - 1
        }))
    }

    /// Whether it can be drawn with this many fonts.
    pub fn is_sound(&self, fonts: usize) -> bool {
        let counts = Counts { fonts, queries: self.queries.len() };
        let is_side = |side: &[ElementId]| {
            side.len() <= self.elements.len()
                && side.iter().all(|id| id.index() < self.elements.len())
        };
        let is_sound_style = |style: &CardStyle| {
            style.canvas.is_sound()
                && counts.has_query(style.when)
                && is_side(&style.front)
                && is_side(&style.back)
        };
        let mut cases = self.elements.iter().flat_map(|element| &element.cases);
        let mut color_cases = self.color_rules.iter().flat_map(|rule| &rule.cases);
        (1..=MAX_SIDE).contains(&self.max_width)
            && !self.card_styles.is_empty()
            && self.card_styles.iter().all(is_sound_style)
            && self.finishes.iter().all(|finish| finish.is_sound(counts))
            && self.symbols.len() <= usize::from(u16::MAX)
            && self.symbols.iter().all(Symbol::is_sound)
            && self.tags.iter().all(Tag::is_sound)
            && self.elements.iter().all(|element| counts.has_query(element.when))
            && cases.all(|case| case.is_sound(counts))
            && color_cases.all(|case| counts.has_query(case.when))
            && self.is_soundly_nested()
    }

    /// Whether each container follows its children, and none is nested too deeply.
    fn is_soundly_nested(&self) -> bool {
        let mut depths: Vec<usize> = Vec::with_capacity(self.elements.len());
        for element in &self.elements {
            let deepen =
                |depth: usize, child: ElementId| Some(depth.max(depths.get(child.index())? + 1));
            match element.children().try_fold(0, deepen) {
                Some(depth @ ..=MAX_DEPTH) => depths.push(depth),
                _ => return false,
            }
        }
        true
    }
}

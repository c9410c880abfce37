//! The `LAYT` section: a card's elements, with names, styles and cases resolved.

use super::Color;
use rkyv::{Archive, Deserialize, Serialize};

/// Stands in [`Picture::images`] for a value that has no file.
pub const NO_IMAGE: u32 = u32::MAX;
/// Keeps a mistyped count from asking for millions of symbols.
pub const MAX_REPEAT: i64 = 100;

#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Layout {
    /// In card units.
    pub size: [f32; 2],
    /// In millimetres.
    pub print: Option<[f32; 2]>,
    pub max_width: u32,
    /// Those of all styles, and of their backs.
    pub elements: Vec<Element>,
    /// The first is the default.
    pub styles: Vec<Style>,
    /// The first whose query holds is a card's own.
    pub finishes: Vec<Finish>,
    /// What `{name}` draws in text.
    pub symbols: Vec<Symbol>,
    /// A hash of all that decides how a card looks, besides its own values and art.
    pub look: u64,
}

/// One way to lay out a game's cards. Its elements are listed back to front.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Style {
    pub name: String,
    pub front: Vec<u32>,
    pub back: Vec<u32>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Finish {
    pub name: String,
    /// A query. `None` for a finish that is only ever asked for by name.
    pub when: Option<String>,
    pub coats: Vec<Coat>,
}

/// Bands of colour that slide over some elements as the card tilts.
#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Coat {
    /// Empty for the whole card.
    pub elements: Vec<u32>,
    pub effect: Effect,
    /// They repeat.
    pub colors: Vec<Color>,
    /// From 0 to 1.
    pub strength: f32,
    /// The card units across one round of the colours.
    pub period: f32,
    /// How far the bands move left for each unit down.
    pub slope: f32,
    pub pattern: Pattern,
    /// A hairline round the elements.
    pub edge: Option<Color>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Takes the place of the ink's colour.
    Metal,
    /// Shines through the ink.
    Shimmer,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Smooth,
    Facets,
    Lines,
    Glitter,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Element {
    pub name: String,
    /// A query. Empty for always.
    pub when: String,
    /// The face that it reads, from 1, or 0 for that of the side being drawn.
    pub face: u8,
    /// The first whose query holds is drawn.
    pub cases: Vec<Case>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Case {
    pub when: String,
    pub bounds: [f32; 4],
    pub content: Content,
}

/// A tag and a pointer, so that a new kind at the end moves nothing.
#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub enum Content {
    Fill(Box<Color>),
    Image(Box<Picture>),
    Row(Box<Row>),
    Art(Box<Art>),
    Text(Box<Text>),
}

/// A frame or symbol, chosen by the card's values.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Picture {
    /// The digits of an index into `images`, most significant first.
    pub selectors: Vec<Selector>,
    /// Regions.
    pub images: Vec<u32>,
    /// Evenly spaced colours that the picture's greys become, from black to white.
    pub tint: Vec<Color>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug)]
pub struct Selector {
    pub field: u32,
    pub first: i64,
    pub count: u32,
}

/// A picture repeated as often as a field says.
#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Row {
    pub picture: Picture,
    pub count: u32,
    pub step: [f32; 2],
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Art {
    pub field: Option<u32>,
    /// Fills the box and crops, or else shows the whole picture.
    pub cover: bool,
    /// The colours, dark to light, of the scene that stands in for missing art. Empty for none.
    pub placeholder: Vec<Color>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Text {
    pub parts: Vec<Part>,
    /// Plain, italic, bold, and bold italic.
    pub faces: [u32; 4],
    pub size: f32,
    /// Text still shrinks below this, but the build warns.
    pub min_size: f32,
    pub min_squeeze: f32,
    /// These four are in ems.
    pub ruby_size: f32,
    pub leading: f32,
    pub paragraph_gap: f32,
    pub tracking: f32,
    pub color: Color,
    /// For a number that is above, or below, the printed one.
    pub raised_color: Option<Color>,
    pub lowered_color: Option<Color>,
    pub align: Align,
    pub valign: VerticalAlign,
    pub wrap: bool,
    /// The box ends before the ink of the last element with this one's name.
    pub fill_to: Option<u32>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
    Justify,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
}

/// A stretch of a text that is drawn when its query holds.
#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Part {
    pub when: String,
    pub spans: Vec<Span>,
}

/// Fixed rich text, then a field's value.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Span {
    pub literal: String,
    pub field: Option<u32>,
    /// The least number of digits.
    pub pad: u8,
    /// What stands between a list's items.
    pub join: String,
    pub upper: bool,
    /// Draws the symbol that the value names.
    pub symbol: bool,
    /// What is between these brackets is set in italics.
    pub aside: Option<[char; 2]>,
    /// A paragraph's first few characters are set in bold if this follows them.
    pub lead: String,
}

/// Sizes are in ems.
#[derive(Archive, Serialize, Deserialize, Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub image: u32,
    pub width: f32,
    pub height: f32,
    /// How far it hangs below the baseline.
    pub drop: f32,
    /// The room on each side.
    pub margin: f32,
}

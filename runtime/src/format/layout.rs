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
    /// Back to front.
    pub elements: Vec<Element>,
    /// What `{name}` draws in text.
    pub symbols: Vec<Symbol>,
    /// A hash of all that decides how a card looks, besides its own values and art.
    pub look: u64,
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
    /// These three are in ems.
    pub leading: f32,
    pub paragraph_gap: f32,
    pub tracking: f32,
    pub color: Color,
    pub align: Align,
    pub valign: VerticalAlign,
    pub wrap: bool,
    /// An earlier element, before whose ink the box ends.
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

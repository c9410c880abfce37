//! The elements that a card is made of.

use super::{Counts, Text};
use crate::model::color::Color;
use crate::model::geometry::{Point, Rect};
use crate::model::ids::{QueryId, RegionId};

/// Keeps a mistyped count from asking for millions of symbols.
pub const MAX_REPEAT: i64 = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub name: String,
    /// The element is drawn only on cards that match.
    pub when: Option<QueryId>,
    /// The face whose values it shows, from 0. With `None` it shows the side that is being drawn.
    pub face: Option<usize>,
    /// The first case whose query holds is drawn.
    pub cases: Vec<Case>,
}

/// What an element draws on some of the cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub when: Option<QueryId>,
    pub bounds: Rect,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A rectangle of one colour.
    Fill(Color),
    Image(Image),
    Repeat(Repeat),
    Art(Art),
    Text(Text),
}

impl Default for Content {
    fn default() -> Self {
        Self::Fill(Color::default())
    }
}

/// A frame or a symbol, which a card's values may choose from several.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// Each gives one digit of an index into `choices`. The most significant digit is first.
    pub selectors: Vec<Selector>,
    /// A choice is `None` if the game has no file for those values.
    pub choices: Vec<Option<RegionId>>,
    /// The evenly spaced colours that the picture's greys become, from black to white.
    pub tint: Vec<Color>,
}

/// A field whose number chooses among `count` pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selector {
    pub field: usize,
    /// The number that chooses the first of them.
    pub first: i64,
    pub count: u32,
}

/// A picture that is drawn as many times as a field says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repeat {
    pub image: Image,
    pub count_field: usize,
    /// How far each copy lies from the one before.
    pub step: Point,
}

/// A card's own artwork.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The field that names the artwork. It is `None` in a game that has no art field.
    pub field: Option<usize>,
    pub fit: ArtFit,
    /// The colours, from dark to light, of the landscape that stands in for missing art. With no
    /// colours, nothing stands in.
    pub placeholder: Vec<Color>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArtFit {
    /// The picture fills its box, and what lies outside is cropped.
    #[default]
    Cover,
    /// The whole picture shows, in the middle of its box.
    Contain,
}

impl Case {
    pub(super) fn is_sound(&self, counts: Counts) -> bool {
        let is_sound_image =
            |image: &Image| image.selectors.iter().all(|selector| selector.field < counts.fields);
        counts.has_query(self.when)
            && match &self.content {
                Content::Fill(_) => true,
                Content::Image(image) => is_sound_image(image),
                Content::Repeat(repeat) => {
                    is_sound_image(&repeat.image)
                        && repeat.count_field < counts.fields
                        && repeat.step.x.abs() <= 1e6
                        && repeat.step.y.abs() <= 1e6
                }
                Content::Art(art) => art.field.is_none_or(|field| field < counts.fields),
                Content::Text(text) => text.is_sound(counts),
            }
    }
}

impl Content {
    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The frame or the symbol that it draws, once or several times.
    pub fn image(&self) -> Option<&Image> {
        match self {
            Self::Image(image) | Self::Repeat(Repeat { image, .. }) => Some(image),
            _ => None,
        }
    }
}

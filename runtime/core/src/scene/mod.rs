//! What one side of one card looks like, in card units.
//!
//! Layout makes a scene from a card's values. Everything else reads the scene and never the card:
//! the painter, the draw list, hit-testing and the reports. A scene has a group for each element
//! that is drawn, and a group's leaves are shapes, pictures and runs of glyphs.
//!
//! A scene borrows nothing, and its lists lie in a few shared vectors. So the next card's scene can
//! be built in the same memory, and a warm redraw allocates nothing. Fonts and pictures are named
//! by their ids in the [`Resources`].

mod text;

pub use text::{GlyphStyle, InlineSymbol, TextBlock, TextLine, TextPaint};

use crate::model::color::Color;
use crate::model::geometry::{Rect, Size};
use crate::model::ids::{ChunkId, ElementId, RegionId};
use crate::model::layout::{ArtFit, Foil};
use crate::model::pictures::Pictures;
use crate::text::font::Font;
use crate::text::shape::ShapedText;
use std::ops::Range;

/// The fonts and the pictures that the scenes of one game refer to.
#[derive(Debug)]
pub struct Resources {
    pub fonts: Vec<Font>,
    pub pictures: Pictures,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The size of the card.
    pub size: Size,
    /// The groups, from back to front.
    pub groups: Vec<Group>,
    /// The coats that lie over the whole card, under its text, as a range of `coats`.
    pub(crate) card_coats: Range<usize>,
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) coats: Vec<Coat>,
    pub(crate) colors: Vec<Color>,
    pub(crate) lines: Vec<TextLine>,
    pub(crate) symbols: Vec<InlineSymbol>,
    pub(crate) text: ShapedText,
}

/// What one element of the layout draws on this card.
#[derive(Clone, Debug)]
pub struct Group {
    pub element: ElementId,
    /// The index of the element's case that was chosen.
    pub case: usize,
    /// The box that the layout gives it.
    pub bounds: Rect,
    /// The part of the card that it draws on.
    pub ink: Rect,
    pub(crate) leaves: Range<usize>,
    pub(crate) coats: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Leaf {
    Shape(Shape),
    Picture(Picture),
    Artwork(Artwork),
    Text(TextBlock),
}

/// A rectangle of one colour.
#[derive(Clone, Debug)]
pub struct Shape {
    pub bounds: Rect,
    pub color: Color,
}

/// A frame or a symbol, stretched over a rectangle. Many cards share it.
#[derive(Clone, Debug)]
pub struct Picture {
    pub bounds: Rect,
    /// It is `None` if the game has no file for this card's values.
    pub region: Option<RegionId>,
    /// The colours that its greys become. With none, it keeps its own.
    pub tint: Colors,
    /// It is one of a row of copies, which must all come out the same size in pixels.
    pub is_repeated: bool,
}

/// A card's own picture.
#[derive(Clone, Debug)]
pub struct Artwork {
    pub bounds: Rect,
    pub source: ArtSource,
}

#[derive(Clone, Debug)]
pub enum ArtSource {
    /// The card has this artwork.
    Chunk { id: ChunkId, fit: ArtFit },
    /// The card has none, so a landscape stands in. Each seed gives a different one.
    Placeholder { seed: u32, colors: Colors },
    /// The card has none, and the box stays empty.
    Absent,
}

/// One coat of a finish.
#[derive(Clone, Debug)]
pub struct Coat {
    pub foil: Foil,
    pub colors: Colors,
}

/// A list of colours, which [`Scene::colors`] reads.
#[derive(Clone, Debug)]
pub struct Colors(Range<usize>);

impl Scene {
    /// What a group draws, from back to front.
    #[inline]
    pub fn leaves(&self, group: &Group) -> &[Leaf] {
        &self.leaves[group.leaves.clone()]
    }

    /// The text that a group draws, if it is one.
    pub fn text_of(&self, group: &Group) -> Option<&TextBlock> {
        self.leaves(group).iter().find_map(|leaf| match leaf {
            Leaf::Text(text) => Some(text),
            _ => None,
        })
    }

    /// The coats that lie on a group alone.
    #[inline]
    pub fn coats(&self, group: &Group) -> &[Coat] {
        &self.coats[group.coats.clone()]
    }

    /// The coats that lie over the whole card, under its text.
    #[inline]
    pub fn card_coats(&self) -> &[Coat] {
        &self.coats[self.card_coats.clone()]
    }

    #[inline]
    pub fn colors(&self, colors: &Colors) -> &[Color] {
        &self.colors[colors.0.clone()]
    }

    /// Empties the scene for a card of this size, and keeps its memory.
    pub(crate) fn reset(&mut self, size: Size) {
        self.size = size;
        self.card_coats = 0..0;
        self.groups.clear();
        self.leaves.clear();
        self.coats.clear();
        self.colors.clear();
        self.lines.clear();
        self.symbols.clear();
        self.text.clear();
    }

    pub(crate) fn add_colors(&mut self, colors: &[Color]) -> Colors {
        let start = self.colors.len();
        self.colors.extend_from_slice(colors);
        Colors(start..self.colors.len())
    }
}

impl Leaf {
    /// The box that it was laid out in.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Shape(Shape { bounds, .. })
            | Self::Picture(Picture { bounds, .. })
            | Self::Artwork(Artwork { bounds, .. })
            | Self::Text(TextBlock { bounds, .. }) => *bounds,
        }
    }
}

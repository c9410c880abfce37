//! What one side of one card looks like, in card units.
//!
//! Layout makes a scene from a card's values. Everything else reads the scene and never the card:
//! the painter, the draw list, hit-testing and the reports. A scene is a tree with a group for each
//! element that is drawn. A group's leaves are shapes, pictures and runs of glyphs.
//!
//! Every rectangle is where it would lie on the card if nothing were turned. A group's
//! [`Group::transform`] says where that is once it and its containers are.
//!
//! A scene borrows nothing, and its lists lie in a few shared vectors. So the next card's scene can
//! be built in the same memory, and a warm redraw allocates nothing. Fonts and pictures are named
//! by their ids in the [`Resources`].

pub mod gradient;
mod group;
mod leaf;
mod needs;
mod text;

pub use group::{Effects, Group, Origin, Shadow, Tree, trees};
pub use leaf::{ArtSource, Artwork, Leaf, Paint, Picture, Shape, Stop, Stops, Stroke};
pub use needs::Needs;
pub use text::{
    GlyphStyle, InlinePicture, InlineSource, TextBlock, TextContent, TextLine, TextOutline,
    TextRule,
};

use crate::model::color::Color;
use crate::model::geometry::Point;
use crate::model::layout::{Canvas, Foil};
use crate::model::pictures::{Pictures, Region};
use crate::text::font::Font;
use std::ops::Range;

/// The fonts and the pictures that the scenes of one game refer to.
#[derive(Debug)]
pub struct Resources {
    pub fonts: Vec<Font>,
    pub pictures: Pictures,
}

impl Resources {
    /// The pixels of a picture that stands in a text.
    pub fn inline_region(&self, source: InlineSource) -> Option<&Region> {
        match source {
            InlineSource::Symbol(id) => self.pictures.regions.get(id.index()),
            InlineSource::Glyph { font, index } => self.fonts.get(font.index())?.picture(index),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub canvas: Canvas,
    /// The groups, from back to front. Each is followed by those inside it.
    pub groups: Vec<Group>,
    /// The coats that lie over the whole card, under its text, as a range of `coats`.
    pub(crate) card_coats: Range<usize>,
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) coats: Vec<Coat>,
    pub(crate) colors: Vec<Color>,
    pub(crate) stops: Vec<Stop>,
    pub(crate) lines: Vec<TextLine>,
    pub(crate) inline_pictures: Vec<InlinePicture>,
    pub(crate) rules: Vec<TextRule>,
    /// Only the first `text_count` are this scene's. The others are kept for their memory.
    pub(crate) texts: Vec<TextContent>,
    text_count: usize,
}

/// One coat of a finish.
#[derive(Clone, Debug)]
pub struct Coat {
    pub foil: Foil,
    pub colors: Colors,
    /// The colour of a hairline round what it lies on.
    pub edge: Option<Color>,
}

/// A list of colours, which [`Scene::colors`] reads.
#[derive(Clone, Debug)]
pub struct Colors(pub(crate) Range<usize>);

impl Scene {
    /// What a group draws itself, from back to front.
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

    /// The coats that lie on a group, and on what is inside it.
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

    #[inline]
    pub fn stops(&self, stops: &Stops) -> &[Stop] {
        &self.stops[stops.0.clone()]
    }

    /// The group that another lies inside.
    pub fn parent(&self, group: &Group) -> Option<&Group> {
        group.parent.map(|index| &self.groups[index])
    }

    /// Whether a point of the card lies inside a group's edge, and is not cut off by a container.
    pub fn is_hit(&self, group: &Group, point: Point) -> bool {
        group.holds(point) && self.is_shown(group, point)
    }

    /// Whether none of a group's containers cuts off a point of the card.
    pub fn is_shown(&self, group: &Group, point: Point) -> bool {
        let containers = std::iter::successors(self.parent(group), |inner| self.parent(inner));
        let mut clips = containers.filter(|container| container.effects.is_clipped);
        clips.all(|clip| clip.holds(point))
    }

    /// Empties the scene for another card, and keeps its memory.
    pub(crate) fn reset(&mut self, canvas: Canvas) {
        self.canvas = canvas;
        self.card_coats = 0..0;
        self.groups.clear();
        self.leaves.clear();
        self.coats.clear();
        self.colors.clear();
        self.stops.clear();
        self.lines.clear();
        self.inline_pictures.clear();
        self.rules.clear();
        self.text_count = 0;
    }
}

//! Which of a game's pixels some scenes show, so that a tool can bake those alone.

use super::{InlineSource, Leaf, Scene, TextBlock};
use crate::model::ids::{FontId, RegionId};
use crate::text::shaped::PieceKind;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    /// The frames, the masks and the symbols.
    pub regions: BTreeSet<RegionId>,
    /// The indexes of each font's glyphs.
    pub glyphs: BTreeMap<FontId, BTreeSet<u16>>,
}

impl Needs {
    pub fn add(&mut self, scene: &Scene) {
        let masks = scene.groups.iter().filter_map(|group| group.effects.mask.as_ref());
        self.regions.extend(masks.filter_map(|mask| mask.region));
        for leaf in scene.groups.iter().flat_map(|group| scene.leaves(group)) {
            match leaf {
                Leaf::Picture(picture) => self.regions.extend(picture.region),
                Leaf::Text(text) => self.add_text(scene, text),
                Leaf::Shape(_) | Leaf::Artwork(_) => {}
            }
        }
    }

    fn add_text(&mut self, scene: &Scene, text: &TextBlock) {
        for picture in scene.inline_pictures(text) {
            match picture.source {
                InlineSource::Symbol(region) => self.regions.insert(region),
                InlineSource::Glyph { font, index } => {
                    self.glyphs.entry(font).or_default().insert(index)
                }
            };
        }
        let content = scene.content(text);
        let words = scene.lines(text).iter().flat_map(|line| content.words(line));
        for piece in words.flat_map(|word| content.pieces(word)) {
            if piece.kind == PieceKind::Glyph {
                let font = content.styled.looks[usize::from(piece.look)].font;
                self.glyphs.entry(font).or_default().insert(piece.index);
            }
        }
    }
}

//! Where a card's elements lie. A draw list is a game's view of the scene that the card is drawn from.

use super::{CardSize, DrawOptions};
use crate::card::Card;
use crate::database::Database;
use cardpress_core::error::Error;
use cardpress_core::layout::{PreparedLayout, SceneBuilder};
use cardpress_core::model::geometry::{Point, Rect};
use cardpress_core::scene::{Group, Scene, TextBlock, TextLine};
use cardpress_core::text::shaped::Gap;

impl<'a> Card<'a> {
    /// Where each element lies, in card units. It is the same at every size.
    pub fn layout(&self) -> Result<DrawList<'a>, Error> {
        self.layout_with(&DrawOptions::new())
    }

    /// As [`Self::layout`], for the style and the side that the options choose.
    pub fn layout_with(&self, options: &DrawOptions) -> Result<DrawList<'a>, Error> {
        let (prepared, mut builder) = (self.db.blob.prepared_layout()?, SceneBuilder::default());
        self.view.lay_out(options.request(self.view, options.side())?, &mut builder)?;
        Ok(DrawList { db: self.db, prepared, scene: builder.into_scene() })
    }

    /// The name of the finish that the layout gives this card, if any.
    pub fn finish(&self) -> Result<Option<&'a str>, Error> {
        Ok(self.view.own_finish()?.map(|finish| &*finish.name))
    }
}

/// The elements that a card draws, back to front, in card units.
///
/// For pixels, multiply by the width drawn over the width in [`Self::size`].
#[derive(Clone)]
pub struct DrawList<'a> {
    /// This gives the names of the keywords and the cards that its texts have.
    pub(super) db: &'a Database,
    /// This gives the names of the scene's elements and symbols.
    pub(super) prepared: &'a PreparedLayout,
    pub(super) scene: Scene,
}

// A list only reads its database, so a panic cannot leave either half changed.
impl<'a> std::panic::UnwindSafe for DrawList<'a> {}
impl<'a> std::panic::RefUnwindSafe for DrawList<'a> {}

impl<'a> DrawList<'a> {
    /// The size of the card that they lie on.
    pub fn size(&self) -> CardSize {
        CardSize::of(self.scene.canvas)
    }

    /// The elements, back to front, so a container comes just before its children. Those with
    /// nothing to draw are left out.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_>> + DoubleEndedIterator {
        self.scene.groups.iter().map(|group| Element { list: self, group })
    }

    /// The first element with this name, if the card draws it.
    pub fn element(&self, name: &str) -> Option<Element<'_>> {
        self.elements().find(|element| element.name() == name)
    }

    /// The topmost element whose box holds a point, as that box is turned, rounded and cut off.
    /// [`crate::Pose::locate`] gives the point. There is none off the card, as in its bleed.
    pub fn element_at(&self, x: f32, y: f32) -> Option<Element<'_>> {
        if !self.scene.canvas.size.to_rect().contains(x, y) {
            return None;
        }
        self.elements().rfind(|element| self.scene.is_hit(element.group, Point { x, y }))
    }

    /// The characters that are drawn as boxes, as the blob has no glyph for them. The build reports
    /// those of printed cards, so this is for text that is set in play.
    pub fn missing_characters(&self) -> impl Iterator<Item = char> {
        let texts = self.scene.groups.iter().filter_map(|group| self.scene.text_of(group));
        texts.flat_map(|text| &self.scene.content(text).shaped.missing).map(|missing| missing.char)
    }
}

/// Cardpress's own tools use this. `cardpress-core` has no stable API, so a game should not.
impl AsRef<Scene> for DrawList<'_> {
    fn as_ref(&self) -> &Scene {
        &self.scene
    }
}

impl std::fmt::Debug for DrawList<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.elements()).finish()
    }
}

/// One element of a laid-out card. If it is turned, each of its rectangles is the upright one on
/// the card that holds the turned one.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(super) list: &'a DrawList<'a>,
    pub(super) group: &'a Group,
}

impl<'a> Element<'a> {
    /// Its name in `layout.yaml`.
    pub fn name(&self) -> &'a str {
        &self.list.prepared.layout.element(self.group.origin.element).name
    }

    /// The box that the layout gives it. The box of a `repeat` spans all its copies.
    pub fn bounds(&self) -> Rect {
        self.group.transform.bounds_of(self.group.bounds)
    }

    /// The part of the card that it and its children draw on, without their shadows.
    pub fn ink(&self) -> Rect {
        self.group.transform.bounds_of(self.group.ink)
    }

    /// How far it is turned on the card, by itself and by its containers, in degrees clockwise.
    pub fn rotation(&self) -> f32 {
        self.group.transform.degrees
    }

    /// The group, the row or the column that it lies in.
    pub fn parent(&self) -> Option<Element<'a>> {
        self.list.scene.parent(self.group).map(|group| Self { list: self.list, group })
    }

    /// A text's font size after fitting.
    pub fn size(&self) -> Option<f32> {
        self.text().map(|text| text.fit.size)
    }

    /// A text's width as a share of its natural width: 1 if it is not squeezed.
    pub fn squeeze(&self) -> Option<f32> {
        self.text().map(|text| text.fit.squeeze)
    }

    /// A text's lines, from the top.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'a>> + use<'a> {
        let Self { list, group } = *self;
        let lines = self.text().map_or(&[][..], |text| list.scene.lines(text));
        lines.iter().map(move |line| Line { list, group, line })
    }

    pub(super) fn text(&self) -> Option<&'a TextBlock> {
        self.list.scene.text_of(self.group)
    }
}

impl std::fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = f.debug_struct("Element");
        out.field("name", &self.name()).field("ink", &self.ink()).field("size", &self.size());
        out.field("lines", &self.lines().collect::<Vec<_>>()).finish()
    }
}

/// One line of a text.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    list: &'a DrawList<'a>,
    group: &'a Group,
    line: &'a TextLine,
}

impl Line<'_> {
    /// Its words in the order of reading, without tags or ruby, and with symbols in braces. It ends
    /// with a hyphen if it breaks inside a word.
    pub fn text(&self) -> String {
        let DrawList { prepared, scene, .. } = self.list;
        let (mut text, mut gap) = (String::new(), Gap::Tight);
        let Some(content) = scene.text_of(self.group).map(|text| scene.content(text)) else {
            return text;
        };
        for word in content.words(self.line) {
            text.extend((gap == Gap::Space).then_some(' '));
            for (offset, c) in content.styled.text[word.text()].char_indices() {
                match content.styled.symbol_at(word.text().start + offset) {
                    Some(index) => text.extend(["{", &prepared.layout.symbols[index].name, "}"]),
                    None => text.push(c),
                }
            }
            gap = word.gap;
        }
        text.extend((gap == Gap::Hyphen).then_some('-'));
        text
    }

    /// The rectangle that its glyphs and symbols cover.
    pub fn ink(&self) -> Rect {
        self.group.transform.bounds_of(self.line.ink)
    }

    /// The `y` that its letters stand on, or would if they were not turned.
    pub fn baseline(&self) -> f32 {
        self.line.baseline
    }
}

impl std::fmt::Debug for Line<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text().fmt(f)
    }
}

//! Painting a group with all that lies inside it, and with the coats of its finish.

use super::painter::{INK_MARGIN, Painter, Surface, Tools, paint_each};
use super::store::Retention;
use super::target::Target;
use cardpress_core::error::Error;
use cardpress_core::model::geometry::PixelRect;
use cardpress_core::scene::{Coat, Group, Leaf, Shape, Tree};

impl Painter<'_> {
    pub(super) fn tree(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        if tree.root().effects.are_none() {
            self.content(tools, tree, target)
        } else {
            self.with_effects_applied(tools, tree, target)
        }
    }

    /// Paints a group that has effects. Its layer is cached, unless foil moves inside it.
    fn with_effects_applied(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let reach = tree.root().turn().bounds_of(tree.root().shaded_reach());
        let reach = PixelRect::touching(reach, self.scale).grown(INK_MARGIN);
        let Some(shown) = reach.intersect(target.area().moved_by(-self.origin)) else {
            return Ok(());
        };
        let is_under_foil = self.has_foil && self.leaves_in(tree).any(|leaf| !is_text(leaf));
        let has_coats = tree.groups().iter().any(|group| !self.scene.coats(group).is_empty());
        if has_coats || is_under_foil && self.leaves_in(tree).any(is_text) {
            let layer = self.make_layer(tools, tree, shown)?;
            let place = layer.rect.moved_by(self.origin);
            target.blend(self.kernels, layer.as_pixels(), place.x, place.y);
            return Ok(());
        }
        let key = self.key_of(tree.groups()).with_rect(shown);
        let layer =
            self.cache.get_or_make(key, self.cache.unless_warming(Retention::OnTrial), || {
                Ok(Self { has_foil: false, ..*self }.make_layer(tools, tree, shown)?.packed())
            })?;
        self.coated(tools, shown.moved_by(self.origin), is_under_foil, &[], target, |_, target| {
            layer.blend(self.kernels, target, self.origin);
            Ok(())
        })
    }

    fn leaves_in(&self, tree: Tree<'_>) -> impl Iterator<Item = &Leaf> {
        tree.groups().iter().flat_map(|group| self.scene.leaves(group))
    }

    /// Paints a group and its children with its own coats, but none of its effects.
    pub(super) fn content(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (group, coats) = (tree.root(), self.scene.coats(tree.root()));
        let rect = || self.pixels_of(group.reach).grown(INK_MARGIN);
        if let [plate @ .., Leaf::Text(text)] = self.scene.leaves(group) {
            // A text's coats lie on its letters alone, so that its outline keeps them legible. And
            // it is printed over the foil of the whole card.
            self.under_foil(tools, group, plate, target)?;
            self.text_outline(tools, text, target)?;
            if coats.is_empty() {
                return self.text(tools, text, target);
            }
            let rect = self.pixels_of(text.ink).grown(INK_MARGIN);
            return self.coated(tools, rect, false, coats, target, |tools, target| {
                self.text(tools, text, target)
            });
        }
        if coats.is_empty() {
            return self.leaves_and_children(tools, tree, target);
        }
        let is_under_foil = self.has_foil && !self.leaves_in(tree).any(is_text);
        let inner = Self { has_foil: self.has_foil && !is_under_foil, ..*self };
        self.coated(tools, rect(), is_under_foil, coats, target, |tools, target| {
            inner.leaves_and_children(tools, tree, target)
        })
    }

    fn leaves_and_children(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (group, leaves) = (tree.root(), self.scene.leaves(tree.root()));
        let has_frame = group.effects.is_clipped
            && matches!(leaves.last(), Some(Leaf::Shape(Shape { fill: None, .. })));
        let (under, over) = leaves.split_at(leaves.len() - usize::from(has_frame));
        self.under_foil(tools, group, under, target)?;
        paint_each(tree.children(), |child| self.tree(tools, child, target))?;
        self.under_foil(tools, group, over, target)
    }

    /// Paints some of a group's shapes and pictures, with the coats of the whole card.
    pub(super) fn under_foil(
        &self,
        tools: &mut Tools,
        group: &Group,
        leaves: &[Leaf],
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        if leaves.is_empty() {
            return Ok(());
        }
        let rect = self.pixels_of(group.bounds).grown(INK_MARGIN);
        self.coated(tools, rect, self.has_foil, &[], target, |tools, target| {
            paint_each(leaves, |leaf| self.leaf(tools, group, leaf, target))
        })
    }

    /// Has `draw` paint the pixels in `rect`, and coats just what it paints.
    fn coated(
        &self,
        tools: &mut Tools,
        rect: PixelRect,
        is_under_foil: bool,
        coats: &[Coat],
        target: &mut Target<'_>,
        draw: impl FnOnce(&mut Tools, &mut Target<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !is_under_foil && coats.is_empty() {
            return draw(tools, target);
        }
        let (kernels, light) = (self.kernels, self.light());
        apart(tools, rect, target, |tools, layer, rect, target| {
            draw(tools, layer)?;
            match (is_under_foil, self.surface) {
                (false, _) => {}
                (true, Surface::Card) => tools.coater.coat_card(kernels, light, rect, layer),
                // The bands that are ready cover only the card's own target.
                (true, _) => {
                    for coat in self.scene.card_coats() {
                        tools.coater.coat(kernels, light, coat, rect, layer);
                    }
                }
            }
            for coat in coats {
                tools.coater.coat(kernels, light, coat, rect, layer);
                if let Some(color) = coat.edge {
                    tools.coater.edge(kernels, light, layer.crop(rect), color, rect, target);
                }
            }
            // A thin stroke covers only part of its pixels, so an edge would show through one pass.
            let passes = if coats.iter().any(|coat| coat.edge.is_some()) { 3 } else { 1 };
            for _ in 0..passes {
                target.blend(kernels, layer.crop(rect), rect.x, rect.y);
            }
            Ok(())
        })
    }
}

fn is_text(leaf: &Leaf) -> bool {
    matches!(leaf, Leaf::Text(_))
}

/// Lends `work` a second target like the first, which is clear in the part of `rect` that lies in it.
/// `work` gets the tools, the second target, that part, and the first target.
pub(super) fn apart(
    tools: &mut Tools,
    rect: PixelRect,
    target: &mut Target<'_>,
    work: impl FnOnce(&mut Tools, &mut Target<'_>, PixelRect, &mut Target<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let Some(rect) = rect.intersect(target.area()) else { return Ok(()) };
    let mut bytes = std::mem::take(&mut tools.scratch);
    bytes.resize(bytes.len().max(target.width as usize * target.height as usize * 4), 0);
    let mut layer = Target::new(&mut bytes, target.width, target.height)?;
    layer.rows(rect).for_each(|row| row.fill(0));
    work(tools, &mut layer, rect, target)?;
    tools.scratch = bytes;
    Ok(())
}

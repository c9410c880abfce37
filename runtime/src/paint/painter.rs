//! Painting a scene: its backdrop, and then each of its other groups over that.

use super::backdrop::Backdrop;
use super::cache::{Key, LruCache};
use super::foil::{Coater, Light};
use super::glyphs::{Baselines, GlyphPainter, TextJob};
use super::simd::Kernels;
use super::sprite_cache::SpriteCache;
use super::target::{Alpha, Target};
use cardpress_core::blob::Blob;
use cardpress_core::error::{self, Error};
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{PixelRect, Scale, round};
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::pictures::Region;
use cardpress_core::scene::{Group, Leaf, Picture, Resources, Scene, Shape, TextBlock};

/// A layer that covers less than this share of the card is not worth a backdrop of its own.
const LARGE_LAYER: f32 = 1.0 / 32.0;
/// This many rows stay in the processor's first cache between being copied and being coated.
const ROWS_AT_ONCE: u32 = 4;
/// Rounding may put a group's pixels this far outside its ink.
const INK_MARGIN: u32 = 2;

/// The caches and the scratch memory that painting uses. They last from one card to the next.
pub(super) struct Tools {
    pub kernels: Kernels,
    pub sprites: SpriteCache,
    pub glyphs: GlyphPainter,
    pub coater: Coater,
    /// A coated group is painted here, apart from what lies under it. It is as large as the card.
    pub layer: Vec<u8>,
}

/// One scene on its way to pixels.
pub(super) struct Painter<'a> {
    pub scene: &'a Scene,
    pub resources: &'a Resources,
    /// The painter reads nothing from this but chunks of pixels.
    pub blob: &'a Blob,
    pub scale: Scale,
    /// Where the light of a finish lies, from 0 to 1.
    pub tilt: f32,
}

impl Painter<'_> {
    /// Replaces all of the target with the scene. `overlay` may then draw over it.
    pub fn paint(
        &self,
        tools: &mut Tools,
        backdrops: &mut LruCache<Backdrop>,
        target: &mut Target<'_>,
        overlay: impl FnOnce(&mut Target<'_>),
    ) -> Result<(), Error> {
        let (layers, rest) = self.scene.groups.split_at(self.backdrop_len());
        let key = Key::new(0).with_pair(target.width, target.height);
        let leaves = layers.iter().flat_map(|layer| self.scene.leaves(layer));
        let key = leaves.fold(key, |key, leaf| self.with_leaf(key, leaf));
        let backdrop = backdrops.get_or_make(key, || self.flatten(tools, layers, target.area()))?;
        let has_next = self.copy_backdrop(tools, backdrop, rest.first(), target)?;
        for group in &rest[usize::from(has_next)..] {
            if self.is_under_foil(group) || !self.scene.coats(group).is_empty() {
                self.coated_group(tools, group, target)?;
            } else {
                self.group(tools, group, target)?;
            }
        }
        overlay(target);
        if target.alpha == Alpha::Straight {
            backdrop.translucent.iter().for_each(|&run| target.straighten(run));
        }
        Ok(())
    }

    /// How many of the first groups are flattened into a backdrop: the shapes and the frames, up to
    /// the last large one.
    fn backdrop_len(&self) -> usize {
        let is_flat = |group: &&Group| {
            let is_shared = matches!(
                self.scene.leaves(group),
                [Leaf::Shape(_) | Leaf::Picture(Picture { is_repeated: false, .. })]
            );
            is_shared && self.scene.coats(group).is_empty()
        };
        let large_area = self.scene.size.width * self.scene.size.height * LARGE_LAYER;
        let is_large = |group: &Group| group.ink.width * group.ink.height >= large_area;
        let flat = &self.scene.groups[..self.scene.groups.iter().take_while(is_flat).count()];
        flat.iter().rposition(is_large).map_or(0, |last| last + 1)
    }

    /// Mixes all that decides the pixels of one of a backdrop's leaves into its key.
    fn with_leaf(&self, key: Key, leaf: &Leaf) -> Key {
        let key = key.with_rect(PixelRect::by_edges(leaf.bounds(), self.scale));
        match leaf {
            Leaf::Shape(shape) => key.with_colors(&[self.color_of(shape)]),
            Leaf::Picture(picture) => key
                .with(self.region(picture.region).map_or(0, |region| region.hash))
                .with_colors(self.scene.colors(&picture.tint)),
            Leaf::Artwork(_) | Leaf::Text(_) => key,
        }
    }

    fn flatten(
        &self,
        tools: &mut Tools,
        layers: &[Group],
        area: PixelRect,
    ) -> Result<Backdrop, Error> {
        let mut pixels = vec![0; area.width as usize * area.height as usize * 4];
        let mut target = Target::new(&mut pixels, area.width, area.height)?;
        for layer in layers {
            self.group(tools, layer, &mut target)?;
        }
        Ok(Backdrop::new(pixels, area.width))
    }

    /// Copies the backdrop to the target, under the card's coats. If the `next` group is opaque art,
    /// it goes in on the same pass, so that no pixel is written twice. The result says if it did.
    fn copy_backdrop(
        &self,
        tools: &mut Tools,
        backdrop: &Backdrop,
        next: Option<&Group>,
        target: &mut Target<'_>,
    ) -> Result<bool, Error> {
        let Tools { kernels, sprites, coater, .. } = tools;
        let (kernels, area) = (*kernels, target.area());
        let art = match next.map(|group| self.scene.leaves(group)) {
            Some([Leaf::Artwork(artwork)]) => {
                sprites.artwork(kernels, self.blob, self.scene, artwork, self.scale, area)?
            }
            _ => None,
        };
        let inset =
            art.filter(|art| art.sprite.is_opaque() && art.rect.intersect(area) == Some(art.rect));
        if self.scene.card_coats().is_empty() {
            backdrop.copy_to(kernels, target, 0..area.height as i32, inset);
        } else {
            coater.prepare_card(self.light(), area);
            for y in (0..area.height).step_by(ROWS_AT_ONCE as usize) {
                let rows =
                    PixelRect { y: y as i32, height: ROWS_AT_ONCE.min(area.height - y), ..area };
                backdrop.copy_to(kernels, target, rows.y..rows.bottom(), inset);
                coater.coat_card(kernels, self.scene, rows, target);
            }
        }
        if let Some((group, art)) = next.zip(inset) {
            for coat in self.scene.coats(group) {
                coater.coat(kernels, self.light(), coat, art.rect, target);
            }
        }
        Ok(inset.is_some())
    }

    fn light(&self) -> Light<'_> {
        Light { scene: self.scene, scale: self.scale, tilt: self.tilt }
    }

    /// Text is printed over the foil of a whole card, and so stays legible.
    fn is_under_foil(&self, group: &Group) -> bool {
        !self.scene.card_coats().is_empty() && self.scene.text_of(group).is_none()
    }

    /// Paints a group on a clear layer, coats it there, and lays it onto the target.
    fn coated_group(
        &self,
        tools: &mut Tools,
        group: &Group,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let rect = PixelRect::by_edges(group.ink, self.scale).grown(INK_MARGIN);
        let Some(rect) = rect.intersect(target.area()) else { return Ok(()) };
        let (kernels, coats) = (tools.kernels, self.scene.coats(group));
        let mut bytes = std::mem::take(&mut tools.layer);
        bytes.resize(bytes.len().max(target.width as usize * target.height as usize * 4), 0);
        let mut layer = Target::new(&mut bytes, target.width, target.height)?;
        layer.rows(rect).for_each(|row| row.fill(0));
        self.group(tools, group, &mut layer)?;
        if self.is_under_foil(group) {
            tools.coater.coat_card(kernels, self.scene, rect, &mut layer);
        }
        for coat in coats {
            tools.coater.coat(kernels, self.light(), coat, rect, &mut layer);
            if let Some(color) = coat.foil.edge {
                tools.coater.edge(kernels, layer.crop(rect), color, rect, target);
            }
        }
        // A thin stroke covers only part of its pixels, so an edge would show through one pass.
        let passes = if coats.iter().any(|coat| coat.foil.edge.is_some()) { 3 } else { 1 };
        for _ in 0..passes {
            target.blend(kernels, layer.crop(rect), rect.x, rect.y);
        }
        tools.layer = bytes;
        Ok(())
    }

    fn group(
        &self,
        tools: &mut Tools,
        group: &Group,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let kernels = tools.kernels;
        for leaf in self.scene.leaves(group) {
            match leaf {
                Leaf::Shape(shape) => {
                    target
                        .fill(PixelRect::by_edges(shape.bounds, self.scale), self.color_of(shape));
                }
                Leaf::Picture(picture) => self.picture(tools, picture, target)?,
                Leaf::Artwork(artwork) => {
                    let (blob, scene, area) = (self.blob, self.scene, target.area());
                    if let Some(art) =
                        tools.sprites.artwork(kernels, blob, scene, artwork, self.scale, area)?
                    {
                        target.blit(kernels, art.sprite, art.rect.x, art.rect.y);
                    }
                }
                Leaf::Text(text) => self.text(tools, text, target)?,
            }
        }
        Ok(())
    }

    /// A rule that is thinner than a pixel is drawn a pixel wide, and fainter.
    fn color_of(&self, shape: &Shape) -> Color {
        let share = (shape.bounds.width * self.scale.x).min(1.0)
            * (shape.bounds.height * self.scale.y).min(1.0);
        shape.color.with_alpha(round(f32::from(shape.color.alpha) * share) as u8)
    }

    fn region(&self, id: Option<RegionId>) -> Option<&Region> {
        self.resources.pictures.regions.get(id?.index())
    }

    fn picture(
        &self,
        tools: &mut Tools,
        picture: &Picture,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let Some(region) = self.region(picture.region) else { return Ok(()) };
        let to_pixels = if picture.is_repeated { PixelRect::by_size } else { PixelRect::by_edges };
        let (rect, tint) =
            (to_pixels(picture.bounds, self.scale), self.scene.colors(&picture.tint));
        let sprite = tools.sprites.region(tools.kernels, self.blob, region, tint, rect)?;
        target.blit(tools.kernels, sprite, rect.x, rect.y);
        Ok(())
    }

    fn text(
        &self,
        tools: &mut Tools,
        text: &TextBlock,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (scene, kernels) = (self.scene, tools.kernels);
        let baselines = Baselines::new(scene, text, self.scale);
        let fonts = &self.resources.fonts;
        let job = TextJob { scene, text, baselines, fonts, blob: self.blob, scale: self.scale };
        tools.glyphs.paint(kernels, &job, target)?;
        for symbol in scene.symbols(text) {
            let Some(region) = self.region(Some(symbol.region)) else { continue };
            let rect = PixelRect::by_size(symbol.bounds, self.scale);
            let largest = target.largest_piece();
            if rect.width > largest.width || rect.height > largest.height {
                return Err(error::damaged("a symbol"));
            }
            let sprite = tools.sprites.region(kernels, self.blob, region, &[], rect)?;
            target.blit(kernels, sprite, rect.x, baselines.pixel(symbol.baseline) + rect.y);
        }
        Ok(())
    }
}

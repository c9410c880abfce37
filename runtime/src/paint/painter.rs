//! Painting a scene: its backdrop, and then each of its other groups over that.

use super::backdrop::Backdrop;
use super::cache::CacheUser;
use super::foil::{Coater, Light};
use super::glyphs::GlyphPainter;
use super::simd::Kernels;
use super::target::{Alpha, Target};
use super::{corners, overlay};
use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{PixelPoint, PixelRect, Rect, Scale, ceil};
use cardpress_core::scene::{Group, Leaf, Resources, Scene, trees};

/// This many rows stay in the processor's first cache between being copied and being coated.
const ROWS_AT_ONCE: u32 = 4;
/// Rounding may put a group's pixels this far outside its ink.
pub(super) const INK_MARGIN: u32 = 2;

/// The working memory that painting uses. It lasts from one card to the next.
#[derive(Default)]
pub(super) struct Tools {
    pub glyphs: GlyphPainter,
    pub coater: Coater,
    /// What must be painted apart at every draw is painted here. It is as large as the target.
    pub scratch: Vec<u8>,
}

impl Tools {
    pub fn bytes(&self) -> usize {
        self.glyphs.maker.bytes() + self.coater.bytes() + self.scratch.capacity()
    }
}

/// One scene on its way to pixels.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub scene: &'a Scene,
    pub resources: &'a Resources,
    /// The painter reads nothing from this but chunks of pixels.
    pub blob: &'a Blob,
    pub cache: &'a CacheUser,
    pub kernels: Kernels,
    pub scale: Scale,
    /// Where the card's top left corner lies in the target.
    pub origin: PixelPoint,
    /// The longer side of the card that is being drawn, in pixels.
    pub longest_side: u32,
    /// Where the light of a finish lies, from 0 to 1.
    pub tilt: f32,
    /// Pictures and shapes are to get the coats of the whole card as they are painted.
    pub has_foil: bool,
    pub surface: Surface,
    /// Pictures are scaled from their full size, which is sharper and slower than from a half.
    pub uses_full_size: bool,
}

/// What a painter's target is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surface {
    Card,
    Backdrop,
    Layer,
    /// It is a layer that has more pixels than the card, or lies in one.
    FineLayer,
}

/// What is done to a card after its scene is painted.
#[derive(Clone, Copy)]
pub(super) struct Finishing {
    pub shows_bounds: bool,
    pub cuts_corners: bool,
}

/// Paints each item, up to the first error. It goes on past pixels that are still on a web server,
/// so that one failed draw finds all that must be fetched.
#[inline]
pub(super) fn paint_each<T>(
    items: impl IntoIterator<Item = T>,
    mut paint: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut lacks_pixels = false;
    for item in items {
        match paint(item) {
            Err(Error::NoPixels) => lacks_pixels = true,
            other => other?,
        }
    }
    if lacks_pixels { Err(Error::NoPixels) } else { Ok(()) }
}

impl<'a> Painter<'a> {
    /// A painter for a whole card, with its corner in the target's, and its light at rest.
    pub fn new(
        scene: &'a Scene,
        blob: &'a Blob,
        cache: &'a CacheUser,
        kernels: Kernels,
        scale: Scale,
    ) -> Result<Self, Error> {
        // A shared cache might have all that this card needs, and must not decide whether it is drawn.
        if !blob.has_pixels() {
            return Err(Error::NoPixels);
        }
        let card = PixelRect::by_size(scene.canvas.size.to_rect(), scale);
        Ok(Self {
            scene,
            resources: &blob.prepared_layout()?.resources,
            blob,
            cache,
            kernels,
            scale,
            origin: PixelPoint::default(),
            longest_side: card.width.max(card.height),
            tilt: 0.0,
            has_foil: !scene.card_coats().is_empty(),
            surface: Surface::Card,
            uses_full_size: false,
        })
    }

    /// Replaces all of the target with the scene.
    pub fn paint(
        &self,
        tools: &mut Tools,
        finishing: Finishing,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let radius = if finishing.cuts_corners { self.scene.canvas.radius } else { 0.0 };
        let radius = radius * self.scale.x.min(self.scale.y);
        let (layers, rest) = self.scene.groups.split_at(self.backdrop_len());
        let under = self.backdrop_or_paint(tools, layers, target).and_then(|backdrop| {
            let has_next = self.copy_backdrop(tools, backdrop.as_deref(), rest.first(), target)?;
            Ok((backdrop, has_next))
        });
        if matches!(under, Err(Error::NoPixels)) {
            // This only finds what else must be fetched. The card's foil has not been prepared.
            let plain = Self { has_foil: false, ..*self };
            paint_each(trees(rest), |tree| plain.tree(tools, tree, target))?;
        }
        let (backdrop, has_next) = under?;
        paint_each(trees(&rest[usize::from(has_next)..]), |tree| self.tree(tools, tree, target))?;
        if finishing.shows_bounds {
            overlay::draw(self, target);
        }
        corners::cut(target, radius);
        if target.alpha == Alpha::Straight {
            match backdrop {
                Some(backdrop) => backdrop.straighten(target, ceil(radius) as u32),
                None => target.straighten(target.area()),
            }
        }
        Ok(())
    }

    /// The pixels of the target that a box of the card lies on.
    #[inline]
    pub(super) fn pixels_of(&self, bounds: Rect) -> PixelRect {
        PixelRect::by_edges(bounds, self.scale).moved_by(self.origin)
    }

    pub(super) fn light(&self) -> Light<'_> {
        let Self { scene, scale, origin, tilt, .. } = *self;
        Light { scene, scale, origin, tilt, is_on_opaque: false }
    }

    /// Copies the backdrop to the target, under the card's coats. If the `next` group is opaque art,
    /// it goes in on the same pass, so that no pixel is written twice. The result says if it did.
    /// With no backdrop, the target has those layers already.
    fn copy_backdrop(
        &self,
        tools: &mut Tools,
        backdrop: Option<&Backdrop>,
        next: Option<&Group>,
        target: &mut Target<'_>,
    ) -> Result<bool, Error> {
        let (kernels, coater, area) = (self.kernels, &mut tools.coater, target.area());
        let next = next.filter(|group| group.effects.are_none());
        let art = match next.map(|group| self.scene.leaves(group)) {
            Some([Leaf::Artwork(artwork)]) => {
                self.artwork(artwork, self.pixels_of(artwork.bounds), area)?
            }
            _ => None,
        };
        let inset =
            art.filter(|art| art.sprite.is_opaque() && art.rect.intersect(area) == Some(art.rect));
        let inset = inset.as_ref();
        if let Some(art) = inset.filter(|_| backdrop.is_none()) {
            target.blit(kernels, &art.sprite, art.rect.x, art.rect.y);
        }
        if self.has_foil {
            let light =
                Light { is_on_opaque: backdrop.is_some_and(Backdrop::is_opaque), ..self.light() };
            coater.prepare_card(light, area);
            for y in (0..area.height).step_by(ROWS_AT_ONCE as usize) {
                let rows =
                    PixelRect { y: y as i32, height: ROWS_AT_ONCE.min(area.height - y), ..area };
                backdrop.inspect(|backdrop| {
                    backdrop.copy_to(kernels, target, rows.y..rows.bottom(), inset)
                });
                coater.coat_card(kernels, light, rows, target);
            }
        } else if let Some(backdrop) = backdrop {
            backdrop.copy_to(kernels, target, 0..area.height as i32, inset);
        }
        if let Some((group, art)) = next.zip(inset) {
            for coat in self.scene.coats(group) {
                coater.coat(
                    kernels,
                    Light { is_on_opaque: true, ..self.light() },
                    coat,
                    art.rect,
                    target,
                );
            }
        }
        Ok(inset.is_some())
    }
}

//! Painting frames, symbols and artworks, which are cached at the sizes that they are drawn at.

use super::framing::Framing;
use super::key::Key;
use super::painter::{Painter, Surface};
use super::resample::resample;
use super::sprite::{Pixels, PlacedSprite, Sprite};
use super::store::Retention;
use super::target::Target;
use super::tint::Tint;
use super::{art, placeholder};
use cardpress_core::error::{self, Error};
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::PixelRect;
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::layout::ArtFit;
use cardpress_core::model::pictures::Region;
use cardpress_core::scene::{ArtSource, Artwork, Picture};
use std::sync::Arc;

/// A picture with fewer pixels is scaled from a copy of twice its size. That is sharper, and for so
/// few it costs little.
const SMALL_PICTURE: u32 = 64 * 64;

impl Painter<'_> {
    pub(super) fn region(&self, id: Option<RegionId>) -> Option<&Region> {
        self.resources.pictures.regions.get(id?.index())
    }

    pub(super) fn picture(&self, picture: &Picture, target: &mut Target<'_>) -> Result<(), Error> {
        let Some(&region) = self.region(picture.region) else { return Ok(()) };
        let to_pixels = if picture.is_repeated { PixelRect::by_size } else { PixelRect::by_edges };
        let mut rect = self.checked(to_pixels(picture.bounds, self.scale).moved_by(self.origin))?;
        let framing = picture.fit.filter(|&fit| needs_framing(picture, fit, &region));
        let framing =
            framing.map(|fit| Framing::new(fit, picture.crop, rect, [region.width, region.height]));
        if let Some(Framing { size: [width, height], .. }) = framing {
            rect = rect.centered(width, height);
        }
        let level = self.level_for(region, framing.as_ref(), rect);
        let tint = self.scene.colors(&picture.tint);
        if self.surface == Surface::Backdrop {
            return self.blend_once(&level, tint, rect, target);
        }
        target.blit(self.kernels, &*self.sprite(&level, tint, rect)?, rect.x, rect.y);
        Ok(())
    }

    /// The part that shows of the smallest copy of a picture that is sharp enough for `rect`.
    pub(super) fn level_for(
        &self,
        region: Region,
        framing: Option<&Framing>,
        rect: PixelRect,
    ) -> Region {
        let shown = |level: Region| match framing {
            Some(framing) => part_of(level, framing.window([level.width, level.height])),
            None => level,
        };
        if self.uses_full_size {
            return shown(region);
        }
        // A box's edges are rounded, so it may have a pixel more than the copy that was made for it.
        let [width, height] = match rect.width.saturating_mul(rect.height) < SMALL_PICTURE {
            true => [rect.width * 2, rect.height * 2],
            false => [rect.width, rect.height],
        };
        let is_sharp = |region: &Region| {
            region.width.saturating_add(1) >= width && region.height.saturating_add(1) >= height
        };
        let halves = self.resources.pictures.levels(region).skip(1);
        let halves = halves.take_while(|half| half.width > 0 && half.height > 0).map(shown);
        halves.take_while(is_sharp).last().unwrap_or_else(|| shown(region))
    }

    /// A frame or a symbol, tinted, at the size of `rect`.
    pub(super) fn sprite(
        &self,
        region: &Region,
        tint: &[Color],
        rect: PixelRect,
    ) -> Result<Arc<Sprite>, Error> {
        let key = Key::new(region.hash).with_pair(rect.width, rect.height).with_colors(tint);
        self.cache.get_or_make(key, Retention::Kept, || self.make_sprite(region, tint, rect))
    }

    pub(super) fn make_sprite(
        &self,
        region: &Region,
        tint: &[Color],
        rect: PixelRect,
    ) -> Result<Sprite, Error> {
        let page = self.page(region.page)?;
        let source = crop(page.bytes(), region)?;
        let mut sprite = Sprite::blank(rect.width, rect.height, false);
        resample(self.kernels, source, rect, sprite.rows_mut());
        if let Some(tint) = Tint::new(tint) {
            tint.apply(sprite.bytes.as_chunks_mut().0);
        }
        Ok(sprite)
    }

    /// Paints a layer of a backdrop. The backdrop is what is cached, so a layer is tinted on its
    /// way there, and is copied only if it must be scaled.
    fn blend_once(
        &self,
        region: &Region,
        tint: &[Color],
        rect: PixelRect,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (page, scaled);
        let source = if [region.width, region.height] == [rect.width, rect.height] {
            page = self.page(region.page)?;
            crop(page.bytes(), region)?
        } else {
            scaled = self.sprite(region, &[], rect)?;
            scaled.pixels()
        };
        let Some(tint) = Tint::new(tint) else {
            target.blend(self.kernels, source, rect.x, rect.y);
            return Ok(());
        };
        let mut tinted = vec![[0; 4]; source.width as usize];
        for (y, row) in (rect.y..).zip(source.rows()) {
            tinted.as_flattened_mut().copy_from_slice(row);
            tint.apply(&mut tinted);
            target.blend(self.kernels, Pixels::row(tinted.as_flattened()), rect.x, y);
        }
        Ok(())
    }

    /// An artwork or its placeholder, in the middle of its `space`. `area` is that of the target.
    pub(super) fn artwork(
        &self,
        artwork: &Artwork,
        space: PixelRect,
        area: PixelRect,
    ) -> Result<Option<PlacedSprite>, Error> {
        let sized = |key: Key| key.with_pair(space.width, space.height);
        let sprite = match &artwork.source {
            ArtSource::Absent => return Ok(None),
            &ArtSource::Chunk { id, fit, crop } => {
                // Art that lies wholly in the target may stay as a JPEG's planes, which are smaller
                // than RGBA. Only whole rows can be read from those.
                let keeps_planes = space.intersect(area) == Some(space);
                let key = sized(Key::new(id.0).with_pair(fit as u32, keeps_planes.into()));
                self.cache.get_or_make(
                    key.with_crop(crop),
                    self.cache.unless_warming(Retention::OnTrial),
                    || {
                        let sprite = art::load(self, id, fit, crop, space)?;
                        Ok(if keeps_planes { sprite } else { sprite.into_rgba(self.kernels) })
                    },
                )?
            }
            ArtSource::Placeholder { seed, colors } => {
                let colors = self.scene.colors(colors);
                let key = sized(Key::new((*seed).into()).with_colors(colors));
                self.cache.get_or_make(
                    key,
                    self.cache.unless_warming(Retention::OnTrial),
                    || Ok(placeholder::paint(*seed, colors, space.width, space.height)),
                )?
            }
        };
        Ok(Some(PlacedSprite { rect: space.centered(sprite.width, sprite.height), sprite }))
    }
}

/// A contained picture is most often baked with clear margins to the very shape of its box. It is
/// then stretched, so that rounding cannot shift it.
fn needs_framing(picture: &Picture, fit: ArtFit, region: &Region) -> bool {
    let aspect = picture.bounds.width / picture.bounds.height;
    let misfit = (region.width as f32 - region.height as f32 * aspect).abs();
    let is_sound = region.width > 0 && region.height > 0;
    is_sound && (fit == ArtFit::Cover || misfit > 1.5 + 1.5 * aspect)
}

fn part_of(region: Region, window: PixelRect) -> Region {
    Region {
        hash: Key::new(region.hash).with_rect(window).get(),
        x: region.x.saturating_add(window.x as u32),
        y: region.y.saturating_add(window.y as u32),
        width: window.width,
        height: window.height,
        ..region
    }
}

/// A region's pixels on its page.
fn crop<'a>(page: &'a [u8], region: &Region) -> Result<Pixels<'a>, Error> {
    let Region { page_width, x, y, width, height, .. } = *region;
    let page_rows = page.len() as u64 / (u64::from(page_width) * 4).max(1);
    let is_inside = u64::from(x) + u64::from(width) <= u64::from(page_width)
        && u64::from(y) + u64::from(height) <= page_rows;
    if !is_inside || width == 0 || height == 0 {
        return Err(error::damaged("an atlas"));
    }
    let stride = page_width as usize * 4;
    Ok(Pixels { bytes: &page[y as usize * stride + x as usize * 4..], width, height, stride })
}

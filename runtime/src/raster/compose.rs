//! Drawing one laid-out card: its backdrop, then each element over it.

use super::backdrop::Backdrop;
use super::cache::{Key, Shelf};
use super::glyphs::Job;
use super::renderer::{Pictures, Tools};
use super::simd::Kernels;
use super::sprite::{Form, Sprite};
use super::target::{Alpha, Target};
use super::{art, bounds, placeholder};
use crate::database::Drawing;
use crate::format::Color;
use crate::format::images::Region;
use crate::format::layout::{Art, Coat, Content, Picture, Text};
use crate::geometry::{PixelRect, round};
use crate::layout::{Placed, Placement};
use crate::record::Record;
use crate::text::shape::SYMBOL;
use crate::{Card, DrawOptions, Error, Rect};

/// A layer that covers less than this share of the card is not worth a backdrop of its own.
const LARGE_LAYER: f32 = 1.0 / 32.0;

/// Few enough to stay in the first cache between being copied and being coated.
const ROWS_AT_ONCE: u32 = 4;

pub(super) struct Scene<'a> {
    pub card: &'a Card<'a>,
    pub drawing: &'a Drawing,
    pub placement: &'a Placement,
    pub options: &'a DrawOptions,
    /// Those of the card's finish.
    pub coats: &'a [Coat],
    /// Pixels to the card unit.
    pub scale: [f32; 2],
}

impl Scene<'_> {
    pub fn draw(
        &self,
        tools: &mut Tools,
        backdrops: &mut Shelf<Backdrop>,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (layers, mut rest) = self.placement.elements.split_at(self.backdrop_len());
        let key = Key::new(0).with_pair(target.width, target.height);
        let key = layers.iter().fold(key, |key, layer| self.layer_key(key, layer));
        let backdrop = backdrops.get_or_make(key, || self.flatten(tools, layers, target.area()))?;

        let (kernels, mut inset, mut art_place) = (tools.kernels, None, None);
        if let [placed, others @ ..] = rest
            && let Content::Art(art) = self.content(placed)
            && let Some((sprite, rect)) =
                self.art(&mut tools.pictures, kernels, art, placed, target.area())?
            && sprite.is_opaque()
            && rect.intersect(target.area()) == Some(rect)
        {
            (inset, rest, art_place) = (Some((sprite, rect)), others, Some((placed, rect)));
        }
        let (area, copy) = (target.area(), |target: &mut Target<'_>, rows| {
            backdrop.copy_to(kernels, target, rows, inset)
        });
        match tools.coater.prepare_card(self, area) {
            false => copy(target, 0..area.height as i32),
            true => (0..area.height).step_by(ROWS_AT_ONCE as usize).for_each(|y| {
                let (y, height) = (y as i32, ROWS_AT_ONCE.min(area.height - y));
                copy(target, y..y + height as i32);
                tools.coater.coat_card(kernels, self, PixelRect { y, height, ..area }, target);
            }),
        }
        if let Some((placed, rect)) = art_place {
            self.coats_on(placed)
                .for_each(|coat| tools.coater.coat(kernels, self, coat, rect, target));
        }
        for placed in rest {
            match self.is_coated(placed) {
                true => self.coated_element(tools, placed, target)?,
                false => self.element(tools, placed, target)?,
            }
        }
        if self.options.bounds {
            bounds::draw(&self.drawing.plan, &self.placement.elements, self.scale, target);
        }
        if target.alpha == Alpha::Straight {
            backdrop.translucent.iter().for_each(|&run| target.straighten(run));
        }
        Ok(())
    }

    pub fn content(&self, placed: &Placed) -> &Content {
        &placed.case(&self.drawing.plan).content
    }

    /// How many of the first elements are flattened: images and fills, up to the last large one.
    fn backdrop_len(&self) -> usize {
        let elements = &self.placement.elements;
        let flat = |placed: &&Placed| {
            matches!(self.content(placed), Content::Fill(_) | Content::Image(_))
                && self.coats_on(placed).next().is_none()
        };
        let [width, height] = self.drawing.plan.layout.size;
        let large =
            |placed: &Placed| placed.ink.width * placed.ink.height >= width * height * LARGE_LAYER;
        let run = &elements[..elements.iter().take_while(flat).count()];
        run.iter().rposition(large).map_or(0, |last| last + 1)
    }

    fn layer_key(&self, key: Key, layer: &Placed) -> Key {
        let rect = PixelRect::by_edges(layer.ink, self.scale);
        let key = key.with_pair(rect.x as u32, rect.y as u32).with_pair(rect.width, rect.height);
        match self.content(layer) {
            Content::Fill(color) => key.with_colors(&[self.fill(layer, **color).1]),
            Content::Image(picture) => key
                .with(self.chosen(picture, layer).map_or(0, |r| r.hash))
                .with_colors(&picture.tint),
            _ => key,
        }
    }

    fn flatten(
        &self,
        tools: &mut Tools,
        layers: &[Placed],
        area: PixelRect,
    ) -> Result<Backdrop, Error> {
        let mut pixels = vec![0; area.width as usize * area.height as usize * 4];
        let mut target = Target::new(&mut pixels, area.width, area.height)?;
        for layer in layers {
            self.element(tools, layer, &mut target)?;
        }
        Ok(Backdrop::new(pixels, area.width))
    }

    pub fn element(
        &self,
        tools: &mut Tools,
        placed: &Placed,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let kernels = tools.kernels;
        match self.content(placed) {
            Content::Fill(color) => {
                let (rect, color) = self.fill(placed, **color);
                target.fill(rect, color);
            }
            Content::Image(picture) => {
                let Some(region) = self.chosen(picture, placed) else { return Ok(()) };
                let rect = PixelRect::by_edges(placed.ink, self.scale);
                target.blit(
                    kernels,
                    self.sprite(tools, region, &picture.tint, rect)?,
                    rect.x,
                    rect.y,
                );
            }
            Content::Row(row) => {
                let Some(region) = self.chosen(&row.picture, placed) else { return Ok(()) };
                let first = Rect::from(placed.case(&self.drawing.plan).bounds);
                let size = PixelRect::by_size(first, self.scale);
                let sprite = self.sprite(tools, region, &row.picture.tint, size)?;
                for index in 0..placed.count {
                    let rect = PixelRect::by_size(row.nth(first, index), self.scale);
                    target.blit(kernels, sprite, rect.x, rect.y);
                }
            }
            Content::Art(art) => {
                if let Some((sprite, rect)) =
                    self.art(&mut tools.pictures, kernels, art, placed, target.area())?
                {
                    target.blit(kernels, sprite, rect.x, rect.y);
                }
            }
            Content::Text(style) => self.text(tools, style, placed, target)?,
        }
        Ok(())
    }

    /// A rule thinner than a pixel is drawn a pixel wide, and fainter.
    fn fill(&self, placed: &Placed, [red, green, blue, alpha]: Color) -> (PixelRect, Color) {
        let share = (placed.ink.width * self.scale[0]).min(1.0)
            * (placed.ink.height * self.scale[1]).min(1.0);
        let alpha = round(f32::from(alpha) * share) as u8;
        (PixelRect::by_edges(placed.ink, self.scale), [red, green, blue, alpha])
    }

    fn region(&self, image: u32) -> Option<&Region> {
        self.drawing.images.regions.get(image as usize)
    }

    fn chosen(&self, picture: &Picture, placed: &Placed) -> Option<&Region> {
        self.region(*picture.images.get(placed.choice)?)
    }

    fn sprite<'t>(
        &self,
        tools: &'t mut Tools,
        region: &Region,
        tint: &[Color],
        size: PixelRect,
    ) -> Result<&'t Sprite, Error> {
        let key = Key::new(region.hash).with_pair(size.width, size.height).with_colors(tint);
        let make = || Sprite::from_atlas(tools.kernels, self.card.db, region, tint, size);
        Ok(tools.pictures.sprites.get_or_make(key, make)?)
    }

    /// The card's artwork or its placeholder, and where it goes.
    fn art<'t>(
        &self,
        tools: &'t mut Pictures,
        kernels: Kernels,
        art: &Art,
        placed: &Placed,
        area: PixelRect,
    ) -> Result<Option<(&'t Sprite, PixelRect)>, Error> {
        let space = PixelRect::by_edges(placed.ink, self.scale);
        let number = self.drawing.plan.layout.elements[placed.element].face;
        let face = self.card.numbered(number).unwrap_or(*self.card);
        let names = art.field.map(|field| face.stored(field as usize)).unwrap_or_default();
        let name = names.items().nth(self.options.art).or(names.items().next());
        let sized = |key: Key| key.with_pair(space.width, space.height);
        let sprite = match name.and_then(|name| self.drawing.images.art(name)) {
            Some(index) => {
                let (hash, chunk) = self.card.db.chunk(index)?;
                // Without wide vectors, fetching RGBA is quicker than making it at each draw.
                let is_compact = kernels.is_vector() && space.intersect(area) == Some(space);
                let make = || {
                    let sprite = art::load(kernels, chunk, art.cover, space, &mut tools.decoded)?;
                    let expands = sprite.form == Form::Photo && !is_compact;
                    Ok::<_, Error>(if expands { sprite.expanded(kernels) } else { sprite })
                };
                tools.sprites.get_or_try(
                    sized(Key::new(hash).with_pair(art.cover.into(), is_compact.into())),
                    tools.trial_room,
                    make,
                )?
            }
            None if art.placeholder.is_empty() => return Ok(None),
            None => {
                // Each face gets a scene of its own.
                let id =
                    face.id().get().wrapping_add(face.face().unwrap_or(0) as u32 * 0x1000_0001);
                let make = || {
                    Ok::<_, Error>(placeholder::paint(
                        id,
                        &art.placeholder,
                        space.width,
                        space.height,
                    ))
                };
                tools.sprites.get_or_try(
                    sized(Key::new(id.into()).with_colors(&art.placeholder)),
                    tools.trial_room,
                    make,
                )?
            }
        };
        let (width, height) = (sprite.width, sprite.height);
        let x = space.x + (space.width as i32 - width as i32) / 2;
        let y = space.y + (space.height as i32 - height as i32) / 2;
        Ok(Some((sprite, PixelRect { x, y, width, height })))
    }

    fn text(
        &self,
        tools: &mut Tools,
        style: &Text,
        placed: &Placed,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (plan, placement) = (&self.drawing.plan, self.placement);
        let job = Job { db: self.card.db, plan, placement, placed, style, scale: self.scale };
        let kernels = tools.kernels;
        if !tools.glyphs.paint(kernels, &job, target)? {
            return Ok(());
        }
        let baselines = job.baselines();
        let (em_across, em_down) = (placed.fit.size * placed.fit.squeeze, placed.fit.size);
        for line in job.lines() {
            let baseline = baselines.pixel(line);
            for word in &placement.shaped.words[line.words.clone()] {
                for piece in
                    placement.shaped.pieces[word.pieces()].iter().filter(|p| p.slot == SYMBOL)
                {
                    let symbol = &plan.layout.symbols[usize::from(piece.index)];
                    let Some(region) = self.region(symbol.image) else { continue };
                    let (x, y) = (
                        word.origin + piece.x * em_across,
                        (symbol.drop - symbol.height) * em_down,
                    );
                    let (width, height) = (symbol.width * em_across, symbol.height * em_down);
                    let rect = PixelRect::by_size(Rect { x, y, width, height }, self.scale);
                    let [widest, highest] = target.largest_piece();
                    if rect.width > widest || rect.height > highest {
                        return Err(Error::damaged("a symbol"));
                    }
                    target.blit(
                        kernels,
                        self.sprite(tools, region, &[], rect)?,
                        rect.x,
                        baseline + rect.y,
                    );
                }
            }
        }
        Ok(())
    }
}

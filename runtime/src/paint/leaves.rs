//! Painting one shape, picture or text.

use super::edge::Edge;
use super::glyphs::{Baselines, TextJob};
use super::groups::apart;
use super::painter::{INK_MARGIN, Painter, Tools, paint_each};
use super::pixel::fade;
use super::shape;
use super::store::Retention;
use super::target::Target;
use cardpress_core::error::{self, Error};
use cardpress_core::model::color::Color;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::geometry::{PixelPoint, PixelRect, round};
use cardpress_core::scene::{Group, Leaf, Paint, Shape, TextBlock, TextOutline};

impl Painter<'_> {
    pub(super) fn leaf(
        &self,
        tools: &mut Tools,
        group: &Group,
        leaf: &Leaf,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        match leaf {
            Leaf::Shape(shape) => self.shape(shape, group.effects.is_clipped, target),
            Leaf::Picture(picture) => self.picture(picture, target),
            Leaf::Artwork(artwork) => {
                let space = self.checked(self.pixels_of(artwork.bounds))?;
                if let Some(art) = self.artwork(artwork, space, target.area())? {
                    target.blit(self.kernels, &art.sprite, art.rect.x, art.rect.y);
                }
                Ok(())
            }
            Leaf::Text(text) => self.text(tools, text, target),
        }
    }

    /// The largest that a picture or a glyph is drawn. It fits its box, and a box is at most three
    /// cards long, so a larger one has damaged numbers.
    pub(super) fn largest(&self) -> PixelRect {
        let card = PixelRect::by_size(self.scene.canvas.size.to_rect(), self.scale);
        let side = |pixels: u32| pixels.min(2 * self.longest_side) * 4 + 4;
        PixelRect::sized(side(card.width), side(card.height))
    }

    pub(super) fn checked(&self, rect: PixelRect) -> Result<PixelRect, Error> {
        let largest = self.largest();
        let is_sound = rect.width <= largest.width && rect.height <= largest.height;
        is_sound.then_some(rect).ok_or_else(|| error::damaged("a picture"))
    }

    fn shape(
        &self,
        shape: &Shape,
        will_be_cut: bool,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        // A rule that is thinner than a pixel is drawn a pixel wide, and fainter.
        let opacity = (shape.bounds.width * self.scale.x).min(1.0)
            * (shape.bounds.height * self.scale.y).min(1.0);
        if let Shape {
            contour: Contour::Square,
            fill: Some(Paint::Solid(color)),
            stroke: None,
            ..
        } = shape
        {
            target.fill(self.pixels_of(shape.bounds), faded(*color, opacity));
            return Ok(());
        }
        let edge = Edge::new(shape.bounds, shape.contour, self.scale);
        let place = edge.rect.moved_by(self.origin);
        let Some(shown) = place.intersect(target.area()) else { return Ok(()) };
        let part = shown.moved_by(-place.origin());
        let key = self.with_paints(edge.key(), shape).with_rect(part);
        let key = key.with_pair(opacity.to_bits(), will_be_cut.into());
        let layer =
            self.cache.get_or_make(key, self.cache.unless_warming(Retention::OnTrial), || {
                let mut layer = shape::paint(self.scene, shape, &edge, part, will_be_cut)?;
                layer.fade(opacity);
                Ok(layer.packed())
            })?;
        layer.blend(self.kernels, target, place.origin());
        Ok(())
    }

    fn job<'a>(&'a self, text: &'a TextBlock, outline: Option<TextOutline>) -> TextJob<'a> {
        let baselines = Baselines::new(self.scene, text, self.scale);
        TextJob { painter: self, text, baselines, outline }
    }

    /// Paints a text's letters, the lines under and through them, and its symbols.
    pub(super) fn text(
        &self,
        tools: &mut Tools,
        text: &TextBlock,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let (job, kernels) = (self.job(text, None), self.kernels);
        self.rules(&job, 0, target);
        let letters = tools.glyphs.paint(&job, target);
        let symbols = paint_each(self.scene.inline_pictures(text), |picture| {
            let Some(region) = self.resources.inline_region(picture.source) else { return Ok(()) };
            let rect =
                self.checked(PixelRect::by_size(picture.bounds, self.scale).moved_by(self.origin))?;
            let sprite = self.sprite(&self.level_for(*region, None, rect), &[], rect)?;
            target.blit(kernels, &sprite, rect.x, job.baselines.pixel(picture.baseline) + rect.y);
            Ok(())
        });
        letters.and(symbols)
    }

    pub(super) fn text_outline(
        &self,
        tools: &mut Tools,
        text: &TextBlock,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let Some(outline) = text.outline else { return Ok(()) };
        let color = outline.color.with_alpha(255);
        let job = self.job(text, Some(TextOutline { color, ..outline }));
        let draw = |tools: &mut Tools, target: &mut Target<'_>| {
            self.rules(&job, round(outline.width * text.fit.size * self.scale.y) as u32, target);
            tools.glyphs.paint(&job, target)
        };
        if outline.color == color {
            return draw(tools, target);
        }
        // The outlines of neighbours overlap, so a translucent one is faded as a whole.
        let rect = self.pixels_of(text.ink).grown(INK_MARGIN);
        apart(tools, rect, target, |tools, layer, rect, target| {
            draw(tools, layer)?;
            let pixels = layer.rows(rect).flat_map(|row| row.as_chunks_mut().0);
            pixels.for_each(|pixel| fade(pixel, outline.color.alpha));
            target.blend(self.kernels, layer.crop(rect), rect.x, rect.y);
            Ok(())
        })
    }

    /// Paints the lines under and through a text's words, or their outlines, grown by `spread` pixels.
    fn rules(&self, job: &TextJob<'_>, spread: u32, target: &mut Target<'_>) {
        for rule in self.scene.rules(job.text) {
            let baseline = PixelPoint { x: 0, y: job.baselines.pixel(rule.baseline) };
            let rect = PixelRect::by_size(rule.bounds, self.scale)
                .moved_by(baseline)
                .moved_by(self.origin);
            let opacity = (rule.bounds.height * self.scale.y + spread as f32).min(1.0);
            let color = job.outline.map_or(rule.color, |outline| outline.color);
            target.fill(rect.grown(spread), faded(color, opacity));
        }
    }
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha(round(f32::from(color.alpha) * opacity) as u8)
}

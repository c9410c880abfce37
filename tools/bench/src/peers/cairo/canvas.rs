//! The peer's target and caches, and its two ways to draw a card.

use super::layers::{Layers, blank, cover};
use super::typeset::{SetText, Typesetter};
use super::{Assets, Scene, add_rectangle};
use crate::Result;
use cairo::{Context, Filter, Format, ImageSurface, Operator};
use cardpress_core::model::geometry::PixelRect;
use cardpress_runtime::{Card, Database};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub struct Canvas<'a> {
    assets: &'a Assets,
    size: [u32; 2],
    surface: ImageSurface,
    context: Context,
    layers: Layers<'a>,
    typesetter: Typesetter<'a>,
    /// The last artwork decoded, kept for its memory.
    decoded: ImageSurface,
}

/// All that Cairo can keep of one card, short of its pixels: scaled art and placed glyphs.
pub struct Prepared {
    art: ImageSurface,
    pub texts: Vec<SetText>,
}

impl<'a> Canvas<'a> {
    pub fn new(assets: &'a Assets, size: [u32; 2]) -> Result<Self> {
        let surface = blank(Format::ARgb32, size)?;
        Ok(Self {
            assets,
            size,
            context: Context::new(&surface)?,
            surface,
            layers: Layers::new(assets),
            typesetter: Typesetter::new(assets, size)?,
            decoded: blank(Format::ARgb32, [1, 1])?,
        })
    }

    pub fn describe(
        &mut self,
        db: &Database,
        card: &Card<'_>,
        jpeg: &'a [u8],
    ) -> Result<Scene<'a>> {
        Scene::new((db, card, jpeg), self.assets, &mut self.layers, self.size)
    }

    pub fn prepare(&mut self, scene: &Scene<'_>) -> Result<Prepared> {
        self.decode(scene.jpeg)?;
        let art = blank(Format::ARgb32, [scene.art.width, scene.art.height])?;
        let whole = PixelRect { x: 0, y: 0, ..scene.art };
        cover(&Context::new(&art)?, &self.decoded, whole, Filter::Bilinear)?;
        let texts = scene.texts.iter().map(|text| self.typesetter.set(text, &mut self.layers));
        Ok(Prepared { art, texts: texts.collect::<Result<_>>()? })
    }

    pub fn redraw(&self, scene: &Scene<'_>, prepared: &Prepared) -> Result<()> {
        self.draw_without_text(scene, prepared)?;
        prepared.texts.iter().try_for_each(|text| text.draw(&self.context))
    }

    pub fn draw_without_text(&self, scene: &Scene<'_>, prepared: &Prepared) -> Result<()> {
        self.copy_backdrop(scene)?;
        self.copy(&prepared.art, [scene.art.x, scene.art.y], &[scene.art])?;
        scene.layers.iter().try_for_each(|layer| layer.draw(&self.context))
    }

    /// Scales the art straight onto the card, and keeps nothing for a redraw.
    pub fn first_sight(&mut self, scene: &Scene<'_>) -> Result<()> {
        self.copy_backdrop(scene)?;
        self.decode(scene.jpeg)?;
        cover(&self.context, &self.decoded, scene.art, Filter::Bilinear)?;
        scene.layers.iter().try_for_each(|layer| layer.draw(&self.context))?;
        for text in &scene.texts {
            self.typesetter.set(text, &mut self.layers)?.draw(&self.context)?;
        }
        Ok(())
    }

    /// Its red and blue are exchanged, which changes neither the time nor the size.
    pub fn write_png(&self, path: &std::path::Path) -> Result<()> {
        let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
        Ok(self.surface.write_to_png(&mut file)?)
    }

    pub fn pixels(&self) -> Result<Vec<u8>> {
        let mut pixels = Vec::new();
        self.surface.with_data(|data| pixels = data.to_vec())?;
        Ok(pixels)
    }

    /// Leaves out the art's box, so that no pixel is written twice.
    fn copy_backdrop(&self, scene: &Scene<'_>) -> Result<()> {
        let ([width, height], art) = (self.size, scene.art);
        let (right, bottom) = (art.x + art.width as i32, art.y + art.height as i32);
        let around = [
            PixelRect { x: 0, y: 0, width, height: art.y as u32 },
            PixelRect { x: 0, width: art.x as u32, ..art },
            PixelRect { x: right, width: width - right as u32, ..art },
            PixelRect { x: 0, y: bottom, width, height: height - bottom as u32 },
        ];
        self.copy(&scene.backdrop, [0, 0], &around)
    }

    fn copy(&self, source: &ImageSurface, [x, y]: [i32; 2], parts: &[PixelRect]) -> Result<()> {
        self.context.set_operator(Operator::Source);
        self.context.set_source_surface(source, x.into(), y.into())?;
        parts.iter().for_each(|&part| add_rectangle(&self.context, part));
        self.context.fill()?;
        self.context.set_operator(Operator::Over);
        Ok(())
    }

    fn decode(&mut self, jpeg: &[u8]) -> Result<()> {
        let options = DecoderOptions::new_fast().jpeg_set_out_colorspace(ColorSpace::RGBA);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
        decoder.decode_headers()?;
        let (width, height) = decoder.dimensions().ok_or("a JPEG has no size")?;
        if (self.decoded.width() as usize, self.decoded.height() as usize) != (width, height) {
            self.decoded = blank(Format::ARgb32, [width as u32, height as u32])?;
        }
        Ok(decoder.decode_into(&mut self.decoded.data()?)?)
    }
}

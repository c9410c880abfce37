//! Painting part of a scene alone, for Cardpress's own tools. The traits have no stable API.

use super::layer::Layer;
use super::painter::{Painter, Surface, Tools};
use super::pixel::Pixel;
use super::target::check_size;
use super::{DrawOptions, Renderer, art, overlay, placeholder, shadow};
use crate::card::Card;
use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_core::layout::SceneBuilder;
use cardpress_core::model::geometry::{PixelRect, Scale};
use cardpress_core::model::layout::ArtFit;
use cardpress_core::model::pictures::Crop;
use cardpress_core::painting::{CardExt, FinishedScene, RendererExt, ScenePart, WholePicture};
use cardpress_core::scene::{Scene, trees};

impl CardExt<DrawOptions> for Card<'_> {
    fn finished_scene(&self, options: &DrawOptions) -> Result<FinishedScene, Error> {
        let mut builder = SceneBuilder::default();
        self.view.lay_out(options.finished_request(self.view, options.side())?, &mut builder)?;
        let scene = builder.into_scene();
        Ok(FinishedScene { scene, tilt: options.tilt, shows_bounds: options.bounds })
    }
}

impl RendererExt for Renderer {
    fn paint_part(
        &mut self,
        blob: &Blob,
        FinishedScene { scene, tilt, .. }: &FinishedScene,
        part: ScenePart<'_>,
        scale: Scale,
        area: PixelRect,
    ) -> Result<Vec<Pixel>, Error> {
        let mut layer = Layer::clear(area)?;
        self.cache.start_draw();
        let painter = Painter {
            origin: -area.origin(),
            tilt: *tilt,
            surface: Surface::Layer,
            ..Painter::new(scene, blob, &self.cache, self.kernels, scale)?
        };
        let result = painter.part(&mut self.tools, part, &mut layer);
        self.trim();
        result.map(|()| layer.pixels)
    }

    fn paint_picture(
        &mut self,
        blob: &Blob,
        picture: &WholePicture,
        [width, height]: [u32; 2],
    ) -> Result<Vec<Pixel>, Error> {
        check_size(width, height)?;
        let (scene, size) = (Scene::default(), PixelRect::sized(width, height));
        self.cache.start_draw();
        let painter =
            Painter::new(&scene, blob, &self.cache, self.kernels, Scale { x: 1.0, y: 1.0 })?;
        let sprite = match picture {
            WholePicture::Region { region, tint } => {
                painter.make_sprite(&painter.level_for(*region, None, size), tint, size)
            }
            WholePicture::Artwork(id) => {
                art::load(&painter, *id, ArtFit::Cover, Crop::default(), size)
            }
            WholePicture::Placeholder { seed, colors } => {
                Ok(placeholder::paint(*seed, colors, width, height))
            }
        };
        self.trim();
        let sprite = sprite?.into_rgba(self.kernels);
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        sprite.pixels().rows().for_each(|row| pixels.extend_from_slice(row.as_chunks().0));
        Ok(pixels)
    }
}

impl Painter<'_> {
    fn part(&self, tools: &mut Tools, part: ScenePart<'_>, layer: &mut Layer) -> Result<(), Error> {
        match part {
            ScenePart::Trees(groups) => {
                let mut target = layer.as_target()?;
                trees(groups).try_for_each(|tree| self.tree(tools, tree, &mut target))
            }
            ScenePart::Content(tree) => self.content(tools, tree, &mut layer.as_target()?),
            ScenePart::Leaves(group, leaves) => {
                self.under_foil(tools, group, leaves, &mut layer.as_target()?)
            }
            ScenePart::Shadow(tree) => {
                let Some(own) = tree.root().effects.shadow else { return Ok(()) };
                Self { has_foil: false, ..*self }.cut_content(tools, tree, layer)?;
                let shade = shadow::shade(layer, own, self.scale);
                let strength = f32::from(own.color.alpha) / 255.0;
                for (pixel, shade) in layer.pixels.iter_mut().zip(shade) {
                    *pixel = [0, 0, 0, (shade * strength + 0.5) as u8];
                }
                Ok(())
            }
            ScenePart::Bounds => {
                overlay::draw(self, &mut layer.as_target()?);
                Ok(())
            }
        }
    }
}

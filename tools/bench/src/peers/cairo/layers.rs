//! Frames, shapes and symbols, tinted, scaled and flattened once.

use super::shapes::{Figure, add_contour};
use super::{Assets, add_rectangle, set_color};
use crate::Result;
use cairo::{Context, Extend, Filter, Format, ImageSurface, Operator};
use cardpress_core::model::color::Color;
use cardpress_core::model::contour::{Contour, Corners};
use cardpress_core::model::geometry::{PixelRect, Scale};
use cardpress_core::model::ids::RegionId;
use cardpress_core::scene::{Paint, Scene, Shape};
use std::collections::HashMap;

/// A picture at the size that it is drawn.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Scaled {
    region: RegionId,
    tint: Vec<[u8; 4]>,
    size: [u32; 2],
}

/// Something that is drawn at whole pixels.
#[derive(Clone, PartialEq)]
pub enum Layer {
    Picture(ImageRef, PixelRect),
    Fill(Color, PixelRect),
}

/// A surface, which equals only itself.
#[derive(Clone)]
pub struct ImageRef(ImageSurface);

impl PartialEq for ImageRef {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_raw_none() == other.0.to_raw_none()
    }
}

impl Layer {
    pub fn draw(&self, context: &Context) -> Result<()> {
        let (Self::Picture(_, rect) | Self::Fill(_, rect)) = *self;
        match self {
            Self::Picture(image, _) => {
                context.set_source_surface(&image.0, rect.x.into(), rect.y.into())?;
            }
            Self::Fill(color, _) => set_color(context, *color),
        }
        add_rectangle(context, rect);
        Ok(context.fill()?)
    }
}

/// Some layers, and the picture that they show through.
#[derive(PartialEq)]
struct Masked {
    layers: Vec<Layer>,
    mask: Layer,
}

pub struct Layers<'a> {
    assets: &'a Assets,
    scaled: HashMap<Scaled, ImageRef>,
    figures: Vec<(Figure, ImageRef)>,
    masked: Vec<(Masked, ImageRef)>,
    backdrops: Vec<(Vec<Layer>, ImageSurface)>,
}

impl<'a> Layers<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            scaled: HashMap::new(),
            figures: Vec::new(),
            masked: Vec::new(),
            backdrops: Vec::new(),
        }
    }

    pub fn picture(&mut self, region: RegionId, tint: &[Color], rect: PixelRect) -> Result<Layer> {
        let tint = Vec::from_iter(tint.iter().map(|color| color.to_bytes()));
        let key = Scaled { region, tint: tint.clone(), size: [rect.width, rect.height] };
        if let Some(known) = self.scaled.get(&key) {
            return Ok(Layer::Picture(known.clone(), rect));
        }
        let (mut pixels, size) = self.assets.picture(region)?;
        if !tint.is_empty() {
            pixels.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = tinted(*pixel, &tint));
        }
        let [width, height] = size.map(|side| side as i32);
        let source =
            ImageSurface::create_for_data(pixels, Format::ARgb32, width, height, width * 4)?;
        let surface = blank(Format::ARgb32, key.size)?;
        let whole = PixelRect { x: 0, y: 0, ..rect };
        cover(&Context::new(&surface)?, &source, whole, Filter::Good)?;
        Ok(Layer::Picture(self.scaled.entry(key).or_insert(ImageRef(surface)).clone(), rect))
    }

    /// A plain box is filled at each draw. Any other shape is drawn once, and kept.
    pub fn shape(&mut self, scene: &Scene, shape: &Shape, scale: Scale) -> Result<Layer> {
        let rect = PixelRect::by_edges(shape.bounds, scale);
        if let Shape {
            contour: Contour::Square,
            fill: Some(Paint::Solid(color)),
            stroke: None,
            ..
        } = shape
        {
            return Ok(Layer::Fill(*color, rect));
        }
        let figure = Figure::new(scene, shape, scale)?;
        let size = figure.size;
        Ok(Layer::Picture(drawn_once(&mut self.figures, figure, size, Figure::draw)?, rect))
    }

    /// One layer that has these, where the mask is opaque.
    pub fn masked(&mut self, layers: Vec<Layer>, mask: Layer) -> Result<Layer> {
        let (Layer::Picture(_, rect) | Layer::Fill(_, rect)) = mask;
        let draw = |masked: &Masked, context: &Context| {
            context.translate((-rect.x).into(), (-rect.y).into());
            masked.layers.iter().try_for_each(|layer| layer.draw(context))?;
            context.set_operator(Operator::DestIn);
            masked.mask.draw(context)
        };
        let (key, size) = (Masked { layers, mask }, [rect.width, rect.height]);
        Ok(Layer::Picture(drawn_once(&mut self.masked, key, size, draw)?, rect))
    }

    /// One surface for all the cards that have these layers under their art. Nothing else reaches a
    /// card's corners, so they are cut here, to a `radius` in pixels.
    pub fn backdrop(
        &mut self,
        layers: Vec<Layer>,
        size: [u32; 2],
        radius: f32,
    ) -> Result<ImageSurface> {
        if let Some((_, known)) = self.backdrops.iter().find(|(known, _)| *known == layers) {
            return Ok(known.clone());
        }
        let surface = blank(Format::ARgb32, size)?;
        let context = Context::new(&surface)?;
        layers.iter().try_for_each(|layer| layer.draw(&context))?;
        add_contour(
            &context,
            Contour::Rounded(Corners::new([radius; 4])),
            size.map(f64::from),
            1.0,
        )?;
        context.set_source_rgb(0.0, 0.0, 0.0);
        context.set_operator(Operator::DestIn);
        context.fill()?;
        self.backdrops.push((layers, surface.clone()));
        Ok(surface)
    }
}

/// The picture that a list has for a key. One that it lacks is drawn, and added.
fn drawn_once<K: PartialEq>(
    list: &mut Vec<(K, ImageRef)>,
    key: K,
    size: [u32; 2],
    draw: impl FnOnce(&K, &Context) -> Result<()>,
) -> Result<ImageRef> {
    if let Some((_, known)) = list.iter().find(|(known, _)| *known == key) {
        return Ok(known.clone());
    }
    let picture = ImageRef(blank(Format::ARgb32, size)?);
    draw(&key, &Context::new(&picture.0)?)?;
    list.push((key, picture.clone()));
    Ok(picture)
}

pub fn blank(format: Format, [width, height]: [u32; 2]) -> Result<ImageSurface> {
    Ok(ImageSurface::create(format, width as i32, height as i32)?)
}

/// Replaces a rectangle with the middle of a picture, scaled to cover it.
pub fn cover(
    context: &Context,
    source: &ImageSurface,
    rect: PixelRect,
    filter: Filter,
) -> Result<()> {
    let [from_width, from_height] = [source.width(), source.height()].map(f64::from);
    let [width, height] = [rect.width, rect.height].map(f64::from);
    let scale = (width / from_width).max(height / from_height);
    context.save()?;
    add_rectangle(context, rect);
    context.translate(f64::from(rect.x) + width / 2.0, f64::from(rect.y) + height / 2.0);
    // Shapes that differ only by rounding are stretched, not cropped.
    if (from_width * scale - width).max(from_height * scale - height) < 2.0 {
        context.scale(width / from_width, height / from_height);
    } else {
        context.scale(scale, scale);
    }
    context.set_source_surface(source, -from_width / 2.0, -from_height / 2.0)?;
    context.source().set_filter(filter);
    context.source().set_extend(Extend::Pad);
    context.set_operator(Operator::Source);
    context.fill()?;
    Ok(context.restore()?)
}

/// Maps a pixel's grey to evenly spaced colours. One colour is a ramp from black.
fn tinted(pixel: [u8; 4], tint: &[[u8; 4]]) -> [u8; 4] {
    let from_black = [[0, 0, 0, tint[0][3]], tint[0]];
    let stops = if tint.len() == 1 { &from_black } else { tint };
    let [red, green, blue, alpha] = pixel.map(f32::from);
    let grey = ((0.2126 * red + 0.7152 * green + 0.0722 * blue) / alpha.max(1.0)).min(1.0);
    let position = grey * (stops.len() - 1) as f32;
    let stop = (position as usize).min(stops.len() - 2);
    let [red, green, blue, opacity] = std::array::from_fn(|channel| {
        let [low, high] = [stop, stop + 1].map(|at| f32::from(stops[at][channel]));
        low + (high - low) * (position - stop as f32)
    });
    [red, green, blue, 255.0].map(|value| (value * alpha * opacity / 65025.0).round() as u8)
}

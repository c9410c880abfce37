//! Foil: bands of colour over a card, or over some of its elements.

use super::compose::Scene;
use super::pattern::Patterns;
use super::renderer::Tools;
use super::simd::{Kernels, divide_by_255, paint};
use super::sprite::Pixels;
use super::target::Target;
use crate::Error;
use crate::format::Color;
use crate::format::layout::{Coat, Content, Effect, Pattern};
use crate::geometry::{PixelRect, round};
use crate::layout::Placed;

/// How far rounding may put an element's pixels outside its ink.
const INK_MARGIN: u32 = 2;
/// The width of an `edge`, as a share of the card's.
const EDGE_WIDTH: f32 = 1.0 / 480.0;

/// Memory that is kept between draws.
#[derive(Default)]
pub(super) struct Coater {
    /// For each coat of the whole card.
    of_card: Vec<[Bands; 2]>,
    of_element: [Bands; 2],
    patterns: Patterns,
    /// As large as the card. An element is drawn and coated here, apart from what lies under it.
    layer: Vec<u8>,
    outline: Vec<[u8; 4]>,
}

impl Coater {
    pub fn bytes(&self) -> usize {
        let bands = self.of_card.iter().flatten().chain(&self.of_element);
        let strips = bands.map(|bands| bands.strip.capacity()).sum::<usize>();
        self.layer.capacity() + self.patterns.bytes() + (strips + self.outline.capacity()) * 4
    }

    /// Readies the coats of the whole card, and says whether there are any.
    pub fn prepare_card(&mut self, scene: &Scene<'_>, area: PixelRect) -> bool {
        let count = scene.coats_of_card().count();
        self.of_card.resize_with(self.of_card.len().max(count), Default::default);
        self.of_card
            .iter_mut()
            .zip(scene.coats_of_card())
            .for_each(|(bands, coat)| scene.fill_bands(bands, coat, area));
        count > 0
    }

    pub fn coat_card(
        &mut self,
        kernels: Kernels,
        scene: &Scene<'_>,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        for (bands, coat) in self.of_card.iter().zip(scene.coats_of_card()) {
            apply(kernels, &mut self.patterns, coat, bands, rect, target);
        }
    }

    pub fn coat(
        &mut self,
        kernels: Kernels,
        scene: &Scene<'_>,
        coat: &Coat,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        scene.fill_bands(&mut self.of_element, coat, rect);
        apply(kernels, &mut self.patterns, coat, &self.of_element, rect, target);
    }
}

/// Slanted bands. Each row is a stretch of one strip, so a pixel costs no look-up.
#[derive(Default)]
struct Bands {
    strip: Vec<Color>,
    slope: f32,
    first: i32,
}

impl Bands {
    /// `period` and `slope` are in pixels, and `shade` gives what to store for a colour.
    fn fill(
        &mut self,
        colors: &[Color],
        [period, slope, phase]: [f32; 3],
        rect: PixelRect,
        shade: impl Fn(f32) -> u8,
    ) {
        // A target of an odd shape must not make the strip endless.
        self.slope = slope.clamp(-16.0, 16.0);
        let ends = [rect.y, rect.y + rect.height as i32 - 1].map(|y| round(y as f32 * self.slope));
        self.first = rect.x + ends[0].min(ends[1]);
        let (count, len) = (colors.len(), (rect.width + ends[0].abs_diff(ends[1])) as i32);
        let wrap = |stop: usize| if stop < count { stop } else { (stop - count).min(count - 1) };
        self.strip.clear();
        self.strip.extend((self.first..self.first + len).map(|x| {
            let turns = x as f32 / period + phase;
            let at = (turns - crate::geometry::floor(turns) as f32).clamp(0.0, 1.0) * count as f32;
            let (stop, part) = (at as usize, at - (at as usize) as f32);
            let (low, high) = (colors[wrap(stop)], colors[wrap(stop + 1)]);
            let part = part * part * (3.0 - 2.0 * part);
            let channel =
                |c: usize| shade(f32::from(low[c]) * (1.0 - part) + f32::from(high[c]) * part);
            [channel(0), channel(1), channel(2), 0]
        }));
    }

    fn row(&self, rect: PixelRect, y: i32) -> &[Color] {
        let start = rect.x + round(y as f32 * self.slope) - self.first;
        &self.strip[start as usize..][..rect.width as usize]
    }
}

impl Scene<'_> {
    pub fn coats_on(&self, placed: &Placed) -> impl Iterator<Item = &Coat> {
        self.coats.iter().filter(|coat| coat.elements.contains(&(placed.element as u32)))
    }

    fn coats_of_card(&self) -> impl Iterator<Item = &Coat> {
        self.coats.iter().filter(|coat| coat.elements.is_empty())
    }

    /// Text is printed over the foil of a whole card, and so stays legible.
    fn is_under_foil(&self, placed: &Placed) -> bool {
        self.coats_of_card().next().is_some() && !matches!(self.content(placed), Content::Text(_))
    }

    pub fn is_coated(&self, placed: &Placed) -> bool {
        self.is_under_foil(placed) || self.coats_on(placed).next().is_some()
    }

    pub fn coated_element(
        &self,
        tools: &mut Tools,
        placed: &Placed,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let rect = PixelRect::by_edges(placed.ink, self.scale).grown(INK_MARGIN);
        let Some(rect) = rect.intersect(target.area()) else { return Ok(()) };
        let mut bytes = std::mem::take(&mut tools.coater.layer);
        bytes.resize(bytes.len().max(target.width as usize * target.height as usize * 4), 0);
        let mut layer = Target::new(&mut bytes, target.width, target.height)?;
        layer.rows(rect).for_each(|row| row.fill(0));
        self.element(tools, placed, &mut layer)?;
        if self.is_under_foil(placed) {
            tools.coater.coat_card(tools.kernels, self, rect, &mut layer);
        }
        for coat in self.coats_on(placed) {
            tools.coater.coat(tools.kernels, self, coat, rect, &mut layer);
            if let Some(color) = coat.edge {
                outline(
                    tools.kernels,
                    &mut tools.coater.outline,
                    layer.crop(rect),
                    color,
                    rect,
                    target,
                );
            }
        }
        // A thin stroke covers only part of its pixels, so an edge would show through one pass.
        let has_edge = self.coats_on(placed).any(|coat| coat.edge.is_some());
        for _ in 0..if has_edge { 3 } else { 1 } {
            target.lay(tools.kernels, layer.crop(rect), false, [rect.x, rect.y]);
        }
        tools.coater.layer = bytes;
        Ok(())
    }

    fn fill_bands(&self, [first, second]: &mut [Bands; 2], coat: &Coat, rect: PixelRect) {
        let (period, slope) =
            (coat.period * self.scale[0], coat.slope * self.scale[0] / self.scale[1]);
        let tilt = self.options.tilt;
        if coat.effect == Effect::Metal {
            return first
                .fill(&coat.colors, [period, slope, -tilt], rect, |value| (value + 0.5) as u8);
        }
        let signed = |value: f32| ((127.5 - value) * coat.strength + 128.5) as u8 ^ 128;
        first.fill(&coat.colors, [period, slope, -tilt], rect, signed);
        // A second set crosses the first and slides against it, and the pattern picks between them.
        if coat.pattern != Pattern::Smooth {
            second.fill(&coat.colors, [period * 0.7, slope * -0.6, tilt + 0.4], rect, signed);
        }
    }
}

/// Coats premultiplied pixels that lie inside the target. Their alpha stays.
fn apply(
    kernels: Kernels,
    patterns: &mut Patterns,
    coat: &Coat,
    [first, second]: &[Bands; 2],
    rect: PixelRect,
    target: &mut Target<'_>,
) {
    let width = target.width;
    let rows = (rect.y..).zip(target.rows(rect));
    if coat.effect == Effect::Metal {
        let strength = round(coat.strength * 255.0) as u8;
        for (y, row) in rows {
            let pixels = row.as_chunks_mut::<4>().0.iter_mut().zip(first.row(rect, y));
            for (pixel, color) in pixels.filter(|(pixel, _)| pixel[3] != 0) {
                paint(pixel, under_alpha(*color, pixel[3]), strength);
            }
        }
        return;
    }
    let (pattern, second) = (
        patterns.get(coat.pattern, width),
        if coat.pattern == Pattern::Smooth { first } else { second },
    );
    for (y, row) in rows {
        let bands = [first, second].map(|bands| bands.row(rect, y).as_flattened());
        kernels.shimmer(row, bands, &pattern.row(y)[rect.x as usize..]);
    }
}

fn under_alpha([red, green, blue, _]: Color, alpha: u8) -> Color {
    [red, green, blue, 255].map(|value| divide_by_255(u16::from(value) * u16::from(alpha)))
}

/// Draws the shape of `source` in one colour, moved each way from `rect`.
fn outline(
    kernels: Kernels,
    shape: &mut Vec<Color>,
    source: Pixels<'_>,
    color: Color,
    rect: PixelRect,
    target: &mut Target<'_>,
) {
    // A line thinner than a pixel is a pixel wide, and fainter.
    let width = target.width as f32 * EDGE_WIDTH;
    let (step, opacity) = (round(width).max(1), round(f32::from(color[3]) * width.min(1.0)) as u16);
    shape.clear();
    for row in source.rows() {
        let alphas = row.as_chunks::<4>().0.iter().map(|pixel| u16::from(pixel[3]));
        shape.extend(alphas.map(|alpha| under_alpha(color, divide_by_255(alpha * opacity))));
    }
    let shape = Pixels { bytes: shape.as_flattened(), stride: source.width as usize * 4, ..source };
    for [x, y] in [[-step, 0], [step, 0], [0, -step], [0, step]] {
        target.lay(kernels, shape, false, [rect.x + x, rect.y + y]);
    }
}

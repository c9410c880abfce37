//! Foil: bands of colour over a card, or over some of its elements.

use super::pattern::Patterns;
use super::pixel::{Pixel, divide_by_255, paint, premultiplied};
use super::simd::{Kernels, Shades};
use super::sprite::Pixels;
use super::target::Target;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{MAX_SIDE, PixelPoint, PixelRect, Scale, round};
use cardpress_core::model::layout::{Effect, Foil, Pattern};
use cardpress_core::scene::{Coat, Scene};

/// The width of an `edge`, as a share of the card's.
const EDGE_WIDTH: f32 = 1.0 / 480.0;

/// What decides where a coat's bands fall, besides the coat.
#[derive(Clone, Copy)]
pub(super) struct Light<'a> {
    pub scene: &'a Scene,
    pub scale: Scale,
    /// Where the card's corner lies in the target. The bands keep their place on the card.
    pub origin: PixelPoint,
    /// The bands go once through their colours as this goes from 0 to 1.
    pub tilt: f32,
    /// All that it falls on is known to be opaque. This changes no pixel.
    pub is_on_opaque: bool,
}

impl Light<'_> {
    /// The card's width in pixels.
    fn card_width(&self) -> u32 {
        (round(self.scene.canvas.size.width * self.scale.x) as u32).clamp(1, MAX_SIDE)
    }
}

/// Coats pixels, in memory that is kept between draws.
#[derive(Default)]
pub(super) struct Coater {
    /// The bands of each coat of the whole card.
    of_card: Vec<CrossedBands>,
    of_group: CrossedBands,
    patterns: Patterns,
    /// The shape of a group, in the colour of its edge.
    silhouette: Vec<Pixel>,
}

impl Coater {
    pub fn bytes(&self) -> usize {
        let bands = self.of_card.iter().chain([&self.of_group]);
        let strips = bands.map(|band| band.first.strip.capacity() + band.second.strip.capacity());
        self.patterns.bytes() + (strips.sum::<usize>() + self.silhouette.capacity()) * 4
    }

    /// Works out the bands of the whole card's coats, for [`Self::coat_card`].
    pub fn prepare_card(&mut self, light: Light<'_>, area: PixelRect) {
        let coats = light.scene.card_coats();
        self.of_card.resize_with(self.of_card.len().max(coats.len()), Default::default);
        for (bands, coat) in self.of_card.iter_mut().zip(coats) {
            bands.fill(light, coat, area);
        }
    }

    /// Lays the whole card's coats over part of the target.
    pub fn coat_card(
        &mut self,
        kernels: Kernels,
        light: Light<'_>,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        for (bands, coat) in self.of_card.iter().zip(light.scene.card_coats()) {
            bands.apply(kernels, &mut self.patterns, light, &coat.foil, rect, target);
        }
    }

    /// Lays one of a group's own coats over part of the target.
    pub fn coat(
        &mut self,
        kernels: Kernels,
        light: Light<'_>,
        coat: &Coat,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        self.of_group.fill(light, coat, rect);
        self.of_group.apply(kernels, &mut self.patterns, light, &coat.foil, rect, target);
    }

    /// Draws the shape of `source` in one colour, a little to each side of `rect`.
    pub fn edge(
        &mut self,
        kernels: Kernels,
        light: Light<'_>,
        source: Pixels<'_>,
        color: Color,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        // A line that is thinner than a pixel is drawn a pixel wide, and fainter.
        let width = light.card_width() as f32 * EDGE_WIDTH;
        let step = round(width).max(1);
        let opacity = round(f32::from(color.alpha) * width.min(1.0)) as u16;
        self.silhouette.clear();
        for row in source.rows() {
            let alphas = row.as_chunks::<4>().0.iter().map(|pixel| u16::from(pixel[3]));
            let faded = alphas.map(|alpha| divide_by_255(alpha * opacity));
            self.silhouette.extend(faded.map(|alpha| premultiplied(color.to_bytes(), alpha)));
        }
        let (bytes, stride) = (self.silhouette.as_flattened(), source.width as usize * 4);
        for (x, y) in [(-step, 0), (step, 0), (0, -step), (0, step)] {
            target.blend(kernels, Pixels { bytes, stride, ..source }, rect.x + x, rect.y + y);
        }
    }
}

/// The bands of one coat. In a shimmer with a pattern, a second set crosses the first and slides
/// against it, and the pattern picks between them.
#[derive(Default)]
struct CrossedBands {
    first: Bands,
    second: Bands,
}

impl CrossedBands {
    fn fill(&mut self, light: Light<'_>, coat: &Coat, rect: PixelRect) {
        let (foil, colors) = (&coat.foil, light.scene.colors(&coat.colors));
        let rect = rect.moved_by(-light.origin);
        let wave = Wave {
            period: foil.period * light.scale.x,
            slope: foil.slope * light.scale.x / light.scale.y,
            phase: -light.tilt,
        };
        if foil.effect == Effect::Metal {
            return self.first.fill(colors, wave, rect, |value| value, 0);
        }
        // A shade is worked out with 128 added, which flipping its top bit takes away.
        let shade = |value: u8| ((127.5 - f32::from(value)) * foil.strength + 128.5) as u8;
        self.first.fill(colors, wave, rect, shade, 128);
        if foil.pattern != Pattern::Smooth {
            let crossing = Wave {
                period: wave.period * 0.7,
                slope: wave.slope * -0.6,
                phase: light.tilt + 0.4,
            };
            self.second.fill(colors, crossing, rect, shade, 128);
        }
    }

    /// Coats premultiplied pixels that lie inside the target. Their alpha stays as it is.
    fn apply(
        &self,
        kernels: Kernels,
        patterns: &mut Patterns,
        light: Light<'_>,
        foil: &Foil,
        rect: PixelRect,
        target: &mut Target<'_>,
    ) {
        let (rows, rect) = (target.rows(rect), rect.moved_by(-light.origin));
        let (rows, width) = ((rect.y..).zip(rows), light.card_width());
        if foil.effect == Effect::Metal {
            let strength = round(foil.strength * 255.0) as u8;
            for (y, row) in rows {
                let pixels = row.as_chunks_mut::<4>().0.iter_mut().zip(self.first.row(rect, y));
                for (pixel, color) in pixels.filter(|(pixel, _)| pixel[3] != 0) {
                    paint(pixel, premultiplied(*color, pixel[3]), strength);
                }
            }
            return;
        }
        let tile = patterns.get(foil.pattern, width);
        let second = if foil.pattern == Pattern::Smooth { &self.first } else { &self.second };
        let first_column = rect.x.rem_euclid(width as i32) as usize;
        for ((y, row), pattern) in rows.zip(tile.rows_from(rect.y)) {
            let [first, second] =
                [&self.first, second].map(|strip| strip.row(rect, y).as_flattened());
            // Past the card's edge, the pattern starts again.
            let (mut done, mut choices) = (0, &pattern[first_column..]);
            while done < row.len() {
                let end = row.len().min(done + choices.len() * 4);
                let shades = Shades { first: &first[done..], second: &second[done..], choices };
                kernels.shimmer(&mut row[done..end], shades, light.is_on_opaque);
                (done, choices) = (end, pattern);
            }
        }
    }
}

/// How a set of bands lies on the target.
#[derive(Clone, Copy)]
struct Wave {
    /// How many pixels lie across one round of the colours.
    period: f32,
    /// How many pixels the bands move left for each pixel down.
    slope: f32,
    /// How far through the colours the card's left edge is, in rounds.
    phase: f32,
}

/// Slanted bands. Each row is a stretch of one strip, so a pixel costs no look-up.
#[derive(Default)]
struct Bands {
    strip: Vec<Pixel>,
    slope: f32,
    /// The column at which the strip starts, in the card's top row.
    start: i32,
}

impl Bands {
    /// `shade` turns each channel of a colour into what is mixed. The mix is stored with the bits
    /// of `flip` flipped.
    fn fill(
        &mut self,
        colors: &[Color],
        wave: Wave,
        rect: PixelRect,
        shade: impl Fn(u8) -> u8,
        flip: u8,
    ) {
        /// A place in the bands is measured in this many parts of the way from one colour to the next.
        const PARTS: u64 = 1 << 32;
        // A target of an odd shape must not make the strip endless.
        self.slope = wave.slope.clamp(-16.0, 16.0);
        let [top, bottom] = [rect.y, rect.bottom() - 1].map(|y| round(y as f32 * self.slope));
        self.start = rect.x + top.min(bottom);
        let len = (rect.width + top.abs_diff(bottom)) as usize;
        let in_parts =
            |turns: f64| (turns.rem_euclid(1.0) * (colors.len() as u64 * PARTS) as f64) as u64;
        let step = in_parts(1.0 / f64::from(wave.period)).max(1);
        let mut at =
            in_parts(f64::from(self.start) / f64::from(wave.period) + f64::from(wave.phase));
        // Each channel has 16 bits, so that one multiplication mixes all three.
        let spread = |stop: u64| {
            let Color { red, green, blue, .. } = colors[stop as usize % colors.len()];
            u64::from(shade(red)) | u64::from(shade(blue)) << 16 | u64::from(shade(green)) << 32
        };
        let flip = u32::from_le_bytes([flip, flip, flip, 0]);
        self.strip.clear();
        while self.strip.len() < len {
            let (low, high, start) = (spread(at / PARTS), spread(at / PARTS + 1), at % PARTS);
            let count = (PARTS - start).div_ceil(step).min((len - self.strip.len()) as u64);
            self.strip.extend((0..count).map(|index| {
                let part = (start + index * step) >> 20;
                let eased = (part * part * (3 * 4096 - 2 * part) + (1 << 27)) >> 28;
                let mixed = (low * (256 - eased) + high * eased + 0x80_0080_0080) >> 8;
                ((mixed as u32 & 0xff_00ff | (mixed >> 24) as u32 & 0xff00) ^ flip).to_le_bytes()
            }));
            at += count * step;
        }
    }

    fn row(&self, rect: PixelRect, y: i32) -> &[Pixel] {
        let start = rect.x + round(y as f32 * self.slope) - self.start;
        &self.strip[start as usize..][..rect.width as usize]
    }
}

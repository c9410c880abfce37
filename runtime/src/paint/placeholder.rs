//! The landscape that stands in for missing art: mountains under a low sun, different for each card.
//!
//! It is drawn as one tone from 0 to 1, which the layout's colours then map. Coordinates are in
//! heights of the box, so the landscape is the same at every size.

use super::key::Key;
use super::sprite::Sprite;
use super::tint::ramp;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::floor;

const RIDGES: usize = 5;
const STARS: u64 = 90;
const TONES: usize = 1024;

/// A repeatable number from 0 to 1.
fn random(seed: Key, index: u64) -> f32 {
    (seed.with(index).get() >> 40) as f32 / (1 << 24) as f32
}

/// Straight lines between random heights from -0.5 to 0.5, one unit apart.
fn noise(seed: Key, x: f32) -> f32 {
    let cell = floor(x);
    let (left, right) = (random(seed, cell as u64), random(seed, (cell + 1) as u64));
    left + (right - left) * (x - cell as f32) - 0.5
}

/// A range of mountains, sampled at each column.
struct Ridge {
    /// Where it starts, and one pixel's share of its edge, which is softer where it is steep.
    crest: Vec<f32>,
    sharpness: Vec<f32>,
    highest: f32,
    base: f32,
    tone: f32,
    mist: f32,
}

impl Ridge {
    fn new(seed: Key, index: usize, width: u32, scale: f32) -> Self {
        let near = index as f32 / (RIDGES - 1) as f32;
        let (base, relief) = (0.6 + 0.33 * near, 0.3 - 0.17 * near);
        let height = |x: f32| {
            let octave =
                |(n, size): (u64, f32)| noise(seed.with(n), x * (4.2 - 2.0 * near) / size) * size;
            let land: f32 = (0..).zip([1.0, 0.45, 0.2, 0.09, 0.04]).map(octave).sum();
            base + land * relief * 0.8
                - if index + 2 >= RIDGES { forest(seed, x, near) } else { 0.0 }
        };
        let edges: Vec<f32> = (0..=width).map(|x| height(x as f32 / scale)).collect();
        let crest: Vec<f32> = edges.windows(2).map(|e| (e[0] + e[1]) / 2.0).collect();
        let sharpness =
            edges.windows(2).map(|e| 1.0 / ((e[0] - e[1]).abs() + 1.0 / scale)).collect();
        let highest = edges.iter().fold(1.0, |top: f32, &y| top.min(y)) - 1.0 / scale;
        let (tone, mist) = (0.56 - 0.54 * near, 1.15 - near);
        Self { crest, sharpness, highest, base: base - relief * 0.4, tone, mist }
    }
}

/// The height of the firs on a near ridge.
fn forest(seed: Key, x: f32, near: f32) -> f32 {
    let spacing = 0.034 * near * near;
    let cell = floor(x / spacing);
    let fir = |cell: i32| {
        let tree = seed.with_pair(7, cell as u32);
        let trunk = (cell as f32 + random(tree, 0)) * spacing;
        let grove = (noise(seed.with(9), trunk * 4.0) * 2.0 + 0.65).clamp(0.0, 1.0);
        spacing * (1.2 + 2.0 * random(tree, 1)) * grove - (x - trunk).abs() * 3.8
    };
    (cell - 1..=cell + 1).map(fir).fold(0.0, f32::max)
}

pub(super) fn paint(id: u32, colors: &[Color], width: u32, height: u32) -> Sprite {
    let seed = Key::new(id.into());
    let scale = height as f32;
    let across = width as f32 / scale;
    let sun = [across * (0.25 + 0.5 * random(seed, 0)), 0.3 + 0.13 * random(seed, 1)];
    let radius = 0.08 + 0.06 * random(seed, 2);
    let ridges: [_; RIDGES] =
        std::array::from_fn(|i| Ridge::new(seed.with(10 + i as u64), i, width, scale));
    let star = |n| [0, 1, 2].map(|part| random(seed.with(100 + n), part));
    let stars: Vec<_> = (0..STARS).map(star).collect();
    let table = ramp::<TONES>(colors).map(|[red, green, blue, _]| [red, green, blue, 255]);
    let columns: Vec<f32> = (0..width).map(|x| (x as f32 + 0.5) / scale).collect();

    let mut sprite = Sprite::blank(width, height, true);
    let mut tones = vec![0.0_f32; width as usize];
    for (row, pixels) in sprite.rows_mut().enumerate() {
        let y = (row as f32 + 0.5) / scale;
        let sky = (0.1 + y * 0.6 + y * y * 0.75).min(0.82);
        for (tone, x) in tones.iter_mut().zip(&columns) {
            let distance = ((x - sun[0]) * (x - sun[0]) + (y - sun[1]) * (y - sun[1])).sqrt();
            let disc = |size: f32| ((size - distance) * scale + 0.5).clamp(0.0, 1.0);
            let glow = radius * radius / (distance * distance * 0.45 + radius * radius);
            let halo = (disc(radius * 1.45) + disc(radius * 2.1)) * 0.05;
            let light = (glow * 0.62 + halo + disc(radius)).min(1.0);
            *tone = sky + (1.0 - sky) * light;
        }
        for &[x, top, size] in &stars {
            let (center, reach) =
                ([x * across, top * top * 0.5], 0.0016 + size * size * size * 0.003 + 0.7 / scale);
            if (y - center[1]).abs() < reach {
                let span = [-reach, reach].map(|side| {
                    (((center[0] + side) * scale).max(0.0) as usize).min(tones.len() - 1)
                });
                for at in span[0]..=span[1] {
                    let (dx, dy) = (columns[at] - center[0], y - center[1]);
                    let light = (1.0 - (dx * dx + dy * dy).sqrt() / reach).max(0.0);
                    tones[at] += (1.0 - tones[at]) * (light * (1.2 - 1.0 * top)).min(1.0);
                }
            }
        }
        for ridge in ridges.iter().filter(|ridge| y > ridge.highest) {
            let haze = ridge.tone + (y - ridge.base).max(0.0) * ridge.mist;
            let edge = ridge.crest.iter().zip(&ridge.sharpness);
            for ((tone, x), (crest, sharpness)) in tones.iter_mut().zip(&columns).zip(edge) {
                let lit = ridge.mist * 0.1 / (1.0 + (x - sun[0]) * (x - sun[0]) * 14.0);
                *tone += (haze + lit - *tone) * ((y - crest) * sharpness + 0.5).clamp(0.0, 1.0);
            }
        }
        for (pixel, tone) in pixels.as_chunks_mut().0.iter_mut().zip(&tones) {
            *pixel = table[((tone * TONES as f32) as i32).clamp(0, TONES as i32 - 1) as usize];
        }
    }
    sprite
}

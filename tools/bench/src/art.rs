//! Generated art that costs as much to decode as the real thing.

use crate::Result;
use fastrand::Rng;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use std::ops::RangeInclusive;

const SIDE: usize = 624;
const BYTES: RangeInclusive<usize> = 60_000..=100_000;
/// The cell size and the strength of each layer of noise, from broad shapes to brush marks.
const OCTAVES: [(usize, f32); 4] = [(156, 130.0), (39, 60.0), (12, 40.0), (4, 30.0)];

/// A JPEG file, different for each seed, with detail at every scale.
pub fn jpeg(seed: u32) -> Result<Vec<u8>> {
    let mut rng = Rng::with_seed(seed.into());
    let mut sums = vec![[128.0; 3]; SIDE * SIDE];
    for (cell, strength) in OCTAVES {
        add_noise(&mut sums, cell, strength, &mut rng);
    }
    let pixels: Vec<u8> = sums.as_flattened().iter().map(|&sum| sum as u8).collect();
    for quality in [85, 80, 90, 70, 95] {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, quality);
        encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
        encoder.encode(&pixels, SIDE as u16, SIDE as u16, ColorType::Rgb)?;
        if BYTES.contains(&file.len()) {
            return Ok(file);
        }
    }
    Err(format!("no quality gives art {seed} a size in {BYTES:?}").into())
}

/// A JPEG file of pure noise, which takes several times the bytes.
pub fn grainy(seed: u32) -> Result<Vec<u8>> {
    let (mut pixels, mut file) = (vec![0; SIDE * SIDE * 3], Vec::new());
    Rng::with_seed(seed.into()).fill(&mut pixels);
    pixels.iter_mut().for_each(|value| *value = if *value < 128 { 0 } else { 255 });
    Encoder::new(&mut file, 95).encode(&pixels, SIDE as u16, SIDE as u16, ColorType::Rgb)?;
    Ok(file)
}

/// Adds a grid of random colours, interpolated. As in a painting, brightness varies most.
fn add_noise(sums: &mut [[f32; 3]], cell: usize, strength: f32, rng: &mut Rng) {
    let mix = |a: [f32; 3], b: [f32; 3], at: usize| -> [f32; 3] {
        std::array::from_fn(|c| a[c] + (b[c] - a[c]) * (at as f32 / cell as f32))
    };
    let mut grid_row = || -> Vec<[f32; 3]> {
        let color = |_| {
            let light = rng.f32() - 0.5;
            [(); 3].map(|()| (light + (rng.f32() - 0.5) * 0.6) * strength)
        };
        let knots: Vec<_> = (0..=SIDE / cell).map(color).collect();
        (0..SIDE).map(|x| mix(knots[x / cell], knots[x / cell + 1], x % cell)).collect()
    };
    let mut below = grid_row();
    for band in sums.chunks_mut(SIDE * cell) {
        let above = std::mem::replace(&mut below, grid_row());
        for (y, row) in band.chunks_mut(SIDE).enumerate() {
            for (sum, (&a, &b)) in row.iter_mut().zip(above.iter().zip(&below)) {
                let noise = mix(a, b, y);
                *sum = std::array::from_fn(|c| sum[c] + noise[c]);
            }
        }
    }
}

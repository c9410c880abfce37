//! The scenery: felt in a wooden rail, and shadows. None of it needs Cardpress.

use crate::{HEIGHT, WIDTH};

const FELT: [f32; 3] = [24.0, 98.0, 84.0];
const WOOD: [f32; 3] = [96.0, 56.0, 32.0];
const BRASS: [f32; 3] = [222.0, 186.0, 112.0];

/// Paints the table, with an outline round a card of this size at each zone.
pub fn paint(zones: &[[f32; 2]], [width, height]: [f32; 2]) -> Vec<u32> {
    let [across, down] = [WIDTH as f32, HEIGHT as f32];
    let pixel = |index: usize| {
        let [x, y] = [(index % WIDTH) as f32 + 0.5, (index / WIDTH) as f32 + 0.5];
        let [dx, dy] = [x - across / 2.0, y - down / 2.0];
        let rail = distance([dx, dy], [across - 44.0, down - 44.0], 36.0);
        let zone =
            |at: &[f32; 2]| distance([x - at[0], y - at[1]], [width + 22.0, height + 22.0], 14.0);
        let marking = zones.iter().map(zone).fold((rail + 14.0).abs(), |a, b| a.min(b.abs()));

        let nap = 0.96 + 0.08 * noise(index);
        let felt = FELT.map(|c| c * nap * (1.0 - 0.6 * (rail / 9.0).min(0.0).exp()));
        let felt = mix(felt, BRASS, 0.45 * (1.2 - marking).max(0.0));
        let grain = 0.85 + 0.15 * (rail * 1.3 + 3.0 * (x / 140.0 + y / 90.0).sin()).sin();
        let color = mix(felt, WOOD.map(|c| c * grain), rail);
        let color = mix(color, BRASS, 1.5 - rail.abs());

        let lamp = 1.2 - 1.3 * ((dx / across).powi(2) + (dy / down).powi(2));
        let [r, g, b] = color.map(|c| (c * lamp) as u8);
        u32::from_be_bytes([0, r, g, b])
    };
    (0..WIDTH * HEIGHT).map(pixel).collect()
}

/// Darkens what lies under a card that is `lift` pixels above it.
pub fn shadow(pixels: &mut [u32], [x, y]: [f32; 2], size: [f32; 2], angle: f32, lift: f32) {
    let ((sin, cos), y) = (angle.sin_cos(), y + lift * 0.6);
    let span = |middle: f32, a: f32, b: f32, end: usize| {
        let reach = (size[0] * a.abs() + size[1] * b.abs()) / 2.0 + 2.0 * lift;
        (middle - reach) as usize..((middle + reach) as usize).min(end)
    };
    for row in span(y, sin, cos, HEIGHT) {
        for column in span(x, cos, sin, WIDTH) {
            let [dx, dy] = [column as f32 - x, row as f32 - y];
            let outside = distance([dx * cos + dy * sin, dy * cos - dx * sin], size, 8.0);
            let depth = (0.67 - outside / (3.0 * lift)).clamp(0.0, 1.0);
            let light = (256.0 - 170.0 * depth * depth) as u32;
            let pixel = &mut pixels[row * WIDTH + column];
            let (red_blue, green) = ((*pixel & 0xff00ff) * light, (*pixel & 0xff00) * light);
            *pixel = ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
        }
    }
}

/// How far a point lies outside a rounded rectangle about the origin. It is negative inside.
fn distance([x, y]: [f32; 2], [width, height]: [f32; 2], radius: f32) -> f32 {
    let [x, y] = [x.abs() - width / 2.0 + radius, y.abs() - height / 2.0 + radius];
    (if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }) - radius
}

fn mix(from: [f32; 3], to: [f32; 3], amount: f32) -> [f32; 3] {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * amount.clamp(0.0, 1.0))
}

/// From 0 to 1, with no pattern to see.
fn noise(seed: usize) -> f32 {
    let n = (seed as u32).wrapping_mul(0x9e37_79b1);
    ((n ^ (n >> 15)).wrapping_mul(0x85eb_ca6b) >> 24) as f32 / 255.0
}

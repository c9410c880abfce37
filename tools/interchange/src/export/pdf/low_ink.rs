//! A card as a pale sketch with black text, whatever colours its text and its frame have.

use crate::export::Picture;
use cardpress_runtime::Rect;

/// The share of its ink that a flat colour keeps: enough to tell frames apart.
const WASH: f32 = 0.12;
/// A step in lightness that is smaller than this is texture, and gets no outline.
const GRAIN: u8 = 28;
/// An outline is this part of the card's width.
const OUTLINES_ACROSS: usize = 400;
/// Between these shares of the way from its ground to its ink, a letter's edge turns black.
const EDGE: [f32; 2] = [0.25, 0.75];

/// The picture is opaque. The lines of text are in card units, of which the card has `units`.
pub(super) fn sketch(picture: &Picture, lines: &[(String, Rect)], units: [f32; 2]) -> Picture {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let source = picture.pixels.as_chunks::<4>().0;
    let light = Vec::from_iter(source.iter().map(|&[red, green, blue, _]| {
        ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8
    }));
    let mut ink = outlines(&light, width, height);

    let span = |from: f32, to: f32, units: f32, pixels: usize| {
        let [from, to] = [from, to].map(|own| (own / units * pixels as f32) as usize);
        from.saturating_sub(2).min(pixels - 1)..to.saturating_add(3).min(pixels)
    };
    let areas = Vec::from_iter(lines.iter().map(|(_, line)| {
        let columns = span(line.x, line.right(), units[0], width);
        let rows = span(line.y, line.bottom(), units[1], height);
        Vec::from_iter(rows.map(|y| y * width + columns.start..y * width + columns.end))
    }));
    areas.iter().flatten().for_each(|row| ink[row.clone()].fill(0));
    for rows in &areas {
        let inside = Vec::from_iter(rows.iter().map(|row| &light[row.clone()]));
        let Some((ground, letters)) = tones(&inside) else { continue };
        for at in rows.iter().cloned().flatten() {
            let share = (f32::from(light[at]) - ground) / (letters - ground);
            ink[at] = ink[at].max(((share - EDGE[0]) / (EDGE[1] - EDGE[0]) * 255.0) as u8);
        }
    }

    let mut pixels = Vec::with_capacity(picture.pixels.len());
    for (pixel, ink) in source.iter().zip(ink) {
        let left = f32::from(!ink) / 255.0;
        let pale = |value: u8| ((255.0 - f32::from(!value) * WASH) * left) as u8;
        pixels.extend_from_slice(&[pale(pixel[0]), pale(pixel[1]), pale(pixel[2]), 255]);
    }
    Picture { pixels, width: picture.width, height: picture.height }
}

/// Ink on the dark side of each sharp edge, and round the card, to cut along.
fn outlines(light: &[u8], width: usize, height: usize) -> Vec<u8> {
    let reach = width.div_ceil(OUTLINES_ACROSS);
    let mut ink = vec![GRAIN * 2; light.len()];
    for y in reach..height.saturating_sub(reach) {
        for x in reach..width.saturating_sub(reach) {
            let at = y * width + x;
            let across = light[at - reach].max(light[at + reach]);
            let lightest = across.max(light[at - reach * width]).max(light[at + reach * width]);
            ink[at] = lightest.saturating_sub(light[at]).saturating_sub(GRAIN);
        }
    }
    ink
}

/// The lightness of a line's ground, which is what lies round it, and of its letters.
fn tones(rows: &[&[u8]]) -> Option<(f32, f32)> {
    let mut rim = [*rows.first()?, *rows.last()?].concat();
    let mut all = rows.concat();
    rim.sort_unstable();
    all.sort_unstable();
    let ground = *rim.get(rim.len() / 2)?;
    let [dark, bright] = [all[all.len() / 100], all[all.len() - 1 - all.len() / 100]];
    let letters = if ground.abs_diff(dark) >= ground.abs_diff(bright) { dark } else { bright };
    (letters != ground).then_some((ground.into(), letters.into()))
}

//! A card as a pale sketch with black text, whatever colours its text and its frame have.

use super::image::Bitmap;
use crate::export::Picture;
use cardpress_core::model::color::Color;
use cardpress_runtime::Rect;

/// The share of its ink that a flat colour keeps: enough to tell frames apart.
pub(super) const WASH: f32 = 0.12;
/// A step in lightness that is smaller than this is texture, and gets no outline.
const GRAIN: u8 = 28;
/// An outline is this part of a card's width, which on most cards is this part of an inch.
const OUTLINES_ACROSS: usize = 400;
pub(super) const OUTLINES_AN_INCH: f32 = 160.0;
/// The colour of the line round a shape.
pub(super) const OUTLINE: Color = Color::from_rgb(0x909090);
/// Between these shares of the way from its ground to its ink, a letter's edge turns black.
const EDGE: [f32; 2] = [0.25, 0.75];

/// What is printed for a flat colour.
pub(super) fn pale(Color { red, green, blue, alpha }: Color) -> Color {
    let [red, green, blue] = [red, green, blue].map(|value| washed(value, WASH) as u8);
    Color { red, green, blue, alpha }
}

/// One channel of a colour that keeps a share of its ink.
fn washed(value: u8, wash: f32) -> f32 {
    255.0 - f32::from(!value) * wash
}

fn lightness(&[red, green, blue, _]: &[u8; 4]) -> u8 {
    ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8
}

/// Outlines a picture that has no text, and leaves it a share of its ink.
pub(super) fn sketch_picture(bitmap: &mut Bitmap, wash: f32, dpi: f32) {
    let (width, height) = (bitmap.width as usize, bitmap.height as usize);
    let reach = (dpi / OUTLINES_AN_INCH).ceil() as usize;
    // What is opaque counts as darker than paper, so that a white shape has an outline too.
    let on_paper =
        |pixel: &[u8; 4]| (lightness(pixel) - lightness(pixel) / 4).saturating_add(!pixel[3]);
    let ink = outlines(&Vec::from_iter(bitmap.pixels.iter().map(on_paper)), width, height, reach);
    for ([red, green, blue, alpha], ink) in bitmap.pixels.iter_mut().zip(ink) {
        let (left, opacity) = (f32::from(!ink) / 255.0, f32::from(*alpha));
        for value in [red, green, blue] {
            *value = ((opacity - (opacity - f32::from(*value)) * wash) * left) as u8;
        }
    }
}

/// Sketches a whole card, whose text is in its pixels. The picture is opaque. The lines of text are
/// in card units, of which the card has `units`.
pub(super) fn sketch_card(picture: &Picture, lines: &[(String, Rect)], units: [f32; 2]) -> Picture {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let source = picture.pixels.as_chunks::<4>().0;
    let light = Vec::from_iter(source.iter().map(lightness));
    let mut ink = outlines(&light, width, height, width.div_ceil(OUTLINES_ACROSS));

    let span = |from: f32, to: f32, units: f32, pixels: usize| {
        let [from, to] = [from, to].map(|length| (length / units * pixels as f32) as usize);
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
        let pale = |value: u8| (washed(value, WASH) * left) as u8;
        pixels.extend_from_slice(&[pale(pixel[0]), pale(pixel[1]), pale(pixel[2]), 255]);
    }
    Picture { pixels, width: picture.width, height: picture.height }
}

/// Ink on the dark side of each sharp edge, and round the picture. Lines are `reach` pixels wide.
fn outlines(light: &[u8], width: usize, height: usize, reach: usize) -> Vec<u8> {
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

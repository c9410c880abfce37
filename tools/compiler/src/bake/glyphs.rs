//! Drawing a face's glyphs: one for each character, from the first font that has it.

use super::shaping::Shaping;
use crate::layout::FaceUse;
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use cardpress_runtime::format::fonts::{Glyph, INK_UNITS, KERNING_UNITS, Kern};
use std::collections::BTreeMap;

/// The size of a capital that stands in for a small capital which the font lacks.
const FALSE_SMALL_CAPITAL: f32 = 0.76;
/// Ideographs start here. They are not kerned, and there are too many to try in pairs.
const FIRST_UNKERNED: char = '\u{2e80}';
/// The runtime indexes glyphs with 16 bits.
const MAX_GLYPHS: usize = 65_000;
/// No sound glyph reaches this many ems, and the bitmap of a damaged one would be huge.
const MAX_GLYPH_EMS: f32 = 16.0;

/// All the glyphs that have been drawn for a face. A build takes those that it needs, so an edit
/// that needs no new one loads no font.
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(super) struct Stock {
    /// Sorted. The fonts may lack some.
    pub asked: Vec<char>,
    /// Sorted. The glyph of `chars[i]` is `glyphs[i + 1]`.
    pub chars: Vec<char>,
    pub glyphs: Vec<(Glyph, Vec<u8>)>,
    pub kerning: Vec<Kern>,
    pub cap_height: f32,
}

/// Where a character's glyph comes from.
struct Pick {
    char: char,
    font: usize,
    glyph: u32,
    /// The character to shape, and whether as a small capital.
    shaped: (char, bool),
    scale: f32,
}

fn pick(face: &FaceUse, fonts: &[Shaping<'_>], char: char, drawn: char) -> Option<Pick> {
    let find =
        |c: char| fonts.iter().enumerate().find_map(|(index, font)| Some((index, font.glyph(c)?)));
    // Any space that the fonts lack is drawn as a plain one.
    let drawn = if drawn.is_whitespace() && find(drawn).is_none() { ' ' } else { drawn };
    let (font, glyph) = find(drawn)?;
    let plain = Pick { char, font, glyph, shaped: (drawn, false), scale: 1.0 };
    if !face.small_caps || !drawn.is_lowercase() || face.keep_case.contains(drawn) {
        return Some(plain);
    }
    if let Some(glyph) = fonts[font].small_capital(drawn) {
        return Some(Pick { glyph, shaped: (drawn, true), ..plain });
    }
    let capital = drawn.to_uppercase().to_string().parse().ok().filter(|&capital| capital != drawn);
    Some(match capital.and_then(|capital| Some((capital, fonts[font].glyph(capital)?))) {
        Some((capital, glyph)) => {
            Pick { glyph, shaped: (capital, false), scale: FALSE_SMALL_CAPITAL, ..plain }
        }
        None => plain,
    })
}

/// `files` are each font's bytes, and its index in them. Fails with the place of one that is no font.
pub(super) fn draw(
    face: &FaceUse,
    files: &[(Vec<u8>, u32)],
    asked: Vec<char>,
    substitutes: &BTreeMap<char, char>,
) -> Result<Stock, usize> {
    let (mut loaded, mut outlines) = (Vec::new(), Vec::new());
    for (place, (bytes, index)) in files.iter().enumerate() {
        outlines.push(ttf_parser::Face::parse(bytes, *index).map_err(|_| place)?);
        loaded.push(harfrust::Font::new(bytes.clone(), *index).ok_or(place)?);
    }
    let fonts: Vec<_> = loaded.iter().map(Shaping::new).collect();
    let picks = asked
        .iter()
        .filter_map(|&c| pick(face, &fonts, c, substitutes.get(&c).copied().unwrap_or(c)));
    let picks: Vec<_> = picks.take(MAX_GLYPHS).collect();
    let mut glyphs = vec![missing_box(face.pixels_per_em)];
    for pick in &picks {
        let font = &fonts[pick.font];
        let advance = (font.advance(pick.glyph) * pick.scale).clamp(0.0, MAX_GLYPH_EMS);
        let ink =
            font.ink(pick.glyph).filter(|ink| ink.iter().all(|side| side.abs() < MAX_GLYPH_EMS));
        let (glyph, bitmap) = match ink.map(|ink| ink.map(|side| side * pick.scale)) {
            Some(ink) => rasterize(&outlines[pick.font], pick, ink, face.pixels_per_em as f32)
                .ok_or(pick.font)?,
            None => Default::default(),
        };
        glyphs.push((Glyph { advance, ..glyph }, bitmap));
    }
    let capital = fonts.iter().find_map(|font| font.ink(font.glyph('H')?));
    Ok(Stock {
        asked,
        chars: picks.iter().map(|pick| pick.char).collect(),
        glyphs,
        kerning: kerning(&fonts, &picks),
        cap_height: capital.map_or(0.7, |[_, _, above, _]| above.clamp(0.0, MAX_GLYPH_EMS)),
    })
}

/// `ink` is in ems: left, right, above and below.
fn rasterize(
    font: &ttf_parser::Face<'_>,
    pick: &Pick,
    ink: [f32; 4],
    em: f32,
) -> Option<(Glyph, Vec<u8>)> {
    let outward = |unit: f32| {
        [
            (ink[0] * unit).floor(),
            (ink[1] * unit).ceil(),
            (ink[2] * unit).ceil(),
            (ink[3] * unit).ceil(),
        ]
    };
    let [left, right, top, below] = outward(em);
    let [width, height] = [right - left, top + below].map(|side| side.max(1.0));
    let mut pen = Pen {
        rasterizer: Rasterizer::new(width as usize, height as usize),
        scale: em * pick.scale / f32::from(font.units_per_em()),
        corner: [left, top],
        size: [width, height],
        start: Point::default(),
        last: Point::default(),
    };
    font.outline_glyph(ttf_parser::GlyphId(pick.glyph.try_into().ok()?), &mut pen)?;
    let mut bitmap = vec![0; width as usize * height as usize];
    pen.rasterizer.for_each_pixel(|at, coverage| bitmap[at] = (coverage * 255.0 + 0.5) as u8);
    let ink = outward(INK_UNITS).map(|side| side as i16);
    Some((
        Glyph {
            ink,
            left: left as i16,
            top: top as i16,
            width: width as u16,
            height: height as u16,
            ..Glyph::default()
        },
        bitmap,
    ))
}

struct Pen {
    rasterizer: Rasterizer,
    scale: f32,
    /// The bitmap's left and top edges, in pixels from the pen.
    corner: [f32; 2],
    size: [f32; 2],
    start: Point,
    last: Point,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        point(x * self.scale - self.corner[0], self.corner[1] - y * self.scale)
    }

    /// A damaged font's outline may leave the bounds that it states.
    fn line(&mut self, to: Point) {
        let inside =
            |at: Point| point(at.x.clamp(0.0, self.size[0]), at.y.clamp(0.0, self.size[1]));
        self.rasterizer.draw_line(inside(self.last), inside(to));
        self.last = to;
    }

    /// A Bézier curve from the last point, as lines of about two pixels.
    fn curve<const N: usize>(&mut self, points: [Point; N]) {
        let length: f32 = points
            .windows(2)
            .map(|pair| (pair[1].x - pair[0].x).abs() + (pair[1].y - pair[0].y).abs())
            .sum();
        let steps = (length / 2.0).clamp(2.0, 200.0) as u32;
        for step in 1..steps {
            let (mut between, along) = (points, step as f32 / steps as f32);
            for index in (1..N).rev().flat_map(|count| 0..count) {
                let (a, b) = (between[index], between[index + 1]);
                between[index] = point(a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along);
            }
            self.line(between[0]);
        }
        self.line(points[N - 1]);
    }
}

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.point(x, y);
        self.last = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.line(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve([self.last, self.point(x1, y1), self.point(x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve([self.last, self.point(x1, y1), self.point(x2, y2), self.point(x, y)]);
    }

    fn close(&mut self) {
        self.line(self.start);
    }
}

fn kerning(fonts: &[Shaping<'_>], picks: &[Pick]) -> Vec<Kern> {
    let mut pairs = Vec::new();
    for (index, font) in fonts.iter().enumerate() {
        let kerned = |pick: &Pick| {
            pick.font == index && pick.shaped.0 < FIRST_UNKERNED && font.advance(pick.glyph) > 0.0
        };
        let own: Vec<(u16, _)> = (1..).zip(picks).filter(|(_, pick)| kerned(pick)).collect();
        let rights: Vec<_> = own.iter().map(|(_, pick)| pick.shaped).collect();
        for (left, first) in &own {
            for ((right, second), amount) in own.iter().zip(font.kerning(first.shaped, &rights)) {
                let amount =
                    (amount * first.scale.min(second.scale) * KERNING_UNITS).round() as i16;
                pairs.extend((amount != 0).then_some(Kern { pair: [*left, *right], amount }));
            }
        }
    }
    pairs.sort_by_key(|kern| kern.pair);
    pairs
}

/// The hollow box that stands for a character in no font.
fn missing_box(pixels_per_em: u32) -> (Glyph, Vec<u8>) {
    let unit = (pixels_per_em / INK_UNITS as u32) as u16;
    let [left, width, height, stroke] = [5, 30, 42, 3].map(|length| length * unit);
    let edge = |at: u16, length: u16| at < stroke || at >= length - stroke;
    let pixels = (0..height).flat_map(|y| {
        (0..width).map(move |x| if edge(x, width) || edge(y, height) { 255 } else { 0 })
    });
    let (advance, ink) = (40.0 / INK_UNITS, [5, 35, 42, 0]);
    (
        Glyph { advance, ink, left: left as i16, top: height as i16, width, height, x: 0, y: 0 },
        pixels.collect(),
    )
}

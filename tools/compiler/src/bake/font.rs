//! Baking one face: a glyph for each character, from the first font that has it.

use super::pack::pack;
use super::shaping::Shaping;
use super::{Baker, Extent, Fault};
use crate::Diagnostic;
use crate::cache::key;
use crate::layout::{FaceUse, FontFile};
use crate::source::Folder;
use cardpress_runtime::format::fonts::{Face, Glyph, INK_UNITS, KERNING_UNITS, Kern};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The size of a capital that stands in for a small capital which the font lacks.
const FALSE_SMALL_CAPITAL: f32 = 0.76;
/// Ideographs start here. They are not kerned, and there are too many to try in pairs.
const FIRST_UNKERNED: char = '\u{2e80}';
/// The runtime indexes glyphs with 16 bits.
const MAX_GLYPHS: usize = 65_000;
/// No sound glyph reaches this many ems, and the bitmap of a damaged one would be huge.
const MAX_GLYPH_EMS: f32 = 16.0;

#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct BakedFace {
    /// A hash of all that decides it.
    pub key: u64,
    /// The same, but for which characters it has.
    pub look: u64,
    pub face: Face,
    pub atlas: Vec<u8>,
    atlas_hash: u64,
}

impl BakedFace {
    pub fn extent(&self) -> Extent {
        Extent { hash: self.atlas_hash, len: self.atlas.len() as u64 }
    }
}

/// The licences of the built-in fonts, which go with any blob that holds their glyphs.
pub(crate) const FONT_NOTICES: &str = concat!(
    "Libertinus Serif\n================\n\n",
    include_str!("../../licenses/LibertinusSerif.txt"),
    "\n\nDejaVu Sans\n===========\n\n",
    include_str!("../../licenses/DejaVuSans.txt"),
);

fn built_in(name: &str) -> &'static [u8] {
    macro_rules! serif {
        ($($face:literal),*) => {
            match name {
                $($face => include_bytes!(concat!(env!("OUT_DIR"), "/", $face, ".otf")),)*
                "SansOblique" => dejavu::sans::oblique(),
                "SansBold" => dejavu::sans::bold(),
                "SansBoldOblique" => dejavu::sans::bold_oblique(),
                _ => dejavu::sans::regular(),
            }
        };
    }
    serif!("Regular", "Italic", "Bold", "BoldItalic", "Semibold", "SemiboldItalic")
}

impl Baker {
    pub fn face(
        &self,
        face: &FaceUse,
        chars: &[char],
        substitutes: &BTreeMap<char, char>,
        assets: &Folder,
    ) -> Result<Arc<BakedFace>, Diagnostic> {
        let blame = |file: &FontFile, fault: Fault| match file {
            FontFile::Own(name, place) => fault.at(place, name),
            FontFile::BuiltIn(name) => {
                Diagnostic::error(format!("the built-in font {name} {}", fault.why))
            }
        };
        let content = |file| match file {
            &FontFile::BuiltIn(name) => Ok(key(name)),
            FontFile::Own(name, _) => {
                self.cache.content(&assets.files[name]).map_err(|e| blame(file, e.into()))
            }
        };
        let contents = face.files.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        let look =
            key((contents, face.small_caps, &face.keep_case, face.pixels_per_em, substitutes));
        let key = key(("face", look, chars));
        self.cache.keep(key);
        let make = || {
            let read = |file| match file {
                &FontFile::BuiltIn(name) => Ok(built_in(name).to_vec()),
                FontFile::Own(name, _) => {
                    self.cache.read(&assets.files[name]).map_err(|e| blame(file, e.into()))
                }
            };
            let files = face.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
            bake([key, look], face, &files, chars, substitutes).map_err(|index| {
                let fault = Fault::new(
                    "is not a font that can be read",
                    "use a TTF, OTF or TTC file, not WOFF",
                );
                blame(&face.files[index], fault)
            })
        };
        self.faces.get_or_make(key, || self.cache.value(key, make).map(Arc::new))
    }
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

/// Fails with the index of a file that is no font.
fn bake(
    [key, look]: [u64; 2],
    face: &FaceUse,
    files: &[Vec<u8>],
    chars: &[char],
    substitutes: &BTreeMap<char, char>,
) -> Result<BakedFace, usize> {
    let load =
        |(index, bytes): (usize, &Vec<u8>)| harfrust::Font::new(bytes.clone(), 0).ok_or(index);
    let loaded = files.iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()?;
    let fonts: Vec<_> = loaded.iter().map(Shaping::new).collect();
    let picks = chars
        .iter()
        .filter_map(|&c| pick(face, &fonts, c, substitutes.get(&c).copied().unwrap_or(c)));
    let picks: Vec<_> = picks.take(MAX_GLYPHS).collect();

    let em = face.pixels_per_em as f32;
    let mut rasterizers: Vec<Option<fontdue::Font>> = vec![None; files.len()];
    let (mut glyphs, mut bitmaps): (Vec<_>, Vec<_>) =
        [missing_box(face.pixels_per_em)].into_iter().unzip();
    for pick in &picks {
        let font = &fonts[pick.font];
        let advance = (font.advance(pick.glyph) * pick.scale).clamp(0.0, MAX_GLYPH_EMS);
        let (mut glyph, mut bitmap) = (Glyph { advance, ..Glyph::default() }, Vec::new());
        if let Some(ink) =
            font.ink(pick.glyph).filter(|ink| ink.iter().all(|side| side.abs() < MAX_GLYPH_EMS))
        {
            let rasterizer = match &mut rasterizers[pick.font] {
                Some(rasterizer) => rasterizer,
                // Loading outlines every glyph, so a fallback is loaded only when it is needed.
                empty => {
                    let settings = fontdue::FontSettings { scale: em * 2.0, ..Default::default() };
                    empty.insert(
                        fontdue::Font::from_bytes(&*files[pick.font], settings)
                            .map_err(|_| pick.font)?,
                    )
                }
            };
            let draw = |glyph: u32| {
                let glyph =
                    u16::try_from(glyph).ok().filter(|&glyph| glyph < rasterizer.glyph_count())?;
                Some(rasterizer.rasterize_indexed(glyph, em * pick.scale))
                    .filter(|(_, bitmap)| !bitmap.is_empty())
            };
            // fontdue leaves out the last glyph of a substitution range.
            let (metrics, pixels) =
                draw(pick.glyph).or_else(|| draw(font.glyph(pick.shaped.0)?)).ok_or(pick.font)?;
            let [left, right, above, below] = ink.map(|side| side * pick.scale * INK_UNITS);
            glyph.ink =
                [left.floor(), right.ceil(), above.ceil(), below.ceil()].map(|side| side as i16);
            (glyph.left, glyph.top) =
                (metrics.xmin as i16, (metrics.ymin + metrics.height as i32) as i16);
            (glyph.width, glyph.height, bitmap) =
                (metrics.width as u16, metrics.height as u16, pixels);
        }
        glyphs.push(glyph);
        bitmaps.push(bitmap);
    }
    let sizes = glyphs.iter().map(|glyph| [glyph.width.into(), glyph.height.into()]);
    let atlas = pack(&sizes.zip(bitmaps.iter().map(Vec::as_slice)).collect::<Vec<_>>(), 1);
    for (glyph, [x, y]) in glyphs.iter_mut().zip(atlas.corners) {
        (glyph.x, glyph.y) = (x, y);
    }
    let atlas_hash = Extent::of(&atlas.pixels).hash;
    let capital = fonts.iter().find_map(|font| font.ink(font.glyph('H')?));
    let face = Face {
        hash: cardpress_runtime::format::hash(format!("{atlas_hash} {em} {glyphs:?}").as_bytes()),
        pixels_per_em: em,
        cap_height: capital.map_or(0.7, |[_, _, above, _]| above.clamp(0.0, MAX_GLYPH_EMS)),
        chars: picks.iter().map(|pick| pick.char).collect(),
        glyphs,
        kerning: kerning(&fonts, &picks),
        atlas: 0,
        atlas_width: atlas.width,
    };
    Ok(BakedFace { key, look, face, atlas: atlas.pixels, atlas_hash })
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

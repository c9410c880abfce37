//! Baking one face: its glyphs, packed into an atlas.

use super::glyphs::{self, Stock};
use super::pack::pack;
use super::{Baker, Extent, Fault};
use crate::Diagnostic;
use crate::cache::key;
use crate::layout::{FaceUse, FontFile};
use crate::source::Folder;
use cardpress_runtime::format::fonts::{Face, Glyph, Kern};
use cardpress_runtime::format::hash;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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

/// Of one face's glyphs. Every ideograph in common use fits, at 400 pixels to the em.
const MAX_GLYPH_PIXELS: f64 = 1e9;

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
        (face, language): (&FaceUse, &str),
        chars: &[char],
        substitutes: &BTreeMap<char, char>,
        assets: &Folder,
    ) -> Result<Arc<BakedFace>, Diagnostic> {
        let blame = |file: &FontFile, fault: Fault| match file {
            FontFile::Own(name, _, place) => fault.at(place, name),
            FontFile::BuiltIn(name) => {
                Diagnostic::error(format!("the built-in font {name} {}", fault.why))
            }
        };
        let content = |file| match file {
            &FontFile::BuiltIn(name) => Ok((key(name), 0)),
            FontFile::Own(name, index, _) => {
                let content = self.cache.lasting_content(&assets.files[name]);
                content.map(|content| (content, *index)).map_err(|e| blame(file, e.into()))
            }
        };
        let contents = face.files.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        let look =
            key((contents, face.small_caps, &face.keep_case, face.pixels_per_em, substitutes));
        let (key, stock_key) =
            (key(("face", look, chars)), key(("glyphs", look, &face.name, language)));
        self.cache.keep(stock_key);
        let draw = |old: Option<Stock>| {
            let read = |file| match file {
                &FontFile::BuiltIn(name) => Ok((built_in(name).to_vec(), 0)),
                FontFile::Own(name, index, _) => self
                    .cache
                    .read(&assets.files[name])
                    .map(|bytes| (bytes, *index))
                    .map_err(|e| blame(file, e.into())),
            };
            let files = face.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
            if pixels(&files, chars, face.pixels_per_em) > MAX_GLYPH_PIXELS {
                let why = "has glyphs that come to over the limit of 1 billion pixels";
                let hint = "make the text smaller, or ask for a smaller width";
                return Err(blame(&face.files[0], Fault::new(why, hint)));
            }
            // Keeping the old ones makes it quick to undo an edit, while they are not most of the work.
            let old = old
                .filter(is_sound)
                .map(|old| old.asked)
                .filter(|old| old.len() < chars.len() * 2)
                .unwrap_or_default();
            let asked = BTreeSet::from_iter(old.into_iter().chain(chars.iter().copied()));
            glyphs::draw(face, &files, asked.into_iter().collect(), substitutes).map_err(|index| {
                let fault = Fault::new("is not a font that can be read", "use a TTF, OTF or TTC file, not WOFF; `File.ttc#0` is a collection's first font");
                blame(&face.files[index], fault)
            })
        };
        let has_all = |stock: &Stock| {
            is_sound(stock) && chars.iter().all(|c| stock.asked.binary_search(c).is_ok())
        };
        self.faces.get_or_make(key, || {
            let stock = self.cache.grown(stock_key, has_all, draw)?;
            Ok(Arc::new(assemble([key, look], &stock, chars, face.pixels_per_em as f32)))
        })
    }
}

/// About how many pixels the glyphs of these characters take.
fn pixels(files: &[(Vec<u8>, u32)], chars: &[char], pixels_per_em: u32) -> f64 {
    let fonts =
        files.iter().filter_map(|(bytes, index)| ttf_parser::Face::parse(bytes, *index).ok());
    let fonts = Vec::from_iter(fonts);
    let ems = |font: &ttf_parser::Face<'_>, ink: ttf_parser::Rect| {
        let side = |from: i16, to| f64::from(from.abs_diff(to)) / f64::from(font.units_per_em());
        side(ink.x_min, ink.x_max) * side(ink.y_min, ink.y_max)
    };
    let of_char = |&c: &char| {
        let (font, glyph) = fonts.iter().find_map(|font| Some((font, font.glyph_index(c)?)))?;
        Some(ems(font, font.glyph_bounding_box(glyph)?))
    };
    chars.iter().filter_map(of_char).sum::<f64>() * f64::from(pixels_per_em).powi(2)
}

/// A cache may come with a project, so an entry with a good checksum can still be nonsense.
fn is_sound(stock: &Stock) -> bool {
    let fits = |(glyph, bitmap): &(Glyph, Vec<u8>)| {
        usize::from(glyph.width) * usize::from(glyph.height) == bitmap.len()
    };
    stock.glyphs.len() == stock.chars.len() + 1 && stock.glyphs.iter().all(fits)
}

/// The same face, whatever else the stock holds.
fn assemble([key, look]: [u64; 2], stock: &Stock, wanted: &[char], em: f32) -> BakedFace {
    let is_wanted =
        |index: &usize| *index == 0 || wanted.binary_search(&stock.chars[index - 1]).is_ok();
    let kept: Vec<_> = (0..stock.glyphs.len()).filter(is_wanted).collect();
    let sized = |&index: &usize| {
        let (glyph, bitmap) = &stock.glyphs[index];
        ([glyph.width.into(), glyph.height.into()], &bitmap[..])
    };
    let atlas = pack(&kept.iter().map(sized).collect::<Vec<_>>(), 1);
    let placed = kept.iter().zip(atlas.corners).map(|(&index, [x, y])| Glyph {
        x,
        y,
        ..stock.glyphs[index].0
    });
    let (glyphs, atlas_hash): (Vec<_>, _) = (placed.collect(), Extent::of(&atlas.pixels).hash);
    let renumber = |kern: &Kern| {
        let [left, right] = kern.pair.map(|glyph| kept.binary_search(&glyph.into()).ok());
        Some(Kern { pair: [left? as u16, right? as u16], ..*kern })
    };
    let face = Face {
        hash: hash(format!("{atlas_hash} {em} {glyphs:?}").as_bytes()),
        pixels_per_em: em,
        cap_height: stock.cap_height,
        chars: kept[1..].iter().map(|index| stock.chars[index - 1]).collect(),
        glyphs,
        kerning: stock.kerning.iter().filter_map(renumber).collect(),
        atlas: 0,
        atlas_width: atlas.width,
    };
    BakedFace { key, look, face, atlas: atlas.pixels, atlas_hash }
}

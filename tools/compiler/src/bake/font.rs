//! Baking one font: its glyphs, packed into an atlas.

use super::glyphs::{self, DrawError, FontBytes, GlyphStock};
use super::page::fill_page;
use super::{Baker, ChunkInfo, Fault};
use crate::cache::key;
use cardpress_core::hash;
use cardpress_core::model::fonts::{FontFace, Glyph, Kern};
use cardpress_core::model::ids::ChunkId;
use cardpress_frontend::layout::{FontFile, FontUse};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::Folder;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) struct BakedFont {
    /// A hash of all that decides it.
    pub key: u64,
    /// A hash of all that decides how its glyphs look, whichever characters it has.
    pub look: u64,
    pub face: FontFace,
    pub atlas: Vec<u8>,
}

impl BakedFont {
    pub fn chunk(&self) -> ChunkInfo {
        ChunkInfo { id: self.face.atlas, len: self.atlas.len() as u64 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct FontRequest<'a> {
    pub font: &'a FontUse,
    /// The tag of the language that it is for.
    pub language: &'a str,
    /// The characters that it needs, sorted.
    pub chars: &'a [char],
    pub substitutes: &'a BTreeMap<char, char>,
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
    pub(super) fn font(
        &self,
        request: FontRequest<'_>,
        assets: &Folder,
    ) -> Result<Arc<BakedFont>, Diagnostic> {
        let FontRequest { font, language, chars, substitutes } = request;
        let content = |file| match file {
            &FontFile::BuiltIn(name) => Ok(key(name)),
            FontFile::Own { name, index, .. } => {
                let content = self.cache.lasting_content(&assets.files[name]);
                content.map(|content| key((content, index))).map_err(|e| blame(file, &e.into()))
            }
        };
        let contents = font.files.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        let look =
            key((contents, font.small_caps, &font.keep_case, font.pixels_per_em, substitutes));
        let stock_key = key(("glyphs", look, &font.name, language));
        let key = key(("font", look, chars));
        self.cache.keep(stock_key);
        self.fonts.get_or_make(key, || {
            let old = self.cache.load(stock_key).and_then(GlyphStock::from_bytes);
            let has_all =
                |old: &GlyphStock| chars.iter().all(|c| old.asked.binary_search(c).is_ok());
            if let Some(old) = old.as_ref().filter(|old| has_all(old)) {
                return Ok(Arc::new(assemble(key, look, old, chars)));
            }
            // Keeping the old glyphs makes it quick to undo an edit, while they are not most of the work.
            let kept = old.map(|old| old.asked).filter(|asked| asked.len() < chars.len() * 2);
            let asked = BTreeSet::from_iter(kept.iter().flatten().chain(chars).copied());
            let stock = self.draw_glyphs(request, asked.into_iter().collect(), assets)?;
            let baked = assemble(key, look, &stock, chars);
            self.cache.store(stock_key, &stock.into_bytes());
            Ok(Arc::new(baked))
        })
    }

    fn draw_glyphs(
        &self,
        FontRequest { font, substitutes, .. }: FontRequest<'_>,
        asked: Vec<char>,
        assets: &Folder,
    ) -> Result<GlyphStock, Diagnostic> {
        let read = |file| match file {
            &FontFile::BuiltIn(name) => {
                Ok(FontBytes { bytes: Arc::new(built_in(name).into()), index: 0 })
            }
            FontFile::Own { name, index, .. } => match self.cache.read(&assets.files[name]) {
                Ok(bytes) => Ok(FontBytes { bytes: Arc::new(bytes.into()), index: *index }),
                Err(error) => Err(blame(file, &error.into())),
            },
        };
        let files = font.files.iter().map(read).collect::<Result<_, _>>()?;
        glyphs::draw(font, files, asked, substitutes).map_err(|error| match error {
            DrawError::Unreadable(index) => {
                let hint = "use a TTF, OTF or TTC file, not WOFF; `File.ttc#0` is a collection's first font";
                blame(&font.files[index], &Fault::new("is not a font that can be read", hint))
            }
            DrawError::TooManyPixels => {
                let why = "has glyphs that come to over the limit of 1 billion pixels";
                let hint = "make the text smaller, or ask for a smaller width";
                blame(&font.files[0], &Fault::new(why, hint))
            }
        })
    }
}

fn blame(file: &FontFile, fault: &Fault) -> Diagnostic {
    match file {
        FontFile::Own { name, place, .. } => fault.at(place, name),
        FontFile::BuiltIn(name) => {
            Diagnostic::error(format!("the built-in font {name} {}", fault.why))
        }
    }
}

/// Packs the wanted glyphs of a stock. The result is the same whatever else the stock holds.
fn assemble(key: u64, look: u64, stock: &GlyphStock, wanted: &[char]) -> BakedFont {
    let all = &stock.face;
    let is_wanted =
        |index: &usize| *index == 0 || wanted.binary_search(&all.chars[index - 1]).is_ok();
    let kept: Vec<_> = (0..all.glyphs.len()).filter(is_wanted).collect();
    let bitmaps: Vec<_> = stock.each_bitmap().collect();
    let sized = |&index: &usize| {
        ([all.glyphs[index].width.into(), all.glyphs[index].height.into()], bitmaps[index])
    };
    let atlas = fill_page(&kept.iter().map(sized).collect::<Vec<_>>(), 1);
    let placed = kept.iter().zip(atlas.corners);
    let glyphs: Vec<_> =
        placed.map(|(&index, [x, y])| Glyph { x, y, ..all.glyphs[index] }).collect();
    let renumber = |glyph: u16| Some(kept.binary_search(&glyph.into()).ok()? as u16);
    let kern = |kern: &Kern| {
        Some(Kern { left: renumber(kern.left)?, right: renumber(kern.right)?, ..*kern })
    };
    let chunk = ChunkId::of(&atlas.pixels);
    let face = FontFace {
        hash: hash(format!("{chunk:?} {} {glyphs:?}", all.pixels_per_em).as_bytes()),
        pixels_per_em: all.pixels_per_em,
        cap_height: all.cap_height,
        chars: kept[1..].iter().map(|index| all.chars[index - 1]).collect(),
        glyphs,
        kerning: all.kerning.iter().filter_map(kern).collect(),
        atlas: chunk,
        atlas_width: atlas.width,
    };
    BakedFont { key, look, face, atlas: atlas.pixels }
}

//! Baking one font: its glyphs, packed into an atlas.

use super::entry::{join_runs, pop_table, push_table, split_runs};
use super::glyph_pages::PackedFace;
use super::glyph_stock::GlyphStock;
use super::glyphs::{self, DrawError, Drawn};
use super::page::{Page, PageStorage};
use super::{Baker, Fault};
use crate::cache::key;
use cardpress_core::model::fonts::FontFace;
use cardpress_frontend::layout::{FontFile, FontUse};
use cardpress_frontend::requests::FontBytes;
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
    /// For each of the face's parts, the index of its file among the font's.
    files: Vec<usize>,
    /// The widest advances of its characters, for the quick proof of fit.
    pub advances: Vec<f32>,
    /// The chunks that the face names.
    pub pages: Vec<Page>,
}

#[derive(Clone, Copy)]
pub(super) struct FontRequest<'a> {
    pub font: &'a FontUse,
    /// The tag of the language that it is for.
    pub language: &'a str,
    /// The characters that it needs, sorted.
    pub chars: &'a [char],
    pub substitutes: &'a BTreeMap<char, char>,
    pub storage: PageStorage,
    /// With this, only the glyphs with these indexes get pixels.
    pub shown: Option<&'a BTreeSet<u16>>,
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
        let FontRequest { font, language, chars, substitutes, storage, shown } = request;
        let content = |file| match file {
            &FontFile::BuiltIn(name) => Ok(key(name)),
            FontFile::Own { name, index, .. } => {
                let content = self.cache.lasting_content(&assets.files[name]);
                content.map(|content| key((content, index))).map_err(|e| blame(file, &e.into()))
            }
        };
        let contents = font.files.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        let forms = (font.small_caps, &font.keep_case, font.weight, font.is_italic, &font.features);
        let lacks = (font.lacks_bold_file, font.lacks_italic_file, &font.plain_fallbacks);
        let look = key((contents, forms, lacks, font.pixels_per_em, substitutes, language));
        let stock_key = key(("glyphs", look, &font.name));
        let key = key(("font", look, chars, storage, shown));
        self.cache.keep(stock_key);
        self.cache.keep(key);
        self.fonts.get_or_make(key, || {
            let read = |bytes| BakedFont::from_bytes(bytes, key, look, storage);
            if let Some(baked) = self.cache.load(key).and_then(read) {
                return Ok(Arc::new(baked));
            }
            // A stock has every glyph, so it is no use where only a few are shown.
            let old = shown.is_none().then(|| self.cache.load(stock_key)).flatten();
            let old = old.and_then(GlyphStock::from_bytes);
            let had = old.as_ref().map_or(0, |old| old.face.glyphs.len());
            let Drawn { stock, has_new_glyphs } = match old {
                Some(old) if old.asked == chars => Drawn { stock: old, has_new_glyphs: false },
                old => self.draw_glyphs(request, old.as_ref(), assets)?,
            };
            let PackedFace { face, chunks } = PackedFace::new(&stock, storage);
            let pages = chunks.into_iter().map(|bytes| storage.page(bytes)).collect();
            let (files, advances) = (stock.files.clone(), stock.advances.clone());
            let baked = BakedFont { key, look, face, files, advances, pages };
            // Raw pages are as quick to pack again as they are to read.
            if storage == PageStorage::Compact {
                self.cache.store(key, &baked.to_bytes());
            }
            // Keeping an old stock that has more glyphs makes it quick to undo an edit.
            if shown.is_none() && (has_new_glyphs || stock.face.glyphs.len() > had) {
                self.cache.store(stock_key, &stock.into_bytes());
            }
            Ok(Arc::new(baked))
        })
    }

    fn read_font(&self, file: &FontFile, assets: &Folder) -> Result<FontBytes, Diagnostic> {
        match file {
            &FontFile::BuiltIn(name) => {
                Ok(FontBytes { bytes: Arc::new(built_in(name).into()), index: 0 })
            }
            FontFile::Own { name, index, .. } => match self.cache.read(&assets.files[name]) {
                Ok(bytes) => Ok(FontBytes { bytes: Arc::new(bytes.into()), index: *index }),
                Err(error) => Err(blame(file, &error.into())),
            },
        }
    }

    /// The file of each part of each face. Faces that share a file share its bytes.
    pub(super) fn font_files(
        &self,
        fonts: &[FontUse],
        faces: &[Arc<BakedFont>],
        assets: &Folder,
    ) -> Result<Vec<Vec<FontBytes>>, Diagnostic> {
        let (mut known, mut all) = (Vec::<(&FontFile, FontBytes)>::new(), Vec::new());
        for (font, face) in fonts.iter().zip(faces) {
            let mut parts = Vec::new();
            for file in face.files.iter().filter_map(|&index| font.files.get(index)) {
                let bytes = match known.iter().find(|(known, _)| *known == file) {
                    Some((_, bytes)) => bytes.clone(),
                    None => self.read_font(file, assets)?,
                };
                known.push((file, bytes.clone()));
                parts.push(bytes);
            }
            all.push(parts);
        }
        Ok(all)
    }

    fn draw_glyphs(
        &self,
        request: FontRequest<'_>,
        old: Option<&GlyphStock>,
        assets: &Folder,
    ) -> Result<Drawn, Diagnostic> {
        let files = &request.font.files;
        let bytes =
            files.iter().map(|file| self.read_font(file, assets)).collect::<Result<_, _>>()?;
        glyphs::draw(request, bytes, old).map_err(|error| match error {
            DrawError::Unreadable(index) => {
                let hint = "use a TTF, OTF or TTC file, not WOFF; `File.ttc#0` is a collection's first font";
                blame(&files[index], &Fault::new("is not a font that can be read", hint))
            }
            DrawError::TooManyGlyphs => {
                let why = "and its fallbacks have over the limit of 65,000 glyphs for these cards";
                blame(&files[0], &Fault::new(why, "give each script's cards a language of their own"))
            }
            DrawError::TooManyPixels => {
                let why = "has glyphs that come to over the limit of 1 billion pixels";
                let hint = "make the text smaller, or ask for a smaller width";
                blame(&files[0], &Fault::new(why, hint))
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

/// The cache keeps a font as it is stored, so that a later build compresses nothing.
impl BakedFont {
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = join_runs(self.pages.iter().map(|page| page.bytes.clone()).collect());
        push_table(&mut bytes, &self.advances);
        push_table(&mut bytes, &self.files);
        push_table(&mut bytes, &self.face);
        bytes
    }

    fn from_bytes(mut bytes: Vec<u8>, key: u64, look: u64, storage: PageStorage) -> Option<Self> {
        let (face, files) = (pop_table(&mut bytes)?, pop_table(&mut bytes)?);
        let advances = pop_table(&mut bytes)?;
        let pages = split_runs(bytes)?.into_iter().map(|bytes| storage.page(bytes)).collect();
        Some(Self { key, look, face, files, advances, pages })
    }
}

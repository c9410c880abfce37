//! The fourth phase: from pictures and fonts to the pixels of a blob.

mod art;
mod atlas;
mod entry;
mod fault;
mod flaws;
mod font;
mod font_file;
mod font_parts;
mod glyph_pages;
mod glyph_paths;
mod glyph_stock;
mod glyphs;
mod outlines;
mod packing;
mod page;
mod picture;
mod profile;
mod raster;
mod subset;
mod svg;

pub(crate) use art::Artwork;
pub(crate) use atlas::Atlases;
pub(crate) use font::{BakedFont, FONT_NOTICES};
pub(crate) use page::Page;

use crate::cache::Cache;
use cardpress_core::model::break_hints::BreakHints;
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::ids::{ChunkId, FontId, RegionId};
use cardpress_core::model::pictures::Pictures;
use cardpress_frontend::check::{Checked, Localization};
use cardpress_frontend::dictionaries::break_hints;
use cardpress_frontend::layout::Sizing;
use cardpress_frontend::memo::Memo;
use cardpress_frontend::progress::{self, Listener};
use cardpress_frontend::read::successes;
use cardpress_frontend::requests::{FontBytes, PrintRequest, ZoomRequest};
use cardpress_source::diagnostic::Diagnostic;
use cardpress_source::files::Folder;
use fault::Fault;
use font::FontRequest;
use page::PageStorage;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Bakes, and remembers what it has baked.
pub(crate) struct Baker {
    pub cache: Cache,
    atlases: Memo<Arc<Atlases>>,
    fonts: Memo<Arc<BakedFont>>,
    artworks: Memo<ChunkInfo>,
    flaws: Memo<Arc<str>>,
}

/// How much is to be baked.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub subset: Option<Subset<'a>>,
    /// The artworks of the build that the result will be a patch on. They are taken as they are.
    pub baked_art: Option<&'a Pictures>,
}

impl<'a> Wanted<'a> {
    pub fn of(subset: Option<Subset<'a>>) -> Self {
        Self { subset, baked_art: None }
    }
}

/// Asks for some of the cards only, baked for a width of its own.
#[derive(Clone, Copy)]
pub(crate) struct Subset<'a> {
    pub width: u32,
    pub ids: &'a BTreeSet<u32>,
    pub purpose: Purpose<'a>,
}

/// What a subset is baked for, which may let more be left out.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    AnyDrawing,
    Print(PrintRequest<'a>),
    Zoom(ZoomRequest<'a>),
}

impl Purpose<'_> {
    fn shows(self, region: RegionId) -> bool {
        match self {
            Self::AnyDrawing => true,
            Self::Print(print) => print.regions.contains(&region),
            Self::Zoom(zoom) => zoom.needs.regions.contains(&region),
        }
    }

    /// The glyphs of a font that need pixels, or `None` for all of them.
    fn glyphs_of(self, language: &str, font: FontId) -> Option<BTreeSet<u16>> {
        let Self::Zoom(zoom) = self else { return None };
        let glyphs = zoom.needs.glyphs.get(&font).filter(|_| zoom.language == language);
        Some(glyphs.cloned().unwrap_or_default())
    }
}

/// The pixels of a game. After an error, some may be missing.
pub(crate) struct Baked {
    /// The fonts of each language.
    pub fonts: Vec<LanguageFonts>,
    pub atlases: Arc<Atlases>,
    /// They are sorted by name.
    pub artworks: Vec<Artwork>,
    /// The font files of the language that is to be printed, if one is.
    pub font_files: Vec<Vec<FontBytes>>,
}

pub(crate) struct LanguageFonts {
    pub faces: Vec<Arc<BakedFont>>,
    break_hints: BreakHints,
}

impl LanguageFonts {
    /// The table that a blob stores for them.
    pub fn table(&self) -> Fonts {
        let faces = self.faces.iter().map(|font| font.face.clone()).collect();
        Fonts { faces, break_hints: self.break_hints.clone() }
    }
}

/// The name and the length of a chunk whose bytes need not be in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChunkInfo {
    pub id: ChunkId,
    pub len: u64,
}

impl ChunkInfo {
    pub fn of(bytes: &[u8]) -> Self {
        Self { id: ChunkId::of(bytes), len: bytes.len() as u64 }
    }
}

impl Baker {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            atlases: Memo::default(),
            fonts: Memo::default(),
            artworks: Memo::default(),
            flaws: Memo::default(),
        }
    }

    /// Bakes all that a game's layouts and cards ask for, and gives each symbol its true width. It
    /// gives `None` for a game that has no layout to bake for.
    pub fn bake(
        &self,
        checked: &mut Checked,
        assets: &Folder,
        wanted: Wanted<'_>,
        listener: &Listener,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Baked> {
        let subset = wanted.subset;
        // Each language adds its pictures to those of the one before, so the last has them all.
        let pictures = &mut checked.localizations.last_mut()?.design.pictures;
        let purpose = subset.map_or(Purpose::AnyDrawing, |subset| subset.purpose);
        for (index, picture) in pictures.iter_mut().enumerate() {
            if !purpose.shows(RegionId::new(index)) {
                picture.sizing = Sizing::Stretch([1, 1]);
            }
        }
        let step = progress::stage(listener, "baking frames", pictures.len());
        let storage = if subset.is_some() { PageStorage::Raw } else { PageStorage::Compact };
        let atlases =
            self.atlases(pictures, assets, storage, &step).map_err(|errors| report.extend(errors));
        let layouts =
            checked.localizations.iter_mut().map(|localization| &mut localization.design.layout);
        for symbol in layouts.flat_map(|layout| &mut layout.symbols) {
            if let Ok(atlases) = &atlases {
                symbol.width = (symbol.height * atlases.aspects[symbol.region.index()]).min(16.0);
            }
        }
        let source = &checked.localizations[0];
        let artworks = self.artworks(&checked.game, source, assets, wanted, listener, report);
        self.report_cut_fonts(&checked.localizations, assets, report);
        let (mut fonts, mut font_files) = (Vec::new(), Vec::new());
        for localization in &checked.localizations {
            let own = self.fonts(localization, assets, storage, purpose, listener, report);
            if matches!(purpose, Purpose::Print(own) if own.language == localization.schema.language)
            {
                let files = self.font_files(&localization.design.fonts, &own.faces, assets);
                font_files = files.map_err(|error| report.push(error)).unwrap_or_default();
            }
            fonts.push(own);
        }
        Some(Baked { fonts, atlases: atlases.unwrap_or_default(), artworks, font_files })
    }

    fn fonts(
        &self,
        localization: &Localization,
        assets: &Folder,
        storage: PageStorage,
        purpose: Purpose<'_>,
        listener: &Listener,
        report: &mut Vec<Diagnostic>,
    ) -> LanguageFonts {
        let Localization { schema, design, files, .. } = localization;
        let mut characters = design.characters.clone();
        files.iter().for_each(|file| characters.merge(&file.characters));
        let step = progress::stage(listener, "baking fonts", design.fonts.len());
        let bake = |(index, font)| {
            let (language, substitutes) = (&*schema.language, &design.substitutes);
            let capitals = design.has_capitals.then_some(language);
            let chars = characters.to_bake(&design.drawn[&FontId::new(index)], capitals);
            let shown = purpose.glyphs_of(language, FontId::new(index));
            let (chars, shown) = (&*chars, shown.as_ref());
            self.font(FontRequest { font, language, chars, substitutes, storage, shown }, assets)
                .inspect(|_| step())
        };
        let faces = successes(design.fonts.par_iter().enumerate().map(bake).collect(), report);
        LanguageFonts { faces, break_hints: break_hints(localization) }
    }

    /// Forgets what the last build did not use. One that failed may not have seen all the art.
    pub fn sweep(&mut self, succeeded: bool) {
        self.atlases.sweep();
        self.fonts.sweep();
        self.flaws.sweep();
        if succeeded {
            self.artworks.sweep();
            self.cache.prune();
        }
    }
}

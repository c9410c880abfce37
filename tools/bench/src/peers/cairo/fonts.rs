//! Giving Pango the fonts that Cardpress bakes, and no others.

use crate::Result;
use cairo::{Antialias, FontOptions, HintMetrics, HintStyle};
use cardpress_core::model::fonts::{FontFace, LetterCase, PartGlyph};
use pango::prelude::*;
use pango::{AttrFontFeatures, AttrInt, AttrList, FontDescription, Layout};
use std::path::PathBuf;

/// Text is shaped at this one size, in Pango's units, and scaled as it is drawn. So Pango loads
/// each font once, however many sizes the fit tries.
pub const EM: f32 = 64.0 * pango::SCALE as f32;

/// The first fonts of `typst-assets` are these faces of Libertinus Serif.
const FACES: [&str; 6] = ["", "Bold", "Italic", "Bold Italic", "Semi-Bold", "Semi-Bold Italic"];

#[derive(Clone)]
pub struct Font {
    pub description: FontDescription,
    features: &'static str,
}

impl Font {
    pub fn attributes(&self) -> AttrList {
        let list = AttrList::new();
        list.insert(AttrFontFeatures::new(self.features));
        list.insert(AttrInt::new_insert_hyphens(false));
        list
    }
}

pub fn options() -> Result<FontOptions> {
    let mut options = FontOptions::new()?;
    options.set_antialias(Antialias::Gray);
    options.set_hint_style(HintStyle::None);
    options.set_hint_metrics(HintMetrics::Off);
    Ok(options)
}

pub fn context() -> Result<pango::Context> {
    install()?;
    let context = pangocairo::FontMap::default().create_context();
    pangocairo::functions::context_set_font_options(&context, Some(&options()?));
    context.set_round_glyph_positions(false);
    Ok(context)
}

/// Writes the fonts and Fontconfig's file, where `tools/bench/run` has told Fontconfig to look.
fn install() -> Result<()> {
    let config = std::env::var_os("FONTCONFIG_FILE").map(PathBuf::from);
    let folder = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/target/fonts"));
    let config = config.filter(|config| config.ends_with("target/fonts/fonts.conf"));
    let config = config.ok_or("start the benchmark with tools/bench/run")?;
    std::fs::create_dir_all(&folder)?;
    let fonts = typst_assets::fonts().take(FACES.len()).chain([dejavu::sans::regular()]);
    let shown = folder.display();
    let xml =
        format!("<fontconfig><dir>{shown}</dir><cachedir>{shown}-cache</cachedir></fontconfig>");
    let files = fonts.enumerate().map(|(index, font)| (folder.join(format!("{index}.otf")), font));
    for (path, bytes) in files.chain([(config, xml.as_bytes())]) {
        // FreeType may have the file mapped already.
        if std::fs::read(&path).ok().is_none_or(|old| old != bytes) {
            std::fs::write(path, bytes)?;
        }
    }
    Ok(())
}

/// A blob does not name its fonts, so this finds the one whose letters have a face's advances.
pub fn identify(context: &pango::Context, face: &FontFace) -> Result<Font> {
    let layout = Layout::new(context);
    let has_small_caps = face.sources.iter().any(|source| source.case == LetterCase::SmallCapital);
    let part = face.parts.first().ok_or("a font has no glyphs")?;
    for style in FACES {
        let mut description = FontDescription::from_string(&format!("Libertinus Serif, {style}"));
        description.set_absolute_size(EM.into());
        let font = Font { description, features: if has_small_caps { "smcp=1" } else { "smcp=0" } };
        layout.set_font_description(Some(&font.description));
        let same_advance = |letter: char| {
            layout.set_text(&letter.to_string());
            let advance = layout.size().0 as f32 / EM;
            let index = part
                .glyph_of(letter)
                .and_then(|id| part.glyphs.binary_search(&PartGlyph { is_small: false, id }).ok());
            let glyph = index.map(|index| face.glyphs[part.first_glyph as usize + index]);
            glyph.is_some_and(|glyph| (glyph.advance - advance).abs() < 1e-3)
        };
        if "AMRaegmt".chars().all(same_advance) {
            return Ok(font);
        }
    }
    Err("the layout uses a font that the peer lacks".into())
}

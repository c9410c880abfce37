//! Giving Pango the fonts that Cardpress bakes, and no others.

use crate::Result;
use cairo::{Antialias, FontOptions, HintMetrics, HintStyle};
use cardpress_core::model::fonts::FontFace;
use pango::prelude::*;
use pango::{AttrFontFeatures, AttrInt, AttrList, FontDescription, Layout};
use std::path::PathBuf;

/// Text is shaped at this one size, in Pango's units, and scaled as it is drawn. So Pango loads
/// each font once, however many sizes the fit tries.
pub const EM: f32 = 64.0 * pango::SCALE as f32;

/// The first fonts of `typst-assets` are these faces of Libertinus Serif.
const FACES: [&str; 6] = ["", "Bold", "Italic", "Bold Italic", "Semi-Bold", "Semi-Bold Italic"];
/// Cardpress kerns, and sets no ligatures.
const FEATURES: [&str; 2] = ["liga=0,clig=0,calt=0", "liga=0,clig=0,calt=0,smcp=1"];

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
    for (style, features) in FACES.iter().flat_map(|style| FEATURES.map(|f| (style, f))) {
        let mut description = FontDescription::from_string(&format!("Libertinus Serif, {style}"));
        description.set_absolute_size(EM.into());
        let font = Font { description, features };
        layout.set_font_description(Some(&font.description));
        layout.set_attributes(Some(&font.attributes()));
        let same_advance = |letter: char| {
            layout.set_text(&letter.to_string());
            let advance = layout.size().0 as f32 / EM;
            let glyph = face.chars.binary_search(&letter).map(|at| face.glyphs[at + 1]);
            glyph.is_ok_and(|glyph| (glyph.advance - advance).abs() < 1e-3)
        };
        if "AMRaegmt".chars().all(same_advance) {
            return Ok(font);
        }
    }
    Err("the layout uses a font that the peer lacks".into())
}

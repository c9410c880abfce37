//! The font files behind a blob's glyphs, as krilla embeds them.

use super::glyphs::{FontKey, GlyphRun};
use super::writer::record;
use cardpress_core::scene::Resources;
use cardpress_frontend::requests::FontBytes;
use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) struct Fonts<'a> {
    resources: &'a Resources,
    /// For each face, the file of each of its parts.
    files: &'a [Vec<FontBytes>],
    /// It holds `None` for a file that krilla cannot read.
    loaded: BTreeMap<FontKey, Option<Font>>,
    taught: BTreeSet<(FontKey, u16)>,
}

impl<'a> Fonts<'a> {
    pub fn new(resources: &'a Resources, files: &'a [Vec<FontBytes>]) -> Self {
        Self { resources, files, loaded: BTreeMap::new(), taught: BTreeSet::new() }
    }

    pub fn get(&mut self, key: FontKey) -> Option<Font> {
        let load = || {
            let FontBytes { bytes, index } = self.files.get(key.face.index())?.get(key.part)?;
            let axes = &self.resources.fonts[key.face.index()].face.parts[key.part].axes;
            let axes = axes.iter().map(|axis| (Tag::new(&axis.tag.to_be_bytes()), axis.value));
            let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
            Font::new_variable(bytes.into(), *index, &Vec::from_iter(axes))
        };
        self.loaded.entry(key).or_insert_with(load).clone()
    }

    /// Whether some text was left out, as its font could not be read.
    pub fn has_failed(&self) -> bool {
        self.loaded.values().any(Option::is_none)
    }

    /// Tells krilla what each glyph of a run most often means, by drawing it where nobody sees.
    ///
    /// A font in a PDF has one text for each glyph, and krilla takes the first that it meets. Any
    /// other is written beside the glyph, where some viewers do not look.
    pub fn teach(&mut self, run: &GlyphRun, font: &Font, surface: &mut Surface<'_>) {
        for (id, text) in &run.meanings {
            if self.taught.insert((run.font, *id)) {
                let id = GlyphId::new((*id).into());
                let glyph = [KrillaGlyph::new(id, 0.0, 0.0, 0.0, 0.0, 0..text.len(), None)];
                record(surface, |unseen| {
                    unseen.draw_glyphs(Point::default(), &glyph, font.clone(), text, 1.0, false);
                });
            }
        }
    }
}

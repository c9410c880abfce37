//! Warnings about a file that can be baked, but not as its maker saw it.

use super::{Baker, svg};
use crate::cache::key;
use cardpress_frontend::check::Localization;
use cardpress_frontend::layout::FontFile;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt, count};
use cardpress_source::files::{File, Folder};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use subset_fonts::FileRef;

impl Baker {
    /// What `inspect` finds in a file, each as the rest of a sentence that starts with its name.
    /// Baked results come from the cache, and so must these, or only a first build would warn.
    fn flaws(
        &self,
        file: &File,
        content: u64,
        inspect: impl FnOnce(Vec<u8>) -> Vec<String>,
    ) -> Arc<str> {
        let key = key(("flaws", content));
        self.cache.keep(key);
        let find = || self.cache.read(file).map(|bytes| inspect(bytes).join("\n").into_bytes());
        let load =
            || self.cache.bytes(key, find).map(|bytes| String::from_utf8_lossy(&bytes).into());
        // Baking reports a file that cannot be read.
        self.flaws.get_or_make(key, load).unwrap_or_default()
    }

    /// `pictures` has each one's name in `assets`, and a place that names it. Pictures that have the
    /// same flaw share a warning.
    pub(super) fn report_svg_flaws(
        &self,
        pictures: BTreeMap<String, Place>,
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) {
        let inspect =
            |bytes: Vec<u8>| svg::parse(&bytes).map(|parsed| parsed.flaws).unwrap_or_default();
        let flaws_of = |(name, place)| {
            let file = assets.files.get(name).filter(|file| file.has_extension(&["svg"]))?;
            Some((file, place, self.flaws(file, self.cache.content(file).ok()?, inspect)))
        };
        let found: Vec<_> = pictures.par_iter().filter_map(flaws_of).collect();
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for (file, place, flaws) in &found {
            for why in flaws.lines() {
                let kind = why.split(" on line ").next();
                by_kind
                    .entry(kind)
                    .or_default()
                    .push(place.warning(format!("`{}` {why}", file.shown)));
            }
        }
        for mut same in by_kind.into_values() {
            let mut warning =
                same.swap_remove(0).with_hint("change that in the picture, or export it as PNG");
            if !same.is_empty() {
                warning.extend_message(&format!(
                    "; so it is with {}",
                    count(same.len(), "other picture")
                ));
            }
            report.push(warning);
        }
    }

    pub(super) fn report_cut_fonts(
        &self,
        localizations: &[Localization],
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) {
        let mut places = BTreeMap::new();
        let fonts = localizations.iter().flat_map(|localization| &localization.design.fonts);
        for file in fonts.flat_map(|font| &font.files) {
            if let FontFile::Own { name, place, .. } = file {
                places.entry(name).or_insert(place);
            }
        }
        for (name, place) in places {
            let file = &assets.files[name];
            let Ok(content) = self.cache.lasting_content(file) else { continue };
            for why in self.flaws(file, content, |bytes| font_flaws(&bytes)).lines() {
                let warning = place.warning(format!("`{name}` {why}"));
                report.push(warning.with_hint("copy or download it again"));
            }
        }
    }
}

fn font_flaws(bytes: &[u8]) -> Vec<String> {
    let Ok(file) = FileRef::new(bytes) else { return Vec::new() };
    let is_cut = file.fonts().flatten().any(|font| {
        let mut tables = font.table_directory().table_records().iter();
        tables.any(|record| {
            u64::from(record.offset()) + u64::from(record.length()) > bytes.len() as u64
        })
    });
    Vec::from_iter(is_cut.then(|| "is cut short, so its letters may be blank or misshapen".into()))
}

//! Applying the safe fixes to source files, and giving new cards ids.

use crate::compiler::Compiler;
use cardpress_frontend::cards::new_id;
use cardpress_frontend::survey::{Survey, survey};
use cardpress_runtime::Database;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Fix, PlaceExt};
use cardpress_source::files::{Stage, confine, lock_sources, open_plain, read_within};
use cardpress_source::text::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

/// Mending `game.yaml` lets the cards be read, and mending their quotes can show more.
const MAX_ROUNDS: usize = 4;

/// What [`Compiler::fix`] did to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixed {
    /// The file, from the project's folder.
    pub path: String,
    /// How many cards got an id.
    pub ids: usize,
    /// How many values got quotes.
    pub quotes: usize,
    /// How many translations got the mark of their source.
    pub stamps: usize,
}

impl Compiler {
    /// Gives ids to the cards that lack one, quotes the values that need it, and marks new
    /// translations with their source. Every other byte of a file stays as it was, and each file is
    /// replaced whole or not at all.
    pub fn fix(&mut self) -> Result<Vec<Fixed>, Diagnostic> {
        let _turn = lock_sources(self.project.root());
        let (mut done, mut stage) = (BTreeMap::<String, Fixed>::new(), Stage::default());
        for _ in 0..MAX_ROUNDS {
            let Survey { diagnostics: report, ids: mut taken } = self.survey();
            let mut files = BTreeMap::<&str, (&Arc<Source>, Vec<&Fix>)>::new();
            for (place, fix) in report.iter().filter_map(|found| found.place().zip(found.fix())) {
                files.entry(place.path()).or_insert((place.source(), Vec::new())).1.push(fix);
            }
            if files.is_empty() {
                break;
            }
            for (path, (source, fixes)) in files {
                let fixed = done
                    .entry(path.into())
                    .or_insert_with(|| Fixed { path: path.into(), ..Fixed::default() });
                let text = apply(&source.text, fixes, &mut taken, fixed);
                self.replace(source, &text, &mut stage)
                    .map_err(|error| Diagnostic::io("write", path, &error))?;
            }
        }
        Ok(done.into_values().collect())
    }

    /// Surveys the sources. The ids of the last blob count as taken too, as their cards may only be
    /// away for a moment.
    fn survey(&self) -> Survey {
        let mut survey = survey(&self.read(&mut Vec::new()), &self.card_reader);
        if let Ok(blob) = confine(self.project.root(), &self.blob_path())
            && open_plain(&blob).is_ok()
            && let Ok(old) = Database::open(blob)
        {
            survey.ids.extend(old.cards().map(|card| card.id().get()));
        }
        survey
    }

    fn replace(&self, source: &Source, text: &str, stage: &mut Stage) -> io::Result<()> {
        let (root, path) = (self.project.root(), &source.file);
        let staged = stage.write(&confine(root, path)?, &source.encode(text))?;
        let now = Source::decode("", path, read_within(root, path)?);
        if now.is_ok_and(|now| now.text == source.text) {
            staged.commit()
        } else {
            Err(io::Error::other("it was saved meanwhile; run `fix` again"))
        }
    }
}

fn apply(text: &str, mut fixes: Vec<&Fix>, taken: &mut BTreeSet<u32>, fixed: &mut Fixed) -> String {
    let span = |fix: &Fix| match fix {
        Fix::Replace(span, _) | Fix::NewId { span, .. } => (span.start, span.end),
        Fix::Stamp(at, _) => (*at, *at),
    };
    fixes.sort_by_key(|fix| span(fix));
    // An alias reports its anchor's mistake again.
    fixes.dedup_by_key(|fix| span(fix).0);
    let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
    for fix in fixes {
        let (start, end) = span(fix);
        let Some(kept) = text.get(copied..start) else { continue };
        mended.push_str(kept);
        copied = end;
        match fix {
            Fix::Replace(_, quoted) => {
                mended.push_str(quoted);
                fixed.quotes += 1;
            }
            Fix::Stamp(_, text) => {
                mended.push_str(text);
                fixed.stamps += 1;
            }
            Fix::NewId { before, after, .. } => {
                let id = new_id(|id| taken.contains(&id));
                taken.insert(id);
                mended.extend([before, &*id.to_string(), after]);
                fixed.ids += 1;
            }
        }
    }
    mended + &text[copied..]
}

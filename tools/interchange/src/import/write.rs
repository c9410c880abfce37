//! From plans to the files that are to be written.

use crate::cards::{CardValidator, CardWriter, WrittenFile};
use crate::import::origin::{Origin, Ownership};
use crate::import::plan::Plan;
use crate::import::{Report, update};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use cardpress_source::files::{Stage, confine, is_device_name};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// An editor opens this many at once, and a save rebuilds only their file.
pub(crate) const CARDS_IN_A_FILE: usize = 500;
/// Well within any system's limit on a file's name.
const MAX_SLUG_CHARS: usize = 48;

pub(crate) type Output = (PathBuf, Vec<u8>);

/// A file name that is safe anywhere, with no dot or slash.
pub(crate) fn slug(name: &str, otherwise: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(MAX_SLUG_CHARS);
    match &*slug {
        "" => otherwise.into(),
        name if is_device_name(name) => format!("{slug}-{otherwise}"),
        _ => slug,
    }
}

/// The game that an import writes to.
pub(crate) struct Target<'a> {
    pub project: &'a Project,
    pub game: &'a str,
    pub origin: &'a Origin,
    pub written: &'a [WrittenFile],
    pub validator: &'a CardValidator,
}

/// Pictures come first, so that a watcher never sees a card without its own.
pub(crate) fn outputs(
    &Target { project, game, origin, written, validator }: &Target<'_>,
    plans: Vec<Plan<'_>>,
    pruned: &HashSet<u32>,
    report: &mut Report,
) -> Vec<Output> {
    let (mut new, old): (Vec<_>, Vec<_>) =
        plans.iter().partition(|plan| plan.entry.before.is_none());
    let old: HashMap<_, _> = old.into_iter().map(|plan| (plan.entry.id, plan)).collect();
    report.imported = new.len();
    let paths = written.iter().filter(|file| origin.ownership(file) == Ownership::Own);
    let paths = paths.map(|file| &file.source.path);
    let newest = paths.max_by_key(|path| (path.len(), *path));
    let mut files = Vec::new();
    for file in written {
        let source = &file.source;
        let mut text = update::file(file, &old, pruned, validator, report);
        // A sheet gains a row or two at each save, and those should not each get a file.
        let has_room = !new.is_empty() && file.cards.len() + new.len() <= CARDS_IN_A_FILE;
        if has_room
            && newest == Some(&source.path)
            && let Some(longer) = appended(text.as_ref().unwrap_or(&source.text), &new, validator)
        {
            report.wrote(&format!("{} to {}", count(new.len(), "card"), source.path));
            text = Some(longer);
            new.clear();
        }
        files.extend(text.map(|text| (source.file.clone(), source.encode(&text))));
    }

    let (stem, comment) = (&origin.stem, origin.comment());
    let (folder, mut number) = (format!("cards-src/{game}"), 0);
    let header = format!("# yaml-language-server: $schema=../../build/{game}.schema.json\n");
    let is_free = |name: &str| project.root().join(name).symlink_metadata().is_err();
    // The rest of an import that was stopped part way gets the names that it would have had.
    let is_series = new.len() > CARDS_IN_A_FILE || !is_free(&format!("{folder}/{stem}-01.yaml"));
    for plans in new.chunks(CARDS_IN_A_FILE) {
        let name = loop {
            number += 1;
            let name = match number {
                1 if !is_series => format!("{folder}/{stem}.yaml"),
                _ => format!("{folder}/{stem}-{number:02}.yaml"),
            };
            if is_free(&name) {
                break name;
            }
        };
        let item = |plan: &&Plan<'_>| CardWriter::new(validator).list_item(&plan.entry.card);
        let cards: Vec<_> = plans.par_iter().map(item).collect();
        let text = format!("{header}{comment}\n{}", cards.join("\n"));
        report.wrote(&format!("{} to {name}", count(plans.len(), "card")));
        files.push((project.root().join(name), text.into()));
    }

    let art = format!("assets-src/{game}/art");
    let pictures: BTreeMap<_, _> = plans.into_iter().flat_map(|plan| plan.entry.pictures).collect();
    if !pictures.is_empty() {
        report.wrote(&format!("{} to {art}", count(pictures.len(), "picture")));
    }
    let art = project.root().join(art);
    pictures.into_iter().map(|(name, bytes)| (art.join(name), bytes)).chain(files).collect()
}

/// A file's text with more cards at its end. `None` if the way it is written does not allow that.
fn appended(text: &str, plans: &[&Plan<'_>], validator: &CardValidator) -> Option<String> {
    let mut wanted = validator.meanings(text.into()).ok()?;
    wanted.extend(plans.iter().map(|plan| plan.meaning));
    let item =
        |plan: &&Plan<'_>| format!("\n{}", CardWriter::new(validator).list_item(&plan.entry.card));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let items = String::from_iter(plans.iter().map(item)).replace('\n', newline);
    let longer = format!("{}{newline}{items}", text.trim_end());
    (validator.meanings(longer.clone()).ok()? == wanted).then_some(longer)
}

/// Writes every file before it puts any in place, so that a full disk changes nothing.
pub(crate) fn publish_all(root: &Path, outputs: &[Output]) -> Result<(), Diagnostic> {
    let (mut stage, mut staged) = (Stage::default(), Vec::new());
    for (path, bytes) in outputs {
        let file = confine(root, path).and_then(|real| stage.write(&real, bytes));
        staged.push((path, file.map_err(|error| Diagnostic::io("write", path, &error))?));
    }
    staged.into_iter().try_for_each(|(path, file)| {
        file.commit().map_err(|error| Diagnostic::io("write", path, &error))
    })
}

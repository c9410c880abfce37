//! Giving a field another name, in every file of its game that names it.
//!
//! `sites` lists the values of a file that may name a field, `mentions` finds the name within
//! each, and `edits` changes just those bytes. The game is checked as if those were saved, and only
//! if it has no error does `rewrites` put the files in place.

mod edits;
mod label;
mod mentions;
mod names;
mod rewrites;
mod sites;
mod stamps;

use cardpress_compiler::{Compiler, Diagnostic, Project};
use cardpress_core::model::schema::Schema;
use cardpress_frontend::read::{self, Sources};
use cardpress_frontend::requests::CompilerExt;
use cardpress_frontend::{lang, resolve};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::files::{File, lock_sources};
use edits::{Edits, documents};
use mentions::Renaming;
use rewrites::{IfChanged, Journal, Rewrites};
use sites::FileKind;
use stamps::Stamps;
use std::fmt;

/// What a rename did.
pub struct Renamed {
    old: String,
    new: String,
    /// The files that changed, from the project's folder.
    files: Vec<String>,
    /// The label that the field was given, if it needed one.
    label: Option<label::Kept>,
    /// The warnings that the game has now.
    pub warnings: Vec<Diagnostic>,
}

/// Why a field keeps its name.
pub struct Refusal {
    /// The game's own errors, where those are the reason.
    pub causes: Vec<Diagnostic>,
    pub error: Diagnostic,
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self { causes: Vec::new(), error }
    }
}

/// Renames a field of the game that `compiler` compiles. A rename that is refused changes no
/// file, and one that was stopped is finished.
pub fn rename_field(
    project: &Project,
    compiler: &mut Compiler,
    field: &str,
    new: &str,
) -> Result<Renamed, Refusal> {
    let _turn = lock_sources(project.root());
    let (root, mut report) = (project.root(), Vec::new());
    let saved = read::sources(root, compiler.game(), &mut report);
    let (game, before) = (resolve::game(&saved, &mut report), compiler.check());
    let game = game.filter(|_| before.succeeded());
    let game = match (game, Rewrites::unfinished(root, &saved.game)) {
        // A sound game that has the old name was put back, so its journal is out of date.
        (game, Journal::Whole(rewrites))
            if rewrites.old == field
                && rewrites.new == new
                && game.as_ref().is_none_or(|game| game.schema.find(new).is_some()) =>
        {
            return resume(project, compiler, &saved, &rewrites);
        }
        (Some(game), _) => game,
        (None, journal) => return Err(already_broken(&saved.game, before.diagnostics(), &journal)),
    };
    let schema = &game.schema;
    let index = names::field_to_rename(schema, field)?;
    names::check_new_name(schema, index, new)?;

    let Plan { files, label } = plan(&saved, schema, &Renaming::new(schema, index, new))?;
    let mut rewrites = Rewrites::new(field, new);
    let mut renamed = read::sources(root, &saved.game, &mut report);
    rewrites.add(files, &mut renamed);
    let old_stamps = Stamps::read(&saved, &schema.language)?;
    // The stamps can only be worked out for a game with no error. The check reports any in full.
    if let Ok(new_stamps) = Stamps::read(&renamed, &schema.language) {
        let files = stamps::renew(&renamed, &schema.language, &old_stamps, &new_stamps)?;
        rewrites.add(files, &mut renamed);
    }
    let causes = compiler.errors_in(&renamed);
    if !causes.is_empty() {
        let error =
            Diagnostic::error("the new name would cause these errors, so nothing is renamed")
                .with_hint(
                    "every file is as it was; change what they point to, or choose another name",
                );
        return Err(Refusal { causes, error });
    }
    rewrites.write(root, &saved, IfChanged::Refuse)?;
    finish(project, compiler, &rewrites, label)
}

/// Finishes a rename that was stopped, if that leaves the game with no error.
fn resume(
    project: &Project,
    compiler: &mut Compiler,
    saved: &Sources,
    rewrites: &Rewrites,
) -> Result<Renamed, Refusal> {
    let mut renamed = read::sources(project.root(), &saved.game, &mut Vec::new());
    rewrites.lay_over(&mut renamed)?;
    let (causes, Rewrites { old, new, .. }) = (compiler.errors_in(&renamed), rewrites);
    if !causes.is_empty() {
        let message = format!("renaming `{old}` was stopped part way, and cannot be finished yet");
        let hint = format!(
            "in each file that was saved since, write `{new}` for `{old}`; then run this again"
        );
        return Err(Refusal { causes, error: Diagnostic::error(message).with_hint(hint) });
    }
    rewrites.write(project.root(), saved, IfChanged::Skip)?;
    finish(project, compiler, rewrites, None)
}

/// Checks the game as it is saved, which also writes the files that give editors their completion.
fn finish(
    project: &Project,
    compiler: &mut Compiler,
    rewrites: &Rewrites,
    label: Option<label::Kept>,
) -> Result<Renamed, Refusal> {
    let (after, Rewrites { old, new, .. }) = (compiler.check(), rewrites);
    Rewrites::forget(project.root(), compiler.game());
    if !after.succeeded() {
        let error = Diagnostic::error(format!("`{old}` is renamed, but the game has errors"))
            .with_hint(format!(
                "a file that was saved meanwhile may still need `{new}` for `{old}`"
            ));
        return Err(Refusal { causes: errors(after.diagnostics()), error });
    }
    let warnings = after.diagnostics().to_vec();
    Ok(Renamed { old: old.clone(), new: new.clone(), files: rewrites.paths(), label, warnings })
}

/// The edits that rename a field, before any is made.
struct Plan {
    files: Vec<Edits>,
    label: Option<label::Kept>,
}

fn plan(sources: &Sources, schema: &Schema, renaming: &Renaming) -> Result<Plan, Diagnostic> {
    let (mut files, mut game_file, mut is_printed) = (Vec::new(), None, false);
    for (kind, file) in game_files(sources, schema) {
        let source = file.source()?;
        let mut edits = Edits::new(&source);
        for document in &documents(&source)? {
            for site in sites::list(kind, document, schema) {
                let replacements = renaming.replacements(&site, &source)?;
                is_printed |= site.syntax.prints() && !replacements.is_empty();
                edits.replace_within(site.node, &replacements)?;
            }
        }
        if kind == FileKind::Game {
            game_file = Some(files.len());
        }
        files.push(edits);
    }
    let label = match game_file {
        Some(index) => label::keep(schema, renaming, is_printed, &mut files[index])?,
        None => None,
    };
    Ok(Plan { files, label })
}

/// Every file that may name a field.
fn game_files<'a>(sources: &'a Sources, schema: &Schema) -> Vec<(FileKind, &'a File)> {
    let mut files = Vec::new();
    files.extend(sources.cards.find("", "game.yaml").map(|(_, file)| (FileKind::Game, file)));
    files.extend(sources.assets.find("", "layout.yaml").map(|(_, file)| (FileKind::Layout, file)));
    for (name, file) in &sources.cards.files {
        let is_other =
            name == "game.yaml" || name.starts_with("lang/") || name.starts_with("decks/");
        if !is_other && file.has_extension(&["yaml", "yml"]) {
            files.push((FileKind::Cards, file));
        }
    }
    for language in lang::list(&sources.cards, &schema.language, &mut Vec::new()).into_values() {
        files.extend(language.glossary.map(|file| (FileKind::Glossary, file)));
        files.extend(language.cards.into_iter().map(|file| (FileKind::Cards, file)));
    }
    files
}

fn already_broken(game: &str, report: &[Diagnostic], journal: &Journal) -> Refusal {
    let hint = match journal {
        Journal::None => "mend them, and run this again".into(),
        Journal::Damaged => {
            "a rename was stopped part way, and its journal in build/ is damaged; mend them by hand"
                .into()
        }
        Journal::Whole(Rewrites { old, new, .. }) => {
            format!("renaming `{old}` to `{new}` was stopped part way; run that again first")
        }
    };
    let error = Diagnostic::error(format!("`{game}` has errors, so nothing is renamed"));
    Refusal { causes: errors(report), error: error.with_hint(hint) }
}

fn errors(report: &[Diagnostic]) -> Vec<Diagnostic> {
    report.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect()
}

impl fmt::Display for Renamed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "renamed `{}` to `{}` in:", self.old, self.new)?;
        for file in &self.files {
            write!(f, "\n  {file}")?;
        }
        match &self.label {
            Some(label::Kept { text, reason }) => write!(f, "\nadded `label: {text}`, {reason}"),
            None => Ok(()),
        }
    }
}

//! The edits that were saved, so that they can be undone and redone.

use super::error::EditError;
use super::merge::{keeps_values, merge, values_of};
use super::save::{self, FileChange};
use cardpress_frontend::read::{Sources, YAML};
use cardpress_source::text::Source;
use cardpress_source::yaml::Document;
use std::path::Path;

/// Past either of these, the oldest steps are forgotten.
const MAX_STEPS: usize = 500;
const MAX_BYTES: usize = 256 << 20;

/// One edit, as it was saved.
#[derive(Clone)]
pub(super) struct Step {
    /// What it did, in words that follow "Undo".
    pub label: String,
    /// In the order in which they were written.
    pub files: Vec<FileChange>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    /// Each holds the undoing of an edit, so to redo the edit is to undo that.
    undone: Vec<Step>,
}

impl History {
    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        self.done.push(step);
        let bytes = |steps: &[Step]| {
            steps.iter().flat_map(|step| &step.files).map(FileChange::len).sum::<usize>()
        };
        while self.done.len() > MAX_STEPS || self.done.len() > 1 && bytes(&self.done) > MAX_BYTES {
            self.done.remove(0);
        }
    }

    pub fn next_label(&self, direction: Direction) -> Option<&str> {
        let steps = if direction == Direction::Undo { &self.done } else { &self.undone };
        steps.last().map(|step| &*step.label)
    }

    /// Undoes or redoes one step. With `overwrites`, it does so even over a later change to the
    /// same values.
    pub fn go(
        &mut self,
        root: &Path,
        sources: &Sources,
        direction: Direction,
        overwrites: bool,
    ) -> Result<(), EditError> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let Some(step) = from.last() else { return Ok(()) };
        let files = step.files.iter().rev().map(|file| reversal(root, file, overwrites));
        let mut files = files.collect::<Result<_, _>>()?;
        keep_named_pictures(&mut files, sources);
        let reversed = Step { label: step.label.clone(), files };
        save::write(root, &reversed.files)?;
        from.pop();
        to.push(reversed);
        Ok(())
    }
}

/// The change that takes another back, in the file as it is now.
fn reversal(root: &Path, change: &FileChange, overwrites: bool) -> Result<FileChange, EditError> {
    let now = save::read(root, change)?;
    let after = match &now {
        _ if now == change.after || now == change.before => change.before.clone(),
        Some(now) if let Some(merged) = merged(change, now, overwrites) => Some(merged),
        // A picture that someone has since painted over is theirs to keep.
        _ if change.before.is_none() && overwrites => now.clone(),
        _ if overwrites => change.before.clone(),
        _ => return Err(EditError::Overwritten(change.shown.clone())),
    };
    Ok(FileChange { before: now, after, ..change.clone() })
}

/// It gives `None` for a file that is not YAML, and if both have changed one value.
fn merged(change: &FileChange, now: &[u8], overwrites: bool) -> Option<Vec<u8>> {
    let decode = |bytes: &[u8]| Source::decode(&change.shown, &change.path, bytes.to_vec()).ok();
    let now = decode(now).filter(|_| change.is_yaml())?;
    // An editor may have changed the file's line ends as well.
    let text = |source: &Source| source.text.replace("\r\n", "\n");
    let version =
        |bytes: &Option<Vec<u8>>| Some(text(&*decode(bytes.as_deref().unwrap_or_default())?));
    let (base, ours, theirs) = (version(&change.after)?, version(&change.before)?, text(&now));
    let merged = merge(&base, &ours, &theirs, overwrites)?;
    let values = |text: &str| {
        Some(values_of(&Document::parse(Source::from_text(&change.shown, text.to_owned())).ok()?))
    };
    let result = values(&merged)?;
    let is_sound =
        overwrites || keeps_values(&values(&base)?, &values(&ours)?, &values(&theirs)?, &result);
    is_sound.then(|| now.encode(&merged.replace('\n', now.newline_at(0))))
}

/// Leaves out the deleting of each picture that a file would still name, as it may have been given
/// to another card in an editor.
fn keep_named_pictures(files: &mut Vec<FileChange>, sources: &Sources) {
    let is_named = |picture: &FileChange| {
        let name = picture.shown.rsplit('/').next().unwrap_or_default().to_lowercase();
        let listed = sources.cards.files.values().chain(sources.assets.files.values());
        listed.filter(|file| file.has_extension(&YAML)).any(|file| {
            let bytes = match files.iter().find(|change| change.shown == file.shown) {
                Some(change) => change.after.clone(),
                None => file.read().ok(),
            };
            Source::decode(&file.shown, &file.path, bytes.unwrap_or_default())
                .is_ok_and(|source| has_word(&source.text.to_lowercase(), &name))
        })
    };
    let is_kept = |file: &FileChange| file.after.is_some() || file.is_yaml() || !is_named(file);
    *files = files.iter().filter(|file| is_kept(file)).cloned().collect();
}

/// Whether a text has a file's name, and not just as the end of a longer one.
fn has_word(text: &str, name: &str) -> bool {
    let is_of_a_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    text.match_indices(name).any(|(at, _)| !text[..at].ends_with(is_of_a_name))
}

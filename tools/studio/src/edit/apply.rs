//! Making an edit's changes in a draft, and putting them into words.

use super::address::{Address, Step};
use super::change::{Change, Edit, Value};
use super::draft::Draft;
use super::error::EditError;

/// A table's column may be set for this many cards at once.
const MAX_CHANGES: usize = 1000;

/// What an edit has added or moved, which the page then shows.
#[derive(Debug, Default, serde::Serialize)]
pub struct Made {
    pub card: Option<u32>,
    pub element: Option<Address>,
}

impl Draft<'_> {
    pub fn apply(&mut self, edit: &Edit, looks_for_conflicts: bool) -> Result<Made, EditError> {
        if edit.changes.len() > MAX_CHANGES {
            return Err(EditError::failed(
                format!("an edit has at most {MAX_CHANGES} changes"),
                "choose fewer cards",
            ));
        }
        let (language, mut made) =
            (self.translation_tag(edit.language.as_deref())?, Made::default());
        for (index, change) in edit.changes.iter().enumerate() {
            self.checked_change = looks_for_conflicts.then_some(index);
            match change {
                Change::Value(change) => self.set_value(change, language)?,
                Change::Confirm { id } => {
                    language.map(|tag| self.confirm_translation(*id, tag)).transpose()?;
                }
                Change::New { after } => made.card = Some(self.add_card(*after)?),
                Change::Duplicate { id } => made.card = Some(self.duplicate_card(*id)?),
                Change::Delete { id } => self.delete_card(*id)?,
                Change::Crop { picture, to, was } => self.set_crop(picture, to, was)?,
                Change::Property { at, name, to, was } => self.set_property(at, name, to, was)?,
                Change::Add { list, element } => {
                    made.element = Some(self.add_element(list, element)?)
                }
                Change::Move { at, forward } => {
                    made.element = Some(self.move_element(at, *forward)?)
                }
                Change::Remove { at, was } => self.remove_element(at, was)?,
            }
        }
        Ok(made)
    }

    /// The tag of one of the game's translations, or `None` for the language of its cards.
    pub fn translation_tag<'t>(&self, tag: Option<&'t str>) -> Result<Option<&'t str>, EditError> {
        let schema = &self.game.schema;
        match tag.filter(|tag| !tag.is_empty() && *tag != schema.language) {
            Some(tag) if !schema.languages.iter().any(|known| known == tag) => {
                Err(EditError::failed(
                    format!("the game has no translation `{tag}`"),
                    "choose another language",
                ))
            }
            tag => Ok(tag),
        }
    }

    /// Has the other cards follow each card that an edit renames. It says whether there is one.
    pub fn follow_renames(&mut self, edit: &Edit) -> Result<bool, EditError> {
        let (language, mut has_renamed) = (self.translation_tag(edit.language.as_deref())?, false);
        for change in &edit.changes {
            if let Change::Value(change) = change
                && change.field == "name"
                && let (Some(Value::Text(old)), Some(Value::Text(new))) = (&change.was, &change.to)
            {
                self.rename_mentions(old.trim(), new.trim(), language)?;
                has_renamed = true;
            }
        }
        Ok(has_renamed)
    }
}

/// What an edit does, in words that follow "Undo".
pub(super) fn label(edit: &Edit) -> String {
    let element = |at: &Address| match at.0.last() {
        Some(Step::Item { label: name, .. } | Step::Key(name)) => name.clone(),
        None => String::new(),
    };
    match &edit.changes[..] {
        [Change::Value(change)] => format!("the change to {}", change.field),
        [Change::Confirm { .. }] => "marking the translation as up to date".into(),
        [Change::New { .. }] => "adding a card".into(),
        [Change::Duplicate { .. }] => "duplicating a card".into(),
        [Change::Delete { .. }] => "deleting a card".into(),
        [Change::Crop { picture, .. }] => format!("the crop of {picture}"),
        [Change::Property { at, name, .. }] => {
            format!("the change to the {name} of {}", element(at))
        }
        [Change::Add { .. }] => "adding an element".into(),
        [Change::Move { at, .. }] => format!("reordering {}", element(at)),
        [Change::Remove { at, .. }] => format!("deleting {}", element(at)),
        changes => format!("{} changes", changes.len()),
    }
}

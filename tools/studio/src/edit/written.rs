//! A card's values as its file has them, which is what the page's controls show.

use super::cards::FACES;
use super::change::Value;
use super::draft::Draft;
use super::error::EditError;
use super::nodes;
use cardpress_core::model::record::Cell;
use cardpress_core::model::schema::{FieldDef, FieldKind};
use cardpress_frontend::cards::CardFile;
use cardpress_frontend::lang::STAMP_KEY;
use cardpress_source::yaml::Node;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WrittenCard {
    id: u32,
    /// The values of the card itself and then those of each face, by the names of their fields.
    rows: Vec<BTreeMap<String, WrittenValue>>,
    /// The card has changed since its translation was made.
    is_stale: bool,
}

#[derive(Serialize)]
struct WrittenValue {
    /// What the file says. For a text in a translation, that is the translation's file.
    written: Option<Value>,
    /// What the card has, as the game spells it. It may be a default, or follow from other values.
    /// For a text in a translation, it is the text that is to be translated.
    value: Option<Value>,
}

impl Draft<'_> {
    pub fn written_card(
        &self,
        id: u32,
        language: Option<&str>,
    ) -> Result<Option<WrittenCard>, EditError> {
        let Some(node) = self.saved_card(id, None)? else { return Ok(None) };
        let Some(card) = CardFile::of_node(&self.game, &node, &self.sources.assets).cards.pop()
        else {
            return Ok(None);
        };
        let translation = language.map(|tag| self.saved_card(id, Some(tag))).transpose()?.flatten();
        let rows = card.rows().enumerate().map(|(index, row)| {
            let value = |(field, def): (usize, &FieldDef)| {
                let is_translated = language.is_some() && self.game.translates(field);
                let holder = if is_translated { translation.as_ref() } else { Some(&node) };
                let written =
                    holder.and_then(|card| Value::of(nodes::get(row_of(card, index)?, &def.name)?));
                (
                    def.name.clone(),
                    WrittenValue { written, value: spelled(def, row.cells[field].get()) },
                )
            };
            self.game.schema.fields.iter().enumerate().map(value).collect()
        });
        let stamp = translation.as_ref().and_then(|card| nodes::get(card, STAMP_KEY)?.as_str());
        let is_stale = stamp.is_some() && stamp != Some(&self.stamp(id)?);
        Ok(Some(WrittenCard { id, rows: rows.collect(), is_stale }))
    }
}

/// Row 0 is the card itself, and the rest are its faces.
fn row_of<'a, 'n>(card: &'a Node<'n>, index: usize) -> Option<&'a Node<'n>> {
    match index.checked_sub(1) {
        None => Some(card),
        Some(face) => nodes::get(card, FACES)?.items().get(face),
    }
}

fn spelled(def: &FieldDef, cell: Cell<'_>) -> Option<Value> {
    Some(match def.kind {
        _ if cell.is_empty() => return None,
        FieldKind::Enum => Value::Text(def.variant(cell.number)?.name.clone()),
        FieldKind::Boolean => Value::Text((cell.number != Some(0)).to_string()),
        FieldKind::Flags => {
            Value::List(def.flags_in(cell.number).map(|flag| flag.name.clone()).collect())
        }
        FieldKind::List | FieldKind::Set | FieldKind::Art => {
            Value::List(cell.items().map(String::from).collect())
        }
        _ if cell.text.is_empty() => Value::Text(cell.number?.to_string()),
        _ => Value::Text(cell.text.into()),
    })
}

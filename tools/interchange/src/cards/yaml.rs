//! A card as YAML, written as a person would write it.

use super::validator::CardValidator;
use super::{Card, FACES, Value, same};
use cardpress_frontend::cards::has_line_like_a_field;
use cardpress_runtime::FieldKind;
use cardpress_source::yaml::{Entry, Kind, Node, Style, write};

/// Turns cards into YAML nodes. A field's type decides how its value is written.
#[derive(Clone, Copy)]
pub(crate) struct CardWriter<'a> {
    validator: &'a CardValidator,
    /// The nodes will stand between `{` and `}`, where a text cannot have lines of its own.
    is_in_flow: bool,
}

impl<'a> CardWriter<'a> {
    pub fn new(validator: &'a CardValidator) -> Self {
        Self { validator, is_in_flow: false }
    }

    /// The writer for the values of a map that is in a file already.
    pub fn inside(self, map: &Node<'_>) -> Self {
        let is_flow = matches!(map.kind, Kind::Map { flow: true, .. });
        Self { is_in_flow: self.is_in_flow || is_flow, ..self }
    }

    /// An item of a file's list of cards, with its line end.
    pub fn list_item(self, card: &Card) -> String {
        write::document(&Node::list([self.card(card)]))
    }

    fn card(self, card: &Card) -> Node<'static> {
        let given = card
            .fields
            .iter()
            .filter_map(|(name, value)| Some(Entry::new(name, self.value(name, value.as_ref()?))));
        let faces = (!card.faces.is_empty()).then(|| Entry::new(FACES, self.faces(&card.faces)));
        Node::map(given.chain(faces))
    }

    fn faces(self, faces: &[Card]) -> Node<'static> {
        Node::list(faces.iter().map(|face| self.card(face)))
    }

    pub fn value(self, field: &str, value: &Value) -> Node<'static> {
        let kind = self.validator.kind(field);
        match value {
            Value::Number(number) => Node::plain(number),
            Value::Boolean(yes) => Node::plain(yes),
            Value::List(items) => Node::list(items.iter().map(Node::text)),
            Value::Text(text) => {
                let is_prose = kind == Some(FieldKind::RichText) || text.contains('\n');
                let is_number = text.parse::<i64>().is_ok_and(|number| number.to_string() == *text);
                if is_prose && self.fits_a_block(text) {
                    Node::scalar(format!("{text}\n"), Style::Block)
                } else if is_number && kind != Some(FieldKind::Text) {
                    Node::plain(text)
                } else {
                    Node::text(text)
                }
            }
        }
    }

    fn fits_a_block(self, text: &str) -> bool {
        !self.is_in_flow
            && !text.is_empty()
            && !has_line_like_a_field(text, self.validator.schema())
    }

    /// Makes a written card say what `card` does, and names the fields that change.
    pub fn update(self, node: &mut Node<'static>, card: &Card) -> Vec<String> {
        let (writer, old) = (self.inside(node), Card::from_node(node));
        let entries = node.make_map();
        let mut changed = Vec::new();
        // A new field goes after the one that comes before it in the source.
        let mut next = entries.len().min(1);
        for (field, value) in &card.fields {
            if !same(value.as_ref(), old.get(field)) {
                set(entries, field, value.as_ref().map(|value| writer.value(field, value)), next);
                changed.push(field.clone());
            }
            let own = entries.iter().position(|entry| entry.name() == field && !entry.merged);
            next = own.map_or(next, |index| index + 1).min(entries.len());
        }
        match entries
            .iter_mut()
            .find(|entry| entry.name() == FACES)
            .map(|entry| &mut entry.value.kind)
        {
            Some(Kind::List(faces)) if faces.len() == card.faces.len() => {
                for (number, (node, face)) in (1..).zip(faces.iter_mut().zip(&card.faces)) {
                    let fields = writer.update(node, face).into_iter();
                    changed.extend(fields.map(|field| format!("{field} of face {number}")));
                }
            }
            None if card.faces.is_empty() => {}
            _ => {
                let faces = (!card.faces.is_empty()).then(|| writer.faces(&card.faces));
                set(entries, FACES, faces, next);
                changed.push(FACES.into());
            }
        }
        changed
    }
}

/// Replaces or removes a key's value. A new key is put at the index `next`.
fn set(entries: &mut Vec<Entry<'static>>, key: &str, value: Option<Node<'static>>, next: usize) {
    match (entries.iter().position(|entry| entry.name() == key), value) {
        (Some(index), Some(value)) => entries[index].value = value,
        (Some(index), None) => drop(entries.remove(index)),
        (None, Some(value)) => entries.insert(next, Entry::new(key, value)),
        (None, None) => {}
    }
}

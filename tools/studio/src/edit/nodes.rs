//! Finding and setting the keys of a map, however their names are cased or spaced.

use cardpress_core::names::same_name;
use cardpress_source::yaml::{Entry, Kind, Node};

pub(super) fn get<'a, 'n>(map: &'a Node<'n>, key: &str) -> Option<&'a Node<'n>> {
    map.entries().iter().find(|entry| same_name(entry.name(), key)).map(|entry| &entry.value)
}

/// The value of a key, to change. If the map lacks the key, it is added with no value.
pub(super) fn get_or_add<'a>(map: &'a mut Node<'static>, key: &str) -> &'a mut Node<'static> {
    let spelled = map.entries().iter().map(Entry::name).find(|name| same_name(name, key));
    let spelled = spelled.unwrap_or(key).to_owned();
    map.entry(&spelled)
}

/// Takes a key away. One that `<<` would bring in again stays, with no value.
pub(super) fn remove(map: &mut Node<'static>, key: &str) {
    if map.entries().iter().any(|entry| entry.merged && same_name(entry.name(), key)) {
        *get_or_add(map, key) = Node::default();
    } else {
        map.make_map().retain(|entry| !same_name(entry.name(), key));
    }
}

/// Whether a map is written between braces.
pub(super) fn is_flow(map: &Node<'_>) -> bool {
    matches!(map.kind, Kind::Map { flow: true, .. })
}

/// A map that is to be written between braces, or else with a line for each key.
pub(super) fn map_in_style(entries: Vec<Entry<'static>>, flow: bool) -> Node<'static> {
    Node::new(Kind::Map { entries, flow })
}

/// A number and a truth value have no quotes. Anything else has them if it needs them.
pub(super) fn scalar(text: &str) -> Node<'static> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_number || matches!(text, "true" | "false") { Node::plain(text) } else { Node::text(text) }
}

/// The id of a card or of a translation.
pub(super) fn card_id(card: &Node<'_>) -> Option<u32> {
    let own = card.entries().iter().find(|entry| !entry.merged && same_name(entry.name(), "id"))?;
    own.value.as_str()?.trim().parse().ok()
}

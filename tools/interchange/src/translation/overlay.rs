//! Laying translations over what a language's files hold already.

use crate::cards::{CardWriter, Value, clean};
use cardpress_core::names::same_name;
use cardpress_source::yaml::{Kind, Node};

/// An item of a list, which grows if need be. An item with no entries translates nothing.
pub(super) fn item<'a>(list: &'a mut Node<'static>, index: usize) -> &'a mut Node<'static> {
    let items = list.make_list();
    items.resize(items.len().max(index + 1), Node::map([]));
    &mut items[index]
}

/// The index of a key among others. A build reads names in any case, but a layout's text only as
/// it is.
pub(super) fn find<'a>(keys: impl Iterator<Item = &'a str> + Clone, key: &str) -> Option<usize> {
    let is_name = key.starts_with(char::is_alphabetic) && !key.contains('$');
    let alike = || keys.clone().position(|known| same_name(known, key)).filter(|_| is_name);
    keys.clone().position(|known| known == key).or_else(alike)
}

/// Gives `node` the values of `new` too. With a writer, a text is written as its field's type suits.
pub(super) fn overlay(node: &mut Node<'static>, new: &Node<'_>, writer: Option<CardWriter<'_>>) {
    for (index, new) in new.items().iter().enumerate().filter(|_| matches!(new.kind, Kind::List(_)))
    {
        overlay(item(node, index), new, writer);
    }
    let writer = writer.map(|writer| writer.inside(node));
    for entry in new.entries() {
        let known = find(node.entries().iter().map(|entry| entry.name()), entry.name());
        let key = known.map_or(entry.name(), |index| node.entries()[index].name()).to_owned();
        let value = node.entry(&key);
        match (entry.value.as_str(), writer) {
            (None, _) => overlay(value, &entry.value, writer),
            (Some(text), _) if value.as_str().is_some_and(|old| clean(old) == clean(text)) => {}
            (Some(text), Some(writer)) => *value = writer.value(&key, &Value::Text(text.into())),
            (Some(text), None) => *value = Node::text(text),
        }
    }
}

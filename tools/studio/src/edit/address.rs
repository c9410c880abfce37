//! Naming a place inside `layout.yaml`, so that it is found again after the file has changed.

use super::error::EditError;
use super::nodes;
use cardpress_source::yaml::{Kind, Node, write};
use serde::{Deserialize, Serialize};

/// The steps from the top of the file.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Address(pub Vec<Step>);

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Step {
    Key(String),
    /// If the item with this index has another label by now, the only one with this label is meant.
    Item {
        index: usize,
        label: String,
    },
}

impl Step {
    pub(super) fn to_item(index: usize, item: &Node<'_>) -> Self {
        Self::Item { index, label: label(item).into() }
    }
}

/// What tells an item from its neighbours: its name, or else its query, or else its first key.
fn label<'a>(item: &'a Node<'_>) -> &'a str {
    let named = ["name", "when"].into_iter().find_map(|key| nodes::get(item, key)?.as_str());
    named.or(item.entries().first().map(|entry| entry.name())).unwrap_or_default()
}

/// A hash of all that a node says.
pub fn fingerprint(node: &Node<'_>) -> String {
    format!("{:x}", cardpress_core::hash(write::document(node).as_bytes()))
}

pub(super) fn moved() -> EditError {
    EditError::failed(
        "layout.yaml has changed, and this element is not where it was",
        "pick it again",
    )
}

/// The index of the item that a step means.
pub(super) fn find_item(items: &[Node<'_>], step: &Step) -> Option<usize> {
    let Step::Item { index, label: wanted } = step else { return None };
    let alike = Vec::from_iter((0..items.len()).filter(|&at| label(&items[at]) == wanted));
    match alike[..] {
        [only] => Some(only),
        _ => alike.contains(index).then_some(*index),
    }
}

impl Address {
    #[must_use]
    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn find<'a, 'n>(&self, root: &'a Node<'n>) -> Option<&'a Node<'n>> {
        self.0.iter().try_fold(root, |node, step| match step {
            Step::Key(key) => nodes::get(node, key),
            Step::Item { .. } => node.items().get(find_item(node.items(), step)?),
        })
    }

    /// The node that is there, to change.
    pub(super) fn find_mut<'a>(
        &self,
        root: &'a mut Node<'static>,
    ) -> Result<&'a mut Node<'static>, EditError> {
        self.find(root).ok_or_else(moved)?;
        self.0.iter().try_fold(root, |node, step| match step {
            Step::Key(key) => Ok(nodes::get_or_add(node, key)),
            Step::Item { .. } => {
                let index = find_item(node.items(), step).ok_or_else(moved)?;
                Ok(&mut node.items_mut()[index])
            }
        })
    }

    /// The address of what holds this, and the last step.
    pub(super) fn split_last(&self) -> Result<(Self, &Step), EditError> {
        let (last, before) = self.0.split_last().ok_or_else(moved)?;
        Ok((Self(before.to_vec()), last))
    }

    /// Calls `visit` for this node and each one inside it, in the order of the file.
    pub fn walk<'a, 'n>(
        &mut self,
        node: &'a Node<'n>,
        visit: &mut impl FnMut(&Self, &'a Node<'n>),
    ) {
        visit(self, node);
        let mut enter = |step, child| {
            self.0.push(step);
            self.walk(child, visit);
            self.0.pop();
        };
        match &node.kind {
            Kind::List(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| enter(Step::to_item(index, item), item));
            }
            Kind::Map { entries, .. } => {
                entries
                    .iter()
                    .for_each(|entry| enter(Step::Key(entry.name().into()), &entry.value));
            }
            Kind::Empty | Kind::Scalar { .. } => {}
        }
    }
}

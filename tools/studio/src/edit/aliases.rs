//! Saying which other values an edit changes, because they are aliases of the edited one.

use super::nodes;
use cardpress_source::yaml::{Kind, Node};

/// Each place where two versions of a file differ, in words such as `Heron › cost`.
pub(super) fn differences(roots: &[Node<'_>], others: &[Node<'_>]) -> Vec<String> {
    let mut found = Vec::new();
    for (root, other) in roots.iter().zip(others) {
        compare(root, other, &mut Vec::from_iter(name_of(root)), &mut found);
    }
    found
}

fn name_of(node: &Node<'_>) -> Option<String> {
    ["name", "id", "when"].into_iter().find_map(|key| Some(nodes::get(node, key)?.as_str()?.into()))
}

fn compare(node: &Node<'_>, other: &Node<'_>, path: &mut Vec<String>, found: &mut Vec<String>) {
    let mut enter = |step: String, node: &Node<'_>, other: &Node<'_>| {
        path.push(step);
        compare(node, other, path, found);
        path.pop();
    };
    match (&node.kind, &other.kind) {
        _ if node.means(other) => {}
        (Kind::Map { entries, .. }, Kind::Map { entries: others, .. }) => {
            let (mut seen, absent) = (Vec::new(), Node::default());
            for key in entries
                .iter()
                .map(|entry| entry.name())
                .chain(others.iter().map(|entry| entry.name()))
            {
                if !seen.contains(&key) {
                    seen.push(key);
                    enter(
                        key.into(),
                        node.get(key).unwrap_or(&absent),
                        other.get(key).unwrap_or(&absent),
                    );
                }
            }
        }
        (Kind::List(items), Kind::List(others))
            if items.len() == others.len() && items.iter().any(Node::is_map) =>
        {
            for (number, (item, other)) in (1..).zip(items.iter().zip(others)) {
                enter(name_of(other).unwrap_or_else(|| format!("item {number}")), item, other);
            }
        }
        _ => found.push(path.join(" › ")),
    }
}

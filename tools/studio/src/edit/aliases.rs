//! Saying which other values an edit changes, because they are aliases of the edited one.

use super::nodes;
use cardpress_source::yaml::{Entry, Kind, Node};

/// Each place where two versions of a file differ, in words such as `Heron › cost`.
pub(super) fn differences(roots: &[Node<'_>], others: &[Node<'_>]) -> Vec<String> {
    let mut found = Vec::new();
    for (root, other) in roots.iter().zip(others) {
        compare(root, other, &mut Vec::from_iter(name_of(root)), &mut found);
    }
    found
}

/// A key that is added to a map also appears in each map that merges that one in. `followed` shows
/// where, and there `wanted` gets the key with no value, so that it stays without one.
pub(super) fn block_inherited(followed: &Node<'_>, wanted: &mut Node<'static>) {
    if let Kind::List(items) = &mut wanted.kind {
        followed
            .items()
            .iter()
            .zip(items)
            .for_each(|(followed, item)| block_inherited(followed, item));
    } else if wanted.is_map() {
        for entry in followed.entries() {
            if wanted.get(entry.name()).is_some() {
                block_inherited(&entry.value, wanted.entry(entry.name()));
            } else if entry.merged {
                wanted.make_map().push(Entry::new(entry.name(), Node::default()));
            }
        }
    }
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
        _ => found.push(match &path[..] {
            // The middle of a long path is rows and columns, which tell a designer nothing.
            [first, second, _, _, .., element, key] => {
                format!("{first} › {second} › … › {element} › {key}")
            }
            _ => path.join(" › "),
        }),
    }
}

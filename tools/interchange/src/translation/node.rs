//! Values to lay over a YAML file, and the edits that do it.

use crate::card::{FACES, clean};
use crate::draft::Value;
use crate::edit::Editor;
use crate::judge::{Judge, Shape, Tree};
use crate::yaml::{self, Within};

#[derive(Clone, Debug)]
pub(super) enum Node {
    Text(String),
    List(Vec<Node>),
    /// With no pairs, it stands for nothing.
    Map(Vec<(String, Node)>),
}

impl Default for Node {
    fn default() -> Self {
        Self::Map(Vec::new())
    }
}

impl Node {
    pub fn of(tree: &Tree) -> Self {
        match &tree.shape {
            Shape::Text(text) => Self::Text(text.clone()),
            Shape::List(items) => Self::List(items.iter().map(Self::of).collect()),
            _ => Self::Map(
                tree.pairs().iter().map(|p| (p.key.clone(), Self::of(&p.value))).collect(),
            ),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Map(pairs) if pairs.is_empty())
    }

    /// The value of a key, which is added if need be.
    pub fn at(&mut self, key: &str) -> &mut Self {
        if !matches!(self, Self::Map(_)) {
            *self = Self::default();
        }
        let Self::Map(pairs) = self else { unreachable!("it was just made a map") };
        let index = find(pairs.iter().map(|(own, _)| &**own), key).unwrap_or_else(|| {
            pairs.push((key.into(), Self::default()));
            pairs.len() - 1
        });
        &mut pairs[index].1
    }

    /// An item of a list, which grows if need be.
    pub fn item(&mut self, index: usize) -> &mut Self {
        if !matches!(self, Self::List(_)) {
            *self = Self::List(Vec::new());
        }
        let Self::List(items) = self else { unreachable!("it was just made a list") };
        items.resize(items.len().max(index + 1), Self::default());
        &mut items[index]
    }

    pub fn overlay(&mut self, other: &Self) {
        match other {
            Self::Text(_) => self.clone_from(other),
            Self::List(items) => (0..).zip(items).for_each(|(at, new)| self.item(at).overlay(new)),
            Self::Map(pairs) => pairs.iter().for_each(|(key, new)| self.at(key).overlay(new)),
        }
    }

    /// Whether both say the same, in any order of keys.
    pub fn means(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b || clean(a) == clean(b),
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.means(b))
            }
            (Self::Map(a), Self::Map(b)) => {
                let within = |a: &[(String, Self)], b: &[(String, Self)]| {
                    a.iter().all(|(key, a)| b.iter().any(|(own, b)| own == key && a.means(b)))
                };
                within(a, b) && within(b, a)
            }
            _ => false,
        }
    }
}

/// A build reads names in any case, but a layout's text only as it is.
pub(super) fn find<'a>(keys: impl Iterator<Item = &'a str> + Clone, key: &str) -> Option<usize> {
    let alike = |own: &str| cardpress_core::names::same_name(own, key);
    let is_name = key.starts_with(char::is_alphabetic) && !key.contains('$');
    keys.clone()
        .position(|own| own == key)
        .or_else(|| keys.clone().position(alike).filter(|_| is_name))
}

/// Writes nodes. A card's fields are written as their types suit, and so need the judge.
#[derive(Clone, Copy)]
pub(super) struct Writer<'a>(pub Option<&'a Judge>);

impl Writer<'_> {
    /// A node from its first character on, with no line end.
    pub fn body(self, node: &Node, within: Within) -> String {
        match (node, within) {
            (Node::Text(text), _) => scalar(text, within),
            (Node::Map(pairs), _) => {
                let pairs = Vec::from_iter(pairs.iter().map(|(k, v)| self.pair(k, v, within)));
                let joined = pairs.join(&yaml::separator(within));
                match within {
                    _ if pairs.is_empty() => "{}".into(),
                    Within::Flow => format!("{{ {joined} }}"),
                    Within::Block(_) => joined,
                }
            }
            (Node::List(items), Within::Flow) => {
                let items = Vec::from_iter(items.iter().map(|item| self.body(item, within)));
                format!("[{}]", items.join(", "))
            }
            (Node::List(items), Within::Block(indent)) => {
                let item = |item| format!("- {}", self.body(item, Within::Block(indent + 2)));
                Vec::from_iter(items.iter().map(item)).join(&yaml::separator(within))
            }
        }
    }

    fn pair(self, key: &str, node: &Node, within: Within) -> String {
        match (node, within, self.0.filter(|judge| judge.kind(key).is_some())) {
            (Node::Text(text), _, Some(judge)) => {
                yaml::field(key, &Value::Text(text.clone()), within, judge)
            }
            (Node::List(_) | Node::Map(_), Within::Block(indent), _) => {
                let inner = Within::Block(indent + 2);
                let key = scalar(key, within);
                format!("{key}:{}{}", yaml::separator(inner), self.body(node, inner))
            }
            _ => format!("{}: {}", scalar(key, within), self.body(node, within)),
        }
    }

    /// Edits `text` so that the map `tree` has the values of `node` too.
    pub fn merge(self, editor: &mut Editor<'_>, text: &str, tree: &Tree, node: &Node) {
        let own = Vec::from_iter(tree.pairs().iter().filter(|pair| !pair.merged));
        let (Node::Map(pairs), Some(&last)) = (node, own.last()) else { return };
        let column = |at: usize| at - text[..at].rfind('\n').map_or(0, |end| end + 1);
        let is_flow = |tree: &Tree| text[tree.span.start..].starts_with(['{', '[']);
        let within = match is_flow(tree) {
            true => Within::Flow,
            false => Within::Block(column(own[0].span.start)),
        };
        // What is added comes after any edit inside the last value.
        let mut added = Vec::new();
        for (key, new) in pairs {
            let Some(old) = find(own.iter().map(|pair| &*pair.key), key).map(|at| own[at]) else {
                added.push(self.pair(key, new, within));
                continue;
            };
            let mut whole = Node::of(&old.value);
            whole.overlay(new);
            let takes = |(old, new): (&Tree, &Node)| new.is_empty() || !old.pairs().is_empty();
            match (&old.value.shape, new) {
                _ if whole.means(&Node::of(&old.value)) => {}
                (Shape::Map(inner), Node::Map(_)) if !inner.is_empty() => {
                    self.merge(editor, text, &old.value, new);
                }
                (Shape::List(faces), Node::List(items))
                    if key == FACES
                        && faces.iter().zip(items).all(takes)
                        && (items.len() <= faces.len() || !is_flow(&old.value)) =>
                {
                    faces
                        .iter()
                        .zip(items)
                        .for_each(|(old, new)| self.merge(editor, text, old, new));
                    if items.len() > faces.len() {
                        let dash = text[..faces[0].span.start].rfind('-').map_or(0, column);
                        let (rest, within) = (items[faces.len()..].into(), Within::Block(dash));
                        editor.set(None, Some(self.body(&Node::List(rest), within)), old, within);
                    }
                }
                _ => editor.set(Some(old), Some(self.pair(&old.key, &whole, within)), last, within),
            }
        }
        added.into_iter().for_each(|pair| editor.set(None, Some(pair), last, within));
    }
}

/// The spaces at the ends of a layout's text count.
fn scalar(text: &str, within: Within) -> String {
    match text.trim() == text {
        true => yaml::scalar(text, within),
        false => serde_json::Value::from(text).to_string(),
    }
}

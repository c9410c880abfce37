//! The YAML tree. Every scalar is text, and every node knows where it was written.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node<'a> {
    /// The bytes of the file's text that it was read from. A node that a program made has none.
    pub span: Range<usize>,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind<'a> {
    /// Nothing is written.
    #[default]
    Empty,
    Scalar {
        text: Cow<'a, str>,
        style: Style,
    },
    List(Vec<Node<'a>>),
    Map {
        /// Its own entries come first, and then those that `<<` merges in.
        entries: Vec<Entry<'a>>,
        /// It stands between `{` and `}`.
        flow: bool,
    },
}

/// How a scalar was written, or is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// It has no quotes, so other programs may take it for a number or a truth value. The writer
    /// adds them if it is more than a word and needs them.
    Plain,
    /// It is text. The writer leaves out the quotes where no program needs them.
    Quoted,
    /// It is text on lines of its own, under `|` or `>`.
    Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
    /// `<<` brought it in from another map.
    pub merged: bool,
}

impl<'a> Entry<'a> {
    pub fn new(key: &str, value: Node<'a>) -> Self {
        Self { key: Node::scalar(key, Style::Plain), value, merged: false }
    }

    /// The key's text. A key that is a list or a map has none.
    pub fn name(&self) -> &str {
        self.key.as_str().unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    pub fn new(kind: Kind<'a>) -> Self {
        Self { span: 0..0, kind }
    }

    pub fn scalar(text: impl Into<String>, style: Style) -> Self {
        Self::new(Kind::Scalar { text: text.into().into(), style })
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::scalar(text, Style::Quoted)
    }

    /// A number or a truth value.
    pub fn plain(value: impl ToString) -> Self {
        Self::scalar(value.to_string(), Style::Plain)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::List(items.into_iter().collect()))
    }

    pub fn map(entries: impl IntoIterator<Item = Entry<'a>>) -> Self {
        Self::new(Kind::Map { entries: entries.into_iter().collect(), flow: false })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.kind, Kind::Empty)
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.kind, Kind::Scalar { style: Style::Plain, .. })
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, Kind::Map { .. })
    }

    /// A list's items. One value stands for a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.kind {
            Kind::List(items) => items,
            Kind::Empty => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// Does what [`Self::items`] does, so that the items can be changed.
    pub fn items_mut(&mut self) -> &mut [Self] {
        match self.kind {
            Kind::List(ref mut items) => items,
            Kind::Empty => &mut [],
            _ => std::slice::from_mut(self),
        }
    }

    /// A map's entries. Anything else has none.
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Kind::Map { entries, .. } = &self.kind { entries } else { &[] }
    }

    /// Where a map's first key is written. Unlike its span, this is the same in each alias of it.
    pub fn first_key_start(&self) -> Option<usize> {
        self.entries().first().map(|entry| entry.key.span.start)
    }

    /// The value of a key that is spelled just so.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.name() == key).map(|entry| &entry.value)
    }

    /// The entries of a map, to change. A node that is anything else becomes an empty map first.
    pub fn make_map(&mut self) -> &mut Vec<Entry<'a>> {
        if !self.is_map() {
            *self = Self::map([]);
        }
        let Kind::Map { entries, .. } = &mut self.kind else { unreachable!("it is a map now") };
        entries
    }

    /// The items of a list, to change. A node that is anything else becomes an empty list first.
    pub fn make_list(&mut self) -> &mut Vec<Self> {
        if !matches!(self.kind, Kind::List(_)) {
            *self = Self::list([]);
        }
        let Kind::List(items) = &mut self.kind else { unreachable!("it is a list now") };
        items
    }

    /// The value of a key, to change. If the map lacks the key, it is added with no value.
    pub fn entry(&mut self, key: &str) -> &mut Self {
        let entries = self.make_map();
        let index = entries.iter().position(|entry| entry.name() == key).unwrap_or_else(|| {
            entries.push(Entry::new(key, Self::default()));
            entries.len() - 1
        });
        &mut entries[index].value
    }

    /// Whether both say the same, however they are written and in any order of keys.
    pub fn means(&self, other: &Node<'_>) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Empty, Kind::Empty) => true,
            (Kind::Scalar { text: own, .. }, Kind::Scalar { text: other, .. }) => own == other,
            (Kind::List(own), Kind::List(other)) => {
                own.len() == other.len() && own.iter().zip(other).all(|(a, b)| a.means(b))
            }
            (Kind::Map { entries: own, .. }, Kind::Map { entries: others, .. }) => {
                let is_alike = |(a, b): (&Entry<'_>, &Entry<'_>)| {
                    a.key.means(&b.key) && a.value.means(&b.value)
                };
                // Most often nothing has changed, and then no key needs to be looked up.
                let is_unchanged =
                    own.len() == others.len() && own.iter().zip(others).all(is_alike);
                is_unchanged
                    || (own.iter().chain(others).map(Entry::name).all(|key| {
                        self.get(key).zip(other.get(key)).is_some_and(|(a, b)| a.means(b))
                    }))
            }
            _ => false,
        }
    }

    /// A copy that does not borrow the file's text.
    pub fn into_owned(self) -> Node<'static> {
        let kind = match self.kind {
            Kind::Empty => Kind::Empty,
            Kind::Scalar { text, style } => Kind::Scalar { text: text.into_owned().into(), style },
            Kind::List(items) => Kind::List(items.into_iter().map(Self::into_owned).collect()),
            Kind::Map { entries, flow } => {
                let owned = |Entry { key, value, merged }| Entry {
                    key: Self::into_owned(key),
                    value: Self::into_owned(value),
                    merged,
                };
                Kind::Map { entries: entries.into_iter().map(owned).collect(), flow }
            }
        };
        Node { span: self.span, kind }
    }
}

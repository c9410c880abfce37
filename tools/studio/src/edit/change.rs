//! What the page may ask to have changed. Nothing here names a file by its path.

use super::address::Address;
use cardpress_source::yaml::{Kind, Node};
use serde::{Deserialize, Serialize};

/// Some changes that are saved, and undone, together.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Edit {
    pub changes: Vec<Change>,
    /// The tag of the translation that texts go to. With none, they go to the cards themselves.
    pub language: Option<String>,
    pub aliases: Aliases,
}

/// What becomes of the aliases of a value that is changed.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Aliases {
    /// The edit is refused, with a list of them.
    #[default]
    Ask,
    /// They change with it.
    Follow,
    /// Each is replaced by the value that it had.
    Keep,
}

/// In each of these, `was` is what the page last saw in the file. If the file has something else
/// by now, the change is a conflict.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Change {
    /// Sets or clears one field of a card.
    Value(ValueChange),
    /// Marks a card's translation as up to date.
    Confirm {
        id: u32,
    },
    /// Adds a card after another, or else at the end.
    New {
        after: Option<u32>,
    },
    Duplicate {
        id: u32,
    },
    Delete {
        id: u32,
    },
    /// Places a picture of the art folder in its box.
    Crop {
        picture: String,
        to: Crop,
        was: Crop,
    },
    /// Sets or clears a key of a map in the layout. `stroke.color` names a key inside another.
    Property {
        at: Address,
        name: String,
        to: Option<Value>,
        was: Option<Value>,
    },
    /// Adds an element on top of a list of elements.
    Add {
        list: Address,
        element: NewElement,
    },
    /// Lets an element change places with the next one, or with the one before it.
    Move {
        at: Address,
        forward: bool,
    },
    /// `was` is the element's [`super::address::fingerprint`].
    Remove {
        at: Address,
        was: Option<Value>,
    },
}

#[derive(Clone, Debug, Deserialize)]
pub struct ValueChange {
    pub id: u32,
    /// The index of a face, or `None` for the card itself.
    pub face: Option<usize>,
    pub field: String,
    pub to: Option<Value>,
    pub was: Option<Value>,
}

/// An entry of `crops.yaml`, as it is written.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Crop {
    pub focus: Option<Value>,
    pub zoom: Option<Value>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct NewElement {
    pub kind: NewKind,
    #[serde(rename = "box")]
    pub bounds: Value,
    /// A picture's name among the game's assets.
    pub image: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NewKind {
    Text,
    Shape,
    Picture,
}

/// A value as a control holds it. A number is its digits.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Value {
    Text(String),
    List(Vec<String>),
}

/// A list of one may be written as that one.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.items() == other.items()
    }
}

impl Value {
    /// It gives `None` for a node that is empty, or that has a map in it.
    pub fn of(node: &Node<'_>) -> Option<Self> {
        let text = |node: &Node<'_>| Some(node.as_str()?.trim().to_owned());
        match &node.kind {
            Kind::List(items) => items.iter().map(text).collect::<Option<_>>().map(Self::List),
            _ => text(node).map(Self::Text),
        }
    }

    pub fn items(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(items) => items,
        }
    }
}

//! A game's fields and enum values, as `game.yaml` declares them.

use crate::Operation;
use crate::format::schema::{FieldDef, ID, VariantDef};

/// A quick key to a field. In another database it finds the field of the same name, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId {
    pub(crate) index: usize,
    pub(crate) key: u64,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// A whole number.
    Integer,
    /// A whole number, or a printed form such as `?` or `1+*`.
    Stat,
    /// True or false.
    Boolean,
    /// Text that is drawn as it is.
    Text,
    /// Text with `{symbols}` and the tags `<i>` and `<b>`.
    RichText,
    /// One of [`Field::variants`].
    Enum,
    /// Items in order, which may repeat.
    List,
    /// Items in order, each at most once.
    Set,
    /// The file names of a card's artworks.
    Art,
    /// Any number of [`Field::variants`], as a bitmask.
    Flags,
    /// Symbols that each have a value, such as `{2}{R}`.
    Cost,
}

impl FieldKind {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Stat)
    }
}

/// One of a game's fields.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    index: usize,
    pub(crate) def: &'a FieldDef,
}

impl<'a> Field<'a> {
    pub(crate) fn new(index: usize, def: &'a FieldDef) -> Self {
        Self { index, def }
    }

    /// A key for reading the field without a search by name.
    pub fn id(&self) -> FieldId {
        FieldId { index: self.index, key: self.def.key }
    }

    /// The name that cards and queries use.
    pub fn name(&self) -> &'a str {
        &self.def.name
    }

    /// The name to show to people.
    pub fn label(&self) -> &'a str {
        &self.def.label
    }

    /// What the field holds.
    pub fn kind(&self) -> FieldKind {
        self.def.kind()
    }

    /// Whether it exists only in play: no card is written with it.
    pub fn is_in_play(&self) -> bool {
        self.def.in_play
    }

    /// Whether it is an integer that holds the id of another card.
    pub fn is_reference(&self) -> bool {
        self.def.is_reference
    }

    /// Whether a [`crate::Modification`] may do this to it.
    pub fn allows(&self, operation: Operation) -> bool {
        use FieldKind::{Cost, Flags, Integer, List, Set, Stat};
        let adds = matches!(self.kind(), Integer | Stat | Flags | Cost | List | Set);
        self.index != ID && (operation == Operation::Override || adds && !self.def.override_only)
    }

    /// The least number allowed, if the game gives one.
    pub fn min(&self) -> Option<i64> {
        self.def.min
    }

    /// The greatest number allowed, if the game gives one.
    pub fn max(&self) -> Option<i64> {
        self.def.max
    }

    /// An enum's values, or the items that a list may hold, in order.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = Variant<'a>> + Clone + use<'a> {
        self.def.variants.iter().enumerate().map(|(index, def)| Variant { index, def })
    }

    /// The value with this name or label, however it is cased or spaced.
    pub fn variant(&self, name: &str) -> Option<Variant<'a>> {
        self.variant_at(self.def.find_variant(name)?)
    }

    pub(crate) fn variant_at(&self, index: usize) -> Option<Variant<'a>> {
        Some(Variant { index, def: self.def.variants.get(index)? })
    }
}

/// One value of an enum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant<'a> {
    index: usize,
    def: &'a VariantDef,
}

impl<'a> Variant<'a> {
    /// Its place among the field's values, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The name as `game.yaml` spells it.
    pub fn name(&self) -> &'a str {
        &self.def.name
    }

    /// The name to show to people.
    pub fn label(&self) -> &'a str {
        &self.def.label
    }
}

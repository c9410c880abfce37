//! Sets of an enum's values, as a bitmask.

use crate::database::{Field, Variant};
use std::fmt;

/// The value of a flags field. Bit `n` is the field's variant `n`.
#[derive(Clone, Copy)]
pub struct Flags<'a> {
    pub(crate) bits: u64,
    pub(crate) field: Field<'a>,
}

impl<'a> Flags<'a> {
    /// The bitmask, which is 0 for none.
    pub fn bits(&self) -> u64 {
        self.bits
    }

    /// The variants that are set, in the field's order.
    pub fn iter(&self) -> impl Iterator<Item = Variant<'a>> + Clone + use<'a> {
        let bits = self.bits;
        self.field.variants().take(64).filter(move |variant| bits >> variant.index() & 1 == 1)
    }

    /// Whether it has a variant, or all of a named combination.
    pub fn contains(&self, name: &str) -> bool {
        self.field.def.parse_flags(name).is_some_and(|bits| self.bits & bits == bits)
    }

    /// The name that the game gives to exactly this combination.
    pub fn name(&self) -> Option<&'a str> {
        let named = self.field.def.combinations.iter().find(|named| named.bits == self.bits);
        named.map(|named| &*named.name)
    }
}

impl PartialEq for Flags<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Flags<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|variant| variant.name())).finish()
    }
}

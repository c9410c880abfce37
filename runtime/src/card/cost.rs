//! Costs: runs of symbols, each with a value and flags.

use cardpress_core::model::cost::symbol_names;
use cardpress_core::model::schema::{FieldDef, SymbolDef};
use std::fmt;

/// The value of a cost field, such as `{2}{R}{R}`.
#[derive(Clone, Copy, PartialEq)]
pub struct Cost<'a> {
    pub(crate) text: &'a str,
    pub(crate) def: &'a FieldDef,
}

/// One symbol of a [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostSymbol<'a> {
    name: &'a str,
    def: Option<&'a SymbolDef>,
}

impl<'a> Cost<'a> {
    /// The symbols in braces, as a card's text would have them.
    pub fn as_str(&self) -> &'a str {
        self.text
    }

    /// The symbols, as they are printed.
    pub fn symbols(&self) -> impl Iterator<Item = CostSymbol<'a>> + Clone + use<'a> {
        let def = self.def;
        symbol_names(self.text).map(|name| CostSymbol {
            name,
            def: def.symbols.iter().find(|symbol| symbol.name == name),
        })
    }

    /// The sum of the symbols' values.
    pub fn total(&self) -> i64 {
        self.def.cost_total(self.text)
    }
}

impl<'a> CostSymbol<'a> {
    /// Its name, without braces.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Whether it is a plain number, which anything can pay.
    pub fn is_generic(&self) -> bool {
        self.def.is_none()
    }

    /// What it adds to the total.
    pub fn value(&self) -> i64 {
        self.def.map_or_else(|| self.name.parse().unwrap_or(0), |def| def.value)
    }

    /// The names of its flags, such as its colours.
    pub fn flags(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.def.map_or(&[][..], |def| &def.flags).iter().map(String::as_str)
    }
}

impl fmt::Debug for Cost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

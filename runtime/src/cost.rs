//! Costs: runs of symbols, each with a value and flags.

use crate::format::schema::{FieldDef, SymbolDef};
use crate::record::OwnedCell;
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
        names(self.text)
            .map(|name| CostSymbol { name, def: def.symbols.iter().find(|own| own.name == name) })
    }

    /// The sum of the symbols' values.
    pub fn total(&self) -> i64 {
        self.symbols().fold(0, |sum, symbol| sum.saturating_add(symbol.value()))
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

fn names(cost: &str) -> impl Iterator<Item = &str> + Clone {
    cost.split_terminator('}').map(|braced| braced.trim_start_matches('{'))
}

/// Whether one cost has every symbol of another, and as much of what is generic.
pub(crate) fn covers(cost: &str, other: &str) -> bool {
    let generic =
        |cost| names(cost).filter_map(|name| name.parse::<u32>().ok()).map(u64::from).sum::<u64>();
    let count = |cost, wanted| names(cost).filter(|&name| name == wanted).count();
    let mut symbols = names(other).filter(|name| name.parse::<u32>().is_err());
    generic(cost) >= generic(other) && symbols.all(|name| count(cost, name) >= count(other, name))
}

impl FieldDef {
    /// One cost with another's symbols added, or taken away as far as it has them.
    pub(crate) fn combine_costs(&self, cost: &str, other: &str, adds: bool) -> OwnedCell {
        let is_generic = |name: &&str| self.find_symbol(name).is_none();
        let generic = |cost| {
            let amounts = names(cost).filter(is_generic).filter_map(|name| name.parse().ok());
            amounts.fold(0, u32::saturating_add)
        };
        let combine = if adds { u32::saturating_add } else { u32::saturating_sub };
        let amount = combine(generic(cost), generic(other));
        let mut symbols: Vec<_> = names(cost).filter(|name| !is_generic(name)).collect();
        for name in names(other).filter(|name| !is_generic(name)) {
            match (symbols.iter().rposition(|own| *own == name), adds) {
                (last, true) => symbols.insert(last.unwrap_or(symbols.len()), name),
                (Some(last), false) => drop(symbols.remove(last)),
                (None, false) => {}
            }
        }
        // The number comes after a variable, which counts for nothing, and before the rest.
        let is_free = |name: &&&str| self.find_symbol(name).is_some_and(|own| own.value == 0);
        let (at, digits) = (symbols.iter().take_while(is_free).count(), amount.to_string());
        if amount > 0 || symbols.is_empty() {
            symbols.insert(at, &digits);
        }
        let text: String = symbols.iter().flat_map(|name| ["{", name, "}"]).collect();
        OwnedCell { number: Some(Cost { text: &text, def: self }.total()), text: text.into() }
    }

    /// A symbol of this cost field, whatever its case, and the order of the parts of `A/B`.
    pub fn find_symbol(&self, name: &str) -> Option<&SymbolDef> {
        let has_parts = |a: &str, b: &str| {
            b.split('/').all(|part| a.split('/').any(|own| own.eq_ignore_ascii_case(part)))
        };
        let alike = |own: &&SymbolDef| {
            own.name.len() == name.len() && has_parts(&own.name, name) && has_parts(name, &own.name)
        };
        self.symbols.iter().find(|own| own.name == name).or_else(|| self.symbols.iter().find(alike))
    }

    /// A typed cost, with or without braces, as it is stored and with its total. An error is the
    /// part that is no symbol.
    pub fn parse_cost<'a>(&self, typed: &'a str) -> Result<(String, i64), &'a str> {
        let (mut text, mut rest) = (String::new(), typed.trim());
        while let Some(first) = rest.chars().next() {
            let (name, after) = match rest.strip_prefix('{') {
                Some(inside) => inside.split_once('}').ok_or(rest)?,
                None => {
                    let known = |len: &usize| {
                        rest.get(..*len).is_some_and(|name| self.find_symbol(name).is_some())
                    };
                    let longest =
                        self.symbols.iter().map(|symbol| symbol.name.len()).filter(known).max();
                    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                    rest.split_at(longest.unwrap_or(0).max(digits).max(first.len_utf8()))
                }
            };
            let number = || name.parse::<u32>().ok().map(|number| number.to_string());
            let name = self
                .find_symbol(name)
                .map(|symbol| symbol.name.clone())
                .or_else(number)
                .ok_or(name)?;
            text.extend(["{", &name, "}"]);
            rest = after.trim_start();
        }
        let total = Cost { text: &text, def: self }.total();
        Ok((text, total))
    }
}

//! Costs. One is stored as a run of symbols in braces, such as `{2}{R}`, with its total as its number.

use super::record::OwnedCell;
use super::schema::{FieldDef, SymbolDef};

/// The names of a cost's symbols, without their braces.
pub fn symbol_names(cost: &str) -> impl Iterator<Item = &str> + Clone {
    cost.split_terminator('}').map(|braced| braced.trim_start_matches('{'))
}

/// Whether one cost has every symbol of another, and as much of what is generic.
pub fn covers(cost: &str, other: &str) -> bool {
    let generic = |cost| {
        symbol_names(cost).filter_map(|name| name.parse::<u32>().ok()).map(u64::from).sum::<u64>()
    };
    let count = |cost, wanted| symbol_names(cost).filter(|&name| name == wanted).count();
    let mut symbols = symbol_names(other).filter(|name| name.parse::<u32>().is_err());
    generic(cost) >= generic(other) && symbols.all(|name| count(cost, name) >= count(other, name))
}

impl FieldDef {
    /// What a symbol of a stored cost adds to the total. One that is not declared is a number.
    pub fn symbol_value(&self, name: &str) -> i64 {
        let declared = self.symbols.iter().find(|symbol| symbol.name == name);
        declared.map_or_else(|| name.parse().unwrap_or(0), |symbol| symbol.value)
    }

    /// The sum of the values of a stored cost's symbols.
    pub fn cost_total(&self, cost: &str) -> i64 {
        symbol_names(cost).fold(0, |sum, name| sum.saturating_add(self.symbol_value(name)))
    }

    /// Adds the symbols of `other` to a cost, or takes away as many of them as the cost has.
    pub fn combine_costs(&self, cost: &str, other: &str, adds: bool) -> OwnedCell {
        let is_generic = |name: &&str| self.find_symbol(name).is_none();
        let generic = |cost| {
            let amounts =
                symbol_names(cost).filter(is_generic).filter_map(|name| name.parse().ok());
            amounts.fold(0, u32::saturating_add)
        };
        let combine = if adds { u32::saturating_add } else { u32::saturating_sub };
        let amount = combine(generic(cost), generic(other));
        let mut symbols: Vec<_> = symbol_names(cost).filter(|name| !is_generic(name)).collect();
        for name in symbol_names(other).filter(|name| !is_generic(name)) {
            match (symbols.iter().rposition(|symbol| *symbol == name), adds) {
                (last, true) => symbols.insert(last.unwrap_or(symbols.len()), name),
                (Some(last), false) => drop(symbols.remove(last)),
                (None, false) => {}
            }
        }
        // The number comes after a variable, which counts for nothing, and before the rest.
        let is_free = |name: &&&str| self.find_symbol(name).is_some_and(|symbol| symbol.value == 0);
        let (at, digits) = (symbols.iter().take_while(is_free).count(), amount.to_string());
        if amount > 0 || symbols.is_empty() {
            symbols.insert(at, &digits);
        }
        let text: String = symbols.iter().flat_map(|name| ["{", name, "}"]).collect();
        OwnedCell { number: Some(self.cost_total(&text)), text: text.into() }
    }

    /// Finds a symbol of this cost field, whatever its case and the order of the parts of `A/B`.
    pub fn find_symbol(&self, name: &str) -> Option<&SymbolDef> {
        let has_parts = |a: &str, b: &str| {
            b.split('/').all(|part| a.split('/').any(|half| half.eq_ignore_ascii_case(part)))
        };
        let alike = |symbol: &&SymbolDef| {
            symbol.name.len() == name.len()
                && has_parts(&symbol.name, name)
                && has_parts(name, &symbol.name)
        };
        self.symbols
            .iter()
            .find(|symbol| symbol.name == name)
            .or_else(|| self.symbols.iter().find(alike))
    }

    /// Reads a typed cost, with or without braces. The error is the part that is no symbol.
    pub fn parse_cost<'a>(&self, typed: &'a str) -> Result<OwnedCell, &'a str> {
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
        Ok(OwnedCell { number: Some(self.cost_total(&text)), text: text.into() })
    }
}

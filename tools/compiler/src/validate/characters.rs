//! The characters that fonts must have.

use std::collections::BTreeSet;

/// Characters beyond ASCII, which every font is baked with anyway.
#[derive(Clone, Debug, Default)]
pub(crate) struct Characters(BTreeSet<char>);

impl Characters {
    pub fn add(&mut self, text: &str) {
        if !text.is_ascii() {
            self.0.extend(text.chars().filter(|c| !c.is_ascii()));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    /// Sorted, with ASCII, and with capitals too if a text may be set in them.
    pub fn to_bake(&self, with_capitals: bool) -> Vec<char> {
        let capitals = self.0.iter().filter(|_| with_capitals).flat_map(|c| c.to_uppercase());
        let all: BTreeSet<_> = (' '..='~').chain(self.0.iter().copied()).chain(capitals).collect();
        all.into_iter().collect()
    }
}

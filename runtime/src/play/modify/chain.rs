//! The modifications of one card, in order.

use super::Modification;

/// Names a modification in its [`Chain`]. A chain never gives the same one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ModificationId(u64);

impl ModificationId {
    /// The id as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<u64> for ModificationId {
    fn from(id: u64) -> Self {
        Self(id)
    }
}

/// Modifications in the order that they apply. Keep one beside the id of each card in play.
///
/// With the `serde` feature it can be saved, and its ids hold after it is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chain {
    last_id: u64,
    links: Vec<(ModificationId, Modification)>,
}

impl Chain {
    /// A chain that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a modification at the end.
    pub fn push(&mut self, modification: Modification) -> ModificationId {
        self.last_id = self.last_id.wrapping_add(1);
        self.links.push((ModificationId(self.last_id), modification));
        ModificationId(self.last_id)
    }

    /// Takes a modification out, as when its effect ends. The rest keep their order.
    pub fn remove(&mut self, id: ModificationId) -> Option<Modification> {
        let at = self.links.iter().position(|(known, _)| *known == id)?;
        Some(self.links.remove(at).1)
    }

    /// Takes all of them out.
    pub fn clear(&mut self) {
        self.links.clear();
    }

    /// The modifications, first to last.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (ModificationId, &Modification)> + DoubleEndedIterator {
        self.links.iter().map(|(id, modification)| (*id, modification))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }
}

impl FromIterator<Modification> for Chain {
    fn from_iter<I: IntoIterator<Item = Modification>>(modifications: I) -> Self {
        let mut chain = Self::new();
        for modification in modifications {
            chain.push(modification);
        }
        chain
    }
}

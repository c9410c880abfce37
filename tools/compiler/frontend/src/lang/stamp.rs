//! The mark by which a translation knows that its source has changed.

use super::Gaps;
use cardpress_core::hash;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{DiagnosticExt, Fix, Place, PlaceExt};
use cardpress_source::yaml::{Kind, Node, Reader};

/// The key under which a translation notes the source that it was made from.
pub const STAMP_KEY: &str = "translated_from";

/// A mark of some source texts, each after its name. Projects hold these, so it never changes.
pub(crate) fn stamp_of<'a>(texts: impl Iterator<Item = (String, &'a str)>) -> String {
    let mut parts: Vec<_> = texts
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| format!("{name}\0{text}\0"))
        .collect();
    parts.sort();
    format!("{:08x}", hash(parts.concat().as_bytes()) as u32)
}

/// What a translation says that it was made from, or where it could.
#[derive(Clone, Debug)]
pub(crate) enum Stamp {
    Given(String, Place),
    /// The place of the translation; and where a key goes in it, with what follows that key.
    Absent(Place, usize, String),
}

impl Stamp {
    /// `None` for a map with nothing in it.
    pub fn read(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<Self> {
        let Kind::Map { entries, flow } = &node.kind else { return None };
        if let Some(entry) = entries
            .iter()
            .find(|entry| entry.key.as_str().is_some_and(|key| same_name(key, STAMP_KEY)))
        {
            return Some(Self::Given(
                reader.word(&entry.value).unwrap_or_default(),
                reader.place(&entry.value),
            ));
        }
        let own: Vec<_> = entries.iter().filter(|entry| !entry.merged).take(2).collect();
        let before = reader.place(&own.last()?.key);
        let at = before.span().start;
        let after = if *flow {
            ", ".into()
        } else {
            format!("{}{}", reader.source.newline_at(at), " ".repeat(before.column() - 1))
        };
        Some(Self::Absent(reader.place(&own[0].key), at, after))
    }

    pub fn is_stale(&self, wanted: &str) -> bool {
        matches!(self, Self::Given(own, _) if own != wanted)
    }

    /// `what` names the translation.
    pub fn check(&self, wanted: &str, what: impl Fn() -> String, gaps: &mut Gaps) {
        match self {
            Self::Given(_, place) if self.is_stale(wanted) => gaps.stale.push(
                place
                    .warning(format!("{} is stale: the source has changed since", what()))
                    .with_hint(format!("bring it up to date, then write `{STAMP_KEY}: {wanted}`")),
            ),
            Self::Given(..) => {}
            Self::Absent(place, at, after) => gaps.unstamped.push(
                place
                    .warning(format!(
                        "{} has no `{STAMP_KEY}`, so nothing can tell when it goes stale",
                        what()
                    ))
                    .with_hint("run `cardpress fix`")
                    .with_fix(Fix::Stamp(*at, format!("{STAMP_KEY}: {wanted}{after}"))),
            ),
        }
    }
}

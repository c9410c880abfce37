//! Making one change to a text that has since had others. This is how a step is undone in a file
//! that an editor has saved meanwhile.

use super::nodes;
use cardpress_source::yaml::{Document, Kind, Node};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Comparing two files that have little in common is slow. After this long, all the rest of them
/// counts as changed.
const PATIENCE: Duration = Duration::from_secs(2);

/// A stretch of the common text, and what stands in its place in another version.
struct Hunk<'a> {
    range: Range<usize>,
    text: &'a str,
}

impl Hunk<'_> {
    fn overlaps(&self, other: &Self, base: &str) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
            || other.continues(self, base)
    }

    /// Whether this adds lines to the last value of another hunk, as it is indented under that.
    fn continues(&self, other: &Self, base: &str) -> bool {
        let indent = |text: &str| text.trim_start_matches('\n').find(|c| c != ' ').unwrap_or(0);
        let lines = &base[other.range.clone()];
        let outermost = lines.lines().filter(|line| !line.trim().is_empty()).map(indent).min();
        self.range == (other.range.end..other.range.end)
            && lines.ends_with('\n')
            && outermost.is_some_and(|outermost| indent(self.text) > outermost)
    }
}

/// Whether a merged file has just the values that each side changed, and no value was changed by
/// both. Lines can merge cleanly and still not, as when both sides change lines of one text.
pub(super) fn keeps_values(base: &Values, ours: &Values, theirs: &Values, merged: &Values) -> bool {
    [base, ours, theirs, merged].into_iter().flat_map(Values::keys).all(|path| {
        let [base, ours, theirs, merged] = [base, ours, theirs, merged].map(|all| all.get(path));
        if ours == base {
            merged == theirs
        } else {
            merged == ours && [base, ours].contains(&theirs)
        }
    })
}

/// Each text of a file, by the keys that lead to it.
pub(super) type Values = BTreeMap<String, String>;

pub(super) fn values_of(document: &Document) -> Values {
    let mut values = Values::new();
    for root in document.roots() {
        collect(
            root,
            nodes::card_id(root).map(|id| id.to_string()).unwrap_or_default(),
            &mut values,
        );
    }
    values
}

/// An item is known by its id or its name if it has one, so that one which is added moves no other.
fn collect(node: &Node<'_>, path: String, values: &mut Values) {
    match &node.kind {
        Kind::Empty => {}
        Kind::Scalar { text, .. } => drop(values.insert(path, text.to_string())),
        Kind::Map { entries, .. } => {
            for entry in entries {
                collect(&entry.value, format!("{path}/{}", entry.name()), values);
            }
        }
        Kind::List(items) => {
            for (index, item) in items.iter().enumerate() {
                let name = ["id", "name"].iter().find_map(|key| nodes::get(item, key)?.as_str());
                let step = name.map_or_else(|| format!("#{index}"), String::from);
                collect(item, format!("{path}/{step}"), values);
            }
        }
    }
}

/// The text that has both the changes from `base` to `ours` and those from `base` to `theirs`.
/// Where both have changed one value it gives `None`, unless `prefers_ours`.
pub(super) fn merge(base: &str, ours: &str, theirs: &str, prefers_ours: bool) -> Option<String> {
    let (mut hunks, mut others) = (changes(base, ours), changes(base, theirs));
    let is_ours = |other: &Hunk<'_>| {
        hunks.iter().any(|hunk| hunk.range == other.range && hunk.text == other.text)
    };
    others.retain(|other| !is_ours(other));
    let count = others.len();
    others.retain(|other| !hunks.iter().any(|hunk| hunk.overlaps(other, base)));
    if others.len() < count && !prefers_ours {
        return None;
    }
    hunks.extend(others);
    hunks.sort_by_key(|hunk| (hunk.range.start, hunk.range.end));
    let (mut merged, mut done) = (String::new(), 0);
    for hunk in hunks {
        merged.extend([base.get(done..hunk.range.start)?, hunk.text]);
        done = hunk.range.end;
    }
    Some(merged + &base[done..])
}

/// The lines that differ. Where as many lines stand in the place of others, it goes on to the
/// values that differ, as one line between braces holds many.
fn changes<'a>(base: &str, other: &'a str) -> Vec<Hunk<'a>> {
    let mut hunks = Vec::new();
    for Hunk { range, text } in differing_pieces(base, other, &['\n']) {
        let old = &base[range.clone()];
        if old.matches('\n').count() != text.matches('\n').count() {
            hunks.push(Hunk { range, text });
            continue;
        }
        for inner in differing_pieces(old, text, &['\n', ',', '{', '}', '#']) {
            hunks.push(Hunk {
                range: range.start + inner.range.start..range.start + inner.range.end,
                ..inner
            });
        }
    }
    hunks
}

/// Compares two texts by their pieces, each of which ends with one of `ends`.
fn differing_pieces<'a>(base: &str, other: &'a str, ends: &[char]) -> Vec<Hunk<'a>> {
    let (olds, news) =
        (Vec::from_iter(base.split_inclusive(ends)), Vec::from_iter(other.split_inclusive(ends)));
    let deadline = Some(Instant::now() + PATIENCE);
    let length = |pieces: &[&str]| pieces.iter().map(|piece| piece.len()).sum::<usize>();
    let (mut hunks, mut old_at, mut new_at) = (Vec::new(), 0, 0);
    for step in capture_diff_slices_deadline(Algorithm::Patience, &olds, &news, deadline) {
        let (old_end, new_end) =
            (old_at + length(&olds[step.old_range()]), new_at + length(&news[step.new_range()]));
        if step.tag() != DiffTag::Equal {
            hunks.push(Hunk { range: old_at..old_end, text: &other[new_at..new_end] });
        }
        (old_at, new_at) = (old_end, new_end);
    }
    hunks
}

//! Finding the place in `layout.yaml` that gave a built element each of its values.

use crate::census::CaseId;
use crate::edit::{Address, Step};
use cardpress_core::model::ids::ElementId;
use cardpress_core::names::same_name;
use cardpress_frontend::layout::{Design, WrittenKeys};
use cardpress_source::yaml::Node;
use std::collections::BTreeMap;

/// A map of the file, and where it is.
#[derive(Clone)]
pub(super) struct Located<'a> {
    pub address: Address,
    pub map: &'a Node<'static>,
}

pub(super) struct CaseSources<'a> {
    pub design: &'a Design,
    /// By the start of its first key, each map and then each alias of it.
    maps: BTreeMap<usize, Vec<Located<'a>>>,
    /// By the start of a key, the map that it is written in.
    keys: BTreeMap<usize, Located<'a>>,
}

/// The map that gives a case one of its keys.
pub(super) struct Source<'a> {
    pub located: Located<'a>,
    /// Every case that has the key from there.
    pub uses: Vec<CaseId>,
}

impl<'a> CaseSources<'a> {
    pub fn new(design: &'a Design, root: &'a Node<'static>) -> Self {
        let mut sources = Self { design, maps: BTreeMap::new(), keys: BTreeMap::new() };
        Address::default().walk(root, &mut |address, map| {
            let Some(start) = map.first_key_start() else { return };
            let located = Located { address: address.clone(), map };
            for entry in map.entries().iter().filter(|entry| !entry.merged) {
                sources.keys.entry(entry.key.span.start).or_insert_with(|| located.clone());
            }
            sources.maps.entry(start).or_default().push(located);
        });
        sources
    }

    pub fn written(&self, case: CaseId) -> Option<&'a WrittenKeys> {
        self.design.written_keys(ElementId::new(case.element), case.case)
    }

    /// The map whose first key starts somewhere. Of several aliases, the one `within` a part of the
    /// file is meant.
    pub fn map(&self, start: Option<usize>, within: &Address) -> Option<Located<'a>> {
        let all = self.maps.get(&start?)?;
        all.iter().find(|located| located.address.0.starts_with(&within.0)).or(all.first()).cloned()
    }

    /// Every case of the layout whose keys pass a test.
    pub fn cases_where(&self, test: impl Fn(&WrittenKeys) -> bool) -> Vec<CaseId> {
        let elements = self.design.layout.elements.iter().enumerate();
        let all = elements.flat_map(|(element, built)| {
            (0..built.cases.len()).map(move |case| CaseId { element, case })
        });
        all.filter(|case| self.written(*case).is_some_and(&test)).collect()
    }

    /// The case, the element or the style that gives a case a key. It gives `None` for a key that
    /// nothing gives.
    pub fn of_key(
        &self,
        written: &WrittenKeys,
        nearby: [&Located<'a>; 2],
        key: &str,
    ) -> Option<Source<'a>> {
        let start = *written.keys.get(key)?;
        let has_it = |located: &&Located<'_>| {
            located.map.entries().iter().any(|entry| entry.key.span.start == start)
        };
        let near = nearby.into_iter().find(has_it);
        // A key that `<<` merges in is changed for this element alone, by a key of its own.
        let shares_it = |other: &WrittenKeys| {
            other.keys.get(key) == Some(&start)
                && (near.is_none() || other.element == written.element)
        };
        Some(Source {
            located: near.or(self.keys.get(&start))?.clone(),
            uses: self.cases_where(shares_it),
        })
    }
}

/// A place in the layout as a designer would name it, such as "the style `body`".
pub(super) fn describe(Located { address, map }: &Located<'_>) -> String {
    let keys = Vec::from_iter(address.0.iter().map(|step| match step {
        Step::Key(key) => &**key,
        Step::Item { .. } => "",
    }));
    let is = |key: &str, wanted: &str| same_name(key, wanted);
    let what = match keys[..] {
        [top, name] if is(top, "styles") => return format!("the style `{name}`"),
        [top, tag, _, name] if is(top, "languages") => {
            return format!("the style `{name}` for `{tag}`");
        }
        [.., list, ""] if is(list, "cases") => match map.get("when").and_then(Node::as_str) {
            Some(when) => format!("the case `{when}`"),
            None => "the last case".into(),
        },
        _ => "this element".into(),
    };
    match keys[..] {
        [top, name, ..] if is(top, "card_styles") => format!("{what}, in the card style `{name}`"),
        _ => what,
    }
}

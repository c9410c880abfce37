//! Colours: as CSS writes them, by the names in `colors:`, and made from a card's values.

use super::Resolver;
use super::keys::{COLOR, COLOR_CASE, color, color_case, color_cases, top};
use crate::keys::MapKind;
use crate::value::color_hint;
use cardpress_core::model::color::Color;
use cardpress_core::model::ids::ColorRuleId;
use cardpress_core::model::layout::{ColorCase, ColorRef, ColorRule, ColorValue, NamedColor};
use cardpress_core::model::schema::NAME;
use cardpress_core::names::{nearest, same_name};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt, brief};
use cardpress_source::yaml::{Node, Table};
use std::collections::BTreeMap;

/// A colour's name is found by a search of them all, at each draw if a card's value gives it.
const MAX_NAMED: usize = 500;
/// Each name may be two of the runtime's rules: one for its cases, and one for a case's template.
const MAX_CHAIN: usize = ColorRule::MAX_DEPTH / 2;

/// The entries of `colors:`. Each is read where it is used, as it may speak of the `${item}` there.
#[derive(Default)]
pub(super) struct NamedColors<'n> {
    written: Vec<(String, &'n Node<'n>)>,
    /// What each has been read as, by its index and by the field of the `each` that it is used in.
    read: BTreeMap<(usize, Option<usize>), Option<ColorRef>>,
    /// The indexes of those that are being read, each for the one before.
    pending: Vec<usize>,
}

impl<'n> Resolver<'_, 'n> {
    pub(super) fn declare_colors(&mut self, layout: &Table<'n>) {
        for (name, entry) in top::COLORS.read(&mut self.reader, layout).unwrap_or_default() {
            if self.colors.written.iter().any(|(known, _)| same_name(known, &name)) {
                self.reader.reject(
                    &entry.key,
                    format!("there is already a colour `{name}`"),
                    "rename one",
                );
            } else if self.colors.written.len() == MAX_NAMED {
                let message = format!("a layout has at most {MAX_NAMED} named colours");
                return self.reader.reject(&entry.key, message, "use a field of `type: color`");
            }
            self.colors.written.push((name, &entry.value));
        }
        for index in 0..self.colors.written.len() {
            // One that reads only in an `each` cannot be named by a card's value.
            let reported = self.reader.report.len();
            self.leaving_no_trace(|resolver| _ = resolver.named_color(index));
            if self.reader.report.drain(reported..).any(|found: Diagnostic| found.is_error()) {
                self.only_check(|resolver| _ = resolver.named_color(index));
            } else if let Some(color) = self.named_color(index) {
                let name = self.colors.written[index].0.clone();
                self.design.layout.named_colors.push(NamedColor { name, color });
            }
        }
    }

    /// Reports the mistakes in something that may be used anywhere, even in an `each`.
    pub(super) fn only_check(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = self.context.clone();
        self.context.enter_each(self.schema, NAME);
        self.leaving_no_trace(read);
        self.context = outer;
    }

    /// Takes the queries and the colours that `read` adds out of the layout again.
    fn leaving_no_trace(&mut self, read: impl FnOnce(&mut Self)) {
        let (queries, rules) = (self.design.layout.queries.len(), self.design.color_origins.len());
        let named = self.colors.read.clone();
        read(self);
        self.design.layout.queries.truncate(queries);
        self.design.layout.color_rules.truncate(rules);
        self.design.color_origins.truncate(rules);
        self.colors.read = named;
    }

    pub(super) fn color(&mut self, node: &Node<'_>) -> Option<ColorRef> {
        let text = self.reader.word(node)?;
        self.color_at(&text, self.reader.place(node))
    }

    /// Reads a list of colours, or one alone.
    pub(super) fn color_list(&mut self, node: Option<&Node<'_>>) -> Vec<ColorRef> {
        // An empty value is most likely a `#rgb` that YAML took for a comment, so it is reported.
        let items = node
            .map(|node| if node.is_empty() { std::slice::from_ref(node) } else { node.items() });
        items.unwrap_or_default().iter().filter_map(|item| self.color(item)).collect()
    }

    /// Reads a map that has a `color`, or that colour alone. It gives the map, and the colour's node.
    pub(super) fn table_or_color(
        &mut self,
        kind: &MapKind,
        node: &'n Node<'n>,
    ) -> (Table<'n>, Option<&'n Node<'n>>) {
        if !node.is_map() {
            return (Table::default(), Some(node));
        }
        let table = kind.read(&mut self.reader, node);
        let color = color::COLOR.node(&table);
        (table, color)
    }

    /// Reads a colour that is written at `place`.
    pub(super) fn color_at(&mut self, text: &str, place: Place) -> Option<ColorRef> {
        if text.contains("gradient(") {
            let error = place.error("a gradient cannot stand here");
            self.reader.report.push(error.with_hint("only a `fill` and a `stroke` take one"));
            return None;
        }
        if text.contains("${") {
            let segments = self.segments(text, |_, range| place.clone().narrowed(&text[range]))?;
            let case = ColorCase { when: None, value: ColorValue::Template(segments) };
            return Some(self.add_color_rule(vec![case], place));
        }
        let named = self.colors.written.iter().position(|(name, _)| same_name(name, text));
        let pending = &self.colors.pending;
        // In `gold: gold`, the second is the one that CSS knows.
        let (message, hint) = match (named, css_color(text)) {
            (Some(index), _) if !pending.contains(&index) && pending.len() < MAX_CHAIN => {
                return self.named_color(index);
            }
            (Some(index), None) if pending.contains(&index) => (
                format!("the colour `{text}` stands for itself"),
                "give it a colour of its own".into(),
            ),
            (Some(index), _) if !pending.contains(&index) => (
                format!("over the limit of {MAX_CHAIN} colours stand for one another here"),
                "name the last of them directly".into(),
            ),
            (_, Some(color)) => return Some(color.into()),
            (_, None) => {
                let near = nearest(text, self.colors.written.iter().map(|(name, _)| &**name));
                let hint =
                    near.map_or_else(|| color_hint(text), |near| format!("did you mean `{near}`?"));
                (format!("`{}` is not a colour", brief(text)), hint)
            }
        };
        self.reader.report.push(place.error(message).with_hint(hint));
        None
    }

    fn named_color(&mut self, index: usize) -> Option<ColorRef> {
        let key = (index, self.context.item_field);
        if let Some(known) = self.colors.read.get(&key) {
            return *known;
        }
        self.colors.pending.push(index);
        let color = self.color_with_cases(self.colors.written[index].1);
        self.colors.pending.pop();
        self.colors.read.insert(key, color);
        color
    }

    fn color_with_cases(&mut self, node: &'n Node<'n>) -> Option<ColorRef> {
        const HINT: &str = "add `color: …`";
        let (table, own) = self.table_or_color(&COLOR, node);
        let mut cases = Vec::new();
        for node in color_cases::CASES.read(&mut self.reader, &table).unwrap_or_default() {
            let case = COLOR_CASE.read(&mut self.reader, node);
            let when = self.when(color_case::WHEN.node(&case));
            let color = match color::COLOR.node(&case) {
                Some(node) => self.color(node),
                None => self.reader.lacks(&case, node, "this case has no colour", HINT),
            };
            cases.extend(color.map(|color| ColorCase { when, value: ColorValue::Plain(color) }));
        }
        let own = match own {
            Some(node) => Some(self.color(node)?),
            None if cases.is_empty() => {
                return self.reader.lacks(&table, node, "this has no colour", HINT);
            }
            None => None,
        };
        if cases.is_empty() {
            return own;
        }
        cases.extend(own.map(|color| ColorCase { when: None, value: ColorValue::Plain(color) }));
        Some(self.add_color_rule(cases, self.reader.place(node)))
    }

    fn add_color_rule(&mut self, cases: Vec<ColorCase>, place: Place) -> ColorRef {
        self.design.color_origins.push(self.origin(place));
        self.design.layout.color_rules.push(ColorRule { cases });
        ColorRef::Rule(ColorRuleId::new(self.design.color_origins.len() - 1))
    }
}

/// SVG's parser is asked first. It takes some forms that CSS does not, and layouts that were written
/// for format 1 rely on them.
fn css_color(text: &str) -> Option<Color> {
    match text.to_lowercase().parse() {
        Ok(svgtypes::Color { red, green, blue, alpha }) => Some(Color { red, green, blue, alpha }),
        Err(_) => Color::parse(text),
    }
}

//! Text elements, and the styles that they inherit from.

use super::{Resolver, color};
use crate::diagnostic::suggest;
use crate::source::{Node, Table};
use crate::validate::Values;
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::layout::{Align, Part, Text, VerticalAlign};
use cardpress_runtime::internal::{Token, same_name, tokens};

/// An element names its parent with `style`, and a style with `extend`.
pub(super) const STYLE_KEYS: [&str; 20] = [
    "style",
    "font",
    "size",
    "min_size",
    "fit",
    "min_squeeze",
    "leading",
    "paragraph_gap",
    "tracking",
    "ruby_size",
    "color",
    "raised_color",
    "lowered_color",
    "align",
    "valign",
    "italic",
    "bold",
    "small_caps",
    "keep_case",
    "fill_to",
];

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Wrap,
    Squeeze,
    Shrink,
}

const FITS: [(&str, Fit); 3] =
    [("wrap", Fit::Wrap), ("squeeze", Fit::Squeeze), ("shrink", Fit::Shrink)];
const ALIGNS: [(&str, Align); 5] = [
    ("left", Align::Left),
    ("center", Align::Center),
    ("centre", Align::Center),
    ("right", Align::Right),
    ("justify", Align::Justify),
];
const VALIGNS: [(&str, VerticalAlign); 4] = [
    ("top", VerticalAlign::Top),
    ("middle", VerticalAlign::Middle),
    ("center", VerticalAlign::Middle),
    ("bottom", VerticalAlign::Bottom),
];

impl<'n> Resolver<'_, 'n> {
    /// `changes` are a language's keys, which outrank those of the style with their name.
    pub(super) fn styles(&mut self, node: Option<&'n Node<'n>>, changes: Option<&'n Node<'n>>) {
        let mut keys = STYLE_KEYS;
        keys[0] = "extend";
        for (name, entry) in node.map(|node| self.reader.entries(node)).unwrap_or_default() {
            self.styles.push((name, self.reader.table(&entry.value, "a style", &keys)));
        }
        for (name, entry) in changes.map(|node| self.reader.entries(node)).unwrap_or_default() {
            let table = self.reader.table(&entry.value, "a style", &keys);
            match self.styles.iter_mut().find(|(own, _)| same_name(own, &name)) {
                Some((_, style)) => *style = table.over(style),
                None => {
                    let hint = suggest(&name, self.styles.iter().map(|(name, _)| &**name));
                    self.reader.fail::<()>(&entry.key, format!("`{name}` is not a style"), hint);
                }
            }
        }
        // A mistake in a style is reported even if nothing uses it yet.
        for (_, style) in self.styles.clone() {
            let table = self.inherit(&style, "extend");
            self.style(&table);
            self.face_choice(&table);
        }
    }

    /// A table with the keys of the style that it names under `key`, and of that style's parents.
    fn inherit(&mut self, table: &Table<'n>, key: &str) -> Table<'n> {
        let (mut whole, mut parent, mut seen) = (table.clone(), table.get(key), Vec::new());
        while let Some((node, name)) = parent.and_then(|node| Some((node, self.reader.word(node)?)))
        {
            let Some(index) = self.styles.iter().position(|(own, _)| same_name(own, &name)) else {
                let hint = suggest(&name, self.styles.iter().map(|(name, _)| &**name));
                self.reader.fail::<()>(node, format!("`{name}` is not a style"), hint);
                break;
            };
            if seen.contains(&index) {
                self.reader.fail::<()>(
                    node,
                    format!("the style `{name}` extends itself"),
                    "remove one `extend`",
                );
                break;
            }
            seen.push(index);
            (whole, parent) =
                (whole.over(&self.styles[index].1), self.styles[index].1.get("extend"));
        }
        whole
    }

    /// A case's keys come first, then its style's, then the element's, then that one's style's.
    pub(super) fn text(
        &mut self,
        node: &'n Node<'n>,
        case: &Table<'n>,
        element: &Table<'n>,
    ) -> Option<Text> {
        let table = self.inherit(case, "style").over(&self.inherit(element, "style"));
        let mut text = self.style(&table);
        text.fill_to = table.get("fill_to").and_then(|node| self.earlier_element(node));
        let parts: Vec<_> = match node.is_empty() || node.is_map() {
            true => vec![self.part(node)],
            false => node.items().iter().map(|node| self.part(node)).collect(),
        };
        text.parts = parts.into_iter().collect::<Option<_>>()?;
        let (mut has_tags, mut has_symbols, mut adds_tags) = (false, false, false);
        for span in text.parts.iter().flat_map(|part| &part.spans) {
            let is_cost = span
                .field
                .is_some_and(|f| self.schema.fields[f as usize].kind() == FieldKind::Cost);
            let rich = span
                .field
                .is_some_and(|f| self.schema.fields[f as usize].kind() == FieldKind::RichText);
            (has_tags, has_symbols) = (has_tags | rich, has_symbols | rich | is_cost | span.symbol);
            self.design.has_capitals |= span.upper;
            adds_tags |= span.aside.is_some() || !span.lead.is_empty();
            for literal in [&span.literal, &span.join] {
                self.design.characters.add(literal);
                for token in tokens(literal) {
                    match token {
                        Token::Text(_) | Token::Ruby(_) => {}
                        Token::Italic(_) | Token::Bold(_) => (has_tags, adds_tags) = (true, true),
                        Token::Symbol(braced) => {
                            let place = self.reader.place(node).narrowed(braced);
                            has_symbols |=
                                self.symbol_index(&braced[1..braced.len() - 1], &place).is_some();
                        }
                    }
                }
            }
        }
        if has_symbols {
            self.symbol_text_size = self.symbol_text_size.max(text.size);
        }
        let choice = self.face_choice(&table)?;
        text.faces = [0, 1, 2, 3]
            .map(|slot| self.use_face(&choice, if has_tags { slot } else { 0 }, text.size));
        let fields = text
            .parts
            .iter()
            .flat_map(|part| &part.spans)
            .filter_map(|span| Some(span.field? as usize));
        for (slot, face) in text.faces.into_iter().enumerate() {
            let values = if slot == 0 || adds_tags { Values::All } else { Values::Tagged };
            self.design.drawn.entry(face).or_default().extend(fields.clone().map(values));
        }
        Some(text)
    }

    fn earlier_element(&mut self, node: &Node<'_>) -> Option<u32> {
        let (name, elements) = (self.reader.word(node)?, &self.design.layout.elements);
        elements.iter().rposition(|element| element.name == name).map(|index| index as u32).or_else(
            || {
                let hint = suggest(&name, elements.iter().map(|element| &*element.name));
                self.reader.fail(node, format!("no element above this one is named `{name}`"), hint)
            },
        )
    }

    fn part(&mut self, node: &'n Node<'n>) -> Option<Part> {
        let braced = self.reader.source.text[node.span.clone()].starts_with('{');
        if !node.is_map() || braced && !self.reader.source.text[node.span.clone()].contains(':') {
            return Some(Part { when: String::new(), spans: self.worded(node)? });
        }
        let table = self.reader.table(node, "a part of a text", &["text", "when"]);
        let Some(text) = table.get("text") else {
            return self.reader.lacks(
                &table,
                node,
                "this part has no text",
                "write `{ when: …, text: … }`",
            );
        };
        Some(Part { when: self.when(&table), spans: self.worded(text)? })
    }

    /// A text with no parts and no faces yet.
    fn style(&mut self, table: &Table<'_>) -> Text {
        let (reader, [width, height]) = (&mut self.reader, self.design.layout.size);
        let fit = table.get("fit").and_then(|node| reader.choice(node, "a way to fit text", &FITS));
        let align =
            table.get("align").and_then(|node| reader.choice(node, "an alignment", &ALIGNS));
        let valign =
            table.get("valign").and_then(|node| reader.choice(node, "an alignment", &VALIGNS));
        let [color, raised_color, lowered_color] = ["color", "raised_color", "lowered_color"]
            .map(|key| table.get(key).and_then(|node| color::read(reader, node)));
        let fit = fit.unwrap_or(Fit::Wrap);
        let mut number = |key, range, default| {
            table.get(key).and_then(|node| reader.number(node, range)).unwrap_or(default)
        };
        let size = number("size", 0.001..=width.max(height), height / 36.0);
        Text {
            parts: Vec::new(),
            faces: [0; 4],
            size,
            min_size: number("min_size", 0.0..=width.max(height), size / 2.0).min(size),
            min_squeeze: number(
                "min_squeeze",
                0.05..=1.0,
                if fit == Fit::Squeeze { 0.5 } else { 1.0 },
            ),
            leading: number("leading", 0.5..=8.0, 1.15),
            paragraph_gap: number("paragraph_gap", 0.0..=8.0, 0.0),
            ruby_size: number("ruby_size", 0.1..=1.0, 0.5),
            tracking: number("tracking", -0.2..=4.0, 0.0),
            color: color.unwrap_or([0, 0, 0, 255]),
            raised_color,
            lowered_color,
            align: align.unwrap_or(Align::Left),
            valign: valign.unwrap_or(VerticalAlign::Top),
            wrap: fit == Fit::Wrap,
            fill_to: None,
        }
    }
}

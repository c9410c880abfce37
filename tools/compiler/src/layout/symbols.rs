//! Symbols: each picture in `symbols/`, and those that `symbols:` names.

use super::{Resolver, Sizing, color};
use crate::Place;
use crate::diagnostic::suggest_symbol;
use crate::source::{Node, Table};
use cardpress_runtime::format::layout::{Picture, Symbol};
use cardpress_runtime::internal::same_name;

const FOLDER: &str = "symbols/";
const PICTURES: [&str; 5] = ["svg", "png", "jpg", "jpeg", "webp"];
/// A text refers to a symbol by a 16-bit index, and finds it by a search.
const MAX_SYMBOLS: usize = 4096;

impl<'n> Resolver<'_, 'n> {
    /// Declares the symbols, and gives the place that asks for each.
    pub(super) fn symbols(
        &mut self,
        named: Option<&'n Node<'n>>,
        style: Option<&'n Node<'n>>,
        root: &Node<'_>,
    ) -> Vec<Place> {
        let style = style
            .map(|node| self.reader.table(node, "`symbol_style`", &["height", "drop", "margin"]));
        let (style, mut places) = (style.unwrap_or_default(), Vec::new());
        let mut found = Vec::new();
        for (name, file) in &self.assets.files {
            let stem = name.strip_prefix(FOLDER).and_then(|name| name.rsplit_once('.'));
            if let Some((stem, _)) = stem.filter(|_| file.has_extension(&PICTURES)) {
                found.push((stem.to_owned(), name.clone()));
            }
        }
        for (name, entry) in named.map(|node| self.reader.entries(node)).unwrap_or_default() {
            let own = match entry.value.is_map() {
                true => self.reader.table(
                    &entry.value,
                    "a symbol",
                    &["file", "height", "drop", "margin"],
                ),
                false => Table::default(),
            };
            let by_name = found.iter().find(|(stem, _)| same_name(stem, &name));
            let file =
                match (own.get("file").or(entry.value.as_str().map(|_| &entry.value)), by_name) {
                    (Some(node), _) => {
                        self.reader.word(node).and_then(|typed| self.asset(node, FOLDER, &typed))
                    }
                    (None, Some((_, file))) => Some(file.clone()),
                    (None, None) => self.reader.fail(
                        &entry.key,
                        format!("the symbol `{name}` has no picture"),
                        "add `file: …`",
                    ),
                };
            if name.is_empty() || name.contains([' ', '{', '}']) {
                self.reader.fail::<()>(
                    &entry.key,
                    "a symbol's name has no space or brace",
                    "rename it",
                );
            } else if let Some(file) = file {
                self.add_symbol(name, file, &own.over(&style));
                places.push(self.reader.place(&entry.value));
            }
        }
        for (name, file) in found.into_iter().take(MAX_SYMBOLS + 1) {
            if !self.design.layout.symbols.iter().any(|symbol| same_name(&symbol.name, &name)) {
                self.add_symbol(name, file, &style);
                places.push(self.reader.place(root));
            }
        }
        if places.len() > MAX_SYMBOLS {
            let message = format!("a layout has at most {MAX_SYMBOLS} symbols");
            self.reader.fail::<()>(root, message, "move other pictures out of symbols/");
        }
        places
    }

    fn add_symbol(&mut self, name: String, file: String, style: &Table<'_>) {
        let mut ems = |key, range, default| {
            style.get(key).and_then(|node| self.reader.number(node, range)).unwrap_or(default)
        };
        let height = ems("height", 0.05..=8.0, 0.9);
        let (drop, margin) = (ems("drop", -8.0..=8.0, 0.12), ems("margin", -1.0..=8.0, 0.04));
        // The baker sets the width, from the picture's shape.
        self.design.layout.symbols.push(Symbol {
            name,
            image: 0,
            width: height,
            height,
            drop,
            margin,
        });
        self.symbol_files.push(file);
    }

    /// Asks for each symbol at the size of the largest text that can hold one.
    pub(super) fn size_symbols(&mut self, places: Vec<Place>) {
        for (index, place) in places.into_iter().enumerate() {
            let pixels =
                self.design.layout.symbols[index].height * self.symbol_text_size * self.scale[1];
            let sizing = Sizing::Height((pixels.ceil() as u32).clamp(16, 1024));
            let file = self.symbol_files[index].clone();
            self.design.layout.symbols[index].image = self.use_picture(&file, sizing, place);
        }
    }

    pub(super) fn symbol_index(&mut self, name: &str, place: &Place) -> Option<usize> {
        let symbols = &self.design.layout.symbols;
        symbols.iter().position(|symbol| same_name(&symbol.name, name)).or_else(|| {
            let hint = suggest_symbol(name, symbols.iter().map(|symbol| &*symbol.name));
            let error = place.error(format!("there is no symbol `{name}`"));
            self.reader.report.push(error.with_hint(hint));
            None
        })
    }

    pub(super) fn symbol_picture(
        &mut self,
        node: &Node<'_>,
        table: &Table<'_>,
        sizing: Sizing,
    ) -> Option<Picture> {
        let (name, place) = (self.reader.word(node)?, self.reader.place(node));
        let index = self.symbol_index(&name, &place)?;
        let image = self.use_picture(&self.symbol_files[index].clone(), sizing, place);
        let tint = color::ramp(&mut self.reader, table.get("tint"));
        Some(Picture { selectors: Vec::new(), images: vec![image], tint })
    }
}

//! One entry of `elements:`, and its cases.

use super::keys::{
    CASE, ELEMENT, art, case, element, fill, font_choice, image, repeat, style, text,
};
use super::{ArtBox, ArtWindow, Origin, Resolver};
use crate::keys::KeyInfo;
use cardpress_core::model::geometry::{PixelRect, Point, Rect};
use cardpress_core::model::ids::{ElementId, QueryId};
use cardpress_core::model::layout::{Art, Case, Content, Element, Repeat};
use cardpress_core::model::schema::FieldKind;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::yaml::{Node, Table};

/// What an element draws.
#[derive(Clone, Copy)]
enum Kind {
    Repeat,
    Image,
    Art,
    Fill,
    Text,
}

impl Kind {
    /// An element is of the first of these whose key it has.
    const ALL: [Self; 5] = [Self::Repeat, Self::Image, Self::Art, Self::Fill, Self::Text];

    /// The keys that it takes, besides those of every element. The first is the one that makes it.
    fn groups(self) -> &'static [&'static [KeyInfo]] {
        match self {
            Self::Repeat => &[repeat::KEYS, image::KEYS],
            Self::Image => &[image::KEYS],
            Self::Art => &[art::KEYS],
            Self::Fill => &[fill::KEYS],
            Self::Text => &[text::KEYS, style::KEYS, font_choice::KEYS],
        }
    }

    fn key(self) -> &'static str {
        self.groups()[0][0].name
    }

    fn takes(self, name: &str) -> bool {
        self.groups().iter().chain([&case::KEYS]).copied().flatten().any(|key| key.name == name)
    }

    /// The kind of element that a table makes, and the value of the key that says so.
    fn of<'n>(table: &Table<'n>) -> Option<(Self, &'n Node<'n>)> {
        Self::ALL.into_iter().find_map(|kind| Some((kind, table.get(kind.key())?)))
    }
}

/// A case as it is written, without the keys that it has from its element.
struct WrittenCase<'n> {
    node: &'n Node<'n>,
    when: Option<QueryId>,
    table: Table<'n>,
}

impl<'n> Resolver<'_, 'n> {
    /// Adds an element to the layout.
    pub(super) fn element(&mut self, node: &'n Node<'n>) -> ElementId {
        let table = ELEMENT.read(&mut self.reader, node);
        let id = ElementId::new(self.design.layout.elements.len());
        let face = element::FACE.read(&mut self.reader, &table).map(|face| face as usize - 1);
        let name = element::NAME.read(&mut self.reader, &table);
        let name = name.unwrap_or_else(|| format!("element {}", id.index() + 1));
        let when = self.when(case::WHEN.node(&table));

        let mut written = Vec::new();
        for node in element::CASES.read(&mut self.reader, &table).unwrap_or_default() {
            let table = CASE.read(&mut self.reader, node);
            written.push(WrittenCase { node, when: self.when(case::WHEN.node(&table)), table });
        }
        let own_keys: Vec<_> = element::KEYS.iter().map(|key| key.name).collect();
        let shared = table.without(&own_keys);
        // The element's own keys are its last case, unless another case already takes every card.
        let needs_last =
            Kind::of(&shared).is_some() && written.iter().all(|own| own.when.is_some());
        if written.is_empty() || needs_last {
            written.push(WrittenCase { node, when: None, table: Table::default() });
        }
        let (mut cases, mut origins) = (Vec::new(), Vec::new());
        for own in written {
            let mut origin = Origin { place: self.reader.place(own.node), files: Vec::new() };
            if let Some(case) = self.case(&own, &shared, &mut origin) {
                cases.push(case);
                origins.push(origin);
            }
        }
        self.design.layout.elements.push(Element { name, when, face, cases });
        self.design.origins.push(origins);
        id
    }

    fn case(
        &mut self,
        own: &WrittenCase<'n>,
        shared: &Table<'n>,
        origin: &mut Origin,
    ) -> Option<Case> {
        let table = own.table.over(shared);
        let Some((kind, value)) = Kind::of(&table) else {
            let hint = "give it `text`, `image`, `art`, `fill` or `repeat`";
            return self.reader.lacks(&table, own.node, "this element draws nothing", hint);
        };
        // Any other stray keys most likely belong with the first, so only that is reported.
        if let Some(key) = table.keys().find(|key| !kind.takes(key)) {
            let message = format!("`{key}` does not go with `{}`", kind.key());
            let hint = "remove it, or move it to an element of its own";
            self.reader.reject(&table.entry(key)?.key, message, hint);
        }
        let bounds = self.bounds(&table)?;
        let content = match kind {
            Kind::Repeat => Content::Repeat(self.repeat(value, &table, bounds, origin)?),
            Kind::Image => {
                let sizing = self.sizing(&table, PixelRect::by_edges(bounds, self.scale))?;
                Content::Image(self.image(value, &table, sizing, origin)?)
            }
            Kind::Art => Content::Art(self.art(&table, bounds)?),
            Kind::Fill => Content::Fill(fill::FILL.read(&mut self.reader, &table)?),
            Kind::Text => {
                self.check_on_card(&table, bounds);
                Content::Text(self.text(value, &own.table, shared)?)
            }
        };
        Some(Case { when: own.when, bounds, content })
    }

    fn bounds(&mut self, table: &Table<'_>) -> Option<Rect> {
        let Some(node) = case::BOX.node(table) else {
            return Some(self.design.layout.size.to_rect());
        };
        let bounds = Rect::from(case::BOX.read(&mut self.reader, table)?);
        if !self.design.layout.holds_box(bounds) {
            return self.reader.fail(
                node,
                "this box is empty, or far off the card",
                self.box_hint(),
            );
        }
        Some(bounds)
    }

    /// A picture may run off the card, but text there would be cut.
    fn check_on_card(&mut self, table: &Table<'_>, bounds: Rect) {
        let card = self.design.layout.size;
        let is_on_card = bounds.x >= 0.0
            && bounds.y >= 0.0
            && bounds.right() <= card.width * 1.0001
            && bounds.bottom() <= card.height * 1.0001;
        if let Some(node) = case::BOX.node(table).filter(|_| !is_on_card) {
            let warning = self.reader.place(node).warning("this text's box runs off the card");
            self.reader.report.push(warning.with_hint(self.box_hint()));
        }
    }

    fn box_hint(&self) -> String {
        let card = self.design.layout.size;
        format!("a box is [x, y, width, height], on a card of {} by {}", card.width, card.height)
    }

    /// The field that a value names, if it is of one of these kinds. `what` says so in words.
    fn field_of(&mut self, node: &Node<'_>, kinds: &[FieldKind], what: &str) -> Option<usize> {
        let name = self.reader.word(node)?;
        let index = self.find_field(&name, &self.reader.place(node))?;
        if !kinds.contains(&self.schema.fields[index].kind) {
            let hint = format!("name {what} of game.yaml");
            return self.reader.fail(node, format!("`{name}` is not {what}"), hint);
        }
        Some(index)
    }

    fn repeat(
        &mut self,
        node: &Node<'_>,
        table: &Table<'_>,
        bounds: Rect,
        origin: &mut Origin,
    ) -> Option<Repeat> {
        let count = self.field_of(node, &[FieldKind::Integer, FieldKind::Stat], "a number field");
        let step = repeat::STEP.read_or(&mut self.reader, table, [bounds.width, 0.0]);
        let sizing = self.sizing(table, PixelRect::by_size(bounds, self.scale))?;
        let image = match (image::IMAGE.node(table), repeat::SYMBOL.node(table)) {
            (Some(file), None) => self.image(file, table, sizing, origin),
            (None, Some(symbol)) => self.symbol_image(symbol, table, sizing),
            _ => self.reader.fail(
                node,
                "`repeat` needs one thing to repeat",
                "add `symbol` or `image`",
            ),
        };
        Some(Repeat {
            image: image?,
            count_field: count?,
            step: step.map(|[x, y]| Point { x, y })?,
        })
    }

    fn art(&mut self, table: &Table<'_>, bounds: Rect) -> Option<Art> {
        let fit = art::ART.read(&mut self.reader, table)?;
        let field = match art::FIELD.node(table) {
            Some(node) => Some(self.field_of(node, &[FieldKind::Art], "an art field")?),
            None => self.schema.fields.iter().position(|field| field.kind == FieldKind::Art),
        };
        let pixels = PixelRect::by_edges(bounds, self.scale);
        // The default card style is the first to be read.
        let is_default = self.design.layout.card_styles.is_empty();
        let art_box = ArtBox { size: [pixels.width, pixels.height], fit, is_default };
        let element = ElementId::new(self.design.layout.elements.len());
        self.design.art_windows.extend(field.map(|field| ArtWindow { element, field, art_box }));
        let placeholder = art::PLACEHOLDER.read(&mut self.reader, table).unwrap_or_default();
        Some(Art { field, fit, placeholder })
    }
}

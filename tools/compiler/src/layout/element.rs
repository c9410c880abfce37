//! One entry of `elements:`, and its cases.

use super::text::STYLE_KEYS;
use super::{ArtBox, Origin, Resolver, Sizing, color};
use crate::source::{Node, Table};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::cards::MAX_FACES;
use cardpress_runtime::format::layout::{Art, Case, Content, Element, Row};
use cardpress_runtime::internal::PixelRect;

/// The key that makes an element of each kind, and the other keys that only it takes.
const KINDS: [(&str, &[&str]); 5] = [
    ("repeat", &["image", "symbol", "step", "tint", "fit"]),
    ("image", &["tint", "fit"]),
    ("art", &["field", "placeholder"]),
    ("fill", &[]),
    ("text", &STYLE_KEYS),
];

fn keys(own: &[&'static str]) -> Vec<&'static str> {
    let of_kinds = KINDS.iter().flat_map(|(kind, keys)| keys.iter().chain([kind]));
    let mut keys = own.to_vec();
    for key in ["when", "box"].iter().chain(of_kinds) {
        keys.extend((!keys.contains(key)).then_some(key));
    }
    keys
}

impl<'n> Resolver<'_, 'n> {
    /// Adds an element to the layout, and gives its index.
    pub(super) fn element(&mut self, node: &'n Node<'n>) -> u32 {
        let table = self.reader.table(node, "an element", &keys(&["name", "cases", "face"]));
        let face =
            table.get("face").and_then(|node| self.reader.number(node, 1.0..=MAX_FACES as f32));
        let elements = &self.design.layout.elements;
        let name = table.get("name").and_then(|node| self.reader.word(node));
        let name = name.unwrap_or_else(|| format!("element {}", elements.len() + 1));
        let when = self.when(&table);
        let case_nodes = table.get("cases").map_or(&[][..], Node::items);
        let base = table.without(&["name", "cases", "when", "face"]);

        let mut tables = Vec::new();
        for node in case_nodes {
            let own = self.reader.table(node, "a case", &keys(&[]));
            let when = self.when(&own);
            tables.push((node, when, own.without(&["when"])));
        }
        let has_kind = KINDS.iter().any(|(kind, _)| base.get(kind).is_some());
        if tables.is_empty() || has_kind && tables.iter().all(|(_, when, _)| !when.is_empty()) {
            tables.push((node, String::new(), Table::default()));
        }
        let (mut cases, mut origins) = (Vec::new(), Vec::new());
        for (node, when, own) in tables {
            let mut origin = Origin { place: self.reader.place(node), files: Vec::new() };
            if let Some((bounds, content)) = self.case(node, &own, &base, &mut origin) {
                cases.push(Case { when, bounds, content });
                origins.push(origin);
            }
        }
        self.design.layout.elements.push(Element {
            name,
            when,
            cases,
            face: face.unwrap_or(0.0) as u8,
        });
        self.design.origins.push(origins);
        self.design.origins.len() as u32 - 1
    }

    fn case(
        &mut self,
        node: &Node<'_>,
        own: &Table<'n>,
        base: &Table<'n>,
        origin: &mut Origin,
    ) -> Option<([f32; 4], Content)> {
        let table = own.over(base);
        let Some((kind, allowed, value)) =
            KINDS.iter().find_map(|(kind, allowed)| Some((*kind, allowed, table.get(kind)?)))
        else {
            let hint = "give it `text`, `image`, `art`, `fill` or `repeat`";
            return self.reader.lacks(&table, node, "this element draws nothing", hint);
        };
        // The rest of the strays most likely belong with the first.
        if let Some(key) =
            table.keys().find(|key| *key != "box" && *key != kind && !allowed.contains(key))
        {
            let message = format!("`{key}` does not go with `{kind}`");
            self.reader.fail::<()>(
                &table.entry(key)?.key,
                message,
                "remove it, or move it to an element of its own",
            );
        }
        let bounds = self.bounds(table.get("box"))?;
        let content = match kind {
            "repeat" => Content::Row(self.row(value, &table, bounds, origin)?.into()),
            "image" => {
                let sizing = self.sizing(&table, PixelRect::by_edges(bounds.into(), self.scale))?;
                Content::Image(self.picture(value, &table, sizing, origin)?.into())
            }
            "art" => Content::Art(self.art(value, &table, bounds)?.into()),
            "fill" => Content::Fill(color::read(&mut self.reader, value)?.into()),
            _ => {
                table.get("box").into_iter().for_each(|node| self.check_on_card(node, bounds));
                Content::Text(self.text(value, own, base)?.into())
            }
        };
        Some((bounds, content))
    }

    fn bounds(&mut self, node: Option<&Node<'_>>) -> Option<[f32; 4]> {
        let [width, height] = self.design.layout.size;
        let Some(node) = node else { return Some([0.0, 0.0, width, height]) };
        let bounds = self.reader.numbers(node, "`[x, y, width, height]`")?;
        if !self.design.layout.holds_box(bounds) {
            let hint = format!("a box is [x, y, width, height], on a card of {width} by {height}");
            return self.reader.fail(node, "this box is empty, or far off the card", hint);
        }
        Some(bounds)
    }

    /// A picture may bleed off the card, but text there would be cut.
    fn check_on_card(&mut self, node: &Node<'_>, [x, y, width, height]: [f32; 4]) {
        let [right, bottom] = self.design.layout.size;
        if x < 0.0 || y < 0.0 || x + width > right * 1.0001 || y + height > bottom * 1.0001 {
            let warning = self.reader.place(node).warning("this text's box runs off the card");
            let hint = format!("a box is [x, y, width, height], on a card of {right} by {bottom}");
            self.reader.report.push(warning.with_hint(hint));
        }
    }

    fn sizing(&mut self, table: &Table<'_>, pixels: PixelRect) -> Option<Sizing> {
        let size = [pixels.width, pixels.height];
        let choices = [("stretch", Sizing::Stretch(size)), ("contain", Sizing::Contain(size))];
        table.get("fit").map_or(Some(choices[0].1), |node| {
            self.reader.choice(node, "a way to fit a picture", &choices)
        })
    }

    /// The field that a value names, if it is of one of these kinds.
    fn field_of(&mut self, node: &Node<'_>, kinds: &[FieldKind], what: &str) -> Option<u32> {
        let name = self.reader.word(node)?;
        let index = self.field(&name, &self.reader.place(node))?;
        if !kinds.contains(&self.schema.fields[index].kind()) {
            return self.reader.fail(
                node,
                format!("`{name}` is not {what}"),
                format!("name {what} of game.yaml"),
            );
        }
        Some(index as u32)
    }

    fn row(
        &mut self,
        node: &Node<'_>,
        table: &Table<'_>,
        bounds: [f32; 4],
        origin: &mut Origin,
    ) -> Option<Row> {
        let count = self.field_of(node, &[FieldKind::Integer, FieldKind::Stat], "a number field");
        let step = table
            .get("step")
            .map_or(Some([bounds[2], 0.0]), |node| self.reader.numbers(node, "`[across, down]`"));
        let sizing = self.sizing(table, PixelRect::by_size(bounds.into(), self.scale))?;
        let picture = match (table.get("image"), table.get("symbol")) {
            (Some(image), None) => self.picture(image, table, sizing, origin),
            (None, Some(symbol)) => self.symbol_picture(symbol, table, sizing),
            _ => self.reader.fail(
                node,
                "`repeat` needs one thing to repeat",
                "add `symbol` or `image`",
            ),
        };
        Some(Row { picture: picture?, count: count?, step: step? })
    }

    fn art(&mut self, node: &Node<'_>, table: &Table<'_>, bounds: [f32; 4]) -> Option<Art> {
        let cover =
            self.reader.choice(node, "a way to fit art", &[("cover", true), ("contain", false)])?;
        let field = match table.get("field") {
            Some(node) => Some(self.field_of(node, &[FieldKind::Art], "an art field")?),
            None => self
                .schema
                .fields
                .iter()
                .position(|f| f.kind() == FieldKind::Art)
                .map(|at| at as u32),
        };
        let pixels = PixelRect::by_edges(bounds.into(), self.scale);
        let size = [pixels.width, pixels.height];
        let is_default = self.design.layout.styles.is_empty();
        let (element, art_box) =
            (self.design.layout.elements.len(), ArtBox { size, cover, is_default });
        self.design.art_boxes.extend(field.map(|field| (element, field as usize, art_box)));
        Some(Art {
            field,
            cover,
            placeholder: color::ramp(&mut self.reader, table.get("placeholder")),
        })
    }
}

//! One entry of `elements:`, and its cases.

use super::context::{Container, Extent};
use super::keys::{
    CASE, ELEMENT, art, case, column, cropped, decoration, element, flow, flow_item, font_choice,
    group, image, padded, repeat, row, shaded, style, text,
};
use super::{Origin, Resolver};
use crate::keys::KeyInfo;
use cardpress_core::model::geometry::Insets;
use cardpress_core::model::ids::{ElementId, QueryId};
use cardpress_core::model::layout::{Case, Content, Direction, Element, Placement, Text};
use cardpress_source::yaml::{Node, Table};

/// The most elements of a layout, in all its card styles. Each is looked at for every card.
const MAX_ELEMENTS: usize = 10_000;
/// An element of any kind takes these keys.
const COMMON_KEYS: [&[KeyInfo]; 4] = [case::KEYS, flow_item::KEYS, decoration::KEYS, shaded::KEYS];

/// What an element draws.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Repeat,
    Image,
    Art,
    Text,
    Group,
    Row,
    Column,
    Shape,
}

impl Kind {
    /// An element is of the first of these whose key it has.
    const ALL: [Self; 8] = [
        Self::Repeat,
        Self::Image,
        Self::Art,
        Self::Text,
        Self::Group,
        Self::Row,
        Self::Column,
        Self::Shape,
    ];

    /// The keys that it takes, besides the common ones. The first is the one that makes it.
    fn groups(self) -> &'static [&'static [KeyInfo]] {
        match self {
            Self::Repeat => &[repeat::KEYS, image::KEYS, cropped::KEYS],
            Self::Image => &[image::KEYS, cropped::KEYS],
            Self::Art => &[art::KEYS, cropped::KEYS],
            Self::Text => &[text::KEYS, style::KEYS, font_choice::KEYS, padded::KEYS],
            Self::Group => &[group::KEYS],
            Self::Row => &[row::KEYS, flow::KEYS, padded::KEYS],
            Self::Column => &[column::KEYS, flow::KEYS, padded::KEYS],
            Self::Shape => &[decoration::KEYS],
        }
    }

    fn key(self) -> &'static str {
        self.groups()[0][0].name
    }

    fn takes(self, name: &str) -> bool {
        self.groups().iter().chain(&COMMON_KEYS).copied().flatten().any(|key| key.name == name)
    }

    /// The kind of element that a table makes, and the value of the key that says so.
    fn of<'n>(table: &Table<'n>) -> Option<(Self, &'n Node<'n>)> {
        let kind = Self::ALL.into_iter().find_map(|kind| Some((kind, table.get(kind.key())?)));
        kind.or_else(|| Some((Self::Shape, decoration::STROKE.node(table)?)))
    }

    /// A child of a row or a column that has nothing but a size keeps that room empty.
    fn of_spacer<'n>(table: &Table<'n>) -> Option<(Self, &'n Node<'n>)> {
        let is_bare = table.keys().all(|key| Self::Shape.takes(key));
        let size = flow_item::KEYS.iter().find_map(|key| table.get(key.name));
        size.filter(|_| is_bare).map(|size| (Self::Shape, size))
    }
}

/// A case as it is written, without the keys that it has from its element.
struct WrittenCase<'n> {
    node: &'n Node<'n>,
    when: Option<QueryId>,
    table: Table<'n>,
}

impl<'n> Resolver<'_, 'n> {
    /// Adds an element to the layout, after any that it holds. It gives `None` past the limit.
    pub(super) fn element(&mut self, node: &'n Node<'n>) -> Option<ElementId> {
        if self.design.layout.elements.len() > MAX_ELEMENTS {
            return None;
        }
        let table = ELEMENT.read(&mut self.reader, node);
        let face = element::FACE.read(&mut self.reader, &table).map(|face| face as usize - 1);
        let name = element::NAME.read(&mut self.reader, &table);
        let outer = self.context.clone();
        let each = self.each(&table);
        let when = self.when(case::WHEN.node(&table));
        self.context.when.extend(when.filter(|_| self.context.item_field.is_none()));

        let own_keys: Vec<_> = element::KEYS.iter().map(|key| key.name).collect();
        let shared = table.clone().without(&own_keys);
        let (mut cases, mut origins) = (Vec::new(), Vec::new());
        for written in self.written_cases(node, &table, &shared) {
            let mut origin = self.origin(self.reader.place(written.node));
            origin.written.element = node.first_key_start();
            origin.written.case = written.node.first_key_start();
            if let Some(case) = self.case(&written, &shared, &mut origin) {
                cases.push(case);
                origins.push(origin);
            }
        }
        self.context = outer;
        let number = self.design.layout.elements.len() + 1;
        if number == MAX_ELEMENTS + 1 {
            let message = format!("a layout has at most {MAX_ELEMENTS} elements");
            self.reader.reject(node, message, "use `each`, `cases` or a field in place of copies");
        }
        let name = name.unwrap_or_else(|| format!("element {number}"));
        Some(self.add_element(Element { name, when, face, cases, each }, origins))
    }

    /// `origins` says where each of its cases is written.
    pub(super) fn add_element(&mut self, element: Element, origins: Vec<Origin>) -> ElementId {
        self.design.layout.elements.push(element);
        self.design.origins.push(origins);
        self.contexts.push(self.context.clone());
        ElementId::new(self.contexts.len() - 1)
    }

    /// `shared` holds the keys of the element's `table` that its cases have too.
    fn written_cases(
        &mut self,
        node: &'n Node<'n>,
        table: &Table<'n>,
        shared: &Table<'n>,
    ) -> Vec<WrittenCase<'n>> {
        let mut written = Vec::new();
        for node in element::CASES.read(&mut self.reader, table).unwrap_or_default() {
            let table = CASE.read(&mut self.reader, node);
            written.push(WrittenCase { node, when: self.when(case::WHEN.node(&table)), table });
        }
        // The element's own keys are its last case, unless another case already takes every card.
        // A fill that is only the plate of each case's text is not drawn alone.
        let kind_of = |table: &Table<'n>| Kind::of(table).map(|(kind, _)| kind);
        let is_plate = kind_of(shared) == Some(Kind::Shape)
            && written
                .iter()
                .any(|case| kind_of(&case.table).is_some_and(|kind| kind != Kind::Shape));
        let needs_last = kind_of(shared).is_some()
            && !is_plate
            && written.iter().all(|case| case.when.is_some());
        if written.is_empty() || needs_last {
            written.push(WrittenCase { node, when: None, table: Table::default() });
        }
        written
    }

    fn case(
        &mut self,
        own: &WrittenCase<'n>,
        shared: &Table<'n>,
        origin: &mut Origin,
    ) -> Option<Case> {
        let mut table = own.table.over(shared);
        let is_in_flow = self.context.container.direction.is_some();
        let Some((kind, value)) =
            Kind::of(&table).or(Kind::of_spacer(&table).filter(|_| is_in_flow))
        else {
            let hint = "give it `text`, `image`, `art`, `fill`, `stroke`, `repeat`, `group`, `row` or `column`";
            return self.reader.lacks(&table, own.node, "this element draws nothing", hint);
        };
        // Any other stray keys most likely belong with the first, so only that is reported.
        if let Some(key) = table.keys().find(|key| !kind.takes(key)) {
            let message = format!("`{key}` does not go with `{}`", kind.key());
            let hint = "remove it, or move it to an element of its own";
            self.reader.reject(&table.entry(key)?.key, message, hint);
        }
        if kind == Kind::Text {
            table = self.with_text_styles(&own.table, shared);
        }
        for (key, start) in table.key_starts() {
            origin.written.keys.entry(key).or_insert(start);
        }
        let placement = self.placement(&table)?;
        let extent = self.extent(placement, matches!(kind, Kind::Image | Kind::Art));
        let decoration = self.decoration(&table, extent, origin);
        let [top, right, bottom, left] =
            padded::PADDING.read(&mut self.reader, &table).unwrap_or_default();
        let padding = Insets { top, right, bottom, left };
        let bare = Case { when: own.when, placement, content: Content::Shape, padding, decoration };
        let content = match kind {
            Kind::Shape => Content::Shape,
            Kind::Repeat => Content::Repeat(self.repeat(value, &table, placement, origin)?),
            Kind::Image => Content::Image(self.image(value, &table, placement, origin)?),
            Kind::Art => Content::Art(self.art(&table, extent)?),
            Kind::Text => {
                self.check_on_card(&table, &bare);
                let text = self.text(value, &table)?;
                // A row gives each of its texts its own room.
                let fill_to = text.fill_to.filter(|_| !matches!(placement, Placement::InFlow(_)));
                Content::Text(Text { fill_to, ..text })
            }
            Kind::Group => Content::Group(self.children(value, self.container(extent, None))?),
            Kind::Row | Kind::Column => {
                let direction = if kind == Kind::Row { Direction::Row } else { Direction::Column };
                let children = self.children(value, self.container(extent, Some(direction)))?;
                Content::Flow(self.flow(&table, direction, children))
            }
        };
        let case = Case { content, ..bare };
        self.check_has_room(own.node, &case);
        Some(case)
    }

    /// What the children of an element lie in.
    fn container(&self, extent: Extent, direction: Option<Direction>) -> Container {
        Container { direction, extent, depth: self.context.container.depth + 1 }
    }
}

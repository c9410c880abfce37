//! The default list of elements, the card back, and the other ways to lay out a card.

use super::keys::{CARD_STYLE, ELEMENT, canvas as canvas_keys, card_style, element, top};
use super::{Resolver, canvas};
use crate::keys::{Key, ListOf};
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::RectExt;
use cardpress_core::model::ids::ElementId;
use cardpress_core::model::layout::{
    Canvas, CardStyle, Case, Decoration, Element, Paint, Placement,
};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt, suggest};
use cardpress_source::yaml::{Node, Table};

/// This is the back of a game that has drawn none.
const PLAIN_BACK: Color = Color::from_rgb(0x232633);
/// A build lays out every card in each card style.
const MAX_STYLES: usize = 32;

impl<'n> Resolver<'_, 'n> {
    pub(super) fn card_styles(&mut self, layout: &Table<'n>) {
        let front = self.elements(top::ELEMENTS, layout).unwrap_or_default();
        let back = self.elements(top::BACK, layout).unwrap_or_else(|| vec![self.plain_back()]);
        let (outer, canvas) = (self.context.clone(), self.context.canvas);
        let default = CardStyle { name: "default".into(), front, back, when: None, canvas };
        self.check_bleed(&default, layout, None);
        self.design.layout.card_styles.push(default);
        for (name, entry) in top::CARD_STYLES.read(&mut self.reader, layout).unwrap_or_default() {
            let styles = &self.design.layout.card_styles;
            if styles.iter().any(|style| same_name(&style.name, &name)) {
                let message = format!("there is already a card style `{name}`");
                self.reader.reject(&entry.key, message, "choose another name");
            } else if styles.len() == MAX_STYLES {
                let message = format!("a layout has at most {MAX_STYLES} card styles");
                return self.reader.reject(&entry.key, message, "remove some");
            }
            let style = self.card_style(name, &entry.value);
            self.design.layout.card_styles.push(style);
            self.context = outer.clone();
        }
    }

    /// Adds the elements that a key lists. It gives `None` if the table lacks the key.
    fn elements(&mut self, key: Key<ListOf>, table: &Table<'n>) -> Option<Vec<ElementId>> {
        let nodes = key.read(&mut self.reader, table)?;
        Some(nodes.iter().filter_map(|node| self.element(node)).collect())
    }

    fn plain_back(&mut self) -> ElementId {
        let fill = Some(Paint::Solid(PLAIN_BACK.into()));
        let decoration = Decoration { fill, ..Decoration::default() };
        let cases = vec![Case { placement: Placement::Bleed, decoration, ..Case::default() }];
        self.add_element(Element { name: "back".into(), cases, ..Element::default() }, Vec::new())
    }

    fn card_style(&mut self, name: String, node: &'n Node<'n>) -> CardStyle {
        let table = CARD_STYLE.read(&mut self.reader, node);
        let parent = card_style::EXTEND.node(&table).and_then(|node| self.parent(node));
        let default = &self.design.layout.card_styles[0];
        let default_size = default.canvas.size;
        let parent = parent.unwrap_or_else(|| CardStyle { front: Vec::new(), ..default.clone() });
        let when = self.chosen_when(card_style::WHEN.node(&table));
        let canvas = canvas::read(&mut self.reader, &table, parent.canvas).unwrap_or(parent.canvas);
        let scale = canvas::baked_scale(canvas.size, default_size, self.design.layout.max_width);
        self.context = self.context.in_style(canvas, scale, when);

        let first_own = ElementId::new(self.design.layout.elements.len());
        let mut front = parent.front;
        for node in card_style::WITHOUT.node(&table).map_or(&[][..], Node::items) {
            let named = self.elements_named(node, &self.with_descendants(&front));
            front = self.replaced(&front, &named, None);
        }
        let mut on_top = Vec::new();
        for node in card_style::ELEMENTS.read(&mut self.reader, &table).unwrap_or_default() {
            match self.namesakes(node, &front)[..] {
                [] => on_top.extend(self.element(node)),
                ref old => {
                    let own = self.element_in_place_of(node, old[0]);
                    front = self.replaced(&front, old, own);
                }
            }
        }
        front.extend(on_top);
        let back = self.elements(card_style::BACK, &table).unwrap_or(parent.back);
        let style = CardStyle { name, front, back, when, canvas };
        self.check_bleed(&style, &table, Some(node));
        let inherited = style.front.iter().chain(&style.back).filter(|&&id| id < first_own);
        self.check_inherited_boxes(&Vec::from_iter(inherited.copied()), &table, parent.canvas);
        style
    }

    /// The parent's elements that one of a card style takes the place of: the first outermost one
    /// with its name, or else all those with its name that lie in containers.
    fn namesakes(&mut self, node: &'n Node<'n>, inherited: &[ElementId]) -> Vec<ElementId> {
        let table = ELEMENT.read(&mut self.reader, node);
        let name = element::NAME.read(&mut self.reader, &table);
        let has_name =
            |id: &ElementId| Some(&self.design.layout.element(*id).name) == name.as_ref();
        match inherited.iter().copied().find(has_name) {
            Some(outermost) => vec![outermost],
            None => self.with_descendants(inherited).into_iter().filter(has_name).collect(),
        }
    }

    /// Reads an element as if it lay where another does.
    fn element_in_place_of(&mut self, node: &'n Node<'n>, old: ElementId) -> Option<ElementId> {
        let (outer, old) = (self.context.clone(), &self.contexts[old.index()]);
        if old.container.depth > 0 {
            self.context.container = old.container;
            self.context.schema = old.schema.clone();
            self.context.item_field = old.item_field;
        }
        let own = self.element(node);
        self.context = outer;
        own
    }

    /// Some elements, and all that lie inside them.
    fn with_descendants(&self, elements: &[ElementId]) -> Vec<ElementId> {
        let (mut all, mut done) = (elements.to_vec(), 0);
        while let Some(&id) = all.get(done) {
            all.extend(self.design.layout.element(id).children());
            done += 1;
        }
        all
    }

    /// A list of elements with `new` in place of each of the `old`, however deep that lies. A
    /// container that changes is copied, as the parent style still uses it.
    fn replaced(
        &mut self,
        list: &[ElementId],
        old: &[ElementId],
        new: Option<ElementId>,
    ) -> Vec<ElementId> {
        let mut replace = |id: ElementId| {
            if old.contains(&id) {
                return new;
            } else if !self.with_descendants(&[id]).iter().any(|id| old.contains(id)) {
                return Some(id);
            }
            let mut copy = self.design.layout.element(id).clone();
            for children in copy.cases.iter_mut().filter_map(|case| case.content.children_mut()) {
                *children = self.replaced(children, old, new);
            }
            let copy = self.add_element(copy, self.design.origins[id.index()].clone());
            self.contexts[copy.index()] = self.contexts[id.index()].clone();
            Some(copy)
        };
        list.iter().filter_map(|&id| replace(id)).collect()
    }

    /// Warns of a side that draws nothing in its bleed, which would be printed as bare paper. The
    /// warning lies at the table's `bleed`, or else at `node`.
    fn check_bleed(&mut self, style: &CardStyle, table: &Table<'_>, node: Option<&Node<'_>>) {
        let Some(node) =
            canvas_keys::BLEED.node(table).or(node).filter(|_| style.canvas.bleed > 0.0)
        else {
            return;
        };
        let runs_past_cut = |case: &Case| match case.placement {
            Placement::Fixed(bounds) => !style.canvas.size.to_rect().holds(bounds, 0.0),
            placement => placement == Placement::Bleed,
        };
        for (side, elements) in [("front", &style.front), ("back", &style.back)] {
            let all = self.with_descendants(elements);
            let mut cases = all.iter().flat_map(|&id| &self.design.layout.element(id).cases);
            if !elements.is_empty() && !cases.any(runs_past_cut) {
                let message =
                    format!("nothing on the {side} runs into the bleed, so that is printed white");
                let warning = self.reader.place(node).warning(message);
                self.reader.report.push(warning.with_hint("give its background `box: bleed`"));
            }
        }
    }

    /// Warns of an element that lay on the parent's card, and runs off this style's.
    fn check_inherited_boxes(
        &mut self,
        inherited: &[ElementId],
        table: &Table<'_>,
        parent: Canvas,
    ) {
        let is_cut_off = |case: &Case| {
            matches!(case.placement, Placement::Fixed(bounds)
                if parent.bleed_box().holds(bounds, 0.0) && !self.context.canvas.bleed_box().holds(bounds, 0.0))
        };
        let mut elements = inherited.iter().map(|&id| self.design.layout.element(id));
        let element = elements.find(|element| element.cases.iter().any(is_cut_off));
        if let Some((element, node)) = element.zip(canvas_keys::SIZE.node(table)) {
            let message =
                format!("`{}` keeps its box, which runs off a card of this size", element.name);
            let hint = "give this style an element of that name, or a `back` of its own";
            self.reader.report.push(self.reader.place(node).warning(message).with_hint(hint));
        }
    }

    fn parent(&mut self, node: &Node<'_>) -> Option<CardStyle> {
        let (name, styles) = (self.reader.word(node)?, &self.design.layout.card_styles);
        styles.iter().find(|style| same_name(&style.name, &name)).cloned().or_else(|| {
            let hint = suggest(&name, styles.iter().map(|style| &*style.name));
            self.reader.fail(node, format!("`{name}` is not a card style above this one"), hint)
        })
    }

    /// Finds the elements that have the name that a value gives. It is an error if there are none.
    pub(super) fn elements_named(
        &mut self,
        node: &Node<'_>,
        among: &[ElementId],
    ) -> Vec<ElementId> {
        let Some(name) = self.reader.word(node) else { return Vec::new() };
        let name_of = |id: &ElementId| &*self.design.layout.element(*id).name;
        let named: Vec<_> = among.iter().filter(|id| name_of(id) == name).copied().collect();
        if named.is_empty() {
            let hint = match among {
                [] => "add `extend: default`".into(),
                _ => suggest(&name, among.iter().map(name_of)),
            };
            self.reader.reject(node, format!("there is no element `{name}` here"), hint);
        }
        named
    }
}

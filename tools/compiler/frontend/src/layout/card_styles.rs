//! The default list of elements, the card back, and the other ways to lay out a card.

use super::Resolver;
use super::keys::{CARD_STYLE, card_style, top};
use crate::keys::{Key, ListOf};
use cardpress_core::model::color::Color;
use cardpress_core::model::ids::ElementId;
use cardpress_core::model::layout::{CardStyle, Case, Content, Element};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::suggest;
use cardpress_source::yaml::{Node, Table};

/// This is the back of a game that has drawn none.
const PLAIN_BACK: Color = Color::from_rgb(0x232633);
/// A build lays out every card in each card style.
const MAX_STYLES: usize = 32;

impl<'n> Resolver<'_, 'n> {
    pub(super) fn card_styles(&mut self, layout: &Table<'n>) {
        let front = self.elements(top::ELEMENTS, layout).unwrap_or_default();
        let back = self.elements(top::BACK, layout).unwrap_or_else(|| vec![self.plain_back()]);
        self.design.layout.card_styles.push(CardStyle { name: "default".into(), front, back });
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
        }
    }

    /// Adds the elements that a key lists. It gives `None` if the table lacks the key.
    fn elements(&mut self, key: Key<ListOf>, table: &Table<'n>) -> Option<Vec<ElementId>> {
        let nodes = key.read(&mut self.reader, table)?;
        Some(nodes.iter().map(|node| self.element(node)).collect())
    }

    fn plain_back(&mut self) -> ElementId {
        let layout = &mut self.design.layout;
        let content = Content::Fill(PLAIN_BACK);
        let cases = vec![Case { bounds: layout.size.to_rect(), content, ..Case::default() }];
        layout.elements.push(Element { name: "back".into(), cases, ..Element::default() });
        self.design.origins.push(Vec::new());
        ElementId::new(layout.elements.len() - 1)
    }

    fn card_style(&mut self, name: String, node: &'n Node<'n>) -> CardStyle {
        let table = CARD_STYLE.read(&mut self.reader, node);
        let parent = card_style::EXTEND.node(&table).and_then(|node| self.parent(node));
        let CardStyle { mut front, back, .. } = parent.unwrap_or_else(|| CardStyle {
            back: self.design.layout.card_styles[0].back.clone(),
            ..CardStyle::default()
        });
        for node in card_style::WITHOUT.node(&table).map_or(&[][..], Node::items) {
            let named = self.elements_named(node, &front);
            front.retain(|element| !named.contains(element));
        }
        // An element takes the place of the parent's that has its name. A new one goes on top.
        let inherited = front.len();
        for own in self.elements(card_style::ELEMENTS, &table).unwrap_or_default() {
            let name = |id: ElementId| &self.design.layout.element(id).name;
            match front[..inherited].iter_mut().find(|old| name(**old) == name(own)) {
                Some(old) => *old = own,
                None => front.push(own),
            }
        }
        CardStyle { name, front, back: self.elements(card_style::BACK, &table).unwrap_or(back) }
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
        let named: Vec<_> = among.iter().filter(|own| name_of(own) == name).copied().collect();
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

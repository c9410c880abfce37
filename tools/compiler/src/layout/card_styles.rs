//! The default list of elements, the card back, and the other ways to lay out a card.

use super::Resolver;
use crate::diagnostic::suggest;
use crate::source::{Node, Table};
use cardpress_runtime::format::layout::{Case, Content, Element, Style};
use cardpress_runtime::internal::same_name;

const DEFAULT: &str = "default";
/// The back of a game that has drawn none.
const PLAIN_BACK: [u8; 4] = [0x23, 0x26, 0x33, 0xff];
/// A build lays out every card in each.
const MAX_STYLES: usize = 32;

impl<'n> Resolver<'_, 'n> {
    pub(super) fn card_styles(&mut self, top: &Table<'n>) {
        let front = self.elements(top.get("elements"));
        let back = match top.get("back") {
            Some(node) => self.elements(Some(node)),
            None => vec![self.plain_back()],
        };
        self.design.layout.styles.push(Style { name: DEFAULT.into(), front, back });
        let others = top.get("card_styles").map(|node| self.reader.entries(node));
        for (name, entry) in others.unwrap_or_default() {
            let styles = &self.design.layout.styles;
            if styles.iter().any(|style| same_name(&style.name, &name)) {
                let message = format!("there is already a card style `{name}`");
                self.reader.fail::<()>(&entry.key, message, "choose another name");
            } else if styles.len() == MAX_STYLES {
                let message = format!("a layout has at most {MAX_STYLES} card styles");
                return self.reader.fail(&entry.key, message, "remove some").unwrap_or(());
            }
            let style = self.card_style(name, &entry.value);
            self.design.layout.styles.push(style);
        }
    }

    fn elements(&mut self, list: Option<&'n Node<'n>>) -> Vec<u32> {
        list.map_or(&[][..], Node::items).iter().map(|node| self.element(node)).collect()
    }

    fn plain_back(&mut self) -> u32 {
        let (layout, content) = (&mut self.design.layout, Content::Fill(PLAIN_BACK.into()));
        let case = Case {
            when: String::new(),
            bounds: [0.0, 0.0, layout.size[0], layout.size[1]],
            content,
        };
        layout.elements.push(Element {
            name: "back".into(),
            when: String::new(),
            face: 0,
            cases: vec![case],
        });
        self.design.origins.push(Vec::new());
        layout.elements.len() as u32 - 1
    }

    fn card_style(&mut self, name: String, node: &'n Node<'n>) -> Style {
        let table =
            self.reader.table(node, "a card style", &["extend", "without", "elements", "back"]);
        let parent = table.get("extend").and_then(|node| self.parent(node));
        let Style { mut front, back, .. } = parent.unwrap_or_else(|| Style {
            back: self.design.layout.styles[0].back.clone(),
            ..Style::default()
        });
        for node in table.get("without").map_or(&[][..], Node::items) {
            let named = self.elements_named(node, &front);
            front.retain(|element| !named.contains(element));
        }
        // An element takes the place of the parent's of its name. A new one goes on top.
        let inherited = front.len();
        for own in self.elements(table.get("elements")) {
            let name = |element: u32| &self.design.layout.elements[element as usize].name;
            match front[..inherited].iter_mut().find(|old| name(**old) == name(own)) {
                Some(old) => *old = own,
                None => front.push(own),
            }
        }
        Style {
            name,
            front,
            back: table.get("back").map_or(back, |node| self.elements(Some(node))),
        }
    }

    fn parent(&mut self, node: &Node<'_>) -> Option<Style> {
        let (name, styles) = (self.reader.word(node)?, &self.design.layout.styles);
        styles.iter().find(|style| same_name(&style.name, &name)).cloned().or_else(|| {
            let hint = suggest(&name, styles.iter().map(|style| &*style.name));
            self.reader.fail(node, format!("`{name}` is not a card style above this one"), hint)
        })
    }

    /// Those of some elements that have the name that a value gives. None is an error.
    pub(super) fn elements_named(&mut self, node: &Node<'_>, among: &[u32]) -> Vec<u32> {
        let Some(name) = self.reader.word(node) else { return Vec::new() };
        let name_of = |element: &u32| &*self.design.layout.elements[*element as usize].name;
        let named: Vec<_> = among.iter().filter(|own| name_of(own) == name).copied().collect();
        if named.is_empty() {
            let hint = match among {
                [] => "add `extend: default`".into(),
                _ => suggest(&name, among.iter().map(name_of)),
            };
            self.reader.fail::<()>(node, format!("there is no element `{name}` here"), hint);
        }
        named
    }
}

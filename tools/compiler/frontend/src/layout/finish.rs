//! `finishes:`, each of which is a list of coats of metal or shimmer.

use super::Resolver;
use super::keys::{COAT, FINISH, coat, finish, top};
use cardpress_core::model::color::Color;
use cardpress_core::model::ids::ElementId;
use cardpress_core::model::layout::{Coat, ColorRef, Effect, Finish, Foil, NO_FINISH};
use cardpress_core::names::same_name;
use cardpress_source::yaml::{Node, Table};

/// These lists of colours have a name.
const RAMPS: [(&str, &[u32]); 3] = [
    ("silver", &[0x8d96a6, 0xf2f6fc, 0xffffff, 0xb4bdcc, 0x7c8698, 0xdde4ee]),
    ("gold", &[0xc08a1a, 0xffe27a, 0xfffbdc, 0xf0bd3c, 0xb07812, 0xffd75e]),
    ("rainbow", &[0xff3860, 0xffd820, 0x40f870, 0x10d0ff, 0x5848ff, 0xf040f0]),
];
/// Each coat is a pass over its pixels at every draw.
const MAX_COATS: usize = 16;

pub fn ramp_names() -> Vec<&'static str> {
    RAMPS.map(|(name, _)| name).into()
}

impl<'n> Resolver<'_, 'n> {
    pub(super) fn finishes(&mut self, layout: &Table<'n>) {
        for (name, entry) in top::FINISHES.read(&mut self.reader, layout).unwrap_or_default() {
            let known = self.design.layout.finishes.iter().map(|finish| &*finish.name);
            if known.chain([NO_FINISH]).any(|known| same_name(known, &name)) {
                let message = format!("the name `{name}` is taken");
                self.reader.reject(&entry.key, message, "choose another for this finish");
            }
            let table = FINISH.read(&mut self.reader, &entry.value);
            let when = self.chosen_when(finish::WHEN.node(&table));
            let nodes = finish::COATS.read(&mut self.reader, &table).unwrap_or_default();
            if !(1..=MAX_COATS).contains(&nodes.len()) {
                let message = format!("a finish has 1 to {MAX_COATS} coats");
                let hint = "write `coats: [{ on: title, metal: gold }]`";
                self.reader.lacks::<()>(&table, &entry.key, message, hint);
            }
            let coats = nodes.iter().filter_map(|node| self.coat(node)).collect();
            self.design.layout.finishes.push(Finish { name, when, coats });
        }
    }

    fn coat(&mut self, node: &'n Node<'n>) -> Option<Coat> {
        let table = &COAT.read(&mut self.reader, node);
        let all: Vec<_> = (0..self.design.layout.elements.len()).map(ElementId::new).collect();
        let names = coat::ON.node(table).map_or(&[][..], Node::items);
        let elements = names.iter().flat_map(|name| self.elements_named(name, &all)).collect();
        let (effect, colors) = match (coat::METAL.node(table), coat::SHIMMER.node(table)) {
            (Some(bands), None) => (Effect::Metal, self.bands(bands)?),
            (None, Some(bands)) => (Effect::Shimmer, self.bands(bands)?),
            _ => {
                let hint = "write `metal: gold`, or `shimmer: rainbow`";
                return self.reader.lacks(table, node, "a coat is of one kind", hint);
            }
        };
        let edge = coat::EDGE.node(table).and_then(|node| self.color(node));
        let (reader, card_width) = (&mut self.reader, self.context.canvas.size.width);
        let is_metal = effect == Effect::Metal;
        if let Some(entry) = coat::PATTERN.entry(table).filter(|_| is_metal) {
            reader.reject(&entry.key, "`pattern` needs `shimmer`", "remove it");
        }
        if let Some(entry) = coat::EDGE.entry(table).filter(|_| names.is_empty()) {
            reader.reject(&entry.key, "`edge` needs `on`", "remove it");
        }
        let angle = coat::ANGLE.read(reader, table).unwrap_or(if is_metal { 60.0 } else { 35.0 });
        let period =
            coat::WIDTH.read_within(reader, table, card_width / 100.0..=card_width * 100.0);
        let foil = Foil {
            effect,
            strength: coat::STRENGTH.read(reader, table).unwrap_or(if is_metal {
                1.0
            } else {
                0.5
            }),
            period: period.unwrap_or(card_width * if is_metal { 0.6 } else { 1.1 }),
            // It is rounded, as the last bits of a tangent differ between systems.
            slope: (angle.to_radians().tan() * 256.0).round() / 256.0,
            pattern: coat::PATTERN.read(reader, table).unwrap_or_default(),
        };
        Some(Coat { elements, colors, foil, edge })
    }

    /// The colours of a coat's bands: a list of them, or the name of one of the [`RAMPS`].
    fn bands(&mut self, node: &Node<'_>) -> Option<Vec<ColorRef>> {
        if node.items().len() > 1 {
            return Some(self.color_list(Some(node)));
        }
        let name = node.items().first().unwrap_or(node);
        let ramp = self.reader.choice(name, "a list of colours, or a name for one", &RAMPS)?;
        Some(ramp.iter().map(|&rgb| Color::from_rgb(rgb).into()).collect())
    }
}

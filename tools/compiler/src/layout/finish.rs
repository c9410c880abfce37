//! `finishes:`, each a list of coats of metal or shimmer.

use super::{Resolver, color};
use crate::source::Node;
use cardpress_runtime::format::Color;
use cardpress_runtime::format::layout::{Coat, Effect, Finish, Pattern};
use cardpress_runtime::internal::{NO_FINISH, same_name};

const KEYS: [&str; 8] = ["on", "metal", "shimmer", "strength", "width", "angle", "pattern", "edge"];
const PATTERNS: [(&str, Pattern); 4] = [
    ("smooth", Pattern::Smooth),
    ("facets", Pattern::Facets),
    ("lines", Pattern::Lines),
    ("glitter", Pattern::Glitter),
];
/// Colours that have a name, as `0xRRGGBB`.
const RAMPS: [(&str, &[u32]); 3] = [
    ("silver", &[0x8d96a6, 0xf2f6fc, 0xffffff, 0xb4bdcc, 0x7c8698, 0xdde4ee]),
    ("gold", &[0xc08a1a, 0xffe27a, 0xfffbdc, 0xf0bd3c, 0xb07812, 0xffd75e]),
    ("rainbow", &[0xff3860, 0xffd820, 0x40f870, 0x10d0ff, 0x5848ff, 0xf040f0]),
];
/// Each is a pass over its pixels at every draw.
const MAX_COATS: usize = 16;

impl<'n> Resolver<'_, 'n> {
    pub(super) fn finishes(&mut self, node: Option<&'n Node<'n>>) {
        for (name, entry) in node.map(|node| self.reader.entries(node)).unwrap_or_default() {
            let known = self.design.layout.finishes.iter().map(|finish| &*finish.name);
            if known.chain([NO_FINISH]).any(|own| same_name(own, &name)) {
                let message = format!("the name `{name}` is taken");
                self.reader.fail::<()>(&entry.key, message, "choose another for this finish");
            }
            let table = self.reader.table(&entry.value, "a finish", &["when", "coats"]);
            let when = table.get("when").map(|_| self.when(&table));
            let nodes = table.get("coats").map_or(&[][..], Node::items);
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
        let table = self.reader.table(node, "a coat", &KEYS);
        let all: Vec<_> = (0..self.design.layout.elements.len() as u32).collect();
        let names = table.get("on").map_or(&[][..], Node::items);
        let elements = names.iter().flat_map(|name| self.elements_named(name, &all)).collect();
        let (effect, colors) = match (table.get("metal"), table.get("shimmer")) {
            (Some(colors), None) => (Effect::Metal, self.bands(colors)?),
            (None, Some(colors)) => (Effect::Shimmer, self.bands(colors)?),
            _ => {
                let hint = "write `metal: gold`, or `shimmer: rainbow`";
                return self.reader.lacks(&table, node, "a coat is of one kind", hint);
            }
        };
        let (reader, [width, _]) = (&mut self.reader, self.design.layout.size);
        let pattern =
            table.get("pattern").and_then(|node| reader.choice(node, "a pattern", &PATTERNS));
        let edge = table.get("edge").and_then(|node| color::read(reader, node));
        let is_metal = effect == Effect::Metal;
        let strays = [("pattern", is_metal, "`shimmer`"), ("edge", names.is_empty(), "`on`")];
        for (key, is_stray, needs) in strays {
            if let Some(entry) = table.entry(key).filter(|_| is_stray) {
                reader.fail::<()>(&entry.key, format!("`{key}` needs {needs}"), "remove it");
            }
        }
        let mut number = |key, range, default| {
            table.get(key).and_then(|node| reader.number(node, range)).unwrap_or(default)
        };
        let angle = number("angle", -80.0..=80.0, if is_metal { 60.0 } else { 35.0 });
        Some(Coat {
            elements,
            effect,
            colors,
            strength: number("strength", 0.0..=1.0, if is_metal { 1.0 } else { 0.5 }),
            period: number(
                "width",
                width / 100.0..=width * 100.0,
                width * if is_metal { 0.6 } else { 1.1 },
            ),
            // Rounded, as the last bits of a tangent differ between systems.
            slope: (angle.to_radians().tan() * 256.0).round() / 256.0,
            pattern: pattern.unwrap_or(Pattern::Smooth),
            edge,
        })
    }

    /// A ramp's name, or a list of colours.
    fn bands(&mut self, node: &Node<'_>) -> Option<Vec<Color>> {
        if node.items().len() > 1 {
            return Some(color::ramp(&mut self.reader, Some(node)));
        }
        let ramp = self.reader.choice(
            node.items().first().unwrap_or(node),
            "a list of colours, or a name for one",
            &RAMPS,
        )?;
        Some(ramp.iter().map(|rgb| (rgb << 8 | 0xff).to_be_bytes()).collect())
    }
}

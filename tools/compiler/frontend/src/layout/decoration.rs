//! The keys that any element may have: its fill, its stroke, its shape, its mask and its effects.

use super::context::Extent;
use super::keys::{SHADOW, STROKE, decoration, shaded, shadow, stroke};
use super::{Origin, Resolver};
use crate::keys::LENGTHS;
use cardpress_core::model::color::Color;
use cardpress_core::model::contour::{Contour, Corners};
use cardpress_core::model::geometry::Point;
use cardpress_core::model::layout::{Dash, Decoration, Paint, Shadow, Stroke};
use cardpress_source::yaml::{Node, Table};

/// A shadow is blurred by at most this share of the card's longer side. Its layer grows by three
/// times the blur.
const MAX_BLUR: f32 = 0.25;
const SHADOW_COLOR: Color = Color::BLACK.with_alpha(128);

/// Whether a value turns off what an element or a style would otherwise inherit.
pub(super) fn is_off(node: &Node<'_>) -> bool {
    node.as_str()
        .is_some_and(|text| ["none", "false"].iter().any(|word| word.eq_ignore_ascii_case(text)))
}

impl<'n> Resolver<'_, 'n> {
    pub(super) fn decoration(
        &mut self,
        table: &Table<'n>,
        extent: Extent,
        origin: &mut Origin,
    ) -> Decoration {
        let given = |node: Option<&'n Node<'n>>| node.filter(|node| !is_off(node));
        Decoration {
            fill: given(decoration::FILL.node(table)).and_then(|node| self.paint(node)),
            stroke: given(decoration::STROKE.node(table)).and_then(|node| self.stroke(node)),
            contour: self.contour(table),
            mask: given(decoration::MASK.node(table))
                .and_then(|node| self.mask(node, extent, origin)),
            shadow: self.shadow(table),
            opacity: decoration::OPACITY.read(&mut self.reader, table).unwrap_or(1.0),
            rotation: decoration::ROTATE.read(&mut self.reader, table).unwrap_or(0.0),
        }
    }

    fn contour(&mut self, table: &Table<'_>) -> Contour {
        let shape = decoration::SHAPE.read(&mut self.reader, table).unwrap_or_default();
        match decoration::RADIUS.read(&mut self.reader, table) {
            Some(radii) if shape == Contour::Square && radii != [0.0; 4] => {
                Contour::Rounded(Corners::new(radii))
            }
            _ => shape,
        }
    }

    fn stroke(&mut self, node: &'n Node<'n>) -> Option<Stroke> {
        let (table, color) = self.table_or_color(&STROKE, node);
        let paint = color.map_or(Some(Paint::Solid(Color::BLACK.into())), |node| self.paint(node));
        let width =
            stroke::WIDTH.read_or(&mut self.reader, &table, self.context.canvas.size.width / 250.0);
        let dash = stroke::DASH.node(&table).and_then(|node| self.dash(node));
        Some(Stroke { paint: paint?, width: width.filter(|&width| width > 0.0)?, dash })
    }

    fn dash(&mut self, node: &Node<'_>) -> Option<Dash> {
        let ([length @ gap] | [length, gap]) = node.items() else {
            return self.reader.fail(
                node,
                "a dash has a length and a gap",
                "write `dash: [12, 6]`",
            );
        };
        let length = self.reader.number(length, 0.001..=*LENGTHS.end());
        let gap = self.reader.number(gap, LENGTHS).filter(|&gap| gap > 0.0);
        Some(Dash { length: length?, gap: gap? })
    }

    pub(super) fn shadow(&mut self, table: &Table<'n>) -> Option<Shadow> {
        let node = shaded::SHADOW.node(table).filter(|node| !is_off(node))?;
        let own =
            if node.is_map() { SHADOW.read(&mut self.reader, node) } else { Table::default() };
        if shadow::OFFSET.node(&own).or(shadow::BLUR.node(&own)).is_none() {
            let hint = "write `shadow: { offset: [0, 6], blur: 12, color: \"#0008\" }`";
            return self.reader.lacks(&own, node, "a shadow needs an `offset` or a `blur`", hint);
        }
        let card = self.context.canvas.size;
        let most = card.width.max(card.height) * MAX_BLUR;
        let blur = shadow::BLUR.read_within(&mut self.reader, &own, 0.0..=most).unwrap_or(0.0);
        let [x, y] = shadow::OFFSET.read(&mut self.reader, &own).unwrap_or_default();
        let color =
            shadow::COLOR.node(&own).map_or(Some(SHADOW_COLOR.into()), |node| self.color(node));
        Some(Shadow { offset: Point { x, y }, blur, color: color? })
    }
}

//! Where an element's box is: its `box`, or its size in a row or a column.

use super::Resolver;
use super::context::Extent;
use super::keys::{BLEED_BOX, case, flow_item};
use cardpress_core::model::geometry::{Rect, RectExt, Size};
use cardpress_core::model::ids::ElementId;
use cardpress_core::model::layout::{Case, Content, Direction, FlowItem, Placement};
use cardpress_core::model::transform::Transform;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::yaml::{Node, Table};

impl Resolver<'_, '_> {
    pub(super) fn placement(&mut self, table: &Table<'_>) -> Option<Placement> {
        let written = case::BOX.node(table);
        if written.is_none() && self.context.container.direction.is_some() {
            let reader = &mut self.reader;
            return Some(Placement::InFlow(FlowItem {
                width: flow_item::WIDTH.read(reader, table),
                height: flow_item::HEIGHT.read(reader, table),
                grow: flow_item::GROW.read(reader, table).unwrap_or(0.0),
            }));
        }
        if let Some(entry) = flow_item::KEYS.iter().find_map(|key| table.entry(key.name)) {
            let (problem, hint) = match self.context.container.direction {
                Some(_) => ("does not go with `box`", "remove `box`, so that the element flows"),
                None => (
                    "is only for a child of a row or a column",
                    "write `box: [x, y, width, height]`",
                ),
            };
            return self.reader.fail(&entry.key, format!("`{}` {problem}", entry.name()), hint);
        }
        let Some(node) = written else { return Some(Placement::Parent) };
        if node.as_str().is_some_and(|word| same_name(word, BLEED_BOX)) {
            return Some(Placement::Bleed);
        }
        let bounds = Rect::from(self.reader.numbers(node, "`[x, y, width, height]`")?);
        let (canvas, corner) = (self.context.canvas, self.context.container.extent.corner);
        let has_area =
            bounds.width >= canvas.size.width * 1e-4 && bounds.height >= canvas.size.height * 1e-4;
        if !has_area
            || !canvas.surroundings().holds(bounds.moved_by(corner.unwrap_or_default()), 0.0)
        {
            return self.reader.fail(
                node,
                "this box is empty, or far off the card",
                self.box_hint(),
            );
        }
        Some(Placement::Fixed(bounds))
    }

    /// With `is_square`, a side that a row or a column would leave empty is as long as the other.
    pub(super) fn extent(&self, placement: Placement, is_square: bool) -> Extent {
        let (container, direction) =
            (self.context.container.extent, self.context.container.direction);
        let exactly = |bounds: Rect, corner| Extent { size: bounds.size(), corner, is_exact: true };
        let FlowItem { mut width, mut height, grow } = match placement {
            Placement::Parent => return container,
            Placement::Bleed => {
                let bounds = self.context.canvas.bleed_box();
                return exactly(bounds, Some(bounds.origin()));
            }
            Placement::Fixed(bounds) => {
                return exactly(
                    bounds,
                    container.corner.map(|corner| bounds.moved_by(corner).origin()),
                );
            }
            Placement::InFlow(item) => item,
        };
        let (along, across) = if direction == Some(Direction::Row) {
            (&mut width, height)
        } else {
            (&mut height, width)
        };
        *along = along.or(across.filter(|_| is_square)).filter(|_| grow == 0.0);
        let side = |length: Option<f32>, room: f32| length.unwrap_or(room).min(room);
        let size = Size {
            width: side(width, container.size.width),
            height: side(height, container.size.height),
        };
        Extent { size, corner: None, is_exact: false }
    }

    /// A picture may run off the card, but text there would be cut. A text in a container is looked
    /// at for each card, as its place may differ from one to the next.
    pub(super) fn check_on_card(&mut self, table: &Table<'_>, text: &Case) {
        let node = case::BOX.node(table).filter(|_| self.context.container.depth == 0);
        let (Some(node), Placement::Fixed(bounds)) = (node, text.placement) else { return };
        let turn = Transform::about(bounds.center(), text.decoration.rotation);
        let bounds = turn.bounds_of(bounds.inset(text.insets()));
        let card = self.context.canvas.size;
        if !card.to_rect().holds(bounds, card.width.max(card.height) * 1e-4) {
            let warning = self.reader.place(node).warning("this text's box runs off the card");
            self.reader.report.push(warning.with_hint(self.box_hint()));
        }
    }

    /// A shape, a picture or a group with no box in it has no size of its own, so a row or a column
    /// would give it no room.
    pub(super) fn check_has_room(&mut self, node: &Node<'_>, case: &Case) {
        let Placement::InFlow(FlowItem { width, height, grow }) = case.placement else { return };
        let (along, key, container) = match self.context.container.direction {
            Some(Direction::Row) => (width, "width", "row"),
            _ => (height, "height", "column"),
        };
        let has_box = |child: &ElementId| {
            let cases = &self.design.layout.element(*child).cases;
            cases.iter().any(|case| matches!(case.placement, Placement::Fixed(_)))
        };
        let has_size = along.is_some()
            || grow > 0.0
            || case.is_square_by_nature() && width.or(height).is_some()
            || matches!(case.content, Content::Text(_) | Content::Flow(_))
            || case.content.children().iter().any(has_box);
        if !has_size {
            let hint = format!(
                "give it a `{key}`, or `grow: 1`; to lie behind the others, give it a `box`"
            );
            self.reader.reject(node, format!("this takes no room in its {container}"), hint);
        }
    }

    fn box_hint(&self) -> String {
        let card = self.context.canvas.size;
        let from =
            if self.context.container.depth > 0 { " from its container's corner" } else { "" };
        format!(
            "a box is [x, y, width, height]{from}, on a card of {} by {}",
            card.width, card.height
        )
    }
}

//! Giving each chosen element its box, and adding it to the scene.

use super::node::{Held, next_child};
use super::problems::{Problem, ProblemKind};
use super::{PreparedLayout, SceneBuilder, SceneRequest, flow, lines};
use crate::model::contour::Contour;
use crate::model::geometry::{Point, Rect, RectExt};
use crate::model::ids::ElementId;
use crate::model::layout::{Case, Content, Placement, Text};
use crate::model::transform::Transform;
use crate::scene::{Artwork, Effects, Group, Leaf, Picture, Scene, Shape, trees};
use std::ops::Range;

/// Adds the builder's nodes to its scene.
pub(super) struct Placer<'a> {
    pub prepared: &'a PreparedLayout,
    pub request: SceneRequest<'a>,
    pub out: &'a mut SceneBuilder,
}

/// The container that an element is placed in, or else the card.
#[derive(Clone, Copy)]
struct Frame {
    /// The index of the container's group.
    group: Option<usize>,
    bounds: Rect,
    transform: Transform,
}

impl Placer<'_> {
    pub fn place_all(&mut self) {
        let bounds = self.request.canvas.size.to_rect();
        let mut index = 0;
        while let Some(descendants) = self.out.nodes.get(index).map(|node| node.descendants) {
            self.place(index, Frame { group: None, bounds, transform: Transform::NONE });
            index += 1 + descendants;
        }
    }

    /// Adds the group of the node with an index, and then those of its children.
    fn place(&mut self, index: usize, frame: Frame) {
        let origin = self.out.nodes[index].origin;
        let case = self.prepared.case(origin);
        let first_box = self.box_of(index, case, frame);
        let bounds = self.span_of(index, case, first_box);
        let rotation = case.decoration.rotation;
        let transform = match rotation {
            0.0 => frame.transform,
            _ => Transform::about(bounds.center(), rotation).then(&frame.transform),
        };
        let node = &mut self.out.nodes[index];
        let effects = Effects {
            is_clipped: false,
            mask: node.mask.take().map(|mask| Picture { bounds, ..mask }),
            shadow: node.shadow,
            rotation,
            opacity: case.decoration.opacity,
        };
        let (own, coats) = (self.out.scene.groups.len(), self.add_coats(origin.element));
        self.out.scene.groups.push(Group {
            origin,
            bounds,
            contour: case.decoration.contour.fitted(bounds.size()),
            ink: bounds,
            reach: bounds,
            transform,
            effects,
            descendants: self.out.nodes[index].descendants,
            parent: frame.group,
            leaves: 0..0,
            coats,
        });
        self.place_children(index, case, Frame { group: Some(own), bounds, transform });
        self.out.scene.groups[own].effects.is_clipped = self.needs_clip(own, case);
        self.add_leaves(index, own, case, first_box);
        self.measure_ink(own);
    }

    fn box_of(&self, index: usize, case: &Case, frame: Frame) -> Rect {
        let bounds = match case.placement {
            Placement::Parent => frame.bounds,
            Placement::Bleed => self.request.canvas.bleed_box(),
            Placement::Fixed(bounds) => bounds.moved_by(frame.bounds.origin()),
            Placement::InFlow(_) => self.out.nodes[index].flow_box.moved_by(frame.bounds.origin()),
        };
        let bounds = bounds.confined_to(self.request.canvas.surroundings());
        match &case.content {
            Content::Text(text) => room_for_text(self.prepared, &self.out.scene, text, bounds),
            _ => bounds,
        }
    }

    /// The box of a `repeat` spans all its copies.
    fn span_of(&self, index: usize, case: &Case, first: Rect) -> Rect {
        match self.out.nodes[index].held {
            Held::Copies { count, .. } => first.union(box_of_copy(case, first, count - 1)),
            _ => first,
        }
    }

    fn add_coats(&mut self, element: ElementId) -> Range<usize> {
        let SceneBuilder { scene, coats, .. } = self.out;
        let start = scene.coats.len();
        for (coat, colored) in self.request.coats.iter().zip(coats) {
            if coat.elements.contains(&element) {
                scene.coats.push(colored.clone());
            }
        }
        start..scene.coats.len()
    }

    fn place_children(&mut self, index: usize, case: &Case, frame: Frame) {
        // The outermost row or column places those inside it too.
        let is_outermost_flow = matches!(case.content, Content::Flow(_))
            && !matches!(case.placement, Placement::InFlow(_));
        if is_outermost_flow {
            let SceneBuilder { scene, nodes, problems, .. } = self.out;
            let (texts, size) = (&scene.texts, frame.bounds.size());
            if let Err(container) = flow::arrange(self.prepared, texts, nodes, index, size) {
                problems.push(Problem { origin: Some(container), kind: ProblemKind::Overflow });
            }
        }
        let mut previous = index;
        while let Some(child) = next_child(&self.out.nodes, index, previous) {
            self.place(child, frame);
            previous = child;
        }
    }

    /// Whether a group's rounded edge cuts off any of its picture or its children.
    fn needs_clip(&self, own: usize, case: &Case) -> bool {
        let (group, inside) = (&self.out.scene.groups[own], &self.out.scene.groups[own + 1..]);
        let is_cut = |child: &Group| {
            let reach = child.turn().bounds_of(child.shaded_reach());
            !group.contour.holds(group.bounds, reach, case.decoration.stroke_width())
        };
        group.contour != Contour::Square
            && match case.content {
                Content::Shape | Content::Text(_) => false,
                Content::Image(_) | Content::Repeat(_) | Content::Art(_) => true,
                Content::Group(_) | Content::Flow(_) => {
                    trees(inside).any(|tree| is_cut(tree.root()))
                }
            }
    }

    /// `first_box` is the element's box, or that of its first copy.
    fn add_leaves(&mut self, index: usize, own: usize, case: &Case, first_box: Rect) {
        let (node, scene) = (&mut self.out.nodes[index], &mut self.out.scene);
        let Group { bounds, contour, .. } = scene.groups[own];
        let shape = |fill: Option<_>, stroke: Option<_>| {
            let is_painted = fill.is_some() || stroke.is_some();
            is_painted.then_some(Leaf::Shape(Shape { bounds, contour, fill, stroke }))
        };
        // A stroke frames a picture, so it lies over it.
        let is_stroke_on_top = scene.groups[own].effects.is_clipped
            || !matches!(node.held, Held::Nothing | Held::Text(_));
        let (first_leaf, top_stroke) =
            (scene.leaves.len(), node.stroke.take_if(|_| is_stroke_on_top));
        scene.leaves.extend(shape(node.fill.take(), node.stroke.take()));
        match std::mem::replace(&mut node.held, Held::Nothing) {
            Held::Nothing => {}
            Held::Picture(picture) => {
                scene.leaves.push(Leaf::Picture(Picture { bounds, ..picture }))
            }
            Held::Copies { picture, count } => scene.leaves.extend((0..count).map(|copy| {
                let bounds = box_of_copy(case, first_box, copy);
                Leaf::Picture(Picture { bounds, is_repeated: true, ..picture.clone() })
            })),
            Held::Artwork(source) => scene.leaves.push(Leaf::Artwork(Artwork { bounds, source })),
            Held::Text(unset) => {
                let block = case.content.as_text().and_then(|text| {
                    let (setting, room) =
                        (self.prepared.setting(&text.style), bounds.inset(case.insets()));
                    lines::set(setting, &unset, room, node.flow_size, &mut self.out.lines, scene)
                });
                scene.leaves.extend(block.map(Leaf::Text));
            }
        }
        scene.leaves.extend(shape(None, top_stroke));
        scene.groups[own].leaves = first_leaf..scene.leaves.len();
    }

    /// Sets a group's ink and its reach, from its leaves and its children.
    fn measure_ink(&mut self, own: usize) {
        let scene = &self.out.scene;
        let group = &scene.groups[own];
        let own_ink = scene.leaves(group).iter().map(Leaf::ink).reduce(Rect::union);
        let with_children = |rect_of: fn(&Group) -> Rect| {
            let children = trees(&scene.groups[own + 1..]).map(|child| child.root());
            let of_children = children.map(|child| child.turn().bounds_of(rect_of(child)));
            let center = group.bounds.center();
            let nothing = Rect { x: center.x, y: center.y, ..Rect::default() };
            let whole =
                own_ink.into_iter().chain(of_children).reduce(Rect::union).unwrap_or(nothing);
            let is_cut = group.effects.is_clipped || group.effects.mask.is_some();
            if is_cut { whole.confined_to(group.bounds) } else { whole }
        };
        let (ink, reach) = (with_children(|child| child.ink), with_children(Group::shaded_reach));
        let group = &mut self.out.scene.groups[own];
        (group.ink, group.reach) = (ink, reach);
    }
}

/// The box of a `repeat`'s copy with a number, from 0.
fn box_of_copy(case: &Case, first: Rect, copy: i64) -> Rect {
    let Content::Repeat(repeat) = &case.content else { return first };
    first.moved_by(Point { x: repeat.step.x * copy as f32, y: repeat.step.y * copy as f32 })
}

/// A text's box, cut short if the text makes way for an element that is already in the scene.
pub(super) fn room_for_text(
    prepared: &PreparedLayout,
    scene: &Scene,
    text: &Text,
    bounds: Rect,
) -> Rect {
    /// The text ends this many ems before the other element's ink.
    const GAP: f32 = 0.3;
    // It is found by its name, as a card style may have put another element in its place.
    let name =
        |id: ElementId| prepared.layout.elements.get(id.index()).map(|element| &element.name);
    let mut drawn = scene.groups.iter();
    let other =
        text.fill_to.and_then(|id| drawn.rfind(|other| name(other.origin.element) == name(id)));
    let Some(other) = other else { return bounds };
    let room = other.turn().bounds_of(other.ink).x - GAP * text.style.size - bounds.x;
    Rect { width: room.min(bounds.width).max(bounds.width / 16.0), ..bounds }
}

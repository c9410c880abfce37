//! A row or a column, and all that flows in it, as taffy wants to see them.

use super::Shrinkage;
use crate::layout::PreparedLayout;
use crate::layout::node::{self, Held, Node};
use crate::layout::ruler::{Measured, Ruler};
use crate::model::contour::Contour;
use crate::model::geometry::{Insets, Rect, RectExt, Size};
use crate::model::layout::{
    Case, Content, CrossAlign, Direction, Flow, FlowItem, Justify, Placement, TextStyle,
};
use crate::scene::TextContent;
use taffy::prelude::{auto, length, percent};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Cache, FlexDirection, FlexWrap, JustifyContent,
    LayoutInput, LayoutOutput, LayoutPartialTree, NodeId, RequestedAxis, RunMode, SizingMode,
    Style,
};

pub(super) struct FlowTree<'a> {
    /// The root is first, and each box comes after its container.
    boxes: Vec<FlowBox<'a>>,
    size: Size,
    shrinkage: Shrinkage,
}

struct FlowBox<'a> {
    /// The index of its node.
    node: usize,
    /// The index of its container's box. The root is its own.
    parent: usize,
    children: Vec<NodeId>,
    content: BoxContent<'a>,
    insets: Insets,
    style: Style,
    cache: Cache,
    /// Where the last layout put it, from its container's corner.
    bounds: Rect,
}

#[derive(Clone, Copy)]
enum BoxContent<'a> {
    Flow,
    Text(Ruler<'a>),
    /// It has this size where nothing else decides one.
    Natural(Size),
}

impl<'a> FlowTree<'a> {
    pub fn new(
        prepared: &'a PreparedLayout,
        texts: &'a [TextContent],
        nodes: &[Node],
        root: usize,
        size: Size,
    ) -> Self {
        let new_box = |index: usize, parent: usize, container: Option<&Flow>| {
            let case = prepared.case(nodes[index].origin);
            let content = match (&case.content, &nodes[index].held) {
                (Content::Flow(_), _) => BoxContent::Flow,
                (Content::Text(text), Held::Text(unset)) => {
                    let own_words = &texts[unset.content].shaped.words;
                    BoxContent::Text(Ruler::new(prepared.setting(&text.style), own_words))
                }
                _ => BoxContent::Natural(natural_size(prepared, nodes, index)),
            };
            let insets = match content {
                BoxContent::Natural(_) => Insets::default(),
                _ => case.insets(),
            };
            let style = style_of(case, content, insets, container);
            let (children, cache, bounds) = (Vec::new(), Cache::new(), size.to_rect());
            FlowBox { node: index, parent, children, content, insets, style, cache, bounds }
        };
        let mut boxes = Vec::with_capacity(nodes[root].descendants + 1);
        boxes.push(new_box(root, 0, None));
        let mut parent = 0;
        while let Some(index) = boxes.get(parent).map(|flow_box| flow_box.node) {
            if let Content::Flow(flow) = &prepared.case(nodes[index].origin).content {
                let first = boxes.len();
                let flows = |&child: &usize| {
                    matches!(prepared.case(nodes[child].origin).placement, Placement::InFlow(_))
                };
                let children = node::children(nodes, index).filter(flows);
                boxes.extend(children.map(|child| new_box(child, parent, Some(flow))));
                boxes[parent].children = (first..boxes.len()).map(NodeId::from).collect();
            }
            parent += 1;
        }
        Self { boxes, size, shrinkage: Shrinkage::default() }
    }

    pub fn text_styles(&self) -> impl Iterator<Item = &TextStyle> {
        self.boxes.iter().filter_map(|flow_box| match flow_box.content {
            BoxContent::Text(ruler) => Some(ruler.style),
            _ => None,
        })
    }

    pub fn lay_out(&mut self, shrinkage: Shrinkage) {
        self.shrinkage = shrinkage;
        self.boxes.iter_mut().for_each(|flow_box| _ = flow_box.cache.clear());
        let size = taffy::Size { width: self.size.width, height: self.size.height };
        let input = LayoutInput {
            run_mode: RunMode::PerformLayout,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: size.map(Some),
            known_dimensions_are_definite: size.map(|_| true),
            parent_size: size.map(Some),
            available_space: size.map(AvailableSpace::Definite),
            vertical_margins_are_collapsible: taffy::Line::FALSE,
        };
        self.compute_child_layout(NodeId::from(0_usize), input);
    }

    /// Lays it out with every child giving way, whatever size it asks for.
    pub fn squeeze(&mut self) {
        for flow_box in &mut self.boxes {
            flow_box.style.flex_shrink = 1.0;
            flow_box.style.min_size =
                taffy::Size { width: length(0.0_f32), height: length(0.0_f32) };
        }
        self.lay_out(Shrinkage::default());
        for index in 1..self.boxes.len() {
            let room = self.boxes[self.boxes[index].parent].room();
            self.boxes[index].bounds = self.boxes[index].bounds.confined_to(room);
        }
    }

    /// The error is the node of the innermost container that the last layout does not fit in.
    pub fn check(&self) -> Result<(), usize> {
        let fits = |flow_box: &&FlowBox<'_>| {
            self.boxes[flow_box.parent].room().holds(flow_box.bounds, self.slack())
                && (!matches!(flow_box.content, BoxContent::Text(_))
                    || self.text_size(flow_box).is_some())
        };
        let misfit = self.boxes[1..].iter().rfind(|flow_box| !fits(flow_box));
        misfit.map_or(Ok(()), |misfit| Err(self.boxes[misfit.parent].node))
    }

    pub fn write_to(&self, nodes: &mut [Node]) {
        for flow_box in &self.boxes[1..] {
            nodes[flow_box.node].flow_box = flow_box.bounds;
            nodes[flow_box.node].flow_size = self.text_size(flow_box);
        }
    }

    /// What the sums of floats may be out by.
    fn slack(&self) -> f32 {
        (self.size.width + self.size.height) * 1e-5
    }

    /// The font size of a text that fits the box that it was given.
    fn text_size(&self, own: &FlowBox<'_>) -> Option<f32> {
        let BoxContent::Text(ruler) = own.content else { return None };
        let (room, size) = (own.room(), self.shrinkage.size_of(ruler.style));
        let needed = ruler.measure(size, room.width).size;
        (needed.width <= room.width && needed.height <= room.height + self.slack()).then_some(size)
    }

    fn lay_out_leaf(&self, own: &FlowBox<'_>, input: LayoutInput) -> LayoutOutput {
        let mut baseline = None;
        let measure = |_, available: taffy::Size<AvailableSpace>| {
            let size = match own.content {
                BoxContent::Text(ruler) => {
                    let room = match available.width {
                        AvailableSpace::Definite(width) => width.max(0.0),
                        AvailableSpace::MinContent => 0.0,
                        AvailableSpace::MaxContent => f32::INFINITY,
                    };
                    let measured = self.measure_text(ruler, room);
                    baseline = Some(own.insets.top + measured.baseline);
                    measured.size
                }
                BoxContent::Natural(size) => size,
                BoxContent::Flow => Size::default(),
            };
            taffy::Size { width: size.width, height: size.height }
        };
        let mut output = taffy::compute_leaf_layout(input, &own.style, |_, _| 0.0, measure);
        output.baselines.first = baseline;
        output
    }

    fn measure_text(&self, ruler: Ruler<'_>, room: f32) -> Measured {
        ruler.measure(self.shrinkage.size_of(ruler.style), room)
    }
}

impl FlowBox<'_> {
    /// The part of it that its text or its children may take, from its own corner.
    fn room(&self) -> Rect {
        self.bounds.size().to_rect().inset(self.insets)
    }
}

/// A picture or an ellipse with one side given is square, and a group holds its children's boxes.
fn natural_size(prepared: &PreparedLayout, nodes: &[Node], index: usize) -> Size {
    let case = prepared.case(nodes[index].origin);
    let Placement::InFlow(FlowItem { width, height, .. }) = case.placement else {
        return Size::default();
    };
    if case.is_square_by_nature() {
        let side = width.or(height).unwrap_or(0.0);
        return Size { width: side, height: side };
    }
    let mut size = Size::default();
    for child in node::children(nodes, index) {
        if let Placement::Fixed(bounds) = prepared.case(nodes[child].origin).placement {
            size.width = size.width.max(bounds.right());
            size.height = size.height.max(bounds.bottom());
        }
    }
    size
}

fn style_of(
    case: &Case,
    content: BoxContent<'_>,
    insets: Insets,
    container: Option<&Flow>,
) -> Style {
    let Insets { top, right, bottom, left } = insets;
    let padding = taffy::Rect { top, right, bottom, left }.map(length);
    let mut style = Style { padding, ..Style::default() };
    if let Content::Flow(flow) = &case.content {
        set_container_style(&mut style, flow);
    }
    let (Placement::InFlow(item), Some(container)) = (case.placement, container) else {
        return style;
    };
    style.size = taffy::Size { width: item.width, height: item.height }
        .map(|side| side.map_or(auto(), length));
    let is_row = container.direction == Direction::Row;
    let along = if is_row { item.width } else { item.height };
    style.flex_grow = item.grow;
    if along.is_some() {
        style.flex_shrink = 0.0;
    } else if item.grow > 0.0 {
        // As with CSS's `flex: 1`, it starts from nothing, so that equal shares are equal sizes.
        style.flex_basis = length(0.0_f32);
    }
    if matches!(content, BoxContent::Flow) && item.width.is_none() && !is_row {
        // taffy would make a row that is not stretched as wide as its longest unbroken text.
        style.max_size.width = percent(1.0_f32);
    }
    let only_side = item.width.xor(item.height).filter(|_| item.grow == 0.0);
    if let Some(side) = only_side.filter(|_| case.decoration.contour == Contour::Ellipse) {
        // It is a circle, unless its text needs more room.
        style.min_size = taffy::Size { width: length(side), height: length(side) };
        style.align_self = (container.align == CrossAlign::Stretch).then_some(AlignItems::START);
    }
    if let BoxContent::Natural(size) = content {
        let across = if is_row { size.height } else { size.width };
        if across == 0.0 && if is_row { item.height } else { item.width }.is_none() {
            // It would not be seen at all if it were aligned in any other way.
            style.align_self = Some(AlignItems::STRETCH);
        }
    }
    style
}

fn set_container_style(style: &mut Style, flow: &Flow) {
    style.flex_direction = match flow.direction {
        Direction::Row => FlexDirection::Row,
        Direction::Column => FlexDirection::Column,
    };
    style.flex_wrap = if flow.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap };
    if flow.wrap {
        style.align_content = AlignContent::START;
    }
    style.gap = taffy::Size { width: length(flow.gap.width), height: length(flow.gap.height) };
    style.justify_content = match flow.justify {
        Justify::Start => JustifyContent::START,
        Justify::Center => JustifyContent::CENTER,
        Justify::End => JustifyContent::END,
        Justify::SpaceBetween => JustifyContent::SPACE_BETWEEN,
        Justify::SpaceAround => JustifyContent::SPACE_AROUND,
        Justify::SpaceEvenly => JustifyContent::SPACE_EVENLY,
    };
    style.align_items = match flow.align {
        CrossAlign::Stretch => AlignItems::STRETCH,
        CrossAlign::Start => AlignItems::START,
        CrossAlign::Center => AlignItems::CENTER,
        CrossAlign::End => AlignItems::END,
        CrossAlign::Baseline => AlignItems::BASELINE,
    };
}

impl taffy::TraversePartialTree for FlowTree<'_> {
    type ChildIter<'a>
        = std::iter::Copied<std::slice::Iter<'a, NodeId>>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.boxes[usize::from(parent)].children.iter().copied()
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.boxes[usize::from(parent)].children.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        self.boxes[usize::from(parent)].children[index]
    }
}

impl LayoutPartialTree for FlowTree<'_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_core_container_style(&self, id: NodeId) -> &Style {
        &self.boxes[usize::from(id)].style
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let (taffy::Point { x, y }, taffy::Size { width, height }) = (layout.location, layout.size);
        self.boxes[usize::from(id)].bounds = Rect { x, y, width, height };
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        taffy::compute_cached_layout(self, id, input, |tree, id, input| {
            match tree.boxes[usize::from(id)].content {
                BoxContent::Flow => taffy::compute_flexbox_layout(tree, id, input),
                _ => tree.lay_out_leaf(&tree.boxes[usize::from(id)], input),
            }
        })
    }
}

impl taffy::LayoutFlexboxContainer for FlowTree<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &Style {
        self.get_core_container_style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &Style {
        self.get_core_container_style(id)
    }
}

impl taffy::CacheTree for FlowTree<'_> {
    fn cache_get(&self, id: NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.boxes[usize::from(id)].cache.get(input)
    }

    fn cache_store(&mut self, id: NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.boxes[usize::from(id)].cache.store(input, output);
    }

    fn cache_clear(&mut self, id: NodeId) {
        self.boxes[usize::from(id)].cache.clear();
    }
}

//! The values of an element that the layout panel offers, each with the place that it comes from.

use super::case_sources::{CaseSources, Located, Source, describe};
use crate::census::CaseId;
use crate::edit::{Address, Value, property};
use cardpress_core::model::color::Color;
use cardpress_core::model::layout::{Case, Content, Placement};
use cardpress_core::scene::{Group, Leaf, Paint, Scene};
use cardpress_frontend::layout::WrittenKeys;
use serde::Serialize;
use std::collections::BTreeMap;

/// A map of the layout that an edit can go to.
#[derive(Serialize)]
pub(super) struct TargetJson {
    at: Address,
    /// The map in words.
    source: String,
    /// The cases that an edit there changes.
    uses: Vec<CaseId>,
}

impl From<Source<'_>> for TargetJson {
    fn from(Source { located, uses }: Source<'_>) -> Self {
        Self { source: describe(&located), at: located.address, uses }
    }
}

#[derive(Serialize)]
pub(super) struct PropertyJson {
    /// As it is written. There is none if the element has the default.
    value: Option<Value>,
    /// The element or the style that gives it. There is none if that is the case itself.
    from: Option<TargetJson>,
    /// For a colour, the one that this card has.
    swatch: Option<String>,
}

fn names(case: &Case) -> Vec<&'static str> {
    let placed: &[_] = match case.placement {
        Placement::InFlow(_) => &["width", "height", "grow"],
        _ => &["box"],
    };
    let of_kind: &[_] = match case.content {
        Content::Text(_) => &[
            "text",
            "style",
            "font",
            "size",
            "min_size",
            "color",
            "bold",
            "italic",
            "align",
            "valign",
            "outline.color",
            "outline.width",
        ],
        Content::Image(_) => &["image", "fit", "tint"],
        Content::Art(_) => &["art"],
        Content::Shape => &["shape"],
        Content::Flow(_) => &["gap", "padding", "justify", "align"],
        Content::Group(_) | Content::Repeat(_) => &[],
    };
    let of_all = ["rotate", "fill", "stroke.color", "stroke.width", "radius", "opacity"];
    [placed, of_kind, &of_all].concat()
}

/// `nearby` are the maps of the case and of its element.
pub(super) fn all(
    sources: &CaseSources<'_>,
    (case, written): (&Case, &WrittenKeys),
    nearby: [&Located<'_>; 2],
    drawn: Option<(&Scene, &Group)>,
) -> BTreeMap<&'static str, PropertyJson> {
    let of_name = |name: &'static str| {
        let source = sources.of_key(written, nearby, name.split('.').next()?);
        let node = source.as_ref().and_then(|source| property(source.located.map, name));
        let value = node.and_then(Value::of);
        // A text that has parts with queries is for a text editor.
        if node.is_some_and(|node| !node.is_empty()) && value.is_none() {
            return None;
        }
        let from = source
            .filter(|source| source.located.address != nearby[0].address)
            .map(TargetJson::from);
        let swatch = drawn.and_then(|(scene, group)| color_of(scene, group, name));
        let swatch =
            swatch.map(|Color { red, green, blue, .. }| format!("#{red:02x}{green:02x}{blue:02x}"));
        Some((name, PropertyJson { value, from, swatch }))
    };
    names(case).into_iter().filter_map(of_name).collect()
}

fn color_of(scene: &Scene, group: &Group, name: &str) -> Option<Color> {
    let first_color = |paint: &Paint| match paint {
        Paint::Solid(color) => Some(*color),
        Paint::Gradient { stops, .. } => scene.stops(stops).first().map(|stop| stop.color),
    };
    scene.leaves(group).iter().find_map(|leaf| match (leaf, name) {
        (Leaf::Shape(shape), "fill") => first_color(shape.fill.as_ref()?),
        (Leaf::Shape(shape), "stroke.color") => first_color(&shape.stroke.as_ref()?.paint),
        (Leaf::Text(text), "color") => scene.glyph_styles(text).next().map(|style| style.color),
        (Leaf::Text(text), "outline.color") => text.outline.map(|outline| outline.color),
        _ => None,
    })
}

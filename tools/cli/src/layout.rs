//! `cardpress layout`.

use crate::Stop;
use crate::output::{json_line, stream};
use crate::render::Arguments;
use crate::terminal::Terminal;
use cardpress_runtime::{Element, Rect, Span, SpanKind};
use serde::Serialize;

#[derive(Serialize)]
struct SideJson<'a> {
    id: u32,
    side: usize,
    /// The width and the height of its picture, in pixels.
    size: [u32; 2],
    elements: Vec<ElementJson<'a>>,
}

/// Its lengths are in pixels, and each rectangle is `[x, y, width, height]`.
#[derive(Serialize)]
struct ElementJson<'a> {
    name: &'a str,
    #[serde(rename = "box")]
    bounds: [f64; 4],
    ink: [f64; 4],
    /// How far it is turned on the card, in degrees clockwise.
    rotate: f64,
    size: Option<f64>,
    squeeze: Option<f64>,
    lines: Vec<LineJson>,
    spans: Vec<SpanJson<'a>>,
}

/// A span that is on several lines is listed once for each.
#[derive(Serialize)]
struct SpanJson<'a> {
    kind: &'static str,
    name: &'a str,
    #[serde(rename = "box")]
    bounds: [f64; 4],
}

#[derive(Serialize)]
struct LineJson {
    text: String,
    ink: [f64; 4],
}

/// `layout` takes any command line of `render`, but it writes no file.
pub fn hide_file_options(option: clap::Arg) -> clap::Arg {
    let is_for_files =
        ["out", "format", "contact_sheet", "columns"].contains(&option.get_id().as_str());
    option.hide(is_for_files)
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let database = arguments.selection.open(terminal)?.database;
    let width = arguments.width(&database)?;
    let drawing = arguments.look.check(&database)?;
    let cards = arguments.selection.cards(&database)?;
    stream(|out| {
        for card in cards {
            for (side, card) in drawing.modify(&card)?.card().sides().enumerate() {
                let list = card.layout_with(&drawing.options)?;
                let (size, units) = (
                    [width, list.size().height_for(width)],
                    [list.size().width, list.size().height],
                );
                let scale = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(units[axis]));
                let elements = list.elements().map(|element| describe(element, scale)).collect();
                json_line(out, &SideJson { id: card.id().get(), side, size, elements })?;
            }
        }
        Ok(())
    })
}

fn describe(element: Element<'_>, [across, down]: [f64; 2]) -> ElementJson<'_> {
    let scaled = |length: f32, scale: f64| (f64::from(length) * scale * 1000.0).round() / 1000.0;
    let rect = |Rect { x, y, width, height }| {
        [scaled(x, across), scaled(y, down), scaled(width, across), scaled(height, down)]
    };
    let lines = element.lines().map(|line| LineJson { text: line.text(), ink: rect(line.ink()) });
    let spans = element.spans().flat_map(|span| {
        let (kind, name) = (kind_of(span), span.name());
        span.rects().into_iter().map(move |other| SpanJson { kind, name, bounds: rect(other) })
    });
    ElementJson {
        name: element.name(),
        bounds: rect(element.bounds()),
        ink: rect(element.ink()),
        rotate: scaled(element.rotation(), 1.0),
        size: element.size().map(|size| scaled(size, across)),
        squeeze: element.squeeze().map(|squeeze| scaled(squeeze, 1.0)),
        lines: lines.collect(),
        spans: spans.collect(),
    }
}

fn kind_of(span: Span<'_>) -> &'static str {
    match span.kind() {
        SpanKind::Keyword => "keyword",
        SpanKind::Symbol => "symbol",
        SpanKind::Card => "card",
        _ => "tag",
    }
}

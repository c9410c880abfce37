//! The size of a card: in card units, on paper, and in the pixels that it is baked for.

use super::keys::{canvas, top};
use crate::keys::Parser;
use cardpress_core::model::geometry::{MAX_SIDE, Scale, Size};
use cardpress_core::model::layout::Canvas;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::yaml::{Node, Reader, Table};

/// This is the width of the sharpest scans of printed cards, and about 350 dpi.
const DEFAULT_MAX_WIDTH: u32 = 813;
/// A frame with sides of this many pixels already takes a quarter of a gigabyte.
pub const MAX_BAKED_SIDE: u32 = MAX_SIDE / 2;
/// A printed card that is longer than this is a slip of units.
const MAX_MILLIMETRES: f32 = 5000.0;
pub const SIZE_EXAMPLE: &str = "`size: [400, 560]`, a width and a height in units of your choice";

/// Reads the layout's own canvas, which is that of its default card style.
pub(super) fn of_layout(
    reader: &mut Reader<'_>,
    root: &Node<'_>,
    table: &Table<'_>,
) -> Option<Canvas> {
    if canvas::SIZE.node(table).is_none() {
        return reader.lacks(
            table,
            root,
            "the layout has no `size`",
            format!("add {SIZE_EXAMPLE}"),
        );
    }
    read(reader, table, Canvas::default())
}

/// Reads a canvas that takes from `parent` whatever its table leaves out.
pub(super) fn read(reader: &mut Reader<'_>, table: &Table<'_>, parent: Canvas) -> Option<Canvas> {
    let mut own = parent;
    if let Some(node) = canvas::SIZE.node(table) {
        let [width, height] = canvas::SIZE.read(reader, table)?;
        if width.min(height) < 0.1 {
            let hint = format!("write {SIZE_EXAMPLE}");
            return reader.fail(node, "a card's sides are at least 0.1 units", hint);
        }
        own.size = Size { width, height };
        // A card unit stays as long on paper as it was.
        own.print = parent.print.map(|print| {
            let side =
                |units: f32| (units * print.width / parent.size.width).clamp(1.0, MAX_MILLIMETRES);
            if own.size == parent.size {
                print
            } else {
                Size { width: side(width), height: side(height) }
            }
        });
    }
    own.print = canvas::PRINT.read(reader, table).or(own.print);
    if let Some((node, print)) = canvas::PRINT.node(table).zip(own.print) {
        check_shape(reader, node, own.size, print);
    }
    let longest = own.size.width.min(own.size.height) / 2.0;
    let mut length = |node: Option<&Node<'_>>, inherited: f32| {
        node.and_then(|node| read_length(reader, node, &own, longest))
            .unwrap_or(inherited.min(longest))
    };
    let bleed = length(canvas::BLEED.node(table), parent.bleed);
    let radius = length(canvas::RADIUS.node(table), parent.radius);
    Some(Canvas { bleed, radius, ..own })
}

/// Warns if a card has another shape on paper than in its own units.
fn check_shape(reader: &mut Reader<'_>, node: &Node<'_>, size: Size, print: Size) {
    /// Nobody sees a card that is stretched by less than this.
    const MAX_STRETCH: f32 = 1.03;
    let height = size.width * print.height / print.width;
    let stretch = (height / size.height).max(size.height / height);
    if stretch > MAX_STRETCH {
        let percent = (stretch - 1.0) * 100.0;
        let message = format!(
            "`print` has another shape than `size`, so printed cards are stretched by {percent:.0}%"
        );
        let hint =
            format!("mend `print`, or lay the card out in `size: [{}, {height:.0}]`", size.width);
        let warning = reader.place(node).warning(message);
        reader.report.push(warning.with_hint(hint));
    }
}

/// Reads a length in card units, or one on paper such as `3mm`.
fn read_length(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    card: &Canvas,
    longest: f32,
) -> Option<f32> {
    let Some(on_paper) = millimetres(node) else { return reader.number(node, 0.0..=longest) };
    let Some(print) = card.print else {
        let hint = "add one, such as `print: [63mm, 88mm]`, or give this in card units";
        return reader.fail(node, "a length on paper needs the card's `print` size", hint);
    };
    let units = Some(on_paper * card.size.width / print.width)
        .filter(|length| (0.0..=longest).contains(length));
    units.or_else(|| {
        reader.fail(node, "this is out of range", "give at most half the card's shorter side")
    })
}

/// The width in pixels that a layout is baked for. A `width` outranks its own `max_width`.
pub(super) fn max_width(
    reader: &mut Reader<'_>,
    table: &Table<'_>,
    size: Size,
    width: Option<u32>,
) -> Option<u32> {
    let own_width = top::MAX_WIDTH.read(reader, table).map(|width| width.round() as u32);
    let max_width = width.or(own_width).unwrap_or(DEFAULT_MAX_WIDTH);
    let height = size.height_for(max_width);
    if max_width.max(height) > MAX_BAKED_SIDE {
        let message = format!(
            "a card of {max_width} by {height} pixels is over the limit of {MAX_BAKED_SIDE} a side"
        );
        let node = top::MAX_WIDTH.node(table).or(canvas::SIZE.node(table))?;
        return reader.fail(node, message, "ask for a smaller width");
    }
    Some(max_width)
}

/// The scale that a card of this size is baked at. It is sharp when it is `max_width` wide, and also
/// when it lies beside a card of the `default` size that is.
pub(super) fn baked_scale(size: Size, default: Size, max_width: u32) -> Scale {
    let wanted = max_width as f32 * (size.width / default.width).max(1.0);
    let most = MAX_BAKED_SIDE as f32 * (size.width / size.height).min(1.0);
    let width = if size == default { max_width } else { (wanted.min(most) as u32).max(1) };
    Scale::to_fill(size, width, size.height_for(width))
}

/// A width and a height with units, which are read as millimetres.
pub struct PrintSize;

impl Parser for PrintSize {
    type Value<'n> = Size;

    fn parse<'n>(&self, reader: &mut Reader<'_>, node: &'n Node<'n>) -> Option<Size> {
        let side = |node| millimetres(node).filter(|side| (1.0..=MAX_MILLIMETRES).contains(side));
        if let [width, height] = node.items()
            && let Some((width, height)) = side(width).zip(side(height))
        {
            return Some(Size { width, height });
        }
        let hint = "write `[63mm, 88mm]` or `[2.5in, 3.5in]`";
        reader.fail(node, "`print` is a width and a height, with units", hint)
    }
}

fn millimetres(node: &Node<'_>) -> Option<f32> {
    const UNITS: [(&str, f32); 4] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];
    let text = node.as_str()?.to_lowercase();
    let (number, scale) =
        UNITS.iter().find_map(|(unit, scale)| Some((text.strip_suffix(unit)?, scale)))?;
    Some(number.trim().parse::<f32>().ok()? * scale)
}

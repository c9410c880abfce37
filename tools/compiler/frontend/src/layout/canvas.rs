//! The size of a card: in card units, on paper, and in the pixels that it is baked for.

use super::keys::top;
use crate::keys::Parser;
use cardpress_core::model::geometry::{MAX_SIDE, Size};
use cardpress_core::model::layout::Layout;
use cardpress_source::yaml::{Node, Reader, Table};

/// This is the width of the sharpest scans of printed cards, and about 350 dpi.
const DEFAULT_MAX_WIDTH: u32 = 813;
/// A frame with sides of this many pixels already takes a quarter of a gigabyte.
pub const MAX_BAKED_SIDE: u32 = MAX_SIDE / 2;
pub const SIZE_EXAMPLE: &str = "`size: [400, 560]`, a width and a height in units of your choice";

/// Gives a layout with its sizes and nothing on it. A `width` outranks the layout's `max_width`.
pub(super) fn read(
    reader: &mut Reader<'_>,
    root: &Node<'_>,
    table: &Table<'_>,
    width: Option<u32>,
) -> Option<Layout> {
    let Some(node) = top::SIZE.node(table) else {
        return reader.lacks(
            table,
            root,
            "the layout has no `size`",
            format!("add {SIZE_EXAMPLE}"),
        );
    };
    let size = top::SIZE.read(reader, table).map(|[width, height]| Size { width, height })?;
    if size.width.min(size.height) < 0.1 {
        let hint = format!("write {SIZE_EXAMPLE}");
        return reader.fail(node, "a card's sides are at least 0.1 units", hint);
    }
    let print = top::PRINT.read(reader, table);
    let own_width = top::MAX_WIDTH.read(reader, table).map(|width| width.round() as u32);
    let max_width = width.or(own_width).unwrap_or(DEFAULT_MAX_WIDTH);
    let height = size.height_for(max_width);
    if max_width.max(height) > MAX_BAKED_SIDE {
        let message = format!(
            "a card of {max_width} by {height} pixels is over the limit of {MAX_BAKED_SIDE} a side"
        );
        let node = top::MAX_WIDTH.node(table).unwrap_or(node);
        return reader.fail(node, message, "ask for a smaller width");
    }
    Some(Layout { size, print, max_width, ..Layout::default() })
}

/// A width and a height with units, which are read as millimetres.
pub struct PrintSize;

impl Parser for PrintSize {
    type Value<'n> = Size;

    fn parse<'n>(&self, reader: &mut Reader<'_>, node: &'n Node<'n>) -> Option<Size> {
        if let [width, height] = node.items()
            && let Some((width, height)) = millimetres(width).zip(millimetres(height))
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
    Some(number.trim().parse::<f32>().ok()? * scale).filter(|mm| (1.0..=5000.0).contains(mm))
}

//! Colours, as CSS writes them.

use crate::diagnostic::brief;
use crate::source::{Node, Reader};
use cardpress_runtime::format::Color;

pub(super) fn read(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<Color> {
    let text = reader.word(node)?;
    match text.to_lowercase().parse::<svgtypes::Color>() {
        Ok(color) => Some([color.red, color.green, color.blue, color.alpha]),
        Err(_) => {
            let hint = "write \"#b03a80\" in quotes, or a name such as white";
            reader.fail(node, format!("`{}` is not a colour", brief(&text)), hint)
        }
    }
}

/// One colour, or a list of them.
pub(super) fn ramp(reader: &mut Reader<'_>, node: Option<&Node<'_>>) -> Vec<Color> {
    let items = node.map_or(&[][..], |node| {
        if node.is_empty() { std::slice::from_ref(node) } else { node.items() }
    });
    items.iter().filter_map(|item| read(reader, item)).collect()
}

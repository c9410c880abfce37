//! Reading and drawing SVG, from its own file alone.

use super::Fault;
use crate::source::Source;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree, roxmltree};

pub(super) fn parse(bytes: Vec<u8>) -> Result<Tree, Fault> {
    const AGAIN: &str = "export it again, as plain SVG in UTF-8";
    let source = Source::decode("", "".as_ref(), bytes)
        .map_err(|_| Fault::new("is not saved as UTF-8", AGAIN))?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(source.text.trim_start(), options)
        .map_err(|error| Fault::new(format!("is damaged or cut short ({error})"), AGAIN))?;
    for node in document.descendants().filter(roxmltree::Node::is_element) {
        let line = || document.text_pos_at(node.range().start).row;
        let has_words = || {
            node.descendants()
                .any(|n| n.is_text() && n.text().is_some_and(|t| !t.trim().is_empty()))
        };
        let external = |href: &str| {
            !href.trim_start().starts_with(['#']) && !href.trim_start().starts_with("data:")
        };
        match node.tag_name().name() {
            "text" | "flowRoot" if has_words() => {
                let hint =
                    "convert the text to paths (outlines), as the system's fonts are never used";
                return Err(Fault::new(format!("has live text, on line {}", line()), hint));
            }
            "image" | "feImage" | "use"
                if node.attributes().any(|a| a.name() == "href" && external(a.value())) =>
            {
                let why = format!("links to another file, on line {}", line());
                return Err(Fault::new(why, "embed the picture in the SVG"));
            }
            _ => {}
        }
    }
    let image_href = ImageHrefResolver {
        resolve_data: ImageHrefResolver::default_data_resolver(),
        resolve_string: Box::new(|_, _, _| None),
    };
    Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href })
        .map_err(|error| Fault::new(format!("is not an SVG picture ({error})"), AGAIN))
}

/// Premultiplied RGBA, stretched to the size.
pub(super) fn draw(tree: &Tree, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new(width, height)?;
    let scale = Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    resvg::render(tree, scale, &mut pixmap.as_mut());
    Some(pixmap.take())
}

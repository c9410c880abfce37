//! Reading and drawing SVG, from its own file alone.

use super::{Fault, svg_cost};
use cardpress_source::text::Source;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};
use std::sync::{Arc, OnceLock};

/// Room for a large photograph inside. Parsing takes many times a file's size in memory.
const MAX_BYTES: usize = 64 << 20;
/// How many SVG pictures may lie one inside another. Each has the other limits to itself.
const MAX_EMBEDDING: usize = 2;

pub(super) fn parse(bytes: Vec<u8>) -> Result<Tree, Fault> {
    parse_within(bytes, 0)
}

fn parse_within(bytes: Vec<u8>, embedding: usize) -> Result<Tree, Fault> {
    const AGAIN: &str = "export it again, as plain SVG in UTF-8";
    if bytes.len() > MAX_BYTES {
        let why = format!("is over the limit of {} MiB for an SVG", MAX_BYTES >> 20);
        return Err(Fault::new(why, "export it as PNG"));
    } else if embedding > MAX_EMBEDDING {
        let why = format!("embeds SVG pictures more than {MAX_EMBEDDING} deep");
        return Err(Fault::new(why, "paste their shapes into it"));
    }
    let source = Source::decode("", "".as_ref(), bytes)
        .map_err(|_| Fault::new("is not saved as UTF-8", AGAIN))?;
    svg_cost::check_entities(&source.text)?;
    // Spaces and comments between elements are nodes too.
    let nodes_limit = svg_cost::MAX_ELEMENTS as u32 * 4;
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(source.text.trim_start(), options)
        .map_err(|error| match error {
            roxmltree::Error::NodesLimitReached => svg_cost::too_many(),
            _ => Fault::new(format!("is damaged or cut short ({error})"), AGAIN),
        })?;
    svg_cost::check_references(&document)?;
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
    let (refused, usual) = (OnceLock::new(), ImageHrefResolver::default_data_resolver());
    let resolve_data = |mime: &str, data: Arc<Vec<u8>>, options: &Options, all: &Resolvers<'_>| {
        // With no type, the usual resolver takes all that is not one of these for SVG.
        let marks: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];
        let is_raster = marks.iter().any(|mark| data.starts_with(mark));
        if mime == "image/svg+xml" || mime == "text/plain" && !is_raster {
            let tree = parse_within(Arc::unwrap_or_clone(data), embedding + 1);
            return tree.map(ImageKind::SVG).map_err(|fault| refused.set(fault)).ok();
        }
        usual(mime, data, options, all)
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(resolve_data),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href })
        .map_err(|error| Fault::new(format!("is not an SVG picture ({error})"), AGAIN))?;
    refused.get().cloned().map_or(Ok(tree), Err)
}

/// Premultiplied RGBA, stretched to the size.
pub(super) fn draw(tree: &Tree, [width, height]: [u32; 2]) -> Result<Option<Vec<u8>>, Fault> {
    let scale = Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    svg_cost::check_drawing(tree, scale, [width, height])?;
    Ok(Pixmap::new(width, height).map(|mut pixmap| {
        resvg::render(tree, scale, &mut pixmap.as_mut());
        pixmap.take()
    }))
}

//! Finding what an SVG shows in a browser, and would not show on a card.

use super::colors::{declarations, style_sheets};
use crate::bake::Fault;
use resvg::usvg::roxmltree::{Document, Node};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Refuses live text and links to other files, and gives a flaw for each other kind of element that
/// is not drawn. What is hidden does not count.
pub(super) fn check(document: &Document<'_>) -> Result<Vec<String>, Fault> {
    let (hiding, text) = (hiding_selectors(document), document.input_text());
    let line = |node: Node<'_, '_>| document.text_pos_at(node.range().start).row;
    let painted_with = text.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    let used =
        HashSet::<_>::from_iter(painted_with.map(|id| id.trim_matches([' ', '"', '\'', '#'])));
    let (mut found, mut waiting) = (BTreeMap::new(), vec![document.root_element()]);
    let with_ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut unvisited = HashMap::<_, _>::from_iter(with_ids);
    while let Some(node) = waiting.pop() {
        if is_hidden(node, &hiding) {
            continue;
        }
        let is_used = || node.attribute("id").is_some_and(|id| used.contains(id));
        let what = match &*node.tag_name().name().to_ascii_lowercase() {
            "text" | "flowroot" if has_words(node) => {
                let hint =
                    "convert the text to paths (outlines), as the system's fonts are never used";
                return Err(Fault::new(format!("has live text, on line {}", line(node)), hint));
            }
            "image" | "feimage" | "use" if links_to_a_file(node) => {
                let why = format!("links to another file, on line {}", line(node));
                return Err(Fault::new(why, "embed the picture in the SVG"));
            }
            "meshgradient" | "mesh" if is_used() => Some("a mesh gradient"),
            "hatch" if is_used() => Some("a hatch"),
            // In a `switch`, what follows it stands in for it.
            "foreignobject"
                if !node.parent().is_some_and(|parent| parent.has_tag_name("switch")) =>
            {
                Some("HTML in a `foreignObject`")
            }
            _ => None,
        };
        if let Some(what) = what {
            found.entry(what).or_insert(node);
        }
        // A `use` shows an element even if that lies in a hidden group.
        let links = node.attributes().filter(|attribute| attribute.name() == "href");
        waiting.extend(links.filter_map(|link| unvisited.remove(link.value().strip_prefix('#')?)));
        waiting.extend(node.children().filter(Node::is_element).rev());
    }
    let flaw = |(what, node)| format!("has {what} on line {}, which is not supported", line(node));
    Ok(found.into_iter().map(flaw).collect())
}

fn has_words(node: Node<'_, '_>) -> bool {
    let mut texts = node.descendants().filter(Node::is_text).filter_map(|child| child.text());
    texts.any(|text| !text.trim().is_empty())
}

fn links_to_a_file(node: Node<'_, '_>) -> bool {
    let links = node.attributes().filter(|attribute| attribute.name() == "href");
    links
        .map(|link| link.value().trim_start())
        .any(|target| !target.starts_with('#') && !target.starts_with("data:"))
}

fn hides(property: &str, value: &str) -> bool {
    matches!((property, value.trim()), ("display", "none") | ("visibility", "hidden" | "collapse"))
}

/// The selectors, such as `.st5`, that a style sheet hides.
fn hiding_selectors<'a>(document: &'a Document<'_>) -> HashSet<&'a str> {
    let sheets = style_sheets(document).filter_map(|node| node.text());
    let rules = sheets.flat_map(|sheet| sheet.split('}')).filter_map(|rule| rule.split_once('{'));
    let hiding = rules.filter(|(_, block)| {
        declarations(block).any(|declaration| hides(declaration.property, declaration.value))
    });
    hiding.flat_map(|(selectors, _)| selectors.split(',').map(str::trim)).collect()
}

/// The value that an element gives a property, in its `style` or else as an attribute.
fn own_value<'a>(node: Node<'a, '_>, property: &str) -> Option<&'a str> {
    let styled = declarations(node.attribute("style").unwrap_or_default());
    let last = styled.filter(|declaration| declaration.property == property).last();
    last.map(|declaration| declaration.value).or(node.attribute(property))
}

fn is_hidden(node: Node<'_, '_>, selectors: &HashSet<&str>) -> bool {
    let classes = node.attribute("class").unwrap_or_default().split_whitespace();
    let id = node.attribute("id").map(|id| format!("#{id}"));
    let mut names = classes.map(|class| format!(".{class}")).chain(id);
    let is_hidden_by =
        |property| own_value(node, property).is_some_and(|value| hides(property, value));
    // Unlike `display`, `visibility` can be undone further in.
    let is_shown = |inner| own_value(inner, "visibility") == Some("visible");
    is_hidden_by("display")
        || is_hidden_by("visibility") && !node.descendants().any(is_shown)
        || !selectors.is_empty() && names.any(|name| selectors.contains(&*name))
}

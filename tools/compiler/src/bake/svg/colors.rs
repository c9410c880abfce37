//! Rewriting the colours that editors export, and that the renderer would take for black or for none.

use cardpress_core::model::color::Color;
use cardpress_source::diagnostic::brief;
use resvg::usvg::roxmltree::{Document, Node};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

const PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
/// A variable may stand for another this many times over.
const MAX_SUBSTITUTIONS: usize = 8;
/// No colour is longer, so a variable that is cannot blow a file up.
const MAX_VALUE_BYTES: usize = 200;

/// One `property: value` of some CSS.
pub(super) struct Declaration<'a> {
    pub property: &'a str,
    pub value: &'a str,
    /// The bytes of the CSS that it takes.
    range: Range<usize>,
}

/// Reads a `style` attribute, or a whole style sheet.
pub(super) fn declarations(css: &str) -> impl Iterator<Item = Declaration<'_>> {
    let mut end = 0;
    css.split_inclusive([';', '{', '}']).filter_map(move |piece| {
        end += piece.len();
        let (start, inside) = (end - piece.len(), piece.trim_end_matches([';', '}']));
        let (property, value) = inside.split_once(':').filter(|_| !piece.ends_with('{'))?;
        // A comment may stand before the property, or after the value.
        let before = property.rfind("*/").map_or(0, |at| at + 2);
        let (property, value) = (&property[before..], value.split("/*").next()?);
        let range = start + before..start + inside.len();
        Some(Declaration { property: property.trim(), value: value.trim(), range })
    })
}

/// The text nodes of a document's `style` elements.
pub(super) fn style_sheets<'a, 'b>(
    document: &'a Document<'b>,
) -> impl Iterator<Item = Node<'a, 'b>> {
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    styles.filter(Node::has_children)
}

/// The document's text with each such colour in sRGB. It gives `None` if there is none.
pub(super) fn mend(document: &Document<'_>, flaws: &mut Vec<String>) -> Option<String> {
    let mut mender = Mender { variables: variables(document), unread: None };
    let mut edits = BTreeMap::new();
    let mut replace = |range: Range<usize>, text| _ = edits.insert(range.start, (range.end, text));
    for sheet in style_sheets(document) {
        if let Some(css) = mender.css(sheet.text().unwrap_or_default(), None) {
            replace(sheet.range(), format!("<style>{}</style>", escaped(&css)));
        }
    }
    for node in document.descendants() {
        for attribute in node.attributes() {
            let mended = match attribute.name() {
                // These are the values of an animation's `fill`, which is no colour.
                "fill" if matches!(attribute.value(), "freeze" | "remove") => None,
                "style" => mender.css(attribute.value(), Some(node)),
                name if PROPERTIES.contains(&name) => mender.color(attribute.value()),
                _ => None,
            };
            mended.into_iter().for_each(|text| replace(attribute.range_value(), escaped(&text)));
        }
    }
    flaws.extend(
        mender.unread.map(|color| format!("has the colour `{color}`, which is not supported")),
    );
    let (source, mut text, mut done) = (document.input_text(), String::new(), 0);
    for (start, (end, new)) in edits {
        text.extend([source.get(done..start)?, &new]);
        done = end;
    }
    (done > 0).then(|| text + &source[done..])
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('\'', "&apos;")
}

/// The value of each CSS variable. It is `None` for one that differs from place to place.
fn variables<'a>(document: &'a Document<'_>) -> HashMap<&'a str, Option<&'a str>> {
    let inline = document.descendants().filter_map(|node| node.attribute("style"));
    let all = style_sheets(document).filter_map(|node| node.text()).chain(inline);
    let mut variables = HashMap::new();
    for Declaration { property, value, .. } in all.flat_map(declarations) {
        if property.starts_with("--") {
            let known = variables.entry(property).or_insert(Some(value));
            *known = known.filter(|earlier| *earlier == value && value.len() <= MAX_VALUE_BYTES);
        }
    }
    variables
}

struct Mender<'a> {
    variables: HashMap<&'a str, Option<&'a str>>,
    /// The first colour that could not be mended.
    unread: Option<String>,
}

impl Mender<'_> {
    /// `element` is the one whose `style` this is, if it is no style sheet.
    fn css(&mut self, css: &str, element: Option<Node<'_, '_>>) -> Option<String> {
        let (mut text, mut done, mut last_readable) = (String::new(), 0, None);
        for own in
            declarations(css).filter(|declaration| PROPERTIES.contains(&declaration.property))
        {
            let value = own.value.trim_end_matches("!important").trim_end();
            if is_readable(value) {
                last_readable = Some((own.property, own.range.end));
                continue;
            }
            // An editor writes a colour in sRGB just before a wider one, for programs like this.
            let follows_own = last_readable.is_some_and(|(property, end)| {
                property == own.property && !css[end..own.range.start].contains('}')
            });
            let attribute = element.and_then(|element| element.attribute(own.property));
            let has_fallback = follows_own || attribute.is_some_and(is_readable);
            let mended = match has_fallback && value.starts_with("color(") {
                true => Some(String::new()),
                false => self.color(value).map(|color| format!("{}:{color}", own.property)),
            };
            text.extend([&css[done..own.range.start], &mended.unwrap_or_default()]);
            done = own.range.end;
        }
        (done > 0).then(|| text + &css[done..])
    }

    /// It gives `None` if the value needs no mending, or is past it.
    fn color(&mut self, written: &str) -> Option<String> {
        if is_readable(written) {
            return None;
        }
        let mended = self.substituted(written.trim()).and_then(|value| {
            let ends = [" icc-", " device-"].into_iter().filter_map(|word| value.find(word));
            let value = &value[..ends.min().unwrap_or(value.len())];
            let in_srgb = |[red, green, blue, alpha]: [u8; 4]| {
                format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
            };
            is_readable(value)
                .then(|| value.into())
                .or(Color::parse(value).map(|color| in_srgb(color.to_bytes())))
        });
        if mended.is_none() {
            self.unread.get_or_insert_with(|| brief(written));
        }
        mended
    }

    /// The value that `var(--name)` or `var(--name, fallback)` stands for. Any other is itself.
    fn substituted<'v>(&'v self, mut value: &'v str) -> Option<&'v str> {
        for _ in 0..MAX_SUBSTITUTIONS {
            let Some(inside) = value.strip_prefix("var(").and_then(|rest| rest.strip_suffix(')'))
            else {
                return Some(value);
            };
            let (name, fallback) = inside.split_once(',').unzip();
            value = self
                .variables
                .get(name.unwrap_or(inside).trim())
                .copied()
                .unwrap_or(fallback)?
                .trim();
        }
        None
    }
}

/// Whether the renderer knows what a value means.
fn is_readable(value: &str) -> bool {
    let has_second_color = value.contains(" icc-") || value.contains(" device-");
    !has_second_color && (value.trim().is_empty() || svgtypes::Paint::from_str(value).is_ok())
}

//! Refusing an SVG that is small to send, and huge to expand or to draw.

use crate::bake::Fault;
use crate::bake::raster::{MAX_PIXELS, check_size};
use resvg::tiny_skia::{NonZeroRect, Transform};
use resvg::usvg::{Group, ImageKind, Node, Paint, Tree, roxmltree};
use std::collections::HashMap;

/// Editors nest a few dozen deep, and each level takes room on the stack.
const MAX_DEPTH: usize = 128;
/// A traced painting has a tenth of this.
pub(super) const MAX_ELEMENTS: u64 = 1_000_000;
/// What entities and references may copy.
const MAX_EXPANDED_BYTES: u64 = 256 << 20;
/// Filter steps, masks and other layers, in passes over the whole picture. A frame has a few dozen.
const MAX_PASSES: f64 = 2000.0;
/// A small picture may make as many passes as one of this many pixels.
const SMALL_CANVAS: f64 = 1e6;
const SIMPLIFY: &str = "simplify it, or export it as PNG";

pub(super) fn too_many() -> Fault {
    Fault::new("expands to over the limit of 1 million elements", SIMPLIFY)
}

fn too_deep() -> Fault {
    Fault::new(format!("is nested more than {MAX_DEPTH} deep"), SIMPLIFY)
}

fn too_long() -> Fault {
    Fault::new(format!("expands to over the limit of {} MiB", MAX_EXPANDED_BYTES >> 20), SIMPLIFY)
}

/// Before the XML is parsed: as if each reference were to the longest entity.
pub(super) fn check_entities(text: &str) -> Result<(), Fault> {
    /// The parser lets one reference lead to this many others.
    const NESTED_REFERENCES: u64 = 256;
    let (mut longest, mut is_nested, mut opened) = (0, false, 0);
    for (at, _) in text.match_indices("<!ENTITY") {
        if at < opened {
            continue;
        }
        let Some(quote) = text[at..].find(['"', '\'']) else { break };
        opened = at + quote + 1;
        let value = text[opened..].split(&text[opened - 1..opened]).next().unwrap_or_default();
        (longest, is_nested) = (longest.max(value.len() as u64), is_nested || value.contains('&'));
    }
    let uses = memchr::memchr_iter(b'&', text.as_bytes()).count() as u64;
    let bytes = (longest * uses).saturating_mul(if is_nested { NESTED_REFERENCES } else { 1 });
    if bytes > MAX_EXPANDED_BYTES { Err(too_long()) } else { Ok(()) }
}

/// What an element comes to, with all that it holds and refers to.
#[derive(Clone, Copy, Default)]
struct Weight {
    elements: u64,
    bytes: u64,
    /// At most. A marker is copied to each.
    vertices: u64,
    depth: usize,
}

impl Weight {
    fn add(&mut self, other: Self, copies: u64) {
        self.elements += other.elements * copies;
        self.bytes += other.bytes * copies;
        self.vertices += other.vertices * copies;
        self.depth = self.depth.max(other.depth + 1);
    }

    fn checked(self) -> Result<Self, Fault> {
        match self {
            _ if self.depth > MAX_DEPTH => Err(too_deep()),
            _ if self.elements > MAX_ELEMENTS => Err(too_many()),
            _ if self.bytes > MAX_EXPANDED_BYTES => Err(too_long()),
            _ => Ok(self),
        }
    }
}

struct Scales<'a> {
    /// Two elements may share an id, and either may be the one that is drawn.
    named: HashMap<&'a str, Vec<roxmltree::Node<'a, 'a>>>,
    known: HashMap<roxmltree::NodeId, Weight>,
}

/// Before `use`, markers, masks and the like are expanded.
pub(super) fn check_references<'a>(document: &'a roxmltree::Document<'a>) -> Result<(), Fault> {
    let mut scales = Scales { named: HashMap::new(), known: HashMap::new() };
    // Any number of shapes share one gradient.
    for node in document.descendants().filter(|n| !n.tag_name().name().ends_with("Gradient")) {
        node.attribute("id").into_iter().for_each(|id| {
            let nodes = scales.named.entry(id).or_default();
            nodes.truncate(1);
            nodes.push(node);
        });
    }
    scales.weigh(document.root_element(), 1).map(drop)
}

impl<'a> Scales<'a> {
    fn weigh(&mut self, node: roxmltree::Node<'a, 'a>, depth: usize) -> Result<Weight, Fault> {
        if let Some(known) = self.known.get(&node.id()) {
            return Ok(*known);
        } else if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        // A loop of references is cut when it is drawn, so it weighs nothing.
        self.known.insert(node.id(), Weight::default());
        let bytes = node.attributes().map(|attribute| attribute.value().len() as u64).sum();
        let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        let vertices = outline.len() as u64 / 4 + 2;
        let mut weight = Weight { elements: 1, bytes, vertices, depth: 1 };
        for child in node.children().filter(roxmltree::Node::is_element) {
            weight.add(self.weigh(child, depth + 1)?, 1);
            weight.checked()?;
        }
        let vertices = weight.vertices.min(MAX_ELEMENTS);
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            let link = Some(value).filter(|_| name == "href");
            let urls = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
            for id in link.into_iter().chain(urls) {
                let id = id.trim_matches([' ', '"', '\'']).trim_start_matches('#');
                for target in self.named.get(id).cloned().unwrap_or_default() {
                    let is_at_each = target.tag_name().name() == "marker"
                        && !matches!(name, "marker-start" | "marker-end")
                        && (name != "style" || value.contains("-mid") || value.contains("marker:"));
                    let copies = if is_at_each { vertices } else { 1 };
                    weight.add(self.weigh(target, depth + 1)?, copies);
                    weight.checked()?;
                }
            }
        }
        self.known.insert(node.id(), weight);
        weight.checked()
    }
}

/// The work of one drawing so far.
struct Meter {
    canvas: [f32; 2],
    elements: u64,
    pixels: f64,
}

/// Before it is drawn, as what layers take depends on the size.
pub(super) fn check_drawing(tree: &Tree, scale: Transform, size: [u32; 2]) -> Result<(), Fault> {
    let mut meter = Meter { canvas: size.map(|side| side as f32), elements: 0, pixels: 0.0 };
    meter.group(tree.root(), scale, 0)
}

impl Meter {
    fn layer(&mut self, [width, height]: [f32; 2], passes: usize) -> Result<(), Fault> {
        let area = |[width, height]: [f32; 2]| f64::from(width) * f64::from(height);
        self.pixels += area([width, height]) * passes as f64;
        if area([width, height]) > MAX_PIXELS as f64 {
            let limit = MAX_PIXELS / 1_000_000;
            let why = format!("has a filter or a pattern of over {limit} million pixels");
            Err(Fault::new(why, SIMPLIFY))
        } else if self.pixels > MAX_PASSES * area(self.canvas).max(SMALL_CANVAS) {
            let why = format!("has filters and layers of over {MAX_PASSES} passes in all");
            Err(Fault::new(why, SIMPLIFY))
        } else {
            Ok(())
        }
    }

    fn group(&mut self, group: &Group, outer: Transform, depth: usize) -> Result<(), Fault> {
        /// The renderer cuts a filter's layer to this many times the picture's sides.
        const FILTER_REACH: f32 = 5.0;
        // One element can be a few groups, for its transform and its clip.
        if depth > MAX_DEPTH * 4 {
            return Err(too_deep());
        }
        let transform = outer.pre_concat(group.transform());
        let bounds = || group.layer_bounding_box()?.transform(transform);
        if let Some(bounds) = group.should_isolate().then(bounds).flatten() {
            let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
            let reach = if group.filters().is_empty() { 1.0 } else { FILTER_REACH };
            let [width, height] = self.canvas.map(|side| side * reach);
            self.layer([bounds.width().min(width), bounds.height().min(height)], steps + 1)?;
        }
        group.children().iter().try_for_each(|node| self.node(node, transform, depth + 1))
    }

    fn node(&mut self, node: &Node, transform: Transform, depth: usize) -> Result<(), Fault> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS * 4 {
            return Err(too_many());
        }
        let mut inner = transform;
        match node {
            Node::Group(group) => {
                self.group(group, transform, depth)?;
                inner = transform.pre_concat(group.transform());
            }
            Node::Path(path) => {
                let paints =
                    [path.fill().map(|fill| fill.paint()), path.stroke().map(|s| s.paint())];
                for paint in paints {
                    if let Some(Paint::Pattern(pattern)) = paint {
                        inner = transform.pre_concat(pattern.transform());
                        self.layer(scaled(pattern.rect(), inner), 1)?;
                    }
                }
            }
            Node::Image(image) if !matches!(image.kind(), ImageKind::SVG(_)) => {
                let [width, height] = [image.size().width(), image.size().height()];
                check_size(width as u32, height as u32)?;
                self.layer([width, height], 1)?;
            }
            _ => {}
        }
        let mut result = Ok(());
        node.subroots(|root| {
            if result.is_ok() {
                result = self.group(root, inner, depth);
            }
        });
        result
    }
}

fn scaled(rect: NonZeroRect, transform: Transform) -> [f32; 2] {
    let (across, down) = transform.get_scale();
    [rect.width() * across, rect.height() * down]
}

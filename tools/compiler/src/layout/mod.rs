//! `layout.yaml`: where everything goes on a card, and what must be baked for it.

mod card_styles;
mod color;
mod element;
mod finish;
mod fonts;
mod picture;
mod symbols;
mod template;
mod text;

pub(crate) use fonts::{FaceUse, FontFile};
pub(crate) use picture::{PictureUse, Sizing};

use crate::source::{Folder, Node, Reader, Source, Table, parse};
use crate::validate::{Characters, Values};
use crate::{Diagnostic, Place};
use cardpress_runtime::MAX_SIDE;
use cardpress_runtime::format::hash;
use cardpress_runtime::format::layout::Layout;
use cardpress_runtime::format::schema::Schema;
use cardpress_runtime::internal::same_name;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The width of the sharpest scans of printed cards, and about 350 dpi.
const DEFAULT_MAX_WIDTH: u32 = 813;
/// A frame layer of this side already takes a quarter of a gigabyte.
pub const MAX_BAKED_SIDE: u32 = MAX_SIDE / 2;

const KEYS: [&str; 14] = [
    "size",
    "print",
    "max_width",
    "substitute",
    "characters",
    "fonts",
    "symbol_style",
    "symbols",
    "styles",
    "elements",
    "back",
    "card_styles",
    "finishes",
    "languages",
];

/// A layout, and the work that it asks of the bakers.
#[derive(Debug, Default)]
pub(crate) struct Design {
    /// Its images are indexes into `pictures`, and its faces into `faces`.
    pub layout: Layout,
    pub pictures: Vec<PictureUse>,
    pub faces: Vec<FaceUse>,
    /// What each face draws of the cards.
    pub drawn: BTreeMap<u32, BTreeSet<Values>>,
    /// The texts that have words of their own to translate.
    pub words: Vec<String>,
    /// Each box that shows art, after its element and the field that it shows.
    pub art_boxes: Vec<(usize, usize, ArtBox)>,
    pub characters: Characters,
    pub substitutes: BTreeMap<char, char>,
    /// Some text is set in capitals.
    pub has_capitals: bool,
    /// By element and case.
    pub origins: Vec<Vec<Origin>>,
    /// Of the file's text.
    pub hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ArtBox {
    /// In pixels.
    pub size: [u32; 2],
    pub cover: bool,
    /// It is in the default style, which the stored sizes are cut to.
    pub is_default: bool,
}

/// Where a case is written, and the file that each of its images stands for.
#[derive(Debug)]
pub(crate) struct Origin {
    pub place: Place,
    pub files: Vec<String>,
}

/// The state of reading one layout.
struct Resolver<'a, 'n> {
    reader: Reader<'a>,
    schema: &'a Schema,
    assets: &'a Folder,
    design: Design,
    /// Pixels to the card unit at `max_width`.
    scale: [f32; 2],
    translations: &'a BTreeMap<String, (String, Place)>,
    families: Vec<fonts::Family>,
    /// The language's fonts, which follow each family's own.
    fallbacks: [Vec<FontFile>; 4],
    styles: Vec<(String, Table<'n>)>,
    /// The file of each of the layout's symbols.
    symbol_files: Vec<String>,
    /// The size of the largest text that can hold a symbol.
    symbol_text_size: f32,
}

/// One language of a layout.
pub(crate) struct Edition<'a> {
    pub schema: &'a Schema,
    pub translations: &'a BTreeMap<String, (String, Place)>,
    /// Those of the languages before, as all share one atlas.
    pub pictures: Vec<PictureUse>,
}

/// `width` bakes for that many pixels, and not for the layout's own `max_width`.
pub(crate) fn resolve(
    source: &Arc<Source>,
    Edition { schema, translations, pictures }: Edition<'_>,
    assets: &Folder,
    width: Option<u32>,
    report: &mut Vec<Diagnostic>,
) -> Option<Design> {
    let before = report.len();
    let documents = parse(source, &|_| false, report)?;
    let mut reader = Reader { source, report };
    let root = reader.only(&documents);
    let top = reader.table(root, "layout.yaml", &KEYS);
    let layout = canvas(&mut reader, root, &top, width)?;
    let pixels = [layout.max_width, layout.height_for(layout.max_width)];
    let scale = [0, 1].map(|axis| pixels[axis] as f32 / layout.size[axis]);
    let design =
        Design { layout, pictures, hash: hash(source.text.as_bytes()), ..Design::default() };
    let (families, fallbacks, styles, symbol_files, symbol_text_size) = Default::default();
    let mut resolver = Resolver {
        reader,
        schema,
        assets,
        design,
        scale,
        translations,
        families,
        fallbacks,
        styles,
        symbol_files,
        symbol_text_size,
    };

    let own = resolver.language(top.get("languages"));
    // A substitute stands in for what the layout's fonts lack, and a language's own may have it.
    let has_fonts = own.get("fonts").or(own.get("fallback")).is_some();
    resolver.characters(&if has_fonts {
        top.clone().without(&["substitute"])
    } else {
        top.clone()
    });
    resolver.characters(&own);
    resolver.fonts([top.get("fonts"), own.get("fonts")], own.get("fallback"));
    resolver.styles(top.get("styles"), own.get("styles"));
    let symbols = resolver.symbols(top.get("symbols"), top.get("symbol_style"), root);
    resolver.card_styles(&top);
    resolver.finishes(top.get("finishes"));
    resolver.size_symbols(symbols);
    resolver.check_pictures();
    let design = resolver.design;
    (!report[before..].iter().any(Diagnostic::is_error)).then_some(design)
}

/// A layout with its sizes and nothing on it.
fn canvas(
    reader: &mut Reader<'_>,
    root: &Node<'_>,
    top: &Table<'_>,
    width: Option<u32>,
) -> Option<Layout> {
    const EXAMPLE: &str = "`size: [400, 560]`, a width and a height in units of your choice";
    let Some(node) = top.get("size") else {
        return reader.lacks(top, root, "the layout has no `size`", format!("add {EXAMPLE}"));
    };
    let size: [f32; 2] = reader.numbers(node, EXAMPLE)?;
    if size.iter().any(|&side| side < 0.1) {
        return reader.fail(
            node,
            "a card's sides are at least 0.1 units",
            format!("write {EXAMPLE}"),
        );
    }
    let print = top.get("print").and_then(|node| print_size(reader, node));
    let own =
        top.get("max_width").and_then(|node| reader.number(node, 16.0..=MAX_BAKED_SIDE as f32));
    let max_width = width.or(own.map(|width| width.round() as u32)).unwrap_or(DEFAULT_MAX_WIDTH);
    let layout = Layout { size, print, max_width, ..Layout::default() };
    let height = layout.height_for(max_width);
    if max_width.max(height) > MAX_BAKED_SIDE {
        let message = format!(
            "a card of {max_width} by {height} pixels is over the limit of {MAX_BAKED_SIDE} a side"
        );
        return reader.fail(
            top.get("max_width").unwrap_or(node),
            message,
            "ask for a smaller width",
        );
    }
    Some(layout)
}

/// In millimetres.
fn print_size(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<[f32; 2]> {
    const UNITS: [(&str, f32); 4] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];
    let length = |item: &Node<'_>| {
        let text = item.as_str()?.to_lowercase();
        let (number, scale) =
            UNITS.iter().find_map(|(unit, scale)| Some((text.strip_suffix(unit)?, scale)))?;
        Some(number.trim().parse::<f32>().ok()? * scale).filter(|mm| (1.0..=5000.0).contains(mm))
    };
    let lengths = node.items().iter().map(length).collect::<Option<Vec<_>>>();
    lengths.and_then(|lengths| lengths.try_into().ok()).or_else(|| {
        reader.fail(
            node,
            "`print` is a width and a height, with units",
            "write `[63mm, 88mm]` or `[2.5in, 3.5in]`",
        )
    })
}

impl<'n> Resolver<'_, 'n> {
    /// What `languages` says for this one.
    fn language(&mut self, node: Option<&'n Node<'n>>) -> Table<'n> {
        let mut own = Table::default();
        for (tag, entry) in node.map(|node| self.reader.entries(node)).unwrap_or_default() {
            let table = self.reader.table(
                &entry.value,
                "a language",
                &["fallback", "fonts", "styles", "characters", "substitute"],
            );
            if same_name(&tag, &self.schema.language) {
                own = table;
            }
        }
        own
    }

    fn characters(&mut self, top: &Table<'n>) {
        let extra = top.get("characters").and_then(|node| self.reader.word(node));
        self.design.characters.add(&extra.unwrap_or_default());
        for field in &self.schema.fields {
            self.design.characters.add(&field.label);
            field.variants.iter().for_each(|variant| self.design.characters.add(&variant.label));
        }
        for (_, entry) in
            top.get("substitute").map(|node| self.reader.entries(node)).unwrap_or_default()
        {
            if let (Some(from), Some(to)) =
                (self.character(&entry.key), self.character(&entry.value))
            {
                self.design.characters.add(&from.to_string());
                self.design.substitutes.insert(from, to);
            }
        }
    }

    fn character(&mut self, node: &Node<'_>) -> Option<char> {
        let one = self.reader.text(node)?.parse().ok();
        one.or_else(|| self.reader.fail(node, "one character belongs here", "write `\"…\": \".\"`"))
    }

    /// A `when`'s query. Empty for always.
    fn when(&mut self, table: &Table<'_>) -> String {
        let query = table.get("when").and_then(|node| self.reader.query(node, self.schema));
        query.map(|(text, _)| text).unwrap_or_default()
    }

    /// The index of the field that a value names.
    fn field(&mut self, name: &str, place: &Place) -> Option<usize> {
        self.schema.find(name).or_else(|| {
            let hint = crate::diagnostic::suggest(
                name,
                self.schema.fields.iter().map(|field| &*field.name),
            );
            self.reader
                .report
                .push(place.error(format!("`{name}` is not a field")).with_hint(hint));
            None
        })
    }
}

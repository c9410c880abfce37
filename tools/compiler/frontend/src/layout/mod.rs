//! `layout.yaml`: where everything goes on a card, and what must be baked for it.

mod canvas;
mod card_styles;
mod colors;
mod container;
mod context;
mod crops;
mod decoration;
mod each;
mod element;
mod finish;
mod fonts;
mod gradient;
pub(crate) mod keys;
mod picture;
mod picture_files;
mod placement;
mod symbols;
mod tags;
mod template;
mod text;
mod text_style;

pub use canvas::MAX_BAKED_SIDE;
pub use fonts::{FontFile, FontUse, built_in_families};
pub use picture_files::{PictureUse, Sizing};

use crate::characters::{Characters, Values};
use cardpress_core::hash;
use cardpress_core::model::geometry::Scale;
use cardpress_core::model::ids::{ElementId, FontId, QueryId};
use cardpress_core::model::layout::{ArtFit, Layout, LayoutQuery};
use cardpress_core::model::pictures::Crop;
use cardpress_core::model::schema::Schema;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt, suggest};
use cardpress_source::files::Folder;
use cardpress_source::text::Source;
use cardpress_source::yaml::{Node, Reader, Table, parse};
use context::Context;
use keys::{FILE, LANGUAGE, by_language, language, top};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// This is the lowest at which a flat gradient shows no blocks.
pub const DEFAULT_ART_QUALITY: u8 = 90;

/// A layout, and the work that it asks of the baker.
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// Its regions are indexes into `pictures`, and its fonts are indexes into `fonts`.
    pub layout: Layout,
    pub pictures: Vec<PictureUse>,
    pub fonts: Vec<FontUse>,
    /// Which of the cards' values each font draws.
    pub drawn: BTreeMap<FontId, BTreeSet<Values>>,
    /// The texts that have words of their own to translate.
    pub words: Vec<String>,
    pub art_windows: Vec<ArtWindow>,
    /// The JPEG quality of its artworks, from 1 to 100.
    pub art_quality: u8,
    /// The characters of the layout's own texts and of the game's labels.
    pub characters: Characters,
    /// The character to draw for each of some others.
    pub substitutes: BTreeMap<char, char>,
    /// Some text is set in capitals.
    pub has_capitals: bool,
    /// The crop of each picture that has one, by its name among the game's assets.
    pub crops: BTreeMap<String, Crop>,
    /// It prints how many cards there are, or a card's place among them.
    pub(crate) numbers_cards: bool,
    /// Where each of the layout's colour rules is written.
    pub(crate) color_origins: Vec<Origin>,
    /// Where each case of each element is written.
    pub(crate) origins: Vec<Vec<Origin>>,
    /// A hash of the file's text.
    pub(crate) hash: u64,
}

/// An element that shows the art that a field names.
#[derive(Clone, Debug)]
pub struct ArtWindow {
    /// Only a card that matches all of these shows it.
    pub when: Vec<QueryId>,
    pub field: usize,
    pub art_box: ArtBox,
}

/// A box that an artwork must be sharp in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArtBox {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    pub fit: ArtFit,
    /// It is in a card style that cards have unasked, which the artwork's stored sizes are cut to.
    pub is_default: bool,
}

/// Where a case or a colour is written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub place: Place,
    /// Inside an `each`, this is the field that its items come from.
    pub item_field: Option<usize>,
    pub image: Option<ImageOrigin>,
    pub mask: Option<ImageOrigin>,
    pub written: WrittenKeys,
}

/// Where the keys of a case lie in `layout.yaml`, so that the studio can change them there. A map
/// is known by [`Node::first_key_start`].
#[derive(Clone, Debug, Default)]
pub struct WrittenKeys {
    /// The map of its element.
    pub element: Option<usize>,
    /// The map of the case, which is that of its element unless it stands under `cases`.
    pub case: Option<usize>,
    /// Where each key that it has starts, be that in the case, in its element or in a style.
    pub keys: BTreeMap<&'static str, usize>,
}

impl Design {
    /// It gives `None` for the plain back, which no file has.
    pub fn written_keys(&self, element: ElementId, case: usize) -> Option<&WrittenKeys> {
        Some(&self.origins.get(element.index())?.get(case)?.written)
    }
}

/// Where an image is written, and the file that each of its numbered choices stands for.
#[derive(Clone, Debug)]
pub(crate) struct ImageOrigin {
    pub place: Place,
    pub files: Vec<String>,
}

/// A translation of one of the layout's texts.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    pub text: String,
    pub place: Place,
}

/// The language that a layout is resolved for.
pub(crate) struct LayoutLanguage<'a> {
    pub schema: &'a Schema,
    /// The translation of each of the layout's texts that has one.
    pub translations: &'a BTreeMap<String, Wording>,
    /// The pictures of the languages before, as all share one atlas.
    pub pictures: Vec<PictureUse>,
}

/// The state of reading one layout. Each file of this module adds the methods for its own keys.
struct Resolver<'a, 'n> {
    reader: Reader<'a>,
    schema: &'a Schema,
    assets: &'a Folder,
    translations: &'a BTreeMap<String, Wording>,
    design: Design,
    /// The scale that the default card style is baked at.
    default_scale: Scale,
    /// Where the element that is being read lies.
    context: Context,
    /// The same for each element that has been read.
    contexts: Vec<Context>,
    colors: colors::NamedColors<'n>,
    families: Vec<fonts::Family>,
    /// The language's fonts, which are tried after each family's own.
    fallbacks: fonts::FamilyFiles,
    styles: Vec<text_style::NamedStyle<'n>>,
    /// The family of each tag that has one, by the tag's index.
    tag_families: BTreeMap<usize, fonts::Family>,
    /// There is one for each of the layout's symbols.
    symbol_files: Vec<symbols::SymbolFile>,
    /// The size of the largest text that can hold a symbol, at the default scale.
    symbol_text_size: f32,
}

/// Gives `None` if the file has an error. With a `width`, pictures are sized for that many pixels,
/// and not for the layout's own `max_width`.
pub(crate) fn resolve(
    source: &Arc<Source>,
    LayoutLanguage { schema, translations, pictures }: LayoutLanguage<'_>,
    assets: &Folder,
    width: Option<u32>,
    report: &mut Vec<Diagnostic>,
) -> Option<Design> {
    let before = report.len();
    let documents = parse(source, &|_| false, report)?;
    let mut reader = Reader { source, report };
    let root = reader.only(&documents);
    let table = FILE.read(&mut reader, root);
    let canvas = canvas::of_layout(&mut reader, root, &table)?;
    let max_width = canvas::max_width(&mut reader, &table, canvas.size, width)?;
    let default_scale = canvas::baked_scale(canvas.size, canvas.size, max_width);
    let art_quality = top::ART_QUALITY.read(&mut reader, &table);
    let crops = crops::read(assets, reader.report);
    let mut resolver = Resolver {
        reader,
        schema,
        assets,
        translations,
        default_scale,
        context: Context::of_card(schema, canvas, default_scale),
        contexts: Vec::new(),
        colors: colors::NamedColors::default(),
        design: Design {
            layout: Layout { max_width, language: schema.language.clone(), ..Layout::default() },
            art_quality: art_quality.map_or(DEFAULT_ART_QUALITY, |quality| quality.round() as u8),
            crops,
            pictures,
            hash: hash(source.text.as_bytes()),
            ..Design::default()
        },
        families: Vec::new(),
        fallbacks: fonts::FamilyFiles::default(),
        styles: Vec::new(),
        tag_families: BTreeMap::new(),
        symbol_files: Vec::new(),
        symbol_text_size: 0.0,
    };

    let language = resolver.language(&table);
    resolver.declare_characters(&table, &language);
    resolver.declare_colors(&table);
    resolver.declare_fonts(&table, &language);
    resolver.declare_styles(&table, &language);
    resolver.declare_tags(&table);
    resolver.declare_symbols(&table, root);
    resolver.card_styles(&table);
    resolver.finishes(&table);
    resolver.size_symbols();
    resolver.check_pictures();
    let design = resolver.design;
    (!report[before..].iter().any(Diagnostic::is_error)).then_some(design)
}

impl<'n> Resolver<'_, 'n> {
    /// Checks every entry of `languages`, and gives the one for this language.
    fn language(&mut self, layout: &Table<'n>) -> Table<'n> {
        let mut own = Table::default();
        for (tag, entry) in top::LANGUAGES.read(&mut self.reader, layout).unwrap_or_default() {
            let table = LANGUAGE.read(&mut self.reader, &entry.value);
            if same_name(&tag, &self.schema.language) {
                own = table;
            }
        }
        own
    }

    fn declare_characters(&mut self, layout: &Table<'n>, language: &Table<'n>) {
        for field in &self.schema.fields {
            self.design.characters.add(&field.label);
            field.variants.iter().for_each(|variant| self.design.characters.add(&variant.label));
        }
        for table in [layout, language] {
            let extra = by_language::CHARACTERS.read(&mut self.reader, table);
            self.design.characters.add(&extra.unwrap_or_default());
        }
        // A substitute stands in for what the layout's fonts lack, and a language's own may have it.
        if by_language::FONTS.node(language).or(language::FALLBACK.node(language)).is_none() {
            self.declare_substitutes(layout);
        }
        self.declare_substitutes(language);
    }

    fn declare_substitutes(&mut self, table: &Table<'n>) {
        for (_, entry) in by_language::SUBSTITUTE.read(&mut self.reader, table).unwrap_or_default()
        {
            if let Some((from, to)) = self.character(&entry.key).zip(self.character(&entry.value)) {
                self.design.characters.add(&from.to_string());
                self.design.substitutes.insert(from, to);
            }
        }
    }

    fn character(&mut self, node: &Node<'_>) -> Option<char> {
        let one = self.reader.text(node)?.parse().ok();
        one.or_else(|| self.reader.fail(node, "one character belongs here", "write `\"…\": \".\"`"))
    }

    /// Reads a `when`. An empty one is the same as none.
    fn when(&mut self, node: Option<&Node<'_>>) -> Option<QueryId> {
        let item_field = self.context.item_field;
        let schema = if item_field.is_some() { &self.context.schema } else { self.schema };
        let (text, _) = self.reader.query(node?, schema)?;
        (!text.is_empty()).then(|| self.design.layout.add_query(LayoutQuery { text, item_field }))
    }

    /// Reads the `when` of a card style or a finish. An empty one gives it to every card, where none
    /// gives it to no card.
    fn chosen_when(&mut self, node: Option<&Node<'_>>) -> Option<QueryId> {
        let when = self.when(Some(node?));
        Some(when.unwrap_or_else(|| self.design.layout.add_query(LayoutQuery::default())))
    }

    /// The index of the field or the variable with a name that is written at `place`.
    fn find_field(&mut self, name: &str, place: &Place) -> Option<usize> {
        let found = self.context.schema.find(name);
        if found.is_none() {
            let hint = match name {
                "item" | "lead" | "index" => {
                    "it holds only inside an element that has `each`".into()
                }
                _ if name.contains('.') || self.context.item_field.is_some() => {
                    suggest(name, self.context.schema.field_names())
                }
                _ => suggest(name, self.schema.field_names()),
            };
            self.reader
                .report
                .push(place.error(format!("`{name}` is not a field")).with_hint(hint));
        }
        found
    }

    /// The origin of something that is written at `place`, in the element that is being read.
    fn origin(&self, place: Place) -> Origin {
        let (item_field, written) = (self.context.item_field, WrittenKeys::default());
        Origin { place, item_field, image: None, mask: None, written }
    }
}

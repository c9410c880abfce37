//! Font families, and the fonts that a layout's texts need baked.

use super::Resolver;
use super::keys::{FONT, by_language, font, font_choice, language};
use cardpress_core::model::fonts::INK_UNITS;
use cardpress_core::model::ids::FontId;
use cardpress_core::model::layout::FontFeature;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{Place, suggest};
use cardpress_source::yaml::{Node, Table};
use std::collections::BTreeSet;

const FOLDER: &str = "fonts/";
// An emphasis is an index into a family's four faces, made of these two flags.
const ITALIC: usize = 1;
const BOLD: usize = 2;
/// The weights of plain and of bold text, as CSS has them.
const REGULAR_WEIGHT: f32 = 400.0;
const BOLD_WEIGHT: f32 = 700.0;
/// From this weight on, a family that is not variable gives its bold face.
const LEAST_BOLD_WEIGHT: f32 = 600.0;
/// Larger text is scaled up, where baking it would take gigabytes.
const MAX_PIXELS_PER_EM: f32 = 1024.0;

/// A family that comes with Cardpress, and the name of its face for each emphasis.
struct BuiltIn {
    name: &'static str,
    faces: [&'static str; 4],
}

/// A text is set in this unless it names another.
const SERIF: BuiltIn =
    BuiltIn { name: "serif", faces: ["Regular", "Italic", "Bold", "BoldItalic"] };
const SEMIBOLD: BuiltIn =
    BuiltIn { name: "serif-semibold", faces: ["Semibold", "SemiboldItalic", "Bold", "BoldItalic"] };
/// This has the most characters, so it is every family's last fallback.
const SANS: BuiltIn =
    BuiltIn { name: "sans", faces: ["Sans", "SansOblique", "SansBold", "SansBoldOblique"] };
const BUILT_IN: [BuiltIn; 3] = [SERIF, SEMIBOLD, SANS];

pub fn built_in_families() -> Vec<&'static str> {
    BUILT_IN.map(|family| family.name).into()
}

#[derive(Clone, Debug)]
pub enum FontFile {
    BuiltIn(&'static str),
    Own {
        /// Its name among the game's assets.
        name: String,
        /// Which font of a collection it is.
        index: u32,
        /// Where the layout names it.
        place: Place,
    },
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a == b,
            (Self::Own { name: a, index: i, .. }, Self::Own { name: b, index: j, .. }) => {
                a == b && i == j
            }
            _ => false,
        }
    }
}

/// One font to bake.
#[derive(Clone, Debug, PartialEq)]
pub struct FontUse {
    /// The name of its family, for messages.
    pub name: String,
    /// A character comes from the first of these that has it.
    pub files: Vec<FontFile>,
    pub small_caps: bool,
    /// Small caps leave these letters alone.
    pub keep_case: String,
    pub pixels_per_em: u32,
    /// The weight that a variable file is set to.
    pub weight: f32,
    /// A variable file is set to its italic, if it has one.
    pub is_italic: bool,
    /// It is for text in `<i>`, and its first file is the same as that of the text round it.
    pub lacks_italic_file: bool,
    /// The same is so for `<b>`.
    pub lacks_bold_file: bool,
    /// It is for text in `<b>`, and the fallbacks with these indexes also serve the text round it.
    pub plain_fallbacks: Vec<usize>,
    /// The OpenType features that some text turns on in it, whose glyphs it must have too.
    pub features: BTreeSet<u32>,
}

/// For each emphasis, its file and then its fallbacks.
pub(super) type FamilyFiles = [Vec<FontFile>; 4];

#[derive(Clone)]
pub(super) struct Family {
    name: String,
    files: FamilyFiles,
}

/// The font that a text's style asks for.
#[derive(Clone)]
pub(super) struct FontChoice {
    pub family: Family,
    emphasis: usize,
    weight: f32,
    small_caps: bool,
    keep_case: String,
}

fn add_fallbacks(files: &mut FamilyFiles, more: FamilyFiles) {
    files.iter_mut().zip(more).for_each(|(own, more)| own.extend(more));
}

impl<'n> Resolver<'_, 'n> {
    /// A language's family takes the place of the layout's with its name, as the layout's does of a
    /// built-in one.
    pub(super) fn declare_fonts(&mut self, layout: &Table<'n>, language: &Table<'n>) {
        self.families.extend(BUILT_IN.map(|BuiltIn { name, faces }| Family {
            name: name.into(),
            files: faces.map(|face| vec![FontFile::BuiltIn(face)]),
        }));
        for table in [layout, language] {
            for (name, entry) in
                by_language::FONTS.read(&mut self.reader, table).unwrap_or_default()
            {
                let files = if entry.value.is_map() {
                    self.own_family(&entry.value)
                } else {
                    self.family(&entry.value).map(|family| family.files)
                };
                // A broken family still has a name, so that its uses are not errors too.
                self.families.push(Family { name, files: files.unwrap_or_default() });
            }
        }
        for node in language::FALLBACK.node(language).map_or(&[][..], Node::items) {
            let more = self.family(node).map(|family| family.files).unwrap_or_default();
            add_fallbacks(&mut self.fallbacks, more);
        }
    }

    fn own_family(&mut self, node: &'n Node<'n>) -> Option<FamilyFiles> {
        let table = FONT.read(&mut self.reader, node);
        let Some(regular) = font::REGULAR.node(&table) else {
            let hint = "add `regular: File.ttf`";
            return self.reader.lacks(&table, node, "this font has no `regular`", hint);
        };
        let mut files = self.family(regular)?.files;
        let others =
            [(ITALIC, font::ITALIC), (BOLD, font::BOLD), (ITALIC | BOLD, font::BOLD_ITALIC)];
        for (emphasis, key) in others {
            match key.node(&table) {
                Some(node) => files[emphasis].clone_from(&self.family(node)?.files[emphasis]),
                // With no bold italic of its own, a family uses its bold, or else its italic.
                None if emphasis == ITALIC | BOLD && files[emphasis] == files[0] => {
                    files[emphasis] =
                        files[if files[BOLD] == files[0] { ITALIC } else { BOLD }].clone();
                }
                None => {}
            }
        }
        for node in font::FALLBACK.node(&table).map_or(&[][..], Node::items) {
            add_fallbacks(&mut files, self.family(node)?.files);
        }
        Some(files)
    }

    fn family_named(&self, name: &str) -> Option<Family> {
        self.families.iter().rfind(|family| same_name(&family.name, name)).cloned()
    }

    /// A value names a family, or one file to use for every emphasis.
    pub(super) fn family(&mut self, node: &Node<'_>) -> Option<Family> {
        let name = self.reader.word(node)?;
        if let Some(family) = self.family_named(&name) {
            return Some(family);
        }
        if !name.contains('.') {
            let choice = suggest(&name, self.families.iter().map(|family| &*family.name));
            let hint = format!(
                "name a file in {FOLDER}, as the system's fonts are never used; or {choice}"
            );
            return self.reader.fail(node, format!("`{name}` is not a font"), hint);
        }
        let in_collection =
            name.rsplit_once('#').and_then(|(file, index)| Some((file, index.parse().ok()?)));
        let (typed, index) = in_collection.unwrap_or((&name, 0));
        let place = self.reader.place(node);
        let file = FontFile::Own { name: self.asset(node, FOLDER, typed)?, index, place };
        Some(Family { name, files: std::array::from_fn(|_| vec![file.clone()]) })
    }

    pub(super) fn font_choice(&mut self, table: &Table<'_>) -> Option<FontChoice> {
        let reader = &mut self.reader;
        let [italic, bold, small_caps] =
            [font_choice::ITALIC, font_choice::BOLD, font_choice::SMALL_CAPS]
                .map(|key| key.read(reader, table).unwrap_or(false));
        let keep_case = font_choice::KEEP_CASE.read(reader, table);
        let weight = font_choice::WEIGHT.read(reader, table);
        let weight = weight.unwrap_or(if bold { BOLD_WEIGHT } else { REGULAR_WEIGHT });
        let family = match font_choice::FONT.node(table) {
            Some(node) => self.family(node),
            None => self.family_named(SERIF.name),
        };
        Some(FontChoice {
            family: family?,
            emphasis: usize::from(italic) * ITALIC
                + usize::from(weight >= LEAST_BOLD_WEIGHT) * BOLD,
            weight,
            small_caps,
            keep_case: keep_case.filter(|_| small_caps).unwrap_or_default(),
        })
    }

    /// Asks for the font of the text that lies inside some tags, which `tags` gives as an emphasis.
    /// `<i>` in a style that is already italic is upright.
    pub(super) fn use_font(
        &mut self,
        choice: &FontChoice,
        tags: usize,
        size: f32,
        features: &[FontFeature],
    ) -> FontId {
        let emphasis = (choice.emphasis ^ tags) & ITALIC | (choice.emphasis | tags) & BOLD;
        let mut files = choice.family.files[emphasis].clone();
        files.extend(self.fallbacks[emphasis].clone());
        files.push(FontFile::BuiltIn(SANS.faces[emphasis]));
        let lacks_file = |flag: usize| {
            let (files, outer) = (&choice.family.files, emphasis & !flag | choice.emphasis & flag);
            outer != emphasis && files[emphasis].first() == files[outer].first()
        };
        let is_plain = |&index: &usize| {
            let mut outer =
                choice.family.files[choice.emphasis].iter().chain(&self.fallbacks[choice.emphasis]);
            tags == BOLD
                && emphasis != choice.emphasis
                && outer.any(|outer_file| *outer_file == files[index])
        };
        let plain_fallbacks = (1..files.len()).filter(is_plain).collect();
        let pixels = (size * self.context.scale.x).min(MAX_PIXELS_PER_EM);
        let font = FontUse {
            name: choice.family.name.clone(),
            files,
            small_caps: choice.small_caps,
            keep_case: choice.keep_case.clone(),
            pixels_per_em: ((pixels / INK_UNITS).ceil().max(1.0) * INK_UNITS) as u32,
            weight: if tags & BOLD == 0 { choice.weight } else { choice.weight.max(BOLD_WEIGHT) },
            is_italic: emphasis & ITALIC != 0,
            // Bold italics may fall back on either face, and still differ from the text round them.
            lacks_italic_file: tags == ITALIC && lacks_file(ITALIC),
            lacks_bold_file: tags == BOLD && lacks_file(BOLD),
            plain_fallbacks,
            features: BTreeSet::new(),
        };
        let fonts = &mut self.design.fonts;
        let is_same =
            |known: &FontUse| FontUse { features: BTreeSet::new(), ..known.clone() } == font;
        let index = fonts.iter().position(is_same).unwrap_or_else(|| {
            fonts.push(font);
            fonts.len() - 1
        });
        fonts[index]
            .features
            .extend(features.iter().filter(|feature| feature.value > 0).map(|feature| feature.tag));
        FontId::new(index)
    }
}

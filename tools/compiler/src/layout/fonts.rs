//! Font families, and the faces that a layout's texts need baked.

use super::Resolver;
use crate::Place;
use crate::diagnostic::suggest;
use crate::source::{Node, Table};
use cardpress_runtime::format::fonts::INK_UNITS;
use cardpress_runtime::internal::same_name;

const FOLDER: &str = "fonts/";
const SLOTS: [&str; 4] = ["regular", "italic", "bold", "bold_italic"];
const ITALIC: usize = 1;
const BOLD: usize = 2;
/// Larger text is scaled up, where baking it would take gigabytes.
const MAX_PIXELS_PER_EM: f32 = 1024.0;

/// Plain, italic, bold and bold italic. The first is the default, and the last is the fallback.
const BUILT_IN: [(&str, [&str; 4]); 3] = [
    ("serif", ["Regular", "Italic", "Bold", "BoldItalic"]),
    ("serif-semibold", ["Semibold", "SemiboldItalic", "Bold", "BoldItalic"]),
    ("sans", ["Sans", "SansOblique", "SansBold", "SansBoldOblique"]),
];

#[derive(Clone, Debug)]
pub(crate) enum FontFile {
    BuiltIn(&'static str),
    /// Its name in the game's assets, which font of a collection, and the place that names it.
    Own(String, u32, Place),
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a == b,
            (Self::Own(a, i, _), Self::Own(b, j, _)) => (a, i) == (b, j),
            _ => false,
        }
    }
}

/// One face to bake.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FaceUse {
    /// Its family's, for messages.
    pub name: String,
    /// A character comes from the first of these that has it.
    pub files: Vec<FontFile>,
    pub small_caps: bool,
    /// Letters that small caps leave alone.
    pub keep_case: String,
    pub pixels_per_em: u32,
}

#[derive(Clone)]
pub(super) struct Family {
    name: String,
    /// For each slot, its file and then its fallbacks.
    files: [Vec<FontFile>; 4],
}

/// A style's font.
pub(super) struct FaceChoice {
    family: Family,
    slot: usize,
    small_caps: bool,
    keep_case: String,
}

impl<'n> Resolver<'_, 'n> {
    /// A family of the second list takes the place of the first's, or of a built-in one.
    pub(super) fn fonts(&mut self, lists: [Option<&'n Node<'n>>; 2], fallback: Option<&Node<'_>>) {
        let family = |(name, faces): (&str, [&'static str; 4])| Family {
            name: name.into(),
            files: faces.map(|face| vec![FontFile::BuiltIn(face)]),
        };
        self.families.extend(BUILT_IN.map(family));
        let entries: Vec<_> =
            lists.into_iter().flatten().flat_map(|node| self.reader.entries(node)).collect();
        for (name, entry) in entries {
            let files = match entry.value.is_map() {
                true => self.own_family(&entry.value),
                false => self.family(&entry.value).map(|family| family.files),
            };
            // A broken family still has a name, so that its uses are not errors too.
            self.families.push(Family { name, files: files.unwrap_or_default() });
        }
        for node in fallback.map_or(&[][..], Node::items) {
            let more = self.family(node).map(|family| family.files).unwrap_or_default();
            self.fallbacks.iter_mut().zip(more).for_each(|(own, more)| own.extend(more));
        }
    }

    fn own_family(&mut self, node: &'n Node<'n>) -> Option<[Vec<FontFile>; 4]> {
        let table = self.reader.table(node, "a font", &[&SLOTS[..], &["fallback"]].concat());
        let Some(regular) = table.get(SLOTS[0]) else {
            return self.reader.lacks(
                &table,
                node,
                "this font has no `regular`",
                "add `regular: File.ttf`",
            );
        };
        let mut files = self.family(regular)?.files;
        for (slot, key) in SLOTS.iter().enumerate().skip(1) {
            match table.get(key) {
                Some(node) => files[slot].clone_from(&self.family(node)?.files[slot]),
                None if files[slot] != files[0] => {}
                None if slot == ITALIC | BOLD => {
                    files[slot] =
                        files[if files[BOLD] == files[0] { ITALIC } else { BOLD }].clone();
                }
                None => {}
            }
        }
        for node in table.get("fallback").map_or(&[][..], Node::items) {
            files.iter_mut().zip(self.family(node)?.files).for_each(|(own, more)| own.extend(more));
        }
        Some(files)
    }

    /// A family by its name, or one file for all four slots.
    fn family(&mut self, node: &Node<'_>) -> Option<Family> {
        let name = self.reader.word(node)?;
        if let Some(family) = self.families.iter().rfind(|family| same_name(&family.name, &name)) {
            return Some(family.clone());
        }
        if !name.contains('.') {
            let choice = suggest(&name, self.families.iter().map(|family| &*family.name));
            let hint = format!(
                "name a file in {FOLDER}, as the system's fonts are never used; or {choice}"
            );
            return self.reader.fail(node, format!("`{name}` is not a font"), hint);
        }
        let part =
            name.rsplit_once('#').and_then(|(file, index)| Some((file, index.parse().ok()?)));
        let (typed, index) = part.unwrap_or((&name, 0));
        let file = FontFile::Own(self.asset(node, FOLDER, typed)?, index, self.reader.place(node));
        Some(Family { name, files: std::array::from_fn(|_| vec![file.clone()]) })
    }

    pub(super) fn face_choice(&mut self, table: &Table<'_>) -> Option<FaceChoice> {
        let mut flag =
            |key| table.get(key).and_then(|node| self.reader.boolean(node)).unwrap_or(false);
        let slot = usize::from(flag("italic")) * ITALIC + usize::from(flag("bold")) * BOLD;
        let small_caps = flag("small_caps");
        let keep_case = table.get("keep_case").and_then(|node| self.reader.word(node));
        let keep_case = keep_case.filter(|_| small_caps).unwrap_or_default();
        let family = table.get("font").map_or(
            self.families.iter().rfind(|own| same_name(&own.name, BUILT_IN[0].0)).cloned(),
            |node| self.family(node),
        )?;
        Some(FaceChoice { family, slot, small_caps, keep_case })
    }

    /// The face for text inside the tags that `tags` stands for. `<i>` in italics is upright.
    pub(super) fn use_face(&mut self, choice: &FaceChoice, tags: usize, size: f32) -> u32 {
        let slot = (choice.slot ^ tags) & ITALIC | (choice.slot | tags) & BOLD;
        let mut files = choice.family.files[slot].clone();
        files.extend(self.fallbacks[slot].clone());
        files.push(FontFile::BuiltIn(BUILT_IN[2].1[slot]));
        let pixels = (size * self.scale[0]).min(MAX_PIXELS_PER_EM);
        let face = FaceUse {
            name: choice.family.name.clone(),
            files,
            small_caps: choice.small_caps,
            keep_case: choice.keep_case.clone(),
            pixels_per_em: ((pixels / INK_UNITS).ceil().max(1.0) * INK_UNITS) as u32,
        };
        let faces = &mut self.design.faces;
        faces.iter().position(|known| *known == face).unwrap_or_else(|| {
            faces.push(face);
            faces.len() - 1
        }) as u32
    }
}

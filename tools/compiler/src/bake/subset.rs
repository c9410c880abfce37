//! Cutting a font's tables of layout down to the glyphs that a game needs, with skera.

use cardpress_frontend::requests::FontBytes;
use skera::{DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use std::collections::BTreeSet;
use subset_fonts::collections::IntSet;
use subset_fonts::types::{GlyphId, Tag};
use subset_fonts::{FontRef, TableProvider};

/// These tables are cut down.
const LAYOUT_TABLES: [&[u8; 4]; 3] = [b"GDEF", b"GSUB", b"GPOS"];
/// These are small, and are copied.
const COPIED_TABLES: [&[u8; 4]; 4] = [b"head", b"maxp", b"fvar", b"avar"];
/// An older font has its kerning in this table, which is then copied too.
const KERNING: Tag = Tag::new(b"kern");
/// No text that runs across a card has these features, unless its style asks.
const UNUSED_FEATURES: [&[u8; 4]; 11] = [
    b"valt", b"vert", b"vkrn", b"vpal", b"vrt2", b"vchw", b"vhal", b"jalt", b"halt", b"palt",
    b"cswh",
];
/// The shaper turns these on only beside a fraction slash.
const FRACTION_FEATURES: [&[u8; 4]; 3] = [b"frac", b"numr", b"dnom"];
const FRACTION_SLASH: char = '\u{2044}';

/// Glyphs keep their ids, so a table that skera cannot cut down can be copied as it is.
pub(super) struct Subsetter<'a> {
    font: FontRef<'a>,
    features: IntSet<Tag>,
    copied: IntSet<Tag>,
    dropped: IntSet<Tag>,
}

impl<'a> Subsetter<'a> {
    /// `asked` are the features that styles turn on, and `chars` those that will be shaped.
    pub fn new(file: &'a FontBytes, asked: &BTreeSet<u32>, chars: &BTreeSet<char>) -> Option<Self> {
        let font = FontRef::from_index(&file.bytes, file.index).ok()?;
        let mut features = IntSet::from_iter(DEFAULT_LAYOUT_FEATURES.iter().copied());
        features.remove_all(UNUSED_FEATURES.map(Tag::new));
        if !chars.contains(&FRACTION_SLASH) {
            features.remove_all(FRACTION_FEATURES.map(Tag::new));
        }
        features.extend(asked.iter().map(|&tag| Tag::from_u32(tag)));

        let positioning = font.gpos().and_then(|table| table.feature_list());
        let is_kerned_by_layout = positioning.is_ok_and(|list| {
            list.feature_records().iter().any(|record| record.feature_tag() == KERNING)
        });
        let mut copied = IntSet::from_iter(COPIED_TABLES.map(Tag::new));
        copied.extend((!is_kerned_by_layout).then_some(KERNING));
        let is_kept =
            |tag: &Tag| copied.contains(*tag) || LAYOUT_TABLES.map(Tag::new).contains(tag);
        let tags = font.table_directory().table_records().iter().map(|record| record.tag());
        let dropped = tags.filter(|tag| !is_kept(tag)).collect();
        Some(Self { font, features, copied, dropped })
    }

    /// The characters that stand for some of these in text that runs from right to left.
    pub fn mirrors_of(&self, chars: &BTreeSet<char>) -> Vec<char> {
        let signs = chars.iter().filter(|c| !c.is_alphanumeric()).map(|&c| u32::from(c));
        let plan = self.plan(
            &BTreeSet::new(),
            &signs.collect(),
            SubsetFlags::SUBSET_FLAGS_NO_LAYOUT_CLOSURE,
        );
        plan.unicode_to_old_glyph_mapping().filter_map(|(code, _)| char::from_u32(code)).collect()
    }

    /// Some glyphs, and all that shaping can make of them.
    pub fn closure(&self, glyphs: &BTreeSet<u16>) -> BTreeSet<u16> {
        let plan = self.plan(glyphs, &IntSet::empty(), SubsetFlags::SUBSET_FLAGS_DEFAULT);
        let ids = plan.old_to_new_glyph_mapping().filter_map(|(id, _)| id.to_u32().try_into().ok());
        // The first glyph is a font's own box for a missing character.
        ids.filter(|&id| id != 0).collect()
    }

    /// A font file with only the tables that shaping some glyphs needs.
    pub fn tables(&self, glyphs: &BTreeSet<u16>) -> Option<Vec<u8>> {
        let mut plan = self.plan(glyphs, &IntSet::empty(), SubsetFlags::SUBSET_FLAGS_DEFAULT);
        plan.set_no_subset_tables(&self.copied);
        subset_font(&self.font, &plan).ok().or_else(|| {
            plan.set_no_subset_tables(&IntSet::all());
            subset_font(&self.font, &plan).ok()
        })
    }

    fn plan(&self, glyphs: &BTreeSet<u16>, chars: &IntSet<u32>, flags: SubsetFlags) -> Plan {
        let glyphs = glyphs.iter().copied().map(GlyphId::from).collect();
        let flags = flags | SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS;
        let (scripts, names, name_languages) = (IntSet::all(), IntSet::empty(), IntSet::empty());
        let Self { font, features, dropped, .. } = self;
        Plan::new(&glyphs, chars, font, flags, dropped, &scripts, features, &names, &name_languages)
    }
}

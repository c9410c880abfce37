//! Choosing and placing glyphs by a font's OpenType tables, with harfrust.

use super::font::{Font, MISSING};
use crate::model::fonts::{CharSource, FALSE_SMALL_CAPITAL, FontPart, LetterCase, PartGlyph};
use crate::model::layout::FontFeature;
use harfrust::{
    Buffer, BufferFlags, Direction, Feature, FontFuncs, GlyphExtents, GlyphId, Language, Script,
    ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const SMALL_CAPITALS: Tag = Tag::new(b"smcp");
/// These ligatures are only for looks, and would stand out among letters that are set apart.
const OPTIONAL_LIGATURES: [Tag; 2] = [Tag::new(b"liga"), Tag::new(b"clig")];
/// No sound font moves a glyph by more ems than this.
const MAX_EMS: f32 = 64.0;

/// What shaping with one part of a face has worked out so far.
#[derive(Default)]
pub(super) struct PartShaper {
    /// It holds `None` if the part's tables cannot be read.
    font: OnceLock<Option<harfrust::Font>>,
    /// Making a plan takes as long as shaping a paragraph.
    plans: Mutex<Vec<KnownPlan>>,
}

impl std::fmt::Debug for PartShaper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("PartShaper")
    }
}

struct KnownPlan {
    script: Script,
    direction: Direction,
    features: Vec<Feature>,
    plan: Arc<ShapePlan>,
}

/// Some characters of a paragraph that are shaped together.
#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Letters join those beside them in this, even if they are in another item.
    pub paragraph: &'a str,
    pub range: Range<usize>,
    /// The index of the part of the face that draws them.
    pub part: usize,
    pub script: Script,
    pub is_right_to_left: bool,
}

/// What a text's style asks of shaping.
#[derive(Clone, Copy)]
pub(super) struct Typography<'a> {
    pub language: &'a str,
    pub features: &'a [FontFeature],
    pub is_tracked: bool,
}

/// Its lengths are in ems of its font.
#[derive(Clone, Copy)]
pub(super) struct ShapedGlyph {
    pub index: u16,
    /// The place in the paragraph of the first character that it stands for.
    pub at: usize,
    pub advance: f32,
    pub x: f32,
    pub y: f32,
}

impl Font {
    /// How a character is shaped. It gives `None` if the face lacks it.
    pub(super) fn source(&self, c: char) -> Option<CharSource> {
        self.face.sources.get(self.find(c)?).copied()
    }

    /// Gives an item's glyphs, in the order of reading.
    pub(super) fn shape(
        &self,
        item: &Item<'_>,
        typography: Typography<'_>,
        buffer: &mut Buffer,
    ) -> Vec<ShapedGlyph> {
        let (part, shaper) = (&self.face.parts[item.part], &self.shapers[item.part]);
        let Some(font) = shaper.font.get_or_init(|| load(part)) else { return Vec::new() };
        let direction =
            if item.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let language = Language::new(typography.language);
        let mut features = style_features(typography);
        let style_features = features.len();
        buffer.clear();
        self.fill(buffer, item, &mut features);
        buffer.set_script(Some(item.script));
        buffer.set_direction(direction);
        buffer.set_language(language.clone());
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);

        // A plan needs to know that some letters are small capitals, but not which.
        let mut planned = features[..style_features].to_vec();
        planned.extend(features.get(style_features).map(|_| Feature::new(SMALL_CAPITALS, 1, 0..1)));
        let plan = shaper.plan(font, item.script, direction, language.as_ref(), planned);
        let baked =
            BakedGlyphs { font: self, part, units: f32::from(font.units_per_em()).max(1.0) };
        let shaper_font = ShaperFont::new(font).with_font_funcs(Some(&baked));
        let options = ShapeOptions::new().plan(Some(&plan)).features(&features);
        if harfrust::shape(&shaper_font, buffer, options).is_err() {
            return Vec::new();
        }
        if item.is_right_to_left {
            buffer.reverse();
        }

        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let measured = glyphs.map(|(info, position)| {
            let at = info.cluster as usize;
            let first = item.paragraph.get(at..).and_then(|rest| rest.chars().next());
            let source = first.and_then(|c| self.source(c));
            let is_small =
                source.is_some_and(|source| source.case == LetterCase::FalseSmallCapital);
            let small = is_small.then(|| baked.index(info.glyph_id, true)).flatten();
            let scale = if small.is_some() { FALSE_SMALL_CAPITAL } else { 1.0 };
            let ems = |units: i32| (units as f32 / baked.units * scale).clamp(-MAX_EMS, MAX_EMS);
            ShapedGlyph {
                index: small.or_else(|| baked.index(info.glyph_id, false)).unwrap_or(MISSING),
                at,
                advance: ems(position.x_advance),
                x: ems(position.x_offset),
                y: ems(position.y_offset),
            }
        });
        measured.collect()
    }

    /// Puts an item's characters into a buffer, and adds a feature for each run of small capitals.
    fn fill(&self, buffer: &mut Buffer, item: &Item<'_>, features: &mut Vec<Feature>) {
        let Item { paragraph, range, .. } = item;
        let mut was_small_capital = false;
        for (offset, c) in paragraph[range.clone()].char_indices() {
            let at = (range.start + offset) as u32;
            let source = self.source(c).filter(|source| usize::from(source.part) == item.part);
            buffer.push(source.map_or(c, |source| source.drawn).into(), at);
            let is_small_capital =
                source.is_some_and(|source| source.case == LetterCase::SmallCapital);
            match features.last_mut() {
                Some(run) if is_small_capital && was_small_capital => run.end = at + 1,
                _ if is_small_capital => {
                    features.push(Feature { tag: SMALL_CAPITALS, value: 1, start: at, end: at + 1 })
                }
                _ => {}
            }
            was_small_capital = is_small_capital;
        }
        buffer.set_pre_context(&paragraph[..range.start]);
        buffer.set_post_context(&paragraph[range.end..]);
    }
}

fn style_features(typography: Typography<'_>) -> Vec<Feature> {
    let unwanted = OPTIONAL_LIGATURES.iter().filter(|_| typography.is_tracked);
    let asked = typography.features.iter();
    let asked = asked.map(|feature| Feature::new(Tag::from_u32(feature.tag), feature.value, ..));
    unwanted.map(|&tag| Feature::new(tag, 0, ..)).chain(asked).collect()
}

fn load(part: &FontPart) -> Option<harfrust::Font> {
    let font = harfrust::Font::new(part.tables.0.clone(), 0)?;
    if part.axes.is_empty() {
        return Some(font);
    }
    let axes = part.axes.iter().map(|axis| (Tag::from_u32(axis.tag), axis.value));
    Some(font.instance_builder().variations(axes).build())
}

impl PartShaper {
    /// A face serves one language, so that is no part of a plan's key.
    fn plan(
        &self,
        font: &harfrust::Font,
        script: Script,
        direction: Direction,
        language: Option<&Language>,
        features: Vec<Feature>,
    ) -> Arc<ShapePlan> {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |known: &&KnownPlan| {
            known.script == script && known.direction == direction && known.features == features
        };
        if let Some(known) = plans.iter().find(is_wanted) {
            return known.plan.clone();
        }
        let plan = Arc::new(ShapePlan::new(font, direction, Some(script), language, &features));
        plans.push(KnownPlan { script, direction, features, plan: plan.clone() });
        plan
    }
}

/// Tells harfrust of the glyphs that were baked, so that a blob needs no table but those of layout.
struct BakedGlyphs<'a> {
    font: &'a Font,
    part: &'a FontPart,
    /// How many of the font file's units make an em.
    units: f32,
}

impl BakedGlyphs<'_> {
    /// The index in the face of the file's glyph with an id.
    fn index(&self, id: u32, is_small: bool) -> Option<u16> {
        let wanted = PartGlyph { is_small, id: id.try_into().ok()? };
        let offset = self.part.glyphs.binary_search(&wanted).ok()?;
        Some((self.part.first_glyph as usize + offset) as u16)
    }

    fn in_units(&self, ems: f32) -> i32 {
        (ems * self.units).round() as i32
    }
}

impl FontFuncs for BakedGlyphs<'_> {
    fn nominal_glyph(&self, _: &ShaperFont<'_, '_>, c: u32) -> Option<GlyphId> {
        self.part.glyph_of(char::from_u32(c)?).map(GlyphId::from)
    }

    fn glyph_h_advance(&self, _: &ShaperFont<'_, '_>, glyph: GlyphId) -> i32 {
        let index = self.index(glyph.to_u32(), false).unwrap_or(MISSING);
        self.in_units(self.font.metrics(index).advance)
    }

    fn glyph_extents(&self, _: &ShaperFont<'_, '_>, glyph: GlyphId) -> Option<GlyphExtents> {
        let ink = self.font.metrics(self.index(glyph.to_u32(), false)?).ink;
        if ink.is_none() {
            return Some(GlyphExtents::default());
        }
        Some(GlyphExtents {
            x_bearing: self.in_units(ink.left()),
            y_bearing: self.in_units(ink.above()),
            width: self.in_units(ink.right() - ink.left()),
            height: self.in_units(-ink.above() - ink.below()),
        })
    }
}

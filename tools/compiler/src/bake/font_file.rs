//! One font file, set to the weight and the slant that are wanted: which glyphs it has, and their sizes.

use cardpress_core::model::fonts::AxisValue;
use cardpress_frontend::layout::FontUse;
use cardpress_frontend::requests::FontBytes;
use harfrust::font::glyph::GlyphSourceOrder;
use harfrust::{
    Buffer, Direction, Feature, Font, GlyphId, Language, ShapeOptions, ShaperFont, Tag,
};
use std::sync::Arc;

const WEIGHT: Tag = Tag::new(b"wght");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
/// An italic that a font makes by slanting leans this far, in degrees, if the font allows.
const ITALIC_SLANT: f32 = -14.0;
pub(super) const SMALL_CAPITALS: Tag = Tag::new(b"smcp");

/// The bounds of a glyph's outline, from the pen.
#[derive(Clone, Copy)]
pub(super) struct InkBox {
    pub left: f32,
    pub right: f32,
    pub above: f32,
    pub below: f32,
}

impl InkBox {
    pub fn scaled(self, by: f32) -> Self {
        let Self { left, right, above, below } = self;
        Self { left: left * by, right: right * by, above: above * by, below: below * by }
    }

    /// How far its furthest side lies from the pen.
    pub fn reach(self) -> f32 {
        [self.left, self.right, self.above, self.below]
            .into_iter()
            .map(f32::abs)
            .fold(0.0, f32::max)
    }
}

/// All the lengths that it gives are in ems.
pub(super) struct LoadedFont {
    pub file: FontBytes,
    pub font: Font,
    /// Where it is set, if it is a variable font.
    pub axes: Vec<AxisValue>,
}

impl LoadedFont {
    /// It gives `None` if the bytes are no font.
    pub fn new(file: FontBytes, wanted: &FontUse) -> Option<Self> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = file.bytes.clone();
        let font = Font::new(bytes, file.index)?;
        let mut settings = vec![(WEIGHT, wanted.weight)];
        if wanted.is_italic {
            let has_italic = font.axes().get_by_tag(ITALIC).is_some();
            settings.push(if has_italic { (ITALIC, 1.0) } else { (SLANT, ITALIC_SLANT) });
        }
        settings.retain(|(tag, _)| font.axes().get_by_tag(*tag).is_some());
        let axis = |&(tag, value): &(Tag, f32)| AxisValue {
            tag: u32::from_be_bytes(tag.to_be_bytes()),
            value,
        };
        let axes: Vec<_> = settings.iter().map(axis).collect();
        let font = if axes.is_empty() {
            font
        } else {
            font.instance_builder().variations(settings).build()
        };
        Some(Self { file, font, axes })
    }

    pub fn has_weights(&self) -> bool {
        self.font.axes().get_by_tag(WEIGHT).is_some()
    }

    pub fn has_italics(&self) -> bool {
        [ITALIC, SLANT].into_iter().any(|tag| self.font.axes().get_by_tag(tag).is_some())
    }

    /// Whether any of its glyphs has colours of its own.
    pub fn is_color(&self) -> bool {
        !self.font.color_glyphs().is_empty() || self.has_color_bitmaps()
    }

    /// Many fonts have black bitmaps too, which are only for small sizes on a screen.
    pub fn has_color_bitmaps(&self) -> bool {
        !self.font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS).is_empty()
    }

    pub fn units_per_em(&self) -> f32 {
        f32::from(self.font.units_per_em()).max(1.0)
    }

    pub fn reader(&self) -> GlyphReader<'_> {
        GlyphReader { font: ShaperFont::new(&self.font), units: self.units_per_em() }
    }
}

/// Reads a loaded font's glyphs.
pub(super) struct GlyphReader<'a> {
    font: ShaperFont<'a, 'a>,
    units: f32,
}

impl GlyphReader<'_> {
    pub fn glyph(&self, c: char) -> Option<u16> {
        let id = self.font.nominal_glyph(c.into())?.to_u32();
        id.try_into().ok().filter(|&id| id != 0)
    }

    pub fn has_small_capital(&self, c: char, language: &str) -> bool {
        let feature = Feature::new(SMALL_CAPITALS, 1, ..);
        self.shape(&c.to_string(), language, &[feature])
            != self.shape(&c.to_string(), language, &[])
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        self.font.glyph_h_advance(GlyphId::from(glyph)) as f32 / self.units
    }

    /// It gives `None` for a blank glyph.
    pub fn ink(&self, glyph: u16) -> Option<InkBox> {
        let ink = self.font.glyph_extents(GlyphId::from(glyph));
        let ink = ink.filter(|ink| ink.width > 0 && ink.height != 0)?;
        let ems = |units: i32| units as f32 / self.units;
        Some(InkBox {
            left: ems(ink.x_bearing),
            right: ems(ink.x_bearing.saturating_add(ink.width)),
            above: ems(ink.y_bearing),
            below: -ems(ink.y_bearing.saturating_add(ink.height)),
        })
    }

    /// The glyphs that a text becomes.
    pub fn shape(&self, text: &str, language: &str, features: &[Feature]) -> Vec<u16> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_language(Language::new(language));
        buffer.guess_segment_properties();
        if harfrust::shape(&self.font, &mut buffer, ShapeOptions::new().features(features)).is_err()
        {
            return Vec::new();
        }
        buffer.glyph_infos().iter().filter_map(|info| info.glyph_id.try_into().ok()).collect()
    }
}

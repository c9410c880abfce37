//! What a font's OpenType tables say: its glyphs, their small capitals, and their kerning.

use harfrust::{Buffer, Direction, Feature, Font, GlyphId, ShapeOptions, ShaperFont, Tag, shape};

/// Features that would join two characters into one glyph, or choose a glyph by its neighbours.
const CONTEXTUAL: [&[u8; 4]; 5] = [b"liga", b"clig", b"calt", b"rlig", b"ccmp"];

/// Lengths are in ems.
pub(super) struct Shaping<'a> {
    font: ShaperFont<'a, 'a>,
    units: f32,
}

impl<'a> Shaping<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self { font: ShaperFont::new(font), units: f32::from(font.units_per_em()).max(1.0) }
    }

    pub fn glyph(&self, c: char) -> Option<u32> {
        self.font.nominal_glyph(c.into()).map(GlyphId::to_u32).filter(|&glyph| glyph != 0)
    }

    pub fn small_capital(&self, c: char) -> Option<u32> {
        match self.run([(c, true)].into_iter())?.glyph_infos() {
            [only] if only.glyph_id != 0 && Some(only.glyph_id) != self.glyph(c) => {
                Some(only.glyph_id)
            }
            _ => None,
        }
    }

    pub fn advance(&self, glyph: u32) -> f32 {
        self.font.glyph_h_advance(glyph.into()) as f32 / self.units
    }

    /// Left, right, above and below.
    pub fn ink(&self, glyph: u32) -> Option<[f32; 4]> {
        let ink =
            self.font.glyph_extents(glyph.into()).filter(|ink| ink.width > 0 && ink.height != 0)?;
        let sides =
            [ink.x_bearing, ink.x_bearing + ink.width, ink.y_bearing, -ink.y_bearing - ink.height];
        Some(sides.map(|side| side as f32 / self.units))
    }

    /// What to add between `left` and each of `rights`. A flag asks for the small capital.
    pub fn kerning(&self, left: (char, bool), rights: &[(char, bool)]) -> Vec<f32> {
        let mut amounts = vec![0.0; rights.len()];
        let Some(buffer) = self.run(rights.iter().flat_map(|&right| [left, right])) else {
            return amounts;
        };
        for (infos, places) in
            buffer.glyph_infos().windows(2).zip(buffer.glyph_positions().windows(2))
        {
            if infos[0].cluster % 2 == 0 && infos[1].cluster == infos[0].cluster + 1 {
                let step = places[0].x_advance + places[1].x_offset - places[0].x_offset;
                amounts[infos[0].cluster as usize / 2] =
                    step as f32 / self.units - self.advance(infos[0].glyph_id);
            }
        }
        amounts
    }

    fn run(&self, text: impl Iterator<Item = (char, bool)>) -> Option<Buffer> {
        let mut features = CONTEXTUAL.map(|tag| Feature::new(Tag::new(tag), 0, ..)).to_vec();
        let mut buffer = Buffer::new();
        for (cluster, (c, small)) in (0..).zip(text) {
            buffer.push(c.into(), cluster);
            features.extend(small.then_some(Feature {
                tag: Tag::new(b"smcp"),
                value: 1,
                start: cluster,
                end: cluster + 1,
            }));
        }
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        shape(&self.font, &mut buffer, ShapeOptions::new().features(&features)).ok()?;
        Some(buffer)
    }
}

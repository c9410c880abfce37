//! What a font's OpenType tables say: its glyphs, their small capitals, and their kerning.

use harfrust::{Buffer, Direction, Feature, Font, GlyphId, ShapeOptions, ShaperFont, Tag, shape};

/// Features that would join two characters into one glyph, or choose a glyph by its neighbours.
const CONTEXTUAL: [&[u8; 4]; 5] = [b"liga", b"clig", b"calt", b"rlig", b"ccmp"];

/// A character to shape, which may be asked for as a small capital.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub char: char,
    is_small_capital: bool,
}

impl Letter {
    pub fn plain(char: char) -> Self {
        Self { char, is_small_capital: false }
    }

    pub fn small_capital(char: char) -> Self {
        Self { char, is_small_capital: true }
    }
}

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

/// One font file. All the lengths that it gives are in ems.
pub(super) struct Shaping<'a> {
    font: ShaperFont<'a, 'a>,
    units: f32,
}

impl<'a> Shaping<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self { font: ShaperFont::new(font), units: f32::from(font.units_per_em()).max(1.0) }
    }

    pub fn units_per_em(&self) -> f32 {
        self.units
    }

    pub fn glyph(&self, c: char) -> Option<u32> {
        self.font.nominal_glyph(c.into()).map(GlyphId::to_u32).filter(|&glyph| glyph != 0)
    }

    pub fn small_capital(&self, c: char) -> Option<u32> {
        match self.run([Letter::small_capital(c)].into_iter())?.glyph_infos() {
            [only] if only.glyph_id != 0 && Some(only.glyph_id) != self.glyph(c) => {
                Some(only.glyph_id)
            }
            _ => None,
        }
    }

    pub fn advance(&self, glyph: u32) -> f32 {
        self.font.glyph_h_advance(glyph.into()) as f32 / self.units
    }

    /// It gives `None` for a blank glyph.
    pub fn ink(&self, glyph: u32) -> Option<InkBox> {
        let ink =
            self.font.glyph_extents(glyph.into()).filter(|ink| ink.width > 0 && ink.height != 0)?;
        let ems = |units: i32| units as f32 / self.units;
        Some(InkBox {
            left: ems(ink.x_bearing),
            right: ems(ink.x_bearing + ink.width),
            above: ems(ink.y_bearing),
            below: ems(-ink.y_bearing - ink.height),
        })
    }

    /// What to add between `left` and each of `rights`.
    pub fn kerning(&self, left: Letter, rights: &[Letter]) -> Vec<f32> {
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

    fn run(&self, text: impl Iterator<Item = Letter>) -> Option<Buffer> {
        let mut features = CONTEXTUAL.map(|tag| Feature::new(Tag::new(tag), 0, ..)).to_vec();
        let mut buffer = Buffer::new();
        for (cluster, letter) in (0..).zip(text) {
            buffer.push(letter.char.into(), cluster);
            features.extend(letter.is_small_capital.then_some(Feature {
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

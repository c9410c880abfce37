//! Runs of a font file's glyphs, with the characters that they stand for.

use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::Point;
use cardpress_core::model::ids::FontId;
use krilla::text::{GlyphId, KrillaGlyph};
use std::borrow::Cow;

/// A reader of PDF takes a gap of about this many ems for the end of a word.
const WIDEST_GAP: f32 = 0.09;
/// And it overlooks a space that is much narrower than this.
const NARROWEST_SPACE: f32 = 0.17;
/// Glyphs are moved by whole parts of an em, of which there are so many, as short numbers pack well.
const STEPS_PER_EM: f32 = 1000.0;

/// Names one font file, as a face sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FontKey {
    pub face: FontId,
    pub part: usize,
}

/// What the glyphs of one run have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RunStyle {
    pub font: FontKey,
    /// The font's size in card units.
    pub size: f32,
    pub color: Color,
    pub is_right_to_left: bool,
}

/// One glyph on a card.
pub(super) struct PlacedGlyph<'a> {
    pub style: RunStyle,
    /// Its id in its font file.
    pub id: u16,
    /// Where its pen is, in card units.
    pub pen: Point,
    /// How far its font would move the pen, in ems.
    pub advance: f32,
    /// Neighbours with the same number stand together for the same `text`.
    pub cluster: usize,
    pub text: Cow<'a, str>,
    /// The character that its font has it for, if there is one.
    pub char: Option<char>,
}

#[derive(Clone)]
pub(super) struct GlyphRun {
    pub font: FontKey,
    pub size: f32,
    pub start: Point,
    pub squeeze: f32,
    /// They are in the order in which they are seen, and `text` is in the order of reading.
    pub glyphs: Vec<KrillaGlyph>,
    pub text: String,
    /// The ids of its glyphs, each with the text that it stands for when it is alone.
    pub meanings: Vec<(u16, String)>,
}

impl GlyphRun {
    /// There is at least one glyph, and all have one style.
    pub fn new(placed: &[PlacedGlyph<'_>], squeeze: f32) -> Self {
        let (RunStyle { font, size, is_right_to_left, .. }, start) =
            (placed[0].style, placed[0].pen);
        let clusters = Vec::from_iter(placed.chunk_by(|a, b| a.cluster == b.cluster));
        let texts = clusters.iter().map(|cluster| &*cluster[0].text);
        let text = if is_right_to_left { texts.rev().collect() } else { String::from_iter(texts) };
        let is_one_cluster = !is_right_to_left && hides_its_words(placed, squeeze);

        let (mut glyphs, mut meanings, mut done) = (Vec::new(), Vec::new(), 0);
        for cluster in clusters {
            let next = done + cluster[0].text.len();
            let range = match (is_one_cluster, is_right_to_left) {
                (true, _) => 0..text.len(),
                (false, true) => text.len() - next..text.len() - done,
                (false, false) => done..next,
            };
            done = next;
            for glyph in cluster {
                let (id, rise) = (GlyphId::new(glyph.id.into()), (start.y - glyph.pen.y) / size);
                glyphs.push(KrillaGlyph::new(
                    id,
                    glyph.advance,
                    0.0,
                    rise,
                    0.0,
                    range.clone(),
                    None,
                ));
                let alone = || (cluster.len() == 1).then(|| glyph.text.to_string());
                meanings.extend(
                    glyph.char.map(String::from).or_else(alone).map(|text| (glyph.id, text)),
                );
            }
        }
        let mut pen = 0.0;
        for (glyph, next) in glyphs.iter_mut().zip(&placed[1..]) {
            let lacking = (next.pen.x - start.x) / (size * squeeze) - pen - glyph.x_advance;
            glyph.x_advance += (lacking * STEPS_PER_EM).round() / STEPS_PER_EM;
            pen += glyph.x_advance;
        }
        // krilla cuts a form off where the pen stops, and the last letter may lean out past that.
        glyphs.last_mut().into_iter().for_each(|last| last.x_advance += 1.0);
        Self { font, size, start, squeeze, glyphs, text, meanings }
    }
}

/// Whether some glyphs are set so loosely or so tightly that a reader would part them into the wrong
/// words. Their text is then written beside them as a whole.
fn hides_its_words(placed: &[PlacedGlyph<'_>], squeeze: f32) -> bool {
    placed.iter().zip(&placed[1..]).filter(|(a, b)| a.cluster != b.cluster).any(|(glyph, next)| {
        let step = (next.pen.x - glyph.pen.x) / glyph.style.size;
        match &*glyph.text {
            " " => step < NARROWEST_SPACE,
            _ => glyph.advance > 0.0 && step - glyph.advance * squeeze > WIDEST_GAP,
        }
    })
}

//! Proving that a text has its glyphs and fits at its least size, without shaping it.
//!
//! The build asks that of every text, and most have room to spare. So this sets each character as
//! wide as the real shaper ever makes it, in any face and beside any other, and breaks lines only at
//! the plainest spaces. Where even that fits, the real text does. It takes only letters that stand
//! alone, as Latin ones do. Anything else is left to the real layout.

use super::breaks::list_marker;
use super::font::{Font, MISSING, larger};
use super::language::{Quotes, has_dotless_i};
use super::opentype::{Item, Typography};
use super::script::{script_of, stands_alone};
use super::setting::Setting;
use super::writer::Sink;
use crate::markup::{Mark, Token, tokens};
use crate::model::geometry::Rect;
use crate::model::ids::FontId;
use crate::model::layout::QuoteStyle;
use harfrust::{Buffer, Script};

/// Sizes lie on a grid, so the proof is for a size that is a few steps over the least.
const MARGIN: f32 = 1.05;
/// Only pairs of ASCII are measured. Any other character gets this many ems for its kerning.
const KERNING_ALLOWANCE: f32 = 0.3;

/// The most ems that each of a face's characters takes, in the order of the face's `chars`. A
/// character that cannot be gauged is infinitely wide, or lies past the end of the list.
pub fn widest_advances(font: &Font, language: &str) -> Vec<f32> {
    let chars = &font.face.chars;
    let count = chars.iter().rposition(|&c| stands_alone(c)).map_or(0, |last| last + 1);
    let (mut widest, mut buffer) = (vec![0.0; count], Buffer::new());
    let mut measure = |text: &str, part: u16, is_tracked: bool| {
        let script = text.chars().find_map(script_of).unwrap_or(Script::LATIN);
        let (range, part) = (0..text.len(), part.into());
        let item = Item { paragraph: text, range, part, script, is_right_to_left: false };
        let glyphs =
            font.shape(&item, Typography { language, features: &[], is_tracked }, &mut buffer);
        let mut clusters = glyphs.chunk_by(|a, b| a.at == b.at).peekable();
        while let Some(cluster) = clusters.next() {
            let end = clusters.peek().map_or(text.len(), |next| next[0].at);
            let letters = text.get(cluster[0].at..end).unwrap_or_default();
            let is_plain = cluster.iter().all(|glyph| glyph.index != MISSING && glyph.y == 0.0);
            let advance = cluster.iter().map(|glyph| glyph.advance + glyph.x.abs()).sum::<f32>();
            // The letters of a ligature share its width.
            let share =
                if is_plain { advance / letters.chars().count() as f32 } else { f32::INFINITY };
            for index in letters.chars().filter_map(|c| font.find(c)) {
                widest[index] = larger(widest[index], share);
            }
        }
    };
    let gauged = chars.iter().zip(&font.face.sources).filter(|(c, _)| stands_alone(**c));
    let ascii = Vec::from_iter(gauged.clone().filter(|(c, _)| c.is_ascii()));
    for (&c, source) in gauged {
        measure(c.encode_utf8(&mut [0; 4]), source.part, false);
        if c.is_ascii() {
            let others = ascii.iter().filter(|(_, other)| other.part == source.part);
            let pairs = String::from_iter(others.flat_map(|(other, _)| [c, **other]));
            measure(&pairs, source.part, false);
            measure(&pairs, source.part, true);
        }
    }
    for (width, &c) in widest.iter_mut().zip(chars).filter(|(_, c)| !c.is_ascii()) {
        *width += if stands_alone(c) { KERNING_ALLOWANCE } else { f32::INFINITY };
    }
    widest
}

/// The most room that any text of a style takes, in ems.
#[derive(Debug)]
pub(crate) struct Gauge<'a> {
    /// What [`widest_advances`] gives for each of the layout's fonts.
    advances: &'a [&'a [f32]],
    /// The width of each byte. It is infinite for all but the printable ASCII that each face has.
    widths: [f32; 256],
    /// How far ink reaches before the pen and past its advance.
    overhang: f32,
    above: f32,
    below: f32,
}

impl<'a> Gauge<'a> {
    pub fn new(setting: Setting<'_>, advances: &'a [&'a [f32]]) -> Option<Self> {
        let (style, layout) = (setting.style, setting.layout);
        let is_plain = style.outline.is_none() && !style.underline && style.features.is_empty();
        let is_spaced = style.tracking >= 0.0 && style.leading >= 0.0;
        if !is_plain || !is_spaced || style.min_size * MARGIN > style.size {
            return None;
        }
        let widths = [f32::INFINITY; 256];
        let mut gauge = Self { advances, widths, overhang: 0.0, above: 0.0, below: 0.0 };
        for c in ' '..='~' {
            gauge.widths[c as usize] = gauge.width(setting, c);
        }
        if style.quotes == QuoteStyle::Curly {
            // French puts a space beside each mark.
            let marks = Quotes::of(&layout.language).characters().map(|c| gauge.width(setting, c));
            let widest = 2.0 * marks.fold(0.0, larger);
            (gauge.widths['"' as usize], gauge.widths['\'' as usize]) = (widest, widest);
        }
        let (mut before, mut past) = (0.0, 0.0);
        for font in style.fonts.map(|id| setting.font(id)) {
            for metrics in (0..font.face.glyphs.len()).map(|glyph| font.metrics(glyph as u16)) {
                before = larger(before, -metrics.ink.left());
                past = larger(past, metrics.ink.right() - metrics.advance);
                gauge.above = larger(gauge.above, metrics.ink.above());
                gauge.below = larger(gauge.below, metrics.ink.below());
            }
        }
        for symbol in &layout.symbols {
            (before, past) = (larger(before, -symbol.margin), larger(past, -symbol.margin));
            gauge.above = larger(gauge.above, symbol.height - symbol.drop);
            gauge.below = larger(gauge.below, symbol.drop);
        }
        Some(Self { overhang: before + past, ..gauge })
    }

    fn width(&self, setting: Setting<'_>, c: char) -> f32 {
        let advance = |id: FontId| self.advances.get(id.index())?.get(setting.font(id).find(c)?);
        let advances = setting.style.fonts.map(|id| advance(id).copied().unwrap_or(f32::INFINITY));
        advances.into_iter().fold(0.0, larger) + setting.style.tracking
    }

    /// Whether the text that `write` gives surely has no problem in this box.
    pub fn proves(
        &self,
        setting: Setting<'_>,
        bounds: Rect,
        write: impl FnOnce(&mut Estimate<'_>),
    ) -> bool {
        let (style, &Self { overhang, above, below, .. }) = (setting.style, self);
        let size = style.min_size * MARGIN;
        let room = bounds.width / (size * style.min_squeeze) - overhang;
        let mut estimate = Estimate {
            gauge: self,
            setting,
            room,
            word: 0.0,
            line: 0.0,
            widest: 0.0,
            breaks: 0.0,
            paragraphs: 0.0,
        };
        write(&mut estimate);
        estimate.end_word();
        let pitch = style.leading + if above > 1.0 { above - 0.9 } else { 0.0 };
        let baseline =
            estimate.breaks * pitch + estimate.paragraphs * larger(style.paragraph_gap, 0.0);
        estimate.widest <= room && (above + baseline + below) * size <= bounds.height
    }
}

/// One text, as it is measured. What cannot be measured is infinitely wide.
pub(crate) struct Estimate<'a> {
    gauge: &'a Gauge<'a>,
    setting: Setting<'a>,
    room: f32,
    /// The word under way, the line before it, and the widest line so far.
    word: f32,
    line: f32,
    widest: f32,
    breaks: f32,
    paragraphs: f32,
}

impl Estimate<'_> {
    #[inline]
    fn end_word(&mut self) {
        if self.setting.style.wrap && self.line + self.word > self.room {
            (self.line, self.breaks) = (0.0, self.breaks + 1.0);
        }
        self.line += std::mem::take(&mut self.word);
        self.widest = larger(self.widest, self.line);
    }

    fn give_up(&mut self) {
        self.word = f32::INFINITY;
    }

    fn plain(&mut self, text: &str, upper: bool) {
        /// Bytes that are taken at once, which saves a branch for each word.
        const STRIDE: usize = 8;
        let Setting { style, layout, .. } = self.setting;
        // A marker may be all of a stretch, with its item in the next.
        let hangs = |line: &str| line.len() < 6 && !line.is_empty() || list_marker(line).is_some();
        let mut paragraphs = text.split('\n').skip(usize::from(self.line + self.word > 0.0));
        if upper && (!text.is_ascii() || has_dotless_i(&layout.language))
            || style.hang && paragraphs.any(hangs)
        {
            return self.give_up();
        }
        let (bytes, widths) = (text.as_bytes(), &self.gauge.widths);
        let mut at = 0;
        while at < bytes.len() && self.word.is_finite() {
            if let Some(block) = bytes[at..].first_chunk::<STRIDE>().filter(|_| !upper) {
                let width: f32 = block.iter().map(|&byte| widths[usize::from(byte)]).sum();
                // Far from the end of the line, no break is wanted.
                if self.line + self.word + width < self.room * 0.75 {
                    (self.word, at) = (self.word + width, at + STRIDE);
                    continue;
                }
            }
            let Some(c) = text[at..].chars().next() else { break };
            self.character(if upper { c.to_ascii_uppercase() } else { c });
            let starts_word = || bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
            let ends_word = |byte: u8| byte.is_ascii_graphic() && !b"([{\"'".contains(&byte);
            if c == ' ' && starts_word() && at > 0 && ends_word(bytes[at - 1]) {
                self.end_word();
            }
            at += c.len_utf8();
        }
    }

    fn character(&mut self, c: char) {
        self.word += match c {
            '\n' if self.setting.style.wrap => {
                self.end_word();
                (self.line, self.breaks, self.paragraphs) =
                    (0.0, self.breaks + 1.0, self.paragraphs + 1.0);
                0.0
            }
            _ if c.is_ascii() => self.gauge.widths[c as usize],
            _ => self.gauge.width(self.setting, c),
        };
    }
}

impl Sink for Estimate<'_> {
    fn rich(&mut self, text: &str) {
        self.value(text, false);
    }

    fn value(&mut self, text: &str, upper: bool) {
        let lacks_style = |&id: &FontId| {
            let face = &self.setting.font(id).face;
            face.lacks_style || face.parts.iter().any(|part| part.lacks_bold)
        };
        let lacks_a_face = self.setting.style.fonts.iter().any(lacks_style);
        for token in tokens(text) {
            match token {
                Token::Text(text) => self.plain(text, upper),
                Token::Symbol(braced) => self.symbol(&braced[1..braced.len() - 1]),
                Token::Italic(_) | Token::Bold(_) if lacks_a_face => self.give_up(),
                Token::Italic(_) | Token::Bold(_) | Token::Mark(_) | Token::EndMark => {}
                Token::Ruby(_) | Token::Tag(_) => self.give_up(),
            }
        }
    }

    fn words(&mut self, text: &str, upper: bool) {
        if text.contains('<') { self.give_up() } else { self.plain(text, upper) }
    }

    fn symbol(&mut self, name: &str) {
        let symbol = self.setting.layout.symbols.iter().find(|symbol| symbol.name == name);
        self.word +=
            symbol.map_or(f32::INFINITY, |symbol| symbol.width + 2.0 * larger(symbol.margin, 0.0));
    }

    fn mark(&mut self, _: Mark) {}

    fn end_mark(&mut self) {}
}

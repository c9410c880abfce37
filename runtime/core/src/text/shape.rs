//! Turning the characters of a styled text into glyphs, a paragraph at a time.

use super::bidi::Levels;
use super::font::{Font, Ink, MISSING};
use super::opentype::{Item, Typography};
use super::ruby;
use super::script::{EMOJI_SELECTOR, JOINER, is_attached, is_invisible, is_joined, script_of};
use super::script::{is_combining_mark, stands_alone};
use super::setting::Setting;
use super::shaped::{MissingGlyph, Piece, PieceKind, ShapedText};
use super::styled::{Look, RubyPair, SYMBOL, StyledText};
use super::words;
use crate::model::ids::FontId;
use crate::model::layout::BreakRules;
use harfrust::{Buffer, Script};
use std::ops::Range;

/// Shapes a whole text. Blank lines at its start and its end are left out.
pub(super) fn shape(setting: Setting<'_>, styled: &StyledText) -> ShapedText {
    let mut out = ShapedText::default();
    let mut shaper = Shaper {
        setting,
        styled,
        buffer: Buffer::new(),
        pieces: Vec::new(),
        missing: Vec::new(),
        pen: 0.0,
        previous: None,
    };
    let mut start = 0;
    for paragraph in styled.text.split('\n') {
        let range = start..start + paragraph.len();
        start = range.end + 1;
        let levels = match setting.layout.break_rules {
            BreakRules::Unicode => Levels::of(paragraph, &setting.layout.language),
            BreakRules::Basic => Levels::LEFT_TO_RIGHT,
        };
        let pieces = shaper.paragraph(range.clone(), &levels);
        let paragraph = words::Paragraph { range, pieces: &pieces, direction: levels.direction };
        words::add_paragraph(setting, styled, &paragraph, |before| shaper.hyphen(before), &mut out);
    }
    while out.words.pop_if(|word| word.pieces().is_empty()).is_some() {}
    for piece in &out.pieces {
        match piece.kind {
            PieceKind::Glyph | PieceKind::UnusedHyphen => out.glyph_looks |= 1 << piece.look,
            PieceKind::ColorGlyph | PieceKind::Symbol => out.has_pictures = true,
            PieceKind::Space => {}
        }
    }
    ShapedText { missing: shaper.missing, ..out }
}

struct Shaper<'a> {
    setting: Setting<'a>,
    styled: &'a StyledText,
    buffer: Buffer,
    /// The pieces of the paragraph so far.
    pieces: Vec<Piece>,
    missing: Vec<MissingGlyph>,
    pen: f32,
    /// The last glyph, for a face with no parts to kern against.
    previous: Option<PlacedGlyph>,
}

#[derive(Clone, Copy)]
struct PlacedGlyph {
    font: FontId,
    index: u16,
}

/// A paragraph, a reading or a hyphen.
#[derive(Clone, Copy)]
struct Passage<'a> {
    text: &'a str,
    /// The place of its first character in the styled text.
    start: usize,
    /// Every character has the look with this index, and the passage's own place. It is `None` for
    /// a paragraph, whose characters each have their own.
    look: Option<u8>,
    levels: &'a Levels,
    tracking: f32,
}

/// What the characters of one item have in common.
#[derive(Clone, Copy, PartialEq)]
struct ItemKey {
    drawer: Drawer,
    font: FontId,
    size: f32,
    rise: f32,
    script: Script,
    level: u8,
}

/// What draws a character.
#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    /// The part of its face with this index does.
    Part(usize),
    /// It is the one glyph that a face with no parts has for it, or else a box.
    OneGlyph,
    /// It is the layout's symbol with this index.
    Symbol(usize),
}

impl<'a> Shaper<'a> {
    fn paragraph(&mut self, range: Range<usize>, levels: &Levels) -> Vec<Piece> {
        let (styled, tracking) = (self.styled, self.setting.style.tracking);
        let text = &styled.text[range.clone()];
        let paragraph = Passage { text, start: range.start, look: None, levels, tracking };
        (self.pen, self.previous) = (0.0, None);
        self.pieces.reserve(text.len());
        let first_pair = styled.rubies.partition_point(|pair| pair.base.start < range.start);
        let mut done = 0;
        for pair in styled.rubies[first_pair..].iter().take_while(|pair| pair.base.end <= range.end)
        {
            let base = pair.base.start - range.start..pair.base.end - range.start;
            self.stretch(paragraph, done..base.start);
            done = base.end;
            self.ruby(paragraph, base, pair);
        }
        self.stretch(paragraph, done..text.len());
        if !text.is_ascii() && text.contains(is_combining_mark) {
            self.lift_accents();
        }
        std::mem::take(&mut self.pieces)
    }

    /// Sets a base and its reading from the same pen, and spreads the narrower over the other.
    fn ruby(&mut self, paragraph: Passage<'_>, base: Range<usize>, pair: &RubyPair) {
        let (first, start) = (self.pieces.len(), self.pen);
        self.stretch(paragraph, base.clone());
        let (split, end, previous) = (self.pieces.len(), self.pen, self.previous);
        let text = &self.styled.readings[pair.reading.clone()];
        let width = self.apart(text, pair.base.start, pair.look);
        for piece in &mut self.pieces[split..] {
            piece.x += start;
            // The reading moves with its base, as one, where a line is turned round.
            (piece.pen, piece.advance) = (start, (end - start).max(width));
            piece.level = paragraph.levels.at(base.start);
        }
        let spare = end - start - width;
        let (base_pieces, reading_pieces) = self.pieces[first..].split_at_mut(split - first);
        if spare < 0.0 {
            ruby::spread(base_pieces, &paragraph.text[base], -spare);
        } else {
            ruby::spread(reading_pieces, text, spare);
            reading_pieces.iter_mut().for_each(|piece| piece.pen = start);
        }
        (self.pen, self.previous) = (end - spare.min(0.0), previous);
    }

    /// The hyphen that would end a line after a piece.
    fn hyphen(&mut self, before: &Piece) -> Option<Piece> {
        let missing = self.missing.len();
        self.apart("-", before.at as usize, before.look);
        self.missing.truncate(missing);
        let (hyphen, pen) = (self.pieces.drain(..).next()?, before.pen + before.advance);
        let kind = PieceKind::UnusedHyphen;
        Some(Piece { x: pen + hyphen.x, pen, advance: 0.0, level: before.level, kind, ..hyphen })
    }

    /// Adds the pieces of a text that is no part of a paragraph, from a pen at 0. It gives their width.
    fn apart(&mut self, text: &str, at: usize, look: u8) -> f32 {
        let levels = &Levels::LEFT_TO_RIGHT;
        (self.pen, self.previous) = (0.0, None);
        let passage = Passage { text, start: at, look: Some(look), levels, tracking: 0.0 };
        self.stretch(passage, 0..text.len());
        self.pen
    }

    /// Parts some characters into items, each of one font, script and direction, and shapes those.
    fn stretch(&mut self, passage: Passage<'_>, range: Range<usize>) {
        let text = passage.text;
        // Digits and punctuation go with the letters before them, or else with those that follow.
        let before = text[..range.start].chars().next_back().and_then(script_of);
        let first = || text[range.clone()].chars().find_map(script_of);
        let mut script = before.or_else(first).unwrap_or(Script::LATIN);
        let (mut item, mut item_start) = (None::<ItemKey>, range.start);
        for (offset, c) in text[range.clone()].char_indices() {
            let at = range.start + offset;
            script = script_of(c).unwrap_or(script);
            let &Look { font, size, rise, .. } = self.look(self.look_index(passage, at));
            let previous = item.filter(|item| item.font == font).map(|item| item.drawer);
            let drawer = self.drawer(passage, at, c, self.setting.font(font), previous);
            let key = ItemKey { drawer, font, size, rise, script, level: passage.levels.at(at) };
            if item != Some(key) || matches!(drawer, Drawer::Symbol(_)) {
                item.inspect(|&item| self.item(passage, item_start..at, item));
                (item, item_start) = (Some(key), at);
            }
        }
        item.inspect(|&item| self.item(passage, item_start..range.end, item));
    }

    fn look_index(&self, passage: Passage<'_>, at: usize) -> u8 {
        passage.look.unwrap_or_else(|| self.styled.look_at(passage.start + at))
    }

    fn look(&self, index: u8) -> &'a Look {
        &self.styled.looks[usize::from(index)]
    }

    /// `c` is the character at `at`, and `previous` is what draws the one before it.
    fn drawer(
        &self,
        passage: Passage<'_>,
        at: usize,
        c: char,
        font: &Font,
        previous: Option<Drawer>,
    ) -> Drawer {
        let (before, after) = (&passage.text[..at], &passage.text[at + c.len_utf8()..]);
        let parts = &font.face.parts;
        if c == SYMBOL
            && passage.look.is_none()
            && let Some(index) = self.styled.symbol_at(passage.start + at)
        {
            return Drawer::Symbol(index);
        }
        if let Some(Drawer::Part(part)) = previous
            && (is_attached(c) || !c.is_ascii() && before.ends_with(JOINER))
            && (is_invisible(c) || parts[part].glyph_of(c).is_some())
        {
            return Drawer::Part(part);
        }
        if after.starts_with(EMOJI_SELECTOR)
            && let Some(part) =
                parts.iter().position(|part| part.is_color && part.glyph_of(c).is_some())
        {
            return Drawer::Part(part);
        }
        font.source(c).map_or(Drawer::OneGlyph, |source| Drawer::Part(source.part.into()))
    }

    fn item(&mut self, passage: Passage<'_>, range: Range<usize>, key: ItemKey) {
        match key.drawer {
            Drawer::Part(part) => self.shaped_glyphs(passage, range, key, part),
            Drawer::OneGlyph => self.single_glyphs(passage, range, key),
            Drawer::Symbol(index) => {
                let symbol = &self.setting.layout.symbols[index];
                let (width, margin) = (symbol.width * key.size, symbol.margin * key.size);
                let piece = self.piece(passage, range.start, index as u16, PieceKind::Symbol);
                let x = self.pen + margin;
                self.push(Piece { x, ..piece }, x + width + margin);
                self.previous = None;
            }
        }
    }

    fn shaped_glyphs(
        &mut self,
        passage: Passage<'_>,
        range: Range<usize>,
        key: ItemKey,
        part: usize,
    ) {
        let Setting { layout, style, .. } = self.setting;
        let tracking = if is_joined(key.script) { 0.0 } else { passage.tracking };
        let (script, is_right_to_left) = (key.script, key.level % 2 == 1);
        let item = Item { paragraph: passage.text, range, part, script, is_right_to_left };
        let (language, features) = (&*layout.language, &*style.features);
        let typography = Typography { language, features, is_tracked: tracking != 0.0 };
        let font = self.setting.font(key.font);
        let glyphs = font.shape(&item, typography, &mut self.buffer);
        for (index, glyph) in glyphs.iter().enumerate() {
            let is_picture = font.picture(glyph.index).is_some();
            let kind = if is_picture { PieceKind::ColorGlyph } else { PieceKind::Glyph };
            let piece = self.piece(passage, glyph.at, glyph.index, kind);
            // Tracking goes between two letters, and never between a letter and its marks.
            let is_spaced = match is_right_to_left {
                false => glyphs.get(index + 1).is_none_or(|next| next.at != glyph.at),
                true => index == 0 || glyphs[index - 1].at != glyph.at,
            };
            let (x, y) = (self.pen + glyph.x * key.size, glyph.y * key.size);
            let advance = glyph.advance * key.size + if is_spaced { tracking } else { 0.0 };
            self.push(Piece { x, y, ..piece }, self.pen + advance);
            if glyph.index == MISSING {
                let char = passage.text.get(glyph.at..).and_then(|rest| rest.chars().next());
                self.missing.extend(char.map(|char| MissingGlyph { char, font: key.font }));
            }
        }
    }

    fn single_glyphs(&mut self, passage: Passage<'_>, range: Range<usize>, key: ItemKey) {
        let font = self.setting.font(key.font);
        let chars = passage.text[range.clone()].char_indices();
        for (offset, char) in chars.filter(|(_, c)| !is_invisible(*c)) {
            let own = font.find(char).filter(|_| font.face.parts.is_empty());
            let index = own.map_or(MISSING, |glyph| glyph as u16 + 1);
            let previous =
                self.previous.filter(|glyph| glyph.font == key.font && passage.look.is_none());
            let kerning = previous.map_or(0.0, |previous| font.kerning(previous.index, index));
            let (x, advance) = (self.pen + kerning, font.metrics(index).advance * key.size);
            // The sums are in the order that gives released blobs their pixels, to the last bit.
            let end = match char.is_ascii_graphic() && char != '-' {
                true => self.pen + (kerning + advance + passage.tracking),
                false => x + advance + passage.tracking,
            };
            let piece = self.piece(passage, range.start + offset, index, PieceKind::Glyph);
            self.push(Piece { x, ..piece }, end);
            self.previous = Some(PlacedGlyph { font: key.font, index });
            if index == MISSING {
                self.missing.push(MissingGlyph { char, font: key.font });
            }
        }
    }

    /// A piece at the pen, for the character at a place in a passage.
    fn piece(&self, passage: Passage<'_>, at: usize, index: u16, kind: PieceKind) -> Piece {
        Piece {
            x: self.pen,
            y: 0.0,
            pen: self.pen,
            advance: 0.0,
            at: (passage.start + if passage.look.is_none() { at } else { 0 }) as u32,
            index,
            look: self.look_index(passage, at),
            level: passage.levels.at(at),
            kind,
        }
    }

    /// Adds a piece whose room ends at `end`.
    fn push(&mut self, piece: Piece, end: f32) {
        self.pieces.push(Piece { advance: end - piece.pen, ..piece });
        self.pen = end;
    }

    /// Puts over its letter each accent that its font left inside it. Many fonts say where an accent
    /// goes only for their commonest letters, and an accent from a fallback font has no place at all.
    fn lift_accents(&mut self) {
        /// The room under an accent, in ems.
        const GAP: f32 = 0.04;
        /// A mark that starts lower than this many ems is meant to touch or cross its letter.
        const LOWEST_ACCENT: f32 = 0.4;
        let (setting, styled) = (self.setting, self.styled);
        if setting.layout.break_rules == BreakRules::Basic {
            return;
        }
        let mut letter = Ink::NONE;
        for piece in &mut self.pieces {
            let (ink, look) =
                (setting.ink(&styled.looks, piece), styled.looks[usize::from(piece.look)]);
            let is_mark = piece.kind == PieceKind::Glyph
                && setting.font(look.font).metrics(piece.index).advance == 0.0;
            if !is_mark {
                let is_plain = styled.text[piece.at as usize..].starts_with(stands_alone);
                letter = Ink::NONE;
                letter.add(if is_plain && !look.is_ruby { ink } else { Ink::NONE }, piece.x);
                continue;
            }
            let (bottom, is_unplaced) = (-ink.below(), piece.x == piece.pen && piece.y == 0.0);
            if is_unplaced && (LOWEST_ACCENT * look.size..letter.above()).contains(&bottom) {
                piece.x = letter.left().midpoint(letter.right()) - ink.left().midpoint(ink.right());
                piece.y = letter.above() + GAP - bottom;
            }
            if !letter.is_none() {
                letter.add(setting.ink(&styled.looks, piece), piece.x);
            }
        }
    }
}

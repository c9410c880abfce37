//! Gathering a paragraph's pieces into measured words.

use super::font::{Ink, larger};
use super::script::{is_attached, stands_alone};
use super::setting::Setting;
use super::shaped::{Direction, Gap, Piece, PieceKind, ShapedText, Word};
use super::styled::{Break, SYMBOL, StyledText};
use super::{basic_breaks, breaks};
use crate::model::layout::{BreakRules, TextStyle};
use std::ops::Range;

pub(super) struct Paragraph<'a> {
    /// Its place in the styled text.
    pub range: Range<usize>,
    pub pieces: &'a [Piece],
    pub direction: Direction,
}

/// Adds a paragraph's pieces and words to a text. `hyphen` gives the hyphen to put after a piece.
pub(super) fn add_paragraph(
    setting: Setting<'_>,
    styled: &StyledText,
    paragraph: &Paragraph<'_>,
    mut hyphen: impl FnMut(&Piece) -> Option<Piece>,
    out: &mut ShapedText,
) {
    let text = &styled.text[paragraph.range.clone()];
    let marker = breaks::list_marker(text).filter(|_| setting.style.hang);
    let item_start = marker.map(|len| paragraph.range.start + len);
    let mut breaks = all_breaks(setting, styled, paragraph.range.clone());
    breaks.retain(|place| item_start.is_none_or(|start| place.at > start));
    breaks.push(Break { at: paragraph.range.end, gap: Gap::Paragraph });

    let (first_word, mut rest, mut text_start) =
        (out.words.len(), paragraph.pieces, paragraph.range.start);
    out.pieces.reserve(rest.len());
    for Break { at, gap } in breaks {
        let count = rest.iter().take_while(|piece| (piece.at as usize) < at).count();
        // A hyphen cannot part a ligature.
        if gap == Gap::Hyphen && rest.get(count).is_none_or(|next| next.at as usize != at) {
            continue;
        }
        let (pieces, after) = rest.split_at(count);
        let word = add_word(setting, styled, pieces, text_start..at, out);
        (rest, text_start) = (after, at);
        let Some(mut word) = word else {
            if let Some(last) = out.words[first_word..].last_mut() {
                last.gap = gap;
                last.space += pieces.iter().map(|piece| piece.advance).sum::<f32>();
            }
            continue;
        };
        if let Some(hyphen) = pieces.last().filter(|_| gap == Gap::Hyphen).and_then(&mut hyphen) {
            let ink = setting.ink(&styled.looks, &hyphen);
            word.end_right =
                larger(word.right, hyphen.x + ink.right() + setting.style.outline_margin());
            word.above = larger(word.above, ink.above() + setting.style.outline_width());
            out.pieces.push(hyphen);
        }
        out.words.push(Word { gap, direction: paragraph.direction, ..word });
    }
    if out.words.len() == first_word && first_word > 0 {
        let (piece, at) = (out.pieces.len(), paragraph.range.start);
        out.words.push(Word::new(piece..piece, at..at, Ink::NONE, 0.0));
    }
    let words = &mut out.words[first_word..];
    if paragraph.direction != Direction::LeftToRight {
        setting.measure_by_room(styled, words, &out.pieces);
    }
    if let Some(start) = item_start {
        hang(setting, styled, words, &out.pieces, start);
    }
}

/// The breaks that a paragraph's characters allow, with those that its writer noted.
fn all_breaks(setting: Setting<'_>, styled: &StyledText, range: Range<usize>) -> Vec<Break> {
    let (text, layout) = (&styled.text[range.clone()], setting.layout);
    let mut breaks = match layout.break_rules {
        BreakRules::Unicode => breaks::find(text, &layout.language),
        BreakRules::Basic => basic_breaks::find(text),
    };
    breaks.iter_mut().for_each(|place| place.at += range.start);
    let is_usable = |hint: &&Break| {
        let (before, after) = styled.text.split_at(hint.at);
        let is_in_word = !before.ends_with(' ') && !after.starts_with(' ');
        hint.gap != Gap::Hyphen || is_in_word && layout.break_rules == BreakRules::Unicode
    };
    let first_hint = styled.hints.partition_point(|hint| hint.at <= range.start);
    let hints = styled.hints[first_hint..].iter().take_while(|hint| hint.at < range.end);
    breaks.extend(hints.filter(is_usable));
    breaks.sort_by_key(|place| place.at);
    breaks.dedup_by_key(|place| place.at);
    breaks.retain(|place| {
        let next = styled.rubies.partition_point(|pair| pair.base.end <= place.at);
        styled.rubies.get(next).is_none_or(|pair| pair.base.start >= place.at)
    });
    breaks
}

/// Adds some pieces to a text, and gives the word that they are without the spaces at their ends.
fn add_word(
    setting: Setting<'_>,
    styled: &StyledText,
    pieces: &[Piece],
    text: Range<usize>,
    out: &mut ShapedText,
) -> Option<Word> {
    let is_space = |piece: &&Piece| {
        let is_ruby = styled.looks[usize::from(piece.look)].is_ruby;
        let is_blank = || setting.ink(&styled.looks, piece).is_none();
        styled.text.as_bytes()[piece.at as usize] == b' ' && !is_ruby && is_blank()
    };
    let leading = pieces.iter().take_while(is_space).count();
    let trailing = pieces[leading..].iter().rev().take_while(is_space).count();
    let own = out.pieces.len() + leading..out.pieces.len() + pieces.len() - trailing;
    let (before, rest) = pieces.split_at(leading);
    let (letters, after) = rest.split_at(rest.len() - trailing);
    let as_space = |piece: &Piece| Piece { kind: PieceKind::Space, ..*piece };
    out.pieces.extend(before.iter().map(as_space));
    out.pieces.extend_from_slice(letters);
    out.pieces.extend(after.iter().map(as_space));

    let (first, last) = (letters.first()?, letters.last()?);
    let text_end = after.first().map_or(text.end, |space| space.at as usize);
    let text = first.at as usize..text_end.max(first.at as usize);
    let mut word = setting.measure(styled, &out.pieces, own, text, last.pen + last.advance);
    word.space = after.iter().map(|piece| piece.advance).sum();
    Some(word)
}

/// Indents the later lines of a list's item, to where its own text starts.
fn hang(
    setting: Setting<'_>,
    styled: &StyledText,
    words: &mut [Word],
    pieces: &[Piece],
    start: usize,
) {
    let [first, others @ ..] = words else { return };
    let Some(piece) = pieces[first.pieces()].iter().find(|piece| piece.at as usize >= start) else {
        return;
    };
    let ink = setting.ink(&styled.looks, piece);
    let indent = match first.direction {
        Direction::LeftToRight if !ink.is_none() => {
            piece.x + ink.left() - setting.style.outline_margin() - first.left
        }
        _ => piece.pen - pieces[first.pieces()][0].pen,
    };
    // Opening the marker's letters would move the text from the edge that the later lines have.
    first.letters = 0;
    others.iter_mut().for_each(|word| word.indent = indent.max(0.0));
}

impl Setting<'_> {
    /// Measures the word that some of a text's pieces make. They end at `pen`.
    fn measure(
        &self,
        styled: &StyledText,
        all: &[Piece],
        pieces: Range<usize>,
        text: Range<usize>,
        pen: f32,
    ) -> Word {
        let (mut ink, mut tall, mut has_ruby) = (Ink::NONE, 0.0, false);
        for piece in &all[pieces.clone()] {
            let (own, look) =
                (self.ink(&styled.looks, piece), &styled.looks[usize::from(piece.look)]);
            ink.add(own, piece.x);
            // A script's own tall letters are left to the leading, which keeps its lines even.
            let is_letter = piece.kind == PieceKind::Glyph && look.size <= 1.0 && look.rise <= 0.0;
            if !is_letter || self.layout.break_rules == BreakRules::Basic {
                tall = larger(tall, own.above());
            }
            has_ruby |= look.is_ruby;
        }
        let is_loose = styled.text[text.clone()].chars().all(|c| stands_alone(c) || c == SYMBOL);
        let letters = if is_loose && !has_ruby { pieces.len().try_into().unwrap_or(0) } else { 0 };
        let mut word = Word { tall, letters, ..Word::new(pieces, text, ink, pen) };
        self.decorate(&mut word);
        word
    }

    /// Where a line runs both ways, any piece may come to lie at its end. So each word takes all its
    /// room, and as much more as any glyph of these words leans out of its own.
    fn measure_by_room(&self, styled: &StyledText, words: &mut [Word], all: &[Piece]) {
        let room_of = |pieces: &[Piece]| {
            let start = pieces.iter().map(|piece| piece.pen).fold(f32::INFINITY, f32::min);
            start..pieces.iter().map(|piece| piece.pen + piece.advance).fold(start, f32::max)
        };
        let mut lean = 0.0;
        let words_with_pieces = words.iter().map(|word| &all[word.pieces()]);
        for letter in words_with_pieces.flat_map(|pieces| pieces.chunk_by(|a, b| a.at == b.at)) {
            let room = room_of(letter);
            for piece in letter {
                // The pieces of a letter that runs from right to left will be turned round.
                let turned = room.start + room.end - 2.0 * piece.pen - piece.advance;
                let x = piece.x + if piece.level % 2 == 1 { turned } else { 0.0 };
                let ink = self.ink(&styled.looks, piece);
                lean =
                    larger(lean, larger(room.start - x - ink.left(), x + ink.right() - room.end));
            }
        }
        let margin = lean + self.style.outline_margin();
        for word in words.iter_mut().filter(|word| !word.pieces().is_empty()) {
            let (room, hyphen) = (room_of(&all[word.pieces()]), word.end_right - word.right);
            (word.left, word.right) = (room.start - margin, room.end + margin);
            (word.end_right, word.letters) = (word.right + 2.0 * hyphen, 0);
        }
    }

    /// Adds the room for an underline and an outline to a word's ink, so that they fit too.
    fn decorate(&self, word: &mut Word) {
        let style = self.style;
        if style.underline {
            word.below = word.below.max(TextStyle::UNDERLINE_DROP + TextStyle::UNDERLINE_WEIGHT);
        }
        word.left -= style.outline_margin();
        word.right += style.outline_margin();
        word.end_right = word.right;
        word.above += style.outline_width();
        word.tall += style.outline_width();
        word.below += style.outline_width();
    }

    /// Lets each word that is wider than `width` ems break between any two of its letters.
    pub fn split_wide_words(&self, styled: &StyledText, shaped: &mut ShapedText, width: f32) {
        let is_wide = |word: &Word| word.end_right - word.left + word.indent > width;
        if !shaped.words.iter().any(is_wide) {
            return;
        }
        let is_ruby = |piece: &Piece| styled.looks[usize::from(piece.look)].is_ruby;
        let is_one_letter = |a: &Piece, b: &Piece| {
            a.at == b.at || styled.text[b.at as usize..].starts_with(is_attached)
        };
        for word in std::mem::take(&mut shaped.words) {
            let pieces = &shaped.pieces[word.pieces()];
            if !is_wide(&word) || pieces.is_empty() || pieces.iter().any(is_ruby) {
                shaped.words.push(word);
                continue;
            }
            let (first, mut start) = (shaped.words.len(), word.pieces().start);
            for letter in pieces.chunk_by(is_one_letter) {
                let end = start + letter.len();
                let is_last = end == word.pieces().end;
                let text_end =
                    if is_last { word.text().end } else { shaped.pieces[end].at as usize };
                let text = (letter[0].at as usize).min(text_end)..text_end;
                let own = self.measure(styled, &shaped.pieces, start..end, text, letter[0].x);
                let Word { indent, direction, .. } = word;
                shaped.words.push(Word { gap: Gap::Tight, indent, direction, ..own });
                start = end;
            }
            let letters = &mut shaped.words[first..];
            if let Some(last) = letters.last_mut() {
                (last.gap, last.space) = (word.gap, word.space);
                last.end_right += word.end_right - word.right;
            }
            if word.direction != Direction::LeftToRight {
                self.measure_by_room(styled, letters, &shaped.pieces);
            }
        }
    }
}

//! Reading a text's markup, a stretch at a time, into a [`StyledText`].

use super::language::{Curler, push_capitals};
use super::script::{SOFT_HYPHEN, needs_dictionary};
use super::setting::Setting;
use super::shaped::Gap;
use super::stretches::{StretchKind, stretches};
use super::styled::{Break, Look, MAX_LOOKS, RubyPair, Run, SYMBOL, Span, StyledText, Subject};
use crate::markup::{Mark, Ruby, TagToken, Token, ruby_tokens, tokens};
use crate::model::layout::QuoteStyle;

const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// Tags and marks that lie inside more than this many others have no effect.
const MAX_DEPTH: usize = 32;

/// What a text is written to, a stretch at a time.
pub(crate) trait Sink {
    /// The layout's own rich text.
    fn rich(&mut self, text: &str);
    /// A card's rich text. Its tags work inside those of the layout, and end with it.
    fn value(&mut self, text: &str, upper: bool);
    /// A value that is not rich text. It may still have ruby.
    fn words(&mut self, text: &str, upper: bool);
    fn symbol(&mut self, name: &str);
    /// Marks what follows, up to [`Self::end_mark`].
    fn mark(&mut self, mark: Mark);
    fn end_mark(&mut self);
}

/// Memory that one writer leaves for the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct WriterMemory {
    open: Vec<Open>,
    capitals: String,
}

/// A tag or a mark that has not ended yet.
#[derive(Clone, Copy, Debug)]
struct Open {
    opener: Opener,
    /// The index of its span, if it has one.
    span: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Opener {
    /// It is the layout's tag with this index.
    Tag(usize),
    Mark(Mark),
}

#[derive(Clone, Copy, Default)]
struct Emphasis {
    is_italic: bool,
    is_bold: bool,
}

/// The first name of each kind that a text has, and that the layout lacks.
#[derive(Default)]
pub(crate) struct UnknownNames {
    pub symbol: Option<String>,
    pub tag: Option<String>,
}

pub(crate) struct Writer<'a> {
    setting: Setting<'a>,
    out: &'a mut StyledText,
    memory: &'a mut WriterMemory,
    emphasis: Emphasis,
    /// How many of the open tags belong to the layout, round the value that is being written.
    outer_tags: usize,
    /// The index of the look of what is written next. It is `None` after any markup.
    look: Option<u8>,
    ruby_part: Ruby,
    /// Where the base that is being written starts.
    base_start: Option<usize>,
    curler: Option<Curler>,
    unknown: UnknownNames,
}

impl<'a> Writer<'a> {
    pub fn new(
        setting: Setting<'a>,
        out: &'a mut StyledText,
        memory: &'a mut WriterMemory,
    ) -> Self {
        out.clear();
        memory.open.clear();
        let is_curly = setting.style.quotes == QuoteStyle::Curly;
        Self {
            setting,
            out,
            memory,
            emphasis: Emphasis::default(),
            outer_tags: 0,
            look: None,
            ruby_part: Ruby::Outside,
            base_start: None,
            curler: is_curly.then(|| Curler::new(&setting.layout.language)),
            unknown: UnknownNames::default(),
        }
    }

    pub fn finish(mut self) -> UnknownNames {
        self.ruby(Ruby::Outside);
        self.close_from(0);
        self.unknown
    }

    /// `outer` is the emphasis round the text, which its own tags work inside.
    fn markup(&mut self, text: &str, upper: bool, outer: Emphasis) {
        for token in tokens(text) {
            match token {
                Token::Text(text) => self.text(text, upper),
                Token::Symbol(braced) => self.symbol(&braced[1..braced.len() - 1]),
                Token::Italic(on) => self.emphasise(on != outer.is_italic, self.emphasis.is_bold),
                Token::Bold(on) => self.emphasise(self.emphasis.is_italic, on || outer.is_bold),
                Token::Ruby(next) => self.ruby(next),
                Token::Tag(tag) => self.tag(tag, upper),
                Token::Mark(mark) => self.mark(mark),
                Token::EndMark => self.end_mark(),
            }
        }
    }

    fn emphasise(&mut self, is_italic: bool, is_bold: bool) {
        (self.emphasis, self.look) = (Emphasis { is_italic, is_bold }, None);
    }

    fn tag(&mut self, token: TagToken<'_>, upper: bool) {
        let (tags, name) = (&self.setting.layout.tags, token.name());
        match tags.iter().position(|tag| tag.name == name) {
            Some(index) if token.opens() => {
                self.open(Opener::Tag(index), tags[index].is_span.then_some(Subject::Tag(index)))
            }
            Some(index) => self.close_last(|opener| opener == Opener::Tag(index)),
            None => {
                // `<P>` may well be part of a name, where `<br>` and `</P>` were meant as tags.
                if !token.opens() || name.chars().all(char::is_lowercase) {
                    self.unknown.tag.get_or_insert_with(|| name.into());
                }
                self.text(token.0, upper);
            }
        }
    }

    fn open(&mut self, opener: Opener, subject: Option<Subject>) {
        if self.memory.open.len() == MAX_DEPTH {
            return;
        }
        let (here, span) = (self.out.text.len(), subject.map(|_| self.out.spans.len()));
        self.out.spans.extend(subject.map(|subject| Span { subject, range: here..here }));
        self.memory.open.push(Open { opener, span });
        self.look = None;
    }

    fn close_last(&mut self, is_wanted: impl Fn(Opener) -> bool) {
        let own = &self.memory.open[self.outer_tags..];
        if let Some(index) = own.iter().rposition(|open| is_wanted(open.opener)) {
            self.close(self.outer_tags + index);
        }
    }

    fn close_from(&mut self, first: usize) {
        for index in (first..self.memory.open.len()).rev() {
            self.close(index);
        }
    }

    fn close(&mut self, index: usize) {
        if let Some(span) = self.memory.open.remove(index).span {
            self.out.spans[span].range.end = self.out.text.len();
        }
        self.look = None;
    }

    /// The look that the open tags and marks give.
    fn current_look(&self) -> Look {
        let Setting { style, layout, .. } = self.setting;
        let (mut look, mut fonts) = (Look::plain(style), &style.fonts);
        let (mut emphasis, mut changed_color) = (self.emphasis, None);
        for open in &self.memory.open {
            match open.opener {
                Opener::Tag(index) => {
                    let tag = &layout.tags[index];
                    fonts = style.fonts_in_tag(index).unwrap_or(fonts);
                    emphasis.is_italic ^= tag.is_italic;
                    emphasis.is_bold |= tag.is_bold;
                    look = look.inside(tag);
                }
                Opener::Mark(Mark::Raised) => changed_color = style.raised_color,
                Opener::Mark(Mark::Lowered) => changed_color = style.lowered_color,
                Opener::Mark(_) => {}
            }
        }
        let font = fonts[usize::from(emphasis.is_italic) + 2 * usize::from(emphasis.is_bold)];
        Look { font, color: changed_color.unwrap_or(look.color), ..look }
    }

    /// A text that has run out of looks goes on in its first.
    fn index_of(&mut self, look: Look) -> u8 {
        let looks = &mut self.out.looks;
        if !looks.contains(&look) && looks.len() < MAX_LOOKS {
            looks.push(look);
        }
        looks.iter().position(|known| *known == look).unwrap_or(0) as u8
    }

    /// Gives the current look to the characters that are added next.
    fn start_run(&mut self) {
        if self.look.is_none() {
            let look = self.index_of(self.current_look());
            if self.out.runs.last().is_none_or(|run| run.look != look) {
                self.out.runs.push(Run { start: self.out.text.len(), look });
            }
            self.look = Some(look);
        }
    }

    fn hint(&mut self, gap: Gap) {
        self.out.hints.push(Break { at: self.out.text.len(), gap });
    }

    /// Adds characters that have no markup, with the places at which a dictionary breaks them.
    fn text(&mut self, text: &str, upper: bool) {
        let Setting { hints, style, .. } = self.setting;
        if hints.is_empty() || self.ruby_part != Ruby::Outside {
            return self.cased(text, upper);
        }
        // Dictionaries saw each stretch between two tags alone, so one ends a word.
        if text.starts_with(needs_dictionary) && self.out.text.ends_with(needs_dictionary) {
            self.hint(Gap::Wide);
        }
        let mut written = 0;
        for stretch in stretches(text) {
            let gap = match stretch.kind {
                StretchKind::Phrase => Gap::Wide,
                StretchKind::Word if style.hyphenate && style.wrap => Gap::Hyphen,
                StretchKind::Word => continue,
            };
            for end in hints.breaks_in(stretch.text).map(|offset| stretch.start + offset) {
                let Some(part) = text.get(written..end) else { break };
                self.cased(part, upper);
                self.hint(gap);
                written = end;
            }
        }
        self.cased(&text[written..], upper);
    }

    fn cased(&mut self, text: &str, upper: bool) {
        if !upper {
            return self.characters(text);
        }
        let mut capitals = std::mem::take(&mut self.memory.capitals);
        capitals.clear();
        push_capitals(text, &self.setting.layout.language, &mut capitals);
        self.characters(&capitals);
        self.memory.capitals = capitals;
    }

    fn characters(&mut self, mut rest: &str) {
        if rest.is_empty() {
            return;
        }
        if self.ruby_part == Ruby::Reading {
            return self.reading(rest);
        }
        self.start_run();
        if self.ruby_part == Ruby::Base {
            self.base_start.get_or_insert(self.out.text.len());
        }
        let has_paragraphs = self.setting.style.wrap && self.ruby_part == Ruby::Outside;
        // Each character that needs more than copying starts with one of these bytes.
        let may_be_special = |byte: u8| matches!(byte, b'\t' | b'\n' | 0xc2 | 0xe2);
        while let Some(at) = rest.bytes().position(may_be_special) {
            self.curled(&rest[..at]);
            let mut chars = rest[at..].chars();
            match chars.next() {
                Some('\n') if has_paragraphs => self.out.text.push('\n'),
                Some('\n' | '\t') => self.out.text.push(' '),
                Some(SOFT_HYPHEN) => self.hint(Gap::Hyphen),
                Some(ZERO_WIDTH_SPACE) => self.hint(Gap::Tight),
                other => self.out.text.extend(other),
            }
            rest = chars.as_str();
        }
        self.curled(rest);
    }

    fn curled(&mut self, text: &str) {
        match &mut self.curler {
            Some(curler) => curler.push(text, &mut self.out.text),
            None => self.out.text.push_str(text),
        }
    }

    /// A reading that has no base is left out.
    fn reading(&mut self, text: &str) {
        if let Some(start) = self.base_start.take() {
            let look = self.index_of(self.current_look().of_reading(self.setting.style));
            let (base, end) = (start..self.out.text.len(), self.out.readings.len());
            self.out.rubies.push(RubyPair { base, reading: end..end, look });
        }
        let StyledText { rubies, readings, text: bases, .. } = self.out;
        if let Some(pair) = rubies.last_mut().filter(|pair| pair.base.end == bases.len()) {
            readings.extend(text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }));
            pair.reading.end = readings.len();
        }
    }

    fn ruby(&mut self, next: Ruby) {
        if next != Ruby::Reading {
            self.base_start = None;
        }
        self.ruby_part = next;
    }
}

impl Sink for Writer<'_> {
    fn rich(&mut self, text: &str) {
        self.markup(text, false, Emphasis::default());
    }

    fn value(&mut self, text: &str, upper: bool) {
        let outer = self.emphasis;
        self.outer_tags = self.memory.open.len();
        self.markup(text, upper, outer);
        self.ruby(Ruby::Outside);
        self.close_from(self.outer_tags);
        self.outer_tags = 0;
        self.emphasise(outer.is_italic, outer.is_bold);
    }

    fn words(&mut self, text: &str, upper: bool) {
        for token in ruby_tokens(text) {
            match token {
                Token::Text(text) => self.text(text, upper),
                Token::Ruby(next) => self.ruby(next),
                _ => {}
            }
        }
        self.ruby(Ruby::Outside);
    }

    fn symbol(&mut self, name: &str) {
        let Some(index) = self.setting.layout.find_symbol(name) else {
            // After a dollar sign, the braces are those of a `\${field}` that is meant to be printed.
            if !self.out.text.ends_with('$') {
                self.unknown.symbol.get_or_insert_with(|| name.into());
            }
            return ["{", name, "}"].into_iter().for_each(|text| self.characters(text));
        };
        // A symbol is no part of a base or a reading.
        self.ruby(Ruby::Outside);
        self.start_run();
        let start = self.out.text.len();
        self.out.text.push(SYMBOL);
        let range = start..self.out.text.len();
        self.out.spans.push(Span { subject: Subject::Symbol(index), range });
    }

    fn mark(&mut self, mark: Mark) {
        let subject = match mark {
            Mark::Keyword(index) => Some(Subject::Keyword(index as usize)),
            Mark::Card(id) => Some(Subject::Card(id)),
            Mark::Raised | Mark::Lowered => None,
        };
        self.open(Opener::Mark(mark), subject);
    }

    fn end_mark(&mut self) {
        self.close_last(|opener| matches!(opener, Opener::Mark(_)));
    }
}

//! The keys that say how a text is set, and the named styles that texts inherit them from.

use super::Resolver;
use super::decoration::is_off;
use super::keys::{OUTLINE, STYLE, by_language, named_style, outline};
use crate::hyphenation::can_hyphenate;
use crate::keys::*;
use cardpress_core::model::color::Color;
use cardpress_core::model::layout::{
    Align, Anchor, FontFeature, LineBreaks, Outline, QuoteStyle, TextStyle, VerticalAlign,
};
use cardpress_core::names::same_name;
use cardpress_core::text::language::is_tall;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt, suggest};
use cardpress_source::yaml::{Node, Table};

/// The default leading of a language whose marks stack high and low.
const TALL_LEADING: f32 = 1.5;

/// How a text that is too long is made to fit.
#[derive(Clone, Copy, PartialEq)]
pub enum TextFit {
    Wrap,
    Squeeze,
    Shrink,
}

keys! {
    mod style {
        /// The largest size of the text, in card units.
        SIZE = "size": Length;
        /// The size under which the build warns. The default is half of `size`.
        MIN_SIZE = "min_size": Length;
        /// A text may `wrap` into lines, or keep to one and `squeeze` or `shrink`.
        FIT = "fit": Choice<TextFit>(
            "a way to fit text",
            &[("wrap", TextFit::Wrap), ("squeeze", TextFit::Squeeze), ("shrink", TextFit::Shrink)]
        );
        /// How far text narrows before it shrinks.
        MIN_SQUEEZE = "min_squeeze": Number(0.05..=1.0);
        /// The line pitch, in ems. The default is 1.15, or 1.5 in a language such as Arabic or Thai.
        LEADING = "leading": Number(0.5..=8.0);
        /// The extra space between paragraphs, in ems.
        PARAGRAPH_GAP = "paragraph_gap": Number(0.0..=8.0);
        /// The extra space between letters, in ems.
        TRACKING = "tracking": Number(-0.2..=4.0);
        /// The size of a reading, in ems. The default is 0.5.
        RUBY_SIZE = "ruby_size": Number(0.1..=1.0);
        /// The text's colour, written as in CSS.
        COLOR = "color": Unparsed;
        /// The colour of a number that a game has raised.
        RAISED_COLOR = "raised_color": Unparsed;
        /// The colour of a number that a game has lowered.
        LOWERED_COLOR = "lowered_color": Unparsed;
        /// A band of colour round each letter: `{ color, width }`.
        OUTLINE = "outline": MapOf(&super::OUTLINE);
        /// Draws a line under the text.
        UNDERLINE = "underline": Boolean;
        /// OpenType features to turn on, or off with a `-`, such as `[onum, -liga]`.
        FEATURES = "features": Suggested(|| vec!["onum", "lnum", "tnum", "dlig", "-liga"]);
        /// `curly` gives straight quotes and apostrophes the forms of the text's language.
        QUOTES = "quotes": Choice<QuoteStyle>(
            "a kind of quotes",
            &[("curly", QuoteStyle::Curly), ("typed", QuoteStyle::AsTyped)]
        );
        /// Lets long words break with a hyphen, by the rules of the text's language.
        HYPHENATE = "hyphenate": Boolean;
        /// `even` chooses a paragraph's breaks together. The default, `greedy`, fills each line in turn.
        BREAKS = "breaks": Choice<LineBreaks>(
            "a way to break lines",
            &[("even", LineBreaks::Even), ("greedy", LineBreaks::Greedy)]
        );
        /// `font` places a text by its capitals and its baseline, and not by its own `ink`.
        ANCHOR = "anchor": Choice<Anchor>("an anchor", &[("font", Anchor::Font), ("ink", Anchor::Ink)]);
        /// Starts the later lines of a paragraph after its bullet or its number.
        HANG = "hang": Boolean;
        /// A colour, in which each blank line of the text is drawn as a rule.
        DIVIDER = "divider": Unparsed;
        /// Where each line lies across the box. The default, `start`, is the side that it is read from.
        ALIGN = "align": Choice<Align>(
            "an alignment",
            &[
                ("left", Align::Left),
                ("center", Align::Center),
                ("centre", Align::Center),
                ("right", Align::Right),
                ("justify", Align::Justify),
                ("start", Align::Start),
                ("end", Align::End),
            ]
        );
        /// Where the text lies down the box.
        VALIGN = "valign": Choice<VerticalAlign>(
            "an alignment",
            &[
                ("top", VerticalAlign::Top),
                ("middle", VerticalAlign::Middle),
                ("center", VerticalAlign::Middle),
                ("bottom", VerticalAlign::Bottom),
            ]
        );
        /// An earlier element. The box ends just before its ink.
        FILL_TO = "fill_to": Unparsed;
    }
}

/// An entry of `styles:`, as it is written.
#[derive(Clone)]
pub(super) struct NamedStyle<'n> {
    name: String,
    table: Table<'n>,
}

impl<'n> Resolver<'_, 'n> {
    /// Reads a style that has no fonts yet, from a table with all that it inherits.
    pub(super) fn text_style(&mut self, table: &Table<'n>) -> TextStyle {
        let [color, raised_color, lowered_color, divider] =
            [style::COLOR, style::RAISED_COLOR, style::LOWERED_COLOR, style::DIVIDER]
                .map(|key| self.color(key.node(table)?));
        let (reader, card) = (&mut self.reader, self.context.canvas.size);
        let (default, longest) = (TextStyle::default(), card.width.max(card.height));
        let fit = style::FIT.read(reader, table).unwrap_or(TextFit::Wrap);
        let size = style::SIZE.read_within(reader, table, 0.001..=longest);
        let size = size.unwrap_or(card.height / 36.0);
        let min_size = style::MIN_SIZE.read_within(reader, table, 0.0..=longest);
        let min_squeeze = if fit == TextFit::Squeeze { 0.5 } else { 1.0 };
        let leading = if is_tall(&self.schema.language) { TALL_LEADING } else { default.leading };
        let plain = TextStyle {
            size,
            min_size: min_size.unwrap_or(size / 2.0).min(size),
            min_squeeze: style::MIN_SQUEEZE.read(reader, table).unwrap_or(min_squeeze),
            leading: style::LEADING.read(reader, table).unwrap_or(leading),
            paragraph_gap: style::PARAGRAPH_GAP
                .read(reader, table)
                .unwrap_or(default.paragraph_gap),
            ruby_size: style::RUBY_SIZE.read(reader, table).unwrap_or(default.ruby_size),
            tracking: style::TRACKING.read(reader, table).unwrap_or(default.tracking),
            color: color.unwrap_or(default.color),
            raised_color,
            lowered_color,
            divider,
            align: style::ALIGN.read(reader, table).unwrap_or(default.align),
            valign: style::VALIGN.read(reader, table).unwrap_or(default.valign),
            wrap: fit == TextFit::Wrap,
            underline: style::UNDERLINE.read(reader, table).unwrap_or(false),
            quotes: style::QUOTES.read(reader, table).unwrap_or(default.quotes),
            breaks: style::BREAKS.read(reader, table).unwrap_or(default.breaks),
            anchor: style::ANCHOR.read(reader, table).unwrap_or(default.anchor),
            hang: style::HANG.read(reader, table).unwrap_or(false),
            ..default
        };
        let features = style::FEATURES.node(table).map_or(&[][..], Node::items);
        TextStyle {
            outline: self.outline(table, size),
            features: features.iter().filter_map(|node| self.feature(node)).collect(),
            hyphenate: self.hyphenates(table),
            ..plain
        }
    }

    /// Reads `onum`, `-liga`, or `salt=2` for a feature's second alternate.
    fn feature(&mut self, node: &Node<'_>) -> Option<FontFeature> {
        let word = self.reader.word(node)?;
        let (name, value) = match (word.strip_prefix('-'), word.split_once('=')) {
            (Some(name), _) => (name, Some(0)),
            (_, Some((name, value))) => (name.trim(), value.trim().parse::<u8>().ok()),
            _ => (word.strip_prefix('+').unwrap_or(&word), Some(1)),
        };
        let letters = <[u8; 4]>::try_from(name.to_ascii_lowercase().as_bytes()).ok();
        match letters.filter(|letters| letters.iter().all(u8::is_ascii_alphanumeric)).zip(value) {
            Some((tag, value)) => {
                if !is_registered_feature(&name.to_ascii_lowercase()) {
                    let warning = self
                        .reader
                        .place(node)
                        .warning(format!("OpenType has no feature `{name}`"));
                    self.reader.report.push(warning.with_hint(suggest(name, FEATURES.split(' '))));
                }
                Some(FontFeature { tag: u32::from_be_bytes(tag), value: value.into() })
            }
            None => {
                let hint = "a feature has four letters; write a list such as `[onum, -liga]`";
                self.reader.fail(node, format!("`{word}` is not an OpenType feature"), hint)
            }
        }
    }

    fn hyphenates(&mut self, table: &Table<'n>) -> bool {
        let (is_asked, tag) =
            (style::HYPHENATE.read(&mut self.reader, table), &self.schema.language);
        if let Some(node) = style::HYPHENATE.node(table).filter(|_| is_asked == Some(true))
            && can_hyphenate(tag) == Some(false)
        {
            let message =
                format!("Cardpress has no rules to hyphenate `{tag}`, so its words stay whole");
            let hint = format!(
                "type soft hyphens (U+00AD) in long words, and turn this off for `{tag}` under `languages`"
            );
            self.reader.report.push(self.reader.place(node).warning(message).with_hint(hint));
        }
        is_asked.unwrap_or(false)
    }

    /// `size` is that of the text.
    fn outline(&mut self, table: &Table<'n>, size: f32) -> Option<Outline> {
        let node = style::OUTLINE.node(table).filter(|node| !is_off(node))?;
        let (own, color) = self.table_or_color(&OUTLINE, node);
        let width =
            outline::WIDTH.read_within(&mut self.reader, &own, 0.0..=size * Outline::MAX_WIDTH);
        let color = color.map_or(Some(Color::BLACK.into()), |node| self.color(node))?;
        Some(Outline { color, width: width.map_or(1.0 / 16.0, |width| width / size) })
    }

    /// Declares the layout's styles. The language's keys outrank those of the style with their name.
    pub(super) fn declare_styles(&mut self, layout: &Table<'n>, language: &Table<'n>) {
        for (name, entry) in by_language::STYLES.read(&mut self.reader, layout).unwrap_or_default()
        {
            self.styles
                .push(NamedStyle { name, table: STYLE.read(&mut self.reader, &entry.value) });
        }
        for (name, entry) in
            by_language::STYLES.read(&mut self.reader, language).unwrap_or_default()
        {
            let changes = STYLE.read(&mut self.reader, &entry.value);
            if let Some(index) = self.find_style(&name, &entry.key) {
                self.styles[index].table = changes.over(&self.styles[index].table);
            }
        }
        // A mistake in a style is reported even if nothing uses it yet.
        for NamedStyle { table, .. } in self.styles.clone() {
            let table = self.inherit(&table, named_style::EXTEND.node(&table));
            self.only_check(|resolver| {
                resolver.text_style(&table);
                resolver.shadow(&table);
                resolver.font_choice(&table);
            });
        }
    }

    /// Gives a table with the keys of the style that `parent` names, and of that style's parents.
    pub(super) fn inherit(
        &mut self,
        table: &Table<'n>,
        mut parent: Option<&'n Node<'n>>,
    ) -> Table<'n> {
        let (mut whole, mut seen) = (table.clone(), Vec::new());
        while let Some(node) = parent
            && let Some(name) = self.reader.word(node)
            && let Some(index) = self.find_style(&name, node)
        {
            if seen.contains(&index) {
                let message = format!("the style `{name}` extends itself");
                self.reader.reject(node, message, "remove one `extend`");
                break;
            }
            seen.push(index);
            whole = whole.over(&self.styles[index].table);
            parent = named_style::EXTEND.node(&self.styles[index].table);
        }
        whole
    }

    fn find_style(&mut self, name: &str, node: &Node<'_>) -> Option<usize> {
        self.styles.iter().position(|style| same_name(&style.name, name)).or_else(|| {
            let hint = suggest(name, self.styles.iter().map(|style| &*style.name));
            self.reader.fail(node, format!("`{name}` is not a style"), hint)
        })
    }
}

/// The features of OpenType's registry that a designer may want on or off, but for the numbered ones.
const FEATURES: &str = "liga clig dlig hlig rlig calt kern onum lnum pnum tnum frac afrc zero ordn \
    smcp c2sc pcap c2pc unic case cpsp titl swsh cswh salt hist sups subs sinf numr dnom ornm nalt \
    aalt rand locl ccmp mark mkmk curs dist init medi fina isol falt jalt rclt mgrk ital opbd lfbd \
    rtbd size palt halt chws fwid hwid pwid qwid twid pkna hkna vkna ruby expt hojo jp04 jp78 jp83 \
    jp90 nlck smpl tnam trad hngl cpct";

/// `ss01` to `ss20` are stylistic sets, and `cv01` to `cv99` are variants of single characters.
fn is_registered_feature(name: &str) -> bool {
    let number = name.strip_prefix("ss").or(name.strip_prefix("cv"));
    number.is_some_and(|digits| digits.parse::<u8>().is_ok())
        || FEATURES.split(' ').any(|known| known == name)
}

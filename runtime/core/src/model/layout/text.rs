//! Text elements: what they say, and how it is set.

use super::{ColorRef, Counts};
use crate::model::color::Color;
use crate::model::ids::{ElementId, FontId, QueryId, RegionId};
use crate::model::schema::Brackets;
use std::ops::RangeInclusive;

/// No spacing and no symbol is longer than this many ems.
const MAX_EMS: f32 = 16.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub parts: Vec<Part>,
    pub style: TextStyle,
    /// The box ends before the ink of the last element drawn that has this one's name.
    pub fill_to: Option<ElementId>,
}

/// A stretch of a text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// The part is drawn only on cards that match.
    pub when: Option<QueryId>,
    pub segments: Vec<Segment>,
}

/// Some fixed rich text, and then a field's value with the filters of its `${field|filter}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment {
    pub literal: String,
    pub field: Option<usize>,
    /// A number has at least this many digits.
    pub pad: u8,
    /// This stands between a list's items.
    pub join: String,
    /// The value is set in capitals.
    pub upper: bool,
    /// The symbol that the value names is drawn in its place.
    pub symbol: bool,
    /// What lies between these brackets is set in italics.
    pub aside: Option<Brackets>,
    /// A paragraph's first few characters are set in bold if this follows them.
    pub lead: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// The fonts for text with no tag, in `<i>`, in `<b>`, and in both, in that order.
    pub fonts: [FontId; 4],
    /// The largest size, in card units. The text shrinks from it as far as it must.
    pub size: f32,
    /// Text still shrinks below this size, but the build warns.
    pub min_size: f32,
    /// The text narrows to this share of its width before it shrinks.
    pub min_squeeze: f32,
    /// The size of a reading over its base, in ems.
    pub ruby_size: f32,
    /// The distance from one baseline to the next, in ems.
    pub leading: f32,
    /// The extra space between paragraphs, in ems.
    pub paragraph_gap: f32,
    /// The extra space between letters, in ems.
    pub tracking: f32,
    pub color: ColorRef,
    /// The colour of a number that a game has made greater than the printed one.
    pub raised_color: Option<ColorRef>,
    /// The colour of a number that a game has made less than the printed one.
    pub lowered_color: Option<ColorRef>,
    pub align: Align,
    pub valign: VerticalAlign,
    /// The text may break into lines.
    pub wrap: bool,
    pub outline: Option<Outline>,
    pub underline: bool,
    /// The OpenType features that are turned on or off.
    pub features: Vec<FontFeature>,
    pub quotes: QuoteStyle,
    /// Words may break where the dictionary of the language says.
    pub hyphenate: bool,
    pub breaks: LineBreaks,
    pub anchor: Anchor,
    /// The later lines of a paragraph start after its bullet or its number.
    pub hang: bool,
    /// The fonts of each of the layout's tags that has a font of its own.
    pub tag_fonts: Vec<TagFonts>,
    /// Each blank line is drawn as a rule of this colour, and has no height of its own.
    pub divider: Option<ColorRef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FontFeature {
    /// Its four letters, such as `onum`, with the first in the highest byte.
    pub tag: u32,
    /// 0 turns it off, and 1 on. A higher number chooses among its alternates.
    pub value: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuoteStyle {
    AsTyped,
    /// Straight quotes become those of the text's language.
    Curly,
}

/// How a paragraph's breaks are chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineBreaks {
    /// Each line is filled in turn.
    Greedy,
    /// They are chosen together, so that the lines come out alike.
    Even,
}

/// What of a text is fitted and placed down its box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Ink,
    /// It is the room from the top of the first line's capitals to the last baseline, whatever
    /// the letters are.
    Font,
}

/// Where lines may break.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BreakRules {
    #[default]
    Unicode,
    /// They break at spaces, after dashes and between ideographs, and all run from left to right.
    Basic,
}

/// What `<name>…</name>` does to the words inside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub color: Option<ColorRef>,
    /// The size of its words, as a share of that of the words round it.
    pub size: f32,
    /// How far they stand above the baseline, in ems of the words round it.
    pub rise: f32,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    /// A draw list says where its words lie. That is so for each tag that a layout declares.
    pub is_span: bool,
}

impl Default for Tag {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: None,
            size: 1.0,
            rise: 0.0,
            is_bold: false,
            is_italic: false,
            is_underlined: false,
            is_struck: false,
            is_span: true,
        }
    }
}

impl Tag {
    /// Tags, however they are nested, keep words within these shares of their text's size.
    pub const SIZES: RangeInclusive<f32> = 0.2..=4.0;

    pub(super) fn is_sound(&self) -> bool {
        Self::SIZES.contains(&self.size) && (-1.0..=1.0).contains(&self.rise)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TagFonts {
    /// The tag's index among the layout's.
    pub tag: usize,
    /// They are in the order of [`TextStyle::fonts`].
    pub fonts: [FontId; 4],
}

/// A band of colour round each letter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    pub color: ColorRef,
    /// How far it reaches out from the letter, in ems, so that it shrinks with the text.
    pub width: f32,
}

impl Outline {
    /// In ems. A wider one would be a blot, and no longer follow the letters.
    pub const MAX_WIDTH: f32 = 0.5;
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            fonts: [FontId::default(); 4],
            size: 0.0,
            min_size: 0.0,
            min_squeeze: 1.0,
            ruby_size: 0.5,
            leading: 1.15,
            paragraph_gap: 0.0,
            tracking: 0.0,
            color: Color::BLACK.into(),
            raised_color: None,
            lowered_color: None,
            align: Align::Start,
            valign: VerticalAlign::Top,
            wrap: true,
            outline: None,
            underline: false,
            features: Vec::new(),
            quotes: QuoteStyle::AsTyped,
            hyphenate: false,
            breaks: LineBreaks::Greedy,
            anchor: Anchor::Ink,
            hang: false,
            tag_fonts: Vec::new(),
            divider: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    /// Lines lie at the side that their paragraph runs from.
    Start,
    End,
    Left,
    Center,
    Right,
    Justify,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
}

/// A picture that stands in a line of text. Its lengths are in ems.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    pub name: String,
    pub region: RegionId,
    pub width: f32,
    pub height: f32,
    /// How far it hangs below the baseline.
    pub drop: f32,
    /// The room on each side of it.
    pub margin: f32,
}

impl Text {
    pub fn segments(&self) -> impl Iterator<Item = &Segment> + Clone {
        self.parts.iter().flat_map(|part| &part.segments)
    }

    /// The indexes of the fields whose values it prints.
    pub fn fields(&self) -> impl Iterator<Item = usize> + Clone {
        self.segments().filter_map(|segment| segment.field)
    }

    pub(super) fn is_sound(&self, counts: Counts) -> bool {
        self.parts.iter().all(|part| counts.has_query(part.when)) && self.style.is_sound(counts)
    }
}

impl TextStyle {
    /// How many ems below the baseline an underline starts.
    pub const UNDERLINE_DROP: f32 = 0.11;
    /// How many ems thick an underline is.
    pub const UNDERLINE_WEIGHT: f32 = 0.06;

    /// The room that its outline needs at each end of a line, in ems of the narrowest letters.
    /// Squeezing narrows the letters, and not the outline.
    #[inline]
    pub fn outline_margin(&self) -> f32 {
        self.outline_width() / self.min_squeeze
    }

    /// How many ems its outline reaches past its letters.
    #[inline]
    pub fn outline_width(&self) -> f32 {
        self.outline.map_or(0.0, |outline| outline.width)
    }

    /// The fonts inside the tag with an index, if that has its own.
    pub(crate) fn fonts_in_tag(&self, tag: usize) -> Option<&[FontId; 4]> {
        self.tag_fonts
            .iter()
            .find(|tag_fonts| tag_fonts.tag == tag)
            .map(|tag_fonts| &tag_fonts.fonts)
    }

    /// Each colour that it uses.
    pub fn colors(&self) -> impl Iterator<Item = ColorRef> {
        let outline = self.outline.map(|outline| outline.color);
        let colors = [Some(self.color), self.raised_color, self.lowered_color, outline];
        colors.into_iter().flatten().chain(self.divider)
    }

    fn is_sound(&self, counts: Counts) -> bool {
        let in_tags = self.tag_fonts.iter().flat_map(|tag_fonts| &tag_fonts.fonts);
        self.fonts.iter().chain(in_tags).all(|font| font.index() < counts.fonts)
            && (1e-3..=1e6).contains(&self.size)
            && (0.05..=1.0).contains(&self.min_squeeze)
            && (0.05..=1.0).contains(&self.ruby_size)
            && (0.0..=Outline::MAX_WIDTH).contains(&self.outline_width())
            && are_small(&[self.leading, self.paragraph_gap, self.tracking])
    }
}

impl Symbol {
    pub(super) fn is_sound(&self) -> bool {
        self.width >= 0.0
            && self.height > 0.0
            && are_small(&[self.width, self.height, self.drop, self.margin])
    }
}

fn are_small(lengths: &[f32]) -> bool {
    lengths.iter().all(|ems| ems.abs() <= MAX_EMS)
}

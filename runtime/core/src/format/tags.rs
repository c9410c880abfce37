//! The tag of every field of the model that a blob stores.
//!
//! A tag is for ever: never change one, and never use one again after its field is gone. To store
//! a new field, give it the next number of its struct.

use super::chunks::{ChunkIndex, Codec};
use super::table::{Entry, Stored, Table, TableReader, choice, node, one_of, word};
use crate::error::Error;
use crate::model::break_hints::BreakHints;
use crate::model::build::Build;
use crate::model::color::Color;
use crate::model::contour::{Contour, Corners};
use crate::model::fonts::{
    AxisValue, FontFace, FontPart, Fonts, GlyphPage, GlyphPicture, LetterCase,
};
use crate::model::formula::{Formula, Operator, Step};
use crate::model::geometry::{Insets, Point, Rect, Size};
use crate::model::ids::{ChunkId, ColorRuleId, ElementId, FontId, QueryId, RegionId};
use crate::model::layout::*;
use crate::model::pictures::{Crop, Pictures, Region};
use crate::model::schema::*;

// These are used in several tables.

word!(ElementId, |id: Self| id.0, |word| Ok(Self(word)));
word!(ColorRuleId, |id: Self| id.0, |word| Ok(Self(word)));
word!(FontId, |id: Self| id.0, |word| Ok(Self(word)));
word!(QueryId, |id: Self| id.0, |word| Ok(Self(word)));
word!(RegionId, |id: Self| id.0, |word| Ok(Self(word)));
word!(Color, |color: Self| u32::from_le_bytes(color.to_bytes()), |word: u32| {
    Ok(Self::from_bytes(word.to_le_bytes()))
});
node!(Point { 1 => x, 2 => y });
node!(Size { 1 => width, 2 => height });
node!(Rect { 1 => x, 2 => y, 3 => width, 4 => height });
node!(Crop { 1 => focus, 2 => zoom });
node!(Brackets { 1 => open, 2 => close });

impl Stored for ChunkId {
    fn write(&self, tag: u32, table: &mut Table) {
        self.0.write(tag, table);
    }

    fn read(entry: Entry, reader: &mut TableReader<'_>) -> Result<Self, Error> {
        u64::read(entry, reader).map(Self)
    }
}

// The `SCHM` section holds a schema.

node!(Schema {
    1 => game,
    2 => title,
    3 => language,
    4 => languages,
    5 => fields,
    6 => groups,
    7 => sequences,
    8 => deck_formats,
    9 => version,
    10 => keywords,
    11 => order,
    12 => quantity,
    13 => boosters,
});
node!(Keywords { 1 => list, 2 => keyword_style, 3 => reminder_style; index });
node!(SortKey { 1 => field, 2 => descending });
node!(KeywordDef { 1 => name, 2 => shown, 3 => takes, 4 => text, 5 => reminder });
node!(FieldDef {
    1 => name,
    2 => key,
    3 => label,
    4 => aliases,
    5 => kind,
    6 => min,
    7 => max,
    8 => variants,
    9 => letters,
    10 => combinations,
    11 => within,
    12 => symbols,
    13 => printed,
    14 => derivation,
    15 => face_cases,
    16 => required,
    17 => in_play,
    18 => override_only,
    19 => is_reference,
    20 => is_color,
    21 => takes_keywords;
    variant_index
});
choice!(FieldKind {
    1 => Integer,
    2 => Stat,
    3 => Boolean,
    4 => Text,
    5 => RichText,
    6 => Enum,
    7 => List,
    8 => Set,
    9 => Art,
    10 => Flags,
    11 => Cost,
});
node!(VariantDef { 1 => name, 2 => label, 3 => source_label });
node!(Combination { 1 => name, 2 => bits });
node!(SymbolDef { 1 => name, 2 => value, 3 => flags });
node!(Derivation { 1 => from, 2 => outside, 3 => before, 4 => after, 5 => formula, 6 => words });
node!(Formula { 1 => steps });
one_of!(Step { 1 => Number, 2 => Field, 3 => Apply });
choice!(Operator {
    1 => Add,
    2 => Subtract,
    3 => Multiply,
    4 => Divide,
    5 => Remainder,
    6 => Min,
    7 => Max,
});
node!(FaceCase { 1 => when, 2 => rule });
choice!(FaceRule { 1 => Own, 2 => Front, 3 => Sum });
node!(QueryGroup { 1 => name, 2 => query });
node!(Sequence { 1 => name, 2 => stages });
node!(StageDef { 1 => name, 2 => steps });
node!(DeckFormatDef {
    1 => name,
    2 => label,
    3 => zones,
    4 => size,
    5 => limits,
    6 => count_by,
    7 => within,
});
node!(ZoneDef {
    1 => name,
    2 => label,
    3 => size,
    4 => holds,
    5 => is_outside,
    6 => alone,
    7 => pairs,
});
node!(CardPair { 1 => first, 2 => second });
node!(CountRange { 1 => min, 2 => max });
node!(CopyLimit { 1 => when, 2 => copies });
node!(FlagsWithin { 1 => field, 2 => zone });
node!(BoosterDef { 1 => name, 2 => slots });
node!(SlotDef { 1 => count, 2 => queries, 3 => fallback });
node!(WeightedQuery { 1 => query, 2 => weight });

// The `LAYT` section holds a layout.

node!(Layout {
    1 => max_width,
    2 => queries,
    3 => elements,
    4 => card_styles,
    5 => finishes,
    6 => symbols,
    7 => look,
    8 => color_rules,
    9 => named_colors,
    10 => card_order,
    11 => tags,
    12 => language,
    13 => break_rules,
});
choice!(BreakRules { 1 => Unicode, 2 => Basic });
node!(LayoutQuery { 1 => text, 2 => item_field });
node!(CardStyle { 1 => name, 2 => front, 3 => back, 4 => when, 5 => canvas });
node!(Canvas { 1 => size, 2 => print, 3 => bleed, 4 => radius });
node!(Element { 1 => name, 2 => when, 3 => face, 4 => cases, 5 => each });
node!(Each { 1 => field, 2 => split, 3 => count, 4 => leads, 5 => headings, 6 => separated_by });
node!(Case { 1 => when, 2 => placement, 3 => content, 4 => padding, 5 => decoration });
one_of!(Placement { 1 => Fixed, 2 => InFlow; 3 => Parent, 4 => Bleed });
node!(FlowItem { 1 => width, 2 => height, 3 => grow });
node!(Insets { 1 => top, 2 => right, 3 => bottom, 4 => left });
one_of!(Content { 1 => Image, 2 => Repeat, 3 => Art, 4 => Text, 5 => Group, 6 => Flow; 7 => Shape });
node!(Flow { 1 => children, 2 => direction, 3 => gap, 4 => justify, 5 => align, 6 => wrap });
choice!(Direction { 1 => Row, 2 => Column });
choice!(Justify {
    1 => Start,
    2 => Center,
    3 => End,
    4 => SpaceBetween,
    5 => SpaceAround,
    6 => SpaceEvenly,
});
choice!(CrossAlign { 1 => Stretch, 2 => Start, 3 => Center, 4 => End, 5 => Baseline });
node!(Decoration {
    1 => fill,
    2 => stroke,
    3 => contour,
    4 => mask,
    5 => shadow,
    6 => opacity,
    7 => rotation,
});
one_of!(Contour { 1 => Rounded; 2 => Square, 3 => Ellipse });
node!(Corners { 1 => top_left, 2 => top_right, 3 => bottom_right, 4 => bottom_left });
node!(Stroke { 1 => paint, 2 => width, 3 => dash });
node!(Dash { 1 => length, 2 => gap });
node!(Shadow { 1 => offset, 2 => blur, 3 => color });
one_of!(Paint { 1 => Solid, 2 => Gradient });
node!(Gradient { 1 => shape, 2 => stops });
one_of!(GradientShape { 1 => Linear, 2 => ToCorner, 3 => Radial });
node!(Radial { 1 => center, 2 => is_circle, 3 => extent });
choice!(Extent { 1 => FarthestCorner, 2 => FarthestSide, 3 => ClosestCorner, 4 => ClosestSide });
node!(Stop { 1 => color, 2 => position });
one_of!(ColorRef { 1 => Fixed, 2 => Rule });
node!(ColorRule { 1 => cases });
node!(ColorCase { 1 => when, 2 => value });
one_of!(ColorValue { 1 => Plain, 2 => Template });
node!(NamedColor { 1 => name, 2 => color });
node!(Image {
    1 => selectors,
    2 => choices,
    3 => tint,
    4 => pattern,
    5 => names,
    6 => fit,
    7 => crops,
});
node!(Selector { 1 => field, 2 => first, 3 => count });
node!(Repeat { 1 => image, 2 => count_field, 3 => step });
node!(Art { 1 => field, 2 => fit, 3 => placeholder, 4 => focus });
choice!(ArtFit { 1 => Cover, 2 => Contain });
node!(Text { 1 => parts, 2 => style, 3 => fill_to });
node!(Part { 1 => when, 2 => segments });
node!(Segment {
    1 => literal,
    2 => field,
    3 => pad,
    4 => join,
    5 => upper,
    6 => symbol,
    7 => aside,
    8 => lead,
});
node!(TextStyle {
    1 => fonts,
    2 => size,
    3 => min_size,
    4 => min_squeeze,
    5 => ruby_size,
    6 => leading,
    7 => paragraph_gap,
    8 => tracking,
    9 => color,
    10 => raised_color,
    11 => lowered_color,
    12 => align,
    13 => valign,
    14 => wrap,
    15 => outline,
    16 => underline,
    17 => features,
    18 => quotes,
    19 => hyphenate,
    20 => breaks,
    21 => anchor,
    22 => hang,
    23 => tag_fonts,
    24 => divider,
});
node!(FontFeature { 1 => tag, 2 => value });
choice!(QuoteStyle { 1 => AsTyped, 2 => Curly });
choice!(LineBreaks { 1 => Greedy, 2 => Even });
choice!(Anchor { 1 => Ink, 2 => Font });
node!(TagFonts { 1 => tag, 2 => fonts });
node!(Tag {
    1 => name,
    2 => color,
    3 => size,
    4 => rise,
    5 => is_bold,
    6 => is_italic,
    7 => is_underlined,
    8 => is_struck,
    9 => is_span,
});
node!(Outline { 1 => color, 2 => width });
choice!(Align { 1 => Left, 2 => Center, 3 => Right, 4 => Justify, 5 => Start, 6 => End });
choice!(VerticalAlign { 1 => Top, 2 => Middle, 3 => Bottom });
node!(Symbol { 1 => name, 2 => region, 3 => width, 4 => height, 5 => drop, 6 => margin });
node!(Finish { 1 => name, 2 => when, 3 => coats });
node!(Coat { 1 => elements, 2 => colors, 3 => foil, 4 => edge });
node!(Foil { 1 => effect, 2 => strength, 3 => period, 4 => slope, 5 => pattern });
choice!(Effect { 1 => Metal, 2 => Shimmer });
choice!(Pattern { 1 => Smooth, 2 => Facets, 3 => Lines, 4 => Glitter });

// The `FONT` section holds the fonts.

node!(Fonts { 1 => faces, 2 => break_hints });
node!(BreakHints { 1 => keys, 2 => offsets });
node!(FontFace {
    1 => hash,
    2 => pixels_per_em,
    3 => cap_height,
    4 => chars,
    5 => glyphs,
    6 => kerning,
    9 => parts,
    10 => sources,
    11 => pictures,
    12 => lacks_style,
    13 => pages,
});
node!(GlyphPage { 1 => first_glyph, 2 => width, 3 => levels });
node!(FontPart {
    1 => tables,
    2 => axes,
    3 => char_map,
    4 => glyphs,
    5 => first_glyph,
    6 => is_color,
    7 => lacks_bold,
});
node!(AxisValue { 1 => tag, 2 => value });
choice!(LetterCase { 1 => AsTyped, 2 => SmallCapital, 3 => FalseSmallCapital });
node!(GlyphPicture { 1 => glyph, 2 => region });

// The `IMGS` section holds the pictures.

node!(Pictures { 1 => regions, 2 => art_names, 3 => art_chunks, 4 => art_crops, 5 => halves });
node!(Region {
    1 => hash,
    2 => page,
    3 => page_width,
    4 => x,
    5 => y,
    6 => width,
    7 => height,
    8 => half,
});

// The `CHNK` section holds the index of chunks.

node!(ChunkIndex { 1 => chunks });
choice!(Codec { 1 => Raw, 2 => JpegLevels, 3 => Deflated });

// The `BASE` section of a patch holds the build that it was made for.

node!(Build { 1 => id, 2 => game, 3 => version, 4 => card_count });

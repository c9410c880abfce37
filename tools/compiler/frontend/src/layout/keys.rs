//! Every key of `layout.yaml`. A key's comment is what an editor shows for it.
//!
//! The keys of a text's style are in [`super::text_style`], beside the code that applies them.

use super::canvas::{MAX_BAKED_SIDE, PrintSize, SIZE_EXAMPLE};
use super::finish::ramp_names;
use super::fonts::built_in_families;
pub use super::text_style::style;
use crate::keys::*;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::layout::{ArtFit, CrossAlign, Justify, Pattern};
use cardpress_core::model::pictures::Crop;
use cardpress_core::model::record::MAX_FACES;

/// The `box` of an element that covers the card and its bleed.
pub const BLEED_BOX: &str = "bleed";
const GRADIENT_EXAMPLES: [&str; 2] =
    ["linear-gradient(180deg, white, black)", "radial-gradient(white, black)"];

/// A picture that has no other fit is stretched.
type PictureFit = Option<ArtFit>;

pub static FILE: MapKind = MapKind {
    id: "layout",
    what: "layout.yaml",
    groups: &[canvas::KEYS, top::KEYS, by_language::KEYS],
};
pub static ELEMENT: MapKind = MapKind {
    id: "element",
    what: "an element",
    groups: &[
        element::KEYS,
        case::KEYS,
        flow_item::KEYS,
        decoration::KEYS,
        shaded::KEYS,
        padded::KEYS,
        repeat::KEYS,
        image::KEYS,
        art::KEYS,
        cropped::KEYS,
        group::KEYS,
        row::KEYS,
        column::KEYS,
        flow::KEYS,
        text::KEYS,
        style::KEYS,
        font_choice::KEYS,
    ],
};
/// A case has the keys of an element, but for the first group.
pub static CASE: MapKind =
    MapKind { id: "case", what: "a case", groups: ELEMENT.groups.split_at(1).1 };
pub static STROKE: MapKind = MapKind { id: "stroke", what: "a stroke", groups: &[stroke::KEYS] };
pub static SHADOW: MapKind = MapKind { id: "shadow", what: "a shadow", groups: &[shadow::KEYS] };
pub static OUTLINE: MapKind =
    MapKind { id: "outline", what: "an outline", groups: &[outline::KEYS] };
pub static COLOR: MapKind =
    MapKind { id: "color", what: "a named colour", groups: &[color::KEYS, color_cases::KEYS] };
pub static COLOR_CASE: MapKind = MapKind {
    id: "color_case",
    what: "a case of a colour",
    groups: &[color_case::KEYS, color::KEYS],
};
/// An entry of `crops.yaml`.
pub static CROP: MapKind =
    MapKind { id: "crop", what: "a crop", groups: &[cropped::KEYS, crop::KEYS] };
pub static PART: MapKind = MapKind { id: "part", what: "a part of a text", groups: &[part::KEYS] };
pub static STYLE: MapKind = MapKind {
    id: "style",
    what: "a style",
    groups: &[named_style::KEYS, style::KEYS, font_choice::KEYS, shaded::KEYS],
};
pub static CARD_STYLE: MapKind =
    MapKind { id: "card_style", what: "a card style", groups: &[card_style::KEYS, canvas::KEYS] };
pub static FINISH: MapKind = MapKind { id: "finish", what: "a finish", groups: &[finish::KEYS] };
pub static COAT: MapKind = MapKind { id: "coat", what: "a coat", groups: &[coat::KEYS] };
pub static FONT: MapKind = MapKind { id: "font", what: "a font", groups: &[font::KEYS] };
pub static TAG: MapKind = MapKind { id: "tag", what: "a tag", groups: &[tag::KEYS] };
pub static SYMBOL: MapKind =
    MapKind { id: "symbol", what: "a symbol", groups: &[symbol::KEYS, symbol_style::KEYS] };
pub static SYMBOL_STYLE: MapKind =
    MapKind { id: "symbol_style", what: "`symbol_style`", groups: &[symbol_style::KEYS] };
pub static LANGUAGE: MapKind =
    MapKind { id: "language", what: "a language", groups: &[language::KEYS, by_language::KEYS] };

keys! {
    /// The layout has these, and each of its card styles may have them too.
    mod canvas {
        /// The card's `[width, height]` as it is cut, in card units.
        SIZE = "size": Numbers<2>(SIZE_EXAMPLE);
        /// Its printed `[width, height]`, in `mm`, `cm`, `in` or `pt`.
        PRINT = "print": PrintSize;
        /// How far past each edge the card is drawn for print: card units, or a length such as `3mm`.
        BLEED = "bleed": Unparsed;
        /// The radius of the card's corners on a screen: card units, or a length such as `3mm`.
        RADIUS = "radius": Unparsed;
    }

    mod top {
        /// Named colours. Each is a colour, or has a `color` and `cases`.
        COLORS = "colors": NamedMaps(&COLOR);
        /// The width in pixels that pictures and glyphs are baked for.
        MAX_WIDTH = "max_width": Number(16.0..=MAX_BAKED_SIDE as f32);
        /// The JPEG quality that artworks are stored at. Lower is smaller. The default is 90.
        ART_QUALITY = "art_quality": Number(1.0..=100.0);
        /// What is on a card, back to front.
        ELEMENTS = "elements": ListOf(&ELEMENT);
        /// The elements of the card back.
        BACK = "back": ListOf(&ELEMENT);
        /// Other ways to lay out the same cards.
        CARD_STYLES = "card_styles": NamedMaps(&CARD_STYLE);
        /// Foils. A card has the first whose `when` it matches.
        FINISHES = "finishes": NamedMaps(&FINISH);
        /// Other names and sizes for the pictures in `symbols/`.
        SYMBOLS = "symbols": NamedMaps(&SYMBOL);
        /// The size and place of every symbol.
        SYMBOL_STYLE = "symbol_style": MapOf(&super::SYMBOL_STYLE);
        /// Tags for rich text. With one named `hot`, a text may have `<hot>…</hot>`.
        TAGS = "tags": NamedMaps(&TAG);
        /// Fonts and text styles by language tag.
        LANGUAGES = "languages": NamedMaps(&LANGUAGE);
    }

    /// The layout has these, and each of its languages may have them too.
    mod by_language {
        /// Named families, from files in `fonts/`. A language's take the place of the layout's.
        FONTS = "fonts": NamedMaps(&FONT);
        /// Named text styles. A language's keys outrank those of the style with the same name.
        STYLES = "styles": NamedMaps(&STYLE);
        /// Characters to bake for text that is set in play.
        CHARACTERS = "characters": Word;
        /// A map from a character to the one to draw for it.
        SUBSTITUTE = "substitute": NamedValues;
    }

    mod language {
        /// Fonts to try after each family's own.
        FALLBACK = "fallback": Unparsed;
    }

    mod element {
        /// Its name in warnings, finishes, card styles and the draw list.
        NAME = "name": Word;
        /// Other values for its keys, each with a `when`. The first match wins.
        CASES = "cases": ListOf(&CASE);
        /// The face that it reads, from 1. Without that face it is skipped.
        FACE = "face": Number(1.0..=MAX_FACES as f32);
        /// Draws it once for each item of this field, or of `faces`, or so many times, with `${item}` and `${index}`.
        EACH = "each": Suggested(|| vec!["faces"]);
        /// What parts each item into its `${lead}` and its `${item}`, such as `":"`.
        SPLIT = "split": Unparsed;
        /// Splits only an item whose lead matches one of these, in which `#` is a number and `*` is any text.
        LEADS = "leads": Unparsed;
        /// A paragraph that matches one of these is the `${lead}` of the paragraphs under it. `#` is a number, and `*` is any text.
        HEADINGS = "headings": Unparsed;
        /// What parts a text's items, besides the end of a paragraph, such as `","`.
        SEPARATED_BY = "separated_by": Unparsed;
    }

    /// An element of any kind has these, and so has each of its cases.
    mod case {
        /// A query: the cards that this is for.
        WHEN = "when": Unparsed;
        /// `[x, y, width, height]` from its container's corner, or `bleed`. The default is all of the container.
        BOX = "box": Suggested(|| vec![BLEED_BOX]);
    }

    /// A child of a row or a column has these in place of a box.
    mod flow_item {
        /// Its width in a row or a column. The default follows from what it holds.
        WIDTH = "width": Number(LENGTHS);
        /// Its height in a row or a column. The default follows from what it holds.
        HEIGHT = "height": Number(LENGTHS);
        /// Its share of the room that is left in a row or a column.
        GROW = "grow": Number(0.0..=1000.0);
    }

    mod decoration {
        /// A colour or a gradient that fills its shape, under all else that it draws.
        FILL = "fill": Suggested(|| GRADIENT_EXAMPLES.into());
        /// A line inside its edge: `{ color, width, dash }`.
        STROKE = "stroke": MapOf(&super::STROKE);
        /// Its edge is its `box`, or the `ellipse` in that box.
        SHAPE = "shape": Choice<Contour>(
            "a shape",
            &[("box", Contour::Square), ("rectangle", Contour::Square), ("ellipse", Contour::Ellipse)]
        );
        /// The radius of its corners: one number, or four, clockwise from the top left.
        RADIUS = "radius": Clockwise;
        /// A picture that is stretched over its box. It shows only where that is opaque.
        MASK = "mask": Unparsed;
        /// From 0, unseen, to 1.
        OPACITY = "opacity": Number(0.0..=1.0);
        /// Turns it about the centre of its box, in degrees clockwise.
        ROTATE = "rotate": Number(-360.0..=360.0);
    }

    /// An element of any kind may have this, and so may a text style.
    mod shaded {
        /// A blurred copy of its shape under it: `{ offset, blur, color }`.
        SHADOW = "shadow": MapOf(&super::SHADOW);
    }

    mod padded {
        /// The room inside a text's, a row's or a column's edge: one number, `[down, across]`, or four, clockwise from the top.
        PADDING = "padding": Clockwise;
    }

    mod stroke {
        /// A colour or a gradient. The default is black.
        COLOR = "color": Suggested(|| GRADIENT_EXAMPLES.into());
        /// In card units. The default is 1/250 of the card's width.
        WIDTH = "width": Number(LENGTHS);
        /// `[dash, gap]`, in card units.
        DASH = "dash": Unparsed;
    }

    mod shadow {
        /// `[across, down]`, in card units.
        OFFSET = "offset": Numbers<2>("`[across, down]`");
        /// How soft its edge is, in card units, as in CSS.
        BLUR = "blur": Length;
        /// The default is half-clear black.
        COLOR = "color": Unparsed;
    }

    mod outline {
        /// The default is black.
        COLOR = "color": Unparsed;
        /// How far it reaches out from each letter, in card units. The default is 1/16 of the text's size.
        WIDTH = "width": Length;
    }

    mod color {
        /// A colour as CSS writes it, or the name of another. `${field}` is the card's value.
        COLOR = "color": Unparsed;
    }

    mod color_cases {
        /// Other colours for some cards, each with a `when`. The first match wins.
        CASES = "cases": ListOf(&COLOR_CASE);
    }

    mod color_case {
        /// A query: the cards that have this colour.
        WHEN = "when": Unparsed;
    }

    mod group {
        /// Elements whose boxes start at this one's corner, and that turn and fade with it.
        GROUP = "group": ListOf(&ELEMENT);
    }

    mod row {
        /// Elements that lie side by side.
        ROW = "row": ListOf(&ELEMENT);
    }

    mod column {
        /// Elements that lie one below another.
        COLUMN = "column": ListOf(&ELEMENT);
    }

    mod flow {
        /// The room between the children of a row or a column: one number, or `[down, across]`.
        GAP = "gap": Clockwise;
        /// Where the children lie along a row or a column.
        JUSTIFY = "justify": Choice<Justify>(
            "a way to justify",
            &[
                ("start", Justify::Start),
                ("center", Justify::Center),
                ("centre", Justify::Center),
                ("end", Justify::End),
                ("space-between", Justify::SpaceBetween),
                ("space-around", Justify::SpaceAround),
                ("space-evenly", Justify::SpaceEvenly),
                ("flex-start", Justify::Start),
                ("flex-end", Justify::End),
            ]
        );
        /// Where each child lies across a row or a column.
        ALIGN = "align": Choice<CrossAlign>(
            "a way to align children",
            &[
                ("stretch", CrossAlign::Stretch),
                ("start", CrossAlign::Start),
                ("center", CrossAlign::Center),
                ("centre", CrossAlign::Center),
                ("end", CrossAlign::End),
                ("baseline", CrossAlign::Baseline),
                ("flex-start", CrossAlign::Start),
                ("flex-end", CrossAlign::End),
            ]
        );
        /// `true` lets children that do not fit start a new row or column.
        WRAP = "wrap": Boolean;
    }

    /// An element that shows a picture may have this, and so may an entry of `crops.yaml`.
    mod cropped {
        /// `[across, down]`, each from 0 to 1: the point of a picture that comes nearest its box's centre.
        FOCUS = "focus": Focus;
    }

    mod crop {
        /// How many times as large the picture is as it must be to fill its box.
        ZOOM = "zoom": Number(1.0..=Crop::MAX_ZOOM);
    }

    mod image {
        /// Draws this file. `${field}` in the path picks one by a card's value.
        IMAGE = "image": Unparsed;
        /// The colours that the picture's greys become, from black to white.
        TINT = "tint": Unparsed;
        /// A picture may `stretch` to its box or `cover` it, or the box may `contain` it whole.
        FIT = "fit": Choice<PictureFit>(
            "a way to fit a picture",
            &[("stretch", None), ("contain", Some(ArtFit::Contain)), ("cover", Some(ArtFit::Cover))]
        );
    }

    mod repeat {
        /// Draws a picture as many times as this number field says.
        REPEAT = "repeat": Unparsed;
        /// The symbol that `repeat` draws.
        SYMBOL = "symbol": Unparsed;
        /// `[across, down]` from each repeat to the next.
        STEP = "step": Numbers<2>("`[across, down]`");
    }

    mod art {
        /// Draws the card's art, cropped to fill the box or whole.
        ART = "art": Choice<ArtFit>(
            "a way to fit art",
            &[("cover", ArtFit::Cover), ("contain", ArtFit::Contain)]
        );
        /// The art field to draw, if the game has several.
        FIELD = "field": Unparsed;
        /// The colours, dark to light, of a landscape for a card with no art.
        PLACEHOLDER = "placeholder": Unparsed;
    }

    mod text {
        /// Draws rich text, in which `${field}` is the card's value.
        TEXT = "text": ListOf(&PART);
        /// The text style. The element's own keys outrank it.
        STYLE = "style": Unparsed;
    }

    mod part {
        /// This part of the text.
        TEXT = "text": Unparsed;
        /// A query: the cards that have this part.
        WHEN = "when": Unparsed;
    }

    mod named_style {
        /// The style that this one starts from.
        EXTEND = "extend": Unparsed;
    }

    /// These keys of a text's style choose the font that is baked for it.
    mod font_choice {
        /// A family, or a file in `fonts/`.
        FONT = "font": Suggested(built_in_families);
        /// Sets the text in italics.
        ITALIC = "italic": Boolean;
        /// Sets the text in bold.
        BOLD = "bold": Boolean;
        /// From 100, thin, to 900, black, for a variable font. Any other is bold from 600.
        WEIGHT = "weight": Number(1.0..=1000.0);
        /// Sets the text in small capitals.
        SMALL_CAPS = "small_caps": Boolean;
        /// Letters that small caps leave alone.
        KEEP_CASE = "keep_case": Word;
    }

    mod tag {
        /// The colour of its words.
        COLOR = "color": Unparsed;
        /// Their size, such as `1.2em` or `80%` of that of the words round them.
        SIZE = "size": Suggested(|| vec!["1.2em"]);
        /// Their family, or a file in `fonts/`.
        FONT = "font": Suggested(built_in_families);
        /// Sets them in bold.
        BOLD = "bold": Boolean;
        /// Sets them in italics.
        ITALIC = "italic": Boolean;
        /// Draws a line under them.
        UNDERLINE = "underline": Boolean;
        /// Draws a line through them.
        STRIKE = "strike": Boolean;
    }

    mod font {
        /// The file in `fonts/` of the plain face.
        REGULAR = "regular": Unparsed;
        /// The file of the italic face.
        ITALIC = "italic": Unparsed;
        /// The file of the bold face.
        BOLD = "bold": Unparsed;
        /// The file of the bold italic face.
        BOLD_ITALIC = "bold_italic": Unparsed;
        /// Fonts to try for a character that the face lacks.
        FALLBACK = "fallback": Unparsed;
    }

    mod card_style {
        /// A query: the cards that have this style. Without one, it is used only by name.
        WHEN = "when": Unparsed;
        /// `default`, or a card style above. Without it, it starts empty.
        EXTEND = "extend": Suggested(|| vec!["default"]);
        /// The names of the parent's elements to leave out.
        WITHOUT = "without": Unparsed;
        /// Each replaces the parent's of its name, or goes on top.
        ELEMENTS = "elements": ListOf(&ELEMENT);
        /// Its own card back.
        BACK = "back": ListOf(&ELEMENT);
    }

    mod finish {
        /// A query: the cards that have it. Without one, it is used only by name.
        WHEN = "when": Unparsed;
        /// Slanted bands of colour, which slide as the card tilts.
        COATS = "coats": ListOf(&COAT);
    }

    mod coat {
        /// The names of elements. The default is every picture and fill.
        ON = "on": Unparsed;
        /// Colours that take the place of the ink's.
        METAL = "metal": Suggested(ramp_names);
        /// Colours that shine through the ink.
        SHIMMER = "shimmer": Suggested(ramp_names);
        /// How strongly it shows, from 0 to 1.
        STRENGTH = "strength": Number(0.0..=1.0);
        /// The card units across one round of the colours.
        WIDTH = "width": Length;
        /// The bands' slant from upright, from -80 to 80 degrees.
        ANGLE = "angle": Number(-80.0..=80.0);
        /// What a shimmer is embossed with.
        PATTERN = "pattern": Choice<Pattern>(
            "a pattern",
            &[
                ("smooth", Pattern::Smooth),
                ("facets", Pattern::Facets),
                ("lines", Pattern::Lines),
                ("glitter", Pattern::Glitter),
            ]
        );
        /// The colour of a hairline round the elements.
        EDGE = "edge": Unparsed;
    }

    mod symbol {
        /// Its picture in `symbols/`. The default is the one of its name.
        FILE = "file": Unparsed;
    }

    mod symbol_style {
        /// A symbol's height, in ems. The default is 0.9.
        HEIGHT = "height": Number(0.05..=8.0);
        /// How far it hangs below the baseline, in ems. The default is 0.12.
        DROP = "drop": Number(-8.0..=8.0);
        /// The space on each side of it, in ems. The default is 0.04.
        MARGIN = "margin": Number(-1.0..=8.0);
    }
}

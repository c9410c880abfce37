//! Every key of `layout.yaml`. A key's comment is what an editor shows for it.
//!
//! The keys of a text's style are in [`super::text_style`], beside the code that applies them.

use super::canvas::{MAX_BAKED_SIDE, PrintSize, SIZE_EXAMPLE};
use super::finish::Bands;
use super::fonts::built_in_families;
use super::picture::PictureFit;
pub use super::text_style::style;
use crate::keys::*;
use cardpress_core::model::layout::{ArtFit, Pattern};
use cardpress_core::model::record::MAX_FACES;

pub static FILE: MapKind =
    MapKind { id: "layout", what: "layout.yaml", groups: &[top::KEYS, by_language::KEYS] };
pub static ELEMENT: MapKind = MapKind {
    id: "element",
    what: "an element",
    groups: &[
        element::KEYS,
        case::KEYS,
        repeat::KEYS,
        image::KEYS,
        art::KEYS,
        fill::KEYS,
        text::KEYS,
        style::KEYS,
        font_choice::KEYS,
    ],
};
/// A case has the keys of an element, but for the first group.
pub static CASE: MapKind =
    MapKind { id: "case", what: "a case", groups: ELEMENT.groups.split_at(1).1 };
pub static PART: MapKind = MapKind { id: "part", what: "a part of a text", groups: &[part::KEYS] };
pub static STYLE: MapKind = MapKind {
    id: "style",
    what: "a style",
    groups: &[named_style::KEYS, style::KEYS, font_choice::KEYS],
};
pub static CARD_STYLE: MapKind =
    MapKind { id: "card_style", what: "a card style", groups: &[card_style::KEYS] };
pub static FINISH: MapKind = MapKind { id: "finish", what: "a finish", groups: &[finish::KEYS] };
pub static COAT: MapKind = MapKind { id: "coat", what: "a coat", groups: &[coat::KEYS] };
pub static FONT: MapKind = MapKind { id: "font", what: "a font", groups: &[font::KEYS] };
pub static SYMBOL: MapKind =
    MapKind { id: "symbol", what: "a symbol", groups: &[symbol::KEYS, symbol_style::KEYS] };
pub static SYMBOL_STYLE: MapKind =
    MapKind { id: "symbol_style", what: "`symbol_style`", groups: &[symbol_style::KEYS] };
pub static LANGUAGE: MapKind =
    MapKind { id: "language", what: "a language", groups: &[language::KEYS, by_language::KEYS] };

keys! {
    mod top {
        /// The card's `[width, height]`, in card units.
        SIZE = "size": Numbers<2>(SIZE_EXAMPLE);
        /// Its printed `[width, height]`, in `mm`, `cm`, `in` or `pt`.
        PRINT = "print": PrintSize;
        /// The width in pixels that pictures and glyphs are baked for.
        MAX_WIDTH = "max_width": Number(16.0..=MAX_BAKED_SIDE as f32);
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
    }

    /// An element of any kind has these, and so has each of its cases.
    mod case {
        /// A query: the cards that this is for.
        WHEN = "when": Unparsed;
        /// `[x, y, width, height]`. The default is the whole card.
        BOX = "box": Numbers<4>("`[x, y, width, height]`");
    }

    mod fill {
        /// Draws a rectangle of this colour.
        FILL = "fill": CssColor;
    }

    mod image {
        /// Draws this file. `${field}` in the path picks one by a card's value.
        IMAGE = "image": Unparsed;
        /// The colours that the picture's greys become, from black to white.
        TINT = "tint": CssColors;
        /// A picture may `stretch` to its box, or the box may `contain` it whole.
        FIT = "fit": Choice<PictureFit>(
            "a way to fit a picture",
            &[("stretch", PictureFit::Stretch), ("contain", PictureFit::Contain)]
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
        PLACEHOLDER = "placeholder": CssColors;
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
        /// Sets the text in small capitals.
        SMALL_CAPS = "small_caps": Boolean;
        /// Letters that small caps leave alone.
        KEEP_CASE = "keep_case": Word;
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
        METAL = "metal": Bands;
        /// Colours that shine through the ink.
        SHIMMER = "shimmer": Bands;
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
        EDGE = "edge": CssColor;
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

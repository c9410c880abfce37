//! What an editor offers and says for each key of `layout.yaml`.

use super::settings_json::Shape::{Any, Boolean, List, Named, One, Words};
use super::settings_json::{Definition, Key};

pub(super) const TOP: &[Key] = &[
    ("size", Any, "The card's `[width, height]`, in card units."),
    ("print", Any, "Its printed `[width, height]`, in `mm`, `cm`, `in` or `pt`."),
    ("max_width", Any, "The width in pixels that pictures and glyphs are baked for."),
    ("elements", List("element"), "What is on a card, back to front."),
    ("back", List("element"), "The elements of the card back."),
    ("card_styles", Named("card_style"), "Other ways to lay out the same cards."),
    ("finishes", Named("finish"), "Foils. A card has the first whose `when` it matches."),
    ("symbols", Named("symbol"), "Other names and sizes for the pictures in `symbols/`."),
    ("symbol_style", One("symbol_style"), "The size and place of every symbol."),
    ("languages", Named("language"), "Fonts and text styles by language tag."),
    ("styles", Named("style"), "Named text styles."),
    ("fonts", Named("font"), "Named families, from files in `fonts/`."),
    ("characters", Any, "Characters to bake for text that is set in play."),
    ("substitute", Any, "A map from a character to the one to draw for it."),
];

pub(super) const DEFINITIONS: &[Definition] = &[
    ("element", &[ELEMENT, CASE, TEXT]),
    ("case", &[CASE, TEXT]),
    ("part", &[PART]),
    ("style", &[STYLE, TEXT]),
    ("card_style", &[CARD_STYLE]),
    ("finish", &[FINISH]),
    ("coat", &[COAT]),
    ("font", &[FONT]),
    ("symbol", &[SYMBOL, SYMBOL_STYLE]),
    ("symbol_style", &[SYMBOL_STYLE]),
    ("language", &[LANGUAGE]),
];

const ELEMENT: &[Key] = &[
    ("name", Any, "Its name in warnings, finishes, card styles and the draw list."),
    ("face", Any, "The face that it reads, from 1. Without that face it is skipped."),
    ("cases", List("case"), "Other values for its keys, each with a `when`. The first match wins."),
];

const CASE: &[Key] = &[
    ("when", Any, "A query: the cards that this is for."),
    ("box", Any, "`[x, y, width, height]`. The default is the whole card."),
    ("fill", Any, "Draws a rectangle of this colour."),
    ("image", Any, "Draws this file. `${field}` in the path picks one by a card's value."),
    ("repeat", Any, "Draws a picture as many times as this number field says."),
    (
        "art",
        Words(&["cover", "contain"]),
        "Draws the card's art, cropped to fill the box or whole.",
    ),
    ("text", List("part"), "Draws rich text, in which `${field}` is the card's value."),
    ("symbol", Any, "The symbol that `repeat` draws."),
    ("step", Any, "`[across, down]` from each repeat to the next."),
    ("tint", Any, "The colours that the picture's greys become, from black to white."),
    (
        "fit",
        Words(&["wrap", "squeeze", "shrink", "stretch", "contain"]),
        "Of text: `wrap`, `squeeze` or `shrink`. Of a picture: `stretch` or `contain`.",
    ),
    ("field", Any, "The art field to draw, if the game has several."),
    ("placeholder", Any, "The colours, dark to light, of a landscape for a card with no art."),
    ("style", Any, "The text style. The element's own keys outrank it."),
];

const PART: &[Key] = &[
    ("text", Any, "This part of the text."),
    ("when", Any, "A query: the cards that have this part."),
];

const STYLE: &[Key] = &[
    ("extend", Any, "The style that this one starts from."),
    (
        "fit",
        Words(&["wrap", "squeeze", "shrink"]),
        "`wrap` breaks lines. The others keep one line.",
    ),
];

const TEXT: &[Key] = &[
    ("font", Words(&["serif", "serif-semibold", "sans"]), "A family, or a file in `fonts/`."),
    ("size", Any, "The largest size of the text, in card units."),
    ("min_size", Any, "The size under which the build warns. The default is half of `size`."),
    ("min_squeeze", Any, "How far text narrows before it shrinks."),
    (
        "align",
        Words(&["left", "center", "right", "justify"]),
        "Where each line lies across the box.",
    ),
    ("valign", Words(&["top", "middle", "bottom"]), "Where the text lies down the box."),
    ("leading", Any, "The line pitch, in ems. The default is 1.15."),
    ("paragraph_gap", Any, "The extra space between paragraphs, in ems."),
    ("tracking", Any, "The extra space between letters, in ems."),
    ("ruby_size", Any, "The size of a reading, in ems. The default is 0.5."),
    ("color", Any, "The text's colour, written as in CSS."),
    ("raised_color", Any, "The colour of a number that a game has raised."),
    ("lowered_color", Any, "The colour of a number that a game has lowered."),
    ("italic", Boolean, "Sets the text in italics."),
    ("bold", Boolean, "Sets the text in bold."),
    ("small_caps", Boolean, "Sets the text in small capitals."),
    ("keep_case", Any, "Letters that small caps leave alone."),
    ("fill_to", Any, "An earlier element. The box ends just before its ink."),
];

const CARD_STYLE: &[Key] = &[
    (
        "extend",
        Words(&["default"]),
        "`default`, or a card style above. Without it, it starts empty.",
    ),
    ("without", Any, "The names of the parent's elements to leave out."),
    ("elements", List("element"), "Each replaces the parent's of its name, or goes on top."),
    ("back", List("element"), "Its own card back."),
];

const FINISH: &[Key] = &[
    ("when", Any, "A query: the cards that have it. Without one, it is used only by name."),
    ("coats", List("coat"), "Slanted bands of colour, which slide as the card tilts."),
];

const COAT: &[Key] = &[
    ("metal", Words(&["silver", "gold", "rainbow"]), "Colours that take the place of the ink's."),
    ("shimmer", Words(&["silver", "gold", "rainbow"]), "Colours that shine through the ink."),
    ("on", Any, "The names of elements. The default is every picture and fill."),
    ("strength", Any, "From 0 to 1."),
    ("width", Any, "The card units across one round of the colours."),
    ("angle", Any, "The bands' slant from upright, from -80 to 80 degrees."),
    (
        "pattern",
        Words(&["smooth", "facets", "lines", "glitter"]),
        "What a shimmer is embossed with.",
    ),
    ("edge", Any, "The colour of a hairline round the elements."),
];

const FONT: &[Key] = &[
    ("regular", Any, "The file in `fonts/` of the plain face."),
    ("italic", Any, "The file of the italic face."),
    ("bold", Any, "The file of the bold face."),
    ("bold_italic", Any, "The file of the bold italic face."),
    ("fallback", Any, "Fonts to try for a character that the face lacks."),
];

const SYMBOL: &[Key] =
    &[("file", Any, "Its picture in `symbols/`. The default is the one of its name.")];

const SYMBOL_STYLE: &[Key] = &[
    ("height", Any, "A symbol's height, in ems. The default is 0.9."),
    ("drop", Any, "How far it hangs below the baseline, in ems. The default is 0.12."),
    ("margin", Any, "The space on each side of it, in ems. The default is 0.04."),
];

const LANGUAGE: &[Key] = &[
    ("fallback", Any, "Fonts to try after each family's own."),
    ("fonts", Named("font"), "Families that take the place of those with their names."),
    ("styles", Named("style"), "Keys that outrank those of the text styles with their names."),
    ("characters", Any, "Characters to bake for text that is set in play."),
    ("substitute", Any, "A map from a character to the one to draw for it."),
];

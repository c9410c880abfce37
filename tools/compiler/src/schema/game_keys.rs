//! What an editor offers and says for each key of `game.yaml`.

use super::settings_json::Shape::{Any, Boolean, List, Named, One, Words};
use super::settings_json::{Definition, Key};

pub(super) const TOP: &[Key] = &[
    ("title", Any, "The game's name for people. The default is its folder's name."),
    (
        "language",
        Any,
        "The tag of the language that the cards are written in. The default is `en`.",
    ),
    ("groups", Any, "Named queries. `is:NAME` then works in any query."),
    ("fields", Named("field"), "What a card may say, besides `id` and `name`."),
    ("rules", List("rule"), "Queries that every card must match."),
    ("keywords", Named("keyword"), "Abilities whose wording and reminder are written once."),
    ("keyword_style", Any, "What goes round each keyword, such as `<b>${keyword}</b>`."),
    ("reminder_style", Any, "What goes round each `${reminder}`. Empty turns reminders off."),
    (
        "decks",
        Named("deck_format"),
        "The formats that decks are built to. The first is the default.",
    ),
    ("sides", Boolean, "`true`, or a query: the cards whose faces each have a side."),
    ("sequences", Any, "Ordered data for a game to walk: lists of stages, or maps to their steps."),
];

pub(super) const DEFINITIONS: &[Definition] = &[
    ("field", &[FIELD]),
    ("derive", &[DERIVE]),
    ("span", &[SPAN]),
    ("rule", &[RULE]),
    ("keyword", &[KEYWORD]),
    ("deck_format", &[DECK_FORMAT]),
    ("zone", &[ZONE]),
    ("limit", &[LIMIT]),
    ("within", &[WITHIN]),
];

const FIELD: &[Key] = &[
    (
        "type",
        Words(&[
            "integer",
            "stat",
            "boolean",
            "text",
            "rich text",
            "enum",
            "list",
            "set",
            "flags",
            "cost",
            "reference",
            "art",
        ]),
        "What a card gives.",
    ),
    ("label", Any, "The name to show to people."),
    ("help", Any, "What an editor shows beside the field."),
    ("short", Any, "Other names for the field in queries: one, or a list."),
    ("min", Any, "The least value of an integer or a stat."),
    ("max", Any, "The greatest value of an integer or a stat."),
    ("values", Any, "A list of names, or a map from each name to the label that cards print."),
    ("printed", Any, "The only forms other than numbers that a stat may take."),
    ("letters", Any, "Of flags: one letter for each value."),
    ("combinations", Any, "Of flags: a map from names to lists of values."),
    ("match", Words(&["within"]), "Of flags: `within` makes `field:value` mean `<=`."),
    ("symbols", Any, "Of a cost: a map from each name to its value, or to `[value, flag, …]`."),
    ("derive", One("derive"), "Fills the field from fields above it, on a card that gives none."),
    (
        "faces",
        List("span"),
        "What a card with faces has: `own`, `front`, `sum`, or a list of cases.",
    ),
    ("default", Any, "The value of a card that gives none."),
    ("translate", Boolean, "`false` for a text that is the same in every language."),
    ("in_play", Boolean, "`true` for a field that only a running game sets."),
    ("override_only", Boolean, "`true` for a number or a list that a game cannot add to."),
    ("required", Boolean, "`true`, or a query: the cards that must give a value."),
    ("forbidden", Boolean, "`true`, or a query: the cards that must give none."),
];

const DERIVE: &[Key] = &[
    ("from", Any, "The field to read, or a list of them."),
    ("outside", Any, "Of flags: two brackets, between which symbols are left out."),
    ("before", Any, "Of a list or a set: takes the words before the first of these separators."),
    ("after", Any, "Of a list or a set: takes the words after the first of these separators."),
];

const SPAN: &[Key] = &[
    ("when", Any, "A query that the first face must match."),
    ("faces", Words(&["own", "front", "sum"]), "What the whole card then has."),
];

const RULE: &[Key] = &[
    ("require", Any, "A query that the card must match, with its defaults filled in."),
    ("when", Any, "A query: the cards that the rule is for. The default is all."),
    ("message", Any, "What to tell the designer."),
    (
        "severity",
        Words(&["error", "warning"]),
        "Whether a breach stops the build, as it does by default.",
    ),
];

const KEYWORD: &[Key] = &[
    ("takes", Any, "The names of its parameters."),
    ("text", Any, "How it is printed. The default is its name, then its parameters."),
    ("reminder", Any, "What follows it. It may use the parameters and `${name}`."),
];

const DECK_FORMAT: &[Key] = &[
    ("label", Any, "The name to show to people."),
    ("extend", Any, "A format above this one, whose rules it starts from."),
    ("zones", Named("zone"), "The parts of a deck, such as `main` and `side`."),
    ("min", Any, "The least cards in all zones together."),
    ("max", Any, "The most cards in all zones together."),
    ("copies", Any, "The most copies of a card, or `any`."),
    ("limits", List("limit"), "Exceptions to `copies`. The first that matches counts."),
    ("banned", Any, "Queries for the cards that are not allowed."),
    ("count_by", Any, "A field. Cards with the same value share a limit."),
    ("within", One("within"), "Keeps every card to the flags that one zone's cards have."),
];

const ZONE: &[Key] = &[
    ("label", Any, "The name to show to people."),
    ("min", Any, "The least cards."),
    ("max", Any, "The most cards."),
    ("holds", Any, "A query for the cards that may go here."),
];

const LIMIT: &[Key] = &[
    ("when", Any, "A query for the cards."),
    ("copies", Any, "The most copies of each, or `any`."),
];

const WITHIN: &[Key] =
    &[("field", Any, "A flags field."), ("of", Any, "The zone whose cards set the bounds.")];

//! What a drafted layout prints, as a look's template reads it. Every text here is quoted as YAML.

use super::places::Places;
use super::symbols::Symbol;
use super::{capital, quoted};
use crate::sheet::columns::fold;
use crate::sheet::infer::{Field, Kind};
use crate::sheet::vocabulary::{PROSE, Words};
use minijinja::{Value, context};

/// Colours that are dark enough for white text, after the words that ask for each.
const ACCENTS: [(Words, &str); 10] = [
    (Words("blue water sea"), "#1f5f9e"),
    (Words("red fire mythic"), "#a82c24"),
    (Words("green nature forest"), "#27703f"),
    (Words("yellow gold light rare"), "#96650f"),
    (Words("purple dark shadow"), "#613a9b"),
    (Words("teal air wind ice"), "#11727a"),
    (Words("pink rose"), "#a32a67"),
    (Words("brown earth orange"), "#7d4a26"),
    (Words("black common"), "#3c3e4a"),
    (Words("white silver metal"), "#5f6b7a"),
];
/// The gaps between more labelled values and flags would fill a card, so they run on as text.
const MAX_ROWS: usize = 32;
/// Longer text is hard to read if it is centred.
const MAX_BRIEF_CHARS: usize = 160;
/// Paragraphs with more typed lines than this are larger side by side than one below another.
const MAX_LINES_IN_A_COLUMN: usize = 24;

/// The names that the templates in `looks/` use.
pub(super) fn content(places: &Places<'_>, symbols: &[Symbol], cards: usize) -> Value {
    let mut details = places.details.clone();
    let paragraph = |field: &&Field<'_>| printed(field, &paragraph(field, &mut details), "\n");
    let mut paragraphs = Vec::from_iter(places.prose.iter().map(paragraph));
    let is_crowded = details.len() > MAX_ROWS;
    if is_crowded {
        paragraphs.extend(details.drain(..).map(|field| printed(field, &run_on(field), " ")));
    }
    let (flags, rows): (Vec<_>, Vec<_>) =
        details.iter().partition(|field| field.kind == Kind::Boolean);
    let bare = |field: &Field<'_>| printed(field, &value(field), "");
    let all_bare = |fields: &[&Field<'_>]| Vec::from_iter(fields.iter().map(|field| bare(field)));

    let typed_lines = places.prose.iter().map(|field| most(field, |cell| cell.lines().count()));
    let is_tall = !is_crowded
        && (4..=MAX_ROWS).contains(&places.prose.len())
        && typed_lines.sum::<usize>() > MAX_LINES_IN_A_COLUMN;
    let prose_chars = places.prose.iter().flat_map(|field| &field.cells).flat_map(|c| c.chars());
    let mut texts = paragraphs.iter().filter_map(|paragraph| paragraph.get_attr("text").ok());
    let has_leads = texts.any(|text| text.to_string().contains("<lead>"));
    let stat_queries = Vec::from_iter(places.badges.iter().map(|field| has(field)));
    let symbol =
        |symbol: &Symbol| context! { name => quoted(&symbol.name), file => quoted(&symbol.file) };
    context! {
        symbols => Vec::from_iter(symbols.iter().map(symbol)),
        accent => ACCENTS[0].1,
        accents => places.tint.map(accents).unwrap_or_default(),
        has_art => places.has_art,
        art_height => art_height(places),
        cost => places.cost.map(bare),
        is_cost_symbols => places.cost.is_some_and(|cost| cost.kind == Kind::RichText),
        kinds => all_bare(&places.line),
        has_panel => places.in_panel().next().is_some(),
        is_brief => paragraphs.len() <= 2 && prose_chars.count() <= MAX_BRIEF_CHARS * cards,
        is_tall,
        has_leads,
        paragraphs,
        rows => all_bare(&rows),
        flags => all_bare(&flags),
        flavor => all_bare(&places.flavor),
        stats => all_bare(&places.badges),
        has_a_stat => quoted(&stat_queries.join(" or ")),
        footer => Vec::from_iter(places.footer.iter().map(|field| printed(field, &footnote(field), ""))),
    }
}

/// One field, which prints `text`. As one part of a longer text, it has an `ending` after that.
fn printed(field: &Field<'_>, text: &str, ending: &str) -> Value {
    context! {
        name => quoted(&field.name),
        label => quoted(&label(field)),
        when => quoted(&has(field)),
        value => quoted(&value(field)),
        capitals => quoted(&format!("${{{}|upper}}", field.name)),
        text => quoted(text),
        part => quoted(&format!("{text}{ending}")),
    }
}

/// The greatest measure of any of a field's cells.
fn most(field: &Field<'_>, measure: impl Fn(&str) -> usize) -> usize {
    field.cells.iter().map(|cell| measure(cell)).max().unwrap_or(0)
}

/// The least height of the art, in card units. It is what the longest text leaves.
fn art_height(places: &Places<'_>) -> u32 {
    /// About what a new paragraph or a row wastes of a line.
    const PARAGRAPH_CHARS: usize = 25;
    let room = |field| most(field, |cell| cell.chars().count()) + PARAGRAPH_CHARS;
    match places.in_panel().map(room).sum::<usize>() {
        0..=120 => 440,
        121..=300 => 380,
        301..=600 => 310,
        _ => 240,
    }
}

/// A value that names a colour gets it, and the rest take those that are left.
fn accents(field: &Field<'_>) -> Vec<Value> {
    let values = field.values();
    let asked = |value: &str| {
        ACCENTS.iter().find(|accent| accent.0.has(&fold(value))).map(|accent| accent.1)
    };
    let taken = Vec::from_iter(values.iter().filter_map(|value| asked(value)));
    let colors = ACCENTS.iter().map(|accent| accent.1);
    let mut left = colors.clone().filter(|color| !taken.contains(color)).chain(colors.cycle());
    let case = |value: &&str| {
        let when = quoted(&format!("{}=\"{value}\"", field.name));
        context! { when, color => asked(value).or_else(|| left.next()) }
    };
    values.iter().map(case).collect()
}

fn value(field: &Field<'_>) -> String {
    format!("${{{}}}", field.name)
}

/// A header, with nothing in it that a layout's text would take for a field, a symbol or a tag.
fn label(field: &Field<'_>) -> String {
    capital(&field.label.replace(['{', '}'], "").replace("< ", "<").replace('<', "< "))
}

/// The query for the cards that have something to print for a field.
fn has(field: &Field<'_>) -> String {
    match field.kind {
        Kind::Boolean => format!("{}:yes", field.name),
        _ => format!("has:{}", field.name),
    }
}

fn labelled(field: &Field<'_>) -> String {
    let colon = if field.label.ends_with([':', '?']) { "" } else { ":" };
    format!("<lead>{}{colon}</lead> {}", label(field), value(field))
}

/// A card's main text has no label. `Ability Name` heads `Ability Text`, and so leaves `details`.
fn paragraph(field: &Field<'_>, details: &mut Vec<&Field<'_>>) -> String {
    let is_about = field.words.len() > 1 && field.says(PROSE);
    let heads = |other: &&Field<'_>| {
        is_about
            && other.kind != Kind::Boolean
            && other.words.contains(&field.words[0])
            && other.cells.len() == field.cells.len()
    };
    let is_main = field.words.last().is_some_and(|word| PROSE.has(word))
        && !field.label.contains(char::is_numeric);
    match details.iter().position(heads) {
        Some(at) => format!("<lead>{}</lead> — {}", value(details.remove(at)), value(field)),
        None if is_main || !field.is_headed => value(field),
        None => labelled(field),
    }
}

/// A short value as a sentence among many others.
fn run_on(field: &Field<'_>) -> String {
    match field.kind {
        Kind::Boolean => format!("<lead>{}.</lead>", label(field)),
        _ => labelled(field).replace(' ', "\u{a0}") + ".",
    }
}

/// A bare number would not say what it counts.
fn footnote(field: &Field<'_>) -> String {
    match field.kind {
        Kind::Integer | Kind::Stat if field.is_headed => {
            format!("{} {}", label(field), value(field))
        }
        _ => value(field),
    }
}

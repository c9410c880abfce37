//! Drafting a new game from a sheet's columns.

mod layout;
mod look;
mod places;
mod symbols;

pub use look::Look;

use super::columns::{Identity, fold, label, words};
use super::infer::{self, Field, Kind};
use super::order::SHEET_ORDER;
use super::table::Table;
use crate::import::Report;
use crate::import::write::Output;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::yaml::write::{Within, scalar};
use places::Places;
use std::path::Path;

/// As many as a game may have, less `key` and the sheet's order.
const MAX_COLUMNS: usize = 498;
const LAYOUT: &str = "layout.yaml";

/// Refuses a name or a sheet that no game can be drafted from.
pub(super) fn check(game: &str, table: &Table<'_>) -> Result<(), Diagnostic> {
    let allowed = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    if !game.starts_with(char::is_alphanumeric) || !game.chars().all(allowed) {
        return Err(Diagnostic::error(format!("`{game}` cannot name a game"))
            .with_hint("use letters, digits and `-`, as in `cardpress import mygame cards.csv`"));
    }
    if table.headers.len() > MAX_COLUMNS {
        return Err(Diagnostic::error(format!("the sheet has over {MAX_COLUMNS} columns"))
            .with_hint("give each card a row, and each field a column")
            .located(&table.header_locations[0]));
    }
    Ok(())
}

/// Refuses a look for a game whose layout is the designer's own by now.
pub(super) fn check_look_applies(root: &Path, game: &str, is_new: bool) -> Result<(), Diagnostic> {
    if is_new && !root.join(format!("assets-src/{game}/{LAYOUT}")).exists() {
        return Ok(());
    }
    let message = format!("`--look` is for a new game, and `{game}` has its layout already");
    Err(Diagnostic::error(message).with_hint(format!(
        "leave out `--look`. To change the look, import the sheet under another name, and copy \
         that game's {LAYOUT} and frames to assets-src/{game}"
    )))
}

/// The files of the game, but for any that are there already. `game.yaml` is last, as it is what
/// makes a folder a game.
pub(super) fn game(
    root: &Path,
    game: &str,
    table: &Table<'_>,
    look: Look,
    report: &mut Report,
) -> Result<Vec<Output>, Diagnostic> {
    let identity = Identity::find(table, |_| false);
    let is_drafted = |&column: &usize| {
        !identity.holds(column) && fold(&table.headers[column]) != fold(SHEET_ORDER)
    };
    let fields = infer::fields(table, (0..table.headers.len()).filter(is_drafted), &[SHEET_ORDER]);
    let places = Places::of(&fields, table.rows.len());
    let title = words(game).iter().map(|word| capital(word)).collect::<Vec<_>>().join(" ");

    report.say(format!("there is no game `{game}` yet, so it is drafted from the columns:"));
    report.say(match identity.name {
        Some(column) => format!("  {}: each card's name", label(table, column)),
        None => "  no column holds names, so the cards are numbered".into(),
    });
    for field in &fields {
        let (label, name, kind) = (&field.label, &field.name, field.kind.name());
        report.say(format!("  {label}: `{name}`, {kind}, {}", places.describe(field)));
    }

    let symbols = symbols::of(&fields);
    let layout = look.layout(layout::content(&places, &symbols, table.rows.len()));
    let layout = layout
        .map_err(|error| Diagnostic::error(format!("the layout cannot be drafted: {error}")))?;
    let asset = |name: &str, text: String| (format!("assets-src/{game}/{name}"), text);
    let mut files = vec![asset(LAYOUT, layout)];
    files.extend(look.pictures().iter().map(|&(name, picture)| asset(name, picture.into())));
    files.extend(
        symbols
            .into_iter()
            .map(|symbol| asset(&format!("symbols/{}", symbol.file), symbol.picture)),
    );
    files.push(("build/.gitignore".into(), "*\n!.gitignore\n".into()));
    files.push((format!("cards-src/{game}/game.yaml"), definition(&title, &fields, &places)));
    files.retain(|(name, _)| root.join(name).symlink_metadata().is_err());
    files.iter().filter(|(name, _)| name.ends_with(".yaml")).for_each(|file| report.wrote(&file.0));
    Ok(files.into_iter().map(|(name, text)| (root.join(name), text.into())).collect())
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text as a YAML value that may stand anywhere.
fn quoted(text: &str) -> String {
    scalar(text, Within::Flow)
}

fn definition(title: &str, fields: &[Field<'_>], places: &Places<'_>) -> String {
    let has_quantity = fields.iter().any(|field| field.kind == Kind::Quantity);
    let quantity = match has_quantity {
        true => "# An export makes this many copies of each card.\nquantity: quantity\n\n",
        false => "",
    };
    let mut text = format!(
        "# What a card may say. Every card also has an `id` and a `name`.\n\
         # This is a draft from a sheet's columns, and is yours to edit: only `--extend` adds to it.\n\
         title: {}\n\n\
         # Cards are listed and exported as the sheet has them.\n\
         order: {SHEET_ORDER}\n\n{quantity}\
         # A column fills the field that has its header as its name or its label.\n\
         fields:\n",
        quoted(title)
    );
    for field in fields {
        let about = match field.kind {
            Kind::Quantity => "How many copies a deck has",
            Kind::Art => "A file in the game's art/ folder",
            Kind::Boolean => "True or false",
            Kind::Integer => "A whole number. Make it a `stat` to allow X or 1+*",
            Kind::Stat => "A number, or a printed form such as X",
            Kind::Enum => "One of these values. Add a new one here, or import with `--extend`",
            Kind::List => "Any number of items",
            Kind::Text => "Text that is printed as it is",
            Kind::RichText => "Text with <b>, <i> and {symbols}",
        };
        let (name, kind, place) = (quoted(&field.name), field.kind.name(), places.describe(field));
        text += &format!("  # {about}. It is {place}.\n  {name}:\n    type: {kind}\n");
        if capital(&field.label) != capital(&field.name.replace('_', " ")) {
            text += &format!("    label: {}\n", quoted(&capital(&field.label)));
        }
        if field.kind == Kind::Enum {
            let values: Vec<_> = field.values().into_iter().map(|v| quoted(&capital(v))).collect();
            text += &format!("    values: [{}]\n", values.join(", "));
        }
        text += if field.kind == Kind::Quantity { "    min: 0\n    default: 1\n\n" } else { "\n" };
    }
    text += &format!(
        "  # A card's place in the sheet. An import keeps it, with gaps for new rows.\n  \
         {SHEET_ORDER}:\n    type: integer\n\n"
    );
    text + "  # What a later import finds a card by, where its id and its name would not.\n  \
            key:\n    type: text\n    translate: false\n\n\
            # A rule is a query that every card must match:\n\
            # rules:\n#   - { require: \"-name:TODO\", message: this card needs its name }\n"
}

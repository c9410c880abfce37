//! Other tools' deck files and ban lists.

mod bans;
mod list;
mod names;
mod source;
mod xml;
mod ydk;
mod zones;

pub use bans::{ban_list, ban_lists};
pub use source::DeckText;
pub(crate) use ydk::artwork_ids;
pub use zones::played;

use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Database, Deck, Error};
use cardpress_source::diagnostic::{DiagnosticExt, suggest};

const FORMATS: [&str; 7] = ["deck", "ydk", "ydke", "arena", "mtgo", "dek", "cod"];

/// The formats that suit a game's zones, with `deck` first.
pub fn formats(db: &Database) -> Vec<&'static str> {
    let has =
        |name| db.deck_formats().flat_map(|format| format.zones()).any(|zone| zone.name() == name);
    if has(zones::EXTRA) {
        vec!["deck", "ydk", "ydke"]
    } else if has(zones::SIDE) || has(zones::COMMANDER) {
        vec!["deck", "arena", "mtgo", "dek", "cod"]
    } else {
        vec!["deck", "cod"]
    }
}

/// Reads a deck in whichever format it is. Unknown cards stay in it. Errors call the file `shown`.
pub fn read(db: &Database, bytes: &[u8], shown: &str) -> Result<Deck, Diagnostic> {
    read_text(db, &DeckText::decode(bytes, shown, None)?)
}

/// As [`read`], for a file that is decoded already.
pub fn read_text(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let mut deck = if source.text().trim_start().starts_with('<') {
        xml::read(db, source)?
    } else if source.lines().any(|line| line.starts_with(ydk::SCHEME)) {
        ydk::read_url(db, source)?
    } else if ydk::is_file(source) {
        ydk::read_file(db, source)?
    } else if is_ours(db, source) {
        read_ours(db, source)?
    } else {
        list::read(db, source)?
    };
    deck.refresh(db);
    if deck.format.is_none() && deck.zone(zones::COMMANDER).next().is_some() {
        deck.format = zones::commander_format(db).map(|format| format.name().into());
    }
    Ok(deck)
}

/// Says what a deck was taken for, if it has a commander and its file names no format.
pub fn explain_choice(db: &Database, source: &DeckText, deck: &Deck) -> Option<String> {
    let format = db.deck_format(Some(deck.format.as_deref()?)).ok()?;
    let leaders =
        Vec::from_iter(deck.zone(zones::COMMANDER).map(|entry| format!("\"{}\"", entry.name)));
    let is_told = leaders.is_empty() || source.lines().any(|line| line.starts_with("format:"));
    (!is_told).then(|| {
        format!(
            "read as a {} deck, with {} in `{}`",
            format.label(),
            leaders.join(" and "),
            zones::COMMANDER
        )
    })
}

/// A deck as the text of a format, with a warning for each unknown card, and then for each thing lost.
pub fn write(
    db: &Database,
    deck: &Deck,
    format: &str,
) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let mut deck = deck.clone();
    deck.refresh(db);
    deck.entries.retain(|entry| entry.count > 0);
    let mut warnings =
        Vec::from_iter(unknown_cards(db, &deck).into_iter().map(Diagnostic::warning));
    let text = match format {
        "deck" => deck.to_string(),
        "ydk" => ydk::write_file(db, &deck, &mut warnings),
        "ydke" => ydk::write_url(db, &deck, &mut warnings)?,
        "arena" => list::write_arena(db, &deck, &mut warnings),
        "mtgo" => list::write_mtgo(db, &deck, &mut warnings),
        "dek" => xml::write_dek(db, &deck, &mut warnings),
        "cod" => xml::write_cod(db, &deck, &mut warnings),
        _ => {
            let error = Diagnostic::error(format!("`{format}` is not a kind of deck file"));
            return Err(error.with_hint(suggest(format, FORMATS)));
        }
    };
    Ok((text, warnings))
}

/// A message for each card of a deck that the game lacks.
pub(crate) fn unknown_cards(db: &Database, deck: &Deck) -> Vec<String> {
    let broken = db.deck_formats().take(1).flat_map(|rules| rules.check(deck, None));
    broken
        .filter(|violation| violation.rule() == "unknown-card")
        .map(|violation| violation.to_string())
        .collect()
}

/// A list of names has counts too, but few of its names start with a number.
fn is_ours(db: &Database, source: &DeckText) -> bool {
    let has_id = |line: &&str| {
        let key = line.split_whitespace().nth(1).and_then(|key| key.split('/').next());
        let rest = line.split_once(char::is_whitespace).unwrap_or_default().1;
        key.is_some_and(|key| key == "?" || key.parse::<u32>().is_ok())
            && db.named(rest.trim()).next().is_none()
    };
    let counted = || source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    match counted().count() {
        0 => source.lines().any(|line| line == "[main]") || source.text().parse::<Deck>().is_ok(),
        lines => counted().filter(has_id).count() * 2 >= lines + usize::from(!has_heading(source)),
    }
}

fn has_heading(source: &DeckText) -> bool {
    source.lines().any(|line| line.starts_with('[') && line.ends_with(']'))
}

fn read_ours(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let mut deck: Deck = source.text().parse().map_err(|error| match error {
        Error::Syntax { line, message, .. } => {
            source.error(source.lines().nth(line - 1).unwrap_or_default(), &message)
        }
        error => source.error_at(0, &error.to_string()),
    })?;
    for entry in deck.entries.iter_mut().filter(|entry| entry.id.is_none()) {
        entry.id = names::find(db, &entry.name, None).map(|card| card.id());
    }
    Ok(deck)
}

//! EDOPro's `.ydk` files and `ydke://` URLs, which list one id a copy.

use super::names;
use super::source::DeckText;
use super::zones::{self, EXTRA, MAIN, SIDE};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, Database, Deck, DeckEntry};
use cardpress_source::diagnostic::DiagnosticExt;

pub const SCHEME: &str = "ydke://";
const ZONES: [&str; 3] = [MAIN, EXTRA, SIDE];
const HEADINGS: [&str; 3] = ["#main", "#extra", "!side"];
/// An alternate artwork's id is at most this far from its card's.
const ARTWORKS: u32 = 10;

pub fn is_file(source: &DeckText) -> bool {
    let mut cards = source.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', '!']));
    match cards.next() {
        Some(first) if first.bytes().all(|byte| byte.is_ascii_digit()) => true,
        _ => source.lines().any(|line| line == "!side" || line == "#extra"),
    }
}

/// The id by which simulators know each of a card's artworks, from its first. Those that the card
/// does not list follow its own id, as far as no other card has them.
pub(crate) fn artwork_ids(db: &Database, card: &Card<'_>) -> Vec<u32> {
    let listed = card.get("alternate_ids").and_then(|value| value.as_list());
    let listed = listed.into_iter().flat_map(|list| list.iter()).filter_map(|id| id.parse().ok());
    let mut ids = Vec::from_iter([card.id().get()].into_iter().chain(listed));
    while ids.len() < card.art_count().min(ARTWORKS as usize)
        && let Some(next) = ids.iter().max().and_then(|last| last.checked_add(1))
        && db.card(next).is_none()
    {
        ids.push(next);
    }
    ids
}

/// An id near a card's is that card only if it has such an artwork. Were it guessed, a card that is
/// missing from a set with consecutive ids would pass for its neighbour.
fn entry(db: &Database, zone: &str, id: u32) -> DeckEntry {
    let near = (0..=ARTWORKS).flat_map(|step| [id.checked_sub(step), id.checked_add(step)]);
    let artwork = near.flatten().filter_map(|id| db.card(id)).find_map(|card| {
        Some((card.id(), artwork_ids(db, &card).iter().position(|artwork| *artwork == id)?))
    });
    let (id, art) = artwork.unwrap_or((id.into(), 0));
    let mut entry = DeckEntry::new(zone, 1, Some(id), "");
    entry.art = art;
    entry
}

pub fn read_file(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let (mut deck, mut zone) = (Deck::new(), MAIN);
    // With no `#extra`, clients sort the cards by their kind.
    let has_extra = source.lines().any(|line| line.eq_ignore_ascii_case("#extra"));
    let sorter = db.deck_format(None).ok().filter(|_| !has_extra);
    for line in source.lines().filter(|line| !line.is_empty()) {
        if let Some(at) = HEADINGS.iter().position(|heading| heading.eq_ignore_ascii_case(line)) {
            zone = ZONES[at];
        } else if line.starts_with('!') {
            zone = SIDE;
        } else if let Some(name) = line.strip_prefix("#name:") {
            deck.name = name.trim().into();
        } else if let Some(comment) = line.strip_prefix('#') {
            zones::restore(source, &mut deck, comment, line)?;
        } else {
            let id =
                line.split(['#', '-']).next().unwrap_or(line).trim().parse().map_err(|_| {
                    source.error(
                        line,
                        &format!("`{line}` is not a card's id; write one number a line"),
                    )
                })?;
            let mut entry = entry(db, zone, id);
            let home = entry.card(db).and_then(|card| sorter?.zone_for(&card));
            if zone == MAIN && home.is_some_and(|home| home.name() == EXTRA) {
                entry.zone = EXTRA.into();
            }
            source.add(&mut deck, entry, line)?;
        }
    }
    Ok(deck)
}

pub fn read_url(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let mut lines = source.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let url = lines.next().unwrap_or_default();
    if let Some(other) = lines.next() {
        return Err(source.error(other, "a deck is one `ydke://` line; give each its own file"));
    }
    let parts = Vec::from_iter(url.trim_start_matches(SCHEME).splitn(4, '!'));
    if parts.len() < 4 {
        return Err(source.error(url, "this URL is cut short; copy it up to its third `!`"));
    }
    let mut deck = Deck::new();
    deck.name = parts[3].trim_matches('!').into();
    for (zone, part) in ZONES.into_iter().zip(parts) {
        let bytes = STANDARD_NO_PAD.decode(part.trim_end_matches('=')).ok();
        let bytes = bytes.filter(|bytes| bytes.len().is_multiple_of(4)).ok_or_else(|| {
            source.error(part, &format!("the `{zone}` part of this URL is damaged; copy it again"))
        })?;
        for id in bytes.as_chunks::<4>().0 {
            source.add(&mut deck, entry(db, zone, u32::from_le_bytes(*id)), part)?;
        }
    }
    Ok(deck)
}

fn holds(entry: &DeckEntry) -> bool {
    entry.id.is_some() && zones::is_in(entry, &ZONES)
}

fn ids(db: &Database, deck: &Deck, zone: &str, warnings: &mut Vec<Diagnostic>) -> Vec<u32> {
    let mut ids = Vec::new();
    for entry in deck.zone(zone) {
        let Some(id) = entry.id.map(|id| id.get()) else { continue };
        let artwork =
            entry.card(db).and_then(|card| artwork_ids(db, &card).get(entry.art).copied());
        if artwork.is_none() && entry.art > 0 {
            let message = format!("the artwork of {} has no id of its own", zones::describe(entry));
            warnings.push(Diagnostic::warning(message));
        }
        ids.extend(std::iter::repeat_n(artwork.unwrap_or(id), entry.count as usize));
    }
    ids
}

pub fn write_file(db: &Database, deck: &Deck, warnings: &mut Vec<Diagnostic>) -> String {
    let (deck, comments) = zones::part(deck, holds, warnings);
    let mut lines = vec!["#created by Cardpress".to_owned()];
    if !deck.name.is_empty() {
        lines.push(format!("#name: {}", names::one_line(&deck.name)));
    }
    lines.extend(comments.iter().map(|comment| format!("#{comment}")));
    for (zone, heading) in ZONES.into_iter().zip(HEADINGS) {
        lines.push(heading.into());
        lines.extend(ids(db, &deck, zone, warnings).iter().map(u32::to_string));
    }
    lines.join("\n") + "\n"
}

pub fn write_url(
    db: &Database,
    deck: &Deck,
    warnings: &mut Vec<Diagnostic>,
) -> Result<String, Diagnostic> {
    if let Some(entry) = deck.entries.iter().find(|entry| !holds(entry)) {
        let message = format!("a `ydke://` URL cannot hold {}", zones::describe(entry));
        let hint = "it has only ids, in `main`, `extra` and `side`; `ydk` keeps others as comments";
        return Err(Diagnostic::error(message).with_hint(hint));
    }
    let parts = ZONES.map(|zone| {
        let bytes = ids(db, deck, zone, warnings).into_iter().flat_map(u32::to_le_bytes);
        STANDARD.encode(Vec::from_iter(bytes))
    });
    Ok(format!("{SCHEME}{}!\n", parts.join("!")))
}

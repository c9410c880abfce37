//! Lists of counts and names: Arena's, MTGO's, and the looser ones that people type.

use super::names::{self, Printing, Spelling};
use super::source::DeckText;
use super::zones::{self, COMMANDER, EXTRA, MAIN, MAYBE, SIDE, TOKENS};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Database, Deck};

/// Arena lists a companion under its own heading, and again in the sideboard.
const COMPANION: &str = "companion";
/// Headings that group the cards of a zone.
const GROUPS: &str = "about artifact battle creature enchantment instant land monster other \
                      planeswalker sorcery sorceries spell trap";
/// Longer words in brackets are part of a name.
const MAX_SET_CODE: usize = 6;
const MAX_COMMANDERS: u32 = 2;
/// More cards than this after a gap are a main deck.
const MAX_SIDEBOARD: u32 = 30;

/// A heading without its decoration, as in `Sideboard (15):`.
fn title(line: &str) -> String {
    line.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase()
}

fn zone_of(title: &str) -> Option<&'static str> {
    Some(match title {
        "deck" | "decklist" | "main" | "main deck" | "maindeck" | "mainboard" => MAIN,
        "side" | "side deck" | "sideboard" => SIDE,
        "extra" | "extra deck" => EXTRA,
        "commander" | "commanders" => COMMANDER,
        "companion" => COMPANION,
        "token" | "tokens" => TOKENS,
        "maybe" | "maybeboard" | "considering" => MAYBE,
        _ => return None,
    })
}

/// Splits `4 Name` and `4x Name`.
fn counted(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let count = word.trim_end_matches(['x', 'X', '×']);
    let is_number =
        count.starts_with(|c: char| c.is_ascii_digit() || c == '-') && count.parse::<f64>().is_ok();
    is_number.then(|| (count, rest.trim_start().trim_start_matches("x ")))
}

/// Takes the name out of `[M14] Name`, `Name (M14) 12 *F*` and `Name [Ramp] #tag`.
fn printed(text: &str) -> (&str, Option<Printing<'_>>) {
    if let Some((set, name)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return (name.trim(), Some((set, "")));
    }
    let in_brackets = text.rmatch_indices(" (").find_map(|(at, _)| {
        let (set, rest) = text[at + 2..].split_once(')')?;
        let is_code = set.len() <= MAX_SET_CODE && set.chars().all(|c| c.is_ascii_alphanumeric());
        let number = rest.split_whitespace().next().unwrap_or_default();
        is_code.then(|| (text[..at].trim(), Some((set, number))))
    });
    let is_tag = |at: usize| !text[at + 2..].starts_with(|c: char| c.is_ascii_digit());
    let tags = [" *F*", " *E*", " [", " #"].into_iter().filter_map(|tag| text.find(tag));
    let end = tags.filter(|&at| is_tag(at)).min().unwrap_or(text.len());
    in_brackets.unwrap_or((text[..end].trim(), None))
}

/// The zone that a card's own line gives it, as in `*CMDR*`, `#!Commander` or `[Sideboard,Ramp]`.
fn tagged_zone(line: &str) -> Option<&'static str> {
    let categories =
        line.split_once(" [").and_then(|(_, rest)| rest.split(']').next()).unwrap_or_default();
    let tags = line.split(" #").skip(1).filter_map(|tag| tag.strip_prefix('!'));
    let mut titles = categories
        .split(',')
        .chain(tags)
        .map(|label| title(label.split('{').next().unwrap_or(label)));
    let zone =
        titles.find_map(|title| zone_of(&title).filter(|zone| ![MAIN, TOKENS].contains(zone)));
    let is_left_out = categories.split(',').next().is_some_and(|first| first.contains("{noDeck}"));
    line.contains("*CMDR*").then_some(COMMANDER).or(zone).or(is_left_out.then_some(MAYBE))
}

fn without<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then(|| rest.trim_start())
}

pub fn read(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let (mut deck, mut zone) = (Deck::new(), MAIN);
    let mut cards = Vec::new();
    let (mut has_headings, mut has_counts, mut after_gap) = (false, false, true);
    let mut blocks = 0;
    let lines = Vec::from_iter(source.lines());
    for (index, &line) in lines.iter().enumerate() {
        // A lone word is a heading only over cards. Anywhere else it may be a mistyped one.
        let leads = lines.get(index + 1).is_some_and(|next| counted(next).is_some());
        if line.is_empty() {
            after_gap = true;
            if zone == COMMANDER && cards.last().is_some_and(|(_, _, own, _)| *own == zone) {
                zone = MAIN;
            }
            continue;
        }
        let comment = line.strip_prefix("//").or(line.strip_prefix('#')).map(str::trim);
        let text = comment.map_or(line, |comment| comment.trim_start_matches('!'));
        let is_card = comment.is_none() && db.named(line).next().is_some();
        let name = without(text, "name").filter(|_| !is_card).and_then(|rest| {
            rest.strip_prefix(':').or((blocks == 0 && text.starts_with("Name ")).then_some(rest))
        });
        if comment.is_some() && zones::restore(source, &mut deck, text, line)? {
            continue;
        } else if let Some(name) = name {
            deck.name = name.trim().into();
            continue;
        }
        let side = without(text, "SB:").filter(|rest| !rest.is_empty() && comment.is_none());
        let card = side.unwrap_or(text);
        let count = counted(card).filter(|_| !is_card);
        if comment.is_some() || (count.is_none() && side.is_none() && !is_card) {
            let title = title(text);
            let is_group = GROUPS
                .split(' ')
                .any(|group| group == title.trim_end_matches('s') || group == title)
                || text.ends_with(':')
                || (after_gap && leads && text.chars().all(|c| c.is_ascii_lowercase() || c == '_'));
            match zone_of(&title) {
                Some(own) => (zone, has_headings) = (own, true),
                None if is_group => {
                    has_headings = true;
                    zone = if [SIDE, EXTRA, MAYBE, TOKENS].contains(&zone) { zone } else { MAIN };
                }
                None => {}
            }
            if comment.is_some() || is_group || zone_of(&title).is_some() {
                continue;
            }
        }
        blocks += usize::from(std::mem::take(&mut after_gap));
        has_headings |= side.is_some();
        has_counts |= count.is_some();
        let (count, card) = count.unwrap_or(("1", card));
        let (name, printing) =
            if db.named(card).next().is_some() { (card, None) } else { printed(card) };
        if name.is_empty() {
            return Err(source.error(line, "give a card's name after the count, as in `4 Island`"));
        }
        let own = tagged_zone(card).unwrap_or(side.map_or(zone, |_| SIDE));
        let name = name.trim_end_matches("*CMDR*").trim_end();
        cards.push((
            line,
            blocks,
            own,
            names::entry(db, own, source.count(count, line)?, name, printing),
        ));
    }
    if let Some((line, ..)) = cards.first()
        && !has_counts
        && cards.iter().all(|(.., entry)| entry.id.is_none())
    {
        return Err(source.error(line, "this is not a deck; write each card as in `4 Island`"));
    }
    cards.sort_by_key(|(_, _, zone, _)| *zone == COMPANION);
    // A list's only gap comes before its sideboard, or after its commander.
    let has_gap = !has_headings && blocks == 2;
    let size_of =
        |wanted| cards.iter().filter(|card| card.1 == wanted).map(|card| card.3.count).sum::<u32>();
    let leads = has_gap
        && zones::commander_format(db).is_some()
        && size_of(1) <= MAX_COMMANDERS
        && size_of(2) > MAX_SIDEBOARD;
    for (line, block, zone, mut entry) in cards {
        let is_listed = |deck: &Deck| deck.zone(SIDE).any(|listed| listed.name == entry.name);
        if zone == COMPANION && is_listed(&deck) {
            continue;
        }
        match zone {
            MAIN if leads && block == 1 => entry.zone = COMMANDER.into(),
            MAIN if has_gap && !leads && block == 2 => entry.zone = SIDE.into(),
            COMPANION => entry.zone = SIDE.into(),
            _ => {}
        }
        source.add(&mut deck, entry, line)?;
    }
    zones::find_commander(db, &mut deck);
    Ok(deck)
}

pub fn write_arena(db: &Database, deck: &Deck, warnings: &mut Vec<Diagnostic>) -> String {
    let name = names::one_line(&deck.name);
    let about = if name.is_empty() { name } else { format!("About\nName {name}\n\n") };
    let headings = [(COMMANDER, "Commander\n"), (MAIN, "Deck\n"), (SIDE, "Sideboard\n")];
    about + &write(db, deck, &headings, names::ARENA, warnings)
}

pub fn write_mtgo(db: &Database, deck: &Deck, warnings: &mut Vec<Diagnostic>) -> String {
    let deck = zones::commander_aside(db, deck, warnings);
    // With nothing before it, a gap says nothing.
    let has_main = deck.zone(MAIN).any(|entry| names::is_named(db, entry));
    let headings = [(MAIN, ""), (SIDE, if has_main { "" } else { "Sideboard\n" })];
    write(db, &deck, &headings, names::MTGO, warnings)
}

fn write(
    db: &Database,
    deck: &Deck,
    headings: &[(&str, &str)],
    spelling: Spelling,
    warnings: &mut Vec<Diagnostic>,
) -> String {
    let held = Vec::from_iter(headings.iter().map(|(zone, _)| *zone));
    let (deck, comments) = zones::part(
        deck,
        |entry| zones::is_in(entry, &held) && names::is_named(db, entry),
        warnings,
    );
    let mut blocks = Vec::new();
    for (zone, heading) in headings.iter().filter(|(zone, _)| deck.zone(zone).next().is_some()) {
        let lines = deck.zone(zone).map(|entry| match spelling.of(db, entry, warnings) {
            (name, Some([set, number])) => {
                format!("{} {name} ({}) {number}\n", entry.count, set.to_uppercase())
            }
            (name, None) => format!("{} {name}\n", entry.count),
        });
        blocks.push(lines.fold((*heading).to_owned(), |text, line| text + &line));
    }
    comments.iter().fold(blocks.join("\n"), |text, comment| text + "// " + comment + "\n")
}

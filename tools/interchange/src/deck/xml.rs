//! MTGO's `.dek` and Cockatrice's `.cod`.

use super::names;
use super::source::DeckText;
use super::zones::{self, COMMANDER, MAIN, SIDE, TOKENS};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Database, Deck, DeckEntry};
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeMap;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

fn plain(bytes: &[u8]) -> Result<String, quick_xml::Error> {
    Ok(names::one_line(unescape(&String::from_utf8_lossy(bytes))?.trim()))
}

fn attributes(tag: &BytesStart<'_>) -> Result<BTreeMap<String, String>, quick_xml::Error> {
    let mut all = BTreeMap::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        all.insert(plain(attribute.key.as_ref())?.to_lowercase(), plain(&attribute.value)?);
    }
    Ok(all)
}

pub fn read(db: &Database, source: &DeckText) -> Result<Deck, Diagnostic> {
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let (mut deck, mut zone) = (Deck::new(), MAIN.to_owned());
    let (mut depth, mut is_whole) = (0_usize, false);
    let (mut commanders, mut banner) = (Vec::new(), String::new());
    loop {
        let at = source.text().get(reader.buffer_position() as usize..).unwrap_or(source.text());
        let damaged = |error: quick_xml::Error| {
            source.error(at, &format!("this XML is damaged ({error}); save the deck again"))
        };
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                is_whole = depth == 0;
                continue;
            }
            Event::Comment(text) => {
                zones::restore(source, &mut deck, &plain(&text).unwrap_or_default(), at)?;
                continue;
            }
            Event::Eof if is_whole => break,
            Event::Eof => return Err(source.error(at, "this XML is cut short; save it again")),
            _ => continue,
        };
        let all = attributes(&tag).map_err(damaged)?;
        let get = |key: &str| all.get(key).map(String::as_str).filter(|value| !value.is_empty());
        match tag.name().as_ref() {
            b"Deck" | b"cockatrice_deck" => {}
            _ if depth == 0 => {
                return Err(source.error(at, "this XML is not a deck; give a .dek or a .cod file"));
            }
            name @ (b"deckname" | b"bannerCard" | b"comments") => {
                let text = reader.read_text(tag.name()).map_err(damaged)?;
                match name {
                    b"deckname" => deck.name = plain(text.as_bytes()).map_err(damaged)?,
                    b"bannerCard" => banner = plain(text.as_bytes()).map_err(damaged)?,
                    _ => commanders.extend(text.lines().filter_map(commander_in)),
                }
                continue;
            }
            b"zone" => zone = get("name").unwrap_or(MAIN).into(),
            b"card" | b"Cards" => {
                let name = get("name")
                    .ok_or_else(|| source.error(at, "this card has no name; give it one"))?;
                let count = source.count(get("number").or(get("quantity")).unwrap_or("1"), at)?;
                let is_side =
                    get("sideboard").is_some_and(|value| value.eq_ignore_ascii_case("true"));
                let printing =
                    get("setshortname").map(|set| (set, get("collectornumber").unwrap_or("")));
                let zone = if is_side { SIDE } else { &zone };
                source.add(&mut deck, names::entry(db, zone, count, name, printing), at)?;
            }
            _ => {}
        }
        (depth, is_whole) = (depth + 1, false);
    }
    if zones::commander_format(db).is_some() {
        let named = Vec::from_iter(
            commanders.iter().filter_map(|commander| names::find(db, commander, None)),
        );
        let is_named = |entry: &DeckEntry| named.iter().any(|card| entry.id == Some(card.id()));
        zones::promote(&mut deck, |entry| {
            entry.count == 1 && (commanders.contains(&entry.name) || is_named(entry))
        });
    }
    zones::find_commander(db, &mut deck);
    zones::promote_if_it_fits(db, &mut deck, |entry| entry.name == banner);
    Ok(deck)
}

/// Cockatrice has no command zone, so players name their commander in a line of the deck's comments.
fn commander_in(line: &str) -> Option<String> {
    let (key, name) = line.split_once(':')?;
    let is_key = ["cdr", "cmdr", "commander", "partner"].contains(&&*key.trim().to_lowercase());
    plain(name.as_bytes()).ok().filter(|_| is_key)
}

/// What fits these zones, and the rest as comments.
fn part(
    db: &Database,
    deck: &Deck,
    held: &[&str],
    warnings: &mut Vec<Diagnostic>,
) -> (Deck, String) {
    let (deck, comments) = zones::part(
        deck,
        |entry| zones::is_in(entry, held) && names::is_named(db, entry),
        warnings,
    );
    // A comment may not have two hyphens in a row.
    let comments = comments.iter().map(|text| escape(text.as_str()).replace("--", "-&#45;"));
    (deck, comments.fold(String::new(), |all, text| all + "  <!-- " + &text + " -->\n"))
}

pub fn write_dek(db: &Database, deck: &Deck, warnings: &mut Vec<Diagnostic>) -> String {
    let deck = zones::commander_aside(db, deck, warnings);
    let (deck, comments) = part(db, &deck, &[MAIN, SIDE], warnings);
    let mut text = format!("{DECLARATION}<Deck>\n  <NetDeckID>0</NetDeckID>\n");
    text += "  <PreconstructedDeckID>0</PreconstructedDeckID>\n";
    for entry in &deck.entries {
        text += &format!(
            "  <Cards CatID=\"0\" Quantity=\"{}\" Sideboard=\"{}\" Name=\"{}\" />\n",
            entry.count,
            zones::is_in(entry, &[SIDE]),
            escape(names::MTGO.of(db, entry, warnings).0)
        );
    }
    text + &comments + "</Deck>\n"
}

pub fn write_cod(db: &Database, deck: &Deck, warnings: &mut Vec<Diagnostic>) -> String {
    let held = [MAIN, SIDE, TOKENS];
    let leaders =
        deck.zone(COMMANDER).map(|entry| format!("Commander: {}", names::one_line(&entry.name)));
    let about = Vec::from_iter(leaders).join("\n");
    // The comments name the commander, so nothing is lost by its being in the sideboard.
    let deck = zones::commander_aside(db, deck, &mut Vec::new());
    let (deck, comments) = part(db, &deck, &held, warnings);
    let mut text = format!("{DECLARATION}<cockatrice_deck version=\"1\">\n");
    text += &format!("  <deckname>{}</deckname>\n", escape(names::one_line(&deck.name)));
    text += &format!("  <comments>{}</comments>\n", escape(about));
    for zone in held.into_iter().filter(|zone| deck.zone(zone).next().is_some()) {
        text += &format!("  <zone name=\"{zone}\">\n");
        for entry in deck.zone(zone) {
            let (name, printing) = names::COCKATRICE.of(db, entry, warnings);
            text += &format!("    <card number=\"{}\" name=\"{}\"", entry.count, escape(name));
            if let Some([set, number]) = printing {
                let (set, number) = (escape(set.to_uppercase()), escape(number));
                text += &format!(" setShortName=\"{set}\" collectorNumber=\"{number}\"");
            }
            text += "/>\n";
        }
        text += "  </zone>\n";
    }
    text + &comments + "</cockatrice_deck>\n"
}

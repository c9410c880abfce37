//! A deck as the text that it is saved in.

use super::{Deck, DeckEntry};
use cardpress_core::error::{self, Error};
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_core::names::same_name;
use std::fmt;
use std::str::FromStr;

/// The zone of the cards before any heading.
const FIRST_ZONE: &str = "main";
/// Checking a deck is quadratic in its lines. A cube has under a thousand.
const MAX_ENTRIES: usize = 10_000;

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut deck, mut zone) = (Self::new(), FIRST_ZONE);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (line, text) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
            let fail = |message: &str| error::syntax(None, line, message);
            let setting = |key| {
                text.split_once(':')
                    .filter(|(own, _)| same_name(own, key))
                    .map(|(_, value)| value.trim())
            };
            if text.is_empty() || text.starts_with('#') {
                continue;
            } else if let Some(heading) = text.strip_prefix('[') {
                let name = heading
                    .split_once(']')
                    .map(|(name, _)| name.trim())
                    .filter(|name| !name.is_empty());
                zone =
                    name.ok_or_else(|| fail("write a zone's name in brackets, as in `[main]`"))?;
            } else if let Some(name) = setting("name") {
                deck.name = name.into();
            } else if let Some(format) = setting("format") {
                deck.format = Some(format.into()).filter(|_| !format.is_empty());
            } else if deck.entries.len() == MAX_ENTRIES {
                return Err(fail(&format!("a deck has at most {MAX_ENTRIES} lines of cards")));
            } else {
                deck.entries.push(entry(zone, text).map_err(|why| fail(&why))?);
            }
        }
        Ok(deck)
    }
}

fn entry(zone: &str, line: &str) -> Result<DeckEntry, String> {
    fn word(text: &str) -> (&str, &str) {
        text.split_once(char::is_whitespace)
            .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
    }
    let (count, rest) = word(line);
    let count = count
        .trim_end_matches(['x', 'X', '×'])
        .parse()
        .ok()
        .filter(|count| (1..=MAX_COPIES).contains(count));
    let count = count.ok_or_else(|| {
        format!("start with a count from 1 to {MAX_COPIES}, as in `3 101 Marsh Heron`")
    })?;
    let (key, name) = word(rest);
    let (id, art) = key.split_once('/').unwrap_or((key, "0"));
    match (id.parse::<u32>().ok(), art.parse()) {
        (Some(id), Ok(art)) => {
            Ok(DeckEntry { art, ..DeckEntry::new(zone, count, Some(id.into()), name) })
        }
        (None, Ok(art)) if id == "?" && !name.is_empty() => {
            Ok(DeckEntry { art, ..DeckEntry::new(zone, count, None, name) })
        }
        _ => Err(
            "give the card's id after the count, as in `3 101 Marsh Heron`, or `?` and its name"
                .into(),
        ),
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |text: &str| text.replace(char::is_control, " ").trim().to_owned();
        // A zone, and a card that has no id, cannot be read back without a name.
        let shown = |name: &str| match line(name) {
            name if name.is_empty() => char::REPLACEMENT_CHARACTER.into(),
            name => name,
        };
        let mut started = false;
        for (key, value) in
            [("name", &*self.name), ("format", self.format.as_deref().unwrap_or_default())]
        {
            if !line(value).is_empty() {
                writeln!(f, "{key}: {}", line(value))?;
                started = true;
            }
        }
        let mut zones = Vec::<&str>::new();
        for DeckEntry { zone, .. } in &self.entries {
            if zones.iter().any(|done| same_name(done, zone)) {
                continue;
            }
            zones.push(zone);
            writeln!(
                f,
                "{}[{}]",
                if std::mem::replace(&mut started, true) { "\n" } else { "" },
                shown(&zone.replace(']', ""))
            )?;
            for entry in self.zone(zone).filter(|entry| entry.count > 0) {
                let id = entry.id.map_or("?".into(), |id| id.to_string());
                let art = if entry.art > 0 { format!("/{}", entry.art) } else { String::new() };
                let name = if entry.id.is_some() { line(&entry.name) } else { shown(&entry.name) };
                writeln!(f, "{}", line(&format!("{} {id}{art} {name}", entry.count)))?;
            }
        }
        Ok(())
    }
}

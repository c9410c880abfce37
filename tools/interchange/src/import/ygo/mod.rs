//! The formats of `ygo`, and the card that they all describe.

pub(crate) mod cdb;
mod prodeck;
pub(crate) mod yugi;

use crate::cards::{Value, Values};
use crate::import::found::{Format, FoundCard};
use serde_json::Value as Json;

pub(crate) const FORMATS: &[Format] = &[
    Format { name: "EDOPro .cdb", game: "ygo", recognises: cdb::recognises, read: cdb::read },
    Format { name: "YAML Yugi", game: "ygo", recognises: yugi::recognises, read: yugi::read },
    Format {
        name: "YGOPRODeck",
        game: "ygo",
        recognises: prodeck::recognises,
        read: prodeck::read,
    },
];

const SKILL: &str = "Skill cards have no frame in this game";
const MAXIMUM_NOTE: &str = "the type line leaves out `Maximum`, which this game does not have";
const NO_KIND: &str = "it is no Monster, Spell or Trap";
/// Each wins over those after it.
const FRAMES: [&str; 8] =
    ["Token", "Link", "Xyz", "Synchro", "Fusion", "Ritual", "Effect", "Normal"];
pub(crate) const ARROWS: [&str; 8] =
    ["bottom-left", "bottom", "bottom-right", "left", "right", "top-left", "top", "top-right"];

#[derive(Default)]
struct Card {
    name: String,
    /// `Spell`, `Trap`, or the words of a monster's type line after its race.
    words: Vec<String>,
    property: Option<String>,
    attribute: Option<String>,
    race: Option<String>,
    /// The level, the rank or the link rating.
    stars: Option<i64>,
    arrows: Vec<String>,
    scale: Option<i64>,
    atk: Option<Value>,
    def: Option<Value>,
    text: String,
    pendulum_text: String,
}

impl Card {
    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|known| known.eq_ignore_ascii_case(word))
    }

    fn frame(&self) -> &'static str {
        let named = ["Spell", "Trap"].into_iter().chain(FRAMES).find(|frame| self.has(frame));
        // Older type lines name no frame. There, only an Effect Monster has an ability.
        named.unwrap_or(if self.abilities("").is_empty() { "Normal" } else { "Effect" })
    }

    fn abilities(&self, frame: &str) -> Vec<String> {
        let kept = |word: &&String| match word.as_str() {
            "Effect" => frame != "Effect",
            word => word != "Pendulum" && !FRAMES.iter().any(|f| f.eq_ignore_ascii_case(word)),
        };
        self.words.iter().filter(kept).cloned().collect()
    }

    /// Its key is its id, if it has one. `more` holds the fields that only some formats have.
    fn into_found(mut self, id: Option<u32>, more: Values) -> FoundCard {
        let frame = self.frame();
        let monster = !matches!(frame, "Spell" | "Trap");
        let mut abilities = self.abilities(frame);
        if !monster {
            let Self { name, property, text, .. } = self;
            self = Self { name, property, text, ..Self::default() };
            abilities.clear();
        }
        self.arrows.sort_by_key(|arrow| ARROWS.iter().position(|known| known == arrow));
        let key = id.map_or_else(|| self.name.clone(), |id| id.to_string());
        let stars = |wanted: bool| self.stars.filter(|_| wanted).map(Value::Number);
        let lower = |text: Option<String>| text.map(|text| Value::Text(text.to_lowercase()));
        let list = |items: Vec<String>| (!items.is_empty()).then_some(Value::List(items));
        let text = without_italics(&self.text);
        let mut values = vec![
            ("name", Some(Value::Text(self.name))),
            ("frame", lower(Some(frame.into()))),
            ("property", lower(self.property.filter(|_| !monster))),
            ("attribute", lower(self.attribute)),
            ("level", stars(!matches!(frame, "Xyz" | "Link"))),
            ("rank", stars(frame == "Xyz")),
            ("arrows", list(self.arrows)),
            ("link", stars(frame == "Link")),
            ("scale", self.scale.map(Value::Number)),
            ("race", self.race.map(Value::Text)),
            ("abilities", list(abilities)),
            ("atk", self.atk),
            ("def", self.def.filter(|_| frame != "Link")),
        ];
        values.extend(more);
        values.push(("pendulum_text", Some(Value::Text(self.pendulum_text))));
        values.push(("text", Some(Value::Text(text.into()))));
        FoundCard { key, id, values, ..FoundCard::default() }
    }

    /// Takes the Pendulum Effect out of a text that holds both, under headings.
    fn split_text(&mut self) {
        let whole = std::mem::take(&mut self.text);
        let mut in_pendulum = false;
        for line in whole.lines() {
            let bare = line.trim();
            let heading = bare.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            let rest = match heading.map(|(heading, rest)| (heading.trim(), rest.trim())) {
                Some((name @ ("Pendulum Effect" | "Monster Effect" | "Flavor Text"), rest)) => {
                    in_pendulum = name == "Pendulum Effect";
                    rest
                }
                _ if bare.starts_with("---") && bare.trim_matches('-').is_empty() => {
                    in_pendulum = false;
                    ""
                }
                _ if bare.starts_with("Pendulum Scale =") => "",
                _ => bare,
            };
            if !rest.is_empty() {
                let text = if in_pendulum { &mut self.pendulum_text } else { &mut self.text };
                text.extend([rest, "\n"]);
            }
        }
    }
}

/// Wiki markup sets a story in italics, which the frame does already.
pub(crate) fn without_italics(text: &str) -> &str {
    text.trim().trim_start_matches("''").trim_end_matches("''")
}

/// YAML and older replies give numbers as text.
fn number(json: &Json) -> Option<i64> {
    json.as_i64().or_else(|| json.as_str()?.trim().parse().ok())
}

fn password(json: &Json) -> Option<u32> {
    number(json)?.try_into().ok().filter(|&id| id != 0)
}

fn text(json: &Json) -> Option<String> {
    json.as_str().map(str::trim).filter(|text| !text.is_empty()).map(String::from)
}

fn texts(json: &Json) -> impl Iterator<Item = String> {
    json.as_array().into_iter().flatten().filter_map(text)
}

/// Databases write `?` as a negative number.
fn known_or_not(stat: i64) -> Value {
    if stat < 0 { Value::Text("?".into()) } else { Value::Number(stat) }
}

fn stat(json: &Json) -> Option<Value> {
    number(json).map(known_or_not).or_else(|| text(json).map(Value::Text))
}

fn is_json_with(head: &[u8], keys: &[&str]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.trim_start().starts_with(['{', '['])
        && keys.iter().all(|key| head.contains(&format!("\"{key}\"")))
}

//! Replies of the YGOPRODeck API: a list under `data`, a bare list, or one card.

use super::{Card, NO_KIND, SKILL, is_json_with, number, password, stat, text, texts};
use crate::import::found::Sink;
use crate::import::{detect, json};
use cardpress_compiler::Diagnostic;
use serde_json::Value as Json;
use std::path::Path;

pub(super) fn recognises(head: &[u8]) -> bool {
    is_json_with(head, &["desc", "race", "type"])
}

pub(super) fn read(path: &Path, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
    let within: &[&str] =
        if is_json_with(&detect::head(path)?, &["data"]) { &["data"] } else { &[] };
    json::each_object(path, &|keys| keys == within, &mut |_, json| card(&json, sink))
}

fn card(json: &Json, sink: &mut dyn Sink) {
    let name = text(&json["name"]).unwrap_or_default();
    let kind = json["type"].as_str().unwrap_or_default();
    if kind.starts_with("Skill") {
        return sink.skip(&name, SKILL);
    }
    let mut words: Vec<_> = texts(&json["typeline"]).skip(1).collect();
    if words.is_empty() {
        let of_kind = kind.split_whitespace().filter(|word| !matches!(*word, "Monster" | "Card"));
        words = of_kind.map(String::from).collect();
    }
    if words.is_empty() {
        return sink.skip(&name, NO_KIND);
    }
    let arrows = texts(&json["linkmarkers"]).map(|arrow| arrow.to_lowercase());
    let mut card = Card {
        name,
        words,
        race: text(&json["race"]),
        property: text(&json["race"]),
        attribute: text(&json["attribute"]),
        stars: number(&json["linkval"]).or_else(|| number(&json["level"])),
        arrows: arrows.collect(),
        scale: number(&json["scale"]),
        atk: stat(&json["atk"]),
        def: stat(&json["def"]),
        text: text(&json["desc"]).unwrap_or_default(),
        pendulum_text: String::new(),
    };
    match (text(&json["pend_desc"]), text(&json["monster_desc"])) {
        (Some(pendulum), Some(monster)) => (card.pendulum_text, card.text) = (pendulum, monster),
        _ if card.scale.is_some() => card.split_text(),
        _ => {}
    }
    // `type` does not say whether such a monster has an effect. One with none has only materials.
    let extra = matches!(card.frame(), "Fusion" | "Synchro" | "Xyz" | "Link");
    let has_more = card.text.ends_with('.') || card.text.lines().count() > 1;
    if extra && has_more && json["typeline"].is_null() && !card.has("Effect") {
        card.words.push("Effect".into());
    }
    sink.card(card.into_found(password(&json["id"]), Vec::new()));
}

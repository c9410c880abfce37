//! Scryfall's JSON: one card, an array of them such as a bulk file, or a page of a list.

use super::card::{Card, Face};
use super::catalog::Catalog;
use super::notation;
use super::object::{colors, compact, head, number, text};
use crate::import::found::Sink;
use crate::import::json::each_object;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use serde_json::Value;
use std::path::Path;

pub(super) fn recognises(head: &[u8]) -> bool {
    let known = ["card", "list", "catalog", "error", "set", "bulk_data"];
    kind(&compact(head)).is_some_and(|kind| known.contains(&kind))
}

/// What the outermost object is. It says so first, unless a tool has sorted its keys.
fn kind(head: &str) -> Option<&str> {
    let first = head.split_once(r#""object":""#)?.1.split('"').next()?;
    Some(match first {
        "card" | "card_face" | "related_card" if head.starts_with(r#"{"data":[{"#) => "list",
        "card_face" | "related_card" => "card",
        _ => first,
    })
}

pub(super) fn read(path: &Path, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
    let head = head(path)?;
    let kind = kind(&head).unwrap_or("card");
    if !matches!(kind, "card" | "list") {
        let message = format!("`{}` is a Scryfall `{kind}`, which holds no cards", path.display());
        return Err(Diagnostic::error(message).with_hint("import a card, a search or a bulk file"));
    }
    let wanted = |keys: &[String]| if kind == "list" { keys == ["data"] } else { keys.is_empty() };
    let mut catalog = Catalog::default();
    each_object(path, &wanted, &mut |_, object| {
        let name = text(&object, &["name"]);
        if object["object"].as_str().is_some_and(|kind| kind != "card") {
            sink.skip(&name, "it is not a card");
        } else if name.is_empty() {
            sink.skip(&text(&object, &["id"]), "it has no name");
        } else if object["layout"] == "art_series" {
            sink.skip(&name, "it is an art card, with no rules");
        } else {
            catalog.add(card(&object));
        }
    })?;
    catalog.finish(sink);
    Ok(())
}

fn card(object: &Value) -> Card {
    let parts = object["card_faces"].as_array().filter(|faces| !faces.is_empty());
    let parts = parts.map_or(std::slice::from_ref(object), Vec::as_slice);
    // A reversible card has these on its faces.
    let whole =
        if object["oracle_id"].is_null() && object["cmc"].is_null() { &parts[0] } else { object };
    let mut card = Card {
        layout: text(object, &["layout"]),
        faces: parts.iter().map(face).collect(),
        rarity: text(object, &["rarity"]),
        set: text(object, &["set"]).to_uppercase(),
        number: text(object, &["collector_number"]),
        identity: colors(&object["color_identity"]),
        mana_value: number(whole, &["cmc"]),
        oracle_id: text(whole, &["oracle_id"]),
        ..Card::default()
    };
    if card.faces[0].flavor.is_empty() {
        card.faces[0].flavor = notation::flavor(&text(object, &["flavor_text"]));
    }
    for face in &mut card.faces {
        if face.artist.is_empty() {
            face.artist = text(object, &["artist"]);
        }
        // The halves of a split card or an adventure have the colours of their own costs.
        if card.layout == "flip" && face.color.is_none() {
            face.color = colors(&object["colors"]);
        }
    }
    if object["lang"].as_str().is_some_and(|language| language != "en") {
        card.notes.push("it is a translated printing, and has its English name and rules");
    }
    card
}

fn face(object: &Value) -> Face {
    let mut face = Face {
        name: text(object, &["name"]),
        cost: text(object, &["mana_cost"]),
        type_line: text(object, &["type_line"]),
        text: text(object, &["oracle_text"]),
        flavor: notation::flavor(&text(object, &["flavor_text"])),
        power: text(object, &["power"]),
        toughness: text(object, &["toughness"]),
        loyalty: text(object, &["loyalty"]),
        defense: text(object, &["defense"]),
        artist: text(object, &["artist"]),
        color: colors(&object["colors"]),
        ..Face::default()
    };
    face.append_modifiers(&text(object, &["hand_modifier"]), &text(object, &["life_modifier"]));
    face
}

//! Magic Set Editor's sets.

mod package;
mod syntax;

use super::card::{Card, Face};
use super::catalog::deliver;
use super::notation;
use crate::import::found::{SHARED_NAME, Sink};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use package::{Package, ZIP_MARK};
use std::collections::HashMap;
use std::path::Path;
use syntax::Block;

/// No template has more abilities, levels or chapters than this.
const MAX_PARTS: usize = 9;

pub(super) fn recognises(head: &[u8]) -> bool {
    /// Where the name of an archive's first file starts.
    const FIRST_NAME: usize = 30;
    // Workbooks are zip archives too.
    let workbook = ["[Content_Types].xml", "_rels/", "docProps/", "xl/", "mimetype"];
    let first = head.get(FIRST_NAME..).unwrap_or_default();
    head.starts_with(ZIP_MARK) && !workbook.iter().any(|name| first.starts_with(name.as_bytes()))
        || head.starts_with(b"mse version:")
        || head.starts_with(b"mse_version:")
}

pub(super) fn read(path: &Path, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
    let mut package = Package::open(path)?;
    let set = Block::parse(&package.text(&package.main())?);
    let game = set.get("game");
    if !game.starts_with("magic") {
        let path = path.display();
        let message = format!("`{path}` is a Magic Set Editor set for the game `{game}`");
        return Err(Diagnostic::error(message).with_hint("only sets for `magic` can be imported"));
    }
    let mut blocks = Vec::new();
    for (key, value) in set.entries() {
        match key {
            "card" => blocks.push(Block::parse(value)),
            // Newer versions save each card of a folder in a file of its own.
            "include file" => {
                let file = Block::parse(&package.text(value)?);
                let cards = file.entries().filter(|&(key, _)| key == "card");
                blocks.extend(cards.map(|(_, value)| Block::parse(value)));
            }
            _ => {}
        }
    }
    let code = Block::parse(set.get("set info")).plain("set code");
    // A designer's cards change, so those of one name are told apart by when they were made,
    // and only failing that by their order.
    let mut seen = HashMap::<String, usize>::new();
    for block in &blocks {
        let mut card = card(block, set.get("stylesheet"), &mut package)?;
        if card.faces[0] == Face::default() {
            sink.skip("Untitled", "it is blank");
            continue;
        }
        for face in card.faces.iter_mut().filter(|face| face.name.is_empty()) {
            face.name = "Untitled".into();
            card.notes.push("it has no name, so it is called Untitled");
        }
        card.set.clone_from(&code);
        card.tidy();
        let mut key = card.name();
        let made = block.get("time created");
        if !made.is_empty() {
            key = format!("{key} (made {made})");
        }
        let count = seen.entry(key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            key = format!("{key} ({count})");
            card.notes.push(SHARED_NAME);
        }
        deliver(card, key, 1, sink);
    }
    Ok(())
}

fn card(block: &Block, set_style: &str, package: &mut Package) -> Result<Card, Diagnostic> {
    let style = Some(block.get("stylesheet")).filter(|name| !name.is_empty()).unwrap_or(set_style);
    let mut card = Card {
        rarity: block.plain("rarity"),
        number: block.plain("custom card number"),
        token: style.contains("token") || style.contains("emblem"),
        ..Card::default()
    };
    for suffix in ["", " 2", " 3"] {
        let mut face = face(block, suffix, style);
        if !suffix.is_empty() && face.name.is_empty() {
            if !face.text.is_empty() && !style.contains("leveler") {
                card.faces[0].append(&face.text);
            }
            continue;
        }
        let file = block.get(&format!("image{suffix}"));
        // Some versions write `local_image_file("image1")`.
        let file = file.split('"').nth(1).unwrap_or(file);
        if !file.is_empty() {
            // Every set calls its pictures `image1` and so on, so each is named for its card.
            face.picture = package.file(file)?.map(|bytes| (format!("{}.png", face.name), bytes));
            if face.picture.is_none() {
                card.notes.push("the picture is absent, so the placeholder is drawn");
            }
        }
        card.faces.push(face);
    }
    if style.contains("leveler") {
        append_levels(block, &mut card.faces[0]);
    }
    card.layout = layout(style, &card.faces).into();
    if !block.get("notes").is_empty() {
        card.notes.push("its designer's notes are not imported");
    }
    card.notes.dedup();
    Ok(card)
}

fn layout(style: &str, faces: &[Face]) -> &'static str {
    let named = ["split", "aftermath", "adventure", "flip"];
    match named.into_iter().find(|&word| style.contains(word)) {
        Some(layout) => layout,
        None if faces.get(1).is_some_and(|back| !back.cost.is_empty()) => "modal_dfc",
        None => "transform",
    }
}

fn face(block: &Block, suffix: &str, style: &str) -> Face {
    let plain = |key: &str| block.plain(&format!("{key}{suffix}"));
    let (types, subtypes) = (plain("super type"), plain("sub type"));
    let mut face = Face {
        name: plain("name"),
        cost: plain("casting cost"),
        type_line: if subtypes.is_empty() { types } else { format!("{types} — {subtypes}") },
        text: block.rich(&format!("rule text{suffix}")),
        flavor: block.rich(&format!("flavor text{suffix}")),
        power: plain("power"),
        toughness: plain("toughness"),
        loyalty: plain("loyalty"),
        defense: plain("defense"),
        artist: plain("illustrator"),
        ..Face::default()
    };
    if suffix.is_empty() {
        face.text = abilities(block, &face);
    }
    // `card color` is the frame's, which says nothing of a land or of a card with a cost.
    if style.contains("devoid") {
        face.color = Some(Vec::new());
    } else if face.cost.is_empty() && !face.type_line.contains("Land") {
        let colors = ["indicator", "card color"].map(|key| notation::colors(plain(key).split(',')));
        face.color = colors.into_iter().find(|colors| !colors.is_empty());
    }
    face
}

/// The rules text, with the loyalty costs that the editor keeps beside its lines.
fn abilities(block: &Block, face: &Face) -> String {
    let part = |number| block.rich(&format!("level {number} text"));
    let mut lines: Vec<_> = (1..=MAX_PARTS).map(part).collect();
    let is_planeswalker = !face.loyalty.is_empty() || face.type_line.contains("Planeswalker");
    if lines.iter().all(String::is_empty) || !is_planeswalker && !face.text.is_empty() {
        lines = face.text.lines().map(String::from).collect();
    }
    for (index, line) in lines.iter_mut().enumerate() {
        let cost = block.plain(&format!("loyalty cost {}", index + 1));
        if is_planeswalker && !cost.is_empty() && !line.is_empty() {
            *line = format!("{cost}: {line}");
        }
    }
    lines.join("\n").trim().into()
}

fn append_levels(block: &Block, face: &mut Face) {
    for number in 1..=MAX_PARTS {
        let level = block.plain(&format!("level {number}"));
        let [power, toughness, text] = ["power", "toughness", "rule text"]
            .map(|key| block.rich(&format!("{key} {}", number + 1)));
        if !level.is_empty() {
            face.append(&format!("LEVEL {level}"));
        }
        if !power.is_empty() {
            face.append(&format!("{power}/{toughness}"));
        }
        if !text.is_empty() {
            face.append(&text);
        }
    }
}

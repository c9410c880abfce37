//! Cockatrice's card database, versions 3 and 4. They differ in what lies inside `<prop>`.

use super::card::{Card, Face};
use super::catalog::Catalog;
use super::notation;
use crate::import::found::Sink;
use crate::import::json::open;
use cardpress_compiler::Diagnostic;
use cardpress_core::model::record::MAX_FACES;
use cardpress_source::diagnostic::{DiagnosticExt, Location, StreamPosition};
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use std::collections::HashMap;
use std::io::BufRead;
use std::path::Path;

/// A card's values lie five deep.
const MAX_DEPTH: usize = 64;

pub(super) fn recognises(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.trim_start().starts_with('<') && head.contains("<cockatrice_carddatabase")
}

pub(super) fn read(path: &Path, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
    let mut reader = quick_xml::Reader::from_reader(open(path)?);
    reader.config_mut().expand_empty_elements = true;
    let mut entries = entries(&mut reader).map_err(|problem| {
        let position = StreamPosition::Offset(reader.buffer_position().saturating_sub(1));
        Diagnostic::error(problem).located(&Location::in_stream(path, position))
    })?;
    entries.retain(|entry| {
        let has_name = !entry.get("name").is_empty();
        if !has_name {
            sink.skip(entry.get("type"), "it has no name");
        }
        has_name
    });
    let named: HashMap<_, _> = entries.iter().rev().map(|e| (e.get("name"), e)).collect();
    let mut catalog = Catalog::default();
    let mut add = |card| catalog.add(Card { unread: &["flavor", "artist"], ..card });
    for entry in &entries {
        let mut others = entry.all("related").filter_map(|name| named.get(name));
        match others.find(|other| entry.is_other_side_of(other)) {
            Some(back) if entry.is_front_of(back) => add(two_sided(entry, back)),
            Some(_) => {}
            None => add(entry.card()),
        }
    }
    catalog.finish(sink);
    Ok(())
}

/// The elements inside one `<card>`, at any depth, and the attributes of its sets as `set.rarity`.
#[derive(Default)]
struct Entry(Vec<(String, String)>);

fn entries<R: BufRead>(reader: &mut quick_xml::Reader<R>) -> Result<Vec<Entry>, String> {
    fn invalid(error: impl std::fmt::Display) -> String {
        format!("this is not valid XML: {error}")
    }
    let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut entries, mut entry) = (Vec::new(), Entry::default());
    let (mut buffer, mut text, mut depth) = (Vec::new(), String::new(), 0_usize);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(invalid)? {
            Event::Start(tag) => {
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(format!("the XML is nested more than {MAX_DEPTH} deep"));
                }
                text.clear();
                match tag.name().as_ref() {
                    b"card" => entry.0.clear(),
                    b"set" => entry.0.extend(tag.attributes().flatten().map(|attribute| {
                        (format!("set.{}", lossy(attribute.key.as_ref())), lossy(&attribute.value))
                    })),
                    _ => {}
                }
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                match tag.name().as_ref() {
                    b"card" => entries.push(std::mem::take(&mut entry)),
                    name => entry.0.push((lossy(name), std::mem::take(&mut text))),
                }
            }
            Event::Text(part) => text += &part.decode().map_err(invalid)?,
            Event::CData(part) => text += &part.decode().map_err(invalid)?,
            Event::GeneralRef(name) => {
                text += &unescape(&format!("&{};", lossy(&name))).map_err(invalid)?;
            }
            Event::Eof if depth > 0 => return Err("the XML stops before its end".into()),
            Event::Eof => return Ok(entries),
            _ => {}
        }
    }
}

impl Entry {
    /// Some exporters write `None` for no value.
    fn all(&self, tag: &str) -> impl Iterator<Item = &str> {
        let values = self.0.iter().filter(move |(name, _)| name == tag);
        values.map(|(_, value)| value.trim()).filter(|value| !matches!(*value, "" | "None"))
    }

    fn get(&self, tag: &str) -> &str {
        self.all(tag).next().unwrap_or_default()
    }

    fn is_token(&self) -> bool {
        matches!(self.get("token"), "1" | "true")
    }

    fn transforms(&self) -> bool {
        self.get("text").to_lowercase().contains("transform")
    }

    /// Cards are also related to their tokens and their partners.
    fn is_other_side_of(&self, other: &Self) -> bool {
        let has_sides = |entry: &Self| match entry.get("layout") {
            "" => entry.transforms(),
            layout => matches!(layout, "transform" | "modal_dfc" | "flip"),
        };
        let names = |entry: &Self, other: &Self| {
            !entry.is_token() && entry.all("related").any(|name| name == other.get("name"))
        };
        self.get("name") != other.get("name")
            && names(self, other)
            && names(other, self)
            && (has_sides(self) || has_sides(other))
    }

    fn is_front_of(&self, other: &Self) -> bool {
        let rank = |entry: &Self| {
            let is_back =
                entry.get("side") == "back" || entry.get("text").contains("(Transforms from");
            (is_back, entry.get("manacost").is_empty(), !entry.transforms())
        };
        (rank(self), self.get("name")) < (rank(other), other.get("name"))
    }

    fn card(&self) -> Card {
        let count = ["name", "type"].map(|tag| self.get(tag).split(" // ").count());
        // One face too many is enough to have the card refused, and finding each is quadratic.
        let faces = (0..count[0].max(count[1]).min(MAX_FACES + 1)).map(|index| self.face(index));
        let mut card = Card {
            layout: self.get("layout").into(),
            faces: faces.collect(),
            rarity: self.get("set.rarity").into(),
            set: self.get("set").into(),
            number: self.get("set.num").into(),
            token: self.is_token(),
            identity: self.all("coloridentity").next().map(|letters| notation::colors([letters])),
            ..Card::default()
        };
        if let [face] = &mut card.faces[..] {
            let colors = notation::colors(self.all("colors").chain(self.all("color")));
            // Files made by hand often leave the colours out, or keep an old mana value.
            face.color = (!colors.is_empty() || face.text.starts_with("Devoid")).then_some(colors);
            card.mana_value = self.get("cmc").parse().ok().filter(|_| face.cost.is_empty());
            face.text = self.get("text").into();
            if card.token {
                face.name = face.name.strip_suffix(" Token").unwrap_or(&face.name).into();
            } else if card.mana_value.is_some_and(|value| value > 0.0) {
                card.notes.push("it may be the back of a card, but the file does not say of which");
            }
        } else {
            self.arrange(&mut card);
        }
        card
    }

    /// Mends a card that is written as `A // B`.
    fn arrange(&self, card: &mut Card) {
        let is_adventure = card.faces[1].type_line.contains("Adventure");
        if matches!(card.layout.as_str(), "" | "normal") {
            card.layout = if is_adventure { "adventure" } else { "split" }.into();
        }
        if let [land, adventure] = &mut card.faces[..]
            && is_adventure
            && land.type_line.contains("Land")
            && adventure.cost.is_empty()
        {
            adventure.cost = std::mem::take(&mut land.cost);
        }
        for face in card.faces.iter_mut().filter(|face| face.name.is_empty()) {
            face.name = self.get("name").into();
            card.notes.push("the file has one name for all its faces");
        }
        if self.get("text").is_empty() {
            card.notes.push("the file has no text for its faces");
        }
    }

    fn face(&self, index: usize) -> Face {
        let part = |tag, between| self.get(tag).split(between).nth(index).unwrap_or("").trim();
        let stats = part("pt", "//");
        // A first face with no text leaves the rule on the first line.
        let texts = format!("\n{}", self.get("text"));
        let (power, toughness) = stats.split_once('/').unwrap_or((stats, ""));
        let mut face = Face {
            name: part("name", " // ").into(),
            cost: part("manacost", "//").into(),
            type_line: part("type", " // ").into(),
            text: texts.split("\n---").nth(index).unwrap_or("").trim().into(),
            power: power.trim().into(),
            toughness: toughness.trim().into(),
            loyalty: part("loyalty", "//").into(),
            defense: part("defense", "//").into(),
            ..Face::default()
        };
        if face.type_line.is_empty() {
            face.type_line = self.get("type").into();
        }
        if face.type_line.contains("Battle") && face.defense.is_empty() {
            face.defense = std::mem::take(&mut face.loyalty);
        }
        face
    }
}

fn two_sided(front: &Entry, back: &Entry) -> Card {
    let mut card = front.card();
    if card.layout.is_empty() {
        card.layout = "transform".into();
    }
    for mut face in back.card().faces {
        if card.layout != "modal_dfc" && !face.cost.is_empty() && face.cost == card.faces[0].cost {
            face.cost.clear();
            face.color.take_if(|_| face.type_line.contains("Land"));
            card.notes.push("the file repeats its cost on its back, where it is left out");
        }
        card.faces.push(face);
    }
    card
}

//! A custom set for Cockatrice: version 4 of its XML, and pictures under the names it looks for.

use super::fields::{plain, require, variant};
use super::files::{places, save};
use super::{Job, Shot, View, failed};
use crate::cards::clean;
use crate::import::mtg::{COLORS, is_token};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, Database};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use cardpress_source::files::is_device_name;
use quick_xml::escape::escape;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const FIELDS: [&str; 6] = ["layout", "cost", "type", "text", "power", "toughness"];
/// With its extension, the longest name that file systems take.
const MAX_STEM_BYTES: usize = 251;
/// A card's main type is the first of these that it has. With each is its row on the table.
const MAIN_TYPES: [(&str, u8); 8] = [
    ("Planeswalker", 1),
    ("Creature", 2),
    ("Land", 0),
    ("Sorcery", 3),
    ("Instant", 3),
    ("Artifact", 1),
    ("Enchantment", 1),
    ("Battle", 1),
];

/// Whether the game has the fields of a Cockatrice card.
pub fn suits(db: &Database) -> bool {
    FIELDS.iter().all(|&name| db.field(name).is_some())
}

/// Writes the set and its pictures, and says what it wrote. `folder` may name the `.xml` itself.
pub fn write(job: &Job<'_>, folder: &Path) -> Result<String, Diagnostic> {
    require(job.db, &FIELDS, "Cockatrice", "mtg")?;
    let (path, pictures) = places(job, folder, "customsets", "xml");
    let (mut taken, mut sets) = (BTreeSet::new(), BTreeSet::new());
    let (mut cards, mut files, mut written) = (String::new(), BTreeMap::<_, Vec<_>>::new(), 0);
    for (index, own) in job.distinct() {
        let modified = own.card.modified(&job.chain).map_err(failed)?;
        let card = modified.card();
        let entries = entries(&card);
        let stems = Vec::from_iter(entries.iter().map(|entry| picture_stem(&entry.name)));
        let keys = BTreeSet::from_iter(stems.iter().map(|stem| stem.to_lowercase()));
        let problem = if keys.len() < stems.len() || !taken.is_disjoint(&keys) {
            Some("Cockatrice cannot tell its name from another")
        } else {
            let is_unfit = |stem: &String| stem.is_empty() || stem.len() > MAX_STEM_BYTES;
            stems.iter().any(is_unfit).then_some("no picture can have its name")
        };
        if let Some(problem) = problem {
            let message = format!("\"{}\" ({}) is left out: {problem}", card.name(), card.id());
            job.warn(Diagnostic::warning(message).with_hint("give it another name"));
            continue;
        }
        let set = Some(plain(&card, "set")).filter(|set| !set.is_empty());
        let set = set.unwrap_or_else(|| job.db.game().to_uppercase());
        for (side, (entry, stem)) in entries.iter().zip(stems).enumerate() {
            let other = entries.get(1 - side).map(|other| other.name.as_str());
            cards += &entry.xml(&card, &set, side, other);
            let view = View::Side(if side < card.sides().len() { side } else { 0 });
            // Cockatrice also looks for a picture under its set's code and its name.
            let stem =
                if is_device_name(&stem) { format!("{}-{stem}", picture_stem(&set)) } else { stem };
            files.entry(Shot { card: index, view }).or_default().push(stem);
        }
        taken.extend(keys);
        sets.insert(set);
        written += 1;
    }
    let shots = Vec::from_iter(files.keys().copied());
    let keep = |shot: Shot, bytes: Vec<u8>| {
        let path = |stem: &String| pictures.join("CUSTOM").join(format!("{stem}.png"));
        files[&shot].iter().try_for_each(|stem| save(&path(stem), &bytes))
    };
    job.pictures(&shots, |shot| job.baked_frame(shot), |_, picture| picture.png(None), keep)?;
    save(&path, document(&job.name, &sets, &cards).as_bytes())?;
    let (cards, pictures) = (count(written, "card"), count(taken.len(), "picture"));
    Ok(format!("wrote {cards} to {}, with {pictures}", path.display()))
}

fn document(title: &str, sets: &BTreeSet<String>, cards: &str) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += "<cockatrice_carddatabase version=\"4\">\n  <sets>\n";
    for set in sets {
        let tags = [("name", set.as_str()), ("longname", title), ("settype", "Custom")];
        xml += &format!("    <set>\n{}    </set>\n", elements(3, &tags));
    }
    format!("{xml}  </sets>\n  <cards>\n{cards}  </cards>\n</cockatrice_carddatabase>\n")
}

/// One `<card>`: a whole card, or one face of a card that turns over or round.
struct Entry<'a> {
    name: String,
    /// Where its mana value comes from.
    card: Card<'a>,
    faces: Vec<Card<'a>>,
}

fn entries<'a>(card: &Card<'a>) -> Vec<Entry<'a>> {
    let entry = |card: Card<'a>, faces: Vec<Card<'a>>| {
        let mut name = Vec::from_iter(faces.iter().map(|face| plain(face, "name"))).join(" // ");
        // This keeps a token apart from the card that it is named after.
        name += if is_token(&card) { " Token" } else { "" };
        Entry { name: clean(&name), card, faces }
    };
    match (card.faces().len(), variant(card, "layout")) {
        (0, _) => vec![entry(*card, vec![*card])],
        (2, "transform" | "modal" | "flip") => {
            card.faces().map(|face| entry(face, vec![face])).collect()
        }
        _ => vec![entry(*card, card.faces().collect())],
    }
}

impl Entry<'_> {
    fn joined(&self, between: &str, part: impl Fn(&Card<'_>) -> String) -> String {
        let mut parts = Vec::from_iter(self.faces.iter().map(part));
        while parts.pop_if(|last| last.is_empty()).is_some() {}
        parts.join(between)
    }

    fn xml(&self, whole: &Card<'_>, set: &str, side: usize, other: Option<&str>) -> String {
        let field = |name: &str| self.joined(" // ", |face| plain(face, name));
        let text = self.joined("\n\n---\n\n", |face| plain(face, "text"));
        let stats = self.joined(" // ", |face| {
            let [power, toughness] = ["power", "toughness"].map(|name| plain(face, name));
            if toughness.is_empty() { power } else { format!("{power}/{toughness}") }
        });
        let front = plain(&self.faces[0], "type");
        let main =
            MAIN_TYPES.iter().find(|(word, _)| front.split(' ').any(|written| written == *word));
        let (main, row) = main.copied().unwrap_or(("", 1));
        let layout = variant(whole, "layout");
        let colored = if layout == "split" { &self.faces[..] } else { &self.faces[..1] };
        let head = elements(3, &[("name", &self.name), ("text", &text)]);
        let properties = elements(
            4,
            &[
                ("layout", if layout == "modal" { "modal_dfc" } else { layout }),
                ("side", if side == 0 { "front" } else { "back" }),
                ("type", &field("type")),
                ("maintype", main),
                ("manacost", &self.joined(" // ", cost)),
                ("cmc", &plain(&self.card, "mana_value")),
                ("colors", &letters(colored, "color")),
                ("coloridentity", &letters(&[*whole], "identity")),
                ("pt", &stats),
                ("loyalty", &field("loyalty")),
                ("defense", &field("defense")),
            ],
        );
        let mut xml =
            format!("    <card>\n{head}      <prop>\n{properties}      </prop>\n      <set");
        let number = plain(whole, "number");
        for (name, value) in [("rarity", variant(whole, "rarity")), ("num", number.as_str())] {
            if !value.is_empty() {
                xml += &format!(" {name}=\"{}\"", escaped(value));
            }
        }
        xml += &format!(">{}</set>\n", escaped(set));
        if let Some(other) = other {
            xml += &format!("      <related attach=\"transform\">{}</related>\n", escaped(other));
        }
        xml += &elements(
            3,
            &[
                ("token", if is_token(whole) { "1" } else { "" }),
                ("tablerow", &row.to_string()),
                ("cipt", if enters_tapped(&self.faces[0]) { "1" } else { "" }),
                ("upsidedown", if layout == "flip" && side == 1 { "1" } else { "" }),
            ],
        );
        xml + "    </card>\n"
    }
}

/// Whether a card always comes onto the table tapped.
fn enters_tapped(card: &Card<'_>) -> bool {
    let (name, text) = (plain(card, "name"), plain(card, "text").replace(" the battlefield", ""));
    let is_itself = |subject: &str| {
        name.starts_with(subject)
            || subject.strip_prefix("This ").is_some_and(|kind| !kind.contains(' '))
    };
    let mut clauses =
        text.split(['\n', '.']).filter_map(|clause| clause.trim().split_once(" enters tapped"));
    clauses.any(|(subject, rest)| {
        is_itself(subject) && !rest.contains("unless") && !rest.contains(" if ")
    })
}

/// A line for each element that is not empty.
fn elements(depth: usize, all: &[(&str, &str)]) -> String {
    let (mut xml, indent) = (String::new(), "  ".repeat(depth));
    for (tag, text) in all.iter().filter(|(_, text)| !text.is_empty()) {
        xml += &format!("{indent}<{tag}>{}</{tag}>\n", escaped(text));
    }
    xml
}

/// XML cannot hold control characters, even escaped.
fn escaped(text: &str) -> String {
    escape(clean(text)).into_owned()
}

/// Only symbols of several characters keep their braces: `2R{W/U}`.
fn cost(card: &Card<'_>) -> String {
    let symbols = card.get("cost").and_then(|value| value.as_cost()).into_iter();
    let written = symbols.flat_map(|cost| cost.symbols()).enumerate().map(|(index, symbol)| {
        let name = symbol.name();
        let is_bare = if symbol.is_generic() { index == 0 } else { name.len() == 1 };
        if is_bare { name.to_owned() } else { format!("{{{name}}}") }
    });
    written.collect()
}

/// The colours that any of these has.
fn letters(cards: &[Card<'_>], field: &str) -> String {
    let flags = Vec::from_iter(cards.iter().filter_map(|card| card.get(field)?.as_flags()));
    let present = COLORS.iter().filter(|(_, name)| flags.iter().any(|flag| flag.contains(name)));
    present.map(|(letter, _)| letter).collect()
}

/// A name without what Windows forbids in a file's, as Cockatrice corrects it.
fn picture_stem(name: &str) -> String {
    name.replace(" // ", "")
        .replace(['*', '<', '>', ':', '"', '\\', '?'], "")
        .replace(['/', '\n'], " ")
}

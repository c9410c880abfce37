//! Cards by the names that other tools give them.

use crate::import::mtg::is_token;
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, Database, DeckEntry};
use cardpress_source::diagnostic::DiagnosticExt;

/// A set's code and a collector number, which may be empty.
pub type Printing<'a> = (&'a str, &'a str);

/// How a format names a card with faces: all of them for some layouts, and else the front.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub layouts: &'static [&'static str],
    pub between: &'static str,
    pub has_printings: bool,
}

pub const ARENA: Spelling = Spelling { layouts: &["split"], between: " // ", has_printings: true };
pub const MTGO: Spelling = Spelling { layouts: &["split"], between: "/", has_printings: false };
pub const COCKATRICE: Spelling =
    Spelling { layouts: &["split", "adventure"], between: " // ", has_printings: true };

fn text(card: &Card<'_>, field: &str) -> String {
    card.get(field).map(|value| value.to_string()).unwrap_or_default()
}

/// A name that cannot break its line, or an XML file.
pub fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ").trim().into()
}

/// The card with a name, a face's name, or its faces' names between any number of slashes.
pub fn find<'a>(db: &'a Database, name: &str, printing: Option<Printing<'_>>) -> Option<Card<'a>> {
    let mut cards = Vec::from_iter(db.named(name));
    if cards.is_empty() {
        let faces = name.split('/').map(str::trim).filter(|face| !face.is_empty());
        cards.extend(db.named(faces.clone().next()?).filter(|card| {
            faces.clone().all(|face| db.named(face).any(|named| named.id() == card.id()))
        }));
    }
    let (set, number) = printing.unwrap_or_default();
    cards.into_iter().min_by_key(|card| {
        let in_set = !set.is_empty() && text(card, "set").eq_ignore_ascii_case(set);
        let is_printing = in_set && text(card, "number") == number;
        (!is_printing, is_token(card), !card.name().eq_ignore_ascii_case(name), !in_set)
    })
}

pub fn entry(
    db: &Database,
    zone: &str,
    count: u32,
    name: &str,
    printing: Option<Printing<'_>>,
) -> DeckEntry {
    DeckEntry::new(zone, count, find(db, name, printing).map(|card| card.id()), name)
}

/// Whether a format of names can hold an entry. An id that is no card's would be lost there.
pub fn is_named(db: &Database, entry: &DeckEntry) -> bool {
    !one_line(&entry.name).is_empty() && (entry.id.is_none() || entry.card(db).is_some())
}

impl Spelling {
    /// An entry's name, and its printing if the name alone means another card.
    pub fn of(
        self,
        db: &Database,
        entry: &DeckEntry,
        warnings: &mut Vec<Diagnostic>,
    ) -> (String, Option<[String; 2]>) {
        let Some(card) = entry.card(db) else { return (one_line(&entry.name), None) };
        let faces = Vec::from_iter(card.faces().map(|face| face.name()));
        let layout = card.get("layout").and_then(|value| value.as_variant());
        let is_whole = layout.is_some_and(|layout| self.layouts.contains(&layout.name()));
        let finds = |name: &str, printing: Option<Printing<'_>>| {
            find(db, name, printing).is_some_and(|found| found.id() == card.id())
        };
        let name = one_line(&match faces.first() {
            None => card.name().into(),
            Some(front) if !is_whole && finds(front, None) => (*front).into(),
            Some(_) => faces.join(self.between),
        });
        if entry.art > 0 {
            let message = format!("this format cannot say which artwork \"{name}\" has");
            warnings.push(Diagnostic::warning(message));
        }
        if finds(&name, None) {
            return (name, None);
        }
        let [set, number] = ["set", "number"].map(|field| text(&card, field));
        if self.has_printings && finds(&name, Some((&set, &number))) {
            return (name, Some([set, number]));
        }
        warnings.push(Diagnostic::warning(format!(
            "several cards are named \"{name}\", and this format cannot say that it is {}",
            card.id()
        )));
        (name, None)
    }
}

//! Filling in what each card takes from elsewhere: keywords, its own values, and other cards' names.

use crate::cards::{Card, CardFile, WrittenText};
use crate::game::Game;
use cardpress_core::blob::Blob;
use cardpress_core::markup::without_ruby;
use cardpress_core::model::schema::{FieldKind, NAME, Schema};
use cardpress_core::names::nearest;
use cardpress_core::wording::{CardNames, Expanded, Expander, Fault, MAX_BYTES, NamedCard};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

/// A suggestion reads every card's name, so only this many faults get one.
const MAX_SUGGESTIONS: usize = 20;

struct PlacedFault {
    fault: Fault,
    /// The place of the value that has it.
    place: Place,
    card: Option<u32>,
}

/// The files with their cards' texts as they are drawn. One that needs nothing is not copied.
///
/// `schema` is that of the files' language. The cards that its keywords name are filled in too.
/// If the files are only a part of the game, `others` has the rest of its cards.
pub(crate) fn files(
    files: &[Arc<CardFile>],
    game: &Game,
    schema: &mut Schema,
    others: Option<&Blob>,
    report: &mut Vec<Diagnostic>,
) -> Vec<Arc<CardFile>> {
    let names = &Names { files, others, by_id: OnceLock::new(), by_name: OnceLock::new() };
    let mut keywords = schema.keywords.list.clone();
    for wording in
        keywords.iter_mut().flat_map(|keyword| [&mut keyword.text, &mut keyword.reminder])
    {
        *wording = Expander { schema, card: None, names }.expand_wording(wording).written;
    }
    schema.keywords.list = keywords;
    let filler = Filler { game, schema, names };
    let (expanded, found): (Vec<_>, Vec<_>) =
        files.par_iter().map(|file| filler.file(file)).unzip();
    for (index, PlacedFault { fault, place, card }) in found.into_iter().flatten().enumerate() {
        let mut diagnostic = filler.explain(&fault, place, index < MAX_SUGGESTIONS);
        diagnostic.set_card(card);
        report.push(diagnostic);
    }
    expanded
}

/// The name to print for each card. Most games never ask.
struct Names<'a> {
    files: &'a [Arc<CardFile>],
    others: Option<&'a Blob>,
    by_id: OnceLock<HashMap<u32, &'a str>>,
    by_name: OnceLock<BTreeMap<String, NamedCard<'a>>>,
}

fn name_key(name: &str) -> String {
    without_ruby(name).collect::<String>().to_lowercase()
}

impl<'a> Names<'a> {
    fn cards(&self) -> impl Iterator<Item = &'a Card> + use<'a> {
        self.files.iter().flat_map(|file| &file.cards)
    }

    fn all(&self) -> &BTreeMap<String, NamedCard<'a>> {
        self.by_name.get_or_init(|| {
            let mut named = Vec::new();
            for card in self.cards() {
                for row in card.rows() {
                    let own = NamedCard { id: card.id().unwrap_or(0), name: &row.cells[NAME].text };
                    let names = [row.untranslated(), &row.cells].map(|cells| &cells[NAME].text);
                    named.extend(names.map(|name| (name_key(name), own)));
                }
            }
            // They are sorted, so that the order of the files does not choose between namesakes.
            named.sort_by_key(|(_, card)| (card.name, std::cmp::Reverse(card.id)));
            named.into_iter().collect()
        })
    }
}

impl<'a> CardNames for Names<'a> {
    fn by_id(&self, id: u32) -> Option<NamedCard<'_>> {
        let name = |card: &'a Card| Some((card.id()?, &*card.cells[NAME].text));
        let names = self.by_id.get_or_init(|| self.cards().filter_map(name).collect());
        names.get(&id).map(|name| NamedCard { id, name }).or_else(|| self.others?.by_id(id))
    }

    fn by_name(&self, name: &str) -> Option<NamedCard<'_>> {
        self.all().get(&name_key(name)).copied().or_else(|| self.others?.by_name(name))
    }
}

struct Filler<'a> {
    game: &'a Game,
    schema: &'a Schema,
    names: &'a Names<'a>,
}

impl Filler<'_> {
    fn file(&self, file: &Arc<CardFile>) -> (Arc<CardFile>, Vec<PlacedFault>) {
        let mut report = Vec::new();
        if !file.needs_expanding {
            return (file.clone(), report);
        }
        let mut cards = file.cards.clone();
        for card in &mut cards {
            let (id, is_sound) = (card.id(), card.sound);
            let mut fill = |row: &mut Card| {
                for (field, fault) in self.fill(row) {
                    // A value that could not be read has been reported already.
                    if is_sound || !matches!(fault, Fault::LacksValue(_)) {
                        let place = row.place(&file.source, Some(field));
                        report.push(PlacedFault { fault, place, card: id });
                    }
                }
            };
            card.faces.iter_mut().for_each(&mut fill);
            fill(card);
            card.reseal();
        }
        let (source, art) = (file.source.clone(), file.art.clone());
        (Arc::new(CardFile::of(self.game, source, cards, art, file.key)), report)
    }

    /// Fills in one card or face, and gives each fault with the index of its field.
    fn fill(&self, row: &mut Card) -> Vec<(usize, Fault)> {
        /// A text with more faults than this has one mistake, many times over.
        const MAX_FAULTS: usize = 4;
        let (fields, mut faults) = (&self.schema.fields, Vec::new());
        // A rich text may print a reference, so those come first.
        for field in (0..fields.len()).filter(|&field| fields[field].is_reference) {
            let Some(id) = row.cells[field].number else { continue };
            match id.try_into().ok().and_then(|id| self.names.by_id(id)) {
                Some(card) => row.cells[field].text = card.name.into(),
                None => faults.push((field, Fault::NoSuchId(id.to_string()))),
            }
        }
        for field in (0..fields.len()).filter(|&field| fields[field].kind == FieldKind::RichText) {
            let (schema, names) = (self.schema, self.names);
            let expander = Expander { schema, card: Some(&row.record()), names };
            let Expanded { drawn, written, faults: found } =
                expander.expand(&row.cells[field].text);
            // A whole card may lack a value that each of its faces has.
            let matters =
                |fault: &Fault| row.faces.is_empty() || !matches!(fault, Fault::LacksValue(_));
            faults.extend(
                found.into_iter().filter(matters).take(MAX_FAULTS).map(|fault| (field, fault)),
            );
            if *drawn != *row.cells[field].text {
                row.cells[field].text = drawn.into();
                row.written.push(WrittenText { field, text: written.into() });
            }
        }
        faults
    }

    fn explain(&self, fault: &Fault, place: Place, suggests: bool) -> Diagnostic {
        match fault {
            Fault::NoSuchId(id) => place
                .narrowed(id)
                .error(format!("no card has the id {id}"))
                .with_hint("if the card was deleted, mend this one"),
            Fault::NoSuchName(typed) => {
                let first_word = typed.split(' ').next().unwrap_or(typed);
                let near = || {
                    nearest(typed, self.names.all().values().map(|card| card.name))
                        .or_else(|| nearest(first_word, self.schema.keywords.names()))
                };
                let hint = match suggests.then(near).flatten() {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => {
                        r"write `[[Name]]` or `[[#id]]`; for the brackets themselves, write `\[[`"
                            .into()
                    }
                };
                let message = format!("`{typed}` is no card and no keyword");
                place.narrowed(typed).error(message).with_hint(hint)
            }
            Fault::LacksParameter(index) => {
                let keyword = &self.schema.keywords.list[*index];
                let (name, takes) = (&keyword.name, &keyword.takes);
                place
                    .narrowed(name)
                    .error(format!("`{name}` needs its {}", takes.join(" and ")))
                    .with_hint(format!("write `[[{name} {}]]`", takes.join(" ").to_uppercase()))
            }
            Fault::LacksValue(field) => {
                let name = &self.schema.fields[*field].name;
                place
                    .narrowed(&format!("${{{name}}}"))
                    .warning(format!(
                        "this card has no `{name}`, so its text prints nothing for it"
                    ))
                    .with_hint(format!(
                        r"give it one; for a dollar and a symbol, write `\${{{name}}}`"
                    ))
            }
            Fault::NearField { words, field } => {
                let (def, typed) = (&self.schema.fields[*field], format!("${{{words}}}"));
                let hint = match def.kind {
                    FieldKind::RichText => "one rich text cannot print another".into(),
                    _ => format!("write `${{{}}}` just so; only a layout has filters", def.name),
                };
                place.narrowed(&typed).warning(format!("`{typed}` prints no field")).with_hint(hint)
            }
            Fault::TooLong => {
                let limit = MAX_BYTES >> 10;
                place
                    .error(format!(
                        "with its keywords and names, this is over the limit of {limit} KiB"
                    ))
                    .with_hint("shorten it")
            }
        }
    }
}

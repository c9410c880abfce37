//! Filling in what a card takes from elsewhere: keywords, its own name, and other cards' names.

mod text;

pub(crate) use text::is_only_keywords;

use crate::cards::{Card, CardFile};
use crate::game::Game;
use crate::game::keywords::Keywords;
use cardpress_core::markup::without_ruby;
use cardpress_core::model::schema::{FieldKind, NAME};
use cardpress_core::names::nearest;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

/// The files with their cards' texts as they are printed. One that needs nothing is not copied.
pub(crate) fn files(
    files: &[Arc<CardFile>],
    game: &Game,
    keywords: &Keywords,
    report: &mut Vec<Diagnostic>,
) -> Vec<Arc<CardFile>> {
    let expander =
        Expander { files, game, keywords, by_id: OnceLock::new(), by_name: OnceLock::new() };
    let (expanded, errors): (Vec<_>, Vec<_>) =
        files.par_iter().map(|file| expander.file(file)).unzip();
    report.extend(errors.into_iter().flatten());
    expanded
}

struct Expander<'a> {
    files: &'a [Arc<CardFile>],
    game: &'a Game,
    keywords: &'a Keywords,
    /// The name to print for each card. Most games never ask.
    by_id: OnceLock<HashMap<u32, &'a str>>,
    by_name: OnceLock<BTreeMap<String, &'a str>>,
}

/// What is wrong, the words that it is wrong with, and what to do.
struct Fault {
    message: String,
    words: String,
    hint: String,
}

impl<'a> Expander<'a> {
    fn file(&self, file: &Arc<CardFile>) -> (Arc<CardFile>, Vec<Diagnostic>) {
        let mut errors = Vec::new();
        if !file.needs_expanding {
            return (file.clone(), errors);
        }
        let mut cards = file.cards.clone();
        for card in &mut cards {
            let id = card.id();
            let mut fill = |row: &mut Card| {
                for field in 0..row.cells.len() {
                    if let Err(Fault { message, words, hint }) = self.fill(row, field) {
                        let mut error = row
                            .place(&file.source, Some(field))
                            .narrowed(&words)
                            .error(message)
                            .with_hint(hint);
                        error.set_card(id);
                        errors.push(error);
                    }
                }
            };
            card.faces.iter_mut().for_each(&mut fill);
            fill(card);
            card.reseal();
        }
        (
            Arc::new(CardFile::of(
                self.game,
                file.source.clone(),
                cards,
                file.art.clone(),
                file.key,
            )),
            errors,
        )
    }

    fn fill(&self, row: &mut Card, field: usize) -> Result<(), Fault> {
        let (def, cell) = (&self.game.schema.fields[field], &row.cells[field]);
        row.cells[field].text = match cell.number {
            Some(id) if def.is_reference => self.name_of(&id.to_string())?.into(),
            _ if def.kind == FieldKind::RichText => {
                self.expand(&cell.text, &row.cells[NAME].text)?.into()
            }
            _ => return Ok(()),
        };
        Ok(())
    }

    fn cards(&self) -> impl Iterator<Item = &'a Card> + use<'a> {
        self.files.iter().flat_map(|file| &file.cards)
    }

    fn name_of(&self, id: &str) -> Result<&'a str, Fault> {
        let name = |card: &'a Card| Some((card.id()?, &*card.cells[NAME].text));
        let names = self.by_id.get_or_init(|| self.cards().filter_map(name).collect());
        id.parse().ok().and_then(|id| names.get(&id).copied()).ok_or_else(|| Fault {
            message: format!("no card has the id {id}"),
            words: id.into(),
            hint: "if the card was deleted, mend this one".into(),
        })
    }

    /// A card is found by its name in the source, or in this language.
    fn named(&self, typed: &str) -> Result<&'a str, Fault> {
        let key = |name: &str| without_ruby(name).collect::<String>().to_lowercase();
        let names = self.by_name.get_or_init(|| {
            let both = |row: &'a Card| {
                [row.untranslated(), &row.cells]
                    .map(|cells| (key(&cells[NAME].text), &*row.cells[NAME].text))
            };
            // Sorted, so that the order of the files does not choose between namesakes.
            let mut pairs: Vec<_> = self.cards().flat_map(Card::rows).flat_map(both).collect();
            pairs.sort();
            pairs.into_iter().collect()
        });
        names.get(&key(typed)).copied().ok_or_else(|| {
            let keywords = self.keywords.list.iter().map(|keyword| &*keyword.name);
            let first_word = typed.split(' ').next().unwrap_or(typed);
            let hint = match nearest(typed, names.values().copied())
                .or_else(|| nearest(first_word, keywords))
            {
                Some(name) => format!("did you mean `{name}`?"),
                None => r"write `[[Name]]` or `[[#id]]`; for the brackets themselves, write `\[[`"
                    .into(),
            };
            Fault {
                message: format!("`{typed}` is no card and no keyword"),
                words: typed.into(),
                hint,
            }
        })
    }
}

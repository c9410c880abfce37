//! From card files to checked cards, in id order.

mod blank;
mod card;
mod faces;
mod rules;
pub(crate) mod slips;
pub(crate) mod whole;

pub use blank::blank_card;
pub use slips::has_line_like_a_field;

use crate::characters::Characters;
use crate::game::Game;
use cardpress_core::model::record::{MemoryRecord, OwnedCell};
use cardpress_core::model::schema::{FieldKind, ID, Schema, SortKey};
use cardpress_core::query::{Condition, SortValue};
use cardpress_core::wording::has_blanks;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use cardpress_source::files::Folder;
use cardpress_source::text::Source;
use cardpress_source::yaml::{Node, Reader, parse, write};
use rayon::prelude::*;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Where card files look for the pictures that they name.
pub const ART_FOLDER: &str = "art/";

#[derive(Clone, Debug)]
pub struct Card {
    /// One for each field.
    pub cells: Box<[OwnedCell]>,
    /// Of a translation: the values of the card that it translates.
    pub original: Option<Box<[OwnedCell]>>,
    /// Each rich text that expanding has changed, as it was before that.
    pub written: Vec<WrittenText>,
    /// Where each value is written. Empty for one that is not.
    pub spans: Box<[Range<u32>]>,
    /// The card's first line.
    pub head: Range<usize>,
    /// It has no error, so it is worth laying out.
    pub sound: bool,
    id: Option<u32>,
    pub faces: Vec<Card>,
    /// Which of its card's faces this is.
    face: Option<usize>,
    /// Each of its faces has a side.
    pub sided: bool,
    /// Of its values and of `game.yaml`.
    pub hash: u64,
}

#[derive(Clone, Debug)]
pub struct WrittenText {
    pub field: usize,
    pub text: Box<str>,
}

impl Card {
    pub fn id(&self) -> Option<u32> {
        self.id
    }

    /// The card, then its faces.
    pub fn rows(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.faces)
    }

    /// Whether the card or any of its faces matches.
    pub fn meets(&self, condition: &Condition, game: &Game) -> bool {
        self.rows().any(|row| condition.holds(&game.schema, &row.record()))
    }

    pub(crate) fn record(&self) -> MemoryRecord<'_> {
        MemoryRecord { cells: self.untranslated(), shown: &self.cells, face: self.face }
    }

    pub fn untranslated(&self) -> &[OwnedCell] {
        self.original.as_ref().unwrap_or(&self.cells)
    }

    /// Notes what follows from its values, once they are all read.
    fn seal(&mut self, game: &Game) {
        self.id = self.cells[ID].number.and_then(|id| id.try_into().ok());
        self.hash = game.hash;
        self.reseal();
    }

    /// Takes its values into its hash, on top of those that it had.
    pub fn reseal(&mut self) {
        let cells = (0..).zip(self.rows().flat_map(|row| &row.cells));
        let given = cells.filter(|(_, cell)| !cell.get().is_empty());
        self.hash = given.fold(self.hash, |hash, (place, cell)| {
            let numbers = [place, cell.number.unwrap_or(i64::MIN)].map(i64::to_le_bytes);
            xxh3_64_with_seed(cell.text.as_bytes(), xxh3_64_with_seed(numbers.as_flattened(), hash))
        });
    }

    /// The place of a field's value, or else of the card.
    pub fn place(&self, source: &Arc<Source>, field: Option<usize>) -> Place {
        let span = field.map(|field| &self.spans[field]).filter(|span| !span.is_empty());
        Place::new(
            source,
            span.map_or(self.head.clone(), |span| span.start as usize..span.end as usize),
        )
    }
}

/// All that one file gives. It depends on the file, the game and the names of the pictures.
#[derive(Debug)]
pub struct CardFile {
    /// A hash of the file and the game.
    pub key: u64,
    pub source: Arc<Source>,
    pub cards: Vec<Card>,
    pub diagnostics: Vec<Diagnostic>,
    pub characters: Characters,
    pub art: Vec<ArtUse>,
    /// Its cards may name keywords, other cards or fields.
    pub needs_expanding: bool,
}

/// A picture that a card names.
#[derive(Clone, Debug)]
pub struct ArtUse {
    typed: String,
    /// Its true name in the art folder, if it is there.
    pub name: Option<String>,
    pub span: Range<usize>,
    pub card: usize,
}

impl CardFile {
    pub fn read(game: &Game, source: Arc<Source>, assets: &Folder, key: u64) -> Self {
        let (mut diagnostics, mut cards, mut art) = (Vec::new(), Vec::new(), Vec::new());
        let is_text = |key: &str| {
            let kind = game.schema.find(key).map(|field| game.schema.fields[field].kind);
            matches!(kind, Some(FieldKind::Text | FieldKind::RichText))
        };
        let documents = parse(&source, &is_text, &mut diagnostics).unwrap_or_default();
        let reader = &mut Reader { source: &source, report: &mut diagnostics };
        for document in &documents {
            for node in slips::cards(reader, document, &game.schema) {
                cards.push(card::read(reader, node, game, assets, &mut art, cards.len()));
            }
        }
        drop(documents);
        Self { key, diagnostics, ..Self::of(game, source, cards, art, key) }
    }

    /// Reads a file that holds one card, which is given as a map.
    pub fn of_node(game: &Game, card: &Node<'_>, assets: &Folder) -> Self {
        let source = Source::from_text("", write::document(&Node::list([card.clone()])));
        Self::read(game, source, assets, 0)
    }

    /// Cards that were made from those of a file with this key.
    pub fn of(
        game: &Game,
        source: Arc<Source>,
        cards: Vec<Card>,
        art: Vec<ArtUse>,
        key: u64,
    ) -> Self {
        let mut characters = Characters::default();
        for row in cards.iter().flat_map(Card::rows) {
            row.cells
                .iter()
                .enumerate()
                .for_each(|(field, cell)| characters.add_value(field, &cell.text));
        }
        let key =
            cards.iter().fold(key, |key, card| xxh3_64_with_seed(&card.hash.to_le_bytes(), key));
        let needs_expanding = needs_expanding(game, &cards);
        Self { key, source, cards, diagnostics: Vec::new(), characters, art, needs_expanding }
    }

    /// Whether each picture's name still finds the file that it did.
    pub fn finds_same_art(&self, assets: &Folder) -> bool {
        self.art.iter().all(|art| {
            let found = assets.find(ART_FOLDER, &art.typed);
            found.is_ok_and(|(name, _)| art.name.as_deref() == Some(name))
        })
    }
}

/// Whether any of these cards may name a keyword, a card or a field.
fn needs_expanding(game: &Game, cards: &[Card]) -> bool {
    let rows = cards.iter().flat_map(Card::rows);
    rows.flat_map(|row| row.cells.iter().zip(&game.schema.fields)).any(|(cell, def)| {
        match def.kind {
            FieldKind::RichText => def.takes_keywords || has_blanks(&cell.text),
            _ => def.is_reference && cell.number.is_some(),
        }
    })
}

/// A card that has an id, and the file that it is in.
#[derive(Clone, Copy)]
pub struct FiledCard<'a> {
    pub id: u32,
    pub card: &'a Card,
    pub file: &'a CardFile,
}

/// A new id is drawn at random, so that neither a deleted card's id nor one that another branch
/// chose is likely to come up again.
pub fn new_id(is_taken: impl Fn(u32) -> bool) -> u32 {
    const NEW_IDS: Range<u64> = 10_000_000..100_000_000;
    loop {
        let random = RandomState::new().hash_one(0);
        let id = (NEW_IDS.start + random % (NEW_IDS.end - NEW_IDS.start)) as u32;
        if !is_taken(id) {
            return id;
        }
    }
}

/// The cards that have an id, in id order.
pub fn sorted(files: &[Arc<CardFile>]) -> Vec<FiledCard<'_>> {
    let mut cards = Vec::new();
    for file in files {
        cards.extend(
            file.cards.iter().filter_map(|card| Some(FiledCard { id: card.id()?, card, file })),
        );
    }
    cards.sort_by_key(|filed| filed.id);
    cards
}

/// The cards' ids, sorted by the game's `order` in the source's language.
pub(crate) fn ids_in_order(files: &[Arc<CardFile>], schema: &Schema) -> Vec<u32> {
    fn values(card: &Card, key: SortKey) -> MemoryRecord<'_> {
        let lacks_it = card.cells[key.field].get().is_empty();
        card.faces.first().filter(|_| lacks_it).unwrap_or(card).record()
    }
    let mut cards = sorted(files);
    // Each sort is stable, so the first key decides last.
    for &key in schema.order.iter().rev() {
        let value =
            |card: &FiledCard<'_>| SortValue::of(schema, &values(card.card, key), key.field);
        let mut valued = Vec::from_iter(cards.into_iter().map(|card| (value(&card), card)));
        valued.sort_by(|(a, _), (b, _)| a.compare(b, key.descending));
        cards = valued.into_iter().map(|(_, own)| own).collect();
    }
    cards.iter().map(|card| card.id).collect()
}

/// Reports each card that has the id of another.
pub fn check_ids(files: &[Arc<CardFile>], report: &mut Vec<Diagnostic>) {
    let place = |filed: &FiledCard<'_>| filed.card.place(&filed.file.source, Some(ID));
    for same in sorted(files).chunk_by(|a, b| a.id == b.id) {
        for again in &same[1..] {
            let mut error = place(again)
                .error(format!("two cards have the id {}", again.id))
                .with_hint("delete this `id`, and run `cardpress fix` for a new one")
                .with_related(&place(&same[0]), "the other card is here");
            error.set_card(Some(again.id));
            report.push(error);
        }
    }
}

/// Drops files on all cores. A large game is so many small allocations that this is a phase too.
pub fn free(files: Vec<Arc<CardFile>>) {
    files.into_par_iter().for_each(drop);
}

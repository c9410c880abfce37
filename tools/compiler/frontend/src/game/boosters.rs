//! `packs:`, which declares the boosters that a game's cards come in.

use super::keys::{SLOT, slot, top};
use super::{Game, WrittenQuery, query};
use cardpress_core::model::schema::{
    BoosterDef, MAX_BOOSTER_CARDS, MAX_BOOSTER_QUERIES, Schema, SlotDef, WeightedQuery,
};
use cardpress_core::names::same_name;
use cardpress_core::query::Condition;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt, brief};
use cardpress_source::yaml::{Node, Reader, Table};
use std::ops::RangeInclusive;

/// A blob stores a weight as a whole number of millionths.
const WEIGHTS: RangeInclusive<f32> = 1e-6..=1e6;
const WEIGHT_OF_ONE: u64 = 1_000_000;

/// A booster as it is written, with the place of each query.
#[derive(Debug)]
pub(crate) struct WrittenBooster {
    name: String,
    slots: Vec<WrittenSlot>,
}

#[derive(Debug)]
struct WrittenSlot {
    count: u32,
    choices: Vec<WrittenChoice>,
    fallback: Option<WrittenQuery>,
}

#[derive(Debug)]
struct WrittenChoice {
    query: WrittenQuery,
    /// The weight in millionths.
    weight: u64,
}

impl WrittenBooster {
    /// What a blob stores of it.
    pub(super) fn to_def(&self) -> BoosterDef {
        let weighted = |choice: &WrittenChoice| WeightedQuery {
            query: choice.query.text.clone(),
            weight: choice.weight,
        };
        let slot = |slot: &WrittenSlot| SlotDef {
            count: slot.count,
            queries: slot.choices.iter().map(weighted).collect(),
            fallback: slot.fallback.as_ref().map(|query| query.text.clone()),
        };
        BoosterDef { name: self.name.clone(), slots: self.slots.iter().map(slot).collect() }
    }
}

pub(super) fn read(
    reader: &mut Reader<'_>,
    game: &Table<'_>,
    schema: &Schema,
) -> Vec<WrittenBooster> {
    let mut boosters = Vec::<WrittenBooster>::new();
    for (name, entry) in top::PACKS.read(reader, game).unwrap_or_default() {
        if boosters.iter().any(|known| same_name(&known.name, &name)) {
            reader.reject(&entry.key, format!("there is already a pack `{name}`"), "rename one");
        }
        let nodes = entry.value.items();
        if nodes.is_empty() {
            let hint = "list them below it, each as in `- { count: 10, from: QUERY }`";
            reader.reject(&entry.key, "this pack has no slots", hint);
        }
        let slots = nodes.iter().filter_map(|node| read_slot(reader, node, schema)).collect();
        let booster = WrittenBooster { name, slots };
        check_size(reader, &entry.key, &booster.to_def());
        boosters.push(booster);
    }
    boosters
}

fn check_size(reader: &mut Reader<'_>, name: &Node<'_>, booster: &BoosterDef) {
    if booster.card_count() > MAX_BOOSTER_CARDS {
        let message = format!("this pack is over the limit of {MAX_BOOSTER_CARDS} cards");
        reader.reject(name, message, "make it smaller, and open several with `--count`");
    }
    if booster.queries().count() > MAX_BOOSTER_QUERIES {
        let message = format!("this pack is over the limit of {MAX_BOOSTER_QUERIES} queries");
        reader.reject(name, message, "join those whose cards are equally likely with `or`");
    }
}

fn read_slot<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    schema: &Schema,
) -> Option<WrittenSlot> {
    let example = "write `{ count: 10, from: QUERY }`";
    if !node.is_map() || node.entries().is_empty() {
        return reader.fail(node, "a slot says how many cards, and which", example);
    }
    let table = SLOT.read(reader, node);
    let count = slot::COUNT.node(&table).map_or(Some(1), |node| read_count(reader, node));
    let choices = match slot::FROM.node(&table) {
        Some(from) => read_choices(reader, from, schema),
        None => {
            let (condition, place) = (Condition::parse(schema, "").ok()?, reader.place(node));
            let query = WrittenQuery { text: String::new(), condition, place };
            vec![WrittenChoice { query, weight: WEIGHT_OF_ONE }]
        }
    };
    let fallback = slot::FALLBACK.node(&table).and_then(|node| query(reader, node, schema));
    Some(WrittenSlot { count: count?, choices, fallback })
}

fn read_count(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<u32> {
    let count = reader.integer(node)?;
    let in_range =
        u32::try_from(count).ok().filter(|count| (1..=MAX_BOOSTER_CARDS).contains(count));
    in_range.or_else(|| {
        let hint = format!("give a count from 1 to {MAX_BOOSTER_CARDS}, or remove the slot");
        reader.fail(node, format!("a slot cannot hold {count} cards"), hint)
    })
}

/// Reads a query, a list of equally likely queries, or a map from each query to its weight.
fn read_choices<'n>(
    reader: &mut Reader<'_>,
    from: &'n Node<'n>,
    schema: &Schema,
) -> Vec<WrittenChoice> {
    let is_empty = if from.is_map() { from.entries().is_empty() } else { from.items().is_empty() };
    if is_empty {
        let hint = "give a query, or queries with weights, as in `{ QUERY: 7, QUERY: 1 }`";
        reader.reject(from, "this slot has no query", hint);
    }
    let mut choices = Vec::new();
    if from.is_map() {
        for (_, entry) in reader.entries(from) {
            let query = query(reader, &entry.key, schema);
            let weight = read_weight(reader, &entry.key, &entry.value, schema);
            choices
                .extend(query.zip(weight).map(|(query, weight)| WrittenChoice { query, weight }));
        }
    } else if let Some(weighted) = from.items().iter().find(|item| item.is_map()) {
        let hint = "write them as a map, with no `-` before each, as in `{ QUERY: 7, QUERY: 1 }`";
        reader.reject(weighted, "queries in a list have no weights", hint);
    } else {
        let queries = from.items().iter().filter_map(|node| query(reader, node, schema));
        choices.extend(queries.map(|query| WrittenChoice { query, weight: WEIGHT_OF_ONE }));
    }
    choices
}

fn read_weight(
    reader: &mut Reader<'_>,
    query: &Node<'_>,
    weight: &Node<'_>,
    schema: &Schema,
) -> Option<u64> {
    if weight.is_empty() {
        let hint = "put a colon, a space and a number after it, as in `\"cost>3\": 7`";
        return reader.fail(query, "this query has no weight", hint);
    }
    // `{ field: value }` is a query with a stray space, and no search for cards named as a field is.
    let (field, value) = (query.as_str().unwrap_or_default(), weight.as_str().unwrap_or_default());
    if schema.find_or_alias(field).is_some() {
        let (field, value) = (brief(field), brief(value));
        let hint = format!("leave out the space, and write `from: \"{field}:{value}\"`");
        return reader.fail(query, format!("`{field}` is a field, and not a query"), hint);
    }
    let weight = reader.number(weight, WEIGHTS)?;
    Some((f64::from(weight) * WEIGHT_OF_ONE as f64).round() as u64)
}

impl Game {
    /// Reports each query of a pack that no card matches. A slot with a `fallback` is meant for a
    /// set that may lack some cards, so it is judged only when the pack is opened.
    pub(crate) fn check_boosters(
        &self,
        any_card_matches: impl Fn(&Condition) -> bool,
        report: &mut Vec<Diagnostic>,
    ) {
        for booster in &self.boosters {
            for slot in booster.slots.iter().filter(|slot| slot.fallback.is_none()) {
                let queries = slot.choices.iter().map(|choice| &choice.query);
                let unmatched = queries.filter(|query| !any_card_matches(&query.condition));
                report.extend(unmatched.map(|query| empty_slot(booster, slot, query)));
            }
        }
    }

    /// The error, at its line, for a query that the runtime found no card for. Slots count from 1.
    pub fn empty_slot_error(&self, booster: &str, slot: usize, query: &str) -> Option<Diagnostic> {
        let booster = self.boosters.iter().find(|other| other.name == booster)?;
        let slot = booster.slots.get(slot.checked_sub(1)?)?;
        let mut queries =
            slot.fallback.iter().chain(slot.choices.iter().map(|choice| &choice.query));
        queries
            .find(|candidate| candidate.text == query)
            .map(|query| empty_slot(booster, slot, query))
    }
}

fn empty_slot(booster: &WrittenBooster, slot: &WrittenSlot, query: &WrittenQuery) -> Diagnostic {
    let problem = format!("no card can fill this slot of the pack `{}`", booster.name);
    if query.text.is_empty() {
        return query.place.error(problem).with_hint("add some cards to the game");
    }
    let hint = match slot.fallback {
        Some(_) => "add such a card, or change the query",
        None => "add such a card, change the query, or give the slot a `fallback` query",
    };
    query.place.error(format!("{problem}: none matches `{}`", brief(&query.text))).with_hint(hint)
}

//! A query that is read once, and run often.

use crate::card::CardpressCard;
use crate::database::CardpressIds;
use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, free, give, give_handle, need};
use crate::status::CardpressStatus;
use cardpress_runtime::Query;
use std::mem::MaybeUninit;

/// A query that has been checked against a game's fields. It outlives a reload.
pub struct CardpressQuery(Query);

/// Reads a query.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_query_new(
    db: Option<&CardpressDatabase>,
    text: CardpressString,
    query: Option<&mut MaybeUninit<*mut CardpressQuery>>,
) -> CardpressStatus {
    give_handle(query, || Ok(CardpressQuery(need("db", db)?.0.query(text.read("text")?)?)))
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_query_free(query: Option<Box<CardpressQuery>>) {
    free(query);
}

/// Whether a card matches.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_query_matches(
    query: Option<&CardpressQuery>,
    card: Option<&CardpressCard>,
    matches: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(matches, || Ok(need("query", query)?.0.matches(&need("card", card)?.get())))
}

/// The cards that match, sorted as by `cardpress_database_search`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_query_search(
    query: Option<&CardpressQuery>,
    db: Option<&CardpressDatabase>,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        Ok(need("query", query)?
            .0
            .search(&need("db", db)?.0)?
            .iter()
            .map(|card| card.id())
            .collect())
    })
}

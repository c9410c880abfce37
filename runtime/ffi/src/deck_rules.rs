//! A game's deck formats, ban lists, and the rules that a deck breaks.

use crate::card::CardpressCard;
use crate::database::CardpressIds;
use crate::deck::CardpressDeck;
use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, CardpressText, free, give, give_handle, give_two, need};
use crate::status::{CardpressStatus, Outcome, Stop, guard};
use cardpress_runtime::{BanList, Database, DeckFormat, Violation};
use std::mem::MaybeUninit;

/// One part of a deck, such as its sideboard. The database lends the texts.
#[repr(C)]
#[derive(Default)]
pub struct CardpressZone {
    /// The name that decks use.
    pub name: CardpressText,
    /// The name to show to people.
    pub label: CardpressText,
    /// The fewest cards that it may have.
    pub min: u32,
    /// The most, or UINT32_MAX for no limit.
    pub max: u32,
}

/// Limits on single cards, on top of a format's own.
pub struct CardpressBanList(BanList);

/// The rules that a deck breaks.
pub struct CardpressViolations(Vec<Worded>);

struct Worded {
    violation: Violation,
    message: String,
}

/// One rule that a deck breaks. Its list lends the texts.
#[repr(C)]
#[derive(Default)]
pub struct CardpressViolation {
    /// `unknown-card`, `unknown-zone`, `size`, `zone`, `copies`, `banned`, `within` or `pair`. More
    /// may come.
    pub rule: CardpressText,
    /// It in English.
    pub message: CardpressText,
    /// The zone that it is about. It may be empty.
    pub zone: CardpressText,
    /// How many cards or copies there are, or -1 for a rule that counts none.
    pub count: i64,
    /// The least that the count may be.
    pub min: u32,
    /// The most, or UINT32_MAX for no limit.
    pub max: u32,
}

fn format_of<'a>(db: &'a Database, name: &CardpressString) -> Outcome<DeckFormat<'a>> {
    Ok(db.deck_format(name.read_optional("format")?)?)
}

fn violation_of(violations: Option<&CardpressViolations>, index: usize) -> Outcome<&Worded> {
    need("violations", violations)?.0.get(index).ok_or(Stop::Absent)
}

/// One of the game's deck formats. The first is the default, which a NULL `format` stands for.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_deck_format(
    db: Option<&CardpressDatabase>,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
    label: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give_two(name, label, || {
        let format = need("db", db)?.0.deck_formats().nth(index).ok_or(Stop::Absent)?;
        Ok((format.name().into(), format.label().into()))
    })
}

/// One of a format's zones.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_zone(
    db: Option<&CardpressDatabase>,
    format: CardpressString,
    index: usize,
    zone: Option<&mut MaybeUninit<CardpressZone>>,
) -> CardpressStatus {
    give(zone, || {
        let zone =
            format_of(&need("db", db)?.0, &format)?.zones().nth(index).ok_or(Stop::Absent)?;
        let (min, max) = zone.size().into_inner();
        Ok(CardpressZone { name: zone.name().into(), label: zone.label().into(), min, max })
    })
}

/// Whether the zone with this index may hold a card. The first that may is where the card goes.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_fits_zone(
    card: Option<&CardpressCard>,
    format: CardpressString,
    index: usize,
    fits: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(fits, || {
        let card = need("card", card)?;
        let zone = format_of(card.database(), &format)?.zones().nth(index).ok_or(Stop::Absent)?;
        Ok(zone.holds(&card.get()))
    })
}

/// The most copies of a card that a deck may have, before any ban list. ABSENT for no limit.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_copies(
    card: Option<&CardpressCard>,
    format: CardpressString,
    copies: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(copies, || {
        let card = need("card", card)?;
        format_of(card.database(), &format)?.copies(&card.get()).ok_or(Stop::Absent)
    })
}

/// A list with no cards. A whitelist bans each card that it does not list.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_ban_list_new(
    name: CardpressString,
    is_whitelist: bool,
    bans: Option<&mut MaybeUninit<*mut CardpressBanList>>,
) -> CardpressStatus {
    give_handle(bans, || {
        let mut bans = BanList::default();
        (bans.name, bans.is_whitelist) = (name.read("name")?.into(), is_whitelist);
        Ok(CardpressBanList(bans))
    })
}

/// Frees a ban list.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_ban_list_free(bans: Option<Box<CardpressBanList>>) {
    free(bans);
}

/// Sets the most copies of a card.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_ban_list_limit(
    bans: Option<&mut CardpressBanList>,
    id: u32,
    copies: u32,
) -> CardpressStatus {
    guard(|| {
        need("bans", bans)?.0.limits.insert(id.into(), copies);
        Ok(())
    })
}

/// Checks a deck against its own format. `bans` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_check(
    deck: Option<&CardpressDeck>,
    db: Option<&CardpressDatabase>,
    bans: Option<&CardpressBanList>,
    violations: Option<&mut MaybeUninit<*mut CardpressViolations>>,
) -> CardpressStatus {
    give_handle(violations, || {
        let deck = &need("deck", deck)?.0;
        let found = need("db", db)?
            .0
            .deck_format(deck.format.as_deref())?
            .check(deck, bans.map(|bans| &bans.0));
        let worded = |violation: Violation| Worded { message: violation.to_string(), violation };
        Ok(CardpressViolations(found.into_iter().map(worded).collect()))
    })
}

/// Frees a list of violations.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_violations_free(violations: Option<Box<CardpressViolations>>) {
    free(violations);
}

/// One of them. A legal deck has none.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_violations_get(
    violations: Option<&CardpressViolations>,
    index: usize,
    violation: Option<&mut MaybeUninit<CardpressViolation>>,
) -> CardpressStatus {
    give(violation, || {
        let Worded { violation, message } = violation_of(violations, index)?;
        let (min, max) = violation.allowed().unwrap_or(0..=0).into_inner();
        Ok(CardpressViolation {
            rule: violation.rule().into(),
            message: message.as_str().into(),
            zone: violation.zone().unwrap_or_default().into(),
            count: violation.count().map_or(-1, |count| count as i64),
            min,
            max,
        })
    })
}

/// The cards that one is about.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_violations_cards(
    violations: Option<&CardpressViolations>,
    index: usize,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        Ok(violation_of(violations, index)?.violation.cards().iter().copied().collect())
    })
}

/// One of its other names: for `unknown-card`, the deck's name for the card; for `zone`, the zone
/// that the card goes in; for `within`, the flags that lie outside.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_violations_name(
    violations: Option<&CardpressViolations>,
    violation: usize,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || {
        Ok(violation_of(violations, violation)?
            .violation
            .names()
            .get(index)
            .ok_or(Stop::Absent)?
            .as_str()
            .into())
    })
}

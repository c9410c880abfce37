//! A custom set for EDOPro: an SQLite file, and a picture for each id.

use super::fields::{plain, require, variant};
use super::files::{places, save};
use super::{Copies, Job, Shot, View, bleed, failed};
use crate::deck::artwork_ids;
use crate::import::ygo::ARROWS;
use crate::import::ygo::cdb::{
    ARROW_BITS, ATTRIBUTES, MONSTER, PENDULUM, PROMPTS, PROPERTIES, RACES, SPELL, TRAP, WORDS,
    YOKAI,
};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::{Card, Database};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use cardpress_source::files::replace;
use rusqlite::{Connection, ToSql, params, params_from_iter};
use std::path::Path;

const FIELDS: [&str; 7] = ["frame", "attribute", "level", "race", "atk", "def", "text"];
/// Clients read an id as a signed number of 32 bits.
const MAX_ID: u32 = i32::MAX as u32;
/// The card pool that EDOPro calls Custom.
const CUSTOM: i64 = 0x20;
/// A stat of `?`.
const UNKNOWN: i64 = -2;

/// Whether the game has the fields of an EDOPro card.
pub fn suits(db: &Database) -> bool {
    FIELDS.iter().all(|&name| db.field(name).is_some())
}

/// Writes the set and its pictures, and says what it wrote. `folder` may name the `.cdb` itself.
pub fn write(job: &mut Job<'_>, folder: &Path) -> Result<String, Diagnostic> {
    require(job.db, &FIELDS, "EDOPro", "ygo")?;
    let (path, pictures) = places(job, folder, "expansions", "cdb");
    let (mut rows, mut artworks) = (Vec::new(), Vec::new());
    // Where all the cards are asked for in one artwork, that is the picture of each card's own id.
    let is_one_artwork = job.cards.iter().all(|copies| copies.art == job.cards[0].art);
    for (_, own) in job.distinct() {
        let (id, name) = (own.card.id().get(), own.card.name());
        if !(1..=MAX_ID).contains(&id) {
            let message = format!("\"{name}\" is left out: EDOPro cannot hold the id {id}");
            let hint = format!("give it an id from 1 to {MAX_ID}");
            job.warn(Diagnostic::warning(message).with_hint(hint));
            continue;
        }
        let row = Row::of(job, &own.card.modified(&job.chain).map_err(failed)?.card());
        for (art, own_id) in artwork_ids(job.db, &own.card).into_iter().enumerate() {
            let alias = if art == 0 { row.alias } else { id.into() };
            rows.push(Row { id: own_id, alias, ..row.clone() });
            artworks.push(Copies {
                art: if art == 0 && is_one_artwork { own.art } else { art },
                ..*own
            });
        }
    }
    job.cards = artworks;
    let shots = Vec::from_iter((0..rows.len()).map(|card| Shot { card, view: View::Side(0) }));
    let keep = |shot: Shot, bytes: Vec<u8>| {
        save(&pictures.join(format!("{}.jpg", rows[shot.card].id)), &bytes)
    };
    job.pictures(
        &shots,
        |shot| job.baked_frame(shot),
        |_, picture| bleed::for_client(picture).jpeg(None),
        keep,
    )?;

    // SQLite opens its file by name, so this renames as `publish` does.
    let scratch = path.with_extension(format!("{}.part", std::process::id()));
    save(&scratch, &[])?;
    let filled = fill(&scratch, &rows).map_err(std::io::Error::other);
    filled.and_then(|()| replace(&scratch, &path)).map_err(|error| {
        let _ = std::fs::remove_file(&scratch);
        Diagnostic::io("write", &path, &error)
    })?;
    let (cards, pictures) = (count(job.distinct().count(), "card"), count(shots.len(), "picture"));
    Ok(format!("wrote {cards} to {}, with {pictures}", path.display()))
}

fn fill(path: &Path, rows: &[Row]) -> rusqlite::Result<()> {
    let database = Connection::open(path)?;
    // These hold the prompts of a card's script.
    let prompts =
        Vec::from_iter((1..=PROMPTS).map(|n| format!("str{n} TEXT DEFAULT ''"))).join(", ");
    database.execute_batch(&format!(
        "PRAGMA journal_mode = OFF;
        BEGIN;
        CREATE TABLE datas (id INTEGER PRIMARY KEY, ot INTEGER, alias INTEGER, setcode INTEGER,
            type INTEGER, atk INTEGER, def INTEGER, level INTEGER, race INTEGER,
            attribute INTEGER, category INTEGER);
        CREATE TABLE texts (id INTEGER PRIMARY KEY, name TEXT, desc TEXT, {prompts});"
    ))?;
    let datas = "INSERT OR IGNORE INTO datas VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)";
    let texts = format!("INSERT OR IGNORE INTO texts VALUES (?, ?, ?{})", ", ?".repeat(PROMPTS));
    for row in rows {
        let Row { id, alias, archetypes, kind, atk, def, level, race, attribute, .. } = *row;
        let numbers =
            params![id, CUSTOM, alias, archetypes, kind, atk, def, level, race, attribute];
        database.execute(datas, numbers)?;
        let words =
            [&row.name, &row.text].into_iter().chain(&row.prompts).map(|text| text as &dyn ToSql);
        database.execute(&texts, params_from_iter([&id as &dyn ToSql].into_iter().chain(words)))?;
    }
    database.execute_batch("COMMIT")
}

/// One id's values, in both tables.
#[derive(Clone)]
struct Row {
    id: u32,
    alias: i64,
    /// Up to four codes of 16 bits, with the first lowest.
    archetypes: i64,
    kind: i64,
    atk: i64,
    def: i64,
    level: i64,
    race: i64,
    attribute: i64,
    name: String,
    text: String,
    prompts: [String; PROMPTS],
}

impl Row {
    fn of(job: &Job<'_>, card: &Card<'_>) -> Self {
        let number =
            |field: &str| card.get(field).map(|value| value.as_number().unwrap_or(UNKNOWN));
        let known = |field: &str, word: &str, bits: Option<i64>| {
            if bits.is_none() && !word.is_empty() {
                let message = format!("EDOPro has no {field} `{word}`, so its cards go without");
                job.warn(Diagnostic::warning(message));
            }
            bits.unwrap_or(0)
        };
        let word = |field: &str, table: &[(i64, &str)], word: &str| {
            let found = table.iter().find(|(_, own)| own.eq_ignore_ascii_case(word));
            known(field, word, found.map(|(bit, _)| *bit))
        };
        let listed = |field: &str, names: &str| match variant(card, field) {
            "Yokai" => YOKAI,
            name => known(field, name, bits(names, field, name)),
        };
        let frame = variant(card, "frame");
        let abilities = card.get("abilities").and_then(|value| value.as_list());
        let abilities = abilities.into_iter().flat_map(|list| list.iter());
        let property = || match variant(card, "property") {
            "normal" => 0,
            name => word("property", &PROPERTIES, name),
        };
        let mut kind = match frame {
            "spell" => SPELL | property(),
            "trap" => TRAP | property(),
            _ => MONSTER | word("frame", &WORDS, frame),
        };
        abilities.clone().for_each(|ability| kind |= word("ability", &WORDS, ability));
        if frame == "token" && abilities.clone().all(|ability| ability != "Effect") {
            kind |= word("frame", &WORDS, "Normal");
        }
        let stars = match frame {
            "xyz" => "rank",
            "link" => "link",
            _ => "level",
        };
        let (mut level, mut text) = (number(stars).unwrap_or(0) & 0xff, plain(card, "text"));
        if let Some(left) = number("scale") {
            kind |= PENDULUM;
            level |= ((left & 0xff) << 24) | ((number("right_scale").unwrap_or(left) & 0xff) << 16);
            let heading = if frame == "normal" { "Flavor Text" } else { "Monster Effect" };
            let (effect, rule) = (plain(card, "pendulum_text"), "-".repeat(40));
            text = format!("[ Pendulum Effect ]\n{effect}\n{rule}\n[ {heading} ]\n{text}");
        }
        let lit = card.get("arrows").and_then(|value| value.as_flags());
        let arrows = ARROWS.iter().zip(ARROW_BITS);
        let arrows = arrows.filter(|(name, _)| lit.is_some_and(|lit| lit.contains(name)));
        let def =
            if frame == "link" { Some(arrows.map(|(_, bit)| bit).sum()) } else { number("def") };
        let items = |field| {
            card.get(field)
                .and_then(|value| value.as_list())
                .into_iter()
                .flat_map(|list| list.iter())
        };
        let code = |(place, item): (u32, &str)| {
            let code = item
                .strip_prefix("0x")
                .map_or(item.parse(), |digits| u16::from_str_radix(digits, 16));
            known(
                "archetype",
                item,
                code.ok().and_then(|code| i64::from(code).checked_shl(16 * place)),
            )
        };
        let mut prompts: [String; PROMPTS] = Default::default();
        for (index, item) in items("prompts").enumerate() {
            let numbered =
                item.split_once(':').and_then(|(number, text)| Some((number.parse().ok()?, text)));
            let (number, text) = numbered.unwrap_or((index + 1, item));
            if let Some(prompt) = prompts.get_mut(number.wrapping_sub(1)) {
                *prompt = text.trim().into();
            }
        }
        Self {
            id: card.id().get(),
            alias: number("alias").unwrap_or(0),
            archetypes: (0..).zip(items("archetypes")).map(code).fold(0, |all, more| all | more),
            kind,
            atk: number("atk").unwrap_or(0),
            def: def.unwrap_or(0),
            level,
            race: listed("race", RACES),
            attribute: listed("attribute", ATTRIBUTES),
            name: plain(card, "name"),
            text,
            prompts,
        }
    }
}

/// The bits of `Dragon`, of `Dragon/Fiend`, or of `Race 40`, as an import names them.
fn bits(names: &str, field: &str, value: &str) -> Option<i64> {
    value.split('/').try_fold(0, |all: i64, name| {
        let numbered = || name.to_lowercase().strip_prefix(field)?.trim().parse::<usize>().ok();
        let bit =
            names.split(',').position(|listed| listed.eq_ignore_ascii_case(name)).or_else(numbered);
        bit.filter(|&bit| bit < 64).map(|bit| all | (1 << bit))
    })
}

//! `/api/art`: choosing a card's artwork, and saving the choice.

use crate::Context;
use crate::http::{Params, Refusal, Reply, json_reply};
use crate::library::Game;
use crate::side_files::ART_CHOICES;
use cardpress_runtime::{ArtChoices, Card};
use cardpress_source::files::{confine_file, publish};
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::PoisonError;

#[derive(Serialize)]
struct Saved {
    art: u64,
}

/// From the project's root.
fn file(game: &Game) -> String {
    format!("cards-src/{}/{ART_CHOICES}", game.name())
}

/// Where the file really is, if that is in the project.
fn path(context: &Context, game: &Game) -> io::Result<PathBuf> {
    confine_file(context.project.root(), &context.project.root().join(file(game)))
}

/// Reads the file each time, as an editor or a checkout may have changed it.
pub(super) fn read(context: &Context, game: &Game) -> Result<ArtChoices, String> {
    let path =
        path(context, game).map_err(|error| format!("cannot read {}: {error}", file(game)))?;
    ArtChoices::load(path).map_err(|error| error.to_string())
}

pub(super) fn load(context: &Context, game: &Game) -> Result<ArtChoices, Refusal> {
    read(context, game)
        .map_err(|error| Refusal::conflict(format!("{} is left as it is: {error}", file(game))))
}

/// A choice of an artwork that has since been deleted shows the first.
pub(super) fn chosen(choices: &ArtChoices, card: &Card<'_>) -> usize {
    Some(choices.get(card.id())).filter(|&art| art > 0 && art < card.art_count()).unwrap_or(0)
}

/// Changes or adds one card's line, and leaves the rest as it was typed.
fn with_choice(text: &str, id: u32, art: u64) -> String {
    let (mut new, mut found) = (String::new(), false);
    for line in text.split_inclusive(['\n', '\r']) {
        let choice = line.split('#').next().unwrap_or_default().trim_end();
        match choice.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()[..] {
            [own, index] if own.parse() == Ok(id) => {
                found = true;
                new.extend([
                    &choice[..choice.len() - index.len()],
                    &art.to_string(),
                    &line[choice.len()..],
                ]);
            }
            _ => new.push_str(line),
        }
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { end };
    if found || art == 0 { new } else { format!("{new}{gap}{id} {art}{end}") }
}

pub(crate) fn put(context: &Context, params: &Params, body: &Value) -> Result<Reply, Refusal> {
    let game = context.library.game(params)?;
    let card = game.card(params)?;
    let art = body["art"].as_u64().filter(|&art| art < card.art_count() as u64);
    let art = art.ok_or_else(|| Refusal::bad("the card has no such artwork"))?;

    let _saving = context.saving.lock().unwrap_or_else(PoisonError::into_inner);
    let mut choices = load(context, &game)?;
    choices.set(card.id(), art as usize);
    let failed = |error| Refusal::failed(format!("cannot write {}: {error}", file(&game)));
    let path = path(context, &game).map_err(failed)?;
    // Only text that is not UTF-8 loses its comments.
    let old = std::fs::read_to_string(&path).ok().filter(|text| !text.contains('\0'));
    let text = old.map_or(choices.to_string(), |old| with_choice(&old, card.id().get(), art));
    publish(&path, |out| out.write_all(text.as_bytes())).map_err(failed)?;
    context.library.touch(game.name());
    Ok(json_reply(&Saved { art }))
}

//! The game that an instance holds, and its answer to each request.

use crate::failure::{Failure, Outcome};
use crate::request::{Envelope, Reading, Request, Shown};
use crate::{decks, describe};
use cardpress_core::blob::Blob;
use cardpress_core::format::container::Directory;
use cardpress_runtime::{Card, Database, Image, MAX_SIDE, RenderCache, Renderer, Target};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Default)]
pub struct Game {
    /// The blob, with all the patches that have been added.
    blob: Option<Arc<Blob>>,
    db: Option<Database>,
    renderer: Renderer,
    /// The last picture is at the start of this.
    pub pixels: Vec<u8>,
}

impl Game {
    /// Gives a `value`, an `error`, or the chunks that are `wanted` before the request can be met.
    pub fn answer(&mut self, request: &[u8], payload: Vec<u8>) -> Value {
        let Failure { code, message } = match self.run(request, payload) {
            Ok(value) => return json!({ "value": value }),
            Err(failure) => failure,
        };
        let wanted = self.blob.iter().flat_map(|blob| blob.take_wanted_chunks()).flatten();
        let wanted = Vec::from_iter(wanted.map(|chunk| {
            json!({ "file": chunk.file, "index": chunk.index, "offset": chunk.offset, "length": chunk.len })
        }));
        match wanted.is_empty() {
            true => json!({ "error": { "code": code, "message": message } }),
            false => json!({ "wanted": wanted }),
        }
    }

    fn run(&mut self, request: &[u8], payload: Vec<u8>) -> Outcome<Value> {
        let Envelope { language, request } = serde_json::from_slice(request).map_err(|error| {
            // The place in the request means nothing to the caller, who never saw it as text.
            Failure::bad_argument(error.to_string().split(" at line ").next().unwrap_or_default())
        })?;
        let not_open = || Failure::bad_argument("no blob is open");
        match request {
            Request::Lengths => Ok(json!({
            "tables": Blob::tables_len(&payload)?,
            "file": Directory::read_start(&payload)?.file_len(),
            })),
            Request::SetCacheBytes(bytes) => {
                self.renderer = Renderer::with_cache(&RenderCache::new(bytes));
                Ok(Value::Null)
            }
            Request::AddFile => self.add_file(payload),
            Request::AddChunk { file, index } => {
                self.blob.as_ref().ok_or_else(not_open)?.supply_chunk(file, index, payload)?;
                Ok(Value::Null)
            }
            Request::Read(reading) => {
                let db = self.db.as_ref().ok_or_else(not_open)?;
                let db = language.map_or(Ok(db), |tag| db.in_language(&tag))?;
                read(db, reading, &mut self.renderer, &mut self.pixels)
            }
        }
    }

    /// Gives the name of the file's pack, if it is a live blob.
    fn add_file(&mut self, tables: Vec<u8>) -> Outcome<Value> {
        let file = Blob::from_tables(tables)?;
        let pack = json!(file.pack_name()?);
        let blob = Arc::new(match &self.blob {
            Some(base) => file.over(base.clone())?,
            None => file.unless_patch()?,
        });
        self.db = Some(blob.clone().into());
        self.blob = Some(blob);
        Ok(pack)
    }
}

fn read(
    db: &Database,
    reading: Reading,
    renderer: &mut Renderer,
    pixels: &mut Vec<u8>,
) -> Outcome<Value> {
    let mut keep = |image: Image| {
        let size = json!({ "width": image.width(), "height": image.height() });
        *pixels = image.into_pixels();
        size
    };
    Ok(match reading {
        Reading::Game => describe::game(db)?,
        Reading::Search(query) => ids(db.search(&query)?),
        Reading::Named(name) => ids(db.named(&name)),
        Reading::Sequence(name) => describe::sequence(db, &name),
        Reading::Card(shown) if db.card(shown.id).is_none() => Value::Null,
        Reading::Card(shown) => {
            shown.with(db, |card| describe::card(card, &shown.draw_options()))?
        }
        Reading::Matches { card, query } => {
            card.with(db, |card| Ok(db.query(&query)?.matches(&card).into()))?
        }
        Reading::Layout(shown) => shown
            .with(db, |card| Ok(describe::layout(&card.layout_with(&shown.draw_options())?)))?,
        Reading::HitTest { card: shown, x, y } => shown
            .with(db, |card| Ok(describe::hit(&card.layout_with(&shown.draw_options())?, x, y)))?,
        Reading::Render { card, width } => render(db, &card, width, renderer, pixels)?,
        Reading::RenderText { text, size, options } => {
            keep(renderer.render_text(db, &text, &options.text_options(size))?)
        }
        Reading::RenderSymbol { name, height } => keep(renderer.render_symbol(db, &name, height)?),
        Reading::ReadDeck(text) => decks::read(db, &text)?,
        Reading::WriteDeck(deck) => deck.into_deck(db)?.to_string().into(),
        Reading::CheckDeck { deck, bans } => decks::check(db, deck, bans)?,
        Reading::OpenBooster { name, seed } => {
            let bad = |_| {
                Failure::bad_argument(format!("the seed must be a whole number, and not {seed}"))
            };
            ids(db.booster(name.as_deref())?.open(seed.parse().map_err(bad)?))
        }
    })
}

fn ids<'a>(cards: impl IntoIterator<Item = Card<'a>>) -> Value {
    cards.into_iter().map(|card| card.id().get()).collect()
}

/// Draws into memory that is used again, as JavaScript copies each picture out.
fn render(
    db: &Database,
    shown: &Shown,
    width: u32,
    renderer: &mut Renderer,
    pixels: &mut Vec<u8>,
) -> Outcome<Value> {
    let options = shown.draw_options();
    shown.with(db, |card| {
        let height = card.size_with(&options)?.height_for(width);
        let with_bleed = |side: u32| side.saturating_add(shown.bleed().saturating_mul(2));
        let (width, height) = (with_bleed(width), with_bleed(height));
        // A size past the limit gets no memory, and the target says what the limit is.
        let is_allowed = width.max(height) <= MAX_SIDE;
        let len = if is_allowed { width as usize * height as usize * 4 } else { 0 };
        pixels.resize(len, 0);
        renderer.draw_with(&card, &mut Target::new(pixels, width, height)?, &options)?;
        Ok(json!({ "width": width, "height": height }))
    })
}

//! What JavaScript may ask. `js/types.js` describes each option.

use crate::decks::{BanListJson, DeckJson};
use crate::failure::{Failure, Outcome};
use cardpress_runtime::{Card, Chain, Database, DrawOptions, Modification, TextOptions};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Envelope {
    pub language: Option<String>,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    SetCacheBytes(usize),
    /// The payload is the start of a file.
    Lengths,
    /// The payload is the tables of the game's blob, or of its next patch.
    AddFile,
    /// The payload is a chunk that a draw wanted.
    AddChunk {
        file: usize,
        index: usize,
    },
    /// The rest read the game.
    Read(Reading),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reading {
    Game,
    Search(String),
    Named(String),
    Sequence(String),
    Card(Shown),
    Matches { card: Shown, query: String },
    Layout(Shown),
    HitTest { card: Shown, x: f32, y: f32 },
    Render { card: Shown, width: u32 },
    RenderText { text: String, size: u32, options: TextChoices },
    RenderSymbol { name: String, height: u32 },
    ReadDeck(String),
    WriteDeck(DeckJson),
    CheckDeck { deck: DeckJson, bans: Option<BanListJson> },
    OpenBooster { name: Option<String>, seed: String },
}

/// A card, and how it is shown.
#[derive(Deserialize)]
pub struct Shown {
    pub id: u32,
    options: CardChoices,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CardChoices {
    modifications: Vec<String>,
    side: usize,
    art: usize,
    back: bool,
    bleed: Option<u32>,
    style: Option<String>,
    finish: Option<String>,
    tilt: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextChoices {
    width: Option<u32>,
    color: Option<[u8; 4]>,
    like: Option<String>,
}

impl Shown {
    /// Lends `work` the card with its modifications. That is the whole card, unless a side past the
    /// front is chosen.
    pub fn with<T>(&self, db: &Database, work: impl FnOnce(Card<'_>) -> Outcome<T>) -> Outcome<T> {
        let Self { id, options: CardChoices { modifications, side, .. } } = self;
        let printed = db
            .card(*id)
            .ok_or_else(|| Failure::unknown_name(format!("no card has the id {id}")))?;
        let chain = modifications.iter().map(|text| Modification::parse(db, text));
        let chain = chain.collect::<Result<Chain, _>>()?;
        let modified = (!chain.is_empty()).then(|| printed.modified(&chain)).transpose()?;
        let card = modified.as_ref().map_or(printed, |modified| modified.card());
        let shown = if *side == 0 { Some(card) } else { card.sides().nth(*side) };
        work(shown.ok_or_else(|| Failure::unknown_name(format!("card {id} has no side {side}")))?)
    }

    pub fn bleed(&self) -> u32 {
        self.options.bleed.unwrap_or(0)
    }

    pub fn draw_options(&self) -> DrawOptions {
        let CardChoices { art, back, bleed, style, finish, tilt, .. } = &self.options;
        let options = DrawOptions::new().art(*art).back(*back).tilt(*tilt);
        let options = bleed.iter().copied().fold(options, DrawOptions::bleed);
        let options = style.iter().fold(options, |options, name| options.style(name));
        finish.iter().fold(options, |options, name| options.finish(name))
    }
}

impl TextChoices {
    pub fn text_options(&self, size: u32) -> TextOptions {
        let options = self.width.into_iter().fold(TextOptions::new(size), TextOptions::width);
        let options = self.color.into_iter().fold(options, TextOptions::color);
        self.like.iter().fold(options, |options, name| options.like(name))
    }
}

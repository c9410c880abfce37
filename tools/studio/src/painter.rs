//! Drawing cards to PNG, a few at a time and in bounded memory.

use crate::http::{Refusal, off_thread};
use cardpress_runtime::{Card, CardId, Chain, Database, DrawOptions, Error, Image, Renderer};
use png::Compression;
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::Semaphore;

/// A browser asks for six pictures at once, and rebuilds need a core too.
const MAX_RENDERERS: usize = 4;
/// Holds a game's frames and glyphs at the gallery's width. The browser keeps the pictures.
const RENDERER_BUDGET: usize = 24 << 20;

/// What to draw.
pub(crate) struct Order {
    pub id: CardId,
    pub language: String,
    pub side: usize,
    pub width: u32,
    pub options: DrawOptions,
    /// The options name no card style.
    pub has_own_style: bool,
    pub chain: Chain,
    pub compression: Compression,
}

impl Order {
    /// Hands `act` the side that is asked for, as a database has it.
    pub fn with_side<T>(
        &self,
        database: &Database,
        act: impl FnOnce(&Card<'_>) -> Result<T, Error>,
    ) -> Result<T, Refusal> {
        let database = database.in_language(&self.language)?;
        let card = database.card(self.id).ok_or_else(|| Refusal::conflict("the card is gone"))?;
        let modified = card.modified(&self.chain).map_err(Refusal::conflict)?;
        let side = modified.card().sides().nth(self.side);
        Ok(act(&side.ok_or_else(|| Refusal::bad("the card has no such side"))?)?)
    }

    pub fn draw(&self, renderer: &mut Renderer, database: &Database) -> Result<Image, Refusal> {
        self.with_side(database, |card| renderer.render_with(card, self.width, &self.options))
    }
}

pub(crate) fn to_png(image: &Image, compression: Compression) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(compression);
    let mut writer = encoder.write_header().map_err(Refusal::failed)?;
    writer.write_image_data(image.pixels()).map_err(Refusal::failed)?;
    writer.finish().map_err(Refusal::failed)?;
    Ok(bytes)
}

pub(crate) fn small_renderer() -> Renderer {
    Renderer::new().with_budget(RENDERER_BUDGET)
}

pub(crate) struct Painter {
    turns: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<Renderer>>>,
}

impl Painter {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { turns: Arc::new(Semaphore::new(cores.min(MAX_RENDERERS))), idle: Arc::default() }
    }

    pub async fn draw(&self, database: Arc<Database>, order: Order) -> Result<Vec<u8>, Refusal> {
        let turn = self.turns.clone().acquire_owned().await.map_err(Refusal::failed)?;
        let idle = self.idle.clone();
        off_thread(move || {
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut renderer = idle().pop().unwrap_or_else(small_renderer);
            let png = order
                .draw(&mut renderer, &database)
                .and_then(|image| to_png(&image, order.compression));
            idle().push(renderer);
            drop(turn);
            png
        })
        .await
    }
}

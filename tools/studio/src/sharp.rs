//! Cards wider than a blob was baked for, baked again from the sources.

use crate::http::{Refusal, off_thread};
use crate::painter::{Order, small_renderer};
use cardpress_compiler::Project;
use cardpress_compiler::internal::MAX_BAKED_SIDE;
use cardpress_runtime::{Card, CardId, Database};
use std::sync::Arc;
use tokio::sync::Mutex;

/// Each width bakes every frame and glyph again, so there are few.
const WIDTHS: [u32; 2] = [1600, 3200];

/// The widths past `max_width` at which a game's cards can be drawn.
pub(crate) fn widths(database: &Database) -> Vec<u32> {
    let fits = |&width: &u32| {
        database.max_width().is_ok_and(|baked| width > baked)
            && database.height_for(width).is_ok_and(|height| height <= MAX_BAKED_SIDE)
    };
    WIDTHS.into_iter().filter(fits).collect()
}

/// Bakes one card at a time, and keeps the last for its other artworks and its bounds.
#[derive(Default)]
pub(crate) struct Sharp(Arc<Mutex<Option<(Key, Database)>>>);

#[derive(PartialEq)]
struct Key {
    game: String,
    id: CardId,
    fingerprint: u64,
    width: u32,
}

impl Sharp {
    pub async fn draw(
        &self,
        project: &Project,
        game: &str,
        card: Card<'_>,
        order: Order,
    ) -> Result<Vec<u8>, Refusal> {
        let (game, fingerprint) = (game.to_owned(), card.fingerprint());
        let key = Key { game, id: order.id, fingerprint, width: order.width };
        let (mut last, project) = (self.0.clone().lock_owned().await, project.clone());
        off_thread(move || {
            let kept = last.take().filter(|(kept, _)| *kept == key);
            let database = kept.map_or_else(|| bake(&project, &key), |(_, kept)| Ok(kept))?;
            order.png(&mut small_renderer(), &last.insert((key, database)).1)
        })
        .await
    }
}

fn bake(project: &Project, key: &Key) -> Result<Database, Refusal> {
    let broken = || Refusal::conflict("the sources have errors, so they cannot be baked wider");
    let mut compiler = project.compiler(&key.game).map_err(|_| broken())?;
    compiler.bake_at(key.width, [key.id]).1.ok_or_else(broken)
}

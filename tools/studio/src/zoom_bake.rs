//! Cards wider than a blob was baked for, baked again from the sources.

use crate::http::{Refusal, off_thread};
use crate::painter::{Order, small_renderer};
use cardpress_compiler::Project;
use cardpress_frontend::layout::MAX_BAKED_SIDE;
use cardpress_interchange::export::art_lenders;
use cardpress_runtime::{CardId, Database};
use std::collections::BTreeSet;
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

/// Bakes one card at a time, and keeps none: at these widths a game's frames take hundreds of
/// megabytes, and the compiler's cache has them on disk.
#[derive(Default)]
pub(crate) struct ZoomBake(Arc<Mutex<()>>);

impl ZoomBake {
    pub async fn draw(
        &self,
        project: &Project,
        game: &str,
        live: Arc<Database>,
        order: Order,
    ) -> Result<Vec<u8>, Refusal> {
        let turn = self.0.clone().lock_owned().await;
        let (project, game) = (project.clone(), game.to_owned());
        off_thread(move || {
            let _turn = turn;
            let baked = bake(
                &project,
                &game,
                order.width,
                art_lenders(&live, &order.chain).chain([order.id]).collect(),
            )?;
            order.png(&mut small_renderer(), &baked)
        })
        .await
    }
}

fn bake(
    project: &Project,
    game: &str,
    width: u32,
    cards: BTreeSet<CardId>,
) -> Result<Database, Refusal> {
    let broken = || Refusal::conflict("the sources have errors, so they cannot be baked wider");
    let mut compiler = project.compiler(game).map_err(|_| broken())?;
    // In the global pool, a rebuild would queue behind this.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(Refusal::failed)?;
    pool.install(|| compiler.bake_at(width, cards)).1.ok_or_else(broken)
}

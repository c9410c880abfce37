//! Cards wider than a blob was baked for, baked again from the sources.

use crate::http::{Refusal, off_thread};
use crate::painter::{Order, small_renderer, to_png};
use cardpress_compiler::Project;
use cardpress_core::painting::CardExt;
use cardpress_core::scene::Needs;
use cardpress_frontend::layout::MAX_BAKED_SIDE;
use cardpress_frontend::requests::{CompilerExt, ZoomRequest};
use cardpress_interchange::export::art_lenders;
use cardpress_runtime::{CardId, Database};
use std::sync::Arc;
use tokio::sync::Mutex;

/// Each width bakes a card's frames and art again, so there are few.
const WIDTHS: [u32; 2] = [1600, 3200];

/// The widths past `max_width` at which a game's cards can be drawn.
pub(crate) fn widths(database: &Database) -> Vec<u32> {
    let fits = |&width: &u32| {
        database.max_width().is_ok_and(|baked| width > baked)
            && database.height_for(width).is_ok_and(|height| height <= MAX_BAKED_SIDE)
    };
    WIDTHS.into_iter().filter(fits).collect()
}

/// Bakes one card at a time, and keeps none: at these widths one card's frames take a hundred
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
            // In the global pool, a rebuild would queue behind this.
            let pool = rayon::ThreadPoolBuilder::new().build().map_err(Refusal::failed)?;
            let baked = pool.install(|| bake(&project, &game, &live, &order))?;
            let image = order.draw(&mut small_renderer(), &baked)?;
            drop(baked);
            to_png(&image, order.compression)
        })
        .await
    }
}

/// Bakes twice: first with its art alone, to lay the card out, and then with all that it shows.
fn bake(
    project: &Project,
    game: &str,
    live: &Database,
    order: &Order,
) -> Result<Database, Refusal> {
    let broken = |_| Refusal::conflict("the sources have errors, so they cannot be baked wider");
    let mut compiler = project.compiler(game).map_err(broken)?;
    let request = ZoomRequest {
        width: order.width,
        cards: &art_lenders(live, &order.chain).chain([order.id]).map(CardId::get).collect(),
        language: &order.language,
        needs: &Needs::default(),
        has_own_styles: order.has_own_style,
    };
    let bare = Database::from_bytes(compiler.bake_for_zoom(request).map_err(broken)?)?;
    let mut needs = Needs::default();
    needs.add(&order.with_side(&bare, |card| card.finished_scene(&order.options))?.scene);
    let whole = compiler.bake_for_zoom(ZoomRequest { needs: &needs, ..request });
    Ok(Database::from_bytes(whole.map_err(broken)?)?)
}

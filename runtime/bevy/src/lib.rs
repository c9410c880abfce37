//! A Bevy plug-in that loads `.cards` files, and keeps an [`Image`](bevy_image::Image) of a card
//! current as its values, its language and its blob change. `docs/bevy.md` is its manual.

mod card_image;
mod database;
mod drawing;

pub use card_image::{CardError, CardImage, CardLanguage, DrawnCard};
pub use cardpress_runtime as runtime;
pub use database::{CardDatabase, CardDatabaseSettings};
pub use drawing::CardRenderers;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_asset::{AssetApp, AssetEventSystems};
use bevy_ecs::schedule::IntoScheduleConfigs;

/// Add `CardpressPlugin::default()` after Bevy's `DefaultPlugins`, or after its plug-ins for tasks, assets and images.
#[derive(Default)]
#[non_exhaustive]
pub struct CardpressPlugin {}

impl Plugin for CardpressPlugin {
    fn build(&self, app: &mut App) {
        // An image that is ready goes out with this frame's asset events, and so is shown at once.
        let systems = (drawing::finish_draws, drawing::start_draws, drawing::report_failed_loads)
            .chain()
            .before(AssetEventSystems);
        app.init_asset::<CardDatabase>()
            .register_asset_loader(database::CardDatabaseLoader)
            .init_resource::<CardLanguage>()
            .init_resource::<CardRenderers>()
            .add_systems(PostUpdate, systems);
    }
}

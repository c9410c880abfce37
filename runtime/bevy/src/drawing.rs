//! Noticing that a card must be drawn again, and drawing it off the main thread.

use crate::card_image::{CardError, CardImage, CardLanguage, DrawnCard};
use crate::database::CardDatabase;
use bevy_asset::{AssetServer, Assets, LoadState, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task};
use cardpress_runtime::{Database, OwnedCard, RenderCache, Renderer};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The renderers that draw every card, which share one cache. Insert your own to set its budget.
#[derive(Resource, Clone, Default)]
pub struct CardRenderers {
    cache: RenderCache,
    idle: Arc<Mutex<Vec<Renderer>>>,
}

impl CardRenderers {
    /// Renderers that share this cache.
    pub fn new(cache: RenderCache) -> Self {
        Self { cache, idle: Arc::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Renderer>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(&self, db: &Arc<Database>, wanted: &CardImage) -> Result<Drawing, Failure> {
        let CardImage { id, side, .. } = *wanted;
        let db =
            wanted.language.as_ref().map_or(Ok(db.clone()), |tag| db.shared_in_language(tag))?;
        let card = db.owned_card(id).ok_or_else(|| format!("no card has the id {id}"))?;
        let card = card.modified(&wanted.chain)?;
        let shown = card.side(side).ok_or_else(|| format!("card {id} has no side {side}"))?;

        let idle = self.idle().pop();
        let mut renderer = idle.unwrap_or_else(|| Renderer::with_cache(&self.cache));
        let picture = renderer.render_with(&shown.card(), wanted.width, &wanted.options);
        self.idle().push(renderer);

        let picture = picture?;
        let size =
            Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        let image = Image::new(size, TextureDimension::D2, picture.into_pixels(), format, usage);
        Ok(Drawing { card: if side == 0 { card } else { shown }, image })
    }
}

struct Drawing {
    card: OwnedCard,
    image: Image,
}

/// The last draw that was started for an entity.
#[derive(Component)]
pub(crate) struct LastDraw {
    /// Its language is the one that was really used.
    wanted: CardImage,
    db: Weak<Database>,
    /// A card has one draw under way at a time, so a change at every frame cannot starve it.
    task: Option<Task<Result<Drawing, Failure>>>,
}

pub(crate) fn start_draws(
    mut commands: Commands,
    cards: Query<(Entity, &CardImage, Option<&LastDraw>)>,
    mut removed: RemovedComponents<CardImage>,
    databases: Res<Assets<CardDatabase>>,
    language: Res<CardLanguage>,
    renderers: Res<CardRenderers>,
) {
    for entity in removed.read().filter(|&entity| !cards.contains(entity)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_remove::<(LastDraw, DrawnCard, CardError)>();
        }
    }
    for (entity, card, last) in &cards {
        let Some(db) = databases.get(&card.database) else { continue };
        let language = card.language.as_ref().or(language.0.as_ref()).cloned();
        let wanted = CardImage { language, ..card.clone() };
        let is_current =
            |last: &LastDraw| last.wanted == wanted && last.db.as_ptr() == Arc::as_ptr(db);
        if last.is_some_and(|last| last.task.is_some() || is_current(last)) {
            continue;
        }
        let (renderers, own_db, own_wanted) = (renderers.clone(), db.clone(), wanted.clone());
        let task =
            AsyncComputeTaskPool::get().spawn(async move { renderers.draw(&own_db, &own_wanted) });
        commands.entity(entity).try_insert(LastDraw {
            wanted,
            db: Arc::downgrade(db),
            task: Some(task),
        });
    }
}

pub(crate) fn finish_draws(
    mut commands: Commands,
    mut draws: Query<(Entity, &CardImage, &mut LastDraw, Option<&CardError>)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (entity, card, mut last, old_error) in &mut draws {
        let Some(result) = last.task.as_mut().and_then(check_ready) else { continue };
        last.task = None;
        // That image may be another card's by now. Forgetting the draw makes a new one start.
        if card.image != last.wanted.image {
            last.db = Weak::new();
            continue;
        }
        let shown = result.and_then(|Drawing { card, image }| {
            images.insert(&last.wanted.image, image)?;
            Ok(card)
        });
        match shown {
            Ok(card) => {
                commands.entity(entity).try_insert(DrawnCard(card)).try_remove::<CardError>();
            }
            Err(error) => report(&mut commands, entity, old_error, error.to_string()),
        }
    }
}

pub(crate) fn report_failed_loads(
    mut commands: Commands,
    cards: Query<(Entity, &CardImage, Option<&CardError>)>,
    databases: Res<Assets<CardDatabase>>,
    assets: Res<AssetServer>,
) {
    for (entity, card, old_error) in
        cards.iter().filter(|(_, card, _)| !databases.contains(&card.database))
    {
        if let Some(LoadState::Failed(error)) = assets.get_load_state(&card.database) {
            report(&mut commands, entity, old_error, error.to_string());
        }
    }
}

/// A card that shines is drawn at every frame, and must not fill the log. So an error is told once.
fn report(commands: &mut Commands, entity: Entity, old: Option<&CardError>, message: String) {
    if old.is_none_or(|old| old.0 != message) {
        bevy_log::warn!("cannot draw the card of {entity}: {message}");
        commands.entity(entity).try_insert(CardError(message));
    }
}

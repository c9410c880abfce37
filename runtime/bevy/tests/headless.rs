//! The plug-in in an app with no window. It needs the command: `cargo build` in the repository's root.

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use cardpress_bevy::runtime::{Chain, Database, DrawOptions, Modification, Renderer};
use cardpress_bevy::*;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const WIDTH: u32 = 120;

/// A project with the `starter` game, and an app whose assets are its `build` folder.
struct Game {
    app: App,
    watcher: Option<Child>,
    project: tempfile::TempDir,
}

fn cardpress(project: &Path, arguments: &[&str]) -> Command {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut command = Command::new(repository.join(target).join("debug/cardpress"));
    command.args(arguments).current_dir(project).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

impl Game {
    fn new() -> Self {
        let mut game =
            Self { app: App::new(), watcher: None, project: tempfile::tempdir().unwrap() };
        game.run(&["init", "starter"]);
        game.run(&["build"]);
        std::fs::create_dir(game.path("build/live")).unwrap();
        let assets = AssetPlugin {
            file_path: game.path("build").to_str().unwrap().into(),
            watch_for_changes_override: Some(true),
            ..AssetPlugin::default()
        };
        game.app
            .add_plugins((TaskPoolPlugin::default(), assets, CardpressPlugin::default()))
            .init_asset::<Image>();
        game
    }

    fn path(&self, path: &str) -> PathBuf {
        self.project.path().join(path)
    }

    fn run(&self, arguments: &[&str]) {
        assert!(cardpress(self.project.path(), arguments).status().unwrap().success());
    }

    fn rename_first_card(&self) {
        let path = self.path("cards-src/starter/cards.yaml");
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(path, text.replace("Harbour Skiff", "Żółw Barge")).unwrap();
    }

    fn assets(&self) -> &AssetServer {
        self.app.world().resource()
    }

    fn spawn(&mut self, database: Handle<CardDatabase>) -> Entity {
        let image = self.app.world().resource::<Assets<Image>>().reserve_handle();
        self.app.world_mut().spawn(CardImage::new(database, 1, WIDTH, image)).id()
    }

    fn card(&mut self, entity: Entity) -> Mut<'_, CardImage> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world()) {
            assert!(start.elapsed() < PATIENCE, "it never happened");
            self.app.update();
            std::thread::yield_now();
        }
    }

    /// Waits until the entity's image is what the runtime draws from a blob.
    #[track_caller]
    fn shows(&mut self, entity: Entity, blob: &str, language: &str) {
        let (db, wanted) = (Database::open(self.path(blob)).unwrap(), self.card(entity).clone());
        let card = db
            .in_language(language)
            .unwrap()
            .card(wanted.id)
            .unwrap()
            .modified(&wanted.chain)
            .unwrap();
        let picture =
            Renderer::new().render_with(&card.card(), wanted.width, &wanted.options).unwrap();
        self.until(|world| {
            let image = world.resource::<Assets<Image>>().get(&wanted.image);
            image.is_some_and(|image| {
                image.width() == wanted.width && image.data.as_deref() == Some(picture.pixels())
            })
        });
    }

    #[track_caller]
    fn is_named(&mut self, entity: Entity, name: &str) {
        self.until(|world| {
            world.get::<DrawnCard>(entity).is_some_and(|drawn| drawn.card().name() == name)
        });
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Some(watcher) = &mut self.watcher {
            let _ = (watcher.kill(), watcher.wait());
        }
    }
}

#[test]
fn an_image_follows_its_values_its_language_and_a_rebuild() {
    const BLOB: &str = "build/starter.cards";
    let mut game = Game::new();
    let entity = game.spawn(game.assets().load("starter.cards"));
    game.shows(entity, BLOB, "en");

    let db = game.app.world().get::<DrawnCard>(entity).unwrap().database().clone();
    game.card(entity).chain = Chain::from_iter([Modification::parse(&db, "might+=2").unwrap()]);
    game.shows(entity, BLOB, "en");
    let drawn = game.app.world().get::<DrawnCard>(entity).unwrap();
    assert_eq!(drawn.card().get("might").unwrap().as_number(), Some(3));

    game.app.insert_resource(CardLanguage(Some("fr".into())));
    game.shows(entity, BLOB, "fr");
    game.card(entity).language = Some("en".into());
    game.card(entity).width = 150;
    game.card(entity).options = DrawOptions::new().finish("gilded").tilt(0.3);
    game.shows(entity, BLOB, "en");

    game.rename_first_card();
    game.run(&["build"]);
    game.is_named(entity, "Żółw Barge");
    game.shows(entity, BLOB, "en");
}

#[test]
fn an_image_follows_the_live_blob_of_watch() {
    const BLOB: &str = "build/live/starter.cards";
    let mut game = Game::new();
    game.watcher = Some(cardpress(game.project.path(), &["watch", "--port", "0"]).spawn().unwrap());
    let blob = game.path(BLOB);
    game.until(|_| blob.exists());
    let entity = game.spawn(game.assets().load("live/starter.cards"));
    game.shows(entity, BLOB, "en");
    game.rename_first_card();
    game.is_named(entity, "Żółw Barge");
    game.shows(entity, BLOB, "en");
}

#[test]
fn settings_lay_patches_over_a_blob() {
    let mut game = Game::new();
    game.rename_first_card();
    game.run(&["build", "starter", "--since", "build/starter.cards", "--out", "build/patch.cards"]);
    let settings =
        |settings: &mut CardDatabaseSettings| settings.patches = vec!["patch.cards".into()];
    let entity =
        game.spawn(game.assets().load_builder().with_settings(settings).load("starter.cards"));
    game.is_named(entity, "Żółw Barge");
}

#[test]
fn a_card_that_cannot_be_drawn_says_why_until_it_can() {
    let mut game = Game::new();
    let entity = game.spawn(game.assets().load("starter.cards"));
    game.card(entity).id = 999.into();
    game.until(|world| {
        world.get::<CardError>(entity).is_some_and(|error| error.to_string().contains("id 999"))
    });
    game.card(entity).id = 1.into();
    game.is_named(entity, "Harbour Skiff");
    assert!(game.app.world().get::<CardError>(entity).is_none());
    game.app.world_mut().entity_mut(entity).remove::<CardImage>();
    game.until(|world| world.get::<DrawnCard>(entity).is_none());
}

#[test]
fn a_blob_that_cannot_be_loaded_is_an_error_of_its_cards() {
    let mut game = Game::new();
    let entity = game.spawn(game.assets().load("lost.cards"));
    game.until(|world| {
        world.get::<CardError>(entity).is_some_and(|error| error.to_string().contains("lost.cards"))
    });
}

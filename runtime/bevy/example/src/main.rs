//! A hand of the `starter` game's cards. Space makes them mightier, and L changes their language.
//!
//! Give it the project's `build` folder, or `build/live` to follow `cardpress watch`.

use bevy::prelude::*;
use cardpress_bevy::runtime::{DrawOptions, Modification};
use cardpress_bevy::{CardImage, CardLanguage, CardpressPlugin, DrawnCard};

const HAND: [u32; 4] = [1, 2, 4, 5];
const CARD_WIDTH: u32 = 280;

fn main() -> Result {
    let folder = std::env::args().nth(1).ok_or("name the folder that has starter.cards")?;
    let assets = AssetPlugin {
        file_path: std::path::absolute(folder)?.to_string_lossy().into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), CardpressPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.07, 0.2, 0.17)))
        .add_systems(Startup, deal)
        .add_systems(Update, (shine, strengthen, change_language))
        .run();
    Ok(())
}

fn deal(mut commands: Commands, assets: Res<AssetServer>, images: Res<Assets<Image>>) {
    commands.spawn(Camera2d);
    for (place, id) in [-1.5, -0.5, 0.5, 1.5].into_iter().zip(HAND) {
        let image = images.reserve_handle();
        commands.spawn((
            CardImage::new(assets.load("starter.cards"), id, CARD_WIDTH, image.clone()),
            Sprite::from_image(image),
            Transform::from_xyz(place * 305.0, 30.0 - place * place * 14.0, place)
                .with_rotation(Quat::from_rotation_z(place * -0.09)),
        ));
    }
}

/// Moves the light on the cards that have a finish.
fn shine(time: Res<Time>, mut cards: Query<(&mut CardImage, &DrawnCard)>) -> Result {
    for (mut card, drawn) in &mut cards {
        if drawn.card().finish()?.is_some() {
            card.options = DrawOptions::new().tilt(time.elapsed_secs() / 4.0);
        }
    }
    Ok(())
}

fn strengthen(
    keys: Res<ButtonInput<KeyCode>>,
    mut cards: Query<(&mut CardImage, &DrawnCard)>,
) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        for (mut card, drawn) in
            cards.iter_mut().filter(|(_, drawn)| drawn.card().get("might").is_some())
        {
            card.chain.push(Modification::parse(drawn.database(), "might+=1")?);
        }
    }
    Ok(())
}

fn change_language(keys: Res<ButtonInput<KeyCode>>, mut language: ResMut<CardLanguage>) {
    if keys.just_pressed(KeyCode::KeyL) {
        language.0 = language.0.is_none().then(|| "fr".into());
    }
}

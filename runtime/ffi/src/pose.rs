//! Where a card lies in a scene.

use crate::handle::CardpressDatabase;
use crate::memory::{free, give, give_handle, give_two, need};
use crate::status::{CardpressStatus, Stop, guard};
use cardpress_runtime::Pose;
use std::mem::MaybeUninit;

/// A card's place in a scene, in pixels, with `y` growing downwards. It starts upright, with its
/// middle at the origin. Each step acts on the result of those before.
pub struct CardpressPose(pub(crate) Pose);

fn change(pose: Option<&mut CardpressPose>, how: impl FnOnce(Pose) -> Pose) -> CardpressStatus {
    guard(|| need("pose", pose).map(|pose| pose.0 = how(pose.0)))
}

/// A card that is `width` pixels wide at rest. Keep that fixed, and zoom by scaling.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_new(
    width: u32,
    pose: Option<&mut MaybeUninit<*mut CardpressPose>>,
) -> CardpressStatus {
    give_handle(pose, || Ok(CardpressPose(Pose::new(width))))
}

/// Frees a pose.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_free(pose: Option<Box<CardpressPose>>) {
    free(pose);
}

/// Makes it as new, so that one pose serves every frame.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_reset(
    pose: Option<&mut CardpressPose>,
    width: u32,
) -> CardpressStatus {
    change(pose, |_| Pose::new(width))
}

/// Applies any affine map: `x, y` goes to `ax + cy + e, bx + dy + f`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_transform(
    pose: Option<&mut CardpressPose>,
    a: f32,
    b: f32,
    c: f32,
    d: f32,
    e: f32,
    f: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.transform([a, b, c, d, e, f]))
}

/// Moves it, by fractions of a pixel too.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_translate(
    pose: Option<&mut CardpressPose>,
    x: f32,
    y: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.translate(x, y))
}

/// Scales it about the origin.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_scale(
    pose: Option<&mut CardpressPose>,
    factor: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.scale(factor))
}

/// Turns it clockwise about the origin.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_rotate(
    pose: Option<&mut CardpressPose>,
    radians: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.rotate(radians))
}

/// Turns it over. Past a quarter turn it shows a second face, or else the card back.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_flip(
    pose: Option<&mut CardpressPose>,
    radians: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.flip(radians))
}

/// From 0, unseen, to 1.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_opacity(
    pose: Option<&mut CardpressPose>,
    opacity: f32,
) -> CardpressStatus {
    change(pose, |pose| pose.opacity(opacity))
}

/// Keeps it inside a rectangle of the scene.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_clip(
    pose: Option<&mut CardpressPose>,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
) -> CardpressStatus {
    change(pose, |pose| pose.clip(x, y, width, height))
}

/// Whether flipping has turned the other side up.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_is_reversed(
    pose: Option<&CardpressPose>,
    reversed: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(reversed, || Ok(need("pose", pose)?.0.is_reversed()))
}

/// The point of the card, in card units, under a point of the scene. ABSENT off the card.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_locate(
    pose: Option<&CardpressPose>,
    db: Option<&CardpressDatabase>,
    x: f32,
    y: f32,
    card_x: Option<&mut MaybeUninit<f32>>,
    card_y: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(card_x, card_y, || {
        let point = need("pose", pose)?.0.locate(&need("db", db)?.0, x, y)?;
        Ok(point.ok_or(Stop::Absent)?.into())
    })
}

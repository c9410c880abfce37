//! The size of one card, in a game whose card styles have several.

use crate::card::CardpressCard;
use crate::layout::CardpressRect;
use crate::memory::{CardpressText, give, give_two, need};
use crate::options::{CardpressOptions, or_defaults};
use crate::pose::CardpressPose;
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::CardSize;
use std::mem::MaybeUninit;

fn size_of(card: Option<&CardpressCard>, options: Option<&CardpressOptions>) -> Outcome<CardSize> {
    Ok(need("card", card)?.get().size_with(or_defaults(options))?)
}

/// The name of the card style that the layout gives a card.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_style(
    card: Option<&CardpressCard>,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("card", card)?.get().style()?.into()))
}

/// A card's width and height in card units, in its own style or in the one that the options choose.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_size(
    card: Option<&CardpressCard>,
    options: Option<&CardpressOptions>,
    width: Option<&mut MaybeUninit<f32>>,
    height: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(width, height, || size_of(card, options).map(|size| (size.width, size.height)))
}

/// That card's height in pixels when it is `width` pixels wide.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_height_for(
    card: Option<&CardpressCard>,
    options: Option<&CardpressOptions>,
    width: u32,
    height: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(height, || Ok(size_of(card, options)?.height_for(width)))
}

/// As `cardpress_pose_locate`, for a card of any size.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_locate_on(
    pose: Option<&CardpressPose>,
    card: Option<&CardpressCard>,
    options: Option<&CardpressOptions>,
    x: f32,
    y: f32,
    card_x: Option<&mut MaybeUninit<f32>>,
    card_y: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(card_x, card_y, || {
        let point = need("pose", pose)?.0.locate_on(size_of(card, options)?, x, y);
        Ok(point.ok_or(Stop::Absent)?.into())
    })
}

/// A card's printed width and height in millimetres, or ABSENT if the layout gives none.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_print_size(
    card: Option<&CardpressCard>,
    options: Option<&CardpressOptions>,
    width: Option<&mut MaybeUninit<f32>>,
    height: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(width, height, || Ok(size_of(card, options)?.print.ok_or(Stop::Absent)?.into()))
}

/// The pixels of the scene that blending a card may change. ABSENT if it cannot be seen.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_pose_bounds(
    pose: Option<&CardpressPose>,
    card: Option<&CardpressCard>,
    options: Option<&CardpressOptions>,
    bounds: Option<&mut MaybeUninit<CardpressRect>>,
) -> CardpressStatus {
    give(bounds, || {
        Ok(need("pose", pose)?.0.bounds(size_of(card, options)?).ok_or(Stop::Absent)?.into())
    })
}

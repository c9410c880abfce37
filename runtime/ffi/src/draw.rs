//! The renderer, and the caller's pixels.

use crate::card::CardpressCard;
use crate::memory::{free, give, give_handle, need, slice, slice_mut};
use crate::options::{CardpressOptions, or_defaults};
use crate::pose::CardpressPose;
use crate::status::{CardpressStatus, Outcome, Stop, choose, guard};
use cardpress_runtime::{Alpha, Channels, Renderer, Rows, Target};
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// The order of a pixel's four bytes.
#[repr(u32)]
pub enum CardpressChannels {
    /// Red first.
    Rgba = 0,
    /// Blue first, as most windows want.
    Bgra = 1,
}

/// How a pixel's colour relates to its alpha.
#[repr(u32)]
pub enum CardpressAlpha {
    /// As in a PNG file.
    Straight = 0,
    /// Colour is already multiplied by alpha.
    Premultiplied = 1,
}

/// The order of a picture's rows.
#[repr(u32)]
pub enum CardpressRows {
    /// The top row is first.
    TopDown = 0,
    /// The bottom row is first, as in OpenGL and Unity.
    BottomUp = 1,
}

const CHANNELS: [(u32, Channels); 2] = [
    (CardpressChannels::Rgba as u32, Channels::Rgba),
    (CardpressChannels::Bgra as u32, Channels::Bgra),
];
const ALPHAS: [(u32, Alpha); 2] = [
    (CardpressAlpha::Straight as u32, Alpha::Straight),
    (CardpressAlpha::Premultiplied as u32, Alpha::Premultiplied),
];
const ROWS: [(u32, Rows); 2] = [
    (CardpressRows::TopDown as u32, Rows::TopDown),
    (CardpressRows::BottomUp as u32, Rows::BottomUp),
];

/// Keeps a `size` that was never set from sending the library far past the struct.
const MAX_TARGET_SIZE: usize = 256;

/// Your own memory, four bytes a pixel. Zero it, then set what you need. Later versions may add
/// members at the end, for which zero is the default.
#[repr(C)]
pub struct CardpressTarget {
    /// `sizeof(CardpressTarget)`.
    pub size: u32,
    /// In pixels, 1 to 16,384.
    pub width: u32,
    /// In pixels, 1 to 16,384.
    pub height: u32,
    /// A `CardpressChannels`.
    pub channels: u32,
    /// A `CardpressAlpha`.
    pub alpha: u32,
    /// A `CardpressRows`.
    pub rows: u32,
    /// The first byte.
    pub pixels: *mut c_void,
    /// How many bytes there are.
    pub len: usize,
    /// The bytes from one row's start to the next, or 0 for rows that lie end to end.
    pub stride: usize,
}

/// # Safety
/// `target` is NULL or points to as many bytes as its `size` says, and its `pixels` to `len` bytes
/// that nothing else uses during `'a`.
unsafe fn read_target<'a>(target: *const CardpressTarget) -> Outcome<Target<'a>> {
    // SAFETY: every version of the struct starts with its size.
    let size = *need("target", unsafe { target.cast::<u32>().as_ref() })? as usize;
    let known = size_of::<CardpressTarget>();
    if !(known..=MAX_TARGET_SIZE).contains(&size) {
        let message = format!("the target's `size` is {size}; set it to sizeof(CardpressTarget)");
        return Err(Stop::bad_argument(message));
    }
    // SAFETY: the caller gives `size` bytes, which are at least the struct's.
    let (own, later) =
        unsafe { (&*target, slice("target", target.add(1).cast::<u8>(), size - known)?) };
    if later.iter().any(|&byte| byte != 0) {
        let message = "the target sets a member that this library lacks; upgrade the library";
        return Err(Stop::Failed(CardpressStatus::TooNew, message.into()));
    }
    // SAFETY: the caller gives `len` bytes.
    let pixels = unsafe { slice_mut("pixels", own.pixels.cast::<u8>(), own.len) }?;
    let target = match own.stride {
        0 => Target::new(pixels, own.width, own.height)?,
        stride => Target::with_stride(pixels, own.width, own.height, stride)?,
    };
    Ok(target
        .channels(choose("channels", own.channels, &CHANNELS)?)
        .alpha(choose("alpha", own.alpha, &ALPHAS)?)
        .row_order(choose("rows", own.rows, &ROWS)?))
}

/// Draws cards of any database, and owns the caches. Keep one for each thread that draws.
pub struct CardpressRenderer(pub(crate) Renderer);

/// A renderer whose caches may hold 256 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_new(
    renderer: Option<&mut MaybeUninit<*mut CardpressRenderer>>,
) -> CardpressStatus {
    give_handle(renderer, || Ok(CardpressRenderer(Renderer::new())))
}

/// A renderer for another thread, which shares this one's caches and their budget.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_sharing(
    renderer: Option<&CardpressRenderer>,
    other: Option<&mut MaybeUninit<*mut CardpressRenderer>>,
) -> CardpressStatus {
    give_handle(other, || {
        Ok(CardpressRenderer(Renderer::with_cache(need("renderer", renderer)?.0.cache())))
    })
}

/// Frees a renderer and its caches.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_free(renderer: Option<Box<CardpressRenderer>>) {
    free(renderer);
}

/// Sets how many bytes the caches may hold between draws.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_set_budget(
    renderer: Option<&mut CardpressRenderer>,
    bytes: usize,
) -> CardpressStatus {
    guard(|| {
        let renderer = &mut need("renderer", renderer)?.0;
        *renderer = std::mem::take(renderer).with_budget(bytes);
        Ok(())
    })
}

/// How many bytes the caches hold now.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_cached_bytes(
    renderer: Option<&CardpressRenderer>,
    bytes: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give(bytes, || Ok(need("renderer", renderer)?.0.cached_bytes()))
}

/// Replaces all of the target with a card. `cardpress_card_height_for` gives the height that
/// keeps its shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_renderer_draw(
    renderer: Option<&mut CardpressRenderer>,
    card: Option<&CardpressCard>,
    target: *const CardpressTarget,
    options: Option<&CardpressOptions>,
) -> CardpressStatus {
    guard(|| {
        let (renderer, card) = (need("renderer", renderer)?, need("card", card)?.get());
        // SAFETY: the caller fills the target in as its members say.
        let mut target = unsafe { read_target(target) }?;
        Ok(renderer.0.draw_with(&card, &mut target, or_defaults(options))?)
    })
}

/// Blends a card onto what the target holds, with smooth edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_renderer_blend(
    renderer: Option<&mut CardpressRenderer>,
    card: Option<&CardpressCard>,
    pose: Option<&CardpressPose>,
    target: *const CardpressTarget,
    options: Option<&CardpressOptions>,
) -> CardpressStatus {
    guard(|| {
        let (renderer, card) = (need("renderer", renderer)?, need("card", card)?.get());
        // SAFETY: the caller fills the target in as its members say.
        let mut scene = unsafe { read_target(target) }?;
        Ok(renderer.0.blend_with(
            &card,
            &need("pose", pose)?.0,
            &mut scene,
            or_defaults(options),
        )?)
    })
}

/// Puts in the caches all that drawing a card at this width needs.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_warm(
    renderer: Option<&mut CardpressRenderer>,
    card: Option<&CardpressCard>,
    width: u32,
    options: Option<&CardpressOptions>,
) -> CardpressStatus {
    guard(|| {
        Ok(need("renderer", renderer)?.0.warm_with(
            &need("card", card)?.get(),
            width,
            or_defaults(options),
        )?)
    })
}

/// The same for `cardpress_renderer_blend`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_warm_pose(
    renderer: Option<&mut CardpressRenderer>,
    card: Option<&CardpressCard>,
    pose: Option<&CardpressPose>,
    options: Option<&CardpressOptions>,
) -> CardpressStatus {
    guard(|| {
        let (renderer, card) = (need("renderer", renderer)?, need("card", card)?.get());
        Ok(renderer.0.warm_pose(&card, &need("pose", pose)?.0, or_defaults(options))?)
    })
}

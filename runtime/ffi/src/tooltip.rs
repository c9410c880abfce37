//! Drawing a short rich text or one symbol with no card round it.

use crate::draw::CardpressRenderer;
use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, free, give, give_handle, give_two, need};
use crate::status::CardpressStatus;
use cardpress_runtime::{Image, TextOptions};
use std::mem::MaybeUninit;

/// A picture that the library made: RGBA with straight alpha, with its top row first.
pub struct CardpressImage(Image);

/// Draws a rich text, with `size` pixels to the em, into a clear picture that is just large enough.
///
/// Its lines are at most `width` pixels wide, or of any width if that is 0. `color` is 0xRRGGBBAA,
/// or 0 for the text's own. `like` names the text element whose fonts and style it takes, or is NULL
/// for the cards' rules text.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_render_text(
    renderer: Option<&mut CardpressRenderer>,
    db: Option<&CardpressDatabase>,
    text: CardpressString,
    size: u32,
    width: u32,
    color: u32,
    like: CardpressString,
    image: Option<&mut MaybeUninit<*mut CardpressImage>>,
) -> CardpressStatus {
    give_handle(image, || {
        let mut options = TextOptions::new(size);
        if width > 0 {
            options = options.width(width);
        }
        if color > 0 {
            options = options.color(color.to_be_bytes());
        }
        if !like.is_null() {
            options = options.like(like.read("like")?);
        }
        let (renderer, db) = (&mut need("renderer", renderer)?.0, &need("db", db)?.0);
        Ok(CardpressImage(renderer.render_text(db, text.read("text")?, &options)?))
    })
}

/// Draws one of the layout's symbols into a clear picture that is `height` pixels high.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_renderer_render_symbol(
    renderer: Option<&mut CardpressRenderer>,
    db: Option<&CardpressDatabase>,
    name: CardpressString,
    height: u32,
    image: Option<&mut MaybeUninit<*mut CardpressImage>>,
) -> CardpressStatus {
    give_handle(image, || {
        let (renderer, db) = (&mut need("renderer", renderer)?.0, &need("db", db)?.0);
        Ok(CardpressImage(renderer.render_symbol(db, name.read("name")?, height)?))
    })
}

/// Frees a picture.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_image_free(image: Option<Box<CardpressImage>>) {
    free(image);
}

/// A picture's width and height in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_image_size(
    image: Option<&CardpressImage>,
    width: Option<&mut MaybeUninit<u32>>,
    height: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give_two(width, height, || {
        need("image", image).map(|image| (image.0.width(), image.0.height()))
    })
}

/// A picture's pixels, four bytes each, which it lends until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_image_pixels(
    image: Option<&CardpressImage>,
    pixels: Option<&mut MaybeUninit<*const u8>>,
) -> CardpressStatus {
    give(pixels, || Ok(need("image", image)?.0.pixels().as_ptr()))
}

//! Decoding an artwork at the smallest stored size that is sharp enough, and scaling it.
//!
//! What was decoded stays in the cache for a while, so a card that zooms is decoded once.

use super::framing::Framing;
use super::key::Key;
use super::painter::Painter;
use super::photo::Planes;
use super::resample::resample;
use super::simd::Kernels;
use super::sprite::{Pixels, Sprite};
use super::store::Retention;
use cardpress_core::error::{self, Error};
use cardpress_core::format::art::{Level, decode_alpha, levels};
use cardpress_core::model::geometry::{MAX_SIDE, PixelRect};
use cardpress_core::model::ids::ChunkId;
use cardpress_core::model::layout::ArtFit;
use cardpress_core::model::pictures::Crop;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A JPEG spends at least two bits on each 8×8 block. A size past this is a damaged one.
const MAX_PIXELS_PER_BYTE: u64 = 256;

/// Makes the sprite of an artwork for a box of this many pixels.
pub(super) fn load(
    painter: &Painter<'_>,
    id: ChunkId,
    fit: ArtFit,
    crop: Crop,
    space: PixelRect,
) -> Result<Sprite, Error> {
    let (kernels, chunk) = (painter.kernels, painter.blob.art_levels(id)?);
    let damaged = || error::damaged("an artwork");
    let sound = |level: &Level<'_>| {
        [level.width, level.height].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && u64::from(level.width * level.height)
                <= level.jpeg.len() as u64 * MAX_PIXELS_PER_BYTE
    };
    let largest = levels(chunk).next().filter(sound).ok_or_else(damaged)?;
    let framing = Framing::new(fit, crop, space, [largest.width, largest.height]);
    let size = framing.size;
    let window_of = |level: &Level<'_>| framing.window([level.width, level.height]);
    let sharp = |level: &Level<'_>| {
        sound(level) && window_of(level).width >= size[0] && window_of(level).height >= size[1]
    };
    let level = levels(chunk).take_while(sharp).last().unwrap_or(largest);
    let window @ PixelRect { width, height, .. } = window_of(&level);
    let key = Key::new(id.0).with_pair(level.width, level.height).with(level.jpeg.len() as u64);

    if level.alpha.is_empty() && width <= size[0] * 2 && level.is_photo() {
        // The rows beside the window are mixed into its edge.
        let top = window.y as u32;
        let rows = level.whole_blocks(top.saturating_sub(2)..top + height + 2);
        let key = key.with_pair(rows.start, rows.end);
        let planes = painter.cache.get_or_make(key, Retention::OnShortTrial, || {
            Planes::decode(&level, rows, options(kernels, &level)).ok_or_else(damaged)
        })?;
        return Ok(planes.scaled(kernels, window, size));
    }
    let decode = || decode(kernels, &level).ok_or_else(damaged);
    if level.alpha.is_empty() && [size, [width, height]] == [[level.width, level.height]; 2] {
        return decode();
    }
    let decoded = painter.cache.get_or_make(key, Retention::OnShortTrial, decode)?;
    let start = window.y as usize * decoded.stride + window.x as usize * 4;
    let source = Pixels { bytes: &decoded.bytes[start..], width, height, stride: decoded.stride };
    let mut sprite = Sprite::blank(size[0], size[1], level.alpha.is_empty());
    resample(kernels, source, PixelRect::sized(size[0], size[1]), sprite.rows_mut());
    Ok(sprite)
}

fn options(kernels: Kernels, level: &Level<'_>) -> DecoderOptions {
    DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGBA)
        .set_max_width(level.width as usize)
        .set_max_height(level.height as usize)
        .set_use_unsafe(kernels.is_best())
}

/// A whole level as RGBA, with its rows end to end.
fn decode(kernels: Kernels, level: &Level<'_>) -> Option<Sprite> {
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(level.jpeg), options(kernels, level));
    decoder.decode_headers().ok()?;
    let len = level.width as usize * level.height as usize * 4;
    decoder.output_buffer_size().filter(|&size| size == len)?;
    let mut sprite = Sprite::blank(level.width, level.height, true);
    decoder.decode_into(&mut sprite.bytes).ok()?;
    let pixels = sprite.bytes.as_chunks_mut::<4>().0.iter_mut();
    for (pixel, alpha) in pixels.zip(decode_alpha(level.alpha)) {
        *pixel = pixel.map(|value| value.min(alpha));
    }
    Some(sprite)
}

//! Artworks, compressed at the size of their box and at each half of it.

use super::picture::{Bitmap, Picture};
use super::{Baker, Extent, Fault};
use crate::cache::key;
use crate::layout::{ArtBox, MAX_BAKED_SIDE};
use crate::source::File;
use cardpress_runtime::format::art::{Level, PHOTO_BLOCK, pack_alpha};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use std::collections::BTreeSet;
use std::io;

/// The smallest level is about this many pixels on its longer side: a list's thumbnail.
const MIN_LEVEL_SIDE: u32 = 40;
/// Another card style gets a larger size of its own only if it needs this much more.
const WORTH_A_LEVEL: f32 = 1.1;
/// The lowest at which a flat gradient shows no blocks.
const QUALITY: u8 = 90;

/// A baked artwork. Its bytes stay on disk, so memory does not grow with a game's art.
pub(crate) struct Artwork {
    pub extent: Extent,
    key: u64,
    file: File,
    boxes: Boxes,
}

type Boxes = BTreeSet<ArtBox>;

impl Baker {
    pub fn artwork(&self, file: &File, boxes: Boxes) -> Result<Artwork, Fault> {
        let key = key(("art", self.cache.content(file)?, &boxes));
        self.cache.keep(key);
        let make = || {
            self.cache
                .bytes(key, || compress(self.cache.read(file)?, &boxes))
                .map(|bytes| Extent::of(&bytes))
        };
        Ok(Artwork {
            extent: self.artworks.get_or_make(key, make)?,
            key,
            file: file.clone(),
            boxes,
        })
    }

    /// Bakes it again if the cache has lost it.
    pub fn artwork_bytes(&self, artwork: &Artwork) -> io::Result<Vec<u8>> {
        let changed = || {
            io::Error::other(format!(
                "`{}` changed during the build; build again",
                artwork.file.shown
            ))
        };
        let same = |bytes: &Vec<u8>| Extent::of(bytes) == artwork.extent;
        let bytes = self.cache.bytes(artwork.key, || {
            compress(artwork.file.read()?, &artwork.boxes).ok().filter(same).ok_or_else(changed)
        })?;
        Some(bytes).filter(same).ok_or_else(changed)
    }
}

fn compress(bytes: Vec<u8>, boxes: &Boxes) -> Result<Vec<u8>, Fault> {
    let picture = Picture::decode(bytes)?;
    let [width, height] = picture.size();
    let (limit, is_photo) = match picture {
        Picture::Raster { is_photo, .. } => (1.0, is_photo),
        Picture::Vector(_) => (f32::MAX, false),
    };
    let scale_for = |&ArtBox { size: [across, down], cover, .. }: &ArtBox| {
        let [across, down] = [across as f32 / width, down as f32 / height];
        let scale = if cover { across.max(down) } else { across.min(down) };
        scale.min(MAX_BAKED_SIDE as f32 / width.max(height))
    };
    let size = |scale: f32| [width, height].map(|side| ((side * scale).round() as u32).max(1));
    let widest = boxes.iter().map(scale_for).fold(0.0, f32::max);
    let usual =
        boxes.iter().filter(|own| own.is_default).map(scale_for).reduce(f32::max).unwrap_or(widest);
    let (widest, kept) = (widest.min(limit), usual.min(limit));
    let failed = || Fault::new("cannot be compressed", "export it again, as PNG or JPEG");
    let mut chunk = Vec::new();
    if widest > kept * WORTH_A_LEVEL {
        write_level(&picture.at(size(widest))?, is_photo, &mut chunk).ok_or_else(failed)?;
    }
    // A picture that is smaller than its box still gets the halves of the box, as cards are most
    // often drawn at about those.
    let (mut bitmap, mut half) = (picture.at(size(kept))?, size(usual));
    loop {
        write_level(&bitmap, is_photo, &mut chunk).ok_or_else(failed)?;
        if bitmap.size.iter().all(|&side| side < MIN_LEVEL_SIDE * 2) {
            return Ok(chunk);
        }
        while half[0].max(half[1]) * 4 > bitmap.size[0].max(bitmap.size[1]) * 3 {
            half = half.map(|side| side.div_ceil(2));
        }
        bitmap = bitmap.resized(half).ok_or_else(failed)?;
    }
}

/// A JPEG has usually lost its fine colour already. Drawings keep theirs, or their edges would bleed.
fn write_level(bitmap: &Bitmap, is_photo: bool, chunk: &mut Vec<u8>) -> Option<()> {
    let ([width, height], mut jpeg) = (bitmap.size, Vec::new());
    let mut encoder = Encoder::new(&mut jpeg, QUALITY);
    encoder.set_sampling_factor(if is_photo {
        SamplingFactor::R_4_2_0
    } else {
        SamplingFactor::R_4_4_4
    });
    if is_photo {
        encoder.set_restart_interval(width.div_ceil(PHOTO_BLOCK) as u16);
    }
    encoder
        .encode(&bitmap.pixels, width.try_into().ok()?, height.try_into().ok()?, ColorType::Rgba)
        .ok()?;
    let alpha: Vec<u8> = bitmap.pixels.iter().skip(3).step_by(4).copied().collect();
    Level { width, height, jpeg: &jpeg, alpha: &pack_alpha(&alpha) }.write(chunk);
    Some(())
}

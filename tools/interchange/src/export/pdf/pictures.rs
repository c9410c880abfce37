//! The images of a file. Each is made once, at the largest size that a card shows it at.

use super::drawing::ImageId;
use super::image::{Bitmap, StoredImage};
use super::low_ink;
use crate::export::failed;
use crate::export::job::lock;
use cardpress_compiler::Diagnostic;
use cardpress_core::blob::Blob;
use cardpress_core::format::art::{Level, levels};
use cardpress_core::model::geometry::{Point, Rect};
use cardpress_core::model::ids::ChunkId;
use cardpress_core::model::layout::ArtFit;
use cardpress_core::model::pictures::{Crop, Region};
use cardpress_core::painting::{RendererExt, WholePicture};
use cardpress_runtime::Renderer;
use cardpress_source::diagnostic::DiagnosticExt;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A file is made in memory, which takes about three times this many bytes.
const MAX_BYTES: u64 = 4_000_000_000;
/// Rounding makes a baked picture up to this many pixels larger or smaller than its box.
const ROUNDING: u32 = 3;

/// What is made of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Treatment {
    AsItIs,
    /// Only its opacity is kept.
    Mask,
    /// It is outlined, and keeps this share of its ink.
    Sketch {
        wash: f32,
    },
}

/// A picture of the blob that some card shows.
pub(super) struct Request {
    pub picture: WholePicture,
    pub treatment: Treatment,
    /// The pixels that it would have at the file's dpi.
    pub size: [u32; 2],
}

impl Request {
    pub fn id(&self) -> ImageId {
        let what = match &self.picture {
            WholePicture::Region { region, tint } => format!("{} {tint:?}", region.hash),
            // A landscape has the shape of its box.
            own @ WholePicture::Placeholder { .. } => format!("{own:?} {:?}", self.size),
            own @ WholePicture::Artwork(_) => format!("{own:?}"),
        };
        ImageId(xxh3_64(format!("{what} {:?}", self.treatment).as_bytes()))
    }
}

#[derive(Clone)]
struct Entry {
    /// It is `None` if all of the picture is clear.
    image: Option<StoredImage>,
    /// The size that was asked for.
    size: [u32; 2],
}

/// Any thread may add to it.
#[derive(Default)]
pub(super) struct Images {
    entries: Mutex<BTreeMap<ImageId, Entry>>,
    bytes: AtomicU64,
}

impl Images {
    pub fn get(&self, id: ImageId) -> Option<StoredImage> {
        lock(&self.entries).get(&id)?.image.clone()
    }

    /// Counts an image towards the limit of a file.
    pub fn count(&self, image: &StoredImage) -> Result<(), Diagnostic> {
        if self.bytes.fetch_add(image.bytes as u64, Ordering::Relaxed) > MAX_BYTES {
            let limit = MAX_BYTES / 1_000_000_000;
            let error = Diagnostic::error(format!("the PDF would be over the limit of {limit} GB"));
            return Err(error.with_hint("ask for fewer cards, or a lower `--dpi`"));
        }
        Ok(())
    }

    fn insert(&self, id: ImageId, entry: Entry) -> Result<(), Diagnostic> {
        entry.image.iter().try_for_each(|image| self.count(image))?;
        lock(&self.entries).insert(id, entry);
        Ok(())
    }

    /// Adds pixels that were painted for one card, unless another had the same. `variant` tells
    /// apart the things that `store` may make of them.
    pub fn add_painted(
        &self,
        bitmap: Bitmap,
        variant: u32,
        store: impl FnOnce(Bitmap) -> Result<Option<StoredImage>, Diagnostic>,
    ) -> Result<ImageId, Diagnostic> {
        let (size, seed) =
            ([bitmap.width, bitmap.height], u64::from(variant) << 32 | u64::from(bitmap.width));
        let id = ImageId(xxh3_64_with_seed(bitmap.pixels.as_flattened(), seed));
        if !lock(&self.entries).contains_key(&id) {
            self.insert(id, Entry { image: store(bitmap)?, size })?;
        }
        Ok(id)
    }

    /// Makes the images that some cards ask for, on every core.
    pub fn add_requested(
        &self,
        requests: Vec<Request>,
        blob: &Blob,
        dpi: f32,
    ) -> Result<(), Diagnostic> {
        let mut distinct = BTreeMap::<ImageId, Request>::new();
        for request in requests {
            let size = request.size;
            let known = distinct.entry(request.id()).or_insert(request);
            known.size = [0, 1].map(|axis| known.size[axis].max(size[axis]));
        }
        distinct.retain(|id, request| {
            let is_sharp = |made: &Entry| (0..2).all(|axis| made.size[axis] >= request.size[axis]);
            !lock(&self.entries).get(id).is_some_and(is_sharp)
        });
        let make_one = |(id, request): (ImageId, Request)| {
            self.insert(id, Entry { image: make(&request, blob, dpi)?, size: request.size })
        };
        Vec::from_iter(distinct).into_par_iter().with_max_len(1).try_for_each(make_one)
    }
}

/// The smallest of an artwork's sizes that is so many pixels wide, or else its largest.
pub(super) fn art_level(blob: &Blob, id: ChunkId, width: u32) -> Result<Level<'_>, Diagnostic> {
    let chunk = blob.art_levels(id).map_err(failed)?;
    let sharp = levels(chunk).take_while(|level| level.width + ROUNDING >= width).last();
    let level = sharp.or_else(|| levels(chunk).next());
    level.ok_or_else(|| failed(cardpress_core::error::damaged("an artwork")))
}

fn make(request: &Request, blob: &Blob, dpi: f32) -> Result<Option<StoredImage>, Diagnostic> {
    let wanted = request.size;
    let no_larger = |baked: [u32; 2]| {
        [0, 1].map(
            |axis| if baked[axis] <= wanted[axis] + ROUNDING { baked[axis] } else { wanted[axis] },
        )
    };
    let size @ [width, height] = match request.picture {
        WholePicture::Region { region: Region { width, height, .. }, .. } => {
            no_larger([width, height])
        }
        WholePicture::Placeholder { .. } => wanted,
        WholePicture::Artwork(id) => {
            let level = art_level(blob, id, wanted[0])?;
            let baked = [level.width, level.height];
            if request.treatment == Treatment::AsItIs
                && level.alpha.is_empty()
                && no_larger(baked) == baked
            {
                return StoredImage::of_jpeg(level.jpeg.to_vec()).map(Some);
            }
            no_larger(baked)
        }
    };
    let pixels = Renderer::new().paint_picture(blob, &request.picture, size).map_err(failed)?;
    let (mut bitmap, own_dpi) =
        (Bitmap { pixels, width, height }, dpi * width as f32 / wanted[0] as f32);
    match request.treatment {
        Treatment::AsItIs => {}
        Treatment::Mask => return StoredImage::of_alpha(&bitmap).map(Some),
        Treatment::Sketch { wash } => low_ink::sketch_picture(&mut bitmap, wash, own_dpi),
    }
    StoredImage::of_bitmap(bitmap, own_dpi)
}

/// Where all of a picture lies, when it is fitted into a box. `picture` is its size in pixels.
pub(super) fn framed(bounds: Rect, fit: ArtFit, crop: Crop, picture: [u32; 2]) -> Rect {
    let [width, height] = picture.map(|side| side.max(1) as f32);
    let (across, down) = (bounds.width / width, bounds.height / height);
    let (scale, focus) = match fit {
        ArtFit::Contain => (across.min(down), Point::MIDDLE),
        ArtFit::Cover => (across.max(down) * crop.zoom, crop.focus.unwrap_or(Point::MIDDLE)),
    };
    let (width, height) = (width * scale, height * scale);
    // The focus comes as near the box's centre as it can with no gap at an edge.
    let shift = |room: f32, whole: f32, focus: f32| {
        let (spare, centered) = (room - whole, room / 2.0 - focus * whole);
        if spare < 0.0 { centered.clamp(spare, 0.0) } else { spare / 2.0 }
    };
    let x = bounds.x + shift(bounds.width, width, focus.x);
    Rect { x, y: bounds.y + shift(bounds.height, height, focus.y), width, height }
}

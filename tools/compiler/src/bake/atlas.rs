//! Frames and symbols, drawn at their sizes and packed onto pages.

use super::entry::{join_runs, pop_table, push_table, split_runs};
use super::packing::{PAGE_PIXELS, Tile, fill_page, split_into_pages};
use super::page::{Page, PagePixels, PageStorage};
use super::picture::{Bitmap, Picture};
use super::{Baker, Fault};
use crate::cache::key;
use cardpress_core::format::deflated::PageSize;
use cardpress_core::model::pictures::Region;
use cardpress_frontend::layout::{MAX_BAKED_SIDE, PictureUse, Sizing};
use cardpress_source::diagnostic::Diagnostic;
use cardpress_source::files::Folder;
use rayon::prelude::*;
use std::convert::Infallible;
use std::sync::Arc;

/// A picture is halved until it has no longer side than this.
const SMALLEST_SIDE: u32 = 40;
/// The widest symbol, in heights.
const MAX_ASPECT: f32 = 16.0;

#[derive(Default)]
pub(crate) struct Atlases {
    pub pages: Vec<Page>,
    /// There is one for each picture that was asked for, in the same order.
    pub regions: Vec<Region>,
    /// The smaller copies of the pictures.
    pub halves: Vec<Region>,
    /// Each picture's width over its height, as its file has them.
    pub aspects: Vec<f32>,
}

struct Drawn {
    size: [u32; 2],
    aspect: f32,
    /// The picture, and then each half of it. A small one is just its pixels, as it will share a
    /// page. A large one is the chunk of a page of its own.
    levels: Vec<Vec<u8>>,
}

fn is_small([width, height]: [u32; 2]) -> bool {
    u64::from(width) * u64::from(height) <= PAGE_PIXELS
}

/// A size, and then each half of it, without end.
fn halvings(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    std::iter::successors(Some(size), |size| Some(size.map(|side| side.div_ceil(2))))
}

impl Drawn {
    fn new(bitmap: Bitmap, aspect: f32, storage: PageStorage) -> Option<Self> {
        let (size, mut levels) = (bitmap.size, vec![bitmap]);
        let is_halved = |size: [u32; 2]| {
            storage == PageStorage::Compact && size[0].max(size[1]) > SMALLEST_SIDE
        };
        for (_, half) in
            halvings(size).zip(halvings(size).skip(1)).take_while(|(own, _)| is_halved(*own))
        {
            levels.push(levels[0].averaged(half)?);
        }
        let encode = |Bitmap { size: size @ [width, height], pixels }| match is_small(size) {
            true => pixels,
            false => {
                storage.encode(PagePixels { size: PageSize { width, height, depth: 4 }, pixels })
            }
        };
        Some(Self { size, aspect, levels: levels.into_iter().map(encode).collect() })
    }

    fn into_bytes(self) -> Vec<u8> {
        let mut bytes = join_runs(self.levels);
        push_table(&mut bytes, &self.size);
        push_table(&mut bytes, &self.aspect);
        bytes
    }

    fn from_bytes(mut bytes: Vec<u8>) -> Option<Self> {
        let (aspect, size): (_, [u32; 2]) = (pop_table(&mut bytes)?, pop_table(&mut bytes)?);
        let levels = split_runs(bytes)?;
        let is_whole = |(level, size): (&Vec<u8>, [u32; 2])| {
            !level.is_empty()
                && (!is_small(size) || level.len() == (size[0] * size[1] * 4) as usize)
        };
        let is_sound = !levels.is_empty() && levels.iter().zip(halvings(size)).all(is_whole);
        is_sound.then_some(Self { size, aspect, levels })
    }
}

impl Baker {
    pub(super) fn atlases(
        &self,
        pictures: &[PictureUse],
        assets: &Folder,
        storage: PageStorage,
        step: &(impl Fn() + Sync),
    ) -> Result<Arc<Atlases>, Vec<Diagnostic>> {
        let file = |picture: &PictureUse| &assets.files[&picture.file];
        let key_of = |picture| {
            self.cache
                .content(file(picture))
                .map(|content| key(("picture", content, picture.sizing, storage)))
        };
        let keys: Vec<_> =
            pictures.iter().map(|picture| key_of(picture).map_err(Fault::from)).collect();
        keys.iter().flatten().for_each(|&key| self.cache.keep(key));
        self.atlases.get_or_make(key(&keys), || {
            let bake = |(picture, key): (&PictureUse, &Result<u64, Fault>)| {
                let drawn = key.clone().and_then(|key| {
                    let make = || draw(self.cache.read(file(picture))?, picture.sizing, storage);
                    let bytes = self.cache.bytes(key, || make().map(Drawn::into_bytes))?;
                    Drawn::from_bytes(bytes).map_or_else(make, Ok)
                });
                step();
                drawn.map_err(|fault| fault.at(&picture.place, &file(picture).shown))
            };
            let results: Vec<_> =
                pictures.par_iter().zip(&keys).with_max_len(1).map(bake).collect();
            let errors: Vec<_> =
                results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
            if errors.is_empty() {
                Ok(Arc::new(self.arrange(results.into_iter().flatten().collect(), storage)))
            } else {
                Err(errors)
            }
        })
    }

    fn arrange(&self, mut pictures: Vec<Drawn>, storage: PageStorage) -> Atlases {
        let aspects = pictures.iter().map(|picture| picture.aspect).collect();
        let mut atlases = Atlases { aspects, ..Atlases::default() };
        // The levels are placed in turn, so a small card unpacks no page of large symbols.
        let mut placed = vec![Vec::new(); pictures.len()];
        for level in 0..pictures.iter().map(|picture| picture.levels.len()).max().unwrap_or(0) {
            let mut small = Vec::new();
            for (picture, regions) in pictures.iter_mut().zip(&mut placed) {
                let (Some(bytes), Some(size)) =
                    (picture.levels.get_mut(level), halvings(picture.size).nth(level))
                else {
                    continue;
                };
                if is_small(size) {
                    small.push((Tile { size, pixels: bytes, top: 0 }, regions));
                    continue;
                }
                let (page, [width, height]) = (storage.page(std::mem::take(bytes)), size);
                let (id, hash) = (page.chunk.id, page.chunk.id.0 ^ u64::from(width));
                regions.push(Region {
                    hash,
                    page: id,
                    page_width: width,
                    width,
                    height,
                    ..Region::default()
                });
                atlases.pages.push(page);
            }
            let (tiles, owners): (Vec<_>, Vec<_>) = small.into_iter().unzip();
            let regions = self.share_pages(&tiles, storage, &mut atlases.pages);
            owners.into_iter().zip(regions).for_each(|(owner, region)| owner.push(region));
        }
        for mut levels in placed {
            // Any level may be drawn for a picture, so its hash covers those that are smaller too.
            for level in (1..levels.len()).rev() {
                levels[level - 1].half = Some((atlases.halves.len() + level - 1) as u32);
                levels[level - 1].hash ^= levels[level].hash.rotate_left(1);
            }
            atlases.regions.push(levels[0]);
            atlases.halves.extend(&levels[1..]);
        }
        atlases
    }

    /// Adds pages that hold some small pictures, and says where each lies.
    fn share_pages(
        &self,
        tiles: &[Tile<'_>],
        storage: PageStorage,
        pages: &mut Vec<Page>,
    ) -> Vec<Region> {
        let hashes = Vec::from_iter(tiles.iter().map(Tile::hash));
        let mut regions = Vec::new();
        for sharing in split_into_pages(tiles, &hashes) {
            let filled = fill_page(&tiles[sharing.clone()], 4, 1);
            let (key, page_width) =
                (key(("page", &hashes[sharing.clone()], storage)), filled.page.size.width);
            let Ok::<_, Infallible>(bytes) =
                self.cache.bytes(key, || Ok(storage.encode(filled.page)));
            let page = storage.page(bytes);
            regions.extend(
                sharing
                    .zip(filled.corners)
                    .map(|(at, corner)| tiles[at].region(page.chunk.id, page_width, corner)),
            );
            pages.push(page);
        }
        regions
    }
}

fn draw(bytes: Vec<u8>, sizing: Sizing, storage: PageStorage) -> Result<Drawn, Fault> {
    let picture = Picture::decode(bytes)?;
    let [width, height] = picture.size();
    let aspect = (width / height).min(MAX_ASPECT);
    let side = |length: f32| (length.round() as u32).max(1);
    let (size, inner) = match sizing {
        Sizing::Stretch(size) => (size, size),
        Sizing::Height(height) => {
            ([side(height as f32 * aspect), height], [side(height as f32 * aspect), height])
        }
        Sizing::Within(size) | Sizing::Cover(size) => {
            let [across, down] = [size[0] as f32 / width, size[1] as f32 / height];
            let scale =
                if sizing == Sizing::Cover(size) { across.max(down) } else { across.min(down) };
            let scale = scale.min(MAX_BAKED_SIDE as f32 / width.max(height));
            (
                [side(width * scale), side(height * scale)],
                [side(width * scale), side(height * scale)],
            )
        }
        Sizing::Contain(size) => {
            let scale = (size[0] as f32 / width).min(size[1] as f32 / height);
            (size, [side(width * scale).min(size[0]), side(height * scale).min(size[1])])
        }
    };
    let mut pixels = picture.at(inner)?.pixels;
    if inner != size {
        let [stride, row] = [size[0], inner[0]].map(|width| width as usize * 4);
        let corner =
            (size[1] - inner[1]) as usize / 2 * stride + (size[0] - inner[0]) as usize / 2 * 4;
        let source = std::mem::replace(&mut pixels, vec![0; stride * size[1] as usize]);
        for (target, source) in pixels[corner..].chunks_mut(stride).zip(source.chunks_exact(row)) {
            target[..row].copy_from_slice(source);
        }
    }
    Drawn::new(Bitmap { size, pixels }, aspect, storage)
        .ok_or_else(|| Fault::new("cannot be made smaller", "change its box"))
}

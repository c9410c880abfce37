//! Artworks, compressed at the size of their box and at each half of it.

use super::picture::{Bitmap, Picture};
use super::{Baker, ChunkInfo, Fault, Purpose, Wanted};
use crate::cache::key;
use cardpress_core::format::art::{Level, PHOTO_BLOCK, encode_alpha};
use cardpress_core::model::ids::ChunkId;
use cardpress_core::model::layout::ArtFit;
use cardpress_core::model::pictures::Crop;
use cardpress_core::query::Condition;
use cardpress_frontend::cards::{ART_FOLDER, ArtUse, Card, CardFile};
use cardpress_frontend::check::Localization;
use cardpress_frontend::game::Game;
use cardpress_frontend::layout::{ArtBox, ArtWindow, DEFAULT_ART_QUALITY, Design, MAX_BAKED_SIDE};
use cardpress_frontend::progress::{self, Listener};
use cardpress_frontend::requests::{FINE_DPI, FINE_QUALITY};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place, PlaceExt};
use cardpress_source::files::{File, Folder};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// The smallest level is about this many pixels on its longer side: a list's thumbnail.
const MIN_LEVEL_SIDE: u32 = 40;
/// Another card style gets a larger size of its own only if it needs this much more.
const WORTH_A_LEVEL: f32 = 1.1;

/// A baked artwork. Its bytes stay on disk, so memory does not grow with a game's art.
pub(crate) struct Artwork {
    /// The file name that cards give for it.
    pub name: String,
    pub chunk: ChunkInfo,
    pub crop: Crop,
    key: u64,
    file: File,
    recipe: Recipe,
}

/// All that decides an artwork's chunk, besides its file.
#[derive(Debug)]
struct Recipe {
    boxes: Boxes,
    medium: Medium,
    /// The layout's `art_quality`.
    quality: u8,
}

type Boxes = BTreeSet<ArtBox>;

/// What an artwork is baked for.
#[derive(Clone, Copy, Debug)]
enum Medium {
    Screen,
    /// It is drawn on a screen at just the size of its largest box.
    Zoom,
    /// So many of its boxes' pixels make an inch.
    Paper {
        dpi: f32,
    },
}

/// How a level's JPEG is compressed.
#[derive(Clone, Copy)]
struct Compression {
    quality: u8,
    halves_color: bool,
}

/// One card's use of an artwork.
struct Use<'a> {
    name: &'a str,
    art: &'a ArtUse,
    file: &'a CardFile,
}

impl Use<'_> {
    fn card(&self) -> &Card {
        &self.file.cards[self.art.card]
    }
}

/// Finds the boxes that each artwork is shown in. A box that a card never shows must not enlarge
/// its art, which would then be resampled as it is drawn.
fn boxes_by_name<'a>(uses: &[Use<'a>], game: &Game, design: &Design) -> BTreeMap<&'a str, Boxes> {
    let conditions = |window: &ArtWindow| -> Vec<_> {
        let queries = window.when.iter().map(|query| &design.layout.queries[query.index()].text);
        queries.filter_map(|query| Condition::parse(&game.schema, query).ok()).collect()
    };
    let windows: Vec<_> =
        design.art_windows.iter().map(|window| (window, conditions(window))).collect();
    let mut boxes = BTreeMap::<_, Boxes>::new();
    for used in uses {
        let names_it = |field: usize| {
            used.card()
                .rows()
                .any(|row| row.cells[field].get().items().any(|item| item == used.name))
        };
        let is_drawn = |all: &Vec<_>| all.iter().all(|when| used.card().meets(when, game));
        let own = || windows.iter().filter(|(window, _)| names_it(window.field));
        // Art that no box shows now may be shown once its card is modified.
        let is_shown = own().any(|(_, when)| is_drawn(when));
        let shown = own().filter(|(_, when)| !is_shown || is_drawn(when));
        boxes.entry(used.name).or_default().extend(shown.map(|(window, _)| window.art_box));
    }
    boxes
}

impl Baker {
    /// Bakes each artwork that a wanted card names, and gives them in the order of their names.
    pub(super) fn artworks(
        &self,
        game: &Game,
        source: &Localization,
        assets: &Folder,
        Wanted { subset, baked_art }: Wanted<'_>,
        listener: &Listener,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Artwork> {
        let mut uses = Vec::new();
        for file in &source.files {
            uses.extend(
                file.art.iter().filter_map(|art| Some(Use { name: art.name.as_ref()?, art, file })),
            );
        }
        if let Some(subset) = subset {
            uses.retain(|used| used.card().id().is_some_and(|id| subset.ids.contains(&id)));
        }
        let mut wanted = Vec::from_iter(boxes_by_name(&uses, game, &source.design));
        let medium = match subset.map_or(Purpose::AnyDrawing, |subset| subset.purpose) {
            Purpose::AnyDrawing => Medium::Screen,
            Purpose::Print(print) => Medium::Paper { dpi: print.dpi },
            Purpose::Zoom(zoom) => {
                for (_, boxes) in wanted.iter_mut().filter(|_| zoom.has_own_styles) {
                    let has_usual = boxes.iter().any(|art_box| art_box.is_default);
                    boxes.retain(|art_box| art_box.is_default || !has_usual);
                }
                Medium::Zoom
            }
        };
        let step = progress::stage(listener, "baking art", wanted.len());
        // A layout lowers its quality to ship small, which is no reason to print or export badly.
        let least = if subset.is_some() { DEFAULT_ART_QUALITY } else { 0 };
        let quality = source.design.art_quality.max(least);
        let bake = |(name, boxes)| {
            let crop = source.design.crops.get(&format!("{ART_FOLDER}{name}"));
            let recipe = Recipe { boxes, medium, quality };
            let baked = baked_art.and_then(|pictures| pictures.artwork(name)).map(|art| art.chunk);
            (name, self.artwork(name, assets, recipe, crop.copied().unwrap_or_default(), baked))
        };
        let baked: BTreeMap<_, _> =
            wanted.into_par_iter().with_max_len(1).map(bake).inspect(|_| step()).collect();
        for used in &uses {
            if let Err(fault) = &baked[used.name] {
                let mut error =
                    fault.at(&Place::new(&used.file.source, used.art.span.clone()), used.name);
                error.set_card(used.card().id());
                report.push(error);
            }
        }
        let place = |used: &Use<'_>| Place::new(&used.file.source, used.art.span.clone());
        let named =
            uses.iter().rev().map(|used| (format!("{ART_FOLDER}{}", used.name), place(used)));
        let framed = source
            .design
            .pictures
            .iter()
            .map(|picture| (picture.file.clone(), picture.place.clone()));
        self.report_svg_flaws(named.chain(framed).collect(), assets, report);
        baked.into_values().flatten().collect()
    }

    /// With `baked`, the artwork is that chunk of another blob.
    fn artwork(
        &self,
        name: &str,
        assets: &Folder,
        recipe: Recipe,
        crop: Crop,
        baked: Option<ChunkId>,
    ) -> Result<Artwork, Fault> {
        // A zoomed picture is as large as it would be in a larger box.
        let zoomed = |art_box: ArtBox| {
            let zoom = if art_box.fit == ArtFit::Cover { crop.zoom } else { 1.0 };
            ArtBox { size: art_box.size.map(|side| (side as f32 * zoom).ceil() as u32), ..art_box }
        };
        let recipe = Recipe { boxes: recipe.boxes.into_iter().map(zoomed).collect(), ..recipe };
        let file = &assets.files[&format!("{ART_FOLDER}{name}")];
        let key = key(("art", self.cache.content(file)?, &recipe));
        self.cache.keep(key);
        let bake = || self.cache.bytes(key, || compress(self.cache.read(file)?, &recipe));
        let chunk = match baked {
            Some(id) => ChunkInfo { id, len: 0 },
            None => self.artworks.get_or_make(key, || bake().map(|bytes| ChunkInfo::of(&bytes)))?,
        };
        Ok(Artwork { name: name.into(), chunk, crop, key, file: file.clone(), recipe })
    }

    /// Gives an artwork's chunk. It is baked again if the cache has lost it.
    pub fn artwork_bytes(&self, artwork: &Artwork) -> io::Result<Vec<u8>> {
        let changed = || {
            io::Error::other(format!(
                "`{}` changed during the build; build again",
                artwork.file.shown
            ))
        };
        let same = |bytes: &Vec<u8>| ChunkInfo::of(bytes) == artwork.chunk;
        let bytes = self.cache.bytes(artwork.key, || {
            compress(artwork.file.read()?, &artwork.recipe).ok().filter(same).ok_or_else(changed)
        })?;
        Some(bytes).filter(same).ok_or_else(changed)
    }
}

fn compress(bytes: Vec<u8>, recipe: &Recipe) -> Result<Vec<u8>, Fault> {
    let &Recipe { ref boxes, medium, quality } = recipe;
    let picture = Picture::decode(bytes)?;
    let [width, height] = picture.size();
    let (limit, is_photo) = match picture {
        Picture::Raster { is_photo, .. } => (1.0, is_photo),
        Picture::Vector(_) => (f32::MAX, false),
    };
    let scale_for = |&ArtBox { size: [across, down], fit, .. }: &ArtBox| {
        let [across, down] = [across as f32 / width, down as f32 / height];
        let scale = if fit == ArtFit::Cover { across.max(down) } else { across.min(down) };
        scale.min(MAX_BAKED_SIDE as f32 / width.max(height))
    };
    let size = |scale: f32| [width, height].map(|side| ((side * scale).round() as u32).max(1));
    let widest = boxes.iter().map(scale_for).fold(0.0, f32::max);
    let usual = boxes.iter().filter(|art_box| art_box.is_default).map(scale_for).reduce(f32::max);
    let usual = usual.filter(|_| !matches!(medium, Medium::Zoom)).unwrap_or(widest);
    // A JPEG has usually lost its fine colour already. Drawings keep theirs, or their edges would
    // bleed, unless those are too fine to see.
    let compression = |wanted: f32| match medium {
        Medium::Paper { dpi } if dpi * (limit / wanted).min(1.0) >= FINE_DPI => {
            Compression { quality: FINE_QUALITY, halves_color: true }
        }
        _ => Compression { quality, halves_color: is_photo },
    };
    let (for_widest, for_others) = (compression(widest), compression(usual));
    let (widest, kept) = (widest.min(limit), usual.min(limit));
    let failed = || Fault::new("cannot be compressed", "export it again, as PNG or JPEG");
    let mut chunk = Vec::new();
    if widest > kept * WORTH_A_LEVEL {
        write_level(&picture.at(size(widest))?, for_widest, &mut chunk).ok_or_else(failed)?;
    }
    // A picture that is smaller than its box still gets the halves of the box, as cards are most
    // often drawn at about those.
    let (mut bitmap, mut half) = (picture.at(size(kept))?, size(usual));
    loop {
        write_level(&bitmap, for_others, &mut chunk).ok_or_else(failed)?;
        let is_smallest = bitmap.size.iter().all(|&side| side < MIN_LEVEL_SIDE * 2);
        if is_smallest || !matches!(medium, Medium::Screen) {
            return Ok(chunk);
        }
        while half[0].max(half[1]) * 4 > bitmap.size[0].max(bitmap.size[1]) * 3 {
            half = half.map(|side| side.div_ceil(2));
        }
        bitmap = bitmap.resized(half).ok_or_else(failed)?;
    }
}

fn write_level(bitmap: &Bitmap, compression: Compression, chunk: &mut Vec<u8>) -> Option<()> {
    let Compression { quality, halves_color } = compression;
    let ([width, height], mut jpeg) = (bitmap.size, Vec::new());
    let mut encoder = Encoder::new(&mut jpeg, quality);
    encoder.set_sampling_factor(if halves_color {
        SamplingFactor::R_4_2_0
    } else {
        SamplingFactor::R_4_4_4
    });
    if halves_color {
        encoder.set_restart_interval(width.div_ceil(PHOTO_BLOCK) as u16);
    }
    encoder
        .encode(&bitmap.pixels, width.try_into().ok()?, height.try_into().ok()?, ColorType::Rgba)
        .ok()?;
    let alpha: Vec<u8> = bitmap.pixels.iter().skip(3).step_by(4).copied().collect();
    Level { width, height, jpeg: &jpeg, alpha: &encode_alpha(&alpha) }.write(chunk);
    Some(())
}

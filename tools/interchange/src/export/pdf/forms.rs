//! Drawing each different card once, as a form that the pages then show as often as they need.

use super::drawing::{Effect, Item, within};
use super::fonts::Fonts;
use super::options::Options;
use super::pictures::{Images, Request};
use super::pieces::Side;
use super::scene::Tracer;
use super::writer::Writer;
use super::{raster, rim};
use crate::export::job::{BATCH, lock};
use crate::export::measure::MM_PER_INCH;
use crate::export::{Job, Shot, art_lenders, failed};
use cardpress_compiler::{Compiler, Diagnostic};
use cardpress_core::blob::Blob;
use cardpress_core::model::geometry::Scale;
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::layout::NO_FINISH;
use cardpress_core::painting::{CardExt, FinishedScene};
use cardpress_core::scene::{Needs, Scene};
use cardpress_frontend::layout::MAX_BAKED_SIDE;
use cardpress_frontend::requests::{CompilerExt, FontBytes, PrintBake, PrintRequest};
use cardpress_runtime::{Database, Renderer};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use krilla::geom::Transform;
use krilla::graphic::Graphic;
use krilla::surface::Surface;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The form of each side. It is measured in millimetres, from the top left corner of the cut.
pub(super) type Forms = BTreeMap<Shot, Graphic>;

/// The least width that a layout may be baked for.
const MIN_BAKED_WIDTH: u32 = 16;

/// Draws each side from its scene where it can. `notes` gets the reason for what is drawn as pixels.
pub(super) fn draw(
    job: &Job<'_>,
    options: &Options,
    sides: &[Side],
    surface: &mut Surface<'_>,
    notes: &mut Vec<String>,
) -> Result<Forms, Diagnostic> {
    let images = Images::default();
    if options.raster {
        return raster::draw(job, options, sides, &images, surface);
    }
    let drawer = Drawer::new(job, options, sides, &images)?;
    let (mut forms, mut finished) = (Forms::new(), BTreeSet::new());
    for batch in sides.chunks(BATCH) {
        let baked = match drawer.bake(batch)? {
            Ok(baked) => baked,
            Err(why) => {
                notes.push(format!(
                    "each card is one picture, and its text cannot be searched: {why}"
                ));
                forms.extend(raster::draw(job, options, &sides[forms.len()..], &images, surface)?);
                break;
            }
        };
        let coated = batch.iter().zip(&baked.scenes).filter(|(_, own)| has_coats(&own.scene));
        finished.extend(coated.map(|(side, _)| side.shot.card));
        drawer.draw(batch, &baked, surface, &mut forms)?;
    }
    if !finished.is_empty() {
        let cards = count(finished.len(), "card");
        notes.push(format!(
            "what a finish covers is drawn as pixels, on {cards}; `--finish none` leaves it off"
        ));
    }
    Ok(forms)
}

/// Some sides, baked again for paper.
struct Baked {
    database: Database,
    font_files: Vec<Vec<FontBytes>>,
    scenes: Vec<FinishedScene>,
}

struct Drawer<'a> {
    job: &'a Job<'a>,
    options: &'a Options,
    images: &'a Images,
    /// How many pixels of a picture make an inch, and the width to bake the layout at for that.
    dpi: f32,
    width: u32,
    renderers: Mutex<Vec<Renderer>>,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Drawer<'a> {
    fn new(
        job: &'a Job<'a>,
        options: &'a Options,
        sides: &[Side],
        images: &'a Images,
    ) -> Result<Self, Diagnostic> {
        // The pictures of a very large card get as many pixels as can be baked.
        let longest = sides.iter().flat_map(|side| side.size).fold(0.0, f32::max);
        let dpi = f32::from(options.dpi).min((MAX_BAKED_SIDE - 1) as f32 / longest * MM_PER_INCH);
        let mut width = MIN_BAKED_WIDTH;
        for side in sides {
            width = width.max(job.width_to_bake(side.shot, pixels_of(side, dpi)[0])?);
        }
        let [across, down] = job.db.card_size().map_err(failed)?;
        let width = width.min((MAX_BAKED_SIDE as f32 * (across / down).min(1.0)) as u32);
        let (renderers, done) = Default::default();
        Ok(Self { job, options, images, dpi, width, renderers, done, total: sides.len() })
    }

    fn scenes(
        &self,
        database: &Database,
        sides: &[Side],
    ) -> Result<Vec<FinishedScene>, Diagnostic> {
        let scene = |side: &Side| {
            self.job.with_side(database, side.shot, |card, options| match self.options.low_ink {
                true => card.finished_scene(&options.clone().finish(NO_FINISH)),
                false => card.finished_scene(options),
            })
        };
        sides.par_iter().map(scene).collect()
    }

    /// The inner error says why the sources cannot serve, so that only the blob is left.
    fn bake(&self, sides: &[Side]) -> Result<Result<Baked, &'static str>, Diagnostic> {
        // It is taken out, as a lock must not be held while work waits for the cores.
        let Some(mut compiler) = lock(&self.job.compiler).take() else {
            return Ok(Err(
                "a blob holds no font files, so name the game and not the file, in its project, with no patch",
            ));
        };
        let baked = self.bake_with(&mut compiler, sides);
        if baked.is_err() && !compiler.is_fresh() {
            return Ok(Err("the sources no longer match the blob, and `cardpress check` says why"));
        }
        *lock(&self.job.compiler) = Some(compiler);
        baked.map(Ok)
    }

    fn bake_with(&self, compiler: &mut Compiler, sides: &[Side]) -> Result<Baked, Diagnostic> {
        let Self { job, width, dpi, .. } = *self;
        let ids = sides.iter().map(|side| job.cards[side.shot.card].card.id());
        let cards = &ids.chain(art_lenders(job.db, &job.chain)).map(|id| id.get()).collect();
        let (mut regions, language) = (regions_of(&self.scenes(job.db, sides)?), job.db.language());
        loop {
            let request = PrintRequest { width, dpi, cards, regions: &regions, language };
            let PrintBake { blob, font_files } = compiler.bake_for_print(request)?;
            let database = Database::from_bytes(blob).map_err(failed)?;
            let scenes = self.scenes(database.in_language(language).map_err(failed)?, sides)?;
            // Two boxes may share a picture at one width and not at another, which renumbers the rest.
            let shown = regions_of(&scenes);
            if shown.is_subset(&regions) {
                return Ok(Baked { database, font_files, scenes });
            }
            regions.extend(shown);
        }
    }

    fn draw(
        &self,
        sides: &[Side],
        baked: &Baked,
        surface: &mut Surface<'_>,
        forms: &mut Forms,
    ) -> Result<(), Diagnostic> {
        let blob: &Blob =
            baked.database.in_language(self.job.db.language()).map_err(failed)?.as_ref();
        // The bar was last moved by the baking, and starts again at 0.
        (self.job.progress)(0, self.total);
        let trace = |(side, scene)| {
            let mut renderer = lock(&self.renderers).pop().unwrap_or_default();
            let drawing = self.trace(side, scene, blob, &mut renderer);
            lock(&self.renderers).push(renderer);
            (self.job.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
            drawing
        };
        let traced = sides.par_iter().zip(&baked.scenes).with_max_len(1).map(trace);
        let mut drawings: Vec<Drawing> = traced.collect::<Result<_, _>>()?;
        let requests =
            drawings.iter_mut().flat_map(|drawing| std::mem::take(&mut drawing.requests));
        self.images.add_requested(requests.collect(), blob, self.dpi)?;

        let fonts =
            Fonts::new(&blob.prepared_layout().map_err(failed)?.resources, &baked.font_files);
        let mut writer = Writer { images: self.images, fonts };
        for (side, drawing) in sides.iter().zip(&drawings) {
            forms.insert(side.shot, writer.form(&drawing.items, surface));
        }
        if writer.fonts.has_failed() {
            let error = Diagnostic::error("one of the layout's fonts cannot be put in a PDF");
            return Err(error.with_hint("`--raster` draws each card as one picture"));
        }
        Ok(())
    }

    fn trace(
        &self,
        side: &Side,
        finished: &FinishedScene,
        blob: &Blob,
        renderer: &mut Renderer,
    ) -> Result<Drawing, Diagnostic> {
        let (canvas, [width, height]) = (finished.scene.canvas, pixels_of(side, self.dpi));
        let (across, down) = (side.size[0] / canvas.size.width, side.size[1] / canvas.size.height);
        let (card, bleed) = (canvas.size.to_rect(), self.options.bleed);
        let with_bleed = |most: f32| {
            let (x, y) = ((bleed / across).min(most), (bleed / down).min(most));
            [-x, -y, card.width + 2.0 * x, card.height + 2.0 * y].into()
        };
        let is_low_ink = self.options.low_ink;
        let mut tracer = Tracer {
            blob,
            prepared: blob.prepared_layout().map_err(failed)?,
            finished,
            // A sketch needs no bleed, as its edge is all but white.
            shown: if is_low_ink { card } else { with_bleed(canvas.bleed) },
            scale: Scale::to_fill(canvas.size, width, height),
            dpi: self.dpi,
            is_low_ink,
            renderer,
            images: self.images,
            requests: Vec::new(),
        };
        let mut items =
            if is_low_ink { Vec::new() } else { rim::items(&mut tracer, with_bleed(f32::MAX))? };
        items.extend(tracer.card()?);
        let to_millimetres = Effect::Transform(Transform::from_scale(across, down));
        Ok(Drawing { items: within(Some(to_millimetres), items), requests: tracer.requests })
    }
}

/// One side's items, and the pictures that they show.
struct Drawing {
    items: Vec<Item>,
    requests: Vec<Request>,
}

fn pixels_of(side: &Side, dpi: f32) -> [u32; 2] {
    side.size.map(|length| ((length / MM_PER_INCH * dpi).round() as u32).max(1))
}

fn has_coats(scene: &Scene) -> bool {
    !scene.card_coats().is_empty()
        || scene.groups.iter().any(|group| !scene.coats(group).is_empty())
}

/// The frames and symbols that some scenes show.
fn regions_of(scenes: &[FinishedScene]) -> BTreeSet<RegionId> {
    let mut needs = Needs::default();
    scenes.iter().for_each(|shot| needs.add(&shot.scene));
    needs.regions
}

//! The renderer: its own memory, and the ways to call it.

use super::cache::{CacheUser, RenderCache};
use super::options::Side;
use super::painter::{Finishing, Painter, Tools};
use super::simd::Kernels;
use super::target::{Image, Target, check_size};
use super::warp::{Sheet, sharp_width};
use super::{CardSize, DrawOptions, Pose};
use crate::card::Card;
use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_core::layout::SceneBuilder;
use cardpress_core::model::geometry::{PixelPoint, Scale};

/// Shaped texts get this part of what a renderer may hold outside its cache. By default that is
/// about a thousand cards' texts.
const TEXT_SHARE: usize = 5;

/// Draws cards. Keep one for each thread that draws.
///
/// It keeps what is slow to make in a [`RenderCache`], under a budget in bytes. What is cached never
/// changes the pixels, and one renderer can serve any number of databases.
pub struct Renderer {
    pub(super) cache: CacheUser,
    pub(super) kernels: Kernels,
    pub(super) builder: SceneBuilder,
    pub(super) tools: Tools,
    pub(super) sheet: Sheet,
}

/// What a pose shows of a card, and the size that this is drawn at before it is laid on a scene.
pub(super) struct Posed<'a> {
    pub card: Card<'a>,
    pub side: Side,
    shape: CardSize,
    pub size: [u32; 2],
}

impl<'a> Posed<'a> {
    pub fn new(card: &Card<'a>, pose: &Pose, options: &DrawOptions) -> Result<Self, Error> {
        let (card, side) = match (options.side(), pose.is_reversed()) {
            (side, false) => (*card, side),
            (Side::Back, true) => (*card, Side::Front),
            (Side::Front, true) => {
                card.other_side().map_or((*card, Side::Back), |other| (other, Side::Front))
            }
        };
        let shape = card.size_with(options)?;
        check_size(pose.width, shape.height_for(pose.width))?;
        let width = sharp_width(shape, card.db.max_width()?, pose);
        Ok(Self { card, side, shape, size: [width, shape.height_for(width)] })
    }
}

impl Renderer {
    /// A renderer with a cache of its own, of 256 MiB, on the fastest code that this processor runs.
    pub fn new() -> Self {
        Self::with_cache(&RenderCache::default())
    }

    /// A renderer that shares a cache, and that cache's budget, with others.
    pub fn with_cache(cache: &RenderCache) -> Self {
        Self {
            cache: CacheUser::new(cache.clone()),
            kernels: Kernels::detect(),
            builder: SceneBuilder::default(),
            tools: Tools::default(),
            sheet: Sheet::default(),
        }
    }

    /// Its cache, for a renderer on another thread to share.
    pub fn cache(&self) -> &RenderCache {
        &self.cache.shared
    }

    /// Sets how many bytes its cache may hold between draws, whichever renderers share that.
    #[must_use]
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.cache.shared.change(|store| store.budget = bytes);
        self.trim();
        self
    }

    /// Uses no vector instructions beyond those that every processor of its kind has. The pixels
    /// are the same, so this serves to measure how a game would run on an older machine.
    #[must_use]
    pub fn portable(mut self) -> Self {
        self.kernels = Kernels::PORTABLE;
        self
    }

    /// How many bytes it holds now, with its cache and any other renderers of that.
    pub fn cached_bytes(&self) -> usize {
        self.cache().cached_bytes()
    }

    /// Draws a card into a new picture that is `width` pixels wide.
    pub fn render(&mut self, card: &Card<'_>, width: u32) -> Result<Image, Error> {
        self.render_with(card, width, &DrawOptions::new())
    }

    /// As [`Self::render`], with choices.
    pub fn render_with(
        &mut self,
        card: &Card<'_>,
        width: u32,
        options: &DrawOptions,
    ) -> Result<Image, Error> {
        let [width, height] = size_with_bleed(card, width, options)?;
        let mut pixels = vec![0; width as usize * height as usize * 4];
        self.draw_with(card, &mut Target::new(&mut pixels, width, height)?, options)?;
        Ok(Image { pixels, width, height })
    }

    /// Replaces all of the target with a card. [`Card::size`] gives the height that keeps the card's shape.
    pub fn draw(&mut self, card: &Card<'_>, target: &mut Target<'_>) -> Result<(), Error> {
        self.draw_with(card, target, &DrawOptions::new())
    }

    /// As [`Self::draw`], with choices.
    pub fn draw_with(
        &mut self,
        card: &Card<'_>,
        target: &mut Target<'_>,
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let result = self.paint(card, options.side(), options.bleed, target, options);
        target.rearrange(self.kernels);
        self.trim();
        result
    }

    /// Blends a card onto what the target holds, with smooth edges.
    pub fn blend(
        &mut self,
        card: &Card<'_>,
        pose: &Pose,
        scene: &mut Target<'_>,
    ) -> Result<(), Error> {
        self.blend_with(card, pose, scene, &DrawOptions::new())
    }

    /// As [`Self::blend`], with choices. A card in a scene is always cut, so it shows no bleed.
    pub fn blend_with(
        &mut self,
        card: &Card<'_>,
        pose: &Pose,
        scene: &mut Target<'_>,
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let Posed { card, side, shape, size } = Posed::new(card, pose, options)?;
        let matrix = pose.picture_to_scene(shape, size.map(f64::from));
        let area = pose.covered(shape).and_then(|covered| covered.intersect(scene.area()));
        let Some(area) = area else { return Ok(()) };
        let mut sheet = std::mem::take(&mut self.sheet);
        let result =
            sheet.blank(size).and_then(|mut own| self.paint(&card, side, None, &mut own, options));
        if result.is_ok() {
            sheet.lay(self.kernels, matrix, pose.opacity, area, scene);
        }
        self.sheet = sheet;
        self.trim();
        result
    }

    /// Fills the target with one face, or the card back, as RGBA from the top down.
    pub(super) fn paint(
        &mut self,
        card: &Card<'_>,
        side: Side,
        bleed: Option<u32>,
        target: &mut Target<'_>,
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let blob = &*card.db.blob;
        card.view.lay_out(options.finished_request(card.view, side)?, &mut self.builder)?;
        let finishing = Finishing { shows_bounds: options.bounds, cuts_corners: bleed.is_none() };
        self.paint_built_scene(blob, side, bleed.unwrap_or(0), options.tilt, finishing, target)
    }

    /// Fills the target with the builder's scene, which starts `margin` pixels in from each edge.
    pub(super) fn paint_built_scene(
        &mut self,
        blob: &Blob,
        side: Side,
        margin: u32,
        tilt: f32,
        finishing: Finishing,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let [width, height] =
            [target.width, target.height].map(|side| side.saturating_sub(2 * margin));
        check_size(width, height)?;
        self.cache.start_draw();
        let scene = self.builder.scene();
        let scale = Scale::to_fill(scene.canvas.size, width, height);
        let painter = Painter {
            origin: PixelPoint { x: margin as i32, y: margin as i32 },
            longest_side: width.max(height),
            tilt,
            // A back is mostly fine ornament, and is scaled once for all the cards of a width.
            uses_full_size: side == Side::Back,
            ..Painter::new(scene, blob, &self.cache, self.kernels, scale)?
        };
        painter.paint(&mut self.tools, finishing, target)
    }

    /// Lets go of what it holds past its share of the budget, and has the cache do the same.
    pub(super) fn trim(&mut self) {
        let Self { cache, builder, tools, sheet, .. } = self;
        cache.end_draw(|allowed| {
            if builder.cached_bytes() > allowed / TEXT_SHARE {
                builder.forget_texts();
            }
            if builder.cached_bytes() + tools.bytes() + sheet.bytes() > allowed {
                (*tools, *sheet) = Default::default();
            }
            builder.cached_bytes() + tools.bytes() + sheet.bytes()
        });
    }
}

/// The size of a picture of a card that is `width` pixels wide without its bleed.
pub(super) fn size_with_bleed(
    card: &Card<'_>,
    width: u32,
    options: &DrawOptions,
) -> Result<[u32; 2], Error> {
    let height = card.size_with(options)?.height_for(width);
    check_size(width, height)?;
    let [width, height] = [width, height].map(|side| side + 2 * options.bleed.unwrap_or(0));
    check_size(width, height).map(|()| [width, height])
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Renderer({} of {} bytes cached)", self.cached_bytes(), self.cache().budget())
    }
}

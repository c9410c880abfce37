//! The cards of one export, and drawing them on every core.

use super::{Picture, art_lenders, failed};
use crate::deck;
use cardpress_compiler::{Compiler, Diagnostic};
use cardpress_frontend::layout::MAX_BAKED_SIDE;
use cardpress_runtime::{
    Card, CardSize, Chain, Database, Deck, DrawOptions, Error, Renderer, Target,
};
use cardpress_source::diagnostic::DiagnosticExt;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each card is drawn once, so a renderer needs room only for the frames and the glyphs.
const BUDGET_IN_CARDS: usize = 24;
/// How many pictures are baked again at once, which bounds the art that is in memory.
pub(super) const BATCH: usize = 256;
/// The most pixels of pictures that wait for their turn, for each thread.
const WAITING_PIXELS: usize = 32 << 20;

/// Some copies of a card.
#[derive(Clone, Copy, Debug)]
pub struct Copies<'a> {
    /// The whole card.
    pub card: Card<'a>,
    /// At least 1.
    pub count: u32,
    /// Which artwork.
    pub art: usize,
}

impl<'a> Copies<'a> {
    /// The cards that a deck plays, in its order. An error names those that the game lacks.
    pub fn of_deck(db: &'a Database, deck: &Deck) -> Result<Vec<Self>, Diagnostic> {
        let deck = deck::played(deck, db.deck_formats());
        let unknown = deck::unknown_cards(db, &deck);
        if !unknown.is_empty() {
            let error = Diagnostic::error(format!(
                "the deck has cards that cannot be drawn:\n{}",
                unknown.join("\n")
            ));
            return Err(error.with_hint("mend or remove those lines"));
        }
        let mut all = Vec::<Self>::new();
        for (entry, card) in deck.entries.iter().filter_map(|entry| Some((entry, entry.card(db)?)))
        {
            match all
                .iter_mut()
                .find(|copies| (copies.card.id(), copies.art) == (card.id(), entry.art))
            {
                Some(own) => own.count += entry.count,
                None => all.push(Self { card, count: entry.count, art: entry.art }),
            }
        }
        Ok(all)
    }
}

/// What a picture shows of its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum View {
    /// A side, from 0.
    Side(usize),
    /// The card back.
    Back,
}

/// One picture to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shot {
    /// Its place in [`Job::cards`].
    pub card: usize,
    /// What it shows.
    pub view: View,
}

/// The pixels that a shot is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The card's width and height as it is cut.
    pub size: [u32; 2],
    /// With this, the card has square corners, and so many more pixels on every side.
    pub bleed: Option<u32>,
}

impl Frame {
    /// A card as a screen shows it, at this width.
    pub fn of_width(card: CardSize, width: u32) -> Self {
        Self { size: [width, card.height_for(width)], bleed: None }
    }

    /// A card for print, with as much of a `rim` of pixels as its layout draws past the cut.
    pub(super) fn for_paper(card: CardSize, size: [u32; 2], rim: u32) -> Self {
        let scale = (size[0] as f32 / card.width).min(size[1] as f32 / card.height);
        // The outermost pixel of a bleed may be covered only in part.
        Self { size, bleed: Some(rim.min((card.bleed * scale + 0.01) as u32)) }
    }

    fn whole(self) -> [u32; 2] {
        self.size.map(|side| side + 2 * self.bleed.unwrap_or(0))
    }
}

/// What to export, and how it is drawn.
pub struct Job<'a> {
    /// In the language to draw.
    pub db: &'a Database,
    /// Each card and artwork once.
    pub cards: Vec<Copies<'a>>,
    /// The deck's name, or the game's title.
    pub name: String,
    /// All but the artwork and the side.
    pub options: DrawOptions,
    /// Applied to every card.
    pub chain: Chain,
    /// Bakes the cards again when they are drawn wider than `db` was baked for.
    pub compiler: Mutex<Option<Compiler>>,
    /// Hears how many pictures are done, of how many.
    pub progress: Box<dyn Fn(usize, usize) + Send + Sync + 'a>,
    warnings: Mutex<Vec<Diagnostic>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Job<'a> {
    /// The cards as they are, from the blob alone.
    pub fn new(db: &'a Database, cards: Vec<Copies<'a>>) -> Self {
        let (options, chain, compiler, warnings) = Default::default();
        Self {
            db,
            cards,
            name: db.title().into(),
            options,
            chain,
            compiler,
            progress: Box::new(|_, _| ()),
            warnings,
        }
    }

    /// Notes something for the user to know.
    pub fn warn(&self, warning: Diagnostic) {
        let mut warnings = lock(&self.warnings);
        if warnings.iter().all(|known| known.message() != warning.message()) {
            warnings.push(warning);
        }
    }

    /// Takes what has been noted.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// Each card and its place, but only once if it is there in several artworks.
    pub(super) fn distinct(&self) -> impl Iterator<Item = (usize, &Copies<'a>)> {
        let mut seen = HashSet::new();
        self.cards.iter().enumerate().filter(move |(_, own)| seen.insert(own.card.id()))
    }

    /// The size of the card that a shot shows.
    pub fn size_of(&self, shot: Shot) -> Result<CardSize, Diagnostic> {
        self.with_side(self.db, shot, |side, options| side.size_with(options))
    }

    /// The largest picture of a shot that needs no baking.
    pub(super) fn baked_frame(&self, shot: Shot) -> Result<Frame, Diagnostic> {
        Ok(Frame::of_width(self.size_of(shot)?, self.db.max_width().map_err(failed)?))
    }

    /// Every side of every card, in order.
    pub fn sides(&self) -> Vec<Shot> {
        let sides = |(card, own): (usize, &Copies<'_>)| {
            (0..own.card.sides().len()).map(move |side| Shot { card, view: View::Side(side) })
        };
        self.cards.iter().enumerate().flat_map(sides).collect()
    }

    /// What is behind each card: its second side, or its back. Backs that look alike are one shot.
    pub(super) fn reverses(&self) -> Result<Vec<Shot>, Diagnostic> {
        /// Enough pixels to tell two backs apart by one letter.
        const WIDTH: u32 = 96;
        let (mut renderer, mut seen) = (Renderer::new(), HashMap::new());
        let reverse = |(card, own): (usize, &Copies<'_>)| {
            if own.card.sides().len() > 1 {
                return Ok(Shot { card, view: View::Side(1) });
            }
            let shot = Shot { card, view: View::Back };
            let size = self.size_of(shot)?;
            let picture = self.draw(&mut renderer, self.db, shot, Frame::of_width(size, WIDTH))?;
            let on_paper = size.print.unwrap_or([size.width, size.height]).map(f32::to_bits);
            Ok(*seen.entry((xxhash_rust::xxh3::xxh3_64(&picture.pixels), on_paper)).or_insert(shot))
        };
        self.cards.iter().enumerate().map(reverse).collect()
    }

    /// Draws each shot on the frame that `frame_of` gives it, and has `work` make something of it, on every core.
    /// `take` gets the results in the order of the shots. Only a few wait at any time.
    pub fn pictures<T: Send>(
        &self,
        shots: &[Shot],
        frame_of: impl Fn(Shot) -> Result<Frame, Diagnostic>,
        work: impl Fn(Shot, Picture) -> Result<T, Diagnostic> + Sync,
        mut take: impl FnMut(Shot, T) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let frames: Vec<_> = shots.iter().map(|&shot| frame_of(shot)).collect::<Result<_, _>>()?;
        let sizes = frames.iter().map(|frame| frame.size);
        if let Some([width, height]) =
            sizes.clone().find(|size| size[0].max(size[1]) > MAX_BAKED_SIDE)
        {
            let message = format!(
                "a card of {width} by {height} pixels is over the limit of {MAX_BAKED_SIDE} a side"
            );
            return Err(Diagnostic::error(message).with_hint("ask for a smaller size"));
        }
        let pixels = sizes.map(|size| size[0] as usize * size[1] as usize).max().unwrap_or(1);
        let widths =
            shots.iter().zip(&frames).map(|(&shot, frame)| self.width_to_bake(shot, frame.size[0]));
        let width = widths.collect::<Result<Vec<_>, _>>()?.into_iter().max().unwrap_or(0);
        let budget = (pixels * 4 * BUDGET_IN_CARDS).clamp(16 << 20, 1 << 30);
        let at_once = rayon::current_num_threads() * (WAITING_PIXELS / pixels).max(1);
        let (renderers, done) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let baked = self.db.max_width().map_err(failed)?;
        if width > baked && lock(&self.compiler).is_none() {
            let message =
                format!("this blob was baked for {baked} pixels, so at {width} it is blurred");
            let hint = "in the game's project, name the game and not the file, with no patch";
            self.warn(Diagnostic::warning(message).with_hint(hint));
        }
        (self.progress)(0, shots.len());
        for (batch, frames) in shots.chunks(BATCH).zip(frames.chunks(BATCH)) {
            let sharp = self.bake(batch, width)?;
            let db = sharp
                .as_ref()
                .map_or(Ok(self.db), |db| db.in_language(self.db.language()))
                .map_err(failed)?;
            let make = |(&shot, &frame): (&Shot, &Frame)| {
                let mut renderer =
                    lock(&renderers).pop().unwrap_or_else(|| Renderer::new().with_budget(budget));
                let picture = self.draw(&mut renderer, db, shot, frame);
                lock(&renderers).push(renderer);
                let result = work(shot, picture?);
                (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, shots.len());
                result
            };
            for (run, frames) in batch.chunks(at_once).zip(frames.chunks(at_once)) {
                let results: Vec<T> = run
                    .par_iter()
                    .zip(frames)
                    .with_max_len(1)
                    .map(make)
                    .collect::<Result<_, _>>()?;
                run.iter().zip(results).try_for_each(|(&shot, result)| take(shot, result))?;
            }
        }
        Ok(())
    }

    /// The `max_width` at which a shot is sharp when it is `width` pixels wide. A card that is wider
    /// than the default is baked wider than that.
    pub(super) fn width_to_bake(&self, shot: Shot, width: u32) -> Result<u32, Diagnostic> {
        let [default, _] = self.db.card_size().map_err(failed)?;
        Ok((width as f32 * (default / self.size_of(shot)?.width).min(1.0)).ceil() as u32)
    }

    /// These cards, baked again for a width. `None` if the blob is wide enough, or all there is.
    pub(super) fn bake(&self, shots: &[Shot], width: u32) -> Result<Option<Database>, Diagnostic> {
        let baked = self.db.max_width().map_err(failed)?;
        let mut compiler = lock(&self.compiler);
        let Some(compiler) = compiler.as_mut().filter(|_| width > baked) else { return Ok(None) };
        let ids = shots.iter().map(|shot| self.cards[shot.card].card.id());
        let (outcome, sharp) =
            compiler.bake_at(width, ids.chain(art_lenders(self.db, &self.chain)));
        outcome.into_result().map(|_| sharp)
    }

    /// Hands `act` the side that a shot shows and its options, as the job draws it from `db`.
    pub(super) fn with_side<T>(
        &self,
        db: &Database,
        shot: Shot,
        act: impl FnOnce(&Card<'_>, &DrawOptions) -> Result<T, Error>,
    ) -> Result<T, Diagnostic> {
        let Copies { card, art, .. } = self.cards[shot.card];
        let gone = || {
            Diagnostic::error(format!("\"{}\" changed meanwhile", card.name()))
                .with_hint("run this again")
        };
        let modified =
            db.card(card.id()).ok_or_else(gone)?.modified(&self.chain).map_err(failed)?;
        let options = self.options.clone().art(art);
        let (side, options) = match shot.view {
            View::Side(side) => (side, options),
            View::Back => (0, options.back(true)),
        };
        act(&modified.card().sides().nth(side).ok_or_else(gone)?, &options).map_err(failed)
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        db: &Database,
        shot: Shot,
        frame: Frame,
    ) -> Result<Picture, Diagnostic> {
        let [width, height] = frame.whole();
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let mut target = Target::new(&mut pixels, width, height).map_err(failed)?;
        self.with_side(db, shot, |side, options| match frame.bleed {
            Some(pixels) => renderer.draw_with(side, &mut target, &options.clone().bleed(pixels)),
            None => renderer.draw_with(side, &mut target, options),
        })?;
        Ok(Picture { pixels, width, height })
    }
}

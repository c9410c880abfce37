//! The pool with art on a sample of its cards, and Cardpress's side of drawing them.

use crate::fixture::Fixture;
use crate::peers::cairo::Assets;
use crate::{Result, art};
use cardpress_runtime::{Alpha, Card, Database, DrawOptions, Renderer, Target};
use std::path::PathBuf;

/// The card's own units, and the width that assets are baked for.
pub const WIDTHS: [u32; 2] = [401, 813];

pub struct Gallery {
    pub db: Database,
    pub assets: Assets,
    /// Each sampled card's id and JPEG file.
    sample: Vec<(u32, Vec<u8>)>,
    project: Fixture,
}

impl Gallery {
    /// Draws `count` cards from the pool at random, the same ones each time.
    pub fn new(pool: &Fixture, count: usize) -> Result<Self> {
        let project = pool.with_art(count, art::jpeg)?;
        let read = |id| Ok((id, std::fs::read(project.art().join(format!("{id}.jpg")))?));
        let sample = pool.sample(count)?.into_iter().map(read).collect::<Result<_>>()?;
        project.build()?;
        let assets = Assets::read(&project.blob())?;
        Ok(Self { db: Database::open(project.blob())?, assets, sample, project })
    }

    pub fn blob(&self) -> PathBuf {
        self.project.blob()
    }

    /// The sampled cards, each with its JPEG file.
    pub fn cards(&self) -> Vec<(Card<'_>, &[u8])> {
        self.sample.iter().filter_map(|(id, jpeg)| Some((self.db.card(*id)?, &**jpeg))).collect()
    }
}

/// A renderer with its default settings, and the buffer that it draws into.
pub struct RenderBuffer {
    renderer: Renderer,
    pub pixels: Vec<u8>,
    pub size: [u32; 2],
}

impl RenderBuffer {
    pub fn new(db: &Database, width: u32) -> Result<Self> {
        let height = db.height_for(width)?;
        let pixels = vec![0; (width * height * 4) as usize];
        Ok(Self { renderer: Renderer::new(), pixels, size: [width, height] })
    }

    /// Draws at another width, which the buffer must have room for.
    pub fn draw_at(&mut self, card: &Card<'_>, width: u32) -> Result<()> {
        self.size = [width, card.size()?.height_for(width)];
        self.draw(card)
    }

    /// Alpha is premultiplied, as Cairo's is.
    pub fn draw(&mut self, card: &Card<'_>) -> Result<()> {
        self.draw_with(card, &DrawOptions::new())
    }

    pub fn draw_with(&mut self, card: &Card<'_>, options: &DrawOptions) -> Result<()> {
        let target = Target::new(&mut self.pixels, self.size[0], self.size[1])?;
        self.renderer.draw_with(card, &mut target.alpha(Alpha::Premultiplied), options)?;
        std::hint::black_box(&mut self.pixels);
        Ok(())
    }
}

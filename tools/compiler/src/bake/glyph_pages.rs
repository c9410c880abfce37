//! Packing a font's glyphs onto pages.

use super::glyph_stock::{GlyphStock, file_glyphs};
use super::packing::{Tile, fill_page, split_into_pages};
use super::page::{PagePixels, PageStorage};
use cardpress_core::format::deflated::PageSize;
use cardpress_core::hash;
use cardpress_core::model::fonts::{FontFace, Glyph, GlyphPage};
use cardpress_core::model::ids::ChunkId;

/// A page is stored at its full size, at a half and at a quarter, which serves a thumbnail's text.
const LEVELS: usize = 3;
/// Each glyph has whole squares of this side to itself, so that halving mixes no two glyphs.
const GRID: u32 = 1 << (LEVELS - 1);

/// A face, and the bytes of each chunk that it names.
pub(super) struct PackedFace {
    pub face: FontFace,
    pub chunks: Vec<Vec<u8>>,
}

impl PackedFace {
    pub fn new(stock: &GlyphStock, storage: PageStorage) -> Self {
        let mut packed = Self { face: stock.face.clone(), chunks: Vec::new() };
        let size = |glyph: &Glyph| [glyph.width.into(), glyph.height.into()];
        let sized = packed.face.glyphs.iter().map(size).zip(stock.each_bitmap());
        let mut tiles = Vec::from_iter(sized.map(|(size, pixels)| Tile { size, pixels, top: 0 }));
        packed.add_pictures(&mut tiles, storage);

        // The first glyph is the box for a missing character, which no file has.
        let ids = file_glyphs(&stock.face, &stock.files).into_iter().map(|placed| placed.glyph.id);
        let names = Vec::from_iter([0].into_iter().chain(ids).map(|id| hash(&id.to_le_bytes())));
        for glyphs in split_into_pages(&tiles, &names) {
            packed.add_page(glyphs.start, &mut tiles[glyphs], storage);
        }
        let FontFace { pages, pixels_per_em, glyphs, .. } = &packed.face;
        packed.face.hash = hash(format!("{pages:?} {pixels_per_em} {glyphs:?}").as_bytes());
        packed
    }

    /// Takes out the tiles of the glyphs that have colours of their own.
    fn add_pictures(&mut self, all: &mut [Tile<'_>], storage: PageStorage) {
        let take = |glyph: u32| std::mem::take(&mut all[glyph as usize]);
        let tiles =
            Vec::from_iter(self.face.pictures.iter().map(|picture| picture.glyph).map(take));
        let hashes = Vec::from_iter(tiles.iter().map(Tile::hash));
        for pictures in split_into_pages(&tiles, &hashes) {
            let filled = fill_page(&tiles[pictures.clone()], 4, 1);
            let page_width = filled.page.size.width;
            let page = self.add_chunk(filled.page, storage);
            for (at, corner) in pictures.zip(filled.corners) {
                self.face.pictures[at].region = tiles[at].region(page, page_width, corner);
            }
        }
    }

    fn add_page(&mut self, first_glyph: usize, tiles: &mut [Tile<'_>], storage: PageStorage) {
        let glyphs = &mut self.face.glyphs[first_glyph..];
        // A baseline lies on the grid, so it stays crisp at each level.
        for (tile, glyph) in tiles.iter_mut().zip(&*glyphs) {
            tile.top = (-i32::from(glyph.top)).rem_euclid(GRID as i32) as u32;
        }
        let filled = fill_page(tiles, 1, GRID);
        for ((glyph, [x, y]), tile) in glyphs.iter_mut().zip(filled.corners).zip(tiles) {
            let [width, height] = tile.size.map(|side| side as u16);
            *glyph = Glyph { x, y, width, height, ..*glyph };
        }
        let width = filled.page.size.width;
        let mut pages = vec![filled.page];
        while storage == PageStorage::Compact && pages.len() < LEVELS {
            pages.push(halved(&pages[pages.len() - 1]));
        }
        let levels = pages.into_iter().map(|page| self.add_chunk(page, storage)).collect();
        self.face.pages.push(GlyphPage { first_glyph: first_glyph as u32, width, levels });
    }

    fn add_chunk(&mut self, page: PagePixels, storage: PageStorage) -> ChunkId {
        let bytes = storage.encode(page);
        let id = ChunkId::of(&bytes);
        self.chunks.push(bytes);
        id
    }
}

/// Averages each four pixels of a page of coverage, whose sides are even.
fn halved(PagePixels { size, pixels }: &PagePixels) -> PagePixels {
    let mut half = Vec::with_capacity(pixels.len() / 4);
    for two_rows in pixels.chunks_exact(2 * size.width as usize) {
        let (upper, lower) = two_rows.split_at(size.width as usize);
        let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        half.extend(squares.map(|(&[a, b], &[c, d])| {
            ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
        }));
    }
    let size = PageSize { width: size.width / 2, height: size.height / 2, depth: 1 };
    PagePixels { size, pixels: half }
}

//! Parts of a blob that have formats of their own. An input takes the place of one.

use super::blob::{with_section, with_table};
use super::project::Scratch;
use super::{Harness, play};
use cardpress_core::blob::Blob;
use cardpress_core::format::chunks::{ChunkIndex, Codec};
use cardpress_core::format::container::{CHUNKS, Directory, FONTS, PIXELS};
use cardpress_core::format::deflated::{self, PageSize};
use cardpress_core::format::read_table;
use cardpress_core::model::fonts::Fonts;
use cardpress_runtime::{Database, DrawOptions, Renderer};
use miniz_oxide::deflate::compress_to_vec_zlib;
use std::path::Path;

/// The first byte of an input that is a page's size and its rows. A change to a deflated chunk's own
/// bytes seldom gets past its checksum.
const ROWS: u8 = 3;
/// Drawing takes far longer than shaping, so most shaping tables are only laid out with.
const DRAWN_ONE_IN: u64 = 16;

/// The first byte of an input says how the rest is encoded. It stands for every chunk of its kind in `marsh`: for
/// each artwork, or else for each page of glyphs and pictures.
pub fn chunk(root: &Path) -> Harness {
    let blob = Scratch::marsh(root).untranslated().blob();
    let pixels_len = Directory::read(&blob).unwrap().get(PIXELS, 0).unwrap().len;
    Harness::new(chunk_seeds(&blob), move |input| {
        let Some((codec, bytes)) = encoded(input) else { return false };
        let longer = with_section(&blob, PIXELS, |pixels| [pixels, &bytes].concat());
        let changed = with_table(&longer, CHUNKS, |index: &mut ChunkIndex| {
            let is_art = |codec| codec == Codec::JpegLevels;
            for chunk in index.chunks.iter_mut().filter(|old| is_art(old.codec) == is_art(codec)) {
                (chunk.codec, chunk.offset, chunk.len) = (codec, pixels_len, bytes.len() as u64);
            }
        });
        draw(&Database::from_bytes(changed).unwrap())
    })
}

fn encoded(input: &[u8]) -> Option<(Codec, Vec<u8>)> {
    Some(match input {
        [0, bytes @ ..] => (Codec::Raw, bytes.to_vec()),
        [1, bytes @ ..] => (Codec::JpegLevels, bytes.to_vec()),
        [2, bytes @ ..] => (Codec::Deflated, bytes.to_vec()),
        [ROWS, width, height, depth, rows @ ..] => {
            let [width, height] = [width, height].map(|side| u32::from(*side) * 4 + 1);
            let size = PageSize { width, height, depth: if depth % 2 == 0 { 4 } else { 1 } };
            let rows = rows.iter().copied().chain([0]).cycle();
            let rows = Vec::from_iter(rows.take((width * height * size.depth) as usize));
            (Codec::Deflated, deflated::encode(size, &rows, |rows| compress_to_vec_zlib(rows, 1)))
        }
        _ => return None,
    })
}

/// Each artwork, the smallest page, and rows that are enough for any page.
fn chunk_seeds(blob: &[u8]) -> Vec<Vec<u8>> {
    let blob = Blob::alone_from_bytes(blob.to_vec()).unwrap();
    let chunks = blob.named_chunks().unwrap().into_iter().map(|id| blob.chunk(id).unwrap());
    let (art, pages): (Vec<_>, Vec<_>) = chunks.partition(|chunk| chunk.codec == Codec::JpegLevels);
    let page = pages.iter().min_by_key(|page| page.bytes.len()).unwrap();
    let others = [[&[2], page.bytes].concat(), vec![ROWS, 60, 60, 0, 255, 9, 80], vec![0; 64]];
    art.iter().map(|art| [&[1], art.bytes].concat()).chain(others).collect()
}

/// An input is the font file that holds the shaping tables, of every font face. The game is as small as
/// it can be, since its tables are written again for each input.
pub fn shaping(_: &Path) -> Harness {
    let scratch = Scratch::empty();
    scratch.write("cards-src/type/game.yaml", "fields: {}");
    scratch.write("cards-src/type/a.yaml", "{ id: 1, name: 'Waffle AV 19 x\u{301} لَام 2 שָׁלֵם' }");
    let text = "{ text: '${name}', size: 5, small_caps: true, features: [onum] }";
    let layout = format!(
        "size: [40, 20]\nmax_width: 16\ncard_styles: {{ full: {{ extend: default }} }}\nelements: [{text}]"
    );
    scratch.write("assets-src/type/layout.yaml", layout);
    let blob = scratch.blob();
    let section = Directory::read(&blob).unwrap().get(FONTS, 0).unwrap().range();
    let parts =
        read_table::<Fonts>(&blob[section]).unwrap().faces.into_iter().flat_map(|face| face.parts);
    let seeds = parts.map(|part| part.tables.0.to_vec()).collect();
    let tables = with_section(&blob, PIXELS, |_| Vec::new());
    Harness::new(seeds, move |input| {
        let is_drawn = cardpress_core::hash(input).is_multiple_of(DRAWN_ONE_IN);
        let changed =
            with_table(if is_drawn { &blob } else { &tables }, FONTS, |fonts: &mut Fonts| {
                let parts = fonts.faces.iter_mut().flat_map(|face| &mut face.parts);
                parts.for_each(|part| part.tables.0 = input.into());
            });
        let db = Database::from_bytes(changed).unwrap();
        if is_drawn { draw(&db) } else { play::lay_out(&db.card(1).unwrap()).is_ok() }
    })
}

/// Says whether the first card could be drawn, upright and with its other artwork in another style.
fn draw(db: &Database) -> bool {
    let (card, mut renderer) = (db.card(1).unwrap(), Renderer::new());
    let other = DrawOptions::new().style("full").art(1);
    let is_laid_out = play::lay_out(&card).is_ok();
    let is_drawn = renderer.render(&card, play::WIDTH * 3).is_ok();
    renderer.render_with(&card, play::WIDTH, &other).is_ok() && is_drawn && is_laid_out
}

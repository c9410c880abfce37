//! The `FONT` and `IMGS` sections of format 1. They name a chunk by its index in `IMGS`.

use super::each;
use crate::error::{self, Error};
use crate::format::chunks::{self, ChunkIndex, Codec};
use crate::model::ids::ChunkId;
use crate::model::string_pool::StringPool;
use crate::model::{fonts, pictures};
use rkyv::{Archive, Deserialize};

#[derive(Archive, Deserialize)]
pub struct Fonts {
    faces: Vec<Face>,
}

#[derive(Archive, Deserialize)]
struct Face {
    hash: u64,
    pixels_per_em: f32,
    cap_height: f32,
    chars: Vec<char>,
    glyphs: Vec<Glyph>,
    kerning: Vec<Kern>,
    atlas: u32,
    atlas_width: u32,
}

#[derive(Archive, Deserialize)]
struct Glyph {
    advance: f32,
    ink: [i16; 4],
    left: i16,
    top: i16,
    width: u16,
    height: u16,
    x: u32,
    y: u32,
}

#[derive(Archive, Deserialize)]
struct Kern {
    pair: [u16; 2],
    amount: i16,
}

#[derive(Archive, Deserialize)]
pub struct Images {
    chunks: Vec<Chunk>,
    regions: Vec<Region>,
    art_names: Pool,
    art_chunks: Vec<u32>,
}

#[derive(Archive, Deserialize)]
struct Chunk {
    hash: u64,
    offset: u64,
    len: u64,
}

#[derive(Archive, Deserialize)]
struct Region {
    hash: u64,
    page: u32,
    page_width: u32,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

#[derive(Archive, Deserialize)]
struct Pool {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Fonts {
    pub fn into_model(self, images: &Images) -> Result<fonts::Fonts, Error> {
        let face =
            |face: Face| {
                Ok(fonts::FontFace {
                    hash: face.hash,
                    pixels_per_em: face.pixels_per_em,
                    cap_height: face.cap_height,
                    chars: face.chars,
                    glyphs: each(face.glyphs, Glyph::into_model),
                    kerning: each(face.kerning, |Kern { pair: [left, right], amount }| {
                        fonts::Kern { left, right, amount }
                    }),
                    pages: vec![fonts::GlyphPage {
                        first_glyph: 0,
                        width: face.atlas_width,
                        levels: vec![images.chunk_id(face.atlas)?],
                    }],
                    ..fonts::FontFace::default()
                })
            };
        let faces = self.faces.into_iter().map(face).collect::<Result<_, _>>()?;
        Ok(fonts::Fonts { faces, ..fonts::Fonts::default() })
    }
}

impl Glyph {
    fn into_model(self) -> fonts::Glyph {
        let Self { advance, ink, left, top, width, height, x, y } = self;
        let ink = fonts::GlyphInk { left: ink[0], right: ink[1], above: ink[2], below: ink[3] };
        fonts::Glyph { advance, ink, left, top, width, height, x, y }
    }
}

impl Images {
    fn chunk_id(&self, index: u32) -> Result<ChunkId, Error> {
        let chunk = self.chunks.get(index as usize);
        chunk.map(|chunk| ChunkId(chunk.hash)).ok_or_else(|| error::damaged("its pictures"))
    }

    /// Format 1 stores no codec. A chunk is an artwork if a name refers to it, and otherwise raw.
    pub fn chunk_index(&self) -> ChunkIndex {
        let raw = |&Chunk { hash, offset, len }: &Chunk| chunks::Chunk {
            id: ChunkId(hash),
            codec: Codec::Raw,
            offset,
            len,
        };
        let mut chunks: Vec<_> = self.chunks.iter().map(raw).collect();
        for &index in &self.art_chunks {
            if let Some(chunk) = chunks.get_mut(index as usize) {
                chunk.codec = Codec::JpegLevels;
            }
        }
        ChunkIndex::new(chunks)
    }

    pub fn into_model(self) -> Result<pictures::Pictures, Error> {
        let region = |&Region { hash, page, page_width, x, y, width, height }: &Region| {
            let page = self.chunk_id(page)?;
            Ok(pictures::Region { hash, page, page_width, x, y, width, height, half: None })
        };
        let art_chunks = self.art_chunks.iter().map(|&index| self.chunk_id(index));
        Ok(pictures::Pictures {
            art_crops: Vec::new(),
            halves: Vec::new(),
            regions: self.regions.iter().map(region).collect::<Result<_, Error>>()?,
            art_chunks: art_chunks.collect::<Result<_, _>>()?,
            art_names: StringPool { bytes: self.art_names.bytes, ends: self.art_names.ends },
        })
    }
}

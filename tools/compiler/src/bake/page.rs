//! A page of frames, symbols or glyphs, as a blob stores it.

use super::ChunkInfo;
use cardpress_core::format::chunks::Codec;
use cardpress_core::format::deflated::{self, PageSize};
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};

/// How a blob's pages are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PageStorage {
    /// They are compressed, and have smaller copies for smaller cards. This is for a blob that ships.
    Compact,
    /// They are raw, at one size. This is for a blob that is drawn at its own width, and thrown away.
    Raw,
}

pub(crate) struct Page {
    pub chunk: ChunkInfo,
    pub codec: Codec,
    pub bytes: Vec<u8>,
}

/// The rows of a page, before it is stored.
pub(super) struct PagePixels {
    pub size: PageSize,
    pub pixels: Vec<u8>,
}

impl PageStorage {
    /// The bytes of a page's chunk.
    pub fn encode(self, page: PagePixels) -> Vec<u8> {
        match self {
            Self::Compact => deflated::encode(page.size, &page.pixels, compress),
            Self::Raw => page.pixels,
        }
    }

    /// The page whose bytes [`Self::encode`] gave.
    pub fn page(self, bytes: Vec<u8>) -> Page {
        let codec = if self == Self::Compact { Codec::Deflated } else { Codec::Raw };
        Page { chunk: ChunkInfo::of(&bytes), codec, bytes }
    }
}

/// A page of glyphs or symbols repeats itself, but a large picture has little to find except runs.
/// Looking only for those is several times as fast, and the stream is quicker to read too.
fn compress(bytes: &[u8]) -> Vec<u8> {
    const LARGE: usize = 256 << 10;
    const LEVEL: i32 = 5;
    const WINDOW_BITS: i32 = 15;
    let strategy =
        if bytes.len() < LARGE { CompressionStrategy::Filtered } else { CompressionStrategy::RLE };
    let flags = create_comp_flags_from_zip_params(LEVEL, WINDOW_BITS, strategy as i32);
    let mut stream = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |part| {
        stream.extend_from_slice(part);
        true
    });
    stream
}

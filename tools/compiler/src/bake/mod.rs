//! From pictures and fonts to the pixels of a blob.

mod art;
mod atlas;
mod font;
mod glyphs;
mod pack;
mod picture;
mod profile;
mod raster;
mod shaping;
mod svg;
mod svg_cost;

pub(crate) use art::Artwork;
pub(crate) use atlas::Atlases;
pub(crate) use font::{BakedFace, FONT_NOTICES};

use crate::cache::{Cache, Memo};
use cardpress_runtime::format::hash;
use std::sync::Arc;

/// Bakes, and remembers what it has baked.
pub(crate) struct Baker {
    pub cache: Cache,
    atlases: Memo<Arc<Atlases>>,
    faces: Memo<Arc<BakedFace>>,
    artworks: Memo<Extent>,
}

/// The hash and the length of a run of bulk pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub hash: u64,
    pub len: u64,
}

impl Extent {
    pub fn of(bytes: &[u8]) -> Self {
        Self { hash: hash(bytes), len: bytes.len() as u64 }
    }
}

impl Baker {
    pub fn new(cache: Cache) -> Self {
        let (atlases, faces, artworks) = Default::default();
        Self { cache, atlases, faces, artworks }
    }

    /// Forgets what the last build did not use. One that failed may not have seen all the art.
    pub fn sweep(&mut self, succeeded: bool) {
        self.atlases.sweep();
        self.faces.sweep();
        if succeeded {
            self.artworks.sweep();
            self.cache.prune();
        }
    }
}

/// Why a picture or a font cannot be used, to follow its name, and what to do.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    why: String,
    hint: &'static str,
}

impl Fault {
    fn new(why: impl Into<String>, hint: &'static str) -> Self {
        Self { why: why.into(), hint }
    }

    pub fn at(&self, place: &crate::Place, file: &str) -> crate::Diagnostic {
        place.error(format!("`{file}` {}", self.why)).with_hint(self.hint)
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"), "check the file, and build again")
    }
}

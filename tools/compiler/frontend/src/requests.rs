//! What our own tools ask of the compiler. A PDF wants some cards baked for paper, with the files of
//! their fonts. The studio's zoom wants just what one card shows, and its editor wants to see an
//! edit before that is saved.
//!
//! The compiler implements these traits and does not re-export them, so they are no part of its API.

use crate::baked_needs::BakedNeeds;
use crate::layout::Design;
use crate::read::Sources;
use cardpress_core::blob::Blob;
use cardpress_core::model::ids::RegionId;
use cardpress_core::scene::Needs;
use cardpress_source::diagnostic::Diagnostic;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// From this many pixels to the inch, no eye can tell on paper that a JPEG is compressed hard.
pub const FINE_DPI: f32 = 450.0;
/// The quality of a JPEG that has that many pixels, and whose colour is halved each way.
pub const FINE_QUALITY: u8 = 75;

pub trait CompilerExt {
    /// Bakes some cards in memory, and leaves the game's blob as it is.
    fn bake_for_print(&mut self, request: PrintRequest<'_>) -> Result<PrintBake, Diagnostic>;

    /// The same for a screen. It gives the bytes of a blob that has every table, but draws only
    /// what was asked for.
    fn bake_for_zoom(&mut self, request: ZoomRequest<'_>) -> Result<Vec<u8>, Diagnostic>;

    /// The errors that a build would find, if these were the game's files.
    fn errors_in(&mut self, sources: &Sources) -> Vec<Diagnostic>;

    /// Compiles a few of the game's cards in memory. What it finds wrong goes into `report`.
    fn preview(
        &mut self,
        request: PreviewRequest<'_>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Preview>;
}

pub trait RebuildExt {
    /// What the last good build asked to have baked.
    fn baked_needs(&self) -> &BakedNeeds;
}

pub trait ProjectExt {
    /// The project that a folder will be, once it has a game.
    fn not_yet_started(folder: &Path) -> Self;
}

#[derive(Clone, Copy)]
pub struct PreviewRequest<'a> {
    /// The game's files, with only the wanted cards in them.
    pub sources: &'a Sources,
    /// The last build of the whole game. It gives the other cards' names, and the pixels.
    pub whole: &'a Blob,
    pub needs: &'a BakedNeeds,
}

pub struct Preview {
    /// The bytes of a patch on the last build.
    pub patch: Vec<u8>,
    /// The layout in the last of the sources' languages.
    pub design: Design,
}

#[derive(Clone, Copy)]
pub struct ZoomRequest<'a> {
    pub width: u32,
    pub cards: &'a BTreeSet<u32>,
    /// The tag of the language whose glyphs `needs` lists.
    pub language: &'a str,
    /// Its ids must come from a blob of this width, as two boxes may share a picture or a font at
    /// one width and not at another. Asking for nothing is a quick way to get that blob.
    pub needs: &'a Needs,
    /// The cards are in the card styles that they have unasked, so their art need fit no other.
    pub has_own_styles: bool,
}

#[derive(Clone, Copy)]
pub struct PrintRequest<'a> {
    /// How many pixels wide a card is to be, and how many of them make an inch.
    pub width: u32,
    pub dpi: f32,
    pub cards: &'a BTreeSet<u32>,
    /// The frames and symbols that those cards show. Each of the others gets one pixel.
    pub regions: &'a BTreeSet<RegionId>,
    /// The tag of the language whose font files are wanted.
    pub language: &'a str,
}

pub struct PrintBake {
    /// The bytes of a blob. Its art has no smaller sizes, as a screen would need.
    pub blob: Vec<u8>,
    /// For each font face, the file of each of its parts.
    pub font_files: Vec<Vec<FontBytes>>,
}

/// The bytes of a font file, and which of its fonts is meant.
#[derive(Clone)]
pub struct FontBytes {
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub index: u32,
}

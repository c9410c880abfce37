//! The layout and the pictures, read from a blob, so that the peer follows `layout.yaml`.

use crate::Result;
use cardpress_core::blob::Blob;
use cardpress_core::format::container::Directory;
use cardpress_core::format::read_drawing_tables;
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::layout::Layout;
use cardpress_core::model::pictures::{Pictures, Region};
use std::path::Path;

pub struct Assets {
    pub(super) layout: Layout,
    pub(super) fonts: Fonts,
    pictures: Pictures,
    blob: Blob,
}

impl Assets {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let tables = read_drawing_tables(&bytes, &Directory::read(&bytes)?, 0)?;
        let blob = Blob::from_bytes(bytes)?;
        Ok(Self { layout: tables.layout, fonts: tables.fonts, pictures: tables.pictures, blob })
    }

    /// A frame's or a symbol's premultiplied pixels and its size, as it was baked.
    pub(super) fn picture(&self, region: RegionId) -> Result<(Vec<u8>, [u32; 2])> {
        let Region { page, page_width, x, y, width, height, .. } =
            self.pictures.regions[region.index()];
        let page = self.blob.chunk(page)?.to_page()?;
        let row = |y: u32| &page[(y * page_width + x) as usize * 4..][..width as usize * 4];
        Ok(((y..y + height).map(row).collect::<Vec<_>>().concat(), [width, height]))
    }
}

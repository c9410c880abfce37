//! The layout and the pictures, read from a blob, so that the peer follows `layout.yaml`.

use crate::Result;
use cardpress_runtime::format::container::{self, Tag};
use cardpress_runtime::format::fonts::Fonts;
use cardpress_runtime::format::images::{Images, Region};
use cardpress_runtime::format::layout::Layout;
use rkyv::rancor::Error;
use rkyv::util::AlignedVec;
use std::path::Path;

pub struct Assets {
    pub(super) layout: Layout,
    pub(super) fonts: Fonts,
    images: Images,
    pixels: AlignedVec,
}

impl Assets {
    pub fn read(blob: &Path) -> Result<Self> {
        let blob = std::fs::read(blob)?;
        let sections = container::read_head(&blob)?;
        let section = |tag: Tag| -> Result<AlignedVec> {
            let found = sections.iter().find(|s| s.tag == tag).ok_or("the blob lacks a section")?;
            let mut bytes = AlignedVec::new();
            bytes.extend_from_slice(&blob[found.range()]);
            Ok(bytes)
        };
        Ok(Self {
            layout: rkyv::from_bytes::<_, Error>(&section(container::LAYOUT)?)?,
            fonts: rkyv::from_bytes::<_, Error>(&section(container::FONTS)?)?,
            images: rkyv::from_bytes::<_, Error>(&section(container::IMAGES)?)?,
            pixels: section(container::PIXELS)?,
        })
    }

    /// A frame's or a symbol's premultiplied pixels and its size, as it was baked.
    pub(super) fn picture(&self, image: u32) -> (Vec<u8>, [u32; 2]) {
        let Region { page, page_width, x, y, width, height, .. } =
            self.images.regions[image as usize];
        let page = &self.pixels[self.images.chunks[page as usize].offset as usize..];
        let row = |y: u32| &page[(y * page_width + x) as usize * 4..][..width as usize * 4];
        ((y..y + height).map(row).collect::<Vec<_>>().concat(), [width, height])
    }
}

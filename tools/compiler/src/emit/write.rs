//! Laying sections out in a file.

use super::Compiled;
use super::pixels::PendingChunk;
use crate::bake::Baker;
use cardpress_core::blob::Blob;
use cardpress_core::error::Error;
use cardpress_core::format::chunks::ChunkIndex;
use cardpress_core::format::container::{
    self, Directory, REQUIRED, SECTION_ALIGN, Section, SectionTag,
};
use cardpress_core::format::write_table;
use cardpress_core::hash;
use cardpress_core::model::build::Build;
use cardpress_core::model::ids::ChunkId;
use rkyv::util::AlignedVec;
use std::collections::BTreeSet;
use std::io::{self, Seek, Write};
use xxhash_rust::xxh3::Xxh3Default;

const PADDING: [u8; SECTION_ALIGN as usize] = [0; _];

/// A section that is held in memory, which is any but the bulk pixels.
pub(crate) struct TableSection {
    pub tag: SectionTag,
    pub bytes: AlignedVec,
}

/// What a patch builds on, and the chunks that a game has if it has that.
pub(crate) struct BaseBuild {
    pub build: Build,
    pub chunks: BTreeSet<ChunkId>,
    pub max_width: u32,
}

impl BaseBuild {
    pub fn of(blob: &Blob) -> Result<Self, Error> {
        let max_width = blob.prepared_layout()?.layout.max_width;
        Ok(Self { build: blob.build(), chunks: blob.named_chunks()?, max_width })
    }
}

/// What a file holds, besides a game's tables.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    /// With this, the file is a patch.
    pub base: Option<&'a BaseBuild>,
    pub has_pixels: bool,
}

impl Contents<'_> {
    pub const WHOLE: Self = Self { base: None, has_pixels: true };

    fn holds(self, id: ChunkId) -> bool {
        self.has_pixels && self.base.is_none_or(|base| !base.chunks.contains(&id))
    }
}

/// The directory of some tables, and then of bulk pixels of this length if there are any. The
/// checksum of those is left for the caller to fill in.
pub(crate) fn directory(tables: &[TableSection], pixels_len: Option<u64>) -> Directory {
    let mut end = container::head_len(tables.len() + usize::from(pixels_len.is_some())) as u64;
    let mut place = |tag, len, checksum| {
        let offset = end.next_multiple_of(SECTION_ALIGN);
        end = offset + len;
        Section { tag, flags: REQUIRED, offset, len, checksum }
    };
    let mut sections: Vec<_> = tables
        .iter()
        .map(|table| place(table.tag, table.bytes.len() as u64, hash(&table.bytes)))
        .collect();
    sections.extend(pixels_len.map(|len| place(container::PIXELS, len, 0)));
    Directory { version: container::VERSION, sections }
}

/// Writes the head and the tables, and the padding before any further section.
pub(crate) fn write_tables(
    out: &mut impl Write,
    directory: &Directory,
    tables: &[TableSection],
) -> io::Result<()> {
    out.write_all(&directory.to_bytes())?;
    let mut end = container::head_len(directory.sections.len()) as u64;
    for (index, section) in directory.sections.iter().enumerate() {
        out.write_all(&PADDING[..(section.offset - end) as usize])?;
        out.write_all(tables.get(index).map_or(&[], |table| &table.bytes))?;
        end = section.offset + section.len;
    }
    Ok(())
}

/// Writes a blob. The bulk pixels pass through memory a chunk at a time.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    compiled: &Compiled,
    contents: Contents<'_>,
    baker: &Baker,
) -> io::Result<()> {
    let chunks = compiled.pixels.chunks().filter(|chunk| contents.holds(chunk.info.id));
    let (chunks, mut pixels_len) = (Vec::from_iter(chunks), 0_u64);
    let place = |pending: &PendingChunk<'_>| {
        let chunk = pending.at(pixels_len.next_multiple_of(SECTION_ALIGN));
        pixels_len = chunk.offset + chunk.len;
        chunk
    };
    let index = ChunkIndex::new(chunks.iter().map(place).collect());
    let mut tables = compiled.tables(&index).map_err(|error| io::Error::other(error.message()))?;
    if let Some(base) = contents.base {
        let bytes = write_table(&base.build).map_err(io::Error::other)?;
        tables.push(TableSection { tag: container::BASE, bytes });
    }
    let mut directory = directory(&tables, contents.has_pixels.then_some(pixels_len));
    write_tables(out, &directory, &tables)?;
    let Some(pixels) = directory.sections.get_mut(tables.len()) else { return Ok(()) };
    pixels.checksum = write_pixels(out, &chunks, baker)?;
    out.rewind()?;
    out.write_all(&directory.to_bytes())
}

/// Writes the chunks end to end, and gives the checksum of all that it wrote.
fn write_pixels(
    out: &mut impl Write,
    chunks: &[PendingChunk<'_>],
    baker: &Baker,
) -> io::Result<u64> {
    let (mut end, mut checksum) = (0_u64, Xxh3Default::new());
    for chunk in chunks {
        let offset = end.next_multiple_of(SECTION_ALIGN);
        for bytes in [&PADDING[..(offset - end) as usize], &chunk.bytes(baker)?] {
            checksum.update(bytes);
            out.write_all(bytes)?;
        }
        end = offset + chunk.info.len;
    }
    Ok(checksum.digest())
}

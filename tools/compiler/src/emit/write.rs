//! Laying sections out in a file.

use super::{Compiled, Pixels};
use crate::bake::Baker;
use cardpress_core::format::container::{
    self, Directory, REQUIRED, SECTION_ALIGN, Section, SectionTag,
};
use cardpress_core::hash;
use rkyv::util::AlignedVec;
use std::io::{self, Seek, Write};
use xxhash_rust::xxh3::Xxh3Default;

const PADDING: [u8; SECTION_ALIGN as usize] = [0; _];

/// A section that is held in memory, which is any but the bulk pixels.
pub(crate) struct TableSection {
    pub tag: SectionTag,
    pub bytes: AlignedVec,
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

/// Writes a whole blob. The bulk pixels pass through memory a chunk at a time.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    compiled: &Compiled,
    baker: &Baker,
) -> io::Result<()> {
    let index = compiled.pixels.end_to_end(SECTION_ALIGN);
    let tables = compiled.tables(&index).map_err(|error| io::Error::other(error.message()))?;
    let pixels_len = index.chunks.iter().map(|chunk| chunk.offset + chunk.len).max().unwrap_or(0);
    let mut directory = directory(&tables, Some(pixels_len));
    write_tables(out, &directory, &tables)?;
    directory.sections[tables.len()].checksum = write_pixels(out, &compiled.pixels, baker)?;
    out.rewind()?;
    out.write_all(&directory.to_bytes())
}

/// Writes the chunks end to end, and gives the checksum of all that it wrote.
fn write_pixels(out: &mut impl Write, pixels: &Pixels, baker: &Baker) -> io::Result<u64> {
    let (mut end, mut checksum) = (0_u64, Xxh3Default::new());
    for chunk in pixels.chunks() {
        let offset = end.next_multiple_of(SECTION_ALIGN);
        for bytes in [&PADDING[..(offset - end) as usize], &chunk.bytes(baker)?] {
            checksum.update(bytes);
            out.write_all(bytes)?;
        }
        end = offset + chunk.info.len;
    }
    Ok(checksum.digest())
}

//! Laying sections out in a file.

use super::Pixels;
use crate::bake::Baker;
use cardpress_runtime::format::container::{self, REQUIRED, SECTION_ALIGN, Section, Tag};
use cardpress_runtime::format::hash;
use cardpress_runtime::format::images::Chunk;
use rkyv::util::AlignedVec;
use std::io::{self, Seek, Write};
use xxhash_rust::xxh3::Xxh3Default;

const PADDING: [u8; SECTION_ALIGN as usize] = [0; _];

/// The directory of some tables, and of bulk pixels of this length if there are any.
pub(crate) fn directory(tables: &[(Tag, AlignedVec)], pixels: Option<u64>) -> Vec<Section> {
    let mut end = container::head_len(tables.len() + usize::from(pixels.is_some())) as u64;
    let tables = tables.iter().map(|(tag, bytes)| (*tag, bytes.len() as u64, hash(bytes)));
    let place = |(tag, len, checksum)| {
        let offset = end.next_multiple_of(SECTION_ALIGN);
        end = offset + len;
        Section { tag, flags: REQUIRED, offset, len, checksum }
    };
    tables.chain(pixels.map(|len| (container::PIXELS, len, 0))).map(place).collect()
}

/// Writes the head and the tables, and the padding before any further section.
pub(crate) fn write_tables(
    out: &mut impl Write,
    sections: &[Section],
    tables: &[(Tag, AlignedVec)],
) -> io::Result<()> {
    out.write_all(&container::write_head(sections))?;
    let mut end = container::head_len(sections.len()) as u64;
    for (index, section) in sections.iter().enumerate() {
        out.write_all(&PADDING[..(section.offset - end) as usize])?;
        out.write_all(tables.get(index).map_or(&[], |(_, bytes)| bytes))?;
        end = section.offset + section.len;
    }
    Ok(())
}

/// Writes a whole blob. The bulk pixels pass through a chunk at a time.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    tables: &[(Tag, AlignedVec)],
    (pixels, chunks): (&Pixels, &[Chunk]),
    baker: &Baker,
) -> io::Result<()> {
    let len = chunks.iter().map(|chunk| chunk.offset + chunk.len).max().unwrap_or(0);
    let mut sections = directory(tables, Some(len));
    write_tables(out, &sections, tables)?;
    let (mut written, mut checksum) = (0, Xxh3Default::new());
    for (index, chunk) in chunks.iter().enumerate() {
        // A chunk that lies before the end is a copy of one that is written.
        let Some(padding) = chunk.offset.checked_sub(written) else { continue };
        for bytes in [&PADDING[..padding as usize], &pixels.chunk(index, baker)?] {
            checksum.update(bytes);
            out.write_all(bytes)?;
        }
        written = chunk.offset + chunk.len;
    }
    sections[tables.len()].checksum = checksum.digest();
    out.rewind()?;
    out.write_all(&container::write_head(&sections))
}

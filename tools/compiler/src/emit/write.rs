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

/// Writes a whole blob. The bulk pixels pass through a chunk at a time.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    tables: &[(Tag, AlignedVec)],
    (pixels, chunks): (&Pixels, &[Chunk]),
    baker: &Baker,
) -> io::Result<()> {
    let mut end = container::head_len(tables.len() + 1) as u64;
    out.write_all(&vec![0; end as usize])?;
    let mut sections = Vec::new();
    let mut begin = |out: &mut dyn Write, tag, len, checksum| {
        let offset = end.next_multiple_of(SECTION_ALIGN);
        sections.push(Section { tag, flags: REQUIRED, offset, len, checksum });
        let padding = offset - std::mem::replace(&mut end, offset + len);
        out.write_all(&PADDING[..padding as usize])
    };
    for (tag, bytes) in tables {
        begin(out, *tag, bytes.len() as u64, hash(bytes))?;
        out.write_all(bytes)?;
    }
    let len = chunks.iter().map(|chunk| chunk.offset + chunk.len).max().unwrap_or(0);
    begin(out, container::PIXELS, len, 0)?;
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
    sections.last_mut().into_iter().for_each(|section| section.checksum = checksum.digest());
    out.rewind()?;
    out.write_all(&container::write_head(&sections))
}

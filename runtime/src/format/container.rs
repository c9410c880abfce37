//! The header and the directory of sections.

use super::hash;
use crate::Error;
use std::ops::Range;

/// The line feed shows up a transfer that rewrote line ends.
pub const MAGIC: [u8; 8] = *b"\x89CARDS\r\n";
pub const VERSION: u32 = 1;
/// Sections start on a cache line, which also satisfies every archive's alignment.
pub const SECTION_ALIGN: u64 = 64;
const HEADER_LEN: usize = 32;
const ENTRY_LEN: usize = 32;
/// Where the header's checksum lies. It covers the bytes before it and the directory.
const CHECKSUM_AT: usize = 24;
/// A reader that does not know a section with this flag must refuse the blob.
pub const REQUIRED: u32 = 1;

pub type Tag = [u8; 4];
pub const SCHEMA: Tag = *b"SCHM";
pub const CARDS: Tag = *b"CARD";
pub const LAYOUT: Tag = *b"LAYT";
pub const FONTS: Tag = *b"FONT";
pub const IMAGES: Tag = *b"IMGS";
pub const PIXELS: Tag = *b"PIXL";
/// In place of [`PIXELS`]: the name of a file beside the blob that holds them.
pub const LINK: Tag = *b"LINK";
const KNOWN: [Tag; 7] = [SCHEMA, CARDS, LAYOUT, FONTS, IMAGES, PIXELS, LINK];

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub tag: Tag,
    pub flags: u32,
    pub offset: u64,
    pub len: u64,
    pub checksum: u64,
}

impl Section {
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..(self.offset + self.len) as usize
    }

    pub(crate) fn damaged(&self) -> Error {
        Error::damaged(format!("section {}", self.tag.escape_ascii()))
    }

    /// The section's bytes, if they have the checksum that the directory gives.
    pub(crate) fn checked<'a>(&self, blob: &'a [u8]) -> Result<&'a [u8], Error> {
        blob.get(self.range()).filter(|b| hash(b) == self.checksum).ok_or_else(|| self.damaged())
    }
}

/// The length of a header with its directory.
pub fn head_len(sections: usize) -> usize {
    HEADER_LEN + sections * ENTRY_LEN
}

/// The header and directory of a blob that ends with the last of `sections`.
pub fn write_head(sections: &[Section]) -> Vec<u8> {
    let mut head = MAGIC.to_vec();
    head.extend(VERSION.to_le_bytes());
    head.extend((sections.len() as u32).to_le_bytes());
    head.extend(sections.last().map_or(0, |last| last.offset + last.len).to_le_bytes());
    head.extend([0; 8]);
    for section in sections {
        head.extend(section.tag);
        head.extend(section.flags.to_le_bytes());
        for number in [section.offset, section.len, section.checksum] {
            head.extend(number.to_le_bytes());
        }
    }
    let checksum = head_checksum(&head);
    head[CHECKSUM_AT..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
    head
}

fn head_checksum(head: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&head[HEADER_LEN..], hash(&head[..CHECKSUM_AT]))
}

/// A little-endian number of up to eight bytes.
pub(super) fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

/// The directory of a blob. Its sections are in order, aligned and inside `blob`.
pub fn read_head(blob: &[u8]) -> Result<Vec<Section>, Error> {
    if !blob.starts_with(&MAGIC) {
        return Err(Error::NotABlob);
    }
    let found = blob.len() as u64;
    if blob.len() < HEADER_LEN {
        return Err(Error::Truncated { expected: HEADER_LEN as u64, found });
    }
    let damaged = || Error::damaged("its header");
    let (version, count, expected) =
        (number(&blob[8..12]), number(&blob[12..16]), number(&blob[16..24]));
    // Only the magic and the version are sure to lie where they do now.
    if version > VERSION.into() {
        return Err(Error::TooNew);
    }
    let head = blob.get(..head_len(count.min(u16::MAX.into()) as usize));
    let sound = head.filter(|head| head_checksum(head) == number(&blob[CHECKSUM_AT..HEADER_LEN]));
    if expected > found && (head.is_none() || sound.is_some()) {
        return Err(Error::Truncated { expected, found });
    }
    let head = sound.ok_or_else(damaged)?;
    if version == 0 {
        return Err(damaged());
    }
    if expected < found {
        return Err(Error::damaged("its length: bytes were added at the end"));
    }
    let mut end = head.len() as u64;
    let mut sections = Vec::with_capacity(KNOWN.len());
    for entry in head[HEADER_LEN..].chunks_exact(ENTRY_LEN) {
        let section = Section {
            tag: [entry[0], entry[1], entry[2], entry[3]],
            flags: number(&entry[4..8]) as u32,
            offset: number(&entry[8..16]),
            len: number(&entry[16..24]),
            checksum: number(&entry[24..32]),
        };
        if section.offset < end || !section.offset.is_multiple_of(SECTION_ALIGN) {
            return Err(damaged());
        }
        end =
            section.offset.checked_add(section.len).filter(|&e| e <= found).ok_or_else(damaged)?;
        if section.flags & REQUIRED != 0 && !KNOWN.contains(&section.tag) {
            return Err(Error::TooNew);
        }
        sections.push(section);
    }
    if end == found { Ok(sections) } else { Err(damaged()) }
}

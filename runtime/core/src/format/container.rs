//! The header of a blob, and its directory of sections.

use crate::error::{self, Error};
use crate::hash;
use std::ops::Range;

/// A blob starts with these bytes. The line feed shows up a transfer that rewrote line ends.
pub const MAGIC: [u8; 8] = *b"\x89CARDS\r\n";
/// The format that this version writes. It also reads every earlier one.
pub const VERSION: u32 = 2;
/// Sections start on a cache line, which also satisfies every archive's alignment.
pub const SECTION_ALIGN: u64 = 64;
/// A reader that does not know a section with this flag must refuse the blob.
pub const REQUIRED: u32 = 1;
const HEADER_LEN: usize = 32;
const ENTRY_LEN: usize = 32;
/// Where the header's checksum lies. It covers the bytes before it, and the directory.
const CHECKSUM_AT: usize = 24;

/// Says what a section holds.
pub type SectionTag = [u8; 4];
pub const SCHEMA: SectionTag = *b"SCHM";
pub const CARDS: SectionTag = *b"CARD";
pub const LAYOUT: SectionTag = *b"LAYT";
pub const FONTS: SectionTag = *b"FONT";
pub const PICTURES: SectionTag = *b"IMGS";
pub const CHUNKS: SectionTag = *b"CHNK";
pub const PIXELS: SectionTag = *b"PIXL";
/// A live blob has this in place of [`PIXELS`]. It holds the name of the file that has them.
pub const LINK: SectionTag = *b"LINK";
/// A patch has this. It names the build whose chunks the patch leaves out.
pub const BASE: SectionTag = *b"BASE";
const KNOWN: [SectionTag; 9] = [SCHEMA, CARDS, LAYOUT, FONTS, PICTURES, CHUNKS, PIXELS, LINK, BASE];

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub tag: SectionTag,
    pub flags: u32,
    pub offset: u64,
    pub len: u64,
    pub checksum: u64,
}

impl Section {
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..(self.offset + self.len) as usize
    }

    pub fn damaged(&self) -> Error {
        error::damaged(format!("section {}", self.tag.escape_ascii()))
    }

    /// The section's bytes, if they have the checksum that the directory gives.
    pub fn checked<'a>(&self, blob: &'a [u8]) -> Result<&'a [u8], Error> {
        let bytes = blob.get(self.range());
        bytes.filter(|bytes| hash(bytes) == self.checksum).ok_or_else(|| self.damaged())
    }
}

/// What the head of a blob says.
#[derive(Clone, Debug)]
pub struct Directory {
    pub version: u32,
    pub sections: Vec<Section>,
}

/// The length of a header with a directory of this many sections.
pub fn head_len(sections: usize) -> usize {
    HEADER_LEN + sections * ENTRY_LEN
}

impl Directory {
    /// Reads the head of a blob. The sections that it gives are in order, aligned and inside `blob`.
    pub fn read(blob: &[u8]) -> Result<Self, Error> {
        Self::read_of_len(blob, blob.len() as u64)
    }

    /// Reads the head from the start of a file alone, and takes its word for the file's length.
    pub fn read_start(start: &[u8]) -> Result<Self, Error> {
        Self::read_of_len(start, start.get(16..CHECKSUM_AT).map_or(0, little_endian))
    }

    fn read_of_len(blob: &[u8], found: u64) -> Result<Self, Error> {
        if !blob.starts_with(&MAGIC) {
            return Err(Error::NotABlob);
        }
        if blob.len() < HEADER_LEN {
            return Err(Error::Truncated { expected: HEADER_LEN as u64, found: blob.len() as u64 });
        }
        // Only the magic and the version are sure to lie in the same place in a later format.
        let version = little_endian(&blob[8..12]) as u32;
        if version > VERSION {
            return Err(Error::TooNew);
        }
        let count = little_endian(&blob[12..16]).min(u16::MAX.into()) as usize;
        let expected = little_endian(&blob[16..CHECKSUM_AT]);
        let checksum = little_endian(&blob[CHECKSUM_AT..HEADER_LEN]);
        let head = blob.get(..head_len(count));
        let sound_head = head.filter(|head| head_checksum(head) == checksum);
        if expected > found && (head.is_none() || sound_head.is_some()) {
            return Err(Error::Truncated { expected, found });
        }
        let head = sound_head.filter(|_| version > 0).ok_or_else(damaged_header)?;
        if expected < found {
            return Err(error::damaged("its length: bytes were added at the end"));
        }
        Ok(Self { version, sections: read_sections(head, found)? })
    }

    /// The length of the whole file, which ends with its last section.
    pub fn file_len(&self) -> u64 {
        self.sections.last().map_or(0, |last| last.offset + last.len)
    }

    /// The header and the directory of a blob that ends with the last section.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut head = MAGIC.to_vec();
        head.extend(self.version.to_le_bytes());
        head.extend((self.sections.len() as u32).to_le_bytes());
        head.extend(self.file_len().to_le_bytes());
        head.extend([0; 8]);
        for section in &self.sections {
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

    /// A tag comes once for each language that has a section of its own, so the sections that all
    /// languages share are those of language 0.
    pub fn get(&self, tag: SectionTag, language: usize) -> Option<&Section> {
        self.sections.iter().filter(|section| section.tag == tag).nth(language)
    }

    /// Finds a section that the blob must have.
    pub fn find(&self, tag: SectionTag, language: usize) -> Result<&Section, Error> {
        self.get(tag, language).ok_or_else(|| error::damaged("its directory"))
    }
}

fn read_sections(head: &[u8], blob_len: u64) -> Result<Vec<Section>, Error> {
    let mut end = head.len() as u64;
    let mut sections = Vec::with_capacity(KNOWN.len());
    for entry in head[HEADER_LEN..].chunks_exact(ENTRY_LEN) {
        let section = Section {
            tag: [entry[0], entry[1], entry[2], entry[3]],
            flags: little_endian(&entry[4..8]) as u32,
            offset: little_endian(&entry[8..16]),
            len: little_endian(&entry[16..24]),
            checksum: little_endian(&entry[24..32]),
        };
        if section.offset < end || !section.offset.is_multiple_of(SECTION_ALIGN) {
            return Err(damaged_header());
        }
        let section_end = section.offset.checked_add(section.len);
        end = section_end.filter(|&end| end <= blob_len).ok_or_else(damaged_header)?;
        if section.flags & REQUIRED != 0 && !KNOWN.contains(&section.tag) {
            return Err(Error::TooNew);
        }
        sections.push(section);
    }
    if end == blob_len { Ok(sections) } else { Err(damaged_header()) }
}

fn damaged_header() -> Error {
    error::damaged("its header")
}

fn head_checksum(head: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&head[HEADER_LEN..], hash(&head[..CHECKSUM_AT]))
}

/// Reads a little-endian number of up to eight bytes.
pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

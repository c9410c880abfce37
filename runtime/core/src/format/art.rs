//! The codec of an artwork's chunk, which holds the picture at several sizes, called levels. The
//! largest is first, and each is about half as wide as the one before.
//!
//! Each level is four little-endian `u32`s (width, height, colour length, alpha length), a JPEG
//! of the premultiplied colour, and the alpha as (count, value) byte pairs, empty if opaque.
//! A JPEG whose colour is halved each way restarts after each row of blocks.

use super::container::little_endian;
use std::borrow::Cow;
use std::ops::Range;

/// The side of a block of a JPEG whose colour is halved each way.
pub const PHOTO_BLOCK: u32 = 16;

// These are JPEG's markers, each of which follows a byte of 255.
const FRAME: u8 = 0xc0;
const RESTART: u8 = 0xd0;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const RESTART_INTERVAL: u8 = 0xdd;

#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub width: u32,
    pub height: u32,
    pub jpeg: &'a [u8],
    pub alpha: &'a [u8],
}

/// What the markers at the start of a JPEG say.
struct Head {
    /// Where the picture's height lies, and where its scan starts.
    height_at: usize,
    scan_at: usize,
}

impl<'a> Level<'a> {
    /// Appends the level to a chunk.
    pub fn write(&self, chunk: &mut Vec<u8>) {
        for number in [self.width, self.height, self.jpeg.len() as u32, self.alpha.len() as u32] {
            chunk.extend(number.to_le_bytes());
        }
        chunk.extend(self.jpeg);
        chunk.extend(self.alpha);
    }

    /// Whether its colour is halved each way, and it restarts after each row of blocks.
    pub fn is_photo(&self) -> bool {
        self.photo_head().is_some()
    }

    /// The rows of the blocks that hold these rows of pixels.
    pub fn whole_blocks(&self, rows: Range<u32>) -> Range<u32> {
        let end = rows.end.next_multiple_of(PHOTO_BLOCK).min(self.height);
        rows.start / PHOTO_BLOCK * PHOTO_BLOCK..end
    }

    fn photo_head(&self) -> Option<Head> {
        let short = |at: usize| Some(u16::from_be_bytes(*self.jpeg.get(at..)?.first_chunk()?));
        let (mut at, mut height_at, mut interval) = (2, None, 0);
        loop {
            let marker = *self.jpeg.get(at + 1)?;
            match marker {
                FRAME => height_at = Some(at + 5),
                RESTART_INTERVAL => interval = short(at + 4)?,
                _ => {}
            }
            at += 2 + usize::from(short(at + 2)?);
            if marker == SCAN {
                break;
            }
        }
        (u32::from(interval) == self.width.div_ceil(PHOTO_BLOCK)).then_some(())?;
        Some(Head { height_at: height_at?, scan_at: at })
    }

    /// Cuts some [`Self::whole_blocks`] out of a photo, as a JPEG of their own, so that a wide box
    /// does not decode what it crops.
    pub fn band(&self, rows: Range<u32>) -> Option<Cow<'a, [u8]>> {
        let Head { height_at, scan_at } = self.photo_head()?;
        if rows == (0..self.height) {
            return Some(self.jpeg.into());
        }
        let blocks = rows.start / PHOTO_BLOCK..rows.end.div_ceil(PHOTO_BLOCK);
        let (head, scan) = self.jpeg.split_at_checked(scan_at)?;
        let mut jpeg = Vec::with_capacity(self.jpeg.len());
        jpeg.extend_from_slice(head);
        *jpeg.get_mut(height_at..)?.first_chunk_mut()? = (rows.len() as u16).to_be_bytes();
        // In a scan, 255 is followed by a zero unless it starts a marker.
        let ends = memchr::memchr_iter(255, scan).filter(|&at| scan.get(at + 1) > Some(&0));
        let mut start = 0;
        for (block, end) in (0..blocks.end).zip(ends) {
            if let Some(index) = block.checked_sub(blocks.start) {
                jpeg.extend_from_slice(scan.get(start..end)?);
                jpeg.extend([255, RESTART + index as u8 % 8]);
            }
            start = end + 2;
        }
        *jpeg.last_mut()? = END;
        Some(jpeg.into())
    }
}

/// The levels of a chunk, up to the first that is damaged.
pub fn levels(mut chunk: &[u8]) -> impl Iterator<Item = Level<'_>> {
    std::iter::from_fn(move || {
        let (head, rest) = chunk.split_at_checked(16)?;
        let field = |index: usize| little_endian(&head[index * 4..][..4]) as u32;
        let (jpeg, rest) = rest.split_at_checked(field(2) as usize)?;
        let (alpha, rest) = rest.split_at_checked(field(3) as usize)?;
        chunk = rest;
        Some(Level { width: field(0), height: field(1), jpeg, alpha })
    })
}

/// Encodes alpha as runs. An opaque picture has none.
pub fn encode_alpha(alpha: &[u8]) -> Vec<u8> {
    if alpha.iter().all(|&value| value == 255) {
        return Vec::new();
    }
    let runs = alpha.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| [run.len() as u8, run[0]]).collect()
}

pub fn decode_alpha(runs: &[u8]) -> impl Iterator<Item = u8> {
    runs.chunks_exact(2).flat_map(|run| std::iter::repeat_n(run[1], run[0].into()))
}

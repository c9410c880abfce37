//! One artwork's chunk: the picture at halved sizes, largest first.
//!
//! Each level is four little-endian `u32`s (width, height, colour length, alpha length), a JPEG
//! of the premultiplied colour, and the alpha as (count, value) byte pairs, empty if opaque.

use super::container::number;

#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub width: u32,
    pub height: u32,
    pub jpeg: &'a [u8],
    pub alpha: &'a [u8],
}

impl Level<'_> {
    pub fn write(&self, chunk: &mut Vec<u8>) {
        for number in [self.width, self.height, self.jpeg.len() as u32, self.alpha.len() as u32] {
            chunk.extend(number.to_le_bytes());
        }
        chunk.extend(self.jpeg);
        chunk.extend(self.alpha);
    }
}

/// The levels of a chunk, up to the first that is damaged.
pub fn levels(mut chunk: &[u8]) -> impl Iterator<Item = Level<'_>> {
    std::iter::from_fn(move || {
        let (head, rest) = chunk.split_at_checked(16)?;
        let field = |index: usize| number(&head[index * 4..][..4]) as u32;
        let (jpeg, rest) = rest.split_at_checked(field(2) as usize)?;
        let (alpha, rest) = rest.split_at_checked(field(3) as usize)?;
        chunk = rest;
        Some(Level { width: field(0), height: field(1), jpeg, alpha })
    })
}

pub fn pack_alpha(alpha: &[u8]) -> Vec<u8> {
    if alpha.iter().all(|&value| value == 255) {
        return Vec::new();
    }
    let runs = alpha.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| [run.len() as u8, run[0]]).collect()
}

pub fn unpack_alpha(packed: &[u8]) -> impl Iterator<Item = u8> {
    packed.chunks_exact(2).flat_map(|run| std::iter::repeat_n(run[1], run[0].into()))
}

//! Places in a file that was streamed, and so is not in memory.

use super::{Location, Place, PlaceExt};
use crate::text::{Position, Source, stream};
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

/// A line is shown up to this many bytes. A file of JSON may be one line of gigabytes.
const MAX_SHOWN_BYTES: usize = 1000;

/// Where a parser says that it stopped, in the file's text as UTF-8.
#[derive(Clone, Copy)]
pub enum StreamPosition {
    /// It had read this many bytes.
    Offset(u64),
    /// It was at this byte of this line, each from 1.
    InLine { line: usize, byte: usize },
}

impl Location {
    /// Reads a file again as far as a position, to show the line there.
    pub fn in_stream(path: &Path, position: StreamPosition) -> Self {
        find(path, position).map_or_else(|_| Self::file(path), Self::Place)
    }
}

fn find(path: &Path, wanted: StreamPosition) -> io::Result<Place> {
    let mut text = stream(File::open(path)?)?;
    let mut position = Position { line: 1, column: 1 };
    let (mut offset, mut line_offset, mut line) = (0, 0, Vec::new());
    while let Some(&byte) = text.fill_buf()?.first() {
        let is_there = match wanted {
            StreamPosition::Offset(wanted) => offset >= wanted,
            StreamPosition::InLine { line, byte: wanted } => {
                position.line >= line && (line_offset + 1 >= wanted || byte == b'\n')
            }
        };
        if is_there {
            break;
        }
        text.consume(1);
        offset += 1;
        if byte == b'\n' {
            position = Position { line: position.line + 1, column: 1 };
            line_offset = 0;
            line.clear();
        } else {
            // The bytes that continue a character in UTF-8 start with the bits 10.
            position.column += usize::from(byte & 0xc0 != 0x80);
            line_offset += 1;
            line.extend((line_offset <= MAX_SHOWN_BYTES).then_some(byte));
        }
    }

    let name = path.to_string_lossy();
    if line_offset > MAX_SHOWN_BYTES {
        return Ok(Place::new(&Source::excerpt(&name, String::new(), position), 0..0));
    }
    let at = String::from_utf8_lossy(&line).len();
    text.take(MAX_SHOWN_BYTES as u64).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line).into_owned();
    let source = Source::excerpt(&name, line, Position { column: 1, ..position });
    Ok(Place::new(&source, at..source.text.ceil_char_boundary(at + 1)))
}

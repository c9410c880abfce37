//! A text file, decoded from however it was saved.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16 { big_endian: bool },
}

pub struct Source {
    /// From the project's folder.
    pub path: String,
    pub file: PathBuf,
    pub text: String,
    encoding: Encoding,
    /// The file's lines end with a lone carriage return, where `text` has a line feed.
    old_mac: bool,
    line_ends: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that was not read from a file. Diagnostics call it `name`.
    pub fn from_text(name: &str, text: String) -> Arc<Self> {
        Arc::new(Self {
            path: name.into(),
            file: PathBuf::new(),
            text,
            encoding: Encoding::Utf8,
            old_mac: false,
            line_ends: OnceLock::new(),
        })
    }

    /// Gives the text, and the place of the first character that could not be read.
    pub(crate) fn from_bytes(
        path: &str,
        file: &Path,
        mut bytes: Vec<u8>,
    ) -> (Arc<Self>, Option<usize>) {
        let encoding = match bytes[..] {
            [0xef, 0xbb, 0xbf, ..] => Encoding::Utf8WithMark,
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => {
                Encoding::Utf16 { big_endian: false }
            }
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
                Encoding::Utf16 { big_endian: true }
            }
            _ => Encoding::Utf8,
        };
        let (mut text, fault) = match encoding {
            Encoding::Utf16 { big_endian } => utf16(&bytes, big_endian),
            Encoding::Utf8WithMark => utf8(bytes.split_off(3)),
            Encoding::Utf8 => utf8(bytes),
        };
        let old_mac = !text.contains('\n') && text.contains('\r');
        if old_mac {
            text = text.replace('\r', "\n");
        }
        let line_ends = OnceLock::new();
        let source = Arc::new(Self {
            path: path.into(),
            file: file.into(),
            text,
            encoding,
            old_mac,
            line_ends,
        });
        (source, fault)
    }

    /// New text for this file, in the encoding and with the line ends that it had.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.old_mac { &text.replace('\n', "\r") } else { text };
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::Utf8WithMark => format!("\u{feff}{text}").into(),
            Encoding::Utf16 { big_endian } => {
                let bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                std::iter::once(0xfeff).chain(text.encode_utf16()).flat_map(bytes).collect()
            }
        }
    }

    /// The number of the line that holds a byte, and its text's range, without its line end.
    pub fn line_of(&self, at: usize) -> (usize, Range<usize>) {
        let bytes = self.text.as_bytes();
        let ends = self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', bytes).collect());
        let index = ends.partition_point(|&end| end < at);
        let start = index.checked_sub(1).map_or(0, |before| ends[before] + 1);
        let end = ends.get(index).copied().unwrap_or(bytes.len());
        (index + 1, start..start + self.text[start..end].trim_end_matches('\r').len())
    }

    /// What ends the line that holds a byte.
    pub fn newline_at(&self, at: usize) -> &'static str {
        let rest = &self.text[self.line_of(at).1.end..];
        let windows = rest.starts_with('\r') || rest.is_empty() && self.text.contains("\r\n");
        if windows { "\r\n" } else { "\n" }
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

/// The text, and the place of the first character that could not be read.
fn utf8(bytes: Vec<u8>) -> (String, Option<usize>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
            (text, Some(error.utf8_error().valid_up_to()))
        }
    }
}

fn utf16(bytes: &[u8], big_endian: bool) -> (String, Option<usize>) {
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let units = pairs.iter().map(|&pair| unit(pair)).skip_while(|&unit| unit == 0xfeff);
    let (mut text, mut fault) = (String::new(), None);
    for decoded in char::decode_utf16(units) {
        fault = fault.or(decoded.is_err().then_some(text.len()));
        text.push(decoded.unwrap_or('\u{fffd}'));
    }
    let fault = fault.or((!odd.is_empty()).then_some(text.len()));
    (text, fault)
}

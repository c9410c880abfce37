//! Streaming the text of a file, and the objects of a JSON file.

use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// How much is read at once.
const CHUNK: usize = 64 << 10;
/// A card is held whole, and the largest takes a few dozen kilobytes.
const MAX_VALUE_BYTES: usize = 16 << 20;
/// The parser's own limit.
const MAX_DEPTH: usize = 127;

/// Streams a text file as UTF-8 with no byte order mark.
pub(crate) fn open(path: &Path) -> Result<impl BufRead + use<>, Diagnostic> {
    let text = File::open(path).and_then(decode);
    text.map_err(|error| Diagnostic::io("read", path, &error))
}

/// Streams UTF-8 or UTF-16 as UTF-8 with no byte order mark.
pub(crate) fn decode<'a>(mut bytes: impl Read + 'a) -> io::Result<BufReader<Box<dyn Read + 'a>>> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    let (mark, big_endian) = match start[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(false)),
        [0xfe, 0xff, ..] => (2, Some(true)),
        [1..=255, 0, 1..=255, 0] => (0, Some(false)),
        [0, 1..=255, 0, 1..=255] => (0, Some(true)),
        _ => (0, None),
    };
    let bytes = Cursor::new(start.split_off(mark)).chain(bytes);
    let text: Box<dyn Read> = match big_endian {
        Some(big_endian) => Box::new(Utf16 { bytes, big_endian, text: Cursor::default() }),
        None => Box::new(bytes),
    };
    Ok(BufReader::with_capacity(CHUNK, text))
}

struct Utf16<R> {
    bytes: R,
    big_endian: bool,
    text: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    fn units(&mut self, count: usize) -> io::Result<Vec<u16>> {
        let mut bytes = Vec::new();
        self.bytes.by_ref().take(2 * count as u64).read_to_end(&mut bytes)?;
        let unit = if self.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        Ok(bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            let mut units = self.units(CHUNK)?;
            // A chunk must not end between the halves of a surrogate pair.
            if matches!(units.last(), Some(0xd800..0xdc00)) {
                units.extend(self.units(1)?);
            }
            self.text = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.text.read(buffer)
    }
}

/// Hands over each object of a JSON or JSON Lines file whose path of keys is wanted.
///
/// Arrays add nothing to the path, so the items of an array at the top have the empty path. Only
/// one wanted object is in memory at a time, and nothing inside it is handed over on its own.
pub(crate) fn each_object(
    path: &Path,
    wanted: &dyn Fn(&[String]) -> bool,
    each: &mut dyn FnMut(&[String], Value),
) -> Result<(), Diagnostic> {
    let spent = &Cell::new(0);
    let text = BufReader::with_capacity(CHUNK, Metered { text: open(path)?, spent });
    let mut json = serde_json::Deserializer::from_reader(text);
    let mut walk = Walk { keys: Vec::new(), wanted, each, spent };
    // `end` only peeks, and fails while another value follows.
    while json.end().is_err() {
        walk.deserialize(&mut json).map_err(|error| explain(path, error))?;
    }
    Ok(())
}

/// Fails once one value has taken too many bytes.
struct Metered<'a, R> {
    text: R,
    spent: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.spent.get() > MAX_VALUE_BYTES {
            let limit = MAX_VALUE_BYTES >> 20;
            let why = format!("a card or a text in it is over the limit of {limit} MiB");
            return Err(io::Error::other(why));
        }
        self.text.read(buffer).inspect(|len| self.spent.set(self.spent.get() + len))
    }
}

fn explain(path: &Path, error: serde_json::Error) -> Diagnostic {
    let place = format!("{}:{}:{}", path.display(), error.line(), error.column());
    let reason = error.to_string();
    let reason = reason.split(" at line ").next().unwrap_or_default();
    match error.classify() {
        Category::Io => Diagnostic::io("read", path, &error.into()),
        Category::Eof => Diagnostic::error(format!("{place}: the JSON stops before its end"))
            .with_hint("the file may be cut short: download or export it again"),
        _ if reason == "recursion limit exceeded" => {
            Diagnostic::error(format!("{place}: the JSON is nested more than {MAX_DEPTH} deep"))
        }
        _ => Diagnostic::error(format!("{place}: this is not valid JSON: {reason}")),
    }
}

struct Walk<'a> {
    keys: Vec<String>,
    wanted: &'a dyn Fn(&[String]) -> bool,
    each: &'a mut dyn FnMut(&[String], Value),
    /// The bytes read since the last value began.
    spent: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        self.spent.set(0);
        json.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident: $kind:ty),*) => {
        $(fn $visit<E>(self, _: $kind) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    pass_over!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if (self.wanted)(&self.keys) {
            let object = Value::deserialize(MapAccessDeserializer::new(entries))?;
            (self.each)(&self.keys, object);
            return Ok(());
        }
        while let Some(key) = entries.next_key()? {
            self.keys.push(key);
            entries.next_value_seed(&mut *self)?;
            self.keys.pop();
        }
        Ok(())
    }
}

//! Reading format 1, which archived each small table as a struct of its own.
//!
//! The structs here are frozen: their fields, the order of those, and the order of each enum's
//! variants are the bytes of released blobs. Each is converted to the model as it is read, and
//! nothing outside this module knows of them. Their meanings are those of the model's types.
#![allow(
    clippy::needless_update,
    reason = "a field that the model gains takes its default here, with no change to this module"
)]

mod layout;
mod pixels;
mod schema;

use super::DrawingTables;
use super::chunks::ChunkIndex;
use super::table::malformed;
use crate::error::Error;
use crate::model::schema::Schema;
use rkyv::api::high::{HighDeserializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;

pub const VERSION: u32 = 1;

pub fn read_schema(section: &[u8]) -> Result<Schema, Error> {
    deserialize::<schema::Schema>(section)?.into_model()
}

/// Takes the bytes of the `LAYT`, `FONT` and `IMGS` sections.
pub fn read_drawing_tables(
    layout: &[u8],
    fonts: &[u8],
    images: &[u8],
) -> Result<DrawingTables, Error> {
    let images: pixels::Images = deserialize(images)?;
    Ok(DrawingTables {
        layout: deserialize::<layout::Layout>(layout)?.into_model(),
        fonts: deserialize::<pixels::Fonts>(fonts)?.into_model(&images)?,
        pictures: images.into_model()?,
    })
}

pub fn read_chunk_index(images: &[u8]) -> Result<ChunkIndex, Error> {
    Ok(deserialize::<pixels::Images>(images)?.chunk_index())
}

fn deserialize<T>(section: &[u8]) -> Result<T, Error>
where
    T: rkyv::Archive,
    T::Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>
        + rkyv::Deserialize<T, HighDeserializer<Failure>>,
{
    rkyv::from_bytes::<T, Failure>(section).map_err(|_| malformed())
}

/// Converts each item of a list.
fn each<T, U>(items: Vec<T>, convert: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().map(convert).collect()
}

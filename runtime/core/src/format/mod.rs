//! How a blob's bytes are laid out, and how they become the model. `docs/format.md` describes it.
//!
//! Cards are stored as [`columns`], which are read in place. Every other table is small, and is
//! converted to the model when it is first needed. Only this module knows that there is more than
//! one format.

pub mod art;
pub mod chunks;
pub mod columns;
pub mod container;
pub mod deflated;
mod format1;
mod records;
mod table;
mod tags;

pub use table::{Stored, read_table, write_table};

use crate::error::Error;
use crate::model::fonts::Fonts;
use crate::model::layout::Layout;
use crate::model::pictures::Pictures;
use crate::model::schema::Schema;
use chunks::ChunkIndex;
use container::Directory;

/// The tables that drawing needs, for one language.
#[derive(Debug)]
pub struct DrawingTables {
    pub layout: Layout,
    pub fonts: Fonts,
    pub pictures: Pictures,
}

/// Reads the schema of the language with this index.
pub fn read_schema(blob: &[u8], directory: &Directory, language: usize) -> Result<Schema, Error> {
    let section = directory.find(container::SCHEMA, language)?.checked(blob)?;
    match directory.version {
        format1::VERSION => format1::read_schema(section),
        _ => read_table(section),
    }
}

/// Reads the drawing tables of the language with this index.
pub fn read_drawing_tables(
    blob: &[u8],
    directory: &Directory,
    language: usize,
) -> Result<DrawingTables, Error> {
    let section = |tag, language| directory.find(tag, language)?.checked(blob);
    let layout = section(container::LAYOUT, language)?;
    let fonts = section(container::FONTS, language)?;
    let pictures = section(container::PICTURES, 0)?;
    if directory.version == format1::VERSION {
        return format1::read_drawing_tables(layout, fonts, pictures);
    }
    Ok(DrawingTables {
        layout: read_table(layout)?,
        fonts: read_table(fonts)?,
        pictures: read_table(pictures)?,
    })
}

/// Reads where the chunks that the blob itself holds lie.
pub fn read_chunk_index(blob: &[u8], directory: &Directory) -> Result<ChunkIndex, Error> {
    let section = |tag| directory.find(tag, 0)?.checked(blob);
    match directory.version {
        format1::VERSION => format1::read_chunk_index(section(container::PICTURES)?),
        _ => read_table(section(container::CHUNKS)?),
    }
}

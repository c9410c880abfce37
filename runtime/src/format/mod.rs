//! What is in a blob. The compiler writes these types; `docs/format.md` describes them.
#![allow(missing_docs)]

pub mod art;
pub mod cards;
pub mod container;
pub mod fonts;
pub mod images;
pub mod layout;
pub mod schema;

/// The checksum of sections, and the identity of content in caches.
pub use xxhash_rust::xxh3::xxh3_64 as hash;

/// Red, green, blue and straight alpha.
pub type Color = [u8; 4];

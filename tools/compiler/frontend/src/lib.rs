//! The first three phases of the compiler, which take a game from its files to checked values.
//! They draw nothing, so importers use them too, to judge a card as a build would. **This crate has
//! no stable API.**
//!
//! 1. [`read`] lists the game's files.
//! 2. [`resolve`] makes the model from `game.yaml`, `layout.yaml` and each language's glossary.
//! 3. [`check`] reads the cards and their translations, and holds them to the game's rules.
//!
//! Once the compiler has baked the fonts, [`fit`] proves that every card can be drawn.
#![allow(missing_docs, reason = "only our own crates use it")]

pub mod baked_needs;
pub mod cards;
pub mod characters;
pub mod check;
pub mod dictionaries;
pub mod editor;
mod expand;
mod explain;
pub mod fit;
pub mod game;
mod hyphenation;
mod keys;
mod lacks;
pub mod lang;
pub mod layout;
pub mod memo;
pub mod phrases;
pub mod progress;
pub mod read;
pub mod requests;
pub mod resolve;
pub mod survey;
mod value;

//! What the command and the studio say about a set of cards. **This crate has no stable API.**

#![allow(missing_docs, reason = "only our own crates use it")]

pub mod counts;
pub mod diff;

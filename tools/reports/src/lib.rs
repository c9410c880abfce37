//! What the command and the studio say about a set of cards. **This crate has no stable API.**

pub mod counts;

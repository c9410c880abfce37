//! `stats` and `diff`.

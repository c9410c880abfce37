//! A hand of cards.

fn main() {}

//! A custom set for Cockatrice.

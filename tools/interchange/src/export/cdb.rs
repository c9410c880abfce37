//! A custom set for EDOPro.

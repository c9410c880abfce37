//! Decoding people's files, and editing their YAML.

mod decoding;
mod editing;

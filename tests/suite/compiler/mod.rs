//! The compiler: reading sources, resolving texts, and rebuilding as files are saved.

mod keywords;
mod languages;
mod reading;
mod watching;

//! The compiler: reading sources, resolving texts, and rebuilding as files are saved.

mod growth;
mod keywords;
mod languages;
mod reading;
mod shipping;
mod watching;

//! Tests of the command and of the public APIs. They share one binary, which links once.

mod blob;
mod clients;
mod command;
mod deck_files;
mod decks;
mod docs;
mod faces;
#[cfg(target_os = "linux")]
mod faults;
mod finds;
#[path = "../../tools/fuzz/src/targets/mod.rs"]
mod fuzz;
mod help;
mod importing;
mod keywords;
mod languages;
mod looks;
mod modifying;
mod mtg;
mod mutating;
mod paper;
mod pictures;
mod pipes;
mod pixels;
mod pool;
mod posing;
mod query;
mod reading;
mod released;
mod reports;
mod scripts;
mod sheets;
mod shell;
mod starter;
mod studio;
mod support;
mod text;
mod translating;
mod typed;
mod values;
mod watching;
mod ygo;

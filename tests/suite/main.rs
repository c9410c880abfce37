//! Tests of the command and of the public APIs. They share one binary, which links once.

mod blob;
mod clients;
mod command;
mod deck_builder;
mod deck_files;
mod decks;
mod docs;
mod faces;
#[cfg(target_os = "linux")]
mod faults;
mod importing;
mod keywords;
mod languages;
mod looks;
mod modifying;
mod mtg;
mod paper;
mod pictures;
mod pixels;
mod pool;
mod posing;
mod query;
mod reading;
mod reports;
mod scripts;
mod sheets;
mod starter;
mod studio;
mod support;
mod text;
mod translating;
mod typed;
mod values;
mod watching;
mod ygo;

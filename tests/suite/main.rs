//! Tests of the command and of the public APIs. They share one binary, which links once.

mod blob;
mod command;
mod docs;
mod faces;
mod importing;
mod keywords;
mod languages;
mod looks;
mod modifying;
mod mtg;
mod pictures;
mod pixels;
mod pool;
mod posing;
mod query;
mod reading;
mod scripts;
mod studio;
mod support;
mod text;
mod typed;
mod values;
mod watching;
mod ygo;

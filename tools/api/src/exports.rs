//! The names under which programs see the items that one of our crates takes from another.
//!
//! Rustdoc names an item of another crate by the place where it is defined, and does not list its
//! methods. So the lines of the defining crate are read too, and every path is put in its public form.

use crate::Result;
use regex_lite::{Captures, Regex};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A path to one of our types or constants. The groups are its crate and its name.
static PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(cardpress_\w+)(?:::[a-z_0-9]+)*::([A-Z]\w*)").unwrap());

#[derive(Default)]
pub struct Exports {
    /// For each re-exported item, as `crate::Name`, the library that re-exports it.
    libraries: BTreeMap<String, String>,
}

impl Exports {
    /// Notes what a library re-exports from other crates, given its rustdoc JSON.
    pub fn add(&mut self, library: &str, json: &str) -> Result<()> {
        let json: Value = serde_json::from_str(json)?;
        for item in json["index"].as_object().ok_or("rustdoc's JSON has no index")?.values() {
            let source = item["inner"]["use"]["source"].as_str();
            if let Some(path) = source.and_then(|source| PATH.captures(source)) {
                self.libraries.insert(short_path(&path), format!("cardpress_{library}"));
            }
        }
        Ok(())
    }

    /// A line with each path written as a program would write it.
    pub fn publicly(&self, line: &str) -> String {
        let public_path = |path: &Captures<'_>| match self.libraries.get(&short_path(path)) {
            Some(library) => format!("{library}::{}", &path[2]),
            None => short_path(path),
        };
        PATH.replace_all(line, public_path).into_owned()
    }

    /// Whether a line in its public form describes an item that this library re-exports.
    pub fn is_about(&self, library: &str, line: &str) -> bool {
        // The first of our paths is the item's own. In an `impl`, another may be the trait's.
        PATH.captures(line).is_some_and(|path| path[1] == format!("cardpress_{library}"))
            || (line.starts_with("impl") && line.contains(&format!("for cardpress_{library}::")))
    }
}

/// A path without its modules. The stable crates export every item at their root.
fn short_path(path: &Captures<'_>) -> String {
    format!("{}::{}", &path[1], &path[2])
}

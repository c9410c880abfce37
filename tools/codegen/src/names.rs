//! From any name to an identifier that is valid, and the only one of its scope.

use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Case {
    Pascal,
    Snake,
    Upper,
}

pub(crate) struct Scope {
    case: Case,
    /// Keywords and the template's own names, parted by white space.
    reserved: &'static str,
    taken: BTreeSet<String>,
}

impl Scope {
    pub fn new(case: Case, reserved: &'static str) -> Self {
        Self { case, reserved, taken: BTreeSet::new() }
    }

    /// A reserved word gains `_`, and one that is taken gains a number from 2.
    pub fn claim(&mut self, name: &str) -> String {
        let words = words(name);
        let base = match self.case {
            Case::Pascal => {
                words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()
            }
            Case::Snake => words.join("_"),
            Case::Upper => words.join("_").to_uppercase(),
        };
        let joint = if self.case == Case::Pascal { "" } else { "_" };
        let (mut identifier, mut number) = (base.clone(), 1);
        loop {
            if self.reserved.split_whitespace().any(|word| word == identifier) {
                identifier.push('_');
            }
            if self.taken.insert(identifier.clone()) {
                return identifier;
            }
            number += 1;
            identifier = format!("{base}{joint}{number}");
        }
    }
}

/// Lower-case words, of which the first starts with a letter. They are ASCII, because compilers
/// differ on which other letters they take, and `rustc` warns of some for a whole crate.
fn words(name: &str) -> Vec<String> {
    let plain: Vec<char> = name.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let code = |c: char| format!(" u{:x} ", u32::from(c));
    let mut spaced = String::new();
    for (index, &c) in plain.iter().enumerate() {
        let before = plain[..index].last().copied().unwrap_or(' ');
        let before_digit = plain.get(index + 1).is_some_and(char::is_ascii_digit);
        match c {
            'A'..='Z' if before.is_ascii_lowercase() => spaced.extend([' ', c]),
            '+' => spaced += " plus ",
            '-' if before_digit && !before.is_alphanumeric() => spaced += " minus ",
            '\'' | '’' => {}
            _ if c.is_ascii_alphanumeric() => spaced.push(c),
            _ if c.is_alphanumeric() => spaced += &code(c),
            _ => spaced.push(' '),
        }
    }
    if spaced.trim().is_empty() {
        spaced = name.chars().map(code).collect();
    }
    let mut words: Vec<_> = spaced.split_whitespace().map(str::to_lowercase).collect();
    match words.first_mut() {
        Some(first) if first.starts_with(char::is_alphabetic) => {}
        Some(first) => first.insert(0, 'n'),
        None => words.push("unnamed".into()),
    }
    words
}

//! Expanding one rich text.

use super::{Expander, Fault};
use crate::cards::OWN_NAME;
use crate::game::keywords::{Keyword, Keywords};
use cardpress_core::markup::{Token, tokens};

/// Twice what a value may be as it is written.
const MAX_BYTES: usize = 64 << 10;
const SEPARATORS: [char; 4] = [',', ';', '、', '，'];

/// Whether a text needs no translation of its own.
pub(crate) fn is_only_keywords(keywords: &Keywords, text: &str) -> bool {
    text.lines().all(|line| line_of_keywords(keywords, line).is_some())
}

/// A keyword, and what follows its name.
type Use<'a> = (&'a Keyword, &'a str);

/// The keyword with the longest name that some words start with.
fn find<'a>(keywords: &'a Keywords, words: &'a str) -> Option<Use<'a>> {
    let after = |name: &str| {
        let (start, rest) = words.split_at_checked(name.len())?;
        let same = start
            .chars()
            .flat_map(char::to_lowercase)
            .eq(name.chars().flat_map(char::to_lowercase));
        (same && !rest.starts_with(char::is_alphabetic)).then(|| rest.trim())
    };
    let uses = keywords
        .list
        .iter()
        .filter_map(|own| Some((own, after(&own.name).or_else(|| after(&own.shown))?)));
    uses.filter(|(own, rest)| rest.is_empty() || !own.takes.is_empty())
        .min_by_key(|(_, rest)| rest.len())
}

/// Without brackets, a parameter is a number, a capital letter or symbols, so that a sentence which
/// starts with a keyword stays a sentence.
fn line_of_keywords<'a>(keywords: &'a Keywords, line: &'a str) -> Option<Vec<Use<'a>>> {
    let is_plain = |word: &str| {
        word.trim_start_matches(['+', '-']).parse::<u32>().is_ok()
            || word.len() == 1 && word.starts_with(char::is_uppercase)
            || tokens(word).all(|token| matches!(token, Token::Symbol(_)))
    };
    let fits = |(keyword, rest): &Use<'_>| {
        rest.split_whitespace().count() == keyword.takes.len()
            && rest.split_whitespace().all(is_plain)
    };
    line.split(SEPARATORS).map(|item| find(keywords, item.trim()).filter(fits)).collect()
}

impl Expander<'_> {
    pub(super) fn expand(&self, text: &str, name: &str) -> Result<String, Fault> {
        let mut out = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let Some(uses) = line_of_keywords(self.keywords, line) else {
                self.marks(line, name, true, &mut out)?;
                continue;
            };
            let mut separators = line.matches(SEPARATORS);
            for &found in &uses {
                self.keyword(found, name, uses.len() == 1, &mut out)?;
                out.extend(
                    separators
                        .next()
                        .into_iter()
                        .flat_map(|mark| [mark, if mark.is_ascii() { " " } else { "" }]),
                );
            }
            out.extend(line.ends_with('\n').then_some('\n'));
        }
        Ok(out)
    }

    /// A keyword's own wording may name cards, and no other keyword.
    fn marks(
        &self,
        mut rest: &str,
        name: &str,
        with_keywords: bool,
        out: &mut String,
    ) -> Result<(), Fault> {
        while let Some(at) = rest.find(['[', '$', '\\']) {
            out.push_str(&rest[..at]);
            rest = &rest[at..];
            let bracketed = rest
                .strip_prefix("[[")
                .filter(|inside| !inside.starts_with('['))
                .and_then(|inside| inside.split_once("]]"));
            if let Some(after) = rest.strip_prefix(OWN_NAME) {
                out.push_str(name);
                rest = after;
            } else if let Some((inside, after)) = bracketed {
                let (words, reminds) =
                    inside.strip_suffix("|brief").map_or((inside, true), |words| (words, false));
                match (
                    words.trim().strip_prefix('#'),
                    find(self.keywords, words.trim()).filter(|_| with_keywords),
                ) {
                    (Some(id), _) => out.push_str(self.name_of(id)?),
                    // A card's whole name outranks a keyword that it merely starts with.
                    (_, Some(found)) if found.1.is_empty() || self.named(words.trim()).is_err() => {
                        self.keyword(found, name, reminds, out)?
                    }
                    _ => out.push_str(self.named(words.trim())?),
                }
                rest = after;
            } else {
                let escaped = rest
                    .strip_prefix('\\')
                    .filter(|after| after.starts_with("[[") || after.starts_with(OWN_NAME));
                let (literal, after) = escaped.map_or(rest.split_at(1), |after| after.split_at(2));
                out.push_str(literal);
                rest = after;
            }
            check_length(out.len())?;
        }
        out.push_str(rest);
        check_length(out.len())
    }

    fn keyword(
        &self,
        (keyword, given): Use<'_>,
        name: &str,
        reminds: bool,
        out: &mut String,
    ) -> Result<(), Fault> {
        let values: Vec<_> =
            given.splitn(keyword.takes.len(), ' ').filter(|value| !value.is_empty()).collect();
        if values.len() < keyword.takes.len() {
            let (name, takes) = (&keyword.name, keyword.takes.join(" and "));
            let hint = format!("write `[[{name} {}]]`", keyword.takes.join(" ").to_uppercase());
            return Err(Fault {
                message: format!("`{name}` needs its {takes}"),
                words: name.clone(),
                hint,
            });
        }
        let fill = |wording: &str| {
            keyword
                .takes
                .iter()
                .zip(&values)
                .try_fold(wording.to_owned(), |text, (blank, value)| replace(&text, blank, value))
        };
        let plain = || Ok(format!("{} {given}", keyword.shown).trim_end().into());
        let words = if keyword.text.is_empty() { plain() } else { fill(&keyword.text) }?;
        let mut text = replace(&self.keywords.keyword_style, "keyword", &words)?;
        if reminds && !keyword.reminder.is_empty() && !self.keywords.reminder_style.is_empty() {
            text.extend([
                " ",
                &replace(&self.keywords.reminder_style, "reminder", &fill(&keyword.reminder)?)?,
            ]);
        }
        self.marks(&text, name, false, out)
    }
}

fn replace(text: &str, blank: &str, value: &str) -> Result<String, Fault> {
    let blank = format!("${{{blank}}}");
    check_length(text.matches(&blank).count() * value.len())?;
    Ok(text.replace(&blank, value))
}

fn check_length(bytes: usize) -> Result<(), Fault> {
    let message = || {
        format!("with its keywords and names, this is over the limit of {} KiB", MAX_BYTES >> 10)
    };
    (bytes <= MAX_BYTES).then_some(()).ok_or_else(|| Fault {
        message: message(),
        words: String::new(),
        hint: "shorten it".into(),
    })
}

//! Phrases that many messages share.

use cardpress_core::names::nearest;

/// A hint for a name that is none of `names`: the nearest one, or else the choice.
pub fn suggest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> String {
    /// A longer list is no help.
    const MAX_LISTED: usize = 30;
    if let Some(name) = nearest(typed, names.clone()) {
        return format!("did you mean `{name}`?");
    }
    let listed: Vec<_> = names.into_iter().take(MAX_LISTED + 1).collect();
    match listed.len() {
        0 => "there are none yet".into(),
        1..=MAX_LISTED => format!("use one of: {}", listed.join(", ")),
        _ => format!("use one of: {}, …", listed[..MAX_LISTED].join(", ")),
    }
}

/// A hint for a symbol that is none of `names`.
pub fn suggest_symbol<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let add = format!("add symbols/{typed}.svg or .png");
    if names.clone().next().is_none() {
        add
    } else {
        format!("{add}, or {}", suggest(typed, names))
    }
}

/// "1 card", "12,241 cards".
pub fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The start of a user's text, short enough for a message.
pub fn brief(text: &str) -> String {
    const MAX_CHARS: usize = 70;
    let line = text.lines().next().unwrap_or_default();
    let kept: String = line.chars().take(MAX_CHARS).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

/// A user's text on one line, with nothing that a terminal obeys or that turns text around.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

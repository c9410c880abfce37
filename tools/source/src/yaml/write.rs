//! Writing YAML as a person would.
//!
//! serde_yaml decides which texts need quotes, and escapes what cannot be typed. It cannot write a
//! list on one line, nor a value for the middle of a file, so the indentation is done here.

use super::{Entry, Kind, Node, Style};

/// Where a value is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    /// Its entries or its items start their lines, after this many spaces.
    Block(usize),
    /// It lies between brackets or braces.
    Flow,
}

impl Within {
    /// What comes between two entries or two items.
    pub(super) fn separator(self) -> String {
        match self {
            Self::Block(indent) => format!("\n{:indent$}", ""),
            Self::Flow => ", ".into(),
        }
    }

    fn deeper(self) -> Self {
        match self {
            Self::Block(indent) => Self::Block(indent + 2),
            Self::Flow => Self::Flow,
        }
    }
}

/// The text of a file that holds one node.
pub fn document(node: &Node<'_>) -> String {
    value(node, Within::Block(0)) + "\n"
}

/// A node from its first character on, with no line end after it.
pub(super) fn value(node: &Node<'_>, within: Within) -> String {
    let within = if takes_lines(node) || node.as_str().is_some() { within } else { Within::Flow };
    let joined = |parts: Vec<String>| parts.join(&within.separator());
    match (&node.kind, within) {
        (Kind::Empty, _) => String::new(),
        (Kind::Scalar { text, style }, _) => styled_scalar(text, *style, within),
        (Kind::List(items), _) => {
            let items = joined(items.iter().map(|member| item(member, within)).collect());
            if within == Within::Flow { format!("[{items}]") } else { items }
        }
        (Kind::Map { entries, .. }, _) if entries.is_empty() => "{}".into(),
        (Kind::Map { entries, .. }, _) => {
            // An entry that was merged in is hidden by an earlier one with its key.
            let is_first = |listed: &&Entry<'_>| {
                !listed.merged
                    || node
                        .get(listed.name())
                        .is_some_and(|first| std::ptr::eq(first, &listed.value))
            };
            let entries = entries.iter().filter(is_first).map(|member| entry(member, within));
            let entries = joined(entries.collect());
            if within == Within::Flow { format!("{{ {entries} }}") } else { entries }
        }
    }
}

/// Whether a list or a map is written on lines of its own, where there is the choice.
fn takes_lines(node: &Node<'_>) -> bool {
    let is_short = |item: &Node<'_>| {
        matches!(item.kind, Kind::Scalar { style: Style::Plain | Style::Quoted, .. })
    };
    match &node.kind {
        Kind::List(items) => !items.iter().all(is_short),
        Kind::Map { entries, flow } => !flow && !entries.is_empty(),
        _ => false,
    }
}

/// An item of a list that is written `within`, with its dash if it has one.
pub(super) fn item(node: &Node<'_>, within: Within) -> String {
    match (within, &node.kind) {
        // Between brackets, an item cannot be left blank.
        (Within::Flow, Kind::Empty) => "~".into(),
        (Within::Flow, _) => value(node, within),
        (Within::Block(_), Kind::Empty) => "-".into(),
        (Within::Block(_), _) => format!("- {}", value(node, within.deeper())),
    }
}

/// An entry of a map that is written `within`.
pub(super) fn entry(entry: &Entry<'_>, within: Within) -> String {
    let key = match &entry.key.kind {
        Kind::Scalar { text, style: Style::Block } => scalar(text, within),
        Kind::Scalar { .. } => value(&entry.key, within),
        _ => value(&entry.key, Within::Flow),
    };
    format!("{key}:{}", after_key(&entry.value, within))
}

/// All that follows the colon of an entry in a map that is written `within`.
pub(super) fn after_key(node: &Node<'_>, within: Within) -> String {
    let inner = within.deeper();
    match (&node.kind, within) {
        (Kind::Empty, Within::Block(_)) => String::new(),
        (_, Within::Block(_)) if takes_lines(node) => inner.separator() + &value(node, inner),
        _ => format!(" {}", value(node, inner)),
    }
}

fn styled_scalar(text: &str, style: Style, within: Within) -> String {
    let is_word = |text: &str| {
        text.ends_with(|c: char| c.is_ascii_alphanumeric())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-._".contains(c))
    };
    match (style, within) {
        (Style::Plain, _) if is_word(text) || text == "~" => text.into(),
        (Style::Block, Within::Block(indent)) if fits_a_block(text) => {
            // At the margin, a line could be taken for the end of the document.
            let indent = indent.max(2);
            let indented = |line: &str| match line {
                "" => "\n".into(),
                _ => format!("\n{:indent$}{line}", ""),
            };
            let sign = if text.ends_with('\n') { "|" } else { "|-" };
            format!("{sign}{}", text.lines().map(indented).collect::<String>())
        }
        _ => scalar(text, within),
    }
}

/// Whether the lines under `|` can hold a text with no escape and no sign of their indentation.
fn fits_a_block(text: &str) -> bool {
    let lines = text.strip_suffix('\n').unwrap_or(text);
    !lines.is_empty()
        && lines.trim() == lines
        && !lines.chars().any(|c| c != '\n' && needs_escape(c))
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Most values are such, and asking serde_yaml about each would double the time of an import.
fn is_only_words(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " ,.'-—".contains(c))
        && !["true", "false", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
        && text.parse::<f64>().is_err()
}

fn by_serde_yaml(text: &str) -> String {
    let mut written = serde_yaml::to_string(text).expect("any text can be written as YAML");
    written.pop();
    written
}

/// A text on one line, in quotes only if some program would take it for anything else.
pub fn scalar(text: &str, within: Within) -> String {
    // These are valid with no quotes, but they look like a slip, and the reader says so of some.
    let looks_wrong =
        text.starts_with(['-', '?', ':', '“', '‘', '„']) || text == "<<" || text.trim() != text;
    let ends_flow = within == Within::Flow && text.contains([',', '[', ']', '{', '}']);
    if !looks_wrong && !ends_flow && (is_only_words(text) || by_serde_yaml(text) == text) {
        text.into()
    } else {
        quoted(text)
    }
}

/// A text on one line, in quotes. They are single only where that saves escaping.
pub fn quoted(text: &str) -> String {
    if text.chars().any(needs_escape) {
        // serde_yaml picks double quotes for a text with a tab, where it might otherwise pick `|`.
        return by_serde_yaml(&format!("\t{text}")).replacen("\\t", "", 1);
    }
    match text.contains(['"', '\\']) {
        true => single_quoted(text),
        false => format!("\"{text}\""),
    }
}

/// A text on one line, in single quotes unless it has a character that they cannot hold.
pub(super) fn single_quoted(text: &str) -> String {
    match text.chars().any(needs_escape) {
        true => quoted(text),
        false => format!("'{}'", text.replace('\'', "''")),
    }
}

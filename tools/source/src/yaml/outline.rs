//! The nesting of a file's lines, followed only to say why one of them does not fit.

use super::lines::word_len;

/// A message and its hint.
pub(super) type Advice = (String, String);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    Dash,
    Key,
}

/// The columns of the lists and maps that are open.
#[derive(Default)]
pub(super) struct Outline {
    levels: Vec<(usize, Lead)>,
    /// The last dash or key has no value yet.
    pub awaiting: bool,
}

impl Outline {
    pub fn column(&self) -> Option<usize> {
        self.levels.last().map(|&(column, _)| column)
    }

    pub fn enter(&mut self, column: usize, lead: Lead) -> Result<(), Advice> {
        let inside = |&(above, kind): &(usize, Lead)| {
            let flush_list = column == above && (kind, lead) == (Lead::Key, Lead::Dash);
            self.awaiting && (column > above || flush_list)
        };
        if self.levels.last().is_none_or(inside) {
            self.levels.push((column, lead));
        } else {
            let level = self.levels.iter().rposition(|&level| level == (column, lead));
            self.levels.truncate(level.ok_or_else(|| self.misfit(column, lead))? + 1);
        }
        self.awaiting = true;
        Ok(())
    }

    fn misfit(&self, column: usize, lead: Lead) -> Advice {
        let alike = self.levels.iter().rev().filter(|(_, kind)| *kind == lead);
        let wanted = alike.map(|&(own, _)| own).min_by_key(|indent| indent.abs_diff(column));
        let indent = match wanted {
            None => "start the first line above with `- ` too".into(),
            Some(column) => line_up(column),
        };
        let (message, hint) = match (lead, self.levels.iter().any(|&(known, _)| known == column)) {
            (Lead::Key, true) => {
                ("this field is under no `-`", format!("{indent}, or put `- ` before a new entry"))
            }
            (Lead::Dash, true) => (
                "this `-` stands among fields",
                format!("remove it; or, for a new entry, {indent}"),
            ),
            (_, false) => ("this line is not lined up with those above it", indent),
        };
        (message.into(), hint)
    }
}

pub(super) fn line_up(column: usize) -> String {
    match column {
        0 => "remove the spaces before it".into(),
        _ => format!("indent it by {column} spaces"),
    }
}

/// For a line that starts with neither `- ` nor `key: `, and is no value.
pub(super) fn stray(line: &str) -> Advice {
    let word = word_len(line).map(|len| line.split_at(len));
    let advice = |message: &str, hint: &str| (message.into(), hint.into());
    match word {
        Some((_, rest)) if rest.starts_with(":\u{a0}") => {
            advice("a special space follows this `:`", "type a plain space in its place")
        }
        _ if line.starts_with('\u{feff}') => advice(
            "an invisible byte order mark is here, as where two files were joined",
            "delete the line, and type it again",
        ),
        Some((name, rest)) if rest.trim_start().starts_with([':', '：', '=', ';']) => {
            advice("a field's name ends with `:` and a space", &format!("write `{name}: …`"))
        }
        _ if line.starts_with(['-', '–', '—', '•']) || line.starts_with("* ") => {
            advice("an entry starts with a hyphen and a space", "write `- `")
        }
        _ if line.starts_with("//") || line.starts_with("/*") => {
            advice("this is not how a comment starts", "write `# `")
        }
        _ if line.starts_with("```") => advice("this is the fence of pasted code", "delete it"),
        _ => advice(
            "this line is not `field: value`",
            "add the `:`, or `# ` for a comment; for a text of several lines, write `|` after \
             its field's colon, and the lines below it, indented further",
        ),
    }
}

//! A report as text, Markdown or JSON.

use super::compare::{Edit, Entry, Report, Status};
use crate::text::printable;
use cardpress_runtime::Card;
use serde_json::{Value, json};
use std::io::{self, Write};

const SECTIONS: [(Status, &str); 3] =
    [(Status::Added, "Added"), (Status::Removed, "Removed"), (Status::Changed, "Changed")];

/// A user's text that is only text, anywhere in a line of Markdown but at its start.
fn escaped(text: &str) -> String {
    let (mut shown, mut chars) = (String::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        // GitHub makes links of `www.` and `https://`, and pictures of `:smile:`.
        let joins = matches!(c, '.' | ':') && chars.peek().is_some_and(|c| !c.is_whitespace());
        if joins || "\\`*_[]<>&~|#$@!".contains(c) {
            shown.push('\\');
        }
        shown.push(c);
    }
    shown.split('\n').map(printable).collect::<Vec<_>>().join("<br>")
}

impl Report<'_> {
    fn with(&self, status: Status) -> impl Iterator<Item = &Entry<'_>> {
        self.entries.iter().filter(move |entry| entry.status == status)
    }

    fn summary(&self) -> String {
        if self.entries.is_empty() {
            return "No card differs.".into();
        }
        let [added, removed, changed] = SECTIONS.map(|(status, _)| self.with(status).count());
        format!("{added} added, {removed} removed, {changed} changed.")
    }
}

impl Edit<'_> {
    fn place(&self) -> String {
        let face = self.face.map(|face| format!("face {face}"));
        let parts: Vec<_> = face.into_iter().chain(self.language.map(String::from)).collect();
        if parts.is_empty() {
            self.field.into()
        } else {
            format!("{} ({})", self.field, parts.join(", "))
        }
    }

    fn values(&self, show: fn(&str) -> String, none: &str) -> [String; 2] {
        [&self.old, &self.new].map(|value| value.as_deref().map_or(none.into(), show))
    }
}

pub fn text(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    /// Two longer values are easier to compare one above the other.
    const MAX_ON_ONE_LINE: usize = 60;
    writeln!(out, "{}", report.summary())?;
    report.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
    for (status, title) in SECTIONS {
        for (at, entry) in report.with(status).enumerate() {
            if at == 0 {
                writeln!(out, "\n{title}")?;
            }
            writeln!(out, "  {} {}", entry.card.id(), printable(entry.card.name()))?;
            if let Some(broken) = &entry.broken {
                writeln!(out, "    ! breaks decks: {}", printable(&broken.to_string()))?;
            }
            for edit in &entry.edits {
                let (place, [old, new]) =
                    (printable(&edit.place()), edit.values(printable, "(none)"));
                if old.len() + new.len() > MAX_ON_ONE_LINE {
                    writeln!(out, "    {place}:\n      - {old}\n      + {new}")?;
                } else {
                    writeln!(out, "    {place}: {old} → {new}")?;
                }
            }
            if entry.repainted {
                writeln!(out, "    art repainted")?;
            }
        }
    }
    Ok(())
}

pub fn markdown(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    writeln!(out, "{}", report.summary())?;
    report.notes.iter().try_for_each(|note| writeln!(out, "{}", escaped(note)))?;
    for (status, title) in SECTIONS {
        for (at, entry) in report.with(status).enumerate() {
            if at == 0 {
                writeln!(out, "\n## {title}\n")?;
            }
            writeln!(out, "- **{}** ({})", escaped(entry.card.name().trim()), entry.card.id())?;
            if let Some(broken) = &entry.broken {
                writeln!(out, "  - **Breaks decks:** {}", escaped(&broken.to_string()))?;
            }
            for edit in &entry.edits {
                let [old, new] = edit.values(escaped, "*none*");
                writeln!(out, "  - {}: {old} → {new}", escaped(&edit.place()))?;
            }
            if entry.repainted {
                writeln!(out, "  - art repainted")?;
            }
        }
    }
    Ok(())
}

pub fn json(report: &Report<'_>) -> Value {
    let named = |card: Card<'_>| json!({ "id": card.id().get(), "name": card.name() });
    let edit = |edit: &Edit<'_>| {
        let Edit { field, face, language, old, new } = edit;
        json!({ "field": field, "face": face, "language": language, "old": old, "new": new })
    };
    let entry = |entry: &Entry<'_>| {
        let mut object = named(entry.card);
        if entry.status == Status::Changed {
            object["fields"] = entry.edits.iter().map(edit).collect();
            object["repainted"] = entry.repainted.into();
        }
        if let Some(broken) = &entry.broken {
            object["breaks_decks"] =
                json!({ "was": broken.was.name(), "moved_to": broken.moved_to.map(named) });
        }
        object
    };
    let [added, removed, changed] =
        SECTIONS.map(|(status, _)| report.with(status).map(&entry).collect::<Value>());
    json!({ "added": added, "removed": removed, "changed": changed, "notes": report.notes })
}

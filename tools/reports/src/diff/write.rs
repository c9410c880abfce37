//! A report as text, Markdown or JSON.

use super::{Edit, Entry, Report, Status};
use cardpress_runtime::Card;
use cardpress_source::diagnostic::printable;
use serde::Serialize;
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

#[derive(Serialize)]
struct ReportJson<'a> {
    added: Vec<EntryJson<'a>>,
    removed: Vec<EntryJson<'a>>,
    changed: Vec<EntryJson<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct CardJson<'a> {
    id: u32,
    name: &'a str,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    #[serde(flatten)]
    card: CardJson<'a>,
    /// Only a changed card has these.
    #[serde(flatten)]
    changes: Option<ChangesJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breaks_decks: Option<BreakJson<'a>>,
}

#[derive(Serialize)]
struct ChangesJson<'a> {
    fields: &'a [Edit<'a>],
    repainted: bool,
}

#[derive(Serialize)]
struct BreakJson<'a> {
    was: &'a str,
    moved_to: Option<CardJson<'a>>,
}

pub fn json<'a>(report: &'a Report<'a>) -> impl Serialize {
    let named = |card: Card<'a>| CardJson { id: card.id().get(), name: card.name() };
    let entry = |entry: &'a Entry<'a>| EntryJson {
        card: named(entry.card),
        changes: (entry.status == Status::Changed)
            .then_some(ChangesJson { fields: &entry.edits, repainted: entry.repainted }),
        breaks_decks: (entry.broken.as_ref()).map(|broken| BreakJson {
            was: broken.was.name(),
            moved_to: broken.moved_to.map(named),
        }),
    };
    let [added, removed, changed] =
        SECTIONS.map(|(status, _)| report.with(status).map(entry).collect());
    ReportJson { added, removed, changed, notes: &report.notes }
}

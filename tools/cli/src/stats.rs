//! `cardpress stats`.

use crate::Stop;
use crate::open::Selection;
use crate::output::{json_line, stream};
use crate::terminal::Terminal;
use crate::text::{cut, printable};
use cardpress_compiler::Diagnostic;
use cardpress_reports::counts::{Bar, Tally};
use cardpress_source::diagnostic::{DiagnosticExt, count, suggest};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// With a label and the figures, the longest bar fits in 80 columns.
const BAR_COLUMNS: usize = 32;
const MAX_LABEL_CHARS: usize = 28;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The field to count by; give it again for more [default: every field worth counting]
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,
    /// Print each field's counts as JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let source = arguments.selection.open(terminal)?.database;
    let database = arguments.selection.translated(&source)?;
    let cards = arguments.selection.cards(&source)?;
    let mut tallies = Vec::new();
    for name in &arguments.by {
        let field = database.field(name.as_str()).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is not a field"))
                .with_hint(suggest(name, database.fields().map(|field| field.name())))
        })?;
        tallies.push(Tally::new(field, &cards));
    }
    if arguments.by.is_empty() {
        tallies = Tally::of_every_field(database, &cards);
    }
    stream(|out| {
        if arguments.json {
            tallies.iter().try_for_each(|tally| json_line(out, tally))?;
        } else {
            writeln!(out, "{}", count(cards.len(), "card"))?;
            if !cards.is_empty() {
                tallies.iter().try_for_each(|tally| chart(out, tally, cards.len()))?;
            }
        }
        Ok(())
    })
}

fn chart(out: &mut dyn Write, tally: &Tally<'_>, total: usize) -> io::Result<()> {
    write!(out, "\n{}", printable(tally.label))?;
    if let Some((mean, median)) = tally.mean.zip(tally.median) {
        write!(out, " (mean {}, median {median})", (mean * 100.0).round() / 100.0)?;
    }
    writeln!(out)?;
    let bars: Vec<_> = tally.curve.iter().chain(&tally.bars).collect();
    let longest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
    // Cards with no value get no bar, which would often dwarf the rest.
    let missing = (tally.missing.count > 0).then(|| (&tally.missing, String::new()));
    let drawn = bars.iter().map(|&bar| (bar, blocks(bar.count, longest)));
    let rows: Vec<_> = drawn.chain(missing).collect();
    let width = rows.iter().map(|(bar, _)| label(bar).width()).max().unwrap_or(0);
    let digits = total.to_string().len();
    for (bar, blocks) in rows {
        let (label, share) = (label(bar), bar.count as f64 * 100.0 / total as f64);
        let padding = " ".repeat(width - label.width());
        let line = format!("  {label}{padding}  {:>digits$} {share:>3.0}%  {blocks}", bar.count);
        writeln!(out, "{}", line.trim_end())?;
    }
    if tally.omitted > 0 {
        writeln!(out, "  and {}", count(tally.omitted, "rarer value"))?;
    }
    Ok(())
}

fn label(bar: &Bar) -> String {
    cut(&printable(&bar.label), MAX_LABEL_CHARS)
}

/// Rounds up to an eighth of a column, so that one card among thousands still shows.
fn blocks(count: usize, longest: usize) -> String {
    let eighths = (count * BAR_COLUMNS * 8).div_ceil(longest);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

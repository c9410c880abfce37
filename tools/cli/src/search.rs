//! `cardpress search`.

use crate::Stop;
use crate::open::Selection;
use crate::output::stream;
use crate::terminal::Terminal;
use crate::text::{cut, printable};
use cardpress_runtime::{Card, Database, FieldId, FieldKind, Value};
use cardpress_source::diagnostic::count;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

pub const HELP: &str = "\
Queries:
  dragon \"gate keeper\"   words and phrases in the name
  !\"Sudden Thaw\"         the whole name
  text:draw level>=7     fields, with : = != < <= > >=
  atk>def                one field against another
  has:art is:monster     a field that has a value; a group of game.yaml
  (a or b) -c            either; not
  order:-atk             sorted, here from the highest

Examples:
  cardpress search starter 'kind:ally cost<=3'
  cardpress search ygo 'race:dragon atk>=2000 order:-atk'";

/// Longer values are cut short in the table.
const MAX_CELL_CHARS: usize = 44;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Print every value of each card, as JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let database = arguments.selection.open(terminal)?.database;
    let cards = arguments.selection.cards(&database)?;
    if arguments.json {
        return stream(|out| Ok(cards.iter().try_for_each(|c| writeln!(out, "{}", to_json(c)))?));
    }
    stream(|out| Ok(table(out, &database, &cards)?))?;
    terminal.note(&count(cards.len(), "card"));
    Ok(())
}

fn to_json(card: &Card<'_>) -> serde_json::Value {
    let convert = |value: Value<'_>| match value {
        Value::Boolean(yes) => yes.into(),
        Value::Flags(flags) => flags.iter().map(|flag| flag.name()).collect(),
        Value::List(list) => list.iter().collect(),
        Value::Stat(stat) => stat.symbolic().map_or(stat.number().into(), Into::into),
        _ => value.as_str().map_or(value.as_number().into(), Into::into),
    };
    let is_face = card.faces().len() == 0 && card.whole().faces().len() > 0;
    let values = card.values().filter(|(field, _)| !is_face || field.name() != "id");
    let faces = (card.faces().len() > 0)
        .then(|| ("faces", card.faces().map(|face| to_json(&face)).collect()));
    values
        .map(|(field, value)| -> (_, serde_json::Value) { (field.name(), convert(value)) })
        .chain(faces)
        .collect()
}

/// A card's own value, or else those of its faces.
fn shown(card: &Card<'_>, field: FieldId) -> String {
    let of_faces = || {
        card.faces()
            .filter_map(|face| Some(face.get(field)?.to_string()))
            .collect::<Vec<_>>()
            .join(" // ")
    };
    card.get(field).map_or_else(of_faces, |value| value.to_string())
}

/// A column for each short field that one of the cards has.
fn table(out: &mut dyn Write, database: &Database, cards: &[Card<'_>]) -> io::Result<()> {
    let fields = database
        .fields()
        .filter(|field| !matches!(field.kind(), FieldKind::RichText | FieldKind::Art));
    let mut columns = Vec::new();
    for field in fields.filter(|field| cards.iter().any(|card| !shown(card, field.id()).is_empty()))
    {
        let values = cards.iter().map(|card| shown(card, field.id()));
        let cells: Vec<_> =
            [field.name().into()].into_iter().chain(values).map(|text| cell(&text)).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        columns.push((cells, width, matches!(field.kind(), FieldKind::Integer | FieldKind::Stat)));
    }
    for row in 0..columns.first().map_or(0, |(cells, ..)| cells.len()) {
        let padded = columns.iter().map(|(cells, width, right)| {
            let padding = " ".repeat(width - cells[row].width());
            if *right { padding + &cells[row] } else { cells[row].clone() + &padding }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn cell(text: &str) -> String {
    cut(&printable(&text.replace(char::is_control, " ")), MAX_CELL_CHARS)
}

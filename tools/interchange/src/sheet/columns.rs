//! Telling from its header which field a column fills.

use super::infer::is_picture;
use super::table::Table;
use crate::cards::CardValidator;
use crate::import::Report;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, suggest};
use std::collections::HashSet;

const NAMES: [&str; 10] =
    ["name", "cardname", "title", "cardtitle", "card", "nom", "nombre", "nome", "titel", "名前"];
const IDS: [&str; 2] = ["id", "cardid"];
pub(super) const QUANTITIES: [&str; 7] =
    ["quantity", "qty", "count", "copies", "cardcount", "anzahl", "quantité"];
/// Longer text is a sentence.
const MAX_NAME_CHARS: usize = 48;
const MAX_FACES: usize = 8;

/// The columns that say which card a row is.
pub(super) struct Identity {
    pub id: Option<usize>,
    pub key: Option<usize>,
    pub name: Option<usize>,
}

/// A column that fills a field of a part: 0 for the card itself, or else the number of a face.
pub(super) struct Bound {
    pub column: usize,
    pub part: usize,
    pub field: String,
}

pub(super) struct Columns {
    pub identity: Identity,
    pub bound: Vec<Bound>,
}

/// What is left of a name when case, spaces, `-` and `_` do not count.
pub(super) fn fold(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\u{a0}'], "")
}

/// `GoldIncome (max)` has `gold`, `income` and `max`.
pub(super) fn words(header: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in header.chars() {
        spaced.extend(
            (c.is_uppercase() && (last.is_lowercase() || last.is_numeric())).then_some(' '),
        );
        spaced.extend(c.to_lowercase());
        last = c;
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

pub(super) fn face_header(field: &str, face: usize) -> String {
    format!("{field} (face {face})")
}

fn split_face(header: &str) -> (&str, usize) {
    let face = header.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (face "));
    let face = face.and_then(|(field, number)| Some((field, number.parse().ok()?)));
    face.filter(|(_, number)| (1..=MAX_FACES).contains(number)).unwrap_or((header, 0))
}

/// The part that a column belongs to, and its header without that.
pub(super) fn header<'a>(table: &'a Table<'_>, column: usize) -> (&'a str, usize) {
    split_face(&table.headers[column])
}

/// What a field that is drafted from a column is called for people.
pub(super) fn label(table: &Table<'_>, column: usize) -> String {
    match header(table, column).0 {
        "" => format!("Column {}", column + 1),
        header => header.replace('_', " "),
    }
}

impl Identity {
    /// A column that `is_field` is left to its field.
    pub fn find(table: &Table<'_>, is_field: impl Fn(usize) -> bool) -> Self {
        let all = || 0..table.headers.len();
        let headed = |word: &&str| {
            let is_own = matches!(*word, "id" | "name" | "key");
            all().find(|&at| fold(&table.headers[at]) == *word && (is_own || !is_field(at)))
        };
        let (id, key) = (IDS.iter().find_map(headed), headed(&"key"));
        let holds_names = |&at: &usize| {
            let values = table.values(at);
            let is_name = |value: &&str| {
                value.chars().count() <= MAX_NAME_CHARS
                    && value.starts_with(char::is_alphabetic)
                    && !value.contains('\n')
                    && !value.ends_with('.')
                    && !is_picture(value)
            };
            !is_field(at)
                && ![id, key].contains(&Some(at))
                && header(table, at).1 == 0
                && values.len() * 10 >= table.rows.len() * 9
                && values.iter().all(is_name)
                && values.iter().collect::<HashSet<_>>().len() * 2 > values.len()
        };
        let says_name = |at: &usize| fold(&table.headers[*at]).ends_with("name");
        let guess = || all().filter(says_name).chain(all().take(2)).find(holds_names);
        Self { id, key, name: NAMES.iter().find_map(headed).or_else(guess) }
    }

    pub fn holds(&self, column: usize) -> bool {
        [self.id, self.key, self.name].contains(&Some(column))
    }
}

/// A header is a field's name or its label.
pub(super) fn bind(
    table: &Table<'_>,
    validator: &CardValidator,
    report: &mut Report,
) -> Result<Columns, Diagnostic> {
    let own = |column: usize| -> Vec<&str> {
        let wanted = fold(&label(table, column));
        let counts = |name: &str| name == "quantity" && QUANTITIES.contains(&&*wanted);
        let named = validator.fields().filter(|(name, _)| fold(name) == wanted);
        let labelled = validator.fields().filter(|(_, label)| fold(label) == wanted);
        let fields =
            named.chain(labelled).chain(validator.fields().filter(|(name, _)| counts(name)));
        fields.map(|(name, _)| name).collect()
    };
    let identity = Identity::find(table, |column| !own(column).is_empty());
    let mut bound = Vec::<Bound>::new();
    bound.extend(identity.name.map(|column| Bound { column, part: 0, field: "name".into() }));
    for column in (0..table.headers.len()).filter(|&column| !identity.holds(column)) {
        let part = header(table, column).1;
        let is_free = |field: &&str| {
            !matches!(*field, "id" | "key")
                && !bound.iter().any(|other| other.part == part && other.field == *field)
        };
        match own(column).into_iter().find(is_free) {
            Some(field) => bound.push(Bound { column, part, field: field.into() }),
            None if table.values(column).is_empty() => {}
            None => {
                let label = label(table, column);
                let names: Vec<_> = validator.fields().map(|(name, _)| name).collect();
                let hint = format!("declare it in game.yaml, or {}", suggest(&label, names));
                let message = format!("the column `{label}` has no field, and is not read");
                report.warn(
                    Diagnostic::warning(message)
                        .with_hint(hint)
                        .located(&table.header_locations[column]),
                );
            }
        }
    }
    if bound.is_empty() {
        return Err(Diagnostic::error("no column of the sheet is a field of this game")
            .with_hint("head each column with a field's name, or name a new game to draft one")
            .located(&table.header_locations[0]));
    }
    Ok(Columns { identity, bound })
}

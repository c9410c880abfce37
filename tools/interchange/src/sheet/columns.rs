//! Telling from its header which field a column fills.

use super::infer::is_picture;
use super::numbers::DecimalMark;
use super::table::{Row, Table};
use super::vocabulary::{IDS, KEYS, NAME_STARTS, NAMES, QUANTITIES};
use crate::cards::CardValidator;
use crate::import::Report;
use crate::import::report::listed;
use cardpress_compiler::Diagnostic;
use cardpress_runtime::FieldKind;
use cardpress_source::diagnostic::{DiagnosticExt, suggest};
use std::borrow::Cow;
use std::collections::HashSet;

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
    pub kind: Option<FieldKind>,
    decimal_mark: DecimalMark,
}

impl Bound {
    /// What a row's cell says to the field: a number in its plain spelling, or a text with its tags.
    pub fn text<'r>(&self, row: &'r Row<'_>) -> Option<Cow<'r, str>> {
        let cell = row.cell(self.column)?;
        Some(match self.kind {
            Some(FieldKind::RichText) => row.styled(self.column)?.into(),
            Some(FieldKind::Integer | FieldKind::Stat) => {
                self.decimal_mark.respell(cell).map_or(cell.into(), Cow::Owned)
            }
            _ => cell.into(),
        })
    }
}

pub(super) struct Columns {
    pub identity: Identity,
    pub bound: Vec<Bound>,
    /// The columns that have values, and no field.
    pub unbound: Vec<usize>,
}

/// What is left of a name when case, spaces, `-` and `_` do not count.
pub(super) fn fold(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\u{a0}'], "")
}

/// Whether two names [`fold`] to the same. This is asked for each cell, so it spares most of them that work.
pub(super) fn folds_alike(a: &str, b: &str) -> bool {
    let initial = |name: &str| name.bytes().next().filter(u8::is_ascii_alphanumeric);
    match initial(a).zip(initial(b)) {
        Some((a, b)) if !a.eq_ignore_ascii_case(&b) => false,
        _ => fold(a) == fold(b),
    }
}

pub(super) fn is_name_header(header: &str) -> bool {
    NAMES.has(&fold(header)) || words(header).first().is_some_and(|word| NAME_STARTS.has(word))
}

/// `GoldIncome (max)` has `gold`, `income` and `max`. `Card #` has `card` and `number`.
pub(super) fn words(header: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in header.replace(['#', '№'], " number ").chars() {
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
        let headed = |word: &str| {
            let is_own = matches!(word, "id" | "name" | "key");
            all().find(|&at| fold(&table.headers[at]) == word && (is_own || !is_field(at)))
        };
        let (id, key) = (IDS.iter().find_map(headed), KEYS.iter().find_map(headed));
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
        let says_name = |&at: &usize| {
            fold(&table.headers[at]).ends_with("name") || is_name_header(&table.headers[at])
        };
        let guess = || all().filter(says_name).chain(all().take(2)).find(holds_names);
        // In French, `Nombre` heads a count.
        let is_count = |at: usize| {
            fold(&table.headers[at]) == "nombre"
                && table.values(at).iter().all(|cell| cell.parse::<u32>().is_ok())
        };
        let name = NAMES.iter().filter_map(headed).find(|&at| !is_count(at));
        Self { id, key, name: name.or_else(guess) }
    }

    pub fn holds(&self, column: usize) -> bool {
        [self.id, self.key, self.name].contains(&Some(column))
    }
}

/// A header is a field's name or its label.
pub(super) fn bind(table: &Table<'_>, validator: &CardValidator) -> Columns {
    let own = |column: usize| -> Vec<&str> {
        let wanted = fold(&label(table, column));
        let counts = |name: &str| name == "quantity" && QUANTITIES.has(&wanted);
        let named = validator.fields().filter(|(name, _)| fold(name) == wanted);
        let labelled = validator.fields().filter(|(_, label)| fold(label) == wanted);
        let fields =
            named.chain(labelled).chain(validator.fields().filter(|(name, _)| counts(name)));
        fields.map(|(name, _)| name).collect()
    };
    let identity = Identity::find(table, |column| !own(column).is_empty());
    let binding = |column: usize, part: usize, field: &str| Bound {
        column,
        part,
        field: field.into(),
        kind: validator.kind(field),
        decimal_mark: DecimalMark::of(&table.values(column), table.number_style),
    };
    let mut bound = Vec::from_iter(identity.name.map(|column| binding(column, 0, "name")));
    let mut unbound = Vec::new();
    for column in (0..table.headers.len()).filter(|&column| !identity.holds(column)) {
        let part = header(table, column).1;
        let is_free = |field: &&str| {
            !matches!(*field, "id" | "key")
                && !bound.iter().any(|other| other.part == part && other.field == *field)
        };
        match own(column).into_iter().find(is_free) {
            Some(field) => bound.push(binding(column, part, field)),
            None if table.values(column).is_empty() => {}
            None => unbound.push(column),
        }
    }
    Columns { identity, bound, unbound }
}

impl Columns {
    /// Tells of the columns that are not read, and of those whose numbers could be read two ways.
    pub fn report(
        &self,
        table: &Table<'_>,
        validator: &CardValidator,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        if self.bound.is_empty() {
            return Err(Diagnostic::error("no column of the sheet is a field of this game")
                .with_hint("head each column with a field's name, or name a new game to draft one")
                .located(&table.header_locations[0]));
        }
        if let Some(&first) = self.unbound.first() {
            let labels = Vec::from_iter(self.unbound.iter().map(|&column| label(table, column)));
            let message = match &labels[..] {
                [only] => format!("the column `{only}` has no field, and is not read"),
                all => format!("{} have no field, and are not read", listed(all, "column")),
            };
            let names: Vec<_> = validator.fields().map(|(name, _)| name).collect();
            let hint =
                format!("pass `--extend` to add to game.yaml, or {}", suggest(&labels[0], names));
            let warning = Diagnostic::warning(message).with_hint(hint);
            report.warn(warning.located(&table.header_locations[first]));
        }
        for bound in &self.bound {
            let respelled = table.rows.iter().find_map(|row| {
                let (typed, read) = (row.filled(bound.column)?, bound.text(row)?);
                let is_changed = bound.kind != Some(FieldKind::RichText) && typed != read;
                (is_changed && typed.contains([',', '.'])).then(|| format!("`{typed}` as {read}"))
            });
            if let Some(example) = respelled {
                report.say(format!(
                    "read {example}, and the rest of `{}` likewise",
                    label(table, bound.column)
                ));
            }
        }
        Ok(())
    }
}

//! Guessing each column's field from its header and its cells.

use super::cell;
use super::columns::{fold, header, label, words};
use super::markup::is_marked;
use super::numbers::{DecimalMark, NumberStyle};
use super::table::Table;
use super::vocabulary::{ART, FLAVOR, KINDS, PROSE, QUANTITIES, TRAITS, TRUTHS, Words};
use std::collections::HashSet;

const RESERVED: [&str; 9] = ["has", "is", "order", "or", "and", "faces", "id", "name", "key"];
const MAX_ENUM_VALUES: usize = 16;
/// Longer text does not fit a type line.
const MAX_WORD_CHARS: usize = 32;
/// Longer text does not fit a badge.
const MAX_STAT_CHARS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Quantity,
    Art,
    Boolean,
    Integer,
    Stat,
    Enum,
    List,
    Text,
    RichText,
}

pub(super) struct Field<'a> {
    pub name: String,
    pub label: String,
    pub words: Vec<String>,
    pub kind: Kind,
    /// Its column has a header.
    pub is_headed: bool,
    /// The cells that are not empty.
    pub cells: Vec<&'a str>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Art => "art",
            Self::Boolean => "boolean",
            Self::Quantity | Self::Integer => "integer",
            Self::Stat => "stat",
            Self::Enum => "enum",
            Self::List => "list",
            Self::Text => "text",
            Self::RichText => "rich text",
        }
    }
}

impl Field<'_> {
    /// Whether its header has one of these words.
    pub fn says(&self, any: Words) -> bool {
        self.words.iter().any(|word| any.has(word))
    }

    /// Its different values, in the order of the sheet.
    pub fn values(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        self.cells.iter().copied().filter(|cell| seen.insert(fold(cell))).collect()
    }

    pub fn is_short(&self) -> bool {
        self.cells.iter().all(|cell| cell.chars().count() <= MAX_WORD_CHARS)
    }

    /// Whether its cells are a few short words with commas between them, and the words recur.
    fn holds_lists(&self) -> bool {
        let items = Vec::from_iter(self.cells.iter().flat_map(|cell| cell::split(cell)));
        let is_item = |item: &String| is_word(item) && item.split(' ').count() <= 3;
        let distinct = items.iter().collect::<HashSet<_>>().len();
        self.cells.iter().any(|cell| cell.contains(','))
            && items.iter().all(is_item)
            && (distinct * 2 <= items.len() || self.says(TRAITS))
    }

    fn guess(&self, style: NumberStyle) -> Kind {
        let all = |holds: &dyn Fn(&str) -> bool| self.cells.iter().all(|cell| holds(cell));
        let most = |holds: &dyn Fn(&str) -> bool| {
            self.cells.iter().filter(|cell| holds(cell)).count() * 2 >= self.cells.len()
        };
        let decimal_mark = DecimalMark::of(&self.cells, style);
        let plain = |cell: &str| decimal_mark.respell(cell).unwrap_or_else(|| cell.into());
        let is_integer = |cell: &str| cell::integer(&plain(cell)).is_some();
        let is_fraction =
            |cell: &str| decimal_mark.respell(cell).is_some_and(|number| number.contains('.'));
        let is_padded = |cell: &str| cell.parse::<i64>().is_ok() && !cell.starts_with('+');
        let is_stat = |cell: &str| {
            is_integer(cell)
                || is_fraction(cell) && cell.len() <= 2 * MAX_STAT_CHARS
                || cell.chars().count() <= MAX_STAT_CHARS && !is_padded(cell) && !is_marked(cell)
        };
        let distinct = self.values().len();
        // To an enum, `A` and `A-` would be one value.
        let spellings = self.cells.iter().map(|cell| cell.to_lowercase()).collect::<HashSet<_>>();
        let are_distinct = spellings.len() == distinct;
        let repeats = distinct * 2 <= self.cells.len() || self.says(KINDS);
        let is_prose = (self.says(PROSE) || self.says(FLAVOR)) && !self.says(Words("name type"));
        match () {
            _ if self.cells.is_empty() && self.words.len() == 1 && self.says(ART) => Kind::Art,
            _ if self.cells.is_empty() && is_prose => Kind::RichText,
            _ if self.cells.is_empty() => Kind::Text,
            _ if (QUANTITIES.has(&fold(&self.label)) || fold(&self.label) == "nombre")
                && all(&|c| cell::integer(c) >= Some(0)) =>
            {
                Kind::Quantity
            }
            _ if most(&is_picture) => Kind::Art,
            _ if all(&|cell| cell::boolean(cell).is_some())
                && (self.says(TRUTHS) || !self.cells.iter().any(|cell| is_integer(cell))) =>
            {
                Kind::Boolean
            }
            _ if all(&is_integer) => Kind::Integer,
            _ if all(&is_stat)
                && most(&|cell| {
                    plain(cell).parse::<f64>().is_ok() || cell.starts_with(['X', '*', '?'])
                }) =>
            {
                Kind::Stat
            }
            _ if all(&|cell| cell::bracketed(cell).is_some()) => Kind::List,
            _ if !is_prose && self.holds_lists() => Kind::List,
            _ if is_prose || !self.is_short() || !all(&|cell| !is_marked(cell)) => Kind::RichText,
            _ if all(&is_word) && are_distinct && repeats && distinct <= MAX_ENUM_VALUES => {
                Kind::Enum
            }
            _ => Kind::Text,
        }
    }
}

fn is_word(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic)
        && cell.chars().all(|c| c.is_alphanumeric() || " -_/&+'".contains(c))
}

pub(super) fn is_picture(cell: &str) -> bool {
    let extension = cell.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    ["png", "jpg", "jpeg", "webp", "svg"].contains(&extension.trim_end_matches(['"', ']']))
}

/// A field for each of some columns. None has one of the names that are `declared` already.
pub(super) fn fields<'a>(
    table: &'a Table<'_>,
    columns: impl Iterator<Item = usize>,
    declared: &[&str],
) -> Vec<Field<'a>> {
    let mut fields = Vec::<Field<'a>>::new();
    for column in columns {
        let cells = table.rows.iter().filter_map(|row| row.styled(column));
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let (label, is_headed) = (label(table, column), !table.headers[column].is_empty());
        let is_face = header(table, column).1 > 0;
        match fields.iter_mut().find(|field| is_face && field.label == label) {
            Some(field) => field.cells.extend(cells),
            None if is_face && label == "name" => {}
            None => {
                let words = words(&label);
                let (name, kind) = (String::new(), Kind::Text);
                fields.push(Field { name, label, words, kind, is_headed, cells });
            }
        }
    }
    fields.iter_mut().for_each(|field| field.kind = field.guess(table.number_style));

    // The picture that differs most from card to card is the art, and the rest are parts of frames.
    let of_kind =
        |kind| (0..fields.len()).filter(|&at| fields[at].kind == kind).collect::<Vec<_>>();
    let art = of_kind(Kind::Art).into_iter().rev().max_by_key(|&at| fields[at].values().len());
    let art = art.filter(|_| !declared.contains(&"art"));
    let quantity = of_kind(Kind::Quantity).first().copied();
    let quantity = quantity.filter(|_| !declared.contains(&"quantity"));
    let mut taken: HashSet<_> = RESERVED.iter().chain(declared).map(|word| fold(word)).collect();
    taken.extend(art.map(|_| "art".into()).into_iter().chain(quantity.map(|_| "quantity".into())));
    for (at, field) in fields.iter_mut().enumerate() {
        field.kind = match field.kind {
            Kind::Art if art != Some(at) => Kind::Text,
            Kind::Quantity if quantity != Some(at) => Kind::Integer,
            kind => kind,
        };
        let stem = match field.words.join("_") {
            stem if stem.is_empty() => "column".into(),
            stem if RESERVED.contains(&&*fold(&stem)) => format!("card_{stem}"),
            stem if stem.starts_with(char::is_alphabetic) => stem,
            stem => format!("column_{stem}"),
        };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
        field.name = match field.kind {
            Kind::Art => "art".into(),
            Kind::Quantity => "quantity".into(),
            _ => names.find(|name| taken.insert(fold(name))).unwrap_or_default(),
        };
    }
    fields
}

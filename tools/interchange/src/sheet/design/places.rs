//! Choosing where on the card each field goes.

use crate::sheet::infer::{Field, Kind, is_picture};
use crate::sheet::vocabulary::{COSTS, FLAVOR, FOOTNOTES, KINDS, TRAITS, Words};

/// Columns that steer another tool, or are for the designer's eyes.
const BACKSTAGE: Words = Words(
    "template font debug note notes comment comments todo code hue override url tags id uuid guid",
);
/// These steer another tool when they are about something, as in `title_color`.
const SETTINGS: Words = Words("color colour scale spacing width offset");
const ICONS: Words = Words("icon icone icône icono icona ícone");
/// A shorter run of letters and digits may be meant for people.
const MIN_KEY_CHARS: usize = 16;
/// Fewer cards may count from 1 by chance.
const MIN_NUMBERED_CARDS: usize = 8;
const MAX_BADGES: usize = 6;
/// A longer header does not fit under a badge's number.
const MAX_CAPTION_CHARS: usize = 24;
const MAX_ON_A_LINE: usize = 4;
/// Each flavour text has a gap of its own, so any more are printed as other text is.
const MAX_FLAVORS: usize = 3;
/// This many numbers and short values are enough to fill a card as a table.
const MIN_TABLE_ROWS: usize = 3;

type Fields<'a> = Vec<&'a Field<'a>>;

#[derive(Default)]
pub(super) struct Places<'a> {
    /// Some card names a picture.
    pub has_art: bool,
    pub tint: Option<&'a Field<'a>>,
    pub cost: Option<&'a Field<'a>>,
    pub line: Fields<'a>,
    pub badges: Fields<'a>,
    pub prose: Fields<'a>,
    /// Short values, which each get a row of the text box, and booleans.
    pub details: Fields<'a>,
    pub flavor: Fields<'a>,
    pub footer: Fields<'a>,
}

impl<'a> Places<'a> {
    pub fn of(fields: &'a [Field<'a>], cards: usize) -> Self {
        let has_art = fields.iter().any(|field| field.kind == Kind::Art && !field.cells.is_empty());
        let mut places = Self { has_art, ..Self::default() };
        let shown = || fields.iter().filter(|field| is_shown(field));
        let is_common = |field: &Field<'_>| field.cells.len() * 2 > cards;
        let rank = |field: &Field<'_>| {
            KINDS.iter().position(|word| field.words.last().is_some_and(|last| last == word))
        };
        let enums = shown().filter(|field| field.kind == Kind::Enum && is_common(field));
        places.tint =
            enums.min_by_key(|field| (field.values().len() < 2, rank(field).unwrap_or(usize::MAX)));
        for field in shown() {
            let is_number = matches!(field.kind, Kind::Integer | Kind::Stat);
            let is_symbols = field.cells.iter().all(|c| c.starts_with('{') && c.ends_with('}'));
            let is_word = matches!(field.kind, Kind::Enum | Kind::List | Kind::Text);
            let is_tint = places.tint.is_some_and(|tint| tint.name == field.name);
            let is_kind = is_tint
                || field.says(TRAITS)
                || rank(field).is_some()
                    && is_common(field)
                    && !field.label.contains(char::is_numeric);
            let list = match field.kind {
                _ if places.cost.is_none() && field.says(COSTS) && (is_number || is_symbols) => {
                    places.cost = Some(field);
                    continue;
                }
                _ if (field.says(FOOTNOTES) || counts_the_cards(field))
                    && field.is_short()
                    && places.footer.len() < MAX_ON_A_LINE =>
                {
                    &mut places.footer
                }
                _ if is_number
                    && places.badges.len() < MAX_BADGES
                    && field.label.chars().count() <= MAX_CAPTION_CHARS
                    && field.label.contains(char::is_alphabetic) =>
                {
                    &mut places.badges
                }
                _ if is_word && is_kind && places.line.len() < MAX_ON_A_LINE => &mut places.line,
                Kind::RichText if field.says(FLAVOR) && places.flavor.len() < MAX_FLAVORS => {
                    &mut places.flavor
                }
                Kind::RichText => &mut places.prose,
                // With no header, a row would have no label.
                _ if !field.is_headed => &mut places.prose,
                _ => &mut places.details,
            };
            list.push(field);
        }
        // With no art and no sentences, the numbers are what the card is about.
        let is_table = places.details.len() + places.badges.len() >= MIN_TABLE_ROWS;
        if is_table && !has_art && places.prose.is_empty() {
            places.details.append(&mut places.badges);
            places
                .details
                .sort_by_key(|field| fields.iter().position(|listed| listed.name == field.name));
        }
        places
    }

    /// The fields of the text box.
    pub fn in_panel(&self) -> impl Iterator<Item = &'a Field<'a>> {
        self.prose.iter().chain(&self.details).chain(&self.flavor).copied()
    }

    /// Completes "It is …".
    pub fn describe(&self, field: &Field<'_>) -> String {
        let among = |list: &[&Field<'_>]| list.iter().any(|listed| listed.name == field.name);
        let place = match field.kind {
            Kind::Art => "drawn in the window",
            Kind::Quantity => "the number of copies, and not printed",
            _ if among(self.cost.as_slice()) => "printed as the cost",
            _ if among(&self.line) => "printed on the type line",
            _ if among(&self.badges) => "printed on a badge",
            _ if among(&self.footer) => "printed in the footer",
            _ if is_shown(field) => "printed in the text box",
            _ if field.cells.is_empty() => "empty, and not printed",
            _ => "not printed",
        };
        format!("{place}{}", if among(self.tint.as_slice()) { ", and tints the frame" } else { "" })
    }
}

fn is_shown(field: &Field<'_>) -> bool {
    let is_backstage = field.says(BACKSTAGE)
        || field.words.len() > 1 && field.says(SETTINGS)
        || field.kind != Kind::RichText && field.says(ICONS)
        || field.cells.iter().all(|cell| is_picture(cell) || is_key(cell));
    !is_backstage && !matches!(field.kind, Kind::Art | Kind::Quantity)
}

fn counts_the_cards(field: &Field<'_>) -> bool {
    field.cells.len() >= MIN_NUMBERED_CARDS
        && (1..).zip(&field.cells).all(|(number, cell)| cell.parse() == Ok::<usize, _>(number))
}

/// Whether a cell is a database's key or a link, which no player needs.
fn is_key(cell: &str) -> bool {
    let is_code = cell.len() >= MIN_KEY_CHARS
        && cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_code || cell.starts_with("http") && cell.contains("://") && !cell.contains(' ')
}

//! Numbers as different countries and programs spell them.

use unicode_normalization::UnicodeNormalization;

/// What stands between a number's whole part and its fraction, in one column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// What a file's format says of its numbers.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum NumberStyle {
    #[default]
    Unknown,
    /// Its cells are parted by semicolons, as they are in countries that write a decimal comma.
    Semicolons,
    /// It holds numbers as numbers, so a point in one is a decimal point.
    Typed,
}

impl DecimalMark {
    /// `1,200` could be either, so the column's other cells decide. If none does, it is 1200.
    pub fn of(cells: &[&str], style: NumberStyle) -> Self {
        if style == NumberStyle::Typed
            && cells.iter().any(|cell| cell.contains('.') && cell.parse::<f64>().is_ok())
        {
            return Self::Point;
        }
        let needs = |mark: Self, other: Self| {
            cells.iter().any(|cell| mark.respell(cell).is_some() && other.respell(cell).is_none())
        };
        // Beside whole numbers, a fraction would not end with a zero as `1.200` does.
        let has_point_thousands = style == NumberStyle::Semicolons
            && cells.iter().any(|cell| cell.parse::<i64>().is_ok())
            && cells.iter().any(|cell| {
                cell.contains('.') && cell.ends_with('0') && Self::Comma.respell(cell).is_some()
            });
        let is_comma = !needs(Self::Point, Self::Comma)
            && (needs(Self::Comma, Self::Point) || has_point_thousands);
        if is_comma { Self::Comma } else { Self::Point }
    }

    /// The number with a plain minus, a point and no groups of thousands. `None` for other text.
    pub fn respell(self, cell: &str) -> Option<String> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        // Full-width forms become plain ones. Other digits, such as `²`, say more than their value.
        let is_full_width = |c: char| ('！'..='～').contains(&c);
        if cell.contains(is_full_width) {
            return self.respell(
                &cell.chars().all(is_full_width).then(|| String::from_iter(cell.nfkc()))?,
            );
        }
        if cell.contains("E+") || cell.contains("E-") {
            let number = cell.replace(mark, ".").parse::<f64>().ok();
            return number.filter(|number| number.abs() < 1e15).map(|number| number.to_string());
        }
        let (sign, rest) = match cell.strip_prefix(['-', '−', '–', '‒']) {
            Some(rest) => ("-", rest),
            None => cell.strip_prefix('+').map_or(("", cell), |rest| ("+", rest)),
        };
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let (whole, fraction) = match rest.split_once(mark) {
            Some((whole, digits)) => (whole, format!(".{}", is_digits(digits).then_some(digits)?)),
            None => (rest, String::new()),
        };
        let groups =
            Vec::from_iter(whole.split([other, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']));
        let is_grouped = groups[0].len() <= 3
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        (groups.iter().all(|group| is_digits(group)) && (groups.len() == 1 || is_grouped))
            .then(|| format!("{sign}{}{fraction}", groups.concat()))
    }
}

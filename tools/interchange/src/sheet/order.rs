//! Numbering cards so that they sort as their rows do.

use super::cell::written_value;
use crate::cards::Card;
pub(super) use crate::cards::SHEET_ORDER;

/// The gap between new numbers, which lets a row come between two with no other card changing.
const STEP: i64 = 10;
/// A second sheet's numbers start at a multiple of this, so that the first has room to grow.
const SHEET_STEP: i64 = 10_000;

/// A rising number for each row, given the one that its card has now. As many as can stay do. Rows
/// that are all new come after `highest`, which is the highest number in the game.
pub(super) fn numbers(current: &[Option<i64>], highest: Option<i64>) -> Vec<i64> {
    let afresh = |start: i64| Vec::from_iter((1..=current.len() as i64).map(|n| start + n * STEP));
    let kept = longest_rising(current);
    let Some(lowest) = current.iter().flatten().min() else {
        return afresh(highest.map_or(0, |highest| (highest / SHEET_STEP + 1) * SHEET_STEP));
    };
    let start = (lowest - 1).div_euclid(SHEET_STEP) * SHEET_STEP;
    let (mut numbers, mut last) = (Vec::new(), start);
    for Numbered { row, number } in kept {
        let waiting = (row - numbers.len()) as i64;
        let step = ((number - last) / (waiting + 1)).min(STEP);
        if step == 0 {
            return afresh(start);
        }
        numbers.extend((1..=waiting).map(|n| last + n * step));
        numbers.push(number);
        last = number;
    }
    numbers.extend((1..=(current.len() - numbers.len()) as i64).map(|n| last + n * STEP));
    numbers
}

#[derive(Clone, Copy)]
struct Numbered {
    row: usize,
    number: i64,
}

/// The longest choice of rows whose numbers rise.
fn longest_rising(numbers: &[Option<i64>]) -> Vec<Numbered> {
    // For each length, the last row of the rising run that ends lowest.
    let mut ends = Vec::<Numbered>::new();
    let mut before = vec![None; numbers.len()];
    for (row, number) in numbers.iter().enumerate() {
        let Some(number) = *number else { continue };
        let length = ends.partition_point(|end| end.number < number);
        before[row] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = Numbered { row, number },
            None => ends.push(Numbered { row, number }),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |end| before[end.row]);
    Vec::from_iter(backwards).into_iter().rev().collect()
}

/// The number that a card has now.
pub(super) fn of(card: &Card) -> Option<i64> {
    let (field, _) = written_value(card, SHEET_ORDER);
    card.text(field)?.parse::<i32>().ok().map(i64::from)
}

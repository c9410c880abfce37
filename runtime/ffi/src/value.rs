//! Reading a card's values.

use crate::card::CardpressCard;
use crate::field::CardpressField;
use crate::memory::{CardpressText, give, give_text, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::{FieldKind, Value};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A card's value. A field of the wrong kind is an error even on a card that has no value, so that
/// the mistake shows at once.
fn read<'a>(
    card: Option<&'a CardpressCard>,
    field: Option<&CardpressField>,
    what: &str,
    kinds: &[FieldKind],
) -> Outcome<Value<'a>> {
    let card = need("card", card)?;
    let field = card.database().field(need("field", field)?.id).ok_or(Stop::Absent)?;
    if !kinds.contains(&field.kind()) {
        let (name, kind) = (field.name(), field.kind());
        let message =
            format!("`{name}` is of kind {kind:?}, which has no {what}; check its kind first");
        return Err(Stop::Failed(CardpressStatus::WrongKind, message));
    }
    card.get().get(field.id()).ok_or(Stop::Absent)
}

/// An integer, what a stat counts as, 0 or 1 for a boolean, an enum's index, the bits of flags, or
/// a cost's total. ABSENT if the card has none, as for the stat `?`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_number(
    card: Option<&CardpressCard>,
    field: Option<&CardpressField>,
    number: Option<&mut MaybeUninit<i64>>,
) -> CardpressStatus {
    use FieldKind::{Boolean, Cost, Enum, Flags, Integer, Stat};
    give(number, || {
        match read(card, field, "number", &[Integer, Stat, Boolean, Enum, Flags, Cost])? {
            Value::Boolean(yes) => Ok(yes.into()),
            Value::Enum(variant) => Ok(variant.index() as i64),
            Value::Flags(flags) => Ok(flags.bits().cast_signed()),
            Value::Cost(cost) => Ok(cost.total()),
            value => value.as_number().ok_or(Stop::Absent),
        }
    })
}

/// Text with its markup, an enum's name, a cost in braces, or the form of a stat that is no plain
/// number. ABSENT if the card has none.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_text(
    card: Option<&CardpressCard>,
    field: Option<&CardpressField>,
    text: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    use FieldKind::{Cost, Enum, RichText, Stat, Text};
    give(text, || {
        let text = match read(card, field, "text", &[Text, RichText, Enum, Cost, Stat])? {
            Value::Stat(stat) => stat.symbolic(),
            value => value.as_str(),
        };
        Ok(text.ok_or(Stop::Absent)?.into())
    })
}

/// An item of a list or a set, an artwork's file, the name of a flag that is set, or a cost's
/// symbol without its braces.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_item(
    card: Option<&CardpressCard>,
    field: Option<&CardpressField>,
    index: usize,
    item: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    use FieldKind::{Art, Cost, Flags, List, Set};
    give(item, || {
        let item = match read(card, field, "items", &[List, Set, Art, Flags, Cost])? {
            Value::Flags(flags) => flags.iter().nth(index).map(|flag| flag.name()),
            Value::Cost(cost) => cost.symbols().nth(index).map(|symbol| symbol.name()),
            value => value.as_list().and_then(|list| list.iter().nth(index)),
        };
        Ok(item.ok_or(Stop::Absent)?.into())
    })
}

/// Writes a value of any kind as people read it, and a NUL. `len` gets its length without the NUL,
/// with BUFFER_TOO_SMALL too, so a NULL buffer with no capacity measures it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_card_format(
    card: Option<&CardpressCard>,
    field: Option<&CardpressField>,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || {
        Ok(need("card", card)?.get().get(need("field", field)?.id).ok_or(Stop::Absent)?.to_string())
    };
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}

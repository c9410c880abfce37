//! A field's value as the text of one cell, and back.

use super::columns::folds_alike;
use super::markup::rich;
use crate::cards::{Card, CardValidator, Value};
use cardpress_runtime::FieldKind;
use unicode_normalization::UnicodeNormalization;

/// A field as a card spells it, and its value.
pub(super) fn written_value<'a>(card: &'a Card, field: &'a str) -> (&'a str, Option<&'a Value>) {
    let exact = card.fields.iter().find(|(known, _)| known == field);
    let found = exact.or_else(|| card.fields.iter().find(|(known, _)| folds_alike(known, field)));
    found.map_or((field, None), |(spelled, value)| (spelled, value.as_ref()))
}

/// What an export writes for a field of a card's part.
pub(super) fn of(card: &Card, part: usize, field: &str, validator: &CardValidator) -> String {
    write(
        card.parts().nth(part).and_then(|part| written_value(part, field).1),
        validator.kind(field),
    )
}

pub(super) fn write(value: Option<&Value>, kind: Option<FieldKind>) -> String {
    let is_plain = |item: &String| !item.contains([',', '[']);
    match value {
        None => String::new(),
        Some(Value::Number(number)) => number.to_string(),
        Some(Value::Boolean(yes)) => yes.to_string(),
        Some(Value::Text(text)) if is_list(kind) && !is_plain(text) => {
            serde_json::Value::from(vec![&**text]).to_string()
        }
        Some(Value::Text(text)) => text.clone(),
        Some(Value::List(items))
            if is_list(kind) && !items.is_empty() && items.iter().all(is_plain) =>
        {
            items.join(", ")
        }
        Some(Value::List(items)) => serde_json::Value::from(items.clone()).to_string(),
    }
}

fn is_list(kind: Option<FieldKind>) -> bool {
    matches!(kind, Some(FieldKind::List | FieldKind::Set | FieldKind::Flags))
}

/// `is_known` says whether the words between `[[` and `]]` name a card or a keyword.
pub(super) fn read(
    cell: &str,
    kind: Option<FieldKind>,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Value> {
    let text = || Value::Text(cell.into());
    Some(match kind {
        _ if cell.is_empty() => return None,
        Some(FieldKind::RichText) => Value::Text(rich(cell, is_known)),
        Some(FieldKind::Text) => text(),
        _ if cell == "~" || cell == "null" && kind != Some(FieldKind::Enum) => return None,
        Some(FieldKind::Boolean) => boolean(cell).map_or_else(text, Value::Boolean),
        Some(FieldKind::Integer) => integer(cell).map_or_else(text, |n| Value::Number(n.into())),
        Some(FieldKind::Art) => bracketed(cell).map_or_else(text, Value::List),
        _ if is_list(kind) => Value::List(bracketed(cell).unwrap_or_else(|| split(cell))),
        _ => text(),
    })
}

/// Also as a script writes one, `2.0`, and in full-width digits. `007` and `+1` say more than that.
pub(super) fn integer(cell: &str) -> Option<i32> {
    let is_digit = |c: char| c.is_ascii() || ('０'..='９').contains(&c);
    let text: String = Some(cell).filter(|cell| cell.chars().all(is_digit))?.nfkc().collect();
    let text = text.strip_suffix(".0").unwrap_or(&text);
    text.parse().ok().filter(|number: &i32| number.to_string() == text)
}

pub(super) fn boolean(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "true" | "t" | "yes" | "y" | "x" | "1" | "✓" | "✔" => Some(true),
        "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "истина" => Some(true),
        "ja" | "oui" | "sí" | "sì" | "sim" | "tak" | "да" | "是" => Some(true),
        "falsch" | "faux" | "falso" | "ложь" => Some(false),
        "nein" | "non" | "não" | "nie" | "нет" | "否" => Some(false),
        "false" | "f" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

/// A list as JSON or Python writes it.
pub(super) fn bracketed(cell: &str) -> Option<Vec<String>> {
    let python = || serde_json::from_str(&cell.replace('\'', "\"")).ok();
    serde_json::from_str(cell).ok().or_else(python)
}

pub(super) fn split(cell: &str) -> Vec<String> {
    let items = cell.split([',', '\n']).map(str::trim);
    items.filter(|item| !item.is_empty()).map(String::from).collect()
}

/// Whether a cell is an older text with `?` for some of its signs, as Excel's plain CSV saves those
/// that its code page lacks.
pub(super) fn has_lost_signs(cell: &str, old: &str) -> bool {
    /// A designer may well change one of these to a question mark.
    const SENTENCE_ENDS: &str = "…。！？";
    if !cell.contains('?') {
        return false;
    }
    let is_edit = old
        .chars()
        .filter(|sign| !sign.is_ascii() && !cell.contains(*sign))
        .all(|sign| SENTENCE_ENDS.contains(sign));
    let mut own = cell.chars().peekable();
    let is_kept_or_lost = |sign: char| match own.next() {
        Some(same) if same == sign => true,
        Some('?') if !sign.is_ascii() => {
            // An emoji may become two.
            own.next_if(|&next| next == '?' && sign.len_utf16() == 2);
            true
        }
        _ => false,
    };
    !is_edit && old.chars().all(is_kept_or_lost) && own.next().is_none()
}

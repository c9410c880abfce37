//! A game's fields and enum values.

use crate::chain::read_operation;
use crate::memory::{CardpressText, free, give, give_two, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::{Field, FieldId, FieldKind, Operation};
use std::mem::MaybeUninit;

/// What a field holds. Later versions may add more.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum CardpressKind {
    /// A whole number.
    #[default]
    Integer = 0,
    /// A whole number, or a printed form such as `?`.
    Stat = 1,
    /// True or false.
    Boolean = 2,
    /// Text that is drawn as it is.
    Text = 3,
    /// Text with `{symbols}` and tags.
    RichText = 4,
    /// One of its variants.
    Enum = 5,
    /// Items in order, which may repeat.
    List = 6,
    /// Items in order, each at most once.
    Set = 7,
    /// The file names of a card's artworks.
    Art = 8,
    /// Any number of its variants. Variant n is bit n.
    Flags = 9,
    /// Symbols that each have a value.
    Cost = 10,
}

/// One of a game's fields. It holds no part of a database: on a card of another, as after a reload,
/// it reads the field of the same name.
pub struct CardpressField {
    pub(crate) id: FieldId,
    name: String,
    label: String,
    kind: CardpressKind,
    min: Option<i64>,
    max: Option<i64>,
    operations: Vec<Operation>,
    /// Each name, and its label.
    variants: Vec<(String, String)>,
}

impl CardpressField {
    pub(crate) fn new(field: Field<'_>) -> Outcome<Self> {
        let kind = match field.kind() {
            FieldKind::Integer => CardpressKind::Integer,
            FieldKind::Stat => CardpressKind::Stat,
            FieldKind::Boolean => CardpressKind::Boolean,
            FieldKind::Text => CardpressKind::Text,
            FieldKind::RichText => CardpressKind::RichText,
            FieldKind::Enum => CardpressKind::Enum,
            FieldKind::List => CardpressKind::List,
            FieldKind::Set => CardpressKind::Set,
            FieldKind::Art => CardpressKind::Art,
            FieldKind::Flags => CardpressKind::Flags,
            FieldKind::Cost => CardpressKind::Cost,
            _ => return Err(cardpress_runtime::Error::TooNew.into()),
        };
        let operations = crate::chain::OPERATIONS.iter().map(|(_, operation)| *operation);
        Ok(Self {
            id: field.id(),
            name: field.name().into(),
            label: field.label().into(),
            kind,
            min: field.min(),
            max: field.max(),
            operations: operations.filter(|operation| field.allows(*operation)).collect(),
            variants: field
                .variants()
                .map(|variant| (variant.name().into(), variant.label().into()))
                .collect(),
        })
    }
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_free(field: Option<Box<CardpressField>>) {
    free(field);
}

/// The name that cards and queries use.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_name(
    field: Option<&CardpressField>,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("field", field)?.name.as_str().into()))
}

/// The name to show to people.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_label(
    field: Option<&CardpressField>,
    label: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(label, || Ok(need("field", field)?.label.as_str().into()))
}

/// What the field holds.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_kind(
    field: Option<&CardpressField>,
    kind: Option<&mut MaybeUninit<CardpressKind>>,
) -> CardpressStatus {
    give(kind, || Ok(need("field", field)?.kind))
}

/// The least number allowed, or ABSENT.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_min(
    field: Option<&CardpressField>,
    min: Option<&mut MaybeUninit<i64>>,
) -> CardpressStatus {
    give(min, || need("field", field)?.min.ok_or(Stop::Absent))
}

/// The greatest number allowed, or ABSENT.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_max(
    field: Option<&CardpressField>,
    max: Option<&mut MaybeUninit<i64>>,
) -> CardpressStatus {
    give(max, || need("field", field)?.max.ok_or(Stop::Absent))
}

/// Whether a modification may do a `CardpressOperation` to it.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_allows(
    field: Option<&CardpressField>,
    operation: u32,
    allows: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(allows, || Ok(need("field", field)?.operations.contains(&read_operation(operation)?)))
}

/// One of an enum's values, of its flags, or of the items that a list may hold.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_field_variant(
    field: Option<&CardpressField>,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
    label: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give_two(name, label, || {
        let (name, label) = need("field", field)?.variants.get(index).ok_or(Stop::Absent)?;
        Ok((name.as_str().into(), label.as_str().into()))
    })
}

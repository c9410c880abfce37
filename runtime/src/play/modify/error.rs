//! Why a modification cannot be made.

use super::Operation;
use std::fmt;

/// A modification that a game's fields do not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModifyError {
    /// The text is not `field=value`, `field+=value` or `field-=value`.
    Syntax,
    /// The game has no such field.
    #[non_exhaustive]
    UnknownField {
        /// As it was given.
        field: String,
        /// The field that was most likely meant.
        nearest: Option<String>,
    },
    /// The field does not take this operation, as text takes no `Add`.
    #[non_exhaustive]
    NotAllowed {
        /// The field's name.
        field: String,
        /// What was asked for.
        operation: Operation,
    },
    /// The operand is no value of the field.
    #[non_exhaustive]
    BadValue {
        /// The field's name.
        field: String,
        /// What the field takes.
        why: String,
    },
}

impl fmt::Display for ModifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => f.write_str("write `field=value`, `field+=value` or `field-=value`"),
            Self::UnknownField { field, nearest } => {
                write!(f, "`{field}` is not a field")?;
                nearest.iter().try_for_each(|name| write!(f, "; did you mean `{name}`?"))
            }
            Self::NotAllowed { field, .. } if field == "id" => {
                f.write_str("a card's `id` cannot be changed")
            }
            Self::NotAllowed { field, .. } => {
                write!(f, "`{field}` can only be overridden, as in `{field}=…`")
            }
            Self::BadValue { field, why } => write!(f, "`{field}` {why}"),
        }
    }
}

impl std::error::Error for ModifyError {}

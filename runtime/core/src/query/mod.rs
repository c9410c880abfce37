//! The query language, which serves search, layouts and validation rules.

mod eval;
mod order;
mod parse;
mod term;

pub use eval::folded;
pub use order::SortValue;
pub use parse::{FieldMention, field_mentions};

use crate::model::record::Record;
use crate::model::schema::{Schema, SortKey};
use parse::Purpose;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

/// A query that finds cards and sorts them.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) filter: Expr,
    pub(crate) order: Vec<SortKey>,
}

/// A test of one card. Each `usize` is the index of a field, but for those of [`Self::Face`] and
/// [`Self::Keyword`].
#[derive(Clone, Debug)]
pub(crate) enum Expr {
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Not(Box<Expr>),
    /// A test holds for the card's first face, or for the card if it has no faces.
    Front(Box<Expr>),
    /// The field has a value.
    Has(usize),
    /// Compares an integer, a stat, a boolean or an enum with a number.
    Number(usize, Op, i64),
    /// Compares an integer or a stat with a number that has a fraction.
    Decimal(usize, Op, f64),
    /// A stat is printed as just this number.
    PlainNumber(usize, i64),
    /// Finds some folded text anywhere in a field.
    Contains(usize, String),
    /// Does the same, with the card's own name in place of each `~`.
    ContainsOwnName(usize, String),
    /// Compares a whole field with some folded text.
    Text(usize, Op, String),
    /// A list has this item.
    Item(usize, String),
    /// Compares the numbers of two fields.
    Fields(usize, Op, usize),
    /// Compares a number with the one that the card was printed with.
    Printed(usize, Op),
    /// Compares a set of flags with these bits.
    Flags(usize, Op, i64),
    /// Compares how many flags are set with a number.
    Count(usize, Op, i64),
    /// Compares a cost's symbols with those of another.
    Cost(usize, Op, String),
    /// This is a face with at least this index.
    Face(usize),
    /// Some rich text has the keyword with this index.
    Keyword(usize),
}

/// A comparison. `Matches` is `:`, which means what suits the field's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Matches,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Op {
    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Matches | Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }

    /// Compares two sets, given whether the card's covers the query's, and whether it lies within it.
    fn accepts_set(self, covers: bool, within: bool) -> bool {
        match (covers, within) {
            (true, true) => self.accepts(Ordering::Equal),
            (true, false) => self == Self::Matches || self.accepts(Ordering::Greater),
            (false, true) => self.accepts(Ordering::Less),
            (false, false) => self == Self::NotEqual,
        }
    }

    fn is_ordering(self) -> bool {
        !matches!(self, Self::Matches | Self::Equal | Self::NotEqual)
    }
}

impl Search {
    pub fn parse(schema: &Schema, source: &str) -> Result<Self, QueryError> {
        parse::parse(schema, source, Purpose::Search)
    }

    /// Whether a card passes its filter.
    pub fn matches(&self, schema: &Schema, card: &impl Record) -> bool {
        self.filter.holds(schema, card)
    }
}

/// A query that only tests a card, as a layout's `when` or a rule does.
#[derive(Clone, Debug)]
pub struct Condition(Expr);

impl Condition {
    /// Reads a condition. An empty one always holds.
    pub fn parse(schema: &Schema, source: &str) -> Result<Self, QueryError> {
        let parsed = parse::parse(schema, source, Purpose::Condition)?;
        if !parsed.order.is_empty() {
            return Err(QueryError::new(0..source.len(), "`order:` only belongs in a search"));
        }
        Ok(Self(parsed.filter))
    }

    /// Whether it holds for a card.
    pub fn holds<R: Record + ?Sized>(&self, schema: &Schema, record: &R) -> bool {
        self.0.holds(schema, record)
    }

    /// Whether it depends on the field with this index.
    pub fn reads(&self, schema: &Schema, field: usize) -> bool {
        self.0.reads(schema, field)
    }
}

/// Why a query cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryError {
    span: Range<usize>,
    message: String,
    hint: Option<String>,
}

impl QueryError {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The bytes of the query that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to type instead.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for QueryError {}

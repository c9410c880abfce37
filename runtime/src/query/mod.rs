//! The query language, which serves search, layouts and validation rules.

mod eval;
mod parse;
mod search;
mod term;

use crate::format::schema::Schema;
use crate::record::Record;
use crate::{Card, Database};
use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

/// A query that has been read and checked against a game's fields.
///
/// ```text
/// dragon "gate keeper"     words and phrases in the name
/// !"Sudden Thaw"           the whole name
/// text:draw level>=7       fields, with : = != < <= > >=
/// atk>def has:disclaimer   one field against another; a field with a value
/// atk>printed              a modified number against the printed one
/// is:monster               a group that the game defines
/// (a or b) -c              either; not
/// order:-atk               sorted, here from the highest
/// ```
///
/// A query outlives a reload: against a database with other fields, it is read again.
#[derive(Clone, Debug)]
pub struct Query {
    source: String,
    schema_hash: u64,
    parsed: Parsed,
}

#[derive(Clone, Debug)]
struct Parsed {
    filter: Expr,
    order: Vec<SortKey>,
}

#[derive(Clone, Copy, Debug)]
struct SortKey {
    field: usize,
    descending: bool,
}

#[derive(Clone, Debug)]
enum Expr {
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Not(Box<Expr>),
    Has(usize),
    /// An integer, stat, boolean or enum against a number.
    Number(usize, Op, i64),
    /// Folded text anywhere in a field.
    Contains(usize, String),
    /// A whole field against folded text.
    Text(usize, Op, String),
    /// An item of a list.
    Item(usize, String),
    Fields(usize, Op, usize),
    /// A number against the one that the card was printed with.
    Printed(usize, Op),
    Flags(usize, Op, i64),
    /// How many flags are set.
    Count(usize, Op, i64),
    Cost(usize, Op, String),
    /// A face with at least this index.
    Face(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Op {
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

    /// For sets, given whether the card's covers the query's, and the other way round.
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

impl Query {
    pub(crate) fn parse(db: &Database, source: &str) -> Result<Self, QueryError> {
        let parsed = parse::parse(&db.schema, source)?;
        Ok(Self { source: source.into(), schema_hash: db.schema_hash, parsed })
    }

    /// Whether a card matches. A card of a game that lacks the query's fields does not.
    pub fn matches(&self, card: &Card<'_>) -> bool {
        if card.db.schema_hash != self.schema_hash {
            return Self::parse(card.db, &self.source).is_ok_and(|query| query.matches(card));
        }
        self.parsed.filter.holds(&card.db.schema, card)
    }

    /// The cards that match, in id order unless the query has an `order:`.
    pub fn search<'a>(&self, db: &'a Database) -> Result<Vec<Card<'a>>, QueryError> {
        if db.schema_hash != self.schema_hash {
            return db.search(&self.source);
        }
        Ok(search::run(db, &self.parsed))
    }
}

/// A query as a layout or a rule uses it.
#[derive(Clone, Debug)]
pub struct Condition(Expr);

impl Condition {
    /// Reads one. An empty one always holds.
    pub fn parse(schema: &Schema, source: &str) -> Result<Self, QueryError> {
        let parsed = parse::parse(schema, source)?;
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
    pub fn reads(&self, field: usize) -> bool {
        self.0.reads(field)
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

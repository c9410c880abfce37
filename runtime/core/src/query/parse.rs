//! The grammar of queries: words, quotes, operators and parentheses.

use super::term::{self, Word};
use super::{Expr, Op, QueryError, Search};
use crate::fold::fold;
use crate::model::schema::{FieldKind, NAME, QueryGroup, Schema, SortKey};
use crate::names::same_name;
use std::ops::Range;

/// Keeps a run of `(` or `-` from overflowing the stack.
const MAX_DEPTH: usize = 64;

/// Keeps groups that use each other twice over from growing without bound.
const MAX_GROUP_USES: usize = 1000;
/// Does the same for one long group. This much text is about 10 MB of terms.
const MAX_GROUP_BYTES: usize = 256 << 10;

/// An operator comes before any other that it starts with.
const OPERATORS: [(&str, Op); 7] = [
    ("!=", Op::NotEqual),
    ("<=", Op::LessOrEqual),
    (">=", Op::GreaterOrEqual),
    (":", Op::Matches),
    ("=", Op::Equal),
    ("<", Op::Less),
    (">", Op::Greater),
];

/// What a query is read for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Search,
    /// It is stored in a project, so what it once meant it must always mean.
    Condition,
    /// Only the names of fields in it are wanted, so a term that means nothing is passed over.
    Mentions,
}

/// A word of a query that is a field's own name, and no short one.
pub struct FieldMention {
    pub span: Range<usize>,
    pub field: usize,
}

/// Each place at which a query names a field, up to any error in its grammar.
pub fn field_mentions(schema: &Schema, source: &str) -> Vec<FieldMention> {
    let mut parser = Parser::new(schema, source, Purpose::Mentions);
    let _ = parser.any(0);
    parser.mentions
}

pub(super) fn parse(schema: &Schema, source: &str, purpose: Purpose) -> Result<Search, QueryError> {
    let mut parser = Parser::new(schema, source, purpose);
    let filter = parser.any(0)?;
    if parser.at < source.len() {
        let span = parser.at..parser.at + 1;
        return Err(QueryError::new(span, "this `)` closes nothing").with_hint("remove it"));
    }
    Ok(Search { filter, order: parser.order })
}

struct Parser<'a> {
    schema: &'a Schema,
    /// The groups that `is:` may name here.
    groups: &'a [QueryGroup],
    group_uses: usize,
    group_bytes: usize,
    source: &'a str,
    at: usize,
    order: Vec<SortKey>,
    purpose: Purpose,
    mentions: Vec<FieldMention>,
}

impl<'a> Parser<'a> {
    fn new(schema: &'a Schema, source: &'a str, purpose: Purpose) -> Self {
        Self {
            schema,
            groups: &schema.groups,
            group_uses: 0,
            group_bytes: 0,
            source,
            at: 0,
            order: Vec::new(),
            purpose,
            mentions: Vec::new(),
        }
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn skip_spaces(&mut self) {
        self.at = self.source.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn at_keyword(&self, keyword: &str) -> bool {
        self.rest().split_at_checked(keyword.len()).is_some_and(|(word, after)| {
            word.eq_ignore_ascii_case(keyword) && after.chars().next().is_none_or(ends_word)
        })
    }

    fn any(&mut self, depth: usize) -> Result<Expr, QueryError> {
        let mut sides = vec![self.all(depth)?];
        while self.at_keyword("or") {
            let span = self.at..self.at + 2;
            self.at = span.end;
            sides.push(self.all(depth)?);
            if sides[sides.len() - 2..].iter().any(Vec::is_empty) {
                return Err(QueryError::new(span, "`or` needs something on each side")
                    .with_hint("to find the word, put it in quotes"));
            }
        }
        Ok(group(sides.into_iter().map(|terms| group(terms, Expr::All)).collect(), Expr::Any))
    }

    fn all(&mut self, depth: usize) -> Result<Vec<Expr>, QueryError> {
        let mut terms = Vec::new();
        loop {
            self.skip_spaces();
            if self.rest().is_empty() || self.rest().starts_with(')') || self.at_keyword("or") {
                return Ok(terms);
            }
            if self.at_keyword("and") && !terms.is_empty() {
                self.at += 3;
            } else {
                terms.extend(self.term(depth)?);
            }
        }
    }

    /// Reads one term. It gives `None` for an `order:`, which filters nothing.
    fn term(&mut self, depth: usize) -> Result<Option<Expr>, QueryError> {
        let start = self.at;
        if depth > MAX_DEPTH {
            let message = format!("the query is nested more than {MAX_DEPTH} deep");
            return Err(QueryError::new(start..start, message));
        }
        if self.eat("(") {
            let inner = self.any(depth + 1)?;
            if !self.eat(")") {
                return Err(QueryError::new(start..start + 1, "this `(` is never closed")
                    .with_hint("add a `)`"));
            }
            return Ok(Some(inner));
        }
        // A dash on its own is part of a name, as in "Fire - Ice".
        if self.prefixed_by('-') {
            let inner = self.term(depth + 1)?;
            let inner = inner.ok_or_else(|| {
                QueryError::new(start..self.at, "an order cannot be negated")
                    .with_hint("to sort from the highest, write `order:-field`")
            })?;
            return Ok(Some(Expr::Not(Box::new(inner))));
        }
        if self.prefixed_by('!') {
            return Ok(Some(Expr::Text(NAME, Op::Equal, fold(&self.word(false)?.text))));
        }
        let key = self.word(true)?;
        let Some(op) = self.operator(&key) else {
            return Ok(Some(Expr::Contains(NAME, fold(&key.text))));
        };
        self.skip_spaces();
        if op == Op::Matches && same_name(&key.text, "front") && self.rest().starts_with('(') {
            return Ok(self.term(depth + 1)?.map(|inner| Expr::Front(Box::new(inner))));
        }
        let value = self.word(false)?;
        if value.text.is_empty() && !value.quoted {
            if term::keyword(&key).is_none() && !term::asks_for_keyword(self.schema, &key) {
                term::field(self.schema, &key)?;
            }
            let message = format!("`{}` needs a value", self.source[start..self.at].trim());
            return Err(QueryError::new(start..self.at, message));
        }
        if same_name(&key.text, "is") && matches!(op, Op::Matches | Op::Equal) {
            return self.expand(&value, depth).map(Some);
        }
        let term = term::resolve(self.schema, &key, op, &value, &mut self.order);
        match (self.purpose, term) {
            (Purpose::Search, Ok(Some(Expr::Contains(field, text)))) => {
                self.typed_text(field, text, &key, &value).map(Some)
            }
            (Purpose::Mentions, term) => {
                let names_field =
                    term::keyword(&key).is_some() || matches!(term, Ok(Some(Expr::Fields(..))));
                for word in [Some(key), names_field.then_some(value)].into_iter().flatten() {
                    let field = self.schema.find(&word.text);
                    self.mentions
                        .extend(field.map(|field| FieldMention { span: word.span, field }));
                }
                Ok(Some(Expr::All(Vec::new())))
            }
            (_, term) => term,
        }
    }

    /// The test for some folded text that a person seeks, who may be used to other search engines.
    fn typed_text(
        &self,
        field: usize,
        text: String,
        key: &Word,
        value: &Word,
    ) -> Result<Expr, QueryError> {
        let rest = self.source[value.span.start..].strip_prefix('/');
        if let Some((inside, _)) =
            rest.and_then(|rest| rest.split_once('/')).filter(|(own, _)| !own.is_empty())
        {
            let span = value.span.start..value.span.start + inside.len() + 2;
            let hint = format!(
                "write `{}:\"{inside}\"` to find these words, with `or` between choices",
                key.text
            );
            return Err(QueryError::new(span, "a query has no regular expressions").with_hint(hint));
        }
        let has_own_name =
            text.contains('~') && self.schema.fields[field].kind == FieldKind::RichText;
        Ok(if has_own_name {
            Expr::ContainsOwnName(field, text)
        } else {
            Expr::Contains(field, text)
        })
    }

    /// The query of the group that `is:` names.
    fn expand(&mut self, name: &Word, depth: usize) -> Result<Expr, QueryError> {
        if let Some(least) = ["face", "back"].iter().position(|word| same_name(word, &name.text)) {
            return Ok(Expr::Face(least));
        }
        let index = term::group(self.groups, name)?;
        let (groups, group) = (&self.groups[..index], &self.groups[index]);
        self.group_uses += 1;
        self.group_bytes += group.query.len();
        let has_room = self.group_uses <= MAX_GROUP_USES && self.group_bytes <= MAX_GROUP_BYTES;
        let fresh = Parser::new(self.schema, &group.query, Purpose::Condition);
        let (group_uses, group_bytes) = (self.group_uses, self.group_bytes);
        let mut inner = Parser { groups, group_uses, group_bytes, ..fresh };
        let expr = has_room.then(|| inner.any(depth + 1).ok()).flatten();
        (self.group_uses, self.group_bytes) = (inner.group_uses, inner.group_bytes);
        expr.ok_or_else(|| QueryError::new(name.span.clone(), "the query uses too many groups"))
    }

    fn prefixed_by(&mut self, sign: char) -> bool {
        let next = self.rest().strip_prefix(sign).and_then(|rest| rest.chars().next());
        let found = next.is_some_and(|c| c == '(' || !ends_word(c));
        self.at += usize::from(found);
        found
    }

    /// The operator after a key. Spaces may stand before it if the key is a field: `atk > 5`.
    fn operator(&mut self, key: &Word) -> Option<Op> {
        let start = self.at;
        if key.quoted {
            return None;
        }
        if self.schema.find_or_alias(&key.text).is_some() {
            self.skip_spaces();
        }
        let op = OPERATORS.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, op)| op);
        self.at = if op.is_some() { self.at } else { start };
        op
    }

    fn word(&mut self, stop_at_operator: bool) -> Result<Word, QueryError> {
        let start = self.at;
        if self.eat("\"") || self.eat("“") {
            return self.quoted(start);
        }
        let rest = self.rest();
        let at_operator = |at: usize| OPERATORS.iter().any(|(op, _)| rest[at..].starts_with(op));
        // A word that starts with a sign has no key, so all of it is text, as in "<P>".
        let keyed = stop_at_operator && !at_operator(0);
        let end = rest.char_indices().find(|&(at, c)| ends_word(c) || (keyed && at_operator(at)));
        self.at += end.map_or(rest.len(), |(at, _)| at);
        Ok(Word { text: self.source[start..self.at].into(), span: start..self.at, quoted: false })
    }

    fn quoted(&mut self, start: usize) -> Result<Word, QueryError> {
        let mut text = String::new();
        let mut chars = self.rest().chars();
        loop {
            match chars.next() {
                Some('"' | '”') => break,
                Some('\\') if chars.as_str().starts_with(['"', '\\']) => text.extend(chars.next()),
                Some(c) => text.push(c),
                None => {
                    let span = start..self.source.len();
                    return Err(QueryError::new(span, "this quote is never closed")
                        .with_hint("add a `\"` at the end"));
                }
            }
        }
        self.at = self.source.len() - chars.as_str().len();
        Ok(Word { text, span: start..self.at, quoted: true })
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '(' || c == ')'
}

fn group(mut items: Vec<Expr>, join: fn(Vec<Expr>) -> Expr) -> Expr {
    if items.len() == 1 { items.remove(0) } else { join(items) }
}

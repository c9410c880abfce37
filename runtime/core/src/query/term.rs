//! The meaning of one `key:value` term, by the type of its field.

use super::{Expr, Op, QueryError};
use crate::fold::fold;
use crate::model::schema::{FieldDef, FieldKind, QueryGroup, Schema, SortKey, decimal};
use crate::names::{nearest, same_name};
use std::ops::Range;

pub(super) struct Word {
    pub text: String,
    pub span: Range<usize>,
    pub quoted: bool,
}

impl Word {
    fn error(&self, message: String) -> QueryError {
        QueryError::new(self.span.clone(), message)
    }
}

pub(super) enum Keyword {
    Has,
    Order,
}

pub(super) fn keyword(key: &Word) -> Option<Keyword> {
    let is = |name| same_name(&key.text, name);
    is("has").then_some(Keyword::Has).or(is("order").then_some(Keyword::Order))
}

pub(super) fn field(schema: &Schema, word: &Word) -> Result<usize, QueryError> {
    schema.find_or_alias(&word.text).ok_or_else(|| {
        let names = schema.field_names();
        let hint = match nearest(&word.text, names.clone()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!(
                "the fields are {}; put a name that holds `:` in quotes",
                names.collect::<Vec<_>>().join(", ")
            ),
        };
        word.error(format!("`{}` is not a field", word.text)).with_hint(hint)
    })
}

pub(super) fn group(groups: &[QueryGroup], word: &Word) -> Result<usize, QueryError> {
    groups.iter().position(|group| same_name(&group.name, &word.text)).ok_or_else(|| {
        let names = groups.iter().map(|group| &*group.name);
        let hint = match nearest(&word.text, names.clone()) {
            Some(name) => format!("did you mean `is:{name}`?"),
            None if groups.is_empty() => "`groups` in game.yaml defines them".into(),
            None => format!("the groups are {}", names.collect::<Vec<_>>().join(", ")),
        };
        word.error(format!("`{}` is not a group", word.text)).with_hint(hint)
    })
}

pub(super) fn resolve(
    schema: &Schema,
    key: &Word,
    op: Op,
    value: &Word,
    order: &mut Vec<SortKey>,
) -> Result<Option<Expr>, QueryError> {
    match keyword(key).filter(|_| matches!(op, Op::Matches | Op::Equal)) {
        Some(Keyword::Has) => Ok(Some(Expr::Has(field(schema, value)?))),
        Some(Keyword::Order) => {
            // A name's hyphens do not count, so the sign needs no stripping.
            let descending = value.text.starts_with('-');
            order.push(SortKey { field: field(schema, value)?, descending });
            Ok(None)
        }
        None if asks_for_keyword(schema, key) => game_keyword(schema, op, value).map(Some),
        None => compare(schema, field(schema, key)?, op, value).map(Some),
    }
}

/// A game's own field of that name outranks `keyword:`.
pub(super) fn asks_for_keyword(schema: &Schema, key: &Word) -> bool {
    same_name(&key.text, "keyword") && schema.find_or_alias(&key.text).is_none()
}

fn game_keyword(schema: &Schema, op: Op, value: &Word) -> Result<Expr, QueryError> {
    let (keywords, typed) = (&schema.keywords, &value.text);
    let by_folded = || keywords.list.iter().position(|keyword| fold(&keyword.shown) == fold(typed));
    let Some(index) = keywords.find(typed).or_else(by_folded) else {
        let hint = match nearest(typed, keywords.names()) {
            Some(name) if name.contains(' ') => format!("did you mean `\"{name}\"`?"),
            Some(name) => format!("did you mean `{name}`?"),
            None if keywords.list.is_empty() => "`keywords` in game.yaml defines them".into(),
            None => format!("the keywords are {}", Vec::from_iter(keywords.names()).join(", ")),
        };
        return Err(value.error(format!("`{typed}` is not a keyword")).with_hint(hint));
    };
    match op {
        Op::Matches | Op::Equal => Ok(Expr::Keyword(index)),
        Op::NotEqual => Ok(Expr::Not(Box::new(Expr::Keyword(index)))),
        _ => Err(value
            .error("keywords have no order to compare by".into())
            .with_hint(format!("write `keyword:{typed}`"))),
    }
}

fn compare(schema: &Schema, index: usize, op: Op, value: &Word) -> Result<Expr, QueryError> {
    let def = &schema.fields[index];
    let unordered = || {
        let message = format!("`{}` has no order to compare by", def.name);
        Err(value.error(message).with_hint(format!("write `{}:{}`", def.name, value.text)))
    };
    match def.kind {
        FieldKind::Integer | FieldKind::Stat => number(schema, index, op, value),
        FieldKind::Text | FieldKind::RichText if op == Op::Matches => {
            Ok(Expr::Contains(index, fold(&value.text)))
        }
        FieldKind::Text | FieldKind::RichText => Ok(Expr::Text(index, op, fold(&value.text))),
        FieldKind::Enum => Ok(Expr::Number(index, op, variant(def, value)? as i64)),
        FieldKind::Flags => flags(def, index, op, value),
        FieldKind::Cost => match def.parse_cost(&value.text) {
            Ok(cost) => Ok(Expr::Cost(index, op, cost.text.into())),
            Err(part) => Err(value.error(format!("`{part}` is not a symbol of `{}`", def.name))),
        },
        _ if op.is_ordering() => unordered(),
        FieldKind::Boolean => {
            let yes = match &*value.text.to_lowercase() {
                "true" | "yes" => true,
                "false" | "no" => false,
                other => return Err(value.error(format!("`{other}` is not `yes` or `no`"))),
            };
            let set = Expr::Number(index, Op::Equal, 1);
            Ok(if yes == (op != Op::NotEqual) { set } else { Expr::Not(Box::new(set)) })
        }
        FieldKind::List | FieldKind::Set | FieldKind::Art => {
            let item = match def.variants.is_empty() {
                true => value.text.clone(),
                false => def.variants[variant(def, value)?].name.clone(),
            };
            let has = Expr::Item(index, item);
            let lacks = |has| Expr::All(vec![Expr::Has(index), Expr::Not(Box::new(has))]);
            Ok(if op == Op::NotEqual { lacks(has) } else { has })
        }
    }
}

fn number(schema: &Schema, index: usize, op: Op, value: &Word) -> Result<Expr, QueryError> {
    // In quotes, a stat is compared as it is printed, so `"2"` is not `"+2"`.
    let is_stat = schema.fields[index].kind == FieldKind::Stat;
    let is_as_printed = is_stat && value.quoted && matches!(op, Op::Matches | Op::Equal);
    match (value.text.parse(), decimal(&value.text)) {
        (Ok(_), _) if is_as_printed && value.text.starts_with('+') => {}
        (Ok(number), _) if is_as_printed => return Ok(Expr::PlainNumber(index, number)),
        (Ok(number), _) => return Ok(Expr::Number(index, op, number)),
        (_, Some(number)) if !is_as_printed => return Ok(Expr::Decimal(index, op, number)),
        _ => {}
    }
    let other = schema.find_or_alias(&value.text).filter(|_| !value.quoted);
    if let Some(other) = other.filter(|&other| schema.fields[other].is_number()) {
        return Ok(Expr::Fields(index, op, other));
    }
    if !value.quoted && same_name(&value.text, "printed") {
        return Ok(Expr::Printed(index, op));
    }
    // A word is more likely a mistyped field than a printed form, which is `?`, `X` or `1+*`.
    let printed = value.quoted || value.text.chars().filter(|c| c.is_alphabetic()).count() < 2;
    if is_stat && printed && !value.text.is_empty() && !op.is_ordering() {
        return Ok(Expr::Text(index, op, fold(&value.text)));
    }
    let numeric = schema.fields.iter().filter(|field| field.is_number());
    let hint = match nearest(&value.text, numeric.map(|field| &*field.name)) {
        Some(name) => format!("did you mean the field `{name}`?"),
        None => format!("write, for example, `{}>=3`", schema.fields[index].name),
    };
    Err(value.error(format!("`{}` is not a number", value.text)).with_hint(hint))
}

fn flags(def: &FieldDef, index: usize, op: Op, value: &Word) -> Result<Expr, QueryError> {
    match (def.parse_flags(&value.text), value.text.parse()) {
        (Some(bits), _) if op == Op::Matches && (def.within || bits == 0) => {
            Ok(Expr::Flags(index, Op::LessOrEqual, bits as i64))
        }
        (Some(bits), _) => Ok(Expr::Flags(index, op, bits as i64)),
        (None, Ok(count)) => Ok(Expr::Count(index, op, count)),
        (None, _)
            if ["m", "multi", "multicolor", "multicolour"]
                .iter()
                .any(|word| same_name(word, &value.text)) =>
        {
            let hint = format!("for the cards that have several, write `{}>=2`", def.name);
            Err(unknown_value(def, value).with_hint(hint))
        }
        (None, _) => Err(unknown_value(def, value)),
    }
}

fn variant(def: &FieldDef, value: &Word) -> Result<usize, QueryError> {
    // One letter will do, where only one value starts with it.
    let initial = |at: &usize| {
        def.variants[*at]
            .name
            .get(..1)
            .is_some_and(|initial| initial.eq_ignore_ascii_case(&value.text))
    };
    let mut starting = (0..def.variants.len()).filter(initial);
    let only = || starting.next().filter(|_| starting.next().is_none());
    def.find_variant(&value.text).or_else(only).ok_or_else(|| unknown_value(def, value))
}

fn unknown_value(def: &FieldDef, value: &Word) -> QueryError {
    let named = def.combinations.iter().map(|named| &*named.name);
    let names = def.variants.iter().map(|variant| &*variant.name).chain(named);
    let hint = match nearest(&value.text, names.clone()) {
        Some(name) if name.contains(' ') => format!("did you mean `\"{name}\"`?"),
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("it takes {}", names.collect::<Vec<_>>().join(", ")),
    };
    value.error(format!("`{}` is not a value of `{}`", value.text, def.name)).with_hint(hint)
}

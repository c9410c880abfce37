//! Reading a formula, such as `cost * 2 + max(power, 1)`.

use cardpress_core::model::formula::{Formula, Operator, Step};
use cardpress_core::model::schema::{FieldKind, Schema};
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt, brief, suggest};
use cardpress_source::yaml::{Node, Reader};

/// A formula is worked out for every card, and its brackets are read by recursion.
const MAX_CHARACTERS: usize = 500;
const SUM_SIGNS: &[(char, Operator)] =
    &[('+', Operator::Add), ('-', Operator::Subtract), ('−', Operator::Subtract)];
const PRODUCT_SIGNS: &[(char, Operator)] = &[
    ('*', Operator::Multiply),
    ('×', Operator::Multiply),
    ('/', Operator::Divide),
    ('÷', Operator::Divide),
    ('%', Operator::Remainder),
];
const FUNCTIONS: [(&str, Operator); 2] = [("min", Operator::Min), ("max", Operator::Max)];
const GRAMMAR: &str = "a formula has whole numbers, fields, + - * / %, brackets, min(…) and max(…)";

/// `schema` holds the fields above the one that has the formula.
pub(super) fn read(reader: &mut Reader<'_>, node: &Node<'_>, schema: &Schema) -> Option<Formula> {
    let text = reader.word(node)?;
    if text.chars().count() > MAX_CHARACTERS {
        let message = format!("a formula has at most {MAX_CHARACTERS} characters");
        return reader.fail(node, message, "give a part of it a field of its own");
    }
    let mut parser = Parser { rest: &text, schema, steps: Vec::new() };
    match parser.sum().and_then(|()| parser.end()) {
        Ok(()) => Some(Formula { steps: parser.steps }),
        Err(Mistake { part, message, hint }) => {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            let place = reader.within(node, &text, start..start + part.len());
            reader.report.push(place.error(message).with_hint(hint));
            None
        }
    }
}

struct Mistake<'a> {
    /// The part of the formula that is at fault.
    part: &'a str,
    message: String,
    hint: String,
}

/// Each method reads one kind of term, and adds its steps.
struct Parser<'a> {
    /// What is left to read.
    rest: &'a str,
    schema: &'a Schema,
    steps: Vec<Step>,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<(), Mistake<'a>> {
        self.chain(SUM_SIGNS, |parser| parser.chain(PRODUCT_SIGNS, Self::operand))
    }

    /// Reads terms that have any of these signs between them.
    fn chain(
        &mut self,
        signs: &[(char, Operator)],
        term: fn(&mut Self) -> Result<(), Mistake<'a>>,
    ) -> Result<(), Mistake<'a>> {
        term(self)?;
        while let Some((_, operator)) = signs.iter().find(|(sign, _)| self.take(*sign)) {
            term(self)?;
            self.steps.push(Step::Apply(*operator));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<(), Mistake<'a>> {
        if self.take('-') || self.take('−') {
            self.steps.push(Step::Number(0));
            self.operand()?;
            self.steps.push(Step::Apply(Operator::Subtract));
            return Ok(());
        }
        if self.take('(') {
            self.sum()?;
            return self.close();
        }
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.unexpected("a number or a field"));
        }
        self.rest = rest;
        if self.take('(') {
            return self.call(word);
        }
        let step = match word.parse() {
            Ok(number) => Step::Number(number),
            Err(_) => Step::Field(self.field(word)?),
        };
        self.steps.push(step);
        Ok(())
    }

    /// Reads what follows a function's name and its opening bracket.
    fn call(&mut self, name: &'a str) -> Result<(), Mistake<'a>> {
        let Some((_, operator)) =
            FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let message = format!("`{}` is not a function", brief(name));
            return Err(Mistake { part: name, message, hint: GRAMMAR.into() });
        };
        self.sum()?;
        while self.take(',') {
            self.sum()?;
            self.steps.push(Step::Apply(*operator));
        }
        self.close()
    }

    fn field(&self, name: &'a str) -> Result<usize, Mistake<'a>> {
        let mistake = |problem: &str, hint: String| {
            Err(Mistake { part: name, message: format!("`{}` {problem}", brief(name)), hint })
        };
        let found = self.schema.find(name).map(|index| (index, self.schema.fields[index].kind));
        match found {
            None if name.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                mistake("is not a whole number", "for one and a half times, write `* 3 / 2`".into())
            }
            None => {
                mistake("is not a field above this one", suggest(name, self.schema.field_names()))
            }
            Some((_, FieldKind::Text | FieldKind::RichText | FieldKind::Enum | FieldKind::Art)) => {
                mistake(
                    "has no number",
                    "use an integer, a stat, a boolean, a cost, flags or a list".into(),
                )
            }
            Some((index, _)) => Ok(index),
        }
    }

    fn close(&mut self) -> Result<(), Mistake<'a>> {
        if self.take(')') { Ok(()) } else { Err(self.unexpected("`)`")) }
    }

    fn end(&self) -> Result<(), Mistake<'a>> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.unexpected("a sign, such as `+`,")) }
    }

    fn unexpected(&self, wanted: &str) -> Mistake<'a> {
        Mistake { part: self.rest, message: format!("{wanted} belongs here"), hint: GRAMMAR.into() }
    }

    /// Passes over any spaces, and then over a character if that is next.
    fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).inspect(|rest| self.rest = rest).is_some()
    }
}

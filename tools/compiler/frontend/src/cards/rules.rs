//! Defaults, derived values, required and forbidden fields, and the rules of `game.yaml`.

use super::Card;
use crate::game::{Game, WrittenQuery};
use cardpress_core::model::derive::{derive, work_out};
use cardpress_core::model::formula::FormulaFault;
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt};
use cardpress_source::yaml::Reader;

/// `unknown` lists the fields that could not be read. A test that depends on one is not made.
fn judge(game: &Game, test: &WrittenQuery, card: &Card, unknown: &[usize]) -> Option<bool> {
    let known = !unknown.iter().any(|&field| test.condition.reads(&game.schema, field));
    known.then(|| test.condition.holds(&game.schema, &card.record()))
}

fn lacks(card: &Card, field: usize) -> bool {
    card.cells[field].get().is_empty()
}

/// Gives a card or a face its defaults and derived values.
pub(super) fn fill(
    reader: &mut Reader<'_>,
    game: &Game,
    card: &mut Card,
    unknown: &mut Vec<usize>,
) {
    let schema = &game.schema;
    for (field, rules) in game.fields.iter().enumerate() {
        let name = &schema.fields[field].name;
        if !lacks(card, field) || unknown.contains(&field) {
            continue;
        }
        let derivation = schema.fields[field].derivation.as_ref();
        if rules.default.is_some() || derivation.is_some() {
            let unread =
                derivation.is_some_and(|how| how.from.iter().any(|&from| unknown.contains(&from)));
            match rules
                .forbidden
                .as_ref()
                .map_or(Some(false), |test| judge(game, test, card, unknown))
            {
                Some(false) if !unread && has_result(reader, game, card, field) => {
                    let derived = Some(derive(schema, field, &card.record()))
                        .filter(|cell| !cell.get().is_empty());
                    card.cells[field] =
                        derived.or_else(|| rules.default.clone()).unwrap_or_default();
                }
                Some(true) => {}
                _ => unknown.push(field),
            }
        } else if let Some(test) = rules.required.as_ref().filter(|test| test.text.is_empty()) {
            let error = card.place(reader.source, None).error(format!("this card has no `{name}`"));
            reader.report.push(
                error
                    .with_hint(format!("add `{name}: …`"))
                    .with_related(&test.place, "every card needs one"),
            );
            unknown.push(field);
        }
    }
}

/// Reports a formula that has no result for this card, or one that its field does not allow.
fn has_result(reader: &mut Reader<'_>, game: &Game, card: &Card, field: usize) -> bool {
    let def = &game.schema.fields[field];
    let Some(formula) = def.derivation.as_ref().and_then(|how| how.formula.as_ref()) else {
        return true;
    };
    let (problem, hint) = match work_out(formula, &game.schema, &card.record()) {
        Ok(Some(result)) if !def.allows(result) => (
            format!("gives {result}, but it is {}", def.range()),
            "change the card, or keep the formula in range with `min(…)` or `max(…)`",
        ),
        Ok(_) => return true,
        Err(FormulaFault::DividesByZero) => (
            "divides by zero".into(),
            "change the card, or divide by `max(…, 1)`; a missing value counts as 0",
        ),
        Err(_) => ("gives a number that is too large".into(), "change the card, or the formula"),
    };
    let mut written = formula.fields().filter(|&field| !card.spans[field].is_empty());
    let is_zero = |field: &usize| card.cells[*field].number == Some(0);
    let culprit = formula.fields().find(is_zero).or_else(|| written.next());
    let message = format!("for this card, the formula of `{}` {problem}", def.name);
    let error = card.place(reader.source, culprit).error(message).with_hint(hint);
    let related = game.fields[field].derived_at.iter();
    reader
        .report
        .push(related.fold(error, |error, own| error.with_related(own, "the formula is here")));
    false
}

/// Reports the required and forbidden fields, and the rules, that a card or a face goes against.
pub(super) fn check(reader: &mut Reader<'_>, game: &Game, card: &Card, mut unknown: Vec<usize>) {
    let schema = &game.schema;
    let judge =
        |test: &WrittenQuery, card: &Card, unknown: &[usize]| judge(game, test, card, unknown);
    let when = |test: &WrittenQuery| match &*test.text {
        "" => String::new(),
        query => format!(" when `{query}`"),
    };
    let mut broken = Vec::new();
    for (field, rules) in
        game.fields.iter().enumerate().filter(|(field, _)| !unknown.contains(field))
    {
        let (name, absent) = (&schema.fields[field].name, lacks(card, field));
        let test = if absent { &rules.required } else { &rules.forbidden };
        let Some(test) = test.as_ref().filter(|test| judge(test, card, &unknown) == Some(true))
        else {
            continue;
        };
        let (message, hint) = match absent {
            true => (
                format!("`{name}` is required{}", when(test)),
                format!("add `{name}: …` to this card"),
            ),
            false => {
                (format!("`{name}` is forbidden{}", when(test)), "remove it from this card".into())
            }
        };
        let error = card.place(reader.source, Some(field)).error(message).with_hint(hint);
        reader.report.push(error.with_related(&test.place, "the rule is here"));
        broken.push(field);
    }
    unknown.extend(broken);
    for rule in &game.rules {
        let applies =
            rule.when.as_ref().is_none_or(|test| judge(test, card, &unknown) == Some(true));
        if !applies || judge(&rule.require, card, &unknown) != Some(false) {
            continue;
        }
        let written = |field: &usize| {
            rule.require.condition.reads(&game.schema, *field) && !card.spans[*field].is_empty()
        };
        let place = card.place(reader.source, (0..schema.fields.len()).find(written));
        let spelled = format!(
            "a card must match `{}`{}",
            rule.require.text,
            rule.when.as_ref().map(when).unwrap_or_default()
        );
        let message = rule.message.clone().unwrap_or(spelled);
        let diagnostic =
            if rule.is_warning { place.warning(message) } else { place.error(message) };
        reader.report.push(
            diagnostic
                .with_hint("change the card, or the rule")
                .with_related(&rule.require.place, "the rule is here"),
        );
    }
}

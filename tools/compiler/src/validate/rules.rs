//! Defaults, required and forbidden fields, and the rules of `game.yaml`.

use super::Card;
use crate::schema::{Game, Test};
use crate::source::Reader;

/// `unknown` lists the fields that could not be read. A test that depends on one is not made.
pub(super) fn apply(reader: &mut Reader<'_>, game: &Game, card: &mut Card, unknown: &[usize]) {
    let schema = &game.schema;
    let mut unknown = unknown.to_vec();
    let judge = |test: &Test, card: &Card, unknown: &[usize]| {
        let known = !unknown.iter().any(|&field| test.condition.reads(field));
        known.then(|| test.condition.holds(schema, &*card.cells))
    };
    let lacks = |card: &Card, field: usize| card.cells[field].get().is_empty();
    let when = |test: &Test| match &*test.query {
        "" => String::new(),
        query => format!(" when `{query}`"),
    };
    for (field, rules) in game.fields.iter().enumerate() {
        let name = &schema.fields[field].name;
        if !lacks(card, field) || unknown.contains(&field) {
            continue;
        }
        if let Some(default) = &rules.default {
            match rules.forbidden.as_ref().map_or(Some(false), |test| judge(test, card, &unknown)) {
                Some(false) => card.cells[field] = default.clone(),
                Some(true) => {}
                None => unknown.push(field),
            }
        } else if let Some(test) = rules.required.as_ref().filter(|test| test.query.is_empty()) {
            let error = card.place(reader.source, None).error(format!("this card has no `{name}`"));
            reader.report.push(
                error
                    .with_hint(format!("add `{name}: …`"))
                    .with_related(&test.place, "every card needs one"),
            );
            unknown.push(field);
        }
    }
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
        let written =
            |field: &usize| rule.require.condition.reads(*field) && !card.spans[*field].is_empty();
        let place = card.place(reader.source, (0..schema.fields.len()).find(written));
        let spelled = format!(
            "a card must match `{}`{}",
            rule.require.query,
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

//! Editing the cards of a file in place, and saying what changed.

use crate::cards::{Card, CardValidator, CardWriter, SHEET_ORDER, Value, WrittenFile, same};
use crate::import::plan::Plan;
use crate::import::{Report, prune};
use cardpress_source::diagnostic::{Location, brief};
use cardpress_source::yaml::{Document, Node};
use std::collections::{HashMap, HashSet};

/// A file's text with its cards updated and the `pruned` ones deleted, if any of that changes it. The
/// edited text is read again, and is kept only if each card in it means what it should.
pub(super) fn file(
    file: &WrittenFile,
    plans: &HashMap<u32, &Plan<'_>>,
    pruned: &HashSet<u32>,
    validator: &CardValidator,
    report: &mut Report,
) -> Option<String> {
    if !file.cards.iter().any(|card| pruned.contains(&card.id) || plans.contains_key(&card.id)) {
        return None;
    }
    // This text has been parsed before, so it cannot fail.
    let (source, document) = (&file.source, Document::parse(file.source.clone()).ok()?);
    let mut roots = document.roots().to_vec();
    let (mut changes, mut deleted, mut wanted) = (Vec::new(), Vec::new(), Vec::new());
    let nodes = roots.iter_mut().flat_map(Node::items_mut).filter(|node| node.is_map());
    for (card, node) in file.cards.iter().zip(nodes) {
        if pruned.contains(&card.id) {
            deleted.push(card);
            continue;
        }
        let plan = plans.get(&card.id);
        wanted.push(plan.map_or(card.meaning, |plan| plan.meaning));
        match plan {
            None => {}
            Some(plan) if plan.meaning == card.meaning => report.unchanged += 1,
            Some(Plan { entry, .. }) => {
                let fields = CardWriter::new(validator).update(node, &entry.card);
                changes.push(Change { id: card.id, old: &card.card, new: &entry.card, fields });
            }
        }
    }
    if changes.is_empty() && deleted.is_empty() {
        return None;
    }
    let sound = |text: &String| validator.meanings(text.clone()).is_ok_and(|read| read == wanted);
    let Some(text) = prune::without_cards(&document, roots, pruned).ok().filter(sound) else {
        let name = source.file.file_name().unwrap_or_default().display();
        let reason = format!("{name} cannot be updated in place without changing other values");
        let hint = "write out the values that its cards share through `&` and `*`";
        for card in changes
            .iter()
            .map(|change| change.new)
            .chain(deleted.iter().map(|deletion| &deletion.card))
        {
            report.skip(&card.name(), &Location::File(source.path.clone()), &reason, Some(hint));
        }
        return None;
    };
    changes.into_iter().for_each(|change| change.tell(report));
    deleted.into_iter().for_each(|card| report.delete(card.id, &card.card.name()));
    Some(text)
}

struct Change<'a> {
    id: u32,
    old: &'a Card,
    new: &'a Card,
    fields: Vec<String>,
}

impl Change<'_> {
    fn tell(mut self, report: &mut Report) {
        let count = self.fields.len();
        self.fields.retain(|field| field != SHEET_ORDER);
        report.moved += count - self.fields.len();
        if self.fields.is_empty() && count > 0 {
            report.unchanged += 1;
            return;
        }
        report.update(&format!("{} {}: {}", self.id, self.new.name(), self.fields.join(", ")));
        for (part, (new, old)) in self.new.parts().zip(self.old.parts()).enumerate() {
            let face = if part == 0 { String::new() } else { format!(" of face {part}") };
            for (field, value) in new.fields.iter().filter(|(field, _)| field != SHEET_ORDER) {
                if !same(value.as_ref(), old.get(field)) {
                    let change = difference(&text(old.get(field)), &text(value.as_ref()));
                    report.say(format!("  {field}{face}: {change}"));
                }
            }
        }
    }
}

fn text(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::Number(number)) => number.to_string(),
        Some(Value::Boolean(yes)) => yes.to_string(),
        Some(Value::Text(text)) => text.clone(),
        Some(Value::List(items)) => items.join(", "),
    }
}

/// `old → new` on one line. Long texts are shown from a little before they part.
pub(crate) fn difference(old: &str, new: &str) -> String {
    const CONTEXT_CHARS: usize = 16;
    let shared = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    let skipped = shared.saturating_sub(CONTEXT_CHARS);
    let shown = |text: &str| match text {
        "" => "nothing".to_owned(),
        _ => {
            let rest = String::from_iter(text.chars().skip(skipped)).replace('\n', " ¶ ");
            format!("`{}{}`", if skipped > 0 { "…" } else { "" }, brief(&rest))
        }
    };
    format!("{} → {}", shown(old), shown(new))
}

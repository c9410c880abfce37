//! Writing a card as a person would.

use crate::card::{Card, FACES};
use crate::draft::Value;
use crate::judge::Judge;
use cardpress_runtime::FieldKind;

/// Where a field is written.
#[derive(Clone, Copy)]
pub(crate) enum Within {
    /// On a line of its own, after this many spaces.
    Block(usize),
    /// Between `{` and `}`.
    Flow,
}

/// An item of a file's list of cards, with its line end.
pub(crate) fn card(card: &Card, judge: &Judge) -> String {
    format!("- {}\n", fields(card, Within::Block(2), judge))
}

fn fields(card: &Card, within: Within, judge: &Judge) -> String {
    let given = card.fields.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    let mut all: Vec<_> = given.map(|(name, value)| field(name, value, within, judge)).collect();
    all.extend((!card.faces.is_empty()).then(|| faces(&card.faces, within, judge)));
    all.join(&separator(within))
}

/// What comes between two fields.
pub(crate) fn separator(within: Within) -> String {
    match within {
        Within::Block(indent) => format!("\n{:indent$}", ""),
        Within::Flow => ", ".into(),
    }
}

pub(crate) fn faces(faces: &[Card], within: Within, judge: &Judge) -> String {
    let each = faces.iter().map(|face| match within {
        Within::Block(indent) => {
            format!("\n{:indent$}  - {}", "", fields(face, Within::Block(indent + 4), judge))
        }
        Within::Flow => format!("{{ {} }}", fields(face, within, judge)),
    });
    match within {
        Within::Block(_) => format!("{FACES}:{}", each.collect::<String>()),
        Within::Flow => format!("{FACES}: [{}]", each.collect::<Vec<_>>().join(", ")),
    }
}

/// `name: value`, from the key on, with no line end.
pub(crate) fn field(name: &str, value: &Value, within: Within, judge: &Judge) -> String {
    let kind = judge.kind(name);
    let is_prose = |text: &str| {
        (kind == Some(FieldKind::RichText) || text.contains('\n')) && fits_a_block(text, judge)
    };
    match (value, within) {
        (Value::Number(number), _) => format!("{name}: {number}"),
        (Value::Boolean(yes), _) => format!("{name}: {yes}"),
        (Value::List(items), _) => {
            let items: Vec<_> = items.iter().map(|item| scalar(item, Within::Flow)).collect();
            format!("{name}: [{}]", items.join(", "))
        }
        (Value::Text(text), Within::Block(indent)) if is_prose(text) => {
            let indented = |line: &str| match line {
                "" => "\n".into(),
                _ => format!("\n{:indent$}  {line}", ""),
            };
            format!("{name}: |{}", text.lines().map(indented).collect::<String>())
        }
        (Value::Text(text), _)
            if kind != Some(FieldKind::Text)
                && text.parse::<i64>().is_ok_and(|number| number.to_string() == *text) =>
        {
            format!("{name}: {text}")
        }
        (Value::Text(text), _) => format!("{name}: {}", scalar(text, within)),
    }
}

/// A line that starts as a field does would be taken for a slip of indentation.
fn fits_a_block(text: &str, judge: &Judge) -> bool {
    let is_field = |(start, _): (&str, &str)| judge.kind(start.trim_start()).is_some();
    !text.is_empty() && !text.lines().any(|line| line.split_once(": ").is_some_and(is_field))
}

/// Also quotes what an editor's YAML would take for a number or a truth value.
pub(crate) fn scalar(text: &str, within: Within) -> String {
    const SIGNS: &str = "-?:,[]{}#&*!|>'\"%@`“‘„";
    let typed = matches!(&*text.to_ascii_lowercase(), "" | "~" | "null" | "true" | "false")
        || text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let one_line = !text.contains(char::is_control);
    let needs_quotes = typed
        || !one_line
        || text.starts_with(|c| SIGNS.contains(c))
        || text.contains(": ")
        || text.contains(" #")
        || text.ends_with(':')
        || matches!(within, Within::Flow) && text.contains([',', '[', ']', '{', '}']);
    match needs_quotes {
        false => text.into(),
        true if one_line && text.contains(['"', '\\']) => format!("'{}'", text.replace('\'', "''")),
        true => serde_json::Value::from(text).to_string(),
    }
}

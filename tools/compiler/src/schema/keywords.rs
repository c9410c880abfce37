//! `keywords:`, whose wording and reminders are written once for all cards.

use crate::Diagnostic;
use crate::Place;
use crate::diagnostic::suggest;
use crate::source::{Entry, Node, Reader, Table};
use cardpress_runtime::internal::same_name;

/// Each line of each card is tried against them all.
const MAX_KEYWORDS: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Keywords {
    pub list: Vec<Keyword>,
    /// How a keyword is set, around `${keyword}`, and then its reminder, around `${reminder}`.
    pub keyword_style: String,
    pub reminder_style: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Keyword {
    pub name: String,
    /// The same, or its translation. A card may use either.
    pub shown: String,
    /// The names of its parameters.
    pub takes: Vec<String>,
    /// Empty for its name and then its parameters.
    pub text: String,
    pub reminder: String,
}

impl Keyword {
    /// What its wording may have in `${…}`.
    pub fn blanks(&self) -> Vec<&str> {
        self.takes.iter().map(String::as_str).chain(["name"]).collect()
    }
}

pub(super) fn read<'n>(reader: &mut Reader<'_>, top: &Table<'n>) -> Keywords {
    let mut list = Vec::<Keyword>::new();
    for (name, entry) in top.get("keywords").map(|node| reader.entries(node)).unwrap_or_default() {
        if list.len() == MAX_KEYWORDS {
            reader.fail::<()>(
                &entry.key,
                format!("a game has at most {MAX_KEYWORDS} keywords"),
                "remove some",
            );
            break;
        } else if name.is_empty() || name.contains(['{', '[', ']', '|', ',']) {
            let hint = "name it by its words alone, and list its parameters as `takes: [cost]`";
            reader.fail::<()>(&entry.key, format!("`{name}` cannot name a keyword"), hint);
        } else if list.iter().any(|known| same_name(&known.name, &name)) {
            reader.fail::<()>(
                &entry.key,
                format!("there is already a keyword `{name}`"),
                "remove one",
            );
        }
        list.push(keyword(reader, name, entry));
    }
    let [keyword_style, reminder_style] =
        [("keyword", "${keyword}"), ("reminder", "<i>(${reminder})</i>")].map(
            |(blank, default)| {
                top.get(&format!("{blank}_style"))
                    .map_or(default.into(), |node| wording(reader, Some(node), &[blank]))
            },
        );
    Keywords { list, keyword_style, reminder_style }
}

fn keyword<'n>(reader: &mut Reader<'_>, name: String, entry: &'n Entry<'n>) -> Keyword {
    // `Flying: It flies.` is short for `Flying: { reminder: It flies. }`.
    let short = Some(&entry.value).filter(|value| !value.is_map());
    let table = match short {
        Some(_) => Table::default(),
        None => reader.table(&entry.value, "a keyword", &["takes", "text", "reminder"]),
    };
    let takes = table
        .get("takes")
        .map_or(&[][..], Node::items)
        .iter()
        .filter_map(|node| reader.word(node))
        .collect();
    let blank = Keyword { shown: name.clone(), name, takes, ..Keyword::default() };
    let text = wording(reader, table.get("text"), &blank.blanks());
    let reminder = wording(reader, short.or(table.get("reminder")), &blank.blanks());
    Keyword { text, reminder, ..blank }
}

fn wording(reader: &mut Reader<'_>, node: Option<&Node<'_>>, blanks: &[&str]) -> String {
    let Some(node) = node.filter(|node| !node.is_empty()) else { return String::new() };
    reader.check_comment(node, false);
    let text = reader.prose(node).unwrap_or_default().trim().to_owned();
    let error = check_blanks(&text, blanks, reader.place(node));
    reader.report.extend(error);
    text
}

/// An error for the first `${…}` that is none of `blanks`.
pub(crate) fn check_blanks(text: &str, blanks: &[&str], place: Place) -> Option<Diagnostic> {
    let mut named = text.split("${").skip(1).map(|rest| rest.split('}').next().unwrap_or(rest));
    let unknown = named.find(|name| !blanks.contains(name))?;
    let error = place
        .narrowed(&format!("${{{unknown}}}"))
        .error(format!("`${{{unknown}}}` stands for nothing here"));
    Some(error.with_hint(suggest(unknown, blanks.iter().copied())))
}

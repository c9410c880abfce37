//! `game.yaml`: a game's fields, and the rules that its cards keep.

mod decks;
mod field;
mod game_keys;
pub(crate) mod json;
pub(crate) mod keywords;
mod layout_keys;
pub(crate) mod settings_json;
mod typed;

use crate::source::{Node, Reader, Source, parse};
use crate::{Diagnostic, Place};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::hash;
use cardpress_runtime::format::schema::{FieldDef, Group, Schema, Span};
use cardpress_runtime::internal::{Condition, OwnedCell, same_name};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Game {
    pub schema: Schema,
    /// One for each of the schema's fields.
    pub fields: Vec<FieldRules>,
    pub rules: Vec<Rule>,
    /// The cards whose faces each have a side.
    pub sides: Option<Test>,
    pub keywords: keywords::Keywords,
    /// Of the file's text.
    pub hash: u64,
}

/// What the compiler knows of a field, and the runtime need not.
#[derive(Debug, Default)]
pub(crate) struct FieldRules {
    pub required: Option<Test>,
    pub forbidden: Option<Test>,
    pub default: Option<OwnedCell>,
    pub help: Option<String>,
    /// A text that is the same in every language.
    pub untranslated: bool,
    /// The first whose test holds says how the value spans a card's faces.
    pub spans: Vec<(Option<Test>, Span)>,
}

/// A query of `game.yaml`. An empty one always holds.
#[derive(Debug)]
pub(crate) struct Test {
    pub query: String,
    pub condition: Condition,
    pub place: Place,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub when: Option<Test>,
    pub require: Test,
    pub message: Option<String>,
    pub is_warning: bool,
}

/// `None` if the file has an error, as cards cannot be judged by half a schema.
pub(crate) fn resolve(
    name: &str,
    source: &Arc<Source>,
    report: &mut Vec<Diagnostic>,
) -> Option<Game> {
    let before = report.len();
    let documents = parse(source, &|_| false, report)?;
    let reader = &mut Reader { source, report };
    let root = reader.only(&documents);
    let top = reader.table(
        root,
        "game.yaml",
        &[
            "title",
            "groups",
            "fields",
            "rules",
            "sides",
            "sequences",
            "decks",
            "language",
            "keywords",
            "keyword_style",
            "reminder_style",
        ],
    );
    top.get("title").into_iter().for_each(|node| reader.check_comment(node, false));
    let title = top.get("title").and_then(|node| reader.word(node)).unwrap_or_else(|| name.into());
    let sequences =
        top.get("sequences").map(|node| typed::sequences(reader, node)).unwrap_or_default();
    let language = top.get("language").and_then(|node| match reader.word(node)? {
        tag if crate::lang::is_tag(&tag) => Some(tag),
        tag => reader.fail(
            node,
            format!("`{tag}` is not a language tag"),
            "write one such as `en` or `pt-BR`",
        ),
    });
    let language = language.unwrap_or_else(|| "en".into());
    let mut schema = Schema {
        game: name.into(),
        languages: vec![language.clone()],
        language,
        title,
        fields: built_in_fields(),
        groups: Vec::new(),
        sequences,
        formats: Vec::new(),
    };

    let declared = top.get("fields").map(|node| field::declare(reader, node, &mut schema));
    if reader.report[before..].iter().any(Diagnostic::is_error) {
        // Each query that names the broken field would repeat the error.
        return None;
    }
    top.get("groups").into_iter().for_each(|node| groups(reader, node, &mut schema));
    let mut fields = vec![FieldRules::default(), FieldRules::default()];
    for (def, table) in schema.fields[fields.len()..].iter().zip(declared.iter().flatten()) {
        fields.push(field::rules(reader, def, table, &schema));
    }
    for (def, rules) in schema.fields.iter_mut().zip(&fields) {
        let query = |when: &Option<Test>| when.as_ref().map_or("", |test| &test.query).to_owned();
        def.required |= rules.required.as_ref().is_some_and(|test| test.query.is_empty());
        def.spans = rules.spans.iter().map(|(when, span)| (query(when), *span)).collect();
    }
    let rules = top.get("rules").map_or(&[][..], Node::items);
    let rules = rules.iter().filter_map(|node| rule(reader, node, &schema)).collect();
    let sides = top.get("sides").and_then(|node| field::condition(reader, node, &schema));
    schema.formats = decks::read(reader, top.get("decks"), &schema);
    let keywords = keywords::read(reader, &top);
    let game = Game { schema, fields, rules, sides, keywords, hash: hash(source.text.as_bytes()) };
    (!report[before..].iter().any(Diagnostic::is_error)).then_some(game)
}

impl Game {
    /// Whether a field may differ between languages, if only in its keywords and names.
    pub fn is_worded(&self, field: usize) -> bool {
        let def = &self.schema.fields[field];
        self.translates(field) || def.is_reference || def.kind() == FieldKind::RichText
    }

    /// Whether a translation may give this field.
    pub fn translates(&self, field: usize) -> bool {
        matches!(self.schema.fields[field].kind(), FieldKind::Text | FieldKind::RichText)
            && !self.fields[field].untranslated
    }
}

fn built_in_fields() -> Vec<FieldDef> {
    let id = FieldDef::new("id", "Id", FieldKind::Integer);
    let id = FieldDef { min: Some(1), max: Some(u32::MAX.into()), ..id };
    vec![id, FieldDef { required: true, ..FieldDef::new("name", "Name", FieldKind::Text) }]
}

fn groups<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, schema: &mut Schema) {
    for (name, entry) in reader.entries(node) {
        let taken = schema.groups.iter().map(|group| &*group.name).chain(["face", "back"]);
        if taken.into_iter().any(|own| same_name(own, &name)) {
            reader.fail::<()>(
                &entry.key,
                format!("there is already a group `{name}`"),
                "rename one",
            );
        }
        // A broken group still has a name, so that its uses are not errors too.
        let query = reader.query(&entry.value, schema).map(|(query, _)| query).unwrap_or_default();
        schema.groups.push(Group { name, query });
    }
}

fn test(reader: &mut Reader<'_>, node: &Node<'_>, schema: &Schema) -> Option<Test> {
    let (query, condition) = reader.query(node, schema)?;
    Some(Test { query, condition, place: reader.place(node) })
}

fn rule<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, schema: &Schema) -> Option<Rule> {
    let table = reader.table(node, "a rule", &["when", "require", "message", "severity"]);
    let when = table.get("when").and_then(|node| test(reader, node, schema));
    let message = table.get("message").and_then(|node| reader.word(node));
    let levels = [("error", false), ("warning", true)];
    let is_warning =
        table.get("severity").and_then(|node| reader.choice(node, "a severity", &levels));
    let Some(require) = table.get("require") else {
        return reader.lacks(
            &table,
            node,
            "this rule requires nothing",
            "add `require:` and a query",
        );
    };
    let require = test(reader, require, schema)?;
    Some(Rule { when, require, message, is_warning: is_warning.unwrap_or(false) })
}

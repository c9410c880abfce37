//! `game.yaml`: a game's fields, and the rules that its cards keep.

mod boosters;
mod decks;
mod derived;
mod field;
mod formula;
pub(crate) mod keys;
pub(crate) mod keywords;
mod order;

use boosters::WrittenBooster;
use cardpress_core::hash;
use cardpress_core::model::record::OwnedCell;
use cardpress_core::model::schema::{
    FaceCase, FaceRule, FieldDef, FieldKind, QueryGroup, Schema, Sequence, StageDef,
};
use cardpress_core::names::same_name;
use cardpress_core::query::Condition;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, Place};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Node, Reader, Table, parse};
use keys::{FILE, RULE, rule, top};
use std::sync::Arc;

/// A language's tag may be this long, which leaves room for its script, its region and a variant.
const MAX_TAG_BYTES: usize = 35;

/// All that `game.yaml` says. The schema goes into the blob, and the rest serves the compiler alone.
#[derive(Debug)]
pub struct Game {
    pub schema: Schema,
    /// There is one for each of the schema's fields.
    pub fields: Vec<FieldRules>,
    pub(crate) rules: Vec<Rule>,
    /// The cards that match have a side for each of their faces.
    pub(crate) sides: Option<WrittenQuery>,
    /// There is one for each of the schema's boosters.
    boosters: Vec<WrittenBooster>,
    /// A hash of the file's text.
    pub(crate) hash: u64,
}

/// What the compiler knows of a field, and the runtime need not.
#[derive(Debug, Default)]
pub struct FieldRules {
    pub(crate) required: Option<WrittenQuery>,
    pub(crate) forbidden: Option<WrittenQuery>,
    pub default: Option<OwnedCell>,
    pub help: Option<String>,
    /// It is a text that is the same in every language.
    pub(crate) untranslated: bool,
    /// Where its `derive` is written.
    pub(crate) derived_at: Option<Place>,
    /// The first case whose query holds gives a card with faces its value.
    pub(crate) face_cases: Vec<WrittenFaceCase>,
}

/// A query, and where `game.yaml` has it. An empty one always holds.
#[derive(Debug)]
pub(crate) struct WrittenQuery {
    pub text: String,
    pub condition: Condition,
    pub place: Place,
}

#[derive(Debug)]
pub(crate) struct WrittenFaceCase {
    pub when: Option<WrittenQuery>,
    pub rule: FaceRule,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub when: Option<WrittenQuery>,
    pub require: WrittenQuery,
    pub message: Option<String>,
    pub is_warning: bool,
}

/// Gives `None` if the file has an error, as cards cannot be judged by half a schema.
pub fn resolve(name: &str, source: &Arc<Source>, report: &mut Vec<Diagnostic>) -> Option<Game> {
    let before = report.len();
    let documents = parse(source, &|_| false, report)?;
    let reader = &mut Reader { source, report };
    let root = reader.only(&documents);
    let table = &FILE.read(reader, root);
    top::TITLE.node(table).into_iter().for_each(|node| reader.check_comment(node, false));
    let language = language(reader, table).unwrap_or_else(|| "en".into());
    let mut schema = Schema {
        game: name.into(),
        title: top::TITLE.read(reader, table).unwrap_or_else(|| name.into()),
        version: top::VERSION.read(reader, table).unwrap_or_default(),
        languages: vec![language.clone()],
        language,
        fields: built_in_fields(),
        sequences: sequences(reader, table),
        ..Schema::default()
    };

    let declared = field::declare(reader, table, &mut schema);
    if reader.report[before..].iter().any(Diagnostic::is_error) {
        // Each query that names the broken field would repeat the error.
        return None;
    }
    schema.keywords = keywords::read(reader, table, &schema.fields);
    for def in &mut schema.fields {
        def.takes_keywords = def.kind == FieldKind::RichText && !schema.keywords.list.is_empty();
    }
    add_groups(reader, table, &mut schema);
    let mut fields = vec![FieldRules::default(), FieldRules::default()];
    for (def, table) in schema.fields[fields.len()..].iter().zip(&declared) {
        fields.push(field::rules(reader, def, table, &schema));
    }
    for (def, rules) in schema.fields.iter_mut().zip(&fields) {
        def.required |= rules.required.as_ref().is_some_and(|query| query.text.is_empty());
        def.face_cases.extend(rules.face_cases.iter().map(|case| FaceCase {
            when: case.when.as_ref().map(|query| query.text.clone()).unwrap_or_default(),
            rule: case.rule,
        }));
    }
    let rules = top::RULES.read(reader, table).unwrap_or_default();
    let rules = rules.iter().filter_map(|node| read_rule(reader, node, &schema)).collect();
    let sides = top::SIDES.node(table).and_then(|node| yes_or_query(reader, node, &schema));
    schema.deck_formats = decks::read(reader, table, &schema);
    schema.order = order::order(reader, table, &schema);
    schema.quantity = order::quantity(reader, table, &schema);
    let boosters = boosters::read(reader, table, &schema);
    schema.boosters = boosters.iter().map(WrittenBooster::to_def).collect();
    let game = Game { schema, fields, rules, sides, boosters, hash: hash(source.text.as_bytes()) };
    (!report[before..].iter().any(Diagnostic::is_error)).then_some(game)
}

impl Game {
    /// Whether a field may differ between languages, if only in its keywords and names.
    pub fn is_worded(&self, field: usize) -> bool {
        let def = &self.schema.fields[field];
        self.translates(field) || def.is_reference || def.kind == FieldKind::RichText
    }

    /// Whether a translation may give this field.
    pub fn translates(&self, field: usize) -> bool {
        matches!(self.schema.fields[field].kind, FieldKind::Text | FieldKind::RichText)
            && !self.fields[field].untranslated
    }
}

/// Whether a word has the form of a language's tag, such as `en`, `pt-BR` or `zh-Hant`.
pub fn is_language_tag(tag: &str) -> bool {
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    tag.len() <= MAX_TAG_BYTES
        && tag.starts_with(|c: char| c.is_ascii_alphabetic())
        && tag.split(['-', '_']).all(is_part)
}

fn language(reader: &mut Reader<'_>, table: &Table<'_>) -> Option<String> {
    let node = top::LANGUAGE.node(table)?;
    let tag = reader.word(node)?;
    if is_language_tag(&tag) {
        return Some(tag);
    }
    reader.fail(node, format!("`{tag}` is not a language tag"), "write one such as `en` or `pt-BR`")
}

fn built_in_fields() -> Vec<FieldDef> {
    let id = FieldDef::new("id", "Id", FieldKind::Integer);
    let id = FieldDef { min: Some(1), max: Some(u32::MAX.into()), ..id };
    vec![id, FieldDef { required: true, ..FieldDef::new("name", "Name", FieldKind::Text) }]
}

fn add_groups(reader: &mut Reader<'_>, table: &Table<'_>, schema: &mut Schema) {
    for (name, entry) in top::GROUPS.read(reader, table).unwrap_or_default() {
        let names = schema.groups.iter().map(|group| &*group.name);
        let is_taken = names.chain(["face", "back"]).any(|known| same_name(known, &name));
        if is_taken {
            reader.reject(&entry.key, format!("there is already a group `{name}`"), "rename one");
        }
        // A broken group still has a name, so that its uses are not errors too.
        let query = reader.query(&entry.value, schema).map(|(query, _)| query).unwrap_or_default();
        schema.groups.push(QueryGroup { name, query });
    }
}

/// Each sequence is a list of stages, or a map from each stage to its steps.
fn sequences(reader: &mut Reader<'_>, table: &Table<'_>) -> Vec<Sequence> {
    let mut sequences = Vec::new();
    for (name, entry) in top::SEQUENCES.read(reader, table).unwrap_or_default() {
        let stages: Vec<(_, &[_])> = if entry.value.is_map() {
            let entries = reader.entries(&entry.value).into_iter();
            entries.map(|(_, stage)| (&stage.key, stage.value.items())).collect()
        } else {
            entry.value.items().iter().map(|stage| (stage, &[][..])).collect()
        };
        let stage = |(name, steps): (&Node<'_>, &[Node<'_>])| {
            let name = reader.word(name)?;
            Some(StageDef {
                name,
                steps: steps.iter().filter_map(|step| reader.word(step)).collect(),
            })
        };
        sequences.push(Sequence { name, stages: stages.into_iter().filter_map(stage).collect() });
    }
    sequences
}

fn query(reader: &mut Reader<'_>, node: &Node<'_>, schema: &Schema) -> Option<WrittenQuery> {
    let (text, condition) = reader.query(node, schema)?;
    Some(WrittenQuery { text, condition, place: reader.place(node) })
}

/// Reads `true`, which is the empty query, `false`, which is none, or a query.
fn yes_or_query(reader: &mut Reader<'_>, node: &Node<'_>, schema: &Schema) -> Option<WrittenQuery> {
    match node.as_str().map(str::to_lowercase).as_deref() {
        Some("false" | "no") => None,
        Some("true" | "yes") => {
            let condition = Condition::parse(schema, "").ok()?;
            Some(WrittenQuery { text: String::new(), condition, place: reader.place(node) })
        }
        _ => query(reader, node, schema),
    }
}

fn read_rule<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, schema: &Schema) -> Option<Rule> {
    let table = RULE.read(reader, node);
    let when = rule::WHEN.node(&table).and_then(|node| query(reader, node, schema));
    let message = rule::MESSAGE.read(reader, &table);
    let is_warning = rule::IS_WARNING.read(reader, &table).unwrap_or(false);
    let Some(require) = rule::REQUIRE.node(&table) else {
        let hint = "add `require:` and a query";
        return reader.lacks(&table, node, "this rule requires nothing", hint);
    };
    Some(Rule { when, require: query(reader, require, schema)?, message, is_warning })
}

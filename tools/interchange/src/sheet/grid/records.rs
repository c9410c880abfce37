//! A JSON or YAML list of records, as a row for each record and a column for each key.

use super::{Grid, GridRow, NumberStyle, bounds};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, Location, Place, PlaceExt};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Document, Entry, Kind, Node};
use serde_yaml::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

pub(crate) fn has_records_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    matches!(extension.to_str(), Some("json" | "jsonl" | "yaml" | "yml"))
}

pub(super) fn read(path: &Path, source: &Arc<Source>) -> Result<Grid, Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let roots = if extension == "json" || extension == "jsonl" {
        // This kind of value keeps the order of keys, which is the order of the columns.
        let values = serde_json::Deserializer::from_str(&source.text).into_iter::<Value>();
        let nodes = values.map(|value| value.map(node)).collect::<Result<Vec<_>, _>>();
        nodes.map_err(|error| crate::import::json::explain(path, error))?
    } else {
        Document::parse(source.clone())?.roots().to_vec()
    };
    let lists = match &roots[..] {
        [root] if extension != "jsonl" => find_lists("", root),
        all => vec![List { key: "", records: all }],
    };
    let all =
        || lists.iter().flat_map(|list| list.records.iter().map(move |record| (list.key, record)));
    if all().next().is_none() || !all().all(|(_, record)| record.is_map()) {
        return Err(Diagnostic::error(format!("`{}` is not a list of records", source.path))
            .with_hint(r#"give each card a record, as in `[{"name": "Oak", "cost": 2}]`"#));
    }

    let (mut columns, mut rows) = (Columns::default(), Vec::new());
    for (key, record) in all() {
        let mut cells = Vec::new();
        if lists.len() > 1 {
            columns.fill(&mut cells, "list", &Node::text(key));
        }
        columns.fill(&mut cells, "", record);
        bounds::check(path, [rows.len() + 2, columns.headers.len()].map(|side| side as u64))?;
        let location = match record.span.is_empty() {
            true => Location::file(path),
            false => {
                let line_end = source.line_of(record.span.start).range.end;
                Location::Place(Place::new(source, record.span.start..line_end))
            }
        };
        rows.push(GridRow { cells, details: BTreeMap::new(), location });
    }
    let location = Location::file(path);
    let warning = (!columns.too_deep.is_empty()).then(|| {
        let keys = Vec::from_iter(columns.too_deep).join("`, `");
        Diagnostic::warning(format!(
            "no cell can hold the lists of records under `{keys}`, so they are not read"
        ))
        .with_hint("give each of their values a key in the card's own record")
        .located(&location)
    });
    rows.insert(0, GridRow { cells: columns.headers, details: BTreeMap::new(), location });
    Ok(Grid {
        rows,
        starts_with_header: true,
        may_lack_rows: false,
        number_style: NumberStyle::Typed,
        warnings: Vec::from_iter(warning),
    })
}

fn node(value: Value) -> Node<'static> {
    match value {
        Value::Null | Value::Tagged(_) => Node::default(),
        Value::Bool(yes) => Node::text(yes.to_string()),
        Value::Number(number) => Node::text(number.to_string()),
        Value::String(text) => Node::text(text),
        Value::Sequence(items) => Node::list(items.into_iter().map(node)),
        Value::Mapping(entries) => Node::map(
            entries
                .into_iter()
                .map(|(key, value)| Entry::new(key.as_str().unwrap_or_default(), node(value))),
        ),
    }
}

/// Some records, and the key that they are under.
struct List<'n> {
    key: &'n str,
    records: &'n [Node<'static>],
}

/// Lists may be wrapped, as in `{"version": 2, "heroes": […], "spells": […]}`.
fn find_lists<'n>(key: &'n str, node: &'n Node<'static>) -> Vec<List<'n>> {
    if let Kind::List(records) = &node.kind {
        return vec![List { key, records }];
    }
    let lists = node.entries().iter().flat_map(|entry| find_lists(entry.name(), &entry.value));
    lists.filter(|list| list.records.iter().any(Node::is_map)).collect()
}

#[derive(Default)]
struct Columns {
    headers: Vec<String>,
    indexes: HashMap<String, usize>,
    too_deep: BTreeSet<String>,
}

impl Columns {
    /// A record inside a record gives columns such as `stats power`.
    fn fill(&mut self, cells: &mut Vec<String>, header: &str, value: &Node<'_>) {
        let text = match &value.kind {
            Kind::Map { entries, .. } => {
                // A record's own keys come first, and win over those that `<<` merges in.
                let mut seen = BTreeSet::new();
                for entry in entries.iter().filter(|entry| seen.insert(entry.name())) {
                    self.fill(cells, format!("{header} {}", entry.name()).trim(), &entry.value);
                }
                return;
            }
            Kind::List(items) if items.is_empty() => String::new(),
            Kind::List(items) => match items.iter().map(Node::as_str).collect::<Option<Vec<_>>>() {
                Some(texts) => serde_json::Value::from(texts).to_string(),
                None => {
                    self.too_deep.insert(header.into());
                    return;
                }
            },
            Kind::Scalar { text, .. } if !value.is_plain() || !matches!(&**text, "~" | "null") => {
                text.to_string()
            }
            _ => String::new(),
        };
        let column = *self.indexes.entry(header.into()).or_insert_with(|| {
            self.headers.push(header.into());
            self.headers.len() - 1
        });
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
}

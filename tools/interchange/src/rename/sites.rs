//! The values of each kind of file that may name a field, and the syntax in which each does so.

use cardpress_core::model::schema::{FieldKind, ID, NAME, Schema};
use cardpress_core::names::same_name;
use cardpress_source::yaml::{Kind, Node};

/// Under each of these keys of a layout, the keys are the designer's own names.
const NAMED_MAPS: [&str; 6] = ["colors", "styles", "tags", "card_styles", "finishes", "languages"];
/// The values of these keys of a layout are taken as they are written, even if they hold a `${`.
const LITERAL_KEYS: [&str; 12] = [
    "name",
    "on",
    "without",
    "split",
    "leads",
    "headings",
    "separated_by",
    "characters",
    "substitute",
    "keep_case",
    "fonts",
    "symbols",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileKind {
    Game,
    Layout,
    /// It holds cards, or their translations.
    Cards,
    /// It is a language's `game.yaml`.
    Glossary,
}

/// How a value names fields.
#[derive(Clone, Copy)]
pub(super) enum Syntax<'a> {
    /// The whole value is a field's name.
    Name,
    /// Inside a layout's `each`, a query may also test the items, which come from `item_field`.
    Query {
        item_field: Option<usize>,
    },
    /// It is a list of fields to sort by, such as `set -cost`.
    Order,
    Formula,
    /// It is a layout's text, path or colour, with `${field|filter}` in it.
    Template,
    /// It is a card's text or a keyword's wording, in which a parameter hides a field.
    RichText {
        parameters: &'a [String],
    },
}

impl Syntax<'_> {
    /// Whether a card shows the value of a field that is named in this way.
    pub fn prints(self) -> bool {
        matches!(self, Self::Template | Self::RichText { .. })
    }
}

const QUERY: Syntax<'static> = Syntax::Query { item_field: None };
const CARD_TEXT: Syntax<'static> = Syntax::RichText { parameters: &[] };

/// A key or a value that may name a field.
pub(super) struct Site<'a> {
    pub node: &'a Node<'a>,
    pub syntax: Syntax<'a>,
}

/// The sites of one document. One that an alias repeats is listed each time.
pub(super) fn list<'a>(kind: FileKind, root: &'a Node<'a>, schema: &'a Schema) -> Vec<Site<'a>> {
    let mut finder = Finder { schema, sites: Vec::new() };
    match kind {
        FileKind::Game => finder.game(root),
        FileKind::Layout => finder.layout(root, None),
        FileKind::Cards => root.items().iter().for_each(|card| finder.card(card)),
        FileKind::Glossary => finder.glossary(root),
    }
    finder.sites
}

/// The value of a key, however the key is cased or spaced. It is empty if the map lacks the key.
pub(super) fn get<'a>(map: &'a Node<'a>, key: &str) -> &'a Node<'a> {
    static EMPTY: Node<'static> = Node { span: 0..0, kind: Kind::Empty };
    let entry = map.entries().iter().find(|entry| same_name(entry.name(), key));
    entry.map_or(&EMPTY, |entry| &entry.value)
}

struct Finder<'a> {
    schema: &'a Schema,
    sites: Vec<Site<'a>>,
}

impl<'a> Finder<'a> {
    /// Adds a single value, or each value of a list.
    fn add(&mut self, node: &'a Node<'a>, syntax: Syntax<'a>) {
        let scalars = node.items().iter().filter(|item| item.as_str().is_some());
        self.sites.extend(scalars.map(|node| Site { node, syntax }));
    }

    fn is_rich_text(&self, name: &str) -> bool {
        let field = self.schema.find(name);
        field.is_some_and(|field| self.schema.fields[field].kind == FieldKind::RichText)
    }

    fn game(&mut self, game: &'a Node<'a>) {
        self.add(get(game, "order"), Syntax::Order);
        self.add(get(game, "quantity"), Syntax::Name);
        self.add(get(game, "sides"), QUERY);
        for group in get(game, "groups").entries() {
            self.add(&group.value, QUERY);
        }
        for field in get(game, "fields").entries() {
            self.add(&field.key, Syntax::Name);
            self.field(field.name(), &field.value);
        }
        for rule in get(game, "rules").items() {
            self.add(get(rule, "when"), QUERY);
            self.add(get(rule, "require"), QUERY);
        }
        for format in get(game, "decks").entries() {
            self.deck_format(&format.value);
        }
        for pack in get(game, "packs").entries() {
            pack.value.items().iter().for_each(|slot| self.slot(slot));
        }
        self.keywords(game);
    }

    fn slot(&mut self, slot: &'a Node<'a>) {
        self.add(get(slot, "from"), QUERY);
        self.add(get(slot, "fallback"), QUERY);
        for weighted in get(slot, "from").entries() {
            self.add(&weighted.key, QUERY);
        }
    }

    fn field(&mut self, name: &str, field: &'a Node<'a>) {
        self.add(get(field, "required"), QUERY);
        self.add(get(field, "forbidden"), QUERY);
        self.add(get(get(field, "derive"), "from"), Syntax::Name);
        self.add(get(get(field, "derive"), "formula"), Syntax::Formula);
        for case in get(field, "faces").items() {
            self.add(get(case, "when"), QUERY);
        }
        if self.is_rich_text(name) {
            self.add(get(field, "default"), CARD_TEXT);
        }
    }

    fn deck_format(&mut self, format: &'a Node<'a>) {
        self.add(get(format, "banned"), QUERY);
        self.add(get(format, "count_by"), Syntax::Name);
        self.add(get(get(format, "within"), "field"), Syntax::Name);
        for limit in get(format, "limits").items() {
            self.add(get(limit, "when"), QUERY);
        }
        for zone in get(format, "zones").entries() {
            self.add(get(&zone.value, "holds"), QUERY);
            self.add(get(&zone.value, "alone"), QUERY);
            for pair in get(&zone.value, "pairs").items() {
                self.add(pair, QUERY);
            }
        }
    }

    /// A game and its glossaries word their keywords under the same keys.
    fn keywords(&mut self, file: &'a Node<'a>) {
        let known = &self.schema.keywords.list;
        for keyword in get(file, "keywords").entries() {
            let def = known.iter().find(|def| same_name(&def.name, keyword.name()));
            let syntax = def.map_or(CARD_TEXT, |def| Syntax::RichText { parameters: &def.takes });
            // A keyword that is not a map is its reminder alone.
            self.add(&keyword.value, syntax);
            self.add(get(&keyword.value, "text"), syntax);
            self.add(get(&keyword.value, "reminder"), syntax);
        }
    }

    fn glossary(&mut self, glossary: &'a Node<'a>) {
        for field in get(glossary, "fields").entries() {
            self.add(&field.key, Syntax::Name);
        }
        for words in get(glossary, "words").entries() {
            self.add(&words.key, Syntax::Template);
            self.add(&words.value, Syntax::Template);
        }
        self.keywords(glossary);
    }

    fn card(&mut self, card: &'a Node<'a>) {
        for entry in card.entries() {
            if same_name(entry.name(), "faces") {
                entry.value.items().iter().for_each(|face| self.card(face));
                continue;
            }
            self.add(&entry.key, Syntax::Name);
            if self.is_rich_text(entry.name()) {
                self.add(&entry.value, CARD_TEXT);
            }
        }
    }

    /// Visits any part of a layout. Texts, paths and colours stand under many keys, so a value is
    /// taken for a template unless its key says otherwise.
    fn layout(&mut self, node: &'a Node<'a>, item_field: Option<usize>) {
        if node.as_str().is_some() {
            return self.add(node, Syntax::Template);
        }
        if !node.is_map() {
            return node.items().iter().for_each(|item| self.layout(item, item_field));
        }
        let item_field = self.item_field(node, item_field);
        for entry in node.entries() {
            let is = |keys: &[&str]| keys.iter().any(|key| same_name(key, entry.name()));
            if is(&["when"]) {
                self.add(&entry.value, Syntax::Query { item_field });
            } else if is(&["each", "repeat", "field"]) {
                self.add(&entry.value, Syntax::Name);
            } else if is(&NAMED_MAPS) {
                // A named colour may be used inside any `each`, and test the `index` there.
                let item_field = is(&["colors"]).then_some(NAME);
                entry
                    .value
                    .entries()
                    .iter()
                    .for_each(|entry| self.layout(&entry.value, item_field));
            } else if !is(&LITERAL_KEYS) {
                self.layout(&entry.value, item_field);
            }
        }
    }

    /// The field that the items come from within an element, given that of its container.
    fn item_field(&self, element: &Node<'_>, outer: Option<usize>) -> Option<usize> {
        let Some(each) = get(element, "each").as_str() else { return outer };
        if each.parse::<u32>().is_ok() {
            return Some(ID);
        }
        let name = each.trim_start_matches("${").trim_end_matches('}');
        self.schema.find(name).or(outer).or(Some(NAME))
    }
}

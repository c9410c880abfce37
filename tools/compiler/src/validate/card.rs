//! Reading one card's fields.

use super::{ART_FOLDER, ArtUse, Card, rules, slips, value};
use crate::diagnostic::{Fix, brief, suggest};
use crate::schema::Game;
use crate::source::{Entry, Folder, Kind, Node, Reader};
use crate::{Diagnostic, Place};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::cards::ITEM_SEPARATOR;
use cardpress_runtime::format::schema::{ID, NAME};
use cardpress_runtime::internal::{OwnedCell, nearest};

pub(super) fn read(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    game: &Game,
    assets: &Folder,
    art: &mut Vec<ArtUse>,
    index: usize,
) -> Card {
    let (fields, before) = (&game.schema.fields, reader.report.len());
    let line = reader.source.text[node.span.clone()].lines().next().unwrap_or_default();
    let mut card = Card {
        cells: vec![OwnedCell::default(); fields.len()].into(),
        spans: vec![0..0; fields.len()].into(),
        head: node.span.start..node.span.start + line.len(),
        sound: false,
        id: None,
        hash: 0,
    };
    let mut rest = slips::entries(node);
    let mut given: Vec<Option<&Entry<'_>>> = vec![None; fields.len()];
    // Fields that were meant to have a value, but could not be read. No rule is judged by them.
    let mut unknown = Vec::new();
    while let [entry, after @ ..] = rest {
        rest = after;
        let Some(field) = find_field(reader, entry, game, &mut unknown) else { continue };
        // An id names one card, so a merge does not copy it.
        if entry.merged && (field == ID || given[field].is_some()) {
            continue;
        }
        if let Some(first) = given[field] {
            reader.twice(&first.key, &entry.key);
            // With two in a row, the rest is another card that lacks its dash.
            let next = after.first().and_then(|next| game.schema.find(next.key.as_str()?));
            if matches!(field, ID | NAME) && next.is_some_and(|next| given[next].is_some()) {
                break;
            }
            continue;
        }
        given[field] = Some(entry);
        card.spans[field] = entry.value.span.start as u32..entry.value.span.end as u32;
        let split = slips::split_by_commas(reader, after, &game.schema);
        if split > 0 && entry.value.is_plain() && entry.value.span.start > entry.key.span.end {
            reader.quote(entry.value.span.start..after[split - 1].key.span.end);
            rest = &after[split..];
            unknown.push(field);
            continue;
        }
        if entry.value.as_str().is_some() {
            slips::check_swallowed(reader, &entry.value, &game.schema);
        }
        let cell = match fields[field].kind() {
            FieldKind::Art => Some(find_art(reader, &entry.value, assets, art, index)),
            _ => value::read(reader, &entry.value, &fields[field], &game.fields[field]),
        };
        match cell {
            Some(cell) => card.cells[field] = cell,
            None => unknown.push(field),
        }
    }
    let lacks = |field: usize| card.cells[field].get().is_empty() && !unknown.contains(&field);
    let head = || card.place(reader.source, None);
    if lacks(ID) {
        let error = head().error("this card has no id");
        // What has no name either may be no card at all.
        reader.report.push(match id_fix(&head(), node, given[ID]).filter(|_| !lacks(NAME)) {
            Some(fix) => error.with_hint("run `cardpress fix` to give it one").with_fix(fix),
            None => error.with_hint("add `id: …`, with a number that no other card has"),
        });
    }
    if lacks(NAME) {
        reader.report.push(head().error("this card has no name").with_hint("add `name: …`"));
    }
    rules::apply(reader, game, &mut card, &unknown);
    card.seal(game);
    reader.report[before..].iter_mut().for_each(|diagnostic| diagnostic.set_card(card.id()));
    card.sound = !reader.report[before..].iter().any(Diagnostic::is_error);
    card
}

fn find_field(
    reader: &mut Reader<'_>,
    entry: &Entry<'_>,
    game: &Game,
    unknown: &mut Vec<usize>,
) -> Option<usize> {
    let key = reader.text(&entry.key)?;
    game.schema.find(&key).or_else(|| {
        let names = || game.schema.fields.iter().map(|field| &*field.name);
        let unspaced = key.split_once(':').and_then(|(name, _)| game.schema.find(name));
        let meant = unspaced
            .or_else(|| game.schema.find_or_alias(&key))
            .or_else(|| game.schema.find(nearest(&key, names())?));
        unknown.extend(meant);
        let has_colon = reader.source.text[entry.key.span.end..].trim_start().starts_with(':');
        let under_bar = reader.source.text[..entry.key.span.start].trim_end().ends_with(": |");
        let hint = match meant {
            _ if under_bar => "if this is the text of the `|` above, indent it further".into(),
            Some(field) if !has_colon => {
                format!("write `{}: …`, with a colon and a space", game.schema.fields[field].name)
            }
            None if !has_colon => {
                "if this is the rest of the value before it, quote that value".into()
            }
            Some(field) => format!("did you mean `{}`?", game.schema.fields[field].name),
            None => format!("declare it in game.yaml, or {}", suggest(&key, names())),
        };
        reader.fail(&entry.key, format!("`{}` is not a field", brief(&key)), hint)
    })
}

fn find_art(
    reader: &mut Reader<'_>,
    node: &Node<'_>,
    assets: &Folder,
    art: &mut Vec<ArtUse>,
    card: usize,
) -> OwnedCell {
    let mut names = Vec::new();
    for item in node.items().iter().filter(|item| !value::is_null(item)) {
        let Some(typed) = reader.word(item).filter(|typed| !typed.is_empty()) else { continue };
        reader.check_comment(item, false);
        let name = assets.find(ART_FOLDER, &typed).map(|(name, _)| name).map_err(|why| {
            let (message, hint) = assets.explain(ART_FOLDER, &typed, why);
            reader.fail::<()>(item, message, hint)
        });
        names.push(name.map_or_else(|_| typed.clone(), String::from));
        art.push(ArtUse {
            typed,
            name: name.ok().map(String::from),
            span: item.span.clone(),
            card,
        });
    }
    OwnedCell { number: None, text: names.join(&ITEM_SEPARATOR.to_string()).into() }
}

/// How to write an id into a card, in the card's own style.
fn id_fix(head: &Place, node: &Node<'_>, id: Option<&Entry<'_>>) -> Option<Fix> {
    let (source, start) = (&head.source, node.span.start);
    let text = &source.text[start..];
    let insert = |at: usize, before, after| Fix::NewId { span: at..at, before, after };
    Some(match (id, &node.kind) {
        (Some(id), _) if id.value.is_empty() && source.text[..id.value.span.end].ends_with(':') => {
            insert(id.value.span.end, " ", String::new())
        }
        // `id: null` and `id: ""`, but not an alias of one.
        (Some(Entry { key, value, .. }), _) => {
            let own = value.span.start > key.span.end
                && matches!(&source.text[value.span.clone()], "null" | "~" | "\"\"" | "''");
            own.then(|| Fix::NewId { span: value.span.clone(), before: "", after: String::new() })?
        }
        (None, Kind::Map { flow: true, entries }) => {
            let inside = text.strip_prefix('{').filter(|_| !entries.is_empty())?.trim_start();
            insert(source.text.len() - inside.len(), "id: ", ", ".into())
        }
        (None, _) => {
            let after = format!("{}{}", source.newline_at(start), " ".repeat(head.column() - 1));
            insert(start, "id: ", after)
        }
    })
}

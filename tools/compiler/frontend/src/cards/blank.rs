//! The least that a new card must say.

use super::CardFile;
use crate::game::Game;
use cardpress_core::model::schema::{FieldDef, FieldKind};
use cardpress_source::files::Folder;
use cardpress_source::yaml::{Entry, Node};

/// A card with an id, a name, and some value for each field that the game requires of it. The
/// game's other rules may still refuse it.
pub fn blank_card(game: &Game, id: u32, name: &str, assets: &Folder) -> Node<'static> {
    let mut node =
        Node::map([Entry::new("id", Node::plain(id)), Entry::new("name", Node::text(name))]);
    // One value may make the game require another, so the card is read again after each.
    while let Some(def) = first_missing(game, &node, assets) {
        *node.entry(&def.name) = first_value(def);
    }
    node
}

fn first_missing<'a>(game: &'a Game, node: &Node<'_>, assets: &Folder) -> Option<&'a FieldDef> {
    let card = CardFile::of_node(game, node, assets).cards.pop()?;
    let mut fields = game.schema.fields.iter().zip(&game.fields).zip(&card.cells);
    let missing = fields.find(|((def, rules), cell)| {
        let is_required =
            rules.required.as_ref().is_some_and(|test| card.meets(&test.condition, game));
        is_required && cell.get().is_empty() && node.get(&def.name).is_none()
    });
    missing.map(|((def, _), _)| def)
}

fn first_value(def: &FieldDef) -> Node<'static> {
    let word = def.variants.first().map_or(&def.label, |variant| &variant.name);
    match def.kind {
        FieldKind::Integer | FieldKind::Stat => Node::plain(def.clamped(1)),
        FieldKind::Boolean => Node::plain(false),
        FieldKind::List | FieldKind::Set | FieldKind::Flags => Node::list([Node::text(word)]),
        FieldKind::Cost => {
            Node::text(format!("{{{}}}", def.symbols.first().map_or("0", |symbol| &symbol.name)))
        }
        FieldKind::Art => Node::default(),
        _ if def.is_color => Node::text("gray"),
        _ => Node::text(word),
    }
}

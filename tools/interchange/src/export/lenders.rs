//! Finding the cards whose art a modified card borrows.

use cardpress_runtime::{Card, CardId, Chain, Database, FieldKind};

/// [`cardpress_compiler::Compiler::bake_at`] bakes only its cards' art, and a chain may give them that of these others.
pub fn art_lenders<'a>(db: &'a Database, chain: &'a Chain) -> impl Iterator<Item = CardId> + 'a {
    let is_art = |name: &str| db.field(name).is_some_and(|field| field.kind() == FieldKind::Art);
    let changes =
        chain.iter().map(|(_, change)| change).filter(move |change| is_art(change.field()));
    changes.flat_map(|change| {
        let files = change.operand().to_string();
        let has = |card: &Card<'_>, file: &str| {
            let own = card.get(change.field()).and_then(|value| value.as_list());
            own.is_some_and(|list| list.iter().any(|name| name == file.trim()))
        };
        let rows = || db.cards().flat_map(|card| card.faces().chain([card]));
        let files = files.trim_matches(['[', ']']).split(',');
        Vec::from_iter(files.filter_map(|file| Some(rows().find(|row| has(row, file))?.id())))
    })
}

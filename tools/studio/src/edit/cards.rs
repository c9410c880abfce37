//! Finding, adding and deleting whole cards and their translations.

use super::draft::Draft;
use super::error::EditError;
use super::files::{FileName, Top};
use super::nodes::{self, card_id};
use cardpress_frontend::cards::{CardFile, blank_card, new_id};
use cardpress_frontend::lang::{STAMP_KEY, stamp_of_card};
use cardpress_source::diagnostic::DiagnosticExt;
use cardpress_source::yaml::{Entry, Kind, Node};
use std::collections::BTreeSet;

pub(super) const FACES: &str = "faces";
/// The file that a game's first card goes in, and so does a language's.
const FIRST_FILE: &str = "cards.yaml";
const NEW_NAME: &str = "New card";

fn gone(id: u32) -> EditError {
    EditError::failed(
        format!("the card {id} is no longer in the game's files"),
        "it may have been deleted in an editor",
    )
}

impl Draft<'_> {
    /// The values of the file that has a card, or its translation.
    fn roots_with(
        &mut self,
        id: u32,
        language: Option<&str>,
    ) -> Result<Option<&mut Vec<Node<'static>>>, EditError> {
        let Some(file) = self.file_with(id, language)? else { return Ok(None) };
        let name = FileName::of_cards(&self.sources, file);
        Ok(Some(self.roots(&name)?))
    }

    /// A card as its file has it, or its translation. It does not have this draft's changes.
    pub fn saved_card(
        &self,
        id: u32,
        language: Option<&str>,
    ) -> Result<Option<Node<'static>>, EditError> {
        let Some(file) = self.file_with(id, language)? else { return Ok(None) };
        Ok(self.cache.parse(file)?.cards().find(|card| card_id(card) == Some(id)).cloned())
    }

    /// A card, to change.
    pub fn card(&mut self, id: u32) -> Result<&mut Node<'static>, EditError> {
        self.roots_with(id, None)?.and_then(|roots| find(roots, id)).ok_or_else(|| gone(id))
    }

    /// A card's translation, to change. If it has none yet, one is started.
    pub fn translation(&mut self, id: u32, tag: &str) -> Result<&mut Node<'static>, EditError> {
        let stamp = self.stamp(id)?;
        let file = self.file_with(id, Some(tag))?.or(self.card_files(Some(tag)).pop());
        let name = match file {
            Some(file) => FileName::of_cards(&self.sources, file),
            None => FileName { top: Top::Cards, name: format!("lang/{tag}/{FIRST_FILE}") },
        };
        let roots = self.roots(&name)?;
        if find(roots, id).is_none() {
            let entries =
                [Entry::new("id", Node::plain(id)), Entry::new(STAMP_KEY, Node::text(stamp))];
            insert(roots, None, Node::map(entries));
        }
        find(roots, id).ok_or_else(|| gone(id))
    }

    /// The mark that a card's translation has if it is up to date.
    pub fn stamp(&self, id: u32) -> Result<String, EditError> {
        let card = self.saved_card(id, None)?.ok_or_else(|| gone(id))?;
        let read = CardFile::of_node(&self.game, &card, &self.sources.assets).cards.pop();
        Ok(stamp_of_card(&self.game, &read.ok_or_else(|| gone(id))?))
    }

    pub fn confirm_translation(&mut self, id: u32, tag: &str) -> Result<(), EditError> {
        let stamp = self.stamp(id)?;
        *nodes::get_or_add(self.translation(id, tag)?, STAMP_KEY) = Node::text(stamp);
        Ok(())
    }

    fn unused_id(&self) -> u32 {
        new_id(|id| self.file_with(id, None).is_ok_and(|file| file.is_some()))
    }

    /// Adds a card that says as little as the game allows, and gives its id.
    pub fn add_card(&mut self, after: Option<u32>) -> Result<u32, EditError> {
        let id = self.unused_id();
        let mut card = blank_card(&self.game, id, NEW_NAME, &self.sources.assets);
        let read = CardFile::of_node(&self.game, &card, &self.sources.assets);
        // Where the game's rules refuse such a card, one that keeps them already is copied.
        if read.diagnostics.iter().any(|found| found.is_error())
            && let Some(model) = after.or_else(|| self.first_id())
        {
            card = self.card(model)?.clone();
            *nodes::get_or_add(&mut card, "id") = Node::plain(id);
            *nodes::get_or_add(&mut card, "name") = Node::text(NEW_NAME);
        }
        let neighbours = after.map(|after| self.file_with(after, None)).transpose()?.flatten();
        let name = match neighbours.or(self.card_files(None).pop()) {
            Some(file) => FileName::of_cards(&self.sources, file),
            None => FileName { top: Top::Cards, name: FIRST_FILE.into() },
        };
        insert(self.roots(&name)?, after, card);
        Ok(id)
    }

    fn first_id(&self) -> Option<u32> {
        let mut files = self.card_files(None).into_iter();
        files.find_map(|file| self.cache.parse(file).ok()?.cards().find_map(card_id))
    }

    /// Adds a copy right after a card, and gives its id.
    pub fn duplicate_card(&mut self, id: u32) -> Result<u32, EditError> {
        let (copy_id, mut copy) = (self.unused_id(), self.card(id)?.clone());
        *nodes::get_or_add(&mut copy, "id") = Node::plain(copy_id);
        let roots = self.roots_with(id, None)?.ok_or_else(|| gone(id))?;
        mark_as_copy(&mut copy, roots);
        if nodes::get(&copy, FACES).is_some() {
            for face in nodes::get_or_add(&mut copy, FACES).items_mut() {
                mark_as_copy(face, roots);
            }
        }
        insert(roots, Some(id), copy);
        Ok(copy_id)
    }

    /// Deletes a card, and its translation in each language.
    pub fn delete_card(&mut self, id: u32) -> Result<(), EditError> {
        remove(self.roots_with(id, None)?.ok_or_else(|| gone(id))?, id);
        for tag in self.game.schema.languages.clone().iter().skip(1) {
            self.roots_with(id, Some(tag))?.into_iter().for_each(|roots| remove(roots, id));
        }
        Ok(())
    }
}

fn find<'a>(roots: &'a mut [Node<'static>], id: u32) -> Option<&'a mut Node<'static>> {
    roots.iter_mut().flat_map(Node::items_mut).find(|card| card_id(card) == Some(id))
}

/// Puts a card after the one with an id, or else last. It is written as its neighbour is.
fn insert(roots: &mut Vec<Node<'static>>, after: Option<u32>, mut card: Node<'static>) {
    let is_neighbour = |node: &Node<'_>| after.is_some() && card_id(node) == after;
    let holder = roots.iter().position(|root| root.items().iter().any(is_neighbour));
    let Some(root) = holder.or(roots.len().checked_sub(1)).map(|index| &mut roots[index]) else {
        return roots.push(Node::list([card]));
    };
    // In such a file each card is a part of its own, after a `---`.
    if root.is_map() {
        return roots.push(card);
    }
    let cards = root.make_list();
    let index = cards.iter().position(is_neighbour).map_or(cards.len(), |index| index + 1);
    if let Kind::Map { flow, .. } = &mut card.kind {
        *flow = cards[..index].last().is_some_and(nodes::is_flow);
    }
    cards.insert(index, card);
}

fn remove(roots: &mut [Node<'static>], id: u32) {
    for root in roots {
        if let Kind::List(cards) = &mut root.kind {
            cards.retain(|card| card_id(card) != Some(id));
        } else if card_id(root) == Some(id) {
            *root = Node::list([]);
        }
    }
}

/// Two cards with one name would make `[[Name]]` mean either. The earlier copies lie in `roots`.
fn mark_as_copy(card: &mut Node<'static>, roots: &[Node<'static>]) {
    let name_of = |card: &Node<'_>| Some(nodes::get(card, "name")?.as_str()?.trim().to_owned());
    let Some(name) = name_of(card) else { return };
    let cards = roots.iter().flat_map(Node::items);
    let faces = cards.clone().filter_map(|card| nodes::get(card, FACES)).flat_map(Node::items);
    let taken = BTreeSet::from_iter(cards.chain(faces).filter_map(name_of));
    let mut names = (1..).map(|number| match number {
        1 => format!("{name} copy"),
        _ => format!("{name} copy {number}"),
    });
    let free = names.find(|name| !taken.contains(name)).unwrap_or_default();
    *nodes::get_or_add(card, "name") = Node::text(free);
}

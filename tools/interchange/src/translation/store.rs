//! From translations to the files of `lang/<tag>/`.

use super::node::{Node, Writer, find};
use super::{Offer, Report, changes, is_unchanged, mark_key};
use crate::card::FACES;
use crate::edit::Editor;
use crate::write::CARDS_IN_A_FILE;
use crate::yaml::Within;
use cardpress_compiler::internal::{Judge, Key, Phrase, Shape, Tree, count, is_tag};
use cardpress_compiler::{Diagnostic, Project};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const GLOSSARY: &str = "game.yaml";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One language's folder, which need not exist.
pub(super) struct Store {
    pub tag: String,
    pub phrases: Vec<Phrase>,
    folder: PathBuf,
    shown: String,
}

impl Store {
    pub fn open(project: &Project, game: &str, tag: &str) -> Result<Self, Diagnostic> {
        let parent = format!("cards-src/{game}/lang");
        // A language has one folder, however its tag is spelled.
        let names = entries(&project.root().join(&parent));
        let names = Vec::from_iter(names.iter().filter_map(|path| path.file_name()?.to_str()));
        let known = find(names.iter().copied(), tag).filter(|_| is_tag(tag));
        let tag = known.map_or(tag, |at| names[at]);
        let (phrases, shown) = (project.compiler(game)?.phrases(tag)?, format!("{parent}/{tag}"));
        Ok(Self { tag: tag.into(), phrases, folder: project.root().join(&shown), shown })
    }

    pub fn has_glossary(&self) -> bool {
        self.folder.join(GLOSSARY).exists()
    }

    /// Plans the files that take the offers in, and says what changes.
    pub fn accept(
        &self,
        offers: &BTreeMap<Key, Offer>,
        judge: &Judge,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        let changes = changes(&self.phrases, offers);
        let (mut glossary, mut cards) = (Node::default(), BTreeMap::<u32, Node>::new());
        for (key, text) in &changes {
            let node = match key {
                Key::Glossary(path) => path.iter().fold(&mut glossary, |node, key| node.at(key)),
                Key::Card { id, face: None, field } => cards.entry(*id).or_default().at(field),
                Key::Card { id, face: Some(face), field } => {
                    cards.entry(*id).or_default().at(FACES).item(*face).at(field)
                }
            };
            *node = Node::Text(text.clone());
        }
        self.write_glossary(&glossary, judge, report)?;
        for path in card_files(&self.folder) {
            if path != self.folder.join(GLOSSARY) && !cards.is_empty() {
                self.edit(&path, judge, Writer(Some(judge)), report, |tree| {
                    let id = &tree.pairs()[find(tree.pairs().iter().map(|p| &*p.key), "id")?];
                    let Shape::Text(id) = &id.value.shape else { return None };
                    cards.remove(&id.trim().parse().ok()?)
                })?;
            }
        }
        self.add_cards(&cards, judge, report);

        let current = |phrase: &Phrase| Some((mark_key(&phrase.key), phrase.stamp.clone()?));
        let current = BTreeSet::from_iter(self.phrases.iter().filter_map(current));
        let fresh = changes.iter().filter(|change| current.contains(change)).map(|(key, _)| key);
        let fresh = BTreeSet::from_iter(fresh);
        let [mut new, mut updated, mut confirmed, mut unchanged] = [0; 4];
        for phrase in &self.phrases {
            *match offers.get(&phrase.key) {
                None => continue,
                Some(_) if phrase.translation.is_none() => &mut new,
                Some(offer) if !is_unchanged(phrase, &offer.text) => &mut updated,
                Some(_) if phrase.is_stale && fresh.contains(&mark_key(&phrase.key)) => {
                    &mut confirmed
                }
                Some(_) => &mut unchanged,
            } += 1;
        }
        let (dry, tag) = (if report.dry_run { "dry run: " } else { "" }, &self.tag);
        report.lines.push(format!(
            "{dry}{tag}: {}, {updated} updated, {confirmed} confirmed, {unchanged} unchanged",
            count(new, "new translation")
        ));
        Ok(())
    }

    fn write_glossary(
        &self,
        node: &Node,
        judge: &Judge,
        report: &mut Report,
    ) -> Result<(), Diagnostic> {
        let path = self.folder.join(GLOSSARY);
        if node.is_empty() {
            return Ok(());
        }
        let mut text = String::new();
        if self.has_glossary() {
            if Tree::read(&path)?.iter().any(|tree| !tree.pairs().is_empty()) {
                let take = |tree: &Tree| (!tree.pairs().is_empty()).then(|| node.clone());
                return self.edit(&path, judge, Writer(None), report, take);
            }
            let old = read(&path)?;
            let comments = old.lines().filter(|line| line.trim_start().starts_with('#'));
            text.extend(comments.flat_map(|line| [line, "\n"]));
        }
        text += &(Writer(None).body(node, Within::Block(0)) + "\n");
        let verb = if report.dry_run { "would write" } else { "wrote" };
        report.lines.push(format!("{verb} {}/{GLOSSARY}", self.shown));
        report.outputs.push((path, text.into()));
        Ok(())
    }

    fn add_cards(&self, cards: &BTreeMap<u32, Node>, judge: &Judge, report: &mut Report) {
        let names = (1..).map(|number| format!("cards-{number:02}.yaml"));
        let names = names.filter(|name| self.folder.join(name).symlink_metadata().is_err());
        for (cards, name) in Vec::from_iter(cards).chunks(CARDS_IN_A_FILE).zip(names) {
            let each = cards.iter().map(|(id, node)| {
                format!("- id: {id}\n  {}\n", Writer(Some(judge)).body(node, Within::Block(2)))
            });
            let verb = if report.dry_run { "would write" } else { "wrote" };
            let what = count(cards.len(), "card");
            report.lines.push(format!("{verb} {what} to {}/{name}", self.shown));
            report.outputs.push((self.folder.join(name), Vec::from_iter(each).join("\n").into()));
        }
    }

    /// Lays what `take` gives over each map at the top of a file. The result is read again, and is
    /// kept only if it means what it should.
    fn edit(
        &self,
        path: &Path,
        judge: &Judge,
        writer: Writer<'_>,
        report: &mut Report,
        mut take: impl FnMut(&Tree) -> Option<Node>,
    ) -> Result<(), Diagnostic> {
        let (text, trees) = (read(path)?, items(Tree::read(path)?));
        let (mut editor, mut wanted, mut changed) = (Editor::new(&text, judge), Vec::new(), false);
        for tree in &trees {
            let mut whole = Node::of(tree);
            if let Some(node) = take(tree) {
                writer.merge(&mut editor, &text, tree, &node);
                whole.overlay(&node);
                changed |= !whole.means(&Node::of(tree));
            }
            wanted.push(whole);
        }
        if !changed {
            return Ok(());
        }
        let inside = path.strip_prefix(&self.folder).unwrap_or(path);
        let shown = format!("{}/{}", self.shown, inside.display());
        let new = editor.finish().unwrap_or_default();
        let found =
            parse(&new)?.map(|trees| Node::List(items(trees).iter().map(Node::of).collect()));
        if !found.is_some_and(|found| found.means(&Node::List(wanted))) {
            let message =
                format!("`{shown}` cannot be updated in place without changing other values");
            return Err(Diagnostic::error(message)
                .with_hint("write out the values that it shares through `&` and `*`"));
        }
        let had_mark =
            std::fs::read(path).is_ok_and(|old| old.starts_with(BYTE_ORDER_MARK.as_bytes()));
        let start = if had_mark { BYTE_ORDER_MARK } else { "" };
        let verb = if report.dry_run { "would update" } else { "updated" };
        report.lines.push(format!("{verb} {shown}"));
        report.outputs.push((path.into(), [start, &new].concat().into()));
        Ok(())
    }
}

fn items(documents: Vec<Tree>) -> Vec<Tree> {
    let items = |document: Tree| match document.shape {
        Shape::List(items) => items,
        _ => vec![document],
    };
    documents.into_iter().flat_map(items).collect()
}

/// The text that the spans of [`Tree::read`] are in.
fn read(path: &Path) -> Result<String, Diagnostic> {
    let mut text = String::new();
    let done = crate::json::open(path)?.read_to_string(&mut text);
    done.map_err(|error| Diagnostic::io("read", path, &error))?;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// `None` if it is not YAML. A tree can be read only from a file.
fn parse(text: &str) -> Result<Option<Vec<Tree>>, Diagnostic> {
    use std::hash::{BuildHasher, RandomState};
    let name = format!("cardpress-{:016x}.yaml", RandomState::new().hash_one(std::process::id()));
    let path = std::env::temp_dir().join(name);
    let failed = |error| Diagnostic::io("write", &path, &error);
    let written = std::fs::File::create_new(&path).map_err(failed)?.write_all(text.as_bytes());
    let trees = written.map(|()| Tree::read(&path).ok());
    std::fs::remove_file(&path).and(trees).map_err(failed)
}

/// What is in a folder and not hidden, sorted.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = folder.read_dir().into_iter().flatten().flatten();
    let visible = all.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths = Vec::from_iter(visible.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn card_files(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match path.is_dir() {
            true => card_files(&path),
            false => Vec::from_iter((extension == "yaml" || extension == "yml").then_some(path)),
        }
    };
    entries(folder).into_iter().flat_map(within).collect()
}

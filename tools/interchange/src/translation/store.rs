//! From translations to the files of `lang/<tag>/`.

use super::node::{Node, Writer, find};
use super::{Offer, Report, changes, is_unchanged, mark_key};
use crate::card::FACES;
use crate::edit::Editor;
use crate::judge::{self, Judge, Shape, Tree, WrittenFile};
use crate::write::CARDS_IN_A_FILE;
use crate::yaml::Within;
use cardpress_compiler::{Diagnostic, Project};
use cardpress_frontend::game::is_language_tag;
use cardpress_frontend::phrases::{Key, Phrase, phrases};
use cardpress_source::diagnostic::{DiagnosticExt, count};
use cardpress_source::files::confine;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

const GLOSSARY: &str = "game.yaml";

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
        let entries = project.root().join(&parent).read_dir().into_iter().flatten().flatten();
        let mut names =
            Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        names.sort();
        let known = find(names.iter().map(String::as_str), tag).filter(|_| is_language_tag(tag));
        let tag = known.map_or(tag, |at| &names[at]);
        let (phrases, shown) =
            (phrases(&judge::sources(project, game)?, tag)?, format!("{parent}/{tag}"));
        let folder = project.root().join(&shown);
        for path in [&folder, &folder.join(GLOSSARY)] {
            confine(project.root(), path).map_err(|error| Diagnostic::io("read", path, &error))?;
        }
        Ok(Self { tag: tag.into(), phrases, folder, shown })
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
        for (shown, path) in judge.translation_files(&self.tag) {
            if cards.is_empty() {
                break;
            }
            edit(&WrittenFile::read(path)?, shown, judge, Writer(Some(judge)), report, |tree| {
                let id = &tree.pairs()[find(tree.pairs().iter().map(|p| &*p.key), "id")?];
                let Shape::Text(id) = &id.value.shape else { return None };
                cards.remove(&id.trim().parse().ok()?)
            })?;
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
        if node.is_empty() {
            return Ok(());
        }
        let (path, shown) = (self.folder.join(GLOSSARY), format!("{}/{GLOSSARY}", self.shown));
        let mut text = String::new();
        if self.has_glossary() {
            let file = WrittenFile::read(&path)?;
            if file.items()?.iter().any(|tree| !tree.pairs().is_empty()) {
                let take = |tree: &Tree| (!tree.pairs().is_empty()).then(|| node.clone());
                return edit(&file, &shown, judge, Writer(None), report, take);
            }
            let comments = file.text().lines().filter(|line| line.trim_start().starts_with('#'));
            text.extend(comments.flat_map(|line| [line, "\n"]));
        }
        text += &(Writer(None).body(node, Within::Block(0)) + "\n");
        report.create(&shown, (path, text.into()));
        Ok(())
    }

    fn add_cards(&self, cards: &BTreeMap<u32, Node>, judge: &Judge, report: &mut Report) {
        let names = (1..).map(|number| format!("cards-{number:02}.yaml"));
        let names = names.filter(|name| self.folder.join(name).symlink_metadata().is_err());
        for (cards, name) in Vec::from_iter(cards).chunks(CARDS_IN_A_FILE).zip(names) {
            let each = cards.iter().map(|(id, node)| {
                format!("- id: {id}\n  {}\n", Writer(Some(judge)).body(node, Within::Block(2)))
            });
            let what = format!("{} to {}/{name}", count(cards.len(), "card"), self.shown);
            report.create(&what, (self.folder.join(name), Vec::from_iter(each).join("\n").into()));
        }
    }
}

/// Lays what `take` gives over each map at the top of a file. The result is read again, and is
/// kept only if it means what it should.
fn edit(
    file: &WrittenFile,
    shown: &str,
    judge: &Judge,
    writer: Writer<'_>,
    report: &mut Report,
    mut take: impl FnMut(&Tree) -> Option<Node>,
) -> Result<(), Diagnostic> {
    let (mut editor, mut wanted, mut changed) = (Editor::new(file.text(), judge), vec![], false);
    for tree in &file.items()? {
        let mut whole = Node::of(tree);
        if let Some(node) = take(tree) {
            writer.merge(&mut editor, file.text(), tree, &node);
            whole.overlay(&node);
            changed |= !whole.means(&Node::of(tree));
        }
        wanted.push(whole);
    }
    if !changed {
        return Ok(());
    }
    let wanted = Node::List(wanted);
    let is_sound = |text: &String| {
        Tree::items(text)
            .is_ok_and(|items| Node::List(items.iter().map(Node::of).collect()).means(&wanted))
    };
    let text = editor.finish().filter(is_sound).ok_or_else(|| {
        let message = format!("`{shown}` cannot be updated in place without changing other values");
        Diagnostic::error(message)
            .with_hint("write out the values that it shares through `&` and `*`")
    })?;
    report.update(shown, (file.path().into(), file.encode(&text)));
    Ok(())
}

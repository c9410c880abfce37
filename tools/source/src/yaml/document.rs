//! Changing the values of a YAML file, and no byte around them.
//!
//! A caller changes a copy of the file's tree. The editor compares it with the tree that was read,
//! and rewrites only what differs, so comments, blank lines and the order of keys all stay. Then it
//! reads the new text, and gives it only if it means what the changed tree does.

use super::editor::Editor;
use super::parse::parse_for_editing;
use super::{Kind, Node, Style};
use crate::diagnostic::{Diagnostic, DiagnosticExt, Location};
use crate::text::Source;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Each round of edits writes out the aliases of what the round before changed.
const MAX_ROUNDS: usize = 8;

/// A YAML file of any shape, which can be changed.
#[derive(Debug)]
pub struct Document {
    source: Arc<Source>,
    roots: Vec<Node<'static>>,
}

/// What to do when a changed value is also used elsewhere, through `&` and `*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shared {
    Refuse,
    /// The old value is written out in each place that used it.
    WriteOut,
}

impl Document {
    /// It fails with the first error in the file's syntax.
    pub fn parse(source: Arc<Source>) -> Result<Self, Diagnostic> {
        let roots = parse_for_editing(&source)?.into_iter().map(Node::into_owned).collect();
        Ok(Self { source, roots })
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The value of each part of the file. `---` parts them, so most files have one, and a file
    /// that holds only comments has none.
    pub fn roots(&self) -> &[Node<'static>] {
        &self.roots
    }

    /// The file's text with the values of `wanted`, which is a changed copy of [`Self::roots`].
    pub fn rewrite(&self, wanted: &[Node<'_>], shared: Shared) -> Result<String, Diagnostic> {
        // A text under `|` would swallow a comment that is indented below it. In quotes it does not.
        let in_quotes = || Vec::from_iter(wanted.iter().cloned().map(without_blocks));
        let mut text = self.edit(wanted, 1).or_else(|| self.edit(&in_quotes(), 1));
        if shared == Shared::WriteOut {
            text = text.or_else(|| self.edit(wanted, MAX_ROUNDS));
        }
        text.ok_or_else(|| self.refusal())
    }

    /// Changes values where they are written, so that each alias of one changes with it. The result
    /// thus differs from `wanted` wherever such an alias stands.
    pub fn rewrite_through_aliases(&self, wanted: &[Node<'_>]) -> Result<Self, Diagnostic> {
        let text = Editor::run(&self.source, &self.roots, wanted, true, &[])
            .ok_or_else(|| self.refusal())?;
        Self::parse(Source::from_text(&self.source.path, text)).map_err(|_| self.refusal())
    }

    /// Edits the text, and gives it if it then means what is wanted.
    fn edit(&self, wanted: &[Node<'_>], rounds: usize) -> Option<String> {
        let mut edited: Option<Self> = None;
        for round in 0..rounds {
            let old = edited.as_ref().unwrap_or(self);
            let run = |orphans| Editor::run(&old.source, &old.roots, wanted, round == 0, orphans);
            let mut text = run(&[])?;
            let orphans = if rounds > 1 { orphans(&old.source.text, &text) } else { Vec::new() };
            if !orphans.is_empty() {
                text = run(&orphans)?;
            }
            let next = Self::parse(Source::from_text(&self.source.path, text)).ok()?;
            let is_done = next.roots.len() == wanted.len()
                && next.roots.iter().zip(wanted).all(|(read, wanted)| read.means(wanted));
            if is_done {
                return Some(next.source.text.clone());
            }
            edited = Some(next);
        }
        None
    }

    fn refusal(&self) -> Diagnostic {
        let path = &self.source.path;
        let message = format!("`{path}` cannot be updated in place without changing other values");
        Diagnostic::error(message)
            .with_hint("write out the values that it shares through `&` and `*`")
            .located(&Location::File(path.clone()))
    }
}

/// The aliases whose anchors an edit has taken away.
fn orphans(before: &str, after: &str) -> Vec<String> {
    let anchors = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || "[]{},".contains(c));
        BTreeSet::from_iter(words.filter_map(|word| Some(format!("*{}", word.strip_prefix('&')?))))
    };
    anchors(before).difference(&anchors(after)).cloned().collect()
}

/// The same values, with each text that would be written under `|` in quotes.
fn without_blocks(mut node: Node<'_>) -> Node<'_> {
    match &mut node.kind {
        Kind::Scalar { style: style @ Style::Block, .. } => *style = Style::Quoted,
        Kind::Empty | Kind::Scalar { .. } => {}
        Kind::List(items) => *items = items.drain(..).map(without_blocks).collect(),
        Kind::Map { entries, .. } => {
            for entry in entries {
                entry.value = without_blocks(std::mem::take(&mut entry.value));
            }
        }
    }
    node
}

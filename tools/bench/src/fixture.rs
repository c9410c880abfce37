//! Temporary projects that hold a built-in game and real cards.

use crate::corpus::Corpus;
use crate::{ROOT, Result};
use cardpress_compiler::{Project, Severity};
use cardpress_runtime::Database;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Fixture {
    pub corpus: &'static Corpus,
    folder: TempDir,
}

impl Fixture {
    /// The whole corpus as it is, built.
    pub fn pool(corpus: &'static Corpus) -> Result<Self> {
        let pool = Self::empty(corpus)?;
        for (name, text) in corpus.files()? {
            fs::write(pool.cards().join(name), text)?;
        }
        pool.build()?;
        Ok(pool)
    }

    /// Another project of this game, with no cards yet. It starts with this one's baked assets.
    pub fn sibling(&self) -> Result<Self> {
        let sibling = Self::empty(self.corpus)?;
        copy_folder(&self.path("build/cache"), &sibling.path("build/cache"))?;
        Ok(sibling)
    }

    /// The same random cards each time.
    pub fn sample(&self, count: usize) -> Result<Vec<u32>> {
        let db = Database::open(self.blob())?;
        // The Cairo peer draws one face.
        let plain = db.cards().filter(|card| card.faces().len() == 0);
        let mut ids: Vec<_> = plain.map(|card| card.id().get()).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut ids);
        // Nor does it draw the other card styles, which are turned or have rows and columns.
        ids.retain(|&id| {
            db.card(id).is_some_and(|card| card.style().is_ok_and(|style| style == "default"))
        });
        ids.truncate(count);
        Ok(ids)
    }

    /// Another project of the whole corpus, not built, where a sample of the cards have `<id>.jpg`.
    pub fn with_art(&self, count: usize, paint: fn(u32) -> Result<Vec<u8>>) -> Result<Self> {
        let (ids, project) = (self.sample(count)?, self.sibling()?);
        let save = |id: &u32| -> Result<()> {
            Ok(fs::write(project.art().join(format!("{id}.jpg")), paint(*id)?)?)
        };
        ids.par_iter().try_for_each(|id| save(id).map_err(|error| error.to_string()))?;
        project.add_cards("", |id| match ids.contains(&id) {
            true => format!("- id: {id}\n  art: {id}.jpg"),
            false => format!("- id: {id}"),
        })?;
        Ok(project)
    }

    fn empty(corpus: &'static Corpus) -> Result<Self> {
        let fixture = Self { corpus, folder: tempfile::tempdir()? };
        let [cards, assets] =
            ["cards-src", "assets-src"].map(|top| format!("{top}/{}", corpus.game));
        let root = Path::new(ROOT);
        fs::create_dir_all(fixture.cards())?;
        fs::copy(root.join(cards).join("game.yaml"), fixture.cards().join("game.yaml"))?;
        copy_folder(&root.join(&assets), &fixture.path(&assets))?;
        fs::create_dir_all(fixture.art())?;
        Ok(fixture)
    }

    /// Adds the corpus, with each card's `- id:` line rewritten by `head`.
    pub fn add_cards(&self, prefix: &str, mut head: impl FnMut(u32) -> String) -> Result<()> {
        for (name, text) in self.corpus.files()? {
            let mut edited = String::with_capacity(text.len());
            for line in text.lines() {
                match line.strip_prefix("- id: ") {
                    Some(id) => edited += &head(id.parse()?),
                    None => edited += line,
                }
                edited.push('\n');
            }
            fs::write(self.cards().join(format!("{prefix}{name}")), edited)?;
        }
        Ok(())
    }

    /// Builds with a new compiler, which remembers nothing, and gives the number of cards.
    pub fn build(&self) -> Result<usize> {
        let project = Project::open(self.folder.path()).map_err(|error| error.to_string())?;
        let outcome = project.compiler(self.corpus.game).map_err(|e| e.to_string())?.build();
        match outcome.diagnostics().iter().find(|found| found.severity() == Severity::Error) {
            Some(error) => Err(error.to_string().into()),
            None => Ok(outcome.card_count()),
        }
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join(inside)
    }

    pub fn blob(&self) -> PathBuf {
        self.path(&format!("build/{}.cards", self.corpus.game))
    }

    pub fn layout(&self) -> PathBuf {
        self.path(&format!("assets-src/{}/layout.yaml", self.corpus.game))
    }

    pub fn art(&self) -> PathBuf {
        self.path(&format!("assets-src/{}/art", self.corpus.game))
    }

    pub fn cards(&self) -> PathBuf {
        self.path(&format!("cards-src/{}", self.corpus.game))
    }
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

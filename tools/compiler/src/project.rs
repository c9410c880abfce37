//! A project's folder, and the games in it.

use cardpress_frontend::read::CARDS;
use cardpress_frontend::requests::ProjectExt;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{confine, real_path};
use std::path::{Path, PathBuf};

/// A folder with `cards-src` and `assets-src` in it.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// A build folder that the caller chose, which may lie anywhere.
    build: Option<PathBuf>,
}

impl Project {
    /// The project in a folder, or in the nearest folder above it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let folder = folder.as_ref();
        if folder.join(CARDS).is_dir() {
            return Ok(Self::at(folder));
        }
        let whole = real_path(folder).map_err(|error| Diagnostic::io("open", folder, &error))?;
        let root = whole.ancestors().find(|above| above.join(CARDS).is_dir()).ok_or_else(|| {
            Diagnostic::error(format!(
                "`{}` is not a project: it has no {CARDS} folder",
                whole.display()
            ))
            .with_hint("run `cardpress init GAME` to start one, or name one with `-C DIR`")
        })?;
        Ok(Self::at(root))
    }

    fn at(root: &Path) -> Self {
        Self { root: root.into(), build: None }
    }

    /// The same project, with another [`Self::build_folder`].
    pub(crate) fn building_in(self, build: PathBuf) -> Self {
        Self { build: Some(build), ..self }
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The names of its games, sorted: the folders of `cards-src` that have a `game.yaml`.
    pub fn games(&self) -> Result<Vec<String>, Diagnostic> {
        let folder = self.root.join(CARDS);
        let entries = confine(&self.root, &folder).and_then(|_| folder.read_dir());
        let entries = entries.map_err(|error| Diagnostic::io("read", &folder, &error))?;
        let games = entries.flatten().filter(|entry| entry.path().join("game.yaml").is_file());
        let names = games.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        Ok(names)
    }

    /// The folder of all that Cardpress makes. It can be deleted at any time.
    pub fn build_folder(&self) -> PathBuf {
        self.build.clone().unwrap_or_else(|| self.root.join("build"))
    }

    /// Refuses a folder of the build folder that a link leads out of the project.
    pub(crate) fn may_build_in(&self, folder: &Path) -> Result<(), Diagnostic> {
        let root = self.build.as_ref().unwrap_or(&self.root);
        confine(root, folder).map(drop).map_err(|error| {
            let own = folder.ancestors().take_while(|above| above != root);
            let link = own.filter(|above| above.is_symlink()).last();
            Diagnostic::io("write", link.unwrap_or(folder), &error)
        })
    }
}

/// Cardpress's own tools use this. The trait has no stable API.
impl ProjectExt for Project {
    fn not_yet_started(folder: &Path) -> Self {
        Self::at(folder)
    }
}

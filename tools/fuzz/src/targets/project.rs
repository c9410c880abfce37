//! The projects that inputs are put into, in temporary folders.

use cardpress_compiler::{BuildOptions, Compiler, Project};
use cardpress_runtime::Database;
use std::path::{Path, PathBuf};

pub const GAME: &str = "cards-src/tiny/game.yaml";
pub const CARDS: &str = "cards-src/tiny/cards.yaml";
pub const LAYOUT: &str = "assets-src/tiny/layout.yaml";
pub const MARSH_CARDS: &str = "cards-src/marsh/cards.yaml";
pub const MARSH_LAYOUT: &str = "assets-src/marsh/layout.yaml";

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The game `tiny`.
    pub fn tiny(root: &Path) -> Self {
        let scratch = Self::empty();
        scratch.copy(&root.join("tools/fuzz/tiny"), Path::new(""));
        scratch
    }

    /// The game `marsh`, which uses all that format 2 added. It is baked as small as `tiny` is.
    pub fn marsh(root: &Path) -> Self {
        let scratch = Self::empty();
        for folder in ["cards-src", "assets-src"] {
            scratch.copy(&root.join("tests/fixtures/format-2"), Path::new(folder));
        }
        let layout = scratch.text(MARSH_LAYOUT).replace("max_width: 200", "max_width: 16");
        scratch.write(MARSH_LAYOUT, layout);
        scratch
    }

    /// Leaves `marsh` one language, and so a third of its tables.
    pub fn untranslated(self) -> Self {
        std::fs::remove_dir_all(self.root().join("cards-src/marsh/lang")).unwrap();
        let layout = self.text(MARSH_LAYOUT);
        self.write(MARSH_LAYOUT, layout.split_once("languages:").unwrap().0);
        self
    }

    /// A built-in game's fields, with no cards and a layout that bakes at once.
    pub fn fields_of(root: &Path, game: &str) -> Self {
        let (scratch, path) = (Self::empty(), format!("cards-src/{game}/game.yaml"));
        scratch.write(&path, std::fs::read(root.join(&path)).unwrap());
        let layout = "size: [63, 88]\nelements: [{ fill: white }]\n";
        scratch.write(format!("assets-src/{game}/layout.yaml"), layout);
        scratch
    }

    fn copy(&self, from: &Path, path: &Path) {
        match from.join(path).read_dir() {
            Ok(all) => {
                all.for_each(|entry| self.copy(from, &path.join(entry.unwrap().file_name())))
            }
            Err(_) => drop(self.write(path, std::fs::read(from.join(path)).unwrap())),
        }
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn text(&self, path: &str) -> String {
        std::fs::read_to_string(self.root().join(path)).unwrap()
    }

    pub fn project(&self) -> Project {
        Project::open(self.root()).unwrap()
    }

    /// The compiler of its only game.
    pub fn compiler(&self) -> Compiler {
        let project = self.project();
        project.compiler(&project.games().unwrap()[0]).unwrap()
    }

    pub fn blob(&self) -> Vec<u8> {
        let mut compiler = self.compiler();
        compiler.build().into_result().unwrap_or_else(|error| panic!("{error}"));
        std::fs::read(compiler.blob_path()).unwrap()
    }

    /// The patch that turns a blob into the game as it is now.
    pub fn patch_since(&self, base: &[u8]) -> Vec<u8> {
        let out = self.root().join("patch.cards");
        let options = BuildOptions::new().since(self.write("base.cards", base)).out(&out);
        self.compiler()
            .build_with(&options)
            .into_result()
            .unwrap_or_else(|error| panic!("{error}"));
        std::fs::read(out).unwrap()
    }

    pub fn database(&self) -> Database {
        Database::from_bytes(self.blob()).unwrap()
    }
}

//! Projects in temporary folders, and the command run in them.

use cardpress_runtime::{Database, Rect};
use serde_json::Value;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::time::Duration;

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// Where Debian puts a font that has Chinese, Japanese and Korean.
pub const NOTO: &str = "/usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc";

/// A small game that bakes in a few milliseconds.
const MINI_GAME: &str = "\
fields:
  text: rich text
  art: art
";
const MINI_LAYOUT: &str = "\
size: [200, 280]
max_width: 200
elements:
  - { name: ground, fill: white }
  - { name: art, art: cover, box: [50, 40, 100, 100] }
  - { name: title, text: '${name}', size: 16, fit: squeeze, box: [10, 10, 180, 24] }
  - { name: text, text: '${text}', size: 12, box: [10, 150, 180, 120] }
";

/// What one run of the command did.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    /// Asserts exit status 1, and that standard error holds each of these.
    #[track_caller]
    pub fn fails_with(self, wanted: &[&str]) -> Self {
        assert_eq!(self.code, 1, "{}{}", self.out, self.err);
        self.says(wanted)
    }

    #[track_caller]
    pub fn says(self, wanted: &[&str]) -> Self {
        for text in wanted {
            assert!(self.err.contains(text), "{text:?} is not in:\n{}", self.err);
        }
        self
    }

    /// Standard output as JSON Lines.
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Asserts that standard output holds this.
#[track_caller]
pub fn prints(run: &Run, wanted: &str) {
    assert!(run.out.contains(wanted), "{wanted:?} is not in:\n{}{}", run.out, run.err);
}

/// A process that ends with its test, even one that fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The game `mini`, with no cards.
    pub fn mini() -> Self {
        let sandbox = Self::empty();
        sandbox.write("cards-src/mini/game.yaml", MINI_GAME);
        sandbox.write("assets-src/mini/layout.yaml", MINI_LAYOUT);
        sandbox
    }

    /// `init ygo --empty`, with its frames and fonts already in the cache.
    pub fn ygo() -> Self {
        static CACHE: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
            let sandbox = Sandbox::empty();
            sandbox.run(&["init", "ygo", "--empty"]).ok();
            sandbox.run(&["check"]).ok();
            let names = sandbox.list("build/cache/ygo").into_iter();
            let paths = names.map(|name| format!("build/cache/ygo/{name}"));
            paths.map(|path| (path.clone(), sandbox.read(&path))).collect()
        });
        let sandbox = Self::empty();
        sandbox.run(&["init", "ygo", "--empty"]).ok();
        CACHE.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    /// A path whose folder exists.
    pub fn made(&self, path: &str) -> PathBuf {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.made(path), bytes).unwrap();
    }

    /// Saves by rename, so that a watcher sees one change.
    pub fn replace(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.write("saving", bytes);
        std::fs::rename(self.path("saving"), self.made(path)).unwrap();
    }

    /// Replaces some text that a file must hold.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.text(path);
        assert!(text.contains(from), "{from:?} is not in {path}");
        self.write(path, text.replace(from, to));
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.path(path)).unwrap()
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // `.ci/platforms` names another, for tests that run under an emulator.
        let program = std::env::var_os("CARDPRESS_COMMAND");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_cardpress").into()));
        command.arg("-C").arg(self.root()).args(arguments).env("NO_COLOR", "1");
        command
    }

    /// On x86-64 Linux, the command may have only 768 MiB of memory.
    pub fn capped_command(&self, arguments: &[&str]) -> Command {
        let own = self.command(arguments);
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return own;
        }
        let mut command = Command::new("sh");
        command.args(["-c", r#"ulimit -d 786432 && exec "$@""#, "sh"]).arg(own.get_program());
        command.args(own.get_args()).env("NO_COLOR", "1").env("RAYON_NUM_THREADS", "2");
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Run { code: output.status.code().expect("killed by a signal"), out, err }
    }

    /// Builds a game, and gives its blob.
    #[track_caller]
    pub fn blob(&self, game: &str) -> Vec<u8> {
        self.run(&["build", game]).ok();
        self.read(&format!("build/{game}.cards"))
    }

    #[track_caller]
    pub fn database(&self, game: &str) -> Database {
        Database::from_bytes(self.blob(game)).unwrap()
    }
}

/// The sample cards of `ygo`, built once.
pub fn samples() -> &'static Database {
    static SAMPLES: LazyLock<Database> = LazyLock::new(|| {
        let sandbox = Sandbox::ygo();
        sandbox.run(&["init", "ygo"]).ok();
        sandbox.run(&["check", "--deny-warnings"]).ok();
        sandbox.database("ygo")
    });
    &SAMPLES
}

/// An SVG of one colour.
pub fn square(fill: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="{fill}"/></svg>"#
    )
}

/// Text as Windows saves it when asked for "Unicode".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn inside(ink: Rect, bounds: Rect) -> bool {
    let slack = 0.01;
    ink.x >= bounds.x - slack
        && ink.y >= bounds.y - slack
        && ink.right() <= bounds.right() + slack
        && ink.bottom() <= bounds.bottom() + slack
}

/// Every file in a folder and in those below it, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// A file of the real data that lies beside the repository.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "this test needs {}", path.display());
    path
}

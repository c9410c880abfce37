//! The `GAME [QUERY]` of a command: a database, and the cards chosen from it.

use crate::Stop;
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::{BuildOptions, Compiler, Diagnostic, Project};
use cardpress_core::blob::Blob;
use cardpress_runtime::{Card, Database, Error};
use cardpress_source::diagnostic::DiagnosticExt;
use clap::CommandFactory;
use clap::error::{ContextKind, ErrorKind};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Selection {
    /// A game's name, which is built first if stale, or the path of a .cards file
    pub game: PathBuf,
    /// Which cards; all of them if left out. `cardpress search --help` has the syntax
    #[arg(allow_hyphen_values = true, value_parser = query)]
    pub query: Option<String>,
    /// A language of the game, such as fr [default: the one that the cards are written in]
    #[arg(long, value_name = "TAG")]
    pub lang: Option<String>,
    #[command(flatten)]
    pub patches: Patches,
}

#[derive(clap::Args)]
pub struct Patches {
    /// Lay a patch from `build --since` over the game. Repeat it for several, the oldest first
    #[arg(long = "patch", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Patches {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }
}

/// A query may start with the `-` of "not", but a mistyped option is no query.
fn query(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("there is no such option") } else { Ok(text.into()) }
}

/// The error for an unknown option on the command line, which names the nearest. A parser that lets
/// queries start with `-` takes the option for one, and blames the word after it.
pub fn mistyped_option() -> Option<clap::Error> {
    fn strict(command: clap::Command) -> clap::Command {
        let plain = |argument: clap::Arg| match argument.get_id().as_str() {
            "query" => argument.allow_hyphen_values(false),
            _ => argument,
        };
        command.mut_args(plain).mut_subcommands(strict)
    }
    let error = strict(crate::Arguments::command()).try_get_matches().err()?;
    let is_long = error.get(ContextKind::InvalidArg)?.to_string().starts_with("--");
    (error.kind() == ErrorKind::UnknownArgument && is_long).then_some(error)
}

pub struct Opened {
    pub database: Database,
    /// Where a game's name led, if it was a name.
    pub sources: Option<(Project, Compiler)>,
}

impl Selection {
    pub fn open(&self, terminal: &Terminal) -> Result<Opened, Stop> {
        open_game(&self.game, &self.patches, terminal)
    }

    pub fn translated<'a>(&self, database: &'a Database) -> Result<&'a Database, Diagnostic> {
        let translated = self.lang.as_ref().map_or(Ok(database), |tag| database.in_language(tag));
        translated.map_err(|error| Diagnostic::error(error.to_string()))
    }

    pub fn cards<'a>(&self, database: &'a Database) -> Result<Vec<Card<'a>>, Diagnostic> {
        self.search(self.translated(database)?)
    }

    /// The cards that match in this database's own language.
    pub fn search<'a>(&self, database: &'a Database) -> Result<Vec<Card<'a>>, Diagnostic> {
        let query = self.query.as_deref().unwrap_or_default();
        database.search(query).map_err(|error| Diagnostic::in_text("query", query, &error))
    }
}

/// Opens a game with its patches.
pub fn open_game(game: &Path, patches: &Patches, terminal: &Terminal) -> Result<Opened, Stop> {
    let mut opened = open_base(game, terminal)?;
    for patch in patches.files() {
        // The sources are those of the base, so nothing may be baked from them now.
        opened = Opened { database: open_patch(&opened.database, patch)?, sources: None };
    }
    Ok(opened)
}

/// Opens the earlier side of a comparison. That reads no pixels, so a patch serves by itself.
pub fn open_earlier(game: &Path, terminal: &Terminal) -> Result<Database, Stop> {
    match Database::open(game) {
        Err(Error::WrongBase { .. }) => {
            Ok(Blob::open_alone(game).map_err(|error| about(game, &error))?.into())
        }
        _ => Ok(open_base(game, terminal)?.database),
    }
}

/// Opens a game by its name, and builds it first if it is stale; or else a blob by its path.
fn open_base(game: &Path, terminal: &Terminal) -> Result<Opened, Stop> {
    let name = game.to_string_lossy();
    let project = Project::open(".");
    let is_game = project
        .as_ref()
        .is_ok_and(|p| p.games().is_ok_and(|games| games.iter().any(|game| *game == name)));
    if !is_game && (game.is_file() || name.ends_with(".cards") || name.contains(['/', '\\'])) {
        return Ok(Opened { database: open_blob(game)?, sources: None });
    }
    let project = project?;
    let mut compiler = terminal.follow(project.compiler(&name)?);
    // Only a build finds the warnings.
    if terminal.deny_warnings || !compiler.is_fresh() {
        let _ = crate::build::build(&mut compiler, BuildOptions::new(), terminal)?;
    }
    Ok(Opened { database: open_blob(&compiler.blob_path())?, sources: Some((project, compiler)) })
}

pub fn open_blob(path: &Path) -> Result<Database, Diagnostic> {
    Database::open(path).map_err(|error| about(path, &error))
}

pub fn open_patch(base: &Database, path: &Path) -> Result<Database, Diagnostic> {
    base.patched(path).map_err(|error| about(path, &error))
}

pub fn about(path: &Path, error: &Error) -> Diagnostic {
    match error {
        Error::Io { path, error, .. } => Diagnostic::io("open", path, error),
        Error::WrongBase { found: None, wanted, .. } => {
            Diagnostic::error(format!("{} is a patch for {wanted}", shown(path)))
                .with_hint(format!("name that build's file, and add `--patch {}`", shown(path)))
        }
        Error::WrongBase { .. } => Diagnostic::error(error.to_string()),
        _ => Diagnostic::error(format!("{}: {error}", shown(path))),
    }
}

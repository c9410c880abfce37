//! `cardpress init`.

use crate::Stop;
use crate::output::{save, say};
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, suggest};
use cardpress_source::files::{confine, read_within};
use include_dir::{Dir, DirEntry, File, include_dir};
use std::path::{Path, PathBuf};

static CARDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cards-src");
static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets-src");

#[derive(clap::Args)]
pub struct Arguments {
    /// The built-in game to copy: starter (the one to learn from), mtg or ygo
    game: String,
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Leave out the sample cards, with their art, decks and translations
    #[arg(long)]
    empty: bool,
}

pub fn run(Arguments { game, dir, empty }: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    let names: Vec<_> = CARDS.dirs().filter_map(|folder| folder.path().to_str()).collect();
    if !names.contains(&game.as_str()) {
        return Err(Diagnostic::error(format!("`{game}` is not a built-in game"))
            .with_hint(suggest(game, names))
            .into());
    }
    let in_game = |file: &File<'static>| file.path().strip_prefix(game).map(Path::to_owned).ok();
    let cards = files(&CARDS)
        .into_iter()
        .filter(|file| in_game(file).is_some_and(|path| !empty || path == Path::new("game.yaml")));
    let assets = files(&ASSETS)
        .into_iter()
        .filter(|file| in_game(file).is_some_and(|path| !empty || !path.starts_with("art")));
    let target = |top: &'static str| {
        move |file: &File<'static>| (dir.join(top).join(file.path()), file.contents().to_vec())
    };
    let wanted: Vec<_> =
        assets.map(target("assets-src")).chain(cards.map(target("cards-src"))).collect();

    // A file that is already as it should be is no obstacle, so a stopped `init` can run again.
    let differs = |(path, bytes): &&(PathBuf, Vec<u8>)| {
        path.symlink_metadata().is_ok() && read_within(dir, path).ok().as_ref() != Some(bytes)
    };
    if let Some((path, _)) = wanted.iter().find(differs) {
        let error = Diagnostic::error(format!(
            "`{}` is already there, and `init` overwrites nothing",
            shown(path)
        ));
        return Err(error
            .with_hint(format!("name a new folder: `cardpress init {game} DIR`"))
            .into());
    }
    let ignore = (dir.join("build/.gitignore"), b"*\n!.gitignore\n".to_vec());
    for (path, bytes) in wanted.iter().chain([&ignore]).filter(|(path, _)| !path.exists()) {
        save(&confine(dir, path).map_err(|error| Diagnostic::io("write", path, &error))?, bytes)?;
    }
    let art = dir.join("assets-src").join(game).join("art");
    confine(dir, &art)
        .and_then(std::fs::create_dir_all)
        .map_err(|error| Diagnostic::io("make", &art, &error))?;

    say(format!("started {game} in {}", shown(dir)))?;
    let within = if dir == Path::new(".") { String::new() } else { format!(" -C {:?}", dir) };
    let cards = dir.join("cards-src").join(game);
    terminal.note(&format!(
        "write cards in {}, then run `cardpress{within} render {game}`",
        shown(&cards)
    ));
    Ok(())
}

pub fn is_built_in(game: &str) -> bool {
    CARDS.get_dir(game).is_some()
}

fn files(folder: &Dir<'static>) -> Vec<&'static File<'static>> {
    let of_entry = |entry: &'static DirEntry<'static>| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(of_entry).collect()
}

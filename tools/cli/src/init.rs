//! `cardpress init`.

use crate::Stop;
use crate::output::{save, say};
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::{DiagnosticExt, suggest};
use cardpress_source::files::{confine, read_within};
use cardpress_studio::BuiltInGame;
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

/// What the studio's first page says of each built-in game.
pub static OFFERS: [BuiltInGame; 3] = [
    BuiltInGame {
        name: "starter",
        title: "Lamplight Isles",
        summary: "A small game with square cards. It is the one to learn from.",
        cover: include_bytes!("../covers/starter.webp"),
        copy_to: copy_whole,
    },
    BuiltInGame {
        name: "mtg",
        title: "Five Colours",
        summary: "Fields, frames and rules for cards in the manner of Magic: The Gathering.",
        cover: include_bytes!("../covers/mtg.webp"),
        copy_to: copy_whole,
    },
    BuiltInGame {
        name: "ygo",
        title: "Classic Duel",
        summary: "Fields, frames and rules for cards in the manner of Yu-Gi-Oh!",
        cover: include_bytes!("../covers/ygo.webp"),
        copy_to: copy_whole,
    },
];

pub fn run(Arguments { game, dir, empty }: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    copy(game, dir, *empty)?;
    say(format!("started {game} in {}", shown(dir)))?;
    let within = if dir == Path::new(".") { String::new() } else { format!(" -C {:?}", dir) };
    let cards = dir.join("cards-src").join(game);
    terminal.note(&format!(
        "write cards in {}, then run `cardpress{within} render {game}`",
        shown(&cards)
    ));
    Ok(())
}

fn copy_whole(game: &str, dir: &Path) -> Result<(), Diagnostic> {
    copy(game, dir, false)
}

/// Copies a built-in game into a project's folder. With `empty`, its samples are left out.
fn copy(game: &str, dir: &Path, empty: bool) -> Result<(), Diagnostic> {
    let names: Vec<_> = CARDS.dirs().filter_map(|folder| folder.path().to_str()).collect();
    if !names.contains(&game) {
        return Err(Diagnostic::error(format!("`{game}` is not a built-in game"))
            .with_hint(suggest(game, names)));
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
        return Err(error.with_hint(format!("name a new folder: `cardpress init {game} DIR`")));
    }
    let ignore = (dir.join("build/.gitignore"), b"*\n!.gitignore\n".to_vec());
    for (path, bytes) in wanted.iter().chain([&ignore]).filter(|(path, _)| !path.exists()) {
        save(&confine(dir, path).map_err(|error| Diagnostic::io("write", path, &error))?, bytes)?;
    }
    let art = dir.join("assets-src").join(game).join("art");
    confine(dir, &art)
        .and_then(std::fs::create_dir_all)
        .map_err(|error| Diagnostic::io("make", &art, &error))?;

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

//! `cardpress deck`.

use crate::Stop;
use crate::open::{Opened, Patches, open_game};
use crate::output::{save_or_print, say, spare};
use crate::terminal::Terminal;
use crate::text::{printable, shown};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_interchange::deck::{self, DeckText};
use cardpress_runtime::{BanList, Database, Deck, DeckEntry};
use cardpress_source::diagnostic::{DiagnosticExt, count, suggest};
use cardpress_source::files::{read_within, real_path};
use cardpress_source::text::{Encoding, encoding_named};
use clap::builder::PossibleValue;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Name each rule that a deck breaks
    #[command(after_help = "Example:
  cardpress deck check mtg cards-src/mtg/decks/sample.deck --format constructed")]
    Check(Check),
    /// Print a deck in another tool's format
    #[command(after_help = "Example:
  cardpress deck convert ygo cards-src/ygo/decks/sample.deck --to ydk --out mine.ydk")]
    Convert(Convert),
}

#[derive(clap::Args)]
struct Input {
    /// A game's name, which is built first if stale, or the path of a .cards file
    game: PathBuf,
    /// A deck in any format, a ydke:// URL, or - for standard input
    file: PathBuf,
    /// How the deck is encoded, if it is not Unicode, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    patches: Patches,
}

#[derive(clap::Args)]
struct Check {
    #[command(flatten)]
    input: Input,
    /// The format to play in, from `decks` in game.yaml [default: the deck's own, or else the first]
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Ban lists, as in EDOPro's lflist.conf [default: the game's decks/lflist.conf, if it has one]
    #[arg(long, value_name = "FILE")]
    ban_list: Option<PathBuf>,
    /// Which list of that file [default: the first]
    #[arg(long, value_name = "NAME")]
    list: Option<String>,
}

#[derive(clap::Args)]
struct Convert {
    #[command(flatten)]
    input: Input,
    /// The kind of deck file to write
    #[arg(long, value_name = "FORMAT", value_parser = kinds())]
    to: String,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn kinds() -> [PossibleValue; 7] {
    [
        ("deck", "Cardpress"),
        ("ydk", "EDOPro"),
        ("ydke", "EDOPro, as a URL"),
        ("arena", "MTG Arena"),
        ("mtgo", "MTGO, as text"),
        ("dek", "MTGO, as XML"),
        ("cod", "Cockatrice"),
    ]
    .map(|(name, tool)| PossibleValue::new(name).help(tool))
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    match &arguments.action {
        Action::Check(check) => check.run(terminal),
        Action::Convert(convert) => convert.run(terminal),
    }
}

/// A deck in any format, from a file, a `ydke://` URL or `-`.
pub fn read(
    db: &Database,
    path: &Path,
    encoding: Option<&'static Encoding>,
    terminal: &Terminal,
) -> Result<Deck, Stop> {
    read_text(db, &open(path, encoding)?, terminal)
}

/// Reads a deck, and says what was assumed of it.
fn read_text(db: &Database, source: &DeckText, terminal: &Terminal) -> Result<Deck, Stop> {
    terminal.warn(source.warning.as_slice())?;
    let deck = deck::read_text(db, source)?;
    deck::explain_choice(db, source, &deck).iter().for_each(|line| terminal.note(&printable(line)));
    Ok(deck)
}

fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<DeckText, Diagnostic> {
    match path.to_str() {
        Some(url) if url.starts_with("ydke://") => DeckText::decode(url.as_bytes(), "URL", None),
        Some("-") => {
            let (mut bytes, name) = (Vec::new(), "standard input");
            let read = std::io::stdin().read_to_end(&mut bytes);
            read.map_err(|error| Diagnostic::io("read", name, &error))?;
            DeckText::decode(&bytes, name, encoding)
        }
        _ => DeckText::decode(&bytes(path)?, &shown(path).to_string(), encoding),
    }
}

/// The entries whose cards the game lacks. What is said of a deck starts with these, in this order.
fn unknown_entries<'a>(db: &Database, deck: &'a Deck) -> impl Iterator<Item = &'a DeckEntry> {
    deck.entries.iter().filter(move |entry| entry.card(db).is_none())
}

/// A deck or a ban list among a project's sources is held to the project, as they all are.
fn bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let root = Project::open(".").ok().and_then(|project| real_path(project.root()).ok());
    let is_source = |root: &PathBuf| {
        std::path::absolute(path).is_ok_and(|path| {
            path.starts_with(root.join("cards-src")) && path.iter().all(|part| part != "..")
        })
    };
    let read =
        root.filter(is_source).map_or_else(|| std::fs::read(path), |root| read_within(&root, path));
    read.map_err(|error| Diagnostic::io("read", path, &error))
}

impl Check {
    fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        let opened = open_game(&self.input.game, &self.input.patches, terminal)?;
        let source = open(&self.input.file, self.input.encoding)?;
        let whole = read_text(&opened.database, &source, terminal)?;
        let format =
            opened.database.deck_format(self.format.as_deref().or(whole.format.as_deref()))?;
        let bans = self.bans(&opened)?;
        let deck = deck::played(&whole, [format]);
        let aside = whole.entries.iter().map(|entry| &entry.zone);
        for zone in BTreeSet::from_iter(aside.filter(|zone| deck.zone(zone).next().is_none())) {
            terminal.note(&format!("the cards in `{zone}` are not played, and not checked"));
        }
        let rules = match &bans {
            Some(bans) => format!("{}, with the list {}", format.label(), bans.name),
            None => format.label().into(),
        };
        let broken = format.check(&deck, bans.as_ref());
        if broken.is_empty() {
            return say(format!("legal in {rules}"));
        }
        let mut unknown = unknown_entries(&opened.database, &deck);
        for violation in &broken {
            let is_about =
                |entry: &&DeckEntry| entry.id.is_some_and(|id| violation.cards() == [id]);
            let entry = unknown.next().or_else(|| deck.entries.iter().find(is_about));
            let error = Diagnostic::error(format!("{}: {violation}", violation.rule()));
            terminal.show(&error.located(&source.locate(entry)));
        }
        terminal.note(&format!("not legal in {rules}: {}", count(broken.len(), "problem")));
        Err(Stop::Reported)
    }

    fn bans(&self, opened: &Opened) -> Result<Option<BanList>, Diagnostic> {
        let own = opened.sources.as_ref().map(|(project, _)| {
            project.root().join("cards-src").join(&self.input.game).join("decks/lflist.conf")
        });
        let Some(path) = self.ban_list.clone().or(own.filter(|path| path.exists())) else {
            let error = Diagnostic::error("`--list` chooses from a ban list, and there is none");
            let error = error.with_hint("give one with `--ban-list`");
            return if self.list.is_some() { Err(error) } else { Ok(None) };
        };
        let name = shown(&path).to_string();
        let lists = deck::ban_lists(&bytes(&path)?, &name)?;
        let wanted = self.list.as_deref();
        let found = lists
            .iter()
            .find(|list| wanted.is_none_or(|name| list.name.eq_ignore_ascii_case(name)));
        match (found, wanted) {
            (None, Some(wanted)) => {
                let hint = suggest(wanted, lists.iter().map(|list| list.name.as_str()));
                Err(Diagnostic::error(format!("`{name}` has no list `{wanted}`")).with_hint(hint))
            }
            (None, None) if self.ban_list.is_some() => {
                let error = Diagnostic::error(format!("`{name}` has no list"));
                Err(error.with_hint("start one with its name, as in `!Spring`"))
            }
            _ => Ok(found.cloned()),
        }
    }
}

impl Convert {
    fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        let Input { game, file, encoding, patches } = &self.input;
        let inputs = || patches.files().chain([&**game, file]);
        self.out.iter().try_for_each(|out| spare(out, Some(&self.to), inputs()))?;
        let db = open_game(game, patches, terminal)?.database;
        let source = open(file, *encoding)?;
        let deck = read_text(&db, &source, terminal)?;
        let (text, warnings) = deck::write(&db, &deck, &self.to)?;
        let mut unknown = unknown_entries(&db, &deck);
        let located = |warning: Diagnostic| warning.located(&source.locate(unknown.next()));
        terminal.warn(&Vec::from_iter(warnings.into_iter().map(located)))?;
        save_or_print(self.out.as_deref(), &text)
    }
}

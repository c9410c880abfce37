//! What an importer needs: a game's card files as they are written, and a verdict on any card.

use super::Card;
use cardpress_compiler::Project;
use cardpress_core::model::schema::{FieldDef, Schema};
use cardpress_core::wording::keyword_at_start;
use cardpress_frontend::cards::{self, ART_FOLDER, CardFile};
use cardpress_frontend::game::Game;
use cardpress_frontend::read::{self, Sources};
use cardpress_frontend::{lang, resolve};
use cardpress_runtime::FieldKind;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt};
use cardpress_source::files::{File, Folder};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Document, Node};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A card that is in the project.
#[derive(Debug)]
pub struct Written {
    pub id: u32,
    /// This is the same for two cards if all their values are, however those are spelled or derived.
    pub meaning: u64,
    pub card: Card,
}

/// A file of cards that is in the project.
#[derive(Debug)]
pub struct WrittenFile {
    /// Its tree is not kept, as the trees of a large game take several times its cards' memory.
    pub source: Arc<Source>,
    /// There is one for each map at the top of the file, in its order.
    pub cards: Vec<Written>,
}

/// Validates cards as a build does, but lets them name pictures that are not there yet.
#[derive(Debug)]
pub struct CardValidator {
    game: Game,
    cards: Folder,
    assets: Folder,
}

impl CardValidator {
    /// Also gives the game's card files. One with an error may hide an id, so that is an error.
    pub fn open(project: &Project, game: &str) -> Result<(Self, Vec<WrittenFile>), Diagnostic> {
        Self::open_with(project, game, None)
    }

    /// Does the same, with a `definition` that is to replace the game's `game.yaml`.
    pub fn open_with(
        project: &Project,
        game: &str,
        definition: Option<&Arc<Source>>,
    ) -> Result<(Self, Vec<WrittenFile>), Diagnostic> {
        let (sources, mut report) = (sources(project, game)?, Vec::new());
        let game = match definition {
            Some(source) => cardpress_frontend::game::resolve(game, source, &mut report),
            None => resolve::game(&sources, &mut report),
        };
        first_error(report)?;
        let game = game.ok_or_else(|| Diagnostic::error("game.yaml cannot be read"))?;
        let files = read_files(&sources, &game)?;
        Ok((Self { game, cards: sources.cards, assets: sources.assets }, files))
    }

    /// The [`Written::meaning`] of each card of a file's text, or its first error.
    pub fn meanings(&self, text: String) -> Result<Vec<u64>, Diagnostic> {
        let source = Source::decode("", Path::new(""), text.into())?;
        let file = CardFile::read(&self.game, source, &self.assets, 0);
        check(&file)?;
        Ok(file.cards.iter().map(|card| card.hash).collect())
    }

    /// The files of translated cards that a build reads for a language: each one's name for
    /// people, and its path.
    pub fn translation_files(&self, tag: &str) -> Vec<(&str, &Path)> {
        let mut all = lang::list(&self.cards, &self.game.schema.language, &mut Vec::new());
        let files = all.remove(tag).unwrap_or_default().cards;
        files.into_iter().map(|file| (&*file.shown, &*file.path)).collect()
    }

    /// The files of translated cards, in every language.
    pub fn all_translations(&self) -> Result<Vec<Arc<Source>>, Diagnostic> {
        let all = lang::list(&self.cards, &self.game.schema.language, &mut Vec::new());
        all.into_values().flat_map(|language| language.cards).map(|file| file.source()).collect()
    }

    /// Each field's name and label, in the game's order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.game.schema.fields.iter().map(|field| (&*field.name, &*field.label))
    }

    /// Whether some words begin with the name of one of the game's keywords.
    pub fn starts_with_keyword(&self, words: &str) -> bool {
        keyword_at_start(&self.game.schema.keywords, words).is_some()
    }

    pub fn schema(&self) -> &Schema {
        &self.game.schema
    }

    /// A field's definition.
    pub fn field(&self, field: &str) -> Option<&FieldDef> {
        self.game.schema.find(field).map(|field| &self.game.schema.fields[field])
    }

    /// A field's type.
    pub fn kind(&self, field: &str) -> Option<FieldKind> {
        self.game.schema.find(field).map(|field| self.game.schema.fields[field].kind)
    }

    /// Whether a field has a default.
    pub fn has_default(&self, field: &str) -> bool {
        self.game.schema.find(field).is_some_and(|field| self.game.fields[field].default.is_some())
    }

    /// Whether a field follows from others.
    pub fn is_derived(&self, field: &str) -> bool {
        let schema = &self.game.schema;
        schema.find(field).is_some_and(|field| schema.fields[field].derivation.is_some())
    }

    /// The file in the art folder that a name finds.
    pub fn art(&self, name: &str) -> Option<PathBuf> {
        self.assets.find(ART_FOLDER, name).ok().map(|(_, file)| file.path.clone())
    }

    /// The usual extension of a whole picture that a build can read.
    pub fn picture_extension(bytes: &[u8]) -> Option<&'static str> {
        let is_whole =
            |extension: &&str| *extension == "svg" || image::load_from_memory(bytes).is_ok();
        picture_extension(bytes).filter(is_whole)
    }
}

/// The usual extension of a picture, as its first bytes tell it.
pub fn picture_extension(bytes: &[u8]) -> Option<&'static str> {
    match image::guess_format(bytes) {
        Ok(format) => format.extensions_str().first().copied(),
        Err(_) => bytes.trim_ascii_end().ends_with(b"</svg>").then_some("svg"),
    }
}

/// Lists the files of one of a project's games.
pub fn sources(project: &Project, game: &str) -> Result<Sources, Diagnostic> {
    project.compiler(game)?;
    let mut report = Vec::new();
    let sources = read::sources(project.root(), game, &mut report);
    first_error(report).map(|()| sources)
}

/// Reads the `game.yaml` of one of a project's games.
pub fn game_file(project: &Project, game: &str) -> Result<Arc<Source>, Diagnostic> {
    let sources = sources(project, game)?;
    let found = sources.cards.find("", "game.yaml");
    found.map_err(|_| Diagnostic::error("game.yaml cannot be read"))?.1.source()
}

fn first_error(report: Vec<Diagnostic>) -> Result<(), Diagnostic> {
    report.into_iter().find(Diagnostic::is_error).map_or(Ok(()), Err)
}

fn check(file: &CardFile) -> Result<(), Diagnostic> {
    let about_art = |error: &Diagnostic| {
        error.place().is_some_and(|place| file.art.iter().any(|art| art.span == place.span()))
    };
    let mut errors = file.diagnostics.iter().filter(|found| found.is_error() && !about_art(found));
    errors.next().cloned().map_or(Ok(()), Err)
}

/// A file of cards, and the first error of any one card in it.
struct ReadFile {
    file: WrittenFile,
    card_error: Option<Diagnostic>,
}

/// Reads the files a few at a time, and keeps only what an importer needs of each.
fn read_files(sources: &Sources, game: &Game) -> Result<Vec<WrittenFile>, Diagnostic> {
    let read = |file: &File| read_file(&CardFile::read(game, file.source()?, &sources.assets, 0));
    let results: Vec<_> =
        Vec::from_iter(sources.card_files()).into_par_iter().with_max_len(1).map(read).collect();
    let files: Vec<ReadFile> = results.into_iter().collect::<Result<_, _>>()?;

    let mut file_of_id = HashMap::new();
    for (index, ReadFile { file, .. }) in files.iter().enumerate() {
        for card in &file.cards {
            let Some(other) = file_of_id.insert(card.id, index) else { continue };
            // The compiler says where both cards are.
            let again = |index: usize| {
                Arc::new(CardFile::read(game, files[index].file.source.clone(), &sources.assets, 0))
            };
            let mut report = Vec::new();
            cards::check_ids(
                &Vec::from_iter(BTreeSet::from([other, index]).into_iter().map(again)),
                &mut report,
            );
            first_error(report)?;
        }
    }
    files.into_iter().map(|read| read.card_error.map_or(Ok(read.file), Err)).collect()
}

fn read_file(file: &CardFile) -> Result<ReadFile, Diagnostic> {
    first_error(file.diagnostics.iter().filter(|found| found.card().is_none()).cloned().collect())?;
    let card_error = check(file).err();
    let document = Document::parse(file.source.clone())
        .map_err(|error| card_error.clone().unwrap_or(error))?;
    let maps = document.roots().iter().flat_map(Node::items).filter(|node| node.is_map());
    let cards = maps.zip(&file.cards).map(|(node, card)| Written {
        id: card.id().unwrap_or_default(),
        meaning: card.hash,
        card: Card::from_node(node),
    });
    Ok(ReadFile {
        file: WrittenFile { cards: cards.collect(), source: file.source.clone() },
        card_error,
    })
}

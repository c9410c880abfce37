//! One compilation, phase by phase.

use super::{Compiler, Outcome};
use crate::bake::{Artwork, Atlases, BakedFace};
use crate::cache::{Memo, key, lock};
use crate::emit::columns::Table;
use crate::emit::{self, Compiled, Pixels};
use crate::layout::{self, Design};
use crate::project::{ASSETS, CARDS};
use crate::publish::refresh;
use crate::schema::{self, Game};
use crate::source::{File, Folder, Source};
use crate::validate::drawing::Findings;
use crate::validate::{self, ART_FOLDER, CardFile};
use crate::{Diagnostic, Place, progress, stamp};
use cardpress_runtime::format::hash;
use cardpress_runtime::internal::{Condition, Plan};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

/// A game's two folders, as they were listed.
pub(crate) struct Sources {
    cards: Folder,
    pub assets: Folder,
}

impl Sources {
    pub fn stamp(&self) -> u64 {
        let yaml = self.cards.files.values().filter(|file| file.has_extension(&["yaml", "yml"]));
        stamp::of_sources(yaml.chain(self.assets.files.values()))
    }
}

/// Asks for some of the cards only, baked for a width of its own.
#[derive(Clone, Copy)]
pub(crate) struct Proof<'a> {
    pub width: u32,
    pub ids: &'a BTreeSet<u32>,
}

/// What a compiler remembers of each card file.
#[derive(Default)]
pub(super) struct Memory {
    files: Memo<Arc<CardFile>>,
    /// By the file's path and the layout: the version of the file, and what it gave.
    drawings: Memo<(u64, Arc<Findings>)>,
    table: Mutex<Arc<Table>>,
}

impl Memory {
    pub fn sweep(&mut self) {
        self.files.sweep();
        self.drawings.sweep();
    }
}

impl Compiler {
    pub(crate) fn list(&self, report: &mut Vec<Diagnostic>) -> Sources {
        let [cards, assets] = [CARDS, ASSETS]
            .map(|top| Folder::list(self.project.root(), format!("{top}/{}", self.game), report));
        Sources { cards, assets }
    }

    /// Goes as far as it can past an error, so that one run reports them all.
    pub(super) fn compile(
        &self,
        sources: &Sources,
        proof: Option<Proof<'_>>,
        outcome: &mut Outcome,
    ) -> Option<Compiled> {
        let (report, assets) = (&mut outcome.diagnostics, &sources.assets);
        let game = self.read_game(sources, report)?;
        self.write_json_schema(&game);
        let design = self.read_layout(sources, &game, proof.map(|proof| proof.width), report);
        let files = self.read_cards(sources, &game, report);
        let mut cards = validate::sorted(&files, report);
        let wanted = |id: Option<u32>| {
            proof.is_none_or(|proof| id.is_some_and(|id| proof.ids.contains(&id)))
        };
        cards.retain(|(id, ..)| wanted(Some(*id)));
        outcome.cards = files.iter().map(|file| file.cards.len()).sum();

        let mut design = design?;
        files.iter().for_each(|file| design.characters.merge(&file.characters));
        let faces = self.bake_faces(&design, assets, report);
        let atlases = self.bake_atlases(&mut design, assets, report);
        let artworks = self.bake_art(&files, wanted, &game, &design, assets, report);
        let faces = faces?;
        if proof.is_none() {
            self.check_drawing(&files, &game, &design, &faces, report);
        }
        if report.iter().any(Diagnostic::is_error) {
            return None;
        }

        let cards: Vec<_> = cards.into_iter().map(|(id, card, _)| (id, card)).collect();
        let last = lock(&self.memory.table).clone();
        let table =
            emit::columns::build(&game.schema, &cards, &last).map_err(|error| report.push(error));
        let table = Arc::new(table.ok()?);
        *lock(&self.memory.table) = table.clone();
        let pixels = Pixels { faces, atlases: atlases?, artworks };
        let fonts: Vec<_> = pixels.faces.iter().map(|face| face.look).collect();
        design.layout.look = key((&game.schema, &design.layout, &pixels.atlases.regions, fonts));
        Some(Compiled { schema: game.schema, layout: design.layout, table, pixels, files })
    }

    pub(crate) fn read_game(
        &self,
        sources: &Sources,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Game> {
        schema::resolve(&self.game, &settings(&sources.cards, "game.yaml", report)?, report)
    }

    pub(crate) fn read_layout(
        &self,
        sources: &Sources,
        game: &Game,
        width: Option<u32>,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Design> {
        let source = settings(&sources.assets, "layout.yaml", report)?;
        layout::resolve(&source, &game.schema, &sources.assets, width, report)
    }

    /// Completion helps most while cards have errors, so this does not wait for a good build.
    fn write_json_schema(&self, game: &Game) {
        let path = self.project.build_folder().join(format!("{}.schema.json", self.game));
        // `check` works in a folder that cannot be written, and `build` fails at the blob.
        let _ = refresh(&path, &schema::json::write(game));
    }

    pub(crate) fn read_cards(
        &self,
        sources: &Sources,
        game: &Game,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<Arc<CardFile>> {
        let files: Vec<_> = validate::card_files(&sources.cards).collect();
        let step = progress::stage(&self.listener, "reading cards", files.len());
        let read = |file: &&File| -> Result<_, Diagnostic> {
            let bytes = file.bytes()?;
            let key = key((&file.shown, hash(&bytes), game.hash));
            let known =
                self.memory.files.get(key).filter(|known| known.finds_same_art(&sources.assets));
            let parse = || {
                Source::decode(&file.shown, &file.path, bytes)
                    .map(|source| CardFile::read(game, source, &sources.assets, key))
            };
            let file =
                known.map_or_else(|| Ok(self.memory.files.insert(key, Arc::new(parse()?))), Ok);
            step();
            file
        };
        let files = successes(files.par_iter().with_max_len(1).map(read).collect(), report);
        report.extend(files.iter().flat_map(|file| file.diagnostics.iter().cloned()));
        files
    }

    fn bake_faces(
        &self,
        design: &Design,
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Vec<Arc<BakedFace>>> {
        let chars = design.characters.to_bake(design.has_capitals);
        let step = progress::stage(&self.listener, "baking fonts", design.faces.len());
        let bake =
            |face| self.baker.face(face, &chars, &design.substitutes, assets).inspect(|_| step());
        let faces = successes(design.faces.par_iter().map(bake).collect(), report);
        (faces.len() == design.faces.len()).then_some(faces)
    }

    fn bake_atlases(
        &self,
        design: &mut Design,
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Arc<Atlases>> {
        let step = progress::stage(&self.listener, "baking frames", design.pictures.len());
        let atlases = self
            .baker
            .atlases(&design.pictures, assets, &step)
            .map_err(|errors| report.extend(errors))
            .ok()?;
        for symbol in &mut design.layout.symbols {
            symbol.width = (symbol.height * atlases.aspects[symbol.image as usize]).min(16.0);
        }
        Some(atlases)
    }

    fn bake_art(
        &self,
        files: &[Arc<CardFile>],
        wanted: impl Fn(Option<u32>) -> bool,
        game: &Game,
        design: &Design,
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<(String, Artwork)> {
        let uses = || {
            let all = files.iter().flat_map(|file| file.art.iter().map(move |art| (art, file)));
            let kept = all.filter(|(art, file)| wanted(file.cards[art.card].id()));
            kept.filter_map(|(art, file)| Some((art.name.as_ref()?, art, file)))
        };
        // A box that a card never shows must not enlarge its art, which would then be resampled.
        let conditions: Vec<_> = (design.layout.elements.iter())
            .map(|element| Condition::parse(&game.schema, &element.when).ok())
            .collect();
        let mut names = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, art, file) in uses() {
            let names_it = |field: usize| {
                file.cards[art.card]
                    .rows()
                    .any(|row| row.cells[field].get().items().any(|own| own == name))
            };
            let drawn = |element: usize| {
                conditions[element]
                    .as_ref()
                    .is_none_or(|when| file.cards[art.card].meets(when, game))
            };
            let own = || design.art_boxes.iter().filter(|(_, field, _)| names_it(*field));
            // Art that no box shows now may be shown once its card is modified.
            let is_shown = own().any(|(element, ..)| drawn(*element));
            let shown = own().filter(|(element, ..)| !is_shown || drawn(*element));
            names.entry(name).or_default().extend(shown.map(|(.., art_box)| *art_box));
        }
        let step = progress::stage(&self.listener, "baking art", names.len());
        let bake = |(name, boxes): (&String, _)| {
            let artwork = self.baker.artwork(&assets.files[&format!("{ART_FOLDER}{name}")], boxes);
            step();
            (name.clone(), artwork)
        };
        let baked: Vec<_> =
            Vec::from_iter(names).into_par_iter().with_max_len(1).map(bake).collect();
        for (name, art, file) in uses() {
            if let Ok(index) = baked.binary_search_by(|(own, _)| own.cmp(name))
                && let Err(fault) = &baked[index].1
            {
                let mut error = fault.at(&Place::new(&file.source, art.span.clone()), name);
                error.set_card(file.cards[art.card].id());
                report.push(error);
            }
        }
        baked.into_iter().filter_map(|(name, artwork)| Some((name, artwork.ok()?))).collect()
    }

    fn check_drawing(
        &self,
        files: &[Arc<CardFile>],
        game: &Game,
        design: &Design,
        faces: &[Arc<BakedFace>],
        report: &mut Vec<Diagnostic>,
    ) {
        let plan = match Plan::new(&game.schema, design.layout.clone(), emit::fonts(faces)) {
            Ok(plan) => plan,
            Err(_) => {
                return report.push(Diagnostic::error(
                    "the layout or one of its fonts has lengths too large to draw",
                ));
            }
        };
        let setting = key((
            &design.layout,
            design.hash,
            faces.iter().map(|baked| baked.key).collect::<Vec<_>>(),
        ));
        let step = progress::stage(&self.listener, "fitting text", files.len());
        let check = |file: &Arc<CardFile>| {
            let key = key((&file.source.path, setting));
            let (version, mut found) = self.memory.drawings.get(key).unwrap_or_default();
            if version != file.key {
                found = validate::drawing::check(file, &found, &game.schema, design, &plan).into();
                self.memory.drawings.insert(key, (file.key, found.clone()));
            }
            step();
            found.diagnostics.clone()
        };
        report.par_extend(files.par_iter().flat_map_iter(check));
    }
}

/// `game.yaml` or `layout.yaml`.
fn settings(folder: &Folder, name: &str, report: &mut Vec<Diagnostic>) -> Option<Arc<Source>> {
    let file = folder.find("", name).map_err(|why| {
        let (message, hint) = folder.explain("", name, why);
        Diagnostic::error(message).with_hint(hint)
    });
    file.and_then(|(_, file)| file.source()).map_err(|error| report.push(error)).ok()
}

fn successes<T>(results: Vec<Result<T, Diagnostic>>, report: &mut Vec<Diagnostic>) -> Vec<T> {
    results
        .into_iter()
        .filter_map(|result| result.map_err(|error| report.push(error)).ok())
        .collect()
}

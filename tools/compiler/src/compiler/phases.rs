//! One compilation, phase by phase.

use super::{Compiler, Outcome};
use crate::bake::{Artwork, Atlases, BakedFace};
use crate::cache::{Memo, key};
use crate::emit::columns::Table;
use crate::emit::{self, Compiled, Pixels, Tables};
use crate::lang::{self, Gaps, TranslationFile};
use crate::layout::{Design, Edition};
use crate::project::{ASSETS, CARDS};
use crate::schema::Game;
use crate::source::Folder;
use crate::validate::drawing::Findings;
use crate::validate::{self, ART_FOLDER, CardFile};
use crate::{Diagnostic, Place, link, progress, stamp};
use cardpress_runtime::format::schema::Schema;
use cardpress_runtime::internal::{Condition, Plan};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A game's two folders, as they were listed.
pub(crate) struct Sources {
    pub cards: Folder,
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
    pub files: Memo<Arc<CardFile>>,
    pub translations: Memo<Arc<TranslationFile>>,
    /// By the file's path and the layout: the version of the file, and what it gave.
    drawings: Memo<(u64, Arc<Findings>)>,
    /// By language.
    tables: Memo<Arc<Table>>,
}

impl Memory {
    pub fn sweep(&mut self) {
        self.files.sweep();
        self.translations.sweep();
        self.drawings.sweep();
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        validate::free(self.files.take_all());
    }
}

/// A game in one of its languages, on its way through the phases.
struct Version {
    schema: Schema,
    design: Design,
    files: Vec<Arc<CardFile>>,
    /// Of a translation.
    gaps: Option<Gaps>,
    faces: Vec<Arc<BakedFace>>,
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
        let mut game = self.read_game(sources, report)?;
        self.write_json_schema(&game);
        let languages = lang::list(&sources.cards, &game.schema.language, report);
        game.schema.languages.extend(languages.keys().map(|tag| tag.to_string()));
        let width = proof.map(|proof| proof.width);
        let design = self.read_layout(sources, &game, width, report);
        let written = self.read_cards(sources, &game, report);
        let files = link::files(&written, &game, &game.keywords, report);
        outcome.cards = files.iter().map(|file| file.cards.len()).sum();
        crate::source::check_card_count(outcome.cards).map_err(|error| report.push(error)).ok()?;
        let cards = validate::sorted(&files, report);

        let (schema, design) = (game.schema.clone(), design?);
        let mut versions =
            vec![Version { schema, design, files: files.clone(), gaps: None, faces: Vec::new() }];
        for (tag, own) in languages {
            let mut gaps = Gaps::default();
            let language =
                self.read_language(&game, tag, &own, &versions[0].design.words, &mut gaps, report);
            let files = lang::translate(&language, &game, &written, &mut gaps, report);
            let files = link::files(&files, &game, &language.glossary.keywords, report);
            let (schema, pictures) =
                (language.glossary.schema, versions.last()?.design.pictures.clone());
            let edition =
                Edition { schema: &schema, translations: &language.glossary.words, pictures };
            let design = self.read_edition(sources, edition, width, report);
            versions.extend(design.map(|design| Version {
                schema,
                design,
                files,
                gaps: Some(gaps),
                faces: Vec::new(),
            }));
        }

        let wanted = |id: Option<u32>| {
            proof.is_none_or(|proof| id.is_some_and(|id| proof.ids.contains(&id)))
        };
        let atlases = self.bake_atlases(&mut versions, assets, report);
        let artworks = self.bake_art(&files, wanted, &game, &versions[0].design, assets, report);
        for version in &mut versions {
            self.bake_faces(version, assets, report);
            if proof.is_none() && version.faces.len() == version.design.faces.len() {
                self.check_drawing(version, report);
            }
        }
        if report.iter().any(Diagnostic::is_error) {
            return None;
        }

        let (mut pixels, mut languages) =
            (Pixels { faces: Vec::new(), atlases: atlases?, artworks }, Vec::new());
        for Version { schema, design: Design { mut layout, .. }, files: own, faces, .. } in versions
        {
            let is_source = languages.is_empty();
            let cards = if is_source { cards.clone() } else { validate::sorted(&own, report) };
            let cards = Vec::from_iter(
                cards
                    .into_iter()
                    .filter(|(id, ..)| wanted(Some(*id)))
                    .map(|(id, card, _)| (id, card)),
            );
            let has_column = |field: usize| is_source || game.is_worded(field);
            let slot = key((is_source, &schema.language));
            let table = emit::columns::build(
                &schema,
                &cards,
                has_column,
                &self.memory.tables.get(slot).unwrap_or_default(),
            );
            let table = self
                .memory
                .tables
                .insert(slot, Arc::new(table.map_err(|error| report.push(error)).ok()?));
            layout.look = key((
                &schema,
                &layout,
                &pixels.atlases.regions,
                Vec::from_iter(faces.iter().map(|face| face.look)),
            ));
            let first = pixels.faces.len();
            pixels.faces.extend(faces);
            languages.push(Tables { schema, layout, table, faces: first..pixels.faces.len() });
        }
        Some(Compiled { languages, pixels, files })
    }

    fn bake_faces(&self, version: &mut Version, assets: &Folder, report: &mut Vec<Diagnostic>) {
        let Version { schema, design, files, .. } = version;
        files.iter().for_each(|file| design.characters.merge(&file.characters));
        let step = progress::stage(&self.listener, "baking fonts", design.faces.len());
        let bake = |(index, face)| {
            let chars =
                design.characters.to_bake(&design.drawn[&(index as u32)], design.has_capitals);
            self.baker
                .face((face, &schema.language), &chars, &design.substitutes, assets)
                .inspect(|_| step())
        };
        version.faces = successes(design.faces.par_iter().enumerate().map(bake).collect(), report);
    }

    fn bake_atlases(
        &self,
        versions: &mut [Version],
        assets: &Folder,
        report: &mut Vec<Diagnostic>,
    ) -> Option<Arc<Atlases>> {
        // Each language adds its pictures to those of the one before.
        let pictures = &versions.last()?.design.pictures;
        let step = progress::stage(&self.listener, "baking frames", pictures.len());
        let atlases = self
            .baker
            .atlases(pictures, assets, &step)
            .map_err(|errors| report.extend(errors))
            .ok()?;
        for symbol in versions.iter_mut().flat_map(|version| &mut version.design.layout.symbols) {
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

    fn check_drawing(&self, version: &mut Version, report: &mut Vec<Diagnostic>) {
        let Version { schema, design, files, faces, gaps } = version;
        let plan = match Plan::new(schema, design.layout.clone(), emit::fonts(faces, 0)) {
            Ok(plan) => plan,
            Err(_) => {
                return report.push(Diagnostic::error(
                    "the layout or one of its fonts has lengths too large to draw",
                ));
            }
        };
        let setting = key((
            &schema,
            &design.layout,
            design.hash,
            faces.iter().map(|baked| baked.key).collect::<Vec<_>>(),
        ));
        let step = progress::stage(&self.listener, "fitting text", files.len());
        let check = |file: &Arc<CardFile>| {
            let key = key((&file.source.path, setting));
            let (version, mut found) = self.memory.drawings.get(key).unwrap_or_default();
            if version != file.key {
                found = validate::drawing::check(file, &found, schema, design, &plan).into();
                self.memory.drawings.insert(key, (file.key, found.clone()));
            }
            step();
            found.diagnostics.clone()
        };
        let drawing = files.par_iter().flat_map_iter(check).collect();
        match gaps.take() {
            Some(mut gaps) => {
                gaps.drawing = drawing;
                gaps.report(&schema.game, &schema.language, report);
            }
            None => report.extend::<Vec<_>>(drawing),
        }
    }
}

pub(super) fn successes<T>(
    results: Vec<Result<T, Diagnostic>>,
    report: &mut Vec<Diagnostic>,
) -> Vec<T> {
    results
        .into_iter()
        .filter_map(|result| result.map_err(|error| report.push(error)).ok())
        .collect()
}

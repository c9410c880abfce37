//! The last phase: from checked cards and baked pixels to the sections of a blob.

mod columns;
mod pack;
mod pixels;
mod write;

pub(crate) use pack::Pack;
pub(crate) use pixels::Pixels;
pub(crate) use write::{BaseBuild, Contents, TableSection, directory, write, write_tables};

use crate::bake::{Baked, Subset};
use crate::cache::key;
use cardpress_core::format::chunks::ChunkIndex;
use cardpress_core::format::{container, write_table};
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::layout::Layout;
use cardpress_core::model::schema::Schema;
use cardpress_frontend::baked_needs::BakedNeeds;
use cardpress_frontend::cards::{self, CardFile};
use cardpress_frontend::check::{Checked, Localization};
use cardpress_frontend::memo::Memo;
use cardpress_frontend::requests::FontBytes;
use cardpress_source::diagnostic::Diagnostic;
use columns::CardTable;
use std::sync::Arc;

/// Makes a blob's tables. It remembers each language's cards, so that after a save it builds only
/// the rows that changed.
#[derive(Default)]
pub(crate) struct Emitter {
    card_tables: Memo<Arc<CardTable>>,
}

/// A game that has passed every check.
pub(crate) struct Compiled {
    /// The language that the cards are written in is first.
    languages: Vec<LanguageTables>,
    pub pixels: Pixels,
    /// The files of the cards, in the language that they are written in.
    pub files: Vec<Arc<CardFile>>,
    /// The font files of the language that is to be printed, if one is.
    pub font_files: Vec<Vec<FontBytes>>,
    pub needs: Arc<BakedNeeds>,
}

impl Compiled {
    /// The width in pixels that it was baked for.
    pub fn max_width(&self) -> u32 {
        self.languages[0].layout.max_width
    }
}

/// The tables that each language has of its own.
struct LanguageTables {
    schema: Schema,
    layout: Layout,
    fonts: Fonts,
    cards: Arc<CardTable>,
}

impl Emitter {
    pub fn emit(
        &self,
        checked: Checked,
        mut baked: Baked,
        subset: Option<Subset<'_>>,
    ) -> Result<Compiled, Diagnostic> {
        let needs = Arc::new(BakedNeeds::of(&checked));
        let Checked { game, localizations, .. } = checked;
        let source_files = localizations
            .first()
            .map(|localization| localization.files.clone())
            .unwrap_or_default();
        let mut languages = Vec::new();
        for (localization, fonts) in localizations.into_iter().zip(&baked.fonts) {
            let Localization { schema, design, files, .. } = localization;
            let mut cards = cards::sorted(&files);
            cards.retain(|card| subset.is_none_or(|subset| subset.ids.contains(&card.id)));
            // A translation has only the columns that can differ from the source's.
            let is_source = languages.is_empty();
            let has_column = |field: usize| is_source || game.is_worded(field);
            let slot = key((is_source, &schema.language));
            let last = self.card_tables.get(slot).unwrap_or_default();
            let table = columns::build(&schema, &cards, has_column, &last)?;
            let cards = self.card_tables.insert(slot, Arc::new(table));

            let font_looks: Vec<_> = fonts.faces.iter().map(|font| font.look).collect();
            let look = key((&schema, &design.layout, &baked.atlases.regions, font_looks));
            let layout = Layout { look, ..design.layout };
            languages.push(LanguageTables { schema, layout, fonts: fonts.table(), cards });
        }
        let font_files = std::mem::take(&mut baked.font_files);
        Ok(Compiled {
            languages,
            pixels: Pixels::new(baked),
            files: source_files,
            font_files,
            needs,
        })
    }
}

impl Compiled {
    /// Every section but the bulk pixels, given where the chunks lie among those.
    pub fn tables(&self, chunks: &ChunkIndex) -> Result<Vec<TableSection>, Diagnostic> {
        let mut tables = Vec::new();
        for LanguageTables { schema, layout, fonts, cards } in &self.languages {
            tables.extend([
                (container::SCHEMA, write_table(schema)),
                (container::LAYOUT, write_table(layout)),
                (container::FONTS, write_table(fonts)),
                (container::CARDS, columns::archive(&cards.cards)),
            ]);
        }
        tables.push((container::PICTURES, write_table(&self.pixels.pictures())));
        tables.push((container::CHUNKS, write_table(chunks)));
        let sections =
            tables.into_iter().map(|(tag, bytes)| bytes.map(|bytes| TableSection { tag, bytes }));
        sections.collect::<Result<_, _>>().map_err(|_| columns::too_large())
    }
}

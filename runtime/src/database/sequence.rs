//! Ordered data of a game, such as the phases and steps of a turn.

use super::Database;
use cardpress_core::model::schema::StageDef;
use cardpress_core::names::same_name;

/// One stage of a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage<'a>(&'a StageDef);

impl<'a> Stage<'a> {
    /// Its name, as `game.yaml` spells it.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Its steps, in order. There may be none.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.0.steps.iter().map(String::as_str)
    }
}

impl Database {
    /// The stages, in order, of one of the `sequences` of `game.yaml`.
    pub fn sequence<'a>(
        &'a self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Stage<'a>> + Clone + use<'a>> {
        let sequence =
            self.schema().sequences.iter().find(|sequence| same_name(&sequence.name, name))?;
        Some(sequence.stages.iter().map(Stage))
    }
}

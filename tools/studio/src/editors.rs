//! The editor of each game. One is made when a page first needs it.

use crate::edit::Editor;
use crate::http::Refusal;
use cardpress_compiler::Project;
use cardpress_frontend::memo::lock;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub(crate) struct Editors {
    project: Project,
    by_game: Mutex<BTreeMap<String, Arc<Editor>>>,
}

impl Editors {
    pub fn new(project: Project) -> Self {
        Self { project, by_game: Mutex::default() }
    }

    pub fn of(&self, game: &str) -> Result<Arc<Editor>, Refusal> {
        let mut all = lock(&self.by_game);
        if !all.contains_key(game) {
            let editor = Editor::new(&self.project, game)
                .map_err(|error| Refusal::missing(error.message()))?;
            all.insert(game.into(), editor.into());
        }
        Ok(all[game].clone())
    }
}

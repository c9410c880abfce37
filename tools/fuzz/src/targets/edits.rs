//! The studio's edits. An input is the JSON that its page sends, for the game `marsh`.

use super::project::{MARSH_CARDS, MARSH_LAYOUT, Scratch};
use super::{Harness, play, seeds, show};
use cardpress_frontend::baked_needs::BakedNeeds;
use cardpress_runtime::Renderer;
use cardpress_studio::edit::{Direction, Edit, Editor, PreviewOf};
use std::path::Path;

/// Every file that an edit may change.
const FILES: [&str; 5] = [
    MARSH_CARDS,
    MARSH_LAYOUT,
    "assets-src/marsh/crops.yaml",
    "cards-src/marsh/lang/fr/cards.yaml",
    "cards-src/marsh/lang/ar/cards.yaml",
];

pub fn harness(root: &Path) -> Harness {
    let scratch = Scratch::marsh(root);
    // Some values are shared, so that edits pass through an alias and a merge.
    let shared = scratch.text(MARSH_CARDS).replacen("kind: unit", "<<: &bird { kind: unit }", 1);
    let shared = shared.replace("  kind: unit", "  <<: *bird").replace("power: 2", "power: &two 2");
    scratch.write(MARSH_CARDS, shared.replace("copies: 2", "copies: *two # kept"));
    let (db, mut compiler) = (scratch.database(), scratch.compiler());
    let editor = Editor::new(&scratch.project(), "marsh").unwrap();
    let before = FILES.map(|path| scratch.text(path));
    Harness::new(seeds(root, "edit", &[]), move |input| {
        let Ok(edit) = serde_json::from_slice::<Edit>(input) else { return false };
        let of = PreviewOf { cards: &[1], whole: db.as_ref(), needs: &BakedNeeds::default() };
        if let Ok(previewed) = editor.preview(&edit, of) {
            previewed.diagnostics.iter().take(8).for_each(show);
            if let Some(preview) = previewed.preview {
                let shown = db.patched_from_bytes(preview.patch).unwrap();
                for card in shown.cards() {
                    Renderer::new().render(&card, play::WIDTH).unwrap();
                }
            }
        }
        let is_saved = editor.save(&edit, None).is_ok();
        if is_saved {
            compiler.check().into_result().unwrap_or_else(|error| panic!("saved: {error}"));
            editor.go(Direction::Undo, false).unwrap();
        }
        assert_eq!(FILES.map(|path| scratch.text(path)), before);
        is_saved
    })
}

//! From a project's YAML to pixels. An input takes the place of one file of the game `tiny`.

use super::project::{CARDS, GAME, LAYOUT, Scratch};
use super::{Harness, play, seeds, show, shown};
use cardpress_compiler::Compiler;
use cardpress_runtime::{Database, Renderer};
use cardpress_source::yaml::write::quoted;
use std::path::Path;

const GLOSSARY: &str = "cards-src/tiny/lang/fr/game.yaml";
const TRANSLATIONS: &str = "cards-src/tiny/lang/fr/cards.yaml";
/// Parts an input into those two files.
const BETWEEN: &str = "\n===\n";
/// The layout's `characters`.
const BAKED: &str = "é龍、●";

pub fn cards(root: &Path) -> Harness {
    let others = ["cards-src/starter/cards.yaml", "cards-src/mtg/several-faces.yaml"];
    // The translations name the cards, so most inputs would fail with them.
    let scratch = Scratch::tiny(root);
    scratch.write(TRANSLATIONS, "[]");
    replacing(scratch, CARDS, seeds(root, "cards", &others))
}

pub fn game(root: &Path) -> Harness {
    let others = [
        "cards-src/starter/game.yaml",
        "cards-src/mtg/game.yaml",
        "tests/fixtures/format-2/cards-src/marsh/game.yaml",
    ];
    replacing(Scratch::tiny(root), GAME, seeds(root, "game", &others))
}

pub fn layout(root: &Path) -> Harness {
    // The glossary names the layout's words, and the translations its keywords.
    let scratch = Scratch::tiny(root);
    scratch.write(GLOSSARY, "title: Menu");
    scratch.write(TRANSLATIONS, "[]");
    replacing(scratch, LAYOUT, seeds(root, "layout", &[]))
}

pub fn language(root: &Path) -> Harness {
    let scratch = Scratch::tiny(root);
    let seed = [GLOSSARY, TRANSLATIONS].map(|path| scratch.text(path)).join(BETWEEN);
    let mut compiler = scratch.compiler();
    Harness::new(vec![seed.into()], move |input| {
        let at = input.windows(BETWEEN.len()).position(|window| window == BETWEEN.as_bytes());
        scratch.write(GLOSSARY, &input[..at.unwrap_or(0)]);
        scratch.write(TRANSLATIONS, &input[at.map_or(0, |at| at + BETWEEN.len())..]);
        build(&mut compiler, input)
    })
}

/// An input is the formula of a field, which is then worked out for changed cards too.
pub fn formula(root: &Path) -> Harness {
    let scratch = Scratch::tiny(root);
    let (game, mut compiler) = (scratch.text(GAME), scratch.compiler());
    Harness::new(seeds(root, "formula", &[]), move |input| {
        let field = format!("  worth: {{ type: integer, derive: {{ formula: {} }} }}", text(input));
        scratch.write(GAME, game.replace("\nkeywords:", &format!("\n{field}\nkeywords:")));
        build(&mut compiler, input)
    })
}

/// An input is a named colour, and also a fill, which may be a gradient.
pub fn color(root: &Path) -> Harness {
    let scratch = Scratch::tiny(root);
    let (layout, mut compiler) = (scratch.text(LAYOUT), scratch.compiler());
    Harness::new(seeds(root, "color", &[]), move |input| {
        let paint = text(input);
        let mut builds = |named: &str, fill: &str| {
            let colors = format!("colors: {{ unit: red, spell: unit, ink: {named} }}\n");
            let stroke = format!("{fill}, stroke: {{ color: {fill}, width: 2 }}, radius: 4");
            scratch.write(LAYOUT, layout.replace("\"#fffe\"", &stroke) + &colors);
            build(&mut compiler, input)
        };
        builds("unit", &paint) && (paint.contains("gradient") || builds(&paint, "ink"))
    })
}

/// An input as one text of YAML.
fn text(input: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(input))
}

fn replacing(scratch: Scratch, path: &'static str, mut seeds: Vec<Vec<u8>>) -> Harness {
    seeds.insert(0, scratch.text(path).into());
    let others =
        [CARDS, GAME, LAYOUT, GLOSSARY, TRANSLATIONS].map(|path| (path, scratch.text(path)));
    let mut compiler = scratch.compiler();
    Harness::new(seeds, move |input| {
        // `fix` may have changed any of them.
        others.iter().for_each(|(path, text)| drop(scratch.write(path, text)));
        scratch.write(path, input);
        build(&mut compiler, input)
    })
}

/// What builds must verify and draw. What does not is given to `fix`.
fn build(compiler: &mut Compiler, input: &[u8]) -> bool {
    // A new character has every font baked again, which takes as long as a hundred inputs. `fix`
    // reads the same files, and bakes nothing.
    let is_baked = |c: char| c.is_ascii() || BAKED.contains(c) || c == char::REPLACEMENT_CHARACTER;
    if String::from_utf8_lossy(input).chars().all(is_baked) {
        let outcome = compiler.build();
        outcome.diagnostics().iter().take(8).for_each(show);
        if outcome.succeeded() {
            draw_all(&Database::from_bytes(std::fs::read(compiler.blob_path()).unwrap()).unwrap());
            return true;
        }
        if !outcome.diagnostics().iter().any(|found| found.is_fixable()) {
            return false;
        }
    }
    shown(compiler.fix());
    false
}

fn draw_all(db: &Database) {
    db.verify().unwrap();
    play::in_each_language(db);
    let (mut renderer, width) = (Renderer::new(), db.max_width().unwrap().min(play::WIDTH));
    for side in db.cards().take(8).flat_map(|card| card.sides()) {
        renderer.render(&side, width).unwrap();
    }
}

//! The examples in the docs work.

use crate::support::{Sandbox, samples};
use cardpress_runtime::Renderer;

/// The fenced blocks of a page that are in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn the_readmes_card_is_the_sample_in_its_picture() {
    let card = blocks(include_str!("../../README.md"), "yaml")[0];
    assert!(include_str!("../../cards-src/ygo/effect-monsters.yaml").contains(card));
    let shown =
        image::load_from_memory(include_bytes!("../../docs/images/card.png")).unwrap().into_rgba8();
    let drawn = Renderer::new().render(&samples().card(420017).unwrap(), shown.width()).unwrap();
    let far = shown.iter().zip(drawn.pixels()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
    assert!(far < 100, "draw docs/images/card.png again");
}

#[test]
fn the_reference_pages_make_a_game() {
    let sandbox = Sandbox::empty();
    let game = blocks(include_str!("../../docs/game.md"), "yaml");
    sandbox.write("cards-src/demo/game.yaml", game[0]);
    sandbox
        .write("cards-src/demo/cards.yaml", blocks(include_str!("../../docs/cards.md"), "yaml")[0]);
    let layout = blocks(include_str!("../../docs/layout.md"), "yaml");
    sandbox.write("assets-src/demo/layout.yaml", layout[..3].concat());
    for file in ["frames/unit", "frames/spell", "symbols/coin", "art/heron", "art/heron-dusk"] {
        let square = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;
        sandbox.write(&format!("assets-src/demo/{file}.svg"), square);
    }
    assert_eq!(
        sandbox.run(&["render", "demo", "--deny-warnings"]).ok().out,
        "wrote 2 pictures to build/demo\n"
    );
}

#[test]
fn the_query_examples_are_queries() {
    let examples = blocks(include_str!("../../docs/queries.md"), "text")[0];
    for query in examples.lines().map(|line| line.split("  ").next().unwrap()) {
        assert!(!samples().search(query).unwrap().is_empty(), "{query}");
    }
}

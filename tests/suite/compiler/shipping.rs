//! Builds that are made to ship: small ones, patches, and those with no pixels.

use crate::support::{Sandbox, square};
use cardpress_runtime::{Database, Deck, Error, RenderCache, Renderer};

const CARDS: &str = "cards-src/mini/cards.yaml";
const LAYOUT: &str = "assets-src/mini/layout.yaml";

fn noise(sandbox: &Sandbox, name: &str, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    image::RgbImage::from_fn(100, 100, |_, _| image::Rgb([0; 3].map(|_| random.u8(..))))
        .save(sandbox.made(&format!("assets-src/mini/art/{name}")))
        .unwrap();
}

/// Three releases of a game. Each has its whole blob, and each later one a patch for the one before.
fn releases() -> Sandbox {
    let sandbox = Sandbox::mini();
    (1..=3).for_each(|seed| noise(&sandbox, &format!("{seed}.png"), seed));
    let cards = [
        "- { id: 1, name: Heron, art: 1.png }\n- { id: 2, name: Dodo }\n",
        "- { id: 1, name: Heron, art: 1.png }\n- { id: 3, name: Égret, text: 'Joins [[Heron]].', art: 2.png }\n",
        "- { id: 1, name: Heron, art: 1.png }\n- { id: 3, name: Égret, art: 2.png }\n- { id: 4, name: Ibis, art: 3.png }\n",
    ];
    for (release, cards) in (1..).zip(cards) {
        let game = format!("version: '{release}.0'\nfields: {{ text: rich text, art: art }}");
        sandbox.write("cards-src/mini/game.yaml", game);
        sandbox.write(CARDS, cards);
        sandbox.run(&["build", "mini", "--out", &format!("v{release}.cards")]).ok();
        if release > 1 {
            let (old, patch) = (format!("v{}.cards", release - 1), format!("p{release}.cards"));
            sandbox.run(&["build", "mini", "--since", &old, "--out", &patch]).ok();
        }
    }
    sandbox
}

fn open(sandbox: &Sandbox, name: &str) -> Database {
    Database::open(sandbox.path(name)).unwrap()
}

#[track_caller]
fn assert_same_game(got: &Database, wanted: &Database) {
    got.verify().unwrap();
    assert!(got.languages().eq(wanted.languages()));
    for language in wanted.languages() {
        let [got, wanted] = [got, wanted].map(|db| db.in_language(language).unwrap());
        assert!(got.cards().map(|card| card.name()).eq(wanted.cards().map(|card| card.name())));
        for (got, wanted) in got.cards().zip(wanted.cards()) {
            let [got, wanted] =
                [got, wanted].map(|card| Renderer::new().render(&card, 150).unwrap());
            assert!(got == wanted);
        }
    }
}

#[test]
fn a_blob_with_its_patches_is_the_later_build() {
    let sandbox = releases();
    let first = open(&sandbox, "v1.cards");
    let second = first.patched(sandbox.path("p2.cards")).unwrap();
    let third = second.patched_from_bytes(sandbox.read("p3.cards")).unwrap();
    assert_same_game(&second, &open(&sandbox, "v2.cards"));
    assert_same_game(&third, &open(&sandbox, "v3.cards"));
    // A player who installed the second release whole takes the same patch.
    let reinstalled = open(&sandbox, "v2.cards").patched(sandbox.path("p3.cards")).unwrap();
    assert_same_game(&reinstalled, &third);

    assert!(first.card(2).is_some() && second.card(2).is_none());
    assert_eq!(second.search("text:heron").unwrap()[0].name(), "Égret");
    let deck: Deck = "1 1 Heron\n1 4 Ibis\n".parse().unwrap();
    sandbox.write("a.deck", deck.to_string());
    let check = ["deck", "check", "v1.cards", "a.deck", "--patch", "p2.cards"];
    sandbox.run(&check).fails_with(&["Ibis"]);
    sandbox.run(&[&check[..], &["--patch", "p3.cards"]].concat()).ok();
}

#[test]
fn a_patch_holds_no_picture_that_its_base_has() {
    let sandbox = releases();
    let len = |name| sandbox.read(name).len();
    let artwork = len("v3.cards") - len("v2.cards");
    sandbox.run(&["build", "mini", "--data-only", "--out", "data.cards"]).ok();
    assert!(artwork > 10_000 && len("p3.cards") < len("data.cards") + artwork * 11 / 10);
}

#[test]
fn a_base_may_be_named_by_its_patch_or_its_data() {
    let sandbox = releases();
    sandbox.run(&["build", "mini", "--data-only", "--out", "d3.cards"]).ok();
    sandbox.write("cards-src/mini/more.yaml", "{ id: 5, name: Rail, art: 1.png }");
    let [whole, by_patch, by_data] = ["v3.cards", "p3.cards", "d3.cards"].map(|old| {
        sandbox.run(&["build", "mini", "--since", old, "--out", "p4.cards"]).ok();
        sandbox.read("p4.cards")
    });
    assert!(whole == by_patch && whole == by_data);
    let server = open(&sandbox, "d3.cards").patched_from_bytes(whole).unwrap();
    server.verify().unwrap();
    assert!(matches!(Renderer::new().render(&server.card(5).unwrap(), 99), Err(Error::NoPixels)));
}

#[test]
fn a_patch_may_add_a_language_and_change_the_layout() {
    let sandbox = releases();
    sandbox.write("cards-src/mini/lang/fr/cards.yaml", "- { id: 1, name: Héron cendré }");
    sandbox.write("assets-src/mini/seal.svg", square("gold"));
    let layout = sandbox.text(LAYOUT) + "  - { image: seal.svg, box: [0, 0, 60, 60] }\n";
    sandbox.write(LAYOUT, layout);
    sandbox.run(&["build", "mini", "--since", "v1.cards", "--out", "patch.cards"]).ok();
    let patched = open(&sandbox, "v1.cards").patched(sandbox.path("patch.cards")).unwrap();
    assert_eq!(patched.in_language("fr").unwrap().card(1).unwrap().name(), "Héron cendré");
    assert_same_game(&patched, &sandbox.database("mini"));
}

#[test]
fn a_patch_on_the_wrong_base_is_refused_by_name() {
    let sandbox = releases();
    let error = open(&sandbox, "v1.cards").patched(sandbox.path("p3.cards")).unwrap_err();
    assert!(matches!(error, Error::WrongBase { .. }), "{error}");
    let names = ["p3.cards is a patch for", "mini 2.0 (2 cards)", "v1.cards", "mini 1.0"];
    sandbox.run(&["search", "v1.cards", "--patch", "p3.cards"]).fails_with(&names);
    let twice = ["search", "v1.cards", "--patch", "p2.cards", "--patch", "p2.cards"];
    sandbox.run(&twice).fails_with(&["p2.cards is a patch for", "has it already"]);
    sandbox.run(&["render", "p2.cards"]).fails_with(&["mini 1.0", "--patch p2.cards"]);
    sandbox
        .run(&["search", "v1.cards", "--patch", "v2.cards"])
        .fails_with(&["v2.cards", "not a patch"]);
    assert!(matches!(Database::from_bytes(sandbox.read("p2.cards")), Err(Error::WrongBase { .. })));
}

#[test]
fn every_command_that_reads_a_blob_takes_patches() {
    let sandbox = releases();
    let out = |line: &str| sandbox.run(&Vec::from_iter(line.split(' '))).ok().out;
    for command in ["search @ --json", "stats @", "layout @", "codegen rust @", "diff v1.cards @"] {
        let patched = command.replace('@', "v1.cards --patch p2.cards --patch p3.cards");
        assert_eq!(out(&patched), out(&command.replace('@', "v3.cards")), "{command}");
    }
    assert_eq!(out("diff p2.cards v3.cards"), out("diff v2.cards v3.cards"));
    out("render v1.cards id=3 --patch p2.cards --out patched");
    out("render v2.cards id=3 --out whole");
    assert!(sandbox.read("patched/3-egret.png") == sandbox.read("whole/3-egret.png"));
    assert!(out("verify v1.cards --patch p2.cards").contains("p2.cards is sound"));

    let mut patch = sandbox.read("p2.cards");
    *patch.last_mut().unwrap() ^= 1;
    sandbox.write("p2.cards", patch);
    sandbox
        .run(&["verify", "v1.cards", "--patch", "p2.cards"])
        .fails_with(&["p2.cards", "damaged"]);
}

#[test]
fn a_build_keeps_its_base_and_its_sources() {
    let sandbox = releases();
    let (base, cards) = (sandbox.read("v1.cards"), sandbox.read(CARDS));
    let build = |old, out| sandbox.run(&["build", "mini", "--since", old, "--out", out]);
    build("v1.cards", "./v1.cards").fails_with(&["would replace"]);
    build("p2.cards", "v1.cards").fails_with(&["would replace", "a whole game"]);
    build("v1.cards", "cards-src/mini/new.yaml").fails_with(&["no name for a blob"]);
    build("v1.cards", CARDS).fails_with(&["--out"]);
    build("v1.cards", "cards-src").fails_with(&["not a plain file"]);
    build("v9.cards", "p.cards").fails_with(&["v9.cards"]);
    build(CARDS, "p.cards").fails_with(&["not a .cards file"]);
    assert!(sandbox.read("v1.cards") == base && sandbox.read(CARDS) == cards);

    sandbox.run(&["init", "starter"]).ok();
    sandbox
        .run(&["build", "starter", "--since", "v1.cards", "--out", "p.cards"])
        .fails_with(&["another game"]);
    assert!(!sandbox.path("p.cards").exists());
}

#[test]
fn data_alone_does_all_but_draw() {
    let sandbox = releases();
    sandbox.run(&["build", "mini", "--data-only", "--out", "server/data.cards"]).ok();
    let (data, whole) = (open(&sandbox, "server/data.cards"), open(&sandbox, "v3.cards"));
    data.verify().unwrap();
    let lines = |db: &Database| format!("{:?}", db.search("ibis").unwrap()[0].layout().unwrap());
    assert_eq!(lines(&data), lines(&whole));

    // A cache that has all of a card's pixels must not make a difference.
    let mut renderer = Renderer::with_cache(&RenderCache::default());
    renderer.render(&whole.card(1).unwrap(), 99).unwrap();
    assert!(matches!(renderer.render(&data.card(1).unwrap(), 99), Err(Error::NoPixels)));
    sandbox.run(&["render", "server/data.cards"]).fails_with(&["--data-only"]);
}

#[test]
fn a_smaller_width_makes_a_smaller_blob_with_the_same_lines() {
    let sandbox = releases();
    sandbox.run(&["build", "mini", "--max-width", "100"]).ok();
    let small = Database::from_bytes(sandbox.read("build/mini.cards")).unwrap();
    assert_eq!(small.max_width().unwrap(), 100);
    assert!(sandbox.read("build/mini.cards").len() + 30_000 < sandbox.read("v3.cards").len());
    let layout = |blob| sandbox.run(&["layout", blob, "--width", "200"]).ok().out;
    assert_eq!(layout("build/mini.cards"), layout("v3.cards"));
    let patch = sandbox.run(&["build", "mini", "--since", "build/mini.cards", "--out", "p.cards"]);
    assert!(patch.ok().err.contains("add `--max-width 100`"));
    // A command that names the game must not take the small blob for it.
    sandbox.run(&["search", "mini"]).ok();
    assert!(sandbox.read("build/mini.cards") == sandbox.read("v3.cards"));
}

#[test]
fn art_quality_trades_bytes_for_detail() {
    let (sandbox, source) = (Sandbox::mini(), "assets-src/mini/art/1.png");
    noise(&sandbox, "1.png", 1);
    sandbox.write(CARDS, "{ id: 1, name: Heron, art: 1.png }");
    let (layout, art) =
        (sandbox.text(LAYOUT), image::open(sandbox.path(source)).unwrap().into_rgb8());
    let [low, usual, high] = ["art_quality: 40\n", "", "art_quality: 100\n"].map(|key| {
        sandbox.write(LAYOUT, format!("{key}{layout}"));
        let image =
            Renderer::new().render(&sandbox.database("mini").card(1).unwrap(), 200).unwrap();
        let drawn = |x: u32, y: u32| image.pixels()[(((y + 40) * 200 + x + 50) * 4) as usize];
        let error: u32 =
            art.enumerate_pixels().map(|(x, y, own)| u32::from(own[0].abs_diff(drawn(x, y)))).sum();
        (sandbox.read("build/mini.cards").len(), error)
    });
    assert!(low.0 < usual.0 && usual.0 < high.0 && low.1 > usual.1 && usual.1 > high.1);
    sandbox.write(LAYOUT, format!("art_quality: 101\n{layout}"));
    sandbox.run(&["check"]).fails_with(&["layout.yaml:1", "100"]);
}

#[test]
fn the_built_in_games_and_a_patch_of_one_card_are_small() {
    let kilobytes = |sandbox: &Sandbox, name| sandbox.read(name).len() / 1000;
    for (game, most) in [("mtg", 5000), ("starter", 1000)] {
        let sandbox = Sandbox::empty();
        sandbox.run(&["init", game, "--empty"]).ok();
        assert!(sandbox.blob(game).len() / 1000 < most, "{game}");
    }
    let sandbox = Sandbox::ygo();
    assert!(sandbox.blob("ygo").len() / 1000 < 5000);
    sandbox.run(&["init", "ygo"]).ok();
    sandbox.run(&["build", "ygo", "--out", "base.cards"]).ok();
    sandbox.write("cards-src/ygo/new.yaml", "{ id: 7, name: Søren's Snare, frame: trap }");
    sandbox.run(&["build", "ygo", "--since", "base.cards", "--out", "patch.cards"]).ok();
    assert!(kilobytes(&sandbox, "base.cards") < 12_000 && kilobytes(&sandbox, "patch.cards") < 300);
}

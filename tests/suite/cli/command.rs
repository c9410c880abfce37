//! The commands' arguments, files and exit statuses.

use crate::support::Sandbox;
use serde_json::json;

fn one_card() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/a.yaml", "{ id: 007, name: Owl, text: Draw a card. }");
    sandbox
}

#[test]
fn render_writes_jpeg_and_a_contact_sheet() {
    let sandbox = Sandbox::mini();
    sandbox.write(
        "cards-src/mini/a.yaml",
        "[{ id: 1, name: a }, { id: 2, name: b }, { id: 3, name: ガ }]",
    );
    sandbox.run(&["render", "mini", "--format", "jpg"]).ok();
    assert_eq!(sandbox.list("build/mini"), ["1-a.jpg", "2-b.jpg", "3-ガ.jpg"]);
    assert_eq!(
        image::guess_format(&sandbox.read("build/mini/1-a.jpg")).unwrap(),
        image::ImageFormat::Jpeg
    );
    sandbox.run(&["render", "mini", "--contact-sheet", "--columns", "2", "--width", "100"]).ok();
    let sheet = image::open(sandbox.path("build/mini/contact-sheet.png")).unwrap().into_rgb8();
    assert_eq!(sheet.dimensions(), (212, 292));
    assert_eq!(
        [(150, 100), (50, 250), (150, 250)].map(|at| sheet[at].0 == [255; 3]),
        [true, true, false]
    );
}

#[test]
fn init_copies_a_game_and_overwrites_nothing() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "ygo", "full"]).ok();
    sandbox.run(&["init", "ygo", "bare", "--empty"]).ok();
    assert!(
        sandbox.list("full/cards-src/ygo").len() > 1
            && sandbox.list("full/assets-src/ygo/art").len() >= 24
    );
    assert_eq!(sandbox.list("bare/cards-src/ygo"), ["game.yaml"]);
    assert!(sandbox.list("bare/assets-src/ygo/art").is_empty());
    assert_eq!(sandbox.list("bare/build"), [".gitignore"]);

    sandbox.write("bare/cards-src/ygo/game.yaml", "title: Mine");
    sandbox.run(&["init", "ygo", "bare"]).fails_with(&["game.yaml` is already there"]);
    assert_eq!(sandbox.text("bare/cards-src/ygo/game.yaml"), "title: Mine");
    assert_eq!(sandbox.list("bare/cards-src/ygo"), ["game.yaml"]);
    sandbox.run(&["init", "yog"]).fails_with(&["did you mean `ygo`?"]);
}

#[test]
fn bad_usage_is_status_2_and_bad_input_is_1() {
    let sandbox = one_card();
    for usage in [
        &[][..],
        &["bild"],
        &["render"],
        &["render", "mini", "--widht"],
        &["render", "mini", "--width", "0"],
    ] {
        assert_eq!(sandbox.run(usage).code, 2, "{usage:?}");
    }
    sandbox.run(&["render", "mini", "--widht", "9"]).says(&["'--widht'", "'--width'"]);
    sandbox.run(&["build", "mimi"]).fails_with(&["no game `mimi`", "did you mean `mini`?"]);
    sandbox.run(&["search", "mini", "txet:a"]).fails_with(&["query:1:1", "did you mean `text`?"]);
    Sandbox::empty().run(&["check"]).fails_with(&["not a project", "cardpress init"]);
}

#[test]
fn a_query_may_start_with_not() {
    let sandbox = one_card();
    assert_eq!(sandbox.run(&["search", "mini", "-kraken", "--json"]).ok().json().len(), 1);
    assert_eq!(sandbox.run(&["search", "mini", "--json", "-has:text"]).ok().json().len(), 0);
}

#[test]
fn search_prints_a_table() {
    assert_eq!(one_card().run(&["search", "mini"]).ok().out, "id  name\n 7  Owl\n");
}

#[test]
fn a_game_is_built_again_only_when_it_is_stale() {
    let sandbox = one_card();
    let name = || sandbox.run(&["search", "mini", "--json"]).ok().json()[0]["name"].clone();
    let built = || sandbox.path("build/mini.cards").metadata().unwrap().modified().unwrap();
    assert_eq!(name(), "Owl");
    let (first, old_blob) = (built(), sandbox.read("build/mini.cards"));
    assert_eq!((name(), built()), (json!("Owl"), first));

    // The same length, and the same time of change.
    let path = sandbox.path("cards-src/mini/a.yaml");
    let saved = path.metadata().unwrap().modified().unwrap();
    sandbox.write(
        "cards-src/mini/a.yaml",
        sandbox.text("cards-src/mini/a.yaml").replace("Owl", "Elk"),
    );
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(saved).unwrap();
    assert_eq!(name(), "Elk");
    sandbox.write("build/mini.cards", old_blob);
    assert_eq!(name(), "Elk");
    std::fs::remove_dir_all(sandbox.path("build")).unwrap();
    assert_eq!(name(), "Elk");
}

#[test]
fn check_writes_no_blob_and_works_from_a_sub_folder() {
    let sandbox = one_card();
    let output = sandbox.command(&["check"]).output().unwrap();
    assert_eq!(output.stdout, b"checked mini: 1 card\n");
    let mut inside = std::process::Command::new(env!("CARGO_BIN_EXE_cardpress"));
    assert_eq!(
        inside.arg("check").current_dir(sandbox.path("cards-src/mini")).output().unwrap().stdout,
        output.stdout
    );
    assert!(!sandbox.path("build/mini.cards").exists());
}

#[test]
fn pictures_get_names_that_are_safe_everywhere() {
    let sandbox = Sandbox::mini();
    let names = [
        "Wait...",
        "Fire // Ice",
        "Who?",
        "CON",
        "Elf",
        "ELF",
        "../..",
        "Né d'Été",
        &"long ".repeat(99),
    ];
    let cards =
        (1..).zip(names).map(|(id, name)| format!("- {{ id: {id}, name: {} }}\n", json!(name)));
    sandbox.write("cards-src/mini/a.yaml", cards.collect::<String>());
    sandbox.run(&["render", "mini"]).ok();
    let long = format!("9-{}lon.png", "long-".repeat(9));
    let wanted = [
        "1-wait.png",
        "2-fire-ice.png",
        "3-who.png",
        "4-con.png",
        "5-elf.png",
        "6-elf.png",
        "7-card.png",
        "8-ne-dete.png",
        &long,
    ];
    assert_eq!(sandbox.list("build/mini"), wanted);
}

#[test]
fn render_bakes_again_past_max_width_and_warns_with_only_a_blob() {
    let sandbox = one_card();
    let blob = sandbox.blob("mini");
    assert!(sandbox.text("build/font-licenses.txt").contains("SIL OPEN FONT LICENSE"));
    assert_eq!(sandbox.run(&["render", "mini", "--width", "2000", "--out", "sharp"]).ok().err, "");
    sandbox
        .run(&["render", "build/mini.cards", "--width", "2000", "--out", "soft"])
        .ok()
        .says(&["warning", "baked for 200"]);
    let greys = |path| {
        let picture = image::open(sandbox.path(path)).unwrap().into_luma8();
        assert_eq!(picture.dimensions(), (2000, 2800));
        picture.pixels().filter(|pixel| (20..235).contains(&pixel[0])).count()
    };
    assert!(greys("sharp/7-owl.png") * 3 < greys("soft/7-owl.png") * 2);
    assert!(sandbox.read("build/mini.cards") == blob);
}

#[test]
fn render_says_when_it_cannot_write_or_has_no_such_art() {
    let sandbox = one_card();
    sandbox.write("taken", "");
    sandbox.run(&["render", "mini", "--out", "taken"]).fails_with(&["cannot write `taken"]);
    sandbox.run(&["render", "mini", "--art", "1"]).ok().says(&["warning", "count from 0"]);
}

#[test]
fn layout_gives_pixels() {
    let card = &one_card().run(&["layout", "mini", "--width", "400"]).ok().json()[0];
    assert_eq!((&card["id"], &card["side"]), (&json!(7), &json!(0)));
    let title = card["elements"]
        .as_array()
        .unwrap()
        .iter()
        .find(|element| element["name"] == "title")
        .unwrap();
    assert_eq!(title["box"], json!([20.0, 20.0, 360.0, 48.0]));
    assert_eq!((&title["size"], &title["squeeze"]), (&json!(32.0), &json!(1.0)));
    assert_eq!(title["lines"], json!([{ "text": "Owl", "ink": title["ink"] }]));
}

#[test]
fn out_never_replaces_an_input() {
    let sandbox = one_card();
    let blob = sandbox.blob("mini");
    sandbox.write("a.txt", "2 Owl\n");
    let convert =
        |out| sandbox.run(&["deck", "convert", "mini", "a.txt", "--to", "deck", "--out", out]);
    assert_eq!(convert("a.deck").ok().out, "");
    assert!(sandbox.text("a.deck").contains("2 7 Owl"));
    convert("./a.txt").fails_with(&["a file that this command reads"]);
    let path = "build/mini.cards";
    sandbox.run(&["codegen", "rust", path, "--out", path]).fails_with(&["this command reads"]);
    assert!(sandbox.text("a.txt") == "2 Owl\n" && sandbox.read(path) == blob);
}

#[test]
fn render_clears_away_the_pictures_of_renamed_cards_but_only_in_its_own_folder() {
    let sandbox = one_card();
    let render = || {
        [&["render", "mini"][..], &["render", "mini", "--out", "mine"]].map(|a| sandbox.run(a).ok())
    };
    render();
    sandbox.write("build/mini/notes.png", "");
    sandbox.write("cards-src/mini/a.yaml", "{ id: 7, name: Elk }");
    render();
    assert_eq!(sandbox.list("build/mini"), ["7-elk.png", "notes.png"]);
    assert_eq!(sandbox.list("mine"), ["7-elk.png", "7-owl.png"]);
    sandbox.run(&["render", "mini", "kraken"]).ok().says(&["warning: no card matches"]);
}

//! The card view's routes: pictures, looks and modifications.

use super::{CARD_FILE, PLAY_CARDS, Served};
use cardpress_runtime::{Chain, DrawOptions, Modification, Renderer};
use serde_json::{Value, json};

#[test]
fn a_picture_is_the_runtimes_and_is_cached_under_its_stamp() {
    let served = Served::start();
    let address = "/api/picture?game=mini&id=1&width=120&art=1&bounds=1&stamp=";
    let reply = served.get(&format!("{address}{}", served.search("", 2)[0].as_str().unwrap()));
    assert!(reply.head.contains("immutable"));
    assert!(served.get(&format!("{address}old")).head.contains("no-store"));

    let (database, options) = (served.sandbox.database("mini"), DrawOptions::new());
    let options = options.art(1).bounds(true);
    let drawn = Renderer::new().render_with(&database.card(1).unwrap(), 120, &options).unwrap();
    assert!(*reply.picture() == *drawn.pixels());
}

#[test]
fn past_max_width_a_card_is_baked_as_render_bakes_it() {
    let served = Served::start();
    let sharp = served.get("/api/picture?game=mini&id=2&width=1600").picture();
    served.sandbox.run(&["render", "mini", "id=2", "--width", "1600"]).ok();
    assert!(
        sharp == image::open(served.sandbox.path("build/mini/2-avocet.png")).unwrap().into_rgba8()
    );
}

#[test]
fn a_sharp_zoom_bakes_what_its_card_shows_and_nothing_else() {
    let served = Served::start();
    let sandbox = &served.sandbox;
    sandbox.write("assets-src/mini/symbols/dot.svg", crate::support::square("red"));
    sandbox.write("cards-src/mini/lang/fr/a.yaml", "- { id: 1, text: '<i>Pêche</i> {dot}.' }");
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    let badge = "  - { image: symbols/dot.svg, box: [0, 0, 100, 100], when: id=3 }\n";
    sandbox.replace("assets-src/mini/layout.yaml", format!("{layout}{badge}"));
    sandbox.replace("cards-src/mini/b.yaml", "{ id: 4, name: Rail }");
    served.game_once(|game| game["built"]["count"] == 4);
    let zoom = |params: &str| served.get(&format!("/api/picture?game=mini&width=1600&{params}"));
    let sharp = zoom("id=1&lang=fr&art=1").picture();
    // The cache has all that was baked, and the badge is 800 pixels each way.
    let has_badge = || {
        let entries = crate::support::files_in(&sandbox.path("build/cache/mini.proofs"));
        entries.iter().any(|entry| entry.metadata().unwrap().len() >= 800 * 800 * 4)
    };
    assert!(!has_badge());
    assert!(zoom("id=3").picture()[(9, 9)].0 == [255, 0, 0, 255] && has_badge());

    let render = "render mini id=1 --width 1600 --lang fr --art 1 --out sharp";
    sandbox.run(&Vec::from_iter(render.split(' '))).ok();
    assert!(sharp == image::open(sandbox.path("sharp/1-heron.png")).unwrap().into_rgba8());
}

#[test]
fn each_side_of_a_card_is_served() {
    let served = Served::start();
    served
        .sandbox
        .replace("cards-src/mini/game.yaml", "sides: true\nfields: { text: text, art: art }");
    served.sandbox.replace(CARD_FILE, "{ id: 1, faces: [{ name: Day }, { name: Night }] }");
    served.game_once(|game| game["built"]["count"] == 1);
    let card = served.get("/api/card?game=mini&id=1&side=1").json(200);
    assert_eq!(
        (&card["sides"], &card["values"][1]["value"][0]["text"]),
        (&json!(2), &json!("Night"))
    );
    let side = |side| served.get(&format!("/api/picture?game=mini&id=1&width=99&side={side}"));
    assert!(side(0).picture() != side(1).picture() && side(2).status == 400);
}

#[test]
fn a_picture_follows_style_finish_tilt_face_and_modifications() {
    let served = Served::with_looks();
    let (database, plain) = (served.sandbox.database("mini"), DrawOptions::new);
    let stamp = served.heron("")["stamp"].as_str().unwrap().to_owned();
    let mut seen = Vec::new();
    for (params, options, set, is_cached) in [
        ("", plain(), &[][..], true),
        ("style=bare", plain().style("bare"), &[], true),
        ("back=1", plain().back(true), &[], true),
        ("finish=foil", plain().finish("foil"), &[], true),
        ("finish=foil&tilt=25", plain().finish("foil").tilt(0.25), &[], false),
        ("set=span=1&set=span%2B=500", plain(), &["span=501"], false),
        ("set=rare=yes&set=name=Ibis&finish=none", plain(), &["name=Ibis"], false),
    ] {
        let reply =
            served.get(&format!("/api/picture?game=mini&id=1&width=99&stamp={stamp}&{params}"));
        let chain: Chain =
            set.iter().map(|text| Modification::parse(&database, text).unwrap()).collect();
        let modified = database.card(1).unwrap().modified(&chain).unwrap();
        let drawn = Renderer::new().render_with(&modified.card(), 99, &options).unwrap();
        assert!(*reply.picture() == *drawn.pixels() && !seen.contains(&reply.body), "{params}");
        assert_eq!(reply.head.contains("immutable"), is_cached, "{params}");
        seen.push(reply.body);
    }
    for params in ["style=bear", "finish=tin", "tilt=NaN", "set=span", "set=name%2B=s"] {
        let reply = served.get(&format!("/api/picture?game=mini&id=1&width=99&{params}"));
        assert_eq!(reply.status, 400, "{params}");
    }
}

#[test]
fn a_cards_elements_and_finish_follow_its_look() {
    let served = Served::with_looks();
    let built = &served.game_once(|_| true)["built"];
    assert_eq!(built["styles"], json!(["default", "bare"]));
    assert_eq!(built["finishes"], json!(["foil"]));
    let names = |params| -> Value {
        let card = served.heron(params);
        card["elements"].as_array().unwrap().iter().map(|each| each["name"].clone()).collect()
    };
    assert_eq!(names(""), json!(["ground", "art", "title"]));
    assert_eq!(names("style=bare&set=span%2B=1"), json!(["ground", "art", "badge"]));
    assert_eq!(names("back=1"), json!(["cloth", "seal"]));
    assert_eq!(served.heron("")["finish"], Value::Null);
    assert_eq!(served.heron("set=rare=yes")["finish"], "foil");
}

#[test]
fn a_back_that_is_not_drawn_is_not_offered() {
    let card = Served::start().heron("back=1");
    assert_eq!((&card["hasBack"], &card["back"]), (&json!(false), &json!(false)));
}

#[test]
fn modified_values_come_with_the_printed_ones_and_a_bad_link_is_left_out() {
    let served = Served::with_looks();
    let card = served.heron("set=Span+-=+50&set=spam=1&set=text=&set=name=%E2%98%83");
    assert_eq!(card["chain"][0], json!({ "text": "span-=50", "error": null }));
    assert_eq!(card["chain"][1]["error"], "`spam` is not a field; did you mean `span`?");
    assert_eq!(card["missing"], "☃");
    let rows = card["values"].as_array().unwrap();
    let row = |name| rows.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(
        ["value", "printed", "trend", "adds"].map(|key| row("span")[key].clone()),
        [json!([{ "text": "150" }]), json!([{ "text": "200" }]), json!(-1), json!(true)]
    );
    assert_eq!((&row("id")["printed"], &row("id")["adds"]), (&Value::Null, &json!(false)));
    assert_eq!(row("text")["value"], json!([]));
    assert_eq!(
        row("text")["printed"],
        json!([
            { "text": "Wades ", "bold": true, "italic": false },
            { "text": "far", "bold": true, "italic": true },
            { "text": " ", "bold": false, "italic": false },
            { "text": "<u>", "bold": false, "italic": false },
        ])
    );
    assert_eq!(served.sandbox.text(CARD_FILE), PLAY_CARDS);
}

#[test]
fn a_sharp_picture_has_what_a_modification_borrows_from_another_card() {
    let served = Served::with_looks();
    let sharp = |params: &str| {
        served.get(&format!("/api/picture?game=mini&width=1600&finish=foil&{params}")).picture()
    };
    assert!(sharp("id=1&style=bare&set=art=night.svg") == sharp("id=2&style=bare"));
    assert!(sharp("id=1&set=name=Avoc%C3%A9t") == sharp("id=2&set=art=day.svg"));
}

//! Card styles that cards choose, their sizes, and bleed.

use super::{BLUE, CLEAR, RED, WHITE, boxes, draw, draw_with, pixel, project, texts};
use crate::support::Sandbox;
use cardpress_runtime::{Chain, DrawOptions, Modification, Pose};
use serde_json::{Value, json};

/// Its bleed is blue, and the card itself is red. A token is white, and stands upright.
fn mixed() -> Sandbox {
    let layout = "print: [50.8mm, 25.4mm]
bleed: 2.54mm
radius: 20
elements: [{ name: outer, fill: blue, box: bleed }, { name: inner, fill: red }]
card_styles:
  token:
    when: kind:token
    extend: default
    size: [100, 150]
    elements: [{ name: inner, fill: white }]
    back: [{ fill: red, box: bleed }]";
    project(layout, "[{ id: 1, name: A, kind: unit }, { id: 2, name: B, kind: token }]")
}

#[test]
fn a_card_has_the_first_style_that_it_matches() {
    let db = mixed().database("mini");
    let (unit, token) = (db.card(1).unwrap(), db.card(2).unwrap());
    assert_eq!([unit.style().unwrap(), token.style().unwrap()], ["default", "token"]);
    let size = token.size().unwrap();
    assert_eq!((size.width, size.height, size.bleed.round()), (100.0, 150.0, 10.0));
    assert_eq!(size.print.unwrap().map(f32::round), [25.0, 38.0]);
    assert_eq!((db.card_size().unwrap(), db.height_for(100).unwrap()), ([200.0, 100.0], 50));
    assert_eq!((draw(&token).height(), pixel(&draw(&token), 50, 140)), (150, WHITE));
    assert_eq!(pixel(&draw_with(&token, &DrawOptions::new().back(true)), 50, 140), RED);
    assert_eq!(draw_with(&token, &DrawOptions::new().style("default")), draw(&unit));
    assert_eq!(Pose::new(100).locate_on(size, 0.0, 70.0), Some([50.0, 145.0]));

    let chain = Chain::from_iter([Modification::parse(&db, "kind=token").unwrap()]);
    assert_eq!(draw(&unit.modified(&chain).unwrap().card()), draw(&token));
}

#[test]
fn a_screen_shows_the_cut_card_and_print_shows_its_bleed() {
    let db = mixed().database("mini");
    let cut = draw(&db.card(1).unwrap());
    assert_eq!([pixel(&cut, 0, 0), pixel(&cut, 199, 99), pixel(&cut, 100, 0)], [CLEAR, CLEAR, RED]);
    let uncut = draw_with(&db.card(1).unwrap(), &DrawOptions::new().bleed(10));
    assert_eq!((uncut.width(), uncut.height()), (220, 120));
    assert_eq!(
        [pixel(&uncut, 0, 0), pixel(&uncut, 9, 9), pixel(&uncut, 10, 10)],
        [BLUE, BLUE, RED]
    );
}

#[test]
fn every_export_takes_mixed_sizes() {
    let sandbox = mixed();
    let open = |path: &str| image::open(sandbox.path(path)).unwrap().into_rgba8();
    // More bleed is asked for than the layout has, so its own edge is repeated.
    sandbox
        .run(&["export", "print", "mini", "--out", "shop", "--dpi", "100", "--bleed", "5.08"])
        .ok();
    let (unit, token) = (open("shop/1-a.png"), open("shop/2-b.png"));
    assert_eq!([unit.dimensions(), token.dimensions()], [(240, 140), (140, 190)]);
    assert_eq!(
        [unit[(0, 0)].0, unit[(19, 19)].0, unit[(20, 20)].0, token[(20, 20)].0],
        [BLUE, BLUE, RED, WHITE]
    );
    assert_eq!(open("shop/back-2.png").dimensions(), (140, 190));

    let pdf = sandbox
        .run(&[
            "export", "pdf", "mini", "--out", "a.pdf", "--duplex", "--dpi", "100", "--bleed", "1",
        ])
        .ok();
    assert!(pdf.out.starts_with("wrote 2 pages"), "{}", pdf.out);

    sandbox.run(&["export", "tts", "mini", "--out", "table"]).ok();
    let saved: Value = serde_json::from_str(&sandbox.text("table/mini.json")).unwrap();
    let scales = saved["ObjectStates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|object| &object["Transform"]["scaleZ"]);
    assert_eq!(Vec::from_iter(scales), [1.0, 1.5]);

    sandbox.run(&["render", "mini", "--width", "100"]).ok();
    assert_eq!(
        [open("build/mini/1-a.png").dimensions(), open("build/mini/2-b.png").dimensions()],
        [(100, 50), (100, 150)]
    );
    sandbox.run(&["render", "mini", "--width", "100", "--contact-sheet", "--columns", "2"]).ok();
    assert_eq!(
        open("build/mini/contact-sheet.png").dimensions(),
        (4 + 100 + 4 + 50 + 4, 4 + 75 + 4)
    );

    let sides = sandbox.run(&["layout", "mini", "--width", "200"]).ok().json();
    assert_eq!([&sides[0]["size"], &sides[1]["size"]], [&json!([200, 100]), &json!([200, 300])]);
    assert_eq!(sides[1]["elements"][1]["box"], json!([0.0, 0.0, 200.0, 300.0]));
}

#[test]
fn a_style_changes_elements_inside_its_parents_containers() {
    let layout = "elements:
  - column:
      - { name: gap, fill: red, height: 10 }
      - { each: tags, row: [{ name: word, text: '${item}', size: 12 }] }
card_styles:
  loud: { when: 'kind:token', extend: default, without: [gap], elements: [{ name: word, text: '${item|upper}', size: 12 }] }";
    let db = project(
        layout,
        "[{ id: 1, name: A, tags: [x] }, { id: 2, name: B, tags: [x], kind: token }]",
    )
    .database("mini");
    let (plain, loud) = (db.card(1).unwrap(), db.card(2).unwrap());
    assert_eq!((texts(&plain), boxes(&plain, "word")[0][1]), (vec!["x".into()], 10));
    assert_eq!((texts(&loud), boxes(&loud, "word")[0][1]), (vec!["X".into()], 0));
}

#[test]
fn a_card_is_not_checked_in_a_style_that_is_for_others() {
    let layout = "elements: []\ncard_styles: { token: { when: 'kind:token', elements: [{ fill: '${ink}' }] } }";
    let sandbox =
        project(layout, "[{ id: 1, name: A }, { id: 2, name: B, kind: token, ink: red }]");
    sandbox.run(&["check", "--deny-warnings"]).ok();
    sandbox.edit("assets-src/mini/layout.yaml", "when: 'kind:token', ", "");
    sandbox.run(&["check"]).fails_with(&["\"A\" has no `ink`"]);
}

//! Finishes, card styles and card backs.

use crate::support::{Sandbox, samples};
use cardpress_runtime::{Card, DrawOptions, Rect, Renderer};

const MORE: &str = r##"
back: [{ name: weave, fill: "#102030" }]
card_styles:
  brief: { extend: default, without: [text], elements: [{ name: ground, fill: grey }, { name: dot, fill: red, box: [0, 0, 9, 9] }] }
  bare: { elements: [{ name: title, text: "${name}" }], back: [{ name: other, fill: red }] }
finishes:
  gilt: { when: "name:gilt", coats: [{ on: title, metal: gold, edge: black }] }
"##;

fn project(more: &str) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox
        .write("assets-src/mini/layout.yaml", sandbox.text("assets-src/mini/layout.yaml") + more);
    sandbox
        .write("cards-src/mini/a.yaml", "[{ id: 1, name: Gilt, text: a }, { id: 2, name: Tin }]");
    sandbox
}

#[test]
fn a_style_replaces_drops_and_adds_elements() {
    let db = project(MORE).database("mini");
    assert_eq!(Vec::from_iter(db.styles().unwrap()), ["default", "brief", "bare"]);
    let names = |style, back| {
        let list =
            db.card(1).unwrap().layout_with(&DrawOptions::new().style(style).back(back)).unwrap();
        Vec::from_iter(list.elements().map(|element| element.name())).join(" ")
    };
    assert_eq!(names("default", false), "ground art title text");
    assert_eq!(names("Brief", false), "ground art title dot");
    assert_eq!(
        [names("brief", true), names("bare", false), names("bare", true)],
        ["weave", "title", "other"]
    );
    let corner = Renderer::new()
        .render_with(&db.card(2).unwrap(), 200, &DrawOptions::new().style("brief"))
        .unwrap();
    assert!(
        corner.pixels().starts_with(&[255, 0, 0, 255])
            && corner.pixels().ends_with(&[128, 128, 128, 255])
    );
    assert_eq!([1, 2].map(|id| db.card(id).unwrap().finish().unwrap()), [Some("gilt"), None]);
}

#[test]
fn mistakes_in_styles_and_finishes_are_told() {
    for (from, to, wanted) in [
        ("extend: default", "extend: bare", "`bare` is not a card style above"),
        ("without: [text]", "without: [txet]", "did you mean `text`?"),
        ("  bare:", "  Default:", "already a card style"),
        ("on: title", "on: titel", "did you mean `title`?"),
        ("metal: gold", "metal: gould", "did you mean `gold`?"),
        ("metal: gold", "metal: gold, shimmer: gold", "one kind"),
        ("on: title, ", "", "`edge` needs `on`"),
        ("  gilt:", "  none:", "`none` is taken"),
    ] {
        project(&MORE.replace(from, to)).run(&["check"]).fails_with(&["layout.yaml:", wanted]);
    }
    let sandbox = project(MORE);
    sandbox.run(&["render", "mini", "--style", "x"]).fails_with(&["it has default, brief, bare"]);
    sandbox.run(&["layout", "mini", "--finish", "x"]).fails_with(&["no finish `x`; it has gilt"]);
    // The build proves every style.
    let tight =
        MORE.replace(r#"text: "${name}""#, r#"text: "${name}", min_size: 7, box: [0, 0, 4, 4]"#);
    project(&tight).run(&["check"]).ok().says(&["only fits at size"]);
}

fn draw(card: &Card<'_>, finish: &str, tilt: f32) -> Vec<u8> {
    let options = DrawOptions::new().finish(finish).tilt(tilt);
    let [fast, portable] = [Renderer::new(), Renderer::new().portable()]
        .map(|mut renderer| renderer.render_with(card, 401, &options).unwrap());
    assert!(fast == portable, "{finish}");
    fast.into_pixels()
}

#[test]
fn a_finish_moves_with_the_tilt_and_keeps_to_its_elements() {
    let card = samples().card(420017).unwrap();
    let (layout, plain) = (card.layout().unwrap(), draw(&card, "none", 0.0));
    let whole = ["border"];
    for (finish, names) in [
        ("silver", &["title"][..]),
        ("gold", &["title"]),
        ("holo", &["art", "attribute", "level"]),
        ("foil", &whole),
    ] {
        let shiny = draw(&card, finish, 0.25);
        assert!(
            shiny != draw(&card, finish, 0.5) && shiny == draw(&card, finish, -1.75),
            "{finish}"
        );
        let near = |Rect { x, y, width, height }| {
            Rect::from([x - 2.0, y - 2.0, width + 4.0, height + 4.0])
        };
        let boxes =
            Vec::from_iter(names.iter().map(|name| near(layout.element(name).unwrap().bounds())));
        let mut touched = vec![false; boxes.len()];
        for (at, (a, b)) in (0..).zip(plain.chunks(4).zip(shiny.chunks(4))) {
            assert_eq!(a[3], b[3]);
            if a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 3) {
                let owner = boxes
                    .iter()
                    .position(|bounds| bounds.contains((at % 401) as f32, (at / 401) as f32));
                touched[owner.unwrap_or_else(|| panic!("{finish} strays at {at}"))] = true;
            }
        }
        assert!(touched.iter().all(|&is| is), "{finish}");
    }
}

#[test]
fn rarity_picks_the_finish_and_a_back_tells_nothing() {
    let finishes: std::collections::BTreeSet<_> =
        samples().cards().filter_map(|card| card.finish().unwrap()).collect();
    assert_eq!(Vec::from_iter(finishes), ["foil", "holo", "secret", "silver", "ultra"]);
    let mut renderer = Renderer::new();
    let mut backs = samples()
        .cards()
        .map(|card| renderer.render_with(&card, 80, &DrawOptions::new().back(true)).unwrap());
    let first = backs.next().unwrap();
    assert!(backs.all(|back| back == first));
    for card in samples().cards() {
        let anime = card.layout_with(&DrawOptions::new().style("anime")).unwrap();
        assert!(
            anime.element("text").is_none() && anime.element("art").unwrap().bounds().width > 330.0
        );
    }
}

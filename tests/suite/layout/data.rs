//! What a layout takes from a card's values: colours, pictures, crops, formulas and numbering.

use super::{BLUE, CARD, RED, build, draw, pixel, project, texts};
use crate::support::square;
use cardpress_compiler::Project;
use cardpress_runtime::{Chain, Database, Image, Modification};

fn changed(db: &Database, change: &str) -> Image {
    let chain = Chain::from_iter([Modification::parse(db, change).unwrap()]);
    draw(&db.card(1).unwrap().modified(&chain).unwrap().card())
}

#[test]
fn colours_follow_values_and_modifications() {
    let layout = "colors:
  unit: red
  token: 'rgb(0, 0, ${power})'
  mood: { color: '${ink}', cases: [{ when: power>9, color: unit }] }
elements: [{ fill: '${kind}' }, { fill: mood, box: [100, 0, 100, 100] }]";
    let db =
        project(layout, "{ id: 1, name: A, kind: unit, power: 3, ink: '#00f' }").database("mini");
    let halves = |image: Image| [pixel(&image, 0, 0), pixel(&image, 199, 0)];
    assert_eq!(halves(draw(&db.card(1).unwrap())), [RED, BLUE]);
    assert_eq!(halves(changed(&db, "kind=token")), [[0, 0, 3, 255], BLUE]);
    assert_eq!(halves(changed(&db, "power=10")), [RED, RED]);
    assert_eq!(halves(changed(&db, "ink=hsl(120, 100%, 50%)")), [RED, [0, 255, 0, 255]]);
    assert_eq!(halves(changed(&db, "ink=")), [RED, [128, 128, 128, 255]]);
    assert!(Modification::parse(&db, "ink=bleu").is_err());
    assert_eq!(db.card(1).unwrap().get("ink").unwrap().as_color(), Some(BLUE));
    assert!(db.field("ink").unwrap().is_color());
}

#[test]
fn any_field_chooses_a_picture_in_any_language_and_in_play() {
    let sandbox =
        project("elements: [{ image: 'icons/${name}.svg' }]", "{ id: 1, name: Mist Heron }");
    sandbox.write("assets-src/mini/icons/mist-heron.svg", square("red"));
    sandbox.write("assets-src/mini/icons/Sea_Tern.svg", square("blue"));
    sandbox.write("cards-src/mini/lang/fr/a.yaml", "{ id: 1, name: Héron }");
    let db = sandbox.database("mini");
    assert_eq!(pixel(&draw(&db.in_language("fr").unwrap().card(1).unwrap()), 9, 9), RED);
    assert_eq!(pixel(&changed(&db, "name=sea tern"), 9, 9), BLUE);
    assert_eq!(pixel(&changed(&db, "name=Gull"), 9, 9)[3], 0);
}

#[test]
fn a_crop_outranks_the_elements_focus_and_changes_the_fingerprint() {
    let is_blue = |image: &Image, x| pixel(image, x, 50)[2] > 200;
    for element in ["art: cover", "image: art/halves.svg, fit: cover"] {
        let layout = format!("elements: [{{ {element}, focus: [1, 0.5], box: [0, 0, 100, 100] }}]");
        let sandbox = project(&layout, "{ id: 1, name: A, art: halves.svg }");
        let before = sandbox.database("mini");
        assert!(is_blue(&draw(&before.card(1).unwrap()), 5));
        sandbox.write("assets-src/mini/crops.yaml", "halves.svg: { focus: [0.45, 0.5], zoom: 4 }");
        let after = sandbox.database("mini");
        let image = draw(&after.card(1).unwrap());
        // The picture is 800 pixels wide, so its middle lies 40 right of the focus, and is still sharp.
        assert!(pixel(&image, 88, 50)[0] > 230 && pixel(&image, 91, 50)[2] > 230, "{element}");
        assert_ne!(before.card(1).unwrap().fingerprint(), after.card(1).unwrap().fingerprint());
    }
}

#[test]
fn a_contained_picture_shows_whole_whatever_its_crop() {
    let sandbox = project("elements: [{ art: contain }]", "{ id: 1, name: A, art: halves.svg }");
    let whole = draw(&sandbox.database("mini").card(1).unwrap());
    sandbox.write("assets-src/mini/crops.yaml", "halves.svg: { focus: [0, 0], zoom: 3 }");
    assert_eq!(draw(&sandbox.database("mini").card(1).unwrap()), whole);
}

#[test]
fn formulas_do_whole_number_arithmetic_and_follow_modifications() {
    let cases = [
        ("cost * 2 + power", Some(13), Some(16)),
        ("(power - 20) / 2 % 5", Some(-1), Some(0)),
        ("-power - -1", Some(-6), Some(-9)),
        ("max(min(power, 8), tags, 1) + colors", Some(7), Some(8)),
        ("70 / (10 - power)", Some(23), None),
        ("colors + 1", None, None),
    ];
    let sandbox = project("", "{ id: 1, name: A, cost: 2R, power: 7, tags: [a, b] }");
    let fields = cases.iter().enumerate().map(|(at, case)| {
        format!("  f{at}: {{ type: integer, derive: {{ formula: '{}' }} }}\n", case.0)
    });
    sandbox.edit("cards-src/mini/game.yaml", "  art: art\n", &String::from_iter(fields));
    let db = sandbox.database("mini");
    let chain = Chain::from_iter([Modification::parse(&db, "power+=3").unwrap()]);
    let (printed, buffed) = (db.card(1).unwrap(), db.card(1).unwrap().modified(&chain).unwrap());
    for (at, (formula, before, after)) in cases.into_iter().enumerate() {
        let got = [printed, buffed.card()]
            .map(|card| card.get(&*format!("f{at}")).and_then(|value| value.as_number()));
        assert_eq!(got, [before, after], "{formula}");
    }
}

#[test]
fn pad_puts_zeros_before_the_digits_that_start_a_text() {
    for (name, wanted) in [("7", "007"), ("12a", "012a"), ("1234", "1234"), ("P7", "P7")] {
        let db =
            build("{ text: '${name|pad:3}', size: 20 }", &format!("{{ id: 1, name: '{name}' }}"));
        assert_eq!(texts(&db.card(1).unwrap()), [wanted]);
    }
}

#[test]
fn a_layout_prints_the_games_version_and_a_cards_place() {
    let text =
        "{ text: '${game.title} ${game.version} ${card.position|pad:2}/${game.count}', size: 20 }";
    let cards = format!("[{{ id: 30, name: C }}, {CARD}, {{ id: 20, name: B }}]");
    assert_eq!(texts(&build(text, &cards).card(20).unwrap()), ["mini 1.2 02/3"]);

    // A wider picture is baked from that card alone.
    let sandbox = project(&format!("elements: [{text}]"), &cards);
    let (_, alone) =
        Project::open(sandbox.root()).unwrap().compiler("mini").unwrap().bake_at(400, [20.into()]);
    assert_eq!(texts(&alone.unwrap().card(20).unwrap()), ["mini 1.2 02/3"]);
}

#[test]
fn a_cards_place_follows_the_games_order() {
    let cards = "[{ id: 1, name: C, power: 1 }, { id: 2, name: B, power: 5 }, { id: 3, name: A, power: 1 }]";
    for (order, places) in [("-power", ["2", "1", "3"]), ("[power, name]", ["2", "3", "1"])] {
        let sandbox = project("elements: [{ text: '${card.position}', size: 20 }]", cards);
        sandbox.edit("cards-src/mini/game.yaml", "fields:", &format!("order: {order}\nfields:"));
        let db = sandbox.database("mini");
        assert_eq!([1, 2, 3].map(|id| texts(&db.card(id).unwrap()).concat()), places, "{order}");
    }
}

//! The built-in `ygo` game draws what its cards say.

use crate::support::{Sandbox, samples};
use crate::text::inside;
use cardpress_runtime::{Database, Rect, Renderer};
use std::collections::BTreeSet;

fn line(db: &Database, id: u32, element: &str) -> Option<String> {
    let layout = db.card(id).unwrap().layout().unwrap();
    layout.element(element).map(|element| element.lines().map(|line| line.text()).collect())
}

#[test]
fn the_samples_show_every_frame_attribute_and_property() {
    let db = samples();
    assert!(db.len() >= 24 && db.cards().all(|card| card.art_count() > 0));
    for field in ["frame", "attribute", "property"] {
        let shown: BTreeSet<_> = db.cards().filter_map(|card| card.get(field)?.as_str()).collect();
        assert_eq!(shown.len(), db.field(field).unwrap().variants().len(), "{field}");
    }
    for card in db.cards() {
        assert!(
            card.layout()
                .unwrap()
                .elements()
                .all(|element| inside(element.ink(), element.bounds()))
        );
    }
}

#[test]
fn the_type_line_follows_the_frame() {
    let cases = [
        ("frame: normal", "[Dragon/Normal]"),
        ("frame: normal, abilities: Tuner", "[Dragon/Tuner/Normal]"),
        ("frame: effect, abilities: [Flip, Tuner]", "[Dragon/Flip/Tuner/Effect]"),
        ("frame: effect, abilities: Effect", "[Dragon/Effect]"),
        ("frame: fusion", "[Dragon/Fusion]"),
        ("frame: ritual, abilities: [Spirit, Effect]", "[Dragon/Ritual/Spirit/Effect]"),
    ];
    let sandbox = Sandbox::ygo();
    let monster = "name: n, attribute: dark, level: 1, race: Dragon, atk: 0, def: 0";
    let monsters: String = (1..)
        .zip(cases)
        .map(|(id, (fields, _))| format!("- {{ id: {id}, {monster}, {fields} }}\n"))
        .collect();
    sandbox.write("cards-src/ygo/a.yaml", monsters + "- { id: 8, name: n, frame: trap }\n- { id: 9, name: n, frame: spell, property: field }");
    let db = sandbox.database("ygo");
    for (id, (_, wanted)) in (1..).zip(cases) {
        assert_eq!(line(&db, id, "type").unwrap(), wanted);
    }
    assert_eq!(line(&db, 8, "type").unwrap(), "[Trap Card]");
    assert_eq!(line(&db, 9, "type").unwrap(), "[Spell Card {field}]");
    assert_eq!(line(&db, 9, "atk-label"), None);
}

#[test]
fn a_monster_has_its_stars_stats_id_and_disclaimer() {
    let db = samples();
    let lines =
        ["atk-label", "atk", "def-label", "def", "id"].map(|name| line(db, 420017, name).unwrap());
    assert_eq!(lines, ["ATK/", "2400", "DEF/", "?", "00420017"]);
    let layout = db.card(420017).unwrap().layout().unwrap();
    let element = |name| layout.element(name).unwrap();
    assert_eq!(
        element("level").ink(),
        Rect::from([333.0 - 6.0 * 26.25, 71.0, 25.0 + 6.0 * 26.25, 25.0])
    );
    assert!((element("def").ink().right() - element("def").bounds().right()).abs() < 0.01);
    assert!(element("text").bounds().bottom() <= element("disclaimer").bounds().y);
    assert!(element("disclaimer").bounds().bottom() <= element("bar").bounds().y);
}

#[test]
fn titles_are_black_on_monsters_and_white_on_the_rest() {
    for card in samples().cards() {
        let image = Renderer::new().render(&card, 401).unwrap();
        let title = (35..60).flat_map(|y| (32..332).map(move |x| (y * 401 + x) * 4));
        let white =
            title.filter(|&at| image.pixels()[at..at + 3].iter().all(|&value| value > 245)).count();
        assert_eq!(white > 50, card.get("race").is_none(), "{}", card.name());
    }
}

#[test]
fn a_card_with_no_art_gets_a_scene_of_its_own() {
    let sandbox = Sandbox::ygo();
    sandbox.write(
        "cards-src/ygo/a.yaml",
        "[{ id: 1, name: n, frame: trap }, { id: 2, name: n, frame: trap }]",
    );
    let db = sandbox.database("ygo");
    let art = |id| {
        let image = Renderer::new().render(&db.card(id).unwrap(), 401).unwrap();
        (108..409)
            .flat_map(|y| image.pixels()[(y * 401 + 51) * 4..][..301 * 4].to_vec())
            .collect::<Vec<_>>()
    };
    assert!(art(1) != art(2));
    assert!(art(1).chunks(4).collect::<BTreeSet<_>>().len() > 100);
}

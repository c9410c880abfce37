//! The frames of the built-in `mtg` game: which card gets which, and what each takes from its text.

use super::mtg::undrawn;
use crate::support::{Sandbox, shared, square};
use cardpress_runtime::{Card, Database, Renderer};
use std::sync::LazyLock;

/// Cards that the samples lack. They have no art, so they bake at once.
const ODD_CARDS: &str = r#"
- { id: 1, name: Hybrid, cost: "{U/R}", type: Instant }
- { id: 2, name: Gold, cost: UR, type: Instant }
- { id: 3, name: Three, cost: WUR, type: Instant }
- { id: 4, name: Dual, type: Land, text: "{T}: Add {U} or {R}." }
- { id: 5, name: Dry, type: Land, text: "{T}: Add {C}.\n{R}, {T}: Gain ward {1}{R}." }
- { id: 6, name: Relic, cost: R, type: Artifact, rarity: rare, number: "145" }
- { id: 7, name: Cart, cost: R, type: Artifact — Vehicle, power: 1, toughness: 1 }
- { id: 8, name: Bolt, cost: R, type: Instant, text: Burn., flavor: Hot. }
- { id: 9, name: Ebb, cost: U, type: Instant }
- { id: 10, name: Walker, type: Planeswalker, loyalty: 3, flavor: Far., text: "{T}: Scry 1.\n−X: Mill X." }
- { id: 11, name: Tale, type: Enchantment — Saga, flavor: Long., text: "Imprint — Exile a card.\nDraw." }
- { id: 12, name: Trade, type: Enchantment — Class, flavor: Dull., text: "Level 2\n{1}: Draw." }
- { id: 13, name: Cub, type: Creature, power: 1, toughness: 1, text: "Level up {1}\nLEVEL ONE\n*/*" }
- { id: 14, name: Epic, type: Enchantment — Saga, text: "When I, the dragon, attack — draw.\nVI, VII – Rest." }
- { id: 15, name: Pup, type: Creature, power: 1, toughness: 1, text: "Level up {1}\nLEVEL 1\n2/2" }
"#;

fn project(cards: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "mtg", "--empty"]).ok();
    sandbox.write("cards-src/mtg/cards.yaml", cards);
    sandbox
}

static ODD: LazyLock<Database> = LazyLock::new(|| project(ODD_CARDS).database("mtg"));

static SAMPLES: LazyLock<Database> = LazyLock::new(|| {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "mtg"]).ok();
    sandbox.database("mtg")
});

fn sample(query: &str) -> Card<'static> {
    let found = SAMPLES.search(query).unwrap();
    assert_eq!(found.len(), 1, "{query}");
    found[0].sides().next().unwrap()
}

/// The words of each element with a name, in the order in which they are drawn.
fn words(card: &Card<'_>, name: &str) -> Vec<String> {
    let list = card.layout().unwrap();
    let named = list.elements().filter(|element| element.name() == name);
    named.map(|element| Vec::from_iter(element.lines().map(|line| line.text())).join(" ")).collect()
}

/// How many degrees clockwise each title is turned.
fn turns(card: &Card<'_>) -> Vec<f32> {
    let list = card.layout().unwrap();
    let titles = list.elements().filter(|element| element.name() == "title");
    titles.map(|title| title.rotation().rem_euclid(360.0)).collect()
}

/// The colour at a point of a card, which is given in card units.
fn color_at(card: &Card<'_>, x: usize, y: usize) -> [u8; 3] {
    let image = Renderer::new().render(card, 400).unwrap();
    *image.pixels()[(y * 400 + x) * 4..].first_chunk().unwrap()
}

#[test]
fn each_card_style_has_a_sample() {
    let sides = Vec::from_iter(SAMPLES.cards().flat_map(|card| card.sides()));
    for style in SAMPLES.styles().unwrap() {
        assert!(sides.iter().any(|side| side.style().unwrap() == style), "{style}");
    }
}

#[test]
fn faces_are_turned_as_they_are_printed_on_cards_of_one_size() {
    for (query, wanted) in [
        ("types:Battle", &[270.0][..]),
        ("layout:split -text:aftermath", &[270.0, 270.0]),
        ("text:aftermath", &[0.0, 90.0]),
        ("layout:flip", &[0.0, 180.0]),
    ] {
        assert_eq!(turns(&sample(query)), wanted, "{query}");
        assert_eq!(sample(query).size().unwrap(), sample("subtypes:Saga").size().unwrap());
    }
}

#[test]
fn badges_and_bands_come_from_the_rules_text() {
    assert_eq!(words(&sample("types:Planeswalker"), "badge"), ["+1", "−3", "−8"]);
    assert_eq!(words(&sample("types:Planeswalker"), "band").len(), 3);
    assert_eq!(words(&sample("subtypes:Saga"), "chapter"), ["I", "II", "III", "IV"]);
    let (class, leveler) = (sample("subtypes:Class"), sample("text:\"level up\""));
    assert_eq!(words(&class, "level-cost"), ["{1}{W}:", "{3}{W}{W}:"]);
    assert_eq!(words(&class, "level"), ["Level 2", "Level 3"]);
    assert_eq!(words(&leveler, "level"), ["2-4", "5+"]);
    assert_eq!(words(&leveler, "stats"), ["1/1"]);
    assert_eq!(words(&leveler, "level-stats"), ["2/3", "4/5"]);
}

#[test]
fn a_paragraph_that_fits_no_pattern_is_printed_whole() {
    let card = |id| ODD.card(id).unwrap();
    assert_eq!(words(&card(10), "badge"), ["−X"]);
    assert_eq!(words(&card(10), "ability"), ["{T}: Scry 1.", "Mill X."]);
    assert!(words(&card(11), "chapter").is_empty() && words(&card(12), "level").is_empty());
    assert_eq!(words(&card(13), "ability"), ["Level up {1} LEVEL ONE */*"]);
    assert_eq!(words(&card(14), "chapter"), ["VI", "VII"]);
    assert_eq!(words(&card(15), "level"), ["1"]);
    assert_eq!(ODD.cards().find_map(|card| undrawn(&card)), None);
}

#[test]
fn a_card_of_five_faces_loses_no_word() {
    let faces = |second: &str| {
        let texts = ["Ask.", second, "Wait.", "Look.", "Wonder."];
        let face = |(name, text)| format!("{{ name: {name}, cost: U, type: Rite, text: {text} }}");
        Vec::from_iter(["One", "Two", "Six", "Ten", "Nil"].into_iter().zip(texts).map(face))
    };
    let kinds = [("split", "Do."), ("split", "Aftermath"), ("flip", "Do."), ("adventure", "Do.")];
    let cards = (1..).zip(kinds).map(|(id, (layout, second))| {
        format!("- {{ id: {id}, layout: {layout}, faces: [{}] }}\n", faces(second).join(", "))
    });
    let db = project(&String::from_iter(cards)).database("mtg");
    assert_eq!((db.len(), db.cards().find_map(|card| undrawn(&card))), (4, None));
}

#[test]
fn a_frame_shows_its_colours_and_its_kind() {
    // The trim runs down each side of the text, and the frame lies outside it.
    let trim = |id| [25, 375].map(|x| color_at(&ODD.card(id).unwrap(), x, 420));
    let frame = |id| [17, 382].map(|x| color_at(&ODD.card(id).unwrap(), x, 420));
    let (blue, red) = (9, 8);
    for two_colours in [1, 2, 4] {
        assert_eq!(trim(two_colours), [trim(blue)[0], trim(red)[1]], "{two_colours}");
    }
    assert_eq!(frame(1), [frame(blue)[0], frame(red)[1]]);
    assert_eq!([frame(2), frame(4)], [frame(3), frame(5)]);
    assert!(trim(5) != trim(red) && trim(6) == trim(red));
    let mut frames = [red, 3, 5, 6, 7].map(frame).to_vec();
    frames.sort();
    frames.dedup();
    assert_eq!(frames.len(), 5);
}

#[test]
fn the_footer_has_a_cards_own_number_or_else_its_place() {
    let footers = [2, 6].map(|id| words(&ODD.card(id).unwrap(), "footer").concat());
    assert_eq!(footers, ["2/15", "145"]);
}

#[test]
fn only_a_card_with_both_rules_and_flavour_has_a_rule_across_its_text() {
    let has_rule = |id| {
        let list = ODD.card(id).unwrap().layout().unwrap();
        list.element("text").is_some_and(|text| text.ink().width == text.bounds().width)
    };
    assert_eq!([8, 4].map(has_rule), [true, false]);
}

#[test]
fn a_set_symbol_of_ones_own_takes_the_colour_of_the_rarity() {
    let sandbox = project(ODD_CARDS);
    sandbox.write("assets-src/mtg/set-symbol.svg", square("black"));
    let db = sandbox.database("mtg");
    let [common, rare] = [8, 6].map(|id| color_at(&db.card(id).unwrap(), 353, 311));
    assert_eq!([common, rare], [[0xe9, 0xe2, 0xd2], [0xf5, 0xc5, 0x3a]]);
}

/// Whether a side has a badge for each lead that its text has, and at least one. This reads the
/// text in its own way, and not by the layout's patterns.
fn has_structure(side: &Card<'_>, style: &str) -> bool {
    let text = side.get("text").map(|text| text.to_string()).unwrap_or_default();
    let leads = |separator, letters: &'static str| {
        let leads = text.lines().filter_map(move |line| Some(line.split_once(separator)?.0));
        leads.filter(move |lead: &&str| lead.chars().all(|c| letters.contains(c)))
    };
    let (element, wanted): (_, Vec<&str>) = match style {
        "planeswalker" => ("badge", leads(':', "+−0123456789X").collect()),
        "saga" => {
            ("chapter", leads('—', "IV, ").flat_map(|lead| lead.trim().split(", ")).collect())
        }
        "class" => {
            let lasts = text.lines().filter_map(|line| line.rsplit("}: ").next());
            ("level", lasts.filter(|last| last.starts_with("Level ")).collect())
        }
        _ => {
            let after_levels = text.split("\nLEVEL ").skip(1);
            ("level-stats", after_levels.filter_map(|band| band.lines().nth(1)).collect())
        }
    };
    side.style().unwrap() == style && !wanted.is_empty() && words(side, element) == wanted
}

#[test]
#[ignore = "needs ../shared"]
fn real_cards_get_their_own_structure_and_lose_no_word() {
    let sandbox = project("[]");
    sandbox.run(&["import", "mtg", shared("corpus/mtg/pool.jsonl").to_str().unwrap()]).ok();
    let db = sandbox.database("mtg");
    for (style, query, least) in [
        ("planeswalker", "types:Planeswalker", 250),
        ("saga", "subtypes:Saga", 80),
        ("class", "subtypes:Class", 12),
        ("leveler", "text:\"put a level counter on this\"", 25),
    ] {
        let (cards, query) = (db.search(query).unwrap(), db.query(query).unwrap());
        assert_eq!(cards.iter().find_map(undrawn), None);
        let sides = cards.iter().flat_map(|card| card.sides()).filter(|side| query.matches(side));
        let (own, plain): (Vec<_>, Vec<_>) = sides.partition(|side| has_structure(side, style));
        println!("{style}: {} of {}", own.len(), own.len() + plain.len());
        let plain = Vec::from_iter(plain.iter().map(|side| side.name()));
        assert!(own.len() >= least && own.len() >= 99 * plain.len(), "{style}: {plain:?}");
    }
}

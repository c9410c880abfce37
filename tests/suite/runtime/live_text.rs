//! Text in play: granting keywords, values that follow changes, spans, and tooltips.

use crate::support::{Sandbox, square};
use cardpress_runtime::{
    Card, Chain, Database, Error, Image, Modification, Renderer, SpanKind, TextOptions,
};

const GAME: &str = r#"
fields:
  might: integer
  text: rich text
  friend: reference
keywords:
  Soar: Only fliers block ${name}.
  Shelter: { takes: [amount], reminder: "Pay ${amount} {lamp} more." }
  Brood: Make ${might} of [[#900]].
keyword_style: <b>${keyword}</b>
"#;
const FRENCH: &str = r#"
keywords:
  Soar: { name: Essor, reminder: "Seuls les volants bloquent ${name}." }
  Shelter: { name: Abri, reminder: "Payez ${amount} {lamp} de plus, immédiatement." }
"#;
const LAYOUT: &str = "
size: [200, 280]
max_width: 400
tags: { hot: lime }
elements:
  - { name: flag, when: 'keyword:soar', fill: teal, box: [0, 270, 200, 10] }
  - { name: text, text: '${text}', size: 14, raised_color: blue, lowered_color: red, hyphenate: true, box: [10, 10, 110, 200] }
";

/// A card named Heron for each text, with ids from 1. In French each `Draw` is `Piochez`.
fn project(texts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards-src/mini/game.yaml", GAME);
    sandbox.write("cards-src/mini/lang/fr/game.yaml", FRENCH);
    sandbox.write("assets-src/mini/layout.yaml", LAYOUT);
    sandbox.write("assets-src/mini/symbols/lamp.svg", square("gold"));
    let cards = |card: fn(u32, &str) -> String| {
        String::from_iter((1..).zip(texts).map(|(id, text)| card(id, text)))
    };
    let source = cards(|id, text| {
        format!("- {{ id: {id}, name: Heron, might: 3, friend: 900, text: {text:?} }}\n")
    });
    sandbox.write("cards-src/mini/a.yaml", source + "- { id: 900, name: Egg }");
    let french = cards(|id, text| {
        format!("- {{ id: {id}, name: Héron, text: {:?} }}\n", text.replace("Draw", "Piochez"))
    });
    sandbox.write("cards-src/mini/lang/fr/a.yaml", french + "- { id: 900, name: Œuf }");
    sandbox
}

fn changed<T>(db: &Database, id: u32, changes: &[&str], read: impl FnOnce(Card<'_>) -> T) -> T {
    let chain = Chain::from_iter(changes.iter().map(|text| Modification::parse(db, text).unwrap()));
    read(db.card(id).unwrap().modified(&chain).unwrap().card())
}

fn text_of(card: Card<'_>) -> String {
    card.get("text").map(|text| text.to_string()).unwrap_or_default()
}

fn drawn(card: Card<'_>) -> Image {
    Renderer::new().render(&card, 400).unwrap()
}

#[test]
fn a_granted_keyword_draws_as_a_written_one_does_in_each_language() {
    let mut random = fastrand::Rng::with_seed(9);
    let lines =
        ["Draw a card.", "Draw ${might} for [[Egg]].", "Kindly <hot>Draw</hot>.", "Shelter 7"];
    let mut cases = Vec::new();
    for _ in 0..12 {
        let text = Vec::from_iter((0..random.usize(0..3)).map(|_| random.choice(lines).unwrap()));
        let keyword = random.choice(["Soar", "Shelter 2", "Brood", "Shelter {lamp}"]).unwrap();
        cases.push([text.join("\n"), [&text[..], &[keyword]].concat().join("\n"), keyword.into()]);
    }
    let db = project(&Vec::from_iter(cases.iter().flat_map(|case| [&*case[0], &*case[1]])))
        .database("mini");
    for db in ["en", "fr"].map(|tag| db.in_language(tag).unwrap()) {
        for (without, [.., keyword]) in (1..).step_by(2).zip(&cases) {
            let (grant, revoke) = (format!("text+=[[{keyword}]]"), format!("text-=[[{keyword}]]"));
            let look = |id, changes: &[&str]| {
                changed(db, id, changes, |card| (text_of(card), drawn(card)))
            };
            assert!(look(without, &[&grant]) == look(without + 1, &[]), "{keyword} on {without}");
            assert!(look(without + 1, &[&revoke]) == look(without, &[]), "{keyword} on {without}");
            assert!(
                look(without, &[&grant, "might+=1"]) == look(without + 1, &["might+=1", &grant])
            );
        }
    }
}

#[test]
fn keywords_come_and_go_as_a_designer_would_write_them() {
    let texts = [
        "Soar, Shelter 1\nDraw.",
        "[[Soar|brief]]. Draw.",
        "Allies gain [[Soar|brief]].",
        "[[Soar|brief]] Kreaturen +1",
        "[[Soar|brief]]: Draw.",
        "Soar، Shelter ٢",
    ];
    let db = project(&texts).database("mini");
    for (id, change, wanted) in [
        (1, "text-=[[Soar]]", "<b>Shelter 1</b> <i>(Pay 1 {lamp} more.)</i>\nDraw."),
        (1, "text-=shelter, soar", "Draw."),
        (1, "text-=[[Shelter 2]]", "<b>Soar</b>, <b>Shelter 1</b>\nDraw."),
        (2, "text-=[[Soar]]", "Draw."),
        (4, "text-=[[Soar]]", "<b>Soar</b> Kreaturen +1"),
        (5, "text-=[[Soar]]", "<b>Soar</b>: Draw."),
        (6, "might+=1", "<b>Soar</b>، <b>Shelter ٢</b>"),
        (3, "text-=[[Soar]]", "Allies gain <b>Soar</b>."),
        (3, "text+=[[Soar|brief]]", "Allies gain <b>Soar</b>.\n<b>Soar</b>"),
        (3, "text=[[Egg]] and [[Nobody]] hit for ${might}", "Egg and [[Nobody]] hit for 3"),
    ] {
        assert_eq!(changed(&db, id, &[change], text_of), wanted);
    }
    for (change, wanted) in [
        ("text+=[[Saor]]", "did you mean `Soar`?"),
        ("text+=[[Shelter]]", "without its amount"),
        ("text+=[[Shelter 2]] draw", "is not one"),
    ] {
        assert!(Modification::parse(&db, change).unwrap_err().to_string().contains(wanted));
    }
}

#[test]
fn a_game_lists_its_keywords_and_a_cards_in_any_language() {
    let db = project(&["Soar, Shelter 2", "Draw.", "Brood"]).database("mini");
    let french = db.in_language("fr").unwrap();
    let shelter = french.keyword("abri").unwrap();
    assert_eq!(
        Vec::from_iter(french.keywords().map(|keyword| keyword.label())),
        ["Essor", "Abri", "Brood"]
    );
    assert_eq!((shelter.name(), Vec::from_iter(shelter.parameters())), ("Shelter", vec!["amount"]));
    assert_eq!(db.keyword("Brood").unwrap().reminder(), "Make ${might} of Egg.");

    let own = french.card(1).unwrap().keywords();
    assert_eq!(own[0].reminder(), "Seuls les volants bloquent Héron.");
    assert_eq!(
        (own[1].name(), own[1].text(), own[1].values()),
        ("Shelter", "Abri 2".into(), vec!["2".into()])
    );
    assert_eq!(
        changed(french, 3, &["might+=1"], |card| card.keywords()[0].reminder()),
        "Make 4 of Œuf."
    );

    for (db, query) in [(&db, "keyword:soar"), (french, "keyword:soar"), (french, "keyword:essor")]
    {
        assert_eq!(
            Vec::from_iter(db.search(query).unwrap().into_iter().map(|card| card.id().get())),
            [1]
        );
        assert!(changed(db, 2, &["text+=[[Soar]]"], |card| db
            .query(query)
            .unwrap()
            .matches(&card)));
    }
    assert!(db.query("keyword:saor").unwrap_err().to_string().contains("did you mean `Soar`?"));
}

#[test]
fn a_rule_can_ask_for_a_keyword() {
    let sandbox = project(&["Draw.", "Soar"]);
    sandbox.write(
        "cards-src/mini/game.yaml",
        format!("{GAME}rules: [{{ when: keyword:soar, require: might<3 }}]"),
    );
    sandbox.run(&["check"]).fails_with(&["a.yaml:2:", "1 error"]);
}

#[test]
fn values_in_a_text_follow_changes_in_their_colours() {
    let sandbox = project(&[r"${name} deals ${might} to ${friend}. \${might}"]);
    let db = sandbox.database("mini");
    assert_eq!(changed(&db, 1, &[], text_of), "Heron deals 3 to Egg. ${might}");
    assert_eq!(
        changed(&db, 1, &["might+=2", "name=Ibis"], text_of),
        "Ibis deals 5 to Egg. ${might}"
    );
    let colors = |changes: &[&str]| {
        let image = changed(&db, 1, changes, drawn);
        [[0, 0, 255, 255], [255, 0, 0, 255]]
            .map(|color| image.pixels().as_chunks().0.contains(&color))
    };
    assert_eq!(
        [colors(&[]), colors(&["might+=2"]), colors(&["might-=2"])],
        [[false; 2], [true, false], [false, true]]
    );

    // A blob that lacks the cards that a text names can still change that text.
    let sandbox = project(&["Brood\n${might} for [[Egg]]"]);
    let mut compiler =
        cardpress_compiler::Project::open(sandbox.root()).unwrap().compiler("mini").unwrap();
    let alone = compiler.bake_at(300, [1.into()]).1.unwrap();
    assert_eq!(
        changed(&alone, 1, &["might+=1"], text_of),
        "<b>Brood</b> <i>(Make 4 of Egg.)</i>\n4 for Egg"
    );

    sandbox.edit("cards-src/mini/a.yaml", "might: 3, ", "");
    sandbox.run(&["check"]).ok().says(&["has no `might`", "a.yaml:1:"]);
}

#[test]
fn a_point_finds_the_keyword_symbol_card_or_tag_under_it() {
    let sandbox = project(&["Shelter 2\n<hot>Find [[Egg]] and then much more</hot> now."]);
    for turn in ["", "rotate: 90, "] {
        sandbox.write(
            "assets-src/mini/layout.yaml",
            LAYOUT.replace("size: 14", &format!("{turn}size: 14")),
        );
        let db = sandbox.database("mini");
        let list = db.in_language("fr").unwrap().card(1).unwrap().layout().unwrap();
        let spans = Vec::from_iter(list.element("text").unwrap().spans());
        let wanted = [
            (SpanKind::Keyword, "Shelter"),
            (SpanKind::Symbol, "lamp"),
            (SpanKind::Tag, "hot"),
            (SpanKind::Card, "Œuf"),
        ];
        assert_eq!(Vec::from_iter(spans.iter().map(|span| (span.kind(), span.name()))), wanted);
        assert_eq!((spans[3].card(), spans[2].rects().len()), (Some(900.into()), 2));
        for span in &spans {
            let rect = *span.rects().last().unwrap();
            assert_eq!(
                list.span_at(rect.x + rect.width / 2.0, rect.y + rect.height / 2.0),
                Some(*span)
            );
        }
        assert_eq!(list.span_at(1.0, 279.0), None);
    }
    let printed = sandbox.run(&["layout", "mini", "id=1", "--set", "text+=[[Soar]]"]).ok().json();
    let spans = printed[0]["elements"][1]["spans"].as_array().unwrap();
    assert_eq!([&spans[0]["kind"], &spans[spans.len() - 1]["name"]], ["keyword", "Soar"]);
}

#[test]
fn a_spans_rectangles_cover_its_glyphs_and_few_others() {
    let mut random = fastrand::Rng::with_seed(2);
    let words = [
        "fjord",
        "ÅÉ",
        "(q)",
        "<i>fluffy</i>",
        "שלום",
        "12",
        "extraordinary",
        "x<sup>2</sup>",
        "\n",
    ];
    let mut some = |most| {
        Vec::from_iter((0..random.usize(1..most)).map(|_| random.choice(words).unwrap())).join(" ")
    };
    let texts = Vec::from_iter(
        (0..30).map(|_| format!("{} <hot>Go {}</hot> {}", some(6), some(9), some(6))),
    );
    let sandbox = project(&Vec::from_iter(texts.iter().map(String::as_str)));
    sandbox.edit(
        "assets-src/mini/layout.yaml",
        "size: 14",
        "size: 14, align: justify, breaks: even, leading: 1.4",
    );
    let db = sandbox.database("mini");
    for card in db.cards().take(30) {
        let (list, image) = (card.layout().unwrap(), drawn(card));
        let rects = list.element("text").unwrap().spans().next().unwrap().rects();
        let (mut black, mut covered) = (0, 0);
        for (at, pixel) in (0..).zip(image.pixels().chunks(4)).filter(|(_, pixel)| pixel[3] > 128) {
            let (x, y) = ((at % 400) as f32 / 2.0 + 0.25, (at / 400) as f32 / 2.0 + 0.25);
            let is_near = |rect: &cardpress_runtime::Rect| {
                (rect.x - 0.5..rect.right() + 0.5).contains(&x)
                    && (rect.y - 0.5..rect.bottom() + 0.5).contains(&y)
            };
            let (is_tagged, is_covered) = (pixel[1] > 128, rects.iter().any(is_near));
            assert!(is_covered || !is_tagged, "{card:?} at {x}, {y}");
            black += u32::from(!is_tagged);
            covered += u32::from(is_covered && !is_tagged);
        }
        assert!(covered * 20 <= black, "{card:?}");
    }
}

#[test]
fn a_text_or_a_symbol_is_drawn_alone() {
    let (db, mut renderer) = (project(&["Draw."]).database("mini"), Renderer::new());
    let mut draw = |text: &str, options| renderer.render_text(&db, text, &options).unwrap();
    let text = "Pay 2 {lamp} more, or <hot>lose</hot> [[Egg]] at once.";
    let (line, block) = (
        draw(text, TextOptions::new(20)),
        draw(text, TextOptions::new(20).width(120).color([9, 9, 200, 255])),
    );
    assert!(
        line.width() > 200 && line.height() < 30 && block.width() <= 120 && block.height() > 60
    );
    for color in [[9, 9, 200, 255], [0, 255, 0, 255], [255, 215, 0, 255], [0; 4]] {
        assert!(block.pixels().as_chunks().0.contains(&color), "{color:?}");
    }
    assert!(
        draw("[[Soar|brief]]", TextOptions::new(20)) == draw("<b>Soar</b>", TextOptions::new(20))
    );
    assert_eq!(draw(" ", TextOptions::new(20)).pixels(), [0; 4]);

    let symbol = renderer.render_symbol(&db, "lamp", 24).unwrap();
    assert!(
        symbol.width() == 24 && symbol.pixels().chunks(4).all(|pixel| pixel == [255, 215, 0, 255])
    );
    assert!(matches!(renderer.render_symbol(&db, "lump", 24), Err(Error::Unknown { .. })));
    assert!(matches!(
        renderer.render_text(&db, "a", &TextOptions::new(9).like("flag")),
        Err(Error::Unknown { .. })
    ));
    assert!(matches!(
        renderer.render_text(&db, "a", &TextOptions::new(0)),
        Err(Error::BadTarget(_))
    ));
}

#[test]
fn a_slip_in_a_field_or_a_tag_is_told() {
    let sandbox = project(&["Deal ${Might}, ${ might } or ${might|pad:2}.", "<u>a <sup>b</sub>"]);
    sandbox.run(&["check"]).ok().says(&[
        "`${Might}` prints no field",
        "`${ might }` prints no field",
        "only a layout has filters",
        "`<u>` has no `</u>`",
        "`</sub>` has no `<sub>`",
    ]);
}

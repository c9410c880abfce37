//! Groups, rows, columns and `each`.

use super::{CARD, boxes, build, project, texts};
use cardpress_runtime::{Card, Chain, Modification};

#[test]
fn a_groups_children_start_at_its_corner_and_turn_with_it() {
    let group = "{ name: corner, box: [100, 20, 80, 60], rotate: 180, group: [
        { name: ground, fill: red }, { name: pip, fill: blue, box: [0, 0, 20, 10] }] }";
    let db = build(group, CARD);
    let (card, list) = (db.card(1).unwrap(), db.card(1).unwrap().layout().unwrap());
    assert_eq!(boxes(&card, "ground"), [[100, 20, 80, 60]]);
    assert_eq!(boxes(&card, "pip"), [[160, 70, 20, 10]]);
    let pip = list.element_at(170.0, 75.0).unwrap();
    assert_eq!(
        (pip.name(), pip.rotation(), pip.parent().unwrap().name()),
        ("pip", 180.0, "corner")
    );
    assert_eq!(list.element_at(105.0, 25.0).unwrap().name(), "ground");
}

#[test]
fn children_are_placed_as_flexbox_places_them() {
    let child = |more: &str| format!("{{ name: a, fill: red, {more} }}");
    let three = vec![child("width: 40, height: 20"); 3].join(", ");
    let cases: [(String, &[[i32; 4]]); 6] = [
        (
            format!(
                "gap: 10, padding: [5, 20], row: [{}, {}]",
                child("width: 30"),
                child("grow: 1")
            ),
            &[[20, 5, 30, 90], [60, 5, 120, 90]],
        ),
        (
            format!("column: [{}, {}]", child("grow: 1"), child("grow: 3")),
            &[[0, 0, 200, 25], [0, 25, 200, 75]],
        ),
        (
            format!("justify: space-between, align: end, row: [{three}]"),
            &[[0, 80, 40, 20], [80, 80, 40, 20], [160, 80, 40, 20]],
        ),
        (
            format!("box: [10, 10, 100, 80], wrap: true, gap: [4, 6], row: [{three}]"),
            &[[10, 10, 40, 20], [56, 10, 40, 20], [10, 34, 40, 20]],
        ),
        (
            format!("stroke: {{ width: 5 }}, row: [{{ grow: 1 }}, {}]", child("width: 10")),
            &[[185, 5, 10, 90]],
        ),
        (
            format!(
                "box: [50, 0, 150, 100], row: [{}, {}]",
                child("box: [1, 2, 3, 4]"),
                child("width: 9")
            ),
            &[[51, 2, 3, 4], [50, 0, 9, 100]],
        ),
    ];
    for (container, wanted) in cases {
        let db = build(&format!("{{ {container} }}"), CARD);
        assert_eq!(boxes(&db.card(1).unwrap(), "a"), wanted, "{container}");
    }
}

#[test]
fn an_ellipse_with_one_side_is_a_circle() {
    let row = "{ row: [{ name: a, shape: ellipse, fill: red, width: 20 },
        { name: a, shape: ellipse, fill: red, height: 40, text: '7', size: 12 }] }";
    assert_eq!(boxes(&build(row, CARD).card(1).unwrap(), "a"), [[0, 0, 20, 20], [20, 0, 40, 40]]);
}

#[test]
fn a_child_with_nothing_to_show_takes_no_room() {
    let column = "{ gap: 10, column: [
        { when: 'kind:token', fill: red, height: 20 },
        { text: '${text}', height: 20 },
        { art: cover, height: 20 },
        { fill: red, padding: 5, row: [{ grow: 1 }, { text: '${tags}' }] },
        { name: last, fill: red, height: 20 }] }";
    assert_eq!(boxes(&build(column, CARD).card(1).unwrap(), "last"), [[0, 0, 200, 20]]);
}

#[test]
fn a_plate_grows_with_its_text_in_play() {
    let db = build(
        "{ align: start, column: [{ name: plate, fill: red, padding: 4, row: [{ text: '${name}', size: 20 }] }] }",
        CARD,
    );
    let card = db.card(1).unwrap();
    let chain =
        Chain::from_iter([
            Modification::parse(&db, "name=Heron of the Long Grey Marsh Road").unwrap()
        ]);
    let ([_, _, width, height], [_, _, wider, taller]) =
        (boxes(&card, "plate")[0], boxes(&card.modified(&chain).unwrap().card(), "plate")[0]);
    assert_eq!((height, taller), (23 + 8, 2 * 23 + 8));
    assert!(width < 70 && wider > 150, "{width} {wider}");
}

#[test]
fn texts_shrink_together_and_stop_at_their_least_size() {
    let column = "{ column: [
        { name: title, text: '${name}', size: 20, min_size: 20 },
        { name: line, each: text, text: '${item}', size: 20, min_size: 6 }] }";
    let long = "word ".repeat(24);
    let db = build(
        column,
        &format!(
            "[{{ id: 1, name: A, text: \"Short\\nAlso\" }}, {{ id: 2, name: B, text: \"Short\\n{long}\" }}]"
        ),
    );
    let sizes = |id| {
        Vec::from_iter(
            db.card(id).unwrap().layout().unwrap().elements().filter_map(|element| element.size()),
        )
    };
    assert_eq!(sizes(1), [20.0; 3]);
    let [title, short, long] = sizes(2)[..] else { panic!("{:?}", sizes(2)) };
    assert!(title == 20.0 && short == long && (12.0..18.0).contains(&long), "{:?}", sizes(2));
}

#[test]
fn each_takes_every_kind_of_value_apart() {
    let card = "{ id: 1, name: A, power: 2, cost: 2R, colors: [red, blue], tags: [x, 'y: z'], text: \"<i><b>One:</b> a\\n\\nTwo</i>\" }";
    let cases: [(&str, &[&str]); 9] = [
        ("each: tags", &["1//x", "2//y: z"]),
        ("each: tags, split: ':'", &["1//x", "2/y/z"]),
        ("each: colors", &["1//red", "2//blue"]),
        ("each: colors, when: 'item:blue'", &["2//blue"]),
        ("each: cost, when: index>1", &["2//{R}"]),
        ("each: power", &["1//1", "2//2"]),
        ("each: text, split: ['/', ':']", &["1/One/a", "2//Two"]),
        ("each: 4, when: index>power", &["3//3", "4//4"]),
        ("each: faces", &["1//A"]),
    ];
    for (each, wanted) in cases {
        let db = build(
            &format!(
                "{{ column: [{{ {each}, size: 12, text: '${{index}}/${{lead}}/${{item}}' }}] }}"
            ),
            card,
        );
        assert_eq!(texts(&db.card(1).unwrap()), wanted, "{each}");
    }
}

#[test]
fn patterns_tell_leads_and_headings_from_other_words() {
    let text = "Top: one\\n<b>LEVEL 12</b>\\n+10: a, b\\n−X: c\\nLevel 3\\nLevel up";
    let cases: [(&str, &[&str]); 5] = [
        ("split: ':', leads: ['+#', '-x'], when: has:lead", &["+10|a, b", "−X|c"]),
        ("split: ':', leads: '#', when: index<4", &["|Top: one", "|LEVEL 12", "|+10: a, b"]),
        ("headings: 'level #'", &["|Top: one", "LEVEL 12|+10: a, b −X: c", "Level 3|Level up"]),
        ("headings: ['*o*e', 'l*l *'], when: -has:item", &["Top: one|", "Level 3|", "Level up|"]),
        ("separated_by: [',', ':'], when: index>3 index<8", &["|+10", "|a", "|b", "|−X"]),
    ];
    for (keys, wanted) in cases {
        let child = format!("{{ each: text, {keys}, size: 12, text: '${{lead}}|${{item}}' }}");
        let card = format!("{{ id: 1, name: A, text: \"{text}\" }}");
        let db = build(&format!("{{ column: [{child}] }}"), &card);
        assert_eq!(texts(&db.card(1).unwrap()), wanted, "{keys}");
    }
}

#[test]
fn a_mistake_in_taking_a_text_apart_is_an_error() {
    let long = format!("each: text, headings: {}", "a".repeat(65));
    let many = format!("each: text, headings: [{}]", "a, ".repeat(33));
    for (keys, message) in [
        ("headings: a", "`headings` needs `each`"),
        ("each: text, leads: a", "`leads` needs `split`"),
        ("each: text, headings: a, split: b", "both give a lead"),
        ("each: tags, separated_by: b", "only for the items of a text"),
        ("each: faces, headings: b", "only for the items of a text"),
        ("each: text, separated_by: ''", "this separator is empty"),
        (&long, "1 to 64 characters"),
        (&many, "at most 32 patterns"),
    ] {
        let layout = format!("elements: [{{ column: [{{ {keys}, text: a }}] }}]");
        project(&layout, "{ id: 1, name: A }")
            .run(&["check"])
            .fails_with(&[message, "layout.yaml:"]);
    }
}

#[test]
fn a_tag_that_spans_paragraphs_holds_in_each() {
    let column = "{ align: start, column: [{ name: a, each: text, text: '${item}', size: 20 }] }";
    let widths = |text: &str| {
        let db = build(column, &format!("{{ id: 1, name: A, text: \"{text}\" }}"));
        Vec::from_iter(boxes(&db.card(1).unwrap(), "a").iter().map(|bounds| bounds[2]))
    };
    assert_eq!(widths("<b>Marsh\\nMarsh</b>"), widths("<b>Marsh</b>\\n<b>Marsh</b>"));
    assert_ne!(widths("<b>Marsh\\nMarsh</b>"), widths("<b>Marsh</b>\\nMarsh"));
}

#[test]
fn each_face_has_its_own_values() {
    let card = "{ id: 1, faces: [{ name: Day, power: 1 }, { name: Night, power: 2 }] }";
    let sandbox = project(
        "elements: [{ column: [{ each: faces, text: '${name} ${power}', size: 12 }] }]",
        card,
    );
    sandbox.run(&["check", "--deny-warnings"]).ok();
    assert_eq!(texts(&sandbox.database("mini").card(1).unwrap()), ["Day 1", "Night 2"]);
}

#[test]
fn items_are_shown_in_the_language_and_asked_in_the_source() {
    let column = "elements: [{ column: [{ each: text, split: ':', when: 'lead:dive', text: '${lead}=${item}', size: 12 }] }]";
    let sandbox = project(column, "{ id: 1, name: A, text: \"Fly: high\\nDive: deep\" }");
    sandbox.write(
        "cards-src/mini/lang/fr/a.yaml",
        "{ id: 1, name: A, text: \"Vol : haut\\nPlongée : loin\" }",
    );
    let db = sandbox.database("mini");
    let in_french: Card<'_> = db.in_language("fr").unwrap().card(1).unwrap();
    assert_eq!(texts(&in_french), ["Plongée=loin"]);
}

#[test]
fn a_games_own_field_hides_a_variable() {
    let sandbox = project(
        "elements: [{ column: [{ each: tags, text: '${index} ${item}', size: 12 }] }]",
        "{ id: 1, name: A, index: 7, tags: [x] }",
    );
    sandbox.edit("cards-src/mini/game.yaml", "  power:", "  index: integer\n  power:");
    assert_eq!(texts(&sandbox.database("mini").card(1).unwrap()), ["7 x"]);
}

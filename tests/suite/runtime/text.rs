//! Where text goes: breaks, fitting and alignment, as data.

use crate::support::{Sandbox, inside};
use cardpress_runtime::{Database, Element, Renderer};

/// A game with one text in a box of 180 by `height`, and a card for each text, with ids from 1.
pub fn game(style: &str, height: u32, texts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("assets-src/mini/symbols/T.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10"/></svg>"#);
    sandbox.write(
        "assets-src/mini/layout.yaml",
        format!(
            "size: [200, 280]\nmax_width: 400\nelements:\n  - {{ name: text, text: '${{text}}', size: 12, box: [10, 20, 180, {height}], {style} }}\n"
        ),
    );
    let cards = (1..).zip(texts).map(|(id, text)| {
        format!("- {{ id: {id}, name: n, text: {} }}\n", serde_json::json!(text))
    });
    sandbox.write("cards-src/mini/cards.yaml", cards.collect::<String>());
    sandbox
}

pub fn with_text<T>(db: &Database, id: u32, read: impl FnOnce(Element<'_>) -> T) -> T {
    read(db.card(id).unwrap().layout().unwrap().element("text").unwrap())
}

pub fn lines(db: &Database, id: u32) -> Vec<String> {
    with_text(db, id, |text| text.lines().map(|line| line.text()).collect())
}

/// Asserts that a card whose only element is `text` draws something, and only inside its box.
#[track_caller]
pub fn assert_ink_in_box(db: &Database, id: u32, width: u32) {
    let (ink, bounds) = with_text(db, id, |text| (text.ink(), text.bounds()));
    assert!(inside(ink, bounds), "card {id}: {ink:?}");
    let image = Renderer::new().render(&db.card(id).unwrap(), width).unwrap();
    let (sx, sy) = (width as f32 / 200.0, image.height() as f32 / 280.0);
    let (across, down) = (
        (bounds.x * sx).floor()..(bounds.right() * sx).ceil(),
        (bounds.y * sy).floor()..(bounds.bottom() * sy).ceil(),
    );
    let inked = (0..).zip(image.pixels().chunks(4)).filter(|(_, pixel)| pixel[3] > 16);
    let places: Vec<_> =
        inked.map(|(at, _): (u32, _)| ((at % width) as f32, (at / width) as f32)).collect();
    assert!(!places.is_empty(), "card {id} is blank at {width}");
    for (x, y) in places {
        assert!(
            across.contains(&x) && down.contains(&y),
            "card {id} at {width} has ink at {x}, {y}"
        );
    }
}

pub const STORY: &str = "The lamplighter counts the stairs of the old tower, and finds one more each night than the night before.";

#[test]
fn lines_break_between_words_and_at_line_ends() {
    let db = game("", 200, &[STORY, "One\n\nTwo"]).database("mini");
    assert_eq!(
        lines(&db, 1),
        [
            "The lamplighter counts the stairs of",
            "the old tower, and finds one more",
            "each night than the night before."
        ]
    );
    assert_eq!(lines(&db, 2), ["One", "", "Two"]);
}

#[test]
fn awkward_text_stays_inside_its_box() {
    let texts = ["a\n".repeat(14), "W".repeat(60), format!("x {} y", "Wide".repeat(30))];
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    for style in [
        "align: justify",
        "fit: squeeze, valign: middle",
        "fit: shrink, align: right, italic: true",
    ] {
        let db = game(style, 70, &texts).database("mini");
        for (id, width) in (1..=3).flat_map(|id| [200, 333, 400].map(|width| (id, width))) {
            assert_ink_in_box(&db, id, width);
        }
    }
}

#[test]
fn any_text_stays_inside_its_box() {
    let mut random = fastrand::Rng::with_seed(1);
    let words = [
        "fjord",
        "Wj",
        "ÅÉ",
        "(q)",
        "{T}",
        "<i>f",
        "</i>",
        "<b>",
        "●",
        "well-known",
        "\n",
        "—",
        "Ω,",
        "mmmmmmmmmmmmmmmm",
    ];
    for (align, valign) in
        [("left", "top"), ("center", "middle"), ("right", "bottom"), ("justify", "top")]
    {
        let mut text = |_| {
            (0..random.usize(1..90))
                .fold("Go".to_owned(), |text, _| text + " " + random.choice(words).unwrap())
        };
        let texts: Vec<_> = (0..25).map(&mut text).collect();
        let style = format!("align: {align}, valign: {valign}, min_squeeze: 0.8");
        let db = game(&style, 60, &texts.iter().map(String::as_str).collect::<Vec<_>>())
            .database("mini");
        (1..=25).for_each(|id| assert_ink_in_box(&db, id, random.u32(150..=400)));
    }
}

#[test]
fn breaks_and_size_are_the_same_at_every_width() {
    // One of these has a last word that only just fits.
    let texts: Vec<_> =
        (0..30).map(|extra| format!("{STORY} {STORY} {}", "i".repeat(extra))).collect();
    let sandbox = game(
        "align: justify, min_squeeze: 0.9",
        50,
        &texts.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    let shape = |db: &Database| {
        db.cards()
            .map(|card| card.id().get())
            .map(|id| (lines(db, id), with_text(db, id, |t| (t.size(), t.squeeze()))))
            .collect::<Vec<_>>()
    };
    let wanted = shape(&sandbox.database("mini"));
    let mut compiler =
        cardpress_compiler::Project::open(sandbox.root()).unwrap().compiler("mini").unwrap();
    for width in [100, 401, 813, 1600] {
        assert_eq!(
            shape(&compiler.bake_at(width, (1..=30).map(Into::into)).1.unwrap()),
            wanted,
            "baked for {width}"
        );
        let printed = sandbox.run(&["layout", "mini", "--width", &width.to_string()]).ok().json();
        for (card, (lines, (size, _))) in printed.iter().zip(&wanted) {
            let text = &card["elements"][0];
            let own: Vec<_> = text["lines"]
                .as_array()
                .unwrap()
                .iter()
                .map(|line| line["text"].as_str().unwrap())
                .collect();
            assert_eq!(&own, lines);
            assert!(
                (text["size"].as_f64().unwrap() * 200.0 / f64::from(width)
                    - f64::from(size.unwrap()))
                .abs()
                    < 0.01
            );
        }
    }
}

#[test]
fn justified_lines_fill_the_box_but_for_last_lines_and_lone_words() {
    let lone = format!("{} {0} end", "m".repeat(12));
    let db =
        game("align: justify", 200, &[&format!("{STORY}\nShort one."), &lone]).database("mini");
    let full = |id| {
        with_text(&db, id, |text| {
            text.lines().map(|line| line.ink().width > 179.9).collect::<Vec<_>>()
        })
    };
    assert_eq!(full(1), [true, true, false, false]);
    assert_eq!(full(2), [false, false]);
}

#[test]
fn shrunken_text_runs_from_the_top_of_its_box_to_the_bottom() {
    let texts: Vec<_> = (3..8).map(|count| STORY.repeat(count)).collect();
    let db = game("", 80, &texts.iter().map(String::as_str).collect::<Vec<_>>()).database("mini");
    let mut sizes = Vec::new();
    for id in 1..=5 {
        let (ink, size) = with_text(&db, id, |text| (text.ink(), text.size().unwrap()));
        assert!((ink.y - 20.0).abs() < 0.01 && ink.bottom() > 99.0, "{ink:?}");
        sizes.push(size);
    }
    assert!(
        sizes.is_sorted_by(|a, b| a > b) && sizes.iter().any(|size| size.fract() != 0.0),
        "{sizes:?}"
    );
}

#[test]
fn a_line_is_squeezed_before_it_is_shrunk() {
    let db = game("fit: squeeze", 20, &["Short", &STORY[..50], STORY]).database("mini");
    let fit = |id| with_text(&db, id, |text| (text.size().unwrap(), text.squeeze().unwrap()));
    assert_eq!(fit(1), (12.0, 1.0));
    assert!(fit(2).0 == 12.0 && (0.6..0.9).contains(&fit(2).1), "{:?}", fit(2));
    assert!(fit(3).0 < 12.0 && fit(3).1 == 0.5, "{:?}", fit(3));
}

#[test]
fn pairs_are_kerned_and_small_capitals_are_the_fonts_own() {
    let width = |db: &Database, id| with_text(db, id, |text| text.ink().width);
    let db = game("", 20, &["AVAVAV", "AAAVVV"]).database("mini");
    assert!(width(&db, 1) < width(&db, 2) - 2.0);
    let db = game("small_caps: true", 20, &["h", "H"]).database("mini");
    let height = |id| with_text(&db, id, |text| text.ink().height);
    assert!(height(1) < height(2) * 0.8);
    // A scaled capital would keep its proportions. A drawn one is wider.
    assert!(width(&db, 1) / height(1) > width(&db, 2) / height(2) * 1.03);
}

#[test]
fn french_punctuation_never_starts_a_line() {
    let texts: Vec<_> =
        (1..40).map(|count| format!("{} Choisissez : piochez !", "i".repeat(count))).collect();
    let db = game("", 200, &texts.iter().map(String::as_str).collect::<Vec<_>>()).database("mini");
    let all: Vec<_> = (1..40).flat_map(|id| lines(&db, id)).collect();
    assert!(all.len() > 39 && all.iter().all(|line| !line.starts_with([':', '!'])), "{all:?}");
}

#[test]
fn only_known_tags_are_markup() {
    let db = game("", 200, &["<i>a</i> <b>b</b> <P> 2 < 3 *c* {T}"]).database("mini");
    assert_eq!(lines(&db, 1), ["a b <P> 2 < 3 *c* {T}"]);
}

#[test]
fn a_character_in_no_font_is_a_warning_and_a_box() {
    let sandbox = game("", 200, &["\u{9f8d}"]);
    sandbox.run(&["check"]).ok().says(&[
        "warning",
        "U+9F8D",
        "`serif`",
        "\"n\"",
        "cards.yaml:1:28",
    ]);
    assert_ink_in_box(&sandbox.database("mini"), 1, 200);
}

#[test]
fn text_under_its_least_size_is_a_warning() {
    let sandbox = game("min_size: 11", 20, &[STORY]);
    sandbox.run(&["check"]).ok().says(&["warning", "under the least of 11", "cards.yaml:1:27"]);
}

#[test]
fn a_values_tags_stay_inside_it() {
    let draw = |template: &str, value: &str| pixels_with(template, "", value);
    assert!(draw("<i>${text} c</i>", "a <i>b</i>") == draw("${text}", "<i>a </i>b<i> c"));
    assert!(draw("${text} b", "<b>a") == draw("${text}", "<b>a</b> b"));
    assert!(draw("${text|upper}", "pay {T} <i>now</i>") == draw("${text}", "PAY {T} <i>NOW</i>"));
}

#[test]
fn a_box_that_runs_off_the_card_is_a_warning() {
    game("", 300, &["a"]).run(&["check"]).ok().says(&["runs off the card", "layout.yaml:4:51"]);
}

pub fn pixels_with(template: &str, style: &str, text: &str) -> Vec<u8> {
    let sandbox = game(style, 200, &[text]);
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    sandbox.write("assets-src/mini/layout.yaml", layout.replace("${text}", template));
    Renderer::new().render(&sandbox.database("mini").card(1).unwrap(), 400).unwrap().into_pixels()
}

#[test]
fn asides_are_italic_and_leads_are_bold() {
    let typed = "+1: Draw (a card).\nThis is a whole sentence: so (open";
    let tagged = "<b>+1</b>: Draw <i>(a card)</i>.\nThis is a whole sentence: so (open";
    assert!(
        pixels_with("${text|aside:()|lead::}", "", typed) == pixels_with("${text}", "", tagged)
    );
}

#[test]
fn a_symbol_keeps_its_offset_from_the_baseline() {
    let mut offsets = Vec::new();
    for align in ["left", "center", "right", "justify"] {
        for italic in [false, true] {
            let style = format!("align: {align}, italic: {italic}, color: red");
            let db = game(&style, 200, &["{T}", "Pay {T}", "{T}{T}"]).database("mini");
            for card in db.cards() {
                let baseline =
                    with_text(&db, card.id().get(), |text| text.lines().next().unwrap().baseline());
                let image = Renderer::new().render(&card, 400).unwrap();
                // The symbol is black, and the letters are red.
                let has_symbol = |row: &[u8]| row.chunks(4).any(|pixel| pixel == [0, 0, 0, 255]);
                let rows = || image.pixels().chunks(1600).map(has_symbol);
                let (top, height) =
                    (rows().position(|has| has).unwrap(), rows().filter(|&has| has).count());
                offsets.push((top as f32 - baseline * 2.0, height));
            }
        }
    }
    // A baseline is rounded to a whole pixel.
    assert!(
        offsets
            .iter()
            .all(|offset| (offset.0 - offsets[0].0).abs() < 1.0 && offset.1 == offsets[0].1),
        "{offsets:?}"
    );
}

#[test]
fn a_run_of_symbols_and_its_comma_stay_together() {
    let texts: Vec<_> = (1..50)
        .map(|count| format!("{} Pay {{T}}{{T}}{{T}}, {{T}}: draw a card now.", "i".repeat(count)))
        .collect();
    let db = game(
        "align: justify, color: red",
        200,
        &texts.iter().map(String::as_str).collect::<Vec<_>>(),
    )
    .database("mini");
    let (mut spans, mut wrapped) = (Vec::new(), 0);
    for card in db.cards() {
        let lines = lines(&db, card.id().get());
        let line = lines.iter().position(|line| line.contains("{T}{T}{T},")).unwrap();
        wrapped += line;
        let baseline =
            with_text(&db, card.id().get(), |text| text.lines().nth(line).unwrap().baseline());
        let image = Renderer::new().render(&card, 400).unwrap();
        let row = image.pixels().chunks(1600).nth(baseline as usize * 2 - 8).unwrap();
        let black: Vec<_> = (0..)
            .zip(row.chunks(4))
            .filter(|(_, pixel)| *pixel == [0, 0, 0, 255])
            .map(|(x, _)| x)
            .collect();
        let symbols: Vec<_> = black.chunk_by(|a: &i32, b| b - a == 1).collect();
        spans.push(symbols[2][0] - symbols[0][0]);
    }
    assert!(wrapped > 0 && spans.iter().all(|span| span.abs_diff(spans[0]) <= 1), "{spans:?}");
}

#[test]
fn a_text_makes_way_for_an_earlier_element() {
    let sandbox = game("align: right", 20, &["{T}", "{T}{T}{T}{T}"]);
    let title = format!(
        "  - {{ name: title, text: {STORY:?}, fit: squeeze, fill_to: text, box: [10, 20, 180, 20] }}"
    );
    sandbox
        .write("assets-src/mini/layout.yaml", sandbox.text("assets-src/mini/layout.yaml") + &title);
    for card in sandbox.database("mini").cards() {
        let layout = card.layout().unwrap();
        let [title, text] = ["title", "text"].map(|name| layout.element(name).unwrap());
        assert!(
            inside(title.ink(), title.bounds())
                && (0.0..8.0).contains(&(text.ink().x - title.ink().right()))
        );
    }
}

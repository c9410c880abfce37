//! What a first import reads, writes and says.

use super::{CARDS, built, import, monster};
use crate::support::{Sandbox, prints};
use serde_json::json;

#[test]
fn a_card_is_written_as_a_person_would() {
    let sandbox = Sandbox::ygo();
    let spell = json!({ "type": "Spell Card", "race": "Normal", "desc": "One.\r\nTwo." });
    let cards = [monster(7, "Moth #1", json!({ "atk": -1 })), monster(8, "Dusk", spell)];
    let run = import(&sandbox, &[&cards[..], &cards[..1]].concat());
    prints(&run, "2 imported, 0 updated, 0 unchanged, 1 merged as reprints, 0 skipped\n");
    let wanted = r#"# yaml-language-server: $schema=../../build/ygo.schema.json

- id: 7
  name: "Moth #1"
  frame: effect
  attribute: wind
  level: 3
  race: Insect
  atk: "?"
  def: 200
  text: |
    Draw 1 card.

- id: 8
  name: Dusk
  frame: spell
  text: |
    One.
    Two.
"#;
    assert_eq!(sandbox.text(CARDS), wanted);
}

#[test]
fn any_text_reads_back_the_same_with_no_warning() {
    let signs = "-?:,[]{}#&*!|>'\"%@`\\“~".chars();
    let shapes = |c| [format!("{c}"), format!("{c}a"), format!("a {c}1"), format!("a{c} b{c}")];
    let mut texts: Vec<_> = signs.flat_map(shapes).collect();
    let odd = ["null", "7", "007", "true", "“A”", "---", "a\n\n  b\n# c", "a\natk: 5", "<<"];
    texts.extend(odd.map(String::from));
    let sandbox = Sandbox::ygo();
    let card = |(id, text): (u32, &String)| monster(id, text, json!({ "desc": text }));
    let cards: Vec<_> = (1..).zip(&texts).map(card).collect();
    import(&sandbox, &cards);
    let warnings = sandbox.run(&["check", "--message-format", "json"]).ok().err;
    assert!(warnings.lines().all(|line| line.contains("there is no symbol")), "{warnings}");
    let read = built(&sandbox);
    assert_eq!(read.len(), texts.len());
    for (card, text) in read.iter().zip(&texts) {
        assert_eq!([&card["name"], &card["text"]], [text, text]);
    }
    prints(&import(&sandbox, &cards), " 0 updated");
}

#[test]
fn control_characters_are_stripped() {
    let sandbox = Sandbox::ygo();
    import(&sandbox, &[monster(1, "\u{feff}Mo\u{0}th\u{7f}\t", json!({}))]);
    assert_eq!(built(&sandbox)[0]["name"], "Moth");
}

#[test]
fn a_fan_made_race_is_skipped_until_it_is_added() {
    let sandbox = Sandbox::ygo();
    let cards = [monster(1, "Brie", json!({ "race": "Cheese" })), monster(2, "Moth", json!({}))];
    let run = import(&sandbox, &cards).says(&["`Brie`", "`values` in game.yaml"]);
    prints(&run, "1 skipped\n  1 skipped: `Cheese` is not a race\n");
    assert_eq!(built(&sandbox).len(), 1);
    let game = sandbox.text("cards-src/ygo/game.yaml");
    sandbox.write("cards-src/ygo/game.yaml", game.replace("- Aqua", "- Aqua\n      - Cheese"));
    prints(&import(&sandbox, &cards), "1 imported, 0 updated, 1 unchanged");
}

#[test]
fn a_derived_value_is_written_only_where_it_differs() {
    let sandbox = Sandbox::ygo();
    let link =
        |rating| json!({ "type": "Link Monster", "linkval": rating, "linkmarkers": ["Top"] });
    let run = import(&sandbox, &[monster(1, "A", link(1)), monster(2, "B", link(3))]);
    prints(&run, "overrides of derived values: link 1\n");
    assert_eq!(sandbox.text(CARDS).matches("link: ").count(), 1);
}

#[test]
fn many_cards_go_in_several_files() {
    let sandbox = Sandbox::ygo();
    import(&sandbox, &(1..=501).map(|id| monster(id, "Moth", json!({}))).collect::<Vec<_>>());
    assert_eq!(sandbox.list("cards-src/ygo"), ["game.yaml", "in-01.yaml", "in-02.yaml"]);
}

#[test]
fn a_file_that_is_no_card_list_is_named_for_what_it_is() {
    let sandbox = Sandbox::ygo();
    sandbox.write("good", monster(1, "Moth", json!({})).to_string());
    for (text, wanted) in [
        ("", "is empty"),
        ("#main\n7\n#extra\n", "is a deck"),
        ("4 Moth\n20 Field\n", "is a deck"),
        (r#"{"error":"No card matches. Try again."}"#, "error reply"),
        (r#"{"object":"card","name":"Moth","layout":"normal"}"#, "for `mtg` and not `ygo`"),
        ("- id: 1\n  name: Moth\n", "copy it into cards-src/ygo/"),
        ("SQLite format 3\0 and no more", "cannot be read as a .cdb"),
        ("Dear diary", "is no card list"),
    ] {
        sandbox.write("file", text);
        sandbox.run(&["import", "ygo", "good", "file"]).fails_with(&["`file`", wanted]);
    }
    assert_eq!(sandbox.list("cards-src/ygo"), ["game.yaml"]);
    sandbox.run(&["import", "mtg", "good"]).fails_with(&["cardpress init mtg --empty"]);
}

#[test]
fn a_picture_never_replaces_another_and_an_absent_one_is_a_warning() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "mtg", "--empty"]).ok();
    let card = |name, image| format!("card:\n\tname: {name}\n\timage: {image}\n");
    let set = "mse version: 0.3.8\ngame: magic\n".to_owned();
    sandbox.write("moths/set", set + &card("Moth", "image1") + &card("Dust", "image2"));
    let picture = |shade| {
        let mut png = std::io::Cursor::new(Vec::new());
        let image = image::GrayImage::from_pixel(2, 2, [shade].into());
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        sandbox.write("moths/image1", png.get_ref());
        sandbox.run(&["import", "mtg", "moths"]).ok().says(&["`Dust`", "picture"])
    };
    prints(&picture(0), "wrote 1 picture");
    prints(&picture(0), "0 updated, 2 unchanged");
    prints(&picture(9), "Moth: art\n");
    assert_eq!(sandbox.list("assets-src/mtg/art").len(), 2);
}

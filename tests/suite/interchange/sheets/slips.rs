//! Sheets that could be misread, or could overwrite what they should not.

use crate::support::{Run, Sandbox};

fn import(sandbox: &Sandbox, rows: impl AsRef<[u8]>) -> Run {
    sandbox.write("in.csv", rows);
    sandbox.run(&["import", "g", "in.csv"])
}

fn names(sandbox: &Sandbox, query: &str) -> Vec<String> {
    let cards = sandbox.run(&["search", "g", &format!("{query} order:name"), "--json"]).ok().json();
    cards.iter().map(|card| card["name"].as_str().unwrap().into()).collect()
}

#[test]
fn another_sheet_or_a_copied_row_takes_no_cards_id() {
    let sandbox = Sandbox::empty();
    import(&sandbox, "ID,Name,Cost\n1,Ant,1\n2,Bee,2").ok();
    import(&sandbox, "ID,Name,Cost\n1,Zap,7\n2,Yell,8").ok().says(&["would overwrite"]);
    import(&sandbox, "ID,Name,Cost\n1,Ant,1\n2,Bee Copy,9\n2,Bee,2").ok();
    assert_eq!(names(&sandbox, "id<=2"), ["Ant", "Bee"]);
    assert_eq!(names(&sandbox, "id>2"), ["Bee Copy"]);
}

#[test]
fn a_cell_that_says_name_is_no_header_and_a_mistyped_reference_is_told() {
    let sandbox = Sandbox::empty();
    import(&sandbox, "Title,Type,Text\nAnt,Unit,Find a [[Bea]] now.\nBee,Name,Sting a unit.")
        .ok()
        .says(&["names no card"]);
    assert_eq!(names(&sandbox, ""), ["Ant", "Bee"]);
}

#[test]
fn text_is_read_rightly_or_refused() {
    let sandbox = Sandbox::empty();
    import(&sandbox, "Name,Text\nAnt,\"Draw.\nBee,Sting.\nCat,\"Purr.\"\nDog,Bark.")
        .fails_with(&["in.csv:2:5", "never closed"]);
    import(&sandbox, b"\xef\xbb\xbfName\nCaf\xe9").fails_with(&["in.csv:2:4", "damaged character"]);
    import(&sandbox, b"Name,Cost\n\x83\x6c\x83\x52,1").ok();
    assert_eq!(names(&sandbox, ""), ["ネコ"]);
}

#[test]
fn one_face_can_be_updated_alone() {
    let sandbox = Sandbox::mini();
    sandbox.write(
        "cards-src/mini/a.yaml",
        "- id: 1\n  faces:\n    - { name: Cub, text: Nap. }\n    - { name: Bear, text: Roar. }\n",
    );
    sandbox.write("in.csv", "id,text (face 1)\n1,Play.");
    sandbox.run(&["import", "mini", "in.csv", "--deny-warnings"]).ok();
    let card = &sandbox.run(&["search", "mini", "--json"]).ok().json()[0];
    assert_eq!(
        [&card["name"], &card["faces"][0]["text"], &card["faces"][1]["text"]],
        ["Cub // Bear", "Play.", "Roar."]
    );
}

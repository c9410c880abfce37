//! Random edits to files in every style change only their value, and undo gives back the same bytes.

use super::{CARD_FILE, Served};
use crate::support::{Sandbox, utf16};
use cardpress_source::text::decode;
use fastrand::Rng;
use serde_json::{Value, json};

const GAME: &str = "fields: { span: integer, note: text, text: rich text, tags: list }";
const CARDS: &str = "\
# 1: above all
- &heron
  id: 1 # 2: an id
  name: 'Heron'
  span: &wide 170
  # 3: between fields
  text: | # 4: on a block
    Wades.
    Waits.
  tags:
    - tall
    - grey

- { id: 2, name: \"Crane\", span: *wide, tags: &both [loud, rare] } # 5: after braces

- <<: *heron
  id: 3
  name: Egret
  note: >
    Folded over
    two lines.

- {
    id: 4, # 6: inside braces
    Name: Swift,
    tags: *both,
  }
# 7: at the end
";
const FIELDS: [&str; 5] = ["name", "span", "note", "text", "tags"];

fn random_value(field: &str, random: &mut Rng) -> Value {
    const PARTS: [&str; 20] = [
        "a", "Word", "1", "1e5", "true", "null", " ", ": ", " #", "\n", "\"", "'", ",", "]", "-",
        "*x", "&", "|", "é", "span: 3",
    ];
    let text = |random: &mut Rng| {
        let middle = String::from_iter((0..random.u8(..4)).map(|_| random.choice(PARTS).unwrap()));
        let text = format!("{}{middle}z", random.choice(PARTS).unwrap());
        Vec::from_iter(text.trim().lines().map(str::trim_end)).join("\n")
    };
    match field {
        _ if field != "name" && random.u8(..5) == 0 => Value::Null,
        "span" => random.i16(..).to_string().into(),
        "tags" => (0..random.u8(2..4)).map(|_| text(random).replace('\n', "_")).collect(),
        _ => text(random).into(),
    }
}

/// Every value of every card, as another reader of YAML sees it.
fn values(bytes: &[u8]) -> Vec<Vec<Value>> {
    let mut cards: serde_yaml::Value = serde_yaml::from_str(&decode(bytes, None).text).unwrap();
    cards.apply_merge().unwrap();
    let cards = serde_json::to_value(cards).unwrap();
    let value = |card: &Value, field| match card
        .get("Name")
        .filter(|_| field == "name")
        .unwrap_or(&card[field])
    {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string().into(),
        other => other.clone(),
    };
    cards
        .as_array()
        .unwrap()
        .iter()
        .map(|card| FIELDS.map(|field| value(card, field)).into())
        .collect()
}

#[test]
fn only_the_edited_value_changes_and_undo_gives_back_the_same_bytes() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", GAME);
    let served = Served::of(sandbox);
    let windows = CARDS.replace('\n', "\r\n");
    let forms = [
        CARDS.into(),
        windows.clone().into_bytes(),
        utf16(&windows),
        format!("\u{feff}{CARDS}").into_bytes(),
    ];
    let mut random = Rng::with_seed(19);
    for original in forms.iter().cycle().take(12) {
        served.sandbox.replace(CARD_FILE, original);
        let mut versions = vec![original.clone()];
        for _ in 0..12 {
            let (card, field) = (random.usize(..4), random.usize(..FIELDS.len()));
            let mut wanted = values(versions.last().unwrap());
            let to = random_value(FIELDS[field], &mut random);
            let was = std::mem::replace(&mut wanted[card][field], to.clone());
            let change = json!({ "do": "value", "id": card + 1, "field": FIELDS[field], "was": was, "to": to });
            let reply = served.edit(json!({ "changes": [change], "aliases": "keep" }));
            let bytes = served.sandbox.read(CARD_FILE);
            let text = decode(&bytes, None).text;
            assert_eq!(
                reply.status,
                200,
                "{change} {} in\n{text}",
                String::from_utf8_lossy(&reply.body)
            );
            assert_eq!(values(&bytes), wanted, "{change} gave\n{text}");
            (1..=7).for_each(|comment| {
                assert!(text.contains(&format!("# {comment}: ")), "{change} gave\n{text}")
            });
            assert_eq!(bytes[..2], original[..2]);
            let count = |byte| bytes.iter().filter(|&&other| other == byte).count();
            assert_eq!(count(b'\r'), if original.contains(&b'\r') { count(b'\n') } else { 0 });
            if versions.last() != Some(&bytes) {
                versions.push(bytes);
            }
        }
        for version in versions.iter().rev().skip(1) {
            served.put("undo", "").json(200);
            assert!(served.sandbox.read(CARD_FILE) == *version);
        }
    }
}

//! Finding cards, and reading their typed values.

use crate::support::Sandbox;
use cardpress_runtime::{Database, FieldKind, Value};
use serde_json::json;

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(
        "cards-src/mini/game.yaml",
        "
title: Small Game
groups: { heavy: cost>=5, rare-heavy: is:heavy rarity:rare }
fields:
  cost: { type: integer, min: 0, max: 9, short: c }
  power: stat
  guard: stat
  rarity: { type: enum, default: common, values: { common: Common, rare: Rare!, ultra rare: } }
  tags: { type: set, values: { Flying: Flies, Deep Sea: } }
  legend: boolean
  text: { type: rich text, short: o }
  art: art
",
    );
    sandbox.write(
        "cards-src/mini/a.yaml",
        r#"
- { id: 30, name: Café Owl, cost: 2, power: 1, guard: 3, tags: [flying], text: "Draw a <b>card</b>." }
- { id: 4294967295, name: Kraken, cost: 8, power: "1+*", guard: 0, rarity: rare, tags: [deep-sea, Flying], legend: yes }
- { id: 7, name: kraken, cost: 5, power: "?", rarity: Ultra Rare, text: "Discard a  card,\n\nthen draw." }
- { id: 12, name: "Fire: or Ice" }
"#,
    );
    sandbox
}

#[test]
fn cards_are_found_by_id_and_by_name() {
    let db = sandbox().database("mini");
    assert_eq!((db.game(), db.title(), db.len()), ("mini", "Small Game", 4));
    assert_eq!(db.cards().map(|card| card.id().get()).collect::<Vec<_>>(), [7, 12, 30, u32::MAX]);
    assert_eq!(db.card(30).unwrap().name(), "Café Owl");
    assert!(db.card(31).is_none());
    let named = |name| db.named(name).map(|card| card.id().get()).collect::<Vec<_>>();
    assert_eq!(
        (named("KRAKEN"), named("cafe owl"), named("Krak")),
        (vec![7, u32::MAX], vec![30], vec![])
    );
}

#[test]
fn values_have_their_fields_types() {
    let db = sandbox().database("mini");
    let kraken = db.card(u32::MAX).unwrap();
    assert_eq!(kraken.get("cost"), Some(Value::Integer(8)));
    assert_eq!(kraken.get("legend"), Some(Value::Boolean(true)));
    let Some(Value::Stat(power)) = kraken.get(db.field("power").unwrap().id()) else { panic!() };
    assert_eq!((power.number(), power.symbolic()), (Some(1), Some("1+*")));
    let Some(Value::List(tags)) = kraken.get("tags") else { panic!() };
    assert_eq!(tags.iter().collect::<Vec<_>>(), ["Deep Sea", "Flying"]);
    assert_eq!(kraken.get("tags").unwrap().to_string(), "Deep Sea, Flies");
    assert_eq!(kraken.get("rarity").unwrap().to_string(), "Rare!");
    assert_eq!((kraken.get("text"), kraken.get("no such field")), (None, None));
}

#[test]
fn fields_describe_themselves() {
    let db = sandbox().database("mini");
    let (cost, rarity) = (db.field("cost").unwrap(), db.field("rarity").unwrap());
    assert_eq!(
        (cost.label(), cost.kind(), cost.min(), cost.max()),
        ("Cost", FieldKind::Integer, Some(0), Some(9))
    );
    let variants: Vec<_> = rarity.variants().map(|v| (v.index(), v.name(), v.label())).collect();
    assert_eq!(
        variants,
        [(0, "common", "Common"), (1, "rare", "Rare!"), (2, "ultra rare", "ultra rare")]
    );
}

#[test]
fn json_has_given_and_default_values() {
    let cards = sandbox().run(&["search", "mini", "--json"]).ok().json();
    assert_eq!(cards[1], json!({ "id": 12, "name": "Fire: or Ice", "rarity": "common" }));
    let tags = ["Deep Sea", "Flying"];
    let kraken = json!({ "id": u32::MAX, "name": "Kraken", "cost": 8, "power": "1+*", "guard": 0, "rarity": "rare", "tags": tags, "legend": true });
    assert_eq!(cards[3], kraken);
}

#[test]
fn a_game_with_no_cards_is_an_empty_database() {
    let db: Database = Sandbox::mini().database("mini");
    assert!(db.is_empty() && db.card(1).is_none() && db.search("x").unwrap().is_empty());
    db.verify().unwrap();
}

#[test]
fn a_field_id_follows_its_field_into_another_build() {
    let sandbox = sandbox();
    let cost = sandbox.database("mini").field("cost").unwrap().id();
    let game = sandbox.text("cards-src/mini/game.yaml");
    sandbox.write(
        "cards-src/mini/game.yaml",
        game.replace("fields:\n", "fields:\n  first: integer\n"),
    );
    assert_eq!(sandbox.database("mini").card(30).unwrap().get(cost), Some(Value::Integer(2)));
    assert!(Sandbox::mini().database("mini").field(cost).is_none());
}

//! Translations, from their files to a game that switches between them.

use crate::support::Sandbox;
use cardpress_runtime::{Card, Changes, Renderer};

const GAME: &str = "
sides: true
fields:
  kind: { type: enum, values: { unit: Creature } }
  text: rich text
  artist: { type: text, translate: false }
  art: art
keywords:
  Flying: It flies.
";
const CARDS: &str = "
- { id: 1, name: Heron, kind: unit, text: 'Find [[Egg]].', artist: Wren }
- { id: 2, name: Egg, text: Flying }
- { id: 3, text: Sleep., faces: [{ name: Cub }, { name: Bear, text: Roar. }] }
";
const FRENCH: &str = "\
- id: 1
  name: Héron # a comment
  text: Cherchez [[Œuf]].
- { id: 2, name: Œuf }
- { id: 3, text: Dormez., faces: [{ name: Ourson }, { name: Ours, text: Vol }] }
";
const GLOSSARY: &str = "\
fields:
  kind: { label: Genre, values: { unit: Unité } }
keywords:
  Flying: { name: Vol, reminder: Il vole. }
words:
  A ${kind}: Une ${kind}
";

fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    let kind =
        "  - { name: kind, when: 'kind:creature name:heron text:find', text: 'A ${kind}' }\n";
    sandbox
        .write("assets-src/mini/layout.yaml", sandbox.text("assets-src/mini/layout.yaml") + kind);
    sandbox.write("cards-src/mini/game.yaml", GAME);
    sandbox.write("cards-src/mini/a.yaml", CARDS);
    sandbox.write("cards-src/mini/lang/fr/cards.yaml", FRENCH);
    sandbox.write("cards-src/mini/lang/fr/game.yaml", GLOSSARY);
    sandbox.run(&["fix"]).ok();
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    sandbox.edit(&format!("cards-src/mini/{file}"), from, to);
}

fn drawn(card: Card<'_>) -> String {
    let layout = card.layout().unwrap();
    Vec::from_iter(layout.elements().flat_map(|element| element.lines()).map(|line| line.text()))
        .join(" / ")
}

#[test]
fn a_game_switches_language_for_drawing_and_search() {
    let sandbox = project();
    sandbox.run(&["check", "--deny-warnings"]).ok();
    let db = sandbox.database("mini");
    let french = db.in_language("FR_ca").unwrap();
    assert_eq!((Vec::from_iter(db.languages()), french.language()), (vec!["en", "fr"], "fr"));
    assert_eq!(drawn(db.card(1).unwrap()), "Heron / Find Egg. / A Creature");
    assert_eq!(drawn(french.card(1).unwrap()), "Héron / Cherchez Œuf. / Une Unité");
    assert_eq!(drawn(french.card(2).unwrap()), "Œuf / Vol (Il vole.)");
    let bear = french.card(3).unwrap();
    assert_eq!(bear.name(), "Ourson // Ours");
    assert_eq!(
        Vec::from_iter(bear.sides().map(drawn)),
        ["Ourson / Dormez.", "Ours / Vol (Il vole.)"]
    );
    assert_eq!(french.card(1).unwrap().get("artist").unwrap().to_string(), "Wren");
    assert_eq!(french.field("kind").unwrap().label(), "Genre");
    for (query, count) in
        [("text:cherchez kind:unité", 1), ("text:find", 0), ("text:vole", 2), ("!oeuf", 1)]
    {
        assert_eq!(french.search(query).unwrap().len(), count, "{query}");
    }
    assert_eq!((french.named("ours").count(), db.named("ours").count()), (1, 0));
    let mut renderer = Renderer::new();
    let [source, other, again] = [&db, french, french.in_language("en").unwrap()]
        .map(|db| renderer.render(&db.card(1).unwrap(), 200).unwrap());
    assert!(source != other && source == again);
    assert!(db.in_language("de").unwrap_err().to_string().contains("it has en, fr"));

    sandbox.run(&["render", "mini", "heron", "--lang", "fr", "--width", "300"]).ok();
    assert_eq!(sandbox.list("build/mini/fr"), ["1-heron.png"]);
    assert_eq!(
        sandbox.run(&["search", "mini", "id=2", "--lang", "fr", "--json"]).ok().json()[0]["name"],
        "Œuf"
    );
    edit(&sandbox, "lang/fr/cards.yaml", "Héron", "Aigrette");
    let changes = Changes::between(&db, &sandbox.database("mini"));
    assert_eq!((changes.changed(), changes.is_restyled()), (&[1.into()][..], false));
}

#[test]
fn what_is_missing_falls_back_and_is_listed() {
    let sandbox = project();
    sandbox.write("cards-src/mini/lang/de/game.yaml", "keywords: { Flying: { name: Fliegend } }");
    let more: String = (10..40).map(|id| format!("- {{ id: {id}, name: Mouse }}\n")).collect();
    sandbox.write("cards-src/mini/b.yaml", more);
    sandbox.run(&["check"]).ok().says(&[
        "in `de`, \"Heron\" has no translation of its name, text\n --> cards-src/mini/a.yaml:2:",
        "in `de`, \"Egg\" has no translation of its name\n",
        "in `de`, `fields.kind.values` has no translation of `unit`",
        "in `de`, `words` has no translation of `A ${kind}`",
        "`fr` has 30 missing translations, of which 20 are listed",
    ]);
    let db = sandbox.database("mini");
    assert_eq!(drawn(db.in_language("de").unwrap().card(2).unwrap()), "Egg / Fliegend (It flies.)");
}

#[test]
fn a_translation_goes_stale_when_its_source_changes() {
    let sandbox = project();
    let marked = sandbox.text("cards-src/mini/lang/fr/cards.yaml");
    assert!(
        marked.starts_with("- id: 1\n  translated_from: ") && marked.contains("Héron # a comment")
    );
    edit(&sandbox, "a.yaml", "Wren", "Finch");
    sandbox.run(&["check", "--deny-warnings"]).ok();
    edit(&sandbox, "a.yaml", "Roar.", "Growl.");
    edit(&sandbox, "game.yaml", "It flies.", "It soars.");
    let run =
        sandbox.run(&["fix"]).ok().says(&["\"Cub // Bear\" is stale", "keyword `Flying` is stale"]);
    assert_eq!(run.err.matches("is stale").count(), 2);
    assert_eq!(sandbox.text("cards-src/mini/lang/fr/cards.yaml"), marked);
}

#[test]
fn mistakes_in_a_translation_are_told_where_they_are() {
    for (file, from, to, wanted) in [
        ("cards", "text: Cher", "txet: Cher", "did you mean `text`?"),
        ("cards", "text: Cher", "artist: Cher", "`artist` is not a field that is translated"),
        ("cards", "id: 2", "id: 1", "translated twice"),
        ("cards", "id: 2, ", "", "has no id"),
        ("cards", "[[Œuf]]", "[[Œufs]]", "no card and no keyword"),
        (
            "cards",
            "{ name: Ourson }",
            "{ name: a }, { name: b }",
            "2 faces, and its translation more",
        ),
        ("game", "Une ${kind}", "Une ${genre}", "`genre` is not a field"),
        ("game", "Il vole.", "Il vole ${haut}.", "stands for nothing"),
    ] {
        let sandbox = project();
        edit(&sandbox, &format!("lang/fr/{file}.yaml"), from, to);
        sandbox.run(&["check"]).fails_with(&[&format!("lang/fr/{file}.yaml:"), wanted]);
    }
    let sandbox = project();
    edit(&sandbox, "lang/fr/cards.yaml", "id: 2", "id: 7");
    edit(&sandbox, "lang/fr/cards.yaml", "Cherchez [[Œuf]].", &"Très long. ".repeat(400));
    edit(&sandbox, "lang/fr/cards.yaml", "Dormez.", "寝");
    edit(&sandbox, "lang/fr/game.yaml", "unit:", "unti:");
    let wanted = [
        "no card has the id 7",
        "in `fr`, the text of \"Héron\" only fits",
        "in `fr`, the font",
        "did you mean `unit`?",
    ];
    sandbox.run(&["check"]).ok().says(&wanted);
    sandbox.write("cards-src/mini/lang/fr.yaml", FRENCH);
    sandbox.run(&["check"]).fails_with(&["lang/fr.yaml` is not in a folder"]);
}

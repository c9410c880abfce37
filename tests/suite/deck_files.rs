//! Other tools' decks and ban lists.

#[test]
fn no_card_is_lost_to_a_heading_and_no_deck_to_an_export() {
    let sandbox = crate::support::Sandbox::mini();
    sandbox.write("cards-src/mini/a.yaml", "[{ id: 1, name: Skiff }, { id: 2, name: Fox }]");
    sandbox.write("a.txt", "2 Skiff\n\nheron\n\nTokens\nCreatures (1)\n1 Fox\n");
    let converted = sandbox.run(&["deck", "convert", "mini", "a.txt", "--to", "deck"]).ok().out;
    assert!(
        converted.contains("1 ? heron") && converted.contains("[tokens]\n1 2 Fox"),
        "{converted}"
    );
    sandbox.write("b.txt", "Deck\n1 Skiff\n\nMaybeboard\n9 Fox\n1 Goblin\n");
    let export = |out| sandbox.run(&["export", "csv", "mini", "--deck", "b.txt", "--out", out]);
    assert!(export("b.csv").ok().out.contains("1 card"));
    export("b.txt").fails_with(&["a file that this export reads"]);
}

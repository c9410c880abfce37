//! Keywords, a card's own name, and references to other cards.

use crate::support::Sandbox;

pub const GAME: &str = r#"
fields:
  text: rich text
  art: art
  grows_from: reference
keywords:
  Flying: Only a flier blocks ${name}.
  Ward: { takes: [cost], reminder: "Pay ${cost} first." }
  Ward Off: { takes: [count, kind], text: "Ward off ${kind} ×${count}", reminder: "Make a [[#2]]." }
"#;

fn project(text: &str) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", GAME);
    sandbox.write("cards-src/mini/a.yaml", format!("- id: 1\n  name: Heron\n  text: {text:?}\n"));
    sandbox.write(
        "cards-src/mini/b.yaml",
        "[{ id: 2, name: Egg }, { id: 3, name: Ward Stone, grows_from: 2 }]",
    );
    sandbox
}

fn printed(sandbox: &Sandbox) -> String {
    sandbox.database("mini").card(1).unwrap().get("text").unwrap().to_string()
}

#[test]
fn keywords_and_names_are_filled_in() {
    for (written, wanted) in [
        (
            "flying\nWard 2",
            "Flying <i>(Only a flier blocks Heron.)</i>\nWard 2 <i>(Pay 2 first.)</i>",
        ),
        ("Flying,Ward X\nDraw.", "Flying, Ward X\nDraw."),
        ("Ward off the dead.\nFlyingfish\nWard", "Ward off the dead.\nFlyingfish\nWard"),
        ("It has [[Ward two cards]]", "It has Ward two cards <i>(Pay two cards first.)</i>"),
        ("[[ward off 2 old foes]]", "Ward off old foes ×2 <i>(Make a Egg.)</i>"),
        ("${name} gains [[Flying|brief]].", "Heron gains Flying."),
        ("Find [[egg]], [[#2]] or [[Ward Stone]].", "Find Egg, Egg or Ward Stone."),
        (r"\[[x]] \${name} $5 [a] a\b [[", r"[[x]] ${name} $5 [a] a\b [["),
    ] {
        assert_eq!(printed(&project(written)), wanted);
    }
}

#[test]
fn an_escaped_field_is_no_unknown_symbol() {
    project(r"Write \${name}.").run(&["check", "--deny-warnings"]).ok();
    project("Write {name}.").run(&["check"]).ok().says(&["there is no symbol `name`"]);
}

#[test]
fn one_edit_changes_every_card_in_a_compiler_that_is_kept() {
    let sandbox = project("Flying\nFind [[#2]].");
    let project = cardpress_compiler::Project::open(sandbox.root()).unwrap();
    let mut compiler = project.compiler("mini").unwrap();
    let mut build = || {
        compiler.build().into_result().unwrap();
        sandbox.read("build/mini.cards")
    };
    build();
    sandbox.write("cards-src/mini/b.yaml", "{ id: 2, name: Chick }");
    let kept = build();
    assert!(printed(&sandbox).ends_with("Find Chick.") && kept == sandbox.blob("mini"));
    sandbox.write(
        "cards-src/mini/game.yaml",
        format!("{GAME}reminder_style: ''\nkeyword_style: <b>${{keyword}}</b>"),
    );
    assert_eq!(printed(&sandbox), "<b>Flying</b>\nFind Chick.");
}

#[test]
fn a_reference_is_checked_and_prints_its_cards_name() {
    project("Find [[Eg]].").run(&["check"]).fails_with(&["a.yaml:3:17", "did you mean `Egg`?"]);
    project("Find [[#9]].").run(&["check"]).fails_with(&["no card has the id 9"]);
    project("[[Ward]]").run(&["check"]).fails_with(&["`Ward` needs its cost"]);
    project(&"[[Flying]]".repeat(3000)).run(&["check"]).fails_with(&["64 KiB"]);
    let sandbox = project("");
    let layout = sandbox.text("assets-src/mini/layout.yaml");
    sandbox.write("assets-src/mini/layout.yaml", layout.replace("${text}", "From ${grows_from}"));
    assert!(sandbox.run(&["layout", "mini", "grows_from=2"]).ok().out.contains("From Egg"));
    sandbox.write("cards-src/mini/b.yaml", "{ id: 3, name: Hen, grows_from: 2 }");
    sandbox.run(&["check"]).fails_with(&["b.yaml:1:33", "no card has the id 2"]);
    sandbox.write("cards-src/mini/game.yaml", GAME.replace("${cost}", "${cots}"));
    sandbox.run(&["check"]).fails_with(&["game.yaml:8:", "did you mean `cost`?"]);
}

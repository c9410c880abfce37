//! `watch` in a folder that has no game.

use super::Served;
use crate::support::Sandbox;

#[test]
fn an_empty_folder_is_offered_each_built_in_game_and_gets_one() {
    let served = Served::unbuilt(Sandbox::empty(), &[]);
    let state = served.get("/api/state").json(200);
    let offered = Vec::from_iter(
        state["offers"].as_array().unwrap().iter().map(|offer| offer["name"].clone()),
    );
    assert_eq!(offered, ["starter", "mtg", "ygo"]);
    assert_eq!(served.get("/api/cover?game=mtg").picture().width(), 360);
    assert!(served.sandbox.list("").is_empty());

    let start =
        |game: &str| served.send_from(&served.host, &format!("PUT /api/start?game={game}"), "");
    start("../starter").json(404);
    start("starter").json(200);
    assert_eq!(
        served.game_once(|game| game["built"].is_object())["title"],
        state["offers"][0]["title"]
    );
    start("mtg").json(409);
}

#[test]
fn a_dropped_spreadsheet_drafts_a_game() {
    let served = Served::unbuilt(Sandbox::empty(), &[]);
    let drop = |name: &str, text: &str| {
        served.send_from(&served.host, &format!("PUT /api/start/sheet?name={name}"), text)
    };
    drop("cards.exe", "Name\nHeron\n").json(400);
    let refusal = drop("cards.xlsx", "not a workbook").json(400);
    assert!(!refusal["message"].as_str().unwrap().contains(".tmp"), "{refusal}");
    assert_eq!(
        drop("..%2FMy+Birds.CSV", "Name,Cost\nHeron,2\nSwift,1\n").json(200)["game"],
        "my-birds"
    );
    served.game_once(|game| game["built"]["count"] == 2);
}

#[test]
fn a_folder_of_other_folders_is_not_taken_for_a_new_project() {
    let sandbox = Sandbox::empty();
    sandbox.write("photos/a.txt", "");
    sandbox.run(&["watch"]).fails_with(&["is not a project"]);
}

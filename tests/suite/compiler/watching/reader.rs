//! The handle that a game polls.

use super::{LIVE, names, news, square, until, watcher};
use crate::support::{Sandbox, utf16};
use cardpress_runtime::{ArtChoices, CardId, Database, Error, Live, Renderer};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};

const CARDS: &str = "cards-src/mini/a.yaml";

fn ids<const N: usize>(ids: [u32; N]) -> [CardId; N] {
    ids.map(CardId::from)
}

#[test]
fn changes_are_told_from_the_database_in_use() {
    let sandbox = Sandbox::mini();
    sandbox.write(CARDS, "[{ id: 1, name: a }, { id: 2, name: b }, { id: 3, name: c }]");
    let mut watcher = watcher(&sandbox);
    until(&mut watcher, |_| true);
    let mut live = Live::open(sandbox.path(LIVE)).unwrap();
    let before = live.database().clone();
    assert!(live.poll().is_none());

    // A new character bakes the fonts again, and changes no other card.
    sandbox.replace(CARDS, "[{ id: 1, name: a }, { id: 2, name: ß }, { id: 4, name: d }]");
    until(&mut watcher, |rebuild| names(rebuild) == ["a", "ß", "d"]);
    let changes = news(&mut live).unwrap();
    assert_eq!(
        (changes.changed(), changes.removed(), changes.added()),
        (&ids([2])[..], &ids([3])[..], &ids([4])[..])
    );
    assert!(!changes.is_restyled() && !changes.affects(1) && changes.affects(3));
    let fingerprints = |db: &Database| [1, 2].map(|id| db.card(id).unwrap().fingerprint());
    let (old, new) = (fingerprints(&before), fingerprints(live.database()));
    assert!(old[0] == new[0] && old[1] != new[1]);
    assert_eq!(before.card(3).unwrap().name(), "c");
}

#[test]
fn a_bad_file_is_told_once_and_the_old_database_stays() {
    let sandbox = Sandbox::mini();
    sandbox.write(CARDS, "{ id: 1, name: Owl }");
    let mut blob = sandbox.blob("mini");
    let mut live = Live::open(sandbox.path("build/mini.cards")).unwrap();
    sandbox.replace("build/mini.cards", &blob[..500]);
    assert!(matches!(news(&mut live), Err(Error::Truncated { .. })));
    *blob.last_mut().unwrap() ^= 1;
    sandbox.replace("build/mini.cards", &blob);
    assert!(matches!(news(&mut live), Err(Error::Damaged(_))));
    assert!(live.poll().is_none());
    Renderer::new().render(&live.database().card(1).unwrap(), 50).unwrap();

    sandbox.write(CARDS, "{ id: 1, name: Elk }");
    sandbox.blob("mini");
    assert_eq!(news(&mut live).unwrap().changed(), ids([1]));
}

#[test]
fn a_live_blob_needs_its_pack() {
    let sandbox = Sandbox::mini();
    until(&mut watcher(&sandbox), |_| true);
    assert!(matches!(Database::from_bytes(sandbox.read(LIVE)), Err(Error::Linked)));
    sandbox.write("copy.cards", sandbox.read(LIVE));
    sandbox.run(&["search", "copy.cards"]).fails_with(&["cannot open", ".pixels"]);
    let pack = format!(
        "build/live/{}",
        sandbox.list("build/live").iter().find(|name| name.ends_with(".pixels")).unwrap()
    );
    sandbox.write(&pack, vec![1; sandbox.read(&pack).len()]);
    sandbox.run(&["verify", LIVE]).fails_with(&["damaged in its pack"]);
}

#[test]
fn threads_draw_whole_cards_through_a_thousand_reloads() {
    let sandbox = Sandbox::mini();
    sandbox.write(
        "assets-src/mini/layout.yaml",
        "size: [1, 1]\nmax_width: 16\nelements: [{ art: cover }]",
    );
    // The card's name is the shade of its art.
    let save = |step: u32| {
        let shade = (step * 7 % 250) as u8;
        sandbox.replace(&format!("assets-src/mini/art/{shade}.svg"), square(shade));
        sandbox.replace(CARDS, format!("{{ id: 1, name: {shade}, art: {shade}.svg }}"));
        shade.to_string()
    };
    save(0);
    let mut watcher = watcher(&sandbox);
    until(&mut watcher, |_| true);
    let mut live = Live::open(sandbox.path(LIVE)).unwrap();
    let (current, done) = (RwLock::new(live.database().clone()), AtomicBool::new(false));
    let draw = || {
        let mut renderer = Renderer::new();
        while !done.load(Ordering::Relaxed) {
            let db: Arc<Database> = current.read().unwrap().clone();
            let card = db.card(1).unwrap();
            let drawn = renderer.render(&card, 16).unwrap().pixels()[0];
            assert!(drawn.abs_diff(card.name().parse().unwrap()) <= 1);
            std::thread::park();
        }
    };
    std::thread::scope(|scope| {
        let drawers = [(); 3].map(|()| scope.spawn(draw));
        let wake = || drawers.iter().for_each(|drawer| drawer.thread().unpark());
        let reloads = scope.spawn(|| {
            for step in 1..=1000 {
                let name = save(step);
                until(&mut watcher, |rebuild| names(rebuild) == [&*name]);
                while live.database().card(1).unwrap().name() != name {
                    news(&mut live).unwrap();
                }
                *current.write().unwrap() = live.database().clone();
            }
        });
        while !reloads.is_finished() {
            wake();
            std::thread::park_timeout(std::time::Duration::from_millis(1));
        }
        done.store(true, Ordering::Relaxed);
        wake();
    });
}

#[test]
fn art_choices_are_read_however_they_were_saved() {
    let mut choices = ArtChoices::new();
    [(420017, 1), (7, 2), (9, 1), (9, 0)]
        .into_iter()
        .for_each(|(id, index)| choices.set(id, index));
    assert_eq!(
        choices.iter().map(|(id, index)| (id.get(), index)).collect::<Vec<_>>(),
        [(7, 2), (420017, 1)]
    );
    let (sandbox, text) = (Sandbox::empty(), choices.to_string());
    let typed = "\u{feff}00420017\t1 # night\r\n\r\n 7 2";
    for bytes in [text.as_bytes(), &utf16(&text), typed.as_bytes(), b"# caf\xe9\r7 2\r420017 1"] {
        sandbox.write("choices.txt", bytes);
        assert_eq!(ArtChoices::load(sandbox.path("choices.txt")).unwrap(), choices);
    }
    assert_eq!(ArtChoices::load(sandbox.path("none.txt")).unwrap().get(7), 0);
    for (bad, wanted) in [
        ("7 2\n8: 1", "choices.txt:2: write a card's id"),
        ("7 2\n7 1", "choices.txt:2: card 7 has another choice on line 1"),
    ] {
        sandbox.write("choices.txt", bad);
        let error = ArtChoices::load(sandbox.path("choices.txt")).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

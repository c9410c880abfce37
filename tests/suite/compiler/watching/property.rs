//! After any edits, the watched database equals a clean build in every value and pixel.

use super::{LIVE, PATIENCE, square, watcher};
use crate::support::Sandbox;
use cardpress_compiler::Project;
use cardpress_runtime::{Database, Live, Renderer};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Every source file, by its path.
type Files = BTreeMap<String, Vec<u8>>;
/// Each card's values and pixels.
type State = BTreeMap<u32, (String, Vec<u8>)>;

const PICTURES: [&str; 5] =
    ["art/a.svg", "art/b.svg", "symbols/s.svg", "frames/big.svg", "frames/small.svg"];

/// The edit with this number, with random content. The first eleven make a whole game.
fn edit(number: usize, random: &mut Rng, files: &mut Files) {
    let (path, bytes): (String, Vec<u8>) = match number {
        0 => {
            let values = [
                "{ big: Big, small: Small }",
                "{ small: Small, big: Big }",
                "{ big: Große, small: Klein }",
            ];
            let mut fields = [
                format!("kind: {{ type: enum, values: {} }}", random.choice(values).unwrap()),
                "text: rich text".into(),
                "art: art".into(),
            ];
            random.shuffle(&mut fields);
            (
                "cards-src/mini/game.yaml".into(),
                format!("fields: {{ {} }}", fields.join(", ")).into(),
            )
        }
        1 => {
            let (size, top) = (random.u32(9..12), random.u32(2..5));
            let text = format!(
                "{{ text: '${{name}} ${{kind}} ${{text}}', font: own.ttf, size: {size}, color: red }}"
            );
            let elements = format!(
                "[{{ image: 'frames/${{kind}}.svg' }}, {{ art: cover, box: [5, {top}, 20, 20] }}, {text}]"
            );
            (
                "assets-src/mini/layout.yaml".into(),
                format!("size: [60, 60]\nmax_width: 60\nelements: {elements}").into(),
            )
        }
        2 => {
            let fonts = [dejavu::sans::extra_light(), dejavu::sans_mono::oblique()];
            ("assets-src/mini/fonts/own.ttf".into(), random.choice(fonts).unwrap().into())
        }
        3..8 => (format!("assets-src/mini/{}", PICTURES[number - 3]), square(random.u8(..)).into()),
        _ => {
            let file = number as u32 % 3;
            let card = |id: u32| {
                let texts = ["Draw.", "Pay {s}.", "Café.", "Draw.", "Draw."];
                let [kind, text, art] = [&["big", "small"][..], &texts, &["a.svg", "b.svg", ""]]
                    .map(|words| random.choice(words).unwrap());
                (random.u8(..5) > 0).then(|| {
                    format!(
                        "- id: {id}\n  name: {kind}\n  kind: {kind}\n  text: {text}\n  art: {art}\n"
                    )
                })
            };
            let cards: String = (1..4).map(|id| id * 3 + file).filter_map(card).collect();
            files.retain(|path, _| !path.ends_with(&format!("/{file}.yaml")));
            (
                format!("cards-src/mini/{}/{file}.yaml", random.choice(["x", "y"]).unwrap()),
                cards.into(),
            )
        }
    };
    files.insert(path, bytes);
}

fn state(db: &Database, renderer: &mut Renderer) -> State {
    let values = |card: &cardpress_runtime::Card<'_>| {
        let values = card.values().map(|(field, value)| {
            (field.name(), value.as_str().map_or(value.to_string(), String::from))
        });
        let found = db
            .named(card.name())
            .chain(db.search("text:pay").unwrap())
            .filter(|found| found.id() == card.id());
        format!("{:?} {}", values.collect::<BTreeMap<_, _>>(), found.count())
    };
    db.cards()
        .map(|card| {
            (card.id().get(), (values(&card), renderer.render(&card, 60).unwrap().into_pixels()))
        })
        .collect()
}

fn clean_build(files: &Files) -> State {
    let sandbox = Sandbox::empty();
    files.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
    Project::open(sandbox.root()).unwrap().compiler("mini").unwrap().build().into_result().unwrap();
    state(&Database::open(sandbox.path("build/mini.cards")).unwrap(), &mut Renderer::new())
}

/// Saves by rename, or in place with the old time of change.
fn save(sandbox: &Sandbox, path: &str, bytes: &[u8], random: &mut Rng) {
    let modified = sandbox.path(path).metadata().and_then(|metadata| metadata.modified());
    match (random.u8(..3), modified) {
        (0, Ok(modified)) => {
            sandbox.write(path, bytes);
            std::fs::File::options()
                .write(true)
                .open(sandbox.path(path))
                .unwrap()
                .set_modified(modified)
                .unwrap();
        }
        _ => sandbox.replace(path, bytes),
    }
}

#[test]
fn random_edits_always_come_to_a_clean_build() {
    let (sandbox, mut random, mut files) = (Sandbox::empty(), Rng::with_seed(9), Files::new());
    (0..11).for_each(|number| edit(number, &mut random, &mut files));
    files.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
    let mut watcher = watcher(&sandbox);
    assert!(watcher.next().unwrap().succeeded());
    // One renderer for the whole run, so that a stale pixel in its caches would show.
    let (mut live, mut renderer) = (Live::open(sandbox.path(LIVE)).unwrap(), Renderer::new());
    let mut shown = state(live.database(), &mut renderer);
    for step in 0..50 {
        let old = files.clone();
        (0..random.usize(1..3)).for_each(|_| edit(random.usize(..14), &mut random, &mut files));
        old.keys()
            .filter(|path| !files.contains_key(*path))
            .for_each(|path| std::fs::remove_file(sandbox.path(path)).unwrap());
        for (path, bytes) in files.iter().filter(|(path, bytes)| old.get(*path) != Some(bytes)) {
            if random.u8(..4) == 0 {
                sandbox.write(path, &bytes[..bytes.len() / 2]);
                watcher.next_within(Duration::from_millis(20));
            }
            save(&sandbox, path, bytes, &mut random);
        }
        let (wanted, start) = (clean_build(&files), Instant::now());
        loop {
            watcher.next_within(Duration::from_millis(20));
            if let Some(changes) = live.poll().transpose().unwrap() {
                let now = state(live.database(), &mut renderer);
                for id in (1..20).filter(|id| now.get(id) != shown.get(id)) {
                    assert!(changes.affects(id), "step {step}: card {id} is not in {changes:?}");
                }
                shown = now;
            }
            if shown == wanted {
                break;
            }
            assert!(start.elapsed() < PATIENCE, "step {step} never came to the clean build");
        }
    }
}

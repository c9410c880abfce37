//! libFuzzer's entry to the target that `FUZZ_TARGET` names. One binary serves all, and links once.
#![no_main]

mod targets;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use targets::{Harness, TARGETS, blob};

static NAME: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());
static HARNESS: LazyLock<Mutex<Harness>> = LazyLock::new(|| Mutex::new(start()));

/// Also writes the target's seeds into the folder `FUZZ_CORPUS`, before libFuzzer reads it.
fn start() -> Harness {
    let Some((_, make)) = TARGETS.iter().find(|(name, _)| *name == *NAME) else {
        TARGETS.iter().for_each(|(name, _)| println!("{name}"));
        eprintln!("error: `{}` is not a target; set FUZZ_TARGET to one of those above", *NAME);
        std::process::exit(2);
    };
    let harness = make(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    if let Some(corpus) = std::env::var_os("FUZZ_CORPUS").map(PathBuf::from) {
        for (index, seed) in harness.seeds.iter().enumerate() {
            std::fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
        }
    }
    harness
}

fuzz_target!(init: LazyLock::force(&HARNESS), |input: &[u8]| {
    (HARNESS.lock().unwrap().run)(input);
});

// A byte that is added to a blob or taken from it moves every table, and then nothing opens.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if !blob::TARGETS.contains(&NAME.as_str()) {
        return fuzzer_mutate(data, size, max_size);
    }
    let mut random = fastrand::Rng::with_seed(seed.into());
    let place = blob::random_place(&data[..size], &mut random);
    let part = &mut data[place..size.min(place + 16)];
    if random.bool() {
        blob::overwrite(part, random.choice(blob::EDGES).unwrap());
    } else if !part.is_empty() {
        fuzzer_mutate(part, part.len(), part.len());
    }
    size
});

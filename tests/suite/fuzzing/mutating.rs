//! Changed bytes never make a reader panic, hang or ask for much memory.

use crate::fuzzing::targets::blob::{self, EDGES, overwrite, random_place, reseal};
use crate::fuzzing::targets::play::{Played, in_each_language, play};
use crate::fuzzing::targets::{Harness, Make, TARGETS};
use cardpress_core::format::container::{self, Directory, Section};
use cardpress_runtime::Database;
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::LazyLock;

/// The sound blob needs under 1 MiB. A damaged one may make a card as tall as any that is drawn.
const MAX_BYTES: u64 = 16 << 20;

pub static TINY: LazyLock<Vec<u8>> = LazyLock::new(|| blob::tiny(root()));
static SECTIONS: LazyLock<Vec<Section>> =
    LazyLock::new(|| Directory::read(&TINY).unwrap().sections);

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What some work gives, and the most bytes that it held at once on this thread.
pub fn with_peak<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let mut result = None;
    let counts = allocation_counter::measure(|| {
        result = Some(catch_unwind(AssertUnwindSafe(work)));
    });
    (result.unwrap().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), counts.bytes_max)
}

#[derive(Clone, Copy, Debug)]
enum Change {
    /// Turns over these bits of a byte.
    Flip(u8),
    /// Replaces four bytes.
    Word(u32),
}

/// How many changed blobs met each end.
#[derive(Debug, Default)]
struct Ends {
    unopened: usize,
    undrawn: usize,
    drawn: usize,
}

fn changed(bytes: &[u8], at: usize, change: Change) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    match change {
        Change::Flip(bits) => bytes[at] ^= bits,
        Change::Word(word) => overwrite(&mut bytes[at..], word),
    }
    bytes
}

/// Uses the blob with one change in it, if that opens.
fn try_change(at: usize, change: Change, is_resealed: bool) -> Option<Played> {
    let mut blob = changed(&TINY, at, change);
    if is_resealed {
        reseal(&mut blob);
    }
    let is_plain = !is_resealed && blob != *TINY;
    let db = Database::from_bytes(blob).ok()?;
    assert!(!(db.verify().is_ok() && is_plain), "`verify` misses the change");
    // A tag comes once for each language, and a translation's section is read only in that one.
    let own = SECTIONS.iter().rfind(|section| section.offset as usize <= at);
    let earlier = |translated: &Section| {
        SECTIONS.iter().any(|s| s.tag == translated.tag && s.offset < translated.offset)
    };
    Some(play(if own.is_some_and(earlier) { db.in_language("fr").ok()? } else { &db }))
}

/// Tries each change, and fails with all those that went wrong.
fn sweep(changes: Vec<(usize, Change, bool)>) -> Ends {
    // Baking uses the threads that would otherwise wait for it.
    LazyLock::force(&SECTIONS);
    let attempt = |&(at, change, is_resealed): &(usize, Change, bool)| {
        let fault = match with_peak(|| catch_unwind(|| try_change(at, change, is_resealed))) {
            (Ok(played), ..MAX_BYTES) => return Ok(played),
            (Ok(_), bytes) => format!("holds {bytes} bytes"),
            (Err(_), _) => "panics".into(),
        };
        Err(format!("{change:x?} at {at}, resealed: {is_resealed}, {fault}"))
    };
    let (mut ends, mut faults) = (Ends::default(), Vec::new());
    for result in changes.par_iter().map(attempt).collect::<Vec<_>>() {
        match result {
            Ok(None) => ends.unopened += 1,
            Ok(Some(Played { refused: 0, .. })) => ends.drawn += 1,
            Ok(Some(_)) => ends.undrawn += 1,
            Err(fault) => faults.push(fault),
        }
    }
    assert!(faults.is_empty(), "{}\nin {:#?}", faults.join("\n"), *SECTIONS);
    println!("{} bytes, {ends:?}", TINY.len());
    ends
}

#[test]
fn the_sound_blob_is_used_in_full() {
    let db = Database::from_bytes(TINY.clone()).unwrap();
    db.verify().unwrap();
    let (played, bytes) = with_peak(|| in_each_language(&db));
    assert_eq!(played.len(), 2);
    for played in played {
        assert_eq!((played.changes, played.drawn, played.refused), (9, 6, 0));
        assert!(played.found > 15 && played.broken_rules > 10, "{played:?}");
    }
    assert!((1..1 << 20).contains(&bytes), "{bytes}");
    assert!(db.card(1).unwrap().finish().unwrap().is_some());
}

#[test]
fn verify_catches_a_change_to_any_byte() {
    let is_missed = |at: &usize| {
        let mut blob = TINY.clone();
        blob[*at] ^= 1 << (at % 8);
        Database::from_bytes(blob).is_ok_and(|db| db.verify().is_ok())
    };
    assert_eq!((0..TINY.len()).find(is_missed), None);
}

#[test]
fn a_sample_of_changed_blobs_is_refused_or_used() {
    let mut random = fastrand::Rng::with_seed(7);
    let change = |_| {
        let (at, is_resealed) = (random_place(&TINY, &mut random), random.u8(..4) > 0);
        match random.bool() {
            true => (at, Change::Word(random.choice(EDGES).unwrap()), is_resealed),
            false => {
                let at = (at + random.usize(..4)).min(TINY.len() - 1);
                (at, Change::Flip(random.u8(1..)), is_resealed)
            }
        }
    };
    let ends = sweep((0..4000).map(change).collect());
    assert!(ends.unopened.min(ends.undrawn).min(ends.drawn) > 400, "{ends:?}");
}

#[test]
fn a_sample_of_changed_blobs_of_format_1_is_refused_or_used() {
    let released = std::fs::read(root().join("tests/fixtures/format-1/tiny.cards")).unwrap();
    let is_sound = |seed: u64| {
        let (mut blob, mut random) = (released.clone(), fastrand::Rng::with_seed(seed));
        let at = random_place(&blob, &mut random);
        overwrite(&mut blob[at..], random.choice(EDGES).unwrap());
        reseal(&mut blob);
        let Ok(db) = Database::from_bytes(blob) else { return false };
        let (_, bytes) = with_peak(|| in_each_language(&db));
        assert!(bytes < MAX_BYTES, "seed {seed} holds {bytes} bytes");
        db.verify().is_ok()
    };
    let sound = (0..600_u64).into_par_iter().filter(|seed| is_sound(*seed)).count();
    assert!((50..550).contains(&sound), "{sound}");
}

#[test]
#[ignore = "takes minutes"]
fn every_byte_is_changed_in_several_ways() {
    let flips = [(0x01, true), (0x80, true), (0xff, true), (0xff, false)];
    let flips = |at| flips.map(|(bits, is_resealed)| (at, Change::Flip(bits), is_resealed));
    let words = |at| EDGES.map(|word| (at, Change::Word(word), true));
    let bytes = (0..TINY.len()).flat_map(flips);
    let ends = sweep(bytes.chain((0..TINY.len()).step_by(4).flat_map(words)).collect());
    assert!(ends.unopened.min(ends.undrawn).min(ends.drawn) > 10_000, "{ends:?}");
}

/// Gives changed copies of a target's seed to it, and says how many it accepted.
fn sweep_target(make: Make, changes: impl Fn(&[u8]) -> Vec<(usize, Change)>) -> usize {
    let [mut first, second] = [make(root()), make(root())];
    let seed = first.seeds[0].clone();
    assert!((first.run)(&seed), "the seed is sound");
    let changes = changes(&seed);
    let halves = changes.chunks(changes.len().div_ceil(2));
    let try_half = |(mut harness, half): (Harness, &[(usize, Change)])| {
        let mut is_accepted = |(at, change): &&(usize, Change)| {
            let input = changed(&seed, *at, *change);
            let (result, bytes) =
                with_peak(|| catch_unwind(AssertUnwindSafe(|| (harness.run)(&input))));
            assert!(bytes < MAX_BYTES, "{change:x?} at {at} holds {bytes} bytes");
            result.unwrap_or_else(|_| panic!("{change:x?} at {at} panics"))
        };
        half.iter().filter(&mut is_accepted).count()
    };
    Vec::from_iter([first, second].into_iter().zip(halves)).into_par_iter().map(try_half).sum()
}

#[test]
fn a_sample_of_changed_patches_and_blobs_with_every_tag_is_refused_or_used() {
    for make in [blob::tables, blob::patch] {
        let accepted = sweep_target(make, |seed| {
            let mut random = fastrand::Rng::with_seed(9);
            let change =
                |_| (random_place(seed, &mut random), Change::Word(random.choice(EDGES).unwrap()));
            (0..400).map(change).collect()
        });
        assert!((20..380).contains(&accepted), "{accepted}");
    }
}

/// Bulk pixels and fonts are left to the sweep of `tiny`, and to the targets that change a chunk or a
/// font's tables.
#[test]
#[ignore = "takes a minute"]
fn every_word_of_the_tables_with_every_tag_is_changed() {
    let accepted = sweep_target(blob::tables, |seed| {
        let (directory, mut random) =
            (Directory::read_start(seed).unwrap(), fastrand::Rng::with_seed(9));
        let tags = [container::SCHEMA, container::LAYOUT, container::PICTURES];
        let words = tags.iter().flat_map(|tag| directory.get(*tag, 0).unwrap().range().step_by(4));
        let changes = |at: usize| {
            let edge = Change::Word(random.choice(EDGES).unwrap());
            [(at, Change::Flip(1 << random.u8(..4))), (at, edge)]
        };
        words.flat_map(changes).collect()
    });
    assert!(accepted > 500, "{accepted}");
}

/// Cuts a stretch out, changes a byte, or puts in an odd value or a stretch of another seed.
fn mutate(input: &mut Vec<u8>, seeds: &[Vec<u8>], random: &mut fastrand::Rng) {
    const ODD: [&str; 8] = ["-1", "0", "4294967296", "-9223372036854775808", "é", "\r", "{", "\""];
    let mut stretch = |len: usize| {
        let start = random.usize(..=len);
        start..len.min(start + random.usize(..12))
    };
    let (other, place) = (&seeds[stretch(seeds.len() - 1).start], stretch(input.len()));
    let taken = other[stretch(other.len())].to_vec();
    let new = match random.u8(..4) {
        0 => Vec::new(),
        1 => vec![random.u8(..)],
        2 => random.choice(ODD).unwrap().into(),
        _ => taken,
    };
    input.splice(place, new);
}

#[test]
fn each_fuzz_target_takes_its_seeds_and_survives_changes_to_them() {
    // Whole files have their own tests above.
    for (name, make) in TARGETS.into_iter().filter(|(name, _)| !blob::TARGETS.contains(name)) {
        let (Harness { seeds, mut run }, mut random) = (make(root()), fastrand::Rng::with_seed(3));
        let accepted = seeds.iter().filter(|seed| run(seed)).count();
        // The built-in games' files do not suit `tiny`, and are there for their keys.
        assert!(accepted > 0 && accepted + 3 >= seeds.len(), "{name} takes {accepted} seeds");
        println!("{name}: {accepted} of {}", seeds.len());
        for _ in 0..60 {
            let mut input = random.choice(&seeds).unwrap().clone();
            (0..random.u8(1..4)).for_each(|_| mutate(&mut input, &seeds, &mut random));
            let survives = catch_unwind(AssertUnwindSafe(|| run(&input))).is_ok();
            assert!(survives, "{name} panics on \"{}\"", input.escape_ascii());
        }
    }
}

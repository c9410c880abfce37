//! A blob's bytes depend on the content alone, and one that is cut or foreign is refused.

use crate::fuzzing::targets::blob::reseal;
use crate::support::Sandbox;
use cardpress_core::format::chunks::ChunkIndex;
use cardpress_core::format::container::{self, Directory, Section};
use cardpress_core::format::read_table;
use cardpress_core::hash;
use cardpress_runtime::{Database, Error, Renderer};

fn small_game(cards_by_file: &[(&str, &[u32])]) -> Sandbox {
    let sandbox = Sandbox::mini();
    for (name, shade) in [("a", 40), ("b", 200), ("copy-of-a", 40)] {
        let picture =
            image::RgbImage::from_fn(24, 24, |x, y| image::Rgb([shade, x as u8 * 9, y as u8 * 9]));
        picture.save(sandbox.made(&format!("assets-src/mini/art/{name}.png"))).unwrap();
    }
    let card = |id: &u32| {
        let (art, letter) =
            (["a", "b", "copy-of-a"][*id as usize % 3], ['é', 'Ω', '★', 'ñ'][*id as usize % 4]);
        format!("- {{ id: {id}, name: Card {}, text: Draw {letter}., art: {art}.png }}\n", id % 5)
    };
    for (file, ids) in cards_by_file {
        sandbox.write(&format!("cards-src/mini/{file}"), ids.iter().map(card).collect::<String>());
    }
    sandbox
}

#[test]
fn files_folders_threads_and_the_cache_change_no_byte() {
    let first = small_game(&[("all.yaml", &[1, 2, 3, 4, 5, 6, 7, 8, 9])]);
    let wanted = first.blob("mini");
    assert!(first.blob("mini") == wanted, "with a warm cache");
    for threads in ["1", "7"] {
        let other = small_game(&[
            ("z.yaml", &[9, 1, 5]),
            ("sub/deep/a.yml", &[8, 2]),
            ("m.yaml", &[7, 6, 4, 3]),
        ]);
        assert!(
            other
                .command(&["build"])
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(other.read("build/mini.cards") == wanted, "on {threads} threads");
    }
}

#[test]
fn a_damaged_cache_is_baked_again() {
    let sandbox = small_game(&[("a.yaml", &[1, 2, 3])]);
    let wanted = sandbox.blob("mini");
    let entries = sandbox.list("build/cache/mini");
    assert!(entries.len() > 4);
    for (index, name) in entries.iter().enumerate() {
        let path = format!("build/cache/mini/{name}");
        let mut bytes = sandbox.read(&path);
        if index % 2 == 0 {
            bytes[9] ^= 1
        } else {
            bytes.truncate(index)
        }
        sandbox.write(&path, bytes);
    }
    assert!(sandbox.blob("mini") == wanted);
}

#[test]
fn equal_pictures_are_stored_once() {
    let len = |ids: &[u32]| small_game(&[("a.yaml", ids)]).blob("mini").len();
    // Cards 12 and 20 have the same picture under two names. Card 4 has another.
    assert!(len(&[12, 20]) + 400 < len(&[12, 4]));
}

#[test]
fn a_truncated_or_foreign_file_is_refused_at_open() {
    let blob = small_game(&[("a.yaml", &[1, 2])]).blob("mini");
    for len in (8..300).chain((300..blob.len()).step_by(997)).chain([blob.len() - 1]) {
        assert!(
            matches!(Database::from_bytes(blob[..len].to_vec()), Err(Error::Truncated { .. })),
            "{len}"
        );
    }
    for foreign in [&b""[..], b"\x89CARDS", b"\x89PNG\r\n\x1a\n0000000000000000000000000000000000"]
    {
        assert!(matches!(Database::from_bytes(foreign), Err(Error::NotABlob)));
    }
    assert!(matches!(Database::from_bytes([&blob[..], &[0]].concat()), Err(Error::Damaged(_))));
}

#[test]
fn misaligned_bytes_open() {
    struct Shifted(Vec<u8>);
    impl AsRef<[u8]> for Shifted {
        fn as_ref(&self) -> &[u8] {
            &self.0[1..]
        }
    }
    let blob = small_game(&[("a.yaml", &[1, 2])]).blob("mini");
    let db = Database::from_bytes(Shifted([&[0], &blob[..]].concat())).unwrap();
    assert_eq!(db.card(2).unwrap().name(), "Card 2");
}

#[test]
fn an_unknown_section_is_skipped_unless_it_is_required() {
    let with_unknown = |flags| {
        let blob = small_game(&[("a.yaml", &[1])]).blob("mini");
        let mut directory = Directory::read(&blob).unwrap();
        let sections = &mut directory.sections;
        let start = sections[0].offset as usize;
        let mut grown = [&vec![0; start + 64], &blob[start..]].concat();
        sections.iter_mut().for_each(|section| section.offset += 64);
        sections.insert(0, Section { tag: *b"NEXT", flags, len: 0, ..sections[0] });
        sections[0].checksum = hash(&[]);
        let head = directory.to_bytes();
        grown[..head.len()].copy_from_slice(&head);
        Database::from_bytes(grown)
    };
    let db = with_unknown(0).unwrap();
    db.verify().unwrap();
    Renderer::new().render(&db.card(1).unwrap(), 50).unwrap();
    assert!(matches!(with_unknown(container::REQUIRED), Err(Error::TooNew)));
}

#[test]
fn the_command_verifies_a_file() {
    let sandbox = small_game(&[("a.yaml", &[1, 2])]);
    let mut blob = sandbox.blob("mini");
    assert_eq!(
        sandbox.run(&["verify", "build/mini.cards"]).ok().out,
        "build/mini.cards is sound: 2 cards of mini\n"
    );
    *blob.last_mut().unwrap() ^= 1;
    sandbox.write("bad.cards", &blob);
    sandbox.run(&["verify", "bad.cards"]).fails_with(&["error", "bad.cards", "damaged"]);
    sandbox.write("short.cards", &blob[..1000]);
    sandbox.run(&["search", "short.cards"]).fails_with(&["short.cards", "cut short"]);
    sandbox.run(&["verify", "cards-src/mini/a.yaml"]).fails_with(&["not a .cards file"]);
    sandbox.run(&["verify", "none.cards"]).fails_with(&["cannot open `none.cards`"]);
    sandbox.run(&["verify", "build"]).fails_with(&["cannot open `build`"]);
}

#[test]
fn art_is_baked_for_the_boxes_of_its_own_field() {
    let len = |element: &str| {
        let sandbox = Sandbox::mini();
        let mut random = fastrand::Rng::with_seed(8);
        let noise = image::GrayImage::from_fn(400, 400, |_, _| image::Luma([random.u8(..)]));
        noise.save(sandbox.made("assets-src/mini/art/a.png")).unwrap();
        sandbox.write("cards-src/mini/game.yaml", "fields: { text: text, art: art, back: art }");
        sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a, art: a.png }");
        let layout = sandbox.text("assets-src/mini/layout.yaml");
        sandbox.write("assets-src/mini/layout.yaml", layout + element);
        sandbox.blob("mini").len()
    };
    assert!(len("  - { art: cover, field: back }") < len("") + 500);
    assert!(len("  - { art: cover, field: art }") > len("") + 5000);
}

#[test]
fn a_property_or_a_codec_from_a_newer_version_says_so() {
    let blob = small_game(&[("a.yaml", &[1])]).blob("mini");
    let directory = Directory::read(&blob).unwrap();
    let drawn = |at: usize| {
        let mut blob = blob.clone();
        blob[at] = 250;
        reseal(&mut blob);
        let db = Database::from_bytes(blob)?;
        Renderer::new().render(&db.card(1).unwrap(), 50).map(drop)
    };
    // A table starts with its root's entry, and then has the tag of the root's first property.
    for tag in [container::SCHEMA, container::LAYOUT, container::FONTS, container::PICTURES] {
        let first_tag = directory.find(tag, 0).unwrap().range().start + 8;
        assert!(matches!(drawn(first_tag), Err(Error::TooNew)), "{}", tag.escape_ascii());
    }
    // A chunk's record has its id, its offset and its length, of eight bytes each, and then its codec.
    let section = directory.find(container::CHUNKS, 0).unwrap().range();
    let index: ChunkIndex = read_table(&blob[section.clone()]).unwrap();
    let id = index.chunks[0].id.0.to_le_bytes();
    let at = blob[section.clone()].windows(id.len()).position(|window| window == id).unwrap();
    assert!(matches!(drawn(section.start + at + 24), Err(Error::TooNew)));
}

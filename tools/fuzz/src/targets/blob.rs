//! From a blob's bytes to pixels.

use super::project::{LAYOUT, MARSH_CARDS, Scratch};
use super::{Harness, play};
use cardpress_core::blob::Blob;
use cardpress_core::format::container::{
    Directory, FONTS, SECTION_ALIGN, Section, SectionTag, head_len,
};
use cardpress_core::format::{Stored, read_table, write_table};
use cardpress_core::hash;
use cardpress_core::model::fonts::Fonts;
use cardpress_runtime::{Database, Renderer};
use std::path::Path;
use std::sync::Arc;

/// The names of the targets whose inputs are whole files, in which nothing may move.
pub const TARGETS: [&str; 3] = ["blob", "tables", "patch"];

/// Words at the edges of what a count, an offset, a pair of halves or a length may be.
pub const EDGES: [u32; 12] = [
    0,
    1,
    u32::MAX,
    0x8000_8000,
    0x7fff_7fff,
    f32::INFINITY.to_bits(),
    f32::MIN.to_bits(),
    1e6_f32.to_bits(),
    16_f32.to_bits(),
    (-16_f32).to_bits(),
    1_f32.to_bits(),
    0.1_f32.to_bits(),
];

pub fn harness(root: &Path) -> Harness {
    let released = std::fs::read(root.join("tests/fixtures/format-1/tiny.cards")).unwrap();
    Harness::new(vec![tiny(root), released], open)
}

/// Tables that have every tag: containers, paints, formulas, keywords and boosters. The fuzzer holds
/// all its inputs in memory, so the blob's pixels are no part of them.
pub fn tables(root: &Path) -> Harness {
    let mut tables = Scratch::marsh(root).untranslated().blob();
    let pixels = tables.split_off(Blob::tables_len(&tables).unwrap() as usize);
    Harness::new(vec![tables], move |input| open(&[input, &pixels].concat()))
}

fn open(input: &[u8]) -> bool {
    let Ok(db) = Database::from_bytes(resealed(input)) else { return false };
    play::in_each_language(&db);
    db.verify().is_ok()
}

/// A patch is laid over its base in both ways: from memory, and as a browser downloads them.
pub fn patch(root: &Path) -> Harness {
    let scratch = Scratch::marsh(root).untranslated();
    let base = scratch.blob();
    let art = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='1'/></svg>";
    scratch.write("assets-src/marsh/art/new.svg", art);
    scratch.write(MARSH_CARDS, scratch.text(MARSH_CARDS).replace("[dusk.svg,", "[new.svg,"));
    let (patch, db) = (scratch.patch_since(&base), Database::from_bytes(base.clone()).unwrap());
    Harness::new(vec![patch], move |input| {
        let patch = resealed(input);
        let is_drawn = download(&base, &patch).is_some();
        let Ok(patched) = db.patched_from_bytes(patch) else { return false };
        play::play(&patched);
        patched.verify().is_ok() && is_drawn
    })
}

/// Draws a card from the files' tables alone, and hands over each chunk that the draw lacks.
fn download(base: &[u8], patch: &[u8]) -> Option<()> {
    let tables = |file: &[u8]| {
        let len = usize::try_from(Blob::tables_len(file).ok()?).ok()?;
        Blob::from_tables(file.get(..len)?.to_vec()).ok()
    };
    let blob = Arc::new(tables(patch)?.over(Arc::new(tables(base)?)).ok()?);
    let db = Database::from(blob.clone());
    let (card, mut renderer) = (db.cards().next()?, Renderer::new());
    while renderer.render(&card, play::WIDTH).is_err() {
        let wanted = blob.take_wanted_chunks().ok().filter(|wanted| !wanted.is_empty())?;
        for chunk in wanted {
            let rest = [base, patch][chunk.file].get(usize::try_from(chunk.offset).ok()?..)?;
            let bytes = rest.get(..usize::try_from(chunk.len).ok()?)?;
            blob.supply_chunk(chunk.file, chunk.index, bytes.to_vec()).ok()?;
        }
    }
    Some(())
}

fn resealed(input: &[u8]) -> Vec<u8> {
    let mut blob = input.to_vec();
    reseal(&mut blob);
    blob
}

/// The blob of `tiny`, with most of its fonts cut away: all of ASCII would be nine tenths of it.
pub fn tiny(root: &Path) -> Vec<u8> {
    /// These are drawn as dots. Other characters are drawn as boxes.
    const KEPT: &str = "aeé";
    let scratch = Scratch::tiny(root);
    let substitutes = ('!'..='~').chain("éÉ●".chars()).map(|c| {
        format!("  \"\\u{:04x}\": '{}'\n", c as u32, if KEPT.contains(c) { '.' } else { ' ' })
    });
    let layout = scratch.text(LAYOUT) + "substitute:\n" + &substitutes.collect::<String>();
    scratch.write(LAYOUT, layout);
    with_table(&scratch.blob(), FONTS, |fonts: &mut Fonts| {
        for face in &mut fonts.faces {
            let is_kept = |c: &char| *c == ' ' || KEPT.contains(*c);
            let mut kept = face.chars.iter().map(is_kept);
            face.sources.retain(|_| kept.next().unwrap());
            face.chars.retain(is_kept);
        }
    })
}

/// A blob with good checksums, in which each table with this tag is changed.
pub fn with_table<T: Stored>(blob: &[u8], tag: SectionTag, change: impl Fn(&mut T)) -> Vec<u8> {
    with_section(blob, tag, |bytes| {
        let mut table = read_table::<T>(bytes).unwrap();
        change(&mut table);
        write_table(&table).unwrap().into_vec()
    })
}

/// A blob with good checksums, in which each section with this tag has other bytes.
pub fn with_section(blob: &[u8], tag: SectionTag, change: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut directory = Directory::read(blob).unwrap();
    let mut new = vec![0; head_len(directory.sections.len())];
    for section in &mut directory.sections {
        let old = &blob[section.range()];
        let bytes = if section.tag == tag { change(old) } else { old.to_vec() };
        section.offset = (new.len() as u64).next_multiple_of(SECTION_ALIGN);
        (section.len, section.checksum) = (bytes.len() as u64, hash(&bytes));
        new.resize(section.offset as usize, 0);
        new.extend(bytes);
    }
    let head = directory.to_bytes();
    new[..head.len()].copy_from_slice(&head);
    new
}

/// What the directory says, whatever its checksum.
fn directory(blob: &[u8]) -> Option<Vec<Section>> {
    let count = u32::from_le_bytes(*blob.get(12..)?.first_chunk()?);
    let entries = blob.get(head_len(0)..head_len(count as usize))?;
    let section = |entry: &[u8]| {
        let number = |at: usize| u64::from_le_bytes(*entry[at..].first_chunk().unwrap());
        let (tag, flags) = (*entry.first_chunk().unwrap(), number(4) as u32);
        Section { tag, flags, offset: number(8), len: number(16), checksum: number(24) }
    };
    let mut sections = entries.chunks(head_len(1) - head_len(0)).map(section);
    sections.try_fold(Vec::new(), |mut all, section| {
        all.push(section);
        section.offset.checked_add(section.len).map(|_| all)
    })
}

/// Makes the checksums right for whatever the directory and the sections now hold.
pub fn reseal(blob: &mut [u8]) {
    let Some(mut sections) = directory(blob) else { return };
    for section in &mut sections {
        section.checksum = blob.get(section.range()).map_or(0, hash);
    }
    let version = u32::from_le_bytes(*blob[8..].first_chunk().unwrap());
    let head = Directory { version, sections }.to_bytes();
    blob[..head.len()].copy_from_slice(&head);
}

/// The start of a word. Each section is as likely as any other, so the pixels do not take most.
pub fn random_place(blob: &[u8], random: &mut fastrand::Rng) -> usize {
    let sections = directory(blob).unwrap_or_default();
    let ranges = sections.iter().map(Section::range).filter(|range| range.end <= blob.len());
    let ranges = Vec::from_iter(ranges.filter(|range| !range.is_empty()));
    let range = ranges.get(random.usize(..=ranges.len())).cloned();
    random.usize(range.unwrap_or(0..head_len(sections.len()))).min(blob.len()) & !3
}

/// Writes as much of a word as there is room for.
pub fn overwrite(bytes: &mut [u8], word: u32) {
    bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, new)| *byte = new);
}

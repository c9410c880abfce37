//! What users stored with each released format still opens whole. The fixtures never change.

mod format1;
mod format2;

use crate::support::{Sandbox, files_in};
use cardpress_runtime::{Card, DrawOptions, Renderer};
use image::RgbaImage;
use std::path::Path;

/// A later version may scale pictures with other filters than a release's, and round in another way.
/// So a channel may differ by this much on average, and by this much anywhere.
const MEAN_ERROR: f32 = 1.0;
const WORST_ERROR: u8 = 32;

/// A copy of one folder of `tests/fixtures`.
fn copy_of(format: &str) -> Sandbox {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format);
    let sandbox = Sandbox::empty();
    for path in files_in(&root) {
        let inside = path.strip_prefix(&root).unwrap().to_str().unwrap();
        sandbox.write(inside, std::fs::read(&path).unwrap());
    }
    sandbox
}

/// `blob` is the arguments that name a blob and its patches, and `expected` is the folder that has what
/// the release read from those. A later version may print more about a card.
fn assert_values_as_released(sandbox: &Sandbox, blob: &[&str], expected: &str, languages: &[&str]) {
    sandbox.run(&[&["verify"], blob].concat()).ok();
    for language in languages {
        let now =
            sandbox.run(&[&["search", "--json", "--lang", language], blob].concat()).ok().json();
        let released = sandbox.text(&format!("{expected}/{language}.jsonl"));
        assert_eq!(now.len(), released.lines().count());
        for (card, line) in now.iter().zip(released.lines()) {
            let values: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            values.iter().for_each(|(field, value)| assert_eq!(card[field], *value, "{field}"));
        }
    }
}

#[track_caller]
fn assert_drawn_as(expected: &RgbaImage, card: &Card<'_>, options: &DrawOptions) {
    let case = format!("{} with {options:?}", card.name());
    let now = Renderer::new().render_with(card, expected.width(), options).unwrap();
    assert_eq!(now.height(), expected.height(), "{case}");
    let errors = Vec::from_iter(expected.iter().zip(now.pixels()).map(|(a, b)| a.abs_diff(*b)));
    let mean = errors.iter().map(|&error| f32::from(error)).sum::<f32>() / errors.len() as f32;
    let worst = *errors.iter().max().unwrap();
    assert!(
        mean <= MEAN_ERROR && worst <= WORST_ERROR,
        "{case}: {mean} on average, and up to {worst}"
    );
}

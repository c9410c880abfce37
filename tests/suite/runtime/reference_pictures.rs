//! Small reference pictures, one for each feature. `UPDATE_PICTURES=1 cargo test` rewrites them.

use crate::support::Sandbox;
use cardpress_runtime::{DrawOptions, Renderer};
use image::{GenericImage, Rgba, RgbaImage};
use std::path::Path;

/// Decoders and filters may round differently on another processor.
const TOLERANCE: u8 = 4;

const DISC: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="10" cy="10" r="9" fill="#999" stroke="#333"/><path d="M6 14 10 5 14 14z" fill="#fff"/></svg>"##;
const SCENE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="40" height="20" fill="#28a"/><circle cx="20" cy="10" r="8" fill="#fc3"/></svg>"##;

#[track_caller]
fn compare(name: &str, elements: &str, options: &DrawOptions) {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", "fields: { count: integer, art: art }");
    sandbox.write(
        "cards-src/mini/a.yaml",
        "{ id: 42, name: Away Toward Ωmega, count: 3, art: scene.svg }",
    );
    sandbox.write("assets-src/mini/symbols/disc.svg", DISC);
    sandbox.write("assets-src/mini/art/scene.svg", SCENE);
    sandbox.write(
        "assets-src/mini/layout.yaml",
        format!("size: [160, 60]\nmax_width: 320\nelements: [{{ fill: ivory }}, {elements}]"),
    );
    let db = sandbox.database("mini");
    let image = Renderer::new().render_with(&db.card(42).unwrap(), 160, options).unwrap();
    let got = RgbaImage::from_raw(160, 60, image.into_pixels()).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        got.save(&path).unwrap();
    }
    let wanted = image::open(&path).unwrap().into_rgba8();
    let differs =
        |x, y| wanted[(x, y)].0.iter().zip(got[(x, y)].0).any(|(a, b)| a.abs_diff(b) > TOLERANCE);
    let difference =
        RgbaImage::from_fn(160, 60, |x, y| Rgba([255 * u8::from(differs(x, y)), 0, 0, 255]));
    if difference.pixels().any(|pixel| pixel[0] > 0) {
        let mut sheet = RgbaImage::new(160, 180);
        (0..)
            .zip([&wanted, &difference, &got])
            .for_each(|(row, part)| sheet.copy_from(part, 0, row * 60).unwrap());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        sheet.save(&path).unwrap();
        panic!("see wanted, difference and got in {}", path.display());
    }
}

macro_rules! pictures {
    ($($name:ident: $elements:literal,)*) => {$(
        #[test]
        fn $name() {
            compare(stringify!($name), $elements, &DrawOptions::new());
        }
    )*};
}

pictures! {
    small_caps: "{ text: '${name}', size: 26, small_caps: true, fit: squeeze, valign: middle, box: [4, 4, 152, 52] }",
    justified: "{ text: 'The lamplighter counts <i>the stairs</i> of the old tower, and finds <b>one more</b> each night.', size: 12, align: justify, box: [4, 4, 152, 52] }",
    inline_symbols: "{ text: 'Pay {disc}{disc}: ★ ● ${id|pad:4}', size: 18, color: navy, box: [4, 20, 152, 30] }",
    symbol_row: "{ repeat: count, symbol: disc, box: [120, 15, 30, 30], step: [-31.5, 0] }",
    tint: "{ image: symbols/disc.svg, fit: contain, tint: [navy, crimson, gold] }",
    art_cover: "{ art: cover, box: [55, 5, 50, 50] }",
    art_contain: "{ art: contain, box: [55, 5, 50, 50] }",
}

#[test]
fn bounds() {
    compare(
        "bounds",
        "{ text: '${name}', size: 14, box: [10, 10, 140, 40] }",
        &DrawOptions::new().bounds(true),
    );
}

//! Frames, symbols and glyphs at widths other than the one that they were baked for.

use crate::support::{Sandbox, square};
use cardpress_compiler::Project;
use cardpress_runtime::{Alpha, DrawOptions, Image, Renderer, Target};
use image::{Rgba, RgbaImage};

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixels().as_chunks().0[(y * image.width() + x) as usize]
}

#[test]
fn a_frame_loses_nothing_at_the_width_that_it_was_baked_for() {
    let (sandbox, mut random) = (Sandbox::mini(), fastrand::Rng::with_seed(8));
    let mut noise = |name: &str, width, height| {
        let picture = RgbaImage::from_fn(width, height, |_, _| {
            Rgba([random.u8(..), random.u8(..), random.u8(..), 255])
        });
        picture.save(sandbox.made(&format!("assets-src/mini/{name}.png"))).unwrap();
        picture
    };
    let (mut wanted, symbol) = (noise("frame", 300, 280), noise("symbol", 33, 21));
    image::imageops::replace(&mut wanted, &symbol, 7, 9);
    let elements = "[{ image: frame.png }, { image: symbol.png, box: [7, 9, 33, 21] }]";
    sandbox.write(
        "assets-src/mini/layout.yaml",
        format!("size: [300, 280]\nmax_width: 300\nelements: {elements}"),
    );
    sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a }");
    let db = sandbox.database("mini");
    assert!(*Renderer::new().render(&db.card(1).unwrap(), 300).unwrap().pixels() == *wanted);
}

#[test]
fn the_edges_of_large_layers_stay_crisp_at_any_width() {
    let sandbox = Sandbox::mini();
    sandbox.write("assets-src/mini/panel.svg", square("blue"));
    let elements = "[{ fill: red }, { image: panel.svg, box: [33.3, 41.7, 301.1, 250.9] }]";
    sandbox.write("assets-src/mini/layout.yaml", format!("size: [400, 400]\nelements: {elements}"));
    sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a }");
    let (db, mut renderer, mut random) =
        (sandbox.database("mini"), Renderer::new(), fastrand::Rng::with_seed(9));
    for width in (0..20).map(|_| random.u32(20..1100)) {
        let image = renderer.render(&db.card(1).unwrap(), width).unwrap();
        let edge = |units: f32| (units * width as f32 / 400.0).round() as u32;
        let color = |is_inside| if is_inside { [0, 0, 255, 255] } else { [255, 0, 0, 255] };
        for at in 0..width {
            let (across, down) = (edge(33.3)..edge(334.4), edge(41.7)..edge(292.6));
            assert_eq!(
                pixel(&image, at, width / 2),
                color(across.contains(&at)),
                "{at} of {width}"
            );
            assert_eq!(pixel(&image, width / 2, at), color(down.contains(&at)), "{at} of {width}");
        }
    }
}

/// A bake has no halved sizes, and a card with a bleed is flattened at its own width. So that
/// scales each layer once, from its full size.
#[test]
fn halved_sizes_and_fixed_widths_are_close_to_scaling_each_layer() {
    let sandbox = Sandbox::ygo();
    sandbox
        .write("cards-src/ygo/a.yaml", "{ id: 1, name: Snare, frame: trap, text: Draw 2 cards. }");
    let db = sandbox.database("ygo");
    let mut compiler = Project::open(sandbox.root()).unwrap().compiler("ygo").unwrap();
    let full = compiler.bake_at(813, [1.into()]).1.unwrap();
    let (mut renderer, mut random) = (Renderer::new(), fastrand::Rng::with_seed(4));
    for width in (0..16).map(|_| random.u32(60..1000)) {
        let got = renderer.render(&db.card(1).unwrap(), width).unwrap();
        let wanted = renderer
            .render_with(&full.card(1).unwrap(), width, &DrawOptions::new().bleed(1))
            .unwrap();
        let places = (0..got.height()).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pairs = places.map(|(x, y)| (pixel(&got, x, y), pixel(&wanted, x + 1, y + 1)));
        let opaque = pairs.filter(|(got, _)| got[3] == 255);
        let errors = Vec::from_iter(
            opaque.flat_map(|(a, b)| [0, 1, 2].map(|c| f64::from(a[c].abs_diff(b[c])))),
        );
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(mean < 2.0, "{mean} at {width}");
    }
}

#[test]
fn a_back_is_scaled_from_its_full_size() {
    let sandbox = Sandbox::ygo();
    sandbox.write("cards-src/ygo/a.yaml", "{ id: 1, name: Snare, frame: trap, text: Draw. }");
    let db = sandbox.database("ygo");
    let mut compiler = Project::open(sandbox.root()).unwrap().compiler("ygo").unwrap();
    let full = compiler.bake_at(813, [1.into()]).1.unwrap();
    for width in [130, 160, 333, 700] {
        let [got, wanted] = [&db, &full].map(|db| {
            let options = DrawOptions::new().back(true);
            Renderer::new().render_with(&db.card(1).unwrap(), width, &options).unwrap()
        });
        assert!(got.pixels() == wanted.pixels(), "at {width}");
    }
}

#[test]
fn a_sharp_filter_leaves_no_colour_past_its_alpha() {
    let (sandbox, mut random) = (Sandbox::mini(), fastrand::Rng::with_seed(3));
    let speck = |_, _| Rgba([[0, 0, 0, 255], [255, 255, 255, 128], [0; 4]][random.usize(..3)]);
    RgbaImage::from_fn(100, 100, speck).save(sandbox.made("assets-src/mini/a.png")).unwrap();
    sandbox.write(
        "assets-src/mini/layout.yaml",
        "{ size: [100, 100], max_width: 100, elements: [{ image: a.png }] }",
    );
    sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a }");
    let (db, mut pixels) = (sandbox.database("mini"), vec![0; 95 * 95 * 4]);
    let mut target = Target::new(&mut pixels, 95, 95).unwrap().alpha(Alpha::Premultiplied);
    Renderer::new().draw(&db.card(1).unwrap(), &mut target).unwrap();
    assert!(pixels.chunks(4).all(|pixel| pixel.iter().all(|value| *value <= pixel[3])));
    assert!(pixels.chunks(4).any(|pixel| pixel[0] > 100));
}

//! The renderer's promises about the bytes that it writes.

use crate::support::{Sandbox, samples};
use cardpress_runtime::{Alpha, DrawOptions, Error, Renderer, Target};

#[test]
fn the_portable_path_and_the_caches_change_no_byte() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut warm, mut portable) = (Renderer::new(), Renderer::new().portable());
    let mut starved = Renderer::new().with_budget(300_000);
    for card in samples().cards() {
        let width = random
            .choice([401, 813, 1000])
            .filter(|_| random.u8(..4) == 0)
            .unwrap_or(random.u32(1..400));
        let wanted = Renderer::new().render(&card, width).unwrap();
        for renderer in [&mut warm, &mut portable, &mut starved] {
            for _ in 0..2 {
                assert!(
                    renderer.render(&card, width).unwrap().pixels() == wanted.pixels(),
                    "{} at {width}",
                    card.name()
                );
            }
        }
        assert!(starved.cached_bytes() <= 300_000);
    }
}

#[test]
fn photographs_and_clear_art_are_the_same_on_the_portable_path() {
    let sandbox = Sandbox::mini();
    let mut random = fastrand::Rng::with_seed(3);
    image::RgbImage::from_fn(131, 97, |_, _| image::Rgb([0; 3].map(|_| random.u8(..))))
        .save(sandbox.made("assets-src/mini/art/a.jpg"))
        .unwrap();
    image::RgbaImage::from_fn(300, 411, |_, _| image::Rgba([0; 4].map(|_| random.u8(..))))
        .save(sandbox.made("assets-src/mini/art/b.png"))
        .unwrap();
    sandbox.write(
        "cards-src/mini/a.yaml",
        "[{ id: 1, name: a, art: a.jpg }, { id: 2, name: b, art: b.png }]",
    );
    let db = sandbox.database("mini");
    for (card, width) in
        db.cards().flat_map(|card| [37, 100, 199, 200, 333].map(|width| (card, width)))
    {
        let [fast, portable] = [Renderer::new(), Renderer::new().portable()]
            .map(|mut r| r.render(&card, width).unwrap());
        assert!(fast.pixels() == portable.pixels(), "{} at {width}", card.name());
    }
}

#[test]
fn a_stride_leaves_the_rest_of_each_row_alone() {
    let card = samples().card(420017).unwrap();
    let wanted = Renderer::new().render(&card, 201).unwrap();
    let (row, stride) = (201 * 4, 201 * 4 + 36);
    let mut buffer = vec![7; stride * wanted.height() as usize];
    Renderer::new()
        .draw(&card, &mut Target::with_stride(&mut buffer, 201, wanted.height(), stride).unwrap())
        .unwrap();
    for (own, wanted) in buffer.chunks(stride).zip(wanted.pixels().chunks(row)) {
        assert!(own[..row] == *wanted && own[row..] == [7; 36]);
    }
}

#[test]
fn premultiplied_pixels_are_the_straight_ones_times_their_alpha() {
    let card = samples().card(420017).unwrap();
    let straight = Renderer::new().render(&card, 100).unwrap();
    let mut buffer = vec![0; straight.pixels().len()];
    let mut target =
        Target::new(&mut buffer, 100, straight.height()).unwrap().alpha(Alpha::Premultiplied);
    Renderer::new().draw(&card, &mut target).unwrap();
    assert!(buffer != straight.pixels(), "the corners are round");
    for (own, straight) in buffer.chunks(4).zip(straight.pixels().chunks(4)) {
        let times_alpha = |value: u8| (u32::from(value) * u32::from(straight[3]) + 127) / 255;
        assert!((0..3).all(|at| times_alpha(straight[at]).abs_diff(own[at].into()) <= 1));
    }
}

#[test]
fn a_target_that_cannot_be_used_is_an_error() {
    let card = samples().card(420017).unwrap();
    for width in [0, 20_000, u32::MAX] {
        assert!(matches!(Renderer::new().render(&card, width), Err(Error::BadTarget(_))));
    }
    assert!(Target::new(&mut [0; 15], 2, 2).is_err());
    assert!(Target::with_stride(&mut [0; 64], 2, 2, 7).is_err());
}

#[test]
fn any_shape_of_target_can_be_drawn() {
    let card = samples().card(420017).unwrap();
    for (width, height) in [(1, 1), (1, 300), (300, 1), (7, 9), (900, 50)] {
        let mut buffer = vec![0; width as usize * height as usize * 4];
        let options = DrawOptions::new().bounds(true);
        Renderer::new()
            .draw_with(&card, &mut Target::new(&mut buffer, width, height).unwrap(), &options)
            .unwrap();
        assert!(buffer.iter().any(|&byte| byte != 0));
    }
}

#[test]
fn art_is_chosen_by_index_and_falls_back_to_the_first() {
    let card = samples().card(420017).unwrap();
    let draw = |index| {
        Renderer::new()
            .render_with(&card, 100, &DrawOptions::new().art(index))
            .unwrap()
            .into_pixels()
    };
    assert_eq!(card.art_count(), 2);
    assert!(draw(0) != draw(1) && draw(0) == draw(2));
}

#[test]
fn threads_share_a_database() {
    let draw = || {
        samples()
            .cards()
            .map(|card| Renderer::new().render(&card, 40).unwrap().into_pixels())
            .collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(draw);
        assert!(draw() == other.join().unwrap());
    });
}

#[test]
fn a_pictures_colour_profile_is_applied() {
    use image::ImageEncoder;
    let mut png = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    // The pure red of sRGB, as Display P3 has it.
    encoder.write_image(&[234, 51, 35], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
    let sandbox = Sandbox::mini();
    sandbox.write("assets-src/mini/art/red.png", png);
    sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a, art: red.png }");
    let image = Renderer::new().render(&sandbox.database("mini").card(1).unwrap(), 200).unwrap();
    let middle = &image.pixels()[(90 * 200 + 100) * 4..][..3];
    assert!(middle[0] > 250 && middle[1] < 12 && middle[2] < 12, "{middle:?}");
}

#[test]
fn art_that_is_drawn_once_does_not_fill_the_cache() {
    let sandbox = Sandbox::ygo();
    let cards = (1..=400).map(|id| format!("- {{ id: {id}, name: n, frame: trap }}\n"));
    sandbox.write("cards-src/ygo/a.yaml", cards.collect::<String>());
    let db = sandbox.database("ygo");
    let mut renderer = Renderer::new().with_budget(12 << 20);
    let mut pass = || {
        db.cards().for_each(|card| drop(renderer.render(&card, 100).unwrap()));
        renderer.cached_bytes()
    };
    let art = 400 * 75 * 75 * 4;
    assert!(pass() < art / 4 && pass() > art);
}

//! Blending a card onto a scene, and the orders of bytes and rows.

use crate::support::{Sandbox, samples};
use cardpress_runtime::{Alpha, Card, Channels, DrawOptions, Pose, Renderer, Rows, Target};
use std::f32::consts::{FRAC_PI_2, PI};

const SIDE: u32 = 300;
const FELT: [u8; 4] = [10, 90, 40, 255];

type Scene = Vec<[u8; 4]>;

fn blend_onto(
    ground: [u8; 4],
    card: &Card<'_>,
    pose: Pose,
    renderer: &mut Renderer,
    form: fn(Target<'_>) -> Target<'_>,
) -> Scene {
    let mut scene = vec![ground; (SIDE * SIDE) as usize];
    let target = Target::new(scene.as_flattened_mut(), SIDE, SIDE).unwrap();
    renderer.blend(card, &pose, &mut form(target)).unwrap();
    scene
}

fn blend(card: &Card<'_>, pose: Pose) -> Scene {
    blend_onto(FELT, card, pose, &mut Renderer::new(), |target| target)
}

fn at(scene: &Scene, x: u32, y: u32) -> [u8; 4] {
    scene[(y * SIDE + x) as usize]
}

fn wyrm() -> Card<'static> {
    samples().card(420017).unwrap()
}

#[test]
fn whole_pixels_and_quarter_turns_lose_nothing() {
    let image = Renderer::new().render(&wyrm(), 100).unwrap();
    let upright = blend(&wyrm(), Pose::new(100).translate(150.0, 150.0));
    let tapped = blend(&wyrm(), Pose::new(100).rotate(FRAC_PI_2).translate(150.0, 150.0));
    let top = 150 - image.height() / 2;
    for (index, pixel) in (0..).zip(image.pixels().as_chunks::<4>().0) {
        let (x, y) = (100 + index % 100, top + index / 100);
        if pixel[3] == 255 {
            assert_eq!([at(&upright, x, y), at(&tapped, 299 - y, x)], [*pixel; 2], "{x}, {y}");
        }
    }
    assert_eq!([at(&upright, 99, 150), at(&upright, 200, 150)], [FELT; 2]);
}

#[test]
fn a_cards_area_and_middle_follow_its_pose() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/a.yaml", "{ id: 1, name: a }");
    let (db, mut random) = (sandbox.database("mini"), fastrand::Rng::with_seed(7));
    let mut renderer = Renderer::new();
    for _ in 0..40 {
        let [scale, squeeze, x, y, opacity] =
            [0.4, 0.1, 140.0, 140.0, 0.5].map(|least| least + random.f32() * 0.5);
        let pose = Pose::new(100).transform([squeeze, 0.0, 0.2, 1.0, 0.0, 0.0]).scale(scale * 2.0);
        let pose = pose.rotate(random.f32() * 7.0).translate(x, y).opacity(opacity);
        let scene = blend_onto([0; 4], &db.card(1).unwrap(), pose, &mut renderer, |t| {
            t.alpha(Alpha::Premultiplied)
        });
        let moment = |weight: fn(u32) -> f64| {
            (0..)
                .zip(&scene)
                .map(|(at, pixel)| weight(at) * f64::from(pixel[3]) / 255.0)
                .sum::<f64>()
        };
        let (area, wanted) =
            (moment(|_| 1.0), 14_000.0 * squeeze * (scale * 2.0).powi(2) * opacity);
        assert!((area / f64::from(wanted) - 1.0).abs() < 0.02, "{area} for {wanted}");
        let middle =
            [moment(|at| f64::from(at % SIDE) + 0.5), moment(|at| f64::from(at / SIDE) + 0.5)];
        assert!(
            middle
                .iter()
                .zip([x, y])
                .all(|(sum, wanted)| (sum / area - f64::from(wanted)).abs() < 0.15)
        );
        let edges: std::collections::BTreeSet<_> = scene.iter().map(|pixel| pixel[3]).collect();
        assert!(edges.len() > 30, "the edge is jagged");
    }
}

#[test]
fn any_pose_gives_the_same_bytes_on_both_paths_and_stays_in_its_clip() {
    let mut random = fastrand::Rng::with_seed(8);
    let (mut fast, mut portable) = (Renderer::new(), Renderer::new().portable());
    let wild = [0.0, 1e-9, -1e9, 1e30, f32::NAN, f32::INFINITY];
    for round in 0..80 {
        let mut matrix =
            [1.0, 1.0, 1.0, 1.0, 300.0, 300.0].map(|size| (random.f32() * 2.0 - 0.7) * size);
        if round % 4 == 0 {
            matrix[random.usize(..6)] = random.choice(wild).unwrap();
        }
        let pose =
            Pose::new(60).transform(matrix).opacity(random.f32() * 2.0).clip(20, -5, 250, 205);
        let scene = blend_onto(FELT, &wyrm(), pose, &mut fast, |target| target);
        assert!(
            scene == blend_onto(FELT, &wyrm(), pose, &mut portable, |target| target),
            "{matrix:?}"
        );
        let clipped = |at: u32| !(20..270).contains(&(at % SIDE)) || at / SIDE >= 200;
        assert!((0..).zip(scene).all(|(at, pixel)| !clipped(at) || pixel == FELT));
    }
    let mut pixel = [0; 4];
    assert!(
        fast.blend(&wyrm(), &Pose::new(0), &mut Target::new(&mut pixel, 1, 1).unwrap()).is_err()
    );
}

#[test]
fn bytes_and_rows_come_in_the_order_asked_for() {
    let turned = |pixels: &[[u8; 4]], width: u32| -> Scene {
        pixels.rchunks(width as usize).flatten().map(|&[r, g, b, a]| [b, g, r, a]).collect()
    };
    let form: fn(Target<'_>) -> Target<'_> =
        |t| t.channels(Channels::Bgra).row_order(Rows::BottomUp);
    let (mut renderer, grey) = (Renderer::new(), [80, 80, 80, 120]);
    let image = renderer.render(&wyrm(), 101).unwrap();
    let mut pixels = vec![[0; 4]; image.pixels().len() / 4];
    let target = Target::new(pixels.as_flattened_mut(), 101, image.height()).unwrap();
    renderer.draw(&wyrm(), &mut form(target)).unwrap();
    assert!(pixels == turned(image.pixels().as_chunks().0, 101));

    let pose = Pose::new(101).rotate(0.4).translate(90.3, 60.0).opacity(0.5);
    let plain = blend_onto(grey, &wyrm(), pose, &mut renderer, |target| target);
    assert!(blend_onto(grey, &wyrm(), pose, &mut renderer, form) == turned(&plain, SIDE));
    // With straight alpha, a faint card on nothing keeps its colours.
    let faint = blend_onto([0; 4], &wyrm(), pose, &mut renderer, |target| target);
    let (faint, solid) = (at(&faint, 90, 60), at(&blend(&wyrm(), pose.opacity(1.0)), 90, 60));
    assert!(faint[3] == 128 && (0..3).all(|c| faint[c].abs_diff(solid[c]) <= 2), "{faint:?}");
}

#[test]
fn a_flip_shows_the_back_or_the_second_face() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", "sides: true\nfields: { text: text, art: art }");
    sandbox.write(
        "cards-src/mini/a.yaml",
        "[{ id: 1, name: a }, { id: 2, faces: [{ name: b }, { name: c }] }]",
    );
    let (db, rest) =
        (sandbox.database("mini"), |angle| Pose::new(100).flip(angle).translate(150.0, 150.0));
    let [plain, double] = [1, 2].map(|id| db.card(id).unwrap());
    let back = Renderer::new().render_with(&plain, 1, &DrawOptions::new().back(true)).unwrap();
    assert_eq!(at(&blend(&plain, rest(PI)), 150, 150), back.pixels());
    assert!(blend(&double, rest(PI)) == blend(&double.sides().nth(1).unwrap(), rest(0.0)));
    assert!(blend(&double, rest(PI)) != blend(&double, rest(0.0)));
}

#[test]
fn a_point_of_the_scene_finds_its_element() {
    let pose = Pose::new(401).scale(0.5).rotate(FRAC_PI_2).translate(500.0, 300.0);
    let layout = wyrm().layout().unwrap();
    let hit = |pose: Pose, x, y| {
        let [x, y] = pose.locate(samples(), x, y).unwrap()?;
        Some(layout.element_at(x, y)?.name())
    };
    assert_eq!(hit(pose, 622.0, 280.0), Some("title"));
    assert_eq!(hit(pose, 520.0, 300.0), Some("art"));
    assert_eq!(hit(pose, 500.0, 410.0), None);
    assert_eq!(hit(pose.clip(0, 0, 510, 999), 520.0, 300.0), None);
}

#[test]
fn a_pose_changes_only_the_pixels_in_its_bounds() {
    let (mut renderer, mut random) = (Renderer::new(), fastrand::Rng::with_seed(7));
    let size = wyrm().size().unwrap();
    for _ in 0..40 {
        let mut number = |from: f32, to: f32| from + random.f32() * (to - from);
        let pose = Pose::new(70).flip(number(0.0, 1.3)).scale(number(0.3, 1.8));
        let pose =
            pose.rotate(number(0.0, 7.0)).translate(number(130.0, 170.0), number(130.0, 170.0));
        let (scene, bounds) = (
            blend_onto(FELT, &wyrm(), pose, &mut renderer, |target| target),
            pose.bounds(size).unwrap(),
        );
        let changed = Vec::from_iter((0..SIDE * SIDE).filter(|&at| scene[at as usize] != FELT));
        let ends = |along: fn(&u32) -> u32| {
            let places = || changed.iter().map(along);
            [places().min().unwrap() as f32, places().max().unwrap() as f32 + 1.0]
        };
        let ([left, right], [top, bottom]) = (ends(|at| at % SIDE), ends(|at| at / SIDE));
        for spare in
            [left - bounds.x, top - bounds.y, bounds.right() - right, bounds.bottom() - bottom]
        {
            assert!((1.0..6.0).contains(&spare), "{pose:?}: {spare}");
        }
    }
    let clipped = Pose::new(100).clip(5, 6, 10, 20).bounds(size).unwrap();
    assert_eq!([clipped.x, clipped.y, clipped.width, clipped.height], [5.0, 6.0, 10.0, 20.0]);
    for unseen in
        [Pose::new(100).opacity(0.0), Pose::new(100).scale(0.0), Pose::new(9).clip(50, 50, 5, 5)]
    {
        assert_eq!(unseen.bounds(size), None);
    }
}

//! Sharing a cache between renderers, and warming it.

use crate::support::samples;
use cardpress_runtime::{Card, DrawOptions, Image, Pose, RenderCache, Renderer, Target};

/// One renderer's own memory for a card is less than this, and a card's pictures are more.
const OWN_BYTES: usize = 100_000;

fn alone(card: &Card<'_>, width: u32, options: &DrawOptions) -> Image {
    Renderer::new().render_with(card, width, options).unwrap()
}

#[test]
fn threads_that_share_a_small_cache_draw_the_same_bytes_inside_its_budget() {
    const BUDGET: usize = 6 << 20;
    let looks = [DrawOptions::new(), DrawOptions::new().finish("foil").tilt(0.4)];
    let mut random = fastrand::Rng::with_seed(5);
    let orders = Vec::from_iter(samples().cards().step_by(3).map(|card| {
        let (width, look) = (random.u32(60..480), &looks[random.usize(..2)]);
        (card, look, alone(&card, width, look))
    }));
    let cache = RenderCache::new(BUDGET);
    let draw_all = |seed| {
        let (mut renderer, mut random) =
            (Renderer::with_cache(&cache), fastrand::Rng::with_seed(seed));
        for _ in 0..25 {
            let (card, look, wanted) = &orders[random.usize(..orders.len())];
            assert!(
                renderer.render_with(card, wanted.width(), look).unwrap() == *wanted,
                "{}",
                card.name()
            );
        }
        renderer
    };
    let renderers = std::thread::scope(|scope| {
        [1, 2, 3]
            .map(|seed| scope.spawn(move || draw_all(seed)))
            .map(|thread| thread.join().unwrap())
    });
    let held = cache.cached_bytes();
    assert!((BUDGET / 4..=BUDGET).contains(&held) && renderers[0].cached_bytes() == held);
    drop(renderers);
    assert!(cache.cached_bytes() < held);
}

#[test]
fn a_card_that_was_warmed_on_another_thread_needs_nothing_made() {
    let (card, look) = (samples().card(420017).unwrap(), DrawOptions::new().style("anime"));
    let pose = Pose::new(200).scale(1.7).flip(3.0);
    let mut renderer = Renderer::new();
    let mut helper = Renderer::with_cache(renderer.cache());
    let warm = move || {
        helper.warm(&card, 450).unwrap();
        helper.warm_with(&card, 300, &look).unwrap();
        helper.warm_pose(&card, &pose, &DrawOptions::new()).unwrap();
        look
    };
    let look = std::thread::spawn(warm).join().unwrap();

    let warmed = renderer.cached_bytes();
    assert!(renderer.render(&card, 450).unwrap() == alone(&card, 450, &DrawOptions::new()));
    assert!(renderer.render_with(&card, 300, &look).unwrap() == alone(&card, 300, &look));
    assert!(renderer.cached_bytes() < warmed + OWN_BYTES);
    // A renderer that is dropped takes its sheet with it, and leaves what it cached.
    let before = renderer.cached_bytes();
    let mut scene = [0; 16];
    let mut scene = Target::new(&mut scene, 2, 2).unwrap();
    Renderer::with_cache(renderer.cache()).blend(&card, &pose.rotate(0.3), &mut scene).unwrap();
    assert_eq!(renderer.cached_bytes(), before);
    renderer.render(&card, 451).unwrap();
    assert!(renderer.cached_bytes() > before + OWN_BYTES);
}

#[test]
fn warmed_cards_are_not_on_trial() {
    let held = |act: fn(&mut Renderer, &Card<'_>)| {
        let mut renderer = Renderer::new().with_budget(16 << 20);
        samples().cards().for_each(|card| act(&mut renderer, &card));
        renderer.cached_bytes()
    };
    let drawn = held(|renderer, card| drop(renderer.render(card, 200).unwrap()));
    assert!(held(|renderer, card| renderer.warm(card, 200).unwrap()) > drawn + (1 << 20));
}

#[test]
fn a_zoom_draws_each_width_as_a_new_renderer_does() {
    let (card, mut zooming) = (samples().card(420006).unwrap(), Renderer::new());
    for width in [250, 270, 400, 401, 402, 407, 408, 812, 813, 814, 1016, 1017, 402, 270] {
        assert!(
            zooming.render(&card, width).unwrap() == alone(&card, width, &DrawOptions::new()),
            "{width}"
        );
    }
}

#[test]
fn a_card_too_large_for_the_cache_is_the_same_with_foil_and_bleed() {
    let card = samples().card(420017).unwrap();
    for look in [DrawOptions::new().finish("foil").bleed(9), DrawOptions::new().finish("ultra")] {
        let cramped = Renderer::new().with_budget(0).render_with(&card, 401, &look).unwrap();
        assert!(cramped == alone(&card, 401, &look));
    }
}

//! The layout language, from `layout.yaml` to boxes and pixels.

mod containers;
mod data;
mod mistakes;
mod properties;
mod recipes;
pub mod reference_pictures;
mod shapes;
mod templates;

use crate::support::Sandbox;
use cardpress_runtime::{Card, Database, DrawOptions, Image, Rect, Renderer};

const GAME: &str = "\
version: '1.2'
fields:
  kind: { type: enum, values: [unit, token] }
  cost: { type: cost, symbols: { R: [1, red] } }
  colors: { type: flags, values: [red, green, blue] }
  power: integer
  ink: color
  tags: list
  text: rich text
  art: art
";
const CARD: &str = "{ id: 1, name: Heron, kind: unit, power: 3 }";
/// Its left half is red, and its right half blue.
const HALVES: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h1v1H0z" fill="red"/><path d="M1 0h1v1H1z" fill="blue"/></svg>"#;

const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// The game `mini`, on a card of 200 by 100 units. `layout` is the rest of its `layout.yaml`.
fn project(layout: &str, cards: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards-src/mini/game.yaml", GAME);
    sandbox.write("cards-src/mini/a.yaml", cards);
    sandbox.write("assets-src/mini/art/halves.svg", HALVES);
    sandbox.write("assets-src/mini/symbols/R.svg", HALVES);
    sandbox.write(
        "assets-src/mini/layout.yaml",
        format!("size: [200, 100]\nmax_width: 200\n{layout}"),
    );
    sandbox
}

fn build(elements: &str, cards: &str) -> Database {
    project(&format!("elements: [{elements}]"), cards).database("mini")
}

/// Draws a card at one pixel to the unit.
fn draw(card: &Card<'_>) -> Image {
    draw_with(card, &DrawOptions::new())
}

fn draw_with(card: &Card<'_>, options: &DrawOptions) -> Image {
    let width = card.size_with(options).unwrap().width as u32;
    Renderer::new().render_with(card, width, options).unwrap()
}

fn picture(elements: &str) -> Image {
    draw(&build(elements, CARD).card(1).unwrap())
}

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixels().as_chunks().0[(y * image.width() + x) as usize]
}

/// The box of each element with a name, in whole units.
fn boxes(card: &Card<'_>, name: &str) -> Vec<[i32; 4]> {
    let list = card.layout().unwrap();
    let whole = |Rect { x, y, width, height }| {
        [x, y, width, height].map(|length: f32| length.round() as i32)
    };
    list.elements()
        .filter(|element| element.name() == name)
        .map(|element| whole(element.bounds()))
        .collect()
}

/// The words of each text, in the order that they are painted.
fn texts(card: &Card<'_>) -> Vec<String> {
    let list = card.layout().unwrap();
    let words = list
        .elements()
        .map(|element| Vec::from_iter(element.lines().map(|line| line.text())).join(" "));
    words.filter(|text| !text.is_empty()).collect()
}

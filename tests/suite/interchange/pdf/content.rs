//! What a card is made of in a PDF: its text, its paths and its pictures.

use super::{FILE, count, pages, read_with, texts};
use crate::interchange::paper::{LAYOUT, export, game};
use crate::layout::reference_pictures::{examples, project};
use crate::runtime::shaping::{SAMPLES, with_noto};
use crate::support::{Sandbox, square};
use cardpress_runtime::{Card, Database, DrawOptions, Renderer};
use image::imageops::thumbnail;
use image::{RgbImage, RgbaImage};
use rayon::prelude::*;

/// Poppler moves letters and pictures to whole pixels, so a page is read finely, and compared with
/// the runtime's picture in squares of two millimetres.
const PIXELS_PER_MM: f32 = 20.0;
const SQUARE_PIXELS: u32 = 40;
/// Out of 255: how far apart two squares may be, and how far on average.
const WORST: u8 = 30;
const MEAN: f64 = 3.0;

/// Writes a PDF that has a page of the card's own size for each side, and gives those sides.
fn export_singly<'a>(
    sandbox: &Sandbox,
    db: &'a Database,
    query: &str,
    options: &[&str],
) -> Vec<Card<'a>> {
    let sides = Vec::from_iter(db.search(query).unwrap().iter().flat_map(|card| card.sides()));
    let [width, height] = sides[0].size().unwrap().print.unwrap();
    let paper = format!("{width}x{height}");
    let command = ["export", "pdf", db.game(), query, "--out", FILE, "--paper", &paper];
    sandbox.run(&[&command[..], &["--dpi", "254", "--lang", db.language()], options].concat()).ok();
    sides
}

/// How far a page is from what the runtime draws: in its worst square, and on average.
fn distance(page: &RgbImage, card: &Card<'_>, options: &DrawOptions) -> (u8, f64) {
    let [across, down] = [page.width(), page.height()].map(|side| side / SQUARE_PIXELS);
    let drawn = Renderer::new().render_with(card, page.width() / 2, options).unwrap();
    let drawn = RgbaImage::from_raw(drawn.width(), drawn.height(), drawn.pixels().into()).unwrap();
    let (drawn, page) = (thumbnail(&drawn, across, down), thumbnail(page, across, down));
    // Paper has square corners, so what the card leaves clear is passed over.
    let squares = drawn.pixels().zip(page.pixels()).filter(|(drawn, _)| drawn[3] == u8::MAX);
    let apart = Vec::from_iter(squares.flat_map(|(a, b)| [0, 1, 2].map(|c| a[c].abs_diff(b[c]))));
    let sum: f64 = apart.iter().copied().map(f64::from).sum();
    (apart.iter().copied().max().unwrap(), sum / apart.len() as f64)
}

fn is_alike(page: &RgbImage, card: &Card<'_>, options: &DrawOptions) -> Result<(), String> {
    let (worst, mean) = distance(page, card, options);
    match worst <= WORST && mean <= MEAN {
        true => Ok(()),
        false => Err(format!("{}: {worst} at worst, and {mean:.1} on average", card.name())),
    }
}

/// The words of a card that a page lacks. Case and the marks of direction do not count.
fn missing_words(page: &str, card: &Card<'_>) -> Vec<String> {
    let words = |text: &str| {
        let parts = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Vec::from_iter(parts.map(str::to_lowercase))
    };
    let (list, mut found) = (card.layout().unwrap(), words(page));
    let lines = list.elements().flat_map(|element| element.lines());
    let mut wanted = Vec::from_iter(lines.flat_map(|line| words(&line.text())));
    assert!(!wanted.is_empty(), "{}", card.name());
    wanted.retain(|word| {
        found.iter().position(|printed| printed == word).map(|at| found.remove(at)).is_none()
    });
    wanted
}

fn assert_prints_its_samples(game: &str) {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", game]).ok();
    let db = sandbox.database(game);
    for language in db.languages() {
        let db = db.in_language(language).unwrap();
        let sides = export_singly(&sandbox, db, "", &[]);
        let (pages, texts) = (pages(&sandbox, PIXELS_PER_MM), texts(&sandbox));
        assert_eq!([pages.len(), texts.len()], [sides.len(); 2]);
        for ((card, page), text) in sides.iter().zip(&pages).zip(&texts) {
            assert_eq!(missing_words(text, card), [""; 0], "{text}");
            is_alike(page, card, &DrawOptions::new()).unwrap();
        }
        assert!(is_alike(&pages[0], &sides[1], &DrawOptions::new()).is_err());
        let fonts = read_with(&sandbox, "pdffonts", &[FILE]);
        // The three columns say that a font is embedded, is a subset, and gives its characters.
        assert!(fonts.lines().skip(2).all(|font| font.contains(" yes yes yes ")), "{fonts}");
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn starter_is_printed_as_it_is_drawn_with_all_its_words() {
    assert_prints_its_samples("starter");
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn ygo_is_printed_as_it_is_drawn_with_all_its_words() {
    assert_prints_its_samples("ygo");
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn mtg_is_printed_as_it_is_drawn_with_all_its_words() {
    assert_prints_its_samples("mtg");
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn each_example_of_the_layout_reference_is_printed_as_it_is_drawn() {
    let flaws = examples().into_par_iter().filter_map(|example| {
        let (sandbox, layout) = (project(&example.yaml), "assets-src/mini/layout.yaml");
        sandbox.edit(layout, "max_width: 320,", "max_width: 640, print: [64mm, 24mm],");
        let db = sandbox.database("mini");
        let card = export_singly(&sandbox, &db, "", &[])[0];
        let flaw = is_alike(&pages(&sandbox, PIXELS_PER_MM)[0], &card, &DrawOptions::new()).err();
        flaw.map(|flaw| format!("{}: {flaw}", example.name))
    });
    assert_eq!(flaws.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs Poppler, qpdf and Noto's fonts"]
fn shaped_scripts_are_printed_as_they_are_drawn_and_give_back_their_letters() {
    for sample @ [language, _, text] in SAMPLES {
        let (sandbox, layout) = (with_noto(sample, "", &[text]), "assets-src/mini/layout.yaml");
        sandbox.edit(layout, "elements:", "print: [40mm, 56mm]\nelements:\n  - fill: white");
        let db = sandbox.database("mini");
        let card = export_singly(&sandbox, &db, "", &[])[0];
        is_alike(&pages(&sandbox, PIXELS_PER_MM)[0], &card, &DrawOptions::new()).unwrap();
        // Readers put marks and right-to-left runs in orders of their own.
        let letters = |text: &str| {
            let mut letters = Vec::from_iter(text.chars().filter(|c| c.is_alphanumeric()));
            letters.sort_unstable();
            String::from_iter(letters)
        };
        assert_eq!(letters(&texts(&sandbox)[0]), letters(text), "{language}");
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn a_modified_value_a_finish_and_a_back_are_printed() {
    let finish = "finishes: { gold: { coats: [{ on: title, metal: [gold, orange] }] } }";
    let sandbox = game(&format!("{LAYOUT}{finish}"));
    let db = sandbox.database("mini");
    export_singly(&sandbox, &db, "id=2", &["--set", "name=Renamed"]);
    assert_eq!(texts(&sandbox)[0].trim(), "Renamed");

    let card = export_singly(&sandbox, &db, "id=2", &["--finish", "gold", "--duplex"])[0];
    let pages = pages(&sandbox, PIXELS_PER_MM);
    is_alike(&pages[0], &card, &DrawOptions::new().finish("gold")).unwrap();
    is_alike(&pages[1], &card, &DrawOptions::new().back(true)).unwrap();
    assert!(is_alike(&pages[0], &card, &DrawOptions::new()).is_err());
    assert_eq!(texts(&sandbox)[0].trim(), "Plain 2");
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn low_ink_turns_white_text_on_a_dark_frame_black() {
    let sandbox = game(LAYOUT);
    for option in ["", "--raster"] {
        export(&sandbox, FILE, &format!("id:2 --paper 63x88 --dpi 80 --low-ink {option}")).ok();
        let card = &pages(&sandbox, 80.0 / 25.4)[0];
        let ink: usize = card.iter().map(|&value| usize::from(!value)).sum();
        assert!(ink < card.len() * 255 / 6, "{option}");
        let black = card.enumerate_pixels().filter(|(_, y, pixel)| *y > 195 && pixel[2] < 60);
        assert!((200..2000).contains(&black.count()), "{option}");
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn an_outline_is_carried_into_its_corners_and_is_not_filled() {
    let outline = "elements: [{ stroke: { color: black, width: 4 }, radius: 10 }]";
    let sandbox = game(&format!("size: [200, 280]\nprint: [50mm, 70mm]\n{outline}"));
    for option in ["", "--raster"] {
        export(&sandbox, FILE, &format!("id:2 --paper 50x70 --dpi 254 {option}")).ok();
        let page = &pages(&sandbox, 10.0)[0];
        let is_black = [2, 9, 30, 55].map(|at| page[(at, at)][0] < 60);
        assert_eq!(is_black, [true, true, false, false], "{option}");
    }
}

#[test]
fn a_frame_and_an_artwork_are_stored_once_and_shapes_are_no_pictures() {
    let sandbox = game(LAYOUT);
    sandbox.write("assets-src/mini/art/a.svg", square("green"));
    let cards = (11..20).map(|id| format!("- {{ id: {id}, name: Painted {id}, art: a.svg }}\n"));
    sandbox.write("cards-src/mini/more.yaml", String::from_iter(cards));
    let images = |options: &str| {
        export(&sandbox, FILE, &format!("{options} --dpi 72")).ok();
        count(&sandbox, "/Subtype/Image")
    };
    assert!(images("id=11") > images("id=1"));
    assert_eq!(images("id=11"), images("--duplex"));
    assert_eq!([images("--raster"), images("id=10 --raster --quantity copies")], [19, 1]);
}

#[test]
fn only_a_blob_or_a_finish_falls_back_to_pixels_and_a_note_says_so() {
    let sandbox = game(&format!("{LAYOUT}finishes: {{ foil: {{ coats: [shimmer: rainbow] }} }}"));
    assert_eq!(export(&sandbox, FILE, "--dpi 72").ok().err, "");
    assert_eq!(count(&sandbox, "/FontFile"), 1);
    export(&sandbox, FILE, "id<3 --dpi 72 --finish foil").ok().says(&["as pixels, on 2 cards"]);
    assert_eq!(count(&sandbox, "/FontFile"), 1);
    let from_blob = ["export", "pdf", "build/mini.cards", "--dpi", "72", "--out", FILE];
    sandbox.run(&from_blob).ok().says(&["each card is one picture", "name the game"]);
    assert_eq!([count(&sandbox, "/FontFile"), count(&sandbox, "/Subtype/Image")], [0, 10]);
}

#[test]
fn the_same_cards_give_the_same_bytes_on_any_number_of_cores() {
    let files = ["1", "4"].map(|threads| {
        let sandbox = game(LAYOUT);
        let mut command = sandbox.command(&["export", "pdf", "mini", "--duplex", "--out", FILE]);
        command.args(["--dpi", "100", "--bleed", "2"]).env("RAYON_NUM_THREADS", threads);
        assert!(command.output().unwrap().status.success());
        sandbox.read(FILE)
    });
    assert!(files[0] == files[1]);
}

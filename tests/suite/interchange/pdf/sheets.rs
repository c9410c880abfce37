//! Where the cards lie on the paper.

use super::{FILE, count, pages, texts};
use crate::interchange::paper::{LAYOUT, export, game};
use crate::support::{Sandbox, prints};
use image::{Rgb, RgbImage};

const PIXELS_PER_MM: f32 = 5.0;
/// A measure may be out by a pixel at each end, and by rounding.
const TOLERANCE_MM: f32 = 2.1 / PIXELS_PER_MM;

/// A part of a page, in millimetres from its top left corner.
#[derive(Clone, Copy, Debug)]
struct Patch {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    /// The colour of its top left corner.
    color: [u8; 3],
}

impl Patch {
    fn middle(&self) -> f32 {
        self.x + self.width / 2.0
    }

    fn is_sized(&self, width: f32, height: f32) -> bool {
        is_near(self.width, width) && is_near(self.height, height)
    }
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE_MM
}

/// The coloured rectangles of each page, in rows from the top left. Crop marks are grey, and so
/// are not among them. Cards that touch make one rectangle.
fn patches(sandbox: &Sandbox) -> Vec<Vec<Patch>> {
    pages(sandbox, PIXELS_PER_MM).iter().map(patches_of).collect()
}

fn patches_of(page: &RgbImage) -> Vec<Patch> {
    let is_colored = |x: u32, y: u32| {
        let spread = |Rgb(own): &Rgb<u8>| own.iter().max().unwrap() - own.iter().min().unwrap();
        page.get_pixel_checked(x, y).is_some_and(|pixel| spread(pixel) > 60)
    };
    let mut found = Vec::<Patch>::new();
    for (x, y, _) in page.enumerate_pixels().filter(|&(x, y, _)| is_colored(x, y)) {
        let [left, top] = [x, y].map(|pixel| pixel as f32 / PIXELS_PER_MM);
        let holds = |patch: &Patch| {
            (patch.x - TOLERANCE_MM..patch.x + patch.width + TOLERANCE_MM).contains(&left)
                && (patch.y..patch.y + patch.height + TOLERANCE_MM).contains(&top)
        };
        if !found.iter().any(holds) {
            let width = (x + 2..).take_while(|&x| is_colored(x, y + 2)).count() + 2;
            let height = (y + 2..).take_while(|&y| is_colored(x + 2, y)).count() + 2;
            let [width, height] = [width, height].map(|pixels| pixels as f32 / PIXELS_PER_MM);
            found.push(Patch { x: left, y: top, width, height, color: page[(x + 2, y + 2)].0 });
        }
    }
    found
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn pages_and_cards_measure_true_size() {
    let sandbox = game(LAYOUT);
    for (options, paper, block) in [
        ("id:2", [210.0, 297.0], [63.0, 88.0]),
        ("id:2 --raster", [210.0, 297.0], [63.0, 88.0]),
        ("--paper letter", [215.9, 279.4], [189.0, 264.0]),
        ("id:2 --bleed 3", [210.0, 297.0], [94.0, 69.0]),
        ("id:2 --paper A3", [297.0, 420.0], [88.0, 63.0]),
        ("id:2 --paper tabloid", [279.4, 431.8], [88.0, 63.0]),
        ("id:2 --paper 100x120", [100.0, 120.0], [63.0, 88.0]),
        ("id:2 --paper 69x94 --bleed 3", [69.0, 94.0], [69.0, 94.0]),
    ] {
        export(&sandbox, FILE, &format!("{options} --dpi 127")).ok();
        let page = &pages(&sandbox, PIXELS_PER_MM)[0];
        let [width, height] =
            [page.width(), page.height()].map(|pixels| pixels as f32 / PIXELS_PER_MM);
        assert!(is_near(width, paper[0]) && is_near(height, paper[1]), "{options}");
        let found = patches_of(page);
        assert!(found.len() == 1 && found[0].is_sized(block[0], block[1]), "{options}: {found:?}");
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn a_gap_parts_the_cards_and_each_cut_has_its_marks() {
    let sandbox = game(LAYOUT);
    export(&sandbox, FILE, "id<10 --gap 4 --dpi 72").ok();
    let page = &pages(&sandbox, PIXELS_PER_MM)[0];
    let cards = patches_of(page);
    assert!(cards.len() == 9 && cards.iter().all(|card| card.is_sized(63.0, 88.0)), "{cards:?}");
    assert!(is_near(cards[1].x - cards[0].x, 67.0) && is_near(cards[3].y - cards[0].y, 92.0));
    let above = ((cards[0].y - 2.0) * PIXELS_PER_MM) as u32;
    let marks = (0..page.width()).filter(|&x| page[(x, above)][0] < 200);
    let marks = Vec::from_iter(marks.map(|x| x as f32 / PIXELS_PER_MM));
    let cuts = Vec::from_iter(cards[..3].iter().flat_map(|card| [card.x, card.x + card.width]));
    assert!(cuts.iter().all(|&cut| marks.iter().any(|&mark| is_near(mark, cut))), "{marks:?}");
    assert!(marks.iter().all(|&mark| cuts.iter().any(|&cut| is_near(mark, cut))), "{marks:?}");
}

/// Asserts that each front has a back of its size behind it, and gives those backs.
fn backs_behind(fronts: &[Patch], backs: &[Patch], offset: [f32; 2]) -> Vec<Patch> {
    assert_eq!(fronts.len(), backs.len());
    let behind = |front: &Patch| {
        let (x, y) = (210.0 - front.middle() + offset[0], front.y + offset[1]);
        let found = backs.iter().find(|back| is_near(back.middle(), x) && is_near(back.y, y));
        let found = found.filter(|back| back.is_sized(front.width, front.height));
        *found.unwrap_or_else(|| panic!("nothing lies behind {front:?} in {backs:?}"))
    };
    fronts.iter().map(behind).collect()
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn each_back_lies_behind_its_front_and_an_offset_moves_backs_only() {
    let sandbox = game(LAYOUT);
    for (option, offset) in [("", [0.0, 0.0]), ("--offset -1.5,2", [-1.5, 2.0])] {
        export(&sandbox, FILE, &format!("--dpi 72 --duplex --gap 2 {option}")).ok();
        let pages = patches(&sandbox);
        assert_eq!(Vec::from_iter(pages.iter().map(Vec::len)), [9, 9, 1, 1]);
        assert!(is_near(pages[0][0].x, (210.0 - 3.0 * 63.0 - 4.0) / 2.0));
        let backs = pages.chunks(2).flat_map(|sheet| backs_behind(&sheet[0], &sheet[1], offset));
        for (index, back) in backs.enumerate() {
            assert_eq!(back.color, if index % 5 == 0 { [0, 255, 0] } else { [0, 0, 255] });
        }
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn cards_of_two_sizes_share_a_sheet() {
    let small = "card_styles:\n  small: { when: 'id>3', size: [200, 200], print: [40mm, 40mm], \
                 elements: [{ fill: teal }], back: [{ fill: maroon }] }";
    let sandbox = game(&format!("{LAYOUT}{small}"));
    export(&sandbox, FILE, "--dpi 72 --duplex --gap 2").ok();
    let pages = patches(&sandbox);
    let sized =
        |width, height| pages[0].iter().filter(|patch| patch.is_sized(width, height)).count();
    assert_eq!([pages.len(), sized(63.0, 88.0) + sized(88.0, 63.0), sized(40.0, 40.0)], [2, 3, 7]);
    let backs = backs_behind(&pages[0], &pages[1], [0.0, 0.0]);
    assert_eq!(backs.iter().filter(|back| back.color == [128, 0, 0]).count(), 7);
}

#[test]
#[ignore = "needs Poppler"]
fn cards_turn_to_fit_more() {
    let sandbox = game(LAYOUT);
    export(&sandbox, FILE, "id:10 --dpi 72 --quantity copies --bleed 3").ok();
    let copies = Vec::from_iter(texts(&sandbox).iter().map(|page| page.matches("Plain").count()));
    assert_eq!(copies, [8, 8, 4]);
}

#[test]
fn a_viewer_is_asked_for_true_size_and_the_right_flip() {
    let sandbox = game(LAYOUT);
    for (options, sides, says) in [
        ("", "Simplex", "print at 100%"),
        ("--duplex", "DuplexFlipLongEdge", "long edge"),
        ("--duplex --paper 297x210", "DuplexFlipShortEdge", "short edge"),
    ] {
        prints(&export(&sandbox, FILE, &format!("id:2 --dpi 72 {options}")).ok(), says);
        assert_eq!(count(&sandbox, &format!("/PrintScaling/None/Duplex/{sides}>>")), 1);
    }
}

#[test]
fn a_paper_or_a_gap_that_cannot_be_is_refused() {
    let sandbox = game(LAYOUT);
    export(&sandbox, FILE, "--paper 8.5x11").fails_with(&["from 20 to 5000 mm", "millimetres"]);
    export(&sandbox, FILE, "--paper NaNx300").fails_with(&["from 20 to 5000 mm"]);
    export(&sandbox, FILE, "--paper 60x60").fails_with(&["does not fit on paper of 60 by 60 mm"]);
    export(&sandbox, FILE, "--gap -1").fails_with(&["from 0 to 50 mm"]);
    assert_eq!(export(&sandbox, FILE, "--paper b5").says(&["a4, a3, letter, tabloid"]).code, 2);
    assert!(!sandbox.path(FILE).exists());
}

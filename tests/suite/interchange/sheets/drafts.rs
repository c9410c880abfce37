//! The layouts that `import` drafts, in each look.

use crate::support::{Sandbox, prints, square};
use serde_json::Value;

pub(super) const LOOKS: [&str; 3] = ["classic", "bold", "light"];
pub(super) const PRESETS: [&str; 3] = ["game-crafter", "mpc", "mpc-63x88"];
const LAYOUT: &str = "assets-src/demo/layout.yaml";

/// It has a column for each place on a card but the art.
const BIRDS: &str = "Name,Faction,Cost,Power,Diet,Nest,Migrates,Text,Flavor,Card #\n\
    Heron,Tide,3,2,Frogs,Treetop,x,Gain {coin}.,It waits.,7\n\
    Owl,Night,1,4,Voles,Rafters,,Draw a card.,,8\n";

#[track_caller]
fn draft(sheet: &str, look: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards.csv", sheet);
    sandbox.run(&["import", "demo", "cards.csv", "--look", look]).ok();
    sandbox
}

/// One card, as `cardpress layout` gives it.
pub(super) struct Drawn(pub Value);

impl Drawn {
    #[track_caller]
    pub fn all(sandbox: &Sandbox, options: &[&str]) -> Vec<Self> {
        let run = sandbox.run(&[&["layout", "demo"], options].concat()).ok();
        run.json().into_iter().map(Self).collect()
    }

    fn elements(&self) -> &[Value] {
        self.0["elements"].as_array().unwrap()
    }

    fn element(&self, name: &str) -> Option<&Value> {
        self.elements().iter().find(|element| element["name"] == name)
    }

    fn lines(&self) -> impl Iterator<Item = &Value> {
        self.elements().iter().flat_map(|element| element["lines"].as_array().unwrap())
    }

    /// All that it prints, with no spaces, so that line breaks do not count.
    fn letters(&self) -> String {
        let texts = self.lines().map(|line| line["text"].as_str().unwrap());
        texts.flat_map(str::split_whitespace).collect::<String>().to_lowercase()
    }

    #[track_caller]
    fn ink_of(&self, text: &str) -> [f64; 4] {
        ink(self.lines().find(|line| line["text"] == text).expect(text))
    }

    /// How near its text comes to the cut, in millimetres.
    pub fn margin(&self) -> f64 {
        let [width, height] = [0, 1].map(|axis| self.0["size"][axis].as_f64().unwrap());
        let inks = self.lines().map(ink).filter(|ink| ink[2] > 0.0);
        let gaps = inks.flat_map(|[x, y, w, h]| [x, y, width - x - w, height - y - h]);
        gaps.fold(f64::INFINITY, f64::min) / width * 63.0
    }
}

fn ink(line: &Value) -> [f64; 4] {
    serde_json::from_value(line["ink"].clone()).unwrap()
}

#[test]
fn each_look_prints_every_column_and_is_ready_for_a_shop() {
    let mut layouts = Vec::new();
    for (look, preset) in LOOKS.into_iter().zip(PRESETS) {
        let sandbox = draft(BIRDS, look);
        let letters = Drawn::all(&sandbox, &[])[0].letters();
        for word in "heron tide 3 2power dietfrogs nesttreetop migrates gain itwaits 7".split(' ') {
            assert!(letters.contains(word), "{look}: {word} is not in {letters}");
        }
        assert_eq!(Drawn::all(&sandbox, &["--face-down"])[0].letters(), "demo");
        let export = ["export", "print", "demo", "heron", "--preset", preset, "--out", "shop"];
        sandbox.run(&[&export[..], &["--deny-warnings"]].concat()).ok();
        assert!(sandbox.text(LAYOUT).contains("\nbleed: 3mm\nradius: 3mm\n"));
        layouts.push(sandbox.text(LAYOUT));
    }
    assert!(layouts[0] != layouts[1] && layouts[1] != layouts[2] && layouts[0] != layouts[2]);
}

#[test]
fn each_labelled_value_has_a_row_and_a_card_without_it_has_none() {
    let sheet = "Name,Diet,Nest,Eggs\nHeron,Frogs,Treetop,4\nOwl,,Rafters,6\n";
    for look in LOOKS {
        let cards = Drawn::all(&draft(sheet, look), &[]);
        let mut bottom = 0.0;
        for (label, value) in [("Diet", "Frogs"), ("Nest", "Treetop"), ("Eggs", "4")] {
            let ([x, y, width, height], value) = (cards[0].ink_of(label), cards[0].ink_of(value));
            assert!(y > bottom && value[0] > x + width, "{look}: {label}");
            assert!(value[1] < y + height && y < value[1] + value[3], "{look}: {label}");
            bottom = y + height;
        }
        assert!(!cards[1].letters().contains("diet"), "{look}");
    }
}

#[test]
fn a_short_text_is_large_and_a_long_one_leaves_the_name_alone() {
    let sheet = format!("Name,Text\nOwl,Draw a card.\nElk,{}\n", "Draw a card. ".repeat(100));
    for look in LOOKS {
        let cards = Drawn::all(&draft(&sheet, look), &["--deny-warnings", "--width", "750"]);
        let size = |card: usize, name| cards[card].element(name).unwrap()["size"].as_f64().unwrap();
        assert!(size(0, "text") >= 45.0 && size(1, "text") < 33.0, "{look}");
        assert_eq!(size(0, "title"), size(1, "title"), "{look}");
    }
}

#[test]
fn a_game_with_no_art_has_no_window_until_a_card_gets_a_picture() {
    for look in LOOKS {
        let sandbox = draft("Name,Text\nOwl,Draw.\nElk,Rest.\n", look);
        let windows = || {
            let cards = Drawn::all(&sandbox, &["--deny-warnings"]);
            Vec::from_iter(cards.iter().map(|card| card.element("art").is_some()))
        };
        assert_eq!(windows(), [false, false], "{look}");
        sandbox.write("owl.svg", square("red"));
        sandbox.write("cards.csv", "Name,Text,Picture\nOwl,Draw.,owl.svg\nElk,Rest.,\n");
        prints(&sandbox.run(&["import", "demo", "cards.csv", "--extend"]).ok(), "is drawn where");
        assert_eq!(windows(), [true, false], "{look}");
    }
}

#[test]
fn an_empty_art_column_makes_no_window_and_an_absent_picture_a_placeholder() {
    for (cell, has_window) in [("", false), ("owl.png", true)] {
        let cards = Drawn::all(&draft(&format!("Name,Art\nOwl,{cell}\nElk,\n"), "classic"), &[]);
        assert!(cards.iter().all(|card| card.element("art").is_some() == has_window));
    }
}

#[test]
fn a_look_is_only_for_a_new_game() {
    let sandbox = draft(BIRDS, "bold");
    let before = sandbox.text(LAYOUT);
    let import = |look| sandbox.run(&["import", "demo", "cards.csv", "--look", look]);
    import("light").fails_with(&["`demo` has its layout already", "leave out `--look`"]);
    assert_eq!(sandbox.text(LAYOUT), before);
    let run = import("fancy");
    assert_eq!(run.code, 2);
    run.says(&LOOKS);

    // The hint says to copy the layout of another draft.
    sandbox.run(&["import", "other", "cards.csv", "--look", "light"]).ok();
    sandbox.write(LAYOUT, sandbox.text("assets-src/other/layout.yaml"));
    assert!(Drawn::all(&sandbox, &["--deny-warnings"])[0].letters().ends_with("democard#7"));
}

#[test]
fn headers_stay_text_and_a_drafted_field_can_be_renamed() {
    let sheet = "Name,{{ x }} {% y,${x} <b>,No $,\"a: [b], &c\",Title Card,Ширина,Text\n\
        Owl,one,two,three,four,five,шесть,Draw.\n";
    for look in LOOKS {
        let sandbox = draft(sheet, look);
        sandbox.run(&["rename", "demo", "title_card", "rank"]).ok();
        let letters = Drawn::all(&sandbox, &["--deny-warnings"])[0].letters();
        let wanted = "x%yone$x<b>twono$threea:[b],&cfourtitlecardfiveширинашесть";
        assert!(letters.contains(wanted), "{look}: {letters}");
    }
}

#[test]
fn any_mix_of_columns_loses_no_value_and_stays_in_the_safe_zone() {
    for (seed, columns) in [0, 3, 8, 14, 25, 30, 45, 120, 400].into_iter().enumerate() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut headers = vec!["Name".to_owned()];
        let mut cells = vec!["Owl of the Reeds ".repeat(random.usize(1..5))];
        let known = ["Cost", "Faction", "Traits", "Rarity", "Artist", "Lore", "Text"];
        for column in 0..columns {
            let header = known.get(column).filter(|_| random.bool());
            headers.push(header.map_or(format!("Part {column}"), |&header| header.into()));
            cells.push(match random.u8(..8) {
                0 if column < 30 => format!("Whenever it flies{column} you draw two cards."),
                0..4 => format!("word{column}z"),
                _ => (100 + column).to_string(),
            });
        }
        let sheet = format!("{}\n{}\n", headers.join(","), cells.join(","));
        let look = LOOKS[seed % LOOKS.len()];
        let sandbox = draft(&sheet, look);
        let run = sandbox.run(&["layout", "demo"]).ok();
        assert!(columns > 45 || run.err.is_empty(), "{look}: {sheet}\n{}", run.err);
        let card = Drawn(run.json().remove(0));
        let letters = card.letters();
        for cell in cells {
            assert!(letters.contains(&cell.replace(' ', "").to_lowercase()), "{cell}: {sheet}");
        }
        assert!(card.margin() >= 3.0, "{look}: {sheet}");
    }
}

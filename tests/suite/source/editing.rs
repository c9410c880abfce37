//! The editor changes any value of any file, and no byte around it.

use crate::support::files_in;
use cardpress_source::text::Source;
use cardpress_source::yaml::{Document, Entry, Kind, Node, Shared, Style, write};
use fastrand::Rng;
use std::path::Path;

fn parse(text: &str) -> Document {
    let parsed = Document::parse(Source::from_text("a.yaml", text.into()));
    parsed.unwrap_or_else(|error| panic!("{error}\nin:\n{text}"))
}

#[track_caller]
fn edited(text: &str, change: impl Fn(&mut Node<'static>)) -> String {
    let document = parse(text);
    let mut root = document.roots().first().cloned().unwrap_or_default();
    change(&mut root);
    document.rewrite(&[root], Shared::WriteOut).unwrap()
}

const LAYOUT: &str = "\
# The card.
size: [750, 1050] # poker
elements:
  # Behind all.
  - { name: ground, fill: white }
  - name: title   # the name
    box: [1, 2, 3, 4]
    text: | # rich
      One.

  - name: art
";

#[test]
fn comments_stay_with_what_they_are_about() {
    let without_text = edited("id: 1\ntext: | # why\n  One.\ncost: 2\n", |root| {
        root.make_map().remove(1);
    });
    assert_eq!(without_text, "id: 1\n# why\ncost: 2\n");
    let shifted = edited("- a # first\n- b # second\n", |root| {
        *root = Node::list(["b", "c"].map(Node::text));
    });
    assert_eq!(shifted, "# first\n- b # second\n- c\n");
}

#[test]
fn a_text_of_several_lines_takes_in_nothing_below_it() {
    let added = edited("text: |+\n  One.\n\n# End.\n", |root| *root.entry("cost") = Node::plain(2));
    assert_eq!(added, "text: |+\n  One.\n\ncost: 2\n# End.\n");
    let above_comment = edited("text: old\n    # A note.\n", |root| {
        *root.entry("text") = Node::scalar("a\nb\n", Style::Block);
    });
    assert_eq!(above_comment, "text: \"a\\nb\\n\"\n    # A note.\n");
}

#[test]
fn a_value_is_replaced_where_it_stands() {
    let changed = edited(LAYOUT, |root| {
        root.entry("size").items_mut()[1] = Node::plain(1040);
        let elements = root.entry("elements").items_mut();
        *elements[0].entry("fill") = Node::text("#fff");
        *elements[1].entry("name") = Node::text("a: b");
        *elements[1].entry("text") = Node::text("Two.");
    });
    let wanted = LAYOUT
        .replace("1050", "1040")
        .replace("white", "\"#fff\"")
        .replace("title ", "\"a: b\" ")
        .replace("| # rich\n      One.", "Two. # rich");
    assert_eq!(changed, wanted);
}

#[test]
fn keys_and_items_are_added_and_removed() {
    let changed = edited(LAYOUT, |root| {
        *root.entry("styles").entry("body").entry("size") = Node::plain(9);
        let elements = root.entry("elements").make_list();
        *elements[0].entry("opacity") = Node::plain(0.5);
        elements[1].make_map().remove(1);
        elements[2] = Node::map([Entry::new("name", Node::text("frame"))]);
        elements.insert(1, Node::map([Entry::new("box", Node::list([1, 2].map(Node::plain)))]));
    });
    let wanted = LAYOUT
        .replace("white }", "white, opacity: 0.5 }\n  - box: [1, 2]")
        .replace("    box: [1, 2, 3, 4]\n", "")
        .replace("art\n", "frame\nstyles:\n  body:\n    size: 9\n");
    assert_eq!(changed, wanted);
}

#[test]
fn a_file_of_comments_gets_its_first_value() {
    let changed = edited("# Crops.", |root| *root.entry("a.png").entry("zoom") = Node::plain(2));
    assert_eq!(changed, "# Crops.\na.png:\n  zoom: 2\n");
}

#[test]
fn a_shared_value_changes_in_one_place_only() {
    let text = "a: &size 1\nb: *size\nc: [*size]\n";
    let change = |root: &mut Node<'static>| *root.entry("a") = Node::plain(2);
    assert_eq!(edited(text, change), "a: &size 2\nb: 1\nc: [1]\n");
    assert_eq!(
        edited(text, |root| *root.entry("b") = Node::plain(2)),
        text.replace("b: *size", "b: 2")
    );

    let mut root = parse(text).roots()[0].clone();
    change(&mut root);
    let refusal = parse(text).rewrite(&[root], Shared::Refuse).unwrap_err();
    assert!(refusal.message().contains("cannot be updated in place"), "{refusal}");
}

fn random_text(random: &mut Rng) -> String {
    const PARTS: [&str; 28] = [
        "a", "Word", "1", "1e5", "true", "null", "~", " ", ": ", " #", "\n", "\t", "\"", "'", "\\",
        ",", "[", "}", "-", "?", "*", "&", "|", "<<", "é", "𠮷", "\u{85}", "\u{2028}",
    ];
    (0..random.u8(..5)).map(|_| random.choice(PARTS).unwrap()).collect()
}

fn random_node(random: &mut Rng, depth: u8) -> Node<'static> {
    let count = random.u8(..4);
    match random.u8(..if depth == 0 { 3 } else { 5 }) {
        0 => Node::plain(random.i8(..)),
        1 => Node::text(random_text(random)),
        2 => Node::scalar(random_text(random), Style::Block),
        3 => Node::list((0..count).map(|_| random_node(random, depth - 1))),
        _ => {
            let entry = |number| {
                let key = format!("{}{number}", random_text(random));
                Entry::new(&key, random_node(random, depth - 1))
            };
            Node::map((0..count).map(entry))
        }
    }
}

#[test]
fn whatever_is_written_reads_back_here_and_in_serde_yaml() {
    let mut random = Rng::with_seed(12);
    for _ in 0..3000 {
        let node = random_node(&mut random, 3);
        let text = write::document(&node);
        assert!(parse(&text).roots()[0].means(&node), "{text}");
        let other: serde_yaml::Value = serde_yaml::from_str(&text).expect(&text);
        if node.as_str().is_some() && !node.is_plain() {
            assert_eq!(other.as_str(), node.as_str());
        }
    }
}

/// Replaces, adds or removes one value somewhere in a tree.
fn change_somewhere(node: &mut Node<'static>, random: &mut Rng) {
    let (new, action) = (random_node(random, 2), random.u8(..12));
    match &mut node.kind {
        Kind::List(items) if !items.is_empty() && action > 0 => {
            let index = random.usize(..items.len());
            match action {
                1 => drop(items.remove(index)),
                2 => items.insert(index + random.usize(..2), new),
                _ => change_somewhere(&mut items[index], random),
            }
        }
        Kind::Map { entries, .. } if !entries.is_empty() && action > 0 => {
            let index = random.usize(..entries.len());
            let key = format!("new{}", random.u32(..));
            match action {
                1 => drop(entries.remove(index)),
                2 => entries.insert(index + random.usize(..2), Entry::new(&key, new)),
                _ => change_somewhere(&mut entries[index].value, random),
            }
        }
        _ => *node = new,
    }
}

#[test]
fn any_value_of_any_file_can_be_set() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["cards-src/starter", "assets-src/starter", "tests/fixtures"]
        .map(|top| files_in(&repository.join(top)));
    let files = files.iter().flatten().filter(|path| path.extension() == Some("yaml".as_ref()));
    let mut texts = Vec::from_iter(files.map(|path| std::fs::read_to_string(path).unwrap()));
    texts.extend([LAYOUT.into(), LAYOUT.replace('\n', "\r\n")]);
    texts.push(
        "a:\n- 1\n-\n  b:\n  c: >\n    x\n    y\n- - 2\n  - 3\n'd e' : [\n  1, # one\n  2,\n]"
            .into(),
    );
    let mut random = Rng::with_seed(12);
    for text in &texts {
        let document = parse(text);
        for _ in 0..120 {
            let mut wanted = document.roots().to_vec();
            (0..random.u8(1..4)).for_each(|_| change_somewhere(&mut wanted[0], &mut random));
            let written = document.rewrite(&wanted, Shared::WriteOut);
            let written =
                written.unwrap_or_else(|_| panic!("{text}\n{}", write::document(&wanted[0])));
            assert!(parse(&written).roots()[0].means(&wanted[0]));
            // Whatever is changed, the comment above it all stays.
            assert_eq!(written.starts_with('#'), text.starts_with('#'));
        }
    }
}

#[test]
fn a_text_keeps_its_quotes_and_a_spaced_list_its_blank_lines() {
    let quoted = edited("a: 'x'\nb: \"y\"\n", |root| {
        *root.entry("a") = Node::text("it's");
        *root.entry("b") = Node::text("z");
    });
    assert_eq!(quoted, "a: 'it''s'\nb: \"z\"\n");
    let spaced = edited("- a\n\n- b\n\n- c\n", |root| {
        root.make_list().remove(1);
        root.make_list().push(Node::text("d"));
    });
    assert_eq!(spaced, "- a\n\n- c\n\n- d\n");
}

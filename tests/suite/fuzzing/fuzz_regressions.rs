//! Inputs that once made a reader panic, give nonsense or ask for huge memory.

use crate::fuzzing::mutating::{TINY, with_peak};
use crate::fuzzing::targets::blob::with_table;
use crate::support::{Sandbox, zipped};
use cardpress_core::format::container::{self, Directory};
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::geometry::Size;
use cardpress_core::model::layout::{Content, Layout};
use cardpress_core::model::schema::{QueryGroup, Schema};
use cardpress_runtime::{Chain, Database, Deck, DeckEntry, Error, Modification, Renderer};

fn open(blob: Vec<u8>) -> Database {
    Database::from_bytes(blob).unwrap()
}

#[track_caller]
fn is_damaged<T: std::fmt::Debug>(result: Result<T, Error>) {
    assert!(matches!(result, Err(Error::Damaged(_))), "{result:?}");
}

#[test]
fn a_schema_without_what_every_game_has_is_refused() {
    let sandbox = Sandbox::empty();
    sandbox.write("cards-src/bare/game.yaml", "fields: {}");
    sandbox.write("cards-src/bare/a.yaml", "{ id: 1, name: a }");
    sandbox.write("assets-src/bare/layout.yaml", "size: [9, 9]\nelements: [{ fill: red }]");
    let blob = sandbox.blob("bare");
    let changes: [fn(&mut Schema); 4] = [
        |schema| schema.fields.clear(),
        |schema| schema.fields.truncate(1),
        |schema| schema.deck_formats.clear(),
        |schema| schema.languages.clear(),
    ];
    open(with_table(&blob, container::SCHEMA, |_: &mut Schema| ()));
    for change in changes {
        is_damaged(Database::from_bytes(with_table(&blob, container::SCHEMA, change)));
    }
}

#[test]
fn groups_can_neither_loop_nor_swell() {
    let with_groups = |groups: &[(&str, &str)]| {
        let group = |(name, query): &(&str, &str)| QueryGroup {
            name: name.to_string(),
            query: query.to_string(),
        };
        let add = |schema: &mut Schema| schema.groups.extend(groups.iter().map(group));
        open(with_table(&TINY, container::SCHEMA, add))
    };
    let db = with_groups(&[("own", "is:own"), ("a", "is:b"), ("b", "is:a")]);
    assert!(["is:own", "is:a", "is:b"].iter().all(|query| db.search(query).is_err()));

    let db = with_groups(&[("long", &"e ".repeat(16_000)), ("many", &"is:long ".repeat(900))]);
    assert_eq!(db.search("is:long").unwrap().len(), 3);
    let (result, bytes) = with_peak(|| db.query("is:many").map(drop));
    assert!(bytes < 32 << 20, "{bytes}");
    assert!(result.unwrap_err().message().contains("too many groups"));
}

#[test]
fn sizes_that_no_card_has_are_refused() {
    let changes: [fn(&mut Layout); 6] = [
        |layout| layout.card_styles[0].canvas.print = Some(Size { width: f32::NAN, height: 88.0 }),
        |layout| layout.card_styles[0].canvas.print = Some(Size { width: 63.0, height: -1.0 }),
        |layout| layout.card_styles[0].canvas.print = Some(Size { width: 63.0, height: 1e30 }),
        |layout| layout.max_width = 0,
        |layout| layout.max_width = u32::MAX,
        |layout| layout.symbols[0].height = -1.0,
    ];
    for change in changes {
        is_damaged(open(with_table(&TINY, container::LAYOUT, change)).verify());
    }
}

/// Drawing the first card with a change fails, having asked for little more than its pixels.
#[track_caller]
fn is_refused_in_little_memory(db: &Database, change: &str) {
    let chain = Chain::from_iter([Modification::parse(db, change).unwrap()]);
    let modified = db.card(1).unwrap().modified(&chain).unwrap();
    let (result, bytes) = with_peak(|| Renderer::new().render(&modified.card(), 800));
    assert!(bytes < 32 << 20, "{bytes}");
    is_damaged(result);
}

#[test]
fn a_glyph_is_no_larger_than_the_ink_that_was_fitted() {
    let small_em = |fonts: &mut Fonts| fonts.faces[0].pixels_per_em = 1.0;
    let db = open(with_table(&TINY, container::FONTS, small_em));
    is_refused_in_little_memory(&db, "text=\u{e000}");
    is_damaged(db.verify());
}

#[test]
fn a_symbol_that_is_far_wider_than_the_card_is_not_scaled() {
    // The margins take the symbol left of the line's start, where fitting does not see it.
    let widen = |layout: &mut Layout| {
        for symbol in &mut layout.symbols {
            (symbol.width, symbol.height, symbol.drop, symbol.margin) = (16.0, 0.01, 0.0, -16.0);
        }
        layout.symbols.iter_mut().filter(|symbol| symbol.name == "X").for_each(|symbol| {
            (symbol.width, symbol.margin) = (0.001, 0.0);
        });
        for case in layout.elements.iter_mut().flat_map(|element| &mut element.cases) {
            if let Content::Text(text) = &mut case.content {
                text.parts.truncate(1);
                text.parts[0].segments.truncate(1);
                text.style.size = 1000.0;
            }
        }
    };
    let db = open(with_table(&TINY, container::LAYOUT, widen));
    is_refused_in_little_memory(&db, "text={X}\u{200b}{R}");
}

#[test]
fn a_name_finds_no_row_that_is_not_a_card() {
    // The ends of the three cards' faces. With none, the faces' rows belong to no card.
    let ends = [0_u32, 2, 4].map(u32::to_le_bytes).concat();
    let cards = Directory::read(&TINY).unwrap().find(container::CARDS, 0).unwrap().range();
    let at = TINY[cards.clone()].windows(ends.len()).rposition(|window| window == ends).unwrap();
    let mut blob = TINY.clone();
    assert_eq!(open(blob.clone()).named("Sea").count(), 1);
    blob[cards.start + at..][..ends.len()].fill(0);
    assert_eq!(open(blob).named("Sea").count(), 0);
}

#[test]
fn a_deck_whose_names_print_as_nothing_is_read_back() {
    for name in ["", " ", "\u{90}", "]"] {
        let mut deck = Deck::new();
        deck.add(DeckEntry::new(name, 2, None, name));
        let again: Deck = deck.to_string().parse().unwrap();
        assert_eq!(Vec::from_iter(again.entries.iter().map(|entry| entry.count)), [2]);
    }
}

#[test]
fn a_date_past_every_calendar_is_read_as_its_number() {
    let row = |cell: &str| format!("<row>{cell}</row>");
    let rows = [r#"<c t="str"><v>name</v></c>"#, r#"<c s="0"><v>1e15</v></c>"#].map(row).concat();
    let links =
        r#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"/></Relationships>"#;
    let book = zipped(&[
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", links.as_bytes()),
        ("xl/styles.xml", br#"<styleSheet><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>"#),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes(),
        ),
    ]);
    let sandbox = Sandbox::mini();
    sandbox.write("a.xlsx", book);
    sandbox.run(&["import", "mini", "a.xlsx"]).ok();
    assert_eq!(sandbox.database("mini").named("1000000000000000").count(), 1);
}

//! A translator's sheet, and the languages of imported files.

use crate::support::{NOTO, Run, Sandbox, inside, shared, utf16, zipped};
use cardpress_runtime::Renderer;
use rayon::prelude::*;

const CARDS: &str = "cards-src/mini/cards.yaml";
const FRENCH: &str = "cards-src/mini/lang/fr/cards-01.yaml";

/// The columns `where`, `source`, the translation, `status` and `mark`.
type Rows = Vec<Vec<String>>;

fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    let cards = "\
- { id: 1, name: Heron, text: Draw a card. }
- { id: 2, faces: [{ name: Cub }, { name: Bear }] }
";
    sandbox.write(CARDS, cards);
    sandbox
}

fn export(sandbox: &Sandbox, query: &[&str]) -> Rows {
    sandbox
        .run(&[&["export", "csv", "mini", "--lang", "fr", "--out", "fr.csv"], query].concat())
        .ok();
    let text = sandbox.text("fr.csv");
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.map(|line| line.split(',').map(String::from).collect()).collect()
}

fn row<'a>(rows: &'a mut Rows, place: &str) -> &'a mut Vec<String> {
    rows.iter_mut().find(|row| row[0] == place).unwrap()
}

fn filled(sandbox: &Sandbox, texts: &[(&str, &str)]) -> Rows {
    let mut rows = export(sandbox, &[]);
    texts.iter().for_each(|(place, text)| row(&mut rows, place)[2] = (*text).into());
    rows
}

fn joined(rows: &Rows, delimiter: &str) -> String {
    rows.iter().map(|row| row.join(delimiter) + "\r\n").collect()
}

fn import(sandbox: &Sandbox, rows: &Rows) -> Run {
    sandbox.write("back.csv", joined(rows, ","));
    sandbox.run(&["import", "mini", "back.csv"]).ok()
}

fn status(sandbox: &Sandbox, place: &str) -> String {
    row(&mut export(sandbox, &[]), place)[3].clone()
}

fn reword(sandbox: &Sandbox) {
    sandbox.edit(CARDS, "a card", "two cards");
}

const HERON: [(&str, &str); 2] = [("1/name", "Héron"), ("1/text", "Piochez.")];

#[test]
fn a_sheet_starts_a_language() {
    let sandbox = project();
    assert_eq!(export(&sandbox, &["heron"]).len(), 3);
    assert_eq!(status(&sandbox, "1/name"), "missing");
    let faces = [("2/face 1/name", "Ourson"), ("2/face 2/name", "Ours")];
    let rows = filled(&sandbox, &[HERON, faces].concat());
    sandbox.write("back.csv", joined(&rows, ","));
    let dry = sandbox.run(&["import", "mini", "back.csv", "--dry-run"]).ok();
    assert!(dry.out.contains("would write 2 cards") && !sandbox.path(FRENCH).exists());

    assert!(import(&sandbox, &rows).out.contains("fr: 4 new translations"));
    assert!(!sandbox.run(&["check"]).ok().err.contains("translation"));
    let db = sandbox.database("mini");
    let names = Vec::from_iter(db.in_language("fr").unwrap().cards().map(|c| c.name().to_owned()));
    assert_eq!(names, ["Héron", "Ourson // Ours"]);
    let again = import(&sandbox, &rows).out;
    assert_eq!(again, "fr: 0 new translations, 0 updated, 0 confirmed, 4 unchanged\n");
}

#[test]
fn a_sheet_is_read_however_excel_saves_it() {
    let rows = filled(&project(), &HERON);
    let utf16 = utf16(&joined(&rows, "\t"));
    let ansi = joined(&rows, ";").chars().map(|c| c as u8).collect();
    for bytes in [utf16, ansi, workbook(&rows)] {
        let sandbox = project();
        sandbox.write("back", bytes);
        sandbox.run(&["import", "mini", "back"]).ok();
        assert!(sandbox.text(FRENCH).ends_with("  name: Héron\n  text: |\n    Piochez.\n"));
    }
}

fn workbook(rows: &Rows) -> Vec<u8> {
    let cell = |text: &String| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let row = |row: &Vec<String>| format!("<row>{}</row>", String::from_iter(row.iter().map(cell)));
    let rows = String::from_iter(rows.iter().map(row));
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let book = br#"<workbook><sheets><sheet name="fr" r:id="a"/></sheets></workbook>"#;
    let links =
        br#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"/></Relationships>"#;
    zipped(&[
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", links),
        ("xl/worksheets/a.xml", sheet.as_bytes()),
    ])
}

#[test]
fn files_are_edited_in_place_and_blank_cells_delete_nothing() {
    let (sandbox, glossary) = (project(), "cards-src/mini/lang/fr/game.yaml");
    let before = "\
# Checked by Ann.
- id: 2
  faces:
    - name: Ourson # Not Oursonne.

# The bird.
- { id: 1, text: Piochez., name: Heron } # Short.
";
    sandbox.write(FRENCH, before);
    sandbox.write(glossary, "fields: # Labels.\n  text:\n    label: Texte\n# The end.\n");
    let cards = [("1/name", "Héron"), ("1/text", ""), ("2/face 2/name", "Ours")];
    let mut rows = filled(&sandbox, &cards);
    row(&mut rows, "fields/name/label")[2] = "Nom".into();
    import(&sandbox, &rows);
    let [one, two] = ["1/name", "2/face 1/name"].map(|at| row(&mut rows, at)[4][1..].to_owned());
    let after = before
        .replace("Heron", &format!("Héron, translated_from: {one}"))
        .replace("Oursonne.", &format!("Oursonne.\n    - name: Ours\n  translated_from: {two}"));
    assert_eq!(sandbox.text(FRENCH).replace('"', ""), after);
    let wanted =
        "fields: # Labels.\n  text:\n    label: Texte\n  name:\n    label: Nom\n# The end.\n";
    assert_eq!(sandbox.text(glossary), wanted);
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let saves: [fn(&str) -> Vec<u8>; 3] = [
        |text| utf16(&text.replace('\n', "\r\n")),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r").into(),
    ];
    let (glossary, text) =
        ("cards-src/mini/lang/fr/game.yaml", "# Été\nfields:\n  name:\n    label: Titre\n");
    for save in saves {
        let sandbox = project();
        sandbox.write(glossary, save(text));
        import(&sandbox, &filled(&sandbox, &[("fields/name/label", "Nom")]));
        assert_eq!(sandbox.read(glossary), save(&text.replace("Titre", "Nom")));
    }
}

#[test]
fn a_source_that_changes_during_the_work_shows_as_stale() {
    let sandbox = project();
    let rows = filled(&sandbox, &HERON);
    reword(&sandbox);
    import(&sandbox, &rows).says(&["the source changed after the export"]);
    assert_eq!(status(&sandbox, "1/text"), "stale");
}

#[test]
fn a_stale_row_stays_stale_until_it_is_changed_or_cleared() {
    let sandbox = project();
    let first = filled(&sandbox, &HERON);
    import(&sandbox, &first);
    reword(&sandbox);
    let mut rows = filled(&sandbox, &[("1/text", "Piochez deux cartes.")]);
    import(&sandbox, &rows).says(&["`1/name`", "untouched"]);
    assert_eq!(status(&sandbox, "1/name"), "stale");
    row(&mut rows, "1/name")[3].clear();
    row(&mut rows, "1/text")[3].clear();
    assert!(import(&sandbox, &rows).out.contains("2 confirmed"));
    assert_eq!(status(&sandbox, "1/name"), "");
}

#[test]
fn rows_that_cannot_be_used_are_reported() {
    let sandbox = project();
    let mut rows = filled(&sandbox, &[("1/name", "???"), ("1/text", "#NAME?")]);
    rows.push(["9/name", "Moth", "Mite", "", ""].map(String::from).into());
    import(&sandbox, &rows).says(&["`9/name`", "no such card", "saved as `?`", "formula"]);
    assert!(!sandbox.path(FRENCH).exists());
    sandbox.write("bad.csv", "where,translation (fr)\n1/name,Héron\n");
    sandbox.run(&["import", "mini", "bad.csv"]).fails_with(&["no `status` column"]);
    sandbox.write("bad.csv", "where,translation (../x),status,mark\n1/name,Héron,,\n");
    sandbox.run(&["import", "mini", "bad.csv"]).fails_with(&["cannot be translated into"]);
}

#[test]
fn yaml_yugi_brings_its_languages() {
    let sandbox = Sandbox::ygo();
    let card = "\
konami_id: 7
name: { en: Heron, fr: Héron, ja: <ruby>鷺<rt>さぎ</rt></ruby> }
text: { en: Draw 1 card., fr: Piochez 1 carte. }
card_type: Spell
property: Normal
";
    sandbox.write("heron.yaml", card);
    let import = ["import", "ygo", "heron.yaml", "--lang", "ja", "--lang", "fr"];
    let dry = sandbox.run(&[&import[..], &["--dry-run"]].concat()).ok();
    assert!(dry.out.contains("would translate 1 new card into fr"), "{}", dry.out);
    assert!(!sandbox.path("cards-src/ygo/lang").exists());
    assert!(sandbox.run(&import).ok().out.contains("`ja` needs a font"));
    assert!(sandbox.text("cards-src/ygo/lang/ja/cards-01.yaml").contains("<rt>さぎ</rt>"));
    assert!(sandbox.text("cards-src/ygo/lang/ja/game.yaml").contains("Dragon: ドラゴン族"));

    let french = "cards-src/ygo/lang/fr/cards-01.yaml";
    sandbox.write(french, format!("# Mine.\n{}", sandbox.text(french)));
    sandbox.write("heron.yaml", card.replace("1 card", "2 cards").replace("1 carte", "2 cartes"));
    assert!(sandbox.run(&import).ok().out.contains("fr: 0 new translations, 1 updated"));
    assert!(sandbox.text(french).starts_with("# Mine.\n"));
    let run = sandbox.run(&["search", "ygo", "text:cartes", "--lang", "fr"]).ok();
    assert!(run.out.contains("Héron") && !run.err.contains("stale"), "{run:?}");
    let german = sandbox.run(&["import", "ygo", "heron.yaml", "--lang", "de"]);
    german.fails_with(&["no text in `de`", "fr, ja"]);
}

#[test]
#[ignore = "needs ../shared and fonts-noto-cjk"]
fn the_pool_draws_in_japanese_with_its_ink_inside_its_boxes() {
    let (sandbox, layout) = (Sandbox::ygo(), "assets-src/ygo/layout.yaml");
    let pool = shared("corpus/ygo/pool.jsonl");
    sandbox.run(&["import", "ygo", pool.to_str().unwrap(), "--lang", "ja"]).ok();
    std::fs::copy(NOTO, sandbox.made("assets-src/ygo/fonts/noto.ttc")).unwrap();
    sandbox.write(layout, sandbox.text(layout) + "languages: { ja: { fallback: noto.ttc } }\n");
    let build = sandbox.run(&["build"]).ok();
    assert!(!build.err.contains("shows a box"), "{}", build.err);

    let db = sandbox.database("ygo");
    let cards = Vec::from_iter(db.in_language("ja").unwrap().cards());
    let renderer = || Renderer::new().with_budget(32 << 20);
    cards.par_iter().for_each_init(renderer, |renderer, card| {
        renderer.render(card, 200).unwrap();
        let layout = card.layout().unwrap();
        assert!(layout.elements().all(|e| inside(e.ink(), e.bounds())), "{card:?}");
    });
    assert!(cards.iter().filter(|card| !card.name().is_ascii()).count() > 14_000);
    let rows = sandbox.list("cards-src/ygo/lang/ja").into_iter();
    let texts =
        String::from_iter(rows.map(|name| sandbox.text(&format!("cards-src/ygo/lang/ja/{name}"))));
    assert!(texts.split("- id:").filter(|card| card.contains("<rt>")).count() > 5_000);
}

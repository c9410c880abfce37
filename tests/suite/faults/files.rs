//! Small files in other tools' formats.

use crate::support::zipped;
use std::io::Cursor;
use zip::{ZipArchive, ZipWriter};

/// Noise, which is different for each seed and does not compress.
pub fn picture(seed: u64, side: u32, format: image::ImageFormat) -> Vec<u8> {
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), Cursor::new(Vec::new()));
    let noise = image::RgbImage::from_fn(side, side, |_, _| [(); 3].map(|()| random.u8(..)).into());
    noise.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(seed: u64) -> Vec<u8> {
    picture(seed, 48, image::ImageFormat::Png)
}

pub fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>"#)
}

/// An SVG that shows a picture which it holds.
pub fn embedding(kind: &str, bytes: &[u8]) -> String {
    let data: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    svg(&format!(r#"<image width="10" height="10" href="data:image/{kind},{data}"/>"#))
}

/// The archive, and more files that unzip to 65 times 16 MiB.
pub fn swollen(archive: Vec<u8>) -> Vec<u8> {
    let mut zeros = ZipArchive::new(Cursor::new(zipped(&[("0", &vec![0; 16 << 20])]))).unwrap();
    let mut archive = ZipWriter::new_append(Cursor::new(archive)).unwrap();
    for copy in 0..65 {
        archive.raw_copy_file_rename(zeros.by_index(0).unwrap(), format!("image{copy}")).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each cell that is named holds the text.
pub fn xlsx(cells: &[String], text: &str) -> Vec<u8> {
    let cells = cells.iter().map(|at| format!(r#"<row><c r="{at}" t="s"><v>0</v></c></row>"#));
    let sheet =
        format!("<worksheet><sheetData>{}</sheetData></worksheet>", String::from_iter(cells));
    let book = r#"<workbook><sheets><sheet name="Cards" r:id="a"/></sheets></workbook>"#;
    let links =
        r#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"/></Relationships>"#;
    zipped(&[
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", links.as_bytes()),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{text}</t></si></sst>").as_bytes()),
        ("xl/worksheets/a.xml", sheet.as_bytes()),
    ])
}

pub fn ods(rows: &str) -> Vec<u8> {
    let table = format!(r#"<table:table table:name="Cards">{rows}</table:table>"#);
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", table.as_bytes()),
    ])
}

/// A row of ODS that stands for many, each with many cells of this text.
pub fn ods_block(rows: u32, columns: u32, text: &str) -> String {
    let cell = match text {
        "" => "/>".into(),
        _ => format!(r#"office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#),
    };
    format!(
        r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" {cell}</table:table-row>"#
    )
}

/// The text of a Magic Set Editor set, with one card.
pub fn mse_set(image: &str) -> String {
    let card = format!("card:\n\tname: Heron\n\tsuper type: Sorcery\n\timage: {image}\n");
    format!("mse version: 2.0.0\ngame: magic\n{card}")
}

pub fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

//! A workbook's numbers as its cells show them, such as `50%`, `007` or `$1.50`.

use quick_xml::events::Event;
use std::collections::HashMap;
use std::io::{BufReader, Cursor};
use std::rc::Rc;
use zip::ZipArchive;

/// As long as a spreadsheet lets a format be, in any script.
const MAX_CODE_BYTES: usize = 1024;
/// The formats that XLSX knows by number, of those that change a number's text.
const BUILT_IN: [(&str, &str); 4] = [("2", "0.00"), ("4", "0.00"), ("9", "0%"), ("10", "0.00%")];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
type Attributes = HashMap<String, String>;

/// The number format of each cell of an XLSX tab that has one, by row and column from 0.
pub(super) fn formats(bytes: &[u8], tab: &str) -> Option<HashMap<(usize, usize), Rc<str>>> {
    let zip = &mut ZipArchive::new(Cursor::new(bytes)).ok()?;
    let value_where = |wanted: [&'static str; 2], is: String| {
        move |mut tag: Attributes| (*tag.get(wanted[0])? == is).then(|| tag.remove(wanted[1]))?
    };
    let id = value_where(["name", "id"], tab.into());
    let id = tags(zip, "xl/workbook.xml", "sheets", "sheet", id)?.pop()?;
    let (links, target) = ("xl/_rels/workbook.xml.rels", value_where(["Id", "Target"], id));
    let target = tags(zip, links, "Relationships", "Relationship", target)?.pop()?;
    let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from);

    let own = tags(zip, "xl/styles.xml", "numFmts", "numFmt", |mut tag| {
        let code = tag.remove("formatCode").filter(|code| code.len() <= MAX_CODE_BYTES)?;
        Some((tag.remove("numFmtId")?, Rc::from(code)))
    })?;
    let built_in = BUILT_IN.map(|(id, code)| (String::from(id), Rc::<str>::from(code)));
    let codes: HashMap<_, _> = built_in.into_iter().chain(own).collect();
    let code = |style: Attributes| Some(style.get("numFmtId").and_then(|id| codes.get(id)));
    let styles = tags(zip, "xl/styles.xml", "cellXfs", "xf", code)?;
    styles.iter().flatten().next()?;
    let format = |cell: Attributes| {
        let code = Rc::clone((*styles.get(cell.get("s")?.parse::<usize>().ok()?)?)?);
        let name = cell.get("r")?;
        let (letters, row) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase())?);
        let column = letters.bytes().take(3).fold(0, |sum, c| sum * 26 + usize::from(c - b'@'));
        Some(((row.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?), code))
    };
    Some(tags(zip, &part, "sheetData", "c", format)?.into_iter().collect())
}

/// What `keep` makes of the attributes of each element of one name, `within` an element of another.
fn tags<T>(
    zip: &mut Archive<'_>,
    part: &str,
    within: &str,
    name: &str,
    keep: impl Fn(Attributes) -> Option<T>,
) -> Option<Vec<T>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(zip.by_name(part).ok()?));
    let (mut buffer, mut found, mut inside) = (vec![], vec![], false);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Eof => return Some(found),
            Event::Start(tag) if tag.local_name().as_ref() == within.as_bytes() => inside = true,
            Event::End(tag) if tag.local_name().as_ref() == within.as_bytes() => inside = false,
            Event::Start(tag) | Event::Empty(tag)
                if inside && tag.local_name().as_ref() == name.as_bytes() =>
            {
                let pairs = tag.attributes().flatten().filter_map(|pair| {
                    let key = String::from_utf8(pair.key.local_name().as_ref().to_vec()).ok()?;
                    Some((key, pair.decode_and_unescape_value(reader.decoder()).ok()?.into_owned()))
                });
                found.extend(keep(pairs.collect()));
            }
            _ => {}
        }
    }
}

/// Thousands are not grouped, so that a whole number stays one. `None` for a format that is more
/// than digits with text around them.
pub(super) fn show(number: f64, code: &str) -> Option<String> {
    let sections: Vec<_> = code.split(';').collect();
    let (section, sign) = match sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, ""),
        [_, _, zero, ..] if number == 0.0 => (zero, ""),
        _ => (sections[0], if number < 0.0 { "-" } else { "" }),
    };
    let (mut around, mut digits) = ([String::new(), String::new()], String::new());
    let (mut number, mut chars) = (number.abs(), section.chars());
    while let Some(c) = chars.next() {
        let text = &mut around[usize::from(!digits.is_empty())];
        match c {
            '0' | '#' | '.' | ',' if digits.is_empty() || text.is_empty() => digits.push(c),
            '"' => text.extend(chars.by_ref().take_while(|&c| c != '"')),
            '\\' => text.extend(chars.next()),
            '_' | '*' => _ = chars.next(),
            '[' => {
                let inside: String = chars.by_ref().take_while(|&c| c != ']').collect();
                text.extend(inside.strip_prefix('$').and_then(|rest| rest.split('-').next()));
            }
            _ if c.is_ascii_alphanumeric() || "#?/@".contains(c) => return None,
            _ => {
                number *= if c == '%' { 100.0 } else { 1.0 };
                text.push(c);
            }
        }
    }
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    if !digits.contains('0') || digits.ends_with(',') || fraction.contains('#') || digits.len() > 30
    {
        return None;
    }
    let places = fraction.len();
    let width = whole.matches('0').count() + places + usize::from(places > 0);
    // A spreadsheet rounds a half up, where Rust rounds it to even.
    let unit = 10f64.powi(places as i32);
    let (number, [before, after]) = ((number * unit).round() / unit, around);
    Some(format!("{sign}{before}{number:0width$.places$}{after}").trim().into())
}

//! Reading a value as its field's type says, whatever YAML would make of it.

use cardpress_core::model::color::Color;
use cardpress_core::model::record::OwnedCell;
use cardpress_core::model::schema::{FieldDef, FieldKind, MAX_STAT_CHARS, VariantDef, stat_number};
use cardpress_core::names::{nearest, same_name};
use cardpress_source::diagnostic::{DiagnosticExt, PlaceExt, brief, suggest};
use cardpress_source::yaml::{Node, Reader};
use std::cmp::Ordering;

/// A suggestion compares a mistyped value with this many of its field's, however many there are.
const MAX_COMPARED_VALUES: usize = 256;

/// Whether a value is what scripts write when they have none.
pub(crate) fn is_null(node: &Node<'_>) -> bool {
    node.is_plain() && matches!(node.as_str(), Some("null" | "~"))
}

/// Gives an empty cell if no value is written, and `None` after an error.
pub(crate) fn read(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<OwnedCell> {
    if def.is_color {
        return color(reader, node);
    }
    let kind = def.kind;
    let is_text = matches!(kind, FieldKind::Text | FieldKind::RichText);
    let blank = node.is_empty() || node.as_str().is_some_and(|text| text.trim().is_empty());
    if is_text {
        reader.check_comment(node, node.is_empty() && def.name == "name");
    }
    if blank || is_null(node) && !is_text && def.find_variant("null").is_none() {
        return Some(OwnedCell::default());
    }
    let curly = |text: &str| text.starts_with(['“', '‘', '„']) && text.ends_with(['”', '’', '“']);
    // A story may well be one quotation, where a name or a number is not.
    if node.is_plain() && (!is_text || def.name == "name") && node.as_str().is_some_and(curly) {
        if !is_text {
            return reader.fail(node, "curly quotes do not quote a value", "type straight ones");
        }
        let warning = reader.place(node).warning("these curly quotes are printed on the card");
        let hint = "type straight ones; to print these, put straight ones around them";
        reader.report.push(warning.with_hint(hint));
    }
    let number = OwnedCell::of_number;
    match kind {
        FieldKind::Integer => integer(reader, node, def).map(number),
        FieldKind::Stat => stat(reader, node, def),
        FieldKind::Boolean => reader.boolean(node).map(|yes| number(yes.into())),
        FieldKind::Enum => {
            let text = reader.text(node)?;
            variant(reader, node, text.trim(), def).map(|index| number(index as i64))
        }
        FieldKind::Flags => flags(reader, node, def).map(number),
        FieldKind::Cost => cost(reader, node, def),
        FieldKind::List | FieldKind::Set => list(reader, node, def),
        _ => {
            if is_null(node) && def.name != "name" {
                let warning = reader.place(node).warning("this is printed as it is spelled");
                reader
                    .report
                    .push(warning.with_hint("for no text, leave it out; to keep it, quote it"));
            }
            let text = reader.prose(node)?;
            if kind == FieldKind::RichText {
                check_tags(reader, node, &text);
            }
            Some(OwnedCell { number: None, text: text.trim().into() })
        }
    }
}

/// Warns of a built-in tag that has no partner. It may have been meant to be printed.
fn check_tags(reader: &mut Reader<'_>, node: &Node<'_>, text: &str) {
    for name in ["u", "s", "sup", "sub"].into_iter().filter(|_| text.contains('<')) {
        let (start, end) = (format!("<{name}>"), format!("</{name}>"));
        let (lone, partner) = match text.matches(&start).count().cmp(&text.matches(&end).count()) {
            Ordering::Equal => continue,
            Ordering::Greater => (start, end),
            Ordering::Less => (end, start),
        };
        let warning =
            reader.place(node).narrowed(&lone).warning(format!("`{lone}` has no `{partner}`"));
        reader.report.push(warning.with_hint("add it, or remove this tag"));
    }
}

/// A colour is kept as it is written, so that a sheet gets it back unchanged.
fn color(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<OwnedCell> {
    if node.is_empty() {
        // YAML takes a `#rgb` with no quotes for a comment.
        reader.check_comment(node, true);
    }
    if node.is_empty() || is_null(node) {
        return Some(OwnedCell::default());
    }
    let text = reader.word(node)?;
    if !text.is_empty() && Color::parse(&text).is_none() {
        return reader.fail(node, format!("`{}` is not a colour", brief(&text)), color_hint(&text));
    }
    Some(OwnedCell { number: None, text: text.into() })
}

/// What to write in place of a text that is no colour.
pub(crate) fn color_hint(text: &str) -> String {
    match format!("#{text}") {
        hex if Color::parse(&hex).is_some() => format!("did you mean \"{hex}\", in quotes?"),
        _ => "write \"#b03a80\" in quotes, or a name such as white".into(),
    }
}

fn integer(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<i64> {
    let number = reader.integer(node)?;
    if def.allows(number) {
        return Some(number);
    }
    let range = def.range();
    let hint = if def.name == "id" {
        "delete it, and run `cardpress fix`"
    } else {
        "change it, or the range in game.yaml"
    };
    reader.fail(node, format!("`{}` is {range}, so it cannot be {number}", def.name), hint)
}

fn stat(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<OwnedCell> {
    let text = reader.text(node)?;
    let text = text.trim();
    match (def.printed_form(text), &def.printed) {
        (Some(form), _) if form.chars().count() > MAX_STAT_CHARS => {
            let hint = format!(
                "give a number, or a form such as `1+*` of at most {MAX_STAT_CHARS} characters"
            );
            reader.fail(node, format!("this is too long for `{}`", def.name), hint)
        }
        (Some(form), _) => Some(OwnedCell { number: stat_number(form), text: form.into() }),
        (None, Some(forms))
            if !forms.is_empty() && !text.contains(|c: char| c.is_ascii_digit()) =>
        {
            let hint = format!("give a whole number, or one of: {}", forms.join(" "));
            reader.fail(node, format!("`{}` cannot be `{}`", def.name, brief(text)), hint)
        }
        (None, _) => {
            Some(OwnedCell { number: Some(integer(reader, node, def)?), text: Box::default() })
        }
    }
}

fn variant(reader: &mut Reader<'_>, node: &Node<'_>, text: &str, def: &FieldDef) -> Option<usize> {
    // A value that is pasted from a web page has no-break spaces.
    let pasted = || def.find_variant(&text.replace('\u{a0}', " "));
    def.find_variant(text).or_else(pasted).or_else(|| {
        let likely = likely_variants(text, def);
        let names = || likely.iter().map(|variant| &*variant.name);
        let hint = match nearest(text, names()) {
            _ if def.kind != FieldKind::Enum && text.contains([',', '/']) => {
                "write a list as `[one, two]`".into()
            }
            Some(_) => suggest(text, names()),
            None => format!("add it to `values` in game.yaml, or {}", suggest(text, names())),
        };
        let what = match &*def.name {
            name if name.ends_with('s') => format!("one of the {name}"),
            name if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
            name => format!("a {name}"),
        };
        reader.fail(node, format!("`{}` is not {what}", brief(text)), hint)
    })
}

/// The values to suggest from. A long list is not read through, as every card may have a slip.
fn likely_variants<'a>(typed: &str, def: &'a FieldDef) -> &'a [VariantDef] {
    if def.variants.len() <= MAX_COMPARED_VALUES {
        return &def.variants;
    }
    match one_slip_from(typed).find_map(|name| def.find_variant(&name)) {
        Some(index) => &def.variants[index..=index],
        None => &def.variants[..MAX_COMPARED_VALUES],
    }
}

/// The texts that differ from this one by a swap, or by one letter more, fewer or other.
fn one_slip_from(typed: &str) -> impl Iterator<Item = String> {
    /// A longer text is a sentence in the wrong field.
    const MAX_BYTES: usize = 64;
    let splits = typed.char_indices().map(|(at, _)| at).chain([typed.len()]);
    let splits = splits.filter(|_| typed.len() <= MAX_BYTES).map(|at| typed.split_at(at));
    let same_letters = splits.clone().flat_map(|(start, rest)| {
        let (first, rest) = rest.split_at(rest.ceil_char_boundary(1));
        let (second, rest) = rest.split_at(rest.ceil_char_boundary(1));
        [[start, second, first, rest].concat(), [start, second, rest].concat()]
    });
    let new_letters = splits.flat_map(|(start, rest)| {
        let ends = [rest, &rest[rest.ceil_char_boundary(1)..]];
        ('a'..='z').flat_map(move |letter| ends.map(|end| format!("{start}{letter}{end}")))
    });
    same_letters.chain(new_letters)
}

/// A list of values, a run of letters, or a combination's name.
pub(crate) fn flags(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<i64> {
    let read = |item: &Node<'_>| {
        let word = reader.word(item)?;
        let none = same_name(&word, "none").then_some(0);
        def.parse_flags(&word).or(none).or_else(|| variant(reader, item, &word, def).and(None))
    };
    let words: Vec<_> = node.items().iter().filter(|item| !item.is_empty()).map(read).collect();
    words.into_iter().try_fold(0, |bits, word| Some(bits | word? as i64))
}

fn cost(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<OwnedCell> {
    /// Comparing two costs is quadratic.
    const MAX_BYTES: usize = 1000;
    let typed = reader.word(node)?;
    match def.parse_cost(&typed) {
        Ok(cost) if cost.text.len() > MAX_BYTES => {
            reader.fail(node, format!("a cost is at most {MAX_BYTES} characters"), "shorten it")
        }
        Ok(cost) => Some(cost),
        Err(part) => {
            let choice = suggest(part, def.symbols.iter().map(|symbol| &*symbol.name));
            let error = reader.place(node).narrowed(part).error(format!(
                "`{}` is not a symbol of `{}`",
                brief(part),
                def.name
            ));
            reader
                .report
                .push(error.with_hint(format!("add it to `symbols` in game.yaml, or {choice}")));
            None
        }
    }
}

fn list(reader: &mut Reader<'_>, node: &Node<'_>, def: &FieldDef) -> Option<OwnedCell> {
    /// Finding an item twice in a set is quadratic.
    const MAX_ITEMS: usize = 1000;
    if node.items().len() > MAX_ITEMS {
        return reader.fail(node, format!("a list has at most {MAX_ITEMS} items"), "remove some");
    }
    if def.variants.is_empty() {
        reader.check_commas(node);
    }
    let (mut items, mut sound) = (Vec::<String>::new(), true);
    for item in node.items().iter().filter(|item| !item.is_empty()) {
        let word = reader.word(item).and_then(|word| match def.variants.is_empty() {
            true => {
                reader.check_comment(item, false);
                Some(word)
            }
            false => {
                variant(reader, item, &word, def).map(|index| def.variants[index].name.clone())
            }
        });
        match word {
            None => sound = false,
            Some(word) if word.is_empty() => {}
            Some(word)
                if def.kind == FieldKind::Set
                    && items.iter().any(|held| same_name(held, &word)) =>
            {
                let warning = reader
                    .place(item)
                    .warning(format!("`{word}` is listed twice, and counts once"));
                reader.report.push(warning.with_hint("remove one"));
            }
            Some(word) => items.push(word),
        }
    }
    sound.then(|| OwnedCell::of_items(&items))
}

//! The text of a set: keys indented by tabs, and tags in their values.

use crate::import::mtg::notation;

/// Keys and their values. A value on lines of its own may be another block.
pub(super) struct Block(Vec<(String, String)>);

impl Block {
    /// Newer versions write `rule_text` for `rule text`, and both are read as the second.
    pub fn parse(text: &str) -> Self {
        let mut entries: Vec<(String, String)> = Vec::new();
        for line in text.lines() {
            if let Some(inner) = line.strip_prefix('\t') {
                if let Some((_, value)) = entries.last_mut() {
                    value.extend([inner, "\n"]);
                }
            } else if let Some((key, value)) = line.split_once(':') {
                entries.push((key.trim().replace('_', " "), value.trim().into()));
            }
        }
        Self(entries)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn get(&self, key: &str) -> &str {
        self.entries().find(|entry| entry.0 == key).map_or("", |(_, value)| value.trim_end())
    }

    /// A value with no tags.
    pub fn plain(&self, key: &str) -> String {
        untag(self.get(key), false)
    }

    /// A value as rich text.
    pub fn rich(&self, key: &str) -> String {
        untag(self.get(key), true)
    }
}

fn untag(mut rest: &str, is_rich: bool) -> String {
    let mut text = String::new();
    // How many of each are open: symbols, the editor's own hints, soft lines, italics and bold.
    // A count may be negative: `</sym>X<sym>` keeps an X from being a symbol.
    let mut open = [0_isize; 5];
    let mut shown = [false; 2];
    // No tag starts after the last `>`, and looking for the end of each would be quadratic.
    let (tail, mut brackets) = (rest.rsplit('>').next().map_or(0, str::len), 0_isize);
    while !rest.is_empty() {
        let start = rest.strip_prefix('<').filter(|_| rest.len() > tail);
        if let Some((tag, after)) = start.and_then(|tag| tag.split_once('>')) {
            rest = after;
            let kind = match tag.trim_start_matches('/').split(':').next().unwrap_or_default() {
                "sym" | "sym-auto" => 0,
                "soft" | "sep-soft" => 1,
                "soft-line" => 2,
                "i" | "i-auto" => 3,
                "b" | "b-auto" => 4,
                _ => continue,
            };
            open[kind] += if tag.starts_with('/') { -1 } else { 1 };
            continue;
        }
        let end = rest.char_indices().skip(1).find(|&(_, c)| c == '<');
        let (run, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        rest = after;
        let [symbols, hints, soft_lines, italics, bold] = open.map(|count| count > 0 && is_rich);
        if hints || open[1] > 0 && run.trim().is_empty() {
            continue;
        }
        // The layout sets reminder text in italics itself.
        let is_aside = run.trim_start().starts_with('(') || brackets > 0;
        restyle(&mut text, &mut shown, [italics && !is_aside, bold]);
        let run = if soft_lines { run.replace('\n', " ") } else { run.into() };
        let run = if symbols { notation::symbols(&run) } else { run };
        brackets += run.matches('(').count() as isize - run.matches(')').count() as isize;
        text += &run;
    }
    restyle(&mut text, &mut shown, [false; 2]);
    // A `<` that is text is stored as this control character.
    text.replace('\u{1}', "<").trim().into()
}

/// The editor's tags may overlap or stay open, and the game's may not.
fn restyle(text: &mut String, shown: &mut [bool; 2], wanted: [bool; 2]) {
    if *shown != wanted {
        let tags = [(shown[1], "</b>"), (shown[0], "</i>"), (wanted[0], "<i>"), (wanted[1], "<b>")];
        text.extend(tags.into_iter().filter_map(|(is_due, tag)| is_due.then_some(tag)));
        *shown = wanted;
    }
}

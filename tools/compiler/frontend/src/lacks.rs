//! What a layout lacks for many cards at once: a font for a script, a face, or a tag. One change mends
//! them all, so they get one warning.

use crate::layout::Design;
use cardpress_core::layout::ProblemKind;
use cardpress_core::text::script::{is_emoji, is_wide, script_of};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, count};
use std::collections::{BTreeMap, BTreeSet};

/// A diagnostic of one card.
#[derive(Clone)]
pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    pub lack: Option<Lack>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lack {
    /// No font has some characters of the script with this name.
    Script(&'static str),
    /// No font has this character, which is of no script that [`script_name`] knows.
    Character(char),
    Face {
        family: String,
        is_bold: bool,
    },
    BoldFallback,
    Tag(String),
}

impl Lack {
    pub fn of(problem: &ProblemKind, design: &Design) -> Option<Self> {
        Some(match problem {
            ProblemKind::MissingGlyph { char, .. } => {
                script_name(*char).map_or(Self::Character(*char), Self::Script)
            }
            ProblemKind::LacksStyle(font) => {
                let font = &design.fonts[font.index()];
                Self::Face { family: font.name.clone(), is_bold: font.lacks_bold_file }
            }
            ProblemKind::LacksBoldFallback => Self::BoldFallback,
            ProblemKind::UnknownTag(name) => Self::Tag(name.clone()),
            _ => return None,
        })
    }
}

/// Keeps the first diagnostic of each lack, which then says how many other cards have it.
pub(crate) fn merge(findings: Vec<Finding>) -> Vec<Diagnostic> {
    let mut merged = Vec::new();
    let mut by_lack = BTreeMap::<Lack, Vec<Diagnostic>>::new();
    for Finding { diagnostic, lack } in findings {
        match lack {
            Some(lack) => by_lack.entry(lack).or_default().push(diagnostic),
            None => merged.push(diagnostic),
        }
    }
    for same in by_lack.into_values() {
        let others = BTreeSet::from_iter(same.iter().map(Diagnostic::card)).len() - 1;
        merged.extend(same.into_iter().next().map(|mut first| {
            if others > 0 {
                let verb = if others == 1 { "does" } else { "do" };
                first.extend_message(&format!(", as {verb} {}", count(others, "other card")));
            }
            first
        }));
    }
    merged
}

/// A script, and a free font that has it.
struct KnownScript {
    /// Its code in ISO 15924.
    code: &'static str,
    name: &'static str,
    font: &'static str,
}

const fn script(code: &'static str, name: &'static str, font: &'static str) -> KnownScript {
    KnownScript { code, name, font }
}

const IDEOGRAPHS: KnownScript = script("Hani", "Chinese or Japanese", "NotoSansCJK-Regular.ttc");
const EMOJI: KnownScript = script("Zsye", "emoji", "NotoColorEmoji.ttf");
const SCRIPTS: [KnownScript; 20] = [
    script("Arab", "Arabic", "NotoNaskhArabic-Regular.ttf"),
    script("Beng", "Bengali", "NotoSansBengali-Regular.ttf"),
    script("Deva", "Devanagari", "NotoSansDevanagari-Regular.ttf"),
    script("Ethi", "Ethiopic", "NotoSansEthiopic-Regular.ttf"),
    script("Gujr", "Gujarati", "NotoSansGujarati-Regular.ttf"),
    script("Guru", "Gurmukhi", "NotoSansGurmukhi-Regular.ttf"),
    script("Hang", "Korean", "NotoSansCJK-Regular.ttc"),
    script("Hebr", "Hebrew", "NotoSansHebrew-Regular.ttf"),
    script("Khmr", "Khmer", "NotoSansKhmer-Regular.ttf"),
    script("Knda", "Kannada", "NotoSansKannada-Regular.ttf"),
    script("Laoo", "Lao", "NotoSansLao-Regular.ttf"),
    script("Mlym", "Malayalam", "NotoSansMalayalam-Regular.ttf"),
    script("Mymr", "Burmese", "NotoSansMyanmar-Regular.ttf"),
    script("Orya", "Odia", "NotoSansOriya-Regular.ttf"),
    script("Sinh", "Sinhala", "NotoSansSinhala-Regular.ttf"),
    script("Syrc", "Syriac", "NotoSansSyriac-Regular.ttf"),
    script("Taml", "Tamil", "NotoSansTamil-Regular.ttf"),
    script("Telu", "Telugu", "NotoSansTelugu-Regular.ttf"),
    script("Thai", "Thai", "NotoSansThai-Regular.ttf"),
    script("Tibt", "Tibetan", "NotoSerifTibetan-Regular.ttf"),
];

fn known_script(c: char) -> Option<&'static KnownScript> {
    match script_of(c) {
        _ if is_wide(c) => Some(&IDEOGRAPHS),
        _ if is_emoji(c) => Some(&EMOJI),
        script => {
            SCRIPTS.iter().find(|advice| script.is_some_and(|script| script.tag() == advice.code))
        }
    }
}

pub(crate) fn script_name(c: char) -> Option<&'static str> {
    known_script(c).map(|script| script.name)
}

/// Says which font to add for a character's script, and how, in the language with a tag.
pub(crate) fn script_advice(c: char, tag: &str) -> String {
    let font = known_script(c).map_or("File.ttf", |script| script.font);
    format!(
        "put a font that has them, such as the free {font}, in the game's fonts/ folder, and add \
         `languages: {{ {tag}: {{ fallback: {font} }} }}` to layout.yaml"
    )
}

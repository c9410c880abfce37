//! Choosing the file that each character of a font comes from, and all that shaping needs of each file.

use super::font::FontRequest;
use super::font_file::{GlyphReader, LoadedFont, SMALL_CAPITALS};
use super::subset::Subsetter;
use cardpress_core::model::fonts::{
    Bytes, CharSource, FontPart, LetterCase, MappedChar, PartGlyph,
};
use cardpress_core::text::language::push_capitals;
use cardpress_core::text::script::{EMOJI_SELECTOR, is_attached, is_colored_by_default, script_of};
use harfrust::unicode::{Decomposed, decompose};
use harfrust::{Feature, Script, Tag};
use std::collections::{BTreeMap, BTreeSet};

/// What a face has besides its glyphs' sizes and pixels.
pub(super) struct FacePlan {
    pub chars: Vec<char>,
    pub sources: Vec<CharSource>,
    pub parts: Vec<FontPart>,
    /// The index of each part's file.
    pub files: Vec<usize>,
}

/// Where a character's glyph comes from.
struct Pick {
    char: char,
    drawn: char,
    case: LetterCase,
    /// The index of the file.
    file: usize,
}

/// The error is the index of a file whose tables cannot be read.
pub(super) fn plan(request: FontRequest<'_>, files: &[LoadedFont]) -> Result<FacePlan, usize> {
    let readers: Vec<_> = files.iter().map(LoadedFont::reader).collect();
    let color_files = Vec::from_iter((0..files.len()).filter(|&file| files[file].is_color()));
    let pick = |&c: &char| pick_emoji(&readers, &color_files, c).or(pick(request, &readers, c));
    let picks: Vec<_> = request.chars.iter().filter_map(pick).collect();
    let asks_for_color = request.chars.contains(&EMOJI_SELECTOR);
    let is_used = |&file: &usize| {
        picks.iter().any(|pick| pick.file == file) || asks_for_color && color_files.contains(&file)
    };
    let used: Vec<_> = (0..files.len()).filter(is_used).collect();
    let mut parts = Vec::new();
    let mut first_glyph = 1;
    for &file in &used {
        let own: Vec<_> = picks.iter().filter(|pick| pick.file == file).collect();
        let part = part(request, &files[file], &readers[file], &own).ok_or(file)?;
        let count = part.glyphs.len() as u32;
        let has_letters = own.iter().any(|pick| pick.char.is_alphabetic());
        let lacks_bold = has_letters
            && request.font.plain_fallbacks.contains(&file)
            && !files[file].has_weights();
        parts.push(FontPart { first_glyph, lacks_bold, ..part });
        first_glyph += count;
    }
    let source = |&Pick { drawn, case, file, .. }: &Pick| CharSource {
        drawn,
        case,
        part: used.partition_point(|&index| index < file) as u16,
    };
    let sources = picks.iter().map(source).collect();
    Ok(FacePlan {
        chars: picks.iter().map(|pick| pick.char).collect(),
        sources,
        parts,
        files: used,
    })
}

/// An emoji comes from a file that has it in colour, even if an earlier one has it in black.
fn pick_emoji(files: &[GlyphReader<'_>], color_files: &[usize], char: char) -> Option<Pick> {
    let has_it = |&&file: &&usize| is_colored_by_default(char) && files[file].glyph(char).is_some();
    let file = *color_files.iter().find(has_it)?;
    Some(Pick { char, drawn: char, case: LetterCase::AsTyped, file })
}

/// Any other character comes from the first file that has it.
fn pick(request: FontRequest<'_>, files: &[GlyphReader<'_>], char: char) -> Option<Pick> {
    let FontRequest { font, language, substitutes, .. } = request;
    let find = |c: char| files.iter().position(|file| file.glyph(c).is_some());
    let drawn = substitutes.get(&char).copied().unwrap_or(char);
    // Any space that the files lack is drawn as a plain one.
    let drawn = if drawn.is_whitespace() && find(drawn).is_none() { ' ' } else { drawn };
    let plain = Pick { char, drawn, case: LetterCase::AsTyped, file: find(drawn)? };
    if !font.small_caps || !drawn.is_lowercase() || font.keep_case.contains(drawn) {
        return Some(plain);
    }
    if files[plain.file].has_small_capital(drawn, language) {
        return Some(Pick { case: LetterCase::SmallCapital, ..plain });
    }
    let mut capital = String::new();
    push_capitals(&drawn.to_string(), language, &mut capital);
    let is_usable =
        |&capital: &char| capital != drawn && files[plain.file].glyph(capital).is_some();
    Some(match capital.parse().ok().filter(is_usable) {
        Some(drawn) => Pick { drawn, case: LetterCase::FalseSmallCapital, ..plain },
        None => plain,
    })
}

/// `picks` are the characters that come from this file.
fn part(
    request: FontRequest<'_>,
    file: &LoadedFont,
    reader: &GlyphReader<'_>,
    picks: &[&Pick],
) -> Option<FontPart> {
    let is_color = file.is_color();
    // An accent follows its letter into any file that has it, and so do the parts of an emoji.
    let followers = request.chars.iter().filter(|&&c| is_color || is_attached(c));
    let mut chars = BTreeSet::new();
    for c in picks.iter().map(|pick| pick.drawn).chain(followers.copied()) {
        add_with_pieces(c, &mut chars);
    }
    let mut features = request.font.features.clone();
    features.extend(
        request.font.small_caps.then_some(u32::from_be_bytes(SMALL_CAPITALS.to_be_bytes())),
    );
    let subsetter = Subsetter::new(&file.file, &features, &chars)?;
    chars.extend(subsetter.mirrors_of(&chars));
    let glyphs = BTreeMap::from_iter(chars.into_iter().filter_map(|c| Some((c, reader.glyph(c)?))));
    let ids_where = |is_wanted: &dyn Fn(char) -> bool| {
        BTreeSet::from_iter(glyphs.iter().filter(|(c, _)| is_wanted(**c)).map(|(_, id)| *id))
    };

    // A font of ideographs has each in the forms of several countries, of which one is wanted.
    let is_ideograph = |c: char| script_of(c) == Some(Script::HAN);
    let mut ids = subsetter.closure(&ids_where(&|c| !is_ideograph(c)));
    let ideographs = String::from_iter(glyphs.keys().filter(|&&c| is_ideograph(c)));
    let asked = request.font.features.iter().map(|&tag| Feature::new(Tag::from_u32(tag), 1, ..));
    for features in [Vec::new(), asked.collect()].iter().filter(|_| !ideographs.is_empty()) {
        ids.extend(reader.shape(&ideographs, request.language, features));
    }
    let small = picks.iter().filter(|pick| pick.case == LetterCase::FalseSmallCapital);
    let small = BTreeSet::from_iter(small.map(|pick| pick.drawn));
    let small_ids = match small.is_empty() {
        true => BTreeSet::new(),
        false => subsetter.closure(&ids_where(&|c| small.contains(&c) || is_attached(c))),
    };

    let sized =
        |ids: BTreeSet<u16>, is_small| ids.into_iter().map(move |id| PartGlyph { is_small, id });
    Some(FontPart {
        tables: Bytes(subsetter.tables(&ids_where(&|_| true))?),
        axes: file.axes.clone(),
        char_map: glyphs.iter().map(|(&char, &glyph)| MappedChar { char, glyph }).collect(),
        glyphs: sized(ids, false).chain(sized(small_ids, true)).collect(),
        first_glyph: 0,
        is_color,
        lacks_bold: false,
    })
}

/// Adds a character, and any other that the shaper may take it apart into, or put beside it.
fn add_with_pieces(c: char, chars: &mut BTreeSet<char>) {
    /// The shaper shows this under a mark that has no letter.
    const DOTTED_CIRCLE: char = '\u{25cc}';
    if !chars.insert(c) || c.is_ascii() {
        return;
    }
    let pieces = match (c, decompose(c.into())) {
        // Thai, Lao and Khmer have vowels that are drawn in two pieces.
        ('\u{e33}', _) => vec![0xe4d, 0xe32],
        ('\u{eb3}', _) => vec![0xecd, 0xeb2],
        ('\u{17be}'..='\u{17c5}', _) => vec![0x17c1],
        (_, Some(Decomposed::Singleton(only))) => vec![only],
        (_, Some(Decomposed::Pair(base, mark))) => vec![base, mark],
        (_, None) => Vec::new(),
    };
    pieces.into_iter().filter_map(char::from_u32).for_each(|piece| add_with_pieces(piece, chars));
    if is_attached(c) && script_of(c).is_some() {
        chars.insert(DOTTED_CIRCLE);
    }
}

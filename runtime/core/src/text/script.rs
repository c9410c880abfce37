//! What scripts ask of line breaking, and which of them cannot be set.

/// Whether a character is of Chinese or Japanese, which break between characters and not at
/// spaces. Korean has spaces.
pub fn is_wide(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Closing punctuation, small kana, and marks that lengthen or repeat what is before them.
pub(super) fn starts_no_line(c: char) -> bool {
    const MARKS: &str = "、。，．・：；？！）］｝〉》」』】〕〗〙〟ー〜～々ゝゞヽヾ゛゜％｡｣､･ｰ‥…’”»‼⁇⁈⁉ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ";
    match c {
        _ if c.is_ascii() => matches!(c, ',' | '.' | ':' | ';' | '!' | '?' | ')' | ']' | '}' | '%'),
        '\u{4e00}'..='\u{9fff}' => false,
        _ => MARKS.contains(c),
    }
}

/// Opening punctuation, and what leads an item of a list.
fn ends_no_line(c: char) -> bool {
    matches!(
        c,
        '(' | '['
            | '{'
            | '$'
            | '«'
            | '‘'
            | '“'
            | '（'
            | '［'
            | '｛'
            | '〈'
            | '《'
            | '「'
            | '『'
            | '【'
            | '〔'
            | '〖'
            | '〘'
            | '〝'
            | '｢'
            | '●'
            | '•'
    )
}

/// Whether a line may break between two characters that have no space between them.
pub(super) fn breaks_between(before: char, after: char) -> bool {
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    (is_wide(before) || is_wide(after))
        && !ends_no_line(before)
        && !starts_no_line(after)
        && !(is_digit(before) && is_digit(after))
}

/// The name of a character's script, if its letters join, stack or run right to left. One glyph
/// for each character would then be wrong.
pub fn unshapeable(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{590}'..='\u{5ff}' | '\u{fb1d}'..='\u{fb4f}' => "Hebrew",
        '\u{600}'..='\u{6ff}'
        | '\u{750}'..='\u{77f}'
        | '\u{870}'..='\u{8ff}'
        | '\u{fb50}'..='\u{fdff}'
        | '\u{fe70}'..='\u{fefc}' => "Arabic",
        '\u{700}'..='\u{86f}' => "a right-to-left script",
        '\u{900}'..='\u{97f}' => "Devanagari",
        '\u{980}'..='\u{dff}' => "an Indic script",
        '\u{e00}'..='\u{eff}' => "Thai or Lao",
        '\u{f00}'..='\u{109f}' => "Tibetan or Burmese",
        '\u{1780}'..='\u{18af}' => "Khmer or Mongolian",
        _ => return None,
    })
}

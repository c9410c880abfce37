//! One field of a game, and the values that it takes.

use crate::model::formula::Formula;
use crate::names::{NameIndex, same_name};

/// A stat that is longer than this is a sentence in the wrong field.
pub const MAX_STAT_CHARS: usize = 16;

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// A whole number.
    Integer,
    /// A whole number, or a printed form such as `?` or `1+*`.
    Stat,
    /// True or false.
    Boolean,
    /// Text that is drawn as it is.
    Text,
    /// Text with `{symbols}`, and with tags such as `<i>` and `<b>`.
    RichText,
    /// One of the field's variants.
    Enum,
    /// Items in order, which may repeat.
    List,
    /// Items in order, each at most once.
    Set,
    /// The file names of a card's artworks.
    Art,
    /// Any number of the field's variants, as a bitmask.
    Flags,
    /// Symbols that each have a value, such as `{2}{R}`.
    Cost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldDef {
    pub name: String,
    /// A hash of the name, by which a `FieldId` finds the field in another build of the game.
    pub key: u64,
    pub label: String,
    /// Short names that a query may use.
    pub aliases: Vec<String>,
    pub kind: FieldKind,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// An enum's values, or the items that a list may hold. A list of free text has none.
    pub variants: Vec<VariantDef>,
    pub variant_index: NameIndex,
    /// A letter for each flag, so that `WU` can name two. It may be empty.
    pub letters: String,
    pub combinations: Vec<Combination>,
    /// With this, `field:value` asks for no flag besides those given, and not for all of them.
    pub within: bool,
    /// The symbols that a cost may have.
    pub symbols: Vec<SymbolDef>,
    /// The forms other than numbers that a stat may take. With `None`, it may take any.
    pub printed: Option<Vec<String>>,
    pub derivation: Option<Derivation>,
    /// The first case whose query holds for a card's front gives the whole card its value.
    pub face_cases: Vec<FaceCase>,
    /// Every card has a value.
    pub required: bool,
    /// No card is written with a value. It has its default until a game modifies it.
    pub in_play: bool,
    /// A game cannot add to it or subtract from it, whatever its kind.
    pub override_only: bool,
    /// It is an integer that holds a card's id. The text of its cell is that card's name.
    pub is_reference: bool,
    /// It is a text that holds a colour, as CSS writes it.
    pub is_color: bool,
    /// It is a rich text of a game that has keywords, so a game can grant it one.
    pub takes_keywords: bool,
}

/// One value of an enum, or one flag.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariantDef {
    pub name: String,
    pub label: String,
    /// The label before translation, which a query may have been written with.
    pub source_label: String,
}

impl VariantDef {
    fn names(&self) -> [&String; 3] {
        [&self.name, &self.source_label, &self.label]
    }
}

/// A name for several flags together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Combination {
    pub name: String,
    pub bits: u64,
}

/// One symbol that a cost may have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolDef {
    pub name: String,
    /// What it adds to the cost's total.
    pub value: i64,
    /// The names of the flags that it gives to fields that are derived from the cost.
    pub flags: Vec<String>,
}

/// How a value follows from earlier fields. The kinds of the fields say what is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Derivation {
    /// The indexes of the fields that are read.
    pub from: Vec<usize>,
    /// Symbols between these brackets do not count.
    pub outside: Option<Brackets>,
    /// Only the words before the first of these separators count.
    pub before: Vec<String>,
    /// Only the words after the first of these separators count.
    pub after: Vec<String>,
    /// Words of a plain text that give flags.
    pub words: Vec<Combination>,
    /// An integer is worked out by this, and is not the sum of the fields that are read.
    pub formula: Option<Formula>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brackets {
    pub open: char,
    pub close: char,
}

impl Brackets {
    /// Reads a text of exactly two characters, such as `()`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut chars = text.chars();
        let brackets = Self { open: chars.next()?, close: chars.next()? };
        chars.next().is_none().then_some(brackets)
    }
}

/// The rule for the cards whose front matches a query. An empty query holds for every card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceCase {
    pub when: String,
    pub rule: FaceRule,
}

/// What value a card with several faces has as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FaceRule {
    /// It has none. Each face keeps its own.
    #[default]
    Own,
    /// It has the value of its first face.
    Front,
    /// It has the values of all its faces, added together.
    Sum,
}

impl Default for FieldDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            key: 0,
            label: String::new(),
            aliases: Vec::new(),
            kind: FieldKind::Text,
            min: None,
            max: None,
            variants: Vec::new(),
            variant_index: NameIndex::default(),
            letters: String::new(),
            combinations: Vec::new(),
            within: false,
            symbols: Vec::new(),
            printed: None,
            derivation: None,
            face_cases: Vec::new(),
            required: false,
            in_play: false,
            override_only: false,
            is_reference: false,
            is_color: false,
            takes_keywords: false,
        }
    }
}

impl FieldDef {
    pub fn new(name: &str, label: &str, kind: FieldKind) -> Self {
        let key = crate::hash(name.as_bytes());
        Self { name: name.into(), key, label: label.into(), kind, ..Self::default() }
    }

    /// Whether it is an integer or a stat.
    pub fn is_number(&self) -> bool {
        matches!(self.kind, FieldKind::Integer | FieldKind::Stat)
    }

    /// The index of the value with this name or label, however it is cased or spaced.
    pub fn find_variant(&self, name: &str) -> Option<usize> {
        // In a short list, a name that is spelled just so is found sooner than it is hashed.
        if let Some(index) = self.variants.iter().take(16).position(|variant| variant.name == name)
        {
            return Some(index);
        }
        let candidates = self.variant_index.candidates(&self.variants, VariantDef::names, name);
        let first = |is_it: &dyn Fn(&VariantDef) -> bool| {
            candidates.clone().find(|&index| is_it(&self.variants[index]))
        };
        first(&|variant| same_name(&variant.name, name))
            .or_else(|| first(&|variant| same_name(&variant.source_label, name)))
            .or_else(|| first(&|variant| same_name(&variant.label, name)))
    }

    /// The value of an enum that a cell's number stands for.
    pub fn variant(&self, number: Option<i64>) -> Option<&VariantDef> {
        self.variants.get(usize::try_from(number?).ok()?)
    }

    /// The flags that are set in a cell's number.
    pub fn flags_in(&self, number: Option<i64>) -> impl Iterator<Item = &VariantDef> {
        let bits = number.unwrap_or(0);
        let numbered = (0..64).zip(&self.variants);
        numbered.filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, flag)| flag)
    }

    /// The bits of a flag's name, of a combination's name, or of a run of flags' letters.
    pub fn parse_flags(&self, word: &str) -> Option<u64> {
        let bit = |index: usize| 1_u64.checked_shl(index as u32);
        let letter = |c: char| {
            self.letters.chars().position(|letter| letter.to_lowercase().eq(c.to_lowercase()))
        };
        let named = || self.combinations.iter().find(|named| same_name(&named.name, word));
        let spelled = || word.chars().try_fold(0, |bits, c| Some(bits | bit(letter(c)?)?));
        let found = self.find_variant(word).and_then(bit).or_else(|| Some(named()?.bits));
        found.or_else(|| spelled().filter(|&bits| bits != 0))
    }

    /// Whether a number is in the field's range.
    pub fn allows(&self, number: i64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
    }

    /// The number in the field's range that is nearest to this one.
    pub fn clamped(&self, number: i64) -> i64 {
        number.min(self.max.unwrap_or(i64::MAX)).max(self.min.unwrap_or(-i64::MAX))
    }

    /// The field's range, in words.
    pub fn range(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or(i64::MAX)),
        }
    }

    /// A typed stat as it is printed, if it is a form that the field takes and no plain number.
    pub fn printed_form<'a>(&'a self, typed: &'a str) -> Option<&'a str> {
        match &self.printed {
            Some(forms) => {
                forms.iter().map(String::as_str).find(|form| form.eq_ignore_ascii_case(typed))
            }
            // `+1` is printed with its sign.
            None => {
                Some(typed).filter(|text| text.starts_with('+') || text.parse::<i64>().is_err())
            }
        }
    }

    /// What a card prints for an item of this list.
    pub fn item_label<'a>(&'a self, item: &'a str) -> &'a str {
        let variant = self.find_variant(item).map(|index| &self.variants[index]);
        variant.filter(|variant| variant.name == item).map_or(item, |variant| &variant.label)
    }
}

/// The number that a text is, if it is only digits with a point among them, such as `2.25`.
pub fn decimal(text: &str) -> Option<f64> {
    let is_decimal =
        text.contains('.') && text.bytes().all(|byte| b"0123456789.+-".contains(&byte));
    is_decimal.then(|| text.parse().ok()).flatten()
}

/// The number that a printed stat counts as: the sum of the whole parts of its constant terms.
pub fn stat_number(printed: &str) -> Option<i64> {
    let mut sum = printed.contains('*').then_some(0_i64);
    let mut rest = printed;
    while let Some(first) = rest.chars().next() {
        let skip = first.len_utf8();
        let end = rest[skip..].find(['+', '-']).map_or(rest.len(), |at| at + skip);
        let term = rest[..end].replace(' ', "");
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let whole = term
            .split_once('.')
            .filter(|(_, rest)| is_digits(rest))
            .map_or(&*term, |(whole, _)| whole);
        if let Ok(term) = whole.trim_end_matches('½').parse::<i64>() {
            sum = Some(sum.unwrap_or(0).saturating_add(term));
        }
        rest = &rest[end..];
    }
    sum
}

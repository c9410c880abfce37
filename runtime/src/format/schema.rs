//! The `SCHM` section: a game's fields.

use crate::FieldKind;
use crate::fold::same_name;
use rkyv::{Archive, Deserialize, Serialize};

/// Every game's first two fields.
pub const ID: usize = 0;
pub const NAME: usize = 1;
/// Anything longer is a sentence in the wrong field.
pub const MAX_STAT_CHARS: usize = 16;

#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Schema {
    pub game: String,
    pub title: String,
    /// The tag of the language that this section is in.
    pub language: String,
    /// The source's tag, then those of the translations, in the order of their sections.
    pub languages: Vec<String>,
    pub fields: Vec<FieldDef>,
    pub groups: Vec<Group>,
    pub sequences: Vec<Sequence>,
    /// The first is the default.
    pub formats: Vec<FormatDef>,
}

/// The rules of a deck. An empty query always holds.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct FormatDef {
    pub name: String,
    pub label: String,
    pub zones: Vec<ZoneDef>,
    /// The least and the most cards in all.
    pub size: [u32; 2],
    /// The first whose query holds is the most copies of a card, and 0 bans it. Past them all there
    /// is no limit.
    pub limits: Vec<(String, u32)>,
    /// Cards with the same value here share a limit. One with none goes by its id.
    pub count_by: u32,
    /// A flags field, and the zone whose cards' flags are all that any card may have.
    pub within: Option<(u32, u32)>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct ZoneDef {
    pub name: String,
    pub label: String,
    pub size: [u32; 2],
    /// A query.
    pub holds: String,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Sequence {
    pub name: String,
    pub stages: Vec<StageDef>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct StageDef {
    pub name: String,
    pub steps: Vec<String>,
}

/// A query that `is:name` stands for. It may use the groups before it.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Group {
    pub name: String,
    pub query: String,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct FieldDef {
    pub name: String,
    /// A hash of the name.
    pub key: u64,
    pub label: String,
    /// Short names for queries.
    pub aliases: Vec<String>,
    /// An index into [`KINDS`].
    pub kind: u16,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// An enum's values, or the items that a list may hold. Empty for a list of free text.
    pub variants: Vec<VariantDef>,
    /// Of flags: a letter for each variant, or none; named sets of them; and whether `field:value`
    /// asks for no flag besides those, and not for all of those.
    pub letters: String,
    pub combinations: Vec<Combination>,
    pub within: bool,
    /// Of a cost.
    pub symbols: Vec<SymbolDef>,
    /// The forms other than numbers that a stat may take. `None` for any.
    pub printed: Option<Vec<String>>,
    pub derivation: Option<Derivation>,
    /// The first whose query holds for a card's front says how the value spans its faces.
    pub spans: Vec<(String, Span)>,
    /// Every card has it.
    pub required: bool,
    /// No card has it until it is modified, but for a default.
    pub in_play: bool,
    /// It takes no Add or Subtract, whatever its kind.
    pub override_only: bool,
    /// An integer that is a card's id. Its text is that card's name.
    pub is_reference: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Span {
    Own,
    Front,
    Sum,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Combination {
    pub name: String,
    pub bits: u64,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct SymbolDef {
    pub name: String,
    pub value: i64,
    /// The names of variants of flags fields.
    pub flags: Vec<String>,
}

/// How a value follows from earlier fields. The kinds of the fields say what is done.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Derivation {
    pub from: Vec<u32>,
    /// Symbols between these brackets do not count.
    pub outside: Option<[char; 2]>,
    /// Only the words before, or after, the first of these separators count.
    pub before: Vec<String>,
    pub after: Vec<String>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct VariantDef {
    pub name: String,
    pub label: String,
    /// The label before translation, which a query may have been written with.
    pub source_label: String,
}

/// Kinds by their tag. New ones go at the end.
pub const KINDS: [FieldKind; 11] = [
    FieldKind::Integer,
    FieldKind::Stat,
    FieldKind::Boolean,
    FieldKind::Text,
    FieldKind::RichText,
    FieldKind::Enum,
    FieldKind::List,
    FieldKind::Set,
    FieldKind::Art,
    FieldKind::Flags,
    FieldKind::Cost,
];

impl Schema {
    /// The field with this name, however it is cased or spaced.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.fields.iter().position(|field| field.name == name);
        exact.or_else(|| self.fields.iter().position(|field| same_name(&field.name, name)))
    }

    /// As [`Self::find`], with short names too.
    pub fn find_or_alias(&self, name: &str) -> Option<usize> {
        let has_alias = |field: &FieldDef| field.aliases.iter().any(|a| same_name(a, name));
        self.find(name).or_else(|| self.fields.iter().position(has_alias))
    }
}

impl FieldDef {
    pub fn new(name: &str, label: &str, kind: FieldKind) -> Self {
        Self {
            name: name.into(),
            key: super::hash(name.as_bytes()),
            label: label.into(),
            aliases: Vec::new(),
            kind: KINDS.iter().position(|&known| known == kind).unwrap_or_default() as u16,
            min: None,
            max: None,
            variants: Vec::new(),
            letters: String::new(),
            combinations: Vec::new(),
            within: false,
            symbols: Vec::new(),
            printed: None,
            derivation: None,
            spans: Vec::new(),
            required: false,
            in_play: false,
            override_only: false,
            is_reference: false,
        }
    }

    /// Opening refuses a blob with an unknown tag, so the fallback is never seen.
    pub fn kind(&self) -> FieldKind {
        KINDS.get(usize::from(self.kind)).copied().unwrap_or(FieldKind::Text)
    }

    /// The value with this name or label, however it is cased or spaced.
    pub fn find_variant(&self, name: &str) -> Option<usize> {
        let variants = || self.variants.iter();
        variants()
            .position(|variant| variant.name == name)
            .or_else(|| variants().position(|variant| same_name(&variant.name, name)))
            .or_else(|| variants().position(|variant| same_name(&variant.source_label, name)))
            .or_else(|| variants().position(|variant| same_name(&variant.label, name)))
    }

    pub fn variant(&self, number: Option<i64>) -> Option<&VariantDef> {
        self.variants.get(usize::try_from(number?).ok()?)
    }

    /// Whether a number is in the field's range.
    pub fn allows(&self, number: i64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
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
        self.variants.iter().find(|variant| variant.name == item).map_or(item, |v| &v.label)
    }
}

//! Counting cards by a field, for `cardpress stats` and the studio's charts.

use cardpress_core::blob::Blob;
use cardpress_core::fold::fold_value_into;
use cardpress_runtime::{Card, Database, Field, FieldKind, Value};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A curve that is longer than this is put in ranges.
const MAX_STEPS: i128 = 16;
/// Free text can have a value for each card. Only the commonest get a bar.
const MAX_FREE_BARS: usize = 20;
/// In an enum with more values, those that no card has would bury the rest.
const MAX_VALUES_WITH_GAPS: usize = 12;
/// A query that lists the costs or the stats of a bar must stay readable.
const MAX_TERMS_IN_QUERY: usize = 12;

/// The cards that have one value, or one range of numbers.
#[derive(Debug, Serialize)]
pub struct Bar {
    /// The value, as people read it.
    pub label: String,
    /// How many cards have it, on any face.
    pub count: usize,
    /// The terms that find those cards, if there are any.
    pub query: Option<String>,
}

/// Some cards, counted by one field.
#[derive(Debug, Serialize)]
pub struct Tally<'a> {
    /// The name of the field.
    pub field: &'a str,
    pub label: &'a str,
    #[serde(skip)]
    kind: FieldKind,
    /// The numbers from least to greatest, with no gap left out.
    pub curve: Vec<Bar>,
    /// The values that are not numbers.
    #[serde(rename = "values")]
    pub bars: Vec<Bar>,
    /// How many rarer values have no bar.
    pub omitted: usize,
    /// The cards with no value.
    pub missing: Bar,
    /// The mean of the curve's numbers.
    pub mean: Option<f64>,
    pub median: Option<f64>,
}

/// The cards that have each value, by their place in the list.
#[derive(Default)]
struct Found<'a> {
    numbers: Vec<(i64, usize)>,
    /// By folded text, as a query sees it. Each has its first spelling.
    words: BTreeMap<String, (String, BTreeSet<usize>)>,
    variants: BTreeMap<usize, BTreeSet<usize>>,
    no_flags: BTreeSet<usize>,
    /// The number that each printed stat counts as, and each cost's total.
    forms: BTreeSet<(i64, &'a str)>,
    yes: BTreeSet<usize>,
    missing: usize,
}

impl<'a> Found<'a> {
    fn new(field: Field<'a>, cards: &[Card<'a>]) -> Self {
        let mut found = Self::default();
        for (at, card) in cards.iter().enumerate() {
            let rows = card.faces().chain([*card]);
            let mut values = rows.filter_map(|row| row.get(field.id())).peekable();
            found.missing += usize::from(values.peek().is_none());
            values.for_each(|value| found.add(field, value, at));
        }
        found.numbers.sort_unstable();
        found.numbers.dedup();
        found
    }

    fn add(&mut self, field: Field<'a>, value: Value<'a>, at: usize) {
        match value {
            Value::Boolean(yes) => self.yes.extend(yes.then_some(at)),
            Value::Enum(variant) => self.variant(variant.index(), at),
            Value::Flags(flags) if flags.bits() == 0 => self.no_flags.extend([at]),
            Value::Flags(flags) => flags.iter().for_each(|flag| self.variant(flag.index(), at)),
            Value::List(list) => list.iter().for_each(|item| match field.variant(item) {
                Some(variant) => self.variant(variant.index(), at),
                None => self.word(field, item, at),
            }),
            Value::Cost(cost) => {
                self.numbers.push((cost.total(), at));
                self.forms.insert((cost.total(), cost.as_str()));
                for symbol in cost.symbols().filter(|symbol| !symbol.is_generic()) {
                    self.word(field, &format!("{{{}}}", symbol.name()), at);
                }
            }
            Value::Stat(stat) if stat.symbolic().is_some() => {
                self.forms.extend(stat.number().zip(stat.symbolic()));
                self.word(field, &value.to_string(), at);
            }
            _ => match value.as_number() {
                Some(number) => self.numbers.push((number, at)),
                None => self.word(field, &value.to_string(), at),
            },
        }
    }

    fn variant(&mut self, index: usize, at: usize) {
        self.variants.entry(index).or_default().insert(at);
    }

    fn word(&mut self, field: Field<'_>, text: &str, at: usize) {
        let mut folded = String::new();
        let is_rich = field.kind() == FieldKind::RichText;
        fold_value_into(if is_rich { field.kind() } else { FieldKind::Text }, text, &mut folded);
        self.words.entry(folded).or_insert_with(|| (text.into(), BTreeSet::new())).1.insert(at);
    }

    fn curve(&self, field: Field<'_>) -> Vec<Bar> {
        let Some(last) = self.numbers.len().checked_sub(1) else { return Vec::new() };
        let nth = |at: usize| i128::from(self.numbers[at].0);
        let (least, most) = (nth(0), nth(last));
        // One card that costs a million must not flatten the curve of the rest.
        let (low, high) = (nth(last / 100), nth(last - last / 100));
        let fits = |width: i128, low: i128, high: i128| {
            high.div_euclid(width) - low.div_euclid(width) < MAX_STEPS
        };
        let widths = (0..20).flat_map(|power| [1, 2, 5].map(|unit| unit * 10_i128.pow(power)));
        let width = widths.into_iter().find(|&width| fits(width, low, high)).unwrap_or(1);
        let (low, high) = if fits(width, least, most) { (least, most) } else { (low, high) };
        let (first, end) = (low.div_euclid(width), high.div_euclid(width) + 1);
        let is_exact = self.numbers.iter().all(|&(number, _)| i128::from(number) % width == 0);
        let steps = (first..end).map(|step| {
            let (from, to) = (step * width, step * width + if is_exact { 0 } else { width - 1 });
            (from, to, if from == to { from.to_string() } else { format!("{from} to {to}") })
        });
        let (start, end) = (first * width, end * width);
        let below = (least < start).then(|| (least, start - 1, format!("under {start}")));
        let above = (most >= end).then(|| (end, most, format!("{end} or more")));
        let bar = |(from, to, label): (i128, i128, String)| {
            let [from, to] =
                [from, to].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            let within = self.numbers.iter().filter(|(number, _)| (from..=to).contains(number));
            let count = within.map(|(_, at)| at).collect::<BTreeSet<_>>().len();
            Bar { label, count, query: self.range_query(field, from, to) }
        };
        below.into_iter().chain(steps).chain(above).map(bar).collect()
    }

    fn range_query(&self, field: Field<'_>, from: i64, to: i64) -> Option<String> {
        let forms = self.forms.iter().filter(|(number, _)| (from..=to).contains(number));
        let forms: Vec<_> = forms.map(|(_, form)| term(field, "=", form)).collect();
        if field.kind() == FieldKind::Cost {
            let is_short = (1..=MAX_TERMS_IN_QUERY).contains(&forms.len());
            return is_short.then(|| format!("({})", forms.join(" or ")));
        }
        let name = field.name();
        // A query takes `*` for 0, but it has a bar of its own. In quotes, a number is only itself.
        if !forms.is_empty() && to.abs_diff(from) < MAX_TERMS_IN_QUERY as u64 {
            let terms =
                Vec::from_iter((from..=to).map(|number| term(field, "=", &number.to_string())));
            let any = terms.join(" or ");
            return Some(if from == to { any } else { format!("({any})") });
        }
        let range = if from == to {
            format!("{name}={from}")
        } else {
            format!("{name}>={from} {name}<={to}")
        };
        Some(forms.iter().fold(range, |query, form| format!("{query} -{form}")))
    }

    fn mean(&self) -> Option<f64> {
        let sum: f64 = self.numbers.iter().map(|(number, _)| *number as f64).sum();
        (!self.numbers.is_empty()).then(|| sum / self.numbers.len() as f64)
    }

    fn median(&self) -> Option<f64> {
        let (len, nth) = (self.numbers.len(), |at: usize| self.numbers[at].0 as f64);
        Some((nth(len.checked_sub(1)? / 2) + nth(len / 2)) / 2.0)
    }
}

fn term(field: Field<'_>, operator: &str, value: &str) -> String {
    let name = field.name();
    // A bare word after a stat would be read as another field.
    if field.kind() != FieldKind::Stat && value.chars().all(|c| c.is_alphanumeric() || c == '-') {
        return format!("{name}{operator}{value}");
    }
    format!("{name}{operator}\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}

impl<'a> Tally<'a> {
    /// Counts a card once in the bar of each value that it or one of its faces has.
    pub fn new(field: Field<'a>, cards: &[Card<'a>]) -> Self {
        let mut found = Found::new(field, cards);
        let bar = |label: &str, count, operator, value: &str| Bar {
            label: label.into(),
            count,
            query: Some(term(field, operator, value)),
        };
        let operator = match field.kind() {
            FieldKind::Flags => ">=",
            FieldKind::Stat | FieldKind::Text | FieldKind::RichText => "=",
            _ => ":",
        };
        let mut bars = Vec::new();
        if field.kind() == FieldKind::Boolean {
            // As in a query, no value is `no`.
            found.missing = 0;
            bars.push(bar("yes", found.yes.len(), operator, "yes"));
            bars.push(bar("no", cards.len() - found.yes.len(), operator, "no"));
        }
        for variant in field.variants().filter(|_| field.kind() != FieldKind::Cost) {
            let count = found.variants.get(&variant.index()).map_or(0, BTreeSet::len);
            let label = if variant.label().is_empty() { variant.name() } else { variant.label() };
            if count > 0 || field.variants().len() <= MAX_VALUES_WITH_GAPS {
                bars.push(bar(label, count, operator, variant.name()));
            }
        }
        if !found.no_flags.is_empty() {
            bars.push(bar("none", found.no_flags.len(), "=", "0"));
        }
        let mut words: Vec<_> = found.words.values().collect();
        words.sort_by_key(|(_, cards)| Reverse(cards.len()));
        let commonest = words.iter().take(MAX_FREE_BARS);
        bars.extend(commonest.map(|(text, cards)| bar(text, cards.len(), operator, text)));
        let query = Some(format!("-has:{}", field.name()));
        Self {
            field: field.name(),
            label: field.label(),
            kind: field.kind(),
            curve: found.curve(field),
            bars,
            omitted: words.len().saturating_sub(MAX_FREE_BARS),
            missing: Bar { label: "no value".into(), count: found.missing, query },
            mean: found.mean(),
            median: found.median(),
        }
    }

    /// A tally for each field that one of the cards has, but for ids, art, prose, and text that
    /// seldom repeats.
    pub fn of_every_field(database: &'a Database, cards: &[Card<'a>]) -> Vec<Self> {
        let Blob { schema, .. } = database.as_ref();
        // A game is put in order by such a field, which says nothing else of a card.
        let is_numbering = |field: &Field<'_>| {
            let numbers = cards.iter().filter_map(|card| card.get(field.id())?.as_number());
            schema.order.iter().any(|key| schema.fields[key.field].name == field.name())
                && BTreeSet::from_iter(numbers).len() == cards.len()
        };
        let fields = database.fields().filter(|field| !is_numbering(field)).filter(|field| {
            !matches!(field.name(), "id" | "name")
                && !matches!(field.kind(), FieldKind::RichText | FieldKind::Art)
                && !field.is_in_play()
        });
        let says_something = |tally: &Self| {
            let having = cards.len() - tally.missing.count;
            match tally.kind {
                FieldKind::Text => having > 0 && (tally.bars.len() + tally.omitted) * 2 <= having,
                FieldKind::Boolean => tally.bars[0].count > 0,
                _ => having > 0,
            }
        };
        fields.map(|field| Self::new(field, cards)).filter(says_something).collect()
    }
}

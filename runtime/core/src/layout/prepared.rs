//! A layout that is ready to use: its numbers are checked, its queries are read, and its fonts are
//! indexed.

use crate::error::{self, Error};
use crate::model::break_hints::BreakHints;
use crate::model::fonts::Fonts;
use crate::model::ids::QueryId;
use crate::model::layout::{
    CardStyle, Case, Finish, Layout, LayoutQuery, TextStyle, with_variables,
};
use crate::model::pictures::Pictures;
use crate::model::record::Record;
use crate::model::schema::{NAME, Schema};
use crate::query::Condition;
use crate::scene::{Origin, Resources};
use crate::text::font::Font;
use crate::text::setting::Setting;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

/// All that laying out a card needs, besides the card.
#[derive(Debug)]
pub struct PreparedLayout {
    pub layout: Layout,
    pub resources: Resources,
    /// How many fields the game has. A layout's variables follow them.
    pub(super) own_fields: usize,
    /// The game's schema with its variables.
    schema: Schema,
    /// The same inside an `each`, by the field that its items come from.
    item_schemas: BTreeMap<usize, Schema>,
    /// There is one for each of the layout's queries.
    conditions: Vec<Condition>,
    /// Each card's place in the layout's `card_order`, from 1, by its id.
    positions: BTreeMap<u32, i64>,
    break_hints: BreakHints,
    /// No other layout of this process has this number.
    serial: u64,
}

impl PreparedLayout {
    /// It fails if the tables hold what the compiler never writes.
    pub fn new(
        game: &Schema,
        layout: Layout,
        fonts: Fonts,
        pictures: Pictures,
    ) -> Result<Self, Error> {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let Fonts { faces, break_hints } = fonts;
        let fonts: Option<Vec<_>> = faces.into_iter().map(Font::new).collect();
        let fonts = fonts.ok_or_else(|| error::damaged("its fonts"))?;
        if !layout.is_sound(fonts.len()) {
            return Err(error::damaged("its layout"));
        }
        let eaches = layout.elements.iter().filter_map(|element| element.each.as_ref());
        let item_fields = eaches.map(|each| each.field.unwrap_or(NAME));
        let item_fields =
            BTreeSet::from_iter(item_fields.filter(|&field| field < game.fields.len()));
        let item_schema = |field| (field, with_variables(game, Some(field)));
        let mut prepared = Self {
            resources: Resources { fonts, pictures },
            own_fields: game.fields.len(),
            schema: with_variables(game, None),
            item_schemas: item_fields.into_iter().map(item_schema).collect(),
            conditions: Vec::new(),
            positions: layout.card_order.iter().copied().zip(1..).collect(),
            break_hints,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            layout,
        };
        let parse =
            |query: &LayoutQuery| Condition::parse(prepared.schema(query.item_field), &query.text);
        let conditions: Result<_, _> = prepared.layout.queries.iter().map(parse).collect();
        prepared.conditions = conditions.map_err(|_| error::damaged("its layout"))?;
        Ok(prepared)
    }

    /// The finish that a card has when a game asks for none.
    pub fn own_finish(&self, card: &impl Record) -> Option<&Finish> {
        let matches = |query| self.holds(query, card);
        self.layout.finishes.iter().find(|finish| finish.when.is_some_and(matches))
    }

    /// The card style that a card has when a game asks for none.
    pub fn own_style(&self, card: &impl Record) -> &CardStyle {
        let (styles, matches) = (&self.layout.card_styles, |query| self.holds(query, card));
        styles.iter().find(|style| style.when.is_some_and(matches)).unwrap_or(&styles[0])
    }

    /// The case that something came from.
    #[inline]
    pub fn case(&self, origin: Origin) -> &Case {
        &self.layout.element(origin.element).cases[origin.case]
    }

    /// The game's schema with the variables that hold inside an `each` of this field, or outside any.
    #[inline]
    pub(super) fn schema(&self, item_field: Option<usize>) -> &Schema {
        item_field.and_then(|field| self.item_schemas.get(&field)).unwrap_or(&self.schema)
    }

    pub(super) fn holds(&self, query: QueryId, card: &impl Record) -> bool {
        let schema = self.schema(self.layout.queries[query.index()].item_field);
        self.conditions[query.index()].holds(schema, card)
    }

    pub(super) fn position_of(&self, id: i64) -> Option<i64> {
        self.positions.get(&id.try_into().ok()?).copied()
    }

    pub(super) fn setting<'a>(&'a self, style: &'a TextStyle) -> Setting<'a> {
        let (fonts, hints) = (&self.resources.fonts, &self.break_hints);
        Setting { fonts, hints, layout: &self.layout, style }
    }

    /// A number that differs between any two cases of any two layouts.
    pub(super) fn key_of(&self, origin: Origin) -> u64 {
        let numbers = [self.serial, origin.element.0.into(), origin.case as u64];
        crate::hash(numbers.map(u64::to_le_bytes).as_flattened())
    }
}

//! A layout that is ready to use: its numbers are checked, its queries are read, and its fonts are
//! indexed.

use crate::error::{self, Error};
use crate::model::fonts::Fonts;
use crate::model::ids::QueryId;
use crate::model::layout::{Finish, Layout, TextStyle};
use crate::model::pictures::Pictures;
use crate::model::record::Record;
use crate::model::schema::Schema;
use crate::query::Condition;
use crate::scene::Resources;
use crate::text::font::Font;
use crate::text::shape::Setting;

/// All that laying out a card needs, besides the card and its schema.
#[derive(Debug)]
pub struct PreparedLayout {
    pub layout: Layout,
    pub resources: Resources,
    /// There is one for each of the layout's queries.
    conditions: Vec<Condition>,
}

impl PreparedLayout {
    /// It fails if the tables hold what the compiler never writes.
    pub fn new(
        schema: &Schema,
        layout: Layout,
        fonts: Fonts,
        pictures: Pictures,
    ) -> Result<Self, Error> {
        let fonts: Option<Vec<_>> = fonts.faces.into_iter().map(Font::new).collect();
        let fonts = fonts.ok_or_else(|| error::damaged("its fonts"))?;
        if !layout.is_sound(schema.fields.len(), fonts.len()) {
            return Err(error::damaged("its layout"));
        }
        let conditions: Result<_, _> =
            layout.queries.iter().map(|query| Condition::parse(schema, query)).collect();
        let conditions = conditions.map_err(|_| error::damaged("its layout"))?;
        Ok(Self { layout, resources: Resources { fonts, pictures }, conditions })
    }

    /// The finish that a card has when a game asks for none.
    pub fn own_finish(&self, schema: &Schema, card: &impl Record) -> Option<&Finish> {
        let matches = |query| self.holds(query, schema, card);
        self.layout.finishes.iter().find(|finish| finish.when.is_some_and(matches))
    }

    pub(super) fn holds(&self, query: QueryId, schema: &Schema, card: &impl Record) -> bool {
        self.conditions[query.index()].holds(schema, card)
    }

    pub(super) fn setting<'a>(&'a self, style: &'a TextStyle) -> Setting<'a> {
        Setting { fonts: &self.resources.fonts, symbols: &self.layout.symbols, style }
    }
}

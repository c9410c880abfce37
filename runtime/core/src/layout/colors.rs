//! Working out a layout's colours for one card.

use super::PreparedLayout;
use super::problems::ProblemKind;
use super::scope::Scope;
use super::select::Selector;
use super::template;
use crate::model::color::Color;
use crate::model::ids::ColorRuleId;
use crate::model::layout::{self, ColorRef, ColorRule, ColorValue};
use crate::model::record::Record;
use crate::names::same_name;
use crate::scene::{Coat, Colors, Paint, Stop, Stops};

/// This stands in for a colour that a card's values do not make. The build refuses such a card, but
/// a game may give it any value in play, and grey shows on both light and dark.
const FALLBACK: Color = Color::from_rgb(0x808080);

impl PreparedLayout {
    /// The colour that most cards have, for a text that is drawn with none.
    pub(super) fn color_without_card(&self, mut color: ColorRef) -> Color {
        for _ in 0..ColorRule::MAX_DEPTH {
            let cases = match color {
                ColorRef::Fixed(color) => return color,
                ColorRef::Rule(rule) => {
                    self.layout.color_rules.get(rule.index()).map(|rule| &rule.cases)
                }
            };
            match cases.and_then(|cases| cases.last()).map(|case| &case.value) {
                Some(ColorValue::Plain(next)) => color = *next,
                _ => break,
            }
        }
        FALLBACK
    }
}

impl<R: Record + Copy> Selector<'_, R> {
    #[inline]
    pub(super) fn color(&mut self, color: ColorRef, scope: &Scope<'_, R>) -> Color {
        match color {
            ColorRef::Fixed(color) => color,
            ColorRef::Rule(rule) => self.follow_rules(rule, scope).unwrap_or_else(|problem| {
                self.report(problem);
                FALLBACK
            }),
        }
    }

    /// A rule may give a named colour, which is another rule.
    fn follow_rules(
        &mut self,
        first: ColorRuleId,
        scope: &Scope<'_, R>,
    ) -> Result<Color, ProblemKind> {
        let (layout, mut rule) = (&scope.prepared.layout, first);
        for _ in 0..ColorRule::MAX_DEPTH {
            let cases = layout.color_rules.get(rule.index()).map_or(&[][..], |rule| &rule.cases);
            let case = cases.iter().find(|case| self.passes(case.when, scope));
            let next = match &case.ok_or(ProblemKind::ColorLacksCase(rule))?.value {
                ColorValue::Plain(color) => *color,
                ColorValue::Template(segments) => {
                    let text = &mut self.out.scratch;
                    template::spell(segments, scope.schema(), scope, text)
                        .map_err(|field| ProblemKind::ColorLacksValue { rule, field })?;
                    let mut named = layout.named_colors.iter();
                    let named =
                        named.find(|named| same_name(&named.name, text)).map(|named| named.color);
                    // `red: "${ink}"` does not stand for itself on a card whose ink is `red`.
                    let named = named.filter(|&color| color != ColorRef::Rule(rule));
                    let color = named.or_else(|| Color::parse(text).map(ColorRef::Fixed));
                    color.ok_or_else(|| ProblemKind::NotAColor { rule, text: text.clone() })?
                }
            };
            match next {
                ColorRef::Fixed(color) => return Ok(color),
                ColorRef::Rule(next) => rule = next,
            }
        }
        Err(ProblemKind::NotAColor { rule: first, text: self.out.scratch.clone() })
    }

    /// Adds a list of colours to the scene.
    pub(super) fn colors(&mut self, colors: &[ColorRef], scope: &Scope<'_, R>) -> Colors {
        let start = self.out.scene.colors.len();
        for &color in colors {
            let color = self.color(color, scope);
            self.out.scene.colors.push(color);
        }
        Colors(start..self.out.scene.colors.len())
    }

    pub(super) fn paint(&mut self, paint: &layout::Paint, scope: &Scope<'_, R>) -> Paint {
        let gradient = match paint {
            layout::Paint::Solid(color) => return Paint::Solid(self.color(*color, scope)),
            layout::Paint::Gradient(gradient) => gradient,
        };
        let start = self.out.scene.stops.len();
        for stop in &gradient.stops {
            let color = self.color(stop.color, scope);
            self.out.scene.stops.push(Stop { color, position: stop.position });
        }
        Paint::Gradient { shape: gradient.shape, stops: Stops(start..self.out.scene.stops.len()) }
    }

    /// Gives each of the request's coats its colours, and adds those of the whole card to the scene.
    pub(super) fn select_coats(&mut self, side: &Scope<'_, R>) {
        for coat in self.request.coats {
            let colors = self.colors(&coat.colors, side);
            let edge = coat.edge.map(|edge| self.color(edge, side));
            let colored = Coat { foil: coat.foil, colors, edge };
            if coat.elements.is_empty() {
                self.out.scene.coats.push(colored.clone());
            }
            self.out.coats.push(colored);
        }
        self.out.scene.card_coats = 0..self.out.scene.coats.len();
    }
}

//! Saying what a card draws badly, where, and what to do about it.

use crate::cards::{Card, CardFile};
use crate::lacks::{script_advice, script_name};
use crate::layout::{Design, Origin};
use crate::value::color_hint;
use cardpress_core::layout::{Choice, Problem, ProblemKind};
use cardpress_core::markup::without_ruby;
use cardpress_core::model::ids::{ColorRuleId, FontId};
use cardpress_core::model::layout::{ColorValue, Each, MAX_CHILDREN, Variable};
use cardpress_core::model::schema::{NAME, Schema};
use cardpress_core::names::nearest;
use cardpress_core::scene;
use cardpress_source::diagnostic::{
    Diagnostic, DiagnosticExt, Place, PlaceExt, brief, suggest_symbol,
};

/// Explains the problems of the cards of one file.
pub(crate) struct Explainer<'a> {
    pub schema: &'a Schema,
    pub design: &'a Design,
    pub file: &'a CardFile,
}

/// The values of a card, or of a face, that an element or a colour reads.
struct Suspects<'a> {
    file: &'a CardFile,
    card: &'a Card,
    fields: Vec<usize>,
}

impl Suspects<'_> {
    /// The card's name, in quotes.
    fn name(&self) -> String {
        format!("\"{}\"", brief(&without_ruby(&self.card.cells[NAME].text).collect::<String>()))
    }

    /// The place of the longest value.
    fn place(&self) -> Place {
        let length = |field: &usize| self.card.cells[*field].text.len();
        self.card.place(&self.file.source, self.fields.iter().copied().max_by_key(length))
    }

    /// The place of some text in one of the values.
    fn place_of(&self, wanted: &str) -> Place {
        let holding =
            self.fields.iter().find(|&&field| self.card.cells[field].text.contains(wanted));
        let place = holding.map(|&field| self.card.place(&self.file.source, Some(field)));
        place.unwrap_or_else(|| self.place()).narrowed(wanted)
    }
}

impl<'a> Explainer<'a> {
    /// `card` is the card or the face that has the problem.
    pub fn explain(&self, problem: &Problem, card: &'a Card) -> Diagnostic {
        match (&problem.kind, problem.origin) {
            (ProblemKind::NotAColor { rule, text }, _) => self.color(*rule, card, |name| {
                let names = self.design.layout.named_colors.iter().map(|color| &*color.name);
                let near = nearest(text, names).map(|near| format!("did you mean `{near}`?"));
                let hint =
                    near.unwrap_or_else(|| format!("{}; or add it to `colors`", color_hint(text)));
                (format!("{name} makes `{}`, which is not a colour", brief(text)), hint)
            }),
            (ProblemKind::ColorLacksValue { rule, field }, _) => self.color(*rule, card, |name| {
                let field = self.schema.fields.get(*field).map_or("lead", |def| &def.name);
                let hint = "give it one, or give the field a `default`, or the element a `when`";
                (format!("{name} has no `{field}`, which a colour is made from"), hint.into())
            }),
            (ProblemKind::ColorLacksCase(rule), _) => self.color(*rule, card, |name| {
                let hint = "beside the colour's `cases`, add a `color` for all other cards";
                (format!("no case of a colour is for {name}"), hint.into())
            }),
            (kind, Some(origin)) => self.of_element(kind, origin, card),
            (_, None) => card.place(&self.file.source, None).error("this card cannot be drawn"),
        }
    }

    /// An item of an `each` is blamed on the field that it is part of.
    fn suspects(
        &self,
        card: &'a Card,
        origin: &Origin,
        fields: impl Iterator<Item = usize>,
    ) -> Suspects<'a> {
        let of_card = |field| match Variable::at(field, self.schema.fields.len()) {
            None => Some(field),
            Some(Variable::Item | Variable::Lead) => origin.item_field,
            Some(_) => None,
        };
        Suspects { file: self.file, card, fields: fields.filter_map(of_card).collect() }
    }

    /// `words` gives the message and the hint, from the card's name.
    fn color(
        &self,
        rule: ColorRuleId,
        card: &'a Card,
        words: impl Fn(&str) -> (String, String),
    ) -> Diagnostic {
        let origin = &self.design.color_origins[rule.index()];
        let cases = self.design.layout.color_rules[rule.index()].cases.iter();
        let segments = cases.flat_map(|case| match &case.value {
            ColorValue::Template(segments) => &segments[..],
            ColorValue::Plain(_) => &[],
        });
        let suspects = self.suspects(card, origin, segments.filter_map(|segment| segment.field));
        let (message, hint) = words(&suspects.name());
        suspects
            .place()
            .error(message)
            .with_hint(hint)
            .with_related(&origin.place, "the colour is here")
    }

    fn of_element(&self, kind: &ProblemKind, at: scene::Origin, card: &'a Card) -> Diagnostic {
        let element = self.design.layout.element(at.element);
        let (case, origin) =
            (&element.cases[at.case], &self.design.origins[at.element.index()][at.case]);
        let printed = case.content.as_text().into_iter().flat_map(|text| text.fields());
        let suspects = match kind {
            ProblemKind::MissingImage { is_mask, .. } => {
                let image =
                    if *is_mask { case.decoration.mask.as_ref() } else { case.content.image() };
                self.suspects(card, origin, image.into_iter().flat_map(|image| image.fields()))
            }
            ProblemKind::TooManyItems => self.suspects(card, origin, origin.item_field.into_iter()),
            _ => self.suspects(card, origin, printed),
        };
        let (name, own) = (suspects.name(), &element.name);
        let is_named = own.strip_prefix("element ").is_none_or(|rest| rest.parse::<u32>().is_err());
        let text = if is_named { format!("the {own}") } else { "a text".into() };
        match kind {
            ProblemKind::MissingGlyph { char, font } => self.missing_glyph(&suspects, *char, *font),
            ProblemKind::TooSmall { size, min_size } => {
                let (size, least) = ((size * 10.0).floor() / 10.0, (min_size * 100.0).round() / 100.0);
                let message = format!("{text} of {name} only fits at size {size:.1}, under the least of {least}");
                let warning = suspects.place().warning(message).with_hint("shorten it, or enlarge its box");
                if is_named { warning } else { warning.with_related(&origin.place, "the text is here") }
            }
            ProblemKind::OffCard => suspects
                .place()
                .warning(format!("{text} of {name} runs off the card"))
                .with_hint("move or narrow its container; a turned child takes the room that it would upright")
                .with_related(&origin.place, "the text is here"),
            ProblemKind::UnknownSymbol(symbol) => {
                let names = self.design.layout.symbols.iter().map(|symbol| &*symbol.name);
                let message =
                    format!("there is no symbol `{symbol}`, so {name} shows it in braces");
                let place = suspects.place_of(&format!("{{{symbol}}}"));
                place.warning(message).with_hint(suggest_symbol(symbol, names))
            }
            ProblemKind::UnknownTag(tag) => {
                let hint = match nearest(tag, self.design.layout.tags.iter().map(|tag| &*tag.name)) {
                    _ if tag == "br" => "for a new line, write the text on two lines under `|`".into(),
                    Some(near) if near.len() > 1 || near.eq_ignore_ascii_case(tag) => format!("did you mean `<{near}>`?"),
                    _ => format!("declare it in layout.yaml, as in `tags: {{ {tag}: {{ color: red }} }}`"),
                };
                let message = format!("there is no tag `<{tag}>`, so {name} prints it");
                suspects.place_of(&format!("<{tag}")).warning(message).with_hint(hint)
            }
            ProblemKind::LacksStyle(font) => {
                let font = &self.design.fonts[font.index()];
                let (face, tag) = if font.lacks_bold_file { ("bold", "<b>") } else { ("italic", "<i>") };
                let message = format!("the font `{}` has no {face} face, so {name} shows none", font.name);
                let hint = format!("under `fonts` in layout.yaml, give its family `{face}: File.ttf`");
                suspects.place_of(tag).warning(message).with_hint(hint)
            }
            ProblemKind::LacksBoldFallback => suspects
                .place_of("<b>")
                .warning(format!("a fallback font has no bold face, so {name} shows none in its letters"))
                .with_hint("under `fonts` in layout.yaml, declare `own: { regular: A.ttf, bold: B.ttf }`, and write `fallback: own`"),
            ProblemKind::MissingImage { choice, is_mask } => {
                let image = if *is_mask { &origin.mask } else { &origin.image };
                let (place, files) =
                    image.as_ref().map_or((&origin.place, &[][..]), |image| (&image.place, &image.files));
                let file = match choice {
                    Choice::Numbered(index) => &files[*index],
                    Choice::Named(file) => file,
                };
                let near =
                    nearest(file, files.iter().map(|file| &**file)).filter(|near| near != file);
                let hint = near.map_or("add the file".into(), |near| {
                    format!("add the file; the nearest is `{near}`")
                });
                let message = format!("{name} needs the picture `{file}`, which is not there");
                suspects
                    .place()
                    .error(message)
                    .with_hint(hint)
                    .with_related(place, "the layout asks for it here")
            }
            ProblemKind::Overflow => suspects
                .place()
                .warning(format!(
                    "`{own}` cannot hold its children on {name}, so they are squeezed"
                ))
                .with_hint(
                    "enlarge it, make its children or its `gap` smaller, or add `wrap: true`",
                )
                .with_related(&origin.place, "the layout has it here"),
            ProblemKind::TooManyItems => suspects
                .place()
                .error(format!(
                    "{name} has over the limit of {} items for an `each`",
                    Each::MAX_ITEMS
                ))
                .with_hint("remove some, or print them as one text")
                .with_related(&origin.place, "the `each` is here"),
            _ => suspects
                .place()
                .error(format!(
                    "{name} has over the limit of {MAX_CHILDREN} elements in containers"
                ))
                .with_hint("use fewer `each`es inside one another")
                .with_related(&origin.place, "the limit is passed here"),
        }
    }

    fn missing_glyph(&self, suspects: &Suspects<'_>, char: char, font: FontId) -> Diagnostic {
        let (place, name) = (suspects.place_of(&char.to_string()), suspects.name());
        let (font, code) = (&self.design.fonts[font.index()].name, char as u32);
        if let Some(script) = script_name(char) {
            let message = format!(
                "the font `{font}` lacks {script} characters such as `{char}` (U+{code:04X}), so {name} shows boxes"
            );
            return place.warning(message).with_hint(script_advice(char, &self.schema.language));
        }
        let message = format!(
            "the font `{font}` has no `{char}` (U+{code:04X}), so {name} shows a box there"
        );
        place.warning(message).with_hint(match &suspects.card.original {
            Some(_) => "under `languages` in layout.yaml, give this language a `fallback` font that has it",
            None => "in layout.yaml, give the font a `fallback` that has it, or `substitute` another character",
        })
    }
}

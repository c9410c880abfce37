//! Showing a diagnostic to a person or to a program.

use super::{Diagnostic, DiagnosticExt, Fix, Location, Place, Related, Severity};
use crate::text::Line;
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use std::fmt;

/// A diagnostic as `--message-format json` and the studio give it.
#[derive(Serialize)]
pub struct DiagnosticJson<'a> {
    severity: &'static str,
    message: &'a str,
    #[serde(flatten)]
    position: Position<'a>,
    hint: Option<&'a str>,
    card: Option<u32>,
    fixable: bool,
    related: Vec<RelatedJson<'a>>,
    rendered: String,
}

#[derive(Serialize)]
struct RelatedJson<'a> {
    #[serde(flatten)]
    position: Position<'a>,
    message: &'a str,
}

#[derive(Serialize)]
struct Position<'a> {
    path: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Position<'a> {
    fn of(place: Option<&'a Place>) -> Self {
        Self {
            path: place.map(Place::path),
            line: place.map(Place::line),
            column: place.map(Place::column),
        }
    }
}

impl<'a> DiagnosticJson<'a> {
    pub fn new(diagnostic: &'a Diagnostic) -> Self {
        let related = diagnostic.0.related.iter().map(|Related { place, label }| RelatedJson {
            position: Position::of(Some(place)),
            message: label,
        });
        Self {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            message: diagnostic.message(),
            position: Position {
                path: diagnostic.0.location.as_ref().map(Location::path),
                ..Position::of(diagnostic.place())
            },
            hint: diagnostic.hint(),
            card: diagnostic.card().map(|id| id.get()),
            fixable: diagnostic.is_fixable(),
            related: related.collect(),
            rendered: diagnostic.to_string(),
        }
    }
}

impl Diagnostic {
    /// The text that `Display` gives, with a terminal's colour codes.
    pub fn to_colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// One line of JSON, as `--message-format json` prints it.
    pub fn to_json(&self) -> String {
        let json = DiagnosticJson::new(self);
        serde_json::to_string(&json).expect("texts and numbers are always valid JSON")
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        // A long hint beside the carets would run off the screen.
        let shown = self.place().filter(|place| place.source.start.column == 1);
        let beside = self.hint().filter(|hint| hint.len() <= 60 && shown.is_some());
        let mut main = Group::with_title(level.primary_title(self.message()));
        main = match (shown, &self.0.location) {
            (Some(place), _) => main.element(snippet(place, beside)),
            // The line is too long to show.
            (None, Some(Location::Place(place))) => main
                .element(Origin::path(place.path()).line(place.line()).char_column(place.column())),
            (None, Some(Location::File(path))) if !self.message().contains(path) => {
                main.element(Origin::path(path))
            }
            _ => main,
        };
        let below = self.hint().filter(|_| beside.is_none()).map(without_controls);
        main = main.elements(below.map(|hint| Level::HELP.message(hint)));
        if let Some(Fix::Replace(..)) = self.fix() {
            main = main.element(Level::NOTE.message("`cardpress fix` does this for you"));
        }
        let mut groups = vec![main];
        if let Some(Related { place, label }) = &self.0.related {
            let title = Level::NOTE.secondary_title(without_controls(label));
            groups.push(title.element(snippet(place, None)));
        }
        renderer.render(&groups)
    }
}

/// The first line of a place.
fn snippet<'a>(place: &'a Place, label: Option<&str>) -> Snippet<'a, Annotation<'a>> {
    let Line { number, range: line } = place.source.line_of(place.span.start);
    let within = |at: usize| at.min(line.end) - line.start;
    let marked = AnnotationKind::Primary.span(within(place.span.start)..within(place.span.end));
    Snippet::source(&place.source.text[line.clone()])
        .path(place.path())
        .line_start(number)
        .annotation(marked.label(label.map(without_controls)))
}

/// A card's text must not steer the terminal.
fn without_controls(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

//! Choosing what a card draws: its elements and their cases, their pictures, and their words.

use super::items::{self, Item};
use super::lines::UnsetText;
use super::node::{self, Held, Node};
use super::place::room_for_text;
use super::problems::{Checklist, Choice, Problem, ProblemKind};
use super::scope::Scope;
use super::{SceneBuilder, SceneRequest, template};
use crate::model::geometry::{Rect, RectExt};
use crate::model::ids::{ElementId, QueryId};
use crate::model::layout::{
    Art, Case, Content, Each, Image, MAX_CHILDREN, MAX_REPEAT, Placement, Text, comparable_name,
};
use crate::model::record::{MAX_FACES, Record};
use crate::model::schema::ID;
use crate::scene::{ArtSource, Origin, Picture, Shadow, Stroke};
use crate::text::writer::{Sink, Writer};

/// Reads one card, and adds a [`Node`] to the builder for each element that it draws.
pub(super) struct Selector<'a, R> {
    pub out: &'a mut SceneBuilder,
    pub request: SceneRequest<'a>,
    pub checklist: Option<&'a Checklist<'a>>,
    /// It gives the card's face with an index.
    pub face: &'a dyn Fn(Option<usize>) -> Option<R>,
    /// The case that is being read, which any problem is blamed on.
    pub origin: Option<Origin>,
    /// How many elements inside containers have been looked at.
    pub children: usize,
}

impl<R: Record + Copy> Selector<'_, R> {
    /// Adds an element, once or for each of its items. It lies inside `depth` containers.
    pub fn select(&mut self, id: ElementId, outer: Scope<'_, R>, depth: usize) {
        let element = outer.prepared.layout.element(id);
        let mut scope = outer;
        if element.face.is_some() {
            let Some(card) = (self.face)(element.face) else { return };
            scope = Scope { card, is_side: false, ..outer };
        }
        match &element.each {
            None => self.select_once(id, scope, depth),
            Some(Each { field: None, .. }) => {
                for index in 0..MAX_FACES {
                    let Some(card) = (self.face)(Some(index)) else { break };
                    let item = Some(&Item::of_face(&card, index));
                    self.select_once(id, Scope { card, is_side: false, item, ..scope }, depth);
                }
            }
            // Each item counts as a child, but so must a value that has none.
            Some(_) if !self.count_child() => {}
            Some(each @ Each { field: Some(field), .. }) => {
                let items = items::of_field(&scope, *field, each);
                if items.len() > Each::MAX_ITEMS {
                    self.origin = Some(Origin { element: id, case: 0, face: scope.face() });
                    self.report(ProblemKind::TooManyItems);
                }
                for item in items.iter().take(Each::MAX_ITEMS) {
                    self.select_once(id, Scope { item: Some(item), ..scope }, depth);
                }
            }
        }
    }

    pub fn report(&mut self, kind: ProblemKind) {
        self.out.problems.push(Problem { origin: self.origin, kind });
    }

    pub fn passes(&mut self, when: Option<QueryId>, scope: &Scope<'_, R>) -> bool {
        passes(&mut self.out.answers, when, scope)
    }

    /// Whether the card may have another element in a container. Nested `each`es multiply, so a few
    /// lines of a layout could ask for billions.
    fn count_child(&mut self) -> bool {
        self.children += 1;
        if self.children == MAX_CHILDREN + 1 {
            self.report(ProblemKind::TooManyChildren);
        }
        self.children <= MAX_CHILDREN
    }

    fn select_once(&mut self, id: ElementId, scope: Scope<'_, R>, depth: usize) {
        let element = scope.prepared.layout.element(id);
        if depth > 0 && !self.count_child() || !self.passes(element.when, &scope) {
            return;
        }
        let Some(index) = element.cases.iter().position(|case| self.passes(case.when, &scope))
        else {
            return;
        };
        let (case, origin) =
            (&element.cases[index], Origin { element: id, case: index, face: scope.face() });
        self.origin = Some(origin);
        let Some(held) = self.held(case, &scope, depth) else { return };
        let own = self.out.nodes.len();
        self.out.nodes.push(Node {
            origin,
            descendants: 0,
            held,
            fill: None,
            stroke: None,
            shadow: None,
            mask: None,
            flow_box: Rect::default(),
            flow_size: None,
        });
        for &child in case.content.children() {
            self.select(child, scope, depth + 1);
        }
        self.out.nodes[own].descendants = self.out.nodes.len() - own - 1;
        if self.is_emptied(own, case, &scope) {
            return self.out.nodes.truncate(own);
        }
        self.origin = Some(origin);
        self.decorate(own, case, &scope);
    }

    /// Whether a container in a row or a column has lost all the children that it was for.
    fn is_emptied(&self, index: usize, case: &Case, scope: &Scope<'_, R>) -> bool {
        let nodes = &self.out.nodes;
        let is_spacer = |child: usize| {
            let Node { origin, fill, stroke, .. } = &nodes[child];
            let is_shape = matches!(scope.prepared.case(*origin).content, Content::Shape);
            is_shape && fill.is_none() && stroke.is_none()
        };
        matches!(case.placement, Placement::InFlow(_))
            && !case.content.children().is_empty()
            && node::children(nodes, index).all(is_spacer)
    }

    fn decorate(&mut self, index: usize, case: &Case, scope: &Scope<'_, R>) {
        let decoration = &case.decoration;
        if let Some(fill) = &decoration.fill {
            self.out.nodes[index].fill = Some(self.paint(fill, scope));
        }
        if let Some(stroke) = &decoration.stroke {
            let paint = self.paint(&stroke.paint, scope);
            self.out.nodes[index].stroke =
                Some(Stroke { paint, width: stroke.width, dash: stroke.dash });
        }
        if let Some(shadow) = &decoration.shadow {
            let color = self.color(shadow.color, scope);
            self.out.nodes[index].shadow =
                Some(Shadow { offset: shadow.offset, blur: shadow.blur, color });
        }
        if let Some(mask) = &decoration.mask {
            self.out.nodes[index].mask = self.picture(mask, true, scope);
        }
    }

    /// It gives `None` if the card has nothing to show there.
    fn held(&mut self, case: &Case, scope: &Scope<'_, R>, depth: usize) -> Option<Held> {
        Some(match &case.content {
            Content::Shape | Content::Group(_) | Content::Flow(_) => Held::Nothing,
            Content::Image(image) => Held::Picture(self.picture(image, false, scope)?),
            Content::Repeat(repeat) => {
                let count = scope.number(repeat.count_field).filter(|&count| count > 0)?;
                let picture = self.picture(&repeat.image, false, scope)?;
                Held::Copies { picture, count: count.min(MAX_REPEAT) }
            }
            Content::Art(art) => match self.artwork(art, scope) {
                ArtSource::Absent if matches!(case.placement, Placement::InFlow(_)) => return None,
                source => Held::Artwork(source),
            },
            Content::Text(text) if depth == 0 && self.is_proved(case, text, scope) => return None,
            Content::Text(text) => Held::Text(self.text(text, scope)?),
        })
    }

    /// It gives `None` if the card lacks a value that chooses the picture.
    fn picture(&mut self, image: &Image, is_mask: bool, scope: &Scope<'_, R>) -> Option<Picture> {
        let name = &mut self.out.scratch;
        let index = if image.pattern.is_empty() {
            Some(numbered_choice(image, scope)?)
        } else {
            template::spell(&image.pattern, scope.schema(), scope, name).ok()?;
            image.names.binary_search_by(|listed| listed.chars().cmp(comparable_name(name))).ok()
        };
        let region = index.and_then(|index| *image.choices.get(index)?);
        if region.is_none() {
            let choice = index.map_or_else(|| Choice::Named(name.clone()), Choice::Numbered);
            self.report(ProblemKind::MissingImage { choice, is_mask });
        }
        Some(Picture {
            bounds: Rect::default(),
            region,
            tint: self.colors(&image.tint, scope),
            fit: image.fit,
            crop: index.and_then(|index| image.crops.get(index).copied()).unwrap_or_default(),
            is_repeated: false,
        })
    }

    fn artwork(&mut self, art: &Art, scope: &Scope<'_, R>) -> ArtSource {
        let names = art.field.map(|field| scope.cell(field)).unwrap_or_default();
        let name = names.items().nth(self.request.art).or(names.items().next());
        match name.and_then(|name| scope.prepared.resources.pictures.artwork(name)) {
            Some(stored) => {
                let crop = stored.crop.or_focus(art.focus);
                ArtSource::Chunk { id: stored.chunk, fit: art.fit, crop }
            }
            None if art.placeholder.is_empty() => ArtSource::Absent,
            None => {
                // Each face gets a landscape of its own.
                let face = (scope.face().unwrap_or(0) as u32).wrapping_mul(0x1000_0001);
                let seed = (scope.number(ID).unwrap_or(0) as u32).wrapping_add(face);
                ArtSource::Placeholder { seed, colors: self.colors(&art.placeholder, scope) }
            }
        }
    }

    /// Whether the build's gauge is sure that an outermost text has no problem.
    fn is_proved(&mut self, case: &Case, text: &Text, scope: &Scope<'_, R>) -> bool {
        let gauge = self.checklist.zip(self.origin).and_then(|(list, own)| list.gauge(own));
        let (Some(gauge), Placement::Fixed(bounds)) = (gauge, case.placement) else { return false };
        let SceneBuilder { scene, answers, scratch, .. } = self.out;
        let bounds = room_for_text(scope.prepared, scene, text, bounds).inset(case.insets());
        let setting = scope.prepared.setting(&text.style);
        gauge.proves(setting, bounds, |sink| write(text, scope, sink, answers, scratch))
    }

    /// It gives `None` if the text has no words.
    fn text(&mut self, text: &Text, scope: &Scope<'_, R>) -> Option<UnsetText> {
        let SceneBuilder { scene, answers, scratch, shapes, writer, .. } = self.out;
        let (setting, index) = (scope.prepared.setting(&text.style), scene.add_text());
        let content = &mut scene.texts[index];
        let mut writer = Writer::new(setting, &mut content.styled, writer);
        write(text, scope, &mut writer, answers, scratch);
        let unknown = writer.finish();
        let key = scope.prepared.key_of(self.origin?);
        shapes.shape(setting, key, &content.styled, &mut content.shaped);
        let (looks, is_blank) = (content.styled.looks.len(), content.shaped.words.is_empty());
        unknown.symbol.into_iter().for_each(|name| self.report(ProblemKind::UnknownSymbol(name)));
        unknown.tag.into_iter().for_each(|name| self.report(ProblemKind::UnknownTag(name)));
        if is_blank {
            return None;
        }
        // The build must hear of a colour that a card does not make, even one that only play shows.
        for color in [text.style.raised_color, text.style.lowered_color].into_iter().flatten() {
            self.color(color, scope);
        }
        let first_color = self.out.scene.colors.len();
        for look in 0..looks {
            let color = self.color(self.out.scene.texts[index].styled.looks[look].color, scope);
            self.out.scene.colors.push(color);
        }
        let colors = first_color..first_color + looks;
        Some(UnsetText::new(index, colors, &text.style, |paint| self.color(paint, scope)))
    }
}

/// `answers` are those of the side that is being drawn. Few elements read another face or an item,
/// so theirs are not kept.
fn passes<R: Record>(
    answers: &mut [Option<bool>],
    when: Option<QueryId>,
    scope: &Scope<'_, R>,
) -> bool {
    let Some(query) = when else { return true };
    let holds = || scope.prepared.holds(query, scope);
    let is_kept = scope.is_side && scope.item.is_none();
    if is_kept { *answers[query.index()].get_or_insert_with(holds) } else { holds() }
}

/// Writes the parts of a text that a card has.
fn write<R: Record>(
    text: &Text,
    scope: &Scope<'_, R>,
    sink: &mut impl Sink,
    answers: &mut [Option<bool>],
    scratch: &mut String,
) {
    for part in &text.parts {
        if passes(answers, part.when, scope) {
            template::write(part, scope.schema(), scope, sink, scratch);
        }
    }
}

/// The index among an image's choices that a card's numbers give, if it has them all.
fn numbered_choice(image: &Image, card: &impl Record) -> Option<usize> {
    image.selectors.iter().try_fold(0_usize, |index, selector| {
        let digit = card.number(selector.field)?.checked_sub(selector.first)?;
        let digit = u32::try_from(digit).ok().filter(|&digit| digit < selector.count)?;
        index.checked_mul(selector.count as usize)?.checked_add(digit as usize)
    })
}

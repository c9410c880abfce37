//! Choosing a card's elements, and adding what each one draws to the scene.

use super::problems::{Checklist, Problem, ProblemKind};
use super::{PreparedLayout, lines, template};
use crate::model::geometry::{Point, Rect, RectExt};
use crate::model::ids::{ElementId, QueryId};
use crate::model::layout::{Art, Case, Coat, Content, Image, MAX_REPEAT, Repeat, Text};
use crate::model::record::Record;
use crate::model::schema::{ID, Schema};
use crate::scene::{self, ArtSource, Artwork, Group, Leaf, Picture, Scene, Shape};
use crate::text::shape::{Shaper, Sink};
use std::ops::Range;

/// What to lay out, besides the card.
#[derive(Clone, Copy, Debug, Default)]
pub struct SceneRequest<'a> {
    /// The elements of one side of one card style.
    pub elements: &'a [ElementId],
    /// The index of the artwork to show. A card that has no such artwork shows its first.
    pub art: usize,
    /// The coats of the finish to draw, if there is one.
    pub coats: &'a [Coat],
}

/// Builds scenes, one after another, in the same memory.
#[derive(Clone, Debug, Default)]
pub struct SceneBuilder {
    scene: Scene,
    /// The symbols and the pictures that the last card asked for, and that the game lacks.
    pub(super) problems: Vec<Problem>,
    /// What the side that is being drawn has answered to each query so far.
    answers: Vec<Option<bool>>,
    /// A value is written here when it is not printed as it is stored.
    scratch: String,
}

impl SceneBuilder {
    /// The scene that was built last.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// Lays out a card. `face` gives its face with an index, or the side being drawn for `None`.
    ///
    /// With a `checklist`, each text that is sure to have no problem is left out of the scene.
    pub(crate) fn build<R: Record>(
        &mut self,
        prepared: &PreparedLayout,
        schema: &Schema,
        request: SceneRequest<'_>,
        checklist: Option<&Checklist>,
        face: impl Fn(Option<usize>) -> Option<R>,
    ) {
        self.scene.reset(prepared.layout.size);
        self.problems.clear();
        self.answers.clear();
        self.answers.resize(prepared.layout.queries.len(), None);
        let of_card = request.coats.iter().filter(|coat| coat.elements.is_empty());
        self.scene.card_coats = add_coats(&mut self.scene, of_card);
        for &id in request.elements {
            let element = prepared.layout.element(id);
            let Some(card) = &face(element.face) else { continue };
            // Only the side's answers are kept, as few elements read another face.
            let answers = if element.face.is_none() { &mut self.answers[..] } else { &mut [] };
            let mut values = Values { prepared, schema, card, answers };
            if !values.passes(element.when) {
                continue;
            }
            let Some(case) = element.cases.iter().position(|case| values.passes(case.when)) else {
                continue;
            };
            let mut placer = Placer {
                values,
                request,
                checklist,
                element: id,
                case,
                scene: &mut self.scene,
                problems: &mut self.problems,
                scratch: &mut self.scratch,
            };
            placer.add_group(&element.cases[case]);
        }
    }
}

fn add_coats<'a>(scene: &mut Scene, coats: impl Iterator<Item = &'a Coat>) -> Range<usize> {
    let start = scene.coats.len();
    for coat in coats {
        let colors = scene.add_colors(&coat.colors);
        scene.coats.push(scene::Coat { foil: coat.foil, colors });
    }
    start..scene.coats.len()
}

/// The face that an element reads.
struct Values<'a, R> {
    prepared: &'a PreparedLayout,
    schema: &'a Schema,
    card: &'a R,
    /// What this face has answered so far. It is empty if the answers are not kept.
    answers: &'a mut [Option<bool>],
}

impl<R: Record> Values<'_, R> {
    fn passes(&mut self, when: Option<QueryId>) -> bool {
        let Some(query) = when else { return true };
        let holds = || self.prepared.holds(query, self.schema, self.card);
        match self.answers.get_mut(query.index()) {
            Some(answer) => *answer.get_or_insert_with(holds),
            None => holds(),
        }
    }

    /// Writes the parts of a text that this face has.
    fn write(&mut self, text: &Text, sink: &mut impl Sink, scratch: &mut String) {
        for part in &text.parts {
            if self.passes(part.when) {
                template::write(part, self.schema, self.card, sink, scratch);
            }
        }
    }

    /// The index among an image's choices that the face's values give, if it has them all.
    fn choose(&self, image: &Image) -> Option<usize> {
        image.selectors.iter().try_fold(0_usize, |index, selector| {
            let digit = self.card.number(selector.field)?.checked_sub(selector.first)?;
            let digit = u32::try_from(digit).ok().filter(|&digit| digit < selector.count)?;
            index.checked_mul(selector.count as usize)?.checked_add(digit as usize)
        })
    }
}

/// Where an element lies.
struct Extent {
    bounds: Rect,
    ink: Rect,
}

impl Extent {
    fn filling(bounds: Rect) -> Self {
        Self { bounds, ink: bounds }
    }
}

/// Adds one element to a scene. Each method gives `None` if the card has nothing to show there.
struct Placer<'a, R> {
    values: Values<'a, R>,
    request: SceneRequest<'a>,
    checklist: Option<&'a Checklist>,
    element: ElementId,
    case: usize,
    scene: &'a mut Scene,
    problems: &'a mut Vec<Problem>,
    scratch: &'a mut String,
}

impl<R: Record> Placer<'_, R> {
    fn add_group(&mut self, case: &Case) {
        let first_leaf = self.scene.leaves.len();
        let bounds = case.bounds;
        let extent = match &case.content {
            Content::Fill(color) => self.add_leaf(Leaf::Shape(Shape { bounds, color: *color })),
            Content::Image(image) => self.add_image(image, bounds),
            Content::Repeat(repeat) => self.add_repeat(repeat, bounds),
            Content::Art(art) => self.add_art(art, bounds),
            Content::Text(text) => self.add_text(text, bounds),
        };
        let Some(Extent { bounds, ink }) = extent else { return };
        let (element, case) = (self.element, self.case);
        let own_coats = self.request.coats.iter().filter(|coat| coat.elements.contains(&element));
        let coats = add_coats(self.scene, own_coats);
        let leaves = first_leaf..self.scene.leaves.len();
        self.scene.groups.push(Group { element, case, bounds, ink, leaves, coats });
    }

    fn add_leaf(&mut self, leaf: Leaf) -> Option<Extent> {
        let extent = Extent::filling(leaf.bounds());
        self.scene.leaves.push(leaf);
        Some(extent)
    }

    fn report(&mut self, kind: ProblemKind) {
        self.problems.push(Problem { element: self.element, case: self.case, kind });
    }

    fn picture(&mut self, image: &Image, bounds: Rect) -> Option<Picture> {
        let choice = self.values.choose(image)?;
        let region = image.choices.get(choice).copied().flatten();
        if region.is_none() {
            self.report(ProblemKind::MissingImage(choice));
        }
        let tint = self.scene.add_colors(&image.tint);
        Some(Picture { bounds, region, tint, is_repeated: false })
    }

    fn add_image(&mut self, image: &Image, bounds: Rect) -> Option<Extent> {
        let picture = self.picture(image, bounds)?;
        self.add_leaf(Leaf::Picture(picture))
    }

    /// `first` is the box of the first copy.
    fn add_repeat(&mut self, repeat: &Repeat, first: Rect) -> Option<Extent> {
        let count = self.values.card.number(repeat.count_field).filter(|&count| count > 0)?;
        let picture = self.picture(&repeat.image, first)?;
        let mut bounds = first;
        for index in 0..count.min(MAX_REPEAT) {
            let steps = index as f32;
            bounds = first.moved_by(Point { x: repeat.step.x * steps, y: repeat.step.y * steps });
            self.add_leaf(Leaf::Picture(Picture { bounds, is_repeated: true, ..picture.clone() }));
        }
        Some(Extent::filling(first.union(bounds)))
    }

    fn add_art(&mut self, art: &Art, bounds: Rect) -> Option<Extent> {
        let (card, pictures) = (self.values.card, &self.values.prepared.resources.pictures);
        let names = art.field.map(|field| card.cell(field)).unwrap_or_default();
        let name = names.items().nth(self.request.art).or(names.items().next());
        let source = match name.and_then(|name| pictures.artwork(name)) {
            Some(id) => ArtSource::Chunk { id, fit: art.fit },
            None if art.placeholder.is_empty() => ArtSource::Absent,
            None => {
                // Each face gets a landscape of its own.
                let face = (card.face().unwrap_or(0) as u32).wrapping_mul(0x1000_0001);
                let seed = (card.number(ID).unwrap_or(0) as u32).wrapping_add(face);
                ArtSource::Placeholder { seed, colors: self.scene.add_colors(&art.placeholder) }
            }
        };
        self.add_leaf(Leaf::Artwork(Artwork { bounds, source }))
    }

    fn add_text(&mut self, text: &Text, bounds: Rect) -> Option<Extent> {
        let setting = self.values.prepared.setting(&text.style);
        let bounds = self.room_for(text, bounds);
        if let Some(gauge) = self.checklist.and_then(|list| list.gauge(self.element, self.case))
            && gauge.proves(setting, bounds, |sink| self.values.write(text, sink, self.scratch))
        {
            return None;
        }
        let mut shaper = Shaper::new(setting, &mut self.scene.text);
        self.values.write(text, &mut shaper, self.scratch);
        let mut run = shaper.finish();
        if let Some(name) = run.unknown_symbol.take() {
            self.report(ProblemKind::UnknownSymbol(name));
        }
        let block = lines::set(setting, &run, bounds, self.scene)?;
        let ink = block.ink;
        self.scene.leaves.push(Leaf::Text(block));
        Some(Extent { bounds, ink })
    }

    /// A text's box, cut short if the text makes way for an element that is already drawn.
    fn room_for(&self, text: &Text, bounds: Rect) -> Rect {
        /// The text ends this many ems before the other element's ink.
        const GAP: f32 = 0.3;
        // It is found by its name, as a card style may have put another element in its place.
        let elements = &self.values.prepared.layout.elements;
        let name = |id: ElementId| elements.get(id.index()).map(|element| &element.name);
        let mut drawn = self.scene.groups.iter();
        let other =
            text.fill_to.and_then(|id| drawn.rfind(|other| name(other.element) == name(id)));
        let room =
            other.map_or(bounds.width, |other| other.ink.x - GAP * text.style.size - bounds.x);
        Rect { width: room.min(bounds.width).max(bounds.width / 16.0), ..bounds }
    }
}

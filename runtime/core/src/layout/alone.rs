//! A scene that has one text or one symbol and no card, as a tooltip does.

use super::lines::{self, UnsetText};
use super::ruler::Ruler;
use super::{PreparedLayout, SceneBuilder};
use crate::model::color::Color;
use crate::model::contour::Contour;
use crate::model::geometry::Size;
use crate::model::ids::ElementId;
use crate::model::layout::{Align, Anchor, Canvas, ColorRef, Symbol, TextStyle, VerticalAlign};
use crate::model::pictures::Crop;
use crate::model::schema::FieldKind;
use crate::model::transform::Transform;
use crate::names::same_name;
use crate::scene::{Colors, Effects, Group, Leaf, Origin, Picture, Scene};
use crate::text::writer::{Sink, Writer};

/// A rich text to set by itself. A card unit is then a pixel.
#[derive(Clone, Copy)]
pub struct TextRequest<'a> {
    /// It is expanded already.
    pub text: &'a str,
    /// The case whose fonts and style it has.
    pub like: Origin,
    pub size: f32,
    /// Its lines are at most this wide.
    pub width: f32,
    pub color: Option<Color>,
}

impl PreparedLayout {
    /// The first text with a name. With no name, it is the first that prints a rich text, as only
    /// such a text has all its fonts, or else the first of all.
    pub fn find_text(&self, name: Option<&str>) -> Option<Origin> {
        let is_rich = |field: usize| {
            self.schema(None).fields.get(field).is_some_and(|def| def.kind == FieldKind::RichText)
        };
        let mut first = None;
        for (index, element) in self.layout.elements.iter().enumerate() {
            let items = element.each.as_ref().and_then(|each| each.field);
            for (case, own) in element.cases.iter().enumerate() {
                let is_named = name.is_none_or(|name| same_name(&element.name, name));
                let Some(text) = own.content.as_text().filter(|_| is_named) else { continue };
                let origin = Origin { element: ElementId::new(index), case, face: None };
                if text.fields().chain(items).any(is_rich) {
                    return Some(origin);
                }
                first = first.or(Some(origin));
            }
        }
        first
    }
}

impl SceneBuilder {
    /// Builds a scene that is just as large as a text.
    pub fn build_text(&mut self, prepared: &PreparedLayout, request: TextRequest<'_>) {
        let Some(like) = prepared.case(request.like).content.as_text() else {
            return self.scene.reset(canvas(1.0, 1.0));
        };
        let style = TextStyle {
            size: request.size,
            min_squeeze: 1.0,
            color: request.color.map_or(like.style.color, ColorRef::Fixed),
            align: Align::Start,
            valign: VerticalAlign::Top,
            anchor: Anchor::Ink,
            wrap: true,
            ..like.style.clone()
        };
        let setting = prepared.setting(&style);
        self.scene.reset(Canvas::default());
        let index = self.scene.add_text();
        let content = &mut self.scene.texts[index];
        let mut writer = Writer::new(setting, &mut content.styled, &mut self.writer);
        writer.value(request.text, false);
        writer.finish();
        // Its outline is not squeezed as the element's may be, so it is shaped apart from that.
        let key = !prepared.key_of(request.like);
        self.shapes.shape(setting, key, &content.styled, &mut content.shaped);
        setting.split_wide_words(
            &content.styled,
            &mut content.shaped,
            request.width / request.size,
        );
        if content.shaped.words.is_empty() {
            return self.scene.reset(canvas(1.0, 1.0));
        }

        // Each line is as high as its leading, unless its ink needs more.
        let ruler = Ruler::new(setting, &content.shaped.words);
        let size = ruler.measure(request.size, request.width).size;
        self.scene.canvas = canvas(size.width, size.height);
        let bounds = self.scene.canvas.size.to_rect();
        let first_color = self.scene.colors.len();
        let color_of = |color| prepared.color_without_card(color);
        self.scene
            .colors
            .extend(self.scene.texts[index].styled.looks.iter().map(|look| color_of(look.color)));
        let unset = UnsetText::new(index, first_color..self.scene.colors.len(), &style, color_of);
        let size = Some(request.size);
        let block = lines::set(setting, &unset, bounds, size, &mut self.lines, &mut self.scene);
        add_only_leaf(&mut self.scene, request.like, block.map(Leaf::Text));
    }

    /// Builds a scene that is one symbol, of a height.
    pub fn build_symbol(&mut self, symbol: &Symbol, height: f32) {
        self.scene.reset(canvas((height * symbol.width / symbol.height).round(), height));
        let picture = Picture {
            bounds: self.scene.canvas.size.to_rect(),
            region: Some(symbol.region),
            tint: Colors(0..0),
            fit: None,
            crop: Crop::default(),
            is_repeated: false,
        };
        let origin = Origin { element: ElementId::default(), case: 0, face: None };
        add_only_leaf(&mut self.scene, origin, Some(Leaf::Picture(picture)));
    }
}

/// A canvas of whole pixels.
fn canvas(width: f32, height: f32) -> Canvas {
    let size = Size { width: width.ceil().max(1.0), height: height.ceil().max(1.0) };
    Canvas { size, ..Canvas::default() }
}

fn add_only_leaf(scene: &mut Scene, origin: Origin, leaf: Option<Leaf>) {
    let bounds = scene.canvas.size.to_rect();
    scene.leaves.extend(leaf);
    scene.groups.push(Group {
        origin,
        bounds,
        contour: Contour::Square,
        ink: bounds,
        reach: bounds,
        transform: Transform::NONE,
        effects: Effects {
            is_clipped: false,
            mask: None,
            shadow: None,
            rotation: 0.0,
            opacity: 1.0,
        },
        descendants: 0,
        parent: None,
        leaves: 0..scene.leaves.len(),
        coats: 0..0,
    });
}

//! Turning a scene into the items of a drawing, in card units.

use super::drawing::{Effect, ImageId, Item, to_transform, within};
use super::glyphs::GlyphRun;
use super::image::{Bitmap, StoredImage};
use super::pictures::{Images, Request, Treatment, art_level, framed};
use super::text::{Lettering, lettering};
use super::{low_ink, shape};
use crate::export::failed;
use cardpress_compiler::Diagnostic;
use cardpress_core::blob::Blob;
use cardpress_core::layout::PreparedLayout;
use cardpress_core::model::color::Color;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::geometry::{PixelRect, Point, Rect, RectExt, Scale};
use cardpress_core::painting::{FinishedScene, RendererExt, ScenePart, WholePicture};
use cardpress_core::scene::{
    ArtSource, Group, Leaf, Picture, Scene, Shadow, Shape, TextBlock, Tree, trees,
};
use cardpress_runtime::Renderer;

/// A shadow needs only this many pixels across its blur.
const PIXELS_A_BLUR: f32 = 8.0;
/// The edge of a finish may lie this many card widths outside what it is on.
const FINISH_MARGIN: f32 = 0.005;
/// The sides of the box for a missing character are this part of its width.
const BOX_LINES_ACROSS: f32 = 10.0;

/// One scene on its way to a drawing.
pub(super) struct Tracer<'a> {
    pub blob: &'a Blob,
    pub prepared: &'a PreparedLayout,
    pub finished: &'a FinishedScene,
    /// The part of the card that is printed.
    pub shown: Rect,
    /// How many pixels make a card unit, and how many an inch.
    pub scale: Scale,
    pub dpi: f32,
    pub is_low_ink: bool,
    pub renderer: &'a mut Renderer,
    pub images: &'a Images,
    /// The pictures that its items show, which are made later for all the cards together.
    pub requests: Vec<Request>,
}

/// Some items, from back to front.
type Traced = Result<Vec<Item>, Diagnostic>;

impl<'a> Tracer<'a> {
    fn scene(&self) -> &'a Scene {
        &self.finished.scene
    }

    pub fn card(&mut self) -> Traced {
        let mut items = self.trees(&self.scene().groups)?;
        if self.is_low_ink {
            items.extend(self.hairline(self.scene().canvas.size.to_rect(), Contour::Square));
        }
        if self.finished.shows_bounds {
            items.push(self.painted(ScenePart::Bounds, self.shown)?);
        }
        Ok(within(shape::clip(self.shown, Contour::Square), items))
    }

    /// Whether a finish lies over all the card's shapes and pictures.
    fn has_foil(&self) -> bool {
        !self.scene().card_coats().is_empty()
    }

    fn trees(&mut self, mut groups: &'a [Group]) -> Traced {
        let (scene, mut items) = (self.scene(), Vec::new());
        while let Some(tree) = trees(groups).next() {
            // Under foil, all that lies between two texts is one image.
            let is_foil = |tree: &Tree<'_>| {
                self.has_foil() && tree.groups().iter().all(|group| scene.text_of(group).is_none())
            };
            let count: usize =
                trees(groups).take_while(is_foil).map(|tree| tree.groups().len()).sum();
            let reach = |tree: Tree<'_>| tree.root().turn().bounds_of(tree.root().shaded_reach());
            match trees(&groups[..count]).map(reach).reduce(Rect::union) {
                Some(reach) => {
                    let shown = scene
                        .parent(tree.root())
                        .map_or(self.shown, |parent| self.shown_to(parent));
                    items.push(
                        self.painted(ScenePart::Trees(&groups[..count]), reach.confined_to(shown))?,
                    );
                }
                None => items.extend(self.tree(tree)?),
            }
            groups = &groups[count.max(tree.groups().len())..];
        }
        Ok(items)
    }

    /// The part of the card that is printed, as it lies before a group is turned.
    fn shown_to(&self, group: &Group) -> Rect {
        group.transform.inverse().bounds_of(self.shown)
    }

    fn tree(&mut self, tree: Tree<'a>) -> Traced {
        let (group, effects) = (tree.root(), &tree.root().effects);
        let clip = effects.is_clipped.then(|| shape::clip(group.bounds, group.contour)).flatten();
        let mut items = within(clip, self.content(tree)?);
        if let Some(mask) = &effects.mask {
            let Some((id, whole)) = self.request_picture(mask, Treatment::Mask) else {
                return Ok(Vec::new());
            };
            items =
                within(crop_to(mask.bounds, whole), within(Some(Effect::Mask(id, whole)), items));
        }
        if let Some(shadow) = effects.shadow.filter(|_| !self.is_low_ink) {
            items.insert(0, self.shadow(tree, shadow)?);
        }
        let faded = (effects.opacity < 1.0).then_some(Effect::Opacity(effects.opacity));
        Ok(within(turn_of(group), within(faded, items)))
    }

    /// A group and its children, with none of its own effects.
    fn content(&mut self, tree: Tree<'a>) -> Traced {
        let (group, leaves) = (tree.root(), self.scene().leaves(tree.root()));
        if !self.scene().coats(group).is_empty() {
            let area = group.reach.confined_to(self.shown_to(group));
            let mut items = vec![self.painted(ScenePart::Content(tree), area)?];
            items.extend(self.unseen_words(tree));
            return Ok(items);
        }
        let on_top = match leaves.last() {
            Some(Leaf::Text(_)) => 1,
            Some(Leaf::Shape(Shape { fill: None, .. })) if group.effects.is_clipped => 1,
            _ => 0,
        };
        let (under, over) = leaves.split_at(leaves.len() - on_top);
        let mut items = self.leaves(group, under)?;
        items.extend(self.trees(&tree.groups()[1..])?);
        items.extend(self.leaves(group, over)?);
        Ok(items)
    }

    fn leaves(&mut self, group: &Group, leaves: &'a [Leaf]) -> Traced {
        if self.has_foil() && !matches!(leaves, [] | [Leaf::Text(_)]) {
            let area = group.bounds.confined_to(self.shown_to(group));
            return Ok(vec![self.painted(ScenePart::Leaves(group, leaves), area)?]);
        }
        let mut items = Vec::new();
        for leaf in leaves {
            items.extend(match leaf {
                Leaf::Shape(shape) => self.shape(shape),
                Leaf::Picture(picture) => {
                    let image = self.request_picture(picture, self.treatment(low_ink::WASH));
                    image.map_or(Vec::new(), |(id, whole)| cropped(id, whole, picture.bounds))
                }
                Leaf::Artwork(artwork) => self.artwork(&artwork.source, artwork.bounds)?,
                Leaf::Text(text) => self.text(text),
            });
        }
        Ok(items)
    }

    fn shape(&self, own: &Shape) -> Vec<Item> {
        if !self.is_low_ink {
            return shape::items(self.scene(), own, |color| color);
        }
        let mut items = shape::items(self.scene(), own, low_ink::pale);
        items.extend(self.hairline(own.bounds, own.contour));
        items
    }

    /// The line that a sketch has round a shape.
    fn hairline(&self, bounds: Rect, contour: Contour) -> Option<Item> {
        let width = self.dpi / low_ink::OUTLINES_AN_INCH / self.scale.x;
        shape::edge_line(bounds, contour, low_ink::OUTLINE, width)
    }

    /// What is made of a picture. In a sketch, it keeps the share of its ink that `wash` says.
    fn treatment(&self, wash: f32) -> Treatment {
        if self.is_low_ink { Treatment::Sketch { wash } } else { Treatment::AsItIs }
    }

    /// Asks for a picture, all of which is to lie in `whole`.
    fn request(&mut self, picture: WholePicture, treatment: Treatment, whole: Rect) -> ImageId {
        let PixelRect { width, height, .. } = PixelRect::by_size(whole, self.scale);
        let request = Request { picture, treatment, size: [width, height] };
        let id = request.id();
        self.requests.push(request);
        id
    }

    /// Asks for a frame or a symbol, and says where all of it lies. It gives `None` if it has no file.
    fn request_picture(
        &mut self,
        picture: &Picture,
        treatment: Treatment,
    ) -> Option<(ImageId, Rect)> {
        let region = *self.prepared.resources.pictures.regions.get(picture.region?.index())?;
        let fitted = |fit| framed(picture.bounds, fit, picture.crop, [region.width, region.height]);
        let (whole, tint) =
            (picture.fit.map_or(picture.bounds, fitted), self.scene().colors(&picture.tint));
        Some((
            self.request(WholePicture::Region { region, tint: tint.into() }, treatment, whole),
            whole,
        ))
    }

    fn artwork(&mut self, source: &ArtSource, bounds: Rect) -> Traced {
        let (picture, whole) = match source {
            ArtSource::Absent => return Ok(Vec::new()),
            &ArtSource::Chunk { id, fit, crop } => {
                let largest = art_level(self.blob, id, u32::MAX)?;
                (
                    WholePicture::Artwork(id),
                    framed(bounds, fit, crop, [largest.width, largest.height]),
                )
            }
            ArtSource::Placeholder { seed, colors } => {
                let colors = self.scene().colors(colors).into();
                (WholePicture::Placeholder { seed: *seed, colors }, bounds)
            }
        };
        Ok(cropped(self.request(picture, self.treatment(low_ink::WASH), whole), whole, bounds))
    }

    fn text(&mut self, text: &'a TextBlock) -> Vec<Item> {
        let (scene, is_low_ink) = (self.scene(), self.is_low_ink);
        let ink = |color: Color| if is_low_ink { Color::BLACK } else { color };
        let on_line = |bounds: Rect, baseline: f32| bounds.moved_by(Point { x: 0.0, y: baseline });
        let rules =
            scene.rules(text).iter().map(|rule| (on_line(rule.bounds, rule.baseline), rule.color));
        let lettering = lettering(self.prepared, scene, text);
        let (runs, mut items) = (runs(&lettering, text), Vec::new());
        if let Some(outline) = text.outline.filter(|outline| outline.width > 0.0 && !is_low_ink) {
            let color = outline.color.with_alpha(u8::MAX);
            let grown = |(bounds, _): (Rect, _)| bounds.grown(outline.width * text.fit.size);
            items.extend(rules.clone().filter_map(|rule| shape::filled_box(grown(rule), color)));
            items.extend(runs.iter().map(|(run, _)| Item::Outline {
                run: run.clone(),
                color,
                width: outline.width * run.size,
            }));
            // The outlines of neighbours overlap, so a translucent one is faded as a whole.
            let opacity = f32::from(outline.color.alpha) / 255.0;
            items = within((opacity < 1.0).then_some(Effect::Opacity(opacity)), items);
        }
        items.extend(rules.filter_map(|(bounds, color)| shape::filled_box(bounds, ink(color))));
        items.extend(runs.into_iter().map(|(run, color)| Item::Text(run, ink(color))));
        items.extend(lettering.boxes.iter().filter_map(|&(bounds, color)| {
            shape::edge_line(bounds, Contour::Square, ink(color), bounds.width / BOX_LINES_ACROSS)
        }));
        for picture in scene.inline_pictures(text) {
            let Some(&region) = self.prepared.resources.inline_region(picture.source) else {
                continue;
            };
            // A symbol is read as a word is, so a sketch leaves it all of its ink.
            let (bounds, treatment) =
                (on_line(picture.bounds, picture.baseline), self.treatment(1.0));
            let id =
                self.request(WholePicture::Region { region, tint: Vec::new() }, treatment, bounds);
            items.push(Item::Image(id, bounds));
        }
        items
    }

    /// The texts in a group that is painted as pixels, in clear ink, so that a search finds them.
    fn unseen_words(&self, tree: Tree<'a>) -> Vec<Item> {
        let mut items = Vec::new();
        if let Some(text) = self.scene().text_of(tree.root()) {
            let runs = runs(&lettering(self.prepared, self.scene(), text), text);
            items.extend(runs.into_iter().map(|(run, color)| Item::Text(run, color.with_alpha(0))));
        }
        items.extend(
            tree.children()
                .flat_map(|child| within(turn_of(child.root()), self.unseen_words(child))),
        );
        items
    }

    fn shadow(&mut self, tree: Tree<'_>, shadow: Shadow) -> Result<Item, Diagnostic> {
        let group = tree.root();
        let casting = self.shown_to(group).grown(shadow.spread() + shadow.offset.length());
        let most = PIXELS_A_BLUR / shadow.blur;
        let scale = Scale { x: self.scale.x.min(most), y: self.scale.y.min(most) };
        let area = PixelRect::touching(group.shaded_reach().confined_to(casting), scale).grown(1);
        let bitmap = self.paint(ScenePart::Shadow(tree), scale, area)?;
        let store = |bitmap| StoredImage::of_color(&bitmap, shadow.color).map(Some);
        let id =
            self.images.add_painted(bitmap, u32::from_be_bytes(shadow.color.to_bytes()), store)?;
        Ok(Item::Image(id, area.in_units(scale)))
    }

    /// The pixels that the runtime paints for some of the scene.
    fn painted(&mut self, part: ScenePart<'_>, area: Rect) -> Result<Item, Diagnostic> {
        let margin = self.scene().canvas.size.width * FINISH_MARGIN;
        let area = PixelRect::touching(area.grown(margin), self.scale);
        let bitmap = self.paint(part, self.scale, area)?;
        self.stored(bitmap, self.dpi, area.in_units(self.scale))
    }

    /// Some pixels, of which `dpi` make an inch, stretched over a box.
    pub fn stored(&self, bitmap: Bitmap, dpi: f32, bounds: Rect) -> Result<Item, Diagnostic> {
        let id =
            self.images.add_painted(bitmap, 0, |bitmap| StoredImage::of_bitmap(bitmap, dpi))?;
        Ok(Item::Image(id, bounds))
    }

    pub fn paint(
        &mut self,
        part: ScenePart<'_>,
        scale: Scale,
        area: PixelRect,
    ) -> Result<Bitmap, Diagnostic> {
        let pixels = self.renderer.paint_part(self.blob, self.finished, part, scale, area);
        Ok(Bitmap { pixels: pixels.map_err(failed)?, width: area.width, height: area.height })
    }
}

fn runs(lettering: &Lettering<'_>, text: &TextBlock) -> Vec<(GlyphRun, Color)> {
    let runs = lettering.lines.iter().flat_map(|line| line.chunk_by(|a, b| a.style == b.style));
    runs.map(|run| (GlyphRun::new(run, text.fit.squeeze), run[0].style.color)).collect()
}

fn turn_of(group: &Group) -> Option<Effect> {
    (!group.turn().is_none()).then(|| Effect::Transform(to_transform(group.turn())))
}

/// The clip that keeps a picture in its box, if it needs one.
fn crop_to(bounds: Rect, whole: Rect) -> Option<Effect> {
    if bounds.holds(whole, 0.01) { None } else { shape::clip(bounds, Contour::Square) }
}

fn cropped(id: ImageId, whole: Rect, bounds: Rect) -> Vec<Item> {
    within(crop_to(bounds, whole), vec![Item::Image(id, whole)])
}

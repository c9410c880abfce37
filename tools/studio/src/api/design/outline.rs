//! `/api/outline`: the elements of one side of a card, with where each lies and where it is written.

use super::case_sources::{CaseSources, Source};
use super::properties::{self, PropertyJson, TargetJson};
use super::{compile, lay_out, style_of};
use crate::Context;
use crate::census::CaseId;
use crate::edit::{Address, Crop, Edit, Previewed, Step, fingerprint};
use crate::http::{Params, Refusal, Reply, json_reply};
use cardpress_core::blob::{Blob, CardView};
use cardpress_core::format::art::levels;
use cardpress_core::layout::SceneBuilder;
use cardpress_core::model::geometry::{Point, Rect, RectExt};
use cardpress_core::model::ids::ElementId;
use cardpress_core::model::layout::{ArtFit, Canvas, Case, Content, Direction, Placement};
use cardpress_core::model::schema::ID;
use cardpress_core::model::transform::Transform;
use cardpress_core::scene::{ArtSource, Group, Leaf, Scene};
use cardpress_interchange::export::print::SAFE_MM;
use cardpress_source::yaml::Node;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct OutlineJson<'a> {
    /// The card's width and height, its bleed, and how far inside the cut text is safe, in card units.
    size: [f32; 2],
    bleed: f32,
    safe: Option<f32>,
    /// The list that a new element is added to.
    list: Address,
    /// The names of the layout's own text styles and families.
    styles: Vec<&'a str>,
    fonts: Vec<&'a str>,
    /// From back to front, each before those inside it.
    elements: Vec<ElementJson<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ElementJson<'a> {
    /// An element that the file gives no name has none.
    name: Option<&'a str>,
    kind: &'static str,
    /// The index of its container in the same list.
    parent: Option<usize>,
    case: CaseId,
    is_drawn: bool,
    /// The element as a whole, and the case of it that this card has.
    whole: TargetJson,
    here: TargetJson,
    fingerprint: String,
    /// Its `[x, y, width, height]` from its container's corner.
    #[serde(rename = "box")]
    bounds: [f32; 4],
    /// A row or a column gives it its place.
    is_in_flow: bool,
    rotate: f32,
    /// Where that corner lies on the card, and how many degrees the container is turned by.
    corner: [f32; 2],
    container_rotate: f32,
    /// The fields that it prints, and the face that it has them from.
    fields: Vec<&'a str>,
    face: Option<usize>,
    art: Option<ArtJson<'a>>,
    properties: BTreeMap<&'static str, PropertyJson>,
}

/// An artwork that fills its box, and so can be dragged and zoomed in it.
#[derive(Serialize)]
struct ArtJson<'a> {
    picture: &'a str,
    /// Its width over its height.
    aspect: f32,
    focus: [f32; 2],
    zoom: f32,
    written: Crop,
}

pub(crate) fn get(context: &Context, params: &Params) -> Result<Reply, Refusal> {
    let (game, id) = (context.library.game(params)?, params.number("id")?);
    let language = params.all("lang").last();
    // The last build may be older than the layout's file, and the places in that must be exact.
    let edit = Edit { language: language.map(String::from), ..Edit::default() };
    let (previewed, database) = compile(context, &game, &edit, &[id])?;
    let broken = || Refusal::conflict("this card or the layout has an error");
    let (preview, database) = previewed.preview.as_ref().zip(database).ok_or_else(broken)?;
    let blob: &Blob = language.map_or(Ok(&database), |tag| database.in_language(tag))?.as_ref();
    let whole = blob
        .card(blob.row_of(id).ok_or_else(|| Refusal::missing(format!("there is no card {id}")))?);
    let card = whole.sides().nth(params.number_or("side", 0)?).unwrap_or(whole);

    let (style, is_back) = (style_of(card, params)?, params.text("back") == "1");
    let mut builder = SceneBuilder::default();
    lay_out(card, params, is_back, &mut builder)?;
    let root = previewed.saved_layout().ok_or_else(broken)?;
    let key = |key: &str| Step::Key(key.into());
    let is_default = style.name == preview.design.layout.card_styles[0].name;
    let holder =
        Address(if is_default { Vec::new() } else { vec![key("card_styles"), key(&style.name)] });
    // A card style with no back of its own shows the default's, which a new list would hide.
    let has_list = !is_back || holder.then(key("back")).find(root).is_some();
    let list = if has_list { holder } else { Address::default() }.then(key(if is_back {
        "back"
    } else {
        "elements"
    }));

    let sources = CaseSources::new(&preview.design, root);
    let mut outliner = Outliner {
        sources,
        previewed: &previewed,
        card,
        scene: builder.scene(),
        elements: Vec::new(),
    };
    let top = Container { index: None, group: None, address: list.clone() };
    for &element in if is_back { &style.back } else { &style.front } {
        outliner.add(element, &top);
    }
    let Canvas { size, print, bleed, .. } = style.canvas;
    let names = |section: &str| {
        root.get(section).map_or(&[][..], Node::entries).iter().map(|entry| entry.name()).collect()
    };
    Ok(json_reply(&OutlineJson {
        size: size.into(),
        bleed,
        safe: print.map(|print| SAFE_MM * size.width / print.width),
        list,
        styles: names("styles"),
        fonts: names("fonts"),
        elements: outliner.elements,
    }))
}

struct Outliner<'a> {
    sources: CaseSources<'a>,
    previewed: &'a Previewed,
    card: CardView<'a>,
    scene: &'a Scene,
    elements: Vec<ElementJson<'a>>,
}

/// What an element lies in. The card itself has no index and no group.
struct Container<'a> {
    index: Option<usize>,
    group: Option<&'a Group>,
    address: Address,
}

impl<'a> Outliner<'a> {
    /// Adds an element, and those inside it. Of one that is repeated, the first copy is given.
    fn add(&mut self, id: ElementId, container: &Container<'a>) -> Option<()> {
        let (sources, element) = (&self.sources, self.sources.design.layout.element(id));
        let group = self.scene.groups.iter().find(|group| group.origin.element == id);
        // With no group, the last case is the likeliest, as it is the one for all other cards.
        let index = group.map_or(element.cases.len().checked_sub(1)?, |group| group.origin.case);
        let (case_id, case) = (CaseId { element: id.index(), case: index }, &element.cases[index]);
        let written = sources.written(case_id)?;
        let whole = sources.map(written.element, &container.address)?;
        let here = sources.map(written.case, &whole.address).unwrap_or_else(|| whole.clone());

        let frame = container.group.map_or(self.scene.canvas.size.to_rect(), |group| group.bounds);
        let turn = container.group.map_or(Transform::NONE, |group| group.transform);
        let from_corner = |bounds: Rect| bounds.moved_by(Point { x: -frame.x, y: -frame.y });
        let bounds = match case.placement {
            Placement::Fixed(bounds) => bounds,
            Placement::Parent => from_corner(frame),
            Placement::Bleed => from_corner(self.scene.canvas.bleed_box()),
            Placement::InFlow(_) => {
                group.map(|group| from_corner(group.bounds)).unwrap_or_default()
            }
        };
        let corner = turn.apply(frame.origin());
        let each = element.each.as_ref().and_then(|each| each.field);
        let inherited = container.index.filter(|_| matches!(case.content, Content::Text(_)));
        let mut fields = self.field_names(case, each);
        if fields.is_empty() {
            // A text inside an `each` prints a part of that one's field.
            fields = inherited.map(|index| self.nearest_fields(index)).unwrap_or_default();
        }
        let uses_of_whole = sources.cases_where(|other| other.element == written.element);
        let uses_of_case = sources
            .cases_where(|other| other.case == written.case && other.element == written.element);
        let inner =
            Container { index: Some(self.elements.len()), group, address: here.address.clone() };
        self.elements.push(ElementJson {
            name: whole.map.get("name").and_then(Node::as_str),
            kind: kind(case),
            parent: container.index,
            case: case_id,
            is_drawn: group.is_some(),
            properties: properties::all(
                sources,
                (case, written),
                [&here, &whole],
                group.map(|group| (self.scene, group)),
            ),
            fingerprint: fingerprint(whole.map),
            whole: Source { located: whole, uses: uses_of_whole }.into(),
            here: Source { located: here, uses: uses_of_case }.into(),
            bounds: [bounds.x, bounds.y, bounds.width, bounds.height],
            is_in_flow: matches!(case.placement, Placement::InFlow(_)),
            rotate: case.decoration.rotation,
            corner: [corner.x, corner.y],
            container_rotate: turn.degrees,
            fields,
            face: group.and_then(|group| group.origin.face),
            art: group.and_then(|group| self.art(group)),
        });
        for &child in case.content.children() {
            self.add(child, &inner);
        }
        Some(())
    }

    /// The fields that a case shows, and that a card can give.
    fn field_names(&self, case: &Case, each: Option<usize>) -> Vec<&'a str> {
        let shown: Vec<usize> = match &case.content {
            Content::Text(text) => text.fields().collect(),
            Content::Image(image) => image.fields().collect(),
            Content::Repeat(repeat) => vec![repeat.count_field],
            Content::Art(art) => art.field.into_iter().collect(),
            Content::Shape | Content::Group(_) | Content::Flow(_) => Vec::new(),
        };
        let fields = self.card.blob().schema.fields.iter().enumerate();
        let given = fields.filter(|(field, def)| {
            *field != ID && !def.in_play && (shown.contains(field) || each == Some(*field))
        });
        given.map(|(_, def)| &*def.name).collect()
    }

    /// The fields of the nearest container that has some.
    fn nearest_fields(&self, index: usize) -> Vec<&'a str> {
        let containers = std::iter::successors(Some(index), |&index| self.elements[index].parent);
        containers
            .map(|index| self.elements[index].fields.clone())
            .find(|fields| !fields.is_empty())
            .unwrap_or_default()
    }

    fn art(&self, group: &Group) -> Option<ArtJson<'a>> {
        let (chunk, crop) = self.scene.leaves(group).iter().find_map(|leaf| match leaf {
            Leaf::Artwork(artwork) => match artwork.source {
                ArtSource::Chunk { id, fit: ArtFit::Cover, crop } => Some((id, crop)),
                _ => None,
            },
            _ => None,
        })?;
        let blob = self.card.blob();
        let mut artworks = blob.prepared_layout().ok()?.resources.pictures.artworks();
        let (picture, _) = artworks.find(|(_, art)| art.chunk == chunk)?;
        let largest = levels(blob.art_levels(chunk).ok()?).next()?;
        let focus = crop.focus.unwrap_or(Point::MIDDLE);
        Some(ArtJson {
            picture,
            aspect: largest.width as f32 / largest.height as f32,
            focus: [focus.x, focus.y],
            zoom: crop.zoom,
            written: self.previewed.crop_of(picture),
        })
    }
}

fn kind(case: &Case) -> &'static str {
    match &case.content {
        Content::Shape => "shape",
        Content::Image(_) | Content::Repeat(_) => "picture",
        Content::Art(_) => "art",
        Content::Text(_) => "text",
        Content::Group(_) => "group",
        Content::Flow(flow) if flow.direction == Direction::Row => "row",
        Content::Flow(_) => "column",
    }
}

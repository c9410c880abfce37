//! The files that a layout names for its frames and symbols, and the sizes to bake them at.

use super::picture::PICTURES;
use super::{ImageOrigin, Resolver};
use crate::cards::ART_FOLDER;
use cardpress_core::model::geometry::{PixelRect, Point};
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::layout::{ArtFit, Image, Segment, Selector, comparable_name};
use cardpress_core::model::pictures::Crop;
use cardpress_core::model::schema::{FieldDef, FieldKind};
use cardpress_source::diagnostic::{DiagnosticExt, Place, PlaceExt};
use cardpress_source::yaml::Node;
use std::collections::BTreeMap;

/// The most names that one `image:` may stand for. Each is looked for.
const MAX_CHOICES: usize = 4096;
/// Frames and symbols are baked at four bytes a pixel. A few dozen fit at the largest size.
const MAX_TOTAL_PIXELS: u64 = 2_000_000_000;

/// A file, at the size that it is drawn on a card `max_width` wide.
#[derive(Clone, Debug)]
pub struct PictureUse {
    /// Its name among the game's assets.
    pub file: String,
    pub sizing: Sizing,
    pub place: Place,
}

/// How many pixels a picture is baked at. A size is a width and a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizing {
    Stretch([u32; 2]),
    /// The picture is whole, and centred on a clear ground.
    Contain([u32; 2]),
    /// The picture keeps its shape, and just fits in this size.
    Within([u32; 2]),
    /// The picture keeps its shape, and just covers this size.
    Cover([u32; 2]),
    /// The picture is as wide as its shape makes it.
    Height(u32),
}

impl Sizing {
    /// A width and a height that are near those of the baked picture.
    pub fn size(self) -> [u32; 2] {
        match self {
            Self::Stretch(size) | Self::Contain(size) | Self::Within(size) | Self::Cover(size) => {
                size
            }
            Self::Height(height) => [height; 2],
        }
    }
}

/// How an element's picture lies in its box.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// With `None`, it is stretched.
    pub fit: Option<ArtFit>,
    pub focus: Option<Point>,
    /// The most pixels that the box has.
    pub pixels: PixelRect,
    /// The box has just that size on every card.
    pub is_exact: bool,
}

impl Framing {
    fn sizing(self, crop: Crop) -> Sizing {
        let size = [self.pixels.width, self.pixels.height];
        match self.fit {
            None => Sizing::Stretch(size),
            Some(ArtFit::Contain) if self.is_exact => Sizing::Contain(size),
            Some(ArtFit::Contain) => Sizing::Within(size),
            Some(ArtFit::Cover) => {
                Sizing::Cover(size.map(|side| (side as f32 * crop.zoom).ceil() as u32))
            }
        }
    }
}

impl Resolver<'_, '_> {
    /// Refuses the picture that takes them all past [`MAX_TOTAL_PIXELS`].
    pub(super) fn check_pictures(&mut self) {
        let mut total = 0;
        let past = self.design.pictures.iter().find(|picture| {
            let [width, height] = picture.sizing.size();
            total += u64::from(width) * u64::from(height);
            total > MAX_TOTAL_PIXELS
        });
        self.reader.report.extend(past.map(|picture| {
            let message = "the frames and symbols come to over the limit of 2 billion pixels";
            picture
                .place
                .error(message)
                .with_hint("share tinted layers, or ask for a smaller width")
        }));
    }

    /// Asks for a picture to be baked, unless it is already asked for at that size.
    pub(super) fn use_picture(&mut self, file: &str, sizing: Sizing, place: Place) -> RegionId {
        let pictures = &mut self.design.pictures;
        let known = pictures.iter().position(|known| known.file == file && known.sizing == sizing);
        RegionId::new(known.unwrap_or_else(|| {
            pictures.push(PictureUse { file: file.into(), sizing, place });
            pictures.len() - 1
        }))
    }

    /// The true name of the asset that a value names.
    pub(super) fn asset(&mut self, node: &Node<'_>, within: &str, typed: &str) -> Option<String> {
        let found = self.assets.find(within, typed).map(|(name, _)| format!("{within}{name}"));
        let found = found.or_else(|why| {
            self.assets.find("", typed).map(|(name, _)| name.into()).map_err(|_| why)
        });
        found
            .map_err(|why| self.assets.explain(within, typed, why))
            .map_or_else(|(message, hint)| self.reader.fail(node, message, hint), Some)
    }

    /// Reads the name of an image, which may have `${field}`s in it.
    pub(super) fn image_files(
        &mut self,
        node: &Node<'_>,
        framing: Framing,
    ) -> Option<(Image, ImageOrigin)> {
        let (segments, place) = (self.template(node)?, self.reader.place(node));
        let Some((selectors, names)) = self.numbered_names(&segments) else {
            let matches = self.matching_files(node, &segments)?;
            let files: Vec<_> = matches.values().cloned().collect();
            let image = self.bake_choices(files.iter().map(|file| Some(&**file)), framing, &place);
            let image = Image { pattern: segments, names: matches.into_keys().collect(), ..image };
            return Some((image, ImageOrigin { place, files }));
        };
        let assets = self.assets;
        // A value that no card has needs no file, so an absent one is an error only when drawn.
        let find = |name: &String| {
            let spellings = [name.clone(), name.replace(' ', "-"), name.replace(' ', "_")];
            spellings.iter().find_map(|name| assets.find("", name).ok()).map(|(name, _)| name)
        };
        let files: Vec<_> = names.iter().map(find).collect();
        if files.iter().all(Option::is_none) {
            self.asset(node, "", &names[0])?;
        }
        let image = Image { selectors, ..self.bake_choices(files.into_iter(), framing, &place) };
        Some((image, ImageOrigin { place, files: names }))
    }

    /// The image that always shows one of the game's files.
    pub(super) fn one_file(
        &mut self,
        file: String,
        framing: Framing,
        place: Place,
    ) -> (Image, ImageOrigin) {
        let image = self.bake_choices([Some(&*file)].into_iter(), framing, &place);
        (image, ImageOrigin { place, files: vec![file] })
    }

    /// Asks for each file that there is to be baked, and gives an image with those choices.
    fn bake_choices<'f>(
        &mut self,
        files: impl Iterator<Item = Option<&'f str>>,
        framing: Framing,
        place: &Place,
    ) -> Image {
        let mut image = Image { fit: framing.fit, ..Image::default() };
        for file in files {
            let crop =
                file.and_then(|file| self.design.crops.get(file)).copied().unwrap_or_default();
            image
                .crops
                .extend((framing.fit == Some(ArtFit::Cover)).then(|| crop.or_focus(framing.focus)));
            image
                .choices
                .push(file.map(|file| self.use_picture(file, framing.sizing(crop), place.clone())));
        }
        image
    }

    /// Spells out every name that an image stands for. It gives `None` if a field in it has too many
    /// values for that.
    fn numbered_names(&self, segments: &[Segment]) -> Option<(Vec<Selector>, Vec<String>)> {
        let (mut selectors, mut names) = (Vec::new(), vec![String::new()]);
        for Segment { literal, field, .. } in segments {
            names.iter_mut().for_each(|name| name.push_str(literal));
            let Some(field) = *field else { continue };
            let (first, words) =
                values(&self.context.schema.fields[field], MAX_CHOICES / names.len())?;
            names = names
                .iter()
                .flat_map(|name| words.iter().map(move |word| format!("{name}{word}")))
                .collect();
            selectors.push(Selector { field, first, count: words.len() as u32 });
        }
        Some((selectors, names))
    }

    /// Each picture that some values could make a name stand for, by its comparable name. They are
    /// all baked, so that a game can change those values in play.
    fn matching_files(
        &mut self,
        node: &Node<'_>,
        segments: &[Segment],
    ) -> Option<BTreeMap<String, String>> {
        let literals = Vec::from_iter(
            segments.iter().map(|segment| String::from_iter(comparable_name(&segment.literal))),
        );
        let ends_with_field = segments.last().is_some_and(|last| last.field.is_some());
        let may_be_art = literals[0].starts_with(ART_FOLDER);
        let mut matches = BTreeMap::new();
        for (name, file) in &self.assets.files {
            let comparable = String::from_iter(comparable_name(name));
            let is_candidate =
                file.has_extension(&PICTURES) && (may_be_art || !name.starts_with(ART_FOLDER));
            if is_candidate && has_parts(&comparable, &literals, ends_with_field) {
                matches.entry(comparable).or_insert_with(|| name.clone());
            }
        }
        match matches.len() {
            0 => {
                let message = format!("no picture in {} has a name like this", self.assets.shown);
                self.reader.fail(
                    node,
                    message,
                    "give its folder and its extension, as in `icons/${name}.svg`",
                )
            }
            1..=MAX_CHOICES => Some(matches),
            _ => {
                let message = format!("this stands for more than {MAX_CHOICES} pictures");
                self.reader.fail(node, message, "for a picture of each card's own, use `art`")
            }
        }
    }
}

/// The number of a field's first value, and each value as a file's name spells it. It gives `None`
/// unless the field has a known few, and at most `room`.
fn values(def: &FieldDef, room: usize) -> Option<(i64, Vec<String>)> {
    let (first, words): (_, Vec<_>) = match (def.kind, def.min, def.max) {
        (FieldKind::Enum, ..) => {
            (0, def.variants.iter().map(|variant| variant.name.clone()).collect())
        }
        (FieldKind::Boolean, ..) => (0, vec!["false".into(), "true".into()]),
        (FieldKind::Integer, Some(min), Some(max)) => {
            (min, (min..=max).take(room + 1).map(|value| value.to_string()).collect())
        }
        _ => return None,
    };
    (words.len() <= room).then_some((first, words))
}

/// Whether a name starts with the first of some parts, and has the others in order. It ends with the
/// last, unless it `is_open` there.
fn has_parts(name: &str, parts: &[String], is_open: bool) -> bool {
    let (end, parts) = match parts.split_last() {
        Some((last, others)) if !is_open => (&**last, others),
        _ => ("", parts),
    };
    let inside = name.strip_suffix(end).and_then(|name| name.strip_prefix(&parts[0]));
    let find = |rest: &str, part: &String| rest.find(part).map(|at| at + part.len());
    inside.is_some_and(|inside| {
        parts[1..]
            .iter()
            .try_fold(0, |done, part| Some(done + find(&inside[done..], part)?))
            .is_some()
    })
}

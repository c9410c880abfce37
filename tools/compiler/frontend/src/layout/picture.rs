//! The frames and symbols that a layout names, one for each value of the fields in the name.

use super::keys::image;
use super::{Origin, Resolver};
use cardpress_core::model::geometry::PixelRect;
use cardpress_core::model::ids::RegionId;
use cardpress_core::model::layout::{Image, Segment, Selector};
use cardpress_core::model::schema::FieldKind;
use cardpress_source::diagnostic::{DiagnosticExt, Place, PlaceExt};
use cardpress_source::yaml::{Node, Table};

/// The most names that one `image:` may stand for. Each is looked for.
const MAX_CHOICES: u64 = 4096;
/// Frames and symbols are held raw, at four bytes a pixel. A few dozen fit at the largest size.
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
    /// The picture is as wide as its shape makes it.
    Height(u32),
}

/// What an image's `fit` may say.
#[derive(Clone, Copy)]
pub enum PictureFit {
    Stretch,
    Contain,
}

impl Resolver<'_, '_> {
    /// The sizing of the picture that an element draws in a box of so many pixels.
    pub(super) fn sizing(&mut self, table: &Table<'_>, pixels: PixelRect) -> Option<Sizing> {
        let size = [pixels.width, pixels.height];
        Some(match image::FIT.read_or(&mut self.reader, table, PictureFit::Stretch)? {
            PictureFit::Stretch => Sizing::Stretch(size),
            PictureFit::Contain => Sizing::Contain(size),
        })
    }

    /// Refuses the picture that takes them all past [`MAX_TOTAL_PIXELS`].
    pub(super) fn check_pictures(&mut self) {
        let mut total = 0;
        let past = self.design.pictures.iter().find(|picture| {
            let [width, height] = match picture.sizing {
                Sizing::Stretch(size) | Sizing::Contain(size) => size,
                Sizing::Height(height) => [height; 2],
            };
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
    pub(super) fn image(
        &mut self,
        node: &Node<'_>,
        table: &Table<'_>,
        sizing: Sizing,
        origin: &mut Origin,
    ) -> Option<Image> {
        let segments = self.template(node)?;
        let (mut selectors, mut names) = (Vec::new(), vec![String::new()]);
        for Segment { literal, field, .. } in &segments {
            names.iter_mut().for_each(|name| name.push_str(literal));
            let Some(field) = *field else { continue };
            let (selector, words) = self.selector(node, field, MAX_CHOICES / names.len() as u64)?;
            names = names
                .iter()
                .flat_map(|name| words.iter().map(move |word| format!("{name}{word}")))
                .collect();
            selectors.push(selector);
        }
        origin.place = self.reader.place(node);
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
        let mut use_file = |file| self.use_picture(file, sizing, origin.place.clone());
        let choices = files.into_iter().map(|file| file.map(&mut use_file)).collect();
        origin.files = names;
        let tint = image::TINT.read(&mut self.reader, table).unwrap_or_default();
        Some(Image { selectors, choices, tint })
    }

    /// Gives a field's selector, and each of its values as a file's name spells it. The field may
    /// have at most `room` values.
    fn selector(
        &mut self,
        node: &Node<'_>,
        field: usize,
        room: u64,
    ) -> Option<(Selector, Vec<String>)> {
        let def = &self.schema.fields[field];
        let (first, last) = match (def.kind, def.min, def.max) {
            (FieldKind::Enum, ..) => (0, def.variants.len() as i64 - 1),
            (FieldKind::Boolean, ..) => (0, 1),
            (FieldKind::Integer, Some(min), Some(max)) => (min, max),
            _ => {
                let hint = "use an enum, a boolean, or an integer with `min` and `max`; for a picture of each card's own, use `art`";
                return self.reader.fail(
                    node,
                    format!("`{}` cannot choose a picture", def.name),
                    hint,
                );
            }
        };
        if last.abs_diff(first) >= room {
            let message = format!("this stands for more than {MAX_CHOICES} pictures");
            return self.reader.fail(node, message, "for a picture of each card's own, use `art`");
        }
        let word = |value: i64| match def.kind {
            FieldKind::Enum => def.variants[value as usize].name.clone(),
            FieldKind::Boolean => (value == 1).to_string(),
            _ => value.to_string(),
        };
        let words: Vec<_> = (first..=last).map(word).collect();
        Some((Selector { field, first, count: words.len() as u32 }, words))
    }
}

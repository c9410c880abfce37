//! The frames and symbols that a layout names, one for each value of the fields in the name.

use super::{Origin, Resolver, color};
use crate::Place;
use crate::source::{Node, Table};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::layout::{NO_IMAGE, Picture, Selector, Span};

/// The most names that one `image:` may stand for. Each is looked for.
const MAX_CHOICES: u64 = 4096;
/// Frames and symbols are held raw, at four bytes a pixel. A few dozen fit at the largest size.
const MAX_TOTAL_PIXELS: u64 = 2_000_000_000;

/// A file, at the size that it is drawn on a card `max_width` wide.
#[derive(Clone, Debug)]
pub(crate) struct PictureUse {
    /// In the game's assets.
    pub file: String,
    pub sizing: Sizing,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sizing {
    Stretch([u32; 2]),
    /// Whole, and centred on a clear ground.
    Contain([u32; 2]),
    /// As wide as its shape makes it.
    Height(u32),
}

impl Resolver<'_, '_> {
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

    pub(super) fn use_picture(&mut self, file: &str, sizing: Sizing, place: Place) -> u32 {
        let pictures = &mut self.design.pictures;
        let known = pictures.iter().position(|known| known.file == file && known.sizing == sizing);
        known.unwrap_or_else(|| {
            pictures.push(PictureUse { file: file.into(), sizing, place });
            pictures.len() - 1
        }) as u32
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

    pub(super) fn picture(
        &mut self,
        node: &Node<'_>,
        table: &Table<'_>,
        sizing: Sizing,
        origin: &mut Origin,
    ) -> Option<Picture> {
        let spans = self.template(node)?;
        let (mut selectors, mut names) = (Vec::new(), vec![String::new()]);
        for Span { literal, field, .. } in &spans {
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
        let image = |file: Option<&str>| {
            file.map_or(NO_IMAGE, |file| self.use_picture(file, sizing, origin.place.clone()))
        };
        let images = files.into_iter().map(image).collect();
        origin.files = names;
        Some(Picture { selectors, images, tint: color::ramp(&mut self.reader, table.get("tint")) })
    }

    /// A field's values, as a file's name spells them.
    fn selector(
        &mut self,
        node: &Node<'_>,
        field: u32,
        room: u64,
    ) -> Option<(Selector, Vec<String>)> {
        let def = &self.schema.fields[field as usize];
        let (first, last) = match (def.kind(), def.min, def.max) {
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
        let word = |value: i64| match def.kind() {
            FieldKind::Enum => def.variants[value as usize].name.clone(),
            FieldKind::Boolean => (value == 1).to_string(),
            _ => value.to_string(),
        };
        let words: Vec<_> = (first..=last).map(word).collect();
        Some((Selector { field, first, count: words.len() as u32 }, words))
    }
}

//! A picture that is dropped onto the page. Only its bytes and the words of its name are used.

use super::change::{Change, Edit, Value, ValueChange};
use super::error::EditError;
use super::files::{FileName, Top};
use cardpress_frontend::cards::ART_FOLDER;
use cardpress_frontend::read::Sources;
use cardpress_interchange::export::slug;
use cardpress_interchange::picture_extension;

/// A photograph straight from a camera is smaller.
pub const MAX_UPLOAD_BYTES: usize = 32 << 20;
/// Where a picture goes that is for the layout, and not for one card.
const FRAMES_FOLDER: &str = "frames/";

/// In the edit that goes with it, an empty name stands for this picture.
pub struct Upload<'a> {
    /// What the designer calls the file.
    pub name: &'a str,
    pub bytes: &'a [u8],
}

impl Upload<'_> {
    /// Chooses a file for the picture that replaces no other, and puts its name in the edit.
    pub(super) fn name_in(
        &self,
        edit: &mut Edit,
        sources: &Sources,
    ) -> Result<FileName, EditError> {
        let extension = picture_extension(self.bytes)
            .filter(|known| ["png", "jpg", "webp", "svg"].contains(known));
        let Some(extension) = extension else {
            return Err(EditError::failed(
                "this file is not a picture that a card can show",
                "use PNG, JPEG, WebP or SVG",
            ));
        };
        let is_art = matches!(edit.changes[..], [Change::Value(_)]);
        let folder = if is_art { ART_FOLDER } else { FRAMES_FOLDER };
        let stem = slug(self.name.rsplit_once('.').map_or(self.name, |(stem, _)| stem));
        let mut names = (1..).map(|number| match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        });
        let is_free = |name: &String| match sources.assets.find(folder, name) {
            Ok((_, file)) => file.read().is_ok_and(|bytes| bytes == self.bytes),
            Err(_) => true,
        };
        let name = names.find(is_free).unwrap_or_default();
        match &mut edit.changes[..] {
            [Change::Value(ValueChange { to: Some(Value::List(items)), .. })] => {
                items
                    .iter_mut()
                    .filter(|item| item.is_empty())
                    .for_each(|item| item.clone_from(&name));
            }
            [Change::Add { element, .. }] => element.image = Some(format!("{folder}{name}")),
            _ => {
                return Err(EditError::failed("this edit takes no picture", "drop it onto a card"));
            }
        }
        Ok(FileName::new(sources, Top::Assets, &format!("{folder}{name}")))
    }
}

//! What a build asked to have baked. A preview asks for the same, so that it need bake nothing.

use crate::characters::Characters;
use crate::check::Checked;
use crate::layout::{PictureUse, Sizing};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct BakedNeeds {
    /// The characters of all the cards, by the tag of their language.
    characters: BTreeMap<String, Characters>,
    pictures: Vec<PictureUse>,
}

impl BakedNeeds {
    pub fn of(checked: &Checked) -> Self {
        let mut needs = Self::default();
        for localization in &checked.localizations {
            let all = needs.characters.entry(localization.schema.language.clone()).or_default();
            localization.files.iter().for_each(|file| all.merge(&file.characters));
        }
        // Each language adds its pictures to those of the one before, so the last has them all.
        let last = checked.localizations.last();
        Self {
            pictures: last.map(|last| last.design.pictures.clone()).unwrap_or_default(),
            ..needs
        }
    }

    /// Gives a few cards the fonts of the whole game, and each picture a size that it was baked at.
    /// A picture whose box is being dragged is then scaled, and is sharp again once it is saved.
    pub fn impose_on(&self, checked: &mut Checked) {
        for localization in &mut checked.localizations {
            if let Some(all) = self.characters.get(&localization.schema.language) {
                localization.design.characters.merge(all);
            }
            for picture in &mut localization.design.pictures {
                picture.sizing = self.nearest_sizing(picture).unwrap_or(picture.sizing);
            }
        }
    }

    fn nearest_sizing(&self, wanted: &PictureUse) -> Option<Sizing> {
        let [width, height] = wanted.sizing.size();
        let can_stand_in = |baked: &Sizing| match (*baked, wanted.sizing) {
            // Its margins are baked into it, so it serves only a box of the same shape.
            (Sizing::Contain([across, down]), Sizing::Contain(_)) => {
                (across as f32 * height as f32 / (down as f32 * width as f32) - 1.0).abs() < 0.03
            }
            (baked, wanted) => std::mem::discriminant(&baked) == std::mem::discriminant(&wanted),
        };
        let distance = |baked: &Sizing| {
            let [across, down] = baked.size();
            across.abs_diff(width) + down.abs_diff(height)
        };
        let of_file = self.pictures.iter().filter(|baked| baked.file == wanted.file);
        of_file.map(|baked| baked.sizing).filter(can_stand_in).min_by_key(distance)
    }
}

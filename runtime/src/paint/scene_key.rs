//! Hashing all that decides the pixels of part of a scene, so that they can be cached.

use super::key::Key;
use super::painter::Painter;
use cardpress_core::model::contour::Contour;
use cardpress_core::model::geometry::Rect;
use cardpress_core::model::layout::GradientShape;
use cardpress_core::model::pictures::Crop;
use cardpress_core::scene::{ArtSource, Effects, Group, Leaf, Paint, Picture, Shape, TextBlock};
use cardpress_core::text::shaped::PieceKind;

impl Key {
    pub fn with_bounds(self, bounds: Rect) -> Self {
        self.with_floats(bounds.x, bounds.y).with_floats(bounds.width, bounds.height)
    }

    pub fn with_contour(self, contour: Contour) -> Self {
        match contour {
            Contour::Square => self.with(0),
            Contour::Ellipse => self.with(1),
            Contour::Rounded(corners) => self
                .with_floats(corners.top_left, corners.top_right)
                .with_floats(corners.bottom_right, corners.bottom_left),
        }
    }

    pub fn with_crop(self, Crop { focus, zoom }: Crop) -> Self {
        let key = self.with(zoom.to_bits().into());
        focus.map_or(key, |focus| key.with_floats(focus.x, focus.y))
    }
}

impl Painter<'_> {
    /// The key of some whole trees at this scale. They have no coats, whose pixels change with the light.
    pub(super) fn key_of(&self, groups: &[Group]) -> Key {
        let key = Key::new(self.surface as u64).with_floats(self.scale.x, self.scale.y);
        let key = key.with_pair(self.longest_side, self.uses_full_size.into());
        groups.iter().fold(key, |key, group| {
            let leaves = self.scene.leaves(group);
            let key = key.with_pair(group.descendants as u32, leaves.len() as u32);
            let key = if group.effects.are_none() { key } else { self.with_effects(key, group) };
            leaves.iter().fold(key, |key, leaf| self.with_leaf(key, leaf))
        })
    }

    fn with_effects(&self, key: Key, group: &Group) -> Key {
        let Effects { is_clipped, mask, shadow, rotation, opacity } = &group.effects;
        let key =
            key.with_bounds(group.bounds).with_contour(group.contour).with((*is_clipped).into());
        let key = key.with_floats(*rotation, *opacity);
        let key = mask.as_ref().map_or(key, |mask| self.with_picture(key, mask));
        shadow.map_or(key, |shadow| {
            let key = key.with_floats(shadow.offset.x, shadow.offset.y);
            key.with(shadow.blur.to_bits().into()).with_colors(&[shadow.color])
        })
    }

    fn with_leaf(&self, key: Key, leaf: &Leaf) -> Key {
        let key = key.with_bounds(leaf.bounds());
        match leaf {
            Leaf::Shape(shape) => self.with_paints(key.with_contour(shape.contour), shape),
            Leaf::Picture(picture) => self.with_picture(key, picture),
            Leaf::Artwork(artwork) => match &artwork.source {
                ArtSource::Chunk { id, fit, crop } => {
                    key.with(id.0).with(*fit as u64).with_crop(*crop)
                }
                ArtSource::Placeholder { seed, colors } => {
                    key.with((*seed).into()).with_colors(self.scene.colors(colors))
                }
                ArtSource::Absent => key,
            },
            Leaf::Text(text) => self.with_text(key, text),
        }
    }

    /// Mixes in a shape's fill and its stroke.
    pub(super) fn with_paints(&self, key: Key, shape: &Shape) -> Key {
        let key = shape.fill.as_ref().map_or(key, |fill| self.with_paint(key, fill));
        shape.stroke.as_ref().map_or(key, |stroke| {
            let key = self.with_paint(key.with(stroke.width.to_bits().into()), &stroke.paint);
            stroke.dash.map_or(key, |dash| key.with_floats(dash.length, dash.gap))
        })
    }

    fn with_paint(&self, key: Key, paint: &Paint) -> Key {
        let (shape, stops) = match paint {
            Paint::Solid(color) => return key.with_colors(&[*color]),
            Paint::Gradient { shape, stops } => (*shape, self.scene.stops(stops)),
        };
        let key = match shape {
            GradientShape::Linear(degrees) => key.with_pair(0, degrees.to_bits()),
            GradientShape::ToCorner(corner) => key.with(1).with_floats(corner.x, corner.y),
            GradientShape::Radial(radial) => key
                .with_pair(2 + radial.extent as u32, radial.is_circle.into())
                .with_floats(radial.center.x, radial.center.y),
        };
        stops.iter().fold(key, |key, stop| {
            key.with_pair(stop.position.to_bits(), u32::from_le_bytes(stop.color.to_bytes()))
        })
    }

    fn with_picture(&self, key: Key, picture: &Picture) -> Key {
        let key = key
            .with(self.region(picture.region).map_or(0, |region| region.hash))
            .with(picture.is_repeated.into())
            .with_colors(self.scene.colors(&picture.tint));
        picture.fit.map_or(key, |fit| key.with(fit as u64).with_crop(picture.crop))
    }

    fn with_text(&self, key: Key, text: &TextBlock) -> Key {
        let (scene, content) = (self.scene, self.scene.content(text));
        let mut key = key.with_bounds(text.ink).with_floats(text.fit.size, text.fit.squeeze);
        key = key.with(text.keeps_ink_inside.into());
        if let Some(outline) = text.outline {
            key = key.with(outline.width.to_bits().into()).with_colors(&[outline.color]);
        }
        for style in scene.glyph_styles(text) {
            key = key
                .with(self.resources.fonts[style.font.index()].face.hash)
                .with(style.look.into());
            key = key.with_floats(style.size, style.rise).with_colors(&[style.color]);
        }
        for line in scene.lines(text) {
            key = key.with(line.baseline.to_bits().into());
            for word in content.words(line) {
                key = key.with(word.origin.to_bits().into());
                for piece in
                    content.pieces(word).iter().filter(|piece| piece.kind == PieceKind::Glyph)
                {
                    key = key
                        .with_floats(piece.x, piece.y)
                        .with_pair(piece.look.into(), piece.index.into());
                }
            }
        }
        for rule in scene.rules(text) {
            key = key.with_bounds(rule.bounds).with(rule.baseline.to_bits().into());
            key = key.with_colors(&[rule.color]);
        }
        scene.inline_pictures(text).iter().fold(key, |key, picture| {
            let hash = self.resources.inline_region(picture.source).map_or(0, |region| region.hash);
            key.with(hash).with_bounds(picture.bounds).with(picture.baseline.to_bits().into())
        })
    }
}

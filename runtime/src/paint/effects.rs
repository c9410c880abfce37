//! Painting a group on a layer of its own, to be cut, masked, shaded, turned and faded there.

use super::edge::Edge;
use super::layer::Layer;
use super::painter::{INK_MARGIN, Painter, Surface, Tools};
use super::pixel::fade;
use super::pose::Matrix;
use super::simd::Kernels;
use super::warp::Sheet;
use super::{shadow, shape};
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{PixelRect, Point, Rect, RectExt, Scale, round};
use cardpress_core::model::transform::Transform;
use cardpress_core::scene::{Group, Tree};

/// What is turned by an odd angle is drawn this much finer, so that sampling does not blur it.
const OVERSAMPLING: f32 = 1.6;
/// On a card with a longer side than this, in pixels, nobody would see that blur.
const MAX_OVERSAMPLED_SIDE: u32 = 2400;

impl Painter<'_> {
    /// Paints a group with its effects. The layer holds at least the pixels of the card in `shown`.
    pub(super) fn make_layer(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        shown: PixelRect,
    ) -> Result<Layer, Error> {
        let (group, turn) = (tree.root(), tree.root().turn());
        let (effects, mut upright) = (&group.effects, self.before_turning(&turn));
        let needed = self.needed(group, turn.inverse().bounds_of(shown.in_units(self.scale)));
        let mut layer = Layer::clear(PixelRect::touching(needed, upright.scale).grown(INK_MARGIN))?;
        upright.origin = -layer.rect.origin();
        upright.cut_content(tools, tree, &mut layer)?;
        if let Some(own) = effects.shadow {
            shadow::cast(&mut layer, own, upright.scale);
        }
        layer.fade(effects.opacity);
        match turn {
            _ if turn.is_none() => Ok(layer),
            _ if turn.is_square() => turn_squarely(&layer, &turn, self.scale),
            _ => turn_freely(
                self.kernels,
                &layer,
                to_pixels(&turn, upright.scale, self.scale),
                shown,
            ),
        }
    }

    /// Paints a group on a clear layer, where it is cut to its contour and masked.
    pub(super) fn cut_content(
        &self,
        tools: &mut Tools,
        tree: Tree<'_>,
        layer: &mut Layer,
    ) -> Result<(), Error> {
        let (group, effects) = (tree.root(), &tree.root().effects);
        self.content(tools, tree, &mut layer.as_target()?)?;
        if effects.is_clipped {
            shape::cut(layer, &Edge::new(group.bounds, group.contour, self.scale));
        }
        if let Some(mask) = &effects.mask {
            let mut stencil = Layer::clear(layer.rect)?;
            self.picture(mask, &mut stencil.as_target()?)?;
            layer
                .pixels
                .iter_mut()
                .zip(stencil.pixels)
                .for_each(|(pixel, mask)| fade(pixel, mask[3]));
        }
        Ok(())
    }

    /// The painter for a layer that will be turned so.
    fn before_turning(&self, turn: &Transform) -> Self {
        let Scale { x, y } = self.scale;
        let is_fine = self.surface == Surface::FineLayer;
        let (scale, is_fine) = match turn.turn {
            Point { y: 0.0, .. } => (self.scale, is_fine),
            Point { x: 0.0, .. } => (Scale { x: y, y: x }, is_fine),
            _ if is_fine || self.longest_side > MAX_OVERSAMPLED_SIDE => (self.scale, is_fine),
            _ => (Scale { x: x * OVERSAMPLING, y: y * OVERSAMPLING }, true),
        };
        Self { scale, surface: if is_fine { Surface::FineLayer } else { Surface::Layer }, ..*self }
    }

    /// What must be painted of a group for `wanted` to be right, which takes in what casts a shadow there.
    fn needed(&self, group: &Group, wanted: Rect) -> Rect {
        let wanted = group.effects.shadow.map_or(wanted, |shadow| {
            let back = Point { x: -shadow.offset.x, y: -shadow.offset.y };
            wanted.union(wanted.moved_by(back)).grown(shadow.spread())
        });
        group.shaded_reach().confined_to(wanted).confined_to(self.scene.canvas.surroundings())
    }
}

/// Turns a layer by a whole number of quarters. Each pixel lands on a pixel, so nothing is blurred.
fn turn_squarely(layer: &Layer, turn: &Transform, scale: Scale) -> Result<Layer, Error> {
    let (cos, sin) = (turn.turn.x as i32, turn.turn.y as i32);
    let (across, down) = (round(turn.shift.x * scale.x), round(turn.shift.y * scale.y));
    // A pixel is named by its top left corner, which a turn makes another of its corners.
    let moved = |x: i32, y: i32| {
        (
            cos * x - sin * y + across + (cos - sin).min(0),
            sin * x + cos * y + down + (sin + cos).min(0),
        )
    };
    let rect = layer.rect;
    let (first, last) = (moved(rect.x, rect.y), moved(rect.right() - 1, rect.bottom() - 1));
    let (left, top) = (first.0.min(last.0), first.1.min(last.1));
    let (width, height) = (first.0.abs_diff(last.0) + 1, first.1.abs_diff(last.1) + 1);
    let mut turned = Layer::clear(PixelRect { x: left, y: top, width, height })?;
    for (y, row) in (rect.y..).zip(layer.pixels.chunks_exact(rect.width as usize)) {
        for (x, pixel) in (rect.x..).zip(row) {
            let (x, y) = moved(x, y);
            turned.pixels[(y - top) as usize * width as usize + (x - left) as usize] = *pixel;
        }
    }
    Ok(turned)
}

/// A turn, as a map from pixels at one scale to pixels at another.
fn to_pixels(turn: &Transform, from: Scale, to: Scale) -> Matrix {
    let (cos, sin) = (turn.turn.x, turn.turn.y);
    let scaling = |x: f32, y: f32| Matrix::scale_and_shift([x.into(), y.into()], [0.0; 2]);
    scaling(1.0 / from.x, 1.0 / from.y)
        .then(&Matrix([cos, sin, -sin, cos, turn.shift.x, turn.shift.y].map(f64::from)))
        .then(&scaling(to.x, to.y))
}

/// Samples a layer through any map, to fill `shown`.
fn turn_freely(
    kernels: Kernels,
    layer: &Layer,
    map: Matrix,
    shown: PixelRect,
) -> Result<Layer, Error> {
    let mut sheet = Sheet::default();
    sheet.blank([layer.rect.width, layer.rect.height])?.blend(kernels, layer.as_pixels(), 0, 0);
    let shift = |x: i32, y: i32| Matrix::scale_and_shift([1.0; 2], [x.into(), y.into()]);
    let map = shift(layer.rect.x, layer.rect.y).then(&map).then(&shift(-shown.x, -shown.y));
    let mut turned = Layer::clear(shown)?;
    let mut target = turned.as_target()?;
    sheet.lay(kernels, map, 1.0, target.area(), &mut target);
    Ok(turned)
}

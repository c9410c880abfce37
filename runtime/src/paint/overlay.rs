//! The overlay that shows each element's box.

use super::target::Target;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{PixelRect, Scale};
use cardpress_core::scene::{Leaf, Picture, Scene};

/// These are far apart in hue, and bright enough to show on any frame.
const COLORS: [u32; 6] = [0xff285a, 0x00aaff, 0x28c83c, 0xffbe00, 0xbe46ff, 0x00d2be];
const WASH_ALPHA: u8 = 48;

pub(super) fn draw(scene: &Scene, scale: Scale, target: &mut Target<'_>) {
    for group in &scene.groups {
        let color = Color::from_rgb(COLORS[group.element.index() % COLORS.len()]);
        for leaf in scene.leaves(group) {
            let rect = PixelRect::by_edges(leaf.bounds(), scale);
            // A wash over the frame or the art would hide the card.
            if matches!(leaf, Leaf::Text(_) | Leaf::Picture(Picture { is_repeated: true, .. })) {
                target.fill(rect, color.with_alpha(WASH_ALPHA));
            }
            let (top, left) = (PixelRect { height: 1, ..rect }, PixelRect { width: 1, ..rect });
            let bottom = PixelRect { y: rect.bottom() - 1, ..top };
            let right = PixelRect { x: rect.right() - 1, ..left };
            for edge in [top, left, bottom, right] {
                target.fill(edge, color);
            }
        }
    }
}

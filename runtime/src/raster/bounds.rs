//! The overlay that shows each element's box.

use super::target::Target;
use crate::format::layout::Content;
use crate::geometry::PixelRect;
use crate::layout::{Placed, Plan};

/// Far apart in hue, and bright enough to show on any frame.
const COLORS: [[u8; 3]; 6] =
    [[255, 40, 90], [0, 170, 255], [40, 200, 60], [255, 190, 0], [190, 70, 255], [0, 210, 190]];

pub(super) fn draw(plan: &Plan, elements: &[Placed], scale: [f32; 2], target: &mut Target<'_>) {
    for placed in elements {
        let [red, green, blue] = COLORS[placed.element % COLORS.len()];
        let case = placed.case(plan);
        let first = placed.bounds;
        for index in 0..placed.count {
            let rect = match &case.content {
                Content::Row(row) => row.nth(first, index),
                _ => first,
            };
            let rect = PixelRect::by_edges(rect, scale);
            // A wash over the frame or the art would hide the card.
            if matches!(case.content, Content::Text(_) | Content::Row(_)) {
                target.fill(rect, [red, green, blue, 48]);
            }
            let (right, bottom) = (rect.x + rect.width as i32 - 1, rect.y + rect.height as i32 - 1);
            let (across, down) = (PixelRect { height: 1, ..rect }, PixelRect { width: 1, ..rect });
            for edge in
                [across, down, PixelRect { y: bottom, ..across }, PixelRect { x: right, ..down }]
            {
                target.fill(edge, [red, green, blue, 255]);
            }
        }
    }
}

//! Laying an upright picture of a card onto a scene, through any affine map.

use super::CardSize;
use super::pixel::{Pixel, divide_by_255, is_opaque, premultiplied, straighten};
use super::pose::{Matrix, Pose};
use super::simd::{Kernels, Places, Walk};
use super::sprite::Pixels;
use super::target::{Alpha, Channels, Rows, Target};
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{MAX_SIDE, PixelRect, round};

/// Three sizes to each doubling. A zoom then needs frames at few sizes, and the picture is never
/// shrunk by so much that two taps miss a stroke.
const SIZE_STEP: f64 = 1.259_921_049_894_873;
/// A picture may be stretched by this much before the next size is drawn.
const SLACK: f64 = 1.03;

/// The width to draw a card at, for it to be sharp in this pose. It was baked for `max_width`.
pub(super) fn sharp_width(card: CardSize, max_width: u32, pose: &Pose) -> u32 {
    let (rest, [across, down]) = (f64::from(pose.width), [card.width, card.height].map(f64::from));
    let stretch = pose.picture_to_scene(card, [rest, card.height_for(pose.width).into()]).stretch();
    // Past twice the baked size, drawing larger adds no detail.
    let most = (f64::from(max_width) * 2.0).max(rest);
    let most = most.min(f64::from(MAX_SIDE - 2) * (across / down).min(1.0));
    let (wanted, mut width) =
        ((rest * stretch[0].max(stretch[1]) / SLACK).max(1.0).min(most), rest);
    while width < wanted {
        width *= SIZE_STEP;
    }
    while width / SIZE_STEP >= wanted.max(1.0) {
        width /= SIZE_STEP;
    }
    width.min(most).round().max(1.0) as u32
}

/// A premultiplied picture with a clear pixel all round it, which gives it its smooth edge.
#[derive(Default)]
pub(super) struct Sheet {
    pixels: Vec<Pixel>,
    /// Of the picture inside the border.
    size: [usize; 2],
    stride: usize,
    /// One row of samples, on its way to a scene that has straight alpha.
    row: Vec<Pixel>,
    places: Vec<Places>,
}

impl Sheet {
    pub fn bytes(&self) -> usize {
        (self.pixels.capacity() + self.row.capacity()) * 4
            + self.places.capacity() * size_of::<Places>()
    }

    /// Where to draw the picture.
    pub fn blank(&mut self, [width, height]: [u32; 2]) -> Result<Target<'_>, Error> {
        super::target::check_size(width, height)?;
        (self.size, self.stride) = ([width as usize, height as usize], width as usize + 2);
        self.pixels.resize(self.pixels.len().max(self.stride * (self.size[1] + 2)), [0; 4]);
        let inside = self.pixels[self.stride + 1..].as_flattened_mut();
        Ok(Target::with_stride(inside, width, height, self.stride * 4)?.alpha(Alpha::Premultiplied))
    }

    /// Blends the picture onto `area` of the scene.
    pub fn lay(
        &mut self,
        kernels: Kernels,
        mut matrix: Matrix,
        opacity: f32,
        area: PixelRect,
        scene: &mut Target<'_>,
    ) {
        self.clear_border();
        // A card that is nearly edge on would sparkle, as two taps would skip most of its pixels.
        for axis in 0..2 {
            while matrix.stretch()[axis] < 0.6 && self.size[axis] > 1 {
                self.halve(axis);
                let scale = if axis == 0 { [2.0, 1.0] } else { [1.0, 2.0] };
                matrix = Matrix::scale_and_shift(scale, [0.0; 2]).then(&matrix);
            }
        }
        let [width, height] = self.size.map(|side| side as u32 + 2);
        let bytes = self.pixels[..self.stride * height as usize].as_flattened_mut();
        if let opacity @ ..255 = round(opacity * 255.0) as u16 {
            bytes.iter_mut().for_each(|byte| *byte = divide_by_255(u16::from(*byte) * opacity));
        }
        if scene.channels == Channels::Bgra {
            kernels.swap_red_and_blue(bytes);
        }
        let source = Pixels { bytes, width, height, stride: self.stride * 4 };
        // From the middle of a pixel of the scene to the top left one of the four to mix.
        let Some(inverse) = matrix.inverse() else { return };
        let inverse = inverse.then(&Matrix::scale_and_shift([1.0; 2], [0.5; 2]));
        self.places.resize(self.places.len().max(scene.width as usize / 8), Places::default());
        let crossing = Crossing::new(inverse, [width, height], area);
        for y in area.y..area.y + area.height as i32 {
            let Some((x, len, walk)) = crossing.row(y) else { continue };
            let y = if scene.order == Rows::BottomUp { scene.height as i32 - 1 - y } else { y };
            let (start, alpha) = (scene.offset(x, y), scene.alpha);
            let out = &mut scene.pixels[start..start + len * 4];
            if alpha == Alpha::Premultiplied || is_opaque(out.as_chunks().0) {
                kernels.warp(out, source, walk, &mut self.places);
                continue;
            }
            self.row.clear();
            self.row.resize(len, [0; 4]);
            kernels.warp(self.row.as_flattened_mut(), source, walk, &mut self.places);
            blend_onto_straight(out.as_chunks_mut().0, &self.row);
        }
    }

    fn clear_border(&mut self) {
        let [width, height] = self.size;
        for (y, row) in self.pixels.chunks_mut(self.stride).take(height + 2).enumerate() {
            if y == 0 || y > height {
                row.fill([0; 4]);
            }
            (row[0], row[width + 1]) = ([0; 4], [0; 4]);
        }
    }

    /// Averages neighbours across, for axis 0, or down. An odd last one is paired with the border.
    fn halve(&mut self, axis: usize) {
        self.size[axis] = self.size[axis].div_ceil(2);
        let ([across, down], next) = if axis == 0 { ([2, 1], 1) } else { ([1, 2], self.stride) };
        for y in 0..self.size[1] {
            for x in 0..self.size[0] {
                let from = (y * down + 1) * self.stride + x * across + 1;
                let (a, b) = (self.pixels[from], self.pixels[from + next]);
                self.pixels[(y + 1) * self.stride + x + 1] =
                    std::array::from_fn(|c| (u16::from(a[c]) + u16::from(b[c])).div_ceil(2) as u8);
            }
        }
        self.clear_border();
    }
}

/// Finds where the rows of an area of the scene cross the sheet.
struct Crossing {
    /// The map from the scene to the sheet.
    inverse: Matrix,
    area: PixelRect,
    /// The sheet's last column and its last row.
    last: [f64; 2],
    /// How many pixels along a row of the scene make one of the sheet's, across it and down it.
    pace: [f64; 2],
    step: [i32; 2],
}

fn fixed(value: f64) -> i32 {
    (value * f64::from(Walk::ONE) + 0.5_f64.copysign(value)) as i32
}

impl Crossing {
    fn new(inverse: Matrix, size: [u32; 2], area: PixelRect) -> Self {
        let (step, last) = ([inverse.0[0], inverse.0[1]], size.map(|side| f64::from(side - 1)));
        // A row that runs along the sheet's edge is taken to cross it very far away.
        let pace = step.map(|step| 1.0 / step.abs().max(1e-9).copysign(step));
        Self { inverse, area, last, pace, step: step.map(fixed) }
    }

    /// The row's first pixel on the sheet, how many it has there, and their way through the sheet.
    #[inline]
    fn row(&self, y: i32) -> Option<(i32, usize, Walk)> {
        let Self { inverse, area, last, pace, step } = *self;
        let origin = inverse.apply([f64::from(area.x) + 0.5, f64::from(y) + 0.5]);
        let (mut from, mut to) = (0.0, f64::from(area.width));
        for axis in 0..2 {
            let [a, b] = [0.0, last[axis]].map(|edge| (edge - origin[axis]) * pace[axis]);
            let (enters, leaves) = if a < b { (a, b) } else { (b, a) };
            from = if enters > from { enters } else { from };
            to = if leaves < to { leaves } else { to };
        }
        (from < to).then_some(())?;
        let [from, to] = [from, to].map(|at| at as i32 + i32::from(at > f64::from(at as i32)));
        let start = [0, 1].map(|axis| fixed(origin[axis] + inverse.0[axis] * f64::from(from)));
        (to > from).then(|| (area.x + from, (to - from) as usize, Walk { start, step }))
    }
}

/// Blends premultiplied pixels over straight ones.
fn blend_onto_straight(out: &mut [Pixel], row: &[Pixel]) {
    for (under, over) in out.iter_mut().zip(row).filter(|(_, over)| over[3] != 0) {
        let shown = premultiplied(*under, under[3]);
        *under = std::array::from_fn(|channel| {
            let kept = divide_by_255(u16::from(shown[channel]) * u16::from(!over[3]));
            over[channel].saturating_add(kept)
        });
        straighten(under);
    }
}

//! Where a card lies in a game's own picture, which the API calls its scene.

use super::CardSize;
use crate::database::Database;
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{MAX_SIDE, PixelRect, Rect, Scale, ceil, floor};

/// An affine map, as `[a, b, c, d, e, f]`: `x, y` goes to `ax + cy + e, bx + dy + f`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Matrix(pub [f64; 6]);

impl Matrix {
    pub fn scale_and_shift([sx, sy]: [f64; 2], [x, y]: [f64; 2]) -> Self {
        Self([sx, 0.0, 0.0, sy, x, y])
    }

    pub fn apply(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, e, f] = self.0;
        [a * x + c * y + e, b * x + d * y + f]
    }

    pub fn then(&self, next: &Self) -> Self {
        let ([a, b, c, d, e, f], [p, q, r, s, ..]) = (self.0, next.0);
        let [e, f] = next.apply([e, f]);
        Self([p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, e, f])
    }

    /// `None` if it flattens the plane, or is not finite.
    pub fn inverse(&self) -> Option<Self> {
        let [a, b, c, d, e, f] = self.0;
        let inverse = [d, -b, -c, a, c * f - d * e, b * e - a * f].map(|n| n / (a * d - b * c));
        inverse.iter().all(|number| number.is_finite()).then_some(Self(inverse))
    }

    /// How long a step across, and a step down, become.
    pub fn stretch(&self) -> [f64; 2] {
        let [a, b, c, d, ..] = self.0;
        [(a * a + b * b).sqrt(), (c * c + d * d).sqrt()]
    }
}

/// A card's place in a scene, in pixels, with `y` growing downwards.
///
/// It starts upright, with its middle at the origin. Each step acts on the result of those before.
///
/// ```
/// # use cardpress_runtime::Pose;
/// let tapped = Pose::new(240).rotate(90_f32.to_radians()).translate(960.0, 540.0);
/// // A fan turns about a point below the cards.
/// let in_hand = Pose::new(240).translate(0.0, -900.0).rotate(0.1).translate(960.0, 1800.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pose {
    pub(super) width: u32,
    matrix: Matrix,
    pub(super) opacity: f32,
    pub(super) clip: Option<PixelRect>,
    reversed: bool,
}

impl Pose {
    /// A card that is `width` pixels wide at rest. Each width has frames scaled for it, so it is
    /// quickest to keep this fixed, and to zoom with [`Self::scale`].
    pub fn new(width: u32) -> Self {
        let matrix = Matrix::scale_and_shift([1.0; 2], [0.0; 2]);
        Self { width, matrix, opacity: 1.0, clip: None, reversed: false }
    }

    /// Applies any affine map, as CSS and Cairo order it: `x, y` goes to `ax + cy + e, bx + dy + f`.
    pub fn transform(self, matrix: [f32; 6]) -> Self {
        Self { matrix: self.matrix.then(&Matrix(matrix.map(f64::from))), ..self }
    }

    /// Moves it, by fractions of a pixel too.
    pub fn translate(self, x: f32, y: f32) -> Self {
        self.transform([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Scales it about the origin.
    pub fn scale(self, factor: f32) -> Self {
        self.transform([factor, 0.0, 0.0, factor, 0.0, 0.0])
    }

    /// Turns it clockwise about the origin.
    pub fn rotate(self, radians: f32) -> Self {
        let (sin, cos) = f64::from(radians).sin_cos();
        Self { matrix: self.matrix.then(&Matrix([cos, sin, -sin, cos, 0.0, 0.0])), ..self }
    }

    /// Turns it over, about the vertical through the origin. Past a quarter turn it shows what is
    /// on its other side: a second face, or else the card back.
    pub fn flip(self, radians: f32) -> Self {
        let cos = radians.cos();
        Self { reversed: self.reversed != (cos < 0.0), ..self }.transform([
            cos.abs(),
            0.0,
            0.0,
            1.0,
            0.0,
            0.0,
        ])
    }

    /// From 0, unseen, to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: if opacity > 0.0 { opacity.min(1.0) } else { 0.0 }, ..self }
    }

    /// Keeps it inside a rectangle of the scene, as in a list that scrolls.
    pub fn clip(self, x: i32, y: i32, width: u32, height: u32) -> Self {
        let limit = i64::from(MAX_SIDE);
        let [(x, width), (y, height)] = [(x, width), (y, height)].map(|(start, length)| {
            let [from, to] = [0, length].map(|n| (i64::from(start) + i64::from(n)).clamp(0, limit));
            (from as i32, (to - from) as u32)
        });
        Self { clip: Some(PixelRect { x, y, width, height }), ..self }
    }

    /// Whether [`Self::flip`] has turned the other side up.
    pub fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// The point of the card, in card units, under a point of the scene. `None` off the card, and
    /// outside the clip. [`crate::DrawList::element_at`] says what is there.
    ///
    /// This is for a card that has the size of the default style. [`Self::locate_on`] takes any.
    pub fn locate(&self, db: &Database, x: f32, y: f32) -> Result<Option<[f32; 2]>, Error> {
        Ok(self.locate_on(CardSize::of(db.layout()?.default_canvas()), x, y))
    }

    /// As [`Self::locate`], for a card of the size that [`crate::Card::size`] gave.
    pub fn locate_on(&self, card: CardSize, x: f32, y: f32) -> Option<[f32; 2]> {
        let size = [card.width, card.height].map(f64::from);
        let point =
            self.picture_to_scene(card, size).inverse().map(|to| to.apply([x.into(), y.into()]));
        let on_card =
            |point: &[f64; 2]| (0..2).all(|axis| (0.0..size[axis]).contains(&point[axis]));
        let shown = self.clip.is_none_or(|clip| clip.contains(x, y));
        point.filter(|point| shown && on_card(point)).map(|point| point.map(|n| n as f32))
    }

    /// The whole pixels of the scene that blending a card of this size may change, which is all
    /// that a game must paint again when the card moves. It is `None` if the card cannot be seen.
    pub fn bounds(&self, card: CardSize) -> Option<Rect> {
        Some(self.covered(card)?.in_units(Scale { x: 1.0, y: 1.0 }))
    }

    pub(super) fn covered(&self, card: CardSize) -> Option<PixelRect> {
        /// A card's smooth edge reaches less than this many pixels past its corners.
        const EDGE: i32 = 2;
        let matrix = self.picture_to_scene(card, [1.0; 2]);
        matrix.inverse().filter(|_| self.opacity > 0.0)?;
        let corners =
            [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|corner| matrix.apply(corner));
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let along = corners.map(|corner| corner[axis] as f32);
            let from = floor(along.into_iter().fold(f32::MAX, f32::min)) - EDGE;
            (from, (ceil(along.into_iter().fold(f32::MIN, f32::max)) + EDGE).abs_diff(from))
        });
        let area = PixelRect { x, y, width, height };
        area.intersect(self.clip.unwrap_or(area))
    }

    /// The map into the scene from a picture of the card that has this size.
    pub(super) fn picture_to_scene(&self, card: CardSize, size: [f64; 2]) -> Matrix {
        let rest = [self.width, card.height_for(self.width)];
        let scale = [0, 1].map(|axis| f64::from(rest[axis]) / size[axis]);
        // The middle is a whole pixel, so that a card that is moved by whole pixels stays crisp.
        let shift = rest.map(|side| -f64::from(side / 2));
        Matrix::scale_and_shift(scale, shift).then(&self.matrix)
    }
}

//! Rectangles in card units and in pixels.

/// A rectangle in card units, with `y` growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Rect {
    /// Whether a point lies inside.
    pub fn contains(&self, x: f32, y: f32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The right edge.
    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    /// The bottom edge.
    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

/// Far outside any target, yet safe to add and multiply.
const FAR: f32 = 1e6;

/// Rounds down. The baseline x86-64 has no instruction for `f32::floor`, which becomes a call.
pub(crate) fn floor(value: f32) -> i32 {
    let value = value.clamp(-FAR, FAR);
    let whole = value as i32;
    whole - i32::from(value < whole as f32)
}

pub(crate) fn ceil(value: f32) -> i32 {
    -floor(-value)
}

pub(crate) fn round(value: f32) -> i32 {
    floor(value + 0.5)
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct PixelRect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl PixelRect {
    /// Rounds each edge, so that rectangles that touch in card units touch in pixels.
    pub fn by_edges(rect: Rect, [sx, sy]: [f32; 2]) -> Self {
        let (x, y) = (round(rect.x * sx), round(rect.y * sy));
        let width = (round(rect.right() * sx) - x).max(1) as u32;
        Self { x, y, width, height: (round(rect.bottom() * sy) - y).max(1) as u32 }
    }

    /// Rounds the corner and the size, so that equal symbols are equal in pixels.
    pub fn by_size(rect: Rect, [sx, sy]: [f32; 2]) -> Self {
        let side = |length: f32| round(length).max(1) as u32;
        let (width, height) = (side(rect.width * sx), side(rect.height * sy));
        Self { x: round(rect.x * sx), y: round(rect.y * sy), width, height }
    }

    pub(crate) fn sized(width: u32, height: u32) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub(crate) fn contains(self, x: f32, y: f32) -> bool {
        Rect::from([self.x as f32, self.y as f32, self.width as f32, self.height as f32])
            .contains(x, y)
    }

    pub(crate) fn grown(self, by: u32) -> Self {
        let (x, y) = (self.x - by as i32, self.y - by as i32);
        Self { x, y, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub(crate) fn intersect(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width as i32).min(other.x + other.width as i32);
        let bottom = (self.y + self.height as i32).min(other.y + other.height as i32);
        let (width, height) = ((right - x) as u32, (bottom - y) as u32);
        (right > x && bottom > y).then_some(Self { x, y, width, height })
    }
}

//! Cardpress's search for the largest text that fits, over any way of measuring it.

use cardpress_core::model::layout::TextStyle;

const SIZE_STEPS: u32 = 128;
const SQUEEZE_STEPS: f32 = 64.0;

#[derive(Clone, Copy)]
pub struct Fit {
    pub size: f32,
    pub squeeze: f32,
}

/// Squeezes as far as the style allows, then shrinks. The result is the last fit that passed.
pub fn search(style: &TextStyle, mut fits: impl FnMut(Fit) -> bool) -> Fit {
    let TextStyle { size, min_squeeze, .. } = *style;
    let squeezed =
        |step| Fit { size, squeeze: (1.0 - step as f32 / SQUEEZE_STEPS).max(min_squeeze) };
    if fits(squeezed(0)) {
        return squeezed(0);
    }
    let tightest = ((1.0 - min_squeeze) * SQUEEZE_STEPS) as u32 + 1;
    if min_squeeze < 1.0 && fits(squeezed(tightest)) {
        return squeezed(first(tightest, |step| fits(squeezed(step))));
    }
    let shrunk = |top: f32, step: u32| Fit {
        size: top * (1.0 - step as f32 / SIZE_STEPS as f32),
        squeeze: min_squeeze,
    };
    let (mut top, half) = (size, SIZE_STEPS / 2);
    while top > f32::EPSILON && !fits(shrunk(top, half)) {
        top /= 2.0;
    }
    let fit = shrunk(top, first(half, |step| fits(shrunk(top, step))));
    let relaxed = Fit { squeeze: 1.0, ..fit };
    if min_squeeze < 1.0 && fits(relaxed) { relaxed } else { fit }
}

/// The first step in `1..=last` that passes, given that `last` does.
fn first(last: u32, mut passes: impl FnMut(u32) -> bool) -> u32 {
    let (mut failing, mut passing) = (0, last);
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        if passes(middle) { passing = middle } else { failing = middle }
    }
    passing
}

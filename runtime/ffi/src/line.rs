//! The lines of a laid-out text.

use crate::layout::{CardpressLayout, CardpressRect};
use crate::memory::{give, give_text, give_two, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::{Element, Line};
use std::ffi::c_char;
use std::mem::MaybeUninit;

fn element_of(layout: Option<&CardpressLayout>, index: usize) -> Outcome<Element<'_>> {
    need("layout", layout)?.list().elements().nth(index).ok_or(Stop::Absent)
}

fn line_of(layout: Option<&CardpressLayout>, element: usize, index: usize) -> Outcome<Line<'_>> {
    element_of(layout, element)?.lines().nth(index).ok_or(Stop::Absent)
}

/// The part of the card that an element draws on. `element` is as in `cardpress_layout_element`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_layout_ink(
    layout: Option<&CardpressLayout>,
    element: usize,
    ink: Option<&mut MaybeUninit<CardpressRect>>,
) -> CardpressStatus {
    give(ink, || Ok(element_of(layout, element)?.ink().into()))
}

/// A text's font size after fitting, and its width as a share of its natural width. ABSENT if the
/// element is no text.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_layout_fit(
    layout: Option<&CardpressLayout>,
    element: usize,
    size: Option<&mut MaybeUninit<f32>>,
    squeeze: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(size, squeeze, || {
        let element = element_of(layout, element)?;
        element.size().zip(element.squeeze()).ok_or(Stop::Absent)
    })
}

/// One of a text's lines, from the top: what its glyphs cover, and the `y` that they stand on.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_layout_line(
    layout: Option<&CardpressLayout>,
    element: usize,
    index: usize,
    ink: Option<&mut MaybeUninit<CardpressRect>>,
    baseline: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(ink, baseline, || {
        line_of(layout, element, index).map(|line| (line.ink().into(), line.baseline()))
    })
}

/// That line's words, without tags, and with symbols in braces.
/// The buffer is filled as by `cardpress_card_format`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_layout_line_text(
    layout: Option<&CardpressLayout>,
    element: usize,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || Ok(line_of(layout, element, index)?.text());
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}

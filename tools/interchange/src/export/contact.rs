//! A contact sheet: many cards on one picture.

use super::{Job, Picture};
use cardpress_compiler::Diagnostic;
use cardpress_source::diagnostic::DiagnosticExt;

/// 400 MB of memory, and about as much as a viewer opens.
const MAX_PIXELS: u64 = 100_000_000;
const GROUND: [u8; 3] = [0x2a, 0x2d, 0x33];

/// Each side of each card, in rows, on a picture that is about 3:2 unless `columns` says.
pub fn sheet(job: &Job<'_>, size: [u32; 2], columns: Option<u32>) -> Result<Picture, Diagnostic> {
    let (shots, gap) = (job.sides(), size[0].div_ceil(25));
    let (count, [across, down]) =
        (shots.len().max(1) as u64, size.map(|side| u64::from(side + gap)));
    let columns =
        columns.map_or((count * down * 3 / (across * 2)).isqrt() + 1, u64::from).clamp(1, count);
    let [width, height] =
        [columns * across, count.div_ceil(columns) * down].map(|side| side + u64::from(gap));
    if width * height > MAX_PIXELS {
        let message = format!(
            "a contact sheet of {width} by {height} pixels is over the limit of 100 million"
        );
        return Err(
            Diagnostic::error(message).with_hint("ask for fewer cards, or a smaller `--width`")
        );
    }
    let (mut sheet, mut index) = (Picture::filled(width as u32, height as u32, GROUND), 0);
    job.pictures(
        &shots,
        size,
        |_, picture| Ok(picture),
        |_, picture| {
            sheet.lay(
                &picture,
                (index % columns * across) as u32 + gap,
                (index / columns * down) as u32 + gap,
            );
            index += 1;
            Ok(())
        },
    )?;
    Ok(sheet)
}

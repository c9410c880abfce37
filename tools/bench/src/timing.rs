//! Timing two sides in turns, so that whatever else the machine does slows both alike.

use crate::Result;
use std::time::Instant;

/// Microseconds for one operation.
#[derive(Clone, Copy)]
pub struct Times {
    pub ours: f64,
    pub theirs: f64,
}

/// Each side is given the round's number, and does `operations` operations in it.
/// The sides take turns to go first, and each is judged by its median round.
pub fn race(
    rounds: usize,
    operations: usize,
    mut ours: impl FnMut(usize) -> Result<()>,
    mut theirs: impl FnMut(usize) -> Result<()>,
) -> Result<Times> {
    let sides: [&mut dyn FnMut(usize) -> Result<()>; 2] = [&mut ours, &mut theirs];
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..rounds {
        for side in [round % 2, 1 - round % 2] {
            times[side].push(time(|| sides[side](round))? / operations as f64);
        }
    }
    let [ours, theirs] = times.map(median);
    Ok(Times { ours, theirs })
}

/// How many microseconds some work takes.
pub fn time(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e6)
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

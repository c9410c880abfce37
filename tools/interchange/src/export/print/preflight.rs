//! Warnings of what would print badly: one for each element, however many cards it spoils.

use super::Plate;
use crate::export::job::BATCH;
use crate::export::measure::{self, MM_PER_INCH};
use crate::export::{Job, Shot};
use cardpress_compiler::Diagnostic;
use cardpress_runtime::Database;
use cardpress_source::diagnostic::{DiagnosticExt, count};
use std::collections::{BTreeMap, BTreeSet};

/// How far inside the cut text is safe from a blade that drifts, in millimetres.
pub const SAFE_MM: f32 = 3.0;
/// What print shops ask for.
const GOOD_DPI: f32 = 300.0;
/// Art with this share of the pixels looks no worse.
const NEAR_ENOUGH: f32 = 0.9;
/// How many cards a warning names.
const NAMED: usize = 3;

/// By element: the lowest measure, and the cards' places in the job.
#[derive(Default)]
struct Faults(BTreeMap<String, (f32, BTreeSet<usize>)>);

impl Faults {
    fn add(&mut self, element: String, shot: Shot, measure: f32) {
        let (lowest, cards) = self.0.entry(element).or_insert((measure, BTreeSet::new()));
        *lowest = lowest.min(measure);
        cards.insert(shot.card);
    }

    fn report(self, job: &Job<'_>, hint: &str, problem: impl Fn(&str, f32) -> String) {
        for (element, (lowest, cards)) in self.0 {
            let name = |&card: &usize| format!("\"{}\"", job.cards[card].card.name());
            let mut names = Vec::from_iter(cards.iter().take(NAMED).map(name)).join(", ");
            if cards.len() > NAMED {
                names += &format!(" and {} more", cards.len() - NAMED);
            }
            let (problem, cards) = (problem(&element, lowest), count(cards.len(), "card"));
            job.warn(
                Diagnostic::warning(format!("{problem}, on {cards}: {names}")).with_hint(hint),
            );
        }
    }
}

pub(super) fn check_text(job: &Job<'_>, plates: &BTreeMap<Shot, Plate>) -> Result<(), Diagnostic> {
    let mut faults = Faults::default();
    let from_cut = |plate: &Plate, axis: usize, from: f32, to: f32| {
        let units = [plate.units.width, plate.units.height];
        let (card, cut) = (plate.card[axis] as f32, plate.cut[axis] as f32);
        let pixels = from.min(units[axis] - to) / units[axis] * card + (cut - card) / 2.0;
        pixels / f32::from(plate.dpi) * MM_PER_INCH
    };
    for (&shot, plate) in plates {
        for (element, ink) in measure::lines(job, shot)? {
            let gap =
                from_cut(plate, 0, ink.x, ink.right()).min(from_cut(plate, 1, ink.y, ink.bottom()));
            // As the warning rounds it.
            if gap < SAFE_MM - 0.05 {
                faults.add(element, shot, gap.max(0.0));
            }
        }
    }
    let hint = format!("in layout.yaml, keep its box {SAFE_MM} mm inside the card's edge");
    faults.report(job, &hint, |element, gap| {
        format!("the text of `{element}` is outside the safe zone, {gap:.1} mm from the cut")
    });
    Ok(())
}

pub(super) fn check_windows(job: &Job<'_>, shots: &[Shot]) -> Result<(), Diagnostic> {
    let mut faults = Faults::default();
    for &shot in shots {
        measure::blank_windows(job, shot)?
            .into_iter()
            .for_each(|window| faults.add(window, shot, 0.0));
    }
    let hint = "give the card art, or give the element a `placeholder` or a `when` in layout.yaml";
    faults
        .report(job, hint, |element, _| format!("the window `{element}` has no art, and is blank"));
    Ok(())
}

pub(super) fn check_art(job: &Job<'_>, plates: &BTreeMap<Shot, Plate>) -> Result<(), Diagnostic> {
    let dpi = plates.values().next().map_or(GOOD_DPI, |plate| plate.dpi.into());
    let wanted = dpi.min(GOOD_DPI);
    let coarse = |db: &Database, shot| -> Result<Vec<(String, f32)>, Diagnostic> {
        let units_per_inch = plates[&shot].units.width / plates[&shot].card[0] as f32 * dpi;
        let all = measure::art_densities(job, db, shot)?.into_iter();
        let all = all.map(|art| (art.element, art.pixels_per_unit * units_per_inch));
        Ok(all.filter(|window| window.1 < wanted * NEAR_ENOUGH).collect())
    };
    let (mut suspects, mut faults, mut width) = (Vec::new(), Faults::default(), 0);
    for (&shot, plate) in plates {
        if !coarse(job.db, shot)?.is_empty() {
            suspects.push(shot);
            width = width.max(job.width_to_bake(shot, plate.card[0])?);
        }
    }
    for batch in suspects.chunks(BATCH) {
        // A blob keeps no more of a picture than its own width needs, so the source may have more.
        let sharp = job.bake(batch, width)?;
        for &shot in batch {
            for (element, dpi) in coarse(sharp.as_ref().unwrap_or(job.db), shot)? {
                faults.add(element, shot, dpi);
            }
        }
    }
    let hint = format!("use pictures that have {wanted} pixels for each printed inch");
    faults.report(job, &hint, |element, dpi| {
        format!("the art in `{element}` has too few pixels, as low as {dpi:.0} dpi")
    });
    Ok(())
}

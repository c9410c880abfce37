//! Which of a layout's cases each card draws, and how well its texts fit.

use cardpress_core::layout::PreparedLayout;
use cardpress_core::scene::{Origin, Scene};
use cardpress_frontend::memo::lock;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

/// For each text, this many of the cards that fit worst are remembered.
const KEPT_FITS: usize = 32;

/// One case of one element, by their indexes in a built layout.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) struct CaseId {
    pub element: usize,
    pub case: usize,
}

impl From<Origin> for CaseId {
    fn from(origin: Origin) -> Self {
        Self { element: origin.element.index(), case: origin.case }
    }
}

/// How well one text of one card fits in its box.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CardFit {
    id: u32,
    side: usize,
    /// Its size as a share of the size that the layout asks for, times the share that it is squeezed to.
    scale: f32,
    /// It is smaller than the layout's `min_size`.
    is_too_small: bool,
    /// The share of its box that it covers, which ranks the texts that have their full size.
    #[serde(skip)]
    fullness: f32,
}

#[derive(Default)]
pub(crate) struct Census {
    /// How many cards draw each set of cases. Most cards share theirs with thousands.
    cards: BTreeMap<Vec<CaseId>, usize>,
    fits: BTreeMap<CaseId, Vec<CardFit>>,
}

/// Puts the worst first, and keeps one fit for each of that many cards.
fn keep_worst(fits: &mut Vec<CardFit>, count: usize) {
    fits.sort_by(|a, b| {
        a.scale.total_cmp(&b.scale).then(b.fullness.total_cmp(&a.fullness)).then(a.id.cmp(&b.id))
    });
    let mut seen = BTreeSet::new();
    fits.retain(|fit| seen.insert(fit.id));
    fits.truncate(count);
}

impl Census {
    pub fn add_card(&mut self, mut drawn: Vec<CaseId>) {
        drawn.sort();
        drawn.dedup();
        *self.cards.entry(drawn).or_default() += 1;
    }

    pub fn add_texts(&mut self, id: u32, side: usize, scene: &Scene, prepared: &PreparedLayout) {
        for group in &scene.groups {
            let style = prepared.case(group.origin).content.as_text().map(|text| &text.style);
            let Some((text, style)) = scene.text_of(group).zip(style) else { continue };
            self.fits.entry(group.origin.into()).or_default().push(CardFit {
                id,
                side,
                scale: (text.fit.size / style.size * text.fit.squeeze).min(1.0),
                is_too_small: text.fit.size < style.min_size,
                fullness: text.ink.width * text.ink.height
                    / (text.bounds.width * text.bounds.height),
            });
        }
    }

    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        for (drawn, count) in other.cards {
            *self.cards.entry(drawn).or_default() += count;
        }
        for (case, more) in other.fits {
            let fits = self.fits.entry(case).or_default();
            fits.extend(more);
            keep_worst(fits, KEPT_FITS);
        }
        self
    }

    /// How many cards draw any of these cases.
    pub fn count(&self, cases: &[CaseId]) -> usize {
        let cases = BTreeSet::from_iter(cases);
        let drawing =
            self.cards.iter().filter(|(drawn, _)| drawn.iter().any(|case| cases.contains(case)));
        drawing.map(|(_, count)| count).sum()
    }

    /// The cards that fit worst in some texts, or in any text if none is listed.
    pub fn worst(&self, texts: &[CaseId], count: usize) -> Vec<CardFit> {
        let wanted = self.fits.iter().filter(|(case, _)| texts.is_empty() || texts.contains(case));
        let mut fits = Vec::from_iter(wanted.flat_map(|(_, fits)| fits).copied());
        keep_worst(&mut fits, count);
        fits
    }
}

/// The census that was last taken, with a key that says what it is of.
#[derive(Default)]
pub(crate) struct LastCensus(Mutex<Option<(String, Arc<Census>)>>);

impl LastCensus {
    /// Only one is taken at a time, as it takes every core.
    pub fn get_or_take<E>(
        &self,
        key: String,
        take: impl FnOnce() -> Result<Census, E>,
    ) -> Result<Arc<Census>, E> {
        let mut last = lock(&self.0);
        match &*last {
            Some((known, census)) if *known == key => Ok(census.clone()),
            _ => Ok(last.insert((key, take()?.into())).1.clone()),
        }
    }
}

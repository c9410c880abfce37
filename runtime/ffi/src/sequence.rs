//! Ordered data of a game, such as the phases and steps of a turn.

use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, CardpressText, give, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::Stage;
use std::mem::MaybeUninit;

fn stage_of<'a>(
    db: Option<&'a CardpressDatabase>,
    sequence: &CardpressString,
    index: usize,
) -> Outcome<Stage<'a>> {
    let stages = need("db", db)?.0.sequence(sequence.read("sequence")?);
    stages.and_then(|mut stages| stages.nth(index)).ok_or(Stop::Absent)
}

/// The name of a stage of one of the `sequences` of `game.yaml`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_stage(
    db: Option<&CardpressDatabase>,
    sequence: CardpressString,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(stage_of(db, &sequence, index)?.name().into()))
}

/// One of a stage's steps.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_step(
    db: Option<&CardpressDatabase>,
    sequence: CardpressString,
    stage: usize,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || {
        Ok(stage_of(db, &sequence, stage)?.steps().nth(index).ok_or(Stop::Absent)?.into())
    })
}

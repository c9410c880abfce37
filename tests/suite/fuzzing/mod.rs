//! Damaged and hostile input, through the fuzzer's own targets.

mod fuzz_regressions;
pub mod mutating;
#[path = "../../../tools/fuzz/src/targets/mod.rs"]
pub mod targets;

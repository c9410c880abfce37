//! Tabletop Simulator.

//! Exports for Tabletop Simulator, Cockatrice and EDOPro.

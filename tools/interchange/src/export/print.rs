//! Pictures for a print shop.

//! PDF sheets, and pictures for a print shop.

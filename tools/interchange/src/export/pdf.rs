//! Sheets to print at home.

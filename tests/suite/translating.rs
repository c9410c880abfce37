//! A translator's sheet, and the languages of imported files.

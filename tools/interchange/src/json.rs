//! Streaming the objects of a JSON file.

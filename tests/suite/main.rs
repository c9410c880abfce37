//! Tests of the command and of the public APIs. They share one binary, which links once.

mod reading;
mod support;

//! Errors, with the codes that `CardpressError` has in JavaScript.

use cardpress_runtime::{Error, ModifyError, QueryError};

pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn bad_argument(message: impl ToString) -> Self {
        Self { code: "bad-argument", message: message.to_string() }
    }

    pub fn unknown_name(message: String) -> Self {
        Self { code: "unknown-name", message }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::TooNew => "too-new",
            Error::NoPixels => "no-pixels",
            Error::WrongBase { .. } | Error::NotAPatch => "wrong-base",
            Error::Syntax { .. } => "bad-text",
            Error::BadTarget(_) => "bad-argument",
            Error::Unknown { .. } | Error::EmptySlot { .. } => "unknown-name",
            _ => "bad-blob",
        };
        Self { code, message: error.to_string() }
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        Self { code: "bad-query", message: error.to_string() }
    }
}

impl From<ModifyError> for Failure {
    fn from(error: ModifyError) -> Self {
        Self { code: "bad-modification", message: error.to_string() }
    }
}

//! Statuses, the last message, and the guard that every call runs under.

use cardpress_runtime::{Error, ModifyError, QueryError};
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of a call. Errors are negative, and later versions may add more.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardpressStatus {
    /// It is done.
    Ok = 0,
    /// There is no such card, value, item or news. This is no error.
    Absent = 1,
    /// A pointer is NULL, a string is not UTF-8, or an integer is none of its enum's values.
    BadArgument = -1,
    /// The file cannot be read.
    Io = -2,
    /// The bytes are no blob, are cut short or damaged, or are a live blob without its path.
    BadBlob = -3,
    /// The blob or the call needs a newer library.
    TooNew = -4,
    /// The query cannot be read.
    BadQuery = -5,
    /// The game's fields do not allow the modification.
    BadModification = -6,
    /// A picture's size or buffer cannot be used.
    BadTarget = -7,
    /// The game has no style, finish, language, symbol, text element, deck format or booster of this
    /// name, or has no card for a slot of that booster.
    UnknownName = -8,
    /// The field does not hold what was asked for.
    WrongKind = -9,
    /// The text does not fit the buffer.
    BufferTooSmall = -10,
    /// A bug in Cardpress. Free the handles that the call could change.
    Internal = -11,
    /// A patch is for another build or was opened alone, or a whole blob was given as a patch.
    WrongBase = -12,
    /// The blob was built with `--data-only`, so it cannot be drawn.
    NoPixels = -13,
    /// The text of a deck, of art choices or of a saved chain cannot be read.
    BadText = -14,
}

/// Why a call has no result.
pub(crate) enum Stop {
    Absent,
    Failed(CardpressStatus, String),
}

pub(crate) type Outcome<T = ()> = Result<T, Stop>;

impl Stop {
    pub fn bad_argument(message: String) -> Self {
        Self::Failed(CardpressStatus::BadArgument, message)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Io { .. } => CardpressStatus::Io,
            Error::TooNew => CardpressStatus::TooNew,
            Error::BadTarget(_) => CardpressStatus::BadTarget,
            Error::Unknown { .. } | Error::EmptySlot { .. } => CardpressStatus::UnknownName,
            Error::WrongBase { .. } | Error::NotAPatch => CardpressStatus::WrongBase,
            Error::NoPixels => CardpressStatus::NoPixels,
            Error::Syntax { .. } => CardpressStatus::BadText,
            _ => CardpressStatus::BadBlob,
        };
        Self::Failed(status, error.to_string())
    }
}

impl From<QueryError> for Stop {
    fn from(error: QueryError) -> Self {
        Self::Failed(CardpressStatus::BadQuery, error.to_string())
    }
}

impl From<ModifyError> for Stop {
    fn from(error: ModifyError) -> Self {
        Self::Failed(CardpressStatus::BadModification, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and keeps any panic on this side.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> CardpressStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let why = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        let message = format!("a bug in Cardpress; please report it: {why}");
        Err(Stop::Failed(CardpressStatus::Internal, message))
    });
    match outcome {
        Ok(()) => CardpressStatus::Ok,
        Err(Stop::Absent) => CardpressStatus::Absent,
        Err(Stop::Failed(status, message)) => {
            let message = CString::new(message.replace('\0', "\u{fffd}")).unwrap_or_default();
            // A thread that is ending has nowhere to keep it.
            let _ = LAST_ERROR.try_with(|last| last.replace(message));
            status
        }
    }
}

/// The value that an enum's integer stands for.
pub(crate) fn choose<T: Copy>(name: &str, number: u32, values: &[(u32, T)]) -> Outcome<T> {
    let found = values.iter().find(|(known, _)| *known == number).map(|(_, value)| *value);
    found.ok_or_else(|| {
        let last = values.len() - 1;
        Stop::bad_argument(format!("`{name}` is {number}; give one of its constants, 0 to {last}"))
    })
}

/// The message of this thread's last error, or "". It lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    // No argument is known to make the library panic, so this cannot go through the ABI.
    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("row {} is\0 gone", 7)), CardpressStatus::Internal);
        let message = LAST_ERROR.with_borrow(|last| last.to_str().unwrap().to_owned());
        assert_eq!(message, "a bug in Cardpress; please report it: row 7 is\u{fffd} gone");
    }
}

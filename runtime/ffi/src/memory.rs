//! The caller's memory: strings, buffers, results and handles.

use crate::status::{CardpressStatus, Outcome, Stop, guard};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

/// UTF-8 that ends in a NUL. The library reads it only during the call.
#[repr(transparent)]
pub struct CardpressString(*const c_char);

impl CardpressString {
    pub(crate) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// Reads a string that may be NULL.
    pub(crate) fn read_optional(&self, name: &str) -> Outcome<Option<&str>> {
        (!self.is_null()).then(|| self.read(name)).transpose()
    }

    pub(crate) fn read(&self, name: &str) -> Outcome<&str> {
        need(name, (!self.0.is_null()).then_some(()))?;
        // SAFETY: only C makes this type, and it promises a NUL at the end.
        let bytes = unsafe { CStr::from_ptr(self.0) };
        bytes.to_str().map_err(|error| {
            let at = error.valid_up_to();
            Stop::bad_argument(format!("`{name}` is not UTF-8 at byte {at}; convert it first"))
        })
    }
}

/// UTF-8 that a handle lends until it is freed. It does NOT end in a NUL: print it with "%.*s".
#[repr(C)]
pub struct CardpressText {
    /// The first byte.
    pub data: *const c_char,
    /// The number of bytes.
    pub len: usize,
}

impl Default for CardpressText {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for CardpressText {
    fn from(text: &str) -> Self {
        // An empty `str` may point nowhere, which C's string functions do not allow.
        let data = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        Self { data, len: text.len() }
    }
}

/// An argument that cannot be NULL.
pub(crate) fn need<T>(name: &str, pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(|| Stop::bad_argument(format!("`{name}` is NULL")))
}

/// Zeroes a result, so that a caller who ignores an error reads nothing stale.
pub(crate) fn clear<T: Default>(out: Option<&mut MaybeUninit<T>>) -> Outcome<&mut T> {
    let message = || Stop::bad_argument("the pointer for a result is NULL".into());
    Ok(out.ok_or_else(message)?.write(T::default()))
}

/// Runs a call that has one result.
pub(crate) fn give<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> CardpressStatus {
    guard(|| {
        let out = clear(out)?;
        *out = body()?;
        Ok(())
    })
}

/// Runs a call that has two results.
pub(crate) fn give_two<A: Default, B: Default>(
    first: Option<&mut MaybeUninit<A>>,
    second: Option<&mut MaybeUninit<B>>,
    body: impl FnOnce() -> Outcome<(A, B)>,
) -> CardpressStatus {
    guard(|| {
        let (first, second) = (clear(first), clear(second));
        let (first, second) = (first?, second?);
        (*first, *second) = body()?;
        Ok(())
    })
}

/// Runs a call whose result is a new handle.
pub(crate) fn give_handle<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> CardpressStatus {
    give(out, || Ok(Box::into_raw(Box::new(body()?))))
}

/// Runs a call whose result is a text for the caller's buffer, with a NUL after it.
///
/// # Safety
/// `buffer` is NULL or points to `capacity` bytes that nothing else uses during the call.
pub(crate) unsafe fn give_text(
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
    body: impl FnOnce() -> Outcome<String>,
) -> CardpressStatus {
    guard(|| {
        let len = clear(len)?;
        // SAFETY: the caller's promise.
        let buffer = unsafe { slice_mut("buffer", buffer.cast::<MaybeUninit<u8>>(), capacity) }?;
        if let Some(first) = buffer.first_mut() {
            first.write(0);
        }
        let text = body()?;
        *len = text.len();
        if capacity <= text.len() {
            let message = format!("the text needs {} bytes, not {capacity}", text.len() + 1);
            return Err(Stop::Failed(CardpressStatus::BufferTooSmall, message));
        }
        for (slot, byte) in buffer.iter_mut().zip(text.bytes().chain([0])) {
            slot.write(byte);
        }
        Ok(())
    })
}

pub(crate) fn free<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

/// Checks what can be checked of a buffer. An empty one may be NULL.
fn start<T>(name: &str, data: *mut T, len: usize) -> Outcome<*mut T> {
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(Stop::bad_argument(format!("`{name}` cannot be {len} long")));
    }
    if len == 0 {
        Ok(std::ptr::dangling_mut())
    } else {
        need(name, (!data.is_null()).then_some(data))
    }
}

/// # Safety
/// `data` is NULL or points to `len` items that nothing changes during `'a`.
pub(crate) unsafe fn slice<'a, T>(name: &str, data: *const T, len: usize) -> Outcome<&'a [T]> {
    let data = start(name, data.cast_mut(), len)?;
    // SAFETY: the caller's promise, and the checks in `start`.
    Ok(unsafe { std::slice::from_raw_parts(data, len) })
}

/// # Safety
/// `data` is NULL or points to `len` items that nothing else uses during `'a`.
pub(crate) unsafe fn slice_mut<'a, T>(
    name: &str,
    data: *mut T,
    len: usize,
) -> Outcome<&'a mut [T]> {
    let data = start(name, data, len)?;
    // SAFETY: the caller's promise, and the checks in `start`.
    Ok(unsafe { std::slice::from_raw_parts_mut(data, len) })
}

//! What every call does: check its pointers, and turn a failure or a panic into a code.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. `dlxs_message` has the cause of an error.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "C's names are global")]
pub enum Error {
    /// No error.
    DlxsOk = 0,
    /// An argument makes no sense.
    DlxsBadArgument = 1,
    /// The one puzzle can't be read, searched or made. Its result is set, to `DLXS_INVALID`.
    DlxsBadPuzzle = 2,
    /// A bug in dlxs. The solver can still be used.
    DlxsInternal = 3,
}

pub(crate) type Fallible<T = ()> = Result<T, (Error, String)>;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's latest error, or "". It lasts until the next one.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_message() -> *const c_char {
    // A thread that is exiting may have lost its message.
    MESSAGE.try_with(|it| it.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn guard(call: impl FnOnce() -> Fallible) -> Error {
    let end = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err((Error::DlxsInternal, format!("a bug in dlxs: {cause}")))
    });
    let Err((error, message)) = end else { return Error::DlxsOk };
    _ = MESSAGE
        .try_with(|it| it.replace(CString::new(message.replace('\0', " ")).unwrap_or_default()));
    error
}

pub(crate) fn bad(cause: impl Display) -> (Error, String) {
    (Error::DlxsBadArgument, cause.to_string())
}

pub(crate) fn needed<T>(argument: Option<T>, name: &str) -> Fallible<T> {
    argument.ok_or_else(|| bad(format!("`{name}` is NULL")))
}

pub(crate) unsafe fn string<'a>(text: *const c_char) -> Result<&'a str, &'static CStr> {
    if text.is_null() {
        return Err(c"the text is NULL");
    }
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| c"the text is not UTF-8")
}

/// Refuses NULL, and a length that no array has, as when a negative one was cast.
pub(crate) fn check_array<T>(first: *const T, length: usize, name: &str) -> Fallible {
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(bad(format!("`{name}` can't have {length} elements")));
    }
    needed((length == 0 || !first.is_null()).then_some(()), name)
}

pub(crate) unsafe fn array<'a, T>(first: *const T, length: usize, name: &str) -> Fallible<&'a [T]> {
    check_array(first, length, name)?;
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, length) } })
}

#[test]
fn a_panic_becomes_a_code_and_a_message() {
    let message = || unsafe { string(dlxs_message()) };
    assert_eq!(guard(|| panic!("fixed")), Error::DlxsInternal);
    assert_eq!(message(), Ok("a bug in dlxs: fixed"));
    assert_eq!(guard(|| std::panic::panic_any(String::from("a\0b"))), Error::DlxsInternal);
    assert_eq!(message(), Ok("a bug in dlxs: a b"));
}

//! How a call ends, and why.

use std::cell::Cell;
use std::ffi::c_char;

use zopt_core::Error;

/// How a call ended. Later versions may add more, so treat an unknown one as a refusal.
#[repr(transparent)]
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub u32);

impl Status {
    /// The call did all that it was asked.
    pub const OK: Status = Status(0);
    /// Some entries of a batch were skipped. The rest were applied.
    pub const PARTLY_REFUSED: Status = Status(1);
    /// The object met a bug, or was abandoned. Every later call on it ends the same way, and it can only be freed.
    pub const FAILED: Status = Status(2);
    /// The call came from inside a callback of the log or the profiler.
    pub const REENTERED: Status = Status(3);
    /// A pointer is null. Only an empty array's may be.
    pub const NULL_POINTER: Status = Status(4);
    /// A pointer is not aligned for its type.
    pub const MISALIGNED: Status = Status(5);
    /// An array's length is more than any call could use.
    pub const BAD_LENGTH: Status = Status(6);
    /// An output shares memory with another argument.
    pub const OVERLAP: Status = Status(7);
    /// A pointer leads to another kind of object.
    pub const WRONG_OBJECT: Status = Status(8);
    /// A text is not UTF-8.
    pub const INVALID_TEXT: Status = Status(9);
    /// An argument, or a field of one, breaks its rule.
    pub const INVALID_VALUE: Status = Status(10);
    /// The settings could not be applied, and the old ones stay in force.
    pub const INVALID_SETTINGS: Status = Status(11);
    /// A handle is null, was released, or was never added to this object.
    pub const STALE_HANDLE: Status = Status(12);
    /// A handle comes from another world's registry.
    pub const FOREIGN_HANDLE: Status = Status(13);
    /// The handle was added before.
    pub const ALREADY_ADDED: Status = Status(14);
    /// A fixed limit would be passed.
    pub const LIMIT_REACHED: Status = Status(15);
    /// The actor would become its own ancestor.
    pub const PARENT_CYCLE: Status = Status(16);
    /// Stream bytes come from a library with another wire format.
    pub const OTHER_STREAM_FORMAT: Status = Status(17);
    /// Bytes are not a stream message, or not an acknowledgement.
    pub const MALFORMED_STREAM: Status = Status(18);
}

/// A status in a few words. The text lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn zopt_status_message(status: Status) -> *const c_char {
    let message = match status {
        Status::OK => c"ok",
        Status::PARTLY_REFUSED => c"some entries of the batch were skipped",
        Status::FAILED => c"the object has failed and can only be freed",
        Status::REENTERED => c"called from inside a callback",
        Status::NULL_POINTER => c"a pointer is null",
        Status::MISALIGNED => c"a pointer is misaligned",
        Status::BAD_LENGTH => c"an array is too long",
        Status::OVERLAP => c"an output overlaps another argument",
        Status::WRONG_OBJECT => c"a pointer leads to the wrong kind of object",
        Status::INVALID_TEXT => c"a text is not UTF-8",
        Status::INVALID_VALUE => c"a value breaks its rule",
        Status::INVALID_SETTINGS => c"the settings are invalid",
        Status::STALE_HANDLE => c"a handle is stale",
        Status::FOREIGN_HANDLE => c"a handle comes from another registry",
        Status::ALREADY_ADDED => c"the handle was already added",
        Status::LIMIT_REACHED => c"a limit was reached",
        Status::PARENT_CYCLE => c"an actor would become its own ancestor",
        Status::OTHER_STREAM_FORMAT => c"the stream has another format version",
        Status::MALFORMED_STREAM => c"the stream's bytes are malformed",
        _ => c"unknown status",
    };
    message.as_ptr()
}

const LAST_ERROR_BYTES: usize = 1024;

thread_local! {
    // An array has no destructor, so a host may still call while its thread or process is ending.
    static LAST_ERROR: Cell<[u8; LAST_ERROR_BYTES]> = const { Cell::new([0; LAST_ERROR_BYTES]) };
}

/// Why this thread's last refused call was refused, as UTF-8: the call, the argument, its value and the rule. The text
/// is empty before the first refusal, and lasts until the next one on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn zopt_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

/// A status other than `OK`, with its cause.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    status: Status,
    cause: String,
}

impl Refusal {
    #[cold]
    pub(crate) fn new(status: Status, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    /// Makes this the thread's last error.
    pub(crate) fn record(self, call: &str) -> Status {
        let message = format!("{call}: {}", self.cause).replace('\0', "\\0");
        let length = message.floor_char_boundary(LAST_ERROR_BYTES - 1);
        let mut text = [0; LAST_ERROR_BYTES];
        text[..length].copy_from_slice(&message.as_bytes()[..length]);
        LAST_ERROR.set(text);
        self.status
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::StaleHandle(_) => Status::STALE_HANDLE,
            Error::ForeignHandle(_) => Status::FOREIGN_HANDLE,
            Error::AlreadyAdded(_) => Status::ALREADY_ADDED,
            Error::InvalidSettings { .. } => Status::INVALID_SETTINGS,
            Error::LimitReached { .. } => Status::LIMIT_REACHED,
            Error::ParentCycle(_) => Status::PARENT_CYCLE,
            Error::OtherStreamFormat { .. } => Status::OTHER_STREAM_FORMAT,
            Error::MalformedStream(_) => Status::MALFORMED_STREAM,
            Error::PartlyRefused { .. } => Status::PARTLY_REFUSED,
            _ => Status::INVALID_VALUE,
        };
        Self::new(status, error)
    }
}

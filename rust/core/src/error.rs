//! Why a call was refused.

use crate::Handle;

/// Why a call was refused. A refused call changes nothing, except for [`Error::PartlyRefused`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle is null, was released, or was never added to this object.
    #[error("{0:?} is stale: it is null, was removed, or was never added here")]
    StaleHandle(Handle),
    /// The handle comes from another world's registry.
    #[error("{0:?} was issued by another registry")]
    ForeignHandle(Handle),
    /// The handle was added before.
    #[error("{0:?} was already added")]
    AlreadyAdded(Handle),
    /// An argument, or a field of one, breaks its rule.
    #[error("{field} is {value}, but must be {rule}")]
    #[non_exhaustive]
    InvalidValue {
        /// The argument or field.
        field: &'static str,
        /// What it held.
        value: String,
        /// What it has to be.
        rule: &'static str,
    },
    /// Settings could not be applied.
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    InvalidSettings {
        /// The line of the text, from 1.
        line: Option<usize>,
        /// The key, its value and the rule that it breaks.
        cause: String,
    },
    /// A fixed limit would be passed.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    LimitReached {
        /// What is being counted.
        what: &'static str,
        /// The most there may be.
        limit: usize,
    },
    /// The actor would become its own ancestor.
    #[error("{0:?} would become its own ancestor")]
    ParentCycle(Handle),
    /// A stream message or acknowledgement comes from a library with another wire format.
    #[error(
        "the stream's format is version {found}, but this library reads version {ours}; update server and client together"
    )]
    #[non_exhaustive]
    OtherStreamFormat {
        /// The version of the bytes.
        found: u32,
        /// The version of this library.
        ours: u32,
    },
    /// Bytes are not a stream message, or not an acknowledgement.
    #[error("the stream's bytes were refused because {0}")]
    MalformedStream(&'static str),
    /// Some entries of a batch were skipped. The rest were applied.
    #[error("{count} of the batch's entries were skipped; the first because {first}")]
    #[non_exhaustive]
    PartlyRefused {
        /// How many were skipped.
        count: usize,
        /// Why the first one was.
        first: Box<Error>,
    },
}

impl Error {
    #[cold]
    pub(crate) fn invalid(field: &'static str, value: impl std::fmt::Debug, rule: &'static str) -> Self {
        Self::InvalidValue { field, value: format!("{value:?}"), rule }
    }
}

/// Refuses `value` unless `holds`.
pub(crate) fn require(
    holds: bool,
    field: &'static str,
    value: impl std::fmt::Debug,
    rule: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(field, value, rule)) }
}

/// Refuses a `count` above `limit`.
pub(crate) fn within_limit(count: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::LimitReached { what, limit }) }
}

/// Refuses a frame time that would turn a clock back or poison it.
pub(crate) fn check_elapsed(elapsed_s: f64) -> Result<(), Error> {
    require((0.0..=1e9).contains(&elapsed_s), "elapsed_s", elapsed_s, "from 0 to 1e9 seconds")
}

/// Counts the skipped entries of a batch, and keeps the first cause.
#[derive(Default)]
pub(crate) struct Refusals {
    count: usize,
    first: Option<Error>,
}

impl Refusals {
    pub(crate) fn note(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.count += 1;
            self.first.get_or_insert(error);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn into_result(self) -> Result<(), Error> {
        self.first.map_or(Ok(()), |first| Err(Error::PartlyRefused { count: self.count, first: Box::new(first) }))
    }
}

//! Every call of both bridges. To add one, write it here and run `cargo xtask generate`.
//!
//! A `pub(crate)` function or method in this folder is a call, and a `pub struct` is an object. Its comment goes into
//! the headers. Pointer checks, locking, caught panics and logging are added around it.
//!
//! | Here | In C | In C++ |
//! |---|---|---|
//! | a number, or a `#[repr(transparent)]` one | the same | the same |
//! | `&Record`, `&Object<Kind>` | a pointer | a reference |
//! | `&[Record]`, `&mut [Record]`, `&str` | a pointer and a length | a `rust::Slice` |
//! | a returned `T` or `Result<T, _>` | a status, and `T *out` | a status, and `T &out` |
//! | `Kind::new` | `zopt_kind_new`, with `_free` and `_abandon` | `zopt::new_kind`, with `abandon` |

pub(crate) mod cache;
pub(crate) mod crowd;
pub(crate) mod events;
pub(crate) mod graph;
pub(crate) mod library;
pub(crate) mod manager;
pub(crate) mod navigation;
pub(crate) mod recording;
pub(crate) mod registry;
pub(crate) mod stream;
pub(crate) mod transport;
pub(crate) mod uro;
pub(crate) mod walk;

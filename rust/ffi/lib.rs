//! The static library: a C ABI and a cxx bridge over `zopt-core`.
//!
//! Each call is written once, as a safe function in `calls/`. From its signature and its comment,
//! `cargo xtask generate` writes both bridges into `generated/`, and their headers into `include/`.

#![allow(unsafe_code, reason = "this is the boundary")]

mod arguments;
mod boundary;
mod callback;
mod calls;
#[rustfmt::skip]
mod generated;
mod log;
mod object;
mod spans;
mod status;
mod subscriber;

pub use generated::c_abi::*;
pub use generated::objects::*;
pub use log::{LogLevel, LogSink};
pub use spans::SpanSink;
pub use status::{Status, zopt_last_error, zopt_status_message};

/// Goes up when a call or a record changes its meaning, and not when one is added.
pub const ABI_VERSION: u32 = 1;

/// The library's `ZOPT_ABI_VERSION`. If it differs from the header's, make no other call.
#[unsafe(no_mangle)]
pub extern "C" fn zopt_abi_version() -> u32 {
    ABI_VERSION
}

/// The library's version, as in `1.2.3`. The text lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn zopt_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

//! Written by `cargo xtask generate`. Do not edit.

pub(crate) mod c_abi;
#[cfg(feature = "cxx")]
mod cxx_bridge;
pub(crate) mod objects;

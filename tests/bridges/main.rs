//! Both bridges, used well and used badly.

#![allow(unsafe_code, reason = "these tests stand where a C caller does")]

mod compatibility;
mod compiler;
mod horde;
mod misuse;
// Compiled alone by `programs`. It is listed here for rustfmt and clippy.
mod neighbour;
mod programs;

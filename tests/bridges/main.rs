//! Both bridges, used well and used badly.

#![allow(unsafe_code, reason = "these tests stand where a C caller does")]

#[cfg(target_os = "linux")]
mod horde;
mod misuse;
#[cfg(target_os = "linux")]
mod programs;

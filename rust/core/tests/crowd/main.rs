//! Records on a server, and in a view.

#![allow(missing_docs)]

mod actors;
mod horde;
mod shots;
mod view;

//! The static library.

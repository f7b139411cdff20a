//! The walk, on levels of open and walled cells.

mod crowds;
mod ground;
mod islands;
mod level;
mod supply;
mod ways;
mod world;

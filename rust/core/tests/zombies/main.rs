//! The manager and the query cache.

mod manager;
mod manager_model;
mod world;

//! The manager and the query cache.

mod cache;
mod cache_model;
mod manager;
mod manager_model;
mod world;

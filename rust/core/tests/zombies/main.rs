//! Every decision about zombies but what the graph sends.

mod animation;
mod cache;
mod cache_model;
mod events;
mod manager;
mod manager_model;
mod navigation;
mod targeting;
mod uro;
mod world;

//! Zombies without actors. A *record* is a handle, a kind and a state, and only the few near a player have an actor.
//!
//! A server keeps its records in a [`Crowd`], and sends them by adding them to its graph as
//! [`ACTORLESS`](crate::graph::Traits::ACTORLESS). Whoever draws them keeps a [`CrowdView`].
//!
//! ```
//! use zopt_core::crowd::{Crowd, CrowdHit, CrowdKind, Swap};
//! use zopt_core::manager::Shot;
//! use zopt_core::{ActorState, Registry, Settings};
//!
//! let mut registry = Registry::new(1);
//! let mut crowd = Crowd::new(&registry, &Settings::default());
//! crowd.set_kind(0, &CrowdKind::walker())?;
//! let (near, far) = (registry.issue()?, registry.issue()?);
//! crowd.add(&registry, &ActorState::at(near, [0.0, 900.0, 90.0]), 0)?;
//! crowd.add(&registry, &ActorState::at(far, [9_000.0, 0.0, 90.0]), 0)?;
//!
//! let mut swaps = [Swap::default(); 8];
//! assert_eq!(crowd.update(1.0 / 30.0, &[[0.0; 3].into()], &mut swaps)?, 1);
//! assert_eq!(swaps[0].actor, near);
//!
//! let mut hits = [CrowdHit::default()];
//! let shot = Shot { start_cm: [0.0, 0.0, 150.0], end_cm: [20_000.0, 0.0, 50.0], radius_cm: 0.0 };
//! assert_eq!(crowd.cast(&shot, 0.0, &mut hits)?, 1);
//! assert!(crowd.damage(hits[0].actor, 1_000.0)?);
//! # Ok::<(), zopt_core::Error>(())
//! ```

mod animation;
mod capsule;
mod grid;
mod history;
mod kinds;
mod members;
mod promotion;
mod records;
mod rows;
mod server;
mod view;
mod wave;

pub use records::*;
pub use server::Crowd;
pub use view::CrowdView;
pub use wave::place_wave;

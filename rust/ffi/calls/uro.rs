//! The URO governor's calls.

use zopt_core::uro::{self, MeshState, UroOrder};
use zopt_core::{Error, Settings};

/// Decides when the decorative meshes of one world use Update Rate Optimization.
pub struct UroGovernor {
    core: uro::UroGovernor,
}

impl UroGovernor {
    /// Makes a governor. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(settings: &str) -> Result<Self, Error> {
        Ok(Self { core: uro::UroGovernor::new(&Settings::from_toml(settings)?) })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Notes a frame that took `elapsed_s` of real time, and gives whether every mesh is due for a review.
    pub(crate) fn update(&mut self, elapsed_s: f64) -> Result<bool, Error> {
        self.core.update(elapsed_s)
    }

    /// Decides for one mesh. Call it in each review, and when the mesh's state changes.
    pub(crate) fn decide(&self, mesh: MeshState) -> Result<UroOrder, Error> {
        self.core.decide(mesh)
    }
}

//! Ground for zombies to walk on: a file's, or the built-in town's.

mod obj;
mod town;

use std::path::Path;

use anyhow::{Context, Result};
use zopt_core::Location;
use zopt_core::walk::Walk;

use crate::files::input_name;

/// Three corners, in centimetres with Z up.
pub type Triangle = [[f64; 3]; 3];

/// Walkable triangles, already shrunk by a zombie's radius as a navmesh is.
#[derive(Clone, Debug)]
pub struct Ground {
    name: String,
    triangles: Vec<Triangle>,
}

impl Ground {
    /// What the command line calls the built-in town.
    pub const TOWN: &str = "town";

    /// Streets and houses on rolling land, 220 m across, with a square in the middle.
    pub fn town(seed: u64) -> Self {
        Self { name: Self::TOWN.to_owned(), triangles: town::triangles(seed) }
    }

    /// Reads an OBJ file. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let name = input_name(path);
        Ok(Self { triangles: obj::read(path).context(name.clone())?, name })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Never empty.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    pub(crate) fn lay(&self, walk: &mut Walk) -> Result<()> {
        let corners: Vec<_> = self.triangles.as_flattened().iter().copied().map(Location::from).collect();
        walk.set_tile(0, &corners, &vec![3; self.triangles.len()], &[]).context(self.name.clone())
    }
}

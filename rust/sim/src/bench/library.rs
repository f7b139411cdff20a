//! The library as a contender, driven as the plugin drives it.

use anyhow::Result;
use zopt_core::graph::{DueActor, Graph, Leave, Outcome, Placement, Tuning};
use zopt_core::{Settings, Viewer};

use super::Racer;
use super::scene::{Field, PERIOD_FRAMES, TICK_RATE_HZ};

/// The most actors that an Unreal connection can hold.
const CHANNELS: usize = 32_768;
const SEND_BYTES: u32 = 24;

pub(super) struct Library {
    graph: Graph,
    sends: Vec<DueActor>,
    leaves: Vec<Leave>,
    outcomes: Vec<Outcome>,
}

impl Library {
    pub(super) fn new(field: &Field, settings: &Settings) -> Result<Self> {
        let mut graph = Graph::new(&field.registry, settings);
        let tuning = Tuning::default()
            .with_rate_hz(TICK_RATE_HZ as f32 / PERIOD_FRAMES as f32)
            .with_cull_distance_cm(field.scene.cull_distance_cm);
        graph.set_class(0, &tuning)?;
        for actor in &field.actors {
            graph.add_actor(&field.registry, actor, &Placement::default())?;
        }
        for viewer in &field.viewers {
            graph.add_connection(&field.registry, viewer.actor)?;
        }
        let most = CHANNELS.min(field.actors.len());
        let (sends, leaves) = (vec![DueActor::default(); most], vec![Leave::default(); most]);
        Ok(Self { graph, sends, leaves, outcomes: vec![Outcome::sent(SEND_BYTES); most] })
    }
}

impl Racer for Library {
    fn run_frame(&mut self, field: &Field) -> Result<usize> {
        self.graph.move_actors(field.moved())?;
        self.graph.begin_frame(1.0 / TICK_RATE_HZ)?;
        let mut total = 0;
        for pawn in &field.viewers {
            let (connection, viewer) = (pawn.actor, Viewer::at(pawn.position_cm));
            let sends = self.graph.gather(connection, &[viewer], &mut self.sends, &mut self.leaves)?.sends as usize;
            self.graph.report(connection, &self.outcomes[..sends])?;
            total += sends;
        }
        Ok(total)
    }
}

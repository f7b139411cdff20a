//! Stills of the horde for the map, thinned out as needed to keep the page small. `page/film.js` reads them.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use glam::DVec3;
use rustc_hash::FxHashMap;
use serde::Serialize;
use zopt_core::graph::Route;
use zopt_core::{ActorFlags, Handle, Viewer};

use super::Scene;
use crate::client::Shown;
use crate::histogram::rounded;
use crate::relevance::Relevance;
use crate::server::Server;
use crate::world::{Actor, World};

/// The most bytes of all the map's frames. As base64 they take a third more, and the page must stay under 10 MB.
const MOST_BYTES: usize = 6_800_000;
const MOST_STILLS: u64 = 240;
const MOST_ACTORS: usize = 10_000;
const MOST_PLAYERS: usize = 16;
const MOST_NAME_CHARS: usize = 80;
const STEP_CM: f64 = 10.0;
/// Where one colour ends and the next begins.
const ERROR_EDGES_PX: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
const RATE_EDGES_HZ: [f64; 5] = [1.5, 3.0, 6.0, 12.0, 24.0];

/// The low half of a cell, which says what a client has of an actor. The high half is its class of rate.
mod cell {
    pub(super) const ABSENT: u8 = 0;
    pub(super) const MISSING: u8 = 1;
    pub(super) const DORMANT: u8 = 2;
    pub(super) const FIRST_ERROR: u8 = 3;
}

/// An actor's own byte is its LOD or this, with the bits of an attack and of a record that has no actor.
const NO_LOD: u8 = 5;
const ATTACKING: u8 = 8;
const ACTORLESS: u8 = 16;

#[derive(Serialize)]
struct Player {
    name: String,
    /// Each as x and y in centimetres, then yaw and field of view in degrees.
    viewers: Vec<[f64; 4]>,
}

/// The part of a still that is JSON. The actors' columns follow it, and then the cells.
#[derive(Serialize)]
struct Caption {
    names: Vec<String>,
    players: Vec<Player>,
    /// How many actors the map leaves out.
    omitted: usize,
}

/// A still that is being taken.
struct Exposure {
    still: Still,
    bytes: Vec<u8>,
    actors: Vec<Handle>,
    /// By contender, player and actor.
    cells: Vec<u8>,
}

#[derive(Serialize)]
struct Still {
    frame: i64,
    time_s: f64,
    base64: String,
}

#[derive(Serialize)]
pub(super) struct Reel {
    step_cm: f64,
    error_edges_px: [f64; 5],
    rate_edges_hz: [f64; 5],
    stills: Vec<Still>,
}

/// How often one client has lately had news of one actor, by whatever transport.
#[derive(Clone, Copy, Default)]
struct Pace {
    actor: Handle,
    sent_at: u64,
    heard_at_s: f64,
    gap_s: Option<f64>,
}

impl Pace {
    fn follow(&mut self, shown: &Shown, shown_tick: u64, now_s: f64) {
        // The stream gives an update's age and not its tick, which uneven frames can shift by one.
        let is_news = shown.sent_at == shown_tick || shown.sent_at > self.sent_at + 1;
        if self.actor != shown.actor {
            *self = Self { actor: shown.actor, heard_at_s: now_s, ..Self::default() };
        } else if is_news {
            let gap_s = now_s - std::mem::replace(&mut self.heard_at_s, now_s);
            self.gap_s = Some(gap_s.midpoint(self.gap_s.unwrap_or(gap_s)));
        }
        self.sent_at = shown.sent_at;
    }

    fn rate_hz(&self, now_s: f64) -> f64 {
        self.gap_s.unwrap_or(1.0).max(now_s - self.heard_at_s).recip()
    }
}

pub(super) struct Film {
    frames: Range<i64>,
    stride: u64,
    contenders: usize,
    reach_cm: f64,
    players: Vec<Handle>,
    /// By contender and connection, and then by the index of the actor's handle.
    paces: FxHashMap<(usize, Handle), Vec<Pace>>,
    exposure: Option<Exposure>,
    stills: Vec<Still>,
}

impl Film {
    pub(super) fn new(frames: Range<i64>, contenders: usize, reach_cm: f64) -> Self {
        let stride = frames.end.abs_diff(frames.start).div_ceil(MOST_STILLS);
        Self {
            frames,
            stride,
            contenders,
            reach_cm,
            players: Vec::new(),
            paces: FxHashMap::default(),
            exposure: None,
            stills: Vec::new(),
        }
    }

    fn is_wanted(&self, frame: i64) -> bool {
        self.frames.contains(&frame) && frame.abs_diff(self.frames.start).is_multiple_of(self.stride)
    }

    pub(super) fn begin_frame(&mut self, world: &World, followed: &Server) {
        self.players = world.now.connections.keys().copied().take(MOST_PLAYERS).collect();
        self.paces.retain(|(_, connection), _| self.players.contains(connection));
        self.exposure = self.is_wanted(world.frame).then(|| self.expose(world, followed));
    }

    fn expose(&self, world: &World, followed: &Server) -> Exposure {
        let (actors, omitted) = self.choose_actors(world);
        let name = |handle: Handle| world.name(handle).chars().take(MOST_NAME_CHARS).collect();
        let view = |viewer: &Viewer| {
            let yaw_degrees = libm::atan2f(viewer.direction[1], viewer.direction[0]).to_degrees();
            [viewer.position_cm[0], viewer.position_cm[1], yaw_degrees.into(), viewer.fov_degrees.into()]
                .map(|it| rounded(it, 0))
        };
        let player = |&handle: &Handle| Player {
            name: name(handle),
            viewers: world.now.connections[&handle].viewers.iter().map(view).collect(),
        };
        let caption = Caption {
            names: actors.iter().map(|actor| name(actor.state.actor)).collect(),
            players: self.players.iter().map(player).collect(),
            omitted,
        };

        let json = serde_json::to_vec(&caption).expect("it holds only text and numbers");
        let mut bytes = [&(json.len() as u32).to_le_bytes(), &json[..]].concat();
        // Like bytes of all the numbers go together, since the high ones then compress to almost nothing.
        for (axis, byte) in [0, 1].into_iter().flat_map(|axis| (0..4).map(move |byte| (axis, byte))) {
            bytes.extend(
                actors
                    .iter()
                    .map(|actor| ((actor.state.position_cm[axis] / STEP_CM).round() as i32).to_le_bytes()[byte]),
            );
        }
        bytes.extend(actors.iter().map(|Actor { state, .. }| {
            let lod = followed.status(state.actor).map_or(NO_LOD, |status| status.lod.0 as u8);
            let attacking = if state.flags.contains(ActorFlags::ATTACKING) { ATTACKING } else { 0 };
            lod | attacking | if followed.is_actorless(state.actor) { ACTORLESS } else { 0 }
        }));
        Exposure {
            still: Still { frame: world.frame, time_s: rounded(world.now.time_s, 3), base64: String::new() },
            bytes,
            cells: vec![cell::ABSENT; self.contenders * self.players.len() * actors.len()],
            actors: actors.iter().map(|actor| actor.state.actor).collect(),
        }
    }

    /// The actors that have a place, or if they are too many an even share of those near a player.
    fn choose_actors<'a>(&self, world: &'a World) -> (Vec<&'a Actor>, usize) {
        let has_place = |actor: &&Actor| !matches!(actor.placement.route, Route::ALWAYS | Route::OWNED | Route::GROUP);
        let mut actors: Vec<_> = world.now.actors.iter().flatten().filter(has_place).collect();
        let count = actors.len();
        if count > MOST_ACTORS {
            let viewers = || self.players.iter().flat_map(|player| &world.now.connections[player].viewers);
            let distance_cm = |actor: &Actor, viewer: &Viewer| {
                DVec3::from(actor.state.position_cm).distance(viewer.position_cm.into())
            };
            actors.retain(|actor| viewers().any(|viewer| distance_cm(actor, viewer) < 1.1 * self.reach_cm));
            let share = actors.len().div_ceil(MOST_ACTORS).max(1);
            actors.retain(|actor| actor.state.actor.index().is_multiple_of(share));
            actors.truncate(MOST_ACTORS);
        }
        let omitted = count - actors.len();
        (actors, omitted)
    }

    pub(super) fn observe(&mut self, contender: usize, scene: Scene<'_>, now_s: f64) {
        let Scene { connection, client, expected, .. } = scene;
        let Some(player) = self.players.iter().position(|&player| player == connection) else { return };
        let paces = self.paces.entry((contender, connection)).or_default();
        for shown in client.shown(expected.time_s) {
            paces.resize(paces.len().max(shown.actor.index() + 1), Pace::default());
            paces[shown.actor.index()].follow(&shown, expected.tick, now_s);
        }

        let Some(Exposure { actors, cells, .. }) = &mut self.exposure else { return };
        let cells = &mut cells[(contender * self.players.len() + player) * actors.len()..][..actors.len()];
        for (cell, &actor) in cells.iter_mut().zip(&*actors) {
            let is_required = expected.find(actor).is_some_and(|wanted| wanted.relevance == Relevance::Required);
            *cell = if is_required { cell::MISSING } else { cell::ABSENT };
        }
        let class_of = |edges: &[f64], value: f64| edges.partition_point(|&edge| edge <= value) as u8;
        for shown in client.shown(expected.time_s) {
            let (Ok(index), Some(wanted)) = (actors.binary_search(&shown.actor), expected.find(shown.actor)) else {
                continue;
            };
            let rate_hz = paces[shown.actor.index()].rate_hz(now_s);
            let error = wanted
                .shown_error_px(&shown)
                .map_or(cell::DORMANT, |it| cell::FIRST_ERROR + class_of(&ERROR_EDGES_PX, it));
            cells[index] = class_of(&RATE_EDGES_HZ, rate_hz) << 4 | error;
        }
    }

    pub(super) fn end_frame(&mut self) -> Result<()> {
        let Some(Exposure { still, bytes, cells, .. }) = self.exposure.take() else { return Ok(()) };
        self.stills.push(Still { base64: pack(&[bytes, cells].concat())?, ..still });
        while self.stills.iter().map(|still| still.base64.len()).sum::<usize>() > MOST_BYTES / 3 * 4
            && self.stills.len() > 1
        {
            self.stride *= 2;
            self.stills =
                std::mem::take(&mut self.stills).into_iter().filter(|still| self.is_wanted(still.frame)).collect();
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Reel {
        Reel { step_cm: STEP_CM, error_edges_px: ERROR_EDGES_PX, rate_edges_hz: RATE_EDGES_HZ, stills: self.stills }
    }
}

/// Bytes as the page holds them.
pub(super) fn pack(bytes: &[u8]) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

//! The truth of the night: waves, players who come, go and travel, and props that sleep.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::num::NonZeroU16;

use anyhow::Result;
use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::{ActorState, Handle, Registry, Viewer};

use super::{FRAME_S, SoakTally};

pub(super) const SEATS: usize = 4;
/// How many frames back a body's position is known.
pub(super) const REMEMBERED_FRAMES: u64 = 8;
pub(super) const TOP_SPEED_CM_S: f64 = 500.0;
const WAVE_ZOMBIES: usize = 250;
const WAVE_FRAMES: u64 = 1_200;
const PROPS: usize = 12;
/// Each is a level of its own, whose number is one more than its index here. They are 50,000 km apart.
const CAMPS_CM: [DVec3; 2] = [DVec3::ZERO, DVec3::new(-4e9, 3e9, 7e4)];
const CAMP_RADIUS_CM: f64 = 4_000.0;
/// The first player and a few actors stay this near the first camp's middle, and so in range of each other all night.
const HOME_RADIUS_CM: f64 = 1_200.0;
const USUAL_SLEEP_S: f64 = 10.0;
/// One zombie and one prop at home sleep about this long at a time. The longest outlast the clocks' wrap-arounds.
const HOME_SLEEPS_S: [f64; 4] = [USUAL_SLEEP_S, 1e3, 1e4, 2e5];
/// These indices run out of generations in the first waves.
const WORN_HANDLES: u16 = 32;

/// Anything with a position.
#[derive(Clone)]
pub(super) struct Body {
    pub(super) camp: usize,
    is_at_home: bool,
    pub(super) position_cm: DVec3,
    heading: DVec3,
    speed_cm_s: f64,
    /// A ring, by tick, of positions and headings.
    past: [(DVec3, DVec3); REMEMBERED_FRAMES as usize],
}

impl Body {
    pub(super) fn velocity_cm_s(&self) -> DVec3 {
        self.heading * self.speed_cm_s
    }

    /// Its position and heading in a recent tick.
    pub(super) fn at(&self, tick: u64) -> (DVec3, DVec3) {
        self.past[(tick % REMEMBERED_FRAMES) as usize]
    }

    pub(super) fn viewer(&self) -> Viewer {
        Viewer { direction: self.heading.as_vec3().into(), ..Viewer::at(self.position_cm.into()) }
    }

    pub(super) fn level(&self) -> u32 {
        self.camp as u32 + 1
    }

    /// Heads for a new spot in its camp about once a second.
    fn wander(&mut self, dice: &mut Dice) {
        if dice.about_every(1.0) {
            self.heading = (dice.spot_cm(self.camp, self.is_at_home) - self.position_cm).normalize_or(DVec3::X);
            self.speed_cm_s = dice.0.random_range(-100.0..TOP_SPEED_CM_S).max(0.0);
        }
        self.position_cm += self.velocity_cm_s() * FRAME_S;
    }

    fn remember(&mut self, tick: u64) {
        self.past[(tick % REMEMBERED_FRAMES) as usize] = (self.position_cm, self.heading);
    }
}

pub(super) struct Actor {
    pub(super) body: Body,
    pub(super) is_zombie: bool,
    /// Such a zombie never sleeps.
    pub(super) is_record: bool,
    pub(super) is_dormant: bool,
    sleep_s: f64,
    /// The last tick in which it was flushed, or went dormant or woke.
    pub(super) changed_at: u64,
}

impl Actor {
    pub(super) fn state(&self, actor: Handle) -> ActorState {
        let velocity_cm_s = self.body.velocity_cm_s().as_vec3().into();
        let yaw_degrees = 90.0 * self.body.heading.y as f32;
        ActorState { velocity_cm_s, yaw_degrees, ..ActorState::at(actor, self.body.position_cm.into()) }
    }
}

pub(super) struct Player {
    pub(super) connection: Handle,
    pub(super) body: Body,
}

/// What a frame brought, besides moves.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Spawn(Handle),
    Death(Handle),
    Dormancy(Handle),
    Flush(Handle),
    /// Joins, quits and travels carry the index of the player's seat.
    Join(usize),
    Quit(usize),
    Travel(usize),
}

pub(super) struct Dice(pub(super) Pcg32);

impl Dice {
    pub(super) fn about_every(&mut self, seconds: f64) -> bool {
        f64::from(self.0.random::<u32>()) * seconds < FRAME_S * f64::from(u32::MAX)
    }

    fn spot_cm(&mut self, camp: usize, is_at_home: bool) -> DVec3 {
        let radius_cm = if is_at_home { HOME_RADIUS_CM } else { CAMP_RADIUS_CM };
        let ground_cm = DVec2::from_angle(self.0.random_range(0.0..TAU)) * self.0.random_range(0.0..radius_cm);
        CAMPS_CM[camp] + ground_cm.extend(self.0.random_range(0.0..200.0))
    }

    fn body(&mut self, camp: usize, is_at_home: bool) -> Body {
        let position_cm = self.spot_cm(camp, is_at_home);
        Body { camp, is_at_home, position_cm, heading: DVec3::X, speed_cm_s: 0.0, past: Default::default() }
    }
}

pub(super) struct Scene {
    pub(super) registry: Registry,
    pub(super) dice: Dice,
    pub(super) tick: u64,
    pub(super) actors: BTreeMap<Handle, Actor>,
    pub(super) players: [Option<Player>; SEATS],
    pub(super) events: Vec<Event>,
}

impl Scene {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            registry: Registry::worn(1, WORN_HANDLES, NonZeroU16::MIN),
            dice: Dice(Pcg32::seed_from_u64(seed)),
            tick: 0,
            actors: BTreeMap::new(),
            players: Default::default(),
            events: Vec::new(),
        }
    }

    pub(super) fn step(&mut self, tally: &mut SoakTally) -> Result<()> {
        self.events.clear();
        if self.tick == 0 {
            (0..PROPS).try_for_each(|prop| self.spawn(prop % CAMPS_CM.len(), false, None))?;
            for sleep_s in HOME_SLEEPS_S {
                [false, true].into_iter().try_for_each(|is_zombie| self.spawn(0, is_zombie, Some(sleep_s)))?;
            }
        }
        self.tick += 1;
        self.step_actors(tally)?;
        self.step_wave(tally)?;
        (0..SEATS).try_for_each(|seat| self.step_player(seat, tally))?;
        let actors = self.actors.values_mut().map(|actor| &mut actor.body);
        let players = self.players.iter_mut().flatten().map(|player| &mut player.body);
        actors.chain(players).for_each(|body| body.remember(self.tick));
        Ok(())
    }

    fn spawn(&mut self, camp: usize, is_zombie: bool, home_sleep_s: Option<f64>) -> Result<()> {
        let (handle, body) = (self.registry.issue()?, self.dice.body(camp, home_sleep_s.is_some()));
        let sleep_s = home_sleep_s.unwrap_or(USUAL_SLEEP_S);
        let (is_record, changed_at) = (is_zombie && self.tick % 2 == 1, self.tick);
        self.actors.insert(handle, Actor { body, is_zombie, is_record, is_dormant: false, sleep_s, changed_at });
        self.events.push(Event::Spawn(handle));
        Ok(())
    }

    /// Zombies die faster late in a wave, so that the next one finds the field almost empty.
    fn step_actors(&mut self, tally: &mut SoakTally) -> Result<()> {
        let life_s = if self.tick % WAVE_FRAMES < WAVE_FRAMES * 3 / 4 { 60.0 } else { 2.0 };
        let Self { actors, dice, events, .. } = self;
        for (&handle, actor) in actors.iter_mut() {
            let waking_s = if actor.is_zombie { 90.0 } else { USUAL_SLEEP_S };
            if actor.is_zombie && !actor.body.is_at_home && dice.about_every(life_s) {
                events.push(Event::Death(handle));
            } else if !actor.is_record && dice.about_every(if actor.is_dormant { actor.sleep_s } else { waking_s }) {
                (actor.is_dormant, actor.changed_at, actor.body.speed_cm_s) = (!actor.is_dormant, self.tick, 0.0);
                events.push(Event::Dormancy(handle));
                tally.sleeps += u64::from(actor.is_dormant);
            } else if actor.is_dormant && dice.about_every(actor.sleep_s / 2.0) {
                actor.changed_at = self.tick;
                events.push(Event::Flush(handle));
            } else if actor.is_zombie && !actor.is_dormant {
                actor.body.wander(dice);
            }
        }
        for event in events {
            if let Event::Death(handle) = *event {
                actors.remove(&handle);
                self.registry.release(handle)?;
            }
        }
        Ok(())
    }

    fn step_wave(&mut self, tally: &mut SoakTally) -> Result<()> {
        let frame = self.tick % WAVE_FRAMES;
        tally.waves += u64::from(frame == 1);
        if (1..=WAVE_ZOMBIES as u64).contains(&frame) {
            tally.zombies += 1;
            // Most of a wave comes to one camp.
            self.spawn((tally.waves as usize + usize::from(frame.is_multiple_of(5))) % CAMPS_CM.len(), true, None)?;
        }
        Ok(())
    }

    /// The first player stays all night, so that one connection grows as old as the server.
    fn step_player(&mut self, seat: usize, tally: &mut SoakTally) -> Result<()> {
        match &mut self.players[seat] {
            None if seat == 0 || self.dice.about_every(3.0) => {
                let body = self.dice.body(seat % CAMPS_CM.len(), seat == 0);
                self.players[seat] = Some(Player { connection: self.registry.issue()?, body });
                self.events.push(Event::Join(seat));
                tally.joins += 1;
            }
            None => {}
            Some(player) if seat > 0 && self.dice.about_every(90.0) => {
                self.registry.release(player.connection)?;
                self.players[seat] = None;
                self.events.push(Event::Quit(seat));
            }
            Some(Player { body, .. }) if seat > 0 && self.dice.about_every(30.0) => {
                body.camp = (body.camp + 1) % CAMPS_CM.len();
                body.position_cm = self.dice.spot_cm(body.camp, false);
                self.events.push(Event::Travel(seat));
                tally.travels += 1;
            }
            Some(player) => player.body.wander(&mut self.dice),
        }
        Ok(())
    }
}

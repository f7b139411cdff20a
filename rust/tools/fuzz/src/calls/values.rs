//! Any value of each type that crosses the boundary. Most are valid, or few calls would get past their checks.

use zopt_core::cache::{ActorReport, AnswerItem, QueryParameter, Question, Selection, Sharing, Ticket};
use zopt_core::crowd::{ActorHolds, Clip, CrowdKind};
use zopt_core::events::{
    EventKind, Hit, HitChannel, HitReaction, HitSide, MontageEvent, MontageSection, MontageWatch, PartFit, Playhead,
};
use zopt_core::graph::{
    Delivery, Dormancy, Link, Outcome, Placement, Relation, Route, Signal, Traits, Tuning, TuningFields,
};
use zopt_core::manager::{
    Grade, Leg, NetMode, Observer, ObserverKind, Savings, Shot, Target, ZombieProfile, ZombieTraits,
};
use zopt_core::navigation::{MoveOutcome, Site, SiteKind};
use zopt_core::recording::RecordingKind;
use zopt_core::stream::{Notice, RecordEvent, StreamTime, Streamed, Streaming};
use zopt_core::transport::{StreamLink, Transport};
use zopt_core::uro::MeshState;
use zopt_core::walk::{GroundLink, WalkObstacle, WalkerBody};
use zopt_core::{ActorFlags, ActorState, Handle, Location, RateChange, Viewer};

use super::Host;

/// A first byte from this up gives an odd value.
const ODD: u8 = 236;
const ORDINARY: [f64; 12] = [1.0 / 30.0, 0.0, 0.25, 1.0, 2.5, 12.0, 45.0, 90.0, 200.0, 350.0, 900.0, 6_000.0];
const EDGES: [f64; 18] = [
    -0.0,
    -1.0,
    1e-320,
    1e-44,
    1e-6,
    360.0,
    3_600.0,
    1e4,
    32_768.0,
    65_535.99,
    3.36e7,
    1e9,
    1e13,
    -1e13,
    3.4e38,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

pub(super) trait Value: Copy {
    fn any(host: &mut Host<'_>) -> Self;
}

/// Mostly 0 or 1, of which the shortest messages and acknowledgements are made.
impl Value for u8 {
    fn any(host: &mut Host<'_>) -> Self {
        let byte = host.choices.byte();
        // The format's number gets bytes past the first check of a message.
        if byte < ODD {
            [0, Streamed::FORMAT as u8, 0, Streamed::FORMAT as u8, 1][usize::from(byte % 5)]
        } else {
            host.choices.byte()
        }
    }
}

impl Value for u64 {
    fn any(host: &mut Host<'_>) -> Self {
        match host.choices.byte() {
            byte @ ..200 => (byte % 4).into(),
            byte @ ..ODD => (byte - 196).into(),
            u8::MAX => u64::from_le_bytes(host.choices.array()),
            _ => host.choices.pick(&[255, 900, 65_535, 65_536, i32::MAX as u64, 1 << 31, u32::MAX.into(), u64::MAX]),
        }
    }
}

impl Value for u32 {
    fn any(host: &mut Host<'_>) -> Self {
        host.any::<u64>() as u32
    }
}

impl Value for f64 {
    fn any(host: &mut Host<'_>) -> Self {
        match host.choices.byte() {
            byte @ ..ODD => ORDINARY[usize::from(byte) % ORDINARY.len()],
            u8::MAX => f64::from_le_bytes(host.choices.array()),
            _ => host.choices.pick(&EDGES),
        }
    }
}

impl Value for f32 {
    fn any(host: &mut Host<'_>) -> Self {
        host.any::<f64>() as f32
    }
}

/// A position: near the origin, about the default cull distance from it, or anywhere.
impl Value for [f64; 3] {
    fn any(host: &mut Host<'_>) -> Self {
        match host.choices.byte() {
            byte @ ..ODD => {
                let step_cm = [2.0, 20.0, 200.0][usize::from(byte % 3)];
                let [x, y] = host.choices.array().map(|steps| f64::from(steps as i8) * step_cm);
                [x, y, f64::from(byte / 64) * step_cm]
            }
            _ => [host.any(), host.any(), host.any()],
        }
    }
}

impl Value for [f32; 3] {
    fn any(host: &mut Host<'_>) -> Self {
        host.any::<[f64; 3]>().map(|part| part as f32)
    }
}

impl Value for Handle {
    fn any(host: &mut Host<'_>) -> Self {
        let byte = host.choices.byte();
        let among = |handles: &[Handle]| handles.iter().rev().cycle().nth(usize::from(byte % 32)).copied();
        match byte {
            ..160 => among(&host.actors).unwrap_or_default(),
            160..248 => among(&host.connections).unwrap_or_default(),
            248..u8::MAX => Handle(among(&host.actors).unwrap_or_default().0 ^ 1 << host.choices.below(64)),
            u8::MAX => Handle(host.any()),
        }
    }
}

impl Value for Ticket {
    fn any(host: &mut Host<'_>) -> Self {
        let back = host.any::<u64>();
        host.tickets.iter().rev().nth(back as usize).copied().unwrap_or(Ticket(back))
    }
}

/// So many of its values must agree that most are left as they are.
impl Value for CrowdKind {
    fn any(host: &mut Host<'_>) -> Self {
        let mut kind = Self { has_class: host.any(), walk: Clip { first_frame: 2, last_frame: 30 }, ..Self::walker() };
        let Self { radius_cm, half_height_cm, min_speed_cm_s, max_speed_cm_s, health, .. } = &mut kind;
        *[radius_cm, half_height_cm, min_speed_cm_s, max_speed_cm_s, health][host.choices.below(5)] = host.any();
        let Self { mesh_yaw_degrees, frames_per_s, stride_speed_cm_s, idle, walk, attack, death, .. } = &mut kind;
        *[mesh_yaw_degrees, frames_per_s, stride_speed_cm_s][host.choices.below(3)] = host.any();
        *[idle, walk, attack, death][host.choices.below(4)] = host.any();
        kind
    }
}

/// Enums and sets of bits, each with the number of its valid values.
macro_rules! numbered {
    ($($name:ident $count:literal),+) => {$(
        impl Value for $name {
            fn any(host: &mut Host<'_>) -> Self {
                let byte = host.choices.byte();
                Self(if byte < 250 { u32::from(byte) % $count } else { host.any() })
            }
        }
    )+};
}

numbered! {
    ActorFlags 250, Delivery 4, Dormancy 4, EventKind 3, Grade 6, MeshState 4, MoveOutcome 5, NetMode 4, ObserverKind 4,
    RecordingKind 2, Relation 8, Route 7, Selection 4, Sharing 16, Signal 7, SiteKind 2, StreamTime 2, Streaming 3,
    Savings 32, Traits 64, TuningFields 128, ZombieTraits 8, HitSide 5, PartFit 4, Transport 4, ActorHolds 4, RecordEvent 4
}

macro_rules! records {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Value for $name {
            fn any(host: &mut Host<'_>) -> Self {
                Self { $($field: host.any()),+ }
            }
        }
    )+};
}

records! {
    ActorReport { actor, position_cm, can_move }
    ActorState { actor, position_cm, velocity_cm_s, yaw_degrees, flags }
    AnswerItem { actor, position_cm }
    GroundLink { start_cm, end_cm }
    Hit { hit_id, position_cm, has_channel }
    HitChannel { connection_id, unacknowledged, capacity, is_ready }
    HitReaction { side, part_fit }
    Leg { actor, length_cm, speed_cm_s }
    Link { speed_bytes_per_second, round_trip_s, max_sends_per_frame, max_bytes_per_second, max_enters_per_frame }
    Location { position_cm }
    StreamLink { transport, free_bytes, speed_bytes_per_second, frame_s, round_trip_s, unconfirmed, idle_s }
    MontageEvent { started_s, now_s, play_rate, length_s, sequence, last_sequence }
    MontageSection { start_s, end_s, next }
    MontageWatch { playhead, planned_s, still_s, has_moved, has_departed, is_live, is_endless }
    Clip { first_frame, last_frame }
    Notice { actor, position_cm, yaw_degrees, event, kind }
    Observer { view, kind }
    Outcome { delivery, bytes }
    Placement { route, group, target, class_id, level, traits }
    Playhead { position_s, play_rate }
    QueryParameter { name_id, value }
    Question { asker, template_id, run_mode, sharing, main_target, alternate_target, target_position_cm }
    RateChange { actor, rate_hz }
    Shot { start_cm, end_cm, radius_cm }
    Site { site_id, position_cm, kind, range_cm, can_spawn }
    Target { actor, position_cm }
    Tuning { fields, rate_hz, cull_distance_cm, priority, distance_scale, starvation_scale, bias, linger_frames }
    Viewer { position_cm, direction, fov_degrees }
    WalkObstacle { position_cm, velocity_cm_s, radius_cm }
    WalkerBody { speed_cm_s, radius_cm, centre_height_cm }
    ZombieProfile { traits, pinned_grade, bounds_radius_cm }
}

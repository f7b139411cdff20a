//! Attacks, hits and montages.

use std::collections::VecDeque;

use zopt_core::events::{
    EventKind, Events, Hit, HitChannel, HitReaction, HitSide, MontageEvent, MontageSection, MontageStart, MontageWatch,
    PartFit, Playhead, Reliability, hit_side, hit_variant, montage_advance, montage_start, pick_hit_reaction,
    watch_montage,
};
use zopt_core::{Error, Location, Settings};

const FRAME_S: f64 = 1.0 / 30.0;
const OPEN: HitChannel = HitChannel { connection_id: 1, unacknowledged: 0, capacity: 256, is_ready: 1 };

fn at(x_cm: f64) -> Location {
    [x_cm, 0.0, 0.0].into()
}

fn hit(hit_id: u64, x_cm: f64) -> Hit {
    Hit { hit_id, position_cm: [x_cm, 0.0, 0.0], has_channel: 1 }
}

/// With `count` hits at `x_cm` waiting for connection 1, whose player is at the origin.
fn with_hits(settings: &str, count: u64, x_cm: f64) -> Events {
    let mut events = Events::new(&Settings::from_toml(settings).unwrap());
    events.queue_hits(1, &[at(0.0)], &(0..count).map(|id| hit(id, x_cm)).collect::<Vec<_>>()).unwrap();
    events
}

/// A frame's messages, for a host that reads the channel only once.
fn messages(events: &mut Events, channel: HitChannel) -> Vec<(Reliability, Vec<u64>)> {
    events.update(FRAME_S, &[]).unwrap();
    let next = || {
        let mut ids = [0; 64];
        let message = events.next_hit_message(&channel, &mut ids);
        (message.count > 0).then(|| (message.delivery, ids[..message.count as usize].to_vec()))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_multicast_is_reliable_if_any_player_is_within_its_own_distance() {
    let mut events = Events::new(&Settings::default());
    assert_eq!(events.delivery(EventKind::ATTACK, &at(0.0)), Ok(Reliability::UNRELIABLE));
    events.update(FRAME_S, &[at(-9_000.0), at(0.0)]).unwrap();
    let is_reliable = |kind, x_cm| events.delivery(kind, &at(x_cm)) == Ok(Reliability::RELIABLE);
    assert!(is_reliable(EventKind::ATTACK, 199.0) && !is_reliable(EventKind::ATTACK, 200.0));
    assert!(is_reliable(EventKind::HIT, 999.0) && !is_reliable(EventKind::HIT, 1_000.0));
    assert_eq!(events.delivery(EventKind::TAGGED, &at(0.0)), Ok(Reliability::UNRELIABLE));
    assert!(
        events.delivery(EventKind(3), &at(0.0)).is_err() && events.delivery(EventKind::HIT, &at(f64::NAN)).is_err()
    );
}

#[test]
fn each_connection_hears_of_a_hit_by_its_own_distance_and_only_with_the_zombies_channel() {
    let mut events = Events::new(&Settings::default());
    let hits = [hit(1, 5_000.0), hit(2, 500.0), hit(3, 15_000.0), Hit { has_channel: 0, ..hit(4, 0.0) }];
    events.queue_hits(1, &[at(0.0)], &hits).unwrap();
    events.queue_hits(2, &[at(5_000.0), at(15_000.0)], &hits).unwrap();
    assert_eq!(messages(&mut events, OPEN), [(Reliability::RELIABLE, vec![2]), (Reliability::UNRELIABLE, vec![1])]);
    assert_eq!(events.stats().oldest_waiting_hit_id, 1);
    let split_screen = messages(&mut events, HitChannel { connection_id: 2, ..OPEN });
    assert_eq!(split_screen, [(Reliability::RELIABLE, vec![1, 3]), (Reliability::UNRELIABLE, vec![2])]);
    let stats = events.stats();
    assert_eq!((stats.sent_reliably, stats.sent_unreliably, stats.skipped), (3, 2, 3));
    assert_eq!((stats.waiting, stats.oldest_waiting_hit_id), (0, u64::MAX));
}

#[test]
fn five_thousand_hits_arrive_in_order_within_half_the_buffer_even_if_each_takes_a_slot() {
    let mut events = with_hits("", 5_000, 100.0);
    let (mut in_flight, mut arrived) = (VecDeque::from([0; 6]), Vec::new());
    for _ in 0..400 {
        in_flight.pop_front();
        let sent = messages(&mut events, HitChannel { unacknowledged: in_flight.iter().sum(), ..OPEN });
        assert!(sent.len() <= 4 && sent.iter().all(|(how, ids)| *how == Reliability::RELIABLE && ids.len() <= 16));
        in_flight.push_back(sent.iter().map(|(_, ids)| ids.len() as u32).sum());
        assert!(in_flight.iter().sum::<u32>() <= 128);
        arrived.extend(sent.into_iter().flat_map(|(_, ids)| ids));
    }
    assert_eq!(arrived, (0..5_000).collect::<Vec<_>>());
}

#[test]
fn a_full_buffer_holds_back_only_reliable_hits_and_a_saturated_connection_all() {
    let mut events = with_hits("", 3, 100.0);
    events.queue_hits(1, &[at(0.0)], &[hit(3, 5_000.0)]).unwrap();
    assert_eq!(messages(&mut events, HitChannel { is_ready: 0, ..OPEN }), []);
    assert_eq!(messages(&mut events, HitChannel { unacknowledged: 200, ..OPEN }), [(Reliability::UNRELIABLE, vec![3])]);
    assert_eq!(
        messages(&mut events, HitChannel { unacknowledged: 126, ..OPEN }),
        [(Reliability::RELIABLE, vec![0, 1])]
    );
}

#[test]
fn an_unknown_buffer_gets_one_reliable_message_a_frame() {
    let mut events = with_hits("", 100, 100.0);
    assert_eq!(messages(&mut events, HitChannel { capacity: 0, ..OPEN }), [(Reliability::RELIABLE, (0..16).collect())]);
}

#[test]
fn a_stalled_connection_holds_a_bounded_number_of_hits_for_a_bounded_time() {
    for (x_cm, wait_s) in [(100.0, 15.0), (5_000.0, 1.0)] {
        let mut events = with_hits("events.max_waiting_hits = 10", 25, x_cm);
        events.update(wait_s - 0.1, &[]).unwrap();
        let stats = events.stats();
        assert_eq!((stats.waiting, stats.dropped, stats.oldest_waiting_hit_id), (10, 15, 15));
        events.update(0.2, &[]).unwrap();
        assert_eq!((events.stats().waiting, events.stats().dropped), (0, 25));
    }
    let mut events = with_hits("", 25, 100.0);
    events.remove_connection(1);
    assert_eq!((events.stats().dropped, messages(&mut events, OPEN)), (25, vec![]));
}

#[test]
fn a_bad_hit_is_skipped_and_the_rest_are_queued() {
    let mut events = Events::new(&Settings::default());
    let refusal = events.queue_hits(1, &[at(0.0)], &[hit(1, f64::NAN), hit(2, 0.0)]);
    assert!(matches!(refusal, Err(Error::PartlyRefused { count: 1, .. })));
    assert_eq!(messages(&mut events, OPEN), [(Reliability::RELIABLE, vec![2])]);
}

#[test]
fn a_seed_picks_the_same_variant_for_ever_and_all_variants_evenly() {
    // MurmurHash3 of no bytes with these seeds is 0, 0x514e28b7 and 0x81f16f39.
    assert_eq!([0, 1, u32::MAX].map(|seed| hit_variant(seed, 1 << 16).unwrap()), [0, 0x514e, 0x81f1]);
    let mut counts = [0; 3];
    (0..3_000).for_each(|seed| counts[hit_variant(seed, 3).unwrap() as usize] += 1);
    assert!(counts.iter().all(|count| (900..1_100).contains(count)), "{counts:?}");
    assert!(hit_variant(1, 0).is_err());
}

#[test]
fn a_late_client_starts_a_montage_where_the_server_is_and_skips_one_that_is_over_or_overtaken() {
    let event =
        MontageEvent { started_s: 1e6, now_s: 1e6, play_rate: 2.0, length_s: 3.0, sequence: 5, last_sequence: 4 };
    let start =
        |event| montage_start(&event).map(|MontageStart { position_s, plays }| (plays == 1).then_some(position_s));
    for (late_s, position_s) in [(-0.1, Some(0.0)), (0.5, Some(1.0)), (1.5, None)] {
        assert_eq!(start(MontageEvent { now_s: 1e6 + late_s, ..event }), Ok(position_s));
    }
    for (sequence, last_sequence, plays) in [(5, 5, false), (4, 5, false), (1, u32::MAX, true), (u32::MAX, 0, true)] {
        assert_eq!(start(MontageEvent { sequence, last_sequence, ..event }).unwrap().is_some(), plays);
    }
    assert!(start(MontageEvent { play_rate: 0.0, ..event }).is_err());
    assert!(start(MontageEvent { now_s: f64::NAN, ..event }).is_err());
}

/// A wind-up, two sections that lead to each other, and an ending that nothing leads to.
const LOOP: [MontageSection; 4] = [
    MontageSection { start_s: 0.0, end_s: 0.5, next: 1 },
    MontageSection { start_s: 0.5, end_s: 1.0, next: 2 },
    MontageSection { start_s: 1.0, end_s: 1.5, next: 1 },
    MontageSection { start_s: 1.5, end_s: 2.0, next: u32::MAX },
];

fn playhead(position_s: f32, play_rate: f32) -> Playhead {
    Playhead { position_s, play_rate }
}

#[test]
fn a_montage_is_caught_up_through_its_sections_and_loops() {
    let after = |sections: &[_], from_s, play_rate, elapsed_s| {
        let start = montage_advance(sections, &playhead(from_s, play_rate), elapsed_s).unwrap();
        (start.plays != 0).then_some(start.position_s)
    };
    assert_eq!(after(&LOOP, 0.0, 1.0, 1.25), Some(1.25));
    assert_eq!(after(&LOOP, 0.0, 2.0, 0.875), Some(0.75));
    assert_eq!(after(&LOOP, 0.25, 1.0, 1e8), Some(1.25));
    assert_eq!(after(&LOOP, 1.5, 1.0, 0.25), Some(1.75));
    assert_eq!(after(&LOOP, 1.5, 1.0, 0.5), None);
    assert_eq!(after(&LOOP, 1.75, 0.0, 60.0), Some(1.75));
    assert_eq!(after(&LOOP, 0.25, 1.0, -0.1), Some(0.25));
    assert_eq!(after(&[MontageSection { start_s: 1.0, end_s: 1.0, next: 0 }], 1.0, 1.0, 5.0), Some(1.0));
    assert!(montage_advance(&LOOP, &playhead(f32::NAN, 1.0), 1.0).is_err());
}

#[test]
fn only_what_a_client_cannot_foresee_is_a_departure() {
    let departs = |from_s, still_s, seen| {
        let watch = MontageWatch { playhead: playhead(from_s, 1.0), still_s, ..MontageWatch::default() };
        watch_montage(&LOOP, &watch, &seen, FRAME_S).unwrap().has_departed != 0
    };
    assert!(!departs(0.2, 0.0, playhead(0.23, 1.0)));
    assert!(!departs(1.49, 0.0, playhead(0.52, 1.0)), "round the loop");
    assert!(!departs(0.2, 0.3, playhead(0.53, 1.0)), "on a throttled mesh");
    assert!(departs(0.2, 0.0, playhead(0.53, 1.0)), "early into the next section");
    assert!(departs(0.2, 0.0, playhead(0.1, 1.0)));
    assert!(departs(1.49, 0.0, playhead(1.52, 1.0)), "out of the loop");
    assert!(departs(0.2, 0.0, playhead(0.2, 0.0)));
}

#[test]
fn a_montage_is_live_for_its_planned_time_and_while_it_moves() {
    let live_frames = |moving_frames: u8| {
        let mut watch = MontageWatch { playhead: playhead(0.0, 1.0), planned_s: 1.01, ..MontageWatch::default() };
        let live = (1..=100).take_while(|&frame| {
            let seen = playhead(f32::from(moving_frames.min(frame)) / 100.0, 1.0);
            watch = watch_montage(&LOOP, &watch, &seen, 0.125).unwrap();
            assert_eq!(watch.is_endless, 1);
            watch.is_live != 0
        });
        live.count()
    };
    assert_eq!([0, 2, 50].map(live_frames), [8, 8, 53]);
}

#[test]
fn a_blow_strikes_the_side_that_it_comes_from() {
    let sides = [180.0, -90.0, 0.0, 90.0, 224.0, 226.0].map(|yaw| hit_side(30.0, yaw + 30.0).unwrap());
    assert_eq!(sides, [HitSide::FRONT, HitSide::RIGHT, HitSide::BACK, HitSide::LEFT, HitSide::FRONT, HitSide::RIGHT]);
    assert!(hit_side(0.0, f64::NAN).is_err());
}

#[test]
fn the_seed_picks_among_the_reactions_that_fit_best() {
    let picks = |side, reactions: &[(HitSide, PartFit)]| {
        let reactions: Vec<_> = reactions.iter().map(|&(side, part_fit)| HitReaction { side, part_fit }).collect();
        let picks = (0..50).map(|seed| pick_hit_reaction(seed, side, &reactions).unwrap());
        Vec::from_iter(picks.collect::<std::collections::BTreeSet<_>>())
    };
    let (plain, back) = ((HitSide::ANY, PartFit::ANY), (HitSide::BACK, PartFit::ANY));
    assert_eq!(picks(HitSide::BACK, &[plain, back, back]), [1, 2]);
    assert_eq!(picks(HitSide::LEFT, &[plain, back, (HitSide::BACK, PartFit::EXACT)]), [0]);
    assert_eq!(picks(HitSide::ANY, &[plain, back]), [0]);
    assert_eq!(picks(HitSide::BACK, &[back, (HitSide::ANY, PartFit::PARENT), (HitSide::BACK, PartFit::OTHER)]), [1]);
    assert_eq!(picks(HitSide::LEFT, &[back, back]), [0, 1]);
    let flat = [HitReaction { side: HitSide::ANY, part_fit: PartFit::ANY }; 5];
    assert!((0..50).all(|seed| pick_hit_reaction(seed, HitSide::FRONT, &flat) == hit_variant(seed, 5)));
    assert!(pick_hit_reaction(1, HitSide::FRONT, &[]).is_err());
}

#[test]
fn montages_keep_to_their_share_of_a_reliable_buffer() {
    let events = Events::new(&Settings::from_toml("events.reliable_buffer_share = 0.25").unwrap());
    assert!(events.has_reliable_room(63, 256) && !events.has_reliable_room(64, 256));
}

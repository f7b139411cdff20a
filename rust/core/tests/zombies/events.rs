//! Attacks, hits and montages.

use std::collections::VecDeque;

use zopt_core::events::{
    EventKind, Events, Hit, HitChannel, MontageEvent, MontageStart, Reliability, hit_variant, montage_start,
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

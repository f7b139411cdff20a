//! Actors that sleep.

use zopt_core::graph::{Dormancy, LeaveReason, Outcome, Placement, Relation, SendFlags, Signal, Traits};

use crate::server::Server;

#[test]
fn a_dormant_actor_is_sent_once_more_once_to_each_newcomer_and_once_for_each_flush() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.run(2);
    server.graph.set_dormancy(actor, Dormancy::ALL).unwrap();
    server.run(4);
    let late = server.join(0.0);
    server.run(4);
    server.graph.signal(actor, Signal::FLUSH).unwrap();
    server.run(4);
    server.graph.set_dormancy(actor, Dormancy::AWAKE).unwrap();
    server.run(2);
    assert_eq!(server.frames_of(player, actor), [0, 1, 2, 10, 14, 15]);
    assert_eq!(server.frames_of(late, actor), [0, 4, 8, 9]);
}

#[test]
fn a_dormant_actor_stays_due_until_it_is_reported_settled() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 1");
    let actor = server.spawn(0.0, Placement::default());
    server.graph.set_dormancy(actor, Dormancy::ALL).unwrap();
    server.engine = Box::new(|_| Outcome::sent(24));
    server.run(3);
    assert_eq!(server.last(player).sends[0].flags, SendFlags::DORMANT);
    server.engine = Box::new(|_| Outcome::settled(0));
    server.run(40);
    assert_eq!(server.frames_of(player, actor), [0, 1, 2, 3]);
}

#[test]
fn partial_dormancy_is_decided_for_each_connection() {
    let (mut server, asleep) = Server::with_player("");
    let awake = server.join(0.0);
    let actor = server.spawn(0.0, Placement::default());
    server.graph.set_dormancy(actor, Dormancy::PARTIAL).unwrap();
    server.run(1);
    server.graph.set_relation(asleep, actor, Relation::DORMANT).unwrap();
    server.run(3);
    server.graph.set_relation(asleep, actor, Relation::NONE).unwrap();
    server.run(1);
    assert_eq!((server.loads(asleep), server.loads(awake)), (vec![1, 1, 0, 0, 1], vec![1; 5]));
}

#[test]
fn an_initially_dormant_actor_is_not_sent_until_its_first_flush() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.graph.set_dormancy(actor, Dormancy::INITIAL).unwrap();
    server.run(3);
    server.graph.signal(actor, Signal::FLUSH).unwrap();
    server.run(3);
    assert_eq!(server.frames_of(player, actor), [3]);
}

#[test]
fn a_dormant_actor_leaves_by_distance_with_its_copy_kept_and_enters_again() {
    let (mut server, player) = Server::with_player("");
    let actors = [Traits::NONE, Traits::ZOMBIE, Traits::DROP_DORMANT_COPY]
        .map(|traits| server.spawn(0.0, Placement { traits, ..Placement::default() }));
    actors.iter().for_each(|&actor| server.graph.set_dormancy(actor, Dormancy::ALL).unwrap());
    server.run(2);
    actors.iter().for_each(|&actor| server.put(actor, 50_000.0));
    let reasons: Vec<_> = server.tick(player).leaves.iter().map(|leave| leave.reason).collect();
    assert_eq!(reasons, [LeaveReason::KEEP_DORMANT_COPY, LeaveReason::NOT_RELEVANT, LeaveReason::NOT_RELEVANT]);
    actors.iter().for_each(|&actor| server.put(actor, 0.0));
    assert_eq!((server.tick(player).enters(), server.tick(player).sends.len()), (3, 0));
}

#[test]
fn a_dormant_actor_that_is_hidden_leaves_no_copy() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.graph.set_dormancy(actor, Dormancy::ALL).unwrap();
    server.run(1);
    server.graph.set_relation(player, actor, Relation::HIDDEN).unwrap();
    assert_eq!(server.tick(player).left(), [(actor, LeaveReason::NOT_RELEVANT)]);
}

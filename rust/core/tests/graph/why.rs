//! The answers to why an actor was or was not sent.

use zopt_core::graph::{Dormancy, Link, Outcome, Placement, Reason, Relation, Route, Signal};
use zopt_core::{ActorState, Handle};

use crate::server::{Server, rate};

/// Runs a frame.
#[track_caller]
fn assert_why(server: &mut Server, (player, actor): (Handle, Handle), reason: Reason, words: &str) {
    server.graph.ask_why(player, actor).unwrap();
    assert_eq!(server.graph.take_answer(), None);
    server.run(1);
    let (found, text) = server.graph.take_answer().unwrap();
    assert!(found == reason && text.contains(words), "{found:?}: {text}");
    assert_eq!(server.graph.take_answer(), None);
}

#[test]
fn an_actor_that_is_not_relevant_is_told_by_what_rule() {
    let (mut server, player) = Server::with_player("");
    let far = server.spawn(16_234.0, Placement::default());
    let words =
        "Not sent: it is out of range by 12.34 m: 162.34 m from the nearest viewer, with a cull distance of 150 m.";
    assert_why(&mut server, (player, far), Reason::OUT_OF_RANGE, words);
    for (placement, reason, words) in [
        (Placement { level: 3, ..Placement::default() }, Reason::LEVEL_NOT_LOADED, "its level, number 3"),
        (Placement { group: 2, ..Placement::on(Route::GROUP) }, Reason::NOT_RELEVANT, "only for group 2"),
        (Placement::on(Route::OWNED), Reason::NOT_RELEVANT, "its owner, and has none"),
        (Placement { target: far, ..Placement::on(Route::ATTACHED) }, Reason::NOT_RELEVANT, "the client does not have"),
    ] {
        let actor = server.spawn(0.0, placement);
        assert_why(&mut server, (player, actor), reason, words);
    }
    server.put(far, 500.0);
    assert_why(&mut server, (player, far), Reason::SENT, "new to the client, at 5 m");
    server.graph.set_relation(player, far, Relation::HIDDEN).unwrap();
    assert_why(&mut server, (player, far), Reason::NOT_RELEVANT, "hidden it from this connection. It left the client");
    server.graph.ask_why(player, far).unwrap();
    server.destroy(far);
    server.run(1);
    assert_eq!(server.graph.take_answer().unwrap().0, Reason::REMOVED);
}

#[test]
fn the_wait_that_an_answer_gives_is_the_wait_until_the_next_send() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn_tuned(0.0, rate(2.0));
    server.run(3);
    assert_why(&mut server, (player, actor), Reason::NOT_DUE, "not due for another 58 ms, as its rate is 2 Hz");
    assert_why(&mut server, (player, actor), Reason::NOT_DUE, "not due for another 24 ms");
    assert_why(
        &mut server,
        (player, actor),
        Reason::SENT,
        "Sent: its rate is 2 Hz. It was number 1 of 1 in the list. The send took 24 bytes.",
    );
    server.graph.signal(actor, Signal::FORCE).unwrap();
    server.engine = Box::new(|_| Outcome::default());
    assert_why(&mut server, (player, actor), Reason::DROPPED, "because the game forced an update");
    server.engine = Box::new(|_| Outcome::settled(9));
    server.graph.set_dormancy(actor, Dormancy::ALL).unwrap();
    server.run(1);
    assert_why(&mut server, (player, actor), Reason::DORMANT, "last sent 33 ms ago");
    server.graph.signal(actor, Signal::PAUSE).unwrap();
    assert_why(&mut server, (player, actor), Reason::NOT_REPLICATING, "stopped replicating");
}

#[test]
fn a_zombie_is_told_its_error_and_its_limit() {
    let (mut server, player) = Server::with_player("adaptive.max_gap_s = 60");
    let zombie = server.spawn(960.0, Placement::zombie());
    server.run(1);
    let put = |server: &mut Server, y_cm, yaw_degrees| {
        server.graph.move_actors(&[ActorState { yaw_degrees, ..ActorState::at(zombie, [960.0, y_cm, 0.0]) }]).unwrap();
    };
    put(&mut server, 1.5, 0.0);
    assert_why(&mut server, (player, zombie), Reason::WITHIN_ERROR, "1.5 px out of place, within the limit of 2 px");
    put(&mut server, 3.0, 0.0);
    assert_why(&mut server, (player, zombie), Reason::SENT, "3 px out of place, past the limit of 2 px");
    put(&mut server, 3.0, 45.0);
    assert_why(&mut server, (player, zombie), Reason::SENT, "turned by 45 degrees");
}

#[test]
fn an_actor_over_budget_is_told_which() {
    for (settings, link, words) in [
        (
            "",
            Link { max_sends_per_frame: 2, ..Link::default() },
            "the limit of 2 sends a frame is used up, with 2 listed and 28 waiting",
        ),
        ("graph.max_enters_per_frame = 1", Link::default(), "the limit of 1 enter a frame"),
        ("graph.max_channels = 5", Link::default(), "nearer actors hold all 5 channels"),
        ("graph.max_bytes_per_second = 6001", Link::default(), "this frame's budget of 200 bytes"),
        ("", Link { speed_bytes_per_second: 9_000, ..Link::default() }, "the zombies' share of the link"),
        ("", Link { speed_bytes_per_second: 900_000, ..Link::default() }, "only 16 zombies may enter"),
    ] {
        let (mut server, player) = Server::with_player(settings);
        server.graph.set_link(player, &link).unwrap();
        let farthest = server.spawn_many(30, Placement::zombie())[29];
        assert_why(&mut server, (player, farthest), Reason::OVER_BUDGET, words);
    }
    let (mut server, player) = Server::with_player("");
    let farthest = server.spawn_many(3, Placement::default())[2];
    server.run(1);
    server.room = (1, 9);
    assert_why(&mut server, (player, farthest), Reason::OVER_BUDGET, "array of sends is full");
}

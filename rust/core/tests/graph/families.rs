//! Dependent and attached actors.

use zopt_core::graph::{Dormancy, LeaveReason, Outcome, Placement, Route, SendFlags, Signal};
use zopt_core::{Error, Graph, Handle};

use crate::server::{Server, rate};

fn following(route: Route, target: Handle) -> Placement {
    Placement { target, ..Placement::on(route) }
}

#[test]
fn a_dependent_is_sent_with_its_parent_and_an_attached_actor_at_its_own_rate() {
    let (mut server, player) = Server::with_player("");
    let parent = server.spawn_tuned(0.0, rate(3.0));
    let dependent = server.spawn(1e6, following(Route::DEPENDENT, parent));
    let grandchild = server.spawn(1e6, following(Route::DEPENDENT, dependent));
    let attached = server.spawn(1e6, following(Route::ATTACHED, parent));
    assert_eq!(server.tick(player).sent(), [parent, dependent, grandchild, attached]);
    server.run(30);
    let frames = |actor| server.frames_of(player, actor);
    assert_eq!((frames(parent).len(), frames(attached).len()), (4, 31));
    assert_eq!((frames(dependent), frames(grandchild)), (frames(parent), frames(parent)));
    server.put(parent, 1e6);
    let frame = server.tick(player);
    assert_eq!((frame.leaves.len(), frame.sent()), (4, vec![]));
}

#[test]
fn a_follower_added_later_enters_at_once_and_leaves_when_its_parent_is_removed() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 0.01");
    let parent = server.spawn(0.0, Placement::default());
    server.run(1);
    let child = server.spawn(0.0, following(Route::DEPENDENT, parent));
    assert_eq!(server.tick(player).sent(), [child]);
    server.graph.signal(child, Signal::FORCE).unwrap();
    assert_eq!(server.tick(player).sent(), [child]);
    server.destroy(parent);
    assert_eq!(server.tick(player).left(), [(parent, LeaveReason::REMOVED), (child, LeaveReason::NOT_RELEVANT)]);
}

#[test]
fn a_dormant_dependent_is_not_sent_with_its_parent() {
    let (mut server, player) = Server::with_player("");
    let parent = server.spawn(0.0, Placement::default());
    let child = server.spawn(0.0, following(Route::DEPENDENT, parent));
    server.graph.set_dormancy(child, Dormancy::ALL).unwrap();
    server.run(3);
    assert_eq!(server.loads(player), [2, 1, 1]);
}

#[test]
fn a_dependent_that_the_engine_dropped_stays_due() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 0.01");
    let parent = server.spawn(0.0, Placement::default());
    let child = server.spawn(0.0, following(Route::DEPENDENT, parent));
    server.run(1);
    server.graph.signal(parent, Signal::FORCE).unwrap();
    server.engine = Box::new(move |send| if send.actor == child { Outcome::default() } else { Outcome::sent(24) });
    assert_eq!((server.tick(player).sent(), server.tick(player).sent()), (vec![parent, child], vec![child]));
}

#[test]
fn dependents_count_against_the_budget_and_are_not_parted_from_their_parent() {
    let (mut server, player) = Server::with_player("graph.max_sends_per_frame = 4");
    let parents = server.spawn_many(3, Placement::default());
    let children: Vec<_> = parents
        .iter()
        .flat_map(|&parent| [parent; 2])
        .map(|parent| (parent, server.spawn(0.0, following(Route::DEPENDENT, parent))))
        .collect();
    server.run(30);
    assert_eq!(server.loads(player), [3; 30]);
    for (parent, child) in children {
        assert_eq!(server.frames_of(player, child), server.frames_of(player, parent));
        assert!(server.gaps(player, child).iter().all(|&gap| gap <= 3));
    }
}

#[test]
fn a_family_larger_than_the_budget_goes_in_parts_and_none_starves() {
    let (mut server, player) = Server::with_player("graph.max_sends_per_frame = 3");
    let parent = server.spawn(0.0, Placement::default());
    let children: Vec<_> = (0..6).map(|_| server.spawn(0.0, following(Route::DEPENDENT, parent))).collect();
    server.run(60);
    assert!(server.loads(player).iter().all(|&load| load <= 3));
    assert!(children.iter().all(|&child| server.frames_of(player, child).len() >= 10));
}

#[test]
fn cycles_and_endless_chains_of_parents_are_refused() {
    let mut server = Server::new("");
    let root = server.spawn(0.0, Placement::default());
    let leaf = (0..Graph::MAX_ANCESTORS).fold(root, |parent, _| server.spawn(0.0, following(Route::ATTACHED, parent)));
    let other = server.spawn(0.0, Placement::default());
    let mut attach = |child, parent| server.graph.set_placement(child, &following(Route::DEPENDENT, parent));
    assert_eq!(
        (attach(root, leaf), attach(root, root)),
        (Err(Error::ParentCycle(root)), Err(Error::ParentCycle(root)))
    );
    for refusal in [attach(other, leaf), attach(root, other)] {
        assert_eq!(refusal.unwrap_err().to_string(), "too many ancestors of one actor: the limit is 32");
    }
}

#[test]
fn the_focus_and_its_dependents_are_flagged_and_come_before_all_others() {
    let (mut server, player) = Server::with_player("");
    let bystander = server.spawn(0.0, Placement::default());
    let pawns = [0.0, 10.0].map(|x_cm| server.spawn(x_cm, Placement::default()));
    server.spawn_many(40, following(Route::DEPENDENT, pawns[0]));
    server.graph.set_focus(player, &pawns).unwrap();
    for stage in ["entering", "held"] {
        server.graph.signal(bystander, Signal::FORCE).unwrap();
        let sends = server.tick(player).sends;
        let flagged = sends.iter().take_while(|send| send.flags.contains(SendFlags::FOCUS)).count();
        assert_eq!((flagged, sends.len(), sends[42].actor), (42, 43, bystander), "{stage}");
    }
}

//! A refusal names its cause and touches nothing.

use zopt_core::graph::{
    Delivery, Dormancy, Link, Outcome, Placement, Relation, Route, Signal, Traits, Tuning, TuningFields,
};
use zopt_core::{ActorState, Error, Handle, RateChange, Registry, Viewer};

use crate::server::{FRAME_S, Server, cull, rate};

#[test]
fn a_move_that_is_not_finite_is_refused_and_counted_and_the_rest_of_the_batch_applies() {
    for settings in ["", "cpu.vector_width = 'narrow'", "cpu.vector_width = 'plain'"] {
        let (mut server, player) = Server::with_player(settings);
        let [bad, good] = [0.0; 2].map(|x_cm| server.spawn(x_cm, Placement::zombie()));
        server.run(1);
        let mut moves = vec![
            ActorState::at(bad, [f64::NAN, 0.0, 0.0]),
            ActorState::at(bad, [0.0, f64::INFINITY, 0.0]),
            ActorState::at(bad, [0.0, 0.0, -1e300]),
            ActorState { velocity_cm_s: [0.0, 0.0, f32::NAN], ..ActorState::at(bad, [0.0; 3]) },
            ActorState { yaw_degrees: f32::INFINITY, ..ActorState::at(bad, [0.0; 3]) },
            ActorState::at(Handle::NULL, [0.0; 3]),
        ];
        moves.push(ActorState::at(good, [1e6, 0.0, 0.0]));
        let message = server.graph.move_actors(&moves).unwrap_err().to_string();
        assert!(
            message.starts_with("6 of the batch's entries were skipped; the first because position_cm is [NaN"),
            "{message}"
        );
        server.run(1);
        assert_eq!((server.held(player), server.graph.stats().refused_moves), (vec![bad], 6));
    }
}

#[test]
fn a_stale_or_foreign_handle_is_refused_and_touches_nothing_even_when_its_slot_is_reused() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 0.001");
    let stale = server.spawn(0.0, Placement::default());
    server.destroy(stale);
    let heir = server.spawn(0.0, Placement::default());
    let mut elsewhere = Registry::new(8);
    let foreign = (0..2).map(|_| elsewhere.issue().unwrap()).last().unwrap();
    assert_eq!((stale.index(), foreign.index()), (heir.index(), heir.index()));
    server.run(1);
    for (bad, error) in [(stale, Error::StaleHandle(stale)), (foreign, Error::ForeignHandle(foreign))] {
        let (graph, away) = (&mut server.graph, ActorState::at(bad, [1e6, 0.0, 0.0]));
        let refusals = [
            graph.add_actor(&server.registry, &away, &Placement::default()),
            graph.remove_actor(bad),
            graph.set_placement(bad, &Placement::on(Route::OWNED)),
            graph.set_placement(heir, &Placement { target: bad, ..Placement::on(Route::ATTACHED) }),
            graph.set_tuning(bad, &cull(1.0)),
            graph.set_dormancy(bad, Dormancy::ALL),
            graph.signal(bad, Signal::FORCE),
            graph.set_relation(player, bad, Relation::HIDDEN),
            graph.set_focus(player, &[bad]),
            graph.add_connection(&server.registry, bad),
            graph.remove_connection(bad),
            graph.report(bad, &[]),
        ];
        assert!(refusals.iter().all(|refusal| *refusal == Err(error.clone())), "{refusals:?}");
        assert!(
            graph.move_actors(&[away]).is_err() && graph.set_rates(&[RateChange { actor: bad, rate_hz: 0.0 }]).is_err()
        );
    }
    assert_eq!((server.tick(player).sent(), server.held(player)), (vec![], vec![heir]));
}

#[test]
fn a_handle_is_added_once_and_one_released_without_removal_gives_way_to_its_heir() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.run(1);
    for handle in [actor, player] {
        let again = server.graph.add_actor(&server.registry, &ActorState::at(handle, [0.0; 3]), &Placement::default());
        assert_eq!(again, Err(Error::AlreadyAdded(handle)));
        assert_eq!(server.graph.add_connection(&server.registry, handle), again);
    }
    server.registry.release(actor).unwrap();
    let heir = server.spawn(0.0, Placement::default());
    server.run(1);
    assert_eq!(server.held(player), [heir]);
}

#[test]
fn values_out_of_range_are_refused_by_name() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.graph.begin_frame(FRAME_S).unwrap();
    server.gather(player);
    let graph = &mut server.graph;
    let blind = Viewer { fov_degrees: 0.0, ..Viewer::at([0.0; 3]) };
    let refusals = [
        (graph.set_placement(actor, &Placement::on(Route(7))), "route is 7"),
        (graph.set_placement(actor, &Placement { traits: Traits(64), ..Placement::default() }), "traits is 64"),
        (graph.set_tuning(actor, &rate(-1.0)), "rate_hz is -1.0, but must be from 0 to 10000"),
        (graph.set_class(1, &cull(f32::NAN)), "cull_distance_cm is NaN"),
        (graph.set_class(1, &Tuning { fields: TuningFields(128), ..Tuning::default() }), "fields is 128"),
        (graph.set_dormancy(actor, Dormancy(4)), "dormancy is 4"),
        (graph.signal(actor, Signal(99)), "signal is 99"),
        (graph.set_relation(player, actor, Relation(8)), "relation is 8"),
        (graph.set_link(player, &Link { round_trip_s: -1.0, ..Link::default() }), "round_trip_s is -1.0"),
        (graph.begin_frame(f64::NAN), "elapsed_s is NaN"),
        (graph.gather(player, &[blind], &mut [], &mut []).map(drop), "fov_degrees is 0.0"),
        (graph.report(player, &[Outcome { delivery: Delivery(4), bytes: 0 }]), "delivery is 4"),
        (graph.report(player, &[Outcome::sent(1); 2]), "the number of outcomes is 2"),
    ];
    for (refusal, start) in refusals {
        assert!(refusal.as_ref().is_err_and(|error| error.to_string().starts_with(start)), "{refusal:?}");
    }
    assert_eq!(graph.report(player, &[Outcome::sent(1)]), Ok(()));
}

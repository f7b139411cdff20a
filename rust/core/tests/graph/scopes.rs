//! A zoomed view has zombies from farther away.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zopt_core::graph::Placement;
use zopt_core::{ActorState, Viewer, limit_fov};

use crate::server::Server;

fn view(fov_degrees: f32, yaw_degrees: f32) -> Viewer {
    Viewer { fov_degrees, ..Viewer::at([0.0; 3]).facing(yaw_degrees, 0.0) }
}

#[test]
fn a_scope_has_the_zombies_in_its_view_up_to_the_limit() {
    for (settings, seen) in [("graph.max_scope_reach = 1", 0), ("", 1), ("graph.max_scope_reach = 4", 2)] {
        let (mut server, player) = Server::with_player(settings);
        let ahead = [29_000.0, 31_000.0, 61_000.0].map(|x_cm| server.spawn(x_cm, Placement::zombie()));
        server.spawn(-16_000.0, Placement::zombie());
        server.spawn(16_000.0, Placement::default());
        // A zombie that has entered stays through a turn that would not have let it in.
        let steps = [(60.0, 0.0, 0), (10.0, 20.0, 0), (10.0, 0.0, seen), (10.0, 20.0, seen), (10.0, 35.0, 0)];
        for (fov_degrees, yaw_degrees, count) in steps.into_iter().chain([(10.0, 0.0, seen), (90.0, 0.0, 0)]) {
            server.look(player, &[view(fov_degrees, yaw_degrees)]);
            server.run(1);
            assert_eq!(server.held(player), ahead[..count], "{settings:?} at {fov_degrees} and {yaw_degrees}");
            assert!(count > 0 || !server.graph.is_relevant(player, ahead[0]).unwrap());
        }
    }
}

#[test]
fn moving_zombies_and_scopes_agree_with_the_plain_rule() {
    let mut random = Pcg64::seed_from_u64(3);
    let (mut server, player) = Server::with_player("graph.max_scope_reach = 3");
    let (mut zombies, mut scoped) = (Vec::<(_, [f64; 3])>::new(), 0);
    let (mut fov_degrees, mut yaw_degrees, mut x_cm) = (10.0_f32, 0.0_f32, 0.0);
    for frame in 0..300 {
        let place_cm = [random.random_range(-6e4..6e4), random.random_range(-3e4..3e4), 0.0];
        zombies.push((server.spawn_at(place_cm, Placement::zombie()), place_cm));
        for (zombie, place_cm) in &mut zombies {
            place_cm[0] += random.random_range(-900.0..900.0);
            server.graph.move_actors(&[ActorState::at(*zombie, *place_cm)]).unwrap();
        }
        if frame % 40 == 39 {
            fov_degrees = [10.0, 45.0, 90.0][frame / 40 % 3];
        }
        (yaw_degrees, x_cm) = (yaw_degrees + random.random_range(-4.0..4.0), x_cm + 20.0);
        server.look(player, &[Viewer { position_cm: [x_cm, 0.0, 0.0], ..view(fov_degrees, yaw_degrees) }]);
        let before = server.held(player);
        server.run(1);
        let reach = f64::from(fov_degrees / 2.0).to_radians().tan().recip().min(3.0);
        let is_wanted = |&&(zombie, [x, y, _]): &&(_, [f64; 3])| {
            let (margin_degrees, cull_cm) = if before.contains(&zombie) { (25.0, 15_750.0) } else { (10.0, 15_000.0) };
            let turn = (y.atan2(x - x_cm) - f64::from(yaw_degrees).to_radians()).cos().acos();
            let is_scoped = reach >= 2.0 && turn.to_degrees() <= f64::from(fov_degrees) / 2.0 + margin_degrees;
            y.hypot(x - x_cm) < cull_cm * if is_scoped { reach } else { 1.0 }
        };
        let wanted: Vec<_> = zombies.iter().filter(is_wanted).collect();
        scoped += wanted.iter().filter(|(_, place_cm)| place_cm[0] - x_cm > 20_000.0).count();
        assert_eq!(server.held(player), Vec::from_iter(wanted.iter().map(|(zombie, _)| *zombie)), "frame {frame}");
    }
    assert!(scoped > 1_000, "{scoped}");
}

#[test]
fn a_claimed_field_of_view_is_checked_and_limited() {
    assert_eq!([0.001, 20.0, 360.0].map(|claim| limit_fov(claim).unwrap()), [4.0, 20.0, 170.0]);
    assert!([0.0, -5.0, 361.0, f32::NAN].into_iter().all(|claim| limit_fov(claim).is_err()));
}

//! Wave targeting.

use zopt_core::manager::{Target, TargetChange};
use zopt_core::{Error, Handle};

use crate::world::World;

fn player(number: u64, x_cm: f64) -> Target {
    Target { actor: Handle(number), position_cm: [x_cm, 0.0, 0.0] }
}

impl World {
    fn spawn_hunters(&mut self, count: u32) -> Vec<Handle> {
        let zombies = self.spawn_row(count, 0.0);
        zombies.iter().for_each(|&zombie| self.manager.set_wave_targeting(zombie, true).unwrap());
        zombies
    }

    /// Runs a frame, and returns the numbers of the new targets.
    fn hunt(&mut self, elapsed_s: f64, targets: &[Target]) -> Vec<u64> {
        self.manager.update_targets(elapsed_s, targets).unwrap();
        let (mut changes, mut batch) = (Vec::new(), [TargetChange::default(); 7]);
        while let count @ 1.. = self.manager.take_targets(&mut batch) {
            changes.extend(batch[..count].iter().map(|change| change.target.0));
        }
        changes
    }
}

#[test]
fn a_wave_zombie_gets_the_nearest_target_at_once_and_none_when_all_are_dead() {
    let mut world = World::server("");
    let (zombie, bystander) = (world.spawn_hunters(1)[0], world.spawn(0.0));
    assert_eq!(world.hunt(0.0, &[player(1, 900.0), player(2, -800.0), player(3, 800.0)]), [2]);
    assert_eq!((world.manager.target(zombie), world.manager.target(bystander)), (Ok(Handle(2)), Ok(Handle::NULL)));
    assert_eq!(world.hunt(0.5, &[player(1, 900.0)]), [1]);
    assert_eq!(world.hunt(0.5, &[player(1, 900.0)]), []);
    assert_eq!(world.hunt(0.5, &[]), [0]);
}

#[test]
fn every_zombie_chooses_each_half_second_and_the_frames_share_the_work() {
    let mut world = World::server("");
    world.spawn_hunters(1_500);
    world.hunt(0.0, &[player(1, 0.0)]);
    for number in [2, 3] {
        let counts: Vec<_> = (0..16).map(|_| world.hunt(1.0 / 32.0, &[player(number, 0.0)]).len()).collect();
        assert_eq!(counts.iter().sum::<usize>(), 1_500);
        assert!(counts.iter().all(|count| (85..=105).contains(count)), "{counts:?}");
    }
}

#[test]
fn a_zombie_between_two_players_does_not_flip() {
    let mut world = World::server("");
    world.spawn_hunters(1);
    assert_eq!(world.hunt(0.5, &[player(1, 1_000.0), player(2, 1_010.0)]), [1]);
    assert_eq!(world.hunt(0.5, &[player(1, 1_000.0), player(2, 960.0)]), []);
    assert_eq!(world.hunt(0.5, &[player(1, 1_000.0), player(2, 940.0)]), [2]);
}

#[test]
fn a_zombie_that_stops_loses_its_target_and_a_dead_one_gets_none() {
    let mut world = World::server("");
    let zombies = world.spawn_hunters(3);
    world.hunt(0.5, &[player(1, 0.0)]);
    world.kill(zombies[0]);
    world.manager.set_wave_targeting(zombies[1], false).unwrap();
    assert_eq!(world.hunt(0.0, &[player(1, 0.0)]), [0]);
    assert_eq!(world.hunt(0.5, &[player(2, 0.0)]), [2]);
    assert_eq!(world.manager.target(zombies[2]), Ok(Handle(2)));
}

#[test]
fn a_bad_target_is_skipped() {
    let mut world = World::server("");
    let zombie = world.spawn_hunters(1)[0];
    let refusal = world.manager.update_targets(0.1, &[player(0, 0.0), player(1, f64::NAN), player(2, 50.0)]);
    assert!(matches!(refusal, Err(Error::PartlyRefused { count: 2, .. })));
    assert_eq!(world.manager.target(zombie), Ok(Handle(2)));
}

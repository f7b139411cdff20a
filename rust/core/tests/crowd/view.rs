//! Poses into instances.

use zopt_core::crowd::{Clip, CrowdHit, CrowdKind, CrowdView, Instance, InstanceBatch};
use zopt_core::manager::Shot;
use zopt_core::stream::{Notice, RecordEvent};
use zopt_core::{ActorFlags, ActorState, Handle, Location, Registry, Settings};

const FRAME_S: f64 = 1.0 / 30.0;

fn baked() -> CrowdKind {
    let clip = |first_frame, last_frame| Clip { first_frame, last_frame };
    CrowdKind { idle: clip(0, 9), walk: clip(10, 69), attack: clip(70, 79), death: clip(80, 99), ..CrowdKind::walker() }
}

struct Screen {
    registry: Registry,
    view: CrowdView,
    poses: Vec<ActorState>,
    batches: Vec<InstanceBatch>,
}

impl Screen {
    /// Kind 7 is baked, and kind 2 is any mesh.
    fn new(settings: &str) -> Self {
        let mut view = CrowdView::new(&Settings::from_toml(settings).unwrap());
        view.set_kind(7, &baked()).unwrap();
        view.set_kind(2, &CrowdKind { mesh_yaw_degrees: -90.0, ..CrowdKind::walker() }).unwrap();
        Self { registry: Registry::new(1), view, poses: Vec::new(), batches: Vec::new() }
    }

    fn tell(&mut self, actor: Handle, event: RecordEvent, kind: u32) {
        self.view.take_in(&[Notice { actor, event, kind, position_cm: [1.0, 2.0, 90.0], yaw_degrees: 0.0 }]).unwrap();
    }

    fn enter(&mut self, x_cm: f64, kind: u32) -> Handle {
        let actor = self.registry.issue().unwrap();
        self.tell(actor, RecordEvent::ENTERED, kind);
        self.poses.push(ActorState::at(actor, [x_cm, 0.0, 90.0]));
        actor
    }

    fn draw(&mut self) -> Vec<Instance> {
        let drawing = self.view.update(FRAME_S, &[Location::default()], &self.poses).unwrap();
        let mut instances = vec![Instance::default(); drawing.instances as usize];
        self.batches.resize(drawing.batches as usize, InstanceBatch::default());
        assert_eq!(self.view.write_instances(&mut instances, &mut self.batches), Ok(drawing));
        instances
    }

    fn drawn(&mut self) -> Vec<Handle> {
        self.draw().iter().map(|instance| instance.actor).collect()
    }
}

#[test]
fn instances_come_by_kind_and_nearness_and_stand_on_their_feet() {
    let mut screen = Screen::new("");
    let [far, plain, near, late] = [(9e3, 7), (100.0, 2), (200.0, 7), (0.0, 5)].map(|(x, kind)| screen.enter(x, kind));
    assert_eq!(screen.drawn(), [near, far, plain]);
    let batches = screen.batches.iter().map(|batch| (batch.kind, batch.is_near, batch.first, batch.count));
    assert_eq!(Vec::from_iter(batches), [(7, 1, 0, 1), (7, 0, 1, 1), (2, 1, 2, 1), (2, 0, 3, 0)]);
    let Instance { position_cm, rotation: [z, w], frame, .. } = screen.draw()[2];
    assert!(position_cm == [100.0, 0.0, 0.0] && (z + w).abs() < 1e-6 && w > 0.7 && frame == 0.0);

    screen.view.set_kind(5, &baked()).unwrap();
    assert_eq!(screen.drawn(), [near, far, plain, late]);
}

#[test]
fn the_previous_transform_is_the_same_zombies_through_a_swap_and_is_dropped_at_a_teleport() {
    let mut screen = Screen::new("");
    let [first, second] = [100.0, 200.0].map(|x_cm| screen.enter(x_cm, 2));
    let ways = |screen: &mut Screen| {
        Vec::from_iter(screen.draw().iter().map(|it| (it.previous_position_cm[0], it.position_cm[0])))
    };
    assert_eq!(ways(&mut screen), [(100.0, 100.0), (200.0, 200.0)]);
    screen.tell(first, RecordEvent::OUT_OF_RANGE, 2);
    screen.view.set_has_actor(second, true);
    screen.poses[1].position_cm[0] = 205.0;
    assert_eq!(ways(&mut screen), []);
    screen.view.set_has_actor(second, false);
    screen.poses[1].position_cm[0] = 210.0;
    assert_eq!(ways(&mut screen), [(205.0, 210.0)]);
    screen.poses[1] = ActorState { flags: ActorFlags::TELEPORTED, ..ActorState::at(second, [900.0; 3]) };
    assert_eq!(ways(&mut screen), [(900.0, 900.0)]);
}

#[test]
fn a_walk_plays_at_the_zombies_own_speed_and_each_clip_stays_in_its_range() {
    let mut screen = Screen::new("");
    screen.enter(0.0, 7);
    let mut play = |speed_cm_s: f32, flags| {
        screen.poses[0] = ActorState { velocity_cm_s: [0.0, speed_cm_s, 0.0], flags, ..screen.poses[0] };
        Vec::from_iter((0..121).map(|_| screen.draw()[0].frame))
    };
    let loops = |frames: &[f32]| frames.windows(2).filter(|pair| pair[1] < pair[0]).count();
    let (none, attacking) = (ActorFlags::NONE, ActorFlags::ATTACKING);
    for (speed_cm_s, flags, range, count) in [
        (0.0, none, 0.0..=9.0, 12),
        (75.0, none, 10.0..=69.0, 1),
        (300.0, none, 10.0..=69.0, 4),
        (9.0, attacking, 70.0..=79.0, 12),
    ] {
        let frames = play(speed_cm_s, flags);
        assert!(
            frames.iter().all(|frame| range.contains(frame)) && loops(&frames) == count,
            "{speed_cm_s}: {frames:?}"
        );
    }
}

#[test]
fn a_death_plays_once_where_it_happened_and_the_corpse_then_goes() {
    let mut screen = Screen::new("crowd.corpse_s = 1");
    for kind in [7, 2] {
        let zombie = screen.enter(100.0, kind);
        screen.tell(zombie, RecordEvent::DIED, kind);
    }
    let frames = Vec::from_iter((0..60).flat_map(|_| screen.draw()));
    assert!(frames.len().abs_diff(50) <= 1 && frames.iter().all(|it| it.position_cm == [1.0, 2.0, 0.0]));
    assert!(
        frames.is_sorted_by_key(|it| it.frame)
            && [frames[0].frame, frames[21].frame, frames[48].frame] == [80.0, 99.0, 99.0]
    );
}

#[test]
fn an_actor_hides_its_record_and_its_corpse_whichever_is_heard_of_first() {
    let mut screen = Screen::new("crowd.max_corpses = 2");
    let early = screen.registry.issue().unwrap();
    screen.view.set_has_actor(early, true);
    screen.tell(early, RecordEvent::ENTERED, 7);
    screen.poses.push(ActorState::at(early, [0.0; 3]));
    assert_eq!(screen.drawn(), []);
    let late = [(); 3].map(|()| screen.enter(0.0, 7));
    late.into_iter().chain([early]).for_each(|zombie| screen.tell(zombie, RecordEvent::DIED, 7));
    assert_eq!(screen.drawn(), late[1..]);
    screen.view.set_has_actor(late[1], true);
    screen.view.set_has_actor(early, false);
    assert_eq!(screen.drawn(), late[2..]);
}

#[test]
fn a_death_that_is_heard_after_its_index_was_reused_leaves_the_new_record_alone() {
    let mut screen = Screen::new("");
    let old = screen.enter(100.0, 7);
    screen.registry.release(old).unwrap();
    let new = screen.enter(200.0, 7);
    screen.tell(old, RecordEvent::DIED, 7);
    assert_eq!(screen.drawn(), [new, old]);
}

#[test]
fn a_client_shoots_at_what_it_shows() {
    let mut screen = Screen::new("");
    let [unposed, near, far] = [100.0, 500.0, 900.0].map(|x_cm| screen.enter(x_cm, 7));
    screen.view.set_has_actor(far, true);
    screen.draw();
    screen.poses.retain(|pose| pose.actor != unposed);
    screen.draw();
    let (shot, mut hits) =
        (Shot { start_cm: [0.0, 0.0, 90.0], end_cm: [1e4, 0.0, 90.0], radius_cm: 0.0 }, [CrowdHit::default(); 3]);
    assert_eq!(screen.view.cast(&shot, &mut hits), Ok(2));
    assert_eq!(hits.map(|hit| (hit.actor, hit.distance_cm, hit.has_actor))[..2], [(near, 465.0, 0), (far, 865.0, 1)]);
}

//! Which of a client's zombies are worth moving in a frame. Moving an actor costs the engine far more than posing it.

use crate::error::{Error, require};
use crate::{ActorFlags, ActorState, Viewer};

/// How far behind its pose a zombie may be left, on a screen 1,920 pixels wide. No eye sees a step this small.
const SLACK_PX: f64 = 0.5;
const HALF_SCREEN_PX: f64 = 960.0;
/// A turn counts as the way that it carries a hand, this far from the zombie's axis.
const REACH_CM: f64 = 50.0;
/// A wider view earns no more slack, since it can narrow at once.
const WIDEST_FOV_DEGREES: f32 = 90.0;

/// Sets `due` to 1 for each zombie whose move from `placed` to `posed` could be seen by any viewer, wherever it looks,
/// and to 0 for the others. One that has teleported or stopped is always due, and so are all if there is no viewer.
pub fn find_visible_moves(
    viewers: &[Viewer],
    posed: &[ActorState],
    placed: &[ActorState],
    due: &mut [u8],
) -> Result<(), Error> {
    let has_room = placed.len() == posed.len() && due.len() == posed.len();
    require(has_room, "the number of poses", posed.len(), "that of the places, and the array's length")?;
    for (due, posed) in due.iter_mut().zip(posed) {
        let is_at_rest = posed.velocity_cm_s == [0.0; 3];
        *due = u8::from(viewers.is_empty() || is_at_rest || posed.flags.contains(ActorFlags::TELEPORTED));
    }
    for viewer in viewers {
        let half_fov_radians = f64::from(viewer.fov_degrees.clamp(0.0, WIDEST_FOV_DEGREES)).to_radians() / 2.0;
        let slack_per_cm = libm::tan(half_fov_radians) * SLACK_PX / HALF_SCREEN_PX;
        for ((due, posed), placed) in due.iter_mut().zip(posed).zip(placed).filter(|((due, _), _)| **due == 0) {
            let turn_degrees = libm::remainder(f64::from(posed.yaw_degrees - placed.yaw_degrees), 360.0).abs();
            let step_cm = distance_cm(posed.position_cm, placed.position_cm) + turn_degrees.to_radians() * REACH_CM;
            // Anything that is not a number fails this, and is moved.
            let is_unseen = step_cm < distance_cm(posed.position_cm, viewer.position_cm) * slack_per_cm;
            *due = u8::from(!is_unseen);
        }
    }
    Ok(())
}

fn distance_cm(from: [f64; 3], to: [f64; 3]) -> f64 {
    let [x, y, z] = [from[0] - to[0], from[1] - to[1], from[2] - to[2]];
    libm::sqrt(x * x + y * y + z * z)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Handle;

    const PLACED_CM: [f64; 3] = [9_600.0, 0.0, 0.0];

    fn viewer(x_cm: f64, fov_degrees: f32) -> Viewer {
        Viewer { position_cm: [x_cm, 0.0, 0.0], direction: [-1.0, 0.0, 0.0], fov_degrees }
    }

    fn walked(step_cm: f64) -> ActorState {
        ActorState { velocity_cm_s: [0.0, 100.0, 0.0], ..ActorState::at(Handle::NULL, [PLACED_CM[0], step_cm, 0.0]) }
    }

    fn is_due(viewers: &[Viewer], posed: ActorState) -> bool {
        let mut due = [9];
        find_visible_moves(viewers, &[posed], &[ActorState::at(Handle::NULL, PLACED_CM)], &mut due).unwrap();
        due == [1]
    }

    #[test]
    fn a_step_waits_until_it_is_half_a_pixel_for_the_keenest_viewer() {
        let far = viewer(0.0, 90.0);
        assert!(!is_due(&[far], walked(4.9)) && is_due(&[far], walked(5.1)));
        assert!(is_due(&[far, viewer(9_000.0, 90.0)], walked(1.0)) && is_due(&[viewer(0.0, 10.0), far], walked(1.0)));
        assert!(is_due(&[viewer(0.0, 170.0)], walked(5.1)));
    }

    #[test]
    fn a_turn_counts_by_the_shorter_way_round() {
        let turned = |yaw_degrees| is_due(&[viewer(0.0, 90.0)], ActorState { yaw_degrees, ..walked(0.0) });
        assert!(turned(10.0) && !turned(359.0));
    }

    #[test]
    fn stops_teleports_and_bad_input_are_never_left_waiting() {
        let far = [viewer(0.0, 90.0)];
        assert!(is_due(&far, ActorState { velocity_cm_s: [0.0; 3], ..walked(1.0) }));
        assert!(is_due(&far, ActorState { flags: ActorFlags::TELEPORTED, ..walked(1.0) }));
        assert!(is_due(&[], walked(1.0)) && is_due(&[viewer(0.0, f32::NAN)], walked(1.0)));
        assert!(find_visible_moves(&far, &[walked(1.0)], &[], &mut [0]).is_err());
    }
}

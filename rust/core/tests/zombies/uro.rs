//! Update Rate Optimization.

use zopt_core::Settings;
use zopt_core::uro::{MeshState, UroGovernor, UroOrder};

/// Runs up to the next review, and returns what an ordinary mesh is told.
fn review_at(governor: &mut UroGovernor, rate_hz: f64) -> UroOrder {
    let frames = (1..10_000).find(|_| governor.update(1.0 / rate_hz).unwrap()).unwrap();
    assert!((f64::from(frames) - rate_hz).abs() <= 1.0, "a review after {frames} frames at {rate_hz} Hz");
    governor.decide(MeshState::NONE).unwrap()
}

#[test]
fn uro_is_on_unless_the_frame_rate_is_high_and_does_not_flap_at_the_threshold() {
    let mut governor = UroGovernor::new(&Settings::default());
    assert_eq!(governor.decide(MeshState::NONE), Ok(UroOrder::ON));
    assert_eq!(review_at(&mut governor, 59.0), UroOrder::ON);
    for rate_hz in [61.0, 59.0, 61.0, 55.0] {
        assert_eq!(review_at(&mut governor, rate_hz), UroOrder::OFF);
    }
    assert_eq!(review_at(&mut governor, 53.0), UroOrder::ON);
}

#[test]
fn uro_stays_on_for_a_while_when_it_is_what_lifts_the_frame_rate() {
    let mut governor = UroGovernor::new(&Settings::default());
    assert_eq!([64.0, 32.0].map(|rate_hz| review_at(&mut governor, rate_hz)), [UroOrder::OFF, UroOrder::ON]);
    assert_eq!((1..100).find(|_| review_at(&mut governor, 64.0) == UroOrder::OFF), Some(10));
}

#[test]
fn an_overridden_mesh_has_none_and_a_budgeted_one_is_left_alone() {
    let mut governor = UroGovernor::new(&Settings::default());
    for rate_hz in [30.0, 120.0] {
        review_at(&mut governor, rate_hz);
        assert_eq!(governor.decide(MeshState::OVERRIDDEN), Ok(UroOrder::OFF));
        assert_eq!(governor.decide(MeshState::BUDGETED), Ok(UroOrder::LEAVE));
        assert_eq!(governor.decide(MeshState::BUDGETED | MeshState::OVERRIDDEN), Ok(UroOrder::LEAVE));
    }
    assert!(governor.decide(MeshState(4)).is_err() && governor.update(f64::NAN).is_err());
}

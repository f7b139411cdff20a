//! Where the records of a wave start.

use crate::Location;
use crate::error::{Error, require};
use crate::records::check_position;

/// The golden angle, in radians. Steps of it fill a disc evenly, with no rows for the eye to find.
const TURN: f64 = 2.399_963_229_728_653;

/// Spreads as many places as the array holds over a level disc.
pub fn place_wave(centre: &Location, radius_cm: f32, places: &mut [Location]) -> Result<(), Error> {
    check_position(centre.position_cm)?;
    require((0.0..=1e7).contains(&radius_cm), "radius_cm", radius_cm, "from 0 to 1e7")?;
    let ([x, y, z], count) = (centre.position_cm, places.len() as f64);
    for (ordinal, place) in places.iter_mut().enumerate() {
        let out_cm = f64::from(radius_cm) * (ordinal as f64 / count).sqrt();
        let (sin, cos) = libm::sincos(ordinal as f64 * TURN);
        place.position_cm = [x + out_cm * cos, y + out_cm * sin, z];
    }
    Ok(())
}

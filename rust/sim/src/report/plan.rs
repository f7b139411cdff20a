//! The ground from above, as a picture whose size does not depend on the number of triangles.

use anyhow::Result;
use glam::{DVec2, DVec3};
use serde::Serialize;

use super::film::pack;
use crate::ground::Ground;

/// Along the ground's longer side.
const MOST_PIXELS: f64 = 1_536.0;

#[derive(Serialize)]
pub(super) struct Plan {
    /// The corner with the least X and Y.
    corner_cm: [f64; 2],
    pixel_cm: f64,
    width: usize,
    /// A byte for each pixel, row after row: 1 where there is ground.
    base64: String,
}

impl Plan {
    pub(super) fn new(ground: &Ground) -> Result<Self> {
        let flat = |corner_cm: [f64; 3]| DVec3::from(corner_cm).truncate();
        let corners_cm = ground.triangles().as_flattened().iter().copied().map(flat);
        let corner_cm = corners_cm.clone().fold(DVec2::MAX, DVec2::min);
        let size_cm = corners_cm.fold(DVec2::MIN, DVec2::max) - corner_cm;
        let pixel_cm = (size_cm.max_element() / MOST_PIXELS).max(1.0);
        let [width, height] = (size_cm / pixel_cm).to_array().map(|pixels| pixels as usize + 2);
        // Each row notes where triangles start and end, so a large one costs no more than its height.
        let mut changes = vec![0_i32; width * height];
        for triangle in ground.triangles() {
            let mut corners = triangle.map(|point_cm| (flat(point_cm) - corner_cm) / pixel_cm);
            corners.sort_by(|a, b| a.y.total_cmp(&b.y));
            let [top, middle, bottom] = corners;
            for row in top.y.round() as usize..bottom.y.round() as usize {
                let y = row as f64 + 0.5;
                let cross = |from: DVec2, to: DVec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                let side = if y <= middle.y { cross(top, middle) } else { cross(middle, bottom) };
                let [a, b] = [side, cross(top, bottom)].map(|x| (x.round() as usize).min(width - 1));
                changes[row * width + a.min(b)] += 1;
                changes[row * width + a.max(b)] -= 1;
            }
        }
        let mut layers = 0;
        let is_covered = |change: i32| {
            layers += change;
            u8::from(layers > 0)
        };
        let pixels: Vec<_> = changes.into_iter().map(is_covered).collect();
        Ok(Self { corner_cm: corner_cm.into(), pixel_cm, width, base64: pack(&pixels)? })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    #[test]
    fn the_picture_covers_the_grounds_area() {
        let (town, mut pixels) = (Ground::town(1), Vec::new());
        let plan = Plan::new(&town).unwrap();
        flate2::read::ZlibDecoder::new(&BASE64_STANDARD.decode(plan.base64).unwrap()[..])
            .read_to_end(&mut pixels)
            .unwrap();
        let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).z.abs() / 2.0;
        let area_cm2: f64 = town.triangles().iter().map(|triangle| area(triangle.map(DVec3::from))).sum();
        let covered_cm2 = pixels.iter().map(|&pixel| f64::from(pixel)).sum::<f64>() * plan.pixel_cm.powi(2);
        assert!((covered_cm2 / area_cm2 - 1.0).abs() < 0.003, "{covered_cm2} of {area_cm2}");
    }
}

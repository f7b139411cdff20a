//! The built-in town. It uses only exactly rounded arithmetic and `libm`, so a seed gives the same on every platform.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Triangle;

const CELL_CM: f64 = 400.0;
/// A lot has a street along two of its sides, and may have a house.
const LOT_CELLS: usize = 6;
const LOTS: usize = 9;
const CELLS: usize = LOTS * LOT_CELLS + 1;
/// The lots that make the square, in both directions.
const SQUARE: std::ops::Range<usize> = 3..6;
const BUILT_SHARE: f64 = 0.85;
/// The height and the length of each wave of the land.
const WAVES_CM: [(f64, f64); 3] = [(250.0, 14_000.0), (120.0, 6_000.0), (40.0, 2_500.0)];

pub(super) fn triangles(seed: u64) -> Vec<Triangle> {
    let mut dice = Pcg32::seed_from_u64(seed);
    let waves = WAVES_CM.map(|size| (size, libm::sincos(dice.random_range(0.0..TAU)), dice.random_range(0.0..TAU)));
    let corner = |column: usize, row: usize| {
        let [x, y] = [column, row].map(|index| (index as f64 - CELLS as f64 / 2.0) * CELL_CM);
        let rises = waves.map(|((height, length), (sin, cos), phase)| {
            height * libm::sin((x * cos + y * sin) * TAU / length + phase)
        });
        [x, y, rises.iter().sum::<f64>().round()]
    };

    let mut is_house = [[false; CELLS]; CELLS];
    for lot in (0..LOTS * LOTS).map(|lot| [lot % LOTS, lot / LOTS]) {
        if dice.random_bool(BUILT_SHARE) && !lot.iter().all(|index| SQUARE.contains(index)) {
            let [columns, rows] = lot.map(|index| {
                let width = dice.random_range(2..LOT_CELLS - 1);
                let first = index * LOT_CELLS + dice.random_range(1..=LOT_CELLS - width);
                first..first + width
            });
            is_house[rows].iter_mut().for_each(|row| row[columns.clone()].fill(true));
        }
    }
    let open = (0..CELLS * CELLS).map(|cell| (cell % CELLS, cell / CELLS)).filter(|&(x, y)| !is_house[y][x]);
    open.flat_map(|(x, y)| {
        let [a, b, c, d] = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
        [[a, b, c], [a, c, d]]
    })
    .collect()
}

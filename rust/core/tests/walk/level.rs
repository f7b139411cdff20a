//! Levels of square cells, cut into polygons as unevenly as a navmesh is, and the true shortest ways across them.

use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::Location;
use zopt_core::walk::Walk;

pub(crate) const CELL_CM: f64 = 100.0;
const TILE_CELLS: usize = 10;

/// A point in cells.
pub(crate) type Spot = [f64; 2];

pub(crate) struct Level {
    cells: usize,
    is_wall: Vec<bool>,
    pub(crate) dice: Pcg32,
    pub(crate) origin_cm: DVec3,
    /// The direction of its rows.
    pub(crate) turn: DVec2,
}

impl Level {
    pub(crate) fn open(cells: usize, seed: u64) -> Self {
        let dice = Pcg32::seed_from_u64(seed);
        Self { cells, is_wall: vec![false; cells * cells], dice, origin_cm: DVec3::ZERO, turn: DVec2::X }
    }

    /// Houses, pillars and long walls. Every other one is turned, and a thousand kilometres out.
    pub(crate) fn random(cells: usize, seed: u64) -> Self {
        let mut level = Self::open(cells, seed);
        for _ in 0..level.dice.random_range(cells / 5..cells) {
            let most = [[7, 7], [1, 1], [18, 1], [1, 18]][level.dice.random_range(0..4)];
            let [width, depth] = most.map(|most| level.dice.random_range(1..=most));
            let [x, y] = [(); 2].map(|()| level.dice.random_range(0..cells));
            level.build([x, y], [x + width, y + depth]);
        }
        if seed % 2 == 1 {
            (level.origin_cm, level.turn) = (DVec3::new(1e8, -3e7, 2e5), DVec2::new(0.8, 0.6));
        }
        level
    }

    pub(crate) fn build(&mut self, from: [usize; 2], to: [usize; 2]) {
        for y in from[1]..to[1].min(self.cells) {
            self.is_wall[y * self.cells..][from[0]..to[0].min(self.cells)].fill(true);
        }
    }

    fn is_open(&self, [x, y]: Spot) -> bool {
        let inside = 0.0..self.cells as f64;
        inside.contains(&x) && inside.contains(&y) && !self.is_wall[y as usize * self.cells + x as usize]
    }

    /// Whether a spot is on open ground, or within `slack` cells of it.
    pub(crate) fn has_ground(&self, [x, y]: Spot, slack: f64) -> bool {
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
            .iter()
            .any(|[dx, dy]| self.is_open([x + dx * slack, y + dy * slack]))
    }

    pub(crate) fn anywhere(&mut self) -> Spot {
        loop {
            let spot = [(); 2].map(|()| self.dice.random_range(0.0..self.cells as f64));
            if self.is_open(spot) {
                return spot;
            }
        }
    }

    pub(crate) fn position_cm(&self, spot: Spot, height_cm: f64) -> [f64; 3] {
        (self.origin_cm + self.turn.rotate(DVec2::from(spot) * CELL_CM).extend(height_cm)).into()
    }

    pub(crate) fn spot(&self, position_cm: [f64; 3]) -> Spot {
        let offset = (DVec3::from(position_cm) - self.origin_cm).truncate();
        [offset.dot(self.turn) / CELL_CM, self.turn.perp_dot(offset) / CELL_CM]
    }

    pub(crate) fn tile_id([x, y]: [usize; 2]) -> u64 {
        (x * 1_000 + y) as u64
    }

    pub(crate) fn set_tiles(&mut self, walk: &mut Walk) {
        let tiles = self.cells / TILE_CELLS;
        (0..tiles * tiles).for_each(|tile| self.set_tile(walk, [tile % tiles, tile / tiles]));
    }

    /// Cuts a tile into rectangles and triangles of any size and either order, so most sides meet several others.
    pub(crate) fn set_tile(&mut self, walk: &mut Walk, tile: [usize; 2]) {
        let (mut corners, mut counts, mut is_taken) = (Vec::new(), Vec::new(), self.is_wall.clone());
        let ([left, low], cells) = (tile.map(|index| index * TILE_CELLS), self.cells);
        for (x, y) in (0..TILE_CELLS * TILE_CELLS).map(|cell| (left + cell % TILE_CELLS, low + cell / TILE_CELLS)) {
            let [wide, deep] = [(); 2].map(|()| self.dice.random_range(1..=14));
            let right = x + (x..left + TILE_CELLS).take(wide).take_while(|x| !is_taken[y * cells + x]).count();
            if right == x {
                continue;
            }
            let is_free = |y: &usize| !is_taken[y * cells..][x..right].contains(&true);
            let high = y + (y..low + TILE_CELLS).take(deep).take_while(is_free).count();
            (y..high).for_each(|y| is_taken[y * cells..][x..right].fill(true));
            let outline = [[x, y], [right, y], [right, high], [x, high]];
            let cuts: [&[&[usize]]; 3] = [&[&[0, 1, 2, 3]], &[&[0, 1, 2], &[3, 2, 0]], &[&[1, 2, 3], &[3, 0, 1]]];
            for polygon in cuts[self.dice.random_range(0..3)] {
                let position_cm = |&corner: &usize| self.position_cm(outline[corner].map(|it| it as f64), 0.0);
                corners.extend(polygon.iter().map(position_cm).map(Location::from));
                counts.push(polygon.len() as u32);
            }
        }
        walk.set_tile(Self::tile_id(tile), &corners, &counts, &[]).unwrap();
    }

    /// Visits every cell that the line touches, so it cannot slip between two walls that share a corner.
    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (way, mut cell) = (to - from, from.floor());
        while self.is_open(cell.into()) {
            let shares = ((cell + way.signum().max(DVec2::ZERO) - from) / way).abs();
            if shares.min_element() >= 1.0 {
                return true;
            }
            let axis = usize::from(shares.y < shares.x);
            cell[axis] += way[axis].signum();
        }
        false
    }

    /// The length of the shortest way from each start to any target, by Dijkstra's method over the walls' corners.
    pub(crate) fn shortest_ways_cm(&self, starts: &[Spot], targets: &[Spot]) -> Vec<f64> {
        let mut waiting: Vec<_> = targets.iter().map(|&target| (DVec2::from(target), 0.0)).collect();
        for corner in
            (0..self.cells * self.cells).map(|it| DVec2::new((it % self.cells) as f64, (it / self.cells) as f64))
        {
            let around = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|way| DVec2::from(way) * 1e-3);
            if let [wall] = around.iter().filter(|&way| !self.is_open((corner + way).into())).collect::<Vec<_>>()[..] {
                waiting.push((corner - wall, f64::INFINITY));
            }
        }
        let mut ways = vec![f64::INFINITY; starts.len()];
        while let Some(nearest) = (0..waiting.len()).min_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)) {
            let (corner, rest) = waiting.swap_remove(nearest);
            let others = waiting.iter_mut().map(|(point, way)| (*point, way));
            for (point, way) in others.chain(starts.iter().copied().map(DVec2::from).zip(&mut ways)) {
                let through = rest + point.distance(corner) * CELL_CM;
                if through < *way && self.is_clear(point, corner) {
                    *way = through;
                }
            }
        }
        ways
    }
}

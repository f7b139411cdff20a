//! Reads the faces of an OBJ file with the `tobj` crate, which by itself names no lines and has no limits.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use glam::DVec3;
use rustc_hash::FxHashSet;
use tobj::{LoadError, LoadOptions};
use zopt_core::MAX_COORDINATE_CM;

use super::Triangle;
use crate::files::{Lines, Rereadable, quoted};
use crate::limits;

/// The vertices and faces of a file, one to a line. Nothing else in it bears on the ground.
#[derive(Default)]
struct Statements {
    text: String,
    /// The line in the file of each.
    lines: Vec<u64>,
    /// The line of each face, and its number of corners.
    faces: Vec<(u64, usize)>,
}

impl Statements {
    fn read(path: &Path) -> Result<Self> {
        let mut lines = Lines::new(Rereadable::open(path)?.text()?);
        let (mut kept, mut statement, mut triangles) = (Self::default(), String::new(), 0);
        while lines.next()?.is_some() {
            let (number, line) = (lines.number(), String::from_utf8_lossy(lines.current()));
            ensure!(!line.contains('\0'), "line {number}: this is not UTF-8, nor UTF-16 with a byte-order mark");
            statement += line.split('#').next().unwrap_or_default().trim_end();
            if statement.ends_with('\\') && statement.starts_with(['v', 'f']) && statement.len() < limits::ROW_BYTES {
                statement.replace_range(statement.len() - 1.., " ");
                continue;
            }
            let mut words = statement.split_whitespace();
            let keyword = words.next();
            if keyword == Some("f") {
                let corners = words.count();
                ensure!(corners >= 3, "line {number}: the face is degenerate: it has fewer than three corners");
                kept.faces.push((number, corners));
                triangles += corners - 2;
            }
            if matches!(keyword, Some("v" | "f")) {
                // A vertex's colour goes too, and so do a corner's texture and normal.
                let words = statement.split_whitespace().map(|word| word.split('/').next().unwrap_or_default());
                let words = words.take(if keyword == Some("v") { 4 } else { usize::MAX });
                kept.text.extend(words.flat_map(|word| [word, " "]).chain(["\n"]));
                kept.lines.push(number);
            }
            let (most, vertices) = (limits::GROUND_TRIANGLES, kept.lines.len() - kept.faces.len());
            ensure!(triangles <= most, "line {number}: too many triangles: the limit is {most}");
            ensure!(vertices <= 3 * most, "line {number}: too many vertices: the limit is {}", 3 * most);
            let most = limits::GROUND_BYTES;
            ensure!(
                kept.text.len() <= most,
                "line {number}: too much text of vertices and faces: the limit is {} MiB",
                most >> 20
            );
            statement.clear();
        }
        Ok(kept)
    }

    fn parse(&self) -> Result<tobj::Mesh> {
        ensure!(
            !self.faces.is_empty(),
            "there are no faces; the ground is an OBJ file, with lines that start with v and f"
        );
        let mut unread = self.text.as_bytes();
        let loaded = tobj::load_obj_buf(&mut unread, &LoadOptions::default(), |_| Err(LoadError::OpenFileFailed));
        let (mut models, _) = loaded.map_err(|error| match error {
            LoadError::FaceVertexOutOfBounds => anyhow!("a face names a vertex that the file does not have"),
            _ => {
                let read = self.text[..self.text.len() - unread.len()].lines();
                let (index, statement) = read.enumerate().last().unwrap_or_default();
                let rule = "a vertex is three numbers, as in v 0 -12.5 3, and a face lists vertices, as in f 1 2 3";
                anyhow!("line {}: {} cannot be read; {rule}", self.lines[index], quoted(statement.trim_end()))
            }
        })?;
        Ok(models.swap_remove(0).mesh)
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Triangle>> {
    let statements = Statements::read(path)?;
    let mesh = statements.parse()?;
    let (vertices, _) = mesh.positions.as_chunks::<3>();
    let mut all_corners = mesh.indices.iter().map(|&vertex| DVec3::from(vertices[vertex as usize]));
    let (mut triangles, mut flattened) = (Vec::new(), Vec::new());
    let (mut cutter, mut cuts) = (earcut::Earcut::new(), Vec::<usize>::new());
    for &(line, count) in &statements.faces {
        let corners: Vec<_> = all_corners.by_ref().take(count).collect();
        if let Some(corner) = corners.iter().find(|it| !it.abs().cmple(DVec3::splat(MAX_COORDINATE_CM)).all()) {
            bail!(
                "line {line}: the face has a corner at {corner}, but each must be finite, and within 1e13 of the origin"
            );
        }
        let spokes: Vec<_> = corners.iter().map(|corner| corner - corners[0]).collect();
        let width_cm = spokes.iter().map(|spoke| spoke.abs().max_element()).fold(0.0, f64::max);
        let most = limits::GROUND_FACE_CM;
        ensure!(width_cm <= most, "line {line}: the face is too large: the limit is {most} cm across");
        if spokes.windows(2).all(|pair| pair[0].cross(pair[1]).length() <= 1e-9 * width_cm * width_cm) {
            flattened.push((line, corners));
            continue;
        }
        // A wall has no area from above, and so gives no triangles.
        cutter.earcut(spokes.iter().map(|spoke| [spoke.x, spoke.y]), &[], &mut cuts);
        triangles.extend(cuts.as_chunks().0.iter().map(|cut| cut.map(|corner| corners[corner].to_array())));
    }
    check_flattened(&flattened, &triangles)?;
    let is_gentle = |triangle: &Triangle| {
        let [a, b, c] = triangle.map(DVec3::from);
        (b - a).cross(c - a).normalize_or_zero().z.abs() > 0.5
    };
    ensure!(triangles.iter().any(is_gentle), "every face is too steep to walk on; export the ground with Z up");
    Ok(triangles)
}

/// Refuses a face that has no area, unless it fills a T-junction between others, as one in a navmesh can.
fn check_flattened(faces: &[(u64, Vec<DVec3>)], triangles: &[Triangle]) -> Result<()> {
    if faces.is_empty() {
        return Ok(());
    }
    let side = |a: [f64; 3], b: [f64; 3]| {
        let [a, b] = [a, b].map(|end| end.map(|part| (part + 0.0).to_bits()));
        (a.min(b), a.max(b))
    };
    let sides_of = |[a, b, c]: Triangle| [side(a, b), side(b, c), side(c, a)];
    let sides: FxHashSet<_> = triangles.iter().copied().flat_map(sides_of).collect();
    for (line, corners) in faces {
        let is_filler = <[DVec3; 3]>::try_from(&corners[..]).is_ok_and(|corners| {
            let own = sides_of(corners.map(DVec3::into));
            own.iter().all(|(a, b)| a != b) && own.iter().filter(|side| sides.contains(side)).count() >= 2
        });
        ensure!(is_filler, "line {line}: the face is degenerate: its corners are in one line, so it has no area");
    }
    Ok(())
}

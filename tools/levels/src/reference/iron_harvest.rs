//! The `.mesh` and `.scen` files of the Iron Harvest benchmark. Their (x, y) becomes (x, 0, y).

use std::path::Path;
use std::str::FromStr;

use glam::Vec3;

use crate::error::{Fault, ReadError};
use crate::text::{content_lines, finite, parse_text_file, quoted};

/// The walkable faces of a flat navmesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PolygonMesh {
    /// All the file's vertices, at y = 0.
    pub vertices: Vec<Vec3>,
    /// Vertex indices from 0, wound to face up as a [`Mesh`](crate::Mesh) floor does.
    pub polygons: Vec<Vec<u32>>,
    /// For each polygon, whether the edge from each corner to the next can be crossed.
    pub crossable: Vec<Vec<bool>>,
}

/// Queries with their published answers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenarios {
    /// Starts and goals, at y = 0. For a grid's `.map.scen` they are cell numbers, not centres.
    pub pairs: Vec<[Vec3; 2]>,
    /// The optimal length for each pair.
    pub lengths: Vec<f64>,
}

/// Reads a `.mesh` file of version 3.
pub fn read_polygon_mesh(path: impl AsRef<Path>) -> Result<PolygonMesh, ReadError> {
    parse_text_file(path.as_ref(), |text| {
        let lines = &mut content_lines(text);
        for expected in ["mesh", "3"] {
            next_line(lines, "the header", |words| {
                (words == [expected]).then_some(()).ok_or(format!("expected `{expected}`"))
            })?;
        }
        let (vertex_count, face_count): (u32, u32) =
            next_line(lines, "the counts", |words| match words {
                [vertices, faces] => Ok((whole(vertices)?, whole(faces)?)),
                _ => Err("expected the vertex and face counts".into()),
            })?;
        let mut mesh = PolygonMesh::default();
        for _ in 0..vertex_count {
            mesh.vertices.push(next_line(lines, "the last vertex", |words| match words {
                [x, y] => point(x, y),
                _ => Err("expected a vertex: x y".into()),
            })?);
        }
        for _ in 0..face_count {
            next_line(lines, "the last face", |words| add_face(&mut mesh, words))?;
        }
        Ok(mesh)
    })
}

/// Reads a `.scen` file.
pub fn read_scenarios(path: impl AsRef<Path>) -> Result<Scenarios, ReadError> {
    parse_text_file(path.as_ref(), |text| {
        let mut scenarios = Scenarios::default();
        for (line, content) in content_lines(text) {
            let words: Vec<&str> = content.split_whitespace().collect();
            add_scenario(&mut scenarios, &words).map_err(|cause| Fault::on_line(line, cause))?;
        }
        Ok(scenarios)
    })
}

fn add_scenario(scenarios: &mut Scenarios, words: &[&str]) -> Result<(), String> {
    match words {
        ["version", _] => {}
        // The map's name, in the second column, may hold spaces.
        [_, _, .., _, _, start_x, start_y, goal_x, goal_y, length] => {
            scenarios.pairs.push([point(start_x, start_y)?, point(goal_x, goal_y)?]);
            scenarios.lengths.push(finite(length)?);
        }
        _ => return Err(format!("expected 9 columns, but found {}", words.len())),
    }
    Ok(())
}

fn add_face(mesh: &mut PolygonMesh, words: &[&str]) -> Result<(), String> {
    let numbers: Vec<i64> = words.iter().map(|word| whole(word)).collect::<Result<_, _>>()?;
    let [walkable @ (0 | 1), count @ 3..=i64::MAX, ref rest @ ..] = numbers[..] else {
        return Err("a face starts with 0 or 1, then a corner count of at least 3".into());
    };
    if rest.len() as u64 != 2 * count as u64 {
        return Err(format!("expected {count} vertices and {count} neighbours"));
    }
    let (corners, neighbours) = rest.split_at(rest.len() / 2);
    if let Some(corner) =
        corners.iter().find(|corner| !(1..=mesh.vertices.len() as i64).contains(corner))
    {
        return Err(format!("vertex {corner} is out of range"));
    }
    if walkable == 1 {
        // Counter-clockwise in (x, y) faces down in (x, 0, y). Reversing also turns the file's
        // edge before each corner into the edge after it.
        mesh.polygons.push(corners.iter().rev().map(|&corner| corner as u32 - 1).collect());
        mesh.crossable.push(neighbours.iter().rev().map(|&neighbour| neighbour > 0).collect());
    }
    Ok(())
}

fn next_line<'a, T>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    awaited: &str,
    parse: impl FnOnce(&[&str]) -> Result<T, String>,
) -> Result<T, Fault> {
    let (line, content) =
        lines.next().ok_or_else(|| Fault::whole(format!("ends before {awaited}")))?;
    parse(&content.split_whitespace().collect::<Vec<_>>())
        .map_err(|cause| Fault::on_line(line, cause))
}

fn point(x: &str, y: &str) -> Result<Vec3, String> {
    Ok(Vec3::new(finite(x)?, 0.0, finite(y)?))
}

fn whole<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{} is not a whole number in range", quoted(word)))
}

//! Wavefront OBJ: positions and faces only.
//!
//! General OBJ crates refuse a file over normals, texture coordinates or names, which do not
//! matter here, and do not say on which line a fault lies.

use glam::Vec3;

use crate::error::Fault;
use crate::text::{content_lines, finite, quoted};
use crate::{Mesh, polygon};

struct Face {
    line: usize,
    /// Vertex indices from 0. Their upper limit is checked last, as vertices may follow faces.
    corners: Vec<u32>,
}

pub(crate) fn parse(text: &str) -> Result<Mesh, Fault> {
    let mut mesh = Mesh::default();
    let mut faces = Vec::new();
    let mut lines = content_lines(text);
    while let Some((line, start)) = lines.next() {
        let mut statement = start.to_owned();
        while is_continued(&statement) {
            statement.pop();
            statement.push(' ');
            statement.extend(lines.next().map(|(_, rest)| rest));
        }
        let fault = |cause| Fault::on_line(line, cause);
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v" | "V") => mesh.vertices.push(vertex(words).map_err(fault)?),
            Some("f" | "F") => {
                let corners = words.map(|word| corner(word, mesh.vertices.len()));
                let corners = corners.collect::<Result<_, _>>().map_err(fault)?;
                faces.push(Face { line, corners });
            }
            _ => {}
        }
    }
    for face in &faces {
        check(&face.corners, mesh.vertices.len())
            .map_err(|cause| Fault::on_line(face.line, cause))?;
        polygon::triangulate(&mesh.vertices, &face.corners, &mut mesh.triangles);
    }
    if mesh.triangles.is_empty() {
        return Err(Fault::whole("has no faces (`f` lines); export the level as polygons"));
    }
    Ok(mesh)
}

/// Only geometry is joined: a name or a Windows path may end in a backslash by accident,
/// and the continuation of a statement that is ignored is ignored in its turn.
fn is_continued(statement: &str) -> bool {
    let keyword = statement.split([' ', '\t', '\\']).next();
    statement.ends_with('\\') && matches!(keyword, Some("v" | "V" | "f" | "F"))
}

/// Takes x, y and z. What follows is a colour, or a weight that only curves use.
fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Vec3, String> {
    let mut position = Vec3::ZERO;
    for axis in 0..3 {
        let word =
            words.next().ok_or_else(|| format!("a vertex needs 3 coordinates, but has {axis}"))?;
        position[axis] = finite(word)?;
    }
    Ok(position)
}

/// Resolves `v`, `v/vt`, `v//vn` or `v/vt/vn`, given how many vertices came before it.
fn corner(word: &str, vertex_count: usize) -> Result<u32, String> {
    let number = word.split_once('/').map_or(word, |parts| parts.0);
    let number: i64 =
        number.parse().map_err(|_| format!("{} is not a vertex index", quoted(word)))?;
    let index = match number {
        0 => return Err("vertex index 0 is not allowed: OBJ counts from 1".into()),
        1.. => number - 1,
        _ => vertex_count as i64 + number,
    };
    u32::try_from(index).map_err(|_| {
        format!("vertex index {number} is out of range: {vertex_count} vertices come before it")
    })
}

fn check(corners: &[u32], vertex_count: usize) -> Result<(), String> {
    if corners.len() < 3 {
        return Err(format!("a face needs at least 3 corners, but has {}", corners.len()));
    }
    match corners.iter().find(|&&index| index as usize >= vertex_count) {
        Some(&index) => Err(format!(
            "vertex index {} is out of range: the file has {vertex_count} vertices",
            u64::from(index) + 1
        )),
        None => Ok(()),
    }
}

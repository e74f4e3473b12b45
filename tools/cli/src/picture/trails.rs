//! Where agents have been, kept only as finely as a picture can show.

use glam::Vec3;
use wayfold::navmesh::NavMesh;

use super::MOST_LINES;
use super::canvas::{SPAN, extent};

/// Pixels between the points of a trail.
const SPACING: f32 = 3.0;

pub struct Trails {
    /// The last point of each is where its agent is now.
    lines: Vec<Vec<Vec3>>,
    /// Metres.
    spacing: f32,
}

impl Trails {
    pub fn new(mesh: &NavMesh, starts: impl Iterator<Item = Vec3>) -> Self {
        Self {
            lines: starts.take(MOST_LINES).map(|start| vec![start; 2]).collect(),
            spacing: SPACING * extent(mesh).1.max_element() / SPAN,
        }
    }

    /// Takes a position for each agent, in the order of the starts.
    pub fn extend(&mut self, positions: impl Iterator<Item = Vec3>) {
        for (line, position) in self.lines.iter_mut().zip(positions) {
            match &mut line[..] {
                [.., kept, last] if kept.distance(*last) < self.spacing => *last = position,
                _ => line.push(position),
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.lines.iter().map(Vec::as_slice)
    }
}

//! Paths for bodies to follow.

use glam::{Vec3, Vec3Swizzles};

use super::check_each;
use crate::error::{Result, check_point, refuse};

/// Points joined by straight lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polyline<'a> {
    /// At least one.
    pub points: &'a [Vec3],
    /// Whether the last point leads back to the first.
    pub looped: bool,
}

impl<'a> Polyline<'a> {
    /// A path through `points`.
    pub fn new(points: &'a [Vec3], looped: bool) -> Self {
        Self { points, looped }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub position: Vec3,
    /// Metres from here to the last point.
    pub remaining: f32,
}

/// Checked copies of paths.
#[derive(Default)]
pub(super) struct Paths {
    /// A loop has its first point again at the end.
    waypoints: Vec<Waypoint>,
    spans: Vec<(std::ops::Range<usize>, bool)>,
}

impl Paths {
    pub fn replace(&mut self, paths: &[Polyline]) -> Result<()> {
        check_each("path", paths, |path| {
            if path.points.is_empty() {
                refuse!(InvalidArgument, "it has no points");
            }
            check_each("point", path.points, |&point| check_point("position", point))
        })?;
        let count: usize = paths.iter().map(|path| path.points.len() + 1).sum();
        if self.waypoints.try_reserve(count.saturating_sub(self.waypoints.len())).is_err() {
            refuse!(LimitExceeded, "not enough memory for {count} path points");
        }
        self.waypoints.clear();
        self.spans.clear();
        for path in paths {
            let first = self.waypoints.len();
            let looped = path.looped && path.points.len() > 1;
            let points = path.points.iter().chain(looped.then(|| &path.points[0]));
            self.waypoints.extend(points.map(|&position| Waypoint { position, remaining: 0.0 }));
            for index in (first + 1..self.waypoints.len()).rev() {
                let (next, point) = (self.waypoints[index], &mut self.waypoints[index - 1]);
                point.remaining = next.remaining + point.position.xz().distance(next.position.xz());
            }
            self.spans.push((first..self.waypoints.len(), looped));
        }
        Ok(())
    }

    pub fn check_place(&self, path: u32, waypoint: u32) -> Result<()> {
        let Some((span, _)) = self.spans.get(path as usize) else {
            refuse!(InvalidArgument, "path is {path}, but {} paths are set", self.spans.len());
        };
        if waypoint as usize >= span.len() {
            refuse!(
                InvalidArgument,
                "memory.waypoint is {waypoint}; on path {path} it must be below {}",
                span.len()
            );
        }
        Ok(())
    }

    /// A path's points, and whether it is looped.
    pub fn get(&self, path: u32) -> (&[Waypoint], bool) {
        let (span, looped) = &self.spans[path as usize];
        (&self.waypoints[span.clone()], *looped)
    }
}

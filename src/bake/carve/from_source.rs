//! Obstacles that stand in for a source, on a navmesh that cannot be baked again.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::obstacle::{Obstacle, Reach};
use crate::bake::flat::Figure;
use crate::bake::flat::convex::sides;
use crate::bake::flat::overlay::{Divide, Segment, overlay};
use crate::bake::polygons::Polygoniser;
use crate::bake::source::{Role, Shape, Source, TriangleMesh};
use crate::bake::triangulate::{Beyond, Border};
use crate::error::{Result, refuse};
use crate::geometry::plan::Point;
use crate::geometry::sets::DisjointSets;
use crate::navmesh::tile::Tile;

/// Triangles, or sides of outlines, in one source. The work grows with their square.
const MAX_ITEMS: usize = 4096;
/// Steps across the lattice on which a flat source is cut into convex parts.
const FIGURE_STEPS: f64 = (1 << 22) as f64;

type Triangle = [DVec3; 3];

impl Source {
    /// Convex shapes that block, remove or mark the ground as it would. They add no ground, so a
    /// source that is nothing else is refused. `climb` is the agents' highest step.
    pub(crate) fn to_obstacles(&self, climb: f32) -> Result<Vec<Obstacle>> {
        let is_ground = matches!(self.role, Role::Solid | Role::Hollow);
        let is_low = self.bounds().is_some_and(|own| own.max().y - own.min().y <= climb);
        if is_ground && (self.is_flat() || is_low) {
            refuse!(InvalidArgument, "a source that is a floor cannot add ground to it");
        }
        let (parts, reach) = match (&self.shape, self.role) {
            (Shape::Flat { figure, bounds }, _) => {
                let span = [bounds.min(), bounds.max()].map(|corner| corner.xz().as_dvec2());
                (self.flat_parts(figure, span)?, Reach::Column)
            }
            (Shape::Triangles(mesh), role) => {
                let reach = match role {
                    Role::Solid | Role::Hollow => Reach::Solid,
                    Role::Unwalkable => Reach::Body,
                    Role::AreaVolume | Role::RemovalVolume => Reach::Volume,
                };
                (self.solid_parts(mesh)?.into_iter().map(|part| (part, self.area)).collect(), reach)
            }
        };
        let obstacle = |(points, area): (Vec<DVec3>, u8)| {
            let mut obstacle = Obstacle::from_points(points.into_iter().map(DVec3::as_vec3));
            (obstacle.area, obstacle.reach) =
                ((self.role == Role::AreaVolume).then_some(area), reach);
            obstacle
        };
        Ok(parts.into_iter().map(obstacle).collect())
    }

    /// Each convex solid whole, and each other triangle by itself.
    fn solid_parts(&self, mesh: &TriangleMesh) -> Result<Vec<Vec<DVec3>>> {
        check_count(mesh.triangles.len(), "triangles")?;
        let (mut sets, mut users) = (DisjointSets::new(mesh.triangles.len()), BTreeMap::new());
        for (id, triangle) in (0..).zip(&mesh.triangles) {
            for vertex in triangle.map(|index| mesh.vertices[index as usize] + Vec3::ZERO) {
                sets.join(id, *users.entry(vertex.to_array().map(f32::to_bits)).or_insert(id));
            }
        }
        let mut ids: Vec<(u32, usize)> =
            (0..mesh.triangles.len()).map(|id| (sets.root(id as u32), id)).collect();
        ids.retain(|&(_, id)| !mesh.is_lining(id as u32));
        ids.sort_unstable();
        let place =
            |index: u32| self.transform.transform_point3(mesh.vertices[index as usize].as_dvec3());
        let is_mirrored = self.transform.matrix3.determinant() < 0.0;
        let mut parts = Vec::new();
        for ids in ids.chunk_by(|first, second| first.0 == second.0) {
            let corners = ids.iter().map(|&(_, id)| mesh.triangles[id].map(place));
            let triangles: Vec<Triangle> =
                corners.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }).collect();
            let is_filled =
                self.role != Role::Hollow && ids.iter().all(|&(_, id)| mesh.encloses()[id]);
            if is_filled && is_convex(&triangles) {
                let mut points = triangles.concat();
                points.sort_unstable_by_key(|point| point.to_array().map(f64::to_bits));
                points.dedup();
                parts.push(points);
                continue;
            }
            for &triangle in &triangles {
                let top = (is_filled && normal(triangle).y < 0.0)
                    .then(|| top_above(triangle, &triangles));
                parts.push(triangle.into_iter().chain(top.flatten()).collect());
            }
        }
        Ok(parts)
    }

    /// Convex parts with their area types. `span` is the figure's box.
    fn flat_parts(&self, figure: &Figure, [min, max]: [DVec2; 2]) -> Result<Vec<(Vec<DVec3>, u8)>> {
        let step = (max - min).max_element().max(1e-9) / FIGURE_STEPS;
        let (snap, mut segments) = (|at: DVec2| Point::nearest((at - min) / step), Vec::new());
        match figure {
            Figure::Rings(rings) => {
                for (label, ring) in (0..).zip(rings) {
                    segments.extend(
                        sides(ring)
                            .map(|ends| Segment::new(ends.map(|at| snap(at.as_dvec2())), label)),
                    );
                }
            }
            Figure::Grid(grid) => grid.trace(Point::default(), grid.size, |ends, area| {
                let ends = ends.map(|cells| snap(cells * f64::from(grid.cell_side)));
                segments.extend(
                    (segments.len() <= MAX_ITEMS).then_some(Segment::new(ends, area.into())),
                );
            }),
        }
        check_count(segments.len(), "sides")?;
        let divides = overlay(segments, |labels| match (figure, labels) {
            (_, [0]) => Some(self.area),
            (Figure::Grid(_), &[area]) => Some(area as u8),
            _ => None,
        })?;
        let border = |Divide { start, end, left, .. }| {
            Some(Border { start, end, area: left?, beyond: Beyond::Wall })
        };
        let borders: Vec<Border> =
            divides.into_iter().flat_map(Divide::both_ways).filter_map(border).collect();
        let mut tile = Tile::default();
        if !borders.is_empty() {
            Polygoniser::default().add_polygons(&mut tile, &borders, 0)?;
        }
        let place = |at: Point| {
            self.transform.transform_point3((min + at.as_dvec2() * step).extend(0.0).xzy())
        };
        Ok(tile
            .outlines()
            .map(|(own, edges)| (edges.iter().map(|edge| place(edge.start)).collect(), own.area))
            .collect())
    }
}

fn check_count(count: usize, what: &str) -> Result<()> {
    if count > MAX_ITEMS {
        refuse!(
            LimitExceeded,
            "a source with more than {MAX_ITEMS} {what} cannot be carved from it"
        );
    }
    Ok(())
}

fn normal([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a)
}

/// Whether no corner of a closed part stands out of any face by more than rounding.
fn is_convex(triangles: &[Triangle]) -> bool {
    let corners = triangles.as_flattened();
    let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
    triangles.iter().all(|&triangle| {
        let outward = normal(triangle).normalize_or_zero();
        corners.iter().all(|&corner| outward.dot(corner - triangle[0]) <= 1e-4 * size)
    })
}

/// Where the solid ends above the middle of a triangle of its underside.
fn top_above(triangle: Triangle, triangles: &[Triangle]) -> Option<DVec3> {
    let middle = triangle.into_iter().sum::<DVec3>() / 3.0;
    let height_of = |&other: &Triangle| {
        let up = normal(other);
        let is_over = sides(&other).all(|[a, b]| (b - a).cross(middle - a).y >= -1e-9 * up.y);
        (up.y > 0.0 && is_over).then(|| middle.y + up.dot(other[0] - middle) / up.y)
    };
    let heights = triangles.iter().filter_map(height_of).filter(|&height| height >= middle.y);
    heights.reduce(f64::min).map(|height| middle.with_y(height))
}

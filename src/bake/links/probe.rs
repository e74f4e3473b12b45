//! Asks the source triangles where a ledge is, and whether a body can pass. Lengths are in metres.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::bake::source::{Role, Source};
use crate::geometry::LocalBounds;

/// The agent, and the cell size to which its mesh is accurate.
#[derive(Clone, Copy)]
pub(super) struct Build {
    pub radius: f64,
    pub height: f64,
    /// The climb, with an allowance for rounding.
    pub step: f64,
    /// No ground of the mesh has more rise over run.
    pub steepest: f64,
    pub cell: f64,
}

impl Build {
    /// The furthest that the rim of the mesh lies behind a ledge.
    pub fn inset(&self) -> f64 {
        self.radius + 4.0 * self.cell
    }

    /// Heights in the mesh are rounded, and a limit that is met exactly must pass.
    pub fn tolerance(&self) -> f64 {
        self.cell / 32.0
    }

    /// A wall that is just the radius away is not in the way of a jump.
    pub fn jumping_radius(&self) -> f64 {
        (self.radius - self.tolerance()).max(self.cell / 256.0)
    }

    /// The most that the ground rises or falls on the way to both ledges.
    pub fn rise(&self) -> f64 {
        2.0 * self.inset() * self.steepest + self.step
    }
}

#[derive(Clone, Copy)]
struct Triangle {
    corners: [DVec3; 3],
    min: DVec3,
    max: DVec3,
    /// Zero for a removal volume, which is in the way but is never ground.
    normal: DVec3,
}

#[derive(Default)]
pub(super) struct Probe {
    loaded: Vec<Triangle>,
    near: Vec<Triangle>,
    /// Ground along a line: the ends of each piece as a distance and a height, nearer first.
    profile: Vec<[DVec2; 2]>,
}

impl Probe {
    /// Takes the triangles that overlap a box in XZ, and returns how many there are.
    pub fn load(&mut self, sources: &[&Source], wanted: &LocalBounds) -> usize {
        self.loaded.clear();
        let [low, high] = [wanted.min(), wanted.max()].map(|corner| corner.xz().as_dvec2());
        for source in sources.iter().filter(|source| source.role != Role::AreaVolume) {
            let Some(mesh) = source.triangle_mesh() else { continue };
            let facing = match source.role {
                Role::RemovalVolume => 0.0,
                _ => source.transform.matrix3.determinant().signum(),
            };
            let is_near =
                |own: &LocalBounds| wanted.overlaps_in_xz(&own.transformed(source.transform));
            let patches = mesh.patches.select(is_near).filter(|(own, _)| is_near(own));
            for index in patches.flat_map(|(_, triangles)| triangles) {
                let corners @ [a, b, c] = mesh.triangles[index as usize].map(|vertex| {
                    source.transform.transform_point3(mesh.vertices[vertex as usize].as_dvec3())
                });
                let (min, max) = (a.min(b).min(c), a.max(b).max(c));
                if min.xz().cmple(high).all() && low.cmple(max.xz()).all() {
                    let normal = (b - a).cross(c - a) * facing;
                    self.loaded.push(Triangle { corners, min, max, normal });
                }
            }
        }
        self.loaded.len()
    }

    /// Limits later questions to links along a level line whose feet stay within `below` and
    /// `above` of it.
    pub fn focus(&mut self, [start, end]: [DVec3; 2], [below, above]: [f64; 2], build: &Build) {
        let slope = build.rise();
        let side = build.radius + 2.0 * build.cell;
        let min = start.min(end) - DVec3::new(side, below + slope, side);
        let max = start.max(end) + DVec3::new(side, above + build.height + slope, side);
        let overlaps = |other: &&Triangle| other.min.cmple(max).all() && min.cmple(other.max).all();
        self.near.clear();
        self.near.extend(self.loaded.iter().filter(overlaps));
    }

    /// The corners and the normal of each triangle in focus.
    pub fn triangles(&self) -> impl Iterator<Item = ([DVec3; 3], DVec3)> {
        self.near.iter().map(|triangle| (triangle.corners, triangle.normal))
    }

    /// Where the ground under `from` ends in the level `direction`, if that is within the inset.
    pub fn ledge(&mut self, from: DVec3, direction: DVec3, build: &Build) -> Option<DVec3> {
        let is_ground = |triangle: &&Triangle| {
            triangle.normal.y * build.steepest > triangle.normal.xz().length()
        };
        let pieces = self.near.iter().filter(is_ground);
        self.profile.clear();
        self.profile.extend(pieces.filter_map(|triangle| slice(triangle, from, direction)));
        self.profile.sort_by(|first, second| first[0].x.total_cmp(&second[0].x));

        // The mesh of a thin agent may overhang the ledge by a cell.
        let mut end: Option<DVec2> = None;
        let behind = -2.0 * build.cell;
        for &[near, far] in self.profile.iter().filter(|[_, far]| far.x > behind) {
            let reached = end.unwrap_or(DVec2::new(0.0, from.y));
            let fraction = ((reached.x - near.x) / (far.x - near.x)).clamp(0.0, 1.0);
            let rise = near.lerp(far, fraction).y - reached.y;
            let goes_on = end.is_none_or(|end| far.x > end.x || (far.x == end.x && far.y > end.y));
            // Cracks are stepped over.
            if goes_on && near.x <= reached.x + build.cell / 4.0 && rise.abs() <= build.step {
                end = Some(far);
            }
        }
        end.filter(|end| end.x <= build.inset()).map(|end| (from + direction * end.x).with_y(end.y))
    }

    /// Whether the body can move through the points, which give the place of its feet.
    pub fn is_clear(&self, points: &[DVec3], build: &Build) -> bool {
        points.windows(2).all(|leg| {
            let feet = leg[0].y.max(leg[1].y);
            self.has_room([leg[0].xz(), leg[1].xz()], feet, leg[0].y.min(leg[1].y), build)
        })
    }

    /// Whether the body can go level from `start` past `ledge`, and fall straight onto `end`.
    pub fn can_step_off(&self, [start, ledge, end]: [DVec3; 3], build: &Build) -> bool {
        self.is_clear(&[start, ledge, end.with_y(ledge.y)], build)
            && self.has_room([end.xz(); 2], end.y, ledge.y, build)
    }

    /// The body is swept along `line`, from a step above `feet` to its height above `head_base`.
    /// Its legs are narrower than its trunk, so that sloping ground is not in its way.
    fn has_room(&self, line: [DVec2; 2], feet: f64, head_base: f64, build: &Build) -> bool {
        // The mesh itself keeps the radius only to within half a cell.
        let trunk =
            (build.radius - build.cell / 2.0).max(build.radius / 2.0).max(build.cell / 256.0);
        let knees = feet + build.step;
        let hips = knees.max(feet + (build.step + build.radius).min(build.height / 2.0));
        let head = hips.max(head_base + build.height - build.cell / 16.0);
        [(knees, hips, trunk / 2.0), (hips, head, trunk)].into_iter().all(|(low, high, radius)| {
            let (min, max) = (line[0].min(line[1]) - radius, line[0].max(line[1]) + radius);
            !self.near.iter().any(|triangle| {
                triangle.max.y > low
                    && triangle.min.y < high
                    && triangle.min.xz().cmple(max).all()
                    && min.cmple(triangle.max.xz()).all()
                    && comes_within(triangle, [low, high], line, radius)
            })
        })
    }
}

/// The part of a triangle in the upright plane through `from` along `direction`.
fn slice(triangle: &Triangle, from: DVec3, direction: DVec3) -> Option<[DVec2; 2]> {
    let [a, b, c] = triangle.corners.map(|corner| {
        let offset = (corner - from).xz();
        (DVec2::new(offset.dot(direction.xz()), corner.y), offset.perp_dot(direction.xz()))
    });
    let mut cuts = [(a, b), (b, c), (c, a)]
        .into_iter()
        .filter(|(start, end)| (start.1 > 0.0) != (end.1 > 0.0))
        .map(|(start, end)| start.0.lerp(end.0, start.1 / (start.1 - end.1)));
    let (first, second) = (cuts.next()?, cuts.next()?);
    (first.x != second.x).then_some(if first.x < second.x {
        [first, second]
    } else {
        [second, first]
    })
}

/// Whether the part of a triangle between two heights is within `radius` of `line` in plan.
fn comes_within(triangle: &Triangle, [low, high]: [f64; 2], line: [DVec2; 2], radius: f64) -> bool {
    let [a, b, c] = triangle.corners;
    // Each side adds its start, if that is in range, and up to two cuts.
    let (mut outline, mut count) = ([DVec2::ZERO; 9], 0);
    for (start, end) in [(a, b), (b, c), (c, a)] {
        let cuts = (if start.y < end.y { [low, high] } else { [high, low] })
            .into_iter()
            .filter(|&level| (start.y < level) != (end.y < level))
            .map(|level| start.lerp(end, (level - start.y) / (end.y - start.y)));
        for point in (low..=high).contains(&start.y).then_some(start).into_iter().chain(cuts) {
            outline[count] = point.xz();
            count += 1;
        }
    }
    let sides = (0..count).map(|index| [outline[index], outline[(index + 1) % count]]);
    let crosses_ray = |&[start, end]: &[DVec2; 2]| {
        (start.y > line[0].y) != (end.y > line[0].y)
            && (turn([start, end], line[0]) > 0.0) == (end.y > start.y)
    };
    sides.clone().filter(crosses_ray).count() % 2 == 1
        || sides.into_iter().any(|side| segment_distance(side, line) < radius)
}

fn turn([start, end]: [DVec2; 2], point: DVec2) -> f64 {
    (end - start).perp_dot(point - start)
}

fn segment_distance(one: [DVec2; 2], other: [DVec2; 2]) -> f64 {
    let straddles = |line, [start, end]: [DVec2; 2]| turn(line, start) * turn(line, end) < 0.0;
    if straddles(one, other) && straddles(other, one) {
        return 0.0;
    }
    let to_segment = |([start, end], point): ([DVec2; 2], DVec2)| {
        let along = end - start;
        let fraction = (point - start).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
        point.distance(start + along * fraction.clamp(0.0, 1.0))
    };
    [(one, other[0]), (one, other[1]), (other, one[0]), (other, one[1])]
        .map(to_segment)
        .into_iter()
        .fold(f64::INFINITY, f64::min)
}

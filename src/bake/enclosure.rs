//! Finds closed meshes that stand round the whole level, as a sky or a bank of fog does, and
//! would bury it if they were filled.
//!
//! The verdict depends on all sources, so an ordinary level must be cleared by a look at a few.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::solid::{Facing, MAX_SHELLS, Shell};
use super::source::{Role, Shape, Source, TriangleMesh};
use crate::geometry::LocalBounds;

/// The least ground that makes a level, in squares of the agents' height. Less is a buried prop.
const LEAST_GROUND: f64 = 4.0;
/// An enclosure this many agents tall may stand on the floor, whose underside is then below it.
const TALL: f64 = 4.0;
/// A point is on a face if it is within this fraction of the enclosure's diagonal.
const TOLERANCE: f64 = 1e-5;

/// A shell of a source that is in the surface's space.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    slot: u32,
    source: &'a Source,
    mesh: &'a TriangleMesh,
    /// Its place among the shells of the mesh.
    rank: usize,
    bounds: LocalBounds,
}

/// The slots of the sources that enclose the level, each with what is to be baked in its place.
///
/// `over` gives the sources over a point, and `height` is that of the shortest agent.
pub(super) fn open_enclosures<'a>(
    sources: impl Iterator<Item = (u32, &'a Source)> + Clone,
    over: impl FnOnce(LocalBounds) -> Vec<(u32, &'a Source)>,
    height: f32,
) -> Vec<(u32, Source)> {
    let level = Level { sources: sources.filter(|own| is_geometry(own.1)), height: height.into() };
    let Some(first) = level.sources.clone().find_map(|own| own.1.local_bounds()) else {
        return Vec::new();
    };
    // Whatever encloses the level is over the middle of each source in it.
    let mut candidates: Vec<Candidate> = Vec::new();
    let is_tall = |source: &Source| {
        source.local_bounds().is_some_and(|own| own.max().y - own.min().y >= height)
    };
    let mut over = over(LocalBounds::around([middle(&first)]));
    over.retain(|own| is_geometry(own.1) && is_tall(own.1));
    if over.iter().all(|own| own.1.role == Role::Hollow) {
        return Vec::new();
    }
    for (slot, source) in over {
        let Some(mesh) = source.triangle_mesh() else { continue };
        candidates.extend(mesh.solids().shells.iter().enumerate().map(|(rank, shell)| {
            let bounds = shell.bounds.transformed(source.transform);
            Candidate { slot, source, mesh, rank, bounds }
        }));
    }
    candidates.retain(|own| own.bounds.max().y - own.bounds.min().y >= height);
    candidates.sort_by(|first, second| second.width().total_cmp(&first.width()));
    candidates.truncate(MAX_SHELLS);
    let count = (1..=candidates.len()).rev().find(|&count| level.is_in(&candidates[..count]));
    let found = &candidates[..count.unwrap_or(0)];

    let mut opened: Vec<(u32, Source)> = Vec::new();
    for own in found.iter().filter(|own| own.source.role != Role::Hollow) {
        if opened.iter().all(|other| other.0 != own.slot) {
            let shape = Shape::Triangles(own.mesh.opened(ranks_in(found, own.slot)));
            opened.push((own.slot, Source { shape, ..own.source.clone() }));
        }
    }
    opened
}

/// As [`open_enclosures`], in place.
pub(super) fn open_enclosures_among(sources: &mut [Source], height: f32) {
    let all = (0..).zip(sources.iter());
    let over = |point: LocalBounds| {
        let is_over =
            |own: &Source| own.local_bounds().is_some_and(|own| own.overlaps_in_xz(&point));
        all.clone().filter(|own| is_over(own.1)).collect()
    };
    for (slot, source) in open_enclosures(all.clone(), over, height) {
        sources[slot as usize] = source;
    }
}

fn is_geometry(source: &Source) -> bool {
    source.bounds_the_level() && !source.is_flat() && !source.is_empty()
}

fn middle(bounds: &LocalBounds) -> Vec3 {
    bounds.min().midpoint(bounds.max())
}

/// A bit for each shell of one source that is among the candidates.
fn ranks_in(candidates: &[Candidate], slot: u32) -> usize {
    candidates.iter().filter(|own| own.slot == slot).map(|own| 1 << own.rank).sum()
}

/// In the surface's space and in standard winding.
fn corners(source: &Source, mesh: &TriangleMesh, index: u32) -> [DVec3; 3] {
    let [a, b, c] = mesh.triangles[index as usize]
        .map(|vertex| source.transform.transform_point3(mesh.vertices[vertex as usize].as_dvec3()));
    if source.transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] }
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

impl Candidate<'_> {
    fn shell(&self) -> &Shell {
        &self.mesh.solids().shells[self.rank]
    }

    fn width(&self) -> f32 {
        (self.bounds.max() - self.bounds.min()).xz().length()
    }

    fn tolerance(&self) -> f64 {
        TOLERANCE * f64::from(self.bounds.min().distance(self.bounds.max()))
    }
}

struct Level<Sources> {
    sources: Sources,
    /// Metres.
    height: f64,
}

impl<'a, Sources: Iterator<Item = (u32, &'a Source)> + Clone> Level<Sources> {
    /// Whether each of the candidates encloses all other geometry.
    fn is_in(&self, found: &[Candidate]) -> bool {
        let facing = |facing: Facing| found.iter().filter(move |own| own.shell().facing == facing);
        // A shell that faces inward needs no opening, but a sky that does may have fog in it.
        // One that is within another of its mesh is the inner face of a wall.
        let is_futile = found.last().is_some_and(|own| own.shell().facing == Facing::Inward);
        !is_futile
            && facing(Facing::Inward).all(|own| own.rank == 0)
            && found.iter().all(|own| self.is_mostly_in(own, found))
            && match facing(Facing::Outward).next() {
                None => self.any_triangle(found, |_| true, |_| true),
                Some(_) => {
                    facing(Facing::Outward).all(|own| self.is_sky(own, found))
                        && self.has_ground(found)
                }
            }
    }

    /// Whether the middle of everything else is in its box, or well above it.
    fn is_mostly_in(&self, own: &Candidate, found: &[Candidate]) -> bool {
        let slack = Vec3::splat(self.height as f32);
        let (min, max) = (own.bounds.min() - slack, own.bounds.max() + slack);
        let roof = own.bounds.max().y - slack.y / 2.0;
        let fits = |other: &LocalBounds| {
            let (centre, bottom) = (middle(other), other.min().y);
            min.cmple(centre).all()
                && centre.xz().cmple(max.xz()).all()
                && !(roof..=max.y).contains(&bottom)
        };
        // Triangles are only looked at where their boxes fail, so a fault is usually found at once.
        let is_doubtful = |other: &LocalBounds| {
            !(min.cmple(other.min()).all() && other.max().cmplt(max.with_y(roof)).all())
        };
        self.sources.clone().all(|(slot, source)| {
            ranks_in(found, slot) != 0 || source.local_bounds().is_some_and(|other| fits(&other))
        }) && !self.any_triangle(found, is_doubtful, |triangle| {
            let other = LocalBounds::around(triangle.map(DVec3::as_vec3));
            other.min().xz().cmplt(min.xz()).any()
                || other.max().xz().cmpgt(max.xz()).any()
                || (own.bounds.max().y - own.tolerance() as f32..=max.y).contains(&other.min().y)
        })
    }

    /// Whether every other vertex is behind all of its faces, or too high to be standing on it.
    fn is_sky(&self, own: &Candidate, found: &[Candidate]) -> bool {
        let [min, max] = [own.bounds.min(), own.bounds.max()].map(|corner| corner.as_dvec3());
        let (tolerance, is_tall) = (own.tolerance(), max.y - min.y >= TALL * self.height);
        let plane = |&index: &u32| {
            let triangle = corners(own.source, own.mesh, index);
            let outward = normal(triangle).try_normalize()?;
            let slack = if is_tall && outward.y < -0.999 { self.height } else { tolerance };
            Some((outward, outward.dot(triangle[0]) + slack))
        };
        let planes: Vec<(DVec3, f64)> = own.shell().triangles.iter().filter_map(plane).collect();
        // Most boxes are in the largest ball that fits, which saves a test of each face.
        let centre = min.midpoint(max);
        let to_plane = planes.iter().map(|&(outward, limit)| limit - outward.dot(centre));
        let inradius = to_plane.fold(f64::INFINITY, f64::min);
        let is_doubtful = |other: &LocalBounds| {
            let [low, high] = [other.min(), other.max()].map(|corner| corner.as_dvec3());
            let sticks_out = |&(outward, limit): &(DVec3, f64)| {
                outward.dot(DVec3::select(outward.cmpgt(DVec3::ZERO), high, low)) > limit
            };
            (centre - low).max(high - centre).length() > inradius && planes.iter().any(sticks_out)
        };
        let is_outside = |point: DVec3| {
            point.y <= max.y + self.height
                && planes.iter().any(|&(outward, limit)| outward.dot(point) > limit)
        };
        // A block on a base of its own outline has that base in it too, but nothing clear of it.
        let is_clear_inside = |[a, b, c]: [DVec3; 3]| {
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let is_narrower = (low - min).xz().min((max - high).xz()).min_element() > tolerance;
            normal([a, b, c]).y > 0.0 && (is_narrower || low.y > min.y + tolerance)
        };
        !self.any_triangle(found, is_doubtful, |triangle| triangle.into_iter().any(is_outside))
            && !self.is_lined(own, found)
            && self.any_triangle(found, |_| true, is_clear_inside)
    }

    /// Whether it is the outer face of a room's walls, with the inner face round all the rest.
    fn is_lined(&self, own: &Candidate, found: &[Candidate]) -> bool {
        let shells = &own.mesh.solids().shells;
        let rank = own.rank + 1;
        shells.get(rank).filter(|next| next.facing == Facing::Inward).is_some_and(|next| {
            let lining =
                Candidate { rank, bounds: next.bounds.transformed(own.source.transform), ..*own };
            lining.width() > 0.5 * own.width()
                && self.is_mostly_in(&lining, &[found, &[lining]].concat())
        })
    }

    /// Whether there is enough ground, with headroom under the lowest roof, to make a level.
    fn has_ground(&self, found: &[Candidate]) -> bool {
        let roof = found.iter().map(|own| own.bounds.max().y).fold(f32::INFINITY, f32::min);
        let mut area = 0.0;
        let completes = |triangle: [DVec3; 3]| {
            let up = normal(triangle);
            let has_headroom = triangle.iter().any(|own| own.y + self.height <= roof.into());
            if has_headroom && up.y >= DVec2::new(up.x, up.z).length() {
                area += up.y / 2.0;
            }
            area >= LEAST_GROUND * self.height * self.height
        };
        self.any_triangle(found, |_| true, completes)
    }

    /// Whether any triangle, apart from those of `found`, passes a test. Those in a box that is not
    /// `wanted` are not tried.
    fn any_triangle(
        &self,
        found: &[Candidate],
        wanted: impl Fn(&LocalBounds) -> bool,
        mut test: impl FnMut([DVec3; 3]) -> bool,
    ) -> bool {
        self.sources.clone().any(|(slot, source)| {
            let is_wanted = |own: &LocalBounds| wanted(&own.transformed(source.transform));
            source.triangle_mesh().filter(|mesh| is_wanted(&mesh.bounds)).is_some_and(|mesh| {
                let is_found = |index: &u32| {
                    found.iter().any(|own| own.slot == slot && own.shell().has(*index))
                };
                let patches = mesh.patches.select(is_wanted).filter(|(own, _)| is_wanted(own));
                let indices = patches.flat_map(|(_, triangles)| triangles);
                indices
                    .filter(|index| !is_found(index))
                    .any(|index| test(corners(source, mesh, index)))
            })
        })
    }
}

impl TriangleMesh {
    /// The mesh without the shells whose bits are in `ranks`. One that has faces inside may be
    /// a room, so it stays, and is not filled.
    fn opened(&self, ranks: usize) -> Arc<Self> {
        let mut known = self.opened.lock();
        if let Some((_, mesh)) = known.as_ref().filter(|own| own.0 == ranks) {
            return mesh.clone();
        }
        let shells = self.solids().shells.iter().enumerate();
        let shells: Vec<&Shell> =
            shells.filter(|own| ranks >> own.0 & 1 != 0).map(|own| own.1).collect();
        let (mut kept, mut rooms) = (Vec::new(), Vec::new());
        for (index, &triangle) in (0..).zip(&self.triangles) {
            match shells.iter().find(|shell| shell.has(index)) {
                None => kept.push(triangle),
                Some(shell) if shell.facing != Facing::Outward => rooms.push(triangle),
                Some(_) => {}
            }
        }
        let mesh = Arc::new(Self::with_unfilled(self.vertices.clone(), kept, &rooms));
        known.insert((ranks, mesh)).1.clone()
    }
}

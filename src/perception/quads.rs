//! Joins triangles in pairs, which halves the boxes of a tree and spares a third of the corners.

use glam::Vec3;

use super::tree::{Extent, LEVEL_FACES};
use crate::error::{Result, reserve};

/// How far along its list a triangle looks for a partner. Meshes keep neighbours close together.
const WINDOW: usize = 8;
/// The most that the box of a pair may be, in surface, as a share of its two boxes apart.
const LOOSEST: f32 = 0.75;

/// Two triangles that share the edge from corner 0 to corner 2. They need not lie in a plane.
/// For a triangle alone, corner 3 is NaN.
pub(super) type Quad = [Vec3; 4];

pub(super) fn extent_of(quad: &Quad) -> Extent {
    Extent::around(quad.iter().copied().filter(|corner| !corner.is_nan()))
}

/// Twice its area, as lines of sight see it.
pub(super) fn cover_of(&[a, b, c, d]: &Quad) -> f32 {
    let area = |apex: Vec3| ((apex - a).cross(c - a).abs()).dot(Vec3::new(1.0, LEVEL_FACES, 1.0));
    area(b) + if d.is_nan() { 0.0 } else { area(d) }
}

/// Each triangle is in one quad, with the very same corners.
pub(super) fn pair(triangles: &[[Vec3; 3]]) -> Result<Vec<Quad>> {
    let mut quads = reserve("triangles", triangles.len())?;
    // Bit `n` is set if the triangle `n` places on has a partner already.
    let mut taken = 0_u32;
    for (index, &[a, b, c]) in triangles.iter().enumerate() {
        if taken & 1 == 0 {
            let others = triangles[index..].iter().enumerate().skip(1).take(WINDOW);
            let offers =
                others.filter(|(gap, _)| taken >> gap & 1 == 0).filter_map(|(gap, &other)| {
                    let quad = join([a, b, c], other)?;
                    let apart = Extent::around([a, b, c]).area() + Extent::around(other).area();
                    let share = extent_of(&quad).area() / apart;
                    (share <= LOOSEST).then_some((share, gap, quad))
                });
            let best = offers.min_by(|first, second| first.0.total_cmp(&second.0));
            taken |= best.map_or(0, |(_, gap, _)| 1 << gap);
            quads.push(best.map_or([a, b, c, Vec3::NAN], |(.., quad)| quad));
        }
        taken >>= 1;
    }
    Ok(quads)
}

/// `None` if they share no edge.
fn join(own: [Vec3; 3], other: [Vec3; 3]) -> Option<Quad> {
    let places = own.map(|corner| other.iter().position(|&shared| shared == corner));
    (0..3).find_map(|edge| {
        let [first, apex, last] = [1, 2, 0].map(|step| (edge + step) % 3);
        let (start, end) = (places[first]?, places[last]?);
        (start != end).then(|| [own[first], own[apex], own[last], other[3 - start - end]])
    })
}

//! Ray casts against source triangles, sharing no code with the baker.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use wayfold_levels::Mesh;

pub struct Triangles {
    /// By the metre squares that their boxes touch.
    squares: BTreeMap<(i32, i32), Vec<[Vec3; 3]>>,
}

fn squares(min: Vec3, max: Vec3) -> impl Iterator<Item = (i32, i32)> {
    let range = |low: f32, high: f32| low.floor() as i32..=high.floor() as i32;
    range(min.x, max.x).flat_map(move |x| range(min.z, max.z).map(move |z| (x, z)))
}

impl Triangles {
    pub fn new(mesh: &Mesh) -> Self {
        let mut by_square: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
            for square in squares(a.min(b).min(c), a.max(b).max(c)) {
                by_square.entry(square).or_default().push([a, b, c]);
            }
        }
        Self { squares: by_square }
    }

    /// The unit normal of each triangle that the segment meets, from either side.
    pub fn hits(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = DVec3> {
        let (min, max) = (from.min(to), from.max(to));
        let near = squares(min, max).filter_map(|square| self.squares.get(&square)).flatten();
        let overlaps = move |[a, b, c]: &&[Vec3; 3]| {
            a.min(*b).min(*c).cmple(max).all() && a.max(*b).max(*c).cmpge(min).all()
        };
        near.filter(overlaps).filter_map(move |triangle| {
            let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - from.as_dvec3());
            let (along, normal) = ((to - from).as_dvec3(), (b - a).cross(c - a));
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(along));
            let inside =
                sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            let fraction = normal.dot(a) / normal.dot(along);
            (inside && (0.0..=1.0).contains(&fraction)).then(|| normal.normalize())
        })
    }
}

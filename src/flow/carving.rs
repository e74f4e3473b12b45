//! A footprint as obstacles of a navmesh, and an obstacle as a footprint on a grid.

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::layout::cell_of;
use super::{Footprint, GridLayout};
use crate::bake::{AgentSize, Obstacle};
use crate::error::Result;
use crate::navmesh::{Filter, NavMesh};

/// Places along an outline at which the ground's height is read, besides its corners.
const MAX_HEIGHT_SAMPLES: f32 = 256.0;

impl GridLayout {
    /// The height of the storey that the grid lies on, if there is ground at this place.
    fn ground_height(&self, mesh: &NavMesh, place: Vec3) -> Option<f32> {
        mesh.height_at(place.with_y(self.origin.y), f32::INFINITY, &Filter::ALL).ok()?
    }

    /// The first and last cell of the box round some points. They may be outside the grid.
    pub(crate) fn cells_round(&self, points: impl IntoIterator<Item = Vec3>) -> [IVec2; 2] {
        let cells = points.into_iter().map(|point| cell_of(self.place(point)));
        cells.fold([IVec2::MAX, IVec2::MIN], |[low, high], cell| [low.min(cell), high.max(cell)])
    }
}

impl Footprint {
    /// The outline of an obstacle, if it stands on the storey of `ground` that the grid lies on.
    pub(crate) fn under(
        obstacle: &Obstacle,
        layout: &GridLayout,
        ground: &NavMesh,
    ) -> Option<Self> {
        let (low, high) = (obstacle.bounds().min(), obstacle.bounds().max());
        let mut outline = obstacle.outline();
        let places = outline.iter().copied().chain([low.midpoint(high)]);
        let mut heights = places.filter_map(|place| layout.ground_height(ground, place)).peekable();
        let is_taken = |height: f32| height <= high.y && height > low.y - ground.agent_height();
        let stands_on_it = match heights.peek() {
            Some(_) => heights.any(is_taken),
            None => is_taken(layout.origin.y),
        };
        // An obstacle may be as thin as a line.
        outline.resize(outline.len().max(3), *outline.last()?);
        Self::polygon(&outline).ok().filter(|_| stands_on_it)
    }

    /// Convex obstacles that take its ground from the storey that its grid lies on, and from no
    /// other. There are none unless it blocks and carves.
    pub(crate) fn obstacles(
        &self,
        layout: &GridLayout,
        ground: Option<&NavMesh>,
    ) -> Result<Vec<Obstacle>> {
        if !self.is_carved() {
            return Ok(Vec::new());
        }
        let heights = ground.and_then(|ground| self.ground_heights(layout, ground));
        let headroom = ground.map_or(AgentSize::default().height, NavMesh::agent_height);
        // An obstacle reaches one agent height below itself, so this leaves half of one each way.
        let [bottom, top] = heights.unwrap_or([layout.origin.y; 2]).map(|y| y + headroom / 2.0);
        if self.radius > 0.0 {
            let place = Affine3A::from_translation(self.points[0].with_y(bottom.midpoint(top)));
            return Ok(vec![Obstacle::cylinder(self.radius, top - bottom)?.with_transform(place)?]);
        }
        let prism = |piece: &Vec<Vec2>| {
            let upright = |corner: &Vec2| [bottom, top].map(|y| Vec3::new(corner.x, y, corner.y));
            Obstacle::convex(&piece.iter().flat_map(upright).collect::<Vec<_>>())
        };
        let corners: Vec<Vec2> = self.points.iter().map(|point| point.xz()).collect();
        convex_pieces(corners).iter().map(prism).collect()
    }

    /// The lowest and highest ground along its outline and at its centre.
    fn ground_heights(&self, layout: &GridLayout, ground: &NavMesh) -> Option<[f32; 2]> {
        let outline = self.outline();
        let sides = || outline.iter().zip(outline.iter().cycle().skip(1));
        let length: f32 = sides().map(|(start, end)| start.distance(*end)).sum();
        let spacing = (length / MAX_HEIGHT_SAMPLES).max(ground.agent_height() / 2.0).max(1e-3);
        let places = sides().flat_map(|(&start, &end)| {
            let count = (start.distance(end) / spacing) as u32 + 1;
            (0..count).map(move |index| start.lerp(end, index as f32 / count as f32))
        });
        places
            .chain([self.centre()])
            .filter_map(|place| layout.ground_height(ground, place))
            .map(|height| [height; 2])
            .reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
    }
}

/// Points whose convex hulls together cover a polygon: itself, or else trapezoids between its edges.
fn convex_pieces(corners: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    /// An obstacle takes 4,096 points, and a prism has two for each corner.
    const MAX_CORNERS: usize = 2048;
    let edges: Vec<[Vec2; 2]> = corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(&start, &end)| [start, end])
        .collect();
    let keeps_to = |side: f32| {
        let sees_all = |&[start, end]: &[Vec2; 2]| {
            corners.iter().all(|&corner| side * (end - start).perp_dot(corner - start) >= 0.0)
        };
        edges.iter().all(sees_all)
    };
    if corners.len() <= MAX_CORNERS && (keeps_to(1.0) || keeps_to(-1.0)) {
        return vec![corners];
    }
    let mut levels: Vec<f32> = corners.iter().map(|corner| corner.y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let on = |edge: usize, level: f32| {
        let [start, end] = edges[edge];
        start.lerp(end, (level - start.y) / (end.y - start.y)).with_y(level)
    };
    // A trapezoid grows from band to band for as long as the same two edges bound it.
    let mut trapezoids = std::collections::BTreeMap::<[usize; 2], [f32; 2]>::new();
    let mut pieces = Vec::new();
    let piece = |([left, right], [low, high]): ([usize; 2], [f32; 2])| {
        vec![on(left, low), on(right, low), on(right, high), on(left, high)]
    };
    for (&low, &high) in levels.iter().zip(&levels[1..]) {
        let spans_band = |&edge: &usize| (edges[edge][0].y <= low) != (edges[edge][1].y <= low);
        let place = |edge: usize| on(edge, low).x + on(edge, high).x;
        let mut crossing: Vec<usize> = (0..edges.len()).filter(spans_band).collect();
        crossing.sort_by(|&first, &second| place(first).total_cmp(&place(second)));
        let mut ended = std::mem::take(&mut trapezoids);
        for &pair in crossing.as_chunks::<2>().0 {
            trapezoids.insert(pair, [ended.remove(&pair).map_or(low, |[low, _]| low), high]);
        }
        pieces.extend(ended.into_iter().map(piece));
        // Only an outline that crosses itself again and again has this many. Its box covers it.
        if pieces.len() > 4 * corners.len() {
            let low = corners.iter().fold(Vec2::MAX, |low, &corner| low.min(corner));
            let high = corners.iter().fold(Vec2::MIN, |high, &corner| high.max(corner));
            return vec![vec![low, low.with_x(high.x), high, high.with_x(low.x)]];
        }
    }
    pieces.extend(trapezoids.into_iter().map(piece));
    pieces
}

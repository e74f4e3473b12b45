//! Rooms that are baked apart, and ways to place and walk them.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use wayfold::Workers;
use wayfold::bake::{Obstacle, Piece, Source, join_pieces};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::world::{SurfaceHandle, SurfaceSettings, World, WorldSettings};

use crate::levels::*;
use crate::oracle::Ground;

/// Metres along a room's side.
pub const SIDE: f32 = 10.0;

pub fn block(min: Vec3, max: Vec3) -> Source {
    let place = Affine3A::from_translation(min.midpoint(max));
    Source::cuboid((max - min) / 2.0).unwrap().with_transform(place).unwrap()
}

/// A floor round the origin, whose top is at y = 0.
pub fn slab() -> Source {
    block(vec3(-5.0, -0.5, -5.0), vec3(5.0, 0.0, 5.0))
}

/// A slab with walls along its edges. Each side, from +x round by -z, has a doorway this wide in
/// its middle: none if it is zero, and no wall if it is [`SIDE`].
pub fn room(doors: [f32; 4], thickness: f32) -> Vec<Source> {
    let mut sources = vec![slab()];
    for (side, door) in doors.into_iter().enumerate().filter(|&(_, door)| door < SIDE) {
        for sign in [-1.0, 1.0] {
            let centre = vec3(5.0 - thickness / 2.0, 1.5, sign * (SIDE + door) / 4.0);
            let place = Affine3A::from_rotation_y(side as f32 * FRAC_PI_2)
                * Affine3A::from_translation(centre);
            let wall = Source::cuboid(vec3(thickness / 2.0, 1.5, (SIDE - door) / 4.0)).unwrap();
            sources.push(wall.with_transform(place).unwrap());
        }
    }
    sources
}

/// The ground of a room with four doorways, as an outline.
pub fn flat_room(door: f32, thickness: f32) -> Source {
    let (inner, half) = (5.0 - thickness, door / 2.0);
    let side =
        [(inner, -inner), (inner, -half), (5.0, -half), (5.0, half), (inner, half)].map(Vec2::from);
    let turns = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let outline: Vec<Vec2> =
        turns.into_iter().flat_map(|turn| side.map(|corner| turn.rotate(corner))).collect();
    Source::outline(&outline, &[]).unwrap()
}

pub fn piece(sources: &[Source]) -> Piece {
    Piece::new([bake(sources, 0.5, 128)]).unwrap()
}

/// Where a whole level stands.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub origin: Vec3,
    pub turn: f32,
}

impl Site {
    /// Square or askew, and on the borders of tiles or off them.
    pub fn random(dice: &mut Dice) -> Self {
        let anywhere =
            vec3(dice.within(-40.0..40.0), dice.within(-9.0..9.0), dice.within(-40.0..40.0));
        let turn = dice.within(0.0..TAU);
        Self {
            origin: dice.pick(&[at(-5.0, -5.0), at(27.0, 0.0), anywhere, anywhere, anywhere]),
            turn: dice.pick(&[0.0, FRAC_PI_2, 1e-4, turn, turn, turn]),
        }
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        Quat::from_rotation_y(self.turn) * local + self.origin
    }

    pub fn pose(&self, local: Vec3, turn: f32) -> Pose {
        Pose::new(self.point(local), Quat::from_rotation_y(self.turn + turn)).unwrap()
    }

    pub fn place(&self, piece: &Piece, local: Vec3, turn: f32) -> Piece {
        piece.clone().with_pose(self.pose(local, turn))
    }

    /// The length of the way between two of its points, if there is one.
    pub fn walk(&self, finder: &Pathfinder, start: Vec3, goal: Vec3) -> Option<f32> {
        let path =
            finder.find_path(self.point(start), self.point(goal), &PathOptions::default()).unwrap();
        (path.status == PathStatus::Complete).then_some(path.length)
    }
}

/// Reading the bytes checks every polygon and edge.
pub fn joined(pieces: &[Piece]) -> NavMesh {
    let mesh = join_pieces(None, pieces, 0, &Workers::none()).unwrap();
    NavMesh::from_bytes(&mesh.to_bytes()).unwrap()
}

/// A world with one surface.
pub struct Level {
    pub world: World,
    pub surface: SurfaceHandle,
}

impl Level {
    pub fn empty() -> Self {
        Self::with(WorldSettings::default())
    }

    pub fn with(settings: WorldSettings) -> Self {
        let mut world = World::new(settings).unwrap();
        Self { surface: world.add_surface(SurfaceSettings::default()).unwrap(), world }
    }

    pub fn loaded(mesh: impl Into<Arc<NavMesh>>) -> Self {
        let mut level = Self::empty();
        level.world.set_navmeshes(level.surface, vec![mesh.into()], None).unwrap();
        level
    }

    /// After all edits have taken effect.
    pub fn finder(&mut self) -> Pathfinder {
        self.world.rebuild(self.surface).unwrap();
        self.world.pathfinder(self.surface, 0).unwrap().clone()
    }

    /// After all edits have taken effect; `None` off the mesh.
    pub fn area_at(&mut self, point: Vec3) -> Option<u32> {
        let mesh = self.finder().mesh().clone();
        let ground = Ground::new(&mesh, &Filter::ALL);
        let place = ground.places(point).pop()?;
        mesh.polygons().nth(place.polygons[0]).map(|polygon| polygon.area())
    }
}

pub fn crate_at(centre: Vec3, half_extents: Vec3, turn: f32) -> Obstacle {
    let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), centre);
    Obstacle::cuboid(half_extents).unwrap().with_transform(place).unwrap()
}

//! What each layer looks like, as lines and triangles for the game to draw.

mod flow;
mod ground;
mod perception;
mod tactics;

use glam::{Vec2, Vec3};

use crate::crowd::Crowd;
use crate::geometry::Pose;

use crate::navmesh::Link;
use crate::path::Pathfinder;
use crate::steering::{Body, Feeler};

const ARC_SEGMENTS: u32 = 8;
const CIRCLE_SEGMENTS: u32 = 16;

/// What a shape shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The polygons of the navmesh, as triangles.
    Ground,
    /// Its walls.
    Walls,
    /// The edges between its polygons.
    Edges,
    /// Links, with a head at each end that they lead to.
    Links,
    /// The bodies of agents and blockers, and keep-out rings.
    Radii,
    /// The way that each agent has left to go.
    Paths,
    /// The edges that each agent is to cross.
    Corridors,
    /// Each agent's goal, with its arrival radius.
    Targets,
    /// Where each body would be in a second.
    Velocities,
    /// The forces of steering behaviours, and the velocity that avoidance chose for each agent.
    Forces,
    /// The feeler rays of steering bodies.
    Feelers,
    /// The blocked and dear cells of cost grids, as triangles.
    GridCosts,
    /// The outlines of footprints.
    Footprints,
    /// The direction that each field gives, with its lane and goals.
    Flow,
    /// The outlines of occluders that can move.
    Occluders,
    /// Each sensor's field of view.
    Cones,
    /// How far each sensor sees and hears.
    Ranges,
    /// From each sensor to the targets that it sees.
    SightLines,
    /// Where each sensor last knew a target to be.
    Memories,
    /// The cells of influence maps, as triangles shaded by value.
    Influence,
    /// The candidates of a position query, shaded by score.
    Scores,
}

impl Topic {
    /// Its bit in a mask of topics.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// A colour that tells it from the others, as red, green, blue and opacity.
    pub const fn colour(self) -> [u8; 4] {
        match self {
            Self::Ground => [64, 160, 255, 96],
            Self::Walls => [16, 48, 96, 255],
            Self::Edges => [16, 48, 96, 64],
            Self::Links => [200, 80, 255, 255],
            Self::Radii => [255, 255, 255, 255],
            Self::Paths => [255, 200, 0, 255],
            Self::Corridors => [255, 140, 0, 128],
            Self::Targets => [255, 60, 60, 255],
            Self::Velocities => [60, 220, 90, 255],
            Self::Forces => [0, 230, 230, 255],
            Self::Feelers => [255, 120, 200, 255],
            Self::GridCosts => [120, 70, 40, 160],
            Self::Footprints => [255, 110, 40, 255],
            Self::Flow => [255, 240, 160, 255],
            Self::Occluders => [160, 160, 176, 255],
            Self::Cones => [255, 230, 80, 200],
            Self::Ranges => [255, 230, 80, 90],
            Self::SightLines => [255, 70, 40, 255],
            Self::Memories => [150, 120, 255, 255],
            Self::Influence => [255, 60, 60, 128],
            Self::Scores => [60, 255, 140, 255],
        }
    }
}

/// A line or a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape<const CORNERS: usize> {
    /// In world space.
    pub corners: [Vec3; CORNERS],
    /// What it shows.
    pub topic: Topic,
    /// Red, green, blue and opacity: those of its topic, unless it is shaded by a value.
    pub colour: [u8; 4],
}

/// Collects the shapes of the topics that are asked for.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    topics: u32,
    pose: Pose,
    lines: Vec<Shape<2>>,
    triangles: Vec<Shape<3>>,
}

impl Drawing {
    /// An empty drawing that keeps the topics whose [`Topic::bit`] is in `topics`.
    pub fn new(topics: u32) -> Self {
        Self { topics, ..Self::default() }
    }

    /// Empties it, keeping its storage.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.triangles.clear();
    }

    /// The lines so far.
    pub fn lines(&self) -> &[Shape<2>] {
        &self.lines
    }

    /// The triangles so far. They face up in [`crate::bake::Winding::Standard`].
    pub fn triangles(&self) -> &[Shape<3>] {
        &self.triangles
    }

    /// Adds the navmesh and the open links of a surface at `pose`.
    pub fn add_pathfinder(&mut self, pathfinder: &Pathfinder, pose: Pose) {
        self.pose = pose;
        self.add_mesh(pathfinder.mesh());
        for link in
            pathfinder.open_crossings().filter(|_| self.wants(Topic::Links)).collect::<Vec<_>>()
        {
            self.link(&link);
        }
    }

    /// Adds an arrow along the middle of a link, from its start to its end in world space.
    pub fn add_link(&mut self, link: &Link) {
        self.pose = Pose::IDENTITY;
        self.link(link);
    }

    fn link(&mut self, link: &Link) {
        let pieces = if link.arc_height > 0.0 { ARC_SEGMENTS } else { 1 };
        let point = |piece: u32| link.point_at(piece as f32 / pieces as f32);
        (1..pieces).for_each(|piece| self.line(Topic::Links, point(piece - 1), point(piece)));
        self.arrow(Topic::Links, point(pieces - 1), link.end - point(pieces - 1));
    }

    /// Adds the agents and blockers of a surface at `pose`.
    pub fn add_crowd(&mut self, crowd: &Crowd, pose: Pose) {
        self.pose = pose;
        for agent in crowd.debug_views() {
            let state = agent.state();
            self.circle(Topic::Radii, state.position, agent.radius());
            self.line(
                Topic::Radii,
                state.position,
                state.position + state.heading * agent.radius(),
            );
            self.arrow(Topic::Velocities, state.position, state.velocity);
            self.arrow(Topic::Forces, state.position, agent.intent());
            if let Some((goal, radius)) = agent.target() {
                self.circle(Topic::Targets, goal, radius.max(0.2 * agent.radius()));
            }
            if self.wants(Topic::Paths) {
                agent.path().reduce(|last, point| {
                    self.line(Topic::Paths, last, point);
                    point
                });
            }
            if self.wants(Topic::Corridors) {
                agent.corridor().for_each(|[start, end]| self.line(Topic::Corridors, start, end));
            }
        }
        for blocker in crowd.blockers() {
            self.circle(Topic::Radii, blocker.position, blocker.radius);
            if blocker.keep_out > 0.0 {
                self.circle(Topic::Radii, blocker.position, blocker.radius + blocker.keep_out);
            }
            self.arrow(Topic::Velocities, blocker.position, blocker.velocity);
        }
    }

    /// Adds steering bodies, with their velocities. `forces` has the same number for each body in
    /// turn, as [`crate::steering::Steering::forces`] does, or is empty.
    pub fn add_bodies(&mut self, bodies: &[Body], forces: &[Vec3]) {
        self.pose = Pose::IDENTITY;
        let each = forces.len().checked_div(bodies.len()).unwrap_or(0);
        for (index, body) in bodies.iter().enumerate() {
            self.circle(Topic::Radii, body.position, body.radius);
            self.arrow(Topic::Velocities, body.position, body.velocity);
            for &force in &forces[index * each..][..each] {
                self.arrow(Topic::Forces, body.position, force);
            }
        }
    }

    /// Adds feelers. One that meets a shape ends there.
    pub fn add_feelers(&mut self, feelers: &[Feeler]) {
        self.pose = Pose::IDENTITY;
        for feeler in feelers {
            let length = if feeler.hit.hit { feeler.hit.distance } else { feeler.length };
            self.line(Topic::Feelers, feeler.origin, feeler.origin + feeler.direction * length);
        }
    }

    /// Adds an arrow in world space, such as a steering force or a feeler.
    pub fn add_arrow(&mut self, topic: Topic, from: Vec3, offset: Vec3) {
        self.pose = Pose::IDENTITY;
        self.arrow(topic, from, offset);
    }

    fn wants(&self, topic: Topic) -> bool {
        self.topics & topic.bit() != 0
    }

    fn line(&mut self, topic: Topic, start: Vec3, end: Vec3) {
        self.shaded_line(topic, [start, end], topic.colour());
    }

    fn shaded_line(&mut self, topic: Topic, ends: [Vec3; 2], colour: [u8; 4]) {
        if self.wants(topic) && ends[0] != ends[1] {
            self.lines.push(Shape {
                corners: ends.map(|end| self.pose.to_world(end)),
                topic,
                colour,
            });
        }
    }

    fn triangle(&mut self, topic: Topic, corners: [Vec3; 3], colour: [u8; 4]) {
        if self.wants(topic) {
            self.triangles.push(Shape {
                corners: corners.map(|corner| self.pose.to_world(corner)),
                topic,
                colour,
            });
        }
    }

    fn arrow(&mut self, topic: Topic, from: Vec3, offset: Vec3) {
        let (tip, across) = (from + offset, offset.cross(Vec3::Y));
        self.line(topic, from, tip);
        self.line(topic, tip, tip - 0.15 * offset + 0.07 * across);
        self.line(topic, tip, tip - 0.15 * offset - 0.07 * across);
    }

    fn circle(&mut self, topic: Topic, centre: Vec3, radius: f32) {
        if !self.wants(topic) {
            return;
        }
        let turn = Vec2::from_angle(std::f32::consts::TAU / CIRCLE_SEGMENTS as f32);
        let place = |spoke: Vec2| centre + Vec3::new(spoke.x, 0.0, spoke.y);
        let mut spoke = Vec2::new(radius, 0.0);
        for _ in 0..CIRCLE_SEGMENTS {
            let next = turn.rotate(spoke);
            self.line(topic, place(spoke), place(next));
            spoke = next;
        }
    }
}

//! Debug shapes
//!
//! Lines and triangles in world space, for the game to draw. A mask of topics has the bit
//! `1u << topic` for each that is wanted.

use safer_ffi::derive_ReprC;

use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::wf_world;
use super::memory::Buffer;
use super::status::wf_status;
use crate::debug::{Drawing, Shape, Topic};

/// The mask of every topic.
#[allow(dead_code, reason = "only the header uses it")]
pub const WF_ALL_TOPICS: u32 = u32::MAX;

/// What a shape shows.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_topic {
    /// The polygons of the navmesh, as triangles.
    Ground = 0,
    /// Its walls.
    Walls = 1,
    /// The edges between its polygons.
    Edges = 2,
    /// Links, with a head at each end that they lead to.
    Links = 3,
    /// The bodies of agents and blockers, and keep-out rings.
    Radii = 4,
    /// The way that each agent has left to go.
    Paths = 5,
    /// The edges that each agent is to cross.
    Corridors = 6,
    /// Each agent's goal, with its arrival radius.
    Targets = 7,
    /// Where each body would be in a second.
    Velocities = 8,
    /// The forces of steering behaviours, and the velocity that avoidance chose for each agent.
    Forces = 9,
    /// The feeler rays of steering bodies.
    Feelers = 10,
    /// The blocked and dear cells of cost grids, as triangles.
    GridCosts = 11,
    /// The outlines of footprints.
    Footprints = 12,
    /// The direction that each field gives, with its lane and goals.
    Flow = 13,
    /// The outlines of occluders that can move.
    Occluders = 14,
    /// Each sensor's field of view.
    Cones = 15,
    /// How far each sensor sees and hears.
    Ranges = 16,
    /// From each sensor to the targets that it sees.
    SightLines = 17,
    /// Where each sensor last knew a target to be.
    Memories = 18,
    /// The cells of influence maps, as triangles shaded by value.
    Influence = 19,
    /// The candidates of a position query, shaded by score.
    Scores = 20,
}
mirror!(wf_topic, Topic: Ground, Walls, Edges, Links, Radii, Paths, Corridors, Targets, Velocities, Forces, Feelers,
    GridCosts, Footprints, Flow, Occluders, Cones, Ranges, SightLines, Memories, Influence, Scores);

/// A line to draw.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_debug_line {
    pub start: wf_vec3,
    pub end: wf_vec3,
    pub topic: wf_topic,
    /// Red, green, blue and opacity that tell its topic from the others.
    pub colour: [u8; 4],
}

impl From<&Shape<2>> for wf_debug_line {
    fn from(shape: &Shape<2>) -> Self {
        let [start, end] = shape.corners.map(wf_vec3::from);
        Self { start, end, topic: shape.topic.into(), colour: shape.colour }
    }
}

/// A triangle to draw. It faces up in the standard winding.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_debug_triangle {
    pub a: wf_vec3,
    pub b: wf_vec3,
    pub c: wf_vec3,
    pub topic: wf_topic,
    /// Red, green, blue and opacity.
    pub colour: [u8; 4],
}

impl From<&Shape<3>> for wf_debug_triangle {
    fn from(shape: &Shape<3>) -> Self {
        let [a, b, c] = shape.corners.map(wf_vec3::from);
        Self { a, b, c, topic: shape.topic.into(), colour: shape.colour }
    }
}

/// Reads the shapes of every surface's agents, and of its navmesh and links for `agent_type`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_draw(
    world: wf_world,
    topics: u32,
    agent_type: u32,
    lines: *mut wf_debug_line,
    line_capacity: u32,
    line_count: *mut u32,
    triangles: *mut wf_debug_triangle,
    triangle_capacity: u32,
    triangle_count: *mut u32,
) -> wf_status {
    guard(|| {
        let lines = Buffer::new("lines", lines, line_capacity, line_count)?;
        let triangles = Buffer::new("triangles", triangles, triangle_capacity, triangle_count)?;
        let mut drawing = Drawing::new(topics);
        world.read(|world| {
            world.draw(&mut drawing, agent_type);
            Ok(())
        })?;
        lines.require(drawing.lines().len()).and(triangles.require(drawing.triangles().len()))?;
        lines.items.put_all(drawing.lines())?;
        triangles.items.put_all(drawing.triangles())
    })
}

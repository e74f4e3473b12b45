//! A generated town, so that the demo needs no files. Lengths are in metres; north is -z.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::Mesh;

const HALF_SIZE: Vec2 = vec2(45.0, 35.0);
/// Below the lowest ground, so that nothing floats and every way up starts flush.
const FOUNDATION: f32 = -0.6;

const DECK_HALF_SIZE: Vec2 = vec2(6.0, 3.5);
const DECK_HEIGHT: f32 = 3.4;
const HEADROOM: f32 = 3.0;
/// How far east and west of the street the bridge's ramps end.
const RAMP_FOOT: f32 = 19.0;
const TERRACE_MIN: Vec2 = vec2(24.0, 16.0);
const TERRACE_MAX: Vec2 = vec2(40.0, 30.0);
const TERRACE_HEIGHT: f32 = 2.4;

/// Centre, width (x), height and depth (z), and yaw in radians.
const HOUSES: [(Vec2, Vec3, f32); 13] = [
    (vec2(13.0, -25.0), vec3(8.0, 6.0, 8.0), 0.0),
    (vec2(26.0, -24.0), vec3(7.0, 4.5, 6.0), 0.5),
    (vec2(38.0, -26.0), vec3(6.0, 7.0, 8.0), 0.0),
    (vec2(13.0, -12.0), vec3(8.0, 5.0, 6.0), 0.0),
    (vec2(27.0, -10.5), vec3(6.0, 5.5, 6.0), -0.6),
    (vec2(38.5, -12.0), vec3(5.0, 4.0, 7.0), 0.0),
    (vec2(-12.0, 12.0), vec3(8.0, 6.5, 7.0), 0.0),
    (vec2(-12.0, 26.0), vec3(8.0, 5.0, 8.0), 0.0),
    (vec2(-25.0, 13.0), vec3(6.0, 4.5, 6.0), 0.7),
    (vec2(-25.0, 26.0), vec3(7.0, 6.0, 5.0), -0.35),
    (vec2(-37.0, 24.0), vec3(6.0, 5.0, 10.0), 0.0),
    (vec2(-37.0, 11.0), vec3(6.0, 4.0, 7.0), 0.0),
    (vec2(13.0, 11.5), vec3(8.0, 5.5, 6.0), 0.2),
];

/// The distance between neighbours at the start.
const START_SPACING: f32 = 1.6;
/// And at the goal, where latecomers pass between those who have arrived.
const GOAL_SPACING: f32 = 2.0;

/// Where a group stands: the centre of its ranks, and how many stand in each.
type Formation = (Vec2, u32);

/// How many walk, from where, and to where. No goal lies on another group's way.
const GROUPS: [(u32, Formation, Formation); 8] = [
    // Both ways along the street, under the bridge.
    (30, (vec2(0.0, -16.0), 5), (vec2(0.0, 28.0), 6)),
    (30, (vec2(0.0, 16.0), 5), (vec2(0.0, -28.0), 6)),
    // Down from the bridge.
    (18, (vec2(-12.0, 0.0), 6), (vec2(13.5, -18.0), 9)),
    (21, (vec2(0.0, 0.0), 7), (vec2(15.0, 30.5), 7)),
    // Between the market and the terrace.
    (24, (vec2(-27.0, -26.35), 12), (vec2(35.3, 23.0), 4)),
    (22, (vec2(28.2, 23.0), 4), (vec2(-27.0, -13.65), 11)),
    // Between the west and east squares.
    (30, (vec2(-27.0, -1.0), 5), (vec2(39.0, -1.0), 5)),
    (25, (vec2(27.0, 0.0), 5), (vec2(-39.0, -1.0), 5)),
];

/// A town of 90 by 70 m, and 200 starts and goals that cross it.
///
/// It suits an agent of radius 0.5, height 2, climb 0.4 and slope 45°. Passages are at least
/// 4 m wide. Starts and goals are at least 1.5 m from each other, from walls and from drops.
pub fn town() -> (Mesh, Vec<[Vec3; 2]>) {
    let mut mesh = Mesh::default();
    mesh.add_terrain(-HALF_SIZE, HALF_SIZE, 1.0, ground_height);
    for (centre, size, yaw) in HOUSES {
        mesh.add_turned_box(at_height(centre, FOUNDATION + size.y / 2.0), size / 2.0, yaw);
    }
    add_market(&mut mesh);
    add_terrace(&mut mesh);
    add_bridge(&mut mesh);
    let pairs = GROUPS.into_iter().flat_map(|(count, start, goal)| {
        (0..count).map(move |member| {
            [(start, START_SPACING), (goal, GOAL_SPACING)]
                .map(|(formation, spacing)| place(formation, spacing, member, count))
        })
    });
    (mesh, pairs.collect())
}

/// For each of the town's pairs, the number of the group that it belongs to.
pub fn town_groups() -> impl Iterator<Item = usize> {
    GROUPS.iter().enumerate().flat_map(|(group, &(count, ..))| (0..count).map(move |_| group))
}

/// Waves of up to 0.5 m, which fade out towards the level street.
fn ground_height(x: f32, z: f32) -> f32 {
    // glam's sine gives the same bits on every platform.
    let sine = |angle| Vec2::from_angle(angle).y;
    let fade = ((x.abs() - DECK_HALF_SIZE.x) / 12.0).clamp(0.0, 1.0);
    fade * (0.3 * sine(0.17 * x + 0.08 * z) + 0.2 * sine(0.21 * z - 0.06 * x + 1.0))
}

/// Walls with gates to the west, east and south, around two rows of pillars.
fn add_market(mesh: &mut Mesh) {
    let walls = [
        (vec2(-40.0, -30.0), vec2(-14.0, -29.2)),
        (vec2(-40.0, -10.8), vec2(-30.0, -10.0)),
        (vec2(-24.0, -10.8), vec2(-14.0, -10.0)),
        (vec2(-40.0, -29.2), vec2(-39.2, -22.5)),
        (vec2(-40.0, -17.5), vec2(-39.2, -10.8)),
        (vec2(-14.8, -29.2), vec2(-14.0, -23.0)),
        (vec2(-14.8, -17.0), vec2(-14.0, -10.8)),
    ];
    for (min, max) in walls {
        add_block(mesh, min, max, 3.0);
    }
    for x in [-33.0, -27.0, -21.0] {
        for z in [-23.0, -17.0] {
            add_block(mesh, vec2(x, z) - 0.5, vec2(x, z) + 0.5, 4.0);
        }
    }
}

/// A platform with stairs from the west and the north, in steps of 0.2 m.
fn add_terrace(mesh: &mut Mesh) {
    add_block(mesh, TERRACE_MIN, TERRACE_MAX, TERRACE_HEIGHT);
    let centre = TERRACE_MIN.midpoint(TERRACE_MAX);
    for (top, outward) in
        [(centre.with_x(TERRACE_MIN.x), Vec2::NEG_X), (centre.with_y(TERRACE_MIN.y), Vec2::NEG_Y)]
    {
        let foot = at_height(top + 9.0 * outward, FOUNDATION);
        mesh.add_stairs(foot, at_height(top, TERRACE_HEIGHT), 6.0, 15);
    }
}

fn add_bridge(mesh: &mut Mesh) {
    mesh.add_box(at_height(-DECK_HALF_SIZE, HEADROOM), at_height(DECK_HALF_SIZE, DECK_HEIGHT));
    for side in [-1.0, 1.0] {
        let foot = vec3(side * RAMP_FOOT, FOUNDATION, 0.0);
        let top = vec3(side * DECK_HALF_SIZE.x, DECK_HEIGHT, 0.0);
        mesh.add_ramp(foot, top, 2.0 * DECK_HALF_SIZE.y);
    }
}

fn add_block(mesh: &mut Mesh, min: Vec2, max: Vec2, top: f32) {
    mesh.add_box(at_height(min, FOUNDATION), at_height(max, top));
}

fn place((centre, columns): Formation, spacing: f32, member: u32, count: u32) -> Vec3 {
    let last = vec2((columns - 1) as f32, ((count - 1) / columns) as f32);
    let slot = vec2((member % columns) as f32, (member / columns) as f32);
    let point = centre + (slot - last / 2.0) * spacing;
    at_height(point, standing_height(point))
}

/// The height of the terrace, the bridge or the ground, whichever is uppermost.
fn standing_height(point: Vec2) -> f32 {
    if point.clamp(TERRACE_MIN, TERRACE_MAX) == point {
        return TERRACE_HEIGHT;
    }
    let ground = ground_height(point.x, point.y);
    if point.y.abs() > DECK_HALF_SIZE.y {
        return ground;
    }
    let descent = ((point.x.abs() - DECK_HALF_SIZE.x) / (RAMP_FOOT - DECK_HALF_SIZE.x)).max(0.0);
    ground.max(DECK_HEIGHT + descent * (FOUNDATION - DECK_HEIGHT))
}

fn at_height(point: Vec2, y: f32) -> Vec3 {
    vec3(point.x, y, point.y)
}

//! Generated links that follow an arc, against the exact geometry.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles, vec2, vec3};
use wayfold::bake::{AgentSize, LinkSettings, Source, generate_links};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Link, NavMesh};
use wayfold::path::{PathOptions, Pathfinder};
use wayfold::{Affine3A, ErrorKind, Quat, Vec3, Workers};

use crate::support::*;

/// Metres by which rounding may let a body overlap something, or an arc pass its limit.
const ROUNDING: f32 = 0.02;

/// An upright box.
#[derive(Clone, Copy, Debug)]
struct Block {
    place: Affine3A,
    half: Vec3,
}

impl Block {
    fn between(min: Vec3, max: Vec3) -> Self {
        Self { place: Affine3A::from_translation(min.midpoint(max)), half: (max - min) / 2.0 }
    }

    fn source(&self) -> Source {
        Source::cuboid(self.half).unwrap().with_transform(self.place).unwrap()
    }

    /// From the surface of a capsule that stands at `feet`; negative if they overlap.
    fn distance(&self, feet: Vec3, size: &AgentSize) -> f32 {
        let middle = self.place.inverse().transform_point3(feet + Vec3::Y * size.height / 2.0);
        let beyond = middle.abs() - self.half - Vec3::Y * (size.height / 2.0 - size.radius);
        beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - size.radius
    }
}

fn limits(drop_height: f32, jump_distance: f32, jump_height: f32) -> LinkSettings {
    let mut settings = LinkSettings::default();
    (settings.drop_height, settings.jump_distance) = (drop_height, jump_distance);
    settings.jump_height = jump_height;
    settings
}

/// Bakes the blocks, and checks every link against them.
#[track_caller]
fn checked_links(
    blocks: &[Block],
    size: AgentSize,
    settings: &LinkSettings,
) -> (NavMesh, Vec<Link>) {
    let sources: Vec<Source> = blocks.iter().map(Block::source).collect();
    let mesh = bake_for(&sources, size);
    let links =
        generate_links(&mesh, &sources, Pose::IDENTITY, settings, &Workers::none()).unwrap();
    for link in &links {
        let (ends, fall) = ([link.start, link.end], link.start.y - link.end.y);
        assert!(ends.iter().all(|&end| ground(&mesh, end).is_some()), "{link:?}");
        let worst_fall = if link.two_way { fall.abs() } else { fall };
        assert!(worst_fall <= settings.drop_height + 2.0 * size.climb + ROUNDING, "{link:?}");
        if link.arc_height == 0.0 {
            assert!(!link.two_way && fall > 0.0, "only a drop may do without an arc: {link:?}");
            continue;
        }
        let takeoff = if link.two_way { link.start.y.min(link.end.y) } else { link.start.y };
        for feet in (0..=200).map(|step| link.point_at(step as f32 / 200.0)) {
            assert!(feet.y <= takeoff + settings.jump_height + ROUNDING, "{link:?}");
            for block in blocks {
                let is_stepped_on = |end: &Vec3| {
                    block.place.translation.y + block.half.y <= end.y + size.climb + ROUNDING
                        && feet.xz().distance(end.xz()) < size.radius + 0.25
                        && feet.y >= end.y - ROUNDING
                };
                let distance = block.distance(feet, &size);
                assert!(
                    distance > -ROUNDING || ends.iter().any(is_stepped_on),
                    "{distance}: {link:?}"
                );
            }
        }
    }
    (mesh, links)
}

/// A platform that ends at x = 8, and another `gap` further on and `fall` lower.
fn platforms(gap: f32, fall: f32) -> Vec<Block> {
    vec![
        Block::between(vec3(0.0, -9.0, 0.0), vec3(8.0, 0.0, 12.0)),
        Block::between(vec3(8.0 + gap, -9.0, 0.0), vec3(22.0, -fall, 12.0)),
    ]
}

fn with(mut blocks: Vec<Block>, [min, max]: [Vec2; 2]) -> Vec<Block> {
    blocks.push(Block::between(min.extend(-5.0), max.extend(17.0)));
    blocks
}

/// Checks whether there is a way from x = 3 to x = 18, which is `fall` lower, and a way back.
#[track_caller]
fn assert_joined(blocks: &[Block], fall: f32, settings: LinkSettings, expected: [bool; 2]) {
    let mut random = Random(u64::from((fall + settings.jump_height).to_bits()));
    for (index, radius) in [0.5, 0.0, 0.3, 0.5, 0.5, 0.8].into_iter().enumerate() {
        let pose = if index == 0 { Affine3A::IDENTITY } else { any_pose(&mut random) };
        let placed: Vec<_> =
            blocks.iter().map(|own| Block { place: pose * own.place, ..*own }).collect();
        let (mesh, links) = checked_links(&placed, size(|size| size.radius = radius), &settings);
        let pathfinder = Pathfinder::new(mesh, &Workers::none());
        let pathfinder = pathfinder.with_links(&links, &Workers::none()).unwrap();
        let [near, far] =
            [vec3(3.0, 0.0, 6.0), vec3(18.0, -fall, 6.0)].map(|end| pose.transform_point3(end));
        let joined = [(near, far), (far, near)]
            .map(|(from, to)| pathfinder.is_reachable(from, to, &PathOptions::default()).unwrap());
        assert_eq!(joined, expected, "fall {fall}, radius {radius}, pose {index}: {links:?}");
    }
}

#[test]
fn a_ledge_is_jumped_onto_up_to_the_jump_height_and_off_up_to_the_drop_height() {
    for (fall, expected) in
        [(0.6, [true; 2]), (1.0, [true; 2]), (1.4, [true; 2]), (1.55, [true, false])]
    {
        assert_joined(&platforms(0.0, fall), fall, limits(3.0, 2.0, 1.5), expected);
    }
    assert_joined(&platforms(0.0, 3.0), 3.0, limits(3.0, 2.0, 1.5), [true, false]);
    assert_joined(&platforms(0.0, 3.0), 3.0, limits(3.0, 2.0, 0.05), [true, false]);
    assert_joined(&platforms(0.0, 3.05), 3.05, limits(3.0, 2.0, 1.5), [false; 2]);
    assert_joined(&platforms(0.0, 1.0), 1.0, limits(0.0, 0.0, 1.5), [false, true]);
    // The ground goes on under a platform in the air, so it has no rim there.
    let floating = Block::between(vec3(0.0, -0.2, 0.0), vec3(8.0, 0.0, 12.0));
    let level = [floating, Block::between(vec3(-9.0, -4.0, -9.0), vec3(22.0, -2.5, 21.0))];
    assert_joined(&level, 2.5, limits(3.0, 2.0, 3.0), [true; 2]);
}

#[test]
fn a_jump_upward_spans_as_much_as_its_time_in_the_air_allows() {
    let (distance, height) = (4.0, 2.0);
    for rise in [0.0, 0.8, 1.5_f32] {
        let span = distance * (1.0 + (1.0 - rise / height).sqrt()) / 2.0;
        let settings = limits(3.0, distance, height);
        assert_joined(&platforms(span - 0.05, rise), rise, settings, [true; 2]);
        assert_joined(&platforms(span + 0.05, rise), rise, settings, [rise > 0.0, false]);
    }
    assert_joined(&platforms(4.1, 1.5), 1.5, limits(3.0, distance, height), [false; 2]);
}

#[test]
fn a_low_ceiling_stops_a_long_jump_and_not_a_hop() {
    let settings = limits(3.0, 3.0, 1.2);
    for (gap, ceiling, is_open) in
        [(2.8, 2.6, false), (2.8, 3.3, true), (1.0, 2.6, true), (1.0, 2.05, false)]
    {
        let level = with(platforms(gap, 0.0), [vec2(-5.0, ceiling), vec2(27.0, 9.0)]);
        assert_joined(&level, 0.0, settings, [is_open; 2]);
    }
}

#[test]
fn a_low_wall_is_jumped_over_and_a_high_one_is_not() {
    for (height, is_open) in [(0.6, true), (1.0, true), (1.25, false), (5.0, false)] {
        for gap in [-1.0, 1.0] {
            let level = with(platforms(gap, 0.0), [vec2(7.8, -1.0), vec2(8.0, height)]);
            assert_joined(&level, 0.0, limits(3.0, 2.0, 1.2), [is_open; 2]);
        }
    }
}

#[test]
fn every_arc_among_turned_blocks_is_clear_and_within_the_limits() {
    let mut counts = [0; 3];
    for seed in 0..24 {
        let mut random = Random(seed);
        let mut blocks = vec![Block::between(vec3(0.0, -1.0, 0.0), vec3(30.0, 0.0, 30.0))];
        for _ in 0..45 {
            let turn = Quat::from_rotation_y(random.between(0.0, TAU));
            let middle = random.point(vec3(0.0, -0.5, 0.0), vec3(30.0, 3.5, 30.0));
            let half = random.point(Vec3::splat(0.03), vec3(3.5, 1.0, 2.5));
            blocks.push(Block { place: Affine3A::from_rotation_translation(turn, middle), half });
        }
        let size = size(|size| {
            (size.radius, size.height) = (random.between(0.2, 0.7), random.between(1.5, 2.2))
        });
        let settings =
            limits(random.between(1.0, 4.0), random.between(1.0, 4.0), random.between(0.5, 2.5));
        for link in
            checked_links(&blocks, size, &settings).1.iter().filter(|own| own.arc_height > 0.0)
        {
            let is_level = (link.start.y - link.end.y).abs() < size.climb;
            counts[if is_level { 0 } else { 1 + usize::from(link.two_way) }] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "level, one-way and two-way: {counts:?}");
}

#[test]
fn a_jump_starts_from_sloping_ground() {
    for gradient in [-0.6, -0.3, 0.3, 0.6] {
        let mut level = wayfold_levels::Mesh::default();
        level.add_terrain(vec2(0.0, 0.0), vec2(8.0, 8.0), 1.0, |x, z| {
            gradient * (x - 8.0) + 0.1 * z
        });
        level.add_terrain(vec2(9.0, 0.0), vec2(17.0, 8.0), 1.0, |x, z| {
            gradient * (9.0 - x) + 0.1 * z
        });
        let (sources, settings) = ([source(&level)], limits(3.0, 2.0, 1.2));
        let links =
            generate_links(&bake(&sources), &sources, Pose::IDENTITY, &settings, &Workers::none());
        let links = links.unwrap();
        assert!(links.len() >= 3 && links.iter().all(|link| link.two_way), "{gradient}: {links:?}");
    }
}

#[test]
fn a_jump_height_out_of_range_is_refused_and_a_vast_one_works() {
    let sources: Vec<Source> = platforms(1.5, 1.0).iter().map(Block::source).collect();
    let generate = |settings| {
        generate_links(&bake(&sources), &sources, Pose::IDENTITY, &settings, &Workers::none())
    };
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_refused(generate(limits(3.0, 2.0, bad)), ErrorKind::InvalidArgument, "jump_height");
    }
    assert!(!generate(limits(1e9, 1e9, 1e9)).unwrap().is_empty());
}

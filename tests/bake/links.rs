//! Generated drops and jumps.

use glam::vec3;
use wayfold::bake::{Bake, LinkSettings, Role, Source, generate_links};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Link, NavMesh};
use wayfold::path::{PathOptions, Pathfinder};
use wayfold::{Affine3A, ErrorKind, Quat, Result, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

fn generate(mesh: &NavMesh, sources: &[Source], settings: &LinkSettings) -> Result<Vec<Link>> {
    generate_links(mesh, sources, Pose::IDENTITY, settings, &Workers::none())
}

/// A platform that ends at x = 8, and another `gap` further on and `fall` lower.
fn platforms(gap: f32, fall: f32) -> Mesh {
    let mut level = Mesh::default();
    level.add_box(vec3(0.0, -9.0, 0.0), vec3(8.0, 0.0, 12.0));
    level.add_box(vec3(8.0 + gap, -9.0, 0.0), vec3(20.0, -fall, 12.0));
    level
}

fn with_box(mut level: Mesh, min: Vec3, max: Vec3) -> Mesh {
    level.add_box(min, max);
    level
}

/// Checks which ways the platforms are joined, in several placements and for several radii.
#[track_caller]
fn assert_joined(level: &Mesh, fall: f32, expected: [bool; 2]) {
    for (offset, degrees) in OFFSETS.into_iter().zip([0.0, 90.0, 45.0, 200.0_f32]) {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let transform = Affine3A::from_rotation_translation(turn, offset);
        let sources = [source(level).with_transform(transform).unwrap()];
        let [high, low] = [vec3(3.0, 0.0, 6.0), vec3(17.0, -fall, 6.0)]
            .map(|end| transform.transform_point3(end));
        for radius in [0.0, 0.3, 0.5, 1.0] {
            let mesh = bake_for(&sources, size(|size| size.radius = radius));
            let links = generate(&mesh, &sources, &LinkSettings::default()).unwrap();
            let pathfinder = Pathfinder::new(mesh, &Workers::none());
            let pathfinder = pathfinder.with_links(&links, &Workers::none()).unwrap();
            let joined = [(high, low), (low, high)].map(|(from, to)| {
                pathfinder.is_reachable(from, to, &PathOptions::default()).unwrap()
            });
            assert_eq!(joined, expected, "radius {radius}, turned {degrees}°: {links:?}");
        }
    }
}

#[test]
fn a_ledge_gets_a_one_way_link_up_to_the_drop_limit() {
    for (fall, expected) in [(0.6, true), (2.5, true), (3.0, true), (3.05, false), (4.0, false)] {
        assert_joined(&platforms(0.0, fall), fall, [expected, false]);
    }
    assert_joined(&platforms(1.5, 2.0), 2.0, [true, false]);
    assert_joined(&platforms(2.1, 2.0), 2.0, [false, false]);
}

#[test]
fn a_ledge_just_above_the_climb_gets_a_link_whatever_the_slope_limit() {
    let sources = [source(&platforms(0.0, 0.45))];
    for slope in [10.0, 45.0, 80.0] {
        let mesh = bake_for(&sources, size(|size| size.slope = slope));
        assert_eq!(island_count(&mesh), 2);
        assert!(!generate(&mesh, &sources, &LinkSettings::default()).unwrap().is_empty());
    }
}

#[test]
fn a_gap_gets_a_two_way_link_up_to_the_jump_limit() {
    for (gap, expected) in [(0.8, true), (1.5, true), (1.95, true), (2.05, false), (3.0, false)] {
        for fall in [0.0, 0.3] {
            assert_joined(&platforms(gap, fall), fall, [expected; 2]);
        }
    }
}

#[test]
fn a_wall_a_railing_or_a_ceiling_in_the_way_gives_no_link() {
    for (gap, fall) in [(1.5, 0.0), (0.0, 2.5)] {
        for (min, max) in [
            (vec3(8.1, -9.0, -5.0), vec3(8.15, 5.0, 17.0)),
            (vec3(7.9, 0.8, -5.0), vec3(7.95, 0.85, 17.0)),
            (vec3(8.0, 1.7, -5.0), vec3(8.2, 5.0, 17.0)),
        ] {
            assert_joined(&with_box(platforms(gap, fall), min, max), fall, [false; 2]);
        }
    }
    let high_beam = with_box(platforms(1.5, 0.0), vec3(8.0, 2.1, -5.0), vec3(9.5, 5.0, 17.0));
    assert_joined(&high_beam, 0.0, [true; 2]);
    // A roof too steep to land on, with headroom under it.
    let mut roofed = platforms(0.0, 3.0);
    for x in (0..40).map(|slat| 8.0 + slat as f32 * 0.2) {
        let first = roofed.vertices.len() as u32;
        roofed.vertices.extend([
            vec3(x, -0.9, -40.0),
            vec3(x, -0.9, 50.0),
            vec3(x + 0.3, -0.4, 6.0),
        ]);
        roofed.triangles.push([first, first + 1, first + 2]);
    }
    let sources = [source(&roofed)];
    assert_eq!(generate(&bake(&sources), &sources, &LinkSettings::default()).unwrap(), []);
}

#[test]
fn a_removal_volume_blocks_links_and_an_area_volume_does_not() {
    for (role, is_open) in [(Role::RemovalVolume, false), (Role::AreaVolume, true)] {
        let volume = block(vec3(8.5, -1.0, -5.0), vec3(9.0, 3.0, 17.0)).with_role(role).unwrap();
        let sources = [source(&platforms(1.5, 0.0)), volume];
        let links = generate(&bake(&sources), &sources, &LinkSettings::default()).unwrap();
        assert_eq!(!links.is_empty(), is_open);
    }
}

#[test]
fn links_are_spread_along_a_ledge_once_each() {
    for (gap, fall) in [(2.0, 0.0), (0.0, 2.5)] {
        for (spacing, tile_size) in [(0.5, 128), (1.0, 16), (2.0, 128), (2.0, 8), (3.0, 20)] {
            let sources = [source(&platforms(gap, fall))];
            let mut settings = LinkSettings::default();
            (settings.spacing, settings.area) = (spacing, 6);
            let links = generate(&bake_tiled(&sources, tile_size), &sources, &settings).unwrap();
            assert!(links.iter().all(|link| link.area == 6 && link.two_way == (fall == 0.0)));
            let mut places: Vec<f32> = links.iter().map(|link| link.start.z).collect();
            places.sort_by(f32::total_cmp);
            assert!(places[0] < 0.5 + spacing && places[places.len() - 1] > 11.5 - spacing);
            let is_spaced = |pair: &[f32]| (0.69..2.0).contains(&((pair[1] - pair[0]) / spacing));
            assert!(places.windows(2).all(is_spaced), "{spacing}: {places:?}");
        }
    }
}

#[test]
fn there_is_no_link_where_walking_is_about_as_short() {
    let sources =
        [source(&with_box(platforms(1.5, 0.0), vec3(7.0, -1.0, 0.0), vec3(10.0, 0.0, 3.0)))];
    let mut settings = LinkSettings::default();
    settings.spacing = 0.3;
    let links = generate(&bake(&sources), &sources, &settings).unwrap();
    assert!(links.len() > 15);
    for link in links {
        let walked = walk(bake(&sources), link.start, link.end).unwrap().length;
        assert!(walked > 1.4 * link.start.distance(link.end), "{link:?}");
    }
}

#[test]
fn a_limit_of_zero_turns_that_kind_off() {
    let level = with_box(platforms(1.5, 0.0), vec3(-9.0, -3.0, 0.0), vec3(0.0, -2.0, 12.0));
    let sources = [source(&level)];
    for (drop_height, jump_distance) in [(3.0, 2.0), (0.0, 2.0), (3.0, 0.0), (0.0, 0.0)] {
        let mut settings = LinkSettings::default();
        (settings.drop_height, settings.jump_distance) = (drop_height, jump_distance);
        let links = generate(&bake(&sources), &sources, &settings).unwrap();
        assert_eq!(links.iter().any(|link| !link.two_way), drop_height > 0.0);
        assert_eq!(links.iter().any(|link| link.two_way), jump_distance > 0.0);
    }
}

#[test]
fn links_are_in_the_space_of_the_surface() {
    let (position, rotation) = (vec3(500.0, 20.0, -300.0), Quat::from_rotation_y(0.5));
    let (pose, settings) = (Pose::new(position, rotation).unwrap(), LinkSettings::default());
    let plain = [source(&platforms(1.5, 0.0))];
    let transform = Affine3A::from_rotation_translation(rotation, position);
    let moved = [plain[0].clone().with_transform(transform).unwrap()];
    let mesh = Bake::new(&moved).pose(pose).run(size(|_| ()), &Workers::none()).unwrap();
    let links = generate_links(&mesh, &moved, pose, &settings, &Workers::none()).unwrap();
    assert!(!links.is_empty() && links == generate(&bake(&plain), &plain, &settings).unwrap());
}

#[test]
fn bad_link_settings_are_refused() {
    let sources = [source(&platforms(1.5, 0.0))];
    let with = |change: fn(&mut LinkSettings)| {
        let mut settings = LinkSettings::default();
        change(&mut settings);
        generate(&bake(&sources), &sources, &settings)
    };
    let invalid = ErrorKind::InvalidArgument;
    assert_refused(with(|settings| settings.drop_height = -1.0), invalid, "drop_height");
    assert_refused(with(|settings| settings.jump_distance = f32::NAN), invalid, "jump_distance");
    assert_refused(with(|settings| settings.spacing = 0.0), invalid, "spacing");
    assert_refused(with(|settings| settings.area = 32), invalid, "area");
    assert_refused(with(|settings| settings.spacing = 1e-6), ErrorKind::LimitExceeded, "spacing");
    assert!(!with(|settings| settings.jump_distance = 1e9).unwrap().is_empty());
}

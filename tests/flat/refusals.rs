//! Bad input, and bakes that find no ground.

use std::fmt::Debug;

use wayfold::ErrorKind::{self, EmptyBake, InvalidArgument, LimitExceeded};
use wayfold::bake::{Bake, BakeVolume, Obstacle, Role, Source, Winding};
use wayfold::geometry::LocalBounds;
use wayfold::{Affine3A, Result, Vec2, Vec3, Workers};

use crate::support::*;

#[track_caller]
fn refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

fn run(sources: &[Source], radius: f32) -> Result<impl Debug + use<>> {
    Bake::new(sources).run(size(radius), &Workers::none())
}

#[test]
fn broken_shapes_are_refused_by_name() {
    let square = rectangle(Vec2::ZERO, Vec2::ONE);
    refused(Source::outline(&square[..2], &[]), InvalidArgument, "the outline has 2 points");
    let hole = [Vec2::ZERO, Vec2::NAN, Vec2::ONE];
    refused(Source::outline(&square, &[&hole]), InvalidArgument, "point 1 of hole 0");
    refused(Source::grid(2, 2, 1.0, &[0; 3]), InvalidArgument, "3 cells");
    refused(Source::grid(2, 1, 0.0, &[0; 2]), InvalidArgument, "cell_side");
    refused(Source::grid(2, 1, 1.0, &[0, 32]), InvalidArgument, "column 1 of row 0");
    refused(Source::grid(u32::MAX, u32::MAX, 1.0, &[]), LimitExceeded, "the limit");
    refused(Obstacle::cuboid(Vec3::new(1.0, -1.0, 1.0)), InvalidArgument, "half_extents.y");
    refused(Obstacle::cylinder(f32::NAN, 1.0), InvalidArgument, "radius");
    refused(Obstacle::convex(&[]), InvalidArgument, "no points");
    let broken = Affine3A::from_translation(Vec3::INFINITY);
    refused(Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(broken), InvalidArgument, "origin");
}

#[test]
fn flat_and_solid_sources_do_not_mix() {
    let triangle = Source::mesh(&[Vec3::ZERO, Vec3::Z, Vec3::X], &[[0, 1, 2]], Winding::Standard);
    let sources = [triangle.unwrap(), slab([0.0; 2], [9.0; 2])];
    refused(run(&sources, 0.5), InvalidArgument, "source 1 is flat");
}

#[test]
fn an_empty_flat_bake_says_why() {
    let floor = || slab([0.0; 2], [4.0; 2]);
    let removal = || slab([-1.0; 2], [5.0; 2]).with_role(Role::RemovalVolume).unwrap();
    refused(run(&[removal()], 0.5), EmptyBake, "none is ground");
    refused(run(&[floor(), removal()], 0.5), EmptyBake, "removal volumes cover");
    refused(
        run(&[Source::grid(1, 1, 1.0, &[Source::BLOCKED]).unwrap()], 0.0),
        EmptyBake,
        "blocked",
    );
    refused(run(&[floor()], 2.0), EmptyBake, "eroded every floor");
    refused(run(&[floor()], 1.75), EmptyBake, "minimum_island_area");
    let between = LocalBounds::new(Vec3::new(4.5, -1.0, 0.0), Vec3::new(5.5, 1.0, 4.0)).unwrap();
    let sources = [floor(), slab([6.0, 0.0], [9.0, 4.0])];
    let bake = Bake::new(&sources).volume(BakeVolume::Local(between));
    refused(bake.run(size(0.5), &Workers::none()), EmptyBake, "build volume");
}

#[test]
fn an_oversized_flat_level_is_refused() {
    refused(run(&[slab([0.0; 2], [1e8; 2])], 0.5), LimitExceeded, "too large");
    refused(run(&[slab([-6e4; 2], [6e4; 2])], 0.5), LimitExceeded, "tiles");
    refused(run(&[slab([0.0; 2], [9.0; 2])], 1e8), LimitExceeded, "radius");
}

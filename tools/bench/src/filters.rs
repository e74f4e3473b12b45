//! Path queries under masks and area costs, in a town with roads and ponds.

use std::f32::consts::PI;

use anyhow::{Context, Result};
use glam::{Affine3A, Vec2, Vec3, vec3};
use wayfold::bake::{AgentSize, Bake, Role, Source, Winding};
use wayfold::navmesh::Filter;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Random, Workers};
use wayfold_levels::Mesh;

use crate::peer::{self, Volume};
use crate::table::{Table, both, figure, percentage, ratio};
use crate::timing::{mean, medians, timed};

/// Metres.
pub const SIDE: f32 = 512.0;
const ROAD_SPACING: usize = 128;
const ROAD_WIDTH: f32 = 6.0;
const ROAD: u8 = 1;
const WATER: u8 = 2;
const PAIRS: usize = 500;

pub fn run(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Filters: a {SIDE} m town with roads and ponds. Mean of {PAIRS} queries, median of {rounds} rounds.\n\
             Paired figures are Wayfold / Detour. The first pass also makes the tables that costs need."
        ),
        &["Filter", "Wayfold µs", "Detour µs", "Ratio", "First pass µs", "Complete", "Mean length"],
    );
    let random = &mut Random::new(1);
    let (houses, volumes) = town(random);
    let mut sources = vec![Source::mesh(&houses.vertices, &houses.triangles, Winding::Standard)?];
    for volume in &volumes {
        let shape = match volume.is_round {
            true => Source::cylinder(volume.half_extents.x, 2.0 * volume.half_extents.y)?,
            false => Source::cuboid(volume.half_extents)?,
        };
        let shape = shape.with_transform(Affine3A::from_translation(volume.centre))?;
        sources.push(shape.with_role(Role::AreaVolume)?.with_area(volume.area.into())?);
    }
    let workers = Workers::none();
    let finder =
        Pathfinder::new(Bake::new(&sources).run(AgentSize::default(), &workers)?, &workers);
    let peer_mesh = peer::NavMesh::with_volumes(&houses, &volumes, &peer::Settings::REFERENCE)?;
    let mut search = peer::Search::new(&peer_mesh)?;

    let dry = Filter::ALL.with_mask(!(1 << WATER));
    let pairs = connected_pairs(&finder, dry, random)?;
    // Detour's estimate is only a lower bound if nothing costs less than 1.
    let by_road = Filter::ALL.with_cost(0, 2.0)?.with_cost(WATER.into(), 2.0)?;
    let filters = [
        ("Default", Filter::ALL),
        ("Water closed", dry),
        ("Water at ten times the cost", Filter::ALL.with_cost(WATER.into(), 10.0)?),
        ("Roads at half cost", by_road),
    ];
    for (name, filter) in filters {
        let mut options = PathOptions::default();
        options.filter = filter;
        search.set_filter(filter.mask(), filter.costs());
        let own_lengths = || -> Result<Vec<Option<f32>>> {
            let length = |&[start, goal]: &[Vec3; 2]| {
                let path = finder.find_path(start, goal, &options)?;
                Ok((path.status == PathStatus::Complete).then_some(path.length))
            };
            pairs.iter().map(length).collect()
        };
        let mut peer_lengths =
            || -> Result<Vec<_>> { Ok(pairs.iter().map(|pair| search.length(pair)).collect()) };
        let (first, first_time) = timed(own_lengths)?;
        let lengths = [first, peer_lengths()?];
        let [own, peer] =
            medians(rounds, || Ok([timed(own_lengths)?.1, timed(&mut peer_lengths)?.1]))?;
        let shared =
            || lengths[0].iter().zip(&lengths[1]).filter_map(|(&own, &peer)| Some([own?, peer?]));
        let each = |seconds: f64| figure(seconds * 1e6 / PAIRS as f64);
        table.add([
            name.into(),
            each(own),
            each(peer),
            ratio(peer / own),
            each(first_time),
            both([0, 1], |side| {
                percentage(lengths[side].iter().flatten().count() as f64 / PAIRS as f64)
            }),
            both([0, 1], |side| format!("{:.1}", mean(shared().map(|pair| pair[side].into())))),
        ]);
    }
    Ok(table)
}

/// Flat ground with a turned house to every 200 m², and a pond to every 20,000.
pub fn town(random: &mut Random) -> (Mesh, Vec<Volume>) {
    let mut between = |low: f32, high: f32| low + (high - low) * random.next_fraction() as f32;
    let (mut mesh, mut volumes) = (Mesh::default(), Vec::new());
    mesh.add_floor(Vec2::ZERO, Vec2::splat(SIDE), 0.0);
    for _ in 0..(SIDE * SIDE / 200.0) as usize {
        let centre = vec3(between(0.0, SIDE), 2.0, between(0.0, SIDE));
        mesh.add_turned_box(
            centre,
            vec3(between(2.0, 5.0), 2.0, between(2.0, 5.0)),
            between(0.0, PI),
        );
    }
    for across in (ROAD_SPACING / 2..SIDE as usize).step_by(ROAD_SPACING) {
        let (centre, half) =
            (vec3(across as f32, 0.0, SIDE / 2.0), vec3(ROAD_WIDTH, 2.0, SIDE) / 2.0);
        for turn in [|own: Vec3| own, |own: Vec3| vec3(own.z, own.y, own.x)] {
            volumes.push(Volume {
                centre: turn(centre),
                half_extents: turn(half),
                area: ROAD,
                is_round: false,
            });
        }
    }
    for _ in 0..(SIDE * SIDE / 20_000.0) as usize {
        let (centre, radius) =
            (vec3(between(0.0, SIDE), 0.0, between(0.0, SIDE)), between(8.0, 25.0));
        volumes.push(Volume {
            centre,
            half_extents: vec3(radius, 1.0, radius),
            area: WATER,
            is_round: true,
        });
    }
    (mesh, volumes)
}

/// Random places on the ground that a path joins under `filter`.
fn connected_pairs(
    finder: &Pathfinder,
    filter: Filter,
    random: &mut Random,
) -> Result<Vec<[Vec3; 2]>> {
    let (mut options, mut pairs) = (PathOptions::default(), Vec::new());
    options.filter = filter;
    while pairs.len() < PAIRS {
        let mut place =
            || finder.mesh().random_point(random, &filter).context("there is no ground");
        let [start, goal] = [place()?, place()?];
        if start.y < 1.0 && finder.is_reachable(start, goal, &options)? {
            pairs.push([start, goal]);
        }
    }
    Ok(pairs)
}

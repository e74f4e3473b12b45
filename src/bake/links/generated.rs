//! The links of a whole navmesh by squares of the ground plane, and which of them an edit renews.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::sites::{Takeoff, find_takeoffs};
use super::{Leap, LinkSettings, Search};
use crate::bake::SourceIndex;
use crate::error::Result;
use crate::geometry::LocalBounds;
use crate::geometry::plan::floor_to_integer;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{Link, NavMesh, TileRange};
use crate::resumable::JobContext;
use crate::stored::stored;

/// A function of the navmesh and the sources, however they came about. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct GeneratedLinks {
    /// The leaps that start in each square, in the order of their takeoffs.
    squares: TileMap<Arc<[Leap]>>,
}

/// Of two leaps that are the same, the one whose square has the lower colour is kept. Neighbours
/// differ in colour, so a change reaches three squares at most.
fn colour(square: TileCoordinate) -> i32 {
    (square.z & 1) << 1 | square.x & 1
}

fn neighbours(TileCoordinate { x, z }: TileCoordinate) -> impl Iterator<Item = TileCoordinate> {
    (0..9).filter_map(move |n| {
        Some(TileCoordinate { x: x.checked_add(n % 3 - 1)?, z: z.checked_add(n / 3 - 1)? })
    })
}

impl GeneratedLinks {
    /// Follows changes to the mesh and the sources within some boxes, or with `None`, anywhere.
    /// Returns the squares whose links may have changed, in order.
    pub async fn update(
        &mut self,
        mesh: &NavMesh,
        sources: &SourceIndex,
        changed: Option<&[LocalBounds]>,
        settings: &LinkSettings,
        context: JobContext<'_>,
    ) -> Result<Vec<TileCoordinate>> {
        if [settings.drop_height, settings.jump_distance, settings.jump_height] == [0.0; 3] {
            return Ok(Vec::new());
        }
        let search = Search::new(mesh, settings);
        let (side, margin) = (search.square_side(), Vec3::splat(search.influence() as f32));
        let ranges: Vec<TileRange> = changed.map_or(vec![TileRange::ALL], |boxes| {
            boxes.iter().map(|bounds| TileRange::under(&bounds.grown(margin), side)).collect()
        });
        let takeoffs = find_takeoffs(mesh, &ranges, side, settings.spacing, context.part(0.0, 0.1));
        let takeoffs: Vec<(TileCoordinate, Vec<Takeoff>)> = takeoffs.await?.into_iter().collect();
        let leap =
            |scratch: &mut _, index: usize| search.leaps(&takeoffs[index].1, sources, scratch);
        let found = context.part(0.1, 0.9).map(takeoffs.len(), leap).await?;

        let mut stale = BTreeSet::new();
        let mut renewed: BTreeMap<TileCoordinate, Vec<Leap>> = BTreeMap::new();
        for &range in &ranges {
            renewed.extend(self.squares.within(range).map(|(square, _)| (square, Vec::new())));
        }
        let found = takeoffs.iter().map(|own| own.0).zip(found);
        renewed.extend(found.filter(|(_, leaps)| !leaps.is_empty()));
        stale.extend(renewed.keys().map(|&square| (colour(square), square)));

        let (mut differing, count) = (Vec::new(), stale.len() as f32);
        while let Some((_, square)) = stale.pop_first() {
            context.report(1.0 - 0.1 * (stale.len() as f32 / count).min(1.0))?;
            let mut leaps = renewed.remove(&square).unwrap_or_else(|| self.leaps(square).to_vec());
            self.keep_distinct(square, &mut leaps, &search);
            let work = 1 + 2 * leaps.len() as u64;
            if leaps != self.leaps(square) {
                match leaps.is_empty() {
                    true => self.squares.remove(square),
                    false => self.squares.insert(square, leaps.into()),
                };
                let later = neighbours(square).filter(|&other| colour(other) > colour(square));
                let later = later.filter(|&other| self.squares.get(other).is_some());
                stale.extend(later.map(|other| (colour(other), other)));
                differing.push(square);
            }
            context.spend(work).await;
        }
        differing.sort_unstable();
        Ok(differing)
    }

    fn leaps(&self, square: TileCoordinate) -> &[Leap] {
        self.squares.get(square).map_or(&[], |leaps| leaps)
    }

    pub fn links_in(&self, square: TileCoordinate, area: u32) -> impl Iterator<Item = Link> {
        let kept = self.leaps(square).iter().filter(|leap| leap.is_kept);
        kept.map(move |leap| Link {
            two_way: leap.two_way,
            area,
            arc_height: leap.arc_height,
            ..Link::new(leap.start, leap.end)
        })
    }

    /// Keeps the first of the leaps that join the same ground at about the same place.
    fn keep_distinct(&self, square: TileCoordinate, leaps: &mut [Leap], search: &Search) {
        let cell = |leap: &Leap| {
            let middle = leap.start.midpoint(leap.end) / search.same_place;
            let [x, z] = [middle.x, middle.z].map(|value| floor_to_integer(f64::from(value)));
            TileCoordinate { x, z }
        };
        let mut kept: BTreeMap<TileCoordinate, Vec<[Vec3; 2]>> = BTreeMap::new();
        let keep = |kept: &mut BTreeMap<_, Vec<_>>, leap: &Leap| {
            let known = kept.entry(cell(leap)).or_default();
            known.push([leap.start, leap.end]);
            known.extend(leap.two_way.then_some([leap.end, leap.start]));
        };
        for other in neighbours(square).filter(|&other| colour(other) < colour(square)) {
            self.leaps(other)
                .iter()
                .filter(|leap| leap.is_kept)
                .for_each(|leap| keep(&mut kept, leap));
        }
        for leap in leaps {
            let is_known = |ends: [Vec3; 2]| {
                let mut others =
                    neighbours(cell(leap)).filter_map(|cell| kept.get(&cell)).flatten();
                others.any(|&other| search.is_same(ends, other))
            };
            leap.is_kept = !is_known([leap.start, leap.end])
                || (leap.two_way && !is_known([leap.end, leap.start]));
            if leap.is_kept {
                keep(&mut kept, leap);
            }
        }
    }
}

stored! { struct GeneratedLinks { 1 squares } }
stored! { struct Leap { 1 start, 2 end, 3 two_way, 4 is_kept, 5 arc_height = 0.0 } }

//! Bakes again the tiles round some changes, from only the sources that are near them.

use std::sync::Arc;

use glam::Vec3;

use super::{AgentSize, Bake, Part, Source, SourceIndex};
use crate::error::{ErrorKind, Result};
use crate::navmesh::tile::Tile;
use crate::navmesh::{Layout, TileRange};
use crate::resumable::{JobContext, finish};

/// With this many clusters, threads take whole clusters and not only the tiles of one.
const MIN_PARALLEL_CLUSTERS: usize = 4;

/// Tiles that take the place of all that a navmesh has in some ranges.
pub(crate) struct Rebaked {
    pub ranges: Vec<TileRange>,
    /// By agent size.
    pub tiles: Vec<Vec<Arc<Tile>>>,
}

impl Bake<'_> {
    /// The tiles in these ranges, for navmeshes with these layouts.
    pub(crate) async fn rebake(
        &self,
        sources: &SourceIndex,
        ranges: Vec<TileRange>,
        sizes: &[AgentSize],
        layouts: &[Layout],
        context: JobContext<'_>,
    ) -> Result<Rebaked> {
        let clusters = cluster(ranges);
        let mut baked = Vec::new();
        if context.workers.count() > 0 && clusters.len() >= MIN_PARALLEL_CLUSTERS {
            let silent = context.part(0.0, 0.0);
            let bake = |(): &mut (), index: usize| {
                Ok((finish(self.bake_cluster(sources, sizes, &clusters[index], silent)), 0))
            };
            baked = context.map(clusters.len(), bake).await?;
        } else {
            for (index, ranges) in clusters.iter().enumerate() {
                let context = context.nth_part(index, clusters.len());
                context.report(0.0)?;
                baked.push(self.bake_cluster(sources, sizes, ranges, context).await);
            }
        }
        let mut tiles = vec![Vec::new(); sizes.len()];
        for parts in baked {
            for ((part, layout), tiles) in parts?.into_iter().zip(layouts).zip(&mut tiles) {
                layout.check_same(&part.layout)?;
                tiles.extend(part.tiles);
            }
        }
        Ok(Rebaked { ranges: clusters.concat(), tiles })
    }

    /// There are no parts if there is no ground.
    async fn bake_cluster(
        &self,
        sources: &SourceIndex,
        sizes: &[AgentSize],
        ranges: &[TileRange],
        context: JobContext<'_>,
    ) -> Result<Vec<Part>> {
        let margin = Vec3::splat(self.margin(sizes)? + self.settings.cell_size);
        let boxes =
            ranges.iter().map(|range| range.bounds(self.settings.tile_side()).grown(margin));
        let near: Vec<Source> = match sources.is_mixed() {
            // The bake refuses them, and names two.
            true => sources.iter().cloned().collect(),
            false => sources.near(boxes).into_iter().cloned().collect(),
        };
        if !near.iter().any(Source::bounds_the_level) {
            return Ok(Vec::new());
        }
        match self.bake_tiles(near, sizes, ranges, context).await {
            Err(error) if error.kind() == ErrorKind::EmptyBake => Ok(Vec::new()),
            baked => baked,
        }
    }
}

/// Groups ranges that overlap, so that nothing is spent on the ground between distant changes.
fn cluster(mut ranges: Vec<TileRange>) -> Vec<Vec<TileRange>> {
    ranges.sort_unstable_by_key(|range| (range.min(), range.max()));
    ranges.dedup();
    let mut clusters: Vec<(TileRange, Vec<TileRange>)> = Vec::new();
    for range in ranges {
        match clusters.iter_mut().rfind(|(whole, _)| whole.intersection(&range).is_some()) {
            Some((whole, members)) => {
                *whole = whole.union(&range);
                members.push(range);
            }
            None => clusters.push((range, vec![range])),
        }
    }
    clusters.into_iter().map(|(_, members)| members).collect()
}

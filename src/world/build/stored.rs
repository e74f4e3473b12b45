//! Builds in snapshots. Version 1 stored whole lists where there are now slots and changes.

use std::sync::Arc;

use super::link_slots::SlotChanges;
use super::recipe::check_kinds;
use super::{BuildInput, Built, Changes, Contents, Edits, Foundation, Layer, LinkSlots};
use crate::bake::{Carved, Obstacle, Source};
use crate::error::Result;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{Link, NavMesh};
use crate::path::{Pathfinder, WiderPathfinders};
use crate::stored::{Reader, Stored, Writer, require, stored};
use crate::world::LinkHandle;

stored! { struct Layer { 1 base, 2 carved, 3 generated, 4 links, 5 joined } }
stored! {
    struct Contents {
        1 sources, 2 obstacles, 3 links, 4 are_unknown, 5 pieces, 6 props,
        7 edited_tiles = Default::default(),
    }
}

impl Stored for Built {
    fn write(&self, writer: &mut Writer) {
        let Self { recipe, layers, contents, tiles_rebuilt, refusal } = self;
        writer.field(1, recipe);
        writer.field(6, tiles_rebuilt);
        writer.field(7, layers);
        writer.field(8, contents);
        writer.field(9, refusal);
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let recipe = reader.field(1, "Built")?;
        let old_layers =
            reader.newer_field(2)?.map(|bases| read_layers(bases, reader)).transpose()?;
        let tiles_rebuilt = reader.field(6, "Built")?;
        let (layers, contents): (Vec<Layer>, _) = match old_layers {
            Some(layers) => (layers, Contents { are_unknown: true, ..Contents::default() }),
            None => (reader.field(7, "Built")?, reader.field(8, "Built")?),
        };
        let refusal = reader.newer_field(9)?.flatten();
        reader.end_record()?;
        let bases: Vec<_> = layers.iter().map(|layer| layer.base.clone()).collect();
        check_kinds(&bases, &recipe).map(|()| Self {
            recipe,
            layers,
            contents,
            tiles_rebuilt,
            refusal,
        })
    }
}

/// In version 1, each pathfinder has the links with handles, and then its generated ones.
fn read_layers(bases: Vec<Arc<NavMesh>>, reader: &mut Reader) -> Result<Vec<Layer>> {
    let carved: Vec<Carved> = reader.field(3, "Built")?;
    let generated: Vec<Vec<Link>> = reader.field(4, "Built")?;
    let handles: Vec<LinkHandle> = reader.field(5, "Built")?;
    require(
        [carved.len(), generated.len()] == [bases.len(); 2],
        "a build lacks some of its parts",
    )?;
    let (mut shared, changes) = (LinkSlots::default(), &mut SlotChanges::new());
    // No call can give this link, so the next build puts the real one in its slot.
    let unknown = Link::new(glam::Vec3::splat(1e14), glam::Vec3::splat(1e14));
    for handle in handles {
        shared.set_link(handle.slot(), [(handle, unknown)].into_iter(), changes)?;
    }
    let layer = |((base, carved), generated): ((_, _), Vec<Link>)| {
        let mut links = shared.clone();
        links.set_generated(TileCoordinate::default(), generated.into_iter(), changes)?;
        Ok(Layer { base, joined: None, carved, generated: None, links })
    };
    bases.into_iter().zip(carved).zip(generated).map(layer).collect()
}

impl Stored for BuildInput {
    fn write(&self, writer: &mut Writer) {
        let Self {
            foundation,
            changes,
            previous,
            previous_pathfinders,
            previous_wider,
            is_budgeted,
            known_ground: _,
        } = self;
        writer.field(1, foundation);
        writer.field(3, previous);
        writer.field(4, previous_pathfinders);
        writer.field(9, changes);
        writer.field(10, is_budgeted);
        writer.field(11, previous_wider);
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let foundation: Option<Foundation> = reader.field(1, "BuildInput")?;
        let old_edits: Option<Edits> = reader.newer_field(2)?;
        let previous = reader.field(3, "BuildInput")?;
        let previous_pathfinders: Vec<Pathfinder> = reader.field(4, "BuildInput")?;
        let changes = match old_edits {
            Some(mut edits) => {
                foundation.iter().for_each(|_| edits.forget_ground());
                read_changes(edits, reader)?
            }
            None => reader.field(9, "BuildInput")?,
        };
        let is_budgeted = reader.newer_field(10)?.unwrap_or(false);
        let previous_wider: WiderPathfinders = reader.newer_field(11)?.unwrap_or_default();
        previous_wider.check_stored(&previous_pathfinders)?;
        reader.end_record()?;
        foundation.as_ref().map_or(Ok(()), Foundation::check)?;
        Ok(Self {
            foundation,
            changes,
            previous,
            previous_pathfinders,
            previous_wider,
            is_budgeted,
            known_ground: None,
        })
    }
}

/// In version 1, a build has all obstacles and links, and all sources if it needs any.
fn read_changes(Edits { tiles, changed, .. }: Edits, reader: &mut Reader) -> Result<Changes> {
    let sources: Vec<Source> = reader.field(6, "BuildInput")?;
    let obstacles: Vec<Obstacle> = reader.field(7, "BuildInput")?;
    let links: Vec<(LinkHandle, Link)> = reader.field(8, "BuildInput")?;
    Ok(Changes {
        tiles,
        changed,
        sources: (0..).zip(sources.into_iter().map(Some)).collect(),
        obstacles: (0..).zip(obstacles.into_iter().map(Some)).collect(),
        links: links.into_iter().map(|link| (link.0.slot(), Some(link))).collect(),
        has_unknown_slots: true,
        ..Changes::default()
    })
}

//! What has changed on a surface since its last build.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::bake::{Obstacle, Piece, Source};
use crate::geometry::LocalBounds;
use crate::navmesh::{Link, NavMesh, TileRange};
use crate::stored::stored;
use crate::world::edits::Placed;
use crate::world::handles::Table;
use crate::world::{LinkHandle, SurfaceHandle, World};

#[derive(Clone)]
pub(in crate::world) enum TileEdit {
    Load(usize, Arc<NavMesh>),
    Unload(TileRange),
}

impl PartialEq for TileEdit {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Load(kind, part), Self::Load(other_kind, other)) => {
                kind == other_kind && Arc::ptr_eq(part, other)
            }
            (Self::Unload(range), Self::Unload(other)) => range == other,
            _ => false,
        }
    }
}

/// A log of the edits that have not taken effect.
#[derive(Clone, Default)]
pub(in crate::world) struct Edits {
    pub tiles: Vec<TileEdit>,
    /// Where sources were and are.
    pub changed: Vec<LocalBounds>,
    /// Each range that was unloaded, and how many of those came before it.
    pub unloads: Vec<(TileRange, u32)>,
    /// The slots of the handles of those that were added, changed or removed.
    pub sources: BTreeSet<u32>,
    pub obstacles: BTreeSet<u32>,
    pub links: BTreeSet<u32>,
    pub pieces: BTreeSet<u32>,
    /// Those of `sources` that were edited after the last request for new navmeshes.
    pub props: BTreeSet<u32>,
}

impl Edits {
    pub fn append(&mut self, later: &Self) {
        let Self { tiles, changed, unloads, sources, obstacles, links, pieces, props } = later;
        let earlier = self.changed.len() as u32;
        let shifted = unloads.iter().map(|&(range, count)| (range, count.saturating_add(earlier)));
        self.unloads.extend(shifted);
        self.tiles.extend_from_slice(tiles);
        self.changed.extend_from_slice(changed);
        self.sources.extend(sources);
        self.obstacles.extend(obstacles);
        self.links.extend(links);
        self.pieces.extend(pieces);
        self.props.extend(props);
    }

    pub fn unload(&mut self, range: TileRange) {
        self.tiles.push(TileEdit::Unload(range));
        self.unloads.push((range, self.changed.len() as u32));
    }

    /// New navmeshes take the place of whatever was done to the old ones.
    pub fn forget_ground(&mut self) {
        self.tiles.clear();
        self.changed.clear();
        self.unloads.clear();
        self.props.clear();
    }
}

/// The edits that one build is given: what each slot of a handle now holds, in the surface's space.
#[derive(Default, PartialEq)]
pub(in crate::world) struct Changes {
    pub tiles: Vec<TileEdit>,
    pub changed: Vec<LocalBounds>,
    pub unloads: Vec<(TileRange, u32)>,
    pub sources: Vec<(u32, Option<Source>)>,
    pub obstacles: Vec<(u32, Option<Obstacle>)>,
    pub links: Vec<(u32, Option<(LinkHandle, Link)>)>,
    pub pieces: Vec<(u32, Option<Piece>)>,
    pub props: Vec<u32>,
    /// A build in a version 1 snapshot has all that it needs, but in made-up slots.
    pub has_unknown_slots: bool,
}

impl World {
    /// Looks up what a log names.
    pub(in crate::world) fn changes(&self, surface: SurfaceHandle, mut edits: Edits) -> Changes {
        let built = self.surfaces.get(surface).ok().and_then(|own| own.built.as_ref());
        if let Some(contents) = built.map(|own| &own.contents).filter(|own| own.are_unknown) {
            edits.sources.extend(self.sources.iter().map(|(handle, _)| handle.slot()));
            edits.obstacles.extend(self.obstacles.iter().map(|(handle, _)| handle.slot()));
            edits.links.extend(self.links.iter().map(|(handle, _)| handle.slot()));
            edits.links.extend(contents.links.iter().map(|(slot, _)| slot));
        }
        let link = |slot: u32| {
            let own = self.links.in_slot(slot).filter(|own| own.1.surfaces == [surface; 2]);
            (slot, own.map(|(handle, record)| (handle, record.link)))
        };
        Changes {
            tiles: edits.tiles,
            changed: edits.changed,
            unloads: edits.unloads,
            sources: look_up(&self.sources, surface, edits.sources),
            obstacles: look_up(&self.obstacles, surface, edits.obstacles),
            links: edits.links.into_iter().map(link).collect(),
            pieces: look_up(&self.pieces, surface, edits.pieces),
            props: edits.props.into_iter().collect(),
            has_unknown_slots: false,
        }
    }
}

fn look_up<const KIND: u8, T: Clone>(
    table: &Table<KIND, Placed<T>>,
    surface: SurfaceHandle,
    slots: BTreeSet<u32>,
) -> Vec<(u32, Option<T>)> {
    let item = |slot| table.in_slot(slot).filter(|own| own.1.surface == surface);
    slots.into_iter().map(|slot| (slot, item(slot).map(|own| own.1.item.clone()))).collect()
}

stored! { enum TileEdit { 0 Load(1 agent_type, 2 part), 1 Unload(1 range) } }
stored! {
    struct Edits {
        1 tiles, 2 changed, 3 sources = BTreeSet::new(), 4 obstacles = BTreeSet::new(),
        5 links = BTreeSet::new(), 6 pieces = BTreeSet::new(), 7 props = BTreeSet::new(),
        8 unloads = Vec::new(),
    }
}
stored! {
    struct Changes {
        1 tiles, 2 changed, 3 sources, 4 obstacles, 5 links, 6 has_unknown_slots, 7 pieces, 8 props,
        9 unloads,
    }
}

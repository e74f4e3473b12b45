//! The sources that a surface has given the world, so that a bake need change only what differs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::Affine3A;
use godot::prelude::*;
use wayfold::geometry::Pose;
use wayfold::world::{SourceHandle, SurfaceHandle, World};

use super::scan::{Found, Placed};
use super::tile_map::{TileReader, TileUse};
use super::tile_watch::{Chunk, TileWatch};
use crate::complaint::{Fault, Outcome, name_of};

/// The share of a coordinate by which the rounding of transforms may change it.
const ROUNDING: f32 = 1e-6;

/// A node, and for a tile map the chunk.
pub type Key = (InstanceId, Option<Chunk>);

/// What some nodes are to give from now on, in the surface's space and in the scene's order.
pub type Changes = Vec<(Key, Rc<[Placed]>)>;

#[derive(Clone)]
struct Group {
    placed: Rc<[Placed]>,
    handles: Vec<SourceHandle>,
}

/// A clone shares its contents until one of them changes.
#[derive(Clone, Default)]
pub struct Given {
    groups: Rc<BTreeMap<Key, Group>>,
    /// Sources that came with a saved game, whose nodes are not known.
    pub unknown: Vec<SourceHandle>,
}

impl Given {
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    pub fn has(&self, key: &Key) -> bool {
        self.groups.contains_key(key)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.groups, &other.groups)
    }

    pub fn handles(&self) -> impl Iterator<Item = SourceHandle> {
        self.groups.values().flat_map(|group| &group.handles).chain(&self.unknown).copied()
    }

    pub fn clear(&mut self, world: &mut World) {
        self.handles().for_each(|source| drop(world.remove_source(source)));
        *self = Self::default();
    }

    /// Leaves out the changes that would change nothing.
    pub fn sift(&self, changes: &mut Changes) {
        let is_same = |old: &Placed, new: &Placed| {
            is_same_place(old.place, new.place) && old.source == new.source
        };
        changes.retain(|(key, new)| {
            let old = self.groups.get(key).map_or(&[][..], |group| &group.placed);
            old.len() != new.len() || !old.iter().zip(&**new).all(|(old, new)| is_same(old, new))
        });
    }

    /// Adds to `undo` the changes that take these back, even if it fails part way.
    pub fn apply(
        &mut self,
        world: &mut World,
        surface: SurfaceHandle,
        changes: Changes,
        undo: &mut Changes,
    ) -> Outcome {
        let (pose, groups) =
            (world.surface_settings(surface)?.pose, Rc::make_mut(&mut self.groups));
        // The world takes sources in its own space.
        world.set_surface_pose(surface, Pose::IDENTITY)?;
        let outcome = changes.into_iter().try_for_each(|(key, placed)| {
            let old = groups.remove(&key);
            old.iter().flat_map(|old| &old.handles).for_each(|&own| drop(world.remove_source(own)));
            undo.push((key, old.map_or(Rc::default(), |old| old.placed)));
            for Placed { source, place } in &*placed {
                let handle = world.add_source(surface, source.clone().with_transform(*place)?)?;
                let group = || Group { placed: placed.clone(), handles: Vec::new() };
                groups.entry(key).or_insert_with(group).handles.push(handle);
            }
            Ok(())
        });
        Ok(world.set_surface_pose(surface, pose).and(outcome)?)
    }
}

fn is_same_place(old: Affine3A, new: Affine3A) -> bool {
    // A surface may stand far from the origin, so a millimetre is always allowed.
    let slack = (ROUNDING * old.translation.abs().max_element()).max(1e-3);
    old.translation.abs_diff_eq(new.translation, slack)
        && old.matrix3.abs_diff_eq(new.matrix3, 10.0 * ROUNDING)
}

/// The tile maps that the last scan found, in the surface's space.
#[derive(Default)]
pub struct TileMaps(Vec<(TileUse, TileWatch)>);

impl TileMaps {
    pub fn expire(&mut self) {
        self.0.iter_mut().for_each(|(_, watch)| watch.expire());
    }

    /// The width of the narrowest corridor of one tile.
    pub fn corridor_width(&self) -> Option<f32> {
        let width = |(own, watch): &(TileUse, TileWatch)| own.corridor_width(&watch.layer()?);
        self.0.iter().filter_map(width).reduce(f32::min)
    }

    /// Watches these layers from now on, and no others.
    pub fn adopt(&mut self, found: &Found, to_local: Affine3A) {
        let mut earlier: BTreeMap<_, _> = self.0.drain(..).map(|own| (own.0.layer, own)).collect();
        for (layer, own) in &found.layers {
            let new = TileUse { place: to_local * own.place, ..*own };
            let is_same = |old: &TileUse| {
                is_same_place(old.place, new.place) && TileUse { place: new.place, ..*old } == new
            };
            self.0.push(match earlier.remove(&own.layer) {
                Some(known) if is_same(&known.0) => known,
                Some((_, mut watch)) => {
                    watch.expire();
                    (new, watch)
                }
                None => (new, TileWatch::new(layer)),
            });
        }
    }

    /// Whether any cell may have changed since the last look.
    pub fn have_changed(&mut self) -> bool {
        self.0.iter_mut().filter_map(|(_, watch)| watch.look(false).pop_first()).count() > 0
    }

    /// Reads the chunks that may have changed.
    pub fn changes(&mut self, is_urgent: bool) -> Outcome<Changes> {
        let mut changes = Changes::new();
        for (own, watch) in &mut self.0 {
            let chunks = watch.look(is_urgent);
            let Some(layer) = watch.layer().filter(|_| !chunks.is_empty()) else { continue };
            let mut reader = TileReader::new(&layer, *own);
            for chunk in chunks {
                let name = || name_of(&layer.clone().upcast());
                let placed = reader
                    .read(chunk)
                    .map_err(|Fault(text)| Fault(format!("{}: {text}", name())))?;
                changes.push(((own.layer, Some(chunk)), placed.into()));
            }
        }
        Ok(changes)
    }
}

/// All that a scan has found, and the removal of what it has not found again.
pub fn changes_for(
    found: Found,
    to_local: Affine3A,
    maps: &mut TileMaps,
    given: &Given,
) -> Outcome<Changes> {
    maps.adopt(&found, to_local);
    let nodes =
        found.groups.iter().map(|group| group.0).chain(found.layers.iter().map(|own| own.1.layer));
    let present: BTreeSet<InstanceId> = nodes.collect();
    let gone = given.groups.keys().filter(|key| !present.contains(&key.0));
    let mut changes: Changes = gone.map(|&key| (key, Rc::default())).collect();
    for (node, placed) in found.groups {
        let local = |own: Placed| Placed { place: to_local * own.place, ..own };
        changes.push(((node, None), placed.into_iter().map(local).collect()));
    }
    changes.extend(maps.changes(true)?);
    given.sift(&mut changes);
    Ok(changes)
}

//! `WayfoldTileRegion2D`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use wayfold::navmesh::ImportSettings;
use wayfold::world::{PieceHandle, SurfaceHandle};

use super::Polygons;
use crate::area_types::Terms;
use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::fixtures::has_moved;
use crate::realm::{Realm, with_realm};
use crate::rollback::{Held, Past};
use crate::runtime::{Frame, Member};
use crate::server::edge_connection_margin;
use crate::space::{Point, Space, affine_2d, affine_of};
use crate::surface::{Chunk, TileWatch, cells_of, layers_of, navigation_rings};

const SPACE: Space = Space::Two;

/// The convex polygons of one kind of tile, each with the navigation layers that have it.
type Rings = Vec<(Vec<Vec2>, u32)>;

/// What the world has of one layer. A clone shares its pieces until one of them changes.
#[derive(Clone, Default)]
struct Placed {
    /// Its surface, and its transform in that.
    place: Option<(SurfaceHandle, Affine3A)>,
    /// With a digest of the polygons.
    pieces: Rc<BTreeMap<Chunk, (PieceHandle, u64)>>,
    /// The area type of each set of layers that its tiles have.
    areas: BTreeMap<u32, u32>,
}

impl Placed {
    fn held(&self) -> impl Iterator<Item = Held> {
        self.pieces.values().map(|&(piece, _)| Held::Piece(piece))
    }

    fn clear(&mut self, realm: &mut Realm) {
        std::mem::take(self).held().for_each(|held| held.remove(realm));
    }

    fn follow(
        &mut self,
        realm: &mut Realm,
        node: &Gd<Node>,
        layer: &Gd<TileMapLayer>,
        watch: &mut TileWatch,
    ) -> Outcome {
        let surface = realm.home_of_region(node, None)?;
        let place =
            affine_of(realm.pose(surface)).inverse() * affine_2d(layer.get_global_transform());
        let mut keeps_area =
            |(&layers, &area)| realm.claim_area(Terms { layers, cost: 1.0 }) == Ok(area);
        let is_current = self.areas.iter().all(&mut keeps_area)
            && self.place.is_some_and(|old| old.0 == surface && !has_moved(old.1, place, SPACE));
        if !is_current {
            self.clear(realm);
            self.place = Some((surface, place));
            watch.expire();
        }
        let (mut kinds, mut outcome) = (HashMap::new(), Ok(()));
        for chunk in watch.look(false) {
            let polygons = self.read(realm, layer, chunk, &mut kinds);
            outcome = outcome.and(polygons.and_then(|own| self.replace(realm, node, chunk, &own)));
        }
        outcome
    }

    fn read(
        &mut self,
        realm: &mut Realm,
        layer: &Gd<TileMapLayer>,
        chunk: Chunk,
        kinds: &mut HashMap<(InstanceId, i32), Rings>,
    ) -> Outcome<Polygons> {
        let mut polygons = Polygons::default();
        let Some((set, (_, place))) =
            layer.get_tile_set().filter(|_| layer.is_enabled()).zip(self.place)
        else {
            return Ok(polygons);
        };
        for cell in cells_of(chunk) {
            let Some(data) = layer.get_cell_tile_data(cell) else { continue };
            let (turns, middle) =
                (layer.get_cell_alternative_tile(cell), layer.map_to_local(cell).to_world());
            let rings = kinds
                .entry((data.instance_id(), turns))
                .or_insert_with(|| navigation_rings(&set, &data, turns));
            for (ring, layers) in rings.iter().filter(|(ring, _)| ring.len() >= 3) {
                let area = realm.claim_area(Terms { layers: *layers, cost: 1.0 })?;
                self.areas.insert(*layers, area);
                let first = polygons.vertices.len() as u32;
                let corner =
                    |at: &Vec2| place.transform_point3(middle + Vec3::new(at.x, 0.0, at.y));
                polygons.vertices.extend(ring.iter().map(corner));
                polygons.corners.push((first..first + ring.len() as u32).collect());
                polygons.areas.push(area as u8);
            }
        }
        Ok(polygons)
    }

    fn replace(
        &mut self,
        realm: &mut Realm,
        node: &Gd<Node>,
        chunk: Chunk,
        polygons: &Polygons,
    ) -> Outcome {
        let Some((surface, _)) = self.place else { return Ok(()) };
        let digest = polygons.digest();
        if self.pieces.get(&chunk).is_some_and(|old| old.1 == digest) {
            return Ok(());
        }
        let mut settings = ImportSettings::default();
        settings.weld_distance *= SPACE.metre();
        settings.agent_radius *= SPACE.metre();
        settings.agent_height *= SPACE.metre();
        let margin = edge_connection_margin(node, None, SPACE);
        let added = polygons.add_to(realm, (node.instance_id(), surface), settings, margin)?;
        let pieces = Rc::make_mut(&mut self.pieces);
        pieces.remove(&chunk).inspect(|old| Held::Piece(old.0).remove(realm));
        pieces.extend(added.map(|piece| (chunk, (piece, digest))));
        Ok(())
    }
}

impl Polygons {
    fn digest(&self) -> u64 {
        use std::hash::{DefaultHasher, Hash, Hasher};
        let mut hasher = DefaultHasher::new();
        self.vertices
            .iter()
            .for_each(|vertex| vertex.to_array().map(f32::to_bits).hash(&mut hasher));
        (&self.corners, &self.areas).hash(&mut hasher);
        hasher.finish()
    }
}

/// Makes the navigation polygons of a tile map's tiles ground, exactly as Godot's navigation does.
///
/// Put it under a `TileMapLayer` or a `TileMap`. It follows their cells, and joins regions and other
/// tile maps as a `WayfoldRegion2D` does. To keep agents a radius from walls, or for a tile set with
/// no navigation layers, bake the map with a `WayfoldSurface2D` instead.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct WayfoldTileRegion2D {
    /// Whether the tiles are part of the level.
    #[export]
    #[init(val = true)]
    enabled: bool,
    watches: BTreeMap<InstanceId, TileWatch>,
    placed: BTreeMap<InstanceId, Placed>,
    presence: Presence,
    base: Base<Node>,
}

takes_part!(WayfoldTileRegion2D, Node, Vector2, Ground);

impl WayfoldTileRegion2D {
    fn leave(&mut self) {
        self.keep_only(&BTreeSet::new());
    }

    fn keep_only(&mut self, layers: &BTreeSet<InstanceId>) {
        self.watches.retain(|layer, _| layers.contains(layer));
        for (_, mut gone) in self.placed.extract_if(.., |layer, _| !layers.contains(layer)) {
            with_realm(SPACE, |realm| gone.clear(realm));
        }
    }

    fn update(&mut self) -> Outcome {
        let node = self.node();
        let parent =
            node.get_parent().filter(|own| own.is_class("TileMapLayer") || own.is_class("TileMap"));
        let layers = parent.as_ref().filter(|_| self.enabled).map_or(Vec::new(), layers_of);
        self.keep_only(&layers.iter().map(Gd::instance_id).collect());
        if parent.is_none() {
            refuse!("its parent must be a TileMapLayer or a TileMap");
        }
        layers.iter().try_for_each(|layer| {
            let watch =
                self.watches.entry(layer.instance_id()).or_insert_with(|| TileWatch::new(layer));
            let placed = self.placed.entry(layer.instance_id()).or_default();
            with_realm(SPACE, |realm| placed.follow(realm, &node, layer, watch))
        })
    }
}

impl Member for WayfoldTileRegion2D {
    fn before_step(&mut self, _frame: &mut Frame) {
        let (node, outcome) = (self.node(), self.update());
        self.presence.complaint.note(&node, outcome);
    }

    fn past(&self) -> Past {
        Past::of(self.placed.clone()).holding(self.placed.values().flat_map(Placed::held))
    }

    fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
        let past: BTreeMap<InstanceId, Placed> = Past::state(past).unwrap_or_default();
        for (layer, watch) in &mut self.watches {
            let pieces =
                |all: &BTreeMap<_, Placed>| all.get(layer).map(|own| Rc::as_ptr(&own.pieces));
            if pieces(&past) != pieces(&self.placed) {
                watch.expire();
            }
        }
        self.placed = past;
    }

    fn warnings(&self) -> Vec<String> {
        self.presence.warnings()
    }
}

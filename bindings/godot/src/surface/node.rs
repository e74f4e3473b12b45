//! `WayfoldSurface2D` and `WayfoldSurface3D`.

use glam::{Affine3A, Vec3};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use wayfold::bake::{AgentSize, BakeSettings, BakeVolume, LinkSettings, Role};
use wayfold::geometry::LocalBounds;
use wayfold::world::BakeOptions;

use super::ground::{Ground, Recipe};
use super::import::{Imports, import};
use super::queries::Queries;
use super::resource::WayfoldNavMesh;
use super::shapes_2d::{outline, ring};
use super::{Geometry, Scan, Scope};
use crate::complaint::{Outcome, refuse, report};
use crate::mask::Mask;
use crate::rollback::Past;
use crate::runtime::{
    Frame, Member, Phase, Seat, Urgency, is_editor, packed_warnings, settle_ground,
};
use crate::saved_game::Record;
use crate::space::{Point, Space, affine_2d, affine_3d, affine_of, pose_of};

/// Pixels, as in Godot.
const DEFAULT_RADIUS_2D: f32 = 10.0;

macro_rules! surface_class {
    (
        $Class:ident, $Base:ident, $Virtuals:ident, $Notification:ident, $Vector:ident,
        $Points:ident, $layers:ident, $affine:ident, { $($own:tt)* }
    ) => {
        /// Ground that agents walk on.
        ///
        /// Put the level under it. Without a saved `navmesh` it bakes in the background when the
        /// game starts, and agents wait for that. The surface may move: its navmesh, agents,
        /// links and obstacles move with it, with no new bake.
        ///
        /// The metadata `wayfold_area` (0 to 31) gives a node and its descendants an area type,
        /// and `wayfold_ignore` leaves them out. Bodies that move are always left out.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// The result of the last bake or import. Setting it takes effect at once.
            #[export]
            #[var(set)]
            navmesh: Option<Gd<WayfoldNavMesh>>,
            /// Whether it bakes when the game starts, if it has no `navmesh`.
            #[export]
            #[init(val = true)]
            bake_on_start: bool,
            /// The cost of walking in each area type, from 0.001 up. Those not listed cost 1.
            #[export]
            area_costs: PackedFloat32Array,
            /// Whether the navmesh is drawn in the editor.
            #[export]
            #[init(val = true)]
            show_in_editor: bool,
            /// Whether the navmesh is drawn in the game. **Debug > Visible Navigation** draws it too.
            #[export]
            show_in_game: bool,
            /// Where it looks for geometry: one of the `SOURCE_` constants.
            #[export_group(name = "Sources")]
            #[export(enum = (Children, Group, Scene))]
            source: i32,
            /// For `SOURCE_GROUP`: the group whose nodes, with their descendants, are baked.
            #[export]
            #[init(val = StringName::from("wayfold_source"))]
            source_group: StringName,
            /// The physics layers whose colliders are baked.
            #[export($layers)]
            #[init(val = Mask::ALL)]
            collision_mask: Mask,
            $($own)*
            #[init(val = Ground::new($Vector::SPACE))]
            ground: Ground,
            imports: Imports,
            seat: Option<Seat>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// It bakes its descendants.
            #[constant]
            const SOURCE_CHILDREN: i32 = 0;
            /// It bakes the nodes of `source_group` and their descendants.
            #[constant]
            const SOURCE_GROUP: i32 = 1;
            /// It bakes the whole scene, except what is under another surface.
            #[constant]
            const SOURCE_SCENE: i32 = 2;

            /// A bake has ended. If it failed, `get_bake_error` says why.
            #[signal]
            fn bake_finished();
            /// The ground has changed: by a bake, another `navmesh`, an obstacle or a link.
            #[signal]
            fn navmesh_changed();

            #[func]
            fn set_navmesh(&mut self, navmesh: Option<Gd<WayfoldNavMesh>>) {
                self.navmesh = navmesh;
                self.update();
            }

            /// Bakes in the background, from the scene as it is in the next physics frame, and
            /// then emits `bake_finished`. Until then the old navmesh serves. A bake that is running
            /// ends first, and emits it too; `is_baking` is then still true. Once it has been baked
            /// in this run, only the tiles at what has changed are baked again.
            #[func]
            fn bake(&mut self) {
                self.ground.bake();
            }

            /// As `bake`, from the scene as it is now, and it returns once `bake_finished` has come.
            /// Returns whether the bake succeeded.
            #[func(gd_self)]
            fn bake_now(mut this: Gd<Self>) -> bool {
                let handle = this.bind().ground.handle();
                if report(&this.clone().upcast(), handle).is_none() {
                    return false;
                }
                this.bind_mut().bake();
                settle_ground($Vector::SPACE, Urgency::Surface(this.instance_id()));
                this.is_instance_valid() && this.bind().ground.bake_error.is_none()
            }

            /// Stops a bake. No signal follows.
            #[func]
            fn cancel_bake(&mut self) {
                self.ground.cancel_bake();
            }

            /// Whether a bake is under way.
            #[func]
            fn is_baking(&self) -> bool {
                self.ground.progress().is_some()
            }

            /// Whether it has a navmesh, and so can be queried and walked on.
            #[func]
            fn is_baked(&self) -> bool {
                self.ground.is_baked()
            }

            /// How much of the bake is done, from 0 to 1. It is 1 when none is under way.
            #[func]
            fn get_bake_progress(&self) -> f32 {
                self.ground.progress().unwrap_or(1.0)
            }

            /// Why the last bake failed. It is empty if it did not.
            #[func]
            fn get_bake_error(&self) -> GString {
                self.ground.bake_error.as_deref().unwrap_or_default().into()
            }

            /// Adds Godot's own navmeshes to `navmesh`, joined where they touch: a navigation region
            /// where it stands, all regions under a node, or a `NavigationMesh` or
            /// `NavigationPolygon` in this node's space. What is imported again takes the place of
            /// its earlier import. To start afresh, set `navmesh` to null. Returns whether it worked.
            #[func]
            fn import_navigation(&mut self, from: Option<Gd<Object>>) -> bool {
                let found = import(from, $Vector::SPACE, self.place(), self.sizes()[0]);
                let navmesh = found.and_then(|found| self.imports.add(found, &self.navmesh, $Vector::SPACE));
                let Some(navmesh) = report(&self.node(), navmesh) else { return false };
                self.set_navmesh(Some(navmesh));
                true
            }

            /// The cheapest path, in global space; it may cross links to other surfaces. If `to`
            /// cannot be reached, the path ends as near to it as it can. Here and in the other
            /// queries, `clearance` is a distance to keep from walls, if that is more than was baked.
            #[func(gd_self)]
            fn find_path(
                this: Gd<Self>,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Points {
                let path = Self::queries(&this, agent_type, clearance).path(from.to_world(), to.to_world());
                $Vector::pack(&report(&this.clone().upcast(), path).unwrap_or_default())
            }

            /// Prepares a baked surface for queries with these clearances, in place of those that
            /// were last given. They are then as fast as on a bake for that size. No query needs it.
            #[func(gd_self)]
            fn keep_clearances(this: Gd<Self>, clearances: PackedFloat32Array, #[opt(default = 0)] agent_type: u32) {
                report(&this.clone().upcast(), Self::queries(&this, agent_type, 0.0).keep_clearances(clearances.as_slice()));
            }

            /// Whether a path leads all the way. It takes no search.
            #[func(gd_self)]
            fn is_reachable(
                this: Gd<Self>,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> bool {
                let answer = Self::queries(&this, agent_type, clearance).can_reach(from.to_world(), to.to_world());
                report(&this.clone().upcast(), answer).unwrap_or(false)
            }

            /// The nearest point of the navmesh, or `to` itself if there is none. Like every query,
            /// it waits for the first bake if that is still to end.
            #[func(gd_self)]
            fn get_closest_point(
                this: Gd<Self>,
                to: $Vector,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Vector {
                let point = Self::queries(&this, agent_type, clearance).closest_point(to.to_world());
                report(&this.upcast(), point).map_or(to, $Vector::from_world)
            }

            /// Walks in a straight line. If a wall is in the way, the result has its `position`
            /// and `normal`; if not, it is empty.
            #[func(gd_self)]
            fn raycast(
                this: Gd<Self>,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> VarDictionary {
                let hit = Self::queries(&this, agent_type, clearance).raycast(from.to_world(), to.to_world());
                report(&this.clone().upcast(), hit).unwrap_or_default()
            }

            /// Where a body ends up that moves from `from` towards `to`, sliding along walls.
            #[func(gd_self)]
            fn move_along(
                this: Gd<Self>,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Vector {
                Self::point(&this, Self::queries(&this, agent_type, clearance).move_along(from.to_world(), to.to_world()))
            }

            /// The area type at a point, or -1 off the navmesh.
            #[func(gd_self)]
            fn get_area_at(this: Gd<Self>, point: $Vector, #[opt(default = 0)] agent_type: u32) -> i32 {
                report(&this.clone().upcast(), Self::queries(&this, agent_type, 0.0).area_at(point.to_world())).unwrap_or(-1)
            }

            /// Any point of the navmesh, each as likely as the next.
            #[func(gd_self)]
            fn get_random_point(
                this: Gd<Self>,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Vector {
                Self::point(&this, Self::queries(&this, agent_type, clearance).random_point(None))
            }

            /// A point within `radius` of `center` that can be walked to from there.
            #[func(gd_self)]
            fn get_random_point_near(
                this: Gd<Self>,
                center: $Vector,
                radius: f32,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Vector {
                Self::point(&this, Self::queries(&this, agent_type, clearance).random_point(Some((center.to_world(), radius))))
            }

            /// `count` points as from `get_random_point_near`, for little more than the cost of
            /// one. There are none if no ground is within `radius`.
            #[func(gd_self)]
            fn get_random_points_near(
                this: Gd<Self>,
                center: $Vector,
                radius: f32,
                count: i64,
                #[opt(default = 0)] agent_type: u32,
                #[opt(default = 0.0)] clearance: f32,
            ) -> $Points {
                let points = Self::queries(&this, agent_type, clearance).random_points_near(center.to_world(), radius, count);
                $Vector::pack(&report(&this.clone().upcast(), points).unwrap_or_default())
            }
        }

        impl $Class {
            fn node(&self) -> Gd<Node> {
                self.to_gd().upcast()
            }

            fn place(&self) -> Affine3A {
                let base = self.base();
                $affine(if base.is_inside_tree() { base.get_global_transform() } else { base.get_transform() })
            }

            fn queries(this: &Gd<Self>, agent_type: u32, clearance: f32) -> Queries {
                let is_awaited = |own: &Self| own.ground.is_awaited(own.bake_on_start && !is_editor());
                if is_awaited(&this.bind()) {
                    settle_ground($Vector::SPACE, Urgency::FirstBakes);
                }
                Queries { space: $Vector::SPACE, surface: this.bind().ground.handle(), agent_type, clearance }
            }

            fn point(this: &Gd<Self>, point: Outcome<Vec3>) -> $Vector {
                $Vector::from_world(report(&this.clone().upcast(), point).unwrap_or_default())
            }

            fn advance(&mut self, frame: &mut Frame) {
                let (node, recipe) = (self.node(), self.ground.wants_recipe().then(|| self.recipe()));
                if let Some(result) = self.ground.advance(&node, recipe, frame) {
                    self.navmesh = Some(result);
                }
            }

            fn follow_tiles(&mut self, is_urgent: bool) {
                let recipe = self.ground.seeks_tile_maps().then(|| self.recipe().ok()).flatten();
                self.ground.follow_tiles(&self.node(), recipe, is_urgent);
            }

            fn update(&mut self) {
                let (node, place) = (self.node(), self.place());
                self.ground.update(&node, place, self.area_costs.as_slice(), &self.navmesh);
            }

            fn scan(&self, geometry: Geometry) -> Outcome<Scan> {
                let scope = match self.source {
                    Self::SOURCE_CHILDREN => Scope::Children,
                    Self::SOURCE_GROUP => Scope::Group(self.source_group.clone()),
                    Self::SOURCE_SCENE => Scope::Scene,
                    other => refuse!("source is {other}; it must be one of the SOURCE_ constants"),
                };
                Ok(Scan { space: $Vector::SPACE, scope, geometry, collision_mask: self.collision_mask.0 })
            }
        }

        #[godot_api]
        impl $Virtuals for $Class {
            fn on_notification(&mut self, what: $Notification) {
                match what {
                    $Notification::ENTER_TREE => {
                        self.seat = Some(Seat::take(self.to_gd(), $Vector::SPACE, Phase::Surfaces));
                        self.ground.enter(&self.node());
                        self.update();
                    }
                    $Notification::EXIT_TREE => {
                        self.seat = None;
                        self.ground.exit();
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                packed_warnings(self)
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                self.update();
                self.ground.announce(self.bake_on_start && !frame.is_editor);
                if $Vector::SPACE == Space::Two && !frame.is_editor {
                    self.follow_tiles(false);
                }
            }

            fn settle(&mut self, urgency: Urgency, frame: &mut Frame) {
                match urgency {
                    Urgency::FirstBakes if self.ground.is_awaited(false) => self.ground.make_provisional(),
                    Urgency::Surface(id) if id == self.node().instance_id() => {}
                    Urgency::Everything if !frame.is_editor => self.follow_tiles(true),
                    _ => return,
                }
                // A bake that runs, and one that follows it.
                for _ in 0..if urgency == Urgency::FirstBakes { 1 } else { 2 } {
                    if self.ground.wants_recipe() {
                        self.advance(frame);
                    }
                    self.ground.wait();
                    if !self.ground.wants_recipe() {
                        self.advance(frame);
                    }
                }
                self.ground.announce(false);
            }

            fn after_step(&mut self, frame: &mut Frame) {
                self.advance(frame);
                let node = self.node();
                let is_shown = match frame.is_editor {
                    true => self.show_in_editor,
                    false => self.show_in_game || frame.shows_shapes,
                };
                self.ground.draw_overlay(&node, is_shown && self.to_gd().is_visible_in_tree());
            }

            fn past(&self) -> Past {
                self.ground.past()
            }

            fn rewind(&mut self, past: Option<&Past>, frame: &mut Frame) {
                self.ground.rewind(&self.node(), past, frame);
            }

            fn save(&self) -> Record {
                self.ground.save()
            }

            fn load(&mut self, record: Option<&Record>, frame: &mut Frame) {
                if let Some(saved) = self.ground.load_game(&self.node(), record, &self.navmesh, frame) {
                    self.navmesh = Some(saved);
                }
            }

            fn warnings(&self) -> Vec<String> {
                let mut warnings = self.ground.warnings();
                if self.navmesh.is_none() && !self.bake_on_start {
                    warnings.push("It has no navmesh and does not bake on start, so agents wait until a script calls bake().".to_owned());
                }
                if self.navmesh.is_none() && self.source == Self::SOURCE_CHILDREN && self.is_bare() {
                    warnings.push("It has nothing to bake. Put the level under it, or choose another source.".to_owned());
                }
                warnings
            }
        }
    };
}

surface_class!(
    WayfoldSurface2D, Node2D, INode2D, CanvasItemNotification, Vector2, PackedVector2Array,
    flags_2d_physics, affine_2d,
    {
        /// Ground besides that of tile maps and `Polygon2D` nodes, in this node's space.
        #[export]
        outline: PackedVector2Array,
        /// Whether each `Polygon2D` is a wall, as in Godot's own bake, and not ground. One that is
        /// under a `NavigationRegion2D` with outlines always is.
        #[export]
        polygons_are_walls: bool,
        /// The pixels that the navmesh keeps from walls. -1 stands for 10, or for less if that would
        /// close a corridor of one tile.
        #[export_group(name = "Agents")]
        #[export(range = (-1.0, 100.0, 0.01, or_greater, suffix = "px"))]
        #[init(val = -1.0)]
        agent_radius: f32,
        /// Up to 15 more radii, each of which gets a navmesh: agent types 1, 2 and so on.
        #[export]
        extra_agent_radii: PackedFloat32Array,
        /// The bake is exact to 1/2048 of this, and works on squares of 128 times it, or of 32
        /// times under tile maps.
        #[export_group(name = "Detail")]
        #[export(range = (1.0, 128.0, 0.01, or_greater, suffix = "px"))]
        #[init(val = 16.0)]
        cell_size: f32,
        /// Islands with fewer square pixels than this are dropped.
        #[export(range = (0.0, 1000.0, 1.0, or_greater))]
        #[init(val = 1.0)]
        minimum_island_area: f32,
    }
);

surface_class!(
    WayfoldSurface3D, Node3D, INode3D, Node3DNotification, Vector3, PackedVector3Array,
    flags_3d_physics, affine_3d,
    {
        /// What it bakes. 0, automatic: static colliders, CSG and grid maps, and floors that are only
        /// meshes; or all meshes if it finds none of those. 1: colliders. 2: meshes, which are read back from the GPU. 3: both.
        #[export(enum = (Automatic, Colliders, Meshes, Both))]
        geometry: i32,
        /// If it has a volume, the navmesh is cut off at this box, which is in this node's space.
        #[export]
        bake_bounds: Aabb,
        /// The metres that the navmesh keeps from walls and ledges.
        #[export_group(name = "Agents")]
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 0.5)]
        agent_radius: f32,
        /// The headroom that ground needs.
        #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 2.0)]
        agent_height: f32,
        /// The highest step.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 0.4)]
        agent_max_climb: f32,
        /// The steepest slope, in degrees.
        #[export(range = (0.0, 85.0, 0.1, degrees))]
        #[init(val = 45.0)]
        agent_max_slope: f32,
        /// Up to 15 more sizes, as radius and height, each of which gets a navmesh: agent types
        /// 1, 2 and so on.
        #[export]
        extra_agent_sizes: PackedVector2Array,
        /// The side of a cell, seen from above. Half the agent radius suits most levels.
        #[export_group(name = "Detail")]
        #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 0.25)]
        cell_size: f32,
        /// Ground closer than this in height merges.
        #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 0.1)]
        cell_height: f32,
        /// The cells along the side of a tile. A change to the ground rebuilds whole tiles.
        #[export(range = (8.0, 1024.0))]
        #[init(val = 128)]
        tile_size: u32,
        /// The cells by which an outline may leave a wall to save vertices.
        #[export(range = (0.0, 16.0, 0.01))]
        #[init(val = 0.5)]
        edge_error: f32,
        /// Islands with fewer square metres than this are dropped. -1 stands for 1, or for a small
        /// agent, a square of four radii or four cells, whichever is larger.
        #[export(range = (-1.0, 100.0, 0.01, or_greater))]
        #[init(val = BakeSettings::AUTOMATIC_ISLAND_AREA)]
        minimum_island_area: f32,
        /// The highest drop that gets a link; 0 for none.
        #[export_group(name = "Links", prefix = "link_")]
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        link_drop_height: f32,
        /// The widest gap that gets a link; 0 for none.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        link_jump_distance: f32,
        /// How far a jump lifts the feet at most. Above 0, links follow arcs that are clear of the
        /// level, and also lead up ledges and over low walls.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        link_jump_height: f32,
        /// The distance between such links along a ledge.
        #[export(range = (0.1, 10.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 2.0)]
        link_spacing: f32,
        /// The area type of such links.
        #[export(range = (0.0, 31.0))]
        link_area: u32,
    }
);

fn size(radius: f32, height: f32) -> AgentSize {
    let mut size = AgentSize::default();
    (size.radius, size.height) = (radius, height);
    size
}

impl WayfoldSurface2D {
    /// The inspector's slider passes through the values between -1 and 0.
    fn has_automatic_radius(&self) -> bool {
        (-1.0..0.0).contains(&self.agent_radius)
    }

    fn is_bare(&self) -> bool {
        self.base().get_child_count() == 0 && self.outline.is_empty()
    }

    fn sizes(&self) -> Vec<AgentSize> {
        let height = AgentSize::default().height * Space::Two.metre();
        let first = if self.has_automatic_radius() { DEFAULT_RADIUS_2D } else { self.agent_radius };
        let radii = [&[first], self.extra_agent_radii.as_slice()].concat();
        radii.into_iter().map(|radius| size(radius, height)).collect()
    }

    fn recipe(&self) -> Outcome<Recipe> {
        let mut options = BakeOptions::default();
        options.sizes = self.sizes();
        options.settings.cell_size = self.cell_size;
        options.settings.minimum_island_area = self.minimum_island_area;
        let own = outline(&ring(self.outline.as_slice()), Role::Solid)?;
        Ok(Recipe {
            scan: self.scan(Geometry::Both)?,
            options,
            own: own.map(|source| (source, self.place())),
            fits_tiles: self.has_automatic_radius(),
            polygons_are_walls: self.polygons_are_walls,
        })
    }
}

impl WayfoldSurface3D {
    fn is_bare(&self) -> bool {
        self.base().get_child_count() == 0
    }

    fn sizes(&self) -> Vec<AgentSize> {
        let first = Vector2::new(self.agent_radius, self.agent_height);
        let whole = |extent: Vector2| {
            let mut size = size(extent.x, extent.y);
            (size.climb, size.slope) = (self.agent_max_climb, self.agent_max_slope);
            size
        };
        [&[first], self.extra_agent_sizes.as_slice()].concat().into_iter().map(whole).collect()
    }

    fn recipe(&self) -> Outcome<Recipe> {
        let kinds = [Geometry::Automatic, Geometry::Colliders, Geometry::Meshes, Geometry::Both];
        let Some(&geometry) = kinds.get(self.geometry as usize) else {
            refuse!("geometry is {}; it must be from 0 to 3", self.geometry);
        };
        let mut options = BakeOptions::default();
        options.sizes = self.sizes();
        let settings = &mut options.settings;
        (settings.cell_size, settings.cell_height) = (self.cell_size, self.cell_height);
        (settings.tile_size, settings.edge_error) = (self.tile_size, self.edge_error);
        // The inspector's slider passes through the values between -1 and 0.
        settings.minimum_island_area = match self.minimum_island_area {
            -1.0..0.0 => BakeSettings::AUTOMATIC_ISLAND_AREA,
            area => area,
        };
        if [self.link_drop_height, self.link_jump_distance, self.link_jump_height] != [0.0; 3] {
            let links = options.links.insert(LinkSettings::default());
            (links.drop_height, links.jump_distance) =
                (self.link_drop_height, self.link_jump_distance);
            links.jump_height = self.link_jump_height;
            (links.spacing, links.area) = (self.link_spacing, self.link_area);
        }
        if self.bake_bounds.has_volume() {
            // The surface's own space has no scale, though the node's may.
            let scale = affine_of(pose_of(self.place())?).inverse() * self.place();
            let [a, b] = [self.bake_bounds.position, self.bake_bounds.end()]
                .map(|corner| scale.transform_point3(corner.to_world()));
            options.volume = BakeVolume::Local(LocalBounds::new(a.min(b), a.max(b))?);
        }
        Ok(Recipe {
            scan: self.scan(geometry)?,
            options,
            own: None,
            fits_tiles: false,
            polygons_are_walls: false,
        })
    }
}

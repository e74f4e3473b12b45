//! One scene that uses every layer, and edits the world as it runs.

use std::collections::BTreeMap;

use wayfold::bake::{AgentSize, LinkSettings, Obstacle, Role, Source};
use wayfold::crowd::{AgentSettings, Blocker, Formation, FormationShape};
use wayfold::decision::Definition;
use wayfold::flow::{CostGrid, Footprint, Goal, GridFieldOptions, Lane};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, Link, TileRange};
use wayfold::path::PathOptions;
use wayfold::perception::{Appearance, Noise, OccluderSettings, OccluderShape, Propagation};
use wayfold::steering::Movement;
use wayfold::tactics::Stamp;
use wayfold::world::{
    ActionEventKind, AgentHandle, BakeOptions, BrainSettings, Handle, InfluenceSettings,
    QueryOptions, SensorSettings, SurfaceSettings, World, WorldSettings,
};
use wayfold::{Affine3A, Quat, Random, Result, UVec2, Vec2, Vec3};

pub const TIME_STEP: f32 = 1.0 / 30.0;
/// The ticks that the script lasts.
pub const LENGTH: u64 = 600;
/// Steps from the start of a job to its effect.
const DELAY: u32 = 3;

const SENTRY: &str = r#"{
    "blackboard": { "route": "route" },
    "root": { "machine": [
        { "patrol": "route", "order": "random", "pause": 0.3, "jitter": 0.5,
          "go": [{ "to": "take_cover", "if": "noise.heard" }] },
        { "take_cover": "noise.position", "time_limit": 2, "go": [{ "to": "report" }] },
        { "name": "report", "go": [{ "to": "patrol" }],
          "sequence": [{ "action": "radio" }, { "set": { "noise.heard": false } }] }
    ] }
}"#;
const GUARD: &str = r#"{
    "blackboard": { "route": "route" },
    "root": { "reactive": true, "selector": [
        { "while": "target.visible",
          "sequence": [{ "chase": "target.position" }, { "action": "strike", "id": "target.id" }] },
        { "while": "target.known", "investigate": "target.position", "linger": 1, "jitter": 0.2 },
        { "patrol": "route", "speed": 2 }
    ] }
}"#;
const WORKER: &str = r#"{
    "blackboard": { "route": "route", "logs": 0, "has_axe": false },
    "root": { "utility": [
        { "flee": "target.position", "score": "if(target.visible, smooth(target.distance, 6, 2), 0)" },
        { "score": 0.4, "goal": "logs >= 3", "goap": [
            { "action": "buy_axe", "effects": { "has_axe": true } },
            { "action": "chop", "needs": "has_axe", "effects": { "logs": "logs + 1" } }
        ] }
    ], "services": [{ "every": 3, "set": { "logs": 0 } }] }
}"#;

/// The game's own state, which it saves beside a snapshot: its handles, by name.
pub type Cast = BTreeMap<String, Vec<u64>>;

pub struct Scene {
    pub world: World,
    pub cast: Cast,
}

pub fn empty_world(threads: usize) -> World {
    let mut settings = WorldSettings::default();
    settings.worker_threads = threads - 1;
    World::new(settings).unwrap()
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn block(centre: Vec3, half_extents: Vec3) -> Result<Source> {
    Source::cuboid(half_extents)?.with_transform(Affine3A::from_translation(centre))
}

fn bake_options() -> BakeOptions {
    let (mut options, mut wide) = (BakeOptions::default(), AgentSize::default());
    (options.settings.cell_size, options.settings.tile_size, wide.radius) = (0.5, 32, 1.0);
    options.sizes.push(wide);
    let mut links = LinkSettings::default();
    links.spacing = 8.0;
    options.links = Some(links);
    options
}

impl Scene {
    /// `crowd` agents walk about, besides those with a part of their own.
    pub fn new(threads: usize, crowd: usize) -> Self {
        let mut settings = WorldSettings::default();
        (settings.worker_threads, settings.lockstep_delay) = (threads - 1, Some(DELAY));
        let mut scene = Self { world: World::new(settings).unwrap(), cast: Cast::new() };
        scene.add_ground().unwrap();
        scene.add_fields().unwrap();
        scene.add_agents(crowd).unwrap();
        scene.add_minds().unwrap();
        scene
    }

    fn name<const KIND: u8>(&mut self, name: &str, handle: Handle<KIND>) {
        self.cast.entry(name.to_owned()).or_default().push(handle.to_bits());
    }

    pub fn all<const KIND: u8>(&self, name: &str) -> Vec<Handle<KIND>> {
        self.cast.get(name).into_iter().flatten().map(|&bits| Handle::from_bits(bits)).collect()
    }

    /// The latest with this name.
    pub fn the<const KIND: u8>(&self, name: &str) -> Handle<KIND> {
        self.all(name).pop().unwrap_or_default()
    }

    /// A town of 32 metres on a slight slope, and a raft that is moored to it.
    fn add_ground(&mut self) -> Result<()> {
        let world = &mut self.world;
        let town = world.add_surface(SurfaceSettings::default())?;
        let heights = [0.0, 0.0, 0.0, 0.0, 0.3, 0.0, 0.0, 0.0, 0.0];
        world.add_source(town, Source::heightfield(3, 3, Vec2::splat(16.0), &heights)?)?;
        let house = world.add_source(town, block(at(14.0, 9.0), Vec3::new(2.0, 4.0, 2.0))?)?;
        world.add_source(town, block(at(27.0, 27.0), Vec3::new(2.5, 1.2, 2.5))?)?;
        let mud = block(at(10.0, 22.0), Vec3::new(3.0, 2.0, 2.0))?;
        world.add_source(town, mud.with_area(2)?.with_role(Role::AreaVolume)?)?;
        let ladder = Link::new(at(23.0, 27.0), Vec3::new(26.0, 1.2, 27.0));
        let ladder = world.add_link(town, town, ladder)?;
        world.bake(town, bake_options())?;

        let mut settings = SurfaceSettings::default();
        settings.pose = Pose::new(at(34.0, 10.0), Quat::IDENTITY)?;
        let raft = world.add_surface(settings)?;
        let deck = [(0.0, 0.0), (6.0, 0.0), (7.0, 3.0), (6.0, 6.0), (0.0, 6.0)].map(Vec2::from);
        let place = Affine3A::from_translation(at(34.0, 10.0));
        world.add_source(raft, Source::outline(&deck, &[])?.with_transform(place)?)?;
        let cabin =
            Source::grid(2, 1, 1.0, &[1, Source::BLOCKED])?.with_role(Role::RemovalVolume)?;
        world
            .add_source(raft, cabin.with_transform(Affine3A::from_translation(at(37.0, 11.0)))?)?;
        world.bake(raft, BakeOptions::default())?;
        world.add_link(town, raft, Link::new(at(30.5, 14.0), at(35.0, 14.0)))?;

        for surface in [town, raft] {
            world.add_surface_occluder(surface, OccluderSettings::default())?;
        }
        let shape = OccluderShape::new(&[block(Vec3::ZERO, Vec3::new(0.1, 3.0, 2.0))?])?;
        let door = world.add_occluder(None, &shape, Affine3A::IDENTITY, Default::default())?;
        self.name("town", town);
        self.name("raft", raft);
        self.name("house", house);
        self.name("ladder", ladder);
        self.name("door", door);
        Ok(())
    }

    fn add_fields(&mut self) -> Result<()> {
        let (town, world) = (self.the("town"), &mut self.world);
        let grid =
            CostGrid::from_navmesh(world.pathfinder(town, 0)?.mesh(), 2.0, 0.0, &Filter::ALL)?;
        let grid = world.add_grid(Some(town), grid)?;
        let [march, lane] =
            [(); 2].map(|()| world.add_grid_field(grid, GridFieldOptions::default()));
        let (march, lane, rally) =
            (march?, lane?, world.add_mesh_field(town, 0, PathOptions::default())?);
        world.start_field(march, &Goal::point(at(27.0, 5.0))?)?;
        let route = Lane::new(&[at(4.0, 4.0), at(5.0, 17.0), at(19.0, 28.0)])?;
        world.start_field(lane, &Goal::lane(route))?;
        world.start_field(rally, &Goal::points(&[at(5.0, 28.0), at(28.0, 19.0)])?)?;

        let mut settings = InfluenceSettings::default();
        (settings.half_life, settings.spread_speed) = (0.5, 7.0);
        let danger = world.add_influence_map(grid, settings)?;
        self.name("grid", grid);
        self.name("danger", danger);
        [march, lane, rally].into_iter().for_each(|field| self.name("fields", field));
        Ok(())
    }

    fn add_agents(&mut self, crowd: usize) -> Result<()> {
        let (town, fields, mut random) = (self.the("town"), self.all("fields"), Random::new(7));
        for index in 0..crowd {
            let mut place = || 2.0 + 20.0 * random.next_fraction() as f32;
            let (start, goal) = (at(place(), place()), at(place() + 8.0, place() + 8.0));
            let mut settings = AgentSettings::default();
            (settings.radius, settings.priority) = (0.3, 50 + index as u8 % 2);
            match index % 7 {
                1 => settings.path.filter = Filter::ALL.with_cost(2, 5.0)?,
                2 => settings.locomotion.movement = Movement::HeadingFirst,
                3 => (settings.agent_type, settings.path.expansion_budget) = (1, Some(40)),
                _ => {}
            }
            let agent = self.world.add_agent(town, start, settings)?;
            match index % 6 {
                kind @ 0..3 => self.world.follow_field(agent, fields[kind])?,
                3 => self.world.follow_route(agent, &[goal, at(20.0, 16.0), start], true)?,
                _ => self.world.go_to(agent, goal)?,
            }
            self.name("crowd", agent);
        }
        for (name, start, goal) in [
            ("sailor", at(27.0, 13.0), at(39.0, 14.0)),
            ("climber", at(20.0, 29.0), Vec3::new(28.0, 1.2, 27.0)),
        ] {
            let agent = self.world.add_agent(town, start, AgentSettings::default())?;
            self.world.go_to(agent, goal)?;
            self.name(name, agent);
        }
        Ok(())
    }

    fn add_minds(&mut self) -> Result<()> {
        let player = self.world.add_target(at(20.0, 4.0), Appearance::default())?;
        let decoy = self.world.add_agent_target(self.the("sailor"), Appearance::default())?;
        self.name("player", player);
        self.name("decoy", decoy);
        for (file, x) in [(SENTRY, 19.0), (GUARD, 22.0), (WORKER, 25.0)] {
            let (town, world) = (self.the("town"), &mut self.world);
            let agent = world.add_agent(town, at(x, 9.0), AgentSettings::default())?;
            let sensor = world.add_agent_sensor(agent, SensorSettings::default())?;
            let mut settings = BrainSettings::default();
            (settings.agent, settings.sensor, settings.interval) = (Some(agent), Some(sensor), 0.1);
            let brain = world.add_brain(&Definition::from_json(file)?, settings)?;
            world.set_brain_route(brain, "route", &[at(x, 3.0), at(x, 15.0), at(18.0, 13.0)])?;
            self.name("brains", brain);
            self.name("sensors", sensor);
        }
        let camera =
            self.world.add_sensor(at(20.0, 20.0), Vec3::NEG_Z, SensorSettings::default())?;
        self.name("sensors", camera);
        Ok(())
    }

    /// Steps, answers what the step asked, and makes the edits of that tick. So a snapshot
    /// between two calls has edits that no step has seen.
    pub fn advance(&mut self) {
        self.world.step(TIME_STEP).unwrap();
        self.play_game().unwrap();
        self.edit_ground().unwrap();
        self.give_orders().unwrap();
    }

    /// What a game does in every frame.
    fn play_game(&mut self) -> Result<()> {
        let tick = self.world.tick();
        let requests =
            self.world.action_events().filter(|own| own.kind == ActionEventKind::Requested);
        let requests: Vec<u64> = requests.map(|event| event.handle.to_bits()).collect();
        self.cast.entry("actions".into()).or_default().extend(requests);
        if tick.is_multiple_of(13) {
            for action in self.cast.remove("actions").into_iter().flatten() {
                // It is stale if its brain has moved on.
                let _ =
                    self.world.finish_action(Handle::from_bits(action), !tick.is_multiple_of(5));
            }
        }

        let swing = (tick % 200).abs_diff(100) as f32 / 100.0;
        let player = at(17.0 + 12.0 * swing, 5.0 + 9.0 * swing * swing);
        let (target, door, raft) = (self.the("player"), self.the("door"), self.the("raft"));
        let (danger, world) = (self.the("danger"), &mut self.world);
        world.place_targets(&[target], &[player], None)?;
        world.move_occluder(door, Affine3A::from_translation(at(21.0, 8.0 + 6.0 * swing)))?;
        let pose = Pose::new(at(34.0, 10.0 + 0.3 * swing), Quat::from_rotation_y(0.05 * swing))?;
        world.set_surface_pose(raft, pose)?;
        if tick.is_multiple_of(20) {
            world.stamp_influence(danger, &[Stamp::new(player, 5.0, 1.0)])?;
        }
        if tick % 70 == 10 {
            let mut noise = Noise::new(player);
            world.make_noise(noise, Some(target))?;
            noise.propagation = Propagation::AlongNavmesh;
            world.make_noise(noise, None)?;
        }
        // For a while the engine has the last word on sight, and is slow to give it.
        let mut senses = world.sense_settings();
        senses.engine_rays = (250..350).contains(&tick);
        senses.budget = if (420..460).contains(&tick) { 3 } else { 1000 };
        world.set_sense_settings(senses)?;
        if tick.is_multiple_of(3) {
            let blocked: Vec<bool> = world.sight_rays().map(|ray| ray.to.x > 26.0).collect();
            world.answer_sight_rays(&blocked)?;
        }
        Ok(())
    }

    fn edit_ground(&mut self) -> Result<()> {
        let (town, grid, fields) = (self.the("town"), self.the("grid"), self.all("fields"));
        let place = |x, z| Affine3A::from_translation(at(x, z));
        let corner = TileRange::new([0, 1], [0, 1])?;
        match self.world.tick() {
            30 | 297 => {
                let cart = Obstacle::cylinder(1.5, 3.0)?.with_transform(place(20.0, 17.0))?;
                let cart = self.world.add_obstacle(town, cart)?;
                self.name("cart", cart);
            }
            tick @ (32 | 90..96) => {
                self.world.move_obstacle(self.the("cart"), place(tick as f32 / 8.0, 15.0))?
            }
            200 => self.world.remove_obstacle(self.the("cart"))?,
            60 | 298 => {
                let tower = Footprint::rectangle(at(22.0, 6.0), Vec2::new(1.0, 3.0), 0.0)?;
                let tower = self.world.stamp(grid, &tower)?;
                self.name("tower", tower);
            }
            160 => self.world.unstamp(self.the("tower"))?,
            120 | 299 => {
                let shift = (self.world.tick() % 7) as f32;
                self.world.move_source(self.the("house"), place(10.0 + shift, 11.0))?;
            }
            140 | 170 => {
                self.world.set_link_enabled(self.the("ladder"), self.world.tick() == 170)?
            }
            180 => self.world.set_grid_costs(grid, UVec2::new(3, 3), UVec2::new(2, 2), &[9; 4])?,
            tick @ (230..233 | 300) => {
                let keep = Footprint::circle(at(8.0, (tick % 10) as f32 + 5.0), 2.0)?;
                self.world.start_field(fields[0], &Goal::footprint(keep.with_cost(2)))?;
                let job = self.world.start_field(fields[2], &Goal::point(at(25.0, 20.0))?)?;
                self.world.release_job(job)?;
            }
            360 | 380 => {
                let job = self.world.start_bake(town, bake_options())?;
                self.name("bake", job);
            }
            361 => self.world.cancel_job(self.the("bake"))?,
            440 => {
                let part = self.world.uncarved_navmesh(town, 0)?.only_tiles(corner);
                self.world.unload_tiles(town, corner)?;
                self.world.load_tiles(town, 0, part)?;
            }
            500 => {
                let raft = self.the("raft");
                let mesh = self.world.uncarved_navmesh(raft, 0)?.clone();
                self.world.start_set_navmeshes(raft, vec![mesh], Some(BakeOptions::default()))?;
            }
            560 => self.world.remove_field(fields[1])?,
            _ => {}
        }
        Ok(())
    }

    fn give_orders(&mut self) -> Result<()> {
        let (town, sailor, climber) = (self.the("town"), self.the("sailor"), self.the("climber"));
        let crowd: Vec<AgentHandle> = self.all("crowd");
        match self.world.tick() {
            40 => {
                let mut blocker = Blocker::new(at(6.0, 14.0), 1.0);
                self.world.add_blocker(town, blocker)?;
                blocker.velocity = at(1.0, 0.2);
                self.world.add_blocker(town, blocker)?;
            }
            50 | 299 => {
                let pairs = [[at(3.0, 3.0), at(39.0, 14.0)], [at(3.0, 29.0), at(29.0, 3.0)]];
                let job = self.world.start_paths(&pairs, &QueryOptions::default())?;
                self.name("paths", job);
            }
            70 | 310 => {
                let route = self.world.job_paths(self.the("paths"))?[1].points.clone();
                self.world.follow_route(crowd[4], &route, false)?;
                self.world.release_job(self.the("paths"))?;
            }
            100 => self.world.push(crowd[3], at(9.0, -4.0))?,
            130 => self.world.chase_agent(crowd[5], crowd[6])?,
            190 => self.world.go_to(climber, at(18.0, 20.0))?,
            210 => self.world.remove_agent(crowd[6])?,
            220 => {
                let agent = self.world.add_agent(town, at(-9.0, 5.0), AgentSettings::default())?;
                self.name("stray", agent);
            }
            260 => self.world.go_to(sailor, at(22.0, 12.0))?,
            300 => self.world.inform(self.the("sensors"), self.the("decoy"), at(30.0, 14.0))?,
            320 => {
                let formation = Formation::new(FormationShape::Ring, 1.0);
                self.world.move_group(&crowd[3..6], at(18.0, 22.0), Vec3::ZERO, &formation)?;
            }
            400 => self.world.warp(self.the("stray"), at(3.0, 5.0))?,
            410 => self.world.drive(self.the("stray"), Some(at(1.0, 1.0)))?,
            470 => self.world.remove_brain(self.the("brains"))?,
            480 => self.world.remove_target(self.the("decoy"))?,
            _ => {}
        }
        Ok(())
    }
}

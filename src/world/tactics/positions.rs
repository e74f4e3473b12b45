//! Position queries against the world's navmeshes, occluders and influence maps.

use glam::Vec3;

use crate::error::{Result, check_point, refuse};
use crate::geometry::Pose;
use crate::path::Pathfinder;
use crate::perception::about;
use crate::tactics::{
    Encounter, Ground, Measure, PositionQuery, Ranking, RankingStatus, Scenery, Tactic,
};
use crate::world::{GroundView, InfluenceHandle, QueryOptions, SceneView, World};

/// The size of a drawn mark, as a share of the spacing of candidates.
const MARK_SIZE: f32 = 0.8;

impl Scenery<InfluenceHandle> for World {
    fn is_occluded(&self, from: Vec3, to: Vec3, layers: u32) -> Result<bool> {
        self.occluders().is_occluded(from, to, layers)
    }

    fn influence(&self, map: InfluenceHandle, position: Vec3) -> Result<f32> {
        self.sample_influence(map, position)
    }
}

impl Scenery<InfluenceHandle> for SceneView {
    fn is_occluded(&self, from: Vec3, to: Vec3, layers: u32) -> Result<bool> {
        self.occluders().is_occluded(from, to, layers)
    }

    fn influence(&self, map: InfluenceHandle, position: Vec3) -> Result<f32> {
        self.sample_influence(map, position)
    }
}

impl World {
    /// Answers a position query on the surface at its start, and on those that links lead to
    /// unless `options` names one. Only the world's occluders block its rays, so for cover the
    /// level must be one: see [`World::add_surface_occluder`].
    pub fn find_positions(
        &self,
        query: &PositionQuery<InfluenceHandle>,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        self.scene_view().find_positions(query, options)
    }

    /// [`World::find_positions`] for each query, in parallel. Each has an expansion budget of its
    /// own.
    pub fn find_positions_for_each(
        &self,
        queries: &[PositionQuery<InfluenceHandle>],
        options: &QueryOptions,
    ) -> Result<Vec<Ranking>> {
        self.scene_view().find_positions_for_each(queries, options)
    }

    /// An encounter with the sizes of the agents of the navmesh at `position`.
    pub fn encounter(
        &self,
        position: Vec3,
        threat: Vec3,
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Encounter> {
        self.ground_view().encounter(position, threat, radius, options)
    }

    /// The best place for [`Tactic::Cover`] within `radius`. For more than one, or to change
    /// what is asked, give [`Encounter::query`] to [`World::find_positions`].
    pub fn find_cover(
        &self,
        position: Vec3,
        threat: Vec3,
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        self.best_place(Tactic::Cover, [position, threat], radius, options)
    }

    /// As [`World::find_cover`], for [`Tactic::Flank`] within `radius` of the threat.
    pub fn find_flank(
        &self,
        position: Vec3,
        threat: Vec3,
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        self.best_place(Tactic::Flank, [position, threat], radius, options)
    }

    /// As [`World::find_cover`], for [`Tactic::Retreat`].
    pub fn find_retreat(
        &self,
        position: Vec3,
        threat: Vec3,
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        self.best_place(Tactic::Retreat, [position, threat], radius, options)
    }

    /// Scores every candidate of a query now, which is slow, for [`World::draw`] to show in place
    /// of any earlier ones.
    pub fn show_scores(
        &mut self,
        query: &PositionQuery<InfluenceHandle>,
        options: &QueryOptions,
    ) -> Result<()> {
        let ranking = self.scene_view().rank_positions(query, options, true)?;
        self.tactics.shown = Some((ranking, MARK_SIZE * query.spacing));
        Ok(())
    }

    /// Stops showing scores.
    pub fn hide_scores(&mut self) {
        self.tactics.shown = None;
    }

    fn best_place(
        &self,
        tactic: Tactic,
        [position, threat]: [Vec3; 2],
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        let encounter = self.encounter(position, threat, radius, options)?;
        self.find_positions(&encounter.query(tactic)?, options)
    }
}

impl SceneView {
    /// As [`World::find_positions`].
    pub fn find_positions(
        &self,
        query: &PositionQuery<InfluenceHandle>,
        options: &QueryOptions,
    ) -> Result<Ranking> {
        self.rank_positions(query, options, false)
    }

    /// As [`World::find_positions_for_each`].
    pub fn find_positions_for_each(
        &self,
        queries: &[PositionQuery<InfluenceHandle>],
        options: &QueryOptions,
    ) -> Result<Vec<Ranking>> {
        let answer = |(): &mut (), index: usize| {
            self.find_positions(&queries[index], options).map_err(about("queries", index))
        };
        self.workers().map(queries.len(), answer).into_iter().collect()
    }

    fn rank_positions(
        &self,
        query: &PositionQuery<InfluenceHandle>,
        options: &QueryOptions,
        score_all: bool,
    ) -> Result<Ranking> {
        check_point("start", query.start)?;
        for (index, criterion) in query.criteria.iter().enumerate() {
            if let Measure::Influence { map } = criterion.measure
                && let Err(error) = self.maps.get(map)
            {
                refuse!(InvalidHandle, "criteria[{index}]: {error}");
            }
        }
        let Some((_, pathfinder, pose)) = self.ground.footing(query.start, options)? else {
            query.check()?;
            return Ok(Ranking { status: RankingStatus::StartOffMesh, ..Ranking::default() });
        };
        if options.surface.is_none() && self.ground.graph.has_landings() {
            query.check()?;
            let routing = self.ground.graph.routing(options)?;
            let rank = |ground: Ground| query.rank_on(ground, &options.path, self, score_all);
            if let Some(ranking) =
                routing.locate(query.start).and_then(|start| routing.with_ground(start, rank))
            {
                return ranking;
            }
        }
        query.rank(&pathfinder, pose, &options.path, self, score_all)
    }
}

impl GroundView {
    /// As [`World::encounter`].
    pub fn encounter(
        &self,
        position: Vec3,
        threat: Vec3,
        radius: f32,
        options: &QueryOptions,
    ) -> Result<Encounter> {
        let encounter = Encounter::new(position, threat, radius);
        Ok(match self.footing(position, options)? {
            Some((position, pathfinder, pose)) => {
                Encounter { position, ..encounter }.on(pathfinder.mesh(), pose)
            }
            None => encounter,
        })
    }

    /// The nearest open point, with the pathfinder and the pose of its surface.
    fn footing(
        &self,
        position: Vec3,
        options: &QueryOptions,
    ) -> Result<Option<(Vec3, Pathfinder, Pose)>> {
        check_point("position", position)?;
        let ground = self.graph.ground(options)?;
        Ok(ground.locate(position).map(|at| {
            (ground.position(at), ground.pathfinder(at.surface).clone(), *ground.pose(at.surface))
        }))
    }
}

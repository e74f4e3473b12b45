//! The parts of a navmesh field that lead over links between surfaces.
//!
//! Each part is a field of its own, whose goals are the links that leave its surface, priced at
//! what remains beyond them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use crate::error::Result;
use crate::flow::{Field, FlowSample, FlowStatus, Goal, MeshField, Work};
use crate::resumable::JobContext;
use crate::stored::stored;
use crate::world::graph::{Crossing, Routing, Scope};
use crate::world::surfaces::not_baked;
use crate::world::{LinkHandle, QueryOptions, SurfaceHandle, World};

/// The cost, and the share of it, that an exit must save. Smaller savings are rounding.
const LEAST_SAVING: [f32; 2] = [0.01, 1e-4];
/// Metres within which the end of a way is an exit.
const SAME_POINT: f32 = 0.01;

/// A point in the space of a surface.
type Local = (SurfaceHandle, Vec3);

#[derive(Default)]
pub(in crate::world) struct LinkedField {
    /// In order of slot. The field's own surface has one only if a way leads off it.
    parts: Vec<FieldPart>,
    /// Where followers stop, on whichever surfaces.
    pub goals: Vec<Local>,
}

/// What a field that leads over links is made from.
pub(super) struct Spread {
    pub surface: SurfaceHandle,
    pub routing: Routing,
    /// The field as it is, and its parts. What would come out the same is used again.
    pub earlier: Option<Arc<Field>>,
    pub linked: Arc<LinkedField>,
}

pub(in crate::world) struct FieldPart {
    surface: SurfaceHandle,
    field: MeshField,
    exits: Vec<Exit>,
}

#[derive(Clone, Copy)]
pub(in crate::world) struct Exit {
    pub link: LinkHandle,
    pub landing: u32,
    /// In the space of the part's surface.
    pub start: Vec3,
    /// The far end.
    beyond: Local,
    /// From its start to the goal.
    pub cost: f32,
}

/// One surface while the parts are being built.
#[derive(Clone, Default)]
struct Draft {
    field: Option<MeshField>,
    /// The goals that lie on it.
    goals: Vec<Vec3>,
    /// The cost to the goal by each crossing that has been the best way from its start.
    exits: BTreeMap<usize, f32>,
    /// The least cost among the exits that the field does not have yet.
    due: Option<f32>,
}

impl Draft {
    fn cost_at(&self, point: Vec3) -> f32 {
        self.field.as_ref().map_or(f32::INFINITY, |field| field.guide(point).cost)
    }
}

impl Spread {
    /// Whether both give the same result, for the same work.
    pub fn is_same(&self, other: &Self) -> bool {
        self.earlier.as_ref().map(Arc::as_ptr) == other.earlier.as_ref().map(Arc::as_ptr)
            && (Arc::ptr_eq(&self.linked, &other.linked)
                || self.linked.is_empty() && other.linked.is_empty())
            && self.routing.has_same_ways(&other.routing)
    }

    /// The field on its own surface, and its parts.
    pub async fn build(
        &self,
        goal: &Goal,
        context: JobContext<'_>,
    ) -> Result<(MeshField, LinkedField)> {
        let routing = &self.routing;
        let home = routing.index_of(self.surface).ok_or_else(not_baked)?;
        let surface_of = |index: usize| match goal.surfaces.get(index) {
            Some(&bits) => routing.index_of(SurfaceHandle::from_bits(bits)),
            None => Some(home),
        };
        let placed = || {
            goal.points
                .iter()
                .enumerate()
                .filter_map(|(index, &point)| Some((surface_of(index)?, point)))
        };
        let mut drafts =
            vec![Draft::default(); routing.surfaces().last().map_or(0, |last| last + 1)];
        placed().for_each(|(surface, point)| drafts[surface].goals.push(point));
        let mut goals = Vec::new();
        for (surface, draft) in drafts.iter_mut().enumerate() {
            if draft.goals.is_empty() {
                continue;
            }
            let own = if goal.surfaces.is_empty() { goal } else { &Goal::points(&draft.goals)? };
            draft.goals =
                draft.field.insert(self.field_on(surface, own, context).await?).goals().collect();
            goals.extend(draft.goals.iter().map(|&point| (routing.handle(surface), point)));
        }
        let own = drafts[home].field.clone();
        self.spread(&mut drafts, context).await?;
        let Some(own) = own.or_else(|| drafts[home].field.clone()) else {
            // No way leads from its own surface to any goal, so it leads as near as that allows.
            let near = |(surface, point)| {
                routing.pose(home).to_local(routing.pose(surface).to_world(point))
            };
            let points: Vec<Vec3> = placed().map(near).collect();
            let goal = Goal::points(if points.is_empty() { &goal.points } else { &points })?;
            return Ok((self.field_on(home, &goal, context).await?, LinkedField::default()));
        };

        let exit = |(&index, &cost): (&usize, &f32)| {
            let Crossing { link, landing, to, points: [start, end], .. } =
                routing.crossings()[index];
            Exit { link, landing, start, beyond: (routing.handle(to.surface), end), cost }
        };
        let parts =
            drafts.into_iter().enumerate().filter_map(|(index, Draft { field, exits, .. })| {
                let field = field.filter(|_| index != home || !exits.is_empty())?;
                Some(FieldPart {
                    surface: routing.handle(index),
                    field,
                    exits: exits.iter().map(exit).collect(),
                })
            });
        Ok((own, LinkedField { parts: parts.collect(), goals }))
    }

    async fn field_on(
        &self,
        surface: usize,
        goal: &Goal,
        context: JobContext<'_>,
    ) -> Result<MeshField> {
        let (pathfinder, options) = (self.routing.pathfinder(surface), *self.routing.options());
        let own = self.earlier.as_deref().and_then(Field::on_mesh);
        let part = self.linked.part(self.routing.handle(surface)).map(|part| &part.field);
        let known = own.into_iter().chain(part).find(|known| known.is_for(pathfinder, goal));
        let own = own.filter(|_| self.routing.handle(surface) == self.surface);
        let earlier = own.into_iter().chain(part).find(|known| known.has_goal(goal));
        match known {
            Some(known) => Ok(known.clone()),
            None => {
                let work = &mut Work::new(options.expansion_budget, context);
                MeshField::build(pathfinder, goal, options, earlier, work).await
            }
        }
    }

    /// Builds each surface again whenever it gets a better exit, those nearest to a goal first. Links
    /// that are closed for now count only for ground from which no way is open.
    async fn spread(&self, drafts: &mut [Draft], context: JobContext<'_>) -> Result<()> {
        let crossings = self.routing.crossings();
        for scope in [Scope::Open, Scope::Awaited] {
            let is_allowed = |(_, own): &(usize, &Crossing)| match scope {
                Scope::Open => own.is_open,
                Scope::Awaited => drafts[own.from.surface].cost_at(own.points[0]).is_infinite(),
            };
            let allowed: Vec<_> = crossings.iter().enumerate().filter(is_allowed).collect();
            allowed.iter().for_each(|&crossing| offer(drafts, crossing));
            while let Some(surface) = most_due(drafts) {
                let Draft { field, goals, exits, due } = &mut drafts[surface];
                let exits = exits.iter().map(|(&exit, &cost)| (crossings[exit].points[0], cost));
                let goal = Goal::priced(goals.iter().map(|&goal| (goal, 0.0)).chain(exits));
                (*field, *due) = (Some(self.field_on(surface, &goal, context).await?), None);
                let entries = allowed.iter().filter(|(_, own)| own.to.surface == surface);
                entries.for_each(|&crossing| offer(drafts, crossing));
            }
        }
        Ok(())
    }
}

impl LinkedField {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn part(&self, surface: SurfaceHandle) -> Option<&FieldPart> {
        let index =
            self.parts.binary_search_by_key(&surface.slot(), |part| part.surface.slot()).ok()?;
        Some(&self.parts[index]).filter(|part| part.surface == surface)
    }
}

/// Makes a crossing an exit of its surface if that is the best way from its start so far.
fn offer(drafts: &mut [Draft], (index, crossing): (usize, &Crossing)) {
    let cost = crossing.rest_cost + drafts[crossing.to.surface].cost_at(crossing.points[1]);
    let draft = &mut drafts[crossing.from.surface];
    let beats = |known: f32| cost + LEAST_SAVING[0] + LEAST_SAVING[1] * cost < known;
    if beats(draft.exits.get(&index).copied().unwrap_or(f32::INFINITY))
        && beats(draft.cost_at(crossing.points[0]))
    {
        draft.exits.insert(index, cost);
        draft.due = Some(draft.due.map_or(cost, |due| due.min(cost)));
    }
}

fn most_due(drafts: &[Draft]) -> Option<usize> {
    let due = drafts.iter().enumerate().filter_map(|(index, draft)| Some((index, draft.due?)));
    due.min_by(|first, second| first.1.total_cmp(&second.1)).map(|(index, _)| index)
}

impl FieldPart {
    fn exit_at(&self, point: Vec3) -> Option<&Exit> {
        let there = self.exits.iter().filter(|exit| exit.start.distance(point) <= SAME_POINT);
        there.min_by(|first, second| first.cost.total_cmp(&second.cost))
    }

    /// Where the way from a point in its surface's space ends on that surface, and the exit there.
    /// With no exit, that is a goal.
    pub fn end_of_way(&self, point: Vec3) -> Option<(Vec3, Option<Exit>)> {
        self.field.end_of_way(point).map(|end| (end, self.exit_at(end).copied()))
    }
}

impl World {
    /// Notes which points of a goal lie on other surfaces. It is given and returned in the space of
    /// the field's surface, but for those points.
    pub(super) fn place_goal(
        &self,
        mut goal: Goal,
        surface: SurfaceHandle,
        query: &QueryOptions,
    ) -> Result<Goal> {
        if self.landings.all().is_empty() {
            return Ok(goal);
        }
        let (routing, pose) = (self.routing(query)?, self.surfaces.get(surface)?.pose());
        let mut surfaces = vec![surface.to_bits(); goal.points.len()];
        for (point, own) in goal.points.iter_mut().zip(&mut surfaces) {
            let position = pose.to_world(*point);
            if let Some(place) =
                routing.locate(position).filter(|own| routing.handle(own.surface) != surface)
            {
                (*point, *own) = (
                    routing.pose(place.surface).to_local(position),
                    routing.handle(place.surface).to_bits(),
                );
            }
        }
        if surfaces.iter().any(|&own| own != surface.to_bits()) {
            goal.surfaces = surfaces;
        }
        Ok(goal)
    }

    /// The way on from a position in world space, if that is on a surface which has a part.
    pub(super) fn guide_over_links(
        &self,
        field: &LinkedField,
        routing: &Routing,
        position: Vec3,
    ) -> Option<FlowSample> {
        let surface = routing.locate(position)?.surface;
        let (part, pose) = (field.part(routing.handle(surface))?, routing.pose(surface));
        let point = pose.to_local(position);
        let mut sample = part.field.guide(point);
        if sample.status == FlowStatus::AtGoal
            && let Some(exit) = part.exit_at(sample.target)
        {
            let is_open =
                self.landings.find(exit.link, exit.landing).is_some_and(|own| own.was_open);
            sample = match routing.index_of(exit.beyond.0).filter(|_| is_open) {
                Some(beyond) => {
                    let end = pose.to_local(routing.pose(beyond).to_world(exit.beyond.1));
                    FlowSample::towards(FlowStatus::AtLink, point, end, sample.cost)
                }
                None => FlowSample::towards(FlowStatus::CutOff, point, point, sample.cost),
            };
        }
        Some(sample.in_world(pose))
    }
}

stored! { struct LinkedField { 1 parts, 2 goals } }
stored! { struct Spread { 1 surface, 2 routing, 3 earlier, 4 linked } }
stored! { struct FieldPart { 1 surface, 2 field, 3 exits } }
stored! { struct Exit { 1 link, 2 landing, 3 start, 4 beyond, 5 cost } }

//! Steers the children of a node as one batch.

use std::collections::BTreeMap;

use glam::Vec3;
use godot::prelude::*;
use wayfold::crowd::Tracker;
use wayfold::debug::Drawing;
use wayfold::steering::{
    Behaviour, BehaviourKind, Body, Feeler, Memory, Polyline, Steered, Steering, SteeringSettings,
    move_bodies,
};

use super::rays::cast;
use crate::complaint::{Outcome, refuse};
use crate::realm::with_world;
use crate::rollback::Past;
use crate::runtime::Frame;
use crate::saved_game::Record;
use crate::space::Space;
use crate::spatial::{Facing, Spatial};

/// The node's properties.
pub struct Plan {
    /// Each body starts from this.
    pub template: Body,
    pub behaviours: Vec<Behaviour>,
    pub settings: SteeringSettings,
    /// The target, the threat and the path, which are not steered even if they are children.
    pub bystanders: [Option<Gd<Node>>; 3],
    pub route: Vec<Vec3>,
    pub is_looped: bool,
    pub avoids: bool,
    pub moves: bool,
    pub turns: bool,
    pub model_front: bool,
    pub feeler_mask: u32,
    /// Above the children's origins.
    pub feeler_height: f32,
}

#[derive(Default)]
pub struct Flock {
    steering: Steering,
    /// As of the last step.
    ids: Vec<InstanceId>,
    bodies: Vec<Body>,
    results: Vec<Steered>,
    feelers: Vec<Feeler>,
    has_forces: bool,
    /// Whether its bodies are from a saved game, and so are on its route already.
    is_loaded: bool,
    route: (Vec<Vec3>, bool),
    /// For the target and the threat.
    pub trackers: [Tracker; 2],
}

/// Where a step wants the children.
pub struct Moves {
    ids: Vec<InstanceId>,
    bodies: Vec<Body>,
}

impl Moves {
    /// The scripts of children that are notified of their moves run in it.
    pub fn make(&mut self, plan: &Plan, space: Space) {
        for (&id, body) in self.ids.iter().zip(&mut self.bodies) {
            let Some(mut child) = Spatial::find(id, space) else { continue };
            if let Some(velocity) = child.slide(body.velocity) {
                (body.position, body.velocity) = (child.position(), velocity);
            }
            let facing = Facing { heading: body.heading, model_front: plan.model_front };
            child.place(body.position, plan.turns.then_some(facing));
        }
    }
}

/// What a saved state keeps of a flock.
#[derive(Clone, Default)]
struct Moment {
    ids: Vec<InstanceId>,
    bodies: Vec<Body>,
    results: Vec<Steered>,
    trackers: [Tracker; 2],
    /// Of the children that it moves.
    stances: Vec<(InstanceId, Variant)>,
}

/// The node at a path that may be empty.
pub fn node_at(
    node: &Gd<Node>,
    name: &str,
    path: &NodePath,
    space: Space,
) -> Outcome<Option<Spatial>> {
    match node.get_node_or_null(path).map(|found| Spatial::new(found, space)) {
        Some(None) => refuse!("{name} is {path}, which is no Node{}", space.suffix()),
        found => Ok(found.flatten()),
    }
}

impl Flock {
    pub fn velocity_of(&self, child: InstanceId) -> Option<Vec3> {
        self.ids.iter().position(|&id| id == child).map(|index| self.bodies[index].velocity)
    }

    pub fn past(&self, moves: bool, space: Space) -> Past {
        let stance = |&id: &InstanceId| Some((id, Spatial::find(id, space)?.stance()));
        Past::of(Moment {
            ids: self.ids.clone(),
            bodies: self.bodies.clone(),
            results: self.results.clone(),
            trackers: self.trackers,
            stances: self.ids.iter().filter(|_| moves).filter_map(stance).collect(),
        })
    }

    pub fn rewind(&mut self, past: Option<&Past>, frame: &mut Frame) {
        let past: Moment = Past::state(past).unwrap_or_default();
        (self.ids, self.bodies, self.results) = (past.ids, past.bodies, past.results);
        (self.trackers, self.has_forces) = (past.trackers, false);
        for (id, stance) in past.stances {
            Spatial::find(id, frame.space).inspect(|child| child.put_back(stance, frame));
        }
    }

    pub fn save(&self, space: Space) -> Record {
        let child = |(&id, body): (&InstanceId, &Body)| {
            let record = Record::default()
                .with_node("node", id)
                .with("transform", Spatial::find(id, space)?.stance());
            let record =
                record.with_point("velocity", body.velocity).with_point("heading", body.heading);
            Some(record.with("waypoint", body.memory.waypoint))
        };
        Record::default()
            .with_records("children", self.ids.iter().zip(&self.bodies).filter_map(child))
    }

    pub fn load(&mut self, record: Option<&Record>, node: &Gd<Node>, frame: &mut Frame) {
        self.rewind(None, frame);
        for own in record.map_or(Vec::new(), |own| own.records("children")) {
            let Some(child) =
                own.node("node", node).and_then(|child| Spatial::new(child, frame.space))
            else {
                continue;
            };
            child.put_back(own.0.get("transform").unwrap_or_default(), frame);
            let mut body = Body::default();
            (body.velocity, body.heading) = (own.point("velocity"), own.point("heading"));
            body.memory.waypoint = own.get("waypoint");
            self.ids.push(child.node().instance_id());
            self.bodies.push(body);
            self.results.push(Steered::default());
        }
        self.is_loaded = true;
    }

    pub fn step(&mut self, node: &Gd<Node>, plan: &Plan, frame: &mut Frame) -> Outcome {
        let is_active = |child: &Gd<Node>| {
            child.can_process() && !plan.bystanders.iter().flatten().any(|other| other == child)
        };
        let children = node
            .get_children()
            .iter_shared()
            .filter(is_active)
            .filter_map(|child| Spatial::new(child, frame.space))
            .collect::<Vec<_>>();
        let had_arrived = self.enrol(&children, plan)?;
        self.has_forces = false;
        self.steer(&children, plan, frame)?;
        self.has_forces = !plan.behaviours.is_empty();
        for (index, child) in children.iter().enumerate() {
            if self.results[index].arrived && !had_arrived[index] {
                frame.emit(node, "arrived", vec![child.node().to_variant()]);
            }
        }
        Ok(())
    }

    pub fn moves(&self) -> Moves {
        Moves { ids: self.ids.clone(), bodies: self.bodies.clone() }
    }

    /// Goes on from where the physics has let the children go.
    pub fn note_moved(&mut self, moves: Moves) {
        if moves.ids == self.ids {
            self.bodies = moves.bodies;
        }
    }

    /// Makes a body for each child, which goes on from the last step's. Returns which had arrived.
    fn enrol(&mut self, children: &[Spatial], plan: &Plan) -> Outcome<Vec<bool>> {
        let has_new_route = (&self.route.0, self.route.1) != (&plan.route, plan.is_looped);
        // A path that only moves is still the same path.
        let starts_afresh = !std::mem::take(&mut self.is_loaded)
            && (self.route.0.len() != plan.route.len() || self.route.1 != plan.is_looped);
        if has_new_route {
            let paths = [Polyline::new(&plan.route, plan.is_looped)];
            self.steering.set_paths(if plan.route.is_empty() { &[] } else { &paths })?;
            self.route = (plan.route.clone(), plan.is_looped);
        }
        let known: BTreeMap<_, _> =
            self.ids.drain(..).zip(self.bodies.drain(..).zip(self.results.drain(..))).collect();
        let mut had_arrived = Vec::new();
        for child in children {
            let (id, mut body) = (child.node().instance_id(), plan.template);
            body.position = child.position();
            match known.get(&id) {
                Some((old, _)) => {
                    (body.velocity, body.heading) = (old.velocity, old.heading);
                    body.memory = if starts_afresh { Memory::default() } else { old.memory };
                }
                None => body.heading = child.heading(plan.model_front),
            }
            had_arrived.push(known.get(&id).is_some_and(|(_, result)| result.arrived));
            self.ids.push(id);
            self.bodies.push(body);
            self.results.push(Steered::default());
        }
        Ok(had_arrived)
    }

    fn steer(&mut self, children: &[Spatial], plan: &Plan, frame: &Frame) -> Outcome {
        let Self { steering, bodies, results, feelers, .. } = self;
        steering.set_settings(plan.settings)?;
        let count = plan.settings.feeler_count as usize;
        let is_felt = |behaviour: &Behaviour| {
            matches!(behaviour.kind, BehaviourKind::Feelers | BehaviourKind::Repulsion)
        };
        let feels = plan.behaviours.iter().any(is_felt);
        feelers.resize(if feels { count * bodies.len() } else { 0 }, Feeler::default());
        with_world(frame.space, |world| {
            let workers = world.workers();
            if feels {
                steering.feelers(bodies, workers, feelers)?;
                feelers.iter_mut().for_each(|feeler| feeler.origin.y += plan.feeler_height);
                for (child, own) in children.iter().zip(feelers.chunks_mut(count)) {
                    cast(child, own, plan.feeler_mask);
                }
            }
            let hits: Vec<_> = feelers.iter().map(|feeler| feeler.hit).collect();
            let hits = feels.then_some(&hits[..]);
            // With nothing to do, the bodies brake.
            if !plan.behaviours.is_empty() {
                steering.steer(
                    bodies,
                    &plan.behaviours,
                    hits,
                    frame.time_step,
                    workers,
                    results,
                )?;
            }
            let mut wishes: Vec<Vec3> = results.iter().map(|result| result.velocity).collect();
            if plan.avoids {
                steering.avoid(bodies, &wishes.clone(), frame.time_step, workers, &mut wishes)?;
            }
            Ok(move_bodies(bodies, &wishes, frame.time_step, workers)?)
        })
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        drawing
            .add_bodies(&self.bodies, if self.has_forces { self.steering.forces() } else { &[] });
        drawing.add_feelers(&self.feelers);
    }
}

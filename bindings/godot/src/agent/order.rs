//! Orders, which are kept until there is an agent in the world to give them to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use wayfold::crowd::{Formation, FormationShape};
use wayfold::world::{AgentHandle, FieldHandle};

use super::{agent_at, handle_of};
use crate::complaint::{Outcome, check_points, name_of, refuse};
use crate::layers::field_of;
use crate::realm::Realm;
use crate::runtime::Frame;
use crate::saved_game::Record;
use crate::space::{Point, Space, unpack};
use crate::spatial::{Spatial, Speedometer};

#[derive(Clone, Default)]
pub enum Order {
    #[default]
    None,
    GoTo(Vec3),
    Route {
        points: Rc<[Vec3]>,
        looped: bool,
    },
    Chase(Quarry),
    /// The field's node, and its handle as of the last step.
    Field(InstanceId, Option<FieldHandle>),
}

#[derive(Clone, Copy)]
pub struct Quarry {
    body: InstanceId,
    agent: Option<InstanceId>,
    /// These three are as of the last step.
    handle: Option<AgentHandle>,
    position: Vec3,
    velocity: Vec3,
    speedometer: Speedometer,
}

impl Order {
    /// Scripts use an infinite target to stop an agent.
    pub fn go_to(target: Vec3) -> Outcome<Self> {
        if target.is_nan() {
            refuse!("target_position is {target}; it must be a number");
        }
        Ok(if target.is_finite() { Self::GoTo(target) } else { Self::None })
    }

    /// `target` is a node with a position, or the agent of one. `None` gives no order.
    pub fn chase(chaser: &Gd<Node>, target: Option<Gd<Node>>, space: Space) -> Outcome<Self> {
        let Some(target) = target else { return Ok(Self::None) };
        let agent = agent_at(&target);
        let body = match agent.as_ref() == Some(&target) {
            true => Spatial::parent_of(&target, space),
            false => Spatial::new(target.clone(), space),
        };
        let Some(body) = body.filter(|_| target.is_inside_tree()) else {
            refuse!("it can only chase a Node{} in the tree, or the agent of one", space.suffix());
        };
        if agent.as_ref() == Some(chaser) {
            refuse!("it cannot chase itself");
        }
        Ok(Self::Chase(Quarry {
            body: body.node().instance_id(),
            agent: agent.map(|agent| agent.instance_id()),
            handle: None,
            position: body.position(),
            velocity: Vec3::ZERO,
            speedometer: Speedometer::default(),
        }))
    }

    /// `None` gives no order.
    pub fn field(node: Option<Gd<Node>>) -> Outcome<Self> {
        let Some(node) = node else { return Ok(Self::None) };
        match field_of(&node) {
            Some(handle) => Ok(Self::Field(node.instance_id(), handle)),
            None => refuse!("{} is no flow field", name_of(&node)),
        }
    }

    pub fn save(&self) -> Record {
        let kind = |name: &str| Record::default().with("kind", name);
        match self {
            Self::None => kind("none"),
            Self::GoTo(goal) => kind("go_to").with_point("goal", *goal),
            Self::Route { points, looped } => {
                kind("route").with("points", Vector3::pack(points)).with("looped", *looped)
            }
            Self::Chase(quarry) => kind("chase").with_node("node", quarry.body),
            Self::Field(node, field) => {
                kind("field").with_node("node", *node).with_handles("field", *field)
            }
        }
    }

    /// `None` if the node that it is about is gone.
    pub fn load(record: &Record, owner: &Gd<Node>, space: Space) -> Option<Self> {
        match record.get::<GString>("kind").to_string().as_str() {
            "go_to" => Some(Self::GoTo(record.point("goal"))),
            "route" => Self::route(
                unpack(record.get::<PackedVector3Array>("points").as_slice()),
                record.get("looped"),
            )
            .ok(),
            "chase" => Self::chase(owner, Some(record.node("node", owner)?), space).ok(),
            "field" => {
                Some(Self::Field(record.node("node", owner)?.instance_id(), record.handle("field")))
            }
            _ => Some(Self::None),
        }
    }

    /// Whether it can be given now.
    pub fn is_ready(&self) -> bool {
        !matches!(self, Self::Field(_, None))
    }

    pub fn route(points: Vec<Vec3>, looped: bool) -> Outcome<Self> {
        if points.is_empty() {
            refuse!("the route has no points");
        }
        check_points("the route", &points)?;
        Ok(Self::Route { points: points.into(), looped })
    }

    /// Where it ends, as far as that is known.
    pub fn target(&self) -> Option<Vec3> {
        match self {
            Self::None | Self::Field(..) => None,
            Self::GoTo(goal) => Some(*goal),
            Self::Route { points, .. } => points.last().copied(),
            Self::Chase(quarry) => Some(quarry.position),
        }
    }

    pub fn give(&self, realm: &mut Realm, agent: AgentHandle) -> wayfold::Result<()> {
        match self {
            Self::None | Self::Field(_, None) => realm.world.cancel_order(agent),
            Self::Field(_, Some(field)) => realm.world.follow_field(agent, *field),
            Self::GoTo(goal) => realm.world.go_to(agent, *goal),
            Self::Route { points, looped } => realm.world.follow_route(agent, points, *looped),
            Self::Chase(quarry) => {
                let own = realm.world.agent_surface(agent)?;
                let prey = quarry.handle.filter(|&prey| realm.world.agent_surface(prey) == Ok(own));
                let is_elsewhere = || {
                    realm.surfaces.len() > 1
                        && realm.surface_at(quarry.position).is_some_and(|at| at != own)
                };
                match prey {
                    Some(prey) => realm.world.chase_agent(agent, prey),
                    None if is_elsewhere() => realm.world.go_to(agent, quarry.position),
                    None => realm.world.chase_point(agent, quarry.position, quarry.velocity),
                }
            }
        }
    }
}

/// An order that a property gives by a path, which can be followed only once the scene is whole.
#[derive(Clone)]
pub enum Named {
    Chase(NodePath),
    Field(NodePath),
}

impl Named {
    /// Sets such a property. Emptying it drops the order.
    pub fn note(
        due: &mut Option<Self>,
        property: &mut NodePath,
        path: NodePath,
        kind: fn(NodePath) -> Self,
    ) {
        if !(path.is_empty() && property.is_empty()) {
            (*due, *property) = (Some(kind(path.clone())), path);
        }
    }

    pub fn resolve(self, node: &Gd<Node>, space: Space) -> Outcome<Order> {
        let find = |property: &str, path: &NodePath| match node.get_node_or_null(path) {
            None if !path.is_empty() => refuse!("{property} is {path}, where there is no node"),
            found => Ok(found),
        };
        match &self {
            Self::Chase(path) => Order::chase(node, find("chase_target", path)?, space),
            Self::Field(path) => Order::field(find("flow_field", path)?),
        }
    }
}

/// An order that keeps up with the node that it is about. Several agents may share one.
#[derive(Clone, Default)]
pub struct Standing {
    pub order: Order,
    /// The frame in which it was last brought up to date, and whether it changed then.
    refreshed: Option<(u64, bool)>,
}

impl Standing {
    pub fn new(order: Order) -> Self {
        Self { order, refreshed: None }
    }

    /// Whether it is given anew in each frame.
    pub fn is_ongoing(&self) -> bool {
        matches!(self.order, Order::Chase(_))
    }

    /// Whether it has changed in this frame, and so must be given again.
    pub fn refresh(&mut self, frame: &Frame) -> bool {
        if let Some((_, changed)) = self.refreshed.filter(|(number, _)| *number == frame.number) {
            return changed;
        }
        let changed = match &mut self.order {
            Order::Chase(quarry) => {
                if quarry.track(frame).is_none() {
                    self.order = Order::None;
                }
                true
            }
            Order::Field(id, known) => {
                match Gd::try_from_instance_id(*id).ok().and_then(|node| field_of(&node)) {
                    Some(handle) => std::mem::replace(known, handle) != handle,
                    None => {
                        self.order = Order::None;
                        true
                    }
                }
            }
            _ => false,
        };
        self.refreshed = Some((frame.number, changed));
        changed
    }
}

/// The quarries that have been looked up in one frame, since a horde often has the same.
#[derive(Default)]
pub struct Whereabouts(RefCell<BTreeMap<BodyAndAgent, Option<Sighting>>>);

type BodyAndAgent = (InstanceId, Option<InstanceId>);
type Sighting = (Vec3, Option<AgentHandle>);

impl Quarry {
    /// `None` if it is gone.
    fn track(&mut self, frame: &Frame) -> Option<()> {
        let look = || {
            let handle = self.agent.and_then(|id| handle_of(&Gd::try_from_instance_id(id).ok()?));
            Some((Spatial::find(self.body, frame.space)?.position(), handle))
        };
        let mut known = frame.quarries.0.borrow_mut();
        (self.position, self.handle) =
            (*known.entry((self.body, self.agent)).or_insert_with(look))?;
        self.velocity = self.speedometer.measure(self.position, frame.time_step);
        Some(())
    }
}

/// From a `FORMATION_` constant. A spacing of zero means three radii.
pub fn formation(shape: i32, spacing: f32, width: u32, radius: f32) -> Outcome<Formation> {
    use FormationShape::{Box, Column, Line, Ring, Wedge};
    let Some(&shape) = [Box, Line, Column, Wedge, Ring].get(shape as usize) else {
        refuse!("formation is {shape}; it must be one of the FORMATION_ constants");
    };
    let spacing = if spacing == 0.0 { (3.0 * radius).max(0.01) } else { spacing };
    let mut formation = Formation::new(shape, spacing);
    formation.width = width;
    Ok(formation)
}

//! Orders as scripts give them: about nodes, and perhaps before there is an agent in the world.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use wayfold::crowd::{Formation, FormationShape};
use wayfold::world::{self, AgentHandle, FieldHandle, World};

use super::{agent_at, handle_of};
use crate::complaint::{Outcome, check_points, name_of, refuse};
use crate::layers::field_of;
use crate::runtime::Frame;
use crate::saved_game::Record;
use crate::space::{Point, Space, unpack};
use crate::spatial::Spatial;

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

/// The nodes of what is chased.
#[derive(Clone, Copy)]
pub struct Quarry {
    body: InstanceId,
    agent: Option<InstanceId>,
    /// These two are as of the last step.
    handle: Option<AgentHandle>,
    position: Vec3,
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

    pub fn give(&self, world: &mut World, agent: AgentHandle) -> wayfold::Result<()> {
        match self {
            Self::None | Self::Field(_, None) => world.cancel_order(agent),
            Self::Field(_, Some(field)) => world.follow_field(agent, *field),
            Self::GoTo(goal) => world.go_to(agent, *goal),
            Self::Route { points, looped } => world.follow_route(agent, points, *looped),
            Self::Chase(Quarry { handle: Some(prey), .. })
                if world.agent_surface(*prey).is_ok() =>
            {
                world.chase_agent(agent, *prey)
            }
            Self::Chase(quarry) => world.chase_position(agent, quarry.position),
        }
    }

    /// What takes its place, given what the world had `left` of it when its agent was removed.
    /// `None` for an order about a node, which has no progress to lose.
    pub fn remainder(&self, left: world::Order) -> Option<Self> {
        match (self, left) {
            (Self::GoTo(_), world::Order::GoTo(goal)) => Some(Self::GoTo(goal)),
            (Self::Route { .. }, world::Order::Route { points, looped }) => {
                Some(Self::Route { points: points.into(), looped })
            }
            (Self::GoTo(_) | Self::Route { .. }, world::Order::None) => Some(Self::None),
            _ => None,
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

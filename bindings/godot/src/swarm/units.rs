//! A swarm's agents.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use wayfold::crowd::{AgentState, AgentStatus, Formation};
use wayfold::world::{AgentHandle, SurfaceHandle};

use crate::agent::{Gait, Named, Order, Standing, form_up};
use crate::complaint::{Complaint, Outcome, check_points, refuse};
use crate::realm::{Realm, with_realm, with_world};
use crate::rollback::{Held, Past};
use crate::runtime::Frame;
use crate::saved_game::Record;
use crate::space::{Point, Space};

const MOST_UNITS: usize = 1 << 20;

#[derive(Clone)]
pub struct Unit {
    pub handle: Option<AgentHandle>,
    pub state: AgentState,
    /// For the `MultiMesh`, if it uses them.
    pub colour: Color,
    pub custom_data: Color,
    standing: Rc<RefCell<Standing>>,
    order_is_due: bool,
}

impl Unit {
    /// Takes it out of the world. What is left of its order waits for its return.
    fn detach(&mut self, realm: &mut Realm) {
        let left = self.handle.take().and_then(|agent| realm.remove_agent(agent));
        let left = left.filter(|_| !self.order_is_due);
        let remainder = left.and_then(|left| self.standing.borrow().order.remainder(left));
        if let Some(remainder) = remainder {
            self.standing = Rc::new(RefCell::new(Standing::new(remainder)));
        }
    }
}

/// A clone shares its orders with the original.
#[derive(Clone)]
pub struct Units {
    space: Space,
    /// By id.
    pub slots: Vec<Option<Unit>>,
    /// The lowest is used first, which keeps the `MultiMesh` short.
    free: BinaryHeap<Reverse<usize>>,
    /// The last order to all, which new units get too.
    common: Rc<RefCell<Standing>>,
    /// The gait, the costs and the realm's revision that the units' settings were made for.
    applied: Option<(Gait, Vec<f32>, u64)>,
    /// The ids that have come or gone since they were last drawn.
    pub jumped: Vec<i32>,
    /// About the settings, and about orders.
    pub complaints: [Complaint; 2],
}

impl Units {
    pub fn new(space: Space) -> Self {
        let (slots, free) = Default::default();
        Self {
            space,
            slots,
            free,
            common: Rc::default(),
            applied: None,
            jumped: Vec::new(),
            complaints: Default::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn ids(&self) -> Vec<i32> {
        (0..).zip(&self.slots).filter(|(_, slot)| slot.is_some()).map(|(id, _)| id).collect()
    }

    pub fn get(&mut self, id: i32) -> Outcome<&mut Unit> {
        match self.slots.get_mut(id as usize) {
            Some(Some(unit)) => Ok(unit),
            _ => refuse!("there is no unit {id}"),
        }
    }

    fn check(&mut self, ids: &[i32]) -> Outcome {
        ids.iter().try_for_each(|&id| self.get(id).map(drop))
    }

    pub fn spawn(&mut self, positions: &[Vec3], heading: Vec3) -> Outcome<Vec<i32>> {
        if self.count() + positions.len() > MOST_UNITS {
            refuse!("a swarm may have {MOST_UNITS} units");
        }
        check_points("positions", positions)?;
        let mut spawn = |&position: &Vec3| {
            let mut state = AgentState::default();
            (state.position, state.heading) = (position, heading);
            let id = self.free.pop().map_or(self.slots.len(), |Reverse(id)| id);
            self.slots.resize_with(self.slots.len().max(id + 1), || None);
            self.slots[id] = Some(Unit {
                handle: None,
                state,
                colour: Color::WHITE,
                custom_data: Color::TRANSPARENT_BLACK,
                standing: self.common.clone(),
                order_is_due: true,
            });
            id as i32
        };
        let ids: Vec<i32> = positions.iter().map(&mut spawn).collect();
        self.jumped.extend(&ids);
        Ok(ids)
    }

    pub fn despawn(&mut self, ids: &[i32]) -> Outcome {
        self.check(ids)?;
        for &id in ids {
            let Some(unit) = self.slots[id as usize].take() else { continue };
            self.free.push(Reverse(id as usize));
            self.jumped.push(id);
            unit.handle
                .and_then(|agent| with_world(self.space, |world| world.remove_agent(agent).ok()));
        }
        if self.count() == 0 {
            (self.slots, self.free) = Default::default();
        }
        Ok(())
    }

    /// Takes the units out of the world. They keep their places and orders.
    pub fn detach(&mut self) {
        with_realm(self.space, |realm| {
            self.slots.iter_mut().flatten().for_each(|unit| unit.detach(realm));
        });
    }

    /// Gives it orders of its own, which its units share as they did.
    fn unshared(mut self) -> Self {
        // The originals are kept, so that no copy gets the address of one.
        let mut copies = BTreeMap::new();
        let orders = self.slots.iter_mut().flatten().map(|unit| &mut unit.standing);
        for order in orders.chain([&mut self.common]) {
            let copy = || (order.clone(), Rc::new(RefCell::clone(order)));
            *order = copies.entry(Rc::as_ptr(order)).or_insert_with(copy).1.clone();
        }
        self
    }

    pub fn past(&self, named_order: Option<Named>) -> Past {
        let agents = self.slots.iter().flatten().filter_map(|unit| unit.handle);
        Past::of((self.clone().unshared(), named_order)).holding(agents.map(Held::Agent))
    }

    pub fn rewind(&mut self, past: Option<&Past>, named_order: &mut Option<Named>) {
        match Past::state::<(Self, Option<Named>)>(past) {
            Some((units, named)) => (*self, *named_order) = (units.unshared(), named),
            None => self.slots.iter_mut().flatten().for_each(|unit| unit.handle = None),
        }
    }

    pub fn save(&self) -> Record {
        let (mut orders, mut indices) = (vec![self.common.borrow().order.save()], BTreeMap::new());
        indices.insert(Rc::as_ptr(&self.common), 0);
        let units = self.slots.iter().flatten();
        let order_of = |unit: &Unit| {
            *indices.entry(Rc::as_ptr(&unit.standing)).or_insert_with(|| {
                orders.push(unit.standing.borrow().order.save());
                orders.len() as i32 - 1
            })
        };
        let own_orders: PackedInt32Array = units.clone().map(order_of).collect();
        let points = units.clone().flat_map(|unit| [unit.state.position, unit.state.heading]);
        let colours = units.clone().flat_map(|unit| [unit.colour, unit.custom_data]);
        Record::default()
            .with("ids", PackedInt32Array::from(self.ids()))
            .with_handles("agents", units.clone().map(|unit| unit.handle.unwrap_or_default()))
            .with("points", Vector3::pack(&points.collect::<Vec<_>>()))
            .with("colours", colours.collect::<PackedColorArray>())
            .with("due", units.map(|unit| u8::from(unit.order_is_due)).collect::<PackedByteArray>())
            .with("own_orders", own_orders)
            .with_records("orders", orders)
    }

    pub fn load(&mut self, record: &Record, node: &Gd<Node>) {
        *self = Self::new(self.space);
        let load = |own: &Record| {
            let order = Order::load(own, node, self.space);
            (order.is_none(), Rc::new(RefCell::new(Standing::new(order.unwrap_or_default()))))
        };
        let orders: Vec<_> = record.records("orders").iter().map(load).collect();
        self.common = orders.first().map_or_else(Rc::default, |own| own.1.clone());
        let (ids, own_orders): (PackedInt32Array, PackedInt32Array) =
            (record.get("ids"), record.get("own_orders"));
        let (points, colours): (PackedVector3Array, PackedColorArray) =
            (record.get("points"), record.get("colours"));
        let (agents, due): (Vec<AgentHandle>, PackedByteArray) =
            (record.handles("agents"), record.get("due"));
        let unit = |index: usize| {
            let (is_lost, standing) = orders.get(own_orders.get(index)? as usize)?.clone();
            let (agent, mut waiting) = (*agents.get(index)?, AgentState::default());
            (waiting.position, waiting.heading) =
                (points.get(2 * index)?.to_world(), points.get(2 * index + 1)?.to_world());
            let state = with_world(self.space, |world| world.agent(agent).ok());
            Some(Unit {
                handle: state.map(|_| agent),
                state: state.unwrap_or(waiting),
                colour: colours.get(2 * index)?,
                custom_data: colours.get(2 * index + 1)?,
                standing,
                order_is_due: is_lost || due.get(index)? != 0,
            })
        };
        for (index, &id) in
            ids.as_slice().iter().enumerate().filter(|own| (*own.1 as usize) < MOST_UNITS)
        {
            self.slots.resize_with(self.slots.len().max(id as usize + 1), || None);
            self.slots[id as usize] = unit(index);
        }
        self.free =
            (0..self.slots.len()).filter(|&id| self.slots[id].is_none()).map(Reverse).collect();
        self.jumped = self.ids();
    }

    /// An order for these units, or for all and for those still to come.
    pub fn order(&mut self, ids: Option<&[i32]>, order: Order) -> Outcome {
        check_points("target", order.target().as_slice())?;
        ids.map_or(Ok(()), |ids| self.check(ids))?;
        let standing = Rc::new(RefCell::new(Standing::new(order)));
        for &id in ids.unwrap_or(&self.ids()) {
            let unit = self.get(id)?;
            (unit.standing, unit.order_is_due) = (standing.clone(), true);
        }
        if ids.is_none() {
            self.common = standing;
        }
        Ok(())
    }

    pub fn send(&mut self, ids: &[i32], goals: &[Vec3]) -> Outcome {
        if ids.len() != goals.len() {
            refuse!("there are {} units for {} targets", ids.len(), goals.len());
        }
        self.check(ids)?;
        check_points("targets", goals)?;
        ids.iter()
            .zip(goals)
            .try_for_each(|(&id, &goal)| self.order(Some(&[id]), Order::GoTo(goal)))
    }

    pub fn form_up(
        &mut self,
        ids: &[i32],
        goal: Vec3,
        facing: Vec3,
        formation: &Formation,
    ) -> Outcome<Vec<Vec3>> {
        let member = |&id: &i32| self.get(id).map(|unit| (unit.handle, unit.state.position));
        let members = ids.iter().map(member).collect::<Outcome<Vec<_>>>()?;
        let slots = form_up(self.space, &members, goal, facing, formation)?;
        self.send(ids, &slots)?;
        if members.iter().all(|member| member.0.is_some()) {
            // They have their orders. Given again, those would take them from their group.
            for &id in ids {
                let unit = self.get(id)?;
                (unit.order_is_due, unit.state.status) = (false, AgentStatus::WaitingForPath);
            }
        }
        Ok(slots)
    }

    pub fn before_step(
        &mut self,
        node: &Gd<Node>,
        path: &NodePath,
        gait: Gait,
        costs: &[f32],
        frame: &Frame,
    ) {
        let joined = self.join(node, path, gait, costs);
        self.complaints[0].note(node, joined.map_err(Gait::explain));
        let mut outcome = Ok(());
        for unit in self.slots.iter_mut().flatten() {
            let mut standing = unit.standing.borrow_mut();
            if (standing.refresh(frame) | unit.order_is_due)
                && let Some(agent) = unit.handle
            {
                unit.order_is_due = false;
                unit.state.status = if standing.is_ongoing() {
                    unit.state.status
                } else {
                    AgentStatus::WaitingForPath
                };
                outcome =
                    outcome.and(with_world(self.space, |world| standing.order.give(world, agent)));
            }
        }
        self.complaints[1].note(node, outcome.map_err(Into::into));
    }

    /// Puts new units in the world, and brings the settings of the others up to date.
    pub fn join(&mut self, node: &Gd<Node>, path: &NodePath, gait: Gait, costs: &[f32]) -> Outcome {
        with_realm(self.space, |realm| self.settle(realm, node, path, gait, costs))
    }

    fn settle(
        &mut self,
        realm: &mut Realm,
        node: &Gd<Node>,
        path: &NodePath,
        gait: Gait,
        costs: &[f32],
    ) -> Outcome {
        let is_current = self
            .applied
            .as_ref()
            .is_some_and(|old| (old.0, &old.1[..], old.2) == (gait, costs, realm.revision));
        let mut known: Option<(SurfaceHandle, _)> = None;
        for unit in
            self.slots.iter_mut().flatten().filter(|unit| !is_current || unit.handle.is_none())
        {
            let own = unit.handle.and_then(|agent| realm.world.agent_surface(agent).ok());
            if own.is_none() {
                unit.detach(realm);
            }
            let surface = match own {
                None => realm.baked_surface_for(node, path, unit.state.position)?,
                own => own,
            };
            let Some(surface) = surface else { continue };
            let settings = match known.filter(|known| known.0 == surface) {
                Some((_, settings)) => settings,
                None => known.insert((surface, gait.settings(realm, surface, costs)?)).1,
            };
            if let Some(agent) = unit.handle {
                if realm.world.agent_settings(agent)? != settings {
                    realm.world.set_agent_settings(agent, settings)?;
                }
                continue;
            }
            let position = realm.footing(surface, &settings, unit.state.position)?;
            let agent = realm.world.add_agent(surface, position, settings)?;
            // A heading that is vertical or zero leaves the default.
            realm.world.set_headings(&[agent], &[unit.state.heading]).ok();
            (unit.handle, unit.order_is_due) = (Some(agent), true);
        }
        if !is_current {
            self.applied = Some((gait, costs.to_vec(), realm.revision));
        }
        Ok(())
    }

    /// Reads the units back, and returns those that have arrived and those that cannot.
    pub fn after_step(&mut self) -> [Vec<i32>; 2] {
        let [mut arrived, mut failed] = [Vec::new(), Vec::new()];
        with_world(self.space, |world| {
            for (id, slot) in self.slots.iter_mut().enumerate() {
                let Some(unit) = slot else { continue };
                let Some(Ok(state)) = unit.handle.map(|agent| world.agent(agent)) else { continue };
                match state.status {
                    status if status == unit.state.status => {}
                    AgentStatus::Arrived => arrived.push(id as i32),
                    AgentStatus::NoPath => failed.push(id as i32),
                    _ => {}
                }
                unit.state = state;
            }
        });
        [arrived, failed]
    }
}

//! Saves a world with what its nodes know of it, and goes back to that.
//!
//! A node keeps handles and remembers what it has told the world. Both are saved with the world,
//! so after a restore it tells the world just what differs from then, as in any step.

mod node;

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::prelude::*;
use wayfold::navmesh::Filter;
use wayfold::world::{
    AgentHandle, BlockerHandle, Handle, LinkHandle, ObstacleHandle, Order, PieceHandle, Snapshot,
    SourceHandle,
};

use crate::area_types::AreaTypes;
use crate::complaint::{Outcome, refuse};
use crate::layers;
use crate::realm::{Realm, with_realm};
use crate::regions::Owner;
use crate::runtime::Frame;
use crate::space::Space;
pub use node::takes_own_steps;

/// Something in the world that a node owns, besides what the layers lease.
#[derive(Clone, Copy)]
pub enum Held {
    Agent(AgentHandle),
    Blocker(BlockerHandle),
    Link(LinkHandle),
    Obstacle(ObstacleHandle),
    Piece(PieceHandle),
    Source(SourceHandle),
}

impl Held {
    pub fn to_bits(self) -> u64 {
        match self {
            Self::Agent(own) => own.to_bits(),
            Self::Blocker(own) => own.to_bits(),
            Self::Link(own) => own.to_bits(),
            Self::Obstacle(own) => own.to_bits(),
            Self::Piece(own) => own.to_bits(),
            Self::Source(own) => own.to_bits(),
        }
    }

    /// Removes what the bits name. The world refuses them as a handle of any other kind.
    pub fn remove_any(bits: u64, realm: &mut Realm) {
        let kinds = [
            Self::Agent(Handle::from_bits(bits)),
            Self::Blocker(Handle::from_bits(bits)),
            Self::Link(Handle::from_bits(bits)),
            Self::Obstacle(Handle::from_bits(bits)),
            Self::Piece(Handle::from_bits(bits)),
            Self::Source(Handle::from_bits(bits)),
        ];
        kinds.into_iter().for_each(|held| held.remove(realm));
    }

    /// It may have gone with its surface.
    pub fn remove(self, realm: &mut Realm) {
        match self {
            Self::Agent(agent) => drop(realm.world.remove_agent(agent)),
            Self::Blocker(blocker) => drop(realm.world.remove_blocker(blocker)),
            Self::Obstacle(obstacle) => drop(realm.world.remove_obstacle(obstacle)),
            Self::Piece(piece) => {
                Rc::make_mut(&mut realm.piece_owners).remove(&piece);
                realm.world.remove_piece(piece).ok();
            }
            Self::Source(source) => drop(realm.world.remove_source(source)),
            Self::Link(link) => {
                realm.link_owners.remove(&link);
                realm.world.remove_link(link).ok();
            }
        }
    }
}

/// One node's part of a saved state. It must not refer to any node but by its id.
pub struct Past {
    state: Box<dyn Any>,
    /// What is removed from the restored world if the node is gone.
    held: Vec<Held>,
}

impl Past {
    pub fn of(state: impl Any) -> Self {
        Self { state: Box::new(state), held: Vec::new() }
    }

    pub fn holding(self, held: impl IntoIterator<Item = Held>) -> Self {
        Self { held: held.into_iter().collect(), ..self }
    }

    pub fn held(&self) -> &[Held] {
        &self.held
    }

    pub fn state<T: Any + Clone>(past: Option<&Self>) -> Option<T> {
        past?.state.downcast_ref().cloned()
    }
}

/// The `past` and `rewind` of a member whose state is this field, and that has `leave`.
macro_rules! rewinds {
    ($field:ident) => {
        fn past(&self) -> $crate::rollback::Past {
            $crate::rollback::Past::of(self.$field.clone())
        }

        fn rewind(&mut self, past: Option<&$crate::rollback::Past>, _frame: &mut Frame) {
            match $crate::rollback::Past::state(past) {
                Some(state) => self.$field = state,
                None => self.leave(),
            }
        }
    };
}
pub(crate) use rewinds;

pub struct Saved {
    level: u64,
    world: Snapshot,
    revision: u64,
    filters: Vec<Filter>,
    link_owners: BTreeMap<LinkHandle, InstanceId>,
    piece_owners: Rc<BTreeMap<PieceHandle, Owner>>,
    area_types: AreaTypes,
    link_switches: u64,
    stranded_orders: BTreeMap<AgentHandle, Order>,
    layers: layers::Saved,
    nodes: BTreeMap<InstanceId, Past>,
}

impl Saved {
    pub fn take(space: Space) -> Self {
        let mut saved = with_realm(space, |realm| Self {
            level: realm.level,
            world: realm.world.snapshot(),
            revision: realm.revision,
            filters: realm.surfaces.iter().map(|entry| entry.filter).collect(),
            link_owners: realm.link_owners.clone(),
            piece_owners: realm.piece_owners.clone(),
            area_types: realm.area_types.clone(),
            link_switches: realm.link_switches,
            stranded_orders: realm.stranded_orders.clone(),
            layers: layers::Saved::take(space),
            nodes: BTreeMap::new(),
        });
        Frame::new(space, 0.0).visit_each(&mut |id, member, _| {
            saved.nodes.insert(id, member.past());
        });
        saved
    }

    /// It runs scripts.
    pub fn restore(&self, space: Space) -> Outcome {
        with_realm(space, |realm| {
            if realm.level != self.level {
                refuse!(
                    "the state is of other ground: a WayfoldSurface{} has come, gone, baked or got another navmesh since",
                    space.suffix()
                );
            }
            realm.world.restore(&self.world);
            (realm.revision, realm.link_owners) = (self.revision, self.link_owners.clone());
            (realm.piece_owners, realm.area_types) =
                (self.piece_owners.clone(), self.area_types.clone());
            realm.link_switches = self.link_switches;
            realm.stranded_orders.clone_from(&self.stranded_orders);
            for (entry, &filter) in realm.surfaces.iter_mut().zip(&self.filters) {
                entry.filter = filter;
            }
            Ok(())
        })?;
        let (mut frame, mut gone) =
            (Frame::new(space, 0.0), BTreeSet::from_iter(self.nodes.keys().copied()));
        layers::keeping_leases(|| {
            frame.visit_each(&mut |id, member, frame| {
                gone.remove(&id);
                member.rewind(self.nodes.get(&id), frame);
            });
        });
        with_realm(space, |realm| {
            gone.iter().flat_map(|id| &self.nodes[id].held).for_each(|held| held.remove(realm));
        });
        self.layers
            .restore(&|id| self.nodes.contains_key(&id).then(|| !gone.contains(&id)), &mut frame);
        frame.finish();
        Ok(())
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        layers::keeping_leases(|| self.nodes.clear());
    }
}

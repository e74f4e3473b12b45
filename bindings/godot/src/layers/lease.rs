//! Which node owns which handle. A node owns at most one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use godot::prelude::*;
use wayfold::world::{
    BrainHandle, FieldHandle, FootprintHandle, GridHandle, InfluenceHandle, OccluderHandle,
    SensorHandle, TargetHandle, World,
};

use crate::realm::with_world;
use crate::saved_game::Record;
use crate::space::Space;

/// A handle that a kind of node owns.
pub trait Leased: Copy {
    /// The node's class, without its 2D or 3D.
    const CLASS: &'static str;

    fn bits(self) -> u64;

    fn with_bits(bits: u64) -> Self;

    fn remove(self, world: &mut World);
}

macro_rules! leased {
    ($($Handle:ident, $class:literal, $remove:ident;)+) => {$(
        impl Leased for $Handle {
            const CLASS: &'static str = $class;

            fn bits(self) -> u64 {
                self.to_bits()
            }

            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits)
            }

            fn remove(self, world: &mut World) {
                // It may have gone with its grid or its surface.
                world.$remove(self).ok();
            }
        }
    )+

        /// Removes what the bits name. The world refuses them as a handle of any other kind.
        fn remove_any(bits: u64, world: &mut World) {
            $($Handle::from_bits(bits).remove(world);)+
        }
    };
}

leased! {
    GridHandle, "WayfoldCostGrid", remove_grid;
    FootprintHandle, "WayfoldFootprint", unstamp;
    FieldHandle, "WayfoldFlowField", remove_field;
    OccluderHandle, "WayfoldOccluder", remove_occluder;
    SensorHandle, "WayfoldSensor", remove_sensor;
    TargetHandle, "WayfoldTarget", remove_target;
    InfluenceHandle, "WayfoldInfluenceMap", remove_influence_map;
    BrainHandle, "WayfoldBrain", remove_brain;
}

#[derive(Clone, Copy)]
struct Holding {
    class: &'static str,
    bits: u64,
    remove: fn(u64, &mut World),
}

#[derive(Clone, Default)]
pub struct Register {
    handles: BTreeMap<InstanceId, Holding>,
    owners: BTreeMap<u64, InstanceId>,
    /// Handles that are gone, but that the events of the next step may still name.
    departed: Vec<u64>,
    /// The number of times that a node without a handle has got one.
    arrivals: u64,
}

thread_local! {
    static REGISTERS: [RefCell<Register>; 2] = Default::default();
    static IS_KEEPING: Cell<bool> = const { Cell::new(false) };
}

/// Leases that `work` drops remove nothing: they are copies in a saved state, or of another time.
pub fn keeping_leases(work: impl FnOnce()) {
    struct Reset(bool);
    impl Drop for Reset {
        fn drop(&mut self) {
            IS_KEEPING.set(self.0);
        }
    }
    let _reset = Reset(IS_KEEPING.replace(true));
    work();
}

pub fn has_leases(space: Space) -> bool {
    with_register(space, |register| !register.handles.is_empty())
}

impl Register {
    pub fn copy(space: Space) -> Self {
        with_register(space, |register| register.clone())
    }

    /// Takes effect for a world that has been restored, and removes the things of nodes that are
    /// gone. `is_back` is `None` for a node that was out of the tree, as only a brain can be.
    pub fn restore(&self, is_back: &dyn Fn(InstanceId) -> Option<bool>, space: Space) {
        with_register(space, |register| {
            let now = std::mem::replace(register, self.clone());
            let is_kept = |id: InstanceId, bits: u64| {
                is_back(id).unwrap_or(now.handles.get(&id).is_some_and(|own| own.bits == bits))
            };
            for (_, gone) in register.handles.extract_if(.., |&id, own| !is_kept(id, own.bits)) {
                with_world(space, |world| (gone.remove)(gone.bits, world));
                register.departed.push(gone.bits);
            }
        });
    }
}

fn with_register<T>(space: Space, work: impl FnOnce(&mut Register) -> T) -> T {
    REGISTERS.with(|registers| work(&mut registers[space as usize].borrow_mut()))
}

/// Removes its thing from the world when it is dropped, so the world must not be borrowed then.
/// A clone must be dropped within [`keeping_leases`].
#[derive(Clone)]
pub struct Lease<H: Leased> {
    pub handle: H,
    owner: InstanceId,
    space: Space,
}

impl<H: Leased> Lease<H> {
    pub fn new(handle: H, node: &Gd<Node>, space: Space) -> Self {
        let owner = node.instance_id();
        with_register(space, |register| {
            let remove = |bits, world: &mut World| H::with_bits(bits).remove(world);
            let holding = Holding { class: H::CLASS, bits: handle.bits(), remove };
            let earlier = register.handles.insert(owner, holding);
            register.arrivals += u64::from(earlier.is_none());
            register.owners.insert(handle.bits(), owner);
        });
        Self { handle, owner, space }
    }

    /// The one that a node had in a saved game, if that is of this kind.
    pub fn load(record: Option<&Record>, node: &Gd<Node>, space: Space) -> Option<Self> {
        let record = record.filter(|own| own.get::<GString>("lease_class") == H::CLASS)?;
        Some(Self::new(H::with_bits(record.get::<i64>("lease") as u64), node, space))
    }

    /// False if the world has gone back to before it was made, and may have given its handle to another.
    pub fn is_valid(&self) -> bool {
        owner_id(self.handle.bits(), self.space) == Some(self.owner)
    }
}

impl<H: Leased> Drop for Lease<H> {
    fn drop(&mut self) {
        if IS_KEEPING.get() || !self.is_valid() {
            return;
        }
        with_world(self.space, |world| self.handle.remove(world));
        with_register(self.space, |register| {
            // Its successor may be there already.
            if register.handles.get(&self.owner).is_some_and(|own| own.bits == self.handle.bits()) {
                register.handles.remove(&self.owner);
            }
            register.departed.push(self.handle.bits());
        });
    }
}

/// The handle of a node of `H`'s class.
pub fn handle_of<H: Leased>(node: &Gd<Node>, space: Space) -> Option<H> {
    let Holding { class, bits, .. } =
        with_register(space, |register| register.handles.get(&node.instance_id()).copied())?;
    (class == H::CLASS).then(|| H::with_bits(bits))
}

/// The bits of a node's handle, of whatever kind.
pub fn bits_of(node: InstanceId, space: Space) -> Option<u64> {
    with_register(space, |register| Some(register.handles.get(&node)?.bits))
}

/// The id of the node that has a handle, or had it until this step.
pub fn owner_id(bits: u64, space: Space) -> Option<InstanceId> {
    with_register(space, |register| register.owners.get(&bits).copied())
}

pub fn owner_of(handle: impl Leased, space: Space) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(owner_id(handle.bits(), space)?).ok()
}

/// Of the nodes that have an `H`, the one that comes first in the tree.
pub fn first_owner<H: Leased>(space: Space) -> Option<Gd<Node>> {
    with_register(space, |register| {
        let owners = register.handles.iter().filter(|(_, own)| own.class == H::CLASS);
        owners
            .filter_map(|(&id, _)| Gd::<Node>::try_from_instance_id(id).ok())
            .reduce(|first, next| if first.is_greater_than(&next) { next } else { first })
    })
}

pub fn arrivals(space: Space) -> u64 {
    with_register(space, |register| register.arrivals)
}

pub fn forget_departed(space: Space) {
    with_register(space, |Register { owners, departed, .. }| {
        for bits in departed.drain(..) {
            owners.remove(&bits);
        }
    });
}

/// Adds a node's lease to its record.
pub fn with_lease(record: Record, node: InstanceId, space: Space) -> Record {
    match with_register(space, |register| register.handles.get(&node).copied()) {
        Some(own) => record.with("lease_class", own.class).with("lease", own.bits as i64),
        None => record,
    }
}

pub fn all_leases(space: Space) -> PackedInt64Array {
    with_register(space, |register| register.handles.values().map(|own| own.bits as i64).collect())
}

pub fn all_owners(space: Space) -> Vec<InstanceId> {
    with_register(space, |register| register.handles.keys().copied().collect())
}

/// Makes every lease invalid, for a world that has been replaced.
pub fn forget_leases(space: Space) {
    with_register(space, |own| {
        *own = Register { arrivals: own.arrivals + 1, ..Register::default() }
    });
}

/// Removes those of these things that no node has taken over.
pub fn remove_unleased(saved: &[i64], space: Space) {
    for bits in
        saved.iter().map(|&bits| bits as u64).filter(|&bits| owner_id(bits, space).is_none())
    {
        with_world(space, |world| remove_any(bits, world));
    }
}

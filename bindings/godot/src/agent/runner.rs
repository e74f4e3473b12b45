//! The part of an agent node that the step works on.
//!
//! It lives beside the node, because borrowing a node from the bindings takes a system call or two.
//! The step, and the calls that scripts make in every frame, borrow the node only after one of its
//! properties has been set.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec3;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};
use parking_lot::{Mutex, MutexGuard};

use super::guide::PathStyle;
use super::signals::Signals;
use super::walker::{Driver, Walker};
use super::{Named, Order};
use crate::complaint::{Fault, Outcome, report};
use crate::rollback::{Held, Past};
use crate::runtime::{Frame, Member};
use crate::saved_game::Record;
use crate::sketch::Sketch;
use crate::space::Space;
use crate::spatial::Placement;

pub struct Runner {
    pub walker: Walker,
    /// From when it is first given the node's properties.
    pub node: Option<Gd<Node>>,
    pub surface: NodePath,
    /// The last `target_position` that was set.
    pub target: Vec3,
    pub named_order: Option<Named>,
    /// How its path is drawn, if it is.
    pub path_style: Option<PathStyle>,
    /// Whether a script has asked it the way or given it a velocity.
    pub is_steered: bool,
    sketch: Option<Sketch>,
}

/// What a setter gets that must not borrow its node. Godot passes it a `Gd`, but the bindings check
/// that a property's setter takes a reference.
pub trait HasRunner {
    /// With the properties as they are now.
    fn runner(self) -> Rc<Shared>;
}

/// Fibonacci hashing. Every call of a script looks its agent up, and no one chooses the ids.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = (self.0 ^ id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

thread_local! {
    /// The agents that are in the tree.
    static IN_TREE: RefCell<HashMap<InstanceId, Rc<Shared>, BuildHasherDefault<IdHasher>>> =
        RefCell::default();
}

impl Runner {
    /// Takes an order, in place of any that a property has named.
    pub fn order(&mut self, node: &Gd<Node>, order: Outcome<Order>) {
        if let Some(order) = report(node, order) {
            self.named_order = None;
            self.walker.order(order);
        }
    }

    pub fn set_target(&mut self, target: Vec3) {
        match Order::go_to(target) {
            Ok(order) => {
                (self.target, self.named_order) = (target, None);
                self.walker.order(order);
            }
            Err(fault) => self.complain(fault),
        }
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.walker.wish = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        if !velocity.is_finite() {
            self.complain(Fault(format!("velocity is {velocity}; it must be finite")));
        }
    }

    fn complain(&self, fault: Fault) {
        self.node.as_ref().and_then(|node| report::<()>(node, Err(fault)));
    }

    /// Puts it in the world, with its settings, if a script asks before the next step.
    pub fn join_early(&mut self) {
        if let Some(node) = self.node.as_ref().filter(|_| self.walker.body.is_some()) {
            // The step reports what is wrong.
            self.walker.join(node, &self.surface).ok();
        }
    }

    pub fn leave_tree(&mut self) {
        self.walker.detach();
        (self.sketch, self.walker.body) = (None, None);
    }
}

impl Member for Runner {
    fn before_step(&mut self, frame: &mut Frame) {
        if frame.is_editor {
            return;
        }
        if let Some(named) = self.named_order.take()
            && let Some(node) = self.node.clone()
        {
            self.order(&node, named.resolve(&node, frame.space));
        }
        if let Some(node) = &self.node {
            self.walker.before_step(node, &self.surface, frame);
        }
    }

    fn after_step(&mut self, frame: &mut Frame) {
        let Some(node) = &self.node else { return };
        self.walker.after_step(node, frame);
        match self.path_style.filter(|_| !frame.is_editor) {
            Some(style) => {
                let sketch = || Sketch::new(node, frame.space).showing_through();
                self.sketch.get_or_insert_with(sketch).show(&self.walker.path_figure(style));
            }
            None => self.sketch = None,
        }
    }

    fn past(&self) -> Past {
        let state = (self.walker.past(), self.named_order.clone(), self.target);
        Past::of(state).holding(self.walker.handle.map(Held::Agent))
    }

    fn rewind(&mut self, past: Option<&Past>, frame: &mut Frame) {
        let state = Past::state(past).map(|(walker, named_order, target)| {
            (self.named_order, self.target) = (named_order, target);
            walker
        });
        self.walker.rewind(state, frame);
    }

    fn save(&self) -> Record {
        let record = self.walker.save().with_point("target", self.target);
        record.with("has_named_order", self.named_order.is_some())
    }

    fn load(&mut self, record: Option<&Record>, frame: &mut Frame) {
        let Some((record, node)) = record.zip(self.node.as_ref()) else {
            return self.rewind(None, frame);
        };
        self.walker.load(record, node, &self.surface, frame);
        self.target = record.point("target");
        self.named_order.take_if(|_| !record.get::<bool>("has_named_order"));
    }

    fn warnings(&self) -> Vec<String> {
        let Some(node) = &self.node else { return Vec::new() };
        let Walker { space, tuning, .. } = &self.walker;
        let lift = (tuning.driver == Driver::Agent).then_some(tuning.lift);
        super::warnings(node, *space, lift, &self.surface)
    }
}

/// A runner, as its node and the step both hold it.
pub struct Shared {
    /// Whether a property has been set since the runner was given them.
    is_stale: AtomicBool,
    runner: Mutex<Runner>,
}

impl Shared {
    pub fn new(space: Space) -> Rc<Self> {
        let runner = Runner {
            walker: Walker::new(space),
            node: None,
            surface: NodePath::default(),
            target: Vec3::ZERO,
            named_order: None,
            path_style: None,
            is_steered: false,
            sketch: None,
        };
        Rc::new(Self { is_stale: AtomicBool::new(true), runner: Mutex::new(runner) })
    }

    /// That of an agent node that is in the tree.
    pub fn of(node: InstanceId) -> Option<Rc<Self>> {
        IN_TREE.with_borrow(|agents| agents.get(&node).cloned())
    }

    pub fn set_in_tree(self: &Rc<Self>, node: InstanceId, is_in_tree: bool) {
        IN_TREE.with_borrow_mut(|agents| match is_in_tree {
            true => agents.insert(node, self.clone()),
            false => agents.remove(&node),
        });
    }

    /// Lets a script's call move it on along its path and emit the signals, and then reads it.
    pub fn ask<T>(&self, is_exact: bool, read: impl FnOnce(&Walker) -> T) -> T {
        let (mut runner, mut signals) = (self.lock(), Signals::new());
        if runner.walker.handle.is_none() {
            runner.join_early();
        }
        runner.walker.follower.is_attended = true;
        runner.walker.follow_path(is_exact, &mut signals);
        if let Some(mut node) = runner.node.as_ref().filter(|_| !signals.is_empty()).cloned() {
            drop(runner);
            for (name, arguments) in signals {
                if node.is_instance_valid() {
                    node.emit_signal(name, &arguments);
                }
            }
            runner = self.lock();
        }
        read(&runner.walker)
    }

    /// Notes that a script steers it, so that it does not move its parent for a brain.
    pub fn note_steering(&self) {
        if !std::mem::replace(&mut self.lock().is_steered, true) {
            self.set_stale(true);
        }
    }

    /// Waiting could be for this very thread. The bindings turn the panic into an error of the call.
    pub fn lock(&self) -> MutexGuard<'_, Runner> {
        self.runner.try_lock().expect("an agent was called from within its own step")
    }

    /// Makes the move that is due, if any. It is unlocked then, for the parent's script may run.
    pub fn place_parent(&self) {
        let (placement, stride) = {
            let walker = &mut self.lock().walker;
            (walker.placement.take(), walker.stride.take())
        };
        if let Some(stride) = stride {
            let is_on_edge = stride.take();
            self.lock().walker.character.is_on_edge = is_on_edge;
        }
        if let Some(Placement { mut body, position, facing }) = placement {
            body.place(position, facing);
            self.lock().walker.note_placed();
        }
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Ordering::Relaxed)
    }

    pub fn set_stale(&self, is_stale: bool) {
        self.is_stale.store(is_stale, Ordering::Relaxed);
    }
}

/// A property that makes the runner stale when it is set.
#[derive(Default)]
pub struct Watched<T> {
    value: T,
    reader: OnceCell<Rc<Shared>>,
}

impl<T> Watched<T> {
    pub fn new(value: T) -> Self {
        Self { value, reader: OnceCell::new() }
    }

    pub fn set(&mut self, value: T) {
        self.value = value;
        self.reader.get().inspect(|reader| reader.set_stale(true));
    }

    /// The value for `reader`, which is told of all that follow.
    pub fn read(&self, reader: &Rc<Shared>) -> T
    where
        T: Clone,
    {
        self.reader.get_or_init(|| reader.clone());
        self.value.clone()
    }
}

impl<T> std::ops::Deref for Watched<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: GodotConvert> GodotConvert for Watched<T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: Var<PubType = T> + FromGodot> Var for Watched<T> {
    type PubType = T;

    fn var_get(field: &Self) -> T::Via {
        T::var_get(field)
    }

    fn var_set(field: &mut Self, value: T::Via) {
        field.set(T::from_godot(value));
    }

    fn var_pub_get(field: &Self) -> T {
        T::var_pub_get(field)
    }

    fn var_pub_set(field: &mut Self, value: T) {
        field.set(value);
    }
}

impl<T: Export + Var<PubType = T> + FromGodot> Export for Watched<T> {}

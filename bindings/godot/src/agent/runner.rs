//! The part of an agent node that the step works on.
//!
//! It lives beside the node, because borrowing a node from the bindings takes two system calls. The
//! step borrows the node only after one of its properties has been set.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec3;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};
use parking_lot::{Mutex, MutexGuard};

use super::guide::PathStyle;
use super::walker::{Driver, Walker};
use super::{Named, Order};
use crate::complaint::{Outcome, report};
use crate::rollback::{Held, Past};
use crate::runtime::{Frame, Member};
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
    sketch: Option<Sketch>,
}

impl Runner {
    /// Takes an order, in place of any that a property has named.
    pub fn order(&mut self, node: &Gd<Node>, order: Outcome<Order>) {
        if let Some(order) = report(node, order) {
            self.named_order = None;
            self.walker.order(order);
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
            sketch: None,
        };
        Rc::new(Self { is_stale: AtomicBool::new(true), runner: Mutex::new(runner) })
    }

    /// Waiting could be for this very thread. The bindings turn the panic into an error of the call.
    pub fn lock(&self) -> MutexGuard<'_, Runner> {
        self.runner.try_lock().expect("an agent was called from within its own step")
    }

    /// Makes the move that is due, if any. It is unlocked then, for the parent's script may run.
    pub fn place_parent(&self) {
        let placement = self.lock().walker.placement.take();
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

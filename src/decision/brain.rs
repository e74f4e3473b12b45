//! One agent's run of a definition.

use std::sync::Arc;

use glam::Vec3;

use super::blackboard::BUILT_IN_SLOTS;
use super::program::{MOST_ROUTE_POINTS, Program};
use super::run::{Run, Scratch, deadline};
use super::{Definition, Host, Key, KeyName, Status, Value, ValueType};
use crate::Random;
use crate::chance::Picker;
use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_point, refuse};

/// 2³² over the golden ratio. Its multiples spread evenly however few are taken.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// A blackboard, and how far a [`Definition`] has got. It is plain data.
#[derive(Debug)]
pub struct Brain {
    pub(super) definition: Definition,
    pub(super) memory: Memory,
    /// Seconds between its turns to think.
    pub(super) interval: f32,
    /// When its next turn is.
    pub(super) due: f64,
}

/// What a tick changes.
#[derive(Debug)]
pub(super) struct Memory {
    pub words: Box<[u32]>,
    /// `None` if the definition has no routes.
    pub routes: Option<Box<Routes>>,
    /// Seconds that it has lived.
    pub clock: f64,
    pub random: Random,
}

#[derive(Debug)]
pub(super) struct Routes {
    pub points: Vec<Arc<[Vec3]>>,
    /// One for each random patrol, unless its route is empty.
    pub pickers: Vec<Option<Picker>>,
}

impl Routes {
    fn new(program: &Program) -> Self {
        let picker = |&(route, avoid_last): &(usize, u32)| {
            Picker::new(program.routes[route].len() as u32, avoid_last).ok()
        };
        let pickers = program.random_patrols.iter().map(picker).collect();
        Self { points: program.routes.clone(), pickers }
    }
}

impl Brain {
    /// A brain that has not yet ticked. Give each its own `seed`, or their chance will be alike.
    pub fn new(definition: &Definition, seed: u64) -> Self {
        let program = definition.program();
        let memory = Memory {
            words: program.words.as_slice().into(),
            routes: (!program.routes.is_empty()).then(|| Box::new(Routes::new(program))),
            clock: 0.0,
            random: Random::new(seed),
        };
        Self { definition: definition.clone(), memory, interval: 0.0, due: 0.0 }
    }

    /// What it runs.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Makes it think only once in `interval` seconds. Brains with consecutive `number`s take
    /// their turns spread evenly over that time.
    pub fn stagger(&mut self, interval: f32, number: u32) -> Result<()> {
        check_not_negative("interval", interval)?;
        let phase = f64::from(number.wrapping_mul(GOLDEN_STEP)) / (f64::from(u32::MAX) + 1.0);
        (self.interval, self.due) = (interval, self.memory.clock + phase * f64::from(interval));
        Ok(())
    }

    /// Seconds between its turns to think.
    pub fn interval(&self) -> f32 {
        self.interval
    }

    /// Whether a tick of `time_step` seconds would think.
    #[inline]
    pub fn is_due(&self, time_step: f32) -> bool {
        self.memory.clock + f64::from(time_step) >= self.due
    }

    /// Lets `time_step` seconds pass, and thinks if it is due. It returns the root's status, or
    /// `None` if it was not due. A root that has ended starts again at the next tick.
    #[inline]
    pub fn tick<H: Host + ?Sized>(
        &mut self,
        time_step: f32,
        host: &mut H,
        scratch: &mut Scratch,
    ) -> Result<Option<Status>> {
        check_not_negative("time_step", time_step)?;
        let is_due = self.is_due(time_step);
        self.memory.clock += f64::from(time_step);
        if !is_due {
            return Ok(None);
        }
        if self.interval > 0.0 {
            // Whole intervals, so that one long frame does not bring all brains into step.
            let interval = deadline(0.0, self.interval);
            self.due += interval * (libm::floor((self.memory.clock - self.due) / interval) + 1.0);
        }
        Ok(Some(Run::new(&self.definition, &mut self.memory, host, scratch).tick(0)))
    }

    /// Interrupts all that is running, so that the next tick starts from the root. Call it before
    /// dropping a brain whose actions the host must stop.
    pub fn interrupt<H: Host + ?Sized>(&mut self, host: &mut H) {
        let scratch = &mut Scratch::default();
        Run::new(&self.definition, &mut self.memory, host, scratch).abort(0);
    }

    /// The value of a key that is not a route, a text or a list.
    #[inline]
    pub fn get(&self, key: impl KeyName) -> Result<Value> {
        let key = self.definition.slot(key)?;
        match Value::read(&self.memory.words, key.slot, key.value_type) {
            Some(value) => Ok(value),
            None => {
                let own = key.value_type.with_article();
                refuse!(InvalidArgument, "\"{}\" is {own}; read it as one", key.name)
            }
        }
    }

    /// Gives a key a value of its own type.
    #[inline]
    pub fn set(&mut self, key: impl KeyName, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        let slot = self.check_value(key, value)?;
        value.write(&mut self.memory.words, slot);
        Ok(())
    }

    /// Fails where [`Brain::set`] would.
    #[inline]
    pub(crate) fn check_value(&self, key: impl KeyName, value: Value) -> Result<usize> {
        let key = self.definition.slot(key)?;
        key.check_type(value.value_type())?;
        value.check(&key.name).map(|()| key.slot)
    }

    /// Sets a built-in key to a value that is known to be of its type, holding it in range.
    #[inline]
    pub(crate) fn inform(&mut self, key: Key, value: impl Into<Value>) {
        let held = |number: f32| number.clamp(-LARGEST_VALUE, LARGEST_VALUE);
        let value = match value.into() {
            Value::Number(number) => Value::Number(held(number)),
            Value::Point(point) => Value::Point(point.map(held)),
            other => other,
        };
        value.write(&mut self.memory.words, BUILT_IN_SLOTS[key.0 as usize]);
    }

    /// The points of a route.
    pub fn route(&self, key: impl KeyName) -> Result<&[Vec3]> {
        let key = self.definition.slot(key)?;
        key.check_type(ValueType::Route)?;
        Ok(self.memory.routes.as_ref().map_or(&[], |routes| &routes.points[key.slot]))
    }

    /// Gives a route up to 65,536 points: none, or more than any patrol of it has to avoid.
    pub fn set_route(&mut self, key: impl KeyName, points: &[Vec3]) -> Result<()> {
        let key = self.definition.slot(key)?;
        let (name, count) = (&key.name, points.len());
        key.check_type(ValueType::Route)?;
        if count > MOST_ROUTE_POINTS {
            refuse!(
                LimitExceeded,
                "\"{name}\" has {count} points; the limit is {MOST_ROUTE_POINTS}"
            );
        }
        for (index, &point) in points.iter().enumerate() {
            check_point(format_args!("{name}[{index}]"), point)?;
        }
        let Some(routes) = &mut self.memory.routes else { return Ok(()) };
        if routes.points[key.slot].len() != count {
            let mut pickers = routes.pickers.clone();
            let patrols = self.definition.program().random_patrols.iter().zip(&mut pickers);
            for (&(_, avoid_last), picker) in patrols.filter(|((route, _), _)| *route == key.slot) {
                *picker = match (count > 0).then(|| Picker::new(count as u32, avoid_last)) {
                    Some(Err(error)) => refuse!(InvalidArgument, "a patrol of \"{name}\": {error}"),
                    other => other.transpose()?,
                };
            }
            routes.pickers = pickers;
        }
        routes.points[key.slot] = points.into();
        Ok(())
    }
}

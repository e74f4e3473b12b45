//! Brains in the world's step: they learn from agents and sensors, move agents, and ask the game
//! for the rest.

mod actions;
mod blackboards;
mod facts;
mod findings;
mod movement;
mod thinker;
mod watching;

use std::collections::BTreeMap;

use actions::Actions;
use movement::{Legs, Walker};
use thinker::Thinker;

use super::handles::Table;
use super::{AgentHandle, BrainHandle, SensorHandle, World};
use crate::decision::{Brain, Definition, Key, Recorder, Scratch, Value};
use crate::error::{Result, check_not_negative};
use crate::hash::mix;
use crate::stored::stored;

/// What `world` exports of this module.
pub(super) mod public {
    pub use super::BrainSettings;
    pub use super::actions::{ActionEvent, ActionEventKind};
}

/// What a brain is joined to, and how often it thinks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BrainSettings {
    /// The agent that it moves, and whose state is in its `self.` keys. The brain is removed in
    /// the step after that agent is. With none, its movements are actions for the game.
    pub agent: Option<AgentHandle>,
    /// The sensor that fills its `target.` and `noise.` keys. With none, the game may.
    pub sensor: Option<SensorHandle>,
    /// Seconds between its turns to think; brains take theirs spread over that time. With 0, the
    /// default, it thinks in every step.
    pub interval: f32,
    /// Where its chance starts, when it is added. Brains with one seed still differ. Default 0.
    pub seed: u64,
    /// While set, no time passes for it. What it has started goes on.
    pub paused: bool,
}

struct Mind {
    brain: Brain,
    /// Null for none.
    agent: AgentHandle,
    sensor: SensorHandle,
    seed: u64,
    /// How many brains were added before it.
    number: u32,
    paused: bool,
    /// Whether its sensor has been found to be gone.
    is_senseless: bool,
    /// When the latest noise that it knows of was heard.
    heard_at: f64,
    legs: Legs,
}

fn unless_null<T: Default + PartialEq>(handle: T) -> Option<T> {
    (handle != T::default()).then_some(handle)
}

pub(super) struct Minds {
    /// Boxed, so that the table's spare room costs little.
    minds: Table<15, Box<Mind>>,
    actions: Actions,
    scratch: Scratch,
    added: u32,
    /// Of the brains that a debugger watches. They are no part of the state.
    recorders: BTreeMap<BrainHandle, Recorder>,
}

impl Minds {
    pub fn new(tag: u32) -> Self {
        let (actions, scratch) = (Actions::new(tag), Scratch::default());
        Self { minds: Table::new(tag), actions, scratch, added: 0, recorders: BTreeMap::new() }
    }

    pub fn state_hash(&self) -> u64 {
        let own = |mind: &Mind| {
            let rest = mind.heard_at.to_bits() ^ u64::from(mind.paused);
            mix(mind.brain.state_hash() ^ mix(rest)) ^ mind.legs.state_hash()
        };
        self.minds.iter().fold(self.actions.state_hash(), |hash, (_, mind)| mix(hash ^ own(mind)))
    }

    fn interrupt(&mut self, world: &mut World, handle: BrainHandle) -> Result<()> {
        let (brain, mut thinker) =
            Thinker::new(world, &mut self.actions, handle, self.minds.get_mut(handle)?);
        brain.interrupt(&mut thinker);
        Ok(())
    }

    fn remove(&mut self, world: &mut World, handle: BrainHandle) -> Result<()> {
        self.interrupt(world, handle)?;
        self.recorders.remove(&handle);
        self.minds.remove(handle).map(drop)
    }

    fn step(&mut self, world: &mut World, time_step: f32) -> Result<()> {
        self.actions.begin_step();
        let mut orphans = Vec::new();
        for (handle, mind) in self.minds.iter_mut() {
            if unless_null(mind.agent).is_some_and(|agent| world.agents.get(agent).is_err()) {
                orphans.push(handle);
            } else if !mind.paused {
                if mind.legs.is_looking() {
                    Walker { world, agent: mind.agent, legs: &mut mind.legs }
                        .look_around(time_step)?;
                }
                let is_due = mind.brain.is_due(time_step);
                mind.legs.findings.age(time_step, is_due);
                let known = is_due.then(|| mind.learn(world)).flatten();
                let (brain, mut thinker) = Thinker::new(world, &mut self.actions, handle, mind);
                match self.recorders.get_mut(&handle) {
                    None => drop(brain.tick(time_step, &mut thinker, &mut self.scratch)?),
                    Some(recorder) => {
                        recorder.tick(brain, time_step, &mut thinker, &mut self.scratch)?;
                        recorder.note(&mind.brain, || world.memory_rows(mind.sensor));
                    }
                }
                if let Some(memory) = known
                    && mind.brain.get(Key::TARGET_KNOWN)? == Value::Bool(false)
                {
                    world.forget_memory(mind.sensor, &memory)?;
                }
            }
        }
        orphans.into_iter().try_for_each(|handle| self.remove(world, handle))?;
        self.actions.end_step();
        Ok(())
    }
}

impl World {
    /// Takes the brains out of the world for a while, so that they can give it orders.
    fn with_minds<T>(&mut self, body: impl FnOnce(&mut Minds, &mut Self) -> T) -> T {
        let mut minds = std::mem::replace(&mut self.minds, Minds::new(0));
        let result = body(&mut minds, self);
        self.minds = minds;
        result
    }

    pub(super) fn step_minds(&mut self, time_step: f32) -> Result<()> {
        self.with_minds(|minds, world| minds.step(world, time_step))
    }

    /// Handles that are `unchanged` may have gone stale since they were given.
    fn check_brain_settings(
        &self,
        settings: &BrainSettings,
        unchanged: &BrainSettings,
    ) -> Result<()> {
        let agent = settings.agent.filter(|_| settings.agent != unchanged.agent);
        agent.map(|agent| self.agents.get(agent)).transpose()?;
        let sensor = settings.sensor.filter(|_| settings.sensor != unchanged.sensor);
        sensor.map(|sensor| self.sensor_agent(sensor)).transpose()?;
        check_not_negative("interval", settings.interval)
    }

    /// Adds a brain, which first thinks in the next step, or with an interval, within that time.
    pub fn add_brain(
        &mut self,
        definition: &Definition,
        settings: BrainSettings,
    ) -> Result<BrainHandle> {
        self.check_brain_settings(&settings, &BrainSettings::default())?;
        let BrainSettings { agent, sensor, interval, seed, paused } = settings;
        let number = self.minds.added;
        let mut brain = Brain::new(definition, mix(mix(seed) ^ u64::from(number)));
        brain.stagger(interval, number)?;
        let (agent, sensor) = (agent.unwrap_or_default(), sensor.unwrap_or_default());
        let mind = Mind {
            brain,
            agent,
            sensor,
            seed,
            number,
            paused,
            is_senseless: false,
            heard_at: -1.0,
            legs: Legs::default(),
        };
        let handle = self.minds.minds.insert(Box::new(mind))?;
        self.minds.added = number.wrapping_add(1);
        Ok(handle)
    }

    /// Removes a brain. Its agent stops, and the next step has the cancellations of its actions.
    pub fn remove_brain(&mut self, brain: BrainHandle) -> Result<()> {
        self.with_minds(|minds, world| minds.remove(world, brain))
    }

    /// Interrupts all that a brain is doing, so that it starts from its root. It keeps its
    /// blackboard and cooldowns.
    pub fn interrupt_brain(&mut self, brain: BrainHandle) -> Result<()> {
        self.with_minds(|minds, world| minds.interrupt(world, brain))
    }

    /// Every brain.
    pub fn brains(&self) -> impl Iterator<Item = BrainHandle> {
        self.minds.minds.iter().map(|(handle, _)| handle)
    }

    /// A brain, to read its blackboard and to see what it is doing.
    pub fn brain(&self, brain: BrainHandle) -> Result<&Brain> {
        self.minds.minds.get(brain).map(|mind| &mind.brain)
    }

    /// A brain's settings.
    pub fn brain_settings(&self, brain: BrainHandle) -> Result<BrainSettings> {
        self.minds.minds.get(brain).map(|mind| BrainSettings {
            agent: unless_null(mind.agent),
            sensor: unless_null(mind.sensor),
            interval: mind.brain.interval(),
            seed: mind.seed,
            paused: mind.paused,
        })
    }

    /// Changes a brain's settings. Another agent interrupts it.
    pub fn set_brain_settings(
        &mut self,
        brain: BrainHandle,
        settings: BrainSettings,
    ) -> Result<()> {
        let old = self.brain_settings(brain)?;
        self.check_brain_settings(&settings, &old)?;
        if settings.agent != old.agent {
            self.interrupt_brain(brain)?;
            self.minds.minds.get_mut(brain)?.legs = Legs::default();
        }
        let mind = self.minds.minds.get_mut(brain)?;
        if old.sensor.is_some() && settings.sensor.is_none() {
            mind.learn_of_target(None);
        }
        (mind.agent, mind.sensor) =
            (settings.agent.unwrap_or_default(), settings.sensor.unwrap_or_default());
        mind.is_senseless &= settings.sensor == old.sensor;
        (mind.seed, mind.paused) = (settings.seed, settings.paused);
        match settings.interval == old.interval {
            true => Ok(()),
            false => mind.brain.stagger(settings.interval, mind.number),
        }
    }

    /// [`Brain::save`], with the results of actions that the game has finished since it thought.
    pub fn save_brain(&self, brain: BrainHandle) -> Result<Vec<u8>> {
        Ok(self.brain(brain)?.save_with(|ticket| self.minds.actions.status(ticket)))
    }

    /// Interrupts a brain, and puts it in a saved state; see [`Brain::restore`]. It keeps its
    /// settings. Actions that were running are asked for again when it next thinks.
    pub fn restore_brain(&mut self, brain: BrainHandle, bytes: &[u8]) -> Result<()> {
        let mind = self.minds.minds.get(brain)?;
        let mut restored = Brain::restore(mind.brain.definition(), bytes)?;
        if restored.interval() != mind.brain.interval() {
            restored.stagger(mind.brain.interval(), mind.number)?;
        }
        self.interrupt_brain(brain)?;
        self.minds.minds.get_mut(brain).map(|mind| mind.brain = restored)
    }

    /// Interrupts a brain, and has it go on under another version of its file; see
    /// [`Brain::reloaded`]. Actions that were running are asked for again if it keeps its place.
    pub fn reload_brain(&mut self, brain: BrainHandle, definition: &Definition) -> Result<()> {
        let reloaded =
            self.brain(brain)?.reloaded(definition, |ticket| self.minds.actions.status(ticket));
        self.interrupt_brain(brain)?;
        // What its moves have found is filed by the numbers of nodes.
        self.minds
            .minds
            .get_mut(brain)
            .map(|mind| (mind.brain, mind.legs) = (reloaded, Legs::default()))
    }
}

stored! { struct Minds: Clone { 1 minds, 2 actions, 3 added } scratch { scratch, recorders } }
stored! {
    struct Mind: Clone {
        1 brain, 2 agent, 3 sensor, 4 seed, 5 number, 6 paused, 7 is_senseless, 8 heard_at, 9 legs,
    }
}

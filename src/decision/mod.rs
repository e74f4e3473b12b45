//! Brains: behaviour trees, state machines, utility and planners that nest in each other.
//!
//! A [`Definition`] is read from JSON or built from [`Node`]s, and serves any number of
//! [`Brain`]s. A brain moves nothing: it reads its blackboard, and asks a [`Host`] for actions.
//! [`crate::world::World`] is a host that knows agents and senses.
//!
//! ```
//! use wayfold::decision::{Action, Brain, Definition, Host, Scratch, Status};
//!
//! struct Game(Vec<String>);
//!
//! impl Host for Game {
//!     fn start(&mut self, action: &Action) -> u64 {
//!         self.0.push(action.name.to_owned());
//!         0
//!     }
//!     fn poll(&mut self, _ticket: u64, _: &Action) -> Status {
//!         Status::Success
//!     }
//!     fn stop(&mut self, _ticket: u64, _cancelled: bool) {}
//! }
//!
//! let definition = Definition::from_json(r#"{
//!     "blackboard": { "ammo": 3 },
//!     "root": { "selector": [{ "action": "shoot", "if": "ammo > 0" }, { "action": "reload" }] }
//! }"#)?;
//! let (mut brain, mut game) = (Brain::new(&definition, 7), Game(Vec::new()));
//! brain.set("ammo", 0.0)?;
//! brain.tick(0.1, &mut game, &mut Scratch::default())?;
//! assert_eq!(game.0, ["reload"]);
//! # Ok::<(), wayfold::Error>(())
//! ```

mod blackboard;
mod brain;
mod build;
mod collections;
mod definition;
mod document;
mod formula;
mod host;
mod inspect;
mod planning;
mod program;
mod read;
mod reload;
mod run;
mod save;
mod stored;
mod watch;
mod words;

pub use blackboard::{Key, KeyName, Value, ValueType};
pub use brain::Brain;
pub(crate) use build::Outline;
pub use build::{Builder, Node, Term, Transition};
pub use collections::ListType;
pub use definition::{Definition, KeyInfo, NodeInfo};
pub use document::{Diagnostic, Document};
pub use host::{Action, Arguments, Host, Reason, Status, Verb};
pub use read::{CurveHandle, ResponseCurve};
pub use run::Scratch;
pub(crate) use watch::{MemoryRow, Recorder};

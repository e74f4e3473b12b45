//! Compiles the nodes that have no children.

use super::cursor::Object;
use super::{Compiler, unknown_key};
use crate::chance::Picker;
use crate::decision::formula::Formula;
use crate::decision::program::{Investigation, Kind, Order, Patrol, Request};
use crate::decision::{Key, ValueType, Verb};
use crate::error::Result;

/// Metres.
const DEFAULT_DISTANCE: f32 = 10.0;
/// Metres. Two bodies of the default size can come this near.
const DEFAULT_REACH: f32 = 1.5;
/// Seconds.
const DEFAULT_LINGER: f32 = 3.0;

impl Compiler<'_> {
    pub(super) fn leaf(&mut self, kind: &str, object: &Object) -> Result<Kind> {
        let jitter = object.number("jitter");
        Ok(match kind {
            "check" => Kind::Check(self.formula_or(object, kind, 0.0)?),
            "set" => Kind::Set(self.assignments(object, kind)?),
            "wait" => {
                let seconds = self.formula_or(object, kind, 0.0)?;
                Kind::Wait(Box::new(self.delay(seconds, jitter)))
            }
            "action" => Kind::Act(self.own_request(Verb::Custom, object)?),
            "service" => Kind::Service(self.own_request(Verb::Service, object)?),
            "patrol" => {
                Kind::Patrol(self.movement(Verb::MoveTo, None, object)?, self.patrol(object)?)
            }
            "investigate" => {
                let seconds = self.formula_or(object, "linger", DEFAULT_LINGER)?;
                let own =
                    Investigation { linger: self.delay(seconds, jitter), slot: self.reserve(4) };
                Kind::Investigate(self.movement(Verb::MoveTo, Some(kind), object)?, Box::new(own))
            }
            _ => {
                let verbs = [Verb::Chase, Verb::Flee, Verb::TakeCover, Verb::FollowField];
                let verb =
                    verbs.into_iter().find(|verb| verb.name() == kind).unwrap_or(Verb::MoveTo);
                Kind::Act(self.movement(verb, Some(kind), object)?)
            }
        })
    }

    /// An action or a service of the game's own.
    fn own_request(&mut self, verb: Verb, object: &Object) -> Result<Box<Request>> {
        Ok(Box::new(Request {
            verb,
            name: object.text(verb.name()).unwrap_or_default().to_owned(),
            text: object.text("text").unwrap_or_default().to_owned(),
            point: self.formula(object, "point")?,
            number: self.formula(object, "number")?,
            id: self.formula(object, "id")?,
            ticket: self.reserve(2),
            ..Request::default()
        }))
    }

    fn built_in(&self, key: Key) -> Formula {
        let key = &self.program.keys[key.0 as usize];
        Formula::Key(key.slot, key.value_type)
    }

    /// `aim` is the field that gives its point or its id.
    fn movement(&mut self, verb: Verb, aim: Option<&str>, object: &Object) -> Result<Box<Request>> {
        let (point, id) = match aim.map(|aim| self.formula(object, aim)).transpose()?.flatten() {
            Some(aim) if aim.value_type() == ValueType::Id => (None, Some(aim)),
            aim => (aim, None),
        };
        if id == Some(self.built_in(Key::TARGET_ID)) {
            let cause = "target.id names neither an agent nor a field; chase target.position";
            return Err(object.cursor.fault(cause));
        }
        let chases_target =
            verb == Verb::Chase && point == Some(self.built_in(Key::TARGET_POSITION));
        let velocity = self.formula(object, "velocity")?;
        let velocity = velocity.or(chases_target.then(|| self.built_in(Key::TARGET_VELOCITY)));
        let number = match verb {
            Verb::Flee | Verb::TakeCover => {
                Some(self.formula_or(object, "distance", DEFAULT_DISTANCE)?)
            }
            Verb::Chase => Some(self.formula_or(object, "within", DEFAULT_REACH)?),
            _ => self.formula(object, "within")?,
        };
        let (speed, ticket) = (self.formula(object, "speed")?, self.reserve(2));
        Ok(Box::new(Request {
            verb,
            point,
            velocity,
            number,
            speed,
            id,
            ticket,
            ..Request::default()
        }))
    }

    fn patrol(&mut self, object: &Object) -> Result<Box<Patrol>> {
        let name = object.text("patrol").unwrap_or_default();
        let at = |field: &str| object.cursor.find(field).unwrap_or(object.cursor.clone());
        let route = match self.program.keys.iter().find(|key| key.name == name) {
            Some(key) if key.value_type == ValueType::Route => key.slot,
            Some(key) => {
                let found = key.value_type.with_article();
                return Err(
                    at("patrol").fault(format_args!("expected a route, but \"{name}\" is {found}"))
                );
            }
            None => return Err(at("patrol").fault(unknown_key(name, &self.program.keys))),
        };
        let order = match (object.text("order"), object.number("avoid_last")) {
            (Some("random"), avoid_last) => {
                let avoid_last = avoid_last.map_or(1, |count| count as u32);
                let count = self.program.routes[route].len() as u32;
                if count > 0 {
                    self.work += 4 * count as usize;
                    self.spend(&object.cursor)?;
                    Picker::new(count, avoid_last)
                        .map_err(|error| at("avoid_last").fault(error))?;
                }
                self.program.random_patrols.push((route, avoid_last));
                Order::Random(self.program.random_patrols.len() - 1)
            }
            (_, Some(_)) => return Err(at("avoid_last").fault("this needs \"order\": \"random\"")),
            (Some("bounce"), None) => Order::Bounce,
            _ => Order::Loop,
        };
        let pause =
            self.formula(object, "pause")?.map(|own| self.delay(own, object.number("jitter")));
        Ok(Box::new(Patrol { route, order, pause, slot: self.reserve(3) }))
    }
}

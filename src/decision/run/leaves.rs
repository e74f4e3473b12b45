//! The leaves that ask the host for actions.

use super::Run;
use crate::decision::program::{Investigation, Order, Patrol, Request, word_status};
use crate::decision::words::Words;
use crate::decision::{Arguments, Host, Status, Value, Verb};

/// Metres by which the point of an investigation must move for it to set out again.
const NEW_LEAD: f32 = 1.0;

impl<'a, H: Host + ?Sized> Run<'a, H> {
    pub(super) fn act(
        &mut self,
        node: usize,
        request: &Request,
        verb: Verb,
        arguments: Arguments,
    ) -> Status {
        let action = request.action(self.definition, node, verb, arguments);
        if !self.memory.words.bit(self.program.acting, node) {
            let saved = word_status(std::mem::take(&mut self.memory.words[request.ticket]));
            if saved != Status::Running || self.winding_up {
                return saved;
            }
            let foreseen = self.host.consider(&action);
            if foreseen != Status::Running {
                return foreseen;
            }
            for index in 0..self.scratch.outranked.len() {
                self.abort(self.scratch.outranked[index]);
            }
            self.memory.words.set_wide(request.ticket, self.host.start(&action));
            self.memory.words.set_bit(self.program.acting, node, true);
            self.starts += 1;
        }
        let status = self.host.poll(self.memory.words.wide(request.ticket), &action);
        if status != Status::Running {
            self.release(node, request, false);
        }
        status
    }

    /// Nothing waits for a service, so it interrupts no other branch.
    pub(super) fn call_service(&mut self, node: usize, request: &Request) -> Status {
        let arguments = request.arguments(&self.memory.words);
        let action = request.action(self.definition, node, Verb::Service, arguments);
        let foreseen = self.host.consider(&action);
        if foreseen != Status::Running {
            return foreseen;
        }
        let ticket = self.host.start(&action);
        self.host.stop(ticket, false);
        Status::Success
    }

    /// Stops a leaf's action, if it has one.
    pub(super) fn release(&mut self, node: usize, request: &Request, cancelled: bool) {
        if self.memory.words.bit(self.program.acting, node) {
            self.memory.words.set_bit(self.program.acting, node, false);
            self.host.stop(self.memory.words.wide(request.ticket), cancelled);
        }
        self.memory.words.set_wide(request.ticket, 0);
    }

    /// It keeps its place when it is interrupted, and passes over points that it cannot reach.
    pub(super) fn tick_patrol(
        &mut self,
        node: usize,
        request: &Request,
        patrol: &Patrol,
        entering: bool,
    ) -> Status {
        let [place, pausing, missed] = [0, 1, 2].map(|offset| patrol.slot + offset);
        if entering {
            (self.memory.words[pausing], self.memory.words[missed]) = (0, 0);
        }
        // The second round sets out for the next point, so that the agent need not halt.
        for _ in 0..2 {
            let pause = patrol.pause.as_ref().filter(|_| self.memory.words[pausing] != 0);
            if pause.is_some_and(|pause| !self.is_over(pause.slot)) {
                break;
            }
            self.memory.words[pausing] = 0;
            let memory = &mut *self.memory;
            let Some(routes) = &mut memory.routes else { return Status::Failure };
            let points = &routes.points[patrol.route];
            let (count, word) = (points.len() as u32, memory.words[place]);
            if count == 0 {
                self.release(node, request, true);
                return Status::Failure;
            }
            // The point to go to, the word for the one after, and the legs that reach them all.
            let (index, next, legs) = match patrol.order {
                Order::Loop => (word % count, (word % count + 1) % count, count),
                Order::Bounce => {
                    let lap = (2 * count - 2).max(1);
                    let leg = word % lap;
                    (leg.min(lap - leg), (leg + 1) % lap, lap)
                }
                Order::Random(picker) => {
                    // The word is one more than the point, and zero until that is picked.
                    if let (0, Some(picker)) = (word, &mut routes.pickers[picker]) {
                        memory.words[place] = picker.pick(&mut memory.random) + 1;
                    }
                    (memory.words[place].saturating_sub(1) % count, 0, 8 * count)
                }
            };
            let point = points[index as usize];
            let arguments = Arguments { point, ..request.arguments(&memory.words) };
            match self.act(node, request, Verb::MoveTo, arguments) {
                Status::Running => break,
                Status::Success => {
                    self.memory.words[missed] = 0;
                    if let Some(pause) = &patrol.pause {
                        self.begin(pause);
                        self.memory.words[pausing] = 1;
                    }
                }
                Status::Failure => {
                    self.memory.words[missed] = self.memory.words[missed].saturating_add(1);
                }
            }
            self.memory.words[place] = next;
            if self.memory.words[missed] >= legs {
                return Status::Failure;
            }
        }
        Status::Running
    }

    /// It goes as near as it can, and looks around there.
    pub(super) fn investigate(
        &mut self,
        node: usize,
        request: &Request,
        investigation: &Investigation,
        entering: bool,
    ) -> Status {
        let (looking, visited) = (investigation.slot, investigation.slot + 1);
        let arguments = request.arguments(&self.memory.words);
        let has_moved = self.memory.words.point(visited).distance(arguments.point) > NEW_LEAD;
        if entering || (self.memory.words[looking] != 0 && has_moved) {
            self.release(node, request, true);
            self.memory.words[looking] = 0;
        }
        if self.memory.words[looking] == 0 {
            if self.act(node, request, Verb::MoveTo, arguments) == Status::Running {
                return Status::Running;
            }
            self.memory.words[looking] = 1;
            Value::Point(arguments.point).write(&mut self.memory.words, visited);
            self.begin(&investigation.linger);
        }
        let linger = investigation.linger.slot;
        if self.is_over(linger) {
            self.release(node, request, true);
            return Status::Success;
        }
        // A host that cannot look around, or is done early, leaves it standing out its time.
        if self.memory.words[looking] == 1 {
            let number =
                (f64::from_bits(self.memory.words.wide(linger)) - self.memory.clock) as f32;
            let arguments = Arguments { point: arguments.point, number, ..Arguments::default() };
            if self.act(node, request, Verb::LookAround, arguments) != Status::Running {
                self.memory.words[looking] = 2;
            }
        }
        Status::Running
    }
}

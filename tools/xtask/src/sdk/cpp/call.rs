//! Turns a C function into a C++ one.

use anyhow::{Result, ensure};

use super::names::{Receiver, disposer, handle_class, plain, stored};
use crate::csharp::generator::abi::Abi;
use crate::csharp::generator::header::{Function, Variable};
use crate::csharp::generator::roles::{self, Role};

/// How results are taken whose number the library decides.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffers {
    Spans,
    Growing,
}

pub struct Parameter {
    pub declaration: String,
    pub default: Option<&'static str>,
}

/// Something that a call returns.
pub struct Output {
    pub kind: String,
    pub name: String,
    pub value: String,
}

#[derive(Default)]
pub struct Call {
    pub parameters: Vec<Parameter>,
    pub outputs: Vec<Output>,
    /// Statements before the C call.
    pub preparation: Vec<String>,
    pub arguments: Vec<String>,
    /// Each container that grows, with the variable that gets its count.
    pub containers: Vec<(String, String)>,
}

impl Call {
    pub fn new(abi: &Abi, function: &Function, buffers: Buffers) -> Result<Self> {
        let roles = roles::of(abi, function)?;
        let receiver = Receiver::of(abi, function);
        let arguments = receiver.arguments().iter().map(ToString::to_string).collect();
        let call = Self { arguments, ..Self::default() };
        let mut builder = Builder { abi, function, roles: &roles, receiver, buffers, call };
        for index in receiver.arguments().len()..roles.len() {
            let argument = builder.argument(index)?;
            builder.call.arguments.push(argument);
        }
        builder.call.order_parameters();
        Ok(builder.call)
    }

    /// Settings go behind the last parameter that is needed, so that they can be left out.
    fn order_parameters(&mut self) {
        let Some(mut last_needed) = self.parameters.iter().rposition(|it| it.default.is_none())
        else {
            return;
        };
        let is_settings = |it: &Parameter| it.declaration.ends_with("&settings");
        if let Some(settings) = self.parameters[..last_needed].iter().position(is_settings) {
            self.parameters[settings..=last_needed].rotate_left(1);
            last_needed -= usize::from(self.parameters[last_needed].default.is_some());
        }
        self.parameters[..last_needed].iter_mut().for_each(|parameter| parameter.default = None);
    }
}

struct Builder<'a> {
    abi: &'a Abi,
    function: &'a Function,
    roles: &'a [Role],
    receiver: Receiver<'a>,
    buffers: Buffers,
    call: Call,
}

impl Builder<'_> {
    fn name(&self, index: usize) -> String {
        match self.function.parameters[index].name.as_str() {
            // Qt has a macro of this name.
            "slots" => "places".to_owned(),
            name => name.to_owned(),
        }
    }

    fn take(&mut self, declaration: String, default: Option<&'static str>) {
        self.call.parameters.push(Parameter { declaration, default });
    }

    fn give(&mut self, kind: String, name: &str, value: String) {
        self.call.outputs.push(Output { kind, name: name.to_owned(), value });
    }

    /// Adds what a C parameter needs, and returns the argument for it.
    fn argument(&mut self, index: usize) -> Result<String> {
        let Variable { kind: c_kind, is_const, .. } = &self.function.parameters[index];
        let (name, kind) = (self.name(index), stored(self.abi, c_kind));
        let (declaration, default, argument) = match self.roles[index] {
            Role::Value | Role::Resource => (format!("{kind} {name}"), None, name),
            Role::Flag => (format!("bool {name}"), None, format!("{name} ? 1u : 0u")),
            Role::Text => (format!("Text {name}"), None, format!("{name}.c_str()")),
            Role::Input => {
                let default = (name == "settings" && self.has_default_settings()).then_some("{}");
                (format!("const {kind} &{name}"), default, format!("&{name}"))
            }
            Role::Nullable => (format!("const {kind} *{name}"), Some("nullptr"), name),
            Role::Reference => (format!("{kind} &{name}"), None, format!("&{name}")),
            Role::Array { optional, .. } => {
                let constant = if *is_const { "const " } else { "" };
                let argument = match optional {
                    true => format!("detail::null_if_empty({name})"),
                    false => format!("{name}.data()"),
                };
                (format!("Span<{constant}{kind}> {name}"), optional.then_some("{}"), argument)
            }
            Role::Buffer => return Ok(self.buffer(index)),
            Role::Output | Role::FlagOutput | Role::Needed => return self.output(index),
            Role::Count => return self.count(index),
            Role::Capacity => return Ok(format!("detail::length_of({})", self.name(index - 1))),
            Role::Size => {
                return Ok(format!("sizeof({})", self.function.parameters[index - 1].kind));
            }
        };
        self.take(declaration, default);
        Ok(argument)
    }

    fn has_default_settings(&self) -> bool {
        let name = &self.function.name;
        !name.ends_with("_settings") && self.abi.hints.get(name, "defaults") != Some("no")
    }

    fn buffer(&mut self, index: usize) -> String {
        let name = self.name(index);
        let kind = stored(self.abi, &self.function.parameters[index].kind);
        if self.buffers == Buffers::Spans {
            self.take(format!("Span<{kind}> {name}"), None);
            return format!("{name}.data()");
        }
        if kind == "char" {
            // The count includes the final zero, which a string does not.
            self.call.preparation.push(format!("std::string {name};"));
            self.give("std::string".to_owned(), &name, format!("{name}.c_str()"));
        } else {
            self.take(format!("std::vector<{kind}> &{name}"), None);
        }
        self.call.containers.push((name.clone(), self.name(index + 2)));
        format!("{name}.data()")
    }

    fn output(&mut self, index: usize) -> Result<String> {
        let (abi, name) = (self.abi, self.name(index));
        let c_kind = &self.function.parameters[index].kind;
        let kind = stored(abi, c_kind);
        self.call.preparation.push(format!("{kind} {name}{{}};"));
        match self.roles[index] {
            Role::Needed if self.buffers == Buffers::Growing => {}
            Role::FlagOutput => self.give("bool".to_owned(), &name, format!("{name} != 0")),
            _ if abi.is_resource(c_kind) => {
                self.give(plain(c_kind), &name, format!("{}({name})", plain(c_kind)));
            }
            _ if abi.is_handle(c_kind) => {
                let owner = self.receiver.arguments().first();
                ensure!(
                    owner.is_some(),
                    "{} gives a handle but takes no owner",
                    self.function.name
                );
                let class = handle_class(abi, c_kind);
                let value = format!("{class}({}, {name})", owner.unwrap_or(&""));
                // What is only released, such as a job, would pile up unseen if it were dropped.
                if disposer(abi, c_kind).is_some_and(|it| it.name.ends_with("_release")) {
                    self.give(format!("Owned<{class}>"), &name, format!("Owned<{class}>({value})"));
                } else {
                    self.give(class, &name, value);
                }
            }
            _ => self.give(kind, &name, name.clone()),
        }
        Ok(format!("&{name}"))
    }

    /// C has one count for several arrays, so only here can they be seen to differ.
    fn count(&mut self, index: usize) -> Result<String> {
        let mut arrays = Vec::new();
        for (array, role) in self.roles.iter().enumerate() {
            match *role {
                Role::Array { count, optional } if count == index => {
                    arrays.push((optional, self.name(array)));
                }
                _ => {}
            }
        }
        arrays.sort_by_key(|(optional, _)| *optional);
        let function = &self.function.name;
        let (is_optional, first) = &arrays[0];
        ensure!(
            !is_optional || arrays.len() == 1,
            "{function}: no array is sure to give the count"
        );
        for (optional, name) in &arrays[1..] {
            let is_given = if *optional { format!("!{name}.empty() && ") } else { String::new() };
            self.call.preparation.extend([
                format!("if ({is_given}{name}.size() != {first}.size())"),
                format!(
                    "    return detail::Refusal{{\"{function}: {name} and {first} differ in length\"}};"
                ),
            ]);
        }
        Ok(format!("detail::length_of({first})"))
    }
}

//! Writes the safe method that calls one C function.

use anyhow::{Result, bail};

use super::abi::{Abi, camel};
use super::docs::Docs;
use super::header::{Function, Variable};
use super::overloads::{self, Parameter, Signature};
use super::placement::{Placement, Receiver};
use super::roles::{self, Role};

/// The parts of a method's body, in order.
#[derive(Default)]
struct Body {
    before: Vec<String>,
    pins: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
}

struct Writer<'a> {
    abi: &'a Abi,
    function: &'a Function,
    roles: Vec<Role>,
    /// The expression for the resource that the call is made on.
    resource: Option<String>,
    /// The index of the parameter that becomes the method's result.
    returned: Option<usize>,
    signature: Signature,
    body: Body,
}

/// The method and its overloads.
pub fn write(
    abi: &Abi,
    docs: &Docs,
    function: &Function,
    place: &Placement,
) -> Result<Vec<String>> {
    let roles = roles::of(abi, function)?;
    let has_buffer = roles.contains(&Role::Buffer);
    let outputs: Vec<_> = (0..roles.len())
        .filter(|&index| matches!(roles[index], Role::Output | Role::FlagOutput))
        .collect();
    let mut doc = match abi.hints.get(&function.name, "doc") {
        Some(more) if more.starts_with('+') => format!("{} {}", function.doc, &more[1..]),
        hinted => hinted.unwrap_or(&function.doc).to_owned(),
    };
    doc = doc.replace(" The count includes the final zero.", "");
    if roles.iter().any(|role| matches!(role, Role::Array { optional: true, .. })) {
        doc = doc.replace("may be null", "may be empty").replace("is null", "is empty");
    }
    let signature = Signature {
        summary: docs.summary_with(&doc, &function.parameters),
        modifiers: match place.receiver {
            Receiver::Nothing => "static ",
            Receiver::Value => "readonly ",
            _ => "",
        },
        result: if has_buffer { "bool" } else { "void" }.to_owned(),
        name: place.method.clone(),
        parameters: Vec::new(),
    };
    let returned = (outputs.len() == 1 && !has_buffer).then(|| outputs[0]);
    let body = Body::default();
    let mut writer = Writer { abi, function, roles, resource: None, returned, signature, body };
    writer.receive(place.receiver);
    for index in place.receiver.parameter_count()..function.parameters.len() {
        writer.pass(index)?;
    }
    writer.refuse_overlaps();
    let (signature, body) = writer.finish(has_buffer);
    if function.name.starts_with("wf_default_") {
        let head = format!("public static {} {}", signature.result, signature.name);
        let summary = docs.summary("The defaults, to change as needed.");
        return Ok(vec![format!("{summary}{head}\n{{\nget\n{{\n{body}}}\n}}\n")]);
    }
    Ok(overloads::write(signature, &body))
}

impl Writer<'_> {
    fn receive(&mut self, receiver: Receiver) {
        let body = &mut self.body;
        match receiver {
            Receiver::Nothing | Receiver::Value => {
                body.before.push("Library.EnsureLoaded();".into());
                if receiver == Receiver::Value {
                    let by_pointer = self.function.parameters[0].is_pointer;
                    body.before.push("var self = this;".into());
                    body.arguments.push(if by_pointer { "&self" } else { "self" }.into());
                }
            }
            Receiver::Resource => {
                self.resource = Some("this".into());
                body.arguments.push("Id".into());
            }
            Receiver::View(owner) | Receiver::Handle(owner) => {
                self.resource = Some("owner".into());
                body.arguments.push(format!("{}.Id", self.abi.class_name(owner)));
                if matches!(receiver, Receiver::Handle(_)) {
                    body.arguments.push("Id".into());
                }
            }
        }
    }

    fn declare(&mut self, index: usize, modifier: &'static str, kind: String) -> &mut Parameter {
        let Variable { name, kind: c_kind, .. } = &self.function.parameters[index];
        let role = self.roles[index];
        let has_default = self.abi.record(c_kind).is_some_and(|record| record.leads_with_size())
            && self.abi.hints.get(&self.function.name, "defaults") != Some("no");
        self.signature.parameters.push_mut(Parameter {
            name: camel(name),
            modifier,
            kind,
            is_optional: matches!(role, Role::Array { optional: true, .. } | Role::Nullable),
            is_settings: role == Role::Input && name == "settings" && has_default,
            buffer_of: None,
        })
    }

    fn pin(&mut self, kind: &str, name: &str, target: &str) -> String {
        let pointer = format!("{}Pointer", name.trim_start_matches('@'));
        self.body.pins.push(format!("fixed ({kind}* {pointer} = {target})"));
        pointer
    }

    fn pass(&mut self, index: usize) -> Result<()> {
        let Function { parameters, .. } = self.function;
        let variable = &parameters[index];
        let (name, kind) = (camel(&variable.name), self.abi.type_name(&variable.kind));
        let local = format!("{}Value", name.trim_start_matches('@'));
        let argument = match self.roles[index] {
            Role::Value => self.declare(index, "", kind).name.clone(),
            Role::Flag => format!("{} ? 1 : 0", self.declare(index, "", "bool".into()).name),
            Role::Resource => {
                self.declare(index, "", self.abi.class_name(&variable.kind));
                self.body.after.push(format!("GC.KeepAlive({name});"));
                format!("Require.NotNull({name}, nameof({name})).Id")
            }
            Role::Text => {
                self.declare(index, "", "string".into());
                self.body.before.push(format!(
                    "Span<byte> {local} = Utf8.Encode({name}, nameof({name}), stackalloc byte[Utf8.Room]);"
                ));
                self.pin("byte", &name, &local)
            }
            role @ (Role::Input | Role::Reference) => {
                self.declare(index, if role == Role::Input { "in " } else { "ref " }, kind.clone());
                self.pin(&kind, &name, &format!("&{name}"))
            }
            Role::Nullable => {
                self.declare(index, "", format!("{kind}?"));
                self.body.before.push(format!("{kind} {local} = {name}.GetValueOrDefault();"));
                format!("{name}.HasValue ? &{local} : null")
            }
            Role::Output | Role::FlagOutput => {
                self.body.before.push(format!("{kind} {local} = default;"));
                self.output(index, &local);
                format!("&{local}")
            }
            Role::Array { count, optional } => self.array(index, count, optional)?,
            Role::Count => format!("{}.Length", camel(&parameters[self.leader(index)].name)),
            Role::Size => format!("sizeof({})", self.abi.type_name(&parameters[index - 1].kind)),
            Role::Buffer => {
                let item = if variable.kind == "char" { "char".into() } else { kind.clone() };
                self.declare(index, "", format!("Span<{kind}>")).buffer_of = Some(item);
                self.pin(&kind, &name, &name)
            }
            Role::Capacity => format!("{}.Length", camel(&parameters[index - 1].name)),
            Role::Needed => {
                self.declare(index, "out ", kind);
                self.body.before.push(format!("{name} = 0;"));
                self.pin("int", &name, &format!("&{name}"))
            }
        };
        self.body.arguments.push(argument);
        Ok(())
    }

    fn output(&mut self, index: usize, local: &str) {
        let Variable { name, kind, .. } = &self.function.parameters[index];
        let class = || self.abi.class_name(kind);
        let is_ours = self.abi.owner(kind) == Some(&self.function.parameters[0].kind);
        let (kind, value) = match &self.resource {
            _ if self.roles[index] == Role::FlagOutput => ("bool".into(), format!("{local} != 0")),
            _ if self.abi.is_resource(kind) => (class(), format!("new {}({local})", class())),
            Some(owner) if is_ours => (class(), format!("new {}({owner}, {local})", class())),
            _ => (self.abi.type_name(kind), local.to_owned()),
        };
        if self.returned == Some(index) {
            self.signature.result = kind;
            self.body.after.push(format!("return {value};"));
        } else {
            self.declare(index, "out ", kind);
            self.body.after.push(format!("{} = {value};", camel(name)));
        }
    }

    /// Of the spans that share a count, the one whose length gives it: a required input if any.
    fn leader(&self, wanted: usize) -> usize {
        let spans = self.roles.iter().enumerate().filter_map(|(index, role)| match *role {
            Role::Array { count, optional } if count == wanted => {
                Some((optional, !self.function.parameters[index].is_const, index))
            }
            _ => None,
        });
        spans.min().map_or(wanted, |(.., index)| index)
    }

    fn array(&mut self, index: usize, count: usize, optional: bool) -> Result<String> {
        let Variable { name, kind: c_kind, is_const, .. } = &self.function.parameters[index];
        let has_bools =
            c_kind == "uint8_t" && self.abi.hints.get(&self.function.name, "bools") == Some(name);
        let (name, kind) = (camel(name), self.abi.type_name(c_kind));
        let leader = camel(&self.function.parameters[self.leader(count)].name);
        if leader != name {
            let check = if *is_const { "SameLength" } else { "Room" };
            let guard = if optional { format!("if (!{name}.IsEmpty) ") } else { String::new() };
            self.body.before.push(format!(
                "{guard}Require.{check}({name}.Length, nameof({name}), {leader}.Length, nameof({leader}));"
            ));
        }
        let span = if *is_const { "ReadOnlySpan" } else { "Span" };
        if has_bools {
            self.declare(index, "", format!("{span}<bool>"));
            return Ok(format!("(byte*){}", self.pin("bool", &name, &name)));
        }
        if !self.abi.is_resource(c_kind) {
            self.declare(index, "", format!("{span}<{kind}>"));
            return Ok(self.pin(&kind, &name, &name));
        }
        if !is_const {
            bail!("{} returns many resources; write it by hand", self.function.name);
        }
        self.declare(index, "", format!("{span}<{}>", self.abi.class_name(c_kind)));
        self.body.after.push(format!("NativeResource.KeepAlive({name});"));
        let bits = format!("NativeResource.BitsOf({name}, nameof({name}))");
        Ok(format!("({kind}*){}", self.pin("ulong", &name, &bits)))
    }

    /// The library forbids an output that overlaps another argument.
    fn refuse_overlaps(&mut self) {
        let spans = self.function.parameters.iter().zip(&self.roles);
        let spans = spans.filter(|(_, role)| matches!(role, Role::Array { .. } | Role::Buffer));
        let spans: Vec<_> = spans.map(|(span, _)| span).collect();
        for (index, second) in spans.iter().enumerate() {
            for first in &spans[..index] {
                if first.kind == second.kind && !(first.is_const && second.is_const) {
                    let kind = self.abi.type_name(&first.kind);
                    let [first, second] = [first, second].map(|span| camel(&span.name));
                    self.body.before.push(format!(
                        "Require.Apart<{kind}>({first}, nameof({first}), {second}, nameof({second}));"
                    ));
                }
            }
        }
    }

    fn finish(self, has_buffer: bool) -> (Signature, String) {
        let Body { mut before, pins, arguments, mut after } = self.body;
        let call = format!("Imports.{}({})", self.function.name, arguments.join(", "));
        let resource = self.resource.map_or(String::new(), |resource| format!(", {resource}"));
        let mut statement = format!("Library.Check({call}{resource});");
        if has_buffer {
            before.push("bool fitted;".into());
            statement = format!("fitted = Library.Fitted({call}{resource});");
            after.push("return fitted;".into());
        }
        if !pins.is_empty() {
            statement = format!("{}\n{{\n{statement}\n}}", pins.join("\n"));
        }
        after.sort_by_key(|line| line.starts_with("return "));
        let lines = before.into_iter().chain([statement]).chain(after);
        (self.signature, lines.map(|line| line + "\n").collect())
    }
}

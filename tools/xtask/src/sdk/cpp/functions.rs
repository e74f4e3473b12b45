//! Writes the declaration and the definition of each function.

use std::collections::BTreeMap;

use anyhow::Result;

use super::call::{Buffers, Call};
use super::names::{Receiver, plain};
use super::text::{comment, indented, listed};
use crate::csharp::generator::abi::Abi;
use crate::csharp::generator::header::Function;

/// `result.hpp` calls these.
const BY_HAND: [&str; 2] = ["wf_abi_version", "wf_last_error"];

#[derive(Default)]
pub struct Functions {
    /// By class. Free functions have none.
    pub declarations: BTreeMap<Option<String>, String>,
    /// The structs that hold several outputs.
    pub results: String,
    pub definitions: String,
}

impl Functions {
    pub fn of(abi: &Abi) -> Result<Self> {
        let mut functions = Self::default();
        for function in abi.functions() {
            let name = function.name.as_str();
            // Constructors and destructors call the last two kinds.
            if BY_HAND.contains(&name)
                || name.starts_with("wf_default_")
                || name.strip_suffix("_destroy").is_some_and(|kind| abi.is_resource(kind))
            {
                continue;
            }
            let growing = Call::new(abi, function, Buffers::Growing)?;
            functions.add(abi, function, &growing, &format!("{} Calls {name}.", function.doc));
            if !growing.containers.is_empty() {
                let doc = "The same in fixed room, with the count that was written or is needed.";
                functions.add(abi, function, &Call::new(abi, function, Buffers::Spans)?, doc);
            }
        }
        Ok(functions)
    }

    fn add(&mut self, abi: &Abi, function: &Function, call: &Call, doc: &str) {
        let receiver = Receiver::of(abi, function);
        let (class, method) = (receiver.class(abi), receiver.method(function));
        let (result, value) = self.result(function, call);
        let constant = if receiver.arguments().is_empty() { "" } else { " const" };
        let noexcept = if call.containers.is_empty() { " noexcept" } else { "" };
        let (lead, margin) = match receiver {
            Receiver::Free => ("inline ", 0),
            Receiver::Static(_) => ("static ", 4),
            _ => ("", 4),
        };

        let with_defaults = call.parameters.iter().map(|parameter| match parameter.default {
            Some(default) => format!("{} = {default}", parameter.declaration),
            None => parameter.declaration.clone(),
        });
        let (head, tail) = (format!("{lead}{result} {method}("), format!("){constant}{noexcept}"));
        let declaration = listed(margin, &head, with_defaults, &format!("{tail};"));
        *self.declarations.entry(class.clone()).or_default() +=
            &format!("\n{}{declaration}", comment(margin, doc));

        let scope = class.map(|class| class + "::").unwrap_or_default();
        let parameters = call.parameters.iter().map(|parameter| parameter.declaration.clone());
        let head = format!("\ninline {result} {scope}{method}(");
        self.definitions += &listed(0, &head, parameters, &format!("{tail} {{"));
        self.definitions += &body(function, call);
        self.definitions += &match value {
            Some(value) => format!("    return {{code, {value}}};\n}}\n"),
            None => "    return Result<>(code);\n}\n".to_owned(),
        };
    }

    /// The type that a call returns, and the expression for its value.
    fn result(&mut self, function: &Function, call: &Call) -> (String, Option<String>) {
        match &call.outputs[..] {
            [] => ("Result<>".to_owned(), None),
            [only] => (format!("Result<{}>", only.kind), Some(only.value.clone())),
            outputs => {
                let name = plain(&function.name) + "Result";
                let fields = outputs.iter().map(|it| format!("    {} {};\n", it.kind, it.name));
                let fields: String = fields.collect();
                self.results += &format!(
                    "\n/// What {} writes.\nstruct {name} {{\n{fields}}};\n",
                    function.name
                );
                let values: Vec<_> = outputs.iter().map(|output| output.value.as_str()).collect();
                (format!("Result<{name}>"), Some(format!("{{{}}}", values.join(", "))))
            }
        }
    }
}

/// The statements that leave the status in `code`.
fn body(function: &Function, call: &Call) -> String {
    let invoke = |margin, lead: &str| {
        let head = format!("{lead}code = {}(", function.name);
        listed(margin, &head, call.arguments.iter().cloned(), ");")
    };
    let mut text = indented(4, call.preparation.iter().cloned());
    if call.containers.is_empty() {
        return text + &invoke(4, "const wf_status ");
    }
    let containers = || call.containers.iter();
    // A loop, since another thread may add results between two calls.
    text += "    wf_status code;\n    do {\n";
    text +=
        &indented(8, containers().map(|(it, count)| format!("detail::make_room({it}, {count});")));
    text += &invoke(8, "");
    text += "    } while (code == WF_STATUS_BUFFER_TOO_SMALL);\n";
    let trim = |(it, count): &_| format!("{it}.resize(code == WF_STATUS_OK ? {count} : 0);");
    text + &indented(4, containers().map(trim))
}

//! Builds and runs the programs in `tests/hardening`, with a description of every type and function
//! of the header, so that they call new functions without being told.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{baseline, compile, scratch};
use crate::csharp::generator::abi::Abi;
use crate::csharp::generator::header::Function;
use crate::csharp::generator::roles::{self, Role};
use crate::dist::Library;
use crate::places::in_repository;
use crate::process::run;
use crate::requirement::{Requirement, provide};

#[derive(clap::Args)]
pub struct Options {
    /// The seed of the first episode
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t = 2000)]
    episodes: u64,
    /// Print each call before it is made
    #[arg(long)]
    trace: bool,
}

pub fn test(abi: &Abi, library: &Library) -> Result<()> {
    provide(&[Requirement::Valgrind])?;
    let program = build(abi, library)?;
    // Some calls write files.
    let folder = tempfile::tempdir()?;
    run(Command::new(&program).current_dir(&folder).arg("cycles"))?;
    run(Command::new(&program).current_dir(&folder).args(["calls", "0", "160", "cover"]))?;
    // Rayon's queues keep the last workers' records in a list of tagged pointers, which valgrind
    // reports as possibly lost. The program's own count of the heap bounds those.
    let certain = ("VALGRIND_OPTS", "--errors-for-leak-kinds=definite,indirect");
    run(valgrind(&program).envs([certain]).current_dir(&folder).args(["calls", "1000", "4"]))?;
    let limits = compile("limits", &["tests/hardening/limits.cpp"], "-std=c++17", library)?;
    run(Command::new(limits).arg(in_repository("docs/limits.md")))?;
    churn(library, 100, 10)
}

pub fn churn(library: &Library, agents: u32, minutes: u32) -> Result<()> {
    let program = compile("churn", &["tests/hardening/churn.cpp"], "-std=c++17", library)?;
    let brain = in_repository("examples/brains/guard.json");
    run(Command::new(program).args([agents, minutes].map(|it| it.to_string())).arg(brain))
}

pub fn shake(abi: &Abi, library: &Library, options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    run(Command::new(build(abi, library)?)
        .current_dir(&folder)
        .args(["calls", &options.seed.to_string(), &options.episodes.to_string()])
        .args(options.trace.then_some("trace")))
}

/// A command that fails on any bad access, and on any block that nothing points to.
pub fn valgrind(program: &Path) -> Command {
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--error-exitcode=9", "--leak-check=full", "--fair-sched=yes"]);
    command.arg(program);
    command
}

fn build(abi: &Abi, library: &Library) -> Result<PathBuf> {
    let description = scratch()?.join("description.cpp");
    fs::write(&description, describe(abi)?)?;
    let main = in_repository("tests/hardening/calls.cpp");
    compile("hardening", &[main, description], "-std=c++17", library)
}

/// The tables that `description.hpp` declares.
fn describe(abi: &Abi) -> Result<String> {
    let mut fields = String::new();
    let mut types = String::new();
    for record in abi.records() {
        let name = &record.name;
        types += &format!("{{\"{name}\", sizeof({name}), {}}},\n", abi.is_resource(name));
        for field in &record.fields {
            let (kind, length) = (&field.kind, field.length.as_deref().unwrap_or("1"));
            let field = &field.name;
            fields += &format!(
                "{{\"{name}\", \"{field}\", \"{kind}\", offsetof({name}, {field}), {length}}},\n"
            );
        }
    }
    let values = abi.enums().flat_map(|kind| {
        kind.values.iter().map(|value| format!("{{\"{}\", {}}},\n", kind.name, value.name))
    });
    let mut functions = String::new();
    let mut parameters = String::new();
    for function in abi.functions().filter(|function| function.result == "wf_status") {
        functions += &thunk(function);
        for (parameter, role) in function.parameters.iter().zip(roles::of(abi, function)?) {
            let (role, count) = match role {
                Role::Array { count, .. } => ("Array".to_owned(), count),
                other => (format!("{other:?}"), 0),
            };
            parameters += &format!(
                "{{\"{}\", \"{}\", \"{}\", Role::{role}, {}, {}, {count}}},\n",
                function.name,
                parameter.name,
                parameter.kind,
                parameter.is_pointer,
                parameter.is_const,
            );
        }
    }
    let tables = [
        ("TypeRow TYPE_ROWS", types),
        ("FieldRow FIELD_ROWS", fields),
        ("ValueRow VALUE_ROWS", values.collect()),
        ("FunctionRow FUNCTION_ROWS", functions),
        ("ParameterRow PARAMETER_ROWS", parameters),
    ];
    let tables =
        tables.map(|(table, rows)| format!("const {table}[] = {{\n{rows}{{}}}};\n")).concat();
    let header = in_repository("tests/hardening/description.hpp");
    Ok(format!("#include {header:?}\n{tables}{}", baseline::layout_assertions(abi)?))
}

/// A row whose function takes the address of each value, and each pointer as it is.
fn thunk(Function { name, parameters, .. }: &Function) -> String {
    let arguments = parameters.iter().enumerate().map(|(index, parameter)| {
        let read = if parameter.is_pointer { "" } else { "*" };
        format!("{read}static_cast<{} *>(arguments[{index}])", parameter.kind)
    });
    let call = format!("{name}({})", arguments.collect::<Vec<_>>().join(", "));
    format!("{{\"{name}\", []([[maybe_unused]] void **arguments) {{ return {call}; }}}},\n")
}

//! The C ABI, as C programs see it. They are in `programs/`.
#![cfg(unix)]

mod compile;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use compile::{build, compiler, in_repository, library, run, scratch};
use wayfold_levels::reference::{LEVELS, require};

/// The `wf_` names that a C text calls or declares, outside its comments.
fn functions_in(text: &str) -> BTreeSet<String> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split_inclusive(|next: char| !next.is_alphanumeric() && next != '_'))
        .filter_map(|word| word.strip_suffix('(').filter(|name| name.starts_with("wf_")))
        .map(str::to_owned)
        .collect()
}

fn declared_functions() -> BTreeSet<String> {
    let functions = functions_in(&fs::read_to_string(in_repository("include/wayfold.h")).unwrap());
    assert!(functions.contains("wf_world_step"));
    functions
}

/// Makes a test of each C program. One that fails names its behaviour and line.
macro_rules! programs {
    ($($name:ident),+) => {
        const PROGRAMS: &[&str] = &[$(concat!("tests/abi/programs/", stringify!($name), ".c")),+];
        $(#[test]
        fn $name() {
            let name = stringify!($name);
            let program = build(format!("tests/abi/programs/{name}.c"), name);
            run(Command::new(program).current_dir(scratch()));
        })+
    };
}
programs!(
    agents, baking, brains, chance, flow, formations, host, navmeshes, perception, queries,
    refusals, snapshots, steering, tactics
);

#[test]
fn every_function_of_the_header_is_used_by_a_program() {
    let mut unused = declared_functions();
    for file in PROGRAMS.iter().chain(&["tests/abi/programs/support.h"]) {
        let text = fs::read_to_string(in_repository(file)).unwrap_or_default();
        // A call that is only ever refused shows nothing of what the function is for.
        let statements = text.split(';').filter(|statement| !statement.contains("REFUSED("));
        let mut used = functions_in(&statements.collect::<String>());
        let defaults = text.split("DEFAULT(").skip(1).filter_map(|rest| rest.split(',').next());
        used.extend(defaults.map(|name| format!("wf_default_{name}")));
        unused.retain(|function| !used.contains(function));
    }
    assert!(unused.is_empty(), "no program uses {unused:?}");
}

#[test]
fn every_function_refuses_null_arguments_under_its_own_name() {
    let header = fs::read_to_string(in_repository("include/wayfold.h")).unwrap();
    let mut calls = Vec::new();
    for declaration in header.split("\nwf_status ").skip(1) {
        let (name, parameters) = declaration.split_once(')').unwrap().0.split_once('(').unwrap();
        let arguments = parameters.split(',').map(|parameter| {
            match parameter.trim().split_once(' ').unwrap().0 {
                _ if parameter.contains('*') => "NULL".to_owned(),
                // With a count of zero, a null array is allowed.
                "uint32_t" => "1".to_owned(),
                other => format!("({other}){{0}}"),
            }
        });
        let call = format!("{name}({})", arguments.collect::<Vec<_>>().join(", "));
        if name != "wf_last_error" {
            calls.push(format!("CHECK({call} != WF_STATUS_OK && message_has(\"{name}: \"));"));
            let in_a_world = call.replace("(wf_world){0}", "yard(0).world");
            calls.push(format!("CHECK({in_a_world} != WF_STATUS_INTERNAL);"));
        }
    }
    // The other two are `wf_abi_version` and `wf_last_error`.
    assert_eq!(calls.len() / 2, declared_functions().len() - 2);
    let (source, support) =
        (scratch().join("abi-nulls.c"), in_repository("tests/abi/programs/support.h"));
    let text = format!("#include {support:?}\nint main(void) {{\n{}\n}}\n", calls.join("\n"));
    fs::write(&source, text).unwrap();
    run(&mut Command::new(build(source, "nulls")));
}

#[test]
fn the_example_walks_its_crowd_to_the_upper_storey() {
    let printed = run(&mut Command::new(build("examples/crowd.c", "example")));
    assert!(printed.contains("complete path") && printed.contains("24 of 24 agents"), "{printed}");
}

#[test]
fn the_example_walks_a_crowd_across_real_levels() {
    let Some(data) = require("the_example_walks_a_crowd_across_real_levels") else { return };
    let program = build("examples/crowd.c", "example-on-levels");
    for name in ["dungeon", "nav_test", "undulating", "pandora"] {
        let level = LEVELS.iter().find(|level| level.name == name).unwrap();
        let files = [level.file, level.pairs.unwrap()].map(|file| data.join(file));
        let printed = run(Command::new(&program).args(files).arg(level.scale.to_string()));
        assert!(printed.contains("200 of 200 agents"), "{name}: {printed}");
    }
}

#[test]
fn the_header_is_clean_c_and_cpp_whose_structs_have_no_padding() {
    let check = |mut compiler: Command, language: &[&str]| {
        let header = in_repository("include/wayfold.h");
        run(compiler.args(language).args(["-Wpadded", "-Wundef", "-fsyntax-only"]).arg(header));
    };
    check(compiler(), &["-xc", "-std=c99", "-Wstrict-prototypes"]);
    check(compiler(), &["-xc++", "-std=c++17"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_exports_the_functions_of_the_header_and_nothing_else() {
    let symbols = run(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library()));
    let names = symbols.lines().filter_map(|line| line.split(' ').next_back());
    assert_eq!(names.map(str::to_owned).collect::<BTreeSet<_>>(), declared_functions());
}

//! The C ABI, as C programs see it. They are in `programs/`.
#![cfg(unix)]

mod compile;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use compile::{build, compiler, in_repository, library, run};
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

#[test]
fn the_example_walks_its_crowd_to_the_upper_storey() {
    let printed = run(&mut Command::new(build("examples/crowd.c", "example")));
    assert!(printed.contains("complete path") && printed.contains("24 of 24 agents"), "{printed}");
}

#[test]
fn the_example_walks_a_crowd_across_real_levels() {
    let Some(data) = require("the_example_walks_a_crowd_across_real_levels") else { return };
    let program = build("examples/crowd.c", "example-on-levels");
    for name in ["nav_test", "undulating", "pandora"] {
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

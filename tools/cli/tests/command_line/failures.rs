//! Wrong calls, bad files and outputs that cannot be written.

use crate::support::Folder;

/// Each call must end with `code`, name its cause, print no result and change no file.
fn assert_refused(code: i32, cases: &[(&str, &str)]) {
    let folder = Folder::with_yard();
    folder.write("pairs", "0 0 9 0 0 -9\n");
    folder.write("short.pairs", "0 0 9 0 0 -9\n1 2 3\n");
    folder.write("far.pairs", "0 0 9 0 0 1e30\n");
    folder.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("cut.navmesh", &folder.read("yard.navmesh")[..60]);
    folder.json("bake yard.obj -o wide.navmesh --radius 1");
    let before = folder.contents();
    for (arguments, cause) in cases {
        let (printed, errors) = folder.run(arguments, code);
        assert!(errors.contains(cause) && printed.is_empty(), "wayfold {arguments}\n{errors}");
        assert!(folder.contents() == before, "wayfold {arguments} changed a file");
    }
}

#[test]
fn a_wrong_call_ends_with_code_2() {
    assert_refused(
        2,
        &[
            ("", "Usage"),
            ("bake yard.obj", "--output"),
            ("bake yard.obj -o out --threads 0", "--threads"),
            ("bake yard.obj -o out --threads 9999", "--threads"),
            ("bake yard.obj -o out --scale 0", "above 0"),
            ("bake yard.obj -o out --cell-size nan", "finite"),
            ("bake yard.obj -o out --radius -1", "negative"),
            ("bake yard.obj -o out --height tall", "not a number"),
            ("bake yard.obj -o out --slope 90", "slope is 90"),
            ("bake yard.obj -o out --climb 3", "below the height"),
            ("bake yard.obj -o out --tile-size 2", "tile_size is 2"),
            ("bake yard.obj -o out --tiles 1,0,0,0", "above its max"),
            ("bake yard.obj -o out --tiles 0,0,1", "expected 4"),
            ("bake yard.obj -o ./yard.obj", "also an input"),
            ("bake yard.obj -o out --image out", "another output"),
            ("merge -o out", "<FILE>"),
            ("merge yard.navmesh -o out --image out", "another output"),
            ("path yard.navmesh", "--pairs"),
            ("path yard.navmesh --from 0,0,9", "--to"),
            ("path yard.navmesh --from 0,9 --to 0,0,9", "expected 3"),
            ("path yard.navmesh --from 0,inf,9 --to 0,0,9", "finite"),
            ("path yard.navmesh --pairs pairs --to 0,0,9", "cannot be used"),
            ("crowd yard.navmesh --pairs pairs", "--steps"),
            ("crowd yard.navmesh --pairs pairs --steps -1", "--steps"),
            ("crowd yard.navmesh --pairs pairs --steps 1 --dt -0.1", "negative"),
            ("crowd yard.navmesh --pairs pairs --steps 1 --agents 2", "only 1 pair"),
            ("crowd yard.navmesh --pairs pairs --steps 1 --trace pairs", "also an input"),
            ("demo city", "town"),
        ],
    );
}

#[test]
fn a_bad_input_ends_with_code_1_and_keeps_the_old_output() {
    assert_refused(
        1,
        &[
            ("bake gone.obj -o yard.navmesh", "cannot read gone.obj"),
            ("bake pairs -o yard.navmesh", "unknown kind of level"),
            ("bake broken.obj -o yard.navmesh", "line 2"),
            ("bake yard.obj -o yard.navmesh --radius 30", "eroded"),
            ("bake yard.obj -o yard.navmesh --scale 4400 --cell-size 0.05", "cannot bake"),
            ("merge yard.navmesh wide.navmesh -o yard.navmesh", "agent radius"),
            ("path cut.navmesh --pairs pairs", "cut.navmesh"),
            ("path pairs --pairs pairs", "navmesh"),
            ("path yard.navmesh --pairs short.pairs", "line 2"),
            ("crowd yard.navmesh --pairs far.pairs --steps 1 --trace out", "pair 0"),
        ],
    );
}

#[test]
fn outputs_are_checked_before_any_work() {
    assert_refused(
        1,
        &[
            ("bake broken.obj -o gone/out", "the folder gone does not exist"),
            ("bake yard.obj -o out --image gone/out.png", "cannot write gone/out.png"),
            ("bake yard.obj -o .", "is a folder"),
            ("bake yard.obj -o gone/", "file name"),
            ("crowd yard.navmesh --pairs pairs --steps 4000000000 --image gone/a", "cannot write"),
            ("crowd yard.navmesh --pairs pairs --steps 4000000000 --trace gone/a", "cannot write"),
            ("demo --image gone/out.png", "cannot write"),
        ],
    );
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let folder = Folder::with_yard();
    for (arguments, code) in [
        ("path yard.obj --from 0,0,9 --to 0,0,-9", 0),
        ("path yard.obj --from 0,0,9 --to 0,0,-9 --json", 0),
        ("bake gone.obj -o out", 1),
        ("bake", 2),
        ("--help", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn an_output_is_written_through_a_link_with_ordinary_permissions() {
    let folder = Folder::with_yard();
    folder.write("target", "old");
    let permissions = || folder.path("target").metadata().unwrap().permissions();
    let ordinary = permissions();
    std::os::unix::fs::symlink("target", folder.path("link")).unwrap();
    folder.json("bake yard.obj -o link");
    assert!(folder.read("target") == folder.read("yard.navmesh"));
    assert_eq!(permissions(), ordinary);
}

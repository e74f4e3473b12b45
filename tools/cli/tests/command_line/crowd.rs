//! `crowd` and `demo`.

use glam::{Vec3, vec3};
use wayfold_levels::demo;

use crate::support::{Folder, number, obj};

/// The positions after each step, from a trace whose rows must be in order.
fn read_trace(folder: &Folder, agents: usize) -> Vec<Vec<Vec3>> {
    let text = String::from_utf8(folder.read("trace.csv")).unwrap();
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some("step,agent,x,y,z"));
    let position = |(row, line): (usize, &str)| {
        let numbers: Vec<f32> = line.split(',').map(|word| word.parse().unwrap()).collect();
        assert_eq!(numbers[..2], [(row / agents + 1) as f32, (row % agents) as f32]);
        Vec3::from_array(numbers[2..].try_into().unwrap())
    };
    lines.enumerate().map(position).collect::<Vec<_>>().chunks(agents).map(Vec::from).collect()
}

#[test]
fn agents_walk_round_the_block_and_the_trace_follows_them() {
    let folder = Folder::with_yard();
    let pairs = [-6.0, -2.0, 2.0, 6.0].map(|x| [vec3(x, 0.0, -9.0), vec3(x, 0.0, 9.0)]);
    folder.write_pairs("pairs", &pairs);
    let report =
        folder.json("crowd yard.navmesh --pairs pairs --steps 900 --agents 3 --trace trace.csv");
    assert_eq!(report["arrived"], 3);
    let times = ["step_ms_median", "step_ms_p99", "step_ms_max"].map(|key| number(&report[key]));
    assert!(times.is_sorted() && times[2] > 0.0, "{times:?}");

    let trace = read_trace(&folder, 3);
    assert_eq!(trace.len(), 900);
    for (agent, [start, goal]) in pairs[..3].iter().enumerate() {
        assert!(trace[0][agent].distance(*start) < 0.1 && trace[899][agent].distance(*goal) < 0.2);
    }
    assert!(trace.iter().flatten().all(|point| point.x.abs() > 10.0 || point.z.abs() > 2.0));
}

#[test]
fn a_step_covers_speed_times_dt() {
    let folder = Folder::with_yard();
    folder.write("pairs", "-18 0 9 18 0 9");
    for (options, stride) in [("", 3.5 / 60.0), ("--dt 0.05 --speed 2", 0.1), ("--dt 0", 0.0)] {
        folder.json(&format!(
            "crowd yard.navmesh --pairs pairs --steps 120 --trace trace.csv {options}"
        ));
        let trace = read_trace(&folder, 1);
        assert!((trace[119][0].x - trace[118][0].x - stride).abs() < 2e-3, "{options}");
    }
}

#[test]
fn agents_take_the_radius_of_the_navmesh_unless_it_is_zero() {
    let folder = Folder::with_yard();
    folder.write("pairs", "-8 0 11 8 0 11\n8 0 11 -8 0 11");
    for (baked, radius) in [(0.25, 0.25), (1.5, 1.5), (0.0, 0.5)] {
        folder.json(&format!("bake yard.obj -o sized --radius {baked}"));
        folder.json("crowd sized --pairs pairs --steps 400 --trace trace.csv");
        let gaps = read_trace(&folder, 2).into_iter().map(|step| step[0].distance(step[1]));
        let closest = gaps.fold(f32::INFINITY, f32::min);
        assert!((1.9 * radius..3.5 * radius).contains(&closest), "{closest} for {baked}");
    }
}

#[test]
fn an_agent_that_starts_off_the_mesh_is_counted_and_does_not_arrive() {
    let folder = Folder::with_yard();
    folder.write("pairs", "99 0 9 0 0 9\n1 0 9 2 0 9");
    let report = folder.json("crowd yard.navmesh --pairs pairs --steps 200");
    assert_eq!([&report["arrived"], &report["off_mesh"]], [1, 1]);
}

#[test]
fn the_state_hash_is_the_same_on_1_2_and_8_threads() {
    let (folder, (town, pairs)) = (Folder::new(), demo::town());
    folder.write("town.obj", obj(&town));
    folder.write_pairs("pairs", &pairs);
    folder.json("bake town.obj -o town");
    let hash = |options: &str| {
        let report = folder.json(&format!("crowd town --pairs pairs --steps 500 {options}"));
        report["state_hash"].as_str().unwrap().to_owned()
    };
    let alone = hash("--threads 1");
    assert_eq!([hash("--threads 2"), hash("--threads 8")], [&alone[..]; 2]);
    assert_ne!(hash("--speed 3.4"), alone);
}

#[test]
fn the_demo_brings_everyone_home_and_writes_its_picture() {
    let folder = Folder::new();
    let report = folder.json("demo");
    assert_eq!([&report["agents"], &report["arrived"]], [200, 200]);
    assert!(tiny_skia::Pixmap::decode_png(&folder.read("wayfold-demo.png")).is_ok());

    let folder = Folder::new();
    let (summary, errors) = folder.run("demo town --image town.png", 0);
    assert!(summary.contains("200 of 200 agents arrived") && errors.is_empty(), "{summary}");
    assert_eq!(folder.contents().len(), 1);
    assert!(folder.path("town.png").exists());
}

#[test]
fn the_streaming_demo_brings_everyone_across_a_town_that_is_never_whole_or_still() {
    let folder = Folder::new();
    let report = folder.json("demo streaming");
    let count = |key: &str| report[key].as_u64().unwrap();
    assert_eq!(["agents", "arrived", "off_mesh"].map(count), [400, 400, 0]);
    assert_eq!(count("tiles_loaded"), count("tiles"));
    assert!(3 * count("tiles_at_once") <= 2 * count("tiles") && count("tiles_unloaded") >= 50);
    assert!(count("built") > 50 && count("torn_down") > 50 && count("navmesh_updates") > 100);
    // Roads are a seventh of the ground.
    assert!(report["road_share"].as_f64().unwrap() > 0.4, "{report}");
    assert!(tiny_skia::Pixmap::decode_png(&folder.read("wayfold-demo.png")).is_ok());
}

//! `--image`.

use glam::{Vec2, Vec3, vec2, vec3};
use tiny_skia::Pixmap;
use wayfold_levels::Mesh;

use crate::support::{Folder, map, obj};

/// The colour at a place on a navmesh that reaches 19.5 m from the origin each way.
fn colours(folder: &Folder, arguments: &str) -> impl Fn(f32, f32) -> Vec3 + use<> {
    folder.json(&format!("{arguments} --image out.png"));
    let picture = Pixmap::decode_png(&folder.read("out.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (1400, 1400));
    move |x, z| {
        let [column, row] = [x, z].map(|metres| (700.0 + metres * 1340.0 / 39.0) as u32);
        let pixel = picture.pixel(column, row).unwrap();
        vec3(pixel.red().into(), pixel.green().into(), pixel.blue().into())
    }
}

#[test]
fn paths_and_trails_show_where_they_run_and_walls_are_dark() {
    let folder = Folder::with_yard();
    folder.write("pairs", "-15 0 9 15 0 9\n-15 0 15 15 0 15");
    let bare = colours(&folder, "merge yard.navmesh -o copy");
    assert!([2.49, 2.5, 2.51].iter().any(|&z| bare(3.0, z).max_element() < 130.0));
    for command in ["path yard.navmesh", "crowd yard.navmesh --steps 700"] {
        let drawn = colours(&folder, &format!("{command} --pairs pairs"));
        assert!(drawn(5.0, 9.0).distance(bare(5.0, 9.0)) > 100.0, "{command}");
        assert!(drawn(5.0, 9.0).distance(drawn(5.0, 15.0)) > 100.0, "{command}");
        assert_eq!(drawn(5.0, -9.0), bare(5.0, -9.0));
        assert_eq!(drawn(-15.0, 9.0), Vec3::splat(255.0), "a start is a ring");
    }
    let with_level = colours(&folder, "bake yard.obj -o copy");
    assert!(with_level(3.0, 1.75).distance(bare(3.0, 1.75)) > 30.0, "the block's rim shows");
}

#[test]
fn a_bridge_covers_the_ground_and_fades_the_path_beneath_it() {
    let mut mesh = Mesh::default();
    mesh.add_floor(Vec2::splat(-20.0), Vec2::splat(20.0), 0.0);
    mesh.add_floor(vec2(-4.0, -15.0), vec2(4.0, 15.0), 6.0);
    let folder = Folder::new();
    folder.write("bridge.obj", obj(&mesh));
    let at = colours(&folder, "path bridge.obj --from -15,0,5 --to 15,0,5");
    let contrast = |x| at(x, 5.0).distance(at(x, 6.0));
    assert!(at(2.0, 6.0).distance(at(10.0, 6.0)) > 40.0);
    assert!(contrast(2.0) > 10.0 && contrast(2.0) < contrast(10.0) / 2.0);
}

#[test]
fn empty_thin_and_tiny_navmeshes_can_be_drawn() {
    let folder = Folder::with_yard();
    folder.write("line.map", map(&[&".".repeat(5000)]));
    for level in
        ["yard.obj --tiles 50,50,50,50", "line.map --radius 0", "line.map --radius 0 --scale 0.001"]
    {
        folder.json(&format!("bake {level} -o out --image out.png"));
        assert!(Pixmap::decode_png(&folder.read("out.png")).is_ok(), "{level}");
    }
}

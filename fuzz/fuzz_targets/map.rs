//! Moving AI maps and OBJ files. A small level that loads is baked and played on.
#![no_main]

use std::sync::LazyLock;

use wayfold::bake::{AgentSize, Bake, Source, Winding};
use wayfold::{Result, Workers};
use wayfold_fuzz::{play_on, sow};
use wayfold_levels::{Level, flatten};

/// Metres across a level that is baked. A larger one is slow by right.
const LARGEST_SIDE: f32 = 48.0;

const SEEDS: [&str; 3] = [
    "type octile\nheight 5\nwidth 6\nmap\n......\n..@T..\n..G...\n.S..@.\n......\n",
    "\u{feff}type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n...\r\n..W\r\n",
    "# yard\nv 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nv 9 1.5 6\nv 9 1.5 0\nv 3 0 3\n\
     f 1 2 3 4 7\nf 4/1 3//2 \\\n-3/1/1 -2\n",
];

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn bake(level: Level) -> Result<()> {
    let source = match level {
        Level::Meshes(meshes) => {
            let mesh = flatten(&meshes, 1.0);
            Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?
        }
        Level::Grid(grid) => {
            let area = |&is_open: &bool| if is_open { 0 } else { Source::BLOCKED };
            let cells: Vec<u8> = grid.open.iter().map(area).collect();
            Source::grid(grid.width, grid.height, 1.0, &cells)?
        }
    };
    let side = source.bounds().map(|bounds| (bounds.max() - bounds.min()).with_y(0.0));
    if side.is_some_and(|side| side.max_element() > LARGEST_SIDE) {
        return Ok(());
    }
    play_on(Bake::new(&[source]).run(AgentSize::default(), &Workers::none())?)
}

libfuzzer_sys::fuzz_target!(init: sow(|| SEEDS.map(Vec::from).into()), |bytes: &[u8]| {
    for name in ["level.map", "level.obj"] {
        let path = FOLDER.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let level = Level::read(&path);
        // Writing over a file makes some file systems flush it, which is slow.
        std::fs::remove_file(&path).unwrap();
        let _ = level.map(bake);
    }
});

//! A folder to run the binary in, and levels to give it.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use glam::{Vec2, Vec3, vec2, vec3};
use serde_json::Value;
use tempfile::TempDir;
use wayfold_levels::Mesh;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `yard.obj` and `yard.navmesh`: 40 m square round the origin, with a block in the
    /// middle that is 20 m along x, 4 m along z and 3 m high.
    pub fn with_yard() -> Self {
        let mut mesh = Mesh::default();
        mesh.add_floor(Vec2::splat(-20.0), vec2(20.0, 20.0), 0.0);
        mesh.add_box(vec3(-10.0, -1.0, -2.0), vec3(10.0, 3.0, 2.0));
        let folder = Self::new();
        folder.write("yard.obj", obj(&mesh));
        folder.json("bake yard.obj -o yard.navmesh");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn write_pairs(&self, name: &str, pairs: &[[Vec3; 2]]) {
        let line = |[from, to]: &[Vec3; 2]| {
            format!("{} {} {} {} {} {}\n", from.x, from.y, from.z, to.x, to.y, to.z)
        };
        self.write(name, pairs.iter().map(line).collect::<String>());
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The name and bytes of every file.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        files.sort();
        files
    }

    /// The arguments are words between spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfold"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Standard output and standard error of a call that must end with `code`.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let [printed, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "wayfold {arguments}\n{errors}");
        (printed, errors)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).0).unwrap()
    }
}

pub fn obj(mesh: &Mesh) -> String {
    let mut text = String::new();
    for vertex in &mesh.vertices {
        writeln!(text, "v {} {} {}", vertex.x, vertex.y, vertex.z).unwrap();
    }
    for [a, b, c] in &mesh.triangles {
        writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
    }
    text
}

pub fn map(rows: &[&str]) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n", rows.join("\n"))
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((number(value) - expected).abs() <= tolerance, "{value}, not {expected}");
}

#[track_caller]
pub fn assert_point(value: &Value, expected: Vec3) {
    let point = Vec3::from([0, 1, 2].map(|axis| number(&value[axis]) as f32));
    assert!(point.distance(expected) < 0.01, "{point}, not {expected}");
}

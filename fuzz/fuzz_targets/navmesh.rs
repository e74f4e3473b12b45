//! Navmesh files. One that loads is saved again and played on.
#![no_main]

use wayfold::bake::{AgentSize, Bake, BakeSettings, Source, Winding};
use wayfold::navmesh::{ImportSettings, NavMesh};
use wayfold::{Vec2, Vec3, Workers};
use wayfold_fuzz::{play_on, resealed, sow};
use wayfold_levels::Mesh;

/// Between them they have seams, holes, areas, storeys and each kind of layer.
fn seeds() -> Vec<Vec<u8>> {
    let mut cells = [0; 36];
    (cells[8], cells[21], cells[22], cells[26]) = (Source::BLOCKED, 1, 1, Source::BLOCKED);
    let mut level = Mesh::default();
    level.add_floor(Vec2::ZERO, Vec2::new(8.0, 5.0), 0.0);
    level.add_ramp(Vec3::new(1.0, 0.0, 1.5), Vec3::new(5.0, 2.5, 1.5), 2.5);
    level.add_floor(Vec2::new(5.0, 0.0), Vec2::new(8.0, 5.0), 2.5);
    let storeys = Source::mesh(&level.vertices, &level.triangles, Winding::Standard);

    let mut settings = BakeSettings::default();
    (settings.cell_size, settings.tile_size) = (0.5, 8);
    let bake = |source: wayfold::Result<Source>| {
        Bake::new(&[source?]).settings(settings).run(AgentSize::default(), &Workers::none())
    };
    let import = ImportSettings::default();
    let imported = NavMesh::from_polygons(&level.vertices, &level.triangles, &[], &import);
    let meshes = [bake(Source::grid(6, 6, 1.5, &cells)), bake(storeys), imported];
    meshes.map(|mesh| mesh.unwrap().to_bytes()).into()
}

libfuzzer_sys::fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    if let Ok(mesh) = NavMesh::from_bytes(&resealed(bytes)) {
        let again = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        assert_eq!(again.polygon_count(), mesh.polygon_count());
        let _ = play_on(mesh);
    }
});

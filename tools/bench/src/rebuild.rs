//! From one more box on a baked level to a navmesh that is ready for queries again.

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Vec3};
use wayfold::bake::{AgentSize, Bake, Obstacle, Source, Winding};
use wayfold::navmesh::{Filter, NavMesh};
use wayfold::world::{BakeOptions, SurfaceHandle, SurfaceSettings, World, WorldSettings};
use wayfold::{Random, Workers};
use wayfold_levels::Mesh;

use crate::large::Terrain;
use crate::peer::{Edit, Editor, Settings};
use crate::scenes::Scenes;
use crate::table::{Table, both, figure, ratio};
use crate::timing::{geometric_mean, mean, medians, timed};

const PLACES: usize = 16;
/// Metres. The box is a crate, sunk a little so that it does not float on a slope.
const HALF_EXTENTS: Vec3 = Vec3::ONE;
const CENTRE_HEIGHT: f32 = 0.75;
/// Metres along the side of the large scene.
const TERRAIN_SIDE: f32 = 512.0;

pub fn run(scenes: &Scenes, rounds: u32) -> Result<String> {
    let mut sources = Table::new(
        format!(
            "Rebuild: a 2 m box is added to a world as a source. Mean over {PLACES} places, median of \
             {rounds} rounds.\nPaired figures are Wayfold / Recast, on the same grid of tiles. \
             Baking and assembly are timed again apart;\nthe rest is mostly search tables."
        ),
        &[
            "Level",
            "Wayfold ms",
            "Recast ms",
            "Ratio",
            "Tiles",
            "Baking ms",
            "Assembly ms",
            "Rest ms",
        ],
    );
    let mut obstacles = Table::new(
        "The same box as a carving obstacle. DetourTileCache has uncompressed tiles of 48 cells.",
        &["Level", "Wayfold ms", "DetourTileCache ms", "Ratio", "Tiles"],
    );
    let mut levels = Vec::new();
    for scene in scenes.levels()? {
        let mesh = scene.triangles().context("a level is not made of triangles")?.clone();
        let source = Source::mesh(&mesh.vertices, &mesh.triangles, Winding::Standard)?;
        levels.push((scene.name, mesh, vec![source]));
    }
    let terrain = Terrain::new(TERRAIN_SIDE, &mut Random::new(1));
    levels.push(("512 m terrain", terrain.triangles(), terrain.sources()?));

    let mut ratios = [Vec::new(), Vec::new()];
    for (name, mesh, level) in &levels {
        let mut site = Site::new(level)?;
        let tables = [(Edit::Source, &mut sources), (Edit::Obstacle, &mut obstacles)];
        for ((edit, table), ratios) in tables.into_iter().zip(&mut ratios) {
            let [own, peer, own_tiles, peer_tiles, update, assembly] =
                site.measure(mesh, edit, rounds)?;
            ratios.push(peer / own);
            let mut row = vec![
                name.to_string(),
                figure(own * 1e3),
                figure(peer * 1e3),
                ratio(peer / own),
                both([own_tiles, peer_tiles], figure),
            ];
            if edit == Edit::Source {
                row.extend(
                    [update - assembly, assembly, own - update].map(|part| figure(part * 1e3)),
                );
            }
            table.add(row);
        }
    }
    for (table, ratios) in [&mut sources, &mut obstacles].into_iter().zip(ratios) {
        table.add(["Geometric mean", "", "", &ratio(geometric_mean(&ratios))].map(String::from));
    }
    Ok(format!("{sources}\n{obstacles}"))
}

/// A baked level in a world with default settings.
struct Site<'a> {
    level: &'a [Source],
    world: World,
    surface: SurfaceHandle,
}

impl<'a> Site<'a> {
    fn new(level: &'a [Source]) -> Result<Self> {
        let mut world = World::new(WorldSettings::default())?;
        let surface = world.add_surface(SurfaceSettings::default())?;
        for source in level {
            world.add_source(surface, source.clone())?;
        }
        world.bake(surface, BakeOptions::default())?;
        Ok(Self { level, world, surface })
    }

    fn mesh(&self) -> Result<&NavMesh> {
        Ok(self.world.pathfinder(self.surface, 0)?.mesh())
    }

    /// Means of both sides' seconds and tiles, then of Wayfold's update and its assembly alone.
    fn measure(&mut self, triangles: &Mesh, edit: Edit, rounds: u32) -> Result<[f64; 6]> {
        let mut editor = Editor::new(triangles, &Settings::REFERENCE, edit)?;
        let (mut random, mut trials) = (Random::new(1), Vec::new());
        for _ in 0..PLACES {
            let ground =
                self.mesh()?.random_point(&mut random, &Filter::ALL).context("no ground")?;
            let centre = ground + Vec3::Y * CENTRE_HEIGHT;
            let corners = [centre - HALF_EXTENTS, centre + HALF_EXTENTS];
            trials.push(medians(rounds, || {
                let [own, own_tiles] = self.add_and_remove(centre, edit)?;
                let (peer_tiles, peer) = timed(|| editor.set_box(&corners, true))?;
                editor.set_box(&corners, false)?;
                let [update, assembly] =
                    if edit == Edit::Source { self.stages(centre)? } else { [0.0; 2] };
                Ok([own, peer, own_tiles, peer_tiles.into(), update, assembly])
            })?);
        }
        editor.search().context("the peer's mesh did not survive the edits")?;
        Ok(std::array::from_fn(|column| mean(trials.iter().map(|trial| trial[column]))))
    }

    /// The seconds and the tiles that adding the box takes.
    fn add_and_remove(&mut self, centre: Vec3, edit: Edit) -> Result<[f64; 2]> {
        let area = self.mesh()?.walkable_area();
        let (world, surface) = (&mut self.world, self.surface);
        let ((source, obstacle), seconds) = timed(|| {
            let handles = match edit {
                Edit::Source => (Some(world.add_source(surface, box_at(centre)?)?), None),
                Edit::Obstacle => {
                    let place = Affine3A::from_translation(centre);
                    let obstacle = Obstacle::cuboid(HALF_EXTENTS)?.with_transform(place)?;
                    (None, Some(world.add_obstacle(surface, obstacle)?))
                }
            };
            world.rebuild(surface)?;
            Ok(handles)
        })?;
        let tiles = world.surface_info(surface)?.tiles_rebuilt;
        ensure!(
            world.pathfinder(surface, 0)?.mesh().walkable_area() != area,
            "the box changed nothing"
        );
        source.map(|source| world.remove_source(source)).transpose()?;
        obstacle.map(|obstacle| world.remove_obstacle(obstacle)).transpose()?;
        world.rebuild(surface)?;
        Ok([seconds, tiles as f64])
    }

    /// Seconds for the navmesh without its search tables, and for assembling it from its tiles.
    fn stages(&self, centre: Vec3) -> Result<[f64; 2]> {
        let (added, before) = (box_at(centre)?, self.mesh()?);
        let changed = added.bounds();
        let sources = [self.level, &[added]].concat();
        let (bake, sizes) = (Bake::new(&sources), [AgentSize::default()]);
        let (after, update) =
            timed(|| Ok(bake.update(&[before], changed.as_slice(), &sizes, &Workers::none())?))?;
        Ok([update, timed(|| Ok(NavMesh::merge(&[&after[0]])?))?.1])
    }
}

fn box_at(centre: Vec3) -> Result<Source> {
    Ok(Source::cuboid(HALF_EXTENTS)?.with_transform(Affine3A::from_translation(centre))?)
}

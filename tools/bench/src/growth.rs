//! Whether the cost of one edit depends on the size of the surface.

use anyhow::Result;
use glam::{Affine3A, Vec3};
use wayfold::Random;
use wayfold::bake::{LinkSettings, Obstacle};
use wayfold::navmesh::Link;
use wayfold::world::{BakeOptions, WorldSettings};

use crate::large::Terrain;
use crate::site::{Item, Site};
use crate::table::{Table, both, figure, ratio};
use crate::timing::{mean, medians};

/// Metres.
const SIDES: [f32; 2] = [250.0, 2000.0];
const PLACES: usize = 48;
const OBSTACLES_PER_SQUARE_KILOMETRE: f32 = 1000.0;
const LINKS_PER_SQUARE_KILOMETRE: f32 = 25_000.0;

pub fn run(rounds: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Growth: one item is added to a terrain with buildings, or removed, and a path past it is found. \
             Mean over {PLACES} places,\nmedian of {rounds} rounds. Paired figures are 250 m / 2 km. At 2 km there are \
             20,000 sources and 4,000 obstacles,\nand for a link, 100,000 links. Deferred is the steps that then \
             fill the search tables."
        ),
        &["Edit", "Until a path, ms", "Growth", "Deferred ms", "Growth"],
    );
    let mut add_row = |name: &str, sites: &mut [Site; 2], item| -> Result<()> {
        let [answer, deferred] = measure(sites, item, rounds)?;
        let cells =
            |times: [f64; 2]| [both(times, |own| figure(own * 1e3)), ratio(times[1] / times[0])];
        table.add([&[name.to_owned()], &cells(answer)[..], &cells(deferred)].concat());
        Ok(())
    };
    let mut sites = terrains(None)?;
    add_row("Obstacle", &mut sites, Item::Obstacle)?;
    add_row("Source", &mut sites, Item::Source)?;
    for (site, side) in sites.iter_mut().zip(SIDES) {
        let random = &mut Random::new(3);
        for _ in 0..count(side, LINKS_PER_SQUARE_KILOMETRE) {
            let start = site.ground(random)?;
            site.world.add_link(
                site.surface,
                site.surface,
                Link::new(start, start + Vec3::Z * 2.0),
            )?;
        }
        site.world.rebuild(site.surface)?;
    }
    add_row("Link", &mut sites, Item::Link)?;
    drop(sites);
    let mut sites = terrains(Some(LinkSettings::default()))?;
    add_row("Obstacle, with generated links", &mut sites, Item::Obstacle)?;
    add_row("Source, with generated links", &mut sites, Item::Source)?;
    Ok(table)
}

fn count(side: f32, per_square_kilometre: f32) -> usize {
    (side * side / 1e6 * per_square_kilometre) as usize
}

fn terrains(links: Option<LinkSettings>) -> Result<[Site; 2]> {
    let [small, large] = SIDES.map(|side| -> Result<Site> {
        let (random, mut options) = (&mut Random::new(1), BakeOptions::default());
        options.links = links;
        let mut site =
            Site::new(&Terrain::new(side, random).sources()?, WorldSettings::default(), options)?;
        for _ in 0..count(side, OBSTACLES_PER_SQUARE_KILOMETRE) {
            let place = Affine3A::from_translation(site.ground(random)?);
            site.world
                .add_obstacle(site.surface, Obstacle::cuboid(Vec3::ONE)?.with_transform(place)?)?;
        }
        site.world.rebuild(site.surface)?;
        Ok(site)
    });
    Ok([small?, large?])
}

/// Seconds until a path, and deferred; each for both sites.
fn measure(sites: &mut [Site; 2], item: Item, rounds: u32) -> Result<[[f64; 2]; 2]> {
    sites.iter_mut().try_for_each(Site::settle)?;
    let (random, mut trials) = (&mut Random::new(2), Vec::new());
    for _ in 0..PLACES {
        let spots = [sites[0].spot(random)?, sites[1].spot(random)?];
        trials.push(medians(rounds, || {
            let mut times = [0.0; 4];
            for (index, (site, spot)) in sites.iter_mut().zip(&spots).enumerate() {
                let [add, remove] = site.add_and_remove(item, spot)?;
                times[index] = add.answer.midpoint(remove.answer);
                times[2 + index] = add.deferred.midpoint(remove.deferred);
            }
            Ok(times)
        })?);
    }
    Ok([0, 2].map(|first| [0, 1].map(|site| mean(trials.iter().map(|trial| trial[first + site])))))
}

//! Makes the ground between meshes whose floors meet.
//!
//! The clear floor on both sides of the thresholds is united and eroded by the agents' radius, as
//! a flat bake would do. What is left reaches into both meshes. Meshes that touch but for a crack
//! get a weld, which is made in the same way with no erosion.

use super::gather::{Gathered, Owner};
use super::meetings::{OVERLAP, Sill, are_flush, find_sills, touching};
use crate::bake::flat::clearance::add_band;
use crate::bake::flat::overlay::{Divide, Segment, overlay};
use crate::bake::polygons::Polygoniser;
use crate::bake::triangulate::{Beyond, Border};
use crate::error::Result;
use crate::geometry::sets::DisjointSets;
use crate::navmesh::index::PlanBox;

/// Metres by which heights may differ through rounding alone.
pub(super) const HEIGHT_ROUNDING: f32 = 1e-3;

/// `cracks` are further places to weld.
pub(super) fn add_bridges(
    gathered: &mut Gathered,
    cracks: Vec<Sill>,
    polygoniser: &mut Polygoniser,
) -> Result<()> {
    let layout = gathered.layout;
    let climb = f64::from(layout.agent_climb + HEIGHT_ROUNDING);
    let radius = f64::from(layout.agent_radius) / layout.lattice.step;
    let floors = find_sills(&gathered.thresholds, climb, |_, _| false)?;
    let mut welds = find_sills(&gathered.walls, climb, are_flush)?;
    welds.extend(cracks);
    add_sills(gathered, floors, radius + OVERLAP, Owner::Bridge, polygoniser)?;
    add_sills(gathered, welds, 0.0, Owner::Weld, polygoniser)
}

/// Adds what is left of the sills, storey by storey, `radius` steps from their outline.
fn add_sills(
    gathered: &mut Gathered,
    mut sills: Vec<Sill>,
    radius: f64,
    owner: fn(u32) -> Owner,
    polygoniser: &mut Polygoniser,
) -> Result<()> {
    let plan_box = |sill: &Sill| PlanBox::around(sill.outline.iter().copied());
    let window = gathered.frame.grown(2.0 * radius + OVERLAP);
    sills.retain(|sill| plan_box(sill).overlaps(&window));
    let step = gathered.layout.step_height + HEIGHT_ROUNDING;
    let is_level = |a: usize, b: usize| {
        sills[a].levels[0] - step <= sills[b].levels[1]
            && sills[b].levels[0] - step <= sills[a].levels[1]
    };
    let mut storeys = DisjointSets::new(sills.len());
    for (a, b) in touching(&Vec::from_iter(sills.iter().map(plan_box)), is_level)? {
        storeys.join(a as u32, b as u32);
    }
    let mut order: Vec<(u32, &Sill)> =
        (0..).zip(&sills).map(|(id, sill)| (storeys.root(id), sill)).collect();
    order.sort_by_key(|(storey, _)| *storey);
    for storey in order.chunk_by(|a, b| a.0 == b.0) {
        let sills: Vec<&Sill> = storey.iter().map(|(_, sill)| *sill).collect();
        for borders in erode(&sills, radius)?.chunk_by(|a, b| a.0 == b.0) {
            let heights = sills[borders[0].0 as usize].heights.clone();
            let layer = gathered.add_layer(heights, owner(gathered.owners.len() as u32));
            let borders: Vec<Border> = borders.iter().map(|(_, border)| *border).collect();
            polygoniser.add_polygons(&mut gathered.tile, &borders, layer)?;
        }
    }
    Ok(())
}

/// The borders of what is left, in order of the sill that gives it its heights.
fn erode(sills: &[&Sill], radius: f64) -> Result<Vec<(u32, Border)>> {
    let (mut segments, band) = (Vec::new(), sills.len() as u32);
    for sill in sills {
        let alike = sills
            .iter()
            .position(|other| (&other.heights, other.area) == (&sill.heights, sill.area));
        segments.extend(Segment::ring(&sill.outline, alike.unwrap_or(0) as u32));
    }
    if radius > 0.0 {
        let outline = overlay(segments.clone(), |labels| !labels.is_empty())?;
        let walls = outline.into_iter().flat_map(Divide::both_ways).filter(|divide| divide.left);
        add_band(
            walls.map(|divide| [divide.start, divide.end]).collect(),
            radius,
            band,
            &mut segments,
        );
    }
    let divides =
        overlay(segments, |labels| labels.first().copied().filter(|_| !labels.contains(&band)))?;
    let border = |Divide { start, end, left, .. }: Divide<Option<u32>>| {
        Some((left?, Border { start, end, area: sills[left? as usize].area, beyond: Beyond::Wall }))
    };
    let mut borders: Vec<_> =
        divides.into_iter().flat_map(Divide::both_ways).filter_map(border).collect();
    borders.sort_by_key(|(sill, _)| *sill);
    Ok(borders)
}

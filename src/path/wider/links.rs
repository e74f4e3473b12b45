//! The links of a wider mesh. Their ends draw back from walls and ledges with the ground.

use crate::navmesh::{Link, NavMesh};
use crate::path::Linked;

/// The link in each of these slots, as it lies on `wider`. An end with no room stays loose.
pub(super) fn placed(
    narrow: &Linked,
    wider: &NavMesh,
    slots: impl IntoIterator<Item = u32>,
) -> impl Iterator<Item = (u32, Option<Link>)> {
    let place = move |slot: u32, link: &Link| {
        let [start, end] = [(0, link.start), (1, link.end)].map(|(side, given)| {
            let at = narrow.links.on_mesh.end(2 * slot + side);
            at.and_then(|at| wider.drawn_back(&narrow.mesh, at))
                .map_or(given, |at| wider.position(at))
        });
        // Only for rounding. Any more could take an end through a wall, or off its ledge.
        let snap_distance =
            4.0 * wider.step() + 2.0 * f32::EPSILON * start.abs().max(end.abs()).max_element();
        Link { start, end, snap_distance, ..*link }
    };
    slots.into_iter().map(move |slot| (slot, narrow.links.get(slot).map(|link| place(slot, link))))
}

/// The slots of `wider`, which was made for `old`, that are to change for `new` and its wider `mesh`.
pub(super) fn changed(
    [old, new]: [&Linked; 2],
    wider: &Linked,
    mesh: &NavMesh,
) -> Vec<(u32, Option<Link>)> {
    if (old.links.is_empty() && new.links.is_empty()) || std::ptr::eq(old, new) {
        return Vec::new();
    }
    let mut ends = new.links.changed_ends(&old.links);
    let reach = f64::from(mesh.drawing_reach(&new.mesh)) / mesh.layout.lattice.step;
    for edited in
        [new.mesh.renumbered_tiles(&old.mesh), mesh.renumbered_tiles(&wider.mesh)].concat()
    {
        let near = new.mesh.tiles_touching(mesh.layout.tile_box(edited).grown(reach));
        ends.extend(new.mesh.tiles_in(near).flat_map(|tile| new.links.ends_near(tile.coordinate)));
    }
    let mut slots: Vec<u32> = ends.into_iter().map(|end| end / 2).collect();
    slots.sort_unstable();
    slots.dedup();
    placed(new, mesh, slots)
        .filter(|(slot, link)| link.as_ref() != wider.links.get(*slot))
        .collect()
}

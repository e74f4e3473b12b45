//! Landmarks in snapshots. Their distances depend on the edits that came before, so they are kept.

use std::sync::Arc;

use wide::f32x8;

use super::{Distances, LINK_END, Landmarks, Linked, Measuring};
use crate::error::Result;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::stored::{Reader, Stored, Writer, require, stored};

pub(in crate::path) struct StoredLandmarks {
    /// For each tile of the base, the distances of all its vertices or of none.
    at_vertices: Vec<Vec<Distances>>,
    at_ends: Vec<Distances>,
    openings: Vec<[Point; 2]>,
    newcomers: Vec<u32>,
    pending: Vec<(u32, u8)>,
    measuring: Option<Measuring>,
    age: u32,
    /// The version that they are measured on, if it is not the latest, and the ends changed since.
    earlier: Option<(Arc<Linked>, Vec<u32>)>,
}
stored! {
    struct StoredLandmarks {
        1 at_vertices, 2 at_ends, 3 openings, 4 newcomers, 5 pending, 6 measuring, 7 age, 8 earlier,
    }
}

impl Stored for Distances {
    fn write(&self, writer: &mut Writer) {
        self.0.to_array().write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let distances: [f32; 8] = Stored::read(reader)?;
        require(distances.iter().all(|own| own.is_sign_positive()), "a distance is negative")?;
        Ok(Self(f32x8::from_array(distances)))
    }
}

impl Landmarks {
    pub fn to_stored(&self) -> StoredLandmarks {
        let Linked { base, links, .. } = &*self.ground;
        let of_tile = |ids: std::ops::Range<u32>| {
            let run = self.at_vertices.from(ids.start);
            run[..run.len().min(ids.len())].to_vec()
        };
        StoredLandmarks {
            at_vertices: base.mesh_tiles().map(|tile| of_tile(tile.vertices.clone())).collect(),
            at_ends: (0..2 * links.slot_count).map(|end| Distances(self.at_end(end))).collect(),
            openings: self.openings.iter().map(|own| [own.min, own.max]).collect(),
            newcomers: self.newcomers.clone(),
            pending: self.pending.to_vec(),
            measuring: self.measuring.clone(),
            age: self.age,
            earlier: self.behind_by.clone().map(|ends| (self.ground.clone(), ends)),
        }
    }

    /// Distances that were forged may cost a search its best path, but are safe to use.
    pub fn from_stored(stored: StoredLandmarks, latest: &Arc<Linked>) -> Result<Self> {
        let StoredLandmarks {
            at_vertices,
            at_ends,
            openings,
            newcomers,
            pending,
            measuring,
            age,
            earlier,
        } = stored;
        let (ground, behind_by) =
            earlier.map_or((latest.clone(), None), |own| (own.0, Some(own.1)));
        let Linked { base, links, .. } = &*ground;
        let exists = |node: u32| match node & LINK_END {
            0 => base.find_vertex(node).is_some(),
            _ => (node & !LINK_END) / 2 < links.slot_count,
        };
        let mut sizes = base.mesh_tiles().zip(&at_vertices);
        let fits = at_vertices.len() == base.tile_count()
            && base.layout == latest.base.layout
            && sizes.all(|(tile, run)| run.is_empty() || run.len() == tile.vertices.len())
            && at_ends.len() == 2 * links.slot_count as usize
            && behind_by.iter().flatten().all(|end| end / 2 < latest.links.slot_count)
            && newcomers.iter().all(|&node| exists(node))
            && pending.iter().all(|&(node, lanes)| exists(node) && lanes != 0);
        require(fits, "landmarks do not match their navmesh")?;
        let mut landmarks = Self::new(latest.clone());
        if matches!(measuring, Some(Measuring::Due)) {
            return Ok(landmarks);
        }
        for (tile, run) in base.mesh_tiles().zip(at_vertices) {
            landmarks.at_vertices.insert(tile.vertices.start, run.into());
        }
        (0..).zip(at_ends).for_each(|(end, distances)| *landmarks.at_ends.get_mut(end) = distances);
        let (openings, pending) =
            (openings.into_iter().map(PlanBox::around).collect(), pending.into());
        Ok(Self {
            ground: ground.clone(),
            behind_by,
            openings,
            newcomers,
            pending,
            measuring,
            age,
            ..landmarks
        })
    }
}

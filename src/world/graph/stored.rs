//! A query's view of the surface graph in snapshots, where a running job holds one.

use std::sync::Arc;

use glam::Vec3;

use super::cache::measure;
use super::network::Network;
use super::{Crossing, Ground, Place, Routing, SurfaceNode};
use crate::bake::MOST_AGENT_SIZES;
use crate::error::Result;
use crate::geometry::Pose;
use crate::navmesh::DenseIds;
use crate::path::{PathOptions, Pathfinder};
use crate::stored::{Reader, Stored, Writer, require, stored};
use crate::world::SurfaceHandle;
use crate::world::build::Built;

/// Only the surfaces that the query may use, with their navmeshes for its agent type and clearance.
struct RoutingRecord {
    surfaces: Vec<SurfaceRecord>,
    crossings: Vec<Crossing>,
    options: PathOptions,
    agent_type: u32,
    has_network: bool,
}

struct SurfaceRecord {
    handle: SurfaceHandle,
    pose: Pose,
    pathfinder: Pathfinder,
    built: Arc<Built>,
}

stored! { struct SurfaceRecord { 1 handle, 2 pose, 3 pathfinder, 4 built } }
stored! { struct Place { 1 surface, 2 at } }
stored! {
    struct Crossing {
        1 link, 2 from, 3 to, 4 cost, 5 landing = 0, 6 rest_cost = 0.0, 7 is_open = true,
    }
    derived { points }
}
stored! {
    struct RoutingRecord {
        1 surfaces, 2 crossings, 3 options, 4 agent_type = 0, 5 has_network = true,
    }
}

impl Stored for Routing {
    fn write(&self, writer: &mut Writer) {
        let kept: Vec<usize> = self.surfaces().collect();
        let record = |&surface: &usize| SurfaceRecord {
            handle: self.handle(surface),
            pose: *self.pose(surface),
            pathfinder: self.pathfinder(surface).clone(),
            built: self.surfaces[surface].ground.built.clone(),
        };
        let renumber = |place: Place| Place {
            surface: kept.partition_point(|&surface| surface < place.surface),
            ..place
        };
        let crossing =
            |own: &Crossing| Crossing { from: renumber(own.from), to: renumber(own.to), ..*own };
        let record = RoutingRecord {
            surfaces: kept.iter().map(record).collect(),
            crossings: self.crossings().iter().map(crossing).collect(),
            options: self.options,
            agent_type: self.agent_type,
            has_network: self.network.is_some(),
        };
        record.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let RoutingRecord { surfaces, mut crossings, options, agent_type, has_network } =
            Stored::read(reader)?;
        require((agent_type as usize) < MOST_AGENT_SIZES, "a query is for no agent type")?;
        if reader.version == 1 {
            let ids: Vec<_> =
                surfaces.iter().map(|own| DenseIds::new(own.pathfinder.mesh())).collect();
            for place in crossings.iter_mut().flat_map(|own| [&mut own.from, &mut own.to]) {
                place.at = ids.get(place.surface).map_or(place.at, |ids| ids.location(place.at));
            }
        }
        let point = |Place { surface, at }| -> Option<Vec3> {
            let mesh = surfaces.get(surface)?.pathfinder.mesh();
            mesh.has_location(at).then(|| mesh.position(at))
        };
        for crossing in &mut crossings {
            let points = point(crossing.from).zip(point(crossing.to));
            let is_sound = points.is_some() && crossing.cost >= 0.0 && crossing.rest_cost >= 0.0;
            require(is_sound, "a link between surfaces is on neither")?;
            crossing.points = points.unwrap_or_default().into();
        }
        let node = |SurfaceRecord { handle, pose, pathfinder, built }| {
            let extent = measure(&built);
            // It never looks at the other agent types.
            let pathfinders = vec![pathfinder; agent_type as usize + 1];
            SurfaceNode {
                handle,
                pose,
                extent,
                ground: Arc::new(Ground {
                    pathfinders,
                    wider: Default::default(),
                    built,
                    version: 0,
                }),
            }
        };
        let surfaces: Arc<[SurfaceNode]> = surfaces.into_iter().map(node).collect();
        let usable = 0..surfaces.len();
        let ground = Self { usable, surfaces, agent_type, options, cached: None, network: None };
        require(!ground.needs_wider_meshes(), "a query's navmeshes do not keep its clearance")?;
        let network = has_network.then(|| Arc::new(Network::new(&ground, crossings)));
        Ok(Self { network, ..ground })
    }
}

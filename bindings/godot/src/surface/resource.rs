//! A bake as a resource.

use std::sync::Arc;

use glam::Vec3;
use godot::prelude::*;
use wayfold::navmesh::{Link, NavMesh};

use crate::complaint::{Fault, Outcome, refuse};
use crate::space::Point;

const VERSION: i64 = 1;
/// The side of the one tile of a version 1 import is more than this many heights of its agents.
const UNTILED: f32 = 500.0;

/// The navmeshes of a surface and the links that its bake made, in the surface's space.
#[derive(Clone, Default)]
pub struct Baked {
    pub meshes: Vec<Arc<NavMesh>>,
    pub links: Vec<Link>,
    /// Whether it holds polygons of Godot's, which no bake of the scene would give.
    pub is_imported: bool,
}

/// The result of a bake, which can be kept in a scene or saved to a file.
///
/// A surface makes one each time it is baked. Give it to a surface to have navmeshes at once,
/// with no bake when the game starts. Save it as `.res`: that is a third of the size of text.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfoldNavMesh {
    /// The stored form. Its contents may change between releases; old ones stay readable.
    #[export(storage)]
    #[var(get, set)]
    data: PhantomVar<VarDictionary>,
    baked: Baked,
    /// Data that could not be read, which is kept so that saving does not destroy it.
    refused: Option<(VarDictionary, Fault)>,
    /// Goes up whenever the contents change.
    revision: u64,
    base: Base<Resource>,
}

#[godot_api]
impl WayfoldNavMesh {
    #[func]
    fn get_data(&self) -> VarDictionary {
        self.refused.as_ref().map_or_else(|| self.baked.store(), |(data, _)| data.clone())
    }

    #[func]
    fn set_data(&mut self, data: VarDictionary) {
        (self.baked, self.refused) = match Baked::read(&data) {
            Ok(baked) => (baked, None),
            Err(fault) => (Baked::default(), Some((data, fault))),
        };
        self.revision += 1;
        self.base_mut().emit_changed();
    }

    /// The number of navmeshes: one for each size of agent.
    #[func]
    fn get_agent_type_count(&self) -> u32 {
        self.baked.meshes.len() as u32
    }

    /// The number of polygons in the first navmesh.
    #[func]
    fn get_polygon_count(&self) -> u32 {
        self.baked.meshes.first().map_or(0, |mesh| mesh.polygon_count() as u32)
    }

    /// The area of the first navmesh, seen from above and summed over storeys.
    #[func]
    fn get_walkable_area(&self) -> f64 {
        self.baked.meshes.first().map_or(0.0, |mesh| mesh.walkable_area())
    }

    /// The number of jumps and drops that the bake made for a size of agent.
    #[func]
    fn get_link_count(&self, #[opt(default = 0)] agent_type: u32) -> u32 {
        let bit = 1_u32.checked_shl(agent_type).unwrap_or(0);
        self.baked.links.iter().filter(|link| link.agent_types & bit != 0).count() as u32
    }
}

impl WayfoldNavMesh {
    pub fn holding(baked: Baked) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().baked = baked;
        resource
    }

    pub fn baked(&self) -> Outcome<Baked> {
        match &self.refused {
            Some((_, Fault(text))) => refuse!("navmesh cannot be read: {text}"),
            None => Ok(self.baked.clone()),
        }
    }

    /// Differs for other contents.
    pub fn stamp(resource: &Gd<Self>) -> (InstanceId, u64) {
        (resource.instance_id(), resource.bind().revision)
    }
}

impl Baked {
    fn store(&self) -> VarDictionary {
        let mut data = VarDictionary::new();
        if self.meshes.is_empty() {
            return data;
        }
        let file = |mesh: &Arc<NavMesh>| PackedByteArray::from(mesh.to_bytes()).to_variant();
        let links = self.links.iter();
        let ends: Vec<Vec3> = links.clone().flat_map(|link| [link.start, link.end]).collect();
        let kinds = links.clone().flat_map(|link| [u8::from(link.two_way), link.area as u8]);
        let arcs = links.clone().map(|link| link.arc_height);
        let types = links.clone().map(|link| link.agent_types as i32);
        let snaps = links.map(|link| link.snap_distance);
        data.set("version", VERSION);
        data.set("navmeshes", &self.meshes.iter().map(file).collect::<VarArray>());
        data.set("imported", self.is_imported);
        data.set("link_ends", &Vector3::pack(&ends));
        data.set("link_kinds", &kinds.collect::<PackedByteArray>());
        data.set("link_snaps", &snaps.collect::<PackedFloat32Array>());
        data.set("link_arcs", &arcs.collect::<PackedFloat32Array>());
        data.set("link_agent_types", &types.collect::<PackedInt32Array>());
        data
    }

    fn read(data: &VarDictionary) -> Outcome<Self> {
        if data.is_empty() {
            return Ok(Self::default());
        }
        let version: i64 = entry(data, "version")?;
        if version != VERSION {
            refuse!("it has version {version}, and this release reads version {VERSION}");
        }
        let mut meshes = Vec::new();
        for file in entry::<VarArray>(data, "navmeshes")?.iter_shared() {
            let bytes = file.try_to::<PackedByteArray>().unwrap_or_default();
            meshes.push(Arc::new(NavMesh::from_bytes(bytes.as_slice())?));
        }
        let ends: PackedVector3Array = entry(data, "link_ends")?;
        let kinds: PackedByteArray = entry(data, "link_kinds")?;
        let snaps: PackedFloat32Array = entry(data, "link_snaps")?;
        // A bake without these has straight links, which serve every size.
        let (arcs, types): (PackedFloat32Array, PackedInt32Array) =
            match data.contains_key("link_arcs") {
                true => (entry(data, "link_arcs")?, entry(data, "link_agent_types")?),
                false => (vec![0.0; snaps.len()].into(), vec![-1; snaps.len()].into()),
            };
        if [ends.len(), kinds.len(), 2 * arcs.len(), 2 * types.len()] != [2 * snaps.len(); 4] {
            refuse!("its lists of links differ in length");
        }
        let link = |index: usize| {
            let mut link = Link::new(ends[2 * index].to_world(), ends[2 * index + 1].to_world());
            (link.two_way, link.area) = (kinds[2 * index] != 0, kinds[2 * index + 1].into());
            link.snap_distance = snaps[index];
            (link.arc_height, link.agent_types) = (arcs[index], types[index] as u32);
            link
        };
        // A resource that does not say is an import if it has no tiles.
        let is_untiled = meshes
            .iter()
            .any(|mesh| mesh.tile_count() == 1 && mesh.tile_side() > UNTILED * mesh.agent_height());
        let is_imported = data.get("imported").map_or(is_untiled, |own| own.booleanize());
        Ok(Self { meshes, links: (0..snaps.len()).map(link).collect(), is_imported })
    }
}

fn entry<T: FromGodot + ToGodot + Default>(data: &VarDictionary, key: &str) -> Outcome<T> {
    // Any value converts to a packed array, so the type is compared first.
    let kind = T::default().to_variant().get_type();
    match data
        .get(key)
        .filter(|value| value.get_type() == kind)
        .and_then(|value| value.try_to().ok())
    {
        Some(value) => Ok(value),
        None => refuse!("its entry \"{key}\" is missing or of the wrong type"),
    }
}

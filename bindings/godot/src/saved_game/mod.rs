//! A world as bytes, for another run of the game.
//!
//! The bytes hold the library's snapshot and a record for each node, by its path. After a load, a
//! node takes over the handles in its record. What only mirrors a node's properties, such as an
//! obstacle, is removed instead, and its node adds it again.

mod record;

use std::collections::{BTreeMap, BTreeSet};

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use wayfold::world::{Snapshot, SurfaceHandle};

use crate::area_types::{AreaTypes, Terms};
use crate::complaint::{Outcome, refuse};
use crate::layers;
use crate::realm::{Realm, SurfaceEntry, with_realm};
use crate::rollback::Held;
use crate::runtime::{Frame, Urgency, settle_ground};
use crate::space::Space;
use crate::surface::{Implicit, implicit::root_of};
pub use record::Record;

/// These, the version and a checksum of the rest come first.
const MAGIC: &[u8; 8] = b"WAYFOLDG";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;

/// 64-bit FNV-1a. Godot's own decoder must never see damaged bytes.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}

pub fn save(space: Space) -> Outcome<Vec<u8>> {
    let (mut frame, mut nodes) = (Frame::new(space, 0.0), Vec::new());
    if frame.any_node().is_none() {
        refuse!("there are no Wayfold{} nodes in the tree", space.suffix());
    }
    layers::keeping_leases(|| {
        frame.visit_each(&mut |id, member, _| {
            let held = member
                .past()
                .held()
                .iter()
                .map(|own| own.to_bits() as i64)
                .collect::<PackedInt64Array>();
            let record = member.save().with_node("path", id).with("held", held);
            nodes.push(layers::with_lease(record, id, space));
        });
    });
    let whole = with_realm(space, |realm| save_realm(realm))
        .with("dimension", space.suffix())
        .with("leases", layers::all_leases(space))
        .with_records("nodes", nodes);
    let payload = var_to_bytes(&whole.0.to_variant());
    Ok([MAGIC, &VERSION.to_le_bytes()[..], &checksum(payload.as_slice()), payload.as_slice()]
        .concat())
}

fn save_realm(realm: &Realm) -> Record {
    let implicit = realm.surfaces.iter().filter_map(|entry| {
        let (map, record) = (entry.implicit.as_ref()?.map, Record::default());
        let region = realm.piece_owners.values().find(|owner| owner.surface == entry.handle)?.node;
        Some(
            record
                .with_handles("handle", [entry.handle])
                .with("has_map", map.is_some())
                .with_node("region", region),
        )
    });
    let area = |(area, terms): (u32, Terms)| {
        Record::default().with("area", area).with("layers", terms.layers).with("cost", terms.cost)
    };
    Record::default()
        .with("world", PackedByteArray::from(realm.world.snapshot().to_bytes()))
        .with_handles("surfaces", realm.surfaces.iter().map(|entry| entry.handle))
        .with_records("implicit", implicit)
        .with_records("areas", realm.area_types.lent().map(area))
}

fn open(bytes: &[u8], space: Space) -> Outcome<Record> {
    let Some((header, payload)) =
        bytes.split_at_checked(HEADER_BYTES).filter(|own| own.0.starts_with(MAGIC))
    else {
        refuse!("the bytes are not from save_game");
    };
    let version = u32::from_le_bytes([header[8], header[9], header[10], header[11]]);
    if version != VERSION {
        refuse!("the saved game has version {version}, and this release reads version {VERSION}");
    }
    if header[12..] != checksum(payload) {
        refuse!("the saved game is damaged or cut short");
    }
    let whole = Record(bytes_to_var(&payload.into()).try_to().unwrap_or_default());
    match whole.get::<GString>("dimension") {
        own if own == space.suffix() => Ok(whole),
        other => refuse!("the saved game is from WayfoldServer{other}"),
    }
}

/// Nothing has changed if it fails. It runs scripts.
pub fn load(bytes: &[u8], space: Space) -> Outcome {
    let whole = open(bytes, space)?;
    let world = whole.get::<PackedByteArray>("world");
    let snapshot =
        with_realm(space, |realm| Snapshot::from_bytes(world.as_slice(), realm.world.workers()))?;
    layers::cancel_actions(space);
    let mut frame = Frame::new(space, 0.0);
    let Some(root) = frame.any_node().map(|node| root_of(&node)) else {
        refuse!("there are no Wayfold{} nodes in the tree; add the scene first", space.suffix());
    };
    with_realm(space, |realm| load_realm(realm, &snapshot, &whole, &root));

    let records = whole.records("nodes");
    let matched =
        records.iter().filter_map(|own| Some((own.node("path", &root)?.instance_id(), own)));
    let (matched, mut kept) = (BTreeMap::from_iter(matched), BTreeSet::new());
    layers::forget_leases(space);
    layers::keeping_leases(|| {
        frame.visit_each(&mut |id, member, frame| {
            member.load(matched.get(&id).copied(), frame);
            kept.extend(member.past().held().iter().map(|own| own.to_bits()));
        });
    });
    layers::remove_unleased(whole.get::<PackedInt64Array>("leases").as_slice(), space);
    with_realm(space, |realm| {
        let saved = records.iter().flat_map(|own| own.get::<PackedInt64Array>("held").to_vec());
        saved
            .map(|bits| bits as u64)
            .filter(|bits| !kept.contains(bits))
            .for_each(|bits| Held::remove_any(bits, realm));
        let surfaces: Vec<SurfaceHandle> = whole.handles("surfaces");
        for surface in surfaces {
            if realm.surface(surface).is_none() {
                realm.remove_surface(surface);
            }
        }
    });
    frame.finish();
    settle_ground(space, Urgency::Everything);
    Ok(())
}

fn load_realm(realm: &mut Realm, snapshot: &Snapshot, whole: &Record, root: &Gd<Node>) {
    realm.world.restore(snapshot);
    (realm.surfaces, realm.link_owners, realm.piece_owners) = Default::default();
    realm.area_types = AreaTypes::default();
    for own in whole.records("areas") {
        let terms = Terms { layers: own.get("layers"), cost: own.get("cost") };
        realm.area_types.lend(own.get("area"), terms, realm.world.tick());
    }
    for own in whole.records("implicit") {
        // A map is known only by a region that is on it.
        let map_of =
            |mut region: Gd<Node>| region.try_call("get_navigation_map", &[]).ok()?.try_to().ok();
        let map = own.get::<bool>("has_map").then(|| own.node("region", root).and_then(map_of));
        if let Some(handle) = own.handle("handle").filter(|_| map != Some(None)) {
            realm.add_surface(SurfaceEntry::new(
                handle,
                root.clone(),
                Some(Implicit::new(map.flatten(), None)),
            ));
        }
    }
    realm.revision += 1;
    realm.begin_level();
}

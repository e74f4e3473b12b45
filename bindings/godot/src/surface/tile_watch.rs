//! Finds out which parts of a `TileMapLayer` have changed.
//!
//! A layer has no signal for that, but from Godot 4.4 it calls its script's `_update_cells`. One with
//! no script is given one that passes the cells on. Any other layer is compared with a copy of itself,
//! until its own script has called `notify_cells_changed`.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use godot::classes::{ClassDb, Engine, Script, TileMapLayer};
use godot::prelude::*;

use crate::runtime::is_editor;

/// Cells along the side of a chunk, which is read again as a whole.
pub const CHUNK_SIDE: i32 = 16;
/// Cells by which chunks are shifted. On the grid of the navmesh's tiles, each would touch its
/// neighbours' tiles too, and a change would rebuild them all.
const CHUNK_SHIFT: i32 = CHUNK_SIDE / 2;
/// Cells that are compared in a step, on average.
const CELLS_PER_STEP: usize = 8192;
/// `tile_map_data` has a header, and then these bytes for each cell, its x and y first.
const HEADER_BYTES: usize = 2;
const CELL_BYTES: usize = 12;
const HOOK: &str = "extends TileMapLayer
func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
\tWayfoldServer2D.notify_cells_changed(self, coords)
";

pub type Chunk = [i32; 2];

thread_local! {
    /// The inboxes of the watches on each layer.
    static INBOXES: RefCell<BTreeMap<InstanceId, Vec<InstanceId>>> = RefCell::default();
    static HOOK_SCRIPT: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

fn chunk_of(cell: Vector2i) -> Chunk {
    [cell.x, cell.y].map(|own| own.saturating_add(CHUNK_SHIFT).div_euclid(CHUNK_SIDE))
}

pub fn first_cell([x, y]: Chunk) -> Vector2i {
    Vector2i::new(x, y) * CHUNK_SIDE - Vector2i::splat(CHUNK_SHIFT)
}

/// Row after row.
pub fn cells_of(chunk: Chunk) -> impl Iterator<Item = Vector2i> {
    let offset = |index| Vector2i::new(index % CHUNK_SIDE, index / CHUNK_SIDE);
    (0..CHUNK_SIDE * CHUNK_SIDE).map(move |index| first_cell(chunk) + offset(index))
}

pub fn used_chunks(layer: &Gd<TileMapLayer>) -> BTreeSet<Chunk> {
    layer.get_used_cells().iter_shared().map(chunk_of).collect()
}

/// The node itself if it is a layer, or the layers of an old `TileMap`.
pub fn layers_of(node: &Gd<Node>) -> Vec<Gd<TileMapLayer>> {
    let nodes = match node.is_class("TileMap") {
        true => {
            let (all, own) =
                (node.get_children_ex().include_internal(true).done(), node.get_children());
            all.iter_shared().filter(|child| !own.contains(child)).collect()
        }
        false => vec![node.clone()],
    };
    nodes.into_iter().filter_map(|node| node.try_cast().ok()).collect()
}

/// Tells the watches on a layer that these cells have changed.
pub fn notify(layer: InstanceId, cells: &Array<Vector2i>) {
    let inboxes = INBOXES.with_borrow(|all| all.get(&layer).cloned().unwrap_or_default());
    for mut inbox in
        inboxes.into_iter().flat_map(Gd::<InternalWayfoldTileInbox>::try_from_instance_id)
    {
        let mut inbox = inbox.bind_mut();
        inbox.chunks.extend(cells.iter_shared().map(chunk_of));
        inbox.is_notified = true;
    }
}

/// What a watch has been told since it last looked.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct InternalWayfoldTileInbox {
    chunks: BTreeSet<Chunk>,
    is_all_new: bool,
    /// Whether the layer's script has ever reported cells.
    is_notified: bool,
}

#[godot_api]
impl InternalWayfoldTileInbox {
    #[func]
    fn note_all(&mut self) {
        self.is_all_new = true;
    }
}

pub struct TileWatch {
    layer: InstanceId,
    inbox: Gd<InternalWayfoldTileInbox>,
    /// Those that it has ever reported, which may have been emptied since.
    known: BTreeSet<Chunk>,
    /// For a layer that is compared: its data, the sum of each chunk's cells, and the steps until
    /// the next comparison.
    data: PackedByteArray,
    sums: BTreeMap<Chunk, u64>,
    rest: usize,
}

impl TileWatch {
    /// Its first look reports every chunk.
    pub fn new(layer: &Gd<TileMapLayer>) -> Self {
        let (mut layer, mut inbox) = (layer.clone(), InternalWayfoldTileInbox::new_gd());
        if layer.get_script().is_none() && !is_editor() && has_hook() {
            // What is still to be reported is in the first look anyway.
            layer.update_internals();
            hook_script().inspect(|script| layer.set_script(script));
        }
        // The layer says this of its properties and of its tile set.
        layer.connect("changed", &inbox.callable("note_all"));
        inbox.bind_mut().note_all();
        let layer = layer.instance_id();
        INBOXES.with_borrow_mut(|all| all.entry(layer).or_default().push(inbox.instance_id()));
        let (known, data, sums) = Default::default();
        Self { layer, inbox, known, data, sums, rest: 0 }
    }

    /// `None` if it has been freed.
    pub fn layer(&self) -> Option<Gd<TileMapLayer>> {
        Gd::try_from_instance_id(self.layer).ok()
    }

    /// Makes the next look report every chunk.
    pub fn expire(&mut self) {
        self.inbox.bind_mut().note_all();
    }

    /// The chunks that may have changed since the last look. Unless `is_urgent`, a large layer that
    /// has to be compared is looked at only now and then.
    pub fn look(&mut self, is_urgent: bool) -> BTreeSet<Chunk> {
        let Some(layer) = self.layer() else { return BTreeSet::new() };
        let has_own_hook =
            layer.get_script().is_some_and(|own| Some(own.instance_id()) == HOOK_SCRIPT.get());
        let (mut chunks, mut is_all_new, is_notified) = {
            let inbox = &mut *self.inbox.bind_mut();
            (
                std::mem::take(&mut inbox.chunks),
                std::mem::take(&mut inbox.is_all_new),
                inbox.is_notified,
            )
        };
        self.rest = self.rest.saturating_sub(1);
        if !(has_own_hook || is_notified) && (is_urgent || is_all_new || self.rest == 0) {
            is_all_new |= !self.compare(&layer, &mut chunks);
        }
        if is_all_new {
            chunks.extend(used_chunks(&layer).iter().chain(&self.known));
        }
        self.known.extend(&chunks);
        chunks
    }

    /// Adds the chunks that differ from the copy. False if it cannot tell which those are.
    fn compare(&mut self, layer: &Gd<TileMapLayer>, chunks: &mut BTreeSet<Chunk>) -> bool {
        let data = layer.get_tile_map_data_as_array();
        self.rest = 1 + data.len() / CELL_BYTES / CELLS_PER_STEP;
        if data.as_slice() == self.data.as_slice() {
            return true;
        }
        let mut sums = BTreeMap::new();
        for cell in
            data.as_slice().get(HEADER_BYTES..).unwrap_or_default().as_chunks::<CELL_BYTES>().0
        {
            let [x, y] = [0, 2].map(|at| i16::from_le_bytes([cell[at], cell[at + 1]]).into());
            let sum: &mut u64 = sums.entry(chunk_of(Vector2i::new(x, y))).or_default();
            *sum = sum.wrapping_add(BuildHasherDefault::<DefaultHasher>::new().hash_one(cell));
        }
        let all = sums.keys().chain(self.sums.keys());
        chunks.extend(all.filter(|chunk| sums.get(*chunk) != self.sums.get(*chunk)));
        (self.data, self.sums) = (data, sums);
        // The data has only 16 bits for a coordinate.
        Rect2i::from_components(-1 << 15, -1 << 15, 1 << 16, 1 << 16)
            .encloses(layer.get_used_rect())
    }
}

impl Drop for TileWatch {
    fn drop(&mut self) {
        INBOXES.with_borrow_mut(|all| {
            let own = all.entry(self.layer).or_default();
            own.retain(|&inbox| inbox != self.inbox.instance_id());
            if own.is_empty() {
                all.remove(&self.layer);
            }
        });
    }
}

/// Has the layer report now what it would at the end of the frame. Its script runs in this.
pub fn flush_all() {
    let layers: Vec<InstanceId> = INBOXES.with_borrow(|all| all.keys().copied().collect());
    for mut layer in layers.into_iter().flat_map(Gd::<TileMapLayer>::try_from_instance_id) {
        layer.update_internals();
    }
}

fn has_hook() -> bool {
    Engine::singleton()
        .get_version_info()
        .at("hex")
        .try_to::<i32>()
        .is_ok_and(|hex| hex >= 0x04_04_00)
}

/// `None` in an engine without GDScript.
fn hook_script() -> Option<Gd<Script>> {
    if let Some(known) = HOOK_SCRIPT.get().and_then(|id| Gd::try_from_instance_id(id).ok()) {
        return Some(known);
    }
    let classes = ClassDb::singleton();
    let mut script: Gd<Script> =
        classes.class_exists("GDScript").then(|| classes.instantiate("GDScript"))?.try_to().ok()?;
    script.set_source_code(HOOK);
    script.reload();
    HOOK_SCRIPT.set(Some(script.instance_id()));
    Some(script)
}

//! Handles that are checked for kind, world and age.

use crate::error::{Result, refuse};
use crate::slots::{GENERATION_BITS, Key, SLOT_BITS, Slots};
use crate::stored::{Reader, Stored, Writer, require};

/// The top six bits name the kind. They count from here, since the C ABI gives ids with a top
/// byte below 16 to things outside any world.
const FIRST_KIND: u32 = 4;
const KIND_SHIFT: u32 = 58;
/// Bits that tell worlds apart.
pub(super) const TAG_BITS: u32 = KIND_SHIFT - GENERATION_BITS - SLOT_BITS;
const NOUNS: [&str; 18] = [
    "",
    "surface",
    "source",
    "obstacle",
    "link",
    "agent",
    "blocker",
    "job",
    "cost grid",
    "footprint",
    "field",
    "occluder",
    "sensor",
    "target",
    "influence map",
    "brain",
    "action",
    "piece",
];

/// Names one thing in one [`super::World`]. It goes stale when that thing is removed, and a call
/// with a stale or foreign handle is refused. The default is null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Handle<const KIND: u8>(u64);

/// Names a surface.
pub type SurfaceHandle = Handle<1>;
/// Names a source of geometry.
pub type SourceHandle = Handle<2>;
/// Names a carving obstacle.
pub type ObstacleHandle = Handle<3>;
/// Names a link.
pub type LinkHandle = Handle<4>;
/// Names an agent.
pub type AgentHandle = Handle<5>;
/// Names a blocker.
pub type BlockerHandle = Handle<6>;
/// Names a job.
pub type JobHandle = Handle<7>;
/// Names a cost grid.
pub type GridHandle = Handle<8>;
/// Names a footprint on a cost grid.
pub type FootprintHandle = Handle<9>;
/// Names a flow field.
pub type FieldHandle = Handle<10>;
/// Names something that blocks sight.
pub type OccluderHandle = Handle<11>;
/// Names something that sees and hears.
pub type SensorHandle = Handle<12>;
/// Names something that can be seen.
pub type TargetHandle = Handle<13>;
/// Names an influence map.
pub type InfluenceHandle = Handle<14>;
/// Names a running brain.
pub type BrainHandle = Handle<15>;
/// Names an action that a brain has asked the game for.
pub type ActionHandle = Handle<16>;
/// Names a piece of a level.
pub type PieceHandle = Handle<17>;

impl<const KIND: u8> Handle<KIND> {
    /// The handle as a number, which is zero only for null.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`Handle::to_bits`]. Any number is safe: it is checked when used.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its place in its table, which a later handle may have again.
    pub(super) fn slot(self) -> u32 {
        self.0 as u32 & ((1 << SLOT_BITS) - 1)
    }
}

/// The things of one kind in one world.
pub(super) struct Table<const KIND: u8, T> {
    tag: u32,
    slots: Slots<T>,
}

impl<const KIND: u8, T> Table<KIND, T> {
    pub fn new(tag: u32) -> Self {
        Self { tag, slots: Slots::new(NOUNS[usize::from(KIND)]) }
    }

    /// For a table that an older snapshot lacks.
    pub fn take_tag_of<const OTHER: u8, U>(&mut self, other: &Table<OTHER, U>) {
        self.tag = other.tag;
    }

    fn handle(tag: u32, key: Key) -> Handle<KIND> {
        let fields = [
            (FIRST_KIND + u32::from(KIND), 64 - KIND_SHIFT),
            (tag, TAG_BITS),
            (key.generation, GENERATION_BITS),
            (key.slot, SLOT_BITS),
        ];
        Handle(fields.into_iter().fold(0, |bits, (value, width)| bits << width | u64::from(value)))
    }

    #[inline]
    fn key(&self, Handle(bits): Handle<KIND>) -> Result<Key> {
        let field = |shift: u32, width: u32| (bits >> shift) as u32 & ((1 << width) - 1);
        let (noun, kind) =
            (NOUNS[usize::from(KIND)], ((bits >> KIND_SHIFT) as u32).saturating_sub(FIRST_KIND));
        if bits == 0 {
            refuse!(InvalidHandle, "the {noun} handle is null");
        }
        if kind != u32::from(KIND) {
            match NOUNS.get(kind as usize).filter(|other| !other.is_empty()) {
                Some(other) => refuse!(
                    InvalidHandle,
                    "the {noun} handle {bits:#x} is of the wrong kind: {other}"
                ),
                None => refuse!(InvalidHandle, "the {noun} handle {bits:#x} is not of that kind"),
            }
        }
        if field(SLOT_BITS + GENERATION_BITS, TAG_BITS) != self.tag {
            refuse!(InvalidHandle, "the {noun} handle {bits:#x} belongs to another world");
        }
        Ok(Key { slot: field(0, SLOT_BITS), generation: field(SLOT_BITS, GENERATION_BITS) })
    }

    /// Its handles without their items.
    pub fn handles(&self) -> Table<KIND, ()> {
        self.map(|_| ())
    }

    /// Other items under the same handles.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Table<KIND, U> {
        Table { tag: self.tag, slots: self.slots.map(convert) }
    }

    pub fn check_room(&self, extra: usize) -> Result<()> {
        self.slots.check_room(extra)
    }

    pub fn insert(&mut self, item: T) -> Result<Handle<KIND>> {
        self.slots.insert(item).map(|key| Self::handle(self.tag, key))
    }

    pub fn remove(&mut self, handle: Handle<KIND>) -> Result<T> {
        self.slots.remove(self.key(handle)?)
    }

    #[inline]
    pub fn get(&self, handle: Handle<KIND>) -> Result<&T> {
        self.slots.get(self.key(handle)?)
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle<KIND>) -> Result<&mut T> {
        self.slots.get_mut(self.key(handle)?)
    }

    /// What is now in a slot.
    pub fn in_slot(&self, slot: u32) -> Option<(Handle<KIND>, &T)> {
        self.slots.in_slot(slot).map(|(key, item)| (Self::handle(self.tag, key), item))
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<KIND>, &T)> {
        self.slots.iter().map(|(key, item)| (Self::handle(self.tag, key), item))
    }

    /// One more than the highest slot that has been used.
    pub fn slot_count(&self) -> u32 {
        self.slots.slot_count()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<KIND>, &mut T)> {
        let tag = self.tag;
        self.slots.iter_mut().map(move |(key, item)| (Self::handle(tag, key), item))
    }

    /// The handles of the items that `wanted` takes. It allocates only if there are some.
    pub fn select(&self, wanted: impl Fn(&T) -> bool) -> Vec<Handle<KIND>> {
        self.iter().filter(|(_, item)| wanted(item)).map(|(handle, _)| handle).collect()
    }

    pub fn remove_where(&mut self, unwanted: impl Fn(&T) -> bool) {
        self.select(unwanted).into_iter().for_each(|handle| drop(self.remove(handle)));
    }
}

impl<const KIND: u8> Stored for Handle<KIND> {
    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        u64::read(reader).map(Self)
    }
}

impl<const KIND: u8, T: Stored> Stored for Table<KIND, T> {
    fn write(&self, writer: &mut Writer) {
        let Self { tag, slots } = self;
        tag.write(writer);
        slots.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut table = Self { tag: u32::read(reader)?, slots: Slots::read(reader)? };
        table.slots.set_noun(NOUNS[usize::from(KIND)]);
        require(table.tag < 1 << TAG_BITS, "a table is of no world").map(|()| table)
    }
}

impl<const KIND: u8, T: Clone> Clone for Table<KIND, T> {
    fn clone(&self) -> Self {
        Self { tag: self.tag, slots: self.slots.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tag = source.tag;
        self.slots.clone_from(&source.slots);
    }
}

//! Shapes with places, in a tree that follows them as they move.

use std::ops::ControlFlow;

use glam::{Affine3A, Vec3};

use super::placed::{Entry, Placement};
use super::shape::OccluderShape;
use super::tree::{Extent, LEAF, Line, Node, WIDTH, split_at_rank, walk};
use crate::bake::check_transform;
use crate::error::{Result, check_point, check_range};
use crate::slots::{Key, Slots};
use crate::stored::{Reader, Stored, Writer, require, stored};

/// Up to this many occluders are tested in turn, with no look at the tree.
const FEW: usize = 2;
/// How much adding or removing an occluder spoils the tree, where a move counts one. It is sorted
/// again when it has been spoilt by half of this for each occluder.
const WEAR_OF_A_CHANGE: usize = 16;
/// Muffling is summed in these parts of a halving, so that the order of the sum cannot matter.
const MUFFLING_UNITS: f32 = 65536.0;

/// What an occluder blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OccluderSettings {
    /// It blocks the lines whose mask shares a bit with this. With none it is off. Default 1.
    pub layers: u32,
    /// The share of a noise that passes each of its walls, from 0 to 1. Default 0.5.
    pub transmission: f32,
}

impl Default for OccluderSettings {
    fn default() -> Self {
        Self { layers: 1, transmission: 0.5 }
    }
}

impl OccluderSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("transmission", self.transmission, 0.0, 1.0)
    }
}

/// Names an occluder in its [`Occluders`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OccluderId(pub(crate) Key);

/// Where a line is first blocked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstruction<Id = OccluderId> {
    /// What blocks it.
    pub occluder: Id,
    /// The point of the line at which it does.
    pub position: Vec3,
}

/// Everything that blocks sight and muffles sound. A change takes effect at once.
#[derive(Clone)]
pub struct Occluders {
    /// Where each is in `entries`.
    places: Slots<usize>,
    /// In the order of the tree's leaves.
    entries: Vec<Entry>,
    /// A full tree, in which the children of node `n` start at `WIDTH * n + 1`.
    nodes: Vec<Node>,
    first_twig: usize,
    wear: usize,
}

impl Default for Occluders {
    fn default() -> Self {
        let places = Slots::new("occluder");
        Self { places, entries: Vec::new(), nodes: Vec::new(), first_twig: 0, wear: 0 }
    }
}

impl Occluders {
    /// Adds a shape. The transform may scale, shear and mirror.
    pub fn add(
        &mut self,
        shape: &OccluderShape,
        transform: Affine3A,
        settings: OccluderSettings,
    ) -> Result<OccluderId> {
        self.insert(shape, Placement::new(check_transform(transform)?)?, settings)
    }

    pub(crate) fn insert(
        &mut self,
        shape: &OccluderShape,
        placement: Placement,
        settings: OccluderSettings,
    ) -> Result<OccluderId> {
        settings.check()?;
        let id = OccluderId(self.places.insert(self.entries.len())?);
        let mut entry =
            Entry { id, shape: shape.clone(), placement, settings, extent: Extent::EMPTY };
        entry.measure();
        self.entries.push(entry);
        self.follow(self.entries.len() - 1, WEAR_OF_A_CHANGE);
        Ok(id)
    }

    /// Moves an occluder, which is cheap enough to do every frame.
    pub fn set_transform(&mut self, occluder: OccluderId, transform: Affine3A) -> Result<()> {
        self.place(occluder, Placement::new(check_transform(transform)?)?)
    }

    pub(crate) fn place(&mut self, occluder: OccluderId, placement: Placement) -> Result<()> {
        let place = *self.places.get(occluder.0)?;
        if self.entries[place].placement.to_world != placement.to_world {
            self.entries[place].placement = placement;
            self.entries[place].measure();
            self.follow(place, 1);
        }
        Ok(())
    }

    /// Changes what an occluder blocks.
    pub fn set_settings(&mut self, occluder: OccluderId, settings: OccluderSettings) -> Result<()> {
        settings.check()?;
        self.entries[*self.places.get(occluder.0)?].settings = settings;
        Ok(())
    }

    /// Removes an occluder.
    pub fn remove(&mut self, occluder: OccluderId) -> Result<()> {
        let place = self.places.remove(occluder.0)?;
        self.entries.swap_remove(place);
        if let Some(moved) = self.entries.get(place) {
            *self.places.get_mut(moved.id.0)? = place;
        }
        self.refit(self.entries.len());
        self.follow(place, WEAR_OF_A_CHANGE);
        Ok(())
    }

    /// Whether an occluder on one of `layers` lies between two points. What lies within a
    /// ten-thousandth of the line from either end does not count.
    #[inline]
    pub fn is_occluded(&self, from: Vec3, to: Vec3, layers: u32) -> Result<bool> {
        check_line(from, to).map(|line| self.blocks(line, layers))
    }

    /// Where an occluder on one of `layers` first blocks the line.
    pub fn first_obstruction(
        &self,
        from: Vec3,
        to: Vec3,
        layers: u32,
    ) -> Result<Option<Obstruction>> {
        check_line(from, to).map(|line| self.first(line, layers))
    }

    /// [`Self::first_obstruction`] for a line that is known to be finite.
    pub(crate) fn first(&self, line: [Vec3; 2], layers: u32) -> Option<Obstruction> {
        let mut first: Option<(f32, OccluderId)> = None;
        let _ = self.near(line, layers, |entry, line| {
            entry.cross(line, |fraction| {
                if first.is_none_or(|first| (fraction, entry.id) < first) {
                    first = Some((fraction, entry.id));
                }
                ControlFlow::Continue(())
            })
        });
        first.map(|(fraction, occluder)| Obstruction {
            occluder,
            position: line[0].lerp(line[1], fraction),
        })
    }

    /// The share of a noise that passes the walls on `layers` between two points.
    pub fn transmission(&self, from: Vec3, to: Vec3, layers: u32) -> Result<f32> {
        check_line(from, to).map(|line| self.passing(line, layers))
    }

    /// [`Self::is_occluded`] for a line that is known to be finite.
    #[inline]
    pub(crate) fn blocks(&self, line: [Vec3; 2], layers: u32) -> bool {
        self.near(line, layers, |entry, line| entry.cross(line, |_| ControlFlow::Break(())))
            .is_break()
    }

    /// [`Self::transmission`] for a line that is known to be finite.
    pub(crate) fn passing(&self, line: [Vec3; 2], layers: u32) -> f32 {
        let mut muffling = 0_u64;
        let silence = self.near(line, layers, |entry, line| {
            match (entry.count_walls(line), entry.settings.transmission) {
                (0, _) => {}
                (_, 0.0) => return ControlFlow::Break(()),
                (walls, share) => {
                    muffling += walls as u64 * (-libm::log2f(share) * MUFFLING_UNITS) as u64;
                }
            }
            ControlFlow::Continue(())
        });
        if silence.is_break() { 0.0 } else { libm::exp2f(-(muffling as f32) / MUFFLING_UNITS) }
    }

    /// The corners of an occluder's box, in the order of [`Extent::corner`]. Walls have no height.
    pub(crate) fn corners(&self, occluder: OccluderId) -> Option<[Vec3; 8]> {
        let entry = &self.entries[*self.places.find(occluder.0)?];
        let extent = entry.shape.extent(Some(0.0))?;
        Some(std::array::from_fn(|index| entry.placement.corner(&extent, index)))
    }

    #[inline(always)]
    fn near(
        &self,
        line: [Vec3; 2],
        layers: u32,
        mut visit: impl FnMut(&Entry, &Line) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let line = &Line::new(line);
        let mut offer = |place: usize| match &self.entries[place] {
            entry if entry.settings.layers & layers != 0 => visit(entry, line),
            _ => ControlFlow::Continue(()),
        };
        match self.entries.len() {
            count @ ..=FEW => (0..count).try_for_each(offer),
            _ => walk(&self.nodes, line, 0.0, &mut offer),
        }
    }

    /// Brings the tree up to date with the entry at `place`.
    fn follow(&mut self, place: usize, wear: usize) {
        self.wear += wear;
        let room = WIDTH * (self.nodes.len() - self.first_twig);
        if place >= room || 2 * self.wear > WEAR_OF_A_CHANGE * self.entries.len() {
            self.rebuild();
        } else {
            self.refit(place);
        }
    }

    fn refit(&mut self, place: usize) {
        let (mut node, mut lane) = (self.first_twig + place / WIDTH, place % WIDTH);
        let mut extent = self.entries.get(place).map_or(Extent::EMPTY, |entry| entry.extent);
        loop {
            self.nodes[node].set_extent(lane, extent);
            let Some(child) = node.checked_sub(1) else { return };
            (extent, node, lane) = (self.nodes[node].extent(), child / WIDTH, child % WIDTH);
        }
    }

    fn rebuild(&mut self) {
        let mut twigs = 1;
        while WIDTH * twigs < self.entries.len() {
            twigs *= WIDTH;
        }
        let mut run = WIDTH * twigs;
        while run > WIDTH {
            for entries in self.entries.chunks_mut(run).filter(|entries| entries.len() > run / 2) {
                split_at_rank(entries, run / 2, |entry| entry.extent.centre());
            }
            run /= 2;
        }
        (self.first_twig, self.wear) = ((twigs - 1) / (WIDTH - 1), 0);
        self.nodes.clear();
        self.nodes.resize(self.first_twig + twigs, Node::EMPTY);
        for (place, entry) in self.entries.iter().enumerate() {
            self.nodes[self.first_twig + place / WIDTH].set_extent(place % WIDTH, entry.extent);
            if let Ok(known) = self.places.get_mut(entry.id.0) {
                *known = place;
            }
        }
        for node in (0..self.nodes.len()).rev() {
            let first = match node.checked_sub(self.first_twig) {
                Some(twig) => LEAF as usize | (WIDTH * twig),
                None => WIDTH * node + 1,
            };
            self.nodes[node].children = std::array::from_fn(|lane| (first + lane) as u32);
            if let Some(child) = node.checked_sub(1) {
                let extent = self.nodes[node].extent();
                self.nodes[child / WIDTH].set_extent(child % WIDTH, extent);
            }
        }
    }
}

#[inline]
pub(crate) fn check_line(from: Vec3, to: Vec3) -> Result<[Vec3; 2]> {
    check_point("from", from)?;
    check_point("to", to)?;
    Ok([from, to])
}

impl std::fmt::Debug for Occluders {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Occluders({})", self.entries.len())
    }
}

stored! { struct OccluderId(_) }

/// The entries by key. No answer depends on the order of the tree, so that is made anew.
impl Stored for Occluders {
    fn write(&self, writer: &mut Writer) {
        let Self { places, entries, nodes: _, first_twig: _, wear: _ } = self;
        places.map(|&place| entries[place].clone()).write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let (by_key, mut entries) = (Slots::<Entry>::read(reader)?, Vec::new());
        require(by_key.iter().all(|(key, entry)| entry.id.0 == key), "an occluder is misnamed")?;
        let mut places = by_key.map(|entry| {
            entries.push(entry.clone());
            entries.len() - 1
        });
        places.set_noun("occluder");
        let mut occluders = Self { places, entries, ..Self::default() };
        occluders.rebuild();
        Ok(occluders)
    }
}

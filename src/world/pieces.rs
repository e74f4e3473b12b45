//! Ready-made parts of a level that come, move and go.

use super::build::Foundation;
use super::edits::Placed;
use super::{PieceHandle, SurfaceHandle, World};
use crate::bake::Piece;
use crate::error::Result;
use crate::geometry::Pose;
use crate::stored::stored;

impl World {
    /// Adds a piece, placed in world space. The surface's next build sets it into its navmeshes,
    /// and joins it to the ground that its floor meets. The surface needs no other ground.
    pub fn add_piece(&mut self, surface: SurfaceHandle, piece: Piece) -> Result<PieceHandle> {
        let item = self.fit_piece(surface, &piece)?;
        let handle = self.pieces.insert(Placed { surface, item })?;
        self.surfaces.get_mut(surface)?.edit().pieces.insert(handle.slot());
        Ok(handle)
    }

    /// Gives a piece a new pose in world space. Agents, links and obstacles on it stay behind.
    pub fn move_piece(&mut self, piece: PieceHandle, pose: Pose) -> Result<()> {
        let Placed { surface, item } = self.pieces.get(piece)?;
        let moved = self.fit_piece(*surface, &item.clone().with_pose(pose))?;
        if moved != *item {
            self.surfaces.get_mut(*surface)?.edit().pieces.insert(piece.slot());
            self.pieces.get_mut(piece)?.item = moved;
        }
        Ok(())
    }

    /// Removes a piece.
    pub fn remove_piece(&mut self, piece: PieceHandle) -> Result<()> {
        let surface = self.pieces.remove(piece)?.surface;
        let target = self.surfaces.get_mut(surface)?;
        // If no build has seen it, none is needed, and one might have nothing to start from.
        match target.built.is_none() && target.requests.is_empty() {
            true => target.edit().pieces.remove(&piece.slot()),
            false => target.edit().pieces.insert(piece.slot()),
        };
        Ok(())
    }

    /// The pieces of a surface, whether or not they have taken effect.
    pub fn pieces_on(&self, surface: SurfaceHandle) -> impl Iterator<Item = PieceHandle> {
        self.pieces.iter().filter(move |(_, own)| own.surface == surface).map(|(handle, _)| handle)
    }

    /// The piece in the surface's space, unless it does not suit the surface.
    fn fit_piece(&self, handle: SurfaceHandle, piece: &Piece) -> Result<Piece> {
        let (surface, piece) =
            (self.surfaces.get(handle)?, piece.in_space(self.to_local(handle)?)?);
        // Navmeshes that are on their way may be for other agents; their build checks it.
        let has_foundation = |&job| self.jobs.get(job).is_ok_and(|job| job.foundation.is_some());
        if surface.requests.iter().any(has_foundation) {
            return Ok(piece);
        }
        let layouts: Vec<_> = match &surface.built {
            Some(built) => built.layers.iter().map(|layer| layer.base.layout).collect(),
            None => self
                .first_piece(handle)
                .unwrap_or(&piece)
                .navmeshes()
                .iter()
                .map(|mesh| mesh.layout)
                .collect(),
        };
        piece.check_fits(&layouts).map(|()| piece)
    }

    fn first_piece(&self, surface: SurfaceHandle) -> Option<&Piece> {
        self.pieces.get(self.pieces_on(surface).next()?).ok().map(|placed| &placed.item)
    }

    /// What a surface that has only pieces starts from.
    pub(super) fn foundation_for_pieces(&self, surface: SurfaceHandle) -> Option<Foundation> {
        Some(Foundation::Meshes(self.first_piece(surface)?.empty_ground(), None))
    }

    /// Refuses a rebuild that has nothing to start from.
    pub(super) fn check_has_ground(&self, surface: SurfaceHandle) -> Result<()> {
        let crowd = self.surfaces.get(surface)?.crowd().map(drop);
        crowd.or_else(|error| self.first_piece(surface).map(drop).ok_or(error))
    }
}

stored! { struct Placed<Piece> { 1 surface, 2 item } }

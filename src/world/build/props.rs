//! Sources that come to a navmesh which cannot be baked again. They are carved as obstacles.

use std::sync::Arc;

use super::ground::ObstacleChange;
use super::{BuildInput, Contents};
use crate::bake::Obstacle;
use crate::error::{Error, ErrorKind};
use crate::resumable::JobContext;

impl BuildInput {
    /// Brings the props of `contents` up to date, for agents that climb so high, and adds the
    /// obstacles that change. Returns why some edit of a source has had no effect, if one has not.
    pub(super) async fn update_props(
        &self,
        contents: &mut Contents,
        climb: f32,
        changes: &mut Vec<ObstacleChange>,
        context: JobContext<'_>,
    ) -> Option<Error> {
        let earlier = self.previous.as_ref().filter(|_| self.foundation.is_none());
        let mut refusal = None;
        for &slot in &self.changes.props {
            let source = contents.sources.get(slot);
            let parts = source.map(|source| {
                source.to_obstacles(climb).unwrap_or_else(|error| {
                    refusal = Some(error);
                    Vec::new()
                })
            });
            let parts = parts.map(Arc::<[Obstacle]>::from);
            let old = contents.props.set(slot, parts.clone());
            if old.is_none()
                && earlier.is_some_and(|earlier| earlier.contents.sources.get(slot).is_some())
            {
                let cause = "a source that was there before it cannot be taken out of it";
                refusal = Some(Error::new(ErrorKind::InvalidArgument, cause));
            }
            let [old, new] = [old, parts].map(Option::unwrap_or_default);
            changes.extend(old.iter().map(|part| [Some(part.clone()), None]));
            changes.extend(new.iter().map(|part| [None, Some(part.clone())]));
            context.spend(1 + new.len() as u64).await;
        }
        refusal.map(|cause| {
            let message = format!(
                "the navmesh was loaded, imported or made of pieces, so {cause}; bake the surface, or give it its navmeshes with the options that baked them"
            );
            Error::new(cause.kind(), message)
        })
    }
}

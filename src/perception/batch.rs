//! Who sees whom, with no memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;

use super::vicinity::{UsualRange, Vicinity};
use super::view::View;
use super::{Observer, Occluders, Target};
use crate::error::{Error, Result, refuse};
use crate::workers::Workers;

/// Observers, targets, sightings or rays in one batch.
const MOST_ITEMS: usize = 1 << 24;
/// Observers in one piece of parallel work.
const CHUNK: usize = 64;

/// An observer sees a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The observer's index.
    pub observer: u32,
    /// The target's index.
    pub target: u32,
    /// Metres from the eye to the nearest sample.
    pub distance: f32,
    /// The share of the target's samples that are in plain view, above 0.
    pub exposure: f32,
}

/// A line of sight for the engine to test. The bodies at its two ends must not count as blocking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightRay<ObserverId = u32, TargetId = u32> {
    /// The eye.
    pub from: Vec3,
    /// A sample of the target.
    pub to: Vec3,
    /// The observer's [`super::Sight::occluder_layers`].
    pub layers: u32,
    /// Who looks.
    pub observer: ObserverId,
    /// At what.
    pub target: TargetId,
}

/// Finds who sees whom. It remembers nothing but its storage, so it allocates only when it grows.
#[derive(Default)]
pub struct SightBatch {
    vicinity: Vicinity,
    /// The rank and the index of each observer, in the order in which they look.
    order: Vec<(u32, u32)>,
    chunks: Vec<Vec<Sighting>>,
    /// For each observer, the chunk that holds its sightings, and where they are in it.
    places: Vec<(u32, std::ops::Range<u32>)>,
    sightings: Vec<Sighting>,
    rays: Vec<SightRay>,
    /// For each pair that has rays: its distance, and the number of the target's samples.
    pairs: Vec<(f32, u32)>,
}

impl SightBatch {
    /// Every target that each observer sees, in order of observer and then of target.
    pub fn run(
        &mut self,
        observers: &[Observer],
        targets: &[Target],
        occluders: &Occluders,
        workers: &Workers,
    ) -> Result<&[Sighting]> {
        let range = self.prepare(observers, targets)?;
        let ranks = observers.iter().map(|observer| Vicinity::rank(observer.position, range));
        self.order.clear();
        self.order.extend(ranks.zip(0..));
        self.order.sort_unstable();
        let count = observers.len().div_ceil(CHUNK);
        self.chunks.resize_with(count.max(self.chunks.len()), Vec::new);
        let (vicinity, total) = (&self.vicinity, AtomicUsize::new(0));
        let work = self.chunks.iter_mut().zip(self.order.chunks(CHUNK));
        workers.for_each(work, &mut Vec::new(), |(): &mut (), (found, order)| {
            found.clear();
            for &(_, index) in
                order.iter().take_while(|_| total.load(Ordering::Relaxed) <= MOST_ITEMS)
            {
                let first = found.len();
                look(index, &observers[index as usize], vicinity, targets, occluders, found);
                total.fetch_add(found.len() - first, Ordering::Relaxed);
            }
        });
        if total.into_inner() > MOST_ITEMS {
            self.chunks.clear();
            refuse!(LimitExceeded, "the batch has over {MOST_ITEMS} sightings; split it");
        }
        self.gather(count, observers.len());
        Ok(&self.sightings)
    }

    /// The first half of [`Self::run`], for an engine that tests lines of sight itself: a ray to
    /// each sample that is in an observer's field of view.
    pub fn plan(&mut self, observers: &[Observer], targets: &[Target]) -> Result<&[SightRay]> {
        self.prepare(observers, targets)?;
        for (index, observer) in (0..).zip(observers) {
            let (view, layers) = (View::new(observer), observer.sight.occluder_layers);
            self.vicinity.in_view(
                &view,
                targets,
                |body| body,
                |target, body| {
                    let ray = |[from, to]: [Vec3; 2]| SightRay {
                        from,
                        to,
                        layers,
                        observer: index,
                        target,
                    };
                    if observer.own_target != Some(target)
                        && let Some(distance) =
                            view.lines_to(body, |line| self.rays.push(ray(line)))
                    {
                        self.pairs.push((distance, body.appearance.sample_count));
                    }
                },
            );
            if self.rays.len() > MOST_ITEMS {
                (self.rays, self.pairs) = (Vec::new(), Vec::new());
                refuse!(LimitExceeded, "the batch has over {MOST_ITEMS} rays; split it");
            }
        }
        Ok(&self.rays)
    }

    /// The second half: takes whether each ray of the last plan is blocked.
    pub fn answer(&mut self, blocked: &[bool]) -> Result<&[Sighting]> {
        check_answers(blocked.len(), self.rays.len())?;
        self.sightings.clear();
        let mut answers = blocked.iter();
        let of_pairs = self.rays.chunk_by(|a, b| (a.observer, a.target) == (b.observer, b.target));
        for (rays, &(distance, samples)) in of_pairs.zip(&self.pairs) {
            let clear = answers.by_ref().take(rays.len()).filter(|&&blocked| !blocked).count();
            let (observer, target) = (rays[0].observer, rays[0].target);
            let exposure = clear as f32 / samples as f32;
            self.sightings.extend((clear > 0).then_some(Sighting {
                observer,
                target,
                distance,
                exposure,
            }));
        }
        self.sightings.sort_unstable_by_key(|sighting| (sighting.observer, sighting.target));
        Ok(&self.sightings)
    }

    /// The result of the last [`Self::run`] or [`Self::answer`].
    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    /// The result of the last [`Self::plan`].
    pub fn rays(&self) -> &[SightRay] {
        &self.rays
    }

    /// Copies the sightings out of the chunks, in order of observer.
    fn gather(&mut self, chunks: usize, observers: usize) {
        self.places.clear();
        self.places.resize(observers, (0, 0..0));
        for (chunk, found) in (0..).zip(&self.chunks[..chunks]) {
            let mut end = 0;
            for own in found.chunk_by(|a, b| a.observer == b.observer) {
                end += own.len() as u32;
                self.places[own[0].observer as usize] = (chunk, end - own.len() as u32..end);
            }
        }
        for (chunk, span) in &self.places {
            self.sightings.extend_from_slice(
                &self.chunks[*chunk as usize][span.start as usize..span.end as usize],
            );
        }
    }

    /// Returns the usual range.
    fn prepare(&mut self, observers: &[Observer], targets: &[Target]) -> Result<f32> {
        for (what, count) in [("observers", observers.len()), ("targets", targets.len())] {
            if count > MOST_ITEMS {
                refuse!(LimitExceeded, "the batch has {count} {what}; the limit is {MOST_ITEMS}");
            }
        }
        for (index, observer) in observers.iter().enumerate() {
            observer.check().map_err(about("observers", index))?;
            if let Some(own) = observer.own_target.filter(|&own| own as usize >= targets.len()) {
                let count = targets.len();
                refuse!(
                    InvalidArgument,
                    "observers[{index}]: own_target is {own}, but there are {count} targets"
                );
            }
        }
        for (index, target) in targets.iter().enumerate() {
            target.check().map_err(about("targets", index))?;
        }
        let range = UsualRange::of(observers.iter().map(|observer| observer.sight.range));
        self.vicinity.refill(targets.iter().map(Vicinity::ball_round), range);
        self.sightings.clear();
        self.rays.clear();
        self.pairs.clear();
        Ok(range)
    }
}

fn look(
    index: u32,
    observer: &Observer,
    vicinity: &Vicinity,
    targets: &[Target],
    occluders: &Occluders,
    found: &mut Vec<Sighting>,
) {
    let (view, first) = (View::new(observer), found.len());
    vicinity.in_view(
        &view,
        targets,
        |body| body,
        |target, body| {
            let mut clear = 0;
            let cast =
                |line| clear += u32::from(!occluders.blocks(line, view.sight.occluder_layers));
            if observer.own_target != Some(target)
                && let Some(distance) = view.lines_to(body, cast)
                && clear > 0
            {
                let exposure = clear as f32 / body.appearance.sample_count as f32;
                found.push(Sighting { observer: index, target, distance, exposure });
            }
        },
    );
    found[first..].sort_unstable_by_key(|sighting| sighting.target);
}

/// Names the item of a batch that an error is about.
pub(crate) fn about(list: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{list}[{index}]: {error}"))
}

pub(crate) fn check_answers(answers: usize, rays: usize) -> Result<()> {
    if answers != rays {
        refuse!(InvalidArgument, "there are {answers} answers for {rays} rays");
    }
    Ok(())
}

impl std::fmt::Debug for SightBatch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "SightBatch({} sightings)", self.sightings.len())
    }
}

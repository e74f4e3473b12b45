//! Influence maps and position queries: what ground is like, and where to stand.
//!
//! ```
//! use wayfold::Vec3;
//! use wayfold::bake::Source;
//! use wayfold::tactics::{Criterion, Generator, Measure, PositionQuery};
//! use wayfold::world::{BakeOptions, QueryOptions, SurfaceSettings, World, WorldSettings};
//!
//! let mut world = World::new(WorldSettings::default())?;
//! let surface = world.add_surface(SurfaceSettings::default())?;
//! world.add_source(surface, Source::grid(40, 40, 1.0, &[0; 1600])?)?;
//! world.bake(surface, BakeOptions::default())?;
//!
//! // The place about 8 metres from the enemy that is quickest to reach.
//! let enemy = Vec3::new(20.0, 0.0, 20.0);
//! let mut query = PositionQuery::new(Vec3::new(5.0, 0.0, 20.0), Generator::Grid, 12.0);
//! query.criteria.push(Criterion::new(Measure::Distance { to: enemy }).within(7.5, 8.5));
//! query.criteria.push(Criterion::new(Measure::PathCost).weighted(-1.0));
//! let ranking = world.find_positions(&query, &QueryOptions::default())?;
//! assert!(ranking.best[0].position.distance(Vec3::new(12.0, 0.0, 20.0)) < 0.01);
//! # Ok::<(), wayfold::Error>(())
//! ```

mod candidates;
mod criterion;
mod encounter;
mod ground;
mod influence;
mod judge;
mod query;
mod reach;
mod spread;
mod stamp;

pub use criterion::{Criterion, Measure};
pub use encounter::{Encounter, Tactic};
pub(crate) use ground::{Ground, Guide, Sheet, Walk};
pub use influence::{Combination, Extreme, InfluenceCell, InfluenceMap};
pub use query::{
    Generator, PositionQuery, Ranking, RankingStatus, Rejection, Scenery, ScoredPosition,
};
pub use stamp::{Falloff, Stamp};

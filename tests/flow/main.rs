//! Cost grids and the fields on them. Fields on navmeshes are tested with paths, and their
//! followers with crowds.

mod directions;
mod goals;
mod grids;
mod jobs;
mod lanes;
mod maps;
mod random;
mod spawning;
mod support;

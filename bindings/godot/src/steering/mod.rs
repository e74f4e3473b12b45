//! Steering without a navmesh.

mod flock;
mod node;
mod rays;

//! Many agents with no node for each, drawn by one `MultiMesh`.

mod instances;
mod node;
mod units;

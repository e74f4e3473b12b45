//! Queries and agents that are wider than their navmesh was made for.

mod agents;
mod edits;
mod exact;
mod links;
mod oracle;
mod storeys;
mod support;

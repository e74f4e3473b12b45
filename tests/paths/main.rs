//! Imported polygons, point and ray queries, and paths, against oracles that share no code with them.

mod budgets;
mod costs;
mod edits;
mod exact;
mod field_repairs;
mod fields;
mod import;
mod levels;
mod oracle;
mod patches;
mod pieces;
mod pieces_in_worlds;
mod queries;
mod relief;
mod rooms;
mod scenarios;
mod sliding;
mod towns;

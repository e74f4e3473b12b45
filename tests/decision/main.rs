//! Brains, alone and in a world.

mod choosers;
mod collections;
mod debugging;
mod documents;
mod files;
mod formulas;
mod movement;
mod planners;
mod random_trees;
mod saving;
mod scale;
mod support;
mod trees;
mod world;

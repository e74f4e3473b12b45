//! Crowds and worlds, seen from outside: what players would notice.

mod arrival;
mod blockers;
mod buildings;
mod changes;
mod control;
mod detail;
mod engine_bodies;
mod fields;
mod formations;
mod gaps;
mod goals;
mod lifts;
mod link_settings;
mod linked_fields;
mod links;
mod meeting;
mod orders;
mod quality;
mod robustness;
mod routing;
mod scale;
mod searches;
mod speed;
mod stage;
mod surfaces;
mod views;

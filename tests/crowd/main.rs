//! Crowds and worlds, seen from outside: what players would notice.

mod arrival;
mod blockers;
mod buildings;
mod changes;
mod control;
mod fields;
mod goals;
mod lifts;
mod link_settings;
mod linked_fields;
mod links;
mod meeting;
mod orders;
mod robustness;
mod routing;
mod scale;
mod stage;
mod surfaces;
mod views;

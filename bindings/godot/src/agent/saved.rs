//! An agent's part of a saved game.

use glam::Vec3;
use godot::prelude::*;

use super::follower::Follower;
use super::guide::Waypoint;
use super::walker::{Anchor, Trip, Walker};
use super::{Order, Standing};
use crate::realm::with_world;
use crate::runtime::Frame;
use crate::saved_game::Record;

impl Walker {
    pub fn save(&self) -> Record {
        let Trip { is_under_way, has_reached, path_is_news, stays_finished, anchor } = self.trip;
        let anchor = anchor.map(|own| {
            let record = Record::default().with_handles("surface", [own.surface]);
            record.with_point("local", own.local).with("is_near", own.is_near)
        });
        let body = self.body.as_ref().map(|body| {
            Record::default()
                .with("transform", body.stance())
                .with_point("velocity", body.velocity())
        });
        Record::default()
            .with_handles("agent", self.handle)
            .with_records("order", [self.standing.order.save()])
            .with_records("anchor", anchor)
            .with_records("body", body)
            .with_point("velocity", self.wish)
            .with("order_is_due", self.order_is_due)
            .with("is_under_way", is_under_way)
            .with("has_reached", has_reached)
            .with("path_is_news", path_is_news)
            .with("stays_finished", stays_finished)
            .with("is_stopped", self.is_stopped)
            .with("is_led", self.follower.is_led)
            .with("link_share", self.character.crossing.0)
            .with_point("link_offset", self.character.crossing.1)
    }

    /// `surface` is the node's property.
    pub fn load(
        &mut self,
        record: &Record,
        node: &Gd<Node>,
        surface: &NodePath,
        frame: &mut Frame,
    ) {
        let order = record.records("order").first().map(|own| Order::load(own, node, self.space));
        let anchor = record.records("anchor").first().and_then(|own| {
            Some(Anchor {
                surface: own.handle("surface")?,
                local: own.point("local"),
                is_near: own.get("is_near"),
            })
        });
        self.trip = Trip {
            is_under_way: record.get("is_under_way"),
            has_reached: record.get("has_reached"),
            path_is_news: record.get("path_is_news"),
            stays_finished: record.get("stays_finished"),
            anchor,
        };
        // An order about a node that is gone has to be taken from the crowd too.
        self.order_is_due = record.get("order_is_due") || matches!(order, Some(None));
        self.standing = Standing::new(order.flatten().unwrap_or_default());
        (self.wish, self.is_stopped) = (record.point("velocity"), record.get("is_stopped"));
        (self.follower, self.waypoint) = (Follower::default(), Waypoint::default());
        self.follower.is_led = record.get("is_led");
        self.character = Default::default();
        self.character.crossing = (record.get("link_share"), record.point("link_offset"));

        let handle = record.handle("agent");
        let state =
            handle.and_then(|agent| with_world(self.space, |world| world.agent(agent).ok()));
        (self.handle, self.state) = (handle.filter(|_| state.is_some()), state.unwrap_or_default());
        let mut local = Vec3::NAN;
        if let Some((body, saved)) = self.body.as_ref().zip(record.records("body").pop()) {
            let stance = saved.0.get("transform").unwrap_or_default();
            local = crate::space::origin_of(&stance);
            body.put_back(stance, frame);
            body.show_velocity(saved.point("velocity"));
            body.node().call_deferred("reset_physics_interpolation", &[]);
        }
        self.take_over(surface, local);
    }
}

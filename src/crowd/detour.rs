//! Finds a way round blockers and locked agents, which avoidance alone would get trapped by.

use glam::Vec3Swizzles;

use super::agent::Agent;
use super::bodies::{Bodies, Body};
use crate::navmesh::{Location, NavMesh};
use crate::path::{Arrival, PathStatus, Pathfinder, Post, Posts, Router, Waypoint};

/// Each search may run into blockers that the last did not know.
const MOST_SEARCHES: usize = 8;
/// Blockers that one search allows for; avoidance deals with the rest.
const MOST_BLOCKERS: usize = 256;
/// Expansions after which every way counts as closed, since proving it means searching all ground.
const MOST_EXPANSIONS: u32 = 20_000;
/// Blockers that a goal may be pushed out of in turn.
const MOST_PUSHES: usize = 4;

#[derive(Default)]
pub(super) struct Detour {
    /// The bodies in the way, and those that stand shoulder to shoulder with them.
    known: Vec<u32>,
    posts: Posts,
}

/// Where `goal` goes if blockers cover it.
pub(super) fn clear_goal(
    mesh: &NavMesh,
    bodies: &Bodies,
    own: &Body,
    mut goal: Location,
    mask: u32,
) -> Location {
    for _ in 0..MOST_PUSHES {
        let before = goal;
        bodies.visit_still_blockers(mesh.position(goal).xz(), own.radius, |_, blocker| {
            goal = blocker.clear_location(mesh, goal, own, mask).unwrap_or(goal);
        });
        if goal == before {
            break;
        }
    }
    goal
}

impl Detour {
    /// Searches again while the router's path runs into blockers. Returns how the last search
    /// ended, or `None` if the path was clear. `spent` counts expansions.
    pub fn run(
        &mut self,
        agent: &Agent,
        pathfinder: &Pathfinder,
        router: &mut Router,
        bodies: &Bodies,
        spent: &mut u32,
    ) -> Option<PathStatus> {
        let (mesh, options) = (&**pathfinder.mesh(), &agent.settings.path);
        let (start, goal) = (agent.location, router.waypoints.last()?.at);
        let budget = options.expansion_budget.unwrap_or(*spent + MOST_EXPANSIONS);
        let post = |body: &Body| {
            // A path cannot keep further from a post than its own ends are.
            let ends = [start, goal].map(|end| f64::from(end.point.distance(body.point)) - 2.0);
            let radius = f64::from(0.99 * (body.radius + agent.settings.radius) / mesh.step());
            let foot = body.position.y;
            let radius = if body.layers & agent.settings.avoided_layers == 0 {
                0.0
            } else {
                radius.min(ends[0]).min(ends[1]).max(0.0)
            };
            Post {
                centre: body.point,
                radius,
                foot,
                lowest: foot - agent.settings.height,
                highest: foot + body.height,
            }
        };
        self.known.clear();
        let mut status = None;
        for _ in 0..MOST_SEARCHES {
            if *spent >= budget
                || !self.learn(mesh, &router.waypoints, bodies, agent.settings.radius, post)
            {
                break;
            }
            self.posts.set(
                mesh,
                self.known.iter().map(|&index| post(&bodies.all[index as usize])),
                options.filter.mask(),
            );
            status = Some(router.run_round(
                pathfinder,
                [start, goal],
                &options.filter,
                &self.posts,
                budget - *spent,
            ));
            *spent += router.expansions;
        }
        status
    }

    /// Adds the blockers that the path runs into. False if none is new.
    fn learn(
        &mut self,
        mesh: &NavMesh,
        waypoints: &[Waypoint],
        bodies: &Bodies,
        radius: f32,
        post: impl Fn(&Body) -> Post,
    ) -> bool {
        let mut next = self.known.len();
        let known_before = next;
        let add = |known: &mut Vec<u32>, index: u32| {
            if known.len() < MOST_BLOCKERS && !known.contains(&index) {
                known.push(index);
            }
        };
        for leg in waypoints.windows(2).filter(|leg| leg[1].arrival == Arrival::Walk) {
            let [from, to] =
                [leg[0].at, leg[1].at].map(|end| mesh.layout.lattice.place(end.point, 0.0).xz());
            bodies.visit_still_blockers(
                from.midpoint(to),
                from.distance(to) / 2.0 + radius,
                |index, blocker| {
                    if post(blocker).blocks(mesh, leg[0].at, leg[1].at) {
                        add(&mut self.known, index);
                    }
                },
            );
        }
        while let Some(blocker) = self.known.get(next).map(|&index| &bodies.all[index as usize]) {
            next += 1;
            bodies.visit_still_blockers(
                blocker.position.xz(),
                blocker.radius + 3.0 * radius,
                |index, _| add(&mut self.known, index),
            );
        }
        self.known.len() > known_before
    }
}

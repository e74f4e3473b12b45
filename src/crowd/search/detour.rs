//! Finds a way round blockers and locked agents, which avoidance alone would get trapped by.

use glam::{Vec3, Vec3Swizzles};

use crate::crowd::agent::Agent;
use crate::crowd::bodies::{Bodies, Body};
use crate::crowd::tuning::TUNING;
use crate::geometry::plan::Point;
use crate::navmesh::{Location, NavMesh};
use crate::path::{Arrival, PathStatus, Pathfinder, Post, Posts, Router, Waypoint};

/// Each search may run into blockers that the last did not know.
const MAX_SEARCHES: usize = 8;
/// Blockers that one search allows for; avoidance deals with the rest.
pub(super) const MAX_BLOCKERS: usize = 256;
/// Blockers that a goal may be pushed out of in turn.
const MAX_PUSHES: usize = 4;

#[derive(Default)]
pub(super) struct Detour {
    /// The bodies in the way, and those that stand shoulder to shoulder with them.
    pub posts: Vec<Post>,
    prepared: Posts,
}

/// What came of a look for blockers on a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// None is in the way that was not known.
    Clear,
    /// How the last search round them ended.
    Searched(PathStatus),
}

/// Where `goal` goes if blockers cover it.
pub(super) fn clear_goal(
    mesh: &NavMesh,
    bodies: &Bodies,
    own: &Body,
    mut goal: Location,
    mask: u32,
) -> Location {
    for _ in 0..MAX_PUSHES {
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
    /// Searches again while the router's path runs into blockers that are not among its `posts`.
    /// `budget` is the expansions that are left.
    pub fn run(
        &mut self,
        agent: &Agent,
        goal: Location,
        pathfinder: &Pathfinder,
        router: &mut Router,
        bodies: &Bodies,
        budget: &mut u32,
    ) -> Outcome {
        let (mesh, filter) = (&**pathfinder.mesh(), &agent.settings.path.filter);
        let mut outcome = Outcome::Clear;
        for _ in 0..MAX_SEARCHES {
            if !self.learn(agent, goal, mesh, &router.waypoints, bodies) {
                break;
            }
            if *budget == 0 {
                return Outcome::Searched(PathStatus::BudgetExhausted);
            }
            self.prepared.set(mesh, self.posts.iter().copied(), filter.mask());
            let status = router.run_round(
                pathfinder,
                [agent.location, goal],
                filter,
                &self.prepared,
                *budget,
            );
            (outcome, *budget) = (Outcome::Searched(status), *budget - router.expansions);
        }
        outcome
    }

    /// Adds the blockers that the path runs into. False if none is new.
    fn learn(
        &mut self,
        agent: &Agent,
        goal: Location,
        mesh: &NavMesh,
        waypoints: &[Waypoint],
        bodies: &Bodies,
    ) -> bool {
        let (settings, step, known_before) = (&agent.settings, mesh.step(), self.posts.len());
        let post = |centre: Point, radius: f32, foot: f32, height: f32| {
            // A path cannot keep further from a post than its own ends are.
            let ends =
                [agent.location, goal].map(|end| f64::from(end.point.distance(centre)) - 2.0);
            let radius =
                f64::from(0.99 * (radius + settings.radius) / step).min(ends[0]).min(ends[1]);
            Post {
                centre,
                radius: radius.max(0.0),
                foot,
                lowest: foot - settings.height,
                highest: foot + height,
            }
        };
        let of_body = |body: &Body| {
            let is_avoided = body.layers & settings.avoided_layers != 0;
            is_avoided.then(|| post(body.point, body.radius, body.elevation, body.height))
        };
        let of_bump = |bump: &Vec3| {
            post(
                mesh.layout.lattice.snap(*bump),
                TUNING.bump_size * settings.radius,
                bump.y,
                settings.height,
            )
        };
        let add = |posts: &mut Vec<Post>, post: Post| {
            let is_known =
                posts.iter().any(|own| (own.centre, own.foot) == (post.centre, post.foot));
            posts.extend((posts.len() < MAX_BLOCKERS && !is_known).then_some(post));
        };
        let bumps = agent.engine_body.iter().flat_map(|body| &body.bumps);
        bumps.for_each(|bump| add(&mut self.posts, of_bump(bump)));
        let mut next = self.posts.len();
        for leg in waypoints.windows(2).filter(|leg| leg[1].arrival == Arrival::Walk) {
            let [from, to] = [leg[0].at, leg[1].at].map(|end| end.point.as_vec2() * step);
            let range = from.distance(to) / 2.0 + settings.radius;
            bodies.visit_still_blockers(from.midpoint(to), range, |_, blocker| {
                if let Some(post) =
                    of_body(blocker).filter(|post| post.blocks(mesh, leg[0].at, leg[1].at))
                {
                    add(&mut self.posts, post);
                }
            });
        }
        while let Some(&Post { centre, radius, .. }) = self.posts.get(next) {
            next += 1;
            let range = radius as f32 * step + 2.0 * settings.radius;
            bodies.visit_still_blockers(centre.as_vec2() * step, range, |_, blocker| {
                of_body(blocker).into_iter().for_each(|post| add(&mut self.posts, post));
            });
        }
        self.posts.len() > known_before
    }
}

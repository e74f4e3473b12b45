//! ORCA from `dodgy_2d`, with neighbours from a `kiddo` k-d tree that is built for each step.

use std::borrow::Cow;
use std::num::NonZero;

use anyhow::Result;
use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use glam::{Vec3, vec3};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use wayfold::steering::{Body, SteeringSettings};

#[derive(Default)]
pub struct Avoidance {
    agents: Vec<Agent>,
    points: Vec<[f32; 2]>,
}

impl Avoidance {
    /// Takes in the bodies, which a game would keep in this form.
    pub fn load(&mut self, bodies: &[Body]) {
        self.agents.clear();
        self.agents.extend(bodies.iter().map(|body| Agent {
            position: plan(body.position),
            velocity: plan(body.velocity),
            radius: body.radius,
            avoidance_responsibility: 1.0,
        }));
        self.points.clear();
        self.points.extend(self.agents.iter().map(|agent| agent.position.to_array()));
    }

    pub fn avoid(
        &self,
        preferred: &[Vec3],
        top_speed: f32,
        time_step: f32,
        safe: &mut [Vec3],
    ) -> Result<()> {
        let SteeringSettings { avoidance_horizon, max_neighbours, .. } =
            SteeringSettings::default();
        let options = AvoidanceOptions {
            obstacle_margin: 0.0,
            time_horizon: avoidance_horizon,
            obstacle_time_horizon: avoidance_horizon,
        };
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&self.points)?;
        // An agent finds itself too.
        let count = NonZero::<usize>::MIN.saturating_add(max_neighbours as usize);
        let mut neighbours = Vec::new();
        for (index, (agent, safe)) in self.agents.iter().zip(safe).enumerate() {
            let found =
                tree.query(&self.points[index]).nearest_n::<SquaredEuclidean<f32>>(count).execute();
            let others =
                found.iter().map(|found| found.item as usize).filter(|&other| other != index);
            neighbours.clear();
            neighbours.extend(others.map(|other| Cow::Borrowed(&self.agents[other])));
            let wish = plan(preferred[index]);
            let velocity = agent.compute_avoiding_velocity(
                &neighbours,
                &[],
                wish,
                top_speed,
                time_step,
                &options,
            );
            *safe = vec3(velocity.x, 0.0, velocity.y);
        }
        Ok(())
    }
}

fn plan(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}

//! Avoidance alone, with its search for neighbours, in a throng that walks every way.

use anyhow::Result;
use glam::{Vec3, vec3};
use wayfold::steering::{Body, Locomotion, Steering};
use wayfold::{Random, Workers};

use crate::peer::dodgy;
use crate::table::{Table, both, figure, ratio};
use crate::timing::{mean, medians, percentile, timed};

/// Agents along each side of the square.
const ROW: usize = 100;
/// Metres between them at the start.
const SPACING: f32 = 2.0;
/// Seconds.
const TIME_STEP: f32 = 1.0 / 30.0;

pub fn run(rounds: u32, steps: u32) -> Result<Table> {
    let mut table = Table::new(
        format!(
            "Avoidance: agents {SPACING} m apart walk to random goals for {steps} steps at 30 Hz, \
             each avoiding its 10 nearest.\n\
             Median of {rounds} rounds. Paired figures are Wayfold / dodgy_2d with kiddo."
        ),
        &["Agents", "Median ms", "Ratio", "Worst ms", "Metres gained"],
    );
    let (workers, top_speed) = (Workers::none(), Locomotion::default().max_speed);
    let mut gained = [0.0; 2];
    let [own, peer, own_worst, peer_worst] = medians(rounds, || {
        let (mut steering, mut avoidance) = (Steering::new(), dodgy::Avoidance::default());
        let (mut own, mut peer) = (Throng::new(), Throng::new());
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..steps {
            let Throng { bodies, preferred, safe } = &mut own;
            times[0].push(
                timed(|| Ok(steering.avoid(bodies, preferred, TIME_STEP, &workers, safe)?))?.1,
            );
            own.advance();
            let Throng { bodies, preferred, safe } = &mut peer;
            avoidance.load(bodies);
            times[1].push(timed(|| avoidance.avoid(preferred, top_speed, TIME_STEP, safe))?.1);
            peer.advance();
        }
        gained = [own, peer].map(|throng| Throng::new().way_left() - throng.way_left());
        Ok([(0, 50), (1, 50), (0, 100), (1, 100)]
            .map(|(side, percent)| percentile(times[side].iter().copied(), percent)))
    })?;
    let milliseconds = |seconds: f64| figure(seconds * 1e3);
    table.add([
        (ROW * ROW).to_string(),
        both([own, peer], milliseconds),
        ratio(peer / own),
        both([own_worst, peer_worst], milliseconds),
        both(gained, figure),
    ]);
    Ok(table)
}

/// Each side moves its own, from the same start.
struct Throng {
    bodies: Vec<Body>,
    preferred: Vec<Vec3>,
    safe: Vec<Vec3>,
}

impl Throng {
    fn new() -> Self {
        let mut random = Random::new(1);
        let mut point = || vec3(random.next_fraction() as f32, 0.0, random.next_fraction() as f32);
        let bodies = (0..ROW * ROW).map(|index| {
            let cell = vec3((index % ROW) as f32, 0.0, (index / ROW) as f32);
            let mut body = Body::at((cell + 0.4 * point()) * SPACING);
            body.target = point() * ROW as f32 * SPACING;
            body
        });
        let still = vec![Vec3::ZERO; ROW * ROW];
        let mut throng = Self { bodies: bodies.collect(), preferred: still.clone(), safe: still };
        throng.advance();
        throng
    }

    fn advance(&mut self) {
        for ((body, preferred), &safe) in
            self.bodies.iter_mut().zip(&mut self.preferred).zip(&self.safe)
        {
            (body.position, body.velocity) = (body.position + safe * TIME_STEP, safe);
            *preferred = (body.target - body.position).clamp_length_max(body.locomotion.max_speed);
        }
    }

    fn way_left(&self) -> f64 {
        mean(self.bodies.iter().map(|body| body.position.distance(body.target).into()))
    }
}

//! The numbers that shape avoidance.

pub(crate) struct Tuning {
    /// The share of their reach by which bodies plan to miss each other, so that a small change of
    /// course does not make them touch.
    pub margin: f32,
    /// How much a direction is worth for being the present one, as a share of a free run. It stops
    /// a body from swapping between two ways that are about as good.
    pub persistence: f32,
    /// The sine of the angle by which a body favours its right in any meeting. It breaks the tie
    /// in a symmetric one.
    pub side_bias: f32,
    /// The share of its speed that a body counts on after it has run along a wall for a while.
    pub wall_sliding: f32,
    /// Seconds in which a body may close the gap to one that is in its way.
    pub closing_time: f32,
    /// The share of the speed of the one ahead that a follower relies on. The rest makes a time
    /// gap, in which it can brake.
    pub trust: f32,
    /// The cosine of the angle from its course within which a leader makes a body wait.
    pub in_line: f32,
    /// The share of their reach within which bodies slow for each other on any course.
    pub near: f32,
    /// Seconds in which bodies that overlap move apart.
    pub separation_time: f32,
    /// The share of its reach by which a body may be pushed and stay at rest.
    pub slack: f32,
    /// The least seconds that a body allows itself to step aside.
    pub sidestep_time: f32,

    // Batches, whose bodies have no right of way.
    /// All who are held up turn the same way, so that a jam turns like a wheel. This is the sine.
    pub keep_right: f32,
    /// The share of its preferred speed below which a body is stopped.
    pub stopped: f32,
    /// The share of their reach by which it then backs off from others.
    pub elbow_room: f32,
    /// The share of its brakes that it counts on, as it may have to brake and swerve at once.
    pub brakes: f32,
    /// The share of its preferred speed below which it counts less on sliding past others.
    pub crawl: f32,
}

pub(crate) const TUNING: Tuning = Tuning {
    margin: 0.1,
    persistence: 0.06,
    side_bias: 0.03,
    wall_sliding: 0.6,
    closing_time: 0.15,
    trust: 0.9,
    in_line: 0.5,
    near: 0.1,
    separation_time: 0.1,
    slack: 0.015,
    sidestep_time: 0.2,

    keep_right: 0.5,
    stopped: 0.3,
    elbow_room: 0.12,
    brakes: 0.8,
    crawl: 0.2,
};

//! The numbers that shape a crowd's movement. Lengths are in an agent's own radii and speeds are
//! shares of its own top speed, so that the same numbers serve every size and unit.

pub(super) struct Tuning {
    // Neighbours.
    /// Seconds between an agent's looks ahead, at full detail. Contacts are handled in every step.
    pub look_interval: f32,
    /// How many times as long that is at reduced detail.
    pub reduced_interval: f32,
    /// The bodies that a look ahead takes in.
    pub neighbours: usize,
    /// How far the middle of the search for them moves ahead, as a share of its range.
    pub search_lead: f32,
    /// Seconds beyond the next look within which a body that could be touched is kept in mind.
    pub contact_time: f32,

    // Right of way.
    /// The share of their summed radii that two agents keep however hard they are pressed. The
    /// rest gives, which is how a push passes through a throng to where there is room.
    pub core: f32,
    /// The cosine of the angle between two directions below which they are opposed.
    pub opposed: f32,
    /// The share of its speed that an agent counts on among idlers, and among lesser priorities.
    pub idler_give: f32,
    pub priority_give: f32,
    /// The same, among those who have settled at its own goal.
    pub cluster_give: f32,
    /// The share of their summed radii by which it steers past idlers who stand close together. They
    /// step aside by the rest.
    pub threading: f32,
    /// Seconds without headway after which it no longer counts on them to move.
    pub give_time: f32,
    /// Radii from its goal within which an agent gives way to those who go further.
    pub parking: f32,
    /// The delay from which an agent is held up, and presses where it has the right of way.
    pub held_up: f32,
    /// The share of their summed radii that a follower leaves free behind its leader.
    pub queue_gap: f32,
    /// Seconds without headway after which a leader in a queue presses those who follow.
    pub wedged: f32,
    /// How readily the one with the right of way moves out of an overlap, from 0 to 1.
    pub leader_mobility: f32,
    /// Seconds without headway after which one of two who meet head on gives way.
    pub standoff: f32,

    // Avoidance.
    /// The share of its speed that an agent counts on after it has only grazed another.
    pub glance: f32,
    /// The sine of the angle by which an agent that oncoming ones stop turns to its right.
    pub keep_right: f32,
    /// The same, for one that goes round those who have settled at its goal.
    pub circling: f32,
    /// How much an agent minds leaving its place in the queue for a gap.
    pub patience: f32,
    /// The share of the horizon within which an agent steps aside for another.
    pub sidestep_horizon: f32,
    /// Diameters within which eight others make a pile, and beyond which it has dispersed.
    pub piled: f32,
    pub dispersed: f32,

    // Headway.
    /// Seconds over which delay is averaged.
    pub delay_memory: f32,
    /// Seconds of walking at its preferred speed that count as headway.
    pub headway: f32,
    /// The speed below which an agent without headway is not going round anything, and how many
    /// times as long it is given while it is.
    pub creeping: f32,
    pub circling_patience: f32,
    /// Seconds without headway after which an agent is blocked; and one that awaits its turn.
    pub blocked_after: f32,
    pub turn_blocked_after: f32,

    // Gaps.
    /// Seconds between an agent's surveys of the gaps ahead. The traffic is counted over as long.
    pub survey_interval: f32,
    /// Seconds of walking that a survey covers, alone and in traffic.
    pub survey_alone: f32,
    pub survey_in_traffic: f32,
    /// Radii from a corner beyond which the ground counts as open.
    pub widest_gap: f32,
    /// The flow of a lane, as a share of what bodies that touch at top speed would make.
    pub lane_flow: f32,
    /// The share of a gap's capacity from which agents queue for it.
    pub busy: f32,
    /// Radii between the lanes of two streams.
    pub lane_spacing: f32,
    /// Radii within which an agent gets into its lane.
    pub lane_change: f32,
    /// Seconds in which it may come up to the border of its lane.
    pub border_time: f32,
    /// Diameters that centres need across a gap for two to pass.
    pub one_lane: f32,
    /// Radii before a one-lane gap at which an agent waits, and to its side.
    pub waiting_place: f32,
    /// The least seconds that one direction keeps a one-lane gap while the other waits.
    pub turn: f32,
    /// Seconds without headway after which an agent loses its turn.
    pub turn_lapse: f32,
    /// Radii beyond a one-lane gap within which an agent keeps its right of way.
    pub leaving: f32,

    // Corners.
    /// Radii ahead and behind within which a body is abreast.
    pub abreast: f32,
    /// Square radii that an agent leaves at a corner for each of those on its inside.
    pub corner_room: f32,
    /// The share of a gap that it may leave. Those who round the other end need the rest.
    pub corner_share: f32,
    /// The lanes that this must come to.
    pub corner_least: f32,
    /// Radii of free ground that it needs ahead to take a corner wide.
    pub corner_probe: f32,

    // Streams on open ground.
    /// Seconds of walking ahead at which an agent in a throng looks for an oncoming one, and the
    /// radius in which it does, as a share of that distance.
    pub stream_lead: f32,
    pub stream_spread: f32,
    /// The cosine of the angle from its own direction from which a body begins to count.
    pub stream_angle: f32,
    /// The share of that ground that oncoming bodies must cover for it to turn.
    pub stream_coverage: f32,
    /// The sine of its widest turn, which twice that share makes.
    pub stream_turn: f32,

    // Rerouting.
    /// Seconds of queueing that make an agent look for another way.
    pub reroute_wait: f32,
    /// The share of its wait that it counts. The rest is why it does not turn back and forth.
    pub reroute_discount: f32,
    /// The least seconds between two such searches of one agent.
    pub reroute_interval: f32,
    /// The seconds for which it keeps to a way that it has turned to.
    pub reroute_commitment: f32,
    /// The share of those who head for another gap that it expects to find queueing there.
    pub reroute_foresight: f32,

    // Paths and arrival.
    /// Radii by which an agent may swing wide of a corner.
    pub corner_swing: f32,
    /// The share of a disc round a goal that bodies must cover for it to be full.
    pub full_coverage: f32,
    /// Seconds without headway after which an agent takes the spot that it has.
    pub give_up_after: f32,
    /// Seconds that an agent waits before it reports a crowded arrival, so that all is at rest.
    pub easing: f32,
    /// The share of the time that counts while it is still pushed about.
    pub restless_easing: f32,
    /// Radii from its spot beyond which an agent has no longer arrived.
    pub displaced: f32,
    /// The speed at which an idler strolls back to its spot.
    pub stroll: f32,
    /// Times that it pushes back there. With no limit, an overfull place would never rest.
    pub returns: u8,
    /// Seconds between an agent's requests for a way round blockers.
    pub detour_interval: f32,

    // Bodies that the engine moves.
    /// Seconds for which such a body is stopped before it takes something to be in its way.
    pub bump_time: f32,
    /// Radii of what it takes to be there, and the seconds for which it remembers that.
    pub bump_size: f32,
    pub bump_memory: f32,

    // Groups.
    /// Spacings by which a member may be ahead of the last before it slows down.
    pub march_slack: f32,
    /// Seconds without headway after which a group no longer waits for a member.
    pub straggler: f32,
}

pub(super) const TUNING: Tuning = Tuning {
    look_interval: 0.15,
    reduced_interval: 3.0,
    neighbours: 12,
    search_lead: 0.8,
    contact_time: 0.2,

    core: 0.83,
    opposed: -0.5,
    idler_give: 0.5,
    priority_give: 0.9,
    cluster_give: 0.4,
    threading: 0.65,
    give_time: 1.5,
    parking: 5.0,
    held_up: 0.3,
    queue_gap: 0.1,
    wedged: 0.5,
    leader_mobility: 0.6,
    standoff: 1.0,

    glance: 0.9,
    keep_right: 0.5,
    circling: 0.5,
    patience: 1.5,
    sidestep_horizon: 0.7,
    piled: 1.2,
    dispersed: 1.7,

    delay_memory: 0.3,
    headway: 0.15,
    creeping: 0.1,
    circling_patience: 3.0,
    blocked_after: 4.0,
    turn_blocked_after: 30.0,

    survey_interval: 1.0,
    survey_alone: 3.0,
    survey_in_traffic: 8.0,
    widest_gap: 20.0,
    lane_flow: 0.42,
    busy: 0.25,
    lane_spacing: 2.4,
    lane_change: 8.0,
    border_time: 0.3,
    one_lane: 0.9,
    waiting_place: 3.0,
    turn: 6.0,
    turn_lapse: 3.0,
    leaving: 10.0,

    abreast: 4.0,
    corner_room: 9.0,
    corner_share: 0.5,
    corner_least: 1.5,
    corner_probe: 2.0,

    stream_lead: 6.0,
    stream_spread: 0.65,
    stream_angle: 0.5,
    stream_coverage: 0.008,
    stream_turn: 0.5,

    reroute_wait: 3.0,
    reroute_discount: 0.6,
    reroute_interval: 2.0,
    reroute_commitment: 20.0,
    reroute_foresight: 0.15,

    corner_swing: 1.0,
    full_coverage: 0.7,
    give_up_after: 2.5,
    easing: 0.6,
    restless_easing: 0.15,
    displaced: 4.0,
    stroll: 0.6,
    returns: 3,
    detour_interval: 1.0,

    bump_time: 0.3,
    bump_size: 1.5,
    bump_memory: 10.0,

    march_slack: 0.5,
    straggler: 3.0,
};

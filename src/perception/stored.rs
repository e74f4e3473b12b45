//! The settings of senses in snapshots.

use super::{Appearance, Attention, Falloff, Hearing, Noise, OccluderSettings, Propagation, Sight};
use crate::stored::stored;

stored! {
    struct Sight {
        1 range, 2 close_range, 3 horizontal_view, 4 vertical_view, 5 eye_height, 6 up, 7 teams,
        8 target_layers, 9 occluder_layers,
    }
    check |own| own.check()
}
stored! {
    struct Appearance { 1 team, 2 layers, 3 visibility, 4 up, 5 samples, 6 sample_count }
    check |own| own.check()
}
stored! {
    struct Attention {
        1 rise_time, 2 far_rise, 3 fade_time, 4 detect_threshold, 5 lose_threshold,
        6 lose_range_scale, 7 lose_angle, 8 forget_time, 9 capacity,
    }
    check |own| own.check()
}
stored! { struct Hearing { 1 range, 2 threshold, 3 teams, 4 noise_layers } check |own| own.check() }
stored! {
    struct Noise {
        1 position, 2 height, 3 loudness, 4 range, 5 falloff, 6 propagation, 7 layers,
        8 occluder_layers, 9 tag,
    }
    check |own| own.check()
}
stored! { struct OccluderSettings { 1 layers, 2 transmission } check |own| own.check() }
stored! { enum Falloff { 0 Linear, 1 Quadratic, 2 Constant } }
stored! { enum Propagation { 0 ThroughWalls, 1 AlongNavmesh } }

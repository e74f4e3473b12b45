//! Sight, hearing and appearance
//!
//! The parts that sensors, targets and sight batches are described with.

use glam::Vec2;
use safer_ffi::derive_ReprC;

use crate::ffi::geometry::wf_vec3;
use crate::perception::{Appearance, Attention, Hearing, MOST_SAMPLES, Sight, Verdict};

/// Sample points that a target may have.
pub const WF_MOST_SAMPLES: usize = 8;
const _: () = assert!(WF_MOST_SAMPLES == MOST_SAMPLES);

/// How far and how widely something sees, and what it looks for.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sight {
    /// Metres from the eye. With 0 it is blind. Default 20.
    pub range: f32,
    /// Within this many metres of the eye it sees all round. Default 0.
    pub close_range: f32,
    /// Degrees from the left edge of its view to the right, up to 360. Default 110.
    pub horizontal_view: f32,
    /// Degrees from the lower edge of its view to the upper, up to 180. Default 90.
    pub vertical_view: f32,
    /// Metres from its position up to its eye. Default 1.6.
    pub eye_height: f32,
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    pub up: wf_vec3,
    /// It sees targets of team `n` if bit `n` is set. Default all.
    pub teams: u32,
    /// It sees targets whose layers share a bit with this. Default all.
    pub target_layers: u32,
    /// The occluders that block its view. Default all.
    pub occluder_layers: u32,
}
same_fields!(wf_sight, Sight: range, close_range, horizontal_view, vertical_view, eye_height, up,
    teams, target_layers, occluder_layers);

/// What a sensor hears.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_hearing {
    /// Metres beyond which it hears nothing, however loud. With 0 it is deaf. Default 50.
    pub range: f32,
    /// It hears a noise that arrives louder than this. Default 0.1.
    pub threshold: f32,
    /// It hears makers of team `n` if bit `n` is set, and any noise with no maker. Default all.
    pub teams: u32,
    /// It hears noises whose layers share a bit with this. Default all.
    pub noise_layers: u32,
}
same_fields!(wf_hearing, Hearing: range, threshold, teams, noise_layers);

/// How a sensor notices, loses and forgets. Awareness of a target runs from 0 to 1.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_attention {
    /// Seconds in which awareness goes from 0 to 1, for a target close by and in full view. It
    /// takes longer for one that is partly hidden or has a low visibility. Default 0.25.
    pub rise_time: f32,
    /// The share of that speed that is left at the end of the range. Default 0.5.
    pub far_rise: f32,
    /// Seconds in which awareness of a target out of sight goes from 1 to 0. Default 1.
    pub fade_time: f32,
    /// A target in sight is detected when awareness reaches this. Default 0.75.
    pub detect_threshold: f32,
    /// A target out of sight is lost when awareness falls to this, which must be less. Default 0.25.
    pub lose_threshold: f32,
    /// Ranges are this many times as long for a target that is in sight or detected, from 1 to 100.
    /// Default 1.1.
    pub lose_range_scale: f32,
    /// Degrees that are added to each edge of the view for such a target. Default 5.
    pub lose_angle: f32,
    /// Seconds after which a target that is neither seen nor heard is forgotten. Default 10.
    pub forget_time: f32,
    /// The most targets that it remembers, from 1 to 256. Teams share them fairly. Default 32.
    pub capacity: u32,
}
same_fields!(wf_attention, Attention: rise_time, far_rise, fade_time, detect_threshold,
    lose_threshold, lose_range_scale, lose_angle, forget_time, capacity);

/// How a target looks.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_appearance {
    /// From 0 to 31. Default 0.
    pub team: u32,
    /// Matched with the `target_layers` of a sight. Default 1.
    pub layers: u32,
    /// Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be seen.
    /// Default 1.
    pub visibility: f32,
    /// Which way is up. On an agent, that of its surface is used. Default +y.
    pub up: wf_vec3,
    /// How many points of it are looked for, from 1. Each costs a ray. Default 3.
    pub sample_count: u32,
    /// Metres from its position up to each. Default 1.6, 1 and 0.4.
    pub sample_heights: [f32; WF_MOST_SAMPLES],
    /// Metres that each lies to the side, across the line of sight. Default 0.
    pub sample_offsets: [f32; WF_MOST_SAMPLES],
}

impl From<Appearance> for wf_appearance {
    fn from(
        Appearance { team, layers, visibility, up, samples, sample_count }: Appearance,
    ) -> Self {
        let sample_heights = samples.map(|sample| sample.y);
        let sample_offsets = samples.map(|sample| sample.x);
        Self {
            team,
            layers,
            visibility,
            up: up.into(),
            sample_count,
            sample_heights,
            sample_offsets,
        }
    }
}

impl From<wf_appearance> for Appearance {
    fn from(own: wf_appearance) -> Self {
        let wf_appearance { team, layers, visibility, sample_count, .. } = own;
        let sample = |index: usize| Vec2::new(own.sample_offsets[index], own.sample_heights[index]);
        let samples = std::array::from_fn(sample);
        Self { team, layers, visibility, up: own.up.into(), samples, sample_count }
    }
}

/// Whether a target is seen, or else why not. Of its samples, the one that passes most of these
/// tests, in this order, gives the answer.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_verdict {
    /// The target is the observer's own body.
    Itself = 0,
    /// The observer does not look for its team.
    TeamIgnored = 1,
    /// The observer does not look for any of its layers.
    LayerIgnored = 2,
    /// Its visibility is zero.
    Invisible = 3,
    /// It is too far away.
    OutOfRange = 4,
    /// It is beside or behind the field of view.
    OutsideHorizontalView = 5,
    /// It is above or below the field of view.
    OutsideVerticalView = 6,
    /// Something is in the way.
    Occluded = 7,
    /// Only for sensors: it is in plain view, but awareness is still building, the sensor's turn
    /// to look has not come, or its memory is full of other targets in view.
    NotNoticedYet = 8,
    /// It is seen.
    Seen = 9,
}
mirror!(wf_verdict, Verdict: Itself, TeamIgnored, LayerIgnored, Invisible, OutOfRange,
    OutsideHorizontalView, OutsideVerticalView, Occluded, NotNoticedYet, Seen);

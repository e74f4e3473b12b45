//! The palette. A `Vec3` is red, green and blue, each from 0 to 255.

use glam::{Vec3, vec3};
use tiny_skia::Color;

pub const PAPER: Vec3 = vec3(250.0, 249.0, 246.0);
/// The lowest and the highest of the level's own geometry.
pub const BACKDROP: [Vec3; 2] = [vec3(236.0, 234.0, 229.0), vec3(178.0, 174.0, 168.0)];
pub const INK: Vec3 = vec3(34.0, 44.0, 58.0);
/// What a sensor can see.
pub const VIEW: Vec3 = vec3(255.0, 232.0, 120.0);
pub const MARK: Color = Color::WHITE;

/// From low to high. They are pale, so that lines stand out.
const GROUND: [Vec3; 4] = [
    vec3(196.0, 226.0, 222.0),
    vec3(218.0, 234.0, 198.0),
    vec3(244.0, 226.0, 174.0),
    vec3(228.0, 176.0, 148.0),
];

/// Neighbours in the list are far apart in hue.
const LINES: [Vec3; 9] = [
    vec3(24.0, 98.0, 196.0),
    vec3(222.0, 52.0, 58.0),
    vec3(12.0, 138.0, 84.0),
    vec3(134.0, 62.0, 190.0),
    vec3(236.0, 122.0, 12.0),
    vec3(0.0, 150.0, 176.0),
    vec3(210.0, 44.0, 146.0),
    vec3(124.0, 86.0, 40.0),
    vec3(48.0, 52.0, 132.0),
];

/// `height` runs from 0 to 1.
pub fn ground(height: f32) -> Vec3 {
    let place = height.clamp(0.0, 1.0) * (GROUND.len() - 1) as f32;
    let below = (place as usize).min(GROUND.len() - 2);
    GROUND[below].lerp(GROUND[below + 1], place - below as f32)
}

pub fn line(index: usize, opacity: f32) -> Color {
    translucent(LINES[index % LINES.len()], opacity)
}

pub fn opaque(colour: Vec3) -> Color {
    translucent(colour, 1.0)
}

pub fn translucent(colour: Vec3, opacity: f32) -> Color {
    let [red, green, blue] = colour.to_array().map(|part| part as u8);
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

/// A factor near 1 for a surface with this unit normal, lit from the top left.
pub fn light(normal: Vec3) -> f32 {
    1.0 - 0.16 * (normal.x + normal.z) - 0.1 * (1.0 - normal.y)
}

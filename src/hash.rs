//! A small hash that is the same on every platform and in every release.

/// Scrambles 64 bits one-to-one, with the constants of SplitMix64.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Folds `words` into `hash`; their order matters.
#[inline]
pub(crate) fn combine(hash: u64, words: impl IntoIterator<Item = u32>) -> u64 {
    words.into_iter().fold(hash, |hash, word| mix(hash ^ u64::from(word)))
}

/// Adding zero makes -0 and 0 hash alike; processors differ in which a minimum gives.
#[inline]
pub(crate) fn float_bits(vector: glam::Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

pub(crate) fn hash_points(points: &[glam::Vec3]) -> u64 {
    combine(0, points.iter().flat_map(|&point| float_bits(point)))
}

//! A small hash that is the same on every platform and in every release.

/// Scrambles 64 bits one-to-one, with the constants of SplitMix64.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// As [`combine`], for hashes of state, which are taken in every step. It is several times as
/// fast, and a change of any one word still changes the result.
#[inline]
pub(crate) fn digest(hash: u64, words: impl IntoIterator<Item = u32>) -> u64 {
    let absorb = |hash: u64, word| {
        (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    };
    words.into_iter().fold(hash, absorb)
}

/// [`digest`] for many numbers, in four chains that the processor can work on at once.
pub(crate) fn digest_numbers(hash: u64, numbers: &[f32]) -> u64 {
    let (fours, rest) = numbers.as_chunks::<4>();
    let chains = fours.iter().fold([0; 4], |chains: [u64; 4], four| {
        std::array::from_fn(|lane| digest(chains[lane] ^ 1, [four[lane].to_bits()]))
    });
    let hash = chains.into_iter().fold(hash, |hash, chain| mix(hash ^ chain));
    digest(hash, rest.iter().map(|number| number.to_bits()))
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

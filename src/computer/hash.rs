//! Keys for the tables of positions already searched.

/// Mixes the bits of `value`, so that a sum or XOR of results is as good as unique to its set.
pub const fn hash(value: u64) -> u64 {
    let mixed = (value ^ 0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 32)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 29)
}

//! Hashes that are written out here so that no upgrade can change them: the daily word and the finder's table of
//! bonuses depend on them.

/// 64-bit FNV-1a, scrambled so that similar words land far apart.
pub fn hash_word(word: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    scramble(word.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

/// The SplitMix64 finaliser.
pub fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

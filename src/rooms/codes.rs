//! Room codes and host keys.

use rand::{CryptoRng, RngExt};

/// No vowels, so no words; and no two that look alike, such as 0 and O, 5 and S, or 6 and G.
const ALPHABET: &[u8] = b"CDFHJKMNPQRTVWX234679";

/// What can still be read as rude without vowels.
const RUDE: [&str; 18] = [
    "FK", "FC", "FQ", "F4", "CK", "DK", "D4M", "CNT", "KNT", "WTF", "TWT", "TW4", "PRN", "WNK", "W4N", "R4P",
    "N4Z", "69",
];

const CODE_LENGTH: usize = 6;
const KEY_LENGTH: usize = 16;

pub fn room_code(generator: &mut impl CryptoRng) -> String {
    polite(generator, CODE_LENGTH)
}

pub fn host_key(generator: &mut impl CryptoRng) -> String {
    polite(generator, KEY_LENGTH)
}

fn polite(generator: &mut impl CryptoRng, length: usize) -> String {
    loop {
        let bytes: Vec<u8> =
            (0..length).map(|_| ALPHABET[generator.random_range(..ALPHABET.len())]).collect();
        let has_triple = bytes.chunk_by(u8::eq).any(|run| run.len() >= 3);
        let code: String = bytes.into_iter().map(char::from).collect();
        if !has_triple && !RUDE.iter().any(|rude| code.contains(rude)) {
            return code;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    #[test]
    fn codes_are_varied_legible_and_polite() {
        let mut generator = ChaCha8Rng::seed_from_u64(1);
        let codes: HashSet<_> = (0..5000).map(|_| room_code(&mut generator)).collect();
        assert!(codes.len() > 4990);
        for code in &codes {
            assert_eq!(code.len(), 6);
            assert!(!code.contains(|character| "AEIOUY01L5S8B".contains(character)), "{code}");
            assert!(["FCK", "KKK", "XXX", "666"].iter().all(|rude| !code.contains(rude)), "{code}");
        }
        assert_eq!(host_key(&mut generator).len(), 16);
    }
}

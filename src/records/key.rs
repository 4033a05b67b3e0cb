//! Keys, which are shown once, and their hashes, which are all that is kept of them.

use std::fmt;

use rand::{CryptoRng, RngExt};
use sha2::{Digest, Sha256};

/// No vowels, so no words; and no two that look alike, such as 0 and O, 5 and S, or 6 and G.
const ALPHABET: &[u8] = b"CDFHJKMNPQRTVWX234679";

/// Runs that can be read as rude even without vowels.
const RUDE: [&str; 18] = [
    "FK", "FC", "FQ", "F4", "CK", "DK", "D4M", "CNT", "KNT", "WTF", "TWT", "TW4", "PRN", "WNK", "W4N", "R4P",
    "N4Z", "69",
];

/// Over 86 bits: too many to find by trying, even for someone who holds the hashes.
const PLAYER_KEY_LENGTH: usize = 20;

/// Random capitals and digits that are easy to copy by hand and spell nothing rude.
pub fn random_code(generator: &mut impl CryptoRng, length: usize) -> String {
    loop {
        let bytes: Vec<u8> =
            (0..length).map(|_| ALPHABET[generator.random_range(..ALPHABET.len())]).collect();
        let code: String = bytes.into_iter().map(char::from).collect();
        if is_code(&code, length) {
            return code;
        }
    }
}

/// Whether [`random_code`] could have given `text`.
pub fn is_code(text: &str, length: usize) -> bool {
    let has_triple = text.as_bytes().chunk_by(u8::eq).any(|run| run.len() >= 3);
    text.len() == length
        && text.bytes().all(|byte| ALPHABET.contains(&byte))
        && !has_triple
        && !RUDE.iter().any(|rude| text.contains(rude))
}

/// A player's key. `Debug` does not show it.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    pub fn generate(generator: &mut impl CryptoRng) -> Self {
        Self(random_code(generator, PLAYER_KEY_LENGTH))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash::of(&self.0)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Key(..)")
    }
}

/// The SHA-256 of a player's or a host's key. Keys are long and random, so it needs no salt or stretching.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeyHash([u8; 32]);

impl KeyHash {
    /// Case, and white space at either end, make no difference.
    pub fn of(typed: &str) -> Self {
        Self(Sha256::digest(typed.trim().to_ascii_uppercase()).into())
    }

    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for KeyHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("KeyHash(..)")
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
        let codes: HashSet<_> = (0..5000).map(|_| random_code(&mut generator, 6)).collect();
        assert!(codes.len() > 4990);
        for code in &codes {
            assert_eq!(code.len(), 6);
            assert!(!code.contains(|character| "AEIOUY01L5S8B".contains(character)), "{code}");
            assert!(["FCK", "KKK", "XXX", "666"].iter().all(|rude| !code.contains(rude)), "{code}");
        }
    }

    #[test]
    fn a_key_may_be_typed_in_any_case() {
        let (key, other) = (Key::generate(&mut rand::rng()), Key::generate(&mut rand::rng()));
        assert_eq!(key.as_str().len(), 20);
        assert_eq!(KeyHash::of(&format!(" {}\n", key.as_str().to_lowercase())), key.hash());
        assert_ne!(other.hash(), key.hash());
    }

    /// Any other hash would lock everyone out of what is already stored.
    #[test]
    fn the_hash_is_sha_256_of_the_capitals() {
        assert_eq!(KeyHash::of("abc").as_bytes()[..6], [0xb5, 0xd4, 0x04, 0x5c, 0x3f, 0x46]);
    }

    #[test]
    fn debug_output_shows_neither_key_nor_hash() {
        let key = Key::generate(&mut rand::rng());
        assert_eq!(format!("{key:?} {:?}", key.hash()), "Key(..) KeyHash(..)");
    }
}

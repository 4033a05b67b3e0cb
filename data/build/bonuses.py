"""Packs the spoken triples, and the pairs that pairs.txt has no room for, into a hash table.

`src/finder/bonuses.rs` reads it, and README.md gives the format.
"""

import math
import struct
from collections.abc import Iterator

import sources
from sources import START, Speech

BUCKETS, SLOTS = 210_000, 8
# A slot's low bits count steps of cost, and the others are a fingerprint.
STEP, STEP_BITS, FINGERPRINT_BITS = 40, 3, 13
# The chance given to the start of a phrase when runs compete for room. Sphinx gives it none.
START_CHANCE = 0.1
MASK = (1 << 64) - 1


def hash_word(word: str) -> int:
    """The same as `hash_word` in `src/words/hash.rs`."""
    bits = 0xCBF29CE484222325
    for byte in word.encode("ascii"):
        bits = (bits ^ byte) * 0x100000001B3 & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


def runs(words: set[str], speech: Speech, kept_pairs: set[sources.Pair]) -> Iterator[tuple[int, float, float]]:
    """Yield each run's hash, its chance, and how many times likelier its last word is than by backing off."""
    hashes = {word: hash_word(word) for word in (words | {START}) - set(sources.own("sensitive.txt"))}
    excluded = {tuple(line.split()) for line in sources.own("excluded-pairs.txt")}
    alone = speech.words | {START: START_CHANCE}
    pairs = {
        pair: chance
        for pair, chance in speech.pairs.items()
        if pair[0] in hashes and pair[1] in hashes and pair not in excluded
    }
    for (first, second), chance in pairs.items():
        if (first, second) not in kept_pairs:
            lift = chance / (speech.backoffs[first] * alone[second])
            yield (3 * hashes[first] + hashes[second]) & MASK, alone[first] * chance, lift
    for first, second, third, chance in speech.triples:
        if (opening := pairs.get((first, second))) and (closing := pairs.get((second, third))):
            lift = chance / (speech.pair_backoffs[first, second] * closing)
            yield (9 * hashes[first] + 3 * hashes[second] + hashes[third]) & MASK, alone[first] * opening * chance, lift


def table(words: set[str], speech: Speech, kept_pairs: set[sources.Pair]) -> bytes:
    buckets: list[list[tuple[float, int]]] = [[] for _ in range(BUCKETS)]
    for hashed, chance, lift in runs(words, speech, kept_pairs):
        bonus = 100 * math.log10(lift)
        steps = min(round(bonus / STEP), (1 << STEP_BITS) - 1)
        if steps > 0:
            # The root is taken because puzzles lean to rarer words than speech does.
            worth = math.sqrt(chance) * bonus
            buckets[hashed % BUCKETS].append((worth, hashed >> (64 - FINGERPRINT_BITS) << STEP_BITS | steps))
    packed = bytearray()
    for bucket in buckets:
        slots = [slot for _, slot in sorted(bucket, reverse=True)] + [0] * SLOTS
        packed += struct.pack(f"<{SLOTS}H", *slots[:SLOTS])
    return bytes(packed)

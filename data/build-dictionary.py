#!/usr/bin/env python3
"""Rebuild the files in dictionary/ from pinned packages and the lists in this folder.

Needs Python 3.10+, pip, npm, apt-get and dpkg-deb. See README.md, which also gives the formats.
"""

import math
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent / "build"))

import bonuses
import chances
import sources
import tiers

# Pairs are rounded to this, so that many can share one number.
PAIR_STEP = 10


def cost(chance: float) -> int:
    return round(-100 * math.log10(chance))


def write(name: str, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    (sources.DATA / "dictionary" / name).write_bytes(text.encode("ascii"))
    print(f"{name}: {len(text.splitlines()):,} lines, {len(text):,} bytes")


def word_lines(words: Iterable[str], tier_of: dict[str, int], chance_of: dict[str, float]) -> list[str]:
    def place(word: str) -> tuple[int, bool, int, str, str]:
        # The server binary-searches by length, and lists matches in the order that it finds them.
        tier, key = tier_of[word], word.replace("'", "")
        return len(word), tier == tiers.NAME_TIER, 0 if tier == 1 else cost(chance_of[word]), key, word

    return [f"{word} {tier_of[word]} {cost(chance_of[word]):03}" for word in sorted(words, key=place)]


def pair_lines(sequels: dict[str, chances.Sequel], chance_of: dict[str, float]) -> Iterable[str]:
    for first, sequel in sorted(sequels.items()):
        by_cost = defaultdict(list)
        for second, extra in sorted(sequel.extras.items()):
            rounded = round(cost(extra + sequel.backoff * chance_of[second]) / PAIR_STEP) * PAIR_STEP
            # The server's search counts on a pair being cheaper than backing off.
            if rounded < cost(sequel.backoff) + cost(chance_of[second]):
                by_cost[rounded].append(second)
        if by_cost:
            groups = [f"{rounded} {' '.join(words)}" for rounded, words in sorted(by_cost.items())]
            yield f"{first} {cost(sequel.backoff)} {cost(sequel.end)} {' '.join(groups)}"


def check_familiar(tier_of: dict[str, int]) -> None:
    familiar = sources.own("familiar.txt")
    if missing := [word for word in familiar if tier_of.get(word, tiers.NAME_TIER) == tiers.NAME_TIER]:
        sys.exit(f"familiar.txt: not in the dictionary: {' '.join(missing)}")
    if familiar != sorted(set(familiar), key=lambda word: (len(word), word)):
        sys.exit("familiar.txt: must be one word a line, by length then alphabet")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources.download(folder)
        counts, speech = sources.written_counts(folder), sources.speech(folder)
        compounds = sources.compounds(folder)
        tier_of = tiers.build(folder, counts, speech)
    check_familiar(tier_of)

    chance_of = chances.of_words(tier_of, counts, speech)
    write("words.txt", word_lines((word for word in tier_of if "'" not in word), tier_of, chance_of))
    write("contractions.txt", word_lines((word for word in tier_of if "'" in word), tier_of, chance_of))
    sequels = chances.of_pairs(chance_of, speech, compounds)
    write("pairs.txt", pair_lines(sequels, chance_of))
    kept_pairs = {(first, second) for first, sequel in sequels.items() for second in sequel.extras}
    size = (sources.DATA / "dictionary/bonuses.bin").write_bytes(bonuses.table(set(tier_of), speech, kept_pairs))
    print(f"bonuses.bin: {size:,} bytes")


if __name__ == "__main__":
    main()

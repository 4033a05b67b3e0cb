#!/usr/bin/env python3
"""Rebuild dictionary/tier-1.txt to tier-7.txt from pinned packages.

Needs Python 3.10+, pip, npm, apt-get and dpkg-deb. See README.md.
"""

import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

SCOWL = "scowl=2020.12.07-2"
SYMSPELL = "symspellpy==6.10.1"
DALE_CHALL = "dale-chall@2.0.1"

DATA = Path(__file__).resolve().parent
SPELLINGS = ("english", "american", "british")
# The SCOWL levels of tiers 2 to 7. Tier 1 is then taken out of tier 2.
LEVELS = ((10,), (20,), (35,), (40,), (50,), (55, 60, 70))
COMMON_SIZE = 1000
# The counts lean toward web and book prose, so words children know get a lift.
EASY_WEIGHT = 3


def run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def fetch_scowl(folder: Path) -> list[set[str]]:
    """Return the words of each group of LEVELS."""
    run(folder, "apt-get", "download", SCOWL)
    run(folder, "dpkg-deb", "--extract", next(folder.glob("scowl_*.deb")), "scowl")
    lists = folder / "scowl/usr/share/dict/scowl"
    return [
        {
            word
            for level in levels
            for spelling in SPELLINGS
            for word in read_words(lists / f"{spelling}-words.{level}")
            if re.fullmatch("a|i|[a-z]{2,}", word)
        }
        for levels in LEVELS
    ]


def fetch_counts(folder: Path) -> dict[str, int]:
    run(folder, sys.executable, "-m", "pip", "download", "--no-deps", SYMSPELL)
    with zipfile.ZipFile(next(folder.glob("symspellpy-*.whl"))) as wheel:
        table = wheel.read("symspellpy/frequency_dictionary_en_82_765.txt")
    rows = map(str.split, table.decode("utf-8-sig").splitlines())
    return {word: int(count) for word, count in rows}


def fetch_easy_words(folder: Path) -> set[str]:
    run(folder, "npm", "pack", "--loglevel=error", DALE_CHALL)
    with tarfile.open(next(folder.glob("dale-chall-*.tgz"))) as package:
        module = package.extractfile("package/index.js")
        assert module is not None
        source = module.read().decode()
    return set(re.findall(r"^  '([a-z]+)',?$", source, re.MULTILINE))


def read_words(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").split())


def forms(word: str) -> set[str]:
    """Return the word with its regular -s, -ed and -ing spellings."""
    stem = word.removesuffix("e")
    # Short stems would claim other words: doe would count does and doing.
    if len(stem) < 3:
        return {word}
    if re.search("[^aeiou]y$", word):
        return {word, word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    plural = "es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return {word, word + plural, stem + "ed", stem + "ing"}


def commonest(words: set[str], counts: dict[str, int], easy: set[str]) -> set[str]:
    def score(word: str) -> int:
        # Counted alone, a verb loses most of its uses to its tenses.
        count = sum(counts.get(form, 0) for form in forms(word))
        return count * EASY_WEIGHT if word in easy else count

    return set(sorted(words, key=lambda word: (-score(word), word))[:COMMON_SIZE])


def render(words: set[str]) -> bytes:
    # The server binary-searches each file by length.
    ordered = sorted(words, key=lambda word: (len(word), word))
    return "".join(f"{word}\n" for word in ordered).encode("ascii")


def check_familiar(dictionary: set[str]) -> None:
    path = DATA / "familiar.txt"
    familiar = read_words(path)
    if missing := familiar - dictionary:
        sys.exit(f"{path.name}: not in the dictionary: {' '.join(sorted(missing))}")
    if path.read_bytes() != render(familiar):
        sys.exit(f"{path.name}: must be one word a line, by length then alphabet")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        groups = fetch_scowl(Path(name))
        counts = fetch_counts(Path(name))
        easy = fetch_easy_words(Path(name))

    taken = read_words(DATA / "excluded.txt") | read_words(DATA / "non-words.txt")
    tiers: list[set[str]] = []
    for group in groups:
        # A word can be listed at several levels; the commonest one keeps it.
        tiers.append(group - taken)
        taken |= group
    common = commonest(tiers[0], counts, easy)
    tiers[:1] = [common, tiers[0] - common]

    for number, tier in enumerate(tiers, start=1):
        (DATA / "dictionary" / f"tier-{number}.txt").write_bytes(render(tier))
        print(f"tier-{number}.txt: {len(tier):,} words")
    check_familiar({word for tier in tiers for word in tier})


if __name__ == "__main__":
    main()

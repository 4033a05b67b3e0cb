"""Decides which words there are, and sorts them into tiers."""

import re
from pathlib import Path

import sources

# The SCOWL levels of tiers 2 to 7. Tier 1 is then taken out of tier 2.
LEVELS = ((10,), (20,), (35,), (40,), (50,), (55, 60, 70))
COMMON_SIZE = 1000
# The counts lean toward web and book prose, so words children know get a lift.
EASY_WEIGHT = 3
MODERN_TIER = 4
NAME_TIER = 8
NAME_LEVELS = (10, 35, 40, 50, 60, 70)
# A possessive is kept for this many of the commonest words and names that have one.
POSSESSIVES = 9000
# SCOWL files these among its possessives, or not at all.
MORE_CONTRACTIONS = """
    c'mon he's here's how's it's let's she's that's there'd there'll there's this'll
    what'd what'll what're what's when's where'd where's who's why's
""".split()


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


def commonest(words: set[str], counts: dict[str, int], easy: set[str]) -> list[str]:
    def score(word: str) -> int:
        # Counted alone, a verb loses most of its uses to its tenses.
        count = sum(counts.get(form, 0) for form in forms(word))
        return count * EASY_WEIGHT if word in easy else count

    return sorted(words, key=lambda word: (-score(word), word))[:COMMON_SIZE]


def build(folder: Path, counts: dict[str, int], speech: sources.Speech) -> dict[str, int]:
    """Return the tier of every word, name and form with an apostrophe."""
    unwanted = {*sources.own("excluded.txt"), *sources.own("non-words.txt")}
    tiers: dict[str, int] = {}

    def add(words: list[str], tier: int) -> None:
        # A word can be listed at several levels; the commonest one keeps it.
        for word in words:
            if word.split("'")[0] not in unwanted:
                tiers[word] = min(tier, tiers.get(word, tier))

    for tier, levels in enumerate(LEVELS, start=2):
        listed = sources.scowl(folder, ["words"], levels)
        add([word for word in listed if re.fullmatch("a|i|[a-z]{2,}", word)], tier)
    add(commonest({word for word in tiers if tiers[word] == 2}, counts, sources.easy_words(folder)), 1)
    add(sources.own("modern-words.txt"), MODERN_TIER)

    # Capitals inside a name, or too few letters, are the marks of an abbreviation.
    capitalised = sources.scowl(folder, ["upper", "proper-names"], NAME_LEVELS)
    names = [name.lower() for name in capitalised if re.fullmatch("(Ma?c|O')?[A-Z][a-z]{2,}", name)]
    add([name for name in names if name in counts or name in speech.words], NAME_TIER)
    add(sources.own("modern-names.txt"), NAME_TIER)

    contractions = [word.lower() for word in sources.scowl(folder, ["contractions"], (10, 35, 40, 50, 60))]
    add([word for word in contractions if word.count("'") == 1], NAME_TIER)
    add(MORE_CONTRACTIONS, NAME_TIER)
    listed = capitalised | sources.scowl(folder, ["words"], (10, 20, 35, 40, 50))
    owners = {word[:-2].lower() for word in listed if re.fullmatch("[A-Za-z]+'s", word)} & tiers.keys()
    owners -= set(sources.own("sensitive.txt"))
    # SCOWL also has the likes of if's and an's.
    owners = {word for word in owners if len(word) > 2 or f"{word}'s" in speech.words}
    ranked = sorted(owners, key=lambda word: (-speech.words.get(word, 0), word))
    add([f"{word}'s" for word in ranked[:POSSESSIVES]], NAME_TIER)

    # Whatever else the everyday phrases need, such as the razzle of razzle dazzle.
    needed = {word for phrase in sources.own("phrases.txt") for word in sources.words_of(phrase)}
    add(list(needed - tiers.keys()), NAME_TIER)
    return tiers

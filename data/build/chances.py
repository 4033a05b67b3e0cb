"""Estimates how likely each word is, alone and after another."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import sources
from sources import END, START, Speech
from tiers import NAME_TIER, forms

# The sources' shares in a word's own chance.
WRITTEN, SPOKEN, LISTED, FAMILIAR = 0.3, 0.4, 0.25, 0.05
# One sighting in the phrases says little about a word.
FIRST_SIGHTING_DISCOUNT = 0.75
# A word that no source counts is as likely as its tier suggests.
FLOORS = {1: 3e-7, 2: 3e-7, 3: 3e-7, 4: 1.5e-7, 5: 9e-8, 6: 3e-8, 7: 6e-9, NAME_TIER: 3e-8}
# The count of an obscure word is mostly that of a name or an abbreviation with the same letters.
DISCOUNTS = {5: 0.5, 6: 0.2, 7: 0.05, NAME_TIER: 0.3}
# The web would otherwise put the sensitive words on the second page of every search.
SENSITIVE_CEILING = 2e-7

# The most that speech and WordNet's compounds may say about what follows a word.
SPOKEN_PAIRS, COMPOUND_PAIRS = 0.8, 0.15
# With this many compounds, a word gets half of COMPOUND_PAIRS.
HALF_TRUSTED_COMPOUNDS = 10
# Witten-Bell smoothing: the more different words follow one in the phrases, the likelier is a new one.
NOVELTY = 1.5
# The chance that a phrase ends after a word, and how many sightings in the phrases that guess is worth.
USUAL_END, END_SIGHTINGS = 0.4, 3
KEPT_PAIRS = 280_000


@dataclass
class Sequel:
    """What comes after a word."""

    # What each of these words gets on top of its back-off share.
    extras: dict[str, float]
    # Any word has this share of its own chance.
    backoff: float
    end: float


def listed_pairs() -> dict[str, Counter[str]]:
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    for words in map(sources.words_of, sources.own("phrases.txt")):
        for first, second in zip([START, *words], [*words, END]):
            pairs[first][second] += 1
    return pairs


def of_words(tiers: dict[str, int], counts: dict[str, int], speech: Speech) -> dict[str, float]:
    # A word is credited once for each word that it follows, so "york" gains little from "new york".
    listed = Counter(word for following in listed_pairs().values() for word in following if word != END)
    familiar, sensitive = set(sources.own("familiar.txt")), set(sources.own("sensitive.txt"))
    written_total, listed_total = sum(counts.values()), listed.total()
    chances = {}
    for word, tier in tiers.items():
        counted = WRITTEN * counts.get(word, 0) / written_total + SPOKEN * speech.words.get(word, 0)
        chance = counted * (1 if "'" in word else DISCOUNTS.get(tier, 1)) + FLOORS[tier]
        chance += LISTED * max(0, listed[word] - FIRST_SIGHTING_DISCOUNT) / listed_total
        chance += FAMILIAR * (word in familiar) / len(familiar)
        chances[word] = min(chance, SENSITIVE_CEILING) if word in sensitive else chance
    total = math.fsum(chances.values())
    return {word: chance / total for word, chance in chances.items()}


def compound_pairs(compounds: list[tuple[str, list[str]]], known: set[str]) -> dict[str, dict[str, float]]:
    """Return the pairs in the compounds, with those of nouns in the plural and of verbs in -ing."""
    pairs: dict[str, dict[str, float]] = defaultdict(dict)
    for part, words in compounds:
        if len(words) < 2 or not known.issuperset(words):
            continue
        for first, second in zip(words, words[1:]):
            pairs[first][second] = 1
        if part == "noun":
            for plural in forms(words[-1]) & known:
                if plural.endswith("s"):
                    pairs[words[-2]].setdefault(plural, 0.5)
        if part == "verb":
            for form in (forms(words[0]) | {words[0] + "ing", words[0] + words[0][-1] + "ing"}) & known:
                if form.endswith("ing"):
                    pairs[form][words[1]] = 1
    return pairs


def of_pairs(
    chances: dict[str, float], speech: Speech, compounds: list[tuple[str, list[str]]]
) -> dict[str, Sequel]:
    known = chances.keys() - set(sources.own("sensitive.txt"))
    spoken: dict[str, dict[str, float]] = defaultdict(dict)
    for (first, second), chance in speech.pairs.items():
        extra = chance - speech.backoffs[first] * speech.words[second]
        if extra > 0 and second in known:
            spoken[first][second] = extra
    joined, listed = compound_pairs(compounds, known), listed_pairs()

    sequels = {}
    for word in [START, *known]:
        extras = Counter({second: SPOKEN_PAIRS * extra for second, extra in spoken[word].items()})
        compound_total = sum(joined[word].values()) + HALF_TRUSTED_COMPOUNDS
        for second, weight in joined[word].items():
            extras[second] += COMPOUND_PAIRS * weight / compound_total

        sightings = {second: count for second, count in listed[word].items() if second in known}
        novelty = NOVELTY * (len(listed[word]) + 1)
        total = sum(sightings.values()) + novelty
        extras = Counter({second: extra * novelty / total for second, extra in extras.items()})
        for second, count in sightings.items():
            extras[second] += count / total

        end = end_chance(word, speech, listed[word])
        extras = {second: extra * (1 - end) for second, extra in extras.items()}
        sequels[word] = Sequel(extras, 1 - end - math.fsum(extras.values()), end)

    for first, second in map(str.split, sources.own("excluded-pairs.txt")):
        if first in sequels:
            sequels[first].extras.pop(second, None)
    prune(sequels, chances, listed)
    return sequels


def end_chance(word: str, speech: Speech, listed: Counter[str]) -> float:
    usual = speech.words[END]
    spoken = speech.pairs.get((word, END), speech.backoffs.get(word, 1) * usual)
    # A puzzle ends far sooner than a sentence, so only the word's leaning carries over.
    guess = min(2 * USUAL_END, USUAL_END * math.sqrt(spoken / usual))
    return (listed[END] + guess * END_SIGHTINGS) / (listed.total() + END_SIGHTINGS)


def prune(sequels: dict[str, Sequel], chances: dict[str, float], listed: dict[str, Counter[str]]) -> None:
    """Keep the pairs that tell the most, and give the chance of the others to the back-off."""
    ranked = []
    for first, sequel in sequels.items():
        # Puzzles lean to rarer words than speech does.
        weight = chances.get(first, 1) ** 0.8
        for second, extra in sequel.extras.items():
            gain = weight * extra * math.log1p(extra / (sequel.backoff * chances[second]))
            ranked.append((second in listed[first], gain, first, second))
    for _, _, first, second in sorted(ranked, reverse=True)[KEPT_PAIRS:]:
        sequels[first].backoff += sequels[first].extras.pop(second)

"""A made-up language whose word categories are known: a word's tag is its first letter."""

from functools import cache
from random import Random

from lattice import Corpus

SIZES = {"d": 3, "p": 4, "i": 5, "a": 40, "v": 80, "n": 200}
PATTERNS = ["dnvdn", "pvdan", "pvdnidn", "danv", "pv"]


@cache
def planted(sentences=3000):
    """Words are drawn by Zipf's law, and their endings say nothing."""
    random = Random(0)
    weights = {tag: [1 / rank for rank in range(1, size + 1)] for tag, size in SIZES.items()}

    def word(tag):
        return f"{tag}{random.choices(range(SIZES[tag]), weights[tag])[0]}"

    return Corpus.of([word(tag) for tag in random.choice(PATTERNS)] for _ in range(sentences))


def tags_of(words):
    return {word: word[0] for word in words}

"""The sentences as the search sees them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

# Parsing for the likelihood is cubic, and the weights of longer sentences would underflow.
LONGEST_SENTENCE = 120
# More draws than this add little but time.
MOST_DRAWS = 5_000
# A list written by hand, or with its repeats removed, may still hold a few.
DISTINCT_SHARE = 0.97
# That fewer sentences than this all differ may well be chance.
FEWEST_DISTINCT = 10


@dataclass(frozen=True)
class Sample:
    """Strings of terminal symbols, none empty.

    The likelihood is that of `counts`. The grammar must derive the `others` too, and none of
    `negative`. `distinct` says that repeats seem to have been removed.
    """

    counts: Mapping[str, int]
    others: Sequence[str] = ()
    negative: Sequence[str] = ()
    distinct: bool = False

    @staticmethod
    def of(counts: Mapping[str, int], negative: Sequence[str] = (), seed: int = 0) -> "Sample":
        """The sample of some counted sentences, less those over `LONGEST_SENTENCE`.

        The order in which they came makes no difference.
        """
        sentences = sorted([s for s in counts if 0 < len(s) <= LONGEST_SENTENCE], key=shortlex)
        repeats = [counts[sentence] for sentence in sentences]
        distinct = len(sentences) >= max(FEWEST_DISTINCT, DISTINCT_SHARE * sum(repeats))
        kept = Counter(dict(zip(sentences, repeats, strict=True)))
        if sum(repeats) > MOST_DRAWS:
            kept = Counter(Random(seed).sample(sentences, MOST_DRAWS, counts=repeats))
        others = [sentence for sentence in sentences if sentence not in kept]
        return Sample(kept, others, [sentence for sentence in negative if sentence], distinct)


def shortlex(sentence: str) -> tuple[int, str]:
    """Sorts by length, then alphabetically."""
    return len(sentence), sentence

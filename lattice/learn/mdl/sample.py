"""The sentences as the search sees them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from random import Random

from lattice.learn.mdl import settings
from lattice.learn.mdl.noise import as_mistakes


@dataclass(frozen=True)
class Sample:
    """Strings of terminal symbols, none empty.

    The likelihood is that of `counts`. The grammar must derive the `others` too, and none of
    `negative`. `distinct` says that repeats seem to have been removed, and `is_tiny` that
    the search is over sooner than it could be compiled. A sentence in `noise` need not be derived:
    it may be a mistake, which has the probability given there. The `suspects` look like mistakes.
    """

    counts: Mapping[str, int]
    others: Sequence[str] = ()
    negative: Sequence[str] = ()
    distinct: bool = False
    is_tiny: bool = False
    noise: Mapping[str, float] = field(default_factory=dict)
    suspects: frozenset[str] = frozenset()

    @staticmethod
    def of(counts: Mapping[str, int], negative: Sequence[str] = (), seed: int = 0) -> "Sample":
        """The sample of some counted sentences, less those over `LONGEST_SENTENCE`.

        The order in which they came makes no difference.
        """
        usable = [s for s in counts if 0 < len(s) <= settings.LONGEST_SENTENCE]
        sentences = sorted(usable, key=lambda sentence: (len(sentence), sentence))
        repeats = [counts[sentence] for sentence in sentences]
        distinct = len(sentences) >= max(
            settings.FEWEST_DISTINCT, settings.DISTINCT_SHARE * sum(repeats)
        )
        kept = Counter(dict(zip(sentences, repeats, strict=True)))
        if sum(repeats) > settings.MOST_DRAWS:
            kept = Counter(Random(seed).sample(sentences, settings.MOST_DRAWS, counts=repeats))
        others = [sentence for sentence in sentences if sentence not in kept]
        cuts = sum([len(sentence) ** 3 // 6 for sentence in (*sentences, *negative)])
        is_tiny = sum(repeats) < settings.HANDFUL and cuts <= settings.HANDFUL_CUTS
        return Sample(kept, others, list(filter(None, negative)), distinct, is_tiny)

    def with_noise(self) -> "Sample":
        """The same sample, of which a few sentences are taken to be mistakes."""
        typical, mistaken = as_mistakes(self.counts)
        mistaken *= settings.MISTAKE_RATE
        noise = dict(zip(self.counts, mistaken.tolist(), strict=True))
        suspects = frozenset(compress(self.counts, mistaken > settings.SUSPECT_ODDS * typical))
        return replace(self, others=(), noise=noise, suspects=suspects)

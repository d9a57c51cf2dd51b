"""The oracle as the phrase learner sees it: asked about sequences of tokens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from lattice.budget import Budget
from lattice.learn.queries import settings
from lattice.learn.queries.tokens.lexicon import JUNK, SAMPLE, SPECIAL, Lexicon
from lattice.oracles.oracle import Oracle
from lattice.tokens import Sentence

Bigram = tuple[str, str]


class Teacher(Oracle):
    """Spells each sequence of tokens, asks `oracle`, and keeps count of the bigrams.

    A sequence that the lexicon cannot spell is no sentence.
    """

    def __init__(self, oracle: Oracle, budget: Budget, lexicon: Lexicon) -> None:
        super().__init__(oracle.judge)
        self.budget, self.lexicon = budget, lexicon
        self.closers = lexicon.closers
        self.brackets = {*self.closers, *self.closers.values()}
        self.accepted: list[Sentence] = []
        self.is_limited = oracle.max_queries is not None or budget.seconds_left is not None
        self._oracle = oracle
        self._seen: set[Bigram] = set()
        self._failures: Counter[Bigram] = Counter()
        self._tried: dict[tuple[Bigram, ...], Sentence] = {}
        self._ngrams: set[Sentence] = set()
        self._has_text = any(map(lexicon.is_text, lexicon.classes))
        self._refuses_junk = False
        self._endings: dict[str, bool] = {}
        self._fuse = cache(self._run_together)

    def ask(self, sentences: Iterable[Sentence]) -> list[bool]:
        """Whether each is a sentence."""
        sentences = list(sentences)
        if new := [s for s in dict.fromkeys(sentences) if s not in self.answers]:
            self.budget.check(len(new))
            texts = list(map(self.lexicon.spell, new))
            verdicts = iter(self._oracle.ask(text for text in texts if text is not None))
            for sentence, text in zip(new, texts, strict=True):
                self.record(sentence, text is not None and next(verdicts))
        return [self.answers[sentence] for sentence in sentences]

    def record(self, sentence: Sentence, accepted: bool) -> None:
        """Note an answer. A rejection counts against a lone bigram that no sentence has had."""
        self.answers[sentence] = accepted
        unseen = self.unseen(sentence)
        if accepted:
            self.accepted += [sentence] * (SAMPLE not in "".join(sentence))
            self._ngrams.update(_ngrams(sentence))
            self._seen.update(bigram for bigram in unseen if not self._fuse(*bigram))
        elif len(unseen) == 1:
            self._failures.update(unseen)

    def _run_together(self, token: str, following: str) -> bool:
        return bool(following and self._endings.get(token)) or self.lexicon.fuse(token, following)

    def is_distinct(self, sentence: Sentence) -> bool:
        """Whether no two of its tokens run together, as two names do with nothing between them."""
        return not any(self._fuse(*bigram) for bigram in self.unseen(sentence))

    def observe(self, seeds: Sequence[Sentence]) -> None:
        """Take the seeds for sentences, and find any mark after which nothing is read."""
        for seed in seeds:
            self.answers[seed] = True
            self._seen |= self.unseen(seed)
            self._ngrams.update(_ngrams(seed))
        for seed in filter(None, () if self.lexicon.is_verbatim else seeds):
            if not self._endings.get(seed[-1]) and not seed[-1].startswith(SPECIAL):
                self._endings[seed[-1]] = seed[-1] in ";." and self((*seed, JUNK + SAMPLE))
        if not self.lexicon.is_verbatim and not self._has_text:
            open_ended = [seed for seed in seeds if seed and not self._endings.get(seed[-1])]
            trials = [(*seed, JUNK + SAMPLE) for seed in open_ended[: settings.SEEDS_SEARCHED]]
            self._refuses_junk = bool(trials) and not any(self.ask(trials[-settings.TRIALS :]))
        self._fuse.cache_clear()

    def confirms(self, seed: Sentence) -> bool:
        """Whether the oracle really accepts a seed. Of a large sample, not all were asked."""
        self.answers[seed] = not self.lexicon.is_verbatim or self._oracle(seed)
        return self.answers[seed]

    def unseen(self, sentence: Sentence) -> set[Bigram]:
        """Its bigrams that are in no accepted sentence. The empty token stands for either end."""
        return set(pairwise(("", *sentence, ""))) - self._seen

    def is_known(self, left: Sentence, middle: Sentence, right: Sentence) -> bool:
        """Whether these, in a row, meet in bigrams that accepted sentences have."""
        return self._seen.issuperset(_junctions(left, middle, right))

    def is_untried(self, left: Sentence, middle: Sentence, right: Sentence) -> bool:
        """Whether to ask about these in a row: not if the last with the same junctions failed."""
        junctions = _junctions(left, middle, right)
        if junctions in self._tried and self.answers.get(self._tried[junctions]) is False:
            return False
        self._tried[junctions] = left + middle + right
        return True

    def novelty(self, sentence: Sentence) -> int:
        """2 if it has a bigram that no accepted sentence has, 1 if it has such a trigram, or 0."""
        if not self._ngrams.issuperset(pairwise(("", *sentence, ""))):
            return 2
        return not self._ngrams.issuperset(_ngrams(sentence))

    def is_sure(self, sentence: Sentence) -> bool:
        """Whether it is accepted with other strings for its classes, and not only by chance."""
        known = [self.lexicon.classes.get(token) for token in sentence]
        for turn in range(max((len(c.extremes) for c in known if c), default=0)):
            others = {
                n: c.extremes[turn] + SAMPLE for n, c in enumerate(known) if c and c.extremes[turn:]
            }
            singly = ((*sentence[:n], text, *sentence[n + 1 :]) for n, text in others.items())
            together = tuple(others.get(n, token) for n, token in enumerate(sentence))
            if not self(together) and not all(map(self, singly)):
                return False
        return not self.is_swallowed(sentence, range(len(sentence))) and self._is_read(sentence)

    def _is_read(self, sentence: Sentence) -> bool:
        """False if junk may follow it, as when a parser gives up early for some other reason."""
        is_ended = bool(sentence and self._endings.get(sentence[-1]))
        return not self._refuses_junk or is_ended or not self((*sentence, JUNK + SAMPLE))

    def is_swallowed(self, sentence: Sentence, places: Iterable[int], surely: bool = False) -> bool:
        """Whether the token in any of these places is only a part of some free text.

        Unless `surely`, this is asked only of a language whose seeds have such text.
        """
        lexicon, junk = self.lexicon, JUNK + SAMPLE
        return (self._has_text or (surely and not lexicon.is_verbatim)) and any(
            self((*sentence[:n], junk, sentence[n], junk, *sentence[n + 1 :]))
            for n in places
            if not (lexicon.is_text(sentence[n]) or lexicon.is_blank(sentence[n]))
        )

    def is_plausible(self, left: Sentence, middle: Sentence, right: Sentence) -> bool:
        """Whether to ask about these in a row: not if they meet in a bigram that keeps failing."""
        return self.stay_apart(left, middle, right) and all(
            bigram in self._seen or self._failures[bigram] < settings.BIGRAM_FAILURES
            for bigram in _junctions(left, middle, right)
        )

    def stay_apart(self, left: Sentence, middle: Sentence, right: Sentence) -> bool:
        """Whether these, in a row, do not run together where they meet."""
        junctions = _junctions(left, middle, right)
        return not any(bigram not in self._seen and self._fuse(*bigram) for bigram in junctions)

    def balanced_ends(self, symbols: Sequence[object], start: int) -> Iterator[int]:
        """Each end, from `start` on, at which the brackets since `start` are paired."""
        yield start
        expected: list[str] = []
        for end in range(start, len(symbols)):
            symbol = symbols[end]
            if isinstance(symbol, str) and symbol in self.brackets:
                if symbol in self.closers:
                    expected.append(self.closers[symbol])
                elif not expected or expected.pop() != symbol:
                    return
            if not expected:
                yield end + 1


def _junctions(left: Sentence, middle: Sentence, right: Sentence) -> tuple[Bigram, ...]:
    before, after = left[-1] if left else "", right[0] if right else ""
    return ((before, middle[0]), (middle[-1], after)) if middle else ((before, after),)


def _ngrams(sentence: Sentence) -> Iterator[Sentence]:
    padded = ("", *sentence, "")
    return chain(pairwise(padded), zip(padded, sentence, padded[2:], strict=False))

"""Cutting a sentence that does not parse down to a short one that shows a single new thing.

This is delta debugging (Zeller and Hildebrandt 2002) around the token at which the parser fails.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lattice.learn.queries import settings
from lattice.learn.queries.phrases.hypothesis import EMPTY_CONTEXT, Hypothesis
from lattice.learn.queries.phrases.teacher import Teacher
from lattice.learn.queries.tokens.lexicon import SPECIAL
from lattice.tokens import Sentence

# The three parts of a candidate. Only where they meet can it have a new bigram.
Edit = tuple[Sentence, Sentence, Sentence]


def excerpts(teacher: Teacher, seed: Sentence) -> list[Sentence]:
    """A very long seed as several, each with a part of its longest list.

    Lists are ambiguous while they are being learnt, and take cubic time to parse.
    """
    found, pending = dict[Sentence, None](), [seed]
    while pending:
        seed = pending.pop()
        if len(seed) > settings.LONG_SENTENCE and (halves := _halves(teacher, seed)):
            pending += halves
        else:
            found[seed] = None
    return list(found)


def _halves(teacher: Teacher, seed: Sentence) -> list[Sentence]:
    """Two sentences that share out the items of one list, with or without a separator between."""
    starts = [0, *(at + 1 for at, token in enumerate(seed) if token in teacher.closers)]
    lists = (list(teacher.balanced_ends(seed, start)) for start in starts)
    cuts = max(lists, key=lambda cuts: (cuts[-1] - cuts[0]) * (len(cuts) - 1))
    middle = (cuts[0] + cuts[-1]) / 2
    nearest = sorted(pairwise(cuts[1:-1]), key=lambda pair: abs(pair[0] - middle))
    for cut, following in nearest[: settings.CUTS_TRIED]:
        first = seed[:cut] + seed[cuts[-1] :]
        for start in (cut, following) if following == cut + 1 else (cut,):
            second = seed[: cuts[0]] + seed[start:]
            if teacher(first) and teacher(second):
                return [first, second]
    return []


def reductions(hypothesis: Hypothesis, sentence: Sentence) -> list[Sentence]:
    """Ever shorter sentences that do not parse, beginning with the given one."""
    teacher, parser = hypothesis.teacher, hypothesis.parser
    chain, failure = [sentence], parser.failure(sentence)
    while failure is not None:
        for left, middle, right in _shorter(hypothesis, chain[-1], failure):
            shorter = left + middle + right
            is_short = len(chain[-1]) <= settings.SHORT_SENTENCE
            is_promising = is_short or teacher.is_untried(left, middle, right)
            if is_promising and teacher.is_distinct(shorter) and teacher(shorter):
                failure = parser.failure(shorter)
                if failure is not None and teacher.is_sure(shorter):
                    chain.append(shorter)
                    break
        else:
            break
    return chain


def _shorter(hypothesis: Hypothesis, sentence: Sentence, failure: int) -> Iterator[Edit]:
    """Candidates: first those whose bigrams are all known, and among them the shortest."""
    teacher, size = hypothesis.teacher, len(sentence)
    stride = 1 + size // settings.LONG_SENTENCE
    for offset in range(stride):
        ranked = []
        for left, middle, right in _edits(
            hypothesis, sentence, failure, range(offset, size, stride)
        ):
            is_known = teacher.is_known(left, middle, right)
            dropped = size - len(left) - len(right)
            is_omission = not middle and dropped <= settings.LONGEST_PART
            may_guess = size <= settings.SHORT_SENTENCE * (3 if is_omission else 1)
            if is_known or (may_guess and teacher.is_plausible(left, middle, right)):
                ranked.append((not is_known, len(left + middle + right), (left, middle, right)))
        teacher.budget.check(len(ranked) // 4)
        ranked.sort(key=lambda entry: entry[:2])
        yield from (edit for _, _, edit in ranked)


def _edits(
    hypothesis: Hypothesis, sentence: Sentence, failure: int, starts: Iterable[int]
) -> Iterator[Edit]:
    """A span dropped, replaced by one token or moved to another context; brackets dropped."""
    teacher, size = hypothesis.teacher, len(sentence)
    lexicon, is_short = teacher.lexicon, size <= settings.SHORT_SENTENCE
    classes = [(token,) for token in lexicon.classes if not lexicon.is_blank(token)][:2]
    singles = [form.example for form in hypothesis.distinct_forms() if len(form.example) == 1]
    fillers = list(dict.fromkeys([*classes[:1], *singles, *classes]))[: settings.FILLERS]
    outer = [slot.contexts[0] for slot in hypothesis.distinct_slots()[: settings.OUTER_CONTEXTS]]
    for start in starts:
        left, ends = sentence[:start], list(teacher.balanced_ends(sentence, start))
        if start and sentence[start - 1] in teacher.closers:
            yield left[:-1], sentence[start : ends[-1]], sentence[ends[-1] + 1 :]
        if size > settings.LONG_SENTENCE:
            near = bisect(ends, failure)
            ends = [start, *dict.fromkeys(ends[max(1, near - 3) : near + 3] + ends[1:][-3:])]
        for end in ends[1:]:
            if is_short or not start <= failure < end:
                yield left, (), sentence[end:]
                yield from (
                    (left, filler, sentence[end:]) for filler in fillers * (end > start + 1)
                )
            for before, after in dict.fromkeys([EMPTY_CONTEXT, *outer]):
                is_shorter = len(before) + end - start + len(after) < size
                if is_shorter and (is_short or start <= failure <= end):
                    moved = before, sentence[start:end], after
                    yield from [moved] * teacher.is_known(*moved)
        if is_short and sentence[start][1:] and sentence[start][0] != SPECIAL:
            # A keyword that only stands for a name is learnt later, as one more form of its slot.
            named = (
                left,
                (lexicon.also.get(sentence[start], SPECIAL + "Name"),),
                sentence[start + 1 :],
            )
            yield from [named] * teacher.is_known(*named)

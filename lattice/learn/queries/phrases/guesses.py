"""Strings near the hypothesis's own that may be sentences too, though no seed shows them.

Each kind of guess gets only so many queries, so the larger kinds come likeliest first.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from lattice.learn.queries import settings
from lattice.learn.queries.phrases.forms import Slot, example_of
from lattice.learn.queries.phrases.hypothesis import EMPTY_CONTEXT, Hypothesis
from lattice.learn.queries.tokens.lexicon import SPECIAL, TIGHT
from lattice.syntax.spans import Context
from lattice.tokens import Sentence

Guess = tuple[Context, Sentence]
# A side, and the token there, if any.
Neighbour = tuple[str, Sentence]


def splices(hypothesis: Hypothesis, sentences: Iterable[Sentence], most: int) -> Iterator[Guess]:
    """At random, a part of one sentence in the place of a part of another with a like neighbour.

    Only those are given whose trigrams have all been in sentences.
    """
    teacher, random = hypothesis.teacher, hypothesis.random
    parts: dict[Neighbour, dict[Sentence, None]] = {}
    hosts: dict[Neighbour, dict[Sentence, Context]] = {}
    for sentence in sorted(sentences, key=len):
        is_host = len(sentence) <= settings.LONGEST_HOST
        for start in range(min(len(sentence), settings.LONG_SENTENCE) + 1):
            window = sentence[start : start + settings.LONGEST_SPLICE]
            for size in teacher.balanced_ends(window, 0):
                part, end = window[:size], start + size
                before, after = sentence[start - 1 : start], sentence[end : end + 1]
                context = Context(sentence[:start], sentence[end:]) if is_host else None
                for key in (("left", before), ("right", after)):
                    parts.setdefault(key, {})[part] = None
                    if context is not None:
                        hosts.setdefault(key, {}).setdefault(part, context)
    pools = [(list(own.values()), list(parts[key])) for key, own in hosts.items()]
    most = min(most, sum(len(contexts) * len(strings) for contexts, strings in pools))
    weights = [len(contexts) for contexts, _ in pools]
    for contexts, strings in random.choices(pools, weights, k=most) if pools else ():
        context, string = random.choice(contexts), random.choice(strings)
        if not teacher.novelty(context.wrap(string)):
            yield context, string


def accepted_so_far(hypothesis: Hypothesis, longest: int) -> Iterator[Guess]:
    """The short sentences that the oracle has accepted along the way."""
    found = [sentence for sentence in hypothesis.teacher.accepted if len(sentence) <= longest]
    return ((EMPTY_CONTEXT, sentence) for sentence in sorted(found, key=len))


def lists(hypothesis: Hypothesis) -> Iterator[Guess]:
    """In each slot, two of its phrases in a row, with or without a comma between."""
    separators = _separators(hypothesis)
    for slot in hypothesis.distinct_slots():
        examples = sorted((form.example for form in slot.forms if form.example), key=len)
        some = [*examples[:1], *hypothesis.some(examples[1:], settings.VARIANTS)]
        for one, other in [*zip(some, some, strict=True), *pairwise(some)]:
            yield from ((slot.contexts[0], one + between + other) for between in separators)


def edited_forms(hypothesis: Hypothesis) -> Iterator[Guess]:
    """Each form with a part dropped, or doubled with or without a comma between."""
    separators = _separators(hypothesis)
    for context, part in _parts(hypothesis):
        if example := example_of(part):
            yield context, ()
            yield from ((context, example + between + example) for between in separators)


def _separators(hypothesis: Hypothesis) -> list[Sentence]:
    return [(",",), ()] if "," in tokens_of(hypothesis) else [()]


def other_phrases(hypothesis: Hypothesis) -> Iterator[Guess]:
    """Each form with a phrase in a gap, or in the place of a token."""
    parts = ((context, part) for context, part in _parts(hypothesis) if len(part) < 2)
    gaps = [context for context, part in parts if not any(isinstance(s, Slot) for s in part)]
    phrases = [form.example for form in hypothesis.distinct_forms()]
    return _likeliest_first(sorted(gaps, key=lambda gap: len(gap.left)), phrases)


def _parts(hypothesis: Hypothesis) -> Iterator[tuple[Context, Sequence[str | Slot]]]:
    """The short parts of the forms that part no brackets, the empty ones too."""
    for form in [f for f in hypothesis.forms if hypothesis.slots_of[f] and f.body[1:]]:
        for first in range(len(form.body) + 1):
            window = form.body[first : first + settings.LONGEST_PART]
            for size in hypothesis.teacher.balanced_ends(window, 0):
                yield form.around(first, first + size), window[:size]


def tokens_of(hypothesis: Hypothesis) -> list[str]:
    """The tokens that the forms use, other than brackets."""
    symbols = dict.fromkeys(symbol for form in hypothesis.forms for symbol in form.body)
    return [s for s in symbols if isinstance(s, str) and s not in hypothesis.teacher.brackets]


def old_tokens(hypothesis: Hypothesis, examples: Iterable[Sentence]) -> Iterator[Guess]:
    """Each token of the forms in the place of each token of the examples, and in each gap."""
    contexts = [context for context, _ in _places(hypothesis, examples)]
    return _likeliest_first(contexts, [(token,) for token in tokens_of(hypothesis)])


def new_tokens(
    hypothesis: Hypothesis, examples: Iterable[Sentence], tokens: Sequence[str]
) -> Iterator[Guess]:
    """Of the tokens that no form has, each mark where a mark stands and each word elsewhere."""
    used = set(tokens_of(hypothesis))
    tokens = [token for token in tokens if token not in used]
    words = [(token,) for token in tokens if token.isidentifier()]
    marks = [(token,) for token in tokens if not token.isidentifier()]
    for context, standing in _places(hypothesis, examples):
        is_mark = bool(standing) and not (standing.isidentifier() or standing.startswith(SPECIAL))
        yield from ((context, string) for string in (marks if is_mark else words))


def _places(hypothesis: Hypothesis, examples: Iterable[Sentence]) -> list[tuple[Context, str]]:
    """One context for each token between two neighbours, and for each gap, with what stands there.

    Those near the start of a sentence come first, since most sentences pass through them.
    """
    places: dict[Sentence, tuple[Context, str]] = {}
    for example in sorted(examples, key=len):
        for at in range(len(example) + 1):
            left, right = example[:at], example[at:]
            if left:
                places.setdefault((left[-1], "", *right[:1]), (Context(left, right), ""))
            if right and right[0] not in hypothesis.teacher.brackets:
                key = *(left[-1:] or [""]), *right[:2]
                places.setdefault(key, (Context(left, right[1:]), right[0]))
    ranks = dict.fromkeys(_slots_of_alternatives(hypothesis), settings.ALTERNATIVES_RANK)
    for context, standing in places.values():
        is_keyword = bool(standing) and not standing.startswith(SPECIAL)
        ranks.setdefault(
            (context, standing), settings.KEYWORD_RANK if is_keyword else settings.GAP_RANK
        )
    return sorted(ranks, key=lambda place: (1 + len(place[0].left)) * ranks[place])


def _slots_of_alternatives(hypothesis: Hypothesis) -> Iterator[tuple[Context, str]]:
    """The slots that hold mostly keywords or marks, with one of each."""
    for slot in hypothesis.distinct_slots():
        singles = (form.example[0] for form in slot.forms if len(form.example) == 1)
        tokens = [token for token in singles if not token.startswith(SPECIAL)]
        if len(tokens) > max(settings.ALTERNATIVES, len(slot.forms) / 2):
            kinds = {token.isidentifier(): token for token in tokens}
            yield from ((slot.contexts[0], token) for token in kinds.values())


def _likeliest_first(contexts: Sequence[Context], strings: Sequence[Sentence]) -> Iterator[Guess]:
    """Each string in each context, in the order of the product of their ranks."""
    ranks = np.outer(1 + np.arange(len(contexts)), len(strings) + np.arange(len(strings)))
    for pair in np.argsort(ranks, axis=None, kind="stable").tolist():
        yield contexts[pair // len(strings)], strings[pair % len(strings)]


def new_constructs(hypothesis: Hypothesis) -> Iterator[Guess]:
    """In each slot, a sign and brackets, and then each token as a prefix, suffix or infix."""
    teacher, tokens = hypothesis.teacher, tokens_of(hypothesis)
    places = []
    for slot in hypothesis.distinct_slots():
        examples = [form.example for form in slot.forms if form.example]
        if not examples:
            continue
        phrase = min(examples, key=len)
        left, right = context = slot.contexts[0]
        before, after = Context(left, phrase + right), Context(left + phrase, right)
        places += [Context(left + phrase, phrase + right), before, after]
        if "-" not in tokens and (number := (SPECIAL + "Number",)) in examples:
            yield context, ("-" + TIGHT * bool(teacher.lexicon.blanks), *number)
        for opener, closer in teacher.closers.items():
            for group in ((opener, closer), (opener, *phrase, closer)):
                yield from ((place, group) for place in (context, after, before))
    yield from _likeliest_first(places, [(token,) for token in tokens])

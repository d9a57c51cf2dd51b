"""The strings and contexts of a table, held as places in a text and spelled out when asked for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lattice.corpus.corpus import Corpus
from lattice.fca.sets import Numbers, runs
from lattice.tokens import Sentence, Tokens


class Context(NamedTuple):
    """What stands to the left and to the right of a string.

    In a table with a window, a side that is shorter than the window ends at the sentence's edge.

    Attributes
    ----------
    left, right : tuple of str

    Examples
    --------
    >>> Context(("the",), ("died",)).wrap(("man",))
    ('the', 'man', 'died')
    """

    left: Sentence
    right: Sentence

    def wrap(self, string: Sentence) -> Sentence:
        """Fill the hole.

        Parameters
        ----------
        string : tuple of str

        Returns
        -------
        tuple of str
            The sentence that this makes.
        """
        return self.left + string + self.right

    def cut(self, window: int | None) -> "Context":
        """Keep only the tokens next to the hole.

        Parameters
        ----------
        window : int or None
            How many to keep on each side. None keeps all.

        Returns
        -------
        Context
        """
        return self if window is None else Context(self.left[-window:], self.right[:window])


@dataclass(frozen=True, eq=False)
class Spans(Sequence[Sentence]):
    """String `i` is the `lengths[i]` tokens of `text` from position `starts[i]` on."""

    text: Corpus
    starts: Numbers
    lengths: Numbers

    @staticmethod
    def of(strings: Iterable[Sentence], tokens: Tokens) -> "Spans":
        """Strings that come from no common text."""
        text = Corpus.of(strings, tokens)
        return Spans(text, text.offsets[:-1], np.diff(text.offsets))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice | np.ndarray):
            return Spans(self.text, self.starts[index], self.lengths[index])
        start = self.starts[index]
        ids = self.text.ids[start : start + self.lengths[index]]
        return tuple(map(self.text.vocabulary.__getitem__, ids.tolist()))

    def __iter__(self) -> Iterator[Sentence]:
        ids, starts = self.text.ids, self.starts
        if self.lengths.sum() < len(ids):
            # Few strings of a long text: gather them, and spell out only those.
            bounds, ids = runs(ids, starts, self.lengths)
            starts = bounds[:-1]
        words = tuple(map(self.text.vocabulary.__getitem__, ids.tolist()))
        spans = zip(starts.tolist(), (starts + self.lengths).tolist(), strict=True)
        return (words[start:end] for start, end in spans)

    @cached_property
    def _word_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.text.vocabulary)}

    def matching(self, string: Sentence) -> Numbers:
        """The positions at which a string stands in this list."""
        found = np.flatnonzero(self.lengths == len(string))
        for offset, word in enumerate(string):
            ids = self.text.ids[self.starts[found] + offset]
            found = found[ids == self._word_numbers.get(word, -1)]
        return found


@dataclass(frozen=True, eq=False)
class Contexts(Sequence[Context]):
    """A list of contexts: their left sides, and their right sides."""

    lefts: Spans
    rights: Spans

    @staticmethod
    def of(contexts: Sequence[Context], tokens: Tokens) -> "Contexts":
        """Contexts that come from no common text."""
        return Contexts(
            Spans.of((context.left for context in contexts), tokens),
            Spans.of((context.right for context in contexts), tokens),
        )

    def __len__(self) -> int:
        return len(self.lefts)

    def __getitem__(self, index: Any) -> Any:
        kind = Contexts if isinstance(index, slice | np.ndarray) else Context
        return kind(self.lefts[index], self.rights[index])

    def __iter__(self) -> Iterator[Context]:
        return map(Context, self.lefts, self.rights)

    def matching(self, context: Context) -> Numbers:
        """The positions at which a context stands in this list."""
        lefts = self.lefts.matching(context.left)
        rights: Spans = self.rights[lefts]
        return lefts[rights.matching(context.right)]

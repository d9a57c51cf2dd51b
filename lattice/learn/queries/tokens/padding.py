"""White space that is not skipped everywhere, but is optional beside some marks.

It becomes the *padding* of such a mark, so that the phrases never see it. A mark that has padding
in some places only, as a minus sign may, has a variant for each. Any other white space is a token.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lattice.learn.queries.tokens import common
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.classifier import Classifier
from lattice.learn.queries.tokens.lexicon import (
    BREAK,
    JUNK,
    NEWLINE,
    SPECIAL,
    VARIANT,
    Lexicon,
    nesting,
)
from lattice.learn.queries.tokens.patterns import matches, richest, samples
from lattice.learn.queries.tokens.scanner import Piece, Scanned, Span, place
from lattice.learn.queries.tokens.spacing import is_operator, with_operators

# No space tells what is one operator. Some, such as `--` and `<-`, are as likely to be two.
_OPERATORS = [o for o in common.OPERATORS if o[1:] and o.strip("+-*>?") and o[-1] != "-"]


@dataclass
class _Gap:
    """What is written between two tokens, of which the empty one stands for an end of the seed.

    `space` is the pattern of its white space if that is optional. A gap `is_paired` if it lies
    just inside a bracket whose partner has the same.
    """

    left: Piece
    right: Piece
    written: list[Piece]
    space: str = ""
    is_paired: bool = False
    is_padding: bool = False


class Padding:
    """Gives the seeds of a language that skips nothing as tokens."""

    def __init__(self, classifier: Classifier, accepts: Fits) -> None:
        self._classifier, self._lexicon, self._accepts = classifier, classifier.lexicon, accepts
        self._found: dict[tuple[object, ...], str] = {}

    def tokens(self, scanned: Scanned, may_pad: bool) -> Scanned:
        """The tokens of each seed, with the comments and the white space that is no padding."""
        gaps = {seed: list(self._gaps(seed, pieces)) for seed, pieces in scanned.items()}
        for seed in gaps if may_pad else ():
            if not self._find_optional(seed, gaps[seed], may_reuse=True):
                self._classifier.streaks.clear()
                self._find_optional(seed, gaps[seed], may_reuse=False)
        uses = defaultdict(list)
        for own in gaps.values():
            for before, after in pairwise(own):
                uses[before.right.token].append((before, after))
        for token in sorted(uses, key=lambda token: -len(uses[token])):
            if is_operator(token) or nesting(token):
                self._pad(token, uses[token])
        return {
            seed: [piece for gap in own for piece in (*self._visible(seed, gap), gap.right)][:-1]
            for seed, own in gaps.items()
        }

    def _gaps(self, seed: str, pieces: list[Piece]) -> Iterator[_Gap]:
        lexicon, left, written = self._lexicon, Piece(0, 0, ""), list[Piece]()
        for piece in [*with_operators(seed, pieces, _OPERATORS), Piece(len(seed), len(seed), "")]:
            if pattern := lexicon.comment_of(piece.token):
                token = lexicon.add("Comment", pattern, list(samples(pattern)))
                if matches(pattern, piece.token + "a"):
                    lexicon.to_line_end.add(token)
                piece = piece._replace(token=token)
            # The line end after a comment is needed, so it is no part of a gap.
            if piece.token.isspace() and left.token not in lexicon.to_line_end:
                written.append(piece)
            else:
                yield _Gap(left, piece, written)
                left, written = piece, []

    def _find_optional(self, seed: str, gaps: list[_Gap], may_reuse: bool) -> bool:
        """Set each gap's `space`, and say whether the seed is accepted with all of them filled."""
        filled, before, opened = "", "", list[_Gap]()
        for gap in gaps:
            left, right = gap.left.token, gap.right.token
            written = seed[gap.left.end : gap.right.start]
            opened += [gap] if nesting(left) > 0 else []
            partner = opened.pop() if opened and nesting(right) < 0 else None
            is_mark = is_operator(left) or nesting(left) > 0
            is_prefix = is_mark and (is_operator(before) or nesting(before) > 0)
            key = left, right, is_prefix, bool(written), partner and partner.space
            known = self._found.get(key) if may_reuse else None
            if known is None or (known and written and not matches(known, written)):
                self._found[key] = self._optional(seed, gap)
            gap.space, before = self._found[key], left
            if partner and partner is not gap and partner.space == gap.space:
                partner.is_paired = gap.is_paired = True
            filled += (richest(gap.space) or written) + seed[gap.right.start : gap.right.end]
        return self._accepts(filled)

    def _optional(self, seed: str, gap: _Gap) -> str:
        """The pattern of the white space that may stand in a gap, if it may also be left out."""
        lexicon, fits = self._lexicon, place(self._accepts, seed, (gap.left.end, gap.right.start))
        example = seed[gap.left.end : gap.right.start] or " "
        if gap.left.token in lexicon.to_line_end or not (fits("") and fits(example)):
            return ""
        if lexicon.of_kind("Text") and fits(JUNK):
            return ""
        return lexicon.pattern(self._classifier.blank(fits, example) or example)

    def _pad(self, token: str, uses: list[tuple[_Gap, _Gap]]) -> None:
        """Give a mark the space that it always has, or has as an infix operator or a bracket."""
        always = [len({use[side].space for use in uses}) == 1 for side in (0, 1)]
        is_infix = is_operator(token) and any(
            before.left.token[:1] == SPECIAL and not is_operator(after.right.token)
            for before, after in uses
            if before.space and after.space
        )
        pads = []
        for before, after in uses:
            takes = [own or (is_infix and before.space == after.space) for own in always]
            if nesting(token) > 0:
                takes[1] |= after.is_paired
            elif nesting(token) < 0:
                takes = [takes[0] or before.is_paired, False]
            pads.append((_take(before) if takes[0] else "", _take(after) if takes[1] else ""))
        variants = sorted(dict.fromkeys(pads), key=lambda pad: -pad.count(""))
        for (before, _), pad in zip(uses, pads, strict=True):
            before.right = before.right._replace(token=token + VARIANT * variants.index(pad))
            if any(pad):
                self._lexicon.padding[before.right.token] = pad

    def _visible(self, seed: str, gap: _Gap) -> Iterator[Piece]:
        """The tokens of the white space in a gap, unless it is padding."""
        last = gap.left.token
        for piece in () if gap.is_padding else gap.written:
            key = piece.token, last, gap.right.token
            if key not in self._found:
                fits = place(self._accepts, seed, piece[:2])
                self._found[key] = self._classifier.blank(fits, piece.token) or piece.token
            if (token := self._found[key]) != last or token not in self._lexicon.classes:
                yield piece._replace(token=token)
            last = token


def _take(gap: _Gap) -> str:
    """A gap's space as padding. Two marks may both have it only if there may be any amount."""
    if gap.is_padding and not matches(gap.space, richest(gap.space) * 2):
        return ""
    gap.is_padding = bool(gap.space)
    return gap.space


def pad_with_line_ends(lexicon: Lexicon, accepts: Fits, scanned: Scanned) -> Scanned:
    """Where line ends count, make one the padding of each mark after which it never does."""
    spans: dict[str, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
    marks = {*"([{"} if lexicon.indent else {*"([{,"}
    for seed, pieces in scanned.items():
        for piece, following in pairwise(pieces):
            spans[piece.token][seed].append((piece.end, following.start))
            if following.token == NEWLINE and is_operator(piece.token) and not lexicon.indent:
                marks.add(piece.token)
    for token in filter(marks.__contains__, spans):
        places = (place(accepts, seed, *own) for seed, own in spans[token].items())
        if all(fits("\n \n  ") and fits(" ") for fits in places):
            lexicon.padding[token] = "", lexicon.pattern(BREAK if lexicon.indent else NEWLINE)
    return {
        seed: [
            piece
            for last, piece in pairwise([Piece(0, 0, ""), *pieces])
            if not (piece.token in (NEWLINE, BREAK) and last.token in lexicon.padding)
        ]
        for seed, pieces in scanned.items()
    }

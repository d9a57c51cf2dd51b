"""White space that is skipped between tokens, and the line ends and indentation that are not."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from lattice.learn.queries.tokens import classes, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.lexicon import (
    BREAK,
    DEDENT,
    INDENT,
    NEWLINE,
    SPECIAL,
    TIGHT,
    Lexicon,
    nesting,
)
from lattice.learn.queries.tokens.patterns import either, one_of
from lattice.learn.queries.tokens.scanner import Piece, Scanned, place


class Spacing:
    """Finds the gaps of the seeds in which no space may stand, and so the operators.

    `is_free` says that they are few, so that white space may be skipped.
    """

    def __init__(
        self, lexicon: Lexicon, accepts: Fits, scanned: Scanned, operators: Collection[str]
    ) -> None:
        self._lexicon, self._accepts = lexicon, accepts
        self._operators = set(filter(is_operator, operators))
        self._tight: dict[str, set[int]] = {}
        self._solid = {
            seed: [p for p in pieces if not p.token.isspace() and not lexicon.comment_of(p.token)]
            for seed, pieces in scanned.items()
        }
        self._allowed = settings.TIGHT_SHARE * sum(map(len, self._solid.values()))
        seed, pieces = max(self._solid.items(), key=lambda item: len(item[1]))
        self.is_free = len(pieces) > 1 and self._may_insert(seed, [pieces[-1].end], " ")
        self.is_free = self.is_free and all(map(self._find_tight_gaps, scanned))

    def _may_insert(self, seed: str, gaps: Sequence[int], text: str) -> bool:
        return place(self._accepts, seed, *((gap, gap) for gap in gaps))(text)

    def _find_tight_gaps(self, seed: str) -> bool:
        """Note where no space may stand. False once there are too many such places."""
        pieces = with_operators(seed, self._solid[seed], self._operators)
        gaps = [a.end for a, b in pairwise(pieces) if "\n" not in seed[a.end : b.start]]
        tight = self._tight[seed] = set(self._refusing(seed, gaps))
        joined = self._solid[seed] = pieces[:1]
        for piece in pieces[1:]:
            last = joined[-1]
            operator = last.token + piece.token
            may_join = is_operator(operator) or operator in ("[[", "]]", "{{", "}}")
            if last.end in tight and (
                last.end < piece.start or (nesting(last.token) < 0 and not may_join)
            ):
                return False
            if last.end in tight and may_join:
                joined[-1] = Piece(last.start, piece.end, operator)
            else:
                self._allowed -= last.end in tight
                joined.append(piece)
        # `>>` is an operator in some places, and two closing brackets in others.
        self._operators |= {p.token for p in joined if is_operator(p.token) and p.token.strip(">")}
        return self._allowed >= 0

    def _refusing(self, seed: str, gaps: Sequence[int]) -> list[int]:
        """The places at which no space may be added, found by halving."""
        if not gaps or self._may_insert(seed, gaps, " "):
            return []
        if not (half := len(gaps) // 2):
            return [*gaps]
        return self._refusing(seed, gaps[:half]) + self._refusing(seed, gaps[half:])

    def find_blanks(self) -> None:
        """Which characters are skipped."""
        lexicon, accepts = self._lexicon, self._accepts
        trials = {
            seed: [piece.end for piece in pieces[:-1] if piece.end not in self._tight[seed]]
            for seed, pieces in list(self._solid.items())[-settings.TRIALS :]
        }
        # A comma may be skipped too, as in GraphQL. Beside free text that cannot be tested.
        has_comma = any(piece.token == "," for own in self._solid.values() for piece in own)
        for blank in classes.BLANKS + ("," if has_comma and not lexicon.of_kind("Text") else ""):
            if all(self._may_insert(seed, gaps, blank) for seed, gaps in trials.items()):
                lexicon.blanks += blank
        lexicon.may_start_blank = all(accepts(" " + seed) for seed in trials)

    def find_line_ends(self) -> None:
        """Whether indentation matters, and whether empty lines may follow a line."""
        lexicon, accepts = self._lexicon, self._accepts
        lines = sorted((s for s in self._solid if "\n" in s), key=lambda s: "\n" not in s.strip())
        if "\n" in lexicon.blanks or lexicon.indent or not lines:
            return
        # Indentation matters if a seed cannot do without it, or if no line may begin with a space.
        trial = lines[0] if lexicon.may_start_blank else lines[0].replace("\n", "\n ")
        if not all(map(accepts, [trial, *(re.sub(r"\n[ \t]+", "\n", seed) for seed in lines)])):
            indented = re.search(r"\n([ \t]+)\S", "".join(lines))
            lexicon.indent = indented[1] if indented else " "
        end = "\r?\n" if accepts(lines[0].replace("\r", "").replace("\n", "\r\n")) else "\n"
        if accepts(lines[0].replace("\n", "\n \n\n")):
            comment = either(lexicon.comments.values()) + "?" if lexicon.comments else ""
            end += f"({one_of(lexicon.blanks)}*{comment}{end})*"
        lexicon.line_end = end

    def tokens(self, seed: str) -> list[Piece]:
        """A seed without what is skipped. Line ends that count are tokens of no width."""
        lexicon, tokens = self._lexicon, list[Piece]()
        pieces = with_operators(seed, self._solid[seed], self._operators)
        pieces = [piece for piece in pieces if piece.token not in tuple(lexicon.blanks)]
        indents, depth, last = [""], 0, 0
        for start, end, token in [*pieces, Piece(len(seed), len(seed), "")]:
            _, newline, indent = seed[last:start].rpartition("\n")
            if newline and "\n" not in lexicon.blanks:
                indent = indent if token and lexicon.indent else ""
                ends = [BREAK] if depth > 0 and lexicon.indent else _line_end(indents, indent)
                tokens += [Piece(start, start, line_end) for line_end in ends]
            depth, last = depth + nesting(token), end
            token += TIGHT if end in self._tight.get(seed, ()) else ""
            lexicon.touching[token].add(seed[end : end + 1])
            tokens.append(Piece(start, end, token))
        return tokens[:-1] + [Piece(last, last, DEDENT) for _ in indents[1:]]


def _line_end(indents: list[str], indent: str) -> list[str]:
    """The tokens before a line with this indentation. `indents` is the stack of open levels."""
    if len(indent) > len(indents[-1]):
        indents.append(indent)
        return [INDENT]
    tokens = []
    while len(indent) < len(indents[-1]):
        tokens.append(DEDENT)
        indents.pop()
    return [*tokens, NEWLINE]


def is_operator(token: str) -> bool:
    """Whether a token is made of marks other than brackets."""
    return not re.search(rf"[\w\s{SPECIAL}()\[\]{{}}]", token)


def with_operators(seed: str, pieces: list[Piece], operators: Collection[str]) -> list[Piece]:
    """The pieces, with the marks of each operator as one. The longest operator is taken."""
    joined: list[Piece] = []
    ends = {piece.end for piece in pieces}
    for piece in pieces:
        if joined and piece.start < joined[-1].end:
            continue
        start = piece.start
        fitting = [o for o in operators if seed.startswith(o, start) and start + len(o) in ends]
        if fitting and is_operator(piece.token):
            longest = max(piece.token, *fitting, key=len)
            piece = Piece(start, start + len(longest), longest)
        joined.append(piece)
    return joined

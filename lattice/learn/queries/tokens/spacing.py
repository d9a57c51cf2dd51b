"""Where white space is free, where it is forbidden, and whether line ends and indentation count."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lattice.learn.queries.tokens import classes, common, settings
from lattice.learn.queries.tokens.lexicon import BREAK, DEDENT, INDENT, NEWLINE, SPECIAL, TIGHT
from lattice.learn.queries.tokens.patterns import either, matches, one_of, samples
from lattice.learn.queries.tokens.scanner import Piece, Scanner
from lattice.tokens import Sentence

_OPENERS, _CLOSERS = "([{", ")]}"


class Spacing:
    """Decides how white space is treated, and then gives each seed as its tokens.

    `_operators` are the runs of marks that allow no space within them somewhere.
    """

    def __init__(
        self, scanner: Scanner, scanned: dict[str, list[Piece]], known: Sequence[Sentence]
    ) -> None:
        self._scanner, self._lexicon, self._accepts = scanner, scanner.lexicon, scanner.accepts
        self._tight: dict[str, set[int]] = {}
        self._operators = {t for tokens in known for t in tokens if _is_mark(t) and t[1:]}
        if self._is_free(scanned) and not known:
            self._find_blanks(scanned)
        if not self._lexicon.blanks:
            # No space tells what is one operator. Some, such as `--`, are as likely to be two.
            self._operators = {o for o in common.OPERATORS if o[1:] and o.strip("+-*>?")}

    def tokens(self, seed: str, pieces: list[Piece]) -> Sentence:
        """The tokens of a seed."""
        if not self._lexicon.blanks:
            return self._with_blanks(seed, pieces)
        tokens: list[str] = []
        indents, depth, last = [""], 0, 0
        for piece in [*self._joined(seed, self._solid(pieces)), Piece(len(seed), len(seed), "")]:
            _, newline, indent = seed[last : piece.start].rpartition("\n")
            if newline and "\n" not in self._lexicon.blanks:
                indent = indent if piece.token and self._lexicon.indent else ""
                if depth > 0 and self._lexicon.indent:
                    tokens.append(BREAK)
                elif len(indent) > len(indents[-1]):
                    tokens.append(INDENT)
                    indents.append(indent)
                else:
                    while len(indent) < len(indents[-1]):
                        tokens.append(DEDENT)
                        indents.pop()
                    tokens.append(NEWLINE)
            depth += (piece.token in tuple(_OPENERS)) - (piece.token in tuple(_CLOSERS))
            tokens.append(piece.token + TIGHT * (piece.end in self._tight.get(seed, ())))
            last = piece.end
            self._lexicon.touching.add((tokens[-1], seed[last : last + 1]))
        return (*tokens[:-1], *[DEDENT] * (len(indents) - 1))

    def _solid(self, pieces: list[Piece]) -> list[Piece]:
        return [p for p in pieces if not p.token.isspace() and not self._is_comment(p.token)]

    def _is_comment(self, text: str) -> bool:
        return any(matches(pattern, text) for pattern in self._lexicon.comments.values())

    def _is_free(self, scanned: dict[str, list[Piece]]) -> bool:
        """Whether a space may stand between nearly any two tokens, and after the last."""
        solid = {seed: self._solid(pieces) for seed, pieces in scanned.items()}
        allowed = settings.TIGHT_SHARE * sum(map(len, solid.values()))
        for seed, pieces in solid.items():
            gaps = [a.end for a, b in pairwise(pieces) if "\n" not in seed[a.end : b.start]]
            tight = self._tight[seed] = set(self._refusing(seed, gaps))
            run = ""
            for piece, following in pairwise(pieces):
                if piece.end not in tight:
                    run = ""
                elif piece.end < following.start or piece.token in _OPENERS + _CLOSERS:
                    return False
                elif _is_mark(piece.token) and _is_mark(following.token):
                    self._operators -= {run}.difference(common.OPERATORS)
                    run = (run or piece.token) + following.token
                    self._operators.add(run)
                elif (allowed := allowed - 1) < 0:
                    return False
        longest = max(solid, key=lambda seed: len(solid[seed]))
        return bool(solid[longest][1:]) and self._accepts(
            _with(longest, [solid[longest][-1].end], " ")
        )

    def _refusing(self, seed: str, gaps: Sequence[int]) -> list[int]:
        """The places at which no space may be added, found by halving."""
        if not gaps or self._accepts(_with(seed, gaps, " ")):
            return []
        half = len(gaps) // 2
        return (
            self._refusing(seed, gaps[:half]) + self._refusing(seed, gaps[half:])
            if half
            else [*gaps]
        )

    def _find_blanks(self, scanned: dict[str, list[Piece]]) -> None:
        lexicon, accepts = self._lexicon, self._accepts
        trials = {
            seed: [p.end for p in self._solid(pieces)[:-1] if p.end not in self._tight[seed]]
            for seed, pieces in list(scanned.items())[-settings.TRIALS :]
        }

        def is_skipped(text: str) -> bool:
            return all(accepts(_with(seed, gaps, text)) for seed, gaps in trials.items())

        lexicon.blanks = "".join(filter(lambda b: b == " " or is_skipped(b), classes.BLANKS))
        lexicon.may_start_blank = all(accepts(" " + seed) for seed in trials)
        lines = sorted((s for s in scanned if "\n" in s), key=lambda s: "\n" not in s.strip())
        if "\n" not in lexicon.blanks and lines:
            self._find_line_ends(lines)

    def _find_line_ends(self, lines: list[str]) -> None:
        """Whether indentation matters, and whether empty lines may follow a line."""
        lexicon, accepts = self._lexicon, self._accepts
        for seed in lines:
            indent = re.search(r"\n([ \t]+)\S", seed)
            if indent and not accepts(re.sub(r"\n[ \t]+", "\n", seed)):
                lexicon.indent = indent[1]
                break
        end = "\r?\n" if accepts(lines[0].replace("\r", "").replace("\n", "\r\n")) else "\n"
        if accepts(lines[0].replace("\n", "\n \n\n")):
            remarks = list(lexicon.comments.values())
            empty_line = one_of(lexicon.blanks) + "*" + (either(remarks) + "?" if remarks else "")
            end += f"({empty_line}{end})*"
        lexicon.line_end = end

    def _joined(self, seed: str, pieces: list[Piece]) -> list[Piece]:
        """The pieces, with the marks of each operator as one."""
        operators = sorted(self._operators, key=lambda operator: (-len(operator), operator))
        joined, ends = list[Piece](), {piece.end for piece in pieces}
        for piece in pieces:
            if joined and piece.start < joined[-1].end:
                continue
            fitting = (
                o for o in operators if _is_mark(piece.token) and seed.startswith(o, piece.start)
            )
            operator = next(fitting, None)
            end = piece.start + len(operator or "")
            is_whole = operator and end in ends
            joined.append(Piece(piece.start, end, operator) if operator and is_whole else piece)
        return joined

    def _with_blanks(self, seed: str, pieces: list[Piece]) -> Sentence:
        """The tokens, among them each comment and each run of white space."""
        lexicon, tokens = self._lexicon, list[str]()
        for piece in self._joined(seed, pieces):
            token, before = piece.token, "".join(tokens[-1:])
            if token.isspace() and before not in lexicon.to_line_end:
                found = self._scanner.blank(seed, piece, before)
                if found == before:
                    continue
                token = found or token
            elif self._is_comment(token):
                pattern = next(p for p in lexicon.comments.values() if matches(p, token))
                is_open = matches(pattern, token + "a")
                token = lexicon.add("Comment", pattern, list(samples(pattern)))
                lexicon.to_line_end.update([token] * is_open)
            tokens.append(token)
        return tuple(tokens)


def _is_mark(token: str) -> bool:
    return not re.search(rf"[\w{SPECIAL}()\[\]{{}}]", token)


def _with(seed: str, places: Sequence[int], text: str) -> str:
    return text.join(seed[start:end] for start, end in pairwise([0, *places, len(seed)]))

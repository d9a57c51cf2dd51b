"""Where white space is needed: the characters that may not directly follow each token."""

from collections.abc import Iterable, Sequence
from string import ascii_letters, digits, punctuation

from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.common import QUOTES
from lattice.learn.queries.tokens.lexicon import LAYOUT, TIGHT, Lexicon, nesting, plain
from lattice.learn.queries.tokens.patterns import either, matches, samples
from lattice.tokens import Sentence

_WORD = ascii_letters + digits + "_"


def find_follow_restrictions(
    lexicon: Lexicon, accepts: Fits, tokens: Iterable[str], sentences: Iterable[Sentence]
) -> None:
    """Fill `not_before` for these tokens, by longest match and by trials on accepted sentences."""
    if lexicon.blanks:
        written = [token for token in tokens if token not in LAYOUT and not lexicon.is_text(token)]
        _ban_longer_matches(lexicon, written)
        tried: set[tuple[str, str]] = set()
        for sentence in sorted(sentences, key=len, reverse=True):
            _try_without_spaces(lexicon, accepts, sentence, tried)


def _ban_longer_matches(lexicon: Lexicon, tokens: Sequence[str]) -> None:
    # A class of names that is found in a few places only does not cut the tokens of the others.
    local = {*lexicon.of_kind("Name")} - {lexicon.name}
    patterns = (lexicon.pattern(t) for t in tokens if plain(t) not in local and not nesting(t))
    longer = either([*patterns, *lexicon.comments.values()])
    openers = [*lexicon.comments, *(o for o, c in QUOTES if matches(longer, f"{o}a{c}"))]
    for token in tokens:
        banned, own = lexicon.not_before[token], lexicon.pattern(token)
        if token.endswith(TIGHT):
            banned.update(lexicon.blanks, (opener[0] for opener in lexicon.comments))
            continue
        for text in samples(own)[:8]:
            banned.update(_WORD if text[-1] in _WORD else "")
            for c in set(punctuation + digits) - banned:
                if text + c in openers or matches(f"{longer}|{own}", text + c):
                    banned.add(c)


def _try_without_spaces(
    lexicon: Lexicon, accepts: Fits, tokens: Sentence, tried: set[tuple[str, str]]
) -> None:
    """Leave out the space once between each token and character, and ban it where that fails."""
    texts, banned = lexicon.texts(tokens) or [], lexicon.not_before
    gaps = {
        at: (token, following[:1])
        for at, (token, following) in enumerate(zip(tokens, texts[1:], strict=False))
        if token not in LAYOUT and TIGHT not in token
    }
    new = [
        at
        for at, (t, c) in gaps.items()
        if c.strip() and c not in banned[t] and (t, c) not in tried
    ]
    tried.update(gaps.values())

    def holds_without(closed: list[int]) -> bool:
        spaced = gaps.keys() - closed
        return accepts(
            "".join(text + " " if at in spaced else text for at, text in enumerate(texts))
        )

    if new and not holds_without(new) and holds_without([]):
        for token, character in (gaps[at] for at in new if not holds_without([at])):
            banned[token].update(_WORD if character in _WORD else character)

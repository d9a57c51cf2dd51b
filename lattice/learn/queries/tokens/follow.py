"""Where white space is needed: the characters that may not directly follow each token."""

from collections.abc import Iterable, Sequence
from functools import partial
from string import ascii_letters, digits, punctuation

from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.common import QUOTES
from lattice.learn.queries.tokens.lexicon import LAYOUT, TIGHT, Lexicon, nesting, plain
from lattice.learn.queries.tokens.patterns import either, matches, samples
from lattice.tokens import Sentence

Banned = dict[str, set[str]]
_WORD = ascii_letters + digits + "_"


def longest_match(lexicon: Lexicon, tokens: Sequence[str]) -> Banned:
    """For each token, the characters that would make it a part of something longer."""
    written = [token for token in tokens if token not in LAYOUT]
    # A class of names that is found in a few places only does not cut the tokens of the others.
    local = {*lexicon.of_kind("Name", "Text", "Comment")} - {lexicon.name}
    patterns = (lexicon.pattern(t) for t in written if plain(t) not in local and not nesting(t))
    longer = either([*patterns, *lexicon.comments.values()])
    openers = [*lexicon.comments, *(o for o, c in QUOTES if matches(longer, f"{o}a{c}"))]
    banned: Banned = {token: set() for token in tokens}
    for token in written:
        if token.endswith(TIGHT):
            banned[token].update(lexicon.blanks, (opener[0] for opener in lexicon.comments))
            continue
        texts = samples(lexicon.pattern(token))[:8]
        is_word = any(text[-1:] in _WORD for text in texts)
        banned[token].update(_WORD * is_word)
        for c in punctuation + digits * (not is_word):
            if any(
                matches(f"{longer}|{lexicon.pattern(token)}", text + c) or text + c in openers
                for text in texts
            ):
                banned[token].add(c)
    return banned


def add_needed_spaces(
    banned: Banned, lexicon: Lexicon, accepts: Fits, sentences: Iterable[Sentence]
) -> None:
    """Leave out the space once between each token and character, and ban it where that fails."""
    tried: set[tuple[str, str]] = set()
    for tokens in sorted(sentences, key=len, reverse=True):
        texts = lexicon.texts(tokens) or []
        following = [text[:1] for text in texts[1:]]
        gaps = [
            place
            for place, first in enumerate(following)
            if tokens[place] in banned and texts[place][:1].strip() and TIGHT not in tokens[place]
        ]
        pairs = {place: (tokens[place], following[place]) for place in gaps}
        free = [
            n for n, pair in pairs.items() if pair[1] not in banned[pair[0]] and pair not in tried
        ]
        tried.update(pairs.values())

        written = partial(_written, texts, gaps)
        if free and not accepts(written(free)) and accepts(written([])):
            for place in free:
                if (first := following[place].strip()) and not accepts(written([place])):
                    banned[tokens[place]].update(_WORD if first in _WORD else first)


def _written(texts: list[str], gaps: list[int], closed: list[int]) -> str:
    spaced = set(gaps).difference(closed)
    return "".join(text + " " * (place in spaced) for place, text in enumerate(texts))

"""Learning the tokens of a language from its seeds, before any phrase is learnt."""

from collections.abc import Iterable, Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.classifier import Classifier
from lattice.learn.queries.tokens.comments import find_comments
from lattice.learn.queries.tokens.keywords import Keywords
from lattice.learn.queries.tokens.lexicon import CLOSING, DEDENT, INDENT, JUNK, OPENING, Lexicon
from lattice.learn.queries.tokens.scanner import Piece, Scanner
from lattice.learn.queries.tokens.spacing import Spacing
from lattice.progress import report
from lattice.tokens import Sentence


class Tokenised(NamedTuple):
    """Each seed as tokens, and tokens that no seed has but the language may."""

    seeds: dict[str, Sentence]
    candidates: list[str]


def learn_tokens(
    lexicon: Lexicon,
    accepts: Fits,
    seeds: Sequence[str],
    dictionary: Iterable[str] = (),
    known: Sequence[Sentence] = (),
) -> Tokenised:
    """Fill a lexicon from the seeds, which come shortest first.

    `known` has the tokens of each rule of an earlier result, whose lexicon is being added to.
    """
    if not known:
        lexicon.comments = find_comments(accepts, seeds[0] or seeds[-1])
    scanner = Scanner(Classifier(lexicon, seeds), accepts)
    scanned: dict[str, list[Piece]] = {}
    for seed in seeds:
        report("seeds cut into tokens", len(scanned), len(seeds))
        scanned[seed] = scanner.scan(seed)
    keywords, spacing = Keywords(scanner, scanned), Spacing(scanner, scanned, known)

    def is_right(tokens: Sentence) -> bool:
        text = lexicon.spell(tokens)
        return text is not None and accepts("".join(text))

    def tokens_of(seed: str, pieces: Iterable[Piece]) -> Sentence:
        return spacing.tokens(seed, list(keywords.marked(seed, pieces)))

    lexicon.closers = {pair[0]: pair[1] for pair in common.BRACKETS[:3]}
    tokenised = {}
    for seed, pieces in scanned.items():
        tokens = tokens_of(seed, pieces)
        if not is_right(tokens):
            scanner.forget()
            pieces = scanner.scan(seed)
            tokens = tokens_of(seed, pieces)
        if not is_right(tokens):
            # Some classes hold only one at a time. Keep those that hold together.
            kept = [piece._replace(token=seed[piece.start : piece.end]) for piece in pieces]
            for place, piece in enumerate(pieces):
                trial = [*kept[:place], piece, *kept[place + 1 :]]
                kept = trial if piece != kept[place] and is_right(tokens_of(seed, trial)) else kept
            tokens = tokens_of(seed, kept)
        if is_right(tokens):
            tokenised[seed] = tokens
    scanner.classifier.add_common_classes()
    lexicon.closers = brackets_of([*tokenised.values(), *known])
    # An entry that opens text which the oracle skips would hide the rest of a question.
    endings = list({seed[-1:]: seed for seed in reversed(seeds)}.values())[: settings.TRIALS]
    dictionary = [
        entry
        for entry in dictionary
        if not any(accepts(f"{entry} {JUNK} {seed}") for seed in endings)
    ]
    return Tokenised(tokenised, [] if known else keywords.candidates(dictionary))


def is_formal(seeds: Sequence[str], accepts: Fits) -> bool:
    """Whether this is a language like aⁿbⁿ: of a few letters, which no other may replace."""
    alphabet = sorted(set("".join(seeds)))
    letters = [character for character in alphabet if character.isalnum()]
    if len(letters) > settings.FORMAL_LETTERS or any(map(str.isspace, alphabet)):
        return False
    for letter in letters:
        seed = next(seed for seed in seeds if letter in seed)
        group = digits if letter in digits else ascii_letters
        other = next(c for c in group[group.find(letter) :] + group if c not in letters)
        if accepts(seed.replace(letter, other)):
            return False
    return True


def brackets_of(sentences: Sequence[Sentence]) -> dict[str, str]:
    """The pairs of tokens that nest properly, all together, in every sentence."""
    used = dict.fromkeys(token for sentence in sentences for token in sentence)
    pairs = [(token, token.replace(OPENING, CLOSING)) for token in used if OPENING in token]
    closers: dict[str, str] = {}
    for opener, closer in [*pairs, (INDENT, DEDENT), *((p[0], p[1]) for p in common.BRACKETS)]:
        trial = closers | {opener: closer}
        if (opener in used or opener in "([{") and all(_nests(s, trial) for s in sentences):
            closers = trial
    return closers


def _nests(sentence: Sentence, closers: dict[str, str]) -> bool:
    expected: list[str] = []
    for token in sentence:
        if token in closers:
            expected.append(closers[token])
        elif token in closers.values() and (not expected or expected.pop() != token):
            return False
    return not expected

"""Learning the tokens of a language from its seeds, before any phrase is learnt."""

from collections.abc import Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.classes import Fits, comment_patterns
from lattice.learn.queries.tokens.classifier import Classifier
from lattice.learn.queries.tokens.keywords import Keywords
from lattice.learn.queries.tokens.lexicon import (
    CLOSING,
    DEDENT,
    INDENT,
    JUNK,
    OPENING,
    TIGHT,
    VARIANT,
    Lexicon,
    plain,
)
from lattice.learn.queries.tokens.padding import Padding, pad_with_line_ends
from lattice.learn.queries.tokens.scanner import Scanned, Scanner, ignored_characters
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
    dictionary: Sequence[str] = (),
    known: Sequence[Sentence] = (),
) -> Tokenised:
    """Fill a lexicon from the seeds, which come shortest first.

    `known` has the tokens of each rule of an earlier result, whose lexicon is being added to.
    """
    unusual = "".join(sorted({c for seed in seeds for c in seed if c > "~"}))
    if not known:
        lexicon.comments = comment_patterns(accepts, seeds[0] or seeds[-1], unusual)
    old_classes, classifier = set(lexicon.classes), Classifier(lexicon, unusual)
    scanner = Scanner(classifier, accepts, ignored_characters(accepts, seeds[-settings.TRIALS :]))
    scanned: Scanned = {}
    for seed in seeds:
        report("seeds cut into tokens", len(scanned), len(seeds))
        scanned[seed] = scanner.scan(seed)
    scanned = _spaced(classifier, accepts, scanned, known)
    keywords = Keywords(lexicon, accepts, scanned)
    tokenised = {}
    for seed, tokens in keywords.tokens(scanned).items():
        if (text := lexicon.spell(tokens)) is not None and accepts("".join(text)):
            tokenised[seed] = tokens
    used = old_classes.union(*(map(plain, tokens) for tokens in tokenised.values()))
    lexicon.classes = {token: own for token, own in lexicon.classes.items() if token in used}
    classifier.add_common_classes()
    lexicon.closers = brackets_of([*tokenised.values(), *known])
    # An entry that opens text which the oracle skips would hide the rest of a question.
    endings = list({seed[-1:]: seed for seed in reversed(seeds)}.values())[: settings.TRIALS]
    dictionary = [
        entry
        for entry in dictionary
        if not any(accepts(f"{entry} {JUNK} {seed}") for seed in endings)
    ]
    return Tokenised(tokenised, [] if known else keywords.candidates(dictionary))


def _spaced(
    classifier: Classifier, accepts: Fits, scanned: Scanned, known: Sequence[Sentence]
) -> Scanned:
    """The seeds' pieces, less the white space that is skipped or is padding."""
    lexicon = classifier.lexicon
    spacing = Spacing(lexicon, accepts, scanned, {token for body in known for token in body})
    if spacing.is_free and not known:
        spacing.find_blanks()
    if not lexicon.blanks:
        return Padding(classifier, accepts).tokens(scanned, may_pad=not known)
    spacing.find_line_ends()
    scanned = {seed: spacing.tokens(seed) for seed in scanned}
    has_lines = "\n" not in lexicon.blanks and any("\n" in seed.strip() for seed in scanned)
    return pad_with_line_ends(lexicon, accepts, scanned) if has_lines and not known else scanned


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
        for sentence in sentences:
            opened = []
            for token in sentence:
                if (bare := token.rstrip(TIGHT + VARIANT)) == opener:
                    opened.append(token)
                elif bare == closer and opened:
                    trial[opened.pop()] = token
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

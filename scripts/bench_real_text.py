"""Grammars of real text: held-out sentences, their shuffles, and brackets against a treebank."""

import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from measure import arguments, print_header, print_row, timed

import lattice
from lattice.cfg.tree import Tree
from lattice.corpus.conllu import Word, read_conllu
from lattice.tokens import Sentence

HELD_OUT = 300
TREEBANKS = {
    "English ATIS": "en_atis-ud-train.conllu.gz",
    "Turkish ATIS": "tr_atis-ud-train.conllu.gz",
    "EWT (dev)": "en_ewt-ud-dev.conllu.gz",
}
Brackets = set[tuple[int, int]]


def forms(words: list[Word]) -> Sentence:
    return tuple(word.form for word in words)


def held_out(path: Path, seed: int) -> tuple[list[Sentence], list[list[Word]]]:
    """Sentences to learn from, and others of 5 to 15 words, all of which the first ones use."""
    treebank = list(read_conllu(path))
    Random(seed).shuffle(treebank)
    left = Counter(word.form for words in treebank for word in words)
    copies = Counter(map(forms, treebank))
    training, test = [], []
    for words in treebank:
        own = Counter(forms(words))
        known = all(left[form] > count for form, count in own.items())
        if len(test) < HELD_OUT and 5 <= len(words) <= 15 and known and copies[forms(words)] == 1:
            left -= own
            test.append(words)
        else:
            training.append(forms(words))
    return training, test


def subtrees(words: list[Word]) -> Brackets:
    """The spans of the words' subtrees that have no gap."""
    below = [{position} for position in range(len(words))]
    for position, word in enumerate(words):
        while word.head:
            below[word.head - 1].add(position)
            word = words[word.head - 1]
    return {(min(s), max(s) + 1) for s in below if max(s) + 1 - min(s) == len(s)}


def spans(tree: Tree | str, start: int, found: Brackets) -> int:
    """Add the spans of a tree that begins at `start`, and return its end."""
    if isinstance(tree, str):
        return start + 1
    end = start
    for child in tree.children:
        end = spans(child, end, found)
    found.add((start, end))
    return end


def likeliest_brackets(grammar: lattice.Grammar, sentence: Sentence) -> Brackets:
    found: Brackets = set()
    if parse := grammar.parse(sentence):
        spans(parse.best, 0, found)
    return found


def f1(test: list[list[Word]], guesses: Iterable[Brackets]) -> float:
    """Over all sentences together. Single words and the whole sentence do not count."""
    right = total = 0
    for words, guess in zip(test, guesses, strict=True):
        gold, guess = (
            {(i, j) for i, j in brackets if 1 < j - i < len(words)}
            for brackets in (subtrees(words), guess)
        )
        right += len(gold & guess)
        total += len(gold) + len(guess)
    return 2 * right / total if total else math.nan


def shuffled(sentence: Sentence, random: Random) -> Sentence:
    return tuple(random.sample(sentence, len(sentence)))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--splits", type=int, default=1, help="how many held-out sets to draw")
    options = parser.parse_args()
    print_header(
        ["treebank", "parse %", "shuffles %", "size", "F1", "right-branching", "left", "seconds"]
    )
    for name, file in TREEBANKS.items():
        for seed in range(options.splits):
            training, test = held_out(options.data / "corpora" / "ud" / file, seed)
            grammar, seconds = timed(lambda: lattice.learn(lattice.Corpus.of(training)))  # noqa: B023
            sentences, random = list(map(forms, test)), Random(seed)
            shuffles = [shuffled(sentence, random) for sentence in sentences * 10]
            print_row(
                [
                    name,
                    100 * sum(grammar.accepts_all(sentences)) / len(sentences),
                    100 * sum(grammar.accepts_all(shuffles)) / len(shuffles),
                    grammar.size,
                    f1(test, (likeliest_brackets(grammar, sentence) for sentence in sentences)),
                    f1(test, ({(i, len(s)) for i in range(len(s))} for s in sentences)),
                    f1(test, ({(0, j) for j in range(len(s))} for s in sentences)),
                    seconds,
                ]
            )


if __name__ == "__main__":
    main()

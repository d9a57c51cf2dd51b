"""How well the default learner finds a language from its sentences alone.

    python scripts/bench_learning.py DATA [--sets known classic random] [--sizes 30 100 300 1000]

One size gives a row for each language; several give the learning curve of each set.
"""

import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

from classic_grammars import CLASSICS, classic_grammar
from large_grammars import with_mistakes
from measure import arguments, print_header, print_row, timed
from random_grammars import name_of, random_grammar, sample

import lattice
from lattice.cfg.formats.files import read_grammar
from lattice.cfg.grammar import Grammar
from lattice.tokens import Sentence

FRESH_SENTENCES, FRESH_SEED = 1000, 1_000_000


class Language(NamedTuple):
    name: str
    target: Grammar
    sentences: list[Sentence]


class Result(NamedTuple):
    precision: float
    recall: float
    size: int
    target_size: int
    seconds: float
    outliers: int
    fits: bool

    @property
    def learnt(self) -> bool:
        return min(self.precision, self.recall) >= 0.98 and self.size <= 1.5 * self.target_size


def languages(kind: str, data: Path, seeds: range) -> Iterator[Language]:
    if kind == "known":
        for folder in sorted((data / "languages").iterdir()):
            sentences = list(lattice.read_corpus(folder / "sample.txt"))
            yield Language(folder.name, read_grammar(folder / "target.cfg"), sentences)
    elif kind == "classic":
        for name in CLASSICS:
            yield Language(name, target := classic_grammar(name), sample(target, 1000))
    else:
        for seed in seeds:
            yield Language(name_of(seed), target := random_grammar(seed), sample(target, 1000))


def skewed(sentences: list[Sentence]) -> list[Sentence]:
    """As many sentences, at frequencies that no probabilistic grammar gives."""
    random, different = Random(0), list(dict.fromkeys(sentences))
    weights = [random.lognormvariate(0, 1) / 1.2 ** len(sentence) for sentence in different]
    return random.choices(different, weights, k=len(sentences))


def result_of(language: Language, size: int, options: Namespace) -> Result:
    sentences = with_mistakes(language.sentences[:size], mistakes := options.mistakes, 0)
    sentences = skewed(sentences) if options.skewed else sentences
    corpus = lattice.Corpus.of(dict.fromkeys(sentences) if options.distinct else sentences)
    grammar, seconds = timed(
        partial(lattice.learn, corpus, drop_outliers=bool(mistakes)), clock=time.process_time
    )
    fresh = sample(language.target, FRESH_SENTENCES, FRESH_SEED)
    scored = lattice.score(grammar, fresh, language.target)
    sizes, origin = (grammar.size, language.target.size), grammar.origin
    return Result(
        scored.precision, scored.coverage, *sizes, seconds, len(origin.outliers), origin.fits
    )


def summary(results: list[Result]) -> list[object]:
    seconds = [result.seconds for result in results]
    return [
        f"{sum(result.learnt for result in results)} of {len(results)}",
        mean(result.precision for result in results),
        mean(result.recall for result in results),
        median(result.size / result.target_size for result in results),
        sum(result.outliers for result in results),
        sum(result.fits for result in results),
        median(seconds),
        max(seconds),
        sum(time_taken <= 10 for time_taken in seconds),
    ]


def main() -> None:
    parser = arguments(__doc__)
    kinds = ["known", "classic", "random"]
    parser.add_argument("--sets", nargs="+", choices=kinds, default=kinds)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000])
    parser.add_argument("--seeds", nargs=2, type=int, default=[1000, 1040], help="from, up to")
    parser.add_argument("--distinct", action="store_true", help="remove repeats from the samples")
    parser.add_argument("--skewed", action="store_true", help="distort the frequencies")
    parser.add_argument("--mistakes", type=float, default=0, help="the share of sentences to spoil")
    options = parser.parse_args()
    lattice.learn(["a b", "a a b b"] * 20)  # Compiles or loads the kernels, off the clock.
    detailed = len(options.sizes) == 1
    if detailed:
        print_header(
            [
                "language",
                "precision",
                "recall",
                "size",
                "target's",
                "CPU s",
                "outliers",
                "fits",
                "learnt",
            ]
        )
    summaries = []
    for kind in options.sets:
        for size in options.sizes:
            results = []
            for language in languages(kind, options.data, range(*options.seeds)):
                results.append(result := result_of(language, size, options))
                if detailed:
                    print_row([language.name, *result, "yes" if result.learnt else "no"])
            summaries.append([kind, size, *summary(results)])
    print()
    quality = ["learnt", "mean precision", "mean recall", "median size ratio", "outliers", "fit"]
    print_header(["set", "sentences", *quality, "median s", "most s", "within 10 s"])
    for row in summaries:
        print_row(row)


if __name__ == "__main__":
    main()
